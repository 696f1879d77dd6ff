/* Inputs: what a designer does to a running world. */
#include "core/session/inputs.h"

static void clear_input(gpointer data) {
    EdInput *input = data;
    g_free((char *)input->name);
    g_free((char *)input->value.text);
}

GArray *ed_inputs_new(void) {
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(EdInput));
    g_array_set_clear_func(inputs, clear_input);
    return inputs;
}

void ed_inputs_append(GArray *inputs, const EdInput *input) {
    EdInput copy = *input;
    copy.name = g_strdup(input->name);
    copy.value.text = input->value.type == BK_TEXT ? g_strdup(input->value.text) : NULL;
    g_array_append_val(inputs, copy);
}

static BkRequest request_of(const EdInput *input) {
    BkRequest request;
    bk_request_init(&request, sizeof request);
    request.object = input->other;
    if (input->other)
        request.interaction = input->name;
    else
        request.reason = input->name;
    return request;
}

BkResult ed_input_apply(const EdInput *input, BkWorld *world) {
    BkRequest request = request_of(input);
    switch (input->kind) {
    case ED_INPUT_ORDER:
        return bk_agent_order(world, input->object, &request);
    case ED_INPUT_CANCEL:
        return bk_agent_cancel(world, input->object, NULL);
    case ED_INPUT_MOVE:
        return bk_objects_move(world, &(BkMove){.object = input->object, .position = input->position}, 1);
    case ED_INPUT_SET:
        return input->object ? bk_object_set(world, input->object, input->name, &input->value)
                             : bk_world_set(world, input->name, &input->value);
    case ED_INPUT_SET_LOCAL:
        return bk_thread_set_local(world, input->thread, input->frame, input->name, &input->value);
    }
    return BK_ERROR_ARGUMENT;
}

bool ed_input_command(const EdInput *input, BkBuffer *out) {
    BkRequest request = request_of(input);
    switch (input->kind) {
    case ED_INPUT_ORDER:
        bk_command_order(out, input->object, &request);
        return true;
    case ED_INPUT_CANCEL:
        bk_command_cancel(out, input->object);
        return true;
    case ED_INPUT_MOVE:
        bk_command_move(out, &(BkMove){.object = input->object, .position = input->position});
        return true;
    case ED_INPUT_SET:
        bk_command_set(out, input->object, input->name, &input->value);
        return true;
    default:
        return false;
    }
}
