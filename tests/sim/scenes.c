/* The lab's scenes, and every case and sample scene across saves. */
#include "sim/fixture.h"

/* Returns how many expectations it has checked. */
static guint check_expectations(BkWorld *world) {
    BkSceneInfo scene;
    g_assert_true(bk_world_scene(world, &scene));
    guint checked = 0;
    for (uint64_t tick = 1; scene.expectation_count && tick <= bk_world_ticks(world, scene.length); tick++) {
        g_autofree char *log = play(world, 1);
        g_assert_null(strstr(log, " error "));
        BkExpectation expectation;
        char values[300];
        for (uint32_t i = 0; bk_world_expectation(world, i, &expectation); i++) {
            if (expectation.tick == tick && !bk_world_expectation_holds(world, i, values, sizeof values))
                g_error("%s:%u: %s, but %s", expectation.file, expectation.line, expectation.that, values);
            checked += expectation.tick == tick;
        }
    }
    return checked;
}

static void lab_scenes_pass(void) {
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    BkDefinitionInfo scene;
    guint checked = 0;
    for (uint32_t i = 0; bk_library_definition(library, "scene", i, &scene, sizeof scene); i++) {
        g_autoptr(BkWorld) world = world_from(library, world_def(scene.id));
        checked += check_expectations(world);
    }
    g_assert_cmpuint(checked, >=, 19);
}

/* Every tick at first, when most is going on, and then ever more seldom. */
static void assert_saves_change_nothing(BkLibrary *library, const char *id) {
    enum { LONGEST = 6 * 60 };
    g_autoptr(BkWorld) steady = world_from(library, world_def(id));
    g_autoptr(BkWorld) hopping = world_from(library, world_def(id));
    g_free(play(steady, 0));
    BkSceneInfo scene;
    g_assert_true(bk_world_scene(steady, &scene));
    for (uint32_t tick = 0, step; tick < bk_world_ticks(steady, MIN(scene.length, LONGEST)); tick += step) {
        g_autoptr(GBytes) save = save_of(hopping);
        bk_world_destroy(hopping);
        hopping = world_from(library, world_def(NULL));
        assert_ok(load(hopping, save));
        step = 1 + tick / 12;
        g_autoptr(GString) expected = g_string_new("");
        g_autoptr(GString) events = g_string_new("");
        assert_ok(bk_world_step(steady, step));
        assert_ok(bk_world_step(hopping, step));
        read_events(steady, expected);
        read_events(hopping, events);
        g_assert_cmpstr(events->str, ==, expected->str);
        assert_same_state(steady, hopping);
    }
}

static void saves_change_nothing(gconstpointer paths) {
    g_autoptr(BkLibrary) library = library_at(paths);
    BkDefinitionInfo scene;
    uint32_t count = 0;
    for (; bk_library_definition(library, "scene", count, &scene, sizeof scene); count++) {
        g_test_message("scene %s", scene.id);
        assert_saves_change_nothing(library, scene.id);
    }
    g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv) {
    static const char *const packages[] = {"cases/reasons cases/addon",
                                           "cases/food",
                                           "cases/free_will",
                                           "cases/threads",
                                           "cases/guards",
                                           "cases/passages",
                                           "sim/lab",
                                           "../samples/house",
                                           "../samples/house ../samples/house_garden",
                                           "../samples/colony",
                                           "../samples/guards"};
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scenes/lab-passes", lab_scenes_pass);
    for (size_t i = 0; i < G_N_ELEMENTS(packages); i++) {
        g_autofree char *path =
            g_strdup_printf("/scenes/go-on-alike-from-a-save/%s/%s", packages[i][0] == '.' ? "samples" : "tests",
                            strrchr(packages[i], '/') + 1);
        g_test_add_data_func(path, packages[i], saves_change_nothing);
    }
    return g_test_run();
}
