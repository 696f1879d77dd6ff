/* Commands for a running game, as bytes. */
#include "replay/commands.h"

#include "api/handles.h"

static BkPen begin(BkBuffer *out, int kind) {
    BkPen pen = {.buffer = out};
    bk_record_open(&pen, kind);
    return pen;
}

void bk_command_nothing(BkBuffer *out) {
    BkPen pen = begin(out, BK_COMMAND_NOTHING);
    bk_record_close(&pen);
}

static void command_pause(BkBuffer *out, bool paused, uint32_t ticks) {
    BkPen pen = begin(out, BK_COMMAND_PAUSE);
    bk_write_whole(&pen, paused);
    bk_write_whole(&pen, ticks);
    bk_record_close(&pen);
}

void bk_command_pause(BkBuffer *out, bool paused) {
    command_pause(out, paused, 0);
}

void bk_command_step(BkBuffer *out, uint32_t ticks) {
    command_pause(out, true, ticks);
}

void bk_command_breakpoints(BkBuffer *out, const BkBreakpoint *breakpoints, uint32_t count) {
    BkPen pen = begin(out, BK_COMMAND_BREAKPOINTS);
    bk_write_whole(&pen, count);
    for (uint32_t i = 0; i < count; i++) {
        bk_write_whole(&pen, breakpoints[i].graph.kind);
        bk_write_whole(&pen, breakpoints[i].graph.owner_kind);
        bk_write_text(&pen, breakpoints[i].graph.owner);
        bk_write_text(&pen, breakpoints[i].graph.interaction);
        bk_write_text(&pen, breakpoints[i].node);
        bk_write_text(&pen, breakpoints[i].condition);
    }
    bk_record_close(&pen);
}

static void command_call(BkBuffer *out, int kind, ...) {
    BkPen pen = begin(out, BK_COMMAND_CALL);
    va_list arguments;
    va_start(arguments, kind);
    bk_write_call_list(&pen, (BkCallKind)kind, arguments);
    va_end(arguments);
    bk_record_close(&pen);
}

void bk_command_order(BkBuffer *out, BkObjectId agent, const BkRequest *request) {
    command_call(out, BK_CALL_ORDER, agent, request);
}

void bk_command_cancel(BkBuffer *out, BkObjectId agent) {
    command_call(out, BK_CALL_CANCEL, agent, (const char *)NULL);
}

void bk_command_move(BkBuffer *out, const BkMove *move) {
    command_call(out, BK_CALL_MOVE, move, UINT32_C(1));
}

void bk_command_set(BkBuffer *out, BkObjectId object, const char *name, const BkValue *value) {
    if (object)
        command_call(out, BK_CALL_SET, object, name, value);
    else
        command_call(out, BK_CALL_WORLD_SET, name, value);
}

void bk_command_packages(BkBuffer *out, const BkLibrary *library) {
    BkPen pen = begin(out, BK_COMMAND_PACKAGES);
    bk_write_bytes(&pen, library->definitions.bytes.bytes, library->definitions.bytes.size);
    bk_record_close(&pen);
}

static bool is_same(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool bk_breakpoint_is_at(const BkBreakpoint *breakpoint, const BkFrameInfo *frame) {
    const BkGraphName *a = &breakpoint->graph, *b = &frame->graph;
    return a->kind == b->kind && is_same(breakpoint->node, frame->node) &&
           (a->owner_kind == BK_KIND_SCENE) == (b->owner_kind == BK_KIND_SCENE) && is_same(a->owner, b->owner) &&
           is_same(a->interaction, b->interaction);
}
