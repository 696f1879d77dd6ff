/* Building: doors take their doorways along, and a running world becomes a scene. */
#include "core/building/building.h"
#include "core/building/capture.h"
#include "core/building/doors.h"
#include "core/session/support.h"

static const char *map_of(const Bench *bench, const char *scene) {
    return ed_find_map(ed_project_get_model(bench->project), scene, 0)->text;
}

static void test_wall_closes_behind_a_moved_door(void) {
    g_auto(Bench) bench = bench_open("tests/cases/passages");
    const char *scene = bk_node_get(ed_build_scene(bench.project), "id");
    ed_build_walls(bench.project, scene, (EdTiles){5, 0, 5, 9, 0});
    g_autofree char *shut = g_strdup(map_of(&bench, scene));
    const BkNode *door = ed_build_place(bench.project, scene, "door", (BkVector){5, 3, 0});
    g_autofree char *at_three = g_strdup(map_of(&bench, scene));
    g_assert_cmpstr(at_three, !=, shut);
    ed_build_move(bench.project, scene, door, (BkVector){5, 4, 0});
    g_assert_cmpstr(map_of(&bench, scene), !=, shut);
    g_assert_cmpstr(map_of(&bench, scene), !=, at_three);
    ed_build_move(bench.project, scene, door, (BkVector){8, 4, 0});
    g_assert_cmpstr(map_of(&bench, scene), ==, shut);
    ed_build_move(bench.project, scene, door, (BkVector){5, 3, 0});
    g_assert_cmpstr(map_of(&bench, scene), ==, at_three);
    ed_project_undo(bench.project);
    g_assert_cmpstr(map_of(&bench, scene), ==, shut);
    g_assert_cmpstr(bk_node_get(door, "at"), ==, "8 4");
}

static int compare_lines(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void describe_properties(GString *text, EdSession *session, BkObjectId object, int32_t kind) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    BkProperty property;
    for (uint32_t i = 0; ed_view_property(session, object, kind, i, &property); i++) {
        g_autofree char *value = property.value.type == BK_OBJECT ? g_strdup(property.value.object ? "one" : "none")
                                                                  : ed_view_value_text(session, &property.value);
        g_ptr_array_add(lines, g_strdup_printf(" %s=%s", property.name, value));
    }
    g_ptr_array_sort(lines, compare_lines);
    for (guint i = 0; i < lines->len; i++)
        g_string_append(text, lines->pdata[i]);
}

static char *describe_layout(EdSession *session) {
    static const int32_t KINDS[] = {BK_PROPERTY_NEED,  BK_PROPERTY_ATTRIBUTE, BK_PROPERTY_TAG,
                                    BK_PROPERTY_STOCK, BK_PROPERTY_AREA,      BK_PROPERTY_WORKS};
    GString *text = g_string_new(NULL);
    BkFloorInfo floor;
    for (uint32_t i = 0; ed_view_floor(session, i, &floor); i++)
        for (size_t tile = 0; tile < (size_t)floor.width * floor.height; tile++)
            g_string_append_c(text, floor.tiles[tile] == BK_TILE_WALL ? '#' : '.');
    g_autoptr(GArray) objects = ed_view_objects(session);
    for (guint i = 0; i < objects->len; i++) {
        BkObjectId object = g_array_index(objects, BkObjectId, i);
        BkObjectInfo info = ed_view_object(session, object);
        const char *group = bk_object_group(ed_session_get_world(session), object);
        g_string_append_printf(text, "\n%s %d %s", info.definition, info.owner != 0, group ? group : "");
        if (!info.is_agent)
            g_string_append_printf(text, " %.1f %.1f %.1f", info.position.x, info.position.y, info.position.z);
        for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++)
            describe_properties(text, session, object, KINDS[kind]);
    }
    return g_string_free(text, FALSE);
}

static void test_captured_scene_starts_as_the_world_stood(gconstpointer package) {
    g_auto(Bench) bench = bench_open(package);
    go_to(bench.session, ed_session_ticks_in(bench.session, 90));
    g_autofree char *before = describe_layout(bench.session);
    double minutes = ed_view_world(bench.session).minutes;
    guint left_out = 1;
    const BkNode *scene = ed_capture_scene(bench.project, bench.session, &left_out);
    g_assert_cmpuint(left_out, ==, 0);
    const BkProblems *problems = ed_project_get_problems(bench.project);
    for (uint32_t i = 0; i < problems->list.count; i++)
        if (problems->list.items[i].diagnostic.is_error)
            g_error("%s", problems->list.items[i].diagnostic.message);
    ed_session_open_scene(bench.session, bk_node_get(scene, "id"));
    bench_offer(&bench);
    g_assert_cmpstr(ed_session_get_scene(bench.session), ==, "captured");
    g_assert_cmpfloat(ed_view_world(bench.session).minutes, ==, minutes);
    g_autofree char *after = describe_layout(bench.session);
    g_assert_cmpstr(after, ==, before);
    g_assert_true(ed_project_undo(bench.project));
    g_assert_false(ed_project_is_modified(bench.project));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/doors/wall-closes-behind-a-moved-one", test_wall_closes_behind_a_moved_door);
    g_test_add_data_func("/capture/house", "samples/house", test_captured_scene_starts_as_the_world_stood);
    g_test_add_data_func("/capture/colony", "samples/colony", test_captured_scene_starts_as_the_world_stood);
    g_test_add_data_func("/capture/tavern", "samples/tavern", test_captured_scene_starts_as_the_world_stood);
    return g_test_run();
}
