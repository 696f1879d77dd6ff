/* `beckon test`: every case, from its folder and packed, and what a failure shows. */
#include "cli/spawn.h"

static guint count_scenes(const char *name) {
    g_autofree char *path = g_build_filename(case_path(name), "scenes", NULL);
    g_autoptr(GDir) scenes = g_dir_open(path, 0, NULL);
    guint count = 0;
    while (scenes && g_dir_read_name(scenes))
        count++;
    return count;
}

static void assert_all_pass(Outcome *outcome, guint count) {
    g_autofree char *out = output_of(outcome), *ending = g_strdup_printf("\n%u passed, 0 failed\n", count);
    g_assert_cmpuint(count, >, 0);
    assert_contains(out, ending);
    g_assert_true(g_str_has_suffix(out, ending));
}

static void test_case_passes(void) {
    const char *name = strrchr(g_test_get_path(), '/') + 1;
    assert_all_pass(beckon("test", case_path(name)), count_scenes(name));
    g_free(output_of(beckon("pack", case_path(name), "-o", "case.beckon")));
    assert_all_pass(beckon("test", "case.beckon"), count_scenes(name));
}

/* Each situation is a package of its own, with one scene. */
static void test_situations_pass(void) {
    g_autoptr(GDir) situations = g_dir_open(case_path("sense"), 0, NULL);
    guint count = 0;
    for (const char *name; (name = g_dir_read_name(situations)); count++) {
        g_autofree char *path = g_build_filename(case_path("sense"), name, NULL),
                        *packed = g_strconcat(name, ".beckon", NULL);
        g_test_message("%s", name);
        assert_all_pass(beckon("test", path), 1);
        g_free(output_of(beckon("pack", path, "-o", packed)));
        assert_all_pass(beckon("test", packed), 1);
    }
    g_assert_cmpuint(count, >=, 13);
}

static void test_addon_passes_after_its_base(void) {
    guint count = count_scenes("reasons") + count_scenes("addon");
    assert_all_pass(beckon("test", case_path("reasons"), case_path("addon")), count);
    g_free(output_of(beckon("pack", case_path("reasons"), "-o", "reasons.beckon")));
    g_free(output_of(beckon("pack", case_path("addon"), "--with", "reasons.beckon", "-o", "addon.beckon")));
    assert_all_pass(beckon("test", "reasons.beckon", "addon.beckon"), count);
    assert_refusal(beckon("test", "addon.beckon"), 1, "[missing-package]");
}

static void write_cooling_cat(const char *scene) {
    write_text("cat/package.xml", "<package id='cat' format='1' version='1.0.0'/>");
    write_text("cat/need.xml", "<need id='warmth' per_hour='-60'/>");
    write_text("cat/agent.xml", "<agent id='cat'><has need='warmth'/></agent>");
    write_text("cat/sandbox.xml", "<scene id='sandbox'><place id='tom' object='cat'/></scene>");
    write_text("cat/scene.xml", scene);
}

static void test_failure_shows_place_moment_and_values(void) {
    write_cooling_cat("<scene id='night' length='30m'><place id='tom' object='cat'/>\n"
                      "<expect after='0' that='tom.warmth == 100'/>\n"
                      "<expect after='10m' that='tom.warmth == 100'/>\n"
                      "<expect always='true' that='world.time &lt; 20'/>\n"
                      "<expect that='world.time == 30'/></scene>");
    g_autoptr(Outcome) outcome = beckon("test", "cat");
    g_assert_cmpint(outcome->status, ==, 1);
    g_assert_cmpstr(outcome->out, ==,
                    "FAIL  night\n"
                    "      cat/scene.xml:3: expected tom.warmth == 100\n"
                    "      but after 10m (tick 300): tom.warmth is 90\n"
                    "      cat/scene.xml:4: expected always world.time < 20\n"
                    "      but after 20m (tick 600): world.time is 20\n"
                    "0 passed, 1 failed\n");
    assert_all_pass(beckon("test", "cat", "--scene", "sandbox"), 1);
    assert_refusal(beckon("test", "cat", "--scene", "day"), 2, "no scene 'day'; choose from: ");
}

static void test_error_event_fails_the_scene(void) {
    write_cooling_cat("<scene id='night'><main><test id='spin' that='true' next='spin'/></main>"
                      "<expect after='1m' that='true'/></scene>");
    g_autoptr(Outcome) outcome = beckon("test", "cat");
    g_assert_cmpint(outcome->status, ==, 1);
    assert_contains(outcome->out, "FAIL  night\n      error after 2s (tick 1): ");
    assert_contains(outcome->out, "spin");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "cases", NULL);
    g_autoptr(GDir) cases = g_dir_open(path, 0, NULL);
    for (const char *name; (name = g_dir_read_name(cases));) {
        g_autofree char *test = g_strconcat("/test/case/", name, NULL);
        add_scratch_test(test, g_str_equal(name, "addon")   ? test_addon_passes_after_its_base
                               : g_str_equal(name, "sense") ? test_situations_pass
                                                            : test_case_passes);
    }
    add_scratch_test("/test/failure-shows-place-moment-and-values", test_failure_shows_place_moment_and_values);
    add_scratch_test("/test/error-event-fails-the-scene", test_error_event_fails_the_scene);
    return g_test_run();
}
