/* Carries out an editor's commands in a game. They may come from a stranger. */
#include "api/recording.h"
#include "replay/calls.h"
#include "replay/commands.h"

#include <stdio.h>

static void answer(BkWorld *world, const char *refusal) {
    BkControl *control = world->control;
    char cut[sizeof control->refusal];
    snprintf(cut, sizeof cut, "%s", refusal ? refusal : "");
    control->status.refusal = refusal ? memcpy(control->refusal, cut, sizeof cut) : NULL;
    control->status.answer_count++;
    bk_tell_status(world);
}

static void obey_pause(BkWorld *world, BkLens *lens) {
    BkControl *control = world->control;
    bool is_paused = bk_take_up_to(lens, 1);
    uint32_t ticks = bk_take_up_to(lens, UINT32_MAX);
    if (lens->is_garbled)
        return;
    control->ticks_left = !ticks                                     ? 0
                          : ticks > UINT32_MAX - control->ticks_left ? UINT32_MAX
                                                                     : control->ticks_left + ticks;
    control->status.is_paused = is_paused;
    control->status.is_at_breakpoint = false;
    bk_tell_status(world);
}

static bool holds(const BkWorld *world, BkThreadId thread, const char *condition) {
    BkValue value;
    char problem[160];
    return !condition || !*condition || bk_world_evaluate(world, &thread, condition, &value, problem, sizeof problem) ||
           value.type != BK_FLAG || value.flag;
}

static void look_for_breakpoints(void *user, BkWorld *world, BkThreadId thread) {
    BkControl *control = user;
    const BkBreakpoint *breakpoints = (const BkBreakpoint *)control->breakpoints.bytes;
    BkFrameInfo frame;
    if (control->has_hit || !bk_thread_frame(world, thread, bk_thread_depth(world, thread) - 1, &frame))
        return;
    for (size_t i = 0; i < control->breakpoints.size / sizeof *breakpoints; i++)
        control->has_hit |=
            bk_breakpoint_is_at(&breakpoints[i], &frame) && holds(world, thread, breakpoints[i].condition);
}

static void obey_breakpoints(BkWorld *world, BkLens *lens) {
    BkControl *control = world->control;
    BkBuffer *texts = &control->breakpoint_texts;
    bk_buffer_clear(texts);
    bk_buffer_clear(&control->breakpoints);
    bk_buffer_add(texts, lens->at, bk_lens_left(lens));
    if (!texts->failed)
        *lens = (BkLens){.at = (uint8_t *)texts->bytes, .end = (uint8_t *)texts->bytes + texts->size};
    uint32_t count = bk_take_count(lens, 1);
    bool fits = count <= BK_MAX_BREAKPOINTS && !texts->failed;
    for (uint32_t i = 0; fits && i < count; i++) {
        BkBreakpoint breakpoint = {.graph.kind = (BkKindId)bk_take_up_to(lens, BK_KIND_COUNT)};
        breakpoint.graph.owner_kind = (BkKindId)bk_take_up_to(lens, BK_KIND_COUNT);
        breakpoint.graph.owner = bk_take_text(lens);
        breakpoint.graph.interaction = bk_take_text(lens);
        breakpoint.node = bk_take_text(lens);
        breakpoint.condition = bk_take_text(lens);
        bk_buffer_add(&control->breakpoints, &breakpoint, sizeof breakpoint);
        fits = !control->breakpoints.failed;
    }
    if (!fits || lens->is_garbled)
        bk_buffer_clear(&control->breakpoints);
    bk_world_set_tracer(world, control->breakpoints.size ? &(BkTracer){look_for_breakpoints, NULL, control} : NULL);
    if (!fits)
        answer(world,
               count > BK_MAX_BREAKPOINTS ? "A game takes at most 1,024 breakpoints" : bk_result_text(BK_ERROR_MEMORY));
}

static void obey_call(BkWorld *world, BkLens *lens) {
    BkBuffer moves = {.allocator = world->allocator};
    BkCall call;
    if (bk_take_call(lens, &moves, &call) &&
        bk_lens_require(lens, call.kind == BK_CALL_ORDER || call.kind == BK_CALL_CANCEL || call.kind == BK_CALL_MOVE ||
                                  call.kind == BK_CALL_SET || call.kind == BK_CALL_WORLD_SET) &&
        bk_make_call(world, &call))
        answer(world, world->error);
    if (moves.failed)
        answer(world, bk_result_text(BK_ERROR_MEMORY));
    bk_buffer_clear(&moves);
}

static void obey_packages(BkWorld *world, BkLens *lens) {
    BkLibrary *library = bk_library_create(&world->allocator);
    BkResult result = library ? bk_library_take(library, lens, world->library, NULL, NULL) : BK_ERROR_MEMORY;
    char error[sizeof world->control->refusal];
    snprintf(error, sizeof error, "%s", bk_result_text(result));
    if (result == BK_ERROR_CONTENT)
        bk_library_say_error(library, error, sizeof error);
    if (!lens->is_garbled)
        answer(world, result ? error : bk_world_reload(world, library) ? world->error : NULL);
    bk_library_destroy(library);
}

static bool obey(BkWorld *world, BkRecord *command) {
    if (command->kind == BK_COMMAND_PAUSE)
        obey_pause(world, &command->content);
    else if (command->kind == BK_COMMAND_BREAKPOINTS)
        obey_breakpoints(world, &command->content);
    else if (command->kind == BK_COMMAND_CALL)
        obey_call(world, &command->content);
    else if (command->kind == BK_COMMAND_PACKAGES)
        obey_packages(world, &command->content);
    else
        return command->kind == BK_COMMAND_NOTHING;
    return !command->content.is_garbled;
}

static void obey_unread(BkWorld *world) {
    BkControl *control = world->control;
    BkBuffer *unread = &control->unread;
    size_t at = 0;
    for (BkRecord command; !control->is_garbled;) {
        BkFraming framing = bk_record_find(unread->bytes + at, unread->size - at, BK_MAX_COMMAND_BYTES, &command);
        if (framing == BK_FRAME_CUT)
            break;
        control->is_garbled = framing == BK_FRAME_GARBLED || !obey(world, &command);
        at += control->is_garbled ? 0 : command.size;
    }
    if (at)
        memmove(unread->bytes, unread->bytes + at, unread->size -= at);
}

BkResult bk_world_obey(BkWorld *world, const void *bytes, size_t size) {
    static const char garbled[] = "The editor's commands are garbled, or one is over the limit of 64 MiB";
    if (!world)
        return BK_ERROR_ARGUMENT;
    BkResult result = world->is_stopped ? BK_OK : bk_can_write(world);
    if (result)
        return result;
    BkControl *control = world->control;
    if (!control)
        return bk_fail(world, BK_ERROR_STATE, "There is no stream that takes commands: see BkRecorderDef");
    if (!bytes && size)
        return bk_fail(world, BK_ERROR_ARGUMENT, "The commands are null");
    if (control->is_garbled)
        return bk_fail(world, BK_ERROR_ARGUMENT, "%s", garbled);
    bk_buffer_add(&control->unread, bytes, size);
    if (control->unread.failed)
        return bk_fail(world, BK_ERROR_MEMORY, "There is not enough memory for the editor's commands");
    obey_unread(world);
    if (!control->is_garbled)
        return BK_OK;
    bk_buffer_clear(&control->unread);
    answer(world, garbled);
    return bk_fail(world, BK_ERROR_ARGUMENT, "%s", garbled);
}
