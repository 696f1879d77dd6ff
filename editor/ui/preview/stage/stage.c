/* The stage: what the preview's widgets share. */
#include "ui/preview/stage/stage.h"

#include "core/building/building.h"
#include "core/project/names.h"
#include "core/wording/story.h"
#include "core/world/places.h"

G_DEFINE_FINAL_TYPE(EdStage, ed_stage, G_TYPE_OBJECT)

enum {
    MOST_TRACE_MARKS = 64,
    TRACE_REST_FACTOR = 100,
    REST_BETWEEN_VERSIONS_MS = 80,
    REST_IN_TYPING_MS = 1000,
    MINUTES_PER_DAY = 24 * 60
};

void ed_stage_changed(EdStage *self) {
    g_signal_emit_by_name(self, "changed");
}

const BkModel *ed_stage_peek_model(EdStage *self) {
    return self->unchecked ? NULL : ed_project_get_model(self->project);
}

const char *ed_stage_definition_now(EdStage *self, const char *definition) {
    return ed_id_now(ed_session_get_ids(self->session), BK_KIND_OBJECT, definition);
}

const BkNode *ed_stage_find_frame_node(EdStage *self, const BkFrameInfo *frame) {
    return ed_find_graph_node(ed_project_peek_model(self->project), ed_session_get_ids(self->session), &frame->graph,
                              frame->node);
}

/* ---- From the editor to the world ---- */

static void pass_breakpoints(EdStage *self) {
    EdDebugger *debugger = ed_session_get_debugger(self->session);
    g_autoptr(GPtrArray) nodes = ed_context_list_breakpoints(self->context);
    const EdIds *ids = ed_session_get_ids(self->session);
    ed_debugger_clear_breakpoints(debugger);
    for (guint i = 0; i < nodes->len; i++) {
        const BkNode *node = nodes->pdata[i];
        BkGraphName graph;
        if (ed_graph_name_of(ids, node, &graph))
            ed_debugger_add_breakpoint(debugger, &graph, ed_id_then(ids, node),
                                       ed_context_get_breakpoint(self->context, node));
    }
    ed_stage_changed(self);
}

static void offer(EdStage *self);

static gboolean end_rest(gpointer stage) {
    EdStage *self = stage;
    self->resting = 0;
    if (!self->unchecked)
        offer(self);
    return G_SOURCE_REMOVE;
}

/* A slider sends an edit for each motion. The first is taken at once and the rest at intervals, since each version that
 * the world takes stays in the recording. */
static void offer(EdStage *self) {
    if ((!self->visible && !ed_session_get_feed(self->session)) || !self->unoffered || self->resting)
        return;
    self->unoffered = false;
    self->resting = g_timeout_add(REST_BETWEEN_VERSIONS_MS, end_rest, self);
    bool is_good = ed_project_get_problems(self->project)->errors == 0;
    if (self->scene && !ed_session_get_feed(self->session) && ed_project_contains(self->project, self->scene) &&
        g_strcmp0(bk_node_get(self->scene, "id"), ed_session_get_scene(self->session)) != 0)
        ed_session_open_scene(self->session, bk_node_get(self->scene, "id"));
    ed_session_offer(self->session, is_good ? ed_project_get_model(self->project) : NULL);
    pass_breakpoints(self);
}

/* A game's world is no scene of the package, even if it started from one. */
static const char *own_scene(EdStage *self) {
    return ed_session_get_feed(self->session) ? NULL : ed_session_get_scene(self->session);
}

static void find_flaws(EdStage *self) {
    g_array_unref(self->flaws);
    self->flaws = ed_find_flaws(self->project, own_scene(self));
}

static void on_reloaded(EdStage *self) {
    const char *id = own_scene(self);
    const BkNode *scene = id ? ed_project_find(self->project, BK_KIND_SCENE, id) : NULL;
    if (scene && scene != self->scene)
        self->height = 0;
    self->scene = scene ? scene : self->scene;
    pass_breakpoints(self);
    if (!self->unchecked)
        find_flaws(self);
}

static void on_node_changed(EdStage *self, const BkNode *node, const char *attribute) {
    bool is_layout =
        bk_kind_is_node(bk_kind_of(node)) && (g_strcmp0(attribute, "x") == 0 || g_strcmp0(attribute, "y") == 0);
    if (is_layout || node->type == BK_NODE_COMMENT || g_strcmp0(attribute, "note") == 0)
        self->looks_changed = true;
    else
        self->meaning_changed = true;
}

/* Tidying a graph while looking at the past must not start a branch. */
static void on_project_changed(EdStage *self) {
    self->unchecked = true;
    self->unoffered |= self->meaning_changed || !self->looks_changed || ed_session_is_stale(self->session);
    self->looks_changed = self->meaning_changed = false;
}

static void on_project_checked(EdStage *self) {
    self->unchecked = false;
    if (ed_project_is_large(self->project) && ed_context_is_typing(self->context)) { /* compiling waits for a pause */
        g_clear_handle_id(&self->resting, g_source_remove);
        self->resting = g_timeout_add(REST_IN_TYPING_MS, end_rest, self);
    }
    offer(self);
    find_flaws(self);
    ed_stage_changed(self);
}

static void on_replay(EdStage *self, const char *scene, guint64 seed, guint64 tick, const char *agent) {
    g_clear_handle_id(&self->resting, g_source_remove);
    ed_stage_set_visible(self, true);
    self->building = false;
    self->following |= agent != NULL;
    ed_stage_set_tool(self, ED_TOOL_SELECT, NULL);
    if (ed_session_replay(self->session, scene, seed, tick, agent))
        g_signal_emit_by_name(self, "show", "timeline");
    else
        ed_context_toast(self->context, "The scene “%s” is no longer in the package", scene);
}

void ed_stage_set_visible(EdStage *self, bool visible) {
    self->visible = visible;
    offer(self);
    if (!visible)
        ed_context_set_trace(self->context, NULL, 0);
}

void ed_stage_watch(EdStage *self, EdFeed *feed) {
    self->building = false;
    self->height = 0;
    ed_stage_set_tool(self, ED_TOOL_SELECT, NULL);
    ed_stage_pick(self, 0);
    /* Even a change of looks counts in telling whether the packages are the same. */
    g_clear_handle_id(&self->resting, g_source_remove);
    self->unoffered = true;
    bool was_visible = self->visible;
    ed_stage_set_visible(self, true);
    self->visible = was_visible;
    ed_session_watch(self->session, feed);
}

void ed_stage_input(EdStage *self, const EdInput *input) {
    if (ed_session_input(self->session, input) != BK_OK)
        ed_context_toast(self->context, "%s", ed_session_get_refusal(self->session));
}

static void on_refused(EdStage *self, const char *why) {
    ed_context_toast(self->context, "The game refused: %s", why);
}

/* ---- From the world to the canvas ---- */

static void mark_thread(EdStage *self, BkThreadId thread, const char *owner, GArray *marks, GPtrArray *names) {
    EdSession *session = self->session;
    const EdStop *stop = ed_debugger_stop(ed_session_get_debugger(self->session));
    uint32_t depth = ed_view_depth(session, thread);
    BkFrameInfo frame;
    for (uint32_t i = 0; i < depth && marks->len < MOST_TRACE_MARKS; i++) {
        if (!ed_view_frame(session, thread, i, &frame) || g_strcmp0(frame.graph.owner, owner) != 0)
            continue;
        EdTraceMark mark = {ed_stage_find_frame_node(self, &frame), NULL, FALSE};
        if (!mark.node)
            continue;
        g_ptr_array_add(names, thread.object ? ed_view_name(session, thread.object) : g_strdup("Scene"));
        mark.who = names->pdata[names->len - 1];
        mark.stopped =
            stop && i + 1 == depth && stop->thread.object == thread.object && stop->thread.is_run == thread.is_run;
        g_array_append_val(marks, mark);
    }
}

/* Only the graphs of the definition that is on show can be seen, so only they are marked. */
static void pass_trace(EdStage *self) {
    gint64 start = g_get_monotonic_time();
    if (self->unchecked || !self->visible || (start < self->next_trace && ed_session_is_busy(self->session)))
        return;
    const BkNode *shown = ed_context_get_definition(self->context);
    const char *owner = shown ? ed_id_then(ed_session_get_ids(self->session), shown) : NULL;
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(EdTraceMark));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    if (owner && ed_session_has_world(self->session)) {
        g_autoptr(GArray) objects = ed_view_objects(self->session);
        BkThreadId traced = ed_stage_get_thread(self);
        mark_thread(self, traced, owner, marks, names); /* first, so that a crowd cannot crowd it out */
        for (guint i = 0; i < objects->len * 2 + 1; i++) {
            BkThreadId thread = {i / 2 < objects->len ? g_array_index(objects, BkObjectId, i / 2) : 0, i % 2};
            if (thread.object != traced.object || thread.is_run != traced.is_run)
                mark_thread(self, thread, owner, marks, names);
        }
    }
    self->next_trace = start + (g_get_monotonic_time() - start) * TRACE_REST_FACTOR;
    ed_context_set_trace(self->context, (EdTraceMark *)(void *)marks->data, marks->len);
}

BkThreadId ed_stage_get_thread(EdStage *self) {
    const EdStop *stop = ed_debugger_stop(ed_session_get_debugger(self->session));
    BkObjectId object = ed_session_get_object(self->session), agent = ed_session_get_agent(self->session);
    if (stop)
        return stop->thread;
    return (BkThreadId){object ? object : agent, !object && agent};
}

static void on_session_changed(EdStage *self) {
    BkObjectId object = self->awaited ? ed_view_find(self->session, self->awaited) : 0;
    if (object) {
        ed_stage_pick(self, object);
        return;
    }
    if (self->following && ed_session_get_agent(self->session))
        ed_stage_show_height(self, ed_view_object(self->session, ed_session_get_agent(self->session)).position.z);
    if (self->picked && self->picked != ed_session_get_agent(self->session))
        self->picked = ed_session_get_object(self->session);
    pass_trace(self);
}

static void on_session_stopped(EdStage *self) {
    BkThreadId thread = ed_stage_get_thread(self);
    BkFrameInfo frame;
    if (thread.object)
        ed_session_select(self->session, thread.object);
    if (ed_view_object(self->session, thread.object).is_physical)
        self->height = ed_view_object(self->session, thread.object).position.z;
    self->building = false;
    ed_stage_set_tool(self, ED_TOOL_SELECT, NULL);
    g_signal_emit_by_name(self, "show", "trace");
    if (!ed_view_frame(self->session, thread, ed_view_depth(self->session, thread) - 1, &frame))
        return;
    const BkNode *node = ed_stage_find_frame_node(self, &frame);
    if (node && !ed_context_is_typing(self->context))
        ed_context_reveal(self->context, node, NULL);
}

static void on_navigated(EdStage *self) {
    const BkNode *shown = ed_context_get_definition(self->context);
    if (shown && bk_kind_of(shown) == BK_KIND_SCENE)
        ed_session_open_scene(self->session, bk_node_get(shown, "id"));
    pass_trace(self);
}

/* ---- What is chosen ---- */

void ed_stage_set_tool(EdStage *self, EdTool tool, const char *brush) {
    char *copy = g_strdup(brush);
    g_free(self->brush);
    self->brush = copy;
    self->tool = tool;
    ed_stage_changed(self);
}

void ed_stage_set_following(EdStage *self, bool following) {
    if (self->following == following)
        return;
    self->following = following;
    on_session_changed(self);
    ed_stage_changed(self);
}

void ed_stage_set_why(EdStage *self, EdWhy *why) {
    if (self->why == why)
        return;
    ed_why_unref(self->why);
    self->why = ed_why_ref(why);
    g_signal_emit_by_name(self, "marked");
}

void ed_stage_point_at(EdStage *self, BkObjectId object) {
    if (self->pointed == object)
        return;
    self->pointed = object;
    g_signal_emit_by_name(self, "marked");
}

void ed_stage_pick(EdStage *self, BkObjectId object) {
    g_clear_pointer(&self->awaited, g_free);
    g_clear_pointer(&self->area, g_free);
    self->picked = object;
    ed_session_select(self->session, object);
    ed_stage_changed(self);
}

void ed_stage_pick_area(EdStage *self, const char *area) {
    char *copy = g_strdup(area);
    ed_stage_pick(self, 0);
    self->area = copy;
    ed_stage_changed(self);
}

void ed_stage_pick_node(EdStage *self, const BkNode *node) {
    if (bk_kind_of(node) == BK_KIND_AREA) {
        ed_stage_pick_area(self, bk_node_get(node, "id"));
        return;
    }
    g_free(self->awaited);
    self->awaited = g_strdup(bk_node_get(node, "id"));
    if (!self->unoffered)
        on_session_changed(self);
}

void ed_stage_ask(EdStage *self, uint64_t tick, const EdDeed *deed) {
    g_signal_emit_by_name(self, "asked", tick, deed);
    g_signal_emit_by_name(self, "show", "why");
}

/* ---- Editing the scene ---- */

const BkNode *ed_stage_find_placement(EdStage *self, BkObjectId object) {
    BkObjectInfo info = ed_view_object(self->session, object);
    return ed_find_placement(ed_project_get_model(self->project), ed_session_get_ids(self->session), own_scene(self),
                             &info);
}

const BkNode *ed_stage_find_picked(EdStage *self) {
    if (!self->area)
        return ed_stage_find_placement(self, self->picked);
    return ed_find_part(ed_project_get_model(self->project), ed_session_get_ids(self->session), BK_KIND_SCENE,
                        own_scene(self), "area", self->area);
}

void ed_stage_add_scene(EdStage *self) {
    const BkNode *scene = ed_build_scene(self->project);
    if (scene)
        ed_session_open_scene(self->session, bk_node_get(scene, "id"));
    self->building = true;
    ed_stage_set_tool(self, ED_TOOL_SELECT, NULL);
}

void ed_stage_place(EdStage *self, const char *definition, BkVector at) {
    const BkNode *place = ed_build_place(self->project, ed_session_get_scene(self->session), definition, at);
    if (place)
        ed_stage_pick_node(self, place);
    if (place && ed_session_is_stale(self->session))
        ed_context_toast(self->context, "It will appear once the package has no errors");
}

/* Picking up an agent that is out and about is play; where it starts the day is part of the scene. */
void ed_stage_move(EdStage *self, BkObjectId object, BkVector at) {
    BkObjectInfo info = ed_view_object(self->session, object);
    const BkNode *place = self->building || !info.is_agent ? ed_stage_find_placement(self, object) : NULL;
    if (!place || (info.is_agent && ed_session_get_tick(self->session) > 0))
        ed_stage_input(self, &(EdInput){.kind = ED_INPUT_MOVE, .object = object, .position = at});
    if (place)
        ed_build_move(self->project, ed_session_get_scene(self->session), place, at);
}

void ed_stage_turn_picked(EdStage *self) {
    const BkNode *place = ed_stage_find_placement(self, self->picked);
    if (place)
        ed_build_turn(self->project, ed_session_get_scene(self->session), place);
}

void ed_stage_remove_picked(EdStage *self) {
    const BkNode *node = ed_stage_find_picked(self);
    if (node && ed_project_can_edit(self->project, node))
        ed_context_command(self->context, ED_COMMAND_DELETE, node);
    else if (node)
        ed_context_toast(self->context, "It belongs to a required package, so it cannot be removed here");
}

void ed_stage_reveal_definition(EdStage *self, BkObjectId object) {
    const char *definition = ed_stage_definition_now(self, ed_view_object(self->session, object).definition);
    const BkNode *node = definition ? ed_project_find(self->project, BK_KIND_OBJECT, definition) : NULL;
    if (node)
        ed_context_reveal(self->context, node, NULL);
}

void ed_stage_reveal_row(EdStage *self, const EdWhy *why, const EdWhyRow *row) {
    const char *attribute = NULL;
    const BkNode *node = ed_why_find_field(ed_project_get_model(self->project), why, row, &attribute);
    g_autofree char *kept = g_strdup(attribute);
    if (node)
        ed_context_reveal(self->context, node, kept);
    else
        ed_context_toast(self->context, "“%s” is no longer in the package", row->activity);
}

char *ed_stage_clock(EdStage *self, uint64_t tick) {
    double minutes = ed_session_minutes_at(self->session, tick);
    g_autofree char *clock = ed_story_clock(minutes);
    guint day = (guint)((minutes + 1e-6) / MINUTES_PER_DAY);
    return day ? g_strdup_printf("Day %u, %s", day + 1, clock) : g_steal_pointer(&clock);
}

/* ---- The object ---- */

static void ed_stage_finalize(GObject *object) {
    EdStage *self = ED_STAGE(object);
    g_clear_handle_id(&self->resting, g_source_remove);
    g_clear_pointer(&self->why, ed_why_unref);
    g_object_unref(self->session);
    g_object_unref(self->context);
    g_array_unref(self->flaws);
    g_free(self->brush);
    g_free(self->area);
    g_free(self->awaited);
    G_OBJECT_CLASS(ed_stage_parent_class)->finalize(object);
}

static void ed_stage_class_init(EdStageClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = ed_stage_finalize;
    g_signal_new("changed", ED_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("marked", ED_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("sought", ED_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT64);
    g_signal_new("show", ED_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    g_signal_new("asked", ED_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT64,
                 G_TYPE_POINTER);
}

static void ed_stage_init(EdStage *self) {
    self->session = ed_session_new();
    self->unoffered = true;
    self->flaws = ed_find_flaws(NULL, NULL);
}

static void follow(EdStage *self, gpointer instance, const char *signal, void (*callback)(EdStage *)) {
    g_signal_connect_object(instance, signal, G_CALLBACK(callback), self, G_CONNECT_SWAPPED);
}

EdStage *ed_stage_new(EdContext *context) {
    EdStage *self = g_object_new(ED_TYPE_STAGE, NULL);
    self->context = g_object_ref(context);
    self->project = ed_context_get_project(context);
    g_signal_connect_object(self->project, "node-changed", G_CALLBACK(on_node_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(context, "replay", G_CALLBACK(on_replay), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "refused", G_CALLBACK(on_refused), self, G_CONNECT_SWAPPED);
    follow(self, self->session, "reloaded", on_reloaded);
    follow(self, self->project, "changed", on_project_changed);
    follow(self, self->project, "checked", on_project_checked);
    follow(self, context, "breakpoints-changed", pass_breakpoints);
    follow(self, context, "navigated", on_navigated);
    follow(self, self->session, "changed", on_session_changed);
    follow(self, self->session, "stopped", on_session_stopped);
    ed_session_set_playing(self->session, true);
    on_navigated(self);
    return self;
}
