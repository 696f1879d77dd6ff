/* The methods for recordings, and for the link by which the editor attaches. */
#include "debugging.h"

void gd_world_stop_listening(GdCall *call) {
    bk_listener_destroy(call->self->listener, call->self->world);
    call->self->listener = NULL;
}

void gd_world_listen(GdCall *call) {
    BkListenerDef def;
    BkListenerInfo info;
    bk_listener_def_init(&def, sizeof def);
    gd_read_struct(call, 0, &gd_layout_BkListenerDef, &def, NULL, NULL);
    if (call->outcome)
        return;
    gd_world_stop_listening(call);
    BkResult result = bk_listener_create(&def, &call->self->listener);
    if (!result)
        return;
    bool has_news = bk_listener_info(call->self->listener, &info, sizeof info) == BK_OK;
    gd_fail(call, result, "%s", has_news ? info.news : bk_result_text(result));
    call->is_silent = false;
    gd_world_stop_listening(call);
}

void gd_world_serve_editor(GdCall *call) {
    call->result = gd_write(GD_FLAG, &(BkBool){bk_listener_poll(call->self->listener, call->self->world)});
}

void gd_world_listener(GdCall *call) {
    BkListenerInfo info;
    if (bk_listener_info(call->self->listener, &info, sizeof info) == BK_OK)
        call->result = gd_record(&gd_class_BeckonListenerInfo, &info);
}

/* A tick that has begun is still to be finished. */
void gd_world_is_paused(GdCall *call) {
    BkWorldInfo info;
    const BkWorld *world = call->self->world;
    BkBool is_paused = bk_world_is_paused(world) && !bk_world_info(world, &info, sizeof info) && !info.is_mid_tick;
    call->result = gd_write(GD_FLAG, &is_paused);
}

void gd_world_save_recording(GdCall *call) {
    size_t size;
    void *bytes;
    if (!gd_changed(call, bk_world_save_recording(call->self->world, NULL, 0, &size)))
        return;
    call->result = gd_packed(GD_TYPE(PACKED_BYTE_ARRAY), (int64_t)size, &bytes);
    gd_changed(call, bk_world_save_recording(call->self->world, bytes, size, &size));
}

void gd_world_read_stream(GdCall *call) {
    uint32_t capacity = 0;
    size_t size = 0;
    void *bytes;
    gd_read(call, 0, GD_UINT32, &capacity);
    if (call->outcome)
        return;
    call->result = gd_packed(GD_TYPE(PACKED_BYTE_ARRAY), capacity, &bytes);
    gd_changed(call, bk_world_read_stream(call->self->world, bytes, capacity, &size));
    gd_resize(&call->result, (int64_t)size);
}

void gd_world_obey(GdCall *call) {
    const void *bytes;
    size_t size = (size_t)gd_packed_items(&call->arguments[0], &bytes);
    gd_changed(call, bk_world_obey(call->self->world, bytes, size));
}
