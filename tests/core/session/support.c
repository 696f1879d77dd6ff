/* What the preview's tests share: a session on a project, and questions about its world. */
#include "core/session/support.h"

Bench bench_open(const char *package) {
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", package, NULL);
    g_autoptr(GError) error = NULL;
    Bench bench = {ed_project_open(path, NULL, &error), ed_session_new()};
    g_assert_no_error(error);
    bench_offer(&bench);
    g_assert_nonnull(ed_session_get_world(bench.session));
    return bench;
}

void bench_close(Bench *bench) {
    g_object_unref(bench->session);
    g_object_unref(bench->project);
}

void bench_offer(const Bench *bench) {
    bool is_good = ed_project_get_problems(bench->project)->errors == 0;
    ed_session_offer(bench->session, is_good ? ed_project_get_model(bench->project) : NULL);
}

const BkNode *find_node(EdProject *project, BkKindId kind, const char *id, ...) {
    const BkNode *node = ed_project_find(project, kind, id);
    va_list steps;
    va_start(steps, id);
    for (const char *step; node && (step = va_arg(steps, const char *));) {
        g_auto(GStrv) parts = g_strsplit(step, ":", 2);
        node = parts[1] ? bk_node_find(node, parts[0], parts[1]) : bk_node_first(node, parts[0]);
    }
    va_end(steps);
    g_assert_nonnull(node);
    return node;
}

void finish(EdSession *session) {
    while (ed_session_is_busy(session))
        ed_session_advance(session, 0, G_USEC_PER_SEC);
}

void go_to(EdSession *session, uint64_t tick) {
    ed_session_seek(session, tick);
    finish(session);
    g_assert_cmpuint(ed_session_get_tick(session), ==, tick);
}

void play_to(EdSession *session, uint64_t tick) {
    for (uint64_t at = ed_session_get_tick(session); at < tick; at++)
        ed_session_step_tick(session);
    finish(session);
}

BkObjectId object_named(EdSession *session, const char *name) {
    BkObjectId object = 0;
    bk_world_find(ed_session_get_world(session), name, &object);
    return object;
}

uint64_t hash_of(EdSession *session) {
    uint64_t hash = 0;
    g_assert_cmpint(bk_world_hash(ed_session_get_world(session), &hash), ==, BK_OK);
    return hash;
}

uint64_t headless_hash(EdSession *session, uint64_t tick) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = ed_session_get_scene(session);
    BkWorld *world = NULL;
    uint64_t hash = 0;
    g_assert_cmpint(bk_world_create(ed_session_get_latest(session)->library, &def, &world), ==, BK_OK);
    g_assert_cmpint(bk_world_step(world, (uint32_t)tick), ==, BK_OK);
    g_assert_cmpint(bk_world_hash(world, &hash), ==, BK_OK);
    bk_world_destroy(world);
    return hash;
}

double number_of(EdSession *session, const char *expression) {
    char message[200] = "";
    BkValue value = {0};
    if (bk_world_evaluate(ed_session_get_world(session), NULL, expression, &value, message, sizeof message) != BK_OK)
        g_error("%s: %s", expression, message);
    return value.type == BK_FLAG ? value.flag : value.number;
}

const char *stopped_at(EdSession *session) {
    const BkWorld *world = ed_session_get_world(session);
    const EdStop *stop = ed_debugger_stop(ed_session_get_debugger(session));
    BkFrameInfo frame;
    return stop && bk_thread_frame(world, stop->thread, bk_thread_depth(world, stop->thread) - 1, &frame) ? frame.node
                                                                                                          : NULL;
}
