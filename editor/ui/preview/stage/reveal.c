/* From what the preview shows to the page that explains it. */
#include "ui/preview/stage/stage.h"

void ed_stage_reveal_blame(EdStage *self, const EdIds *ids, const EdBlame *blame) {
    const char *attribute = NULL;
    const BkNode *node = ed_blame_find(ed_project_get_model(self->project), ids, blame, &attribute);
    if (node)
        ed_context_reveal(self->context, node, attribute);
    else
        ed_context_toast(self->context, "Nothing in the package stands behind this");
}

void ed_stage_reveal_trouble(EdStage *self, uint64_t tick, const EdDeed *deed, const EdTrouble *trouble) {
    const BkRecording *recording = ed_session_get_recording(self->session);
    EdBlame blame = {trouble->why,
                     trouble->graph,
                     trouble->node,
                     trouble->field,
                     trouble->by,
                     deed->definition,
                     deed->interaction,
                     deed->reason,
                     ed_session_get_scene(self->session),
                     trouble->agent,
                     trouble->agent_definition,
                     trouble->holder_definition,
                     NULL};
    ed_stage_reveal_blame(self, recording ? ed_version_of(bk_recording_library_at(recording, tick))->ids : NULL,
                          &blame);
}

void ed_stage_show_log(EdStage *self, EdFilter filter) {
    self->filter = filter;
    ed_stage_changed(self);
    g_signal_emit_by_name(self, "show", "timeline");
}

void ed_stage_seek_out(EdStage *self, BkObjectId object) {
    ed_stage_pick(self, object);
    if (ed_view_object(self->session, object).is_physical)
        ed_stage_show_height(self, ed_view_object(self->session, object).position.z);
    g_signal_emit_by_name(self, "sought", (guint64)object);
}
