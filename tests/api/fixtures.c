/* Files of format 1, which every later version must open whole. */
#include "sim/fixture.h"
#include "store/store.h"

static BkSource *read_source(const char *name) {
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "fixtures", "format-1", name, NULL);
    BkProblems problems = {0};
    BkSource *source;
    assert_ok(bk_store_read(NULL, path, &source, &problems));
    bk_problems_clear(&problems);
    return source;
}

static void the_package_holds_the_folder(void) {
    BkSource *folder = read_source("source"), *package = read_source("keepsake.beckon");
    g_assert_cmpuint(package->documents.count, ==, 30);
    g_assert_cmpuint(folder->documents.count, ==, 30);
    for (uint32_t i = 0; i < folder->documents.count; i++) {
        g_assert_cmpstr(package->documents.items[i]->path, ==, folder->documents.items[i]->path);
        g_assert_cmpstr(package->documents.items[i]->bytes, ==, folder->documents.items[i]->bytes);
    }
    g_assert_cmpuint(bk_source_asset(package, "badge.txt")->blob->size, ==, 8);
    bk_source_free(folder);
    bk_source_free(package);
}

static void the_content_means_the_same(gconstpointer path) {
    g_autoptr(BkLibrary) library = library_at(path);
    g_assert_cmpstr(bk_library_text(library, "clerk", "name", "pt-BR"), ==, "Gente");
    g_autoptr(BkWorld) world = world_from(library, world_def(""));
    g_autofree char *log = play(world, 1900);
    g_assert_nonnull(
        strstr(log, "15 started cleo desk work\n15 said cleo desk work greeting\n15 claimed cleo stool sit sit\n"));
    g_assert_nonnull(strstr(log, "954 finished cleo desk work\n954 released cleo stool sit sit\n"));
    assert_holds(world, "desk.lamp and count(desk, 'pear') == 2 and cleo.trail == 121 and world.hour > 8");
}

static void assert_restored(BkWorld *world) {
    BkObjectId ann = named(world, "ann");
    g_assert_cmphex(info_of(world, ann).user_key, ==, 0xfeedfacecafe);
    g_assert_cmpuint(info_of(world, named(world, "cleo")).mounted_on, ==, named(world, "stool"));
    assert_holds(world, "ann.nickname == 'Änne' and ann.friend == bob and area(dee) == 'yard' and booth.shut and "
                        "claims(booth) == 2 and users(booth) == 1 and claims(bat) == 1 and owner(stool) == cleo and "
                        "is(cleo, 'busy') and relation(cleo, desk, 'liking') >= 1 and count(cleo, 'pear') == 1 and "
                        "uses(cleo, bat, 'ping') == 1 and users(near(eve, 'toy', 99)) == 1 and world.tally == 12");
    BkProperty preference;
    g_assert_true(bk_object_property(world, ann, BK_PROPERTY_PREFERENCE, 0, &preference, sizeof preference));
    g_assert_cmpstr(preference.label, ==, "cot");
    BkRequest queued;
    g_assert_true(bk_agent_queued(world, named(world, "bob"), 0, &queued));
    g_assert_cmpstr(queued.items, ==, "pear apple");
    g_assert_cmpuint(queued.target, ==, named(world, "cleo"));
    BkTask task;
    g_assert_true(bk_world_next_task(world, &task, sizeof task));
    g_assert_cmpint(task.phase, ==, BK_PHASE_RESUMED);
    assert_ok(bk_task_finish(world, task.token, BK_SUCCEEDED, &(BkValue){.type = BK_NUMBER, .number = 4}));
}

/* Loads a save of version 1, then what that world saves today: nothing may be lost on either way. */
static BkWorld *migrated(BkLibrary *library, BkWorldDef def, const char *name) {
    g_autofree char *file = g_test_build_filename(G_TEST_DIST, "fixtures", "format-1", name, NULL), *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(file, &bytes, &size, NULL));
    g_assert_cmpint(bytes[4], ==, 1);
    g_autoptr(BkWorld) old = world_from(library, def);
    assert_ok(bk_world_load(old, bytes, size));
    g_autoptr(GBytes) save = save_of(old);
    BkWorld *world = world_from(library, def);
    assert_ok(load(world, save));
    assert_same_state(old, world);
    return world;
}

static void a_walk_goes_on(void) {
    g_autoptr(BkLibrary) library = library_at("fixtures/format-1/source");
    g_autoptr(BkWorld) world = migrated(library, world_def(NULL), "walking.save");
    g_assert_cmpfloat(info_of(world, named(world, "eve")).position.x, ==, 6);
    assert_holds(world, "dud == none and area(cleo) == ''");
    g_autofree char *log = play(world, 80);
    g_assert_nonnull(strstr(log, "16 started eve booth use\n"));
    g_assert_nonnull(strstr(log, "46 finished eve booth use\n"));
}

static void tasks_and_deferred_decisions_go_on(void) {
    g_autoptr(BkLibrary) library = library_at("fixtures/format-1/source");
    BkWorldDef def = world_def(NULL);
    def.host_tasks = BK_TASK_WALK;
    def.decisions_per_tick = 1;
    g_autoptr(BkWorld) world = migrated(library, def, "hosted.save");
    BkTask task;
    g_assert_true(bk_world_next_task(world, &task, sizeof task));
    g_assert_cmpuint(task.agent, ==, named(world, "cleo"));
    g_assert_cmpfloat(task.point.y, ==, 4);
    g_autofree char *log = play(world, 3);
    g_assert_cmpstr(log, ==, "3 claimed bob booth use\n4 claimed dee dud play\n5 claimed eve booth use\n");
}

static void unused_sections_take_no_bytes(void) {
    enum { OLD_SIZE = 98 };
    g_autoptr(BkLibrary) library = library_at("fixtures/format-1/source");
    g_autoptr(BkWorld) world = migrated(library, world_def(NULL), "empty.save");
    g_autoptr(GBytes) save = save_of(world);
    g_assert_cmpuint(g_bytes_get_size(save), <, OLD_SIZE);
    assert_holds(world, "world.time > 0");
}

static void the_saved_world_goes_on(gconstpointer path) {
    g_autoptr(BkLibrary) library = library_at(path);
    BkWorldDef def = world_def(NULL);
    def.host_tasks = BK_TASK_ACT;
    g_autoptr(BkWorld) world = migrated(library, def, "world.save");
    assert_restored(world);
    g_autofree char *log = play(world, 1900);
    g_assert_true(g_str_has_prefix(log, "104 finished dee gadget perform\n104 released dee gadget perform\n"));
    g_assert_nonnull(strstr(
        log, "111 interrupted ann booth use fetch urgent ping\n111 released ann booth use fetch\n111 started bob"));
    g_assert_nonnull(strstr(log, "121 started eve dud play\n"));
    g_assert_nonnull(strstr(log, "954 finished cleo desk work\n"));
    g_assert_null(strstr(log, "dropped"));
    assert_holds(world, "dee.trail == 4 and ann.trail == 121 and count(bob, 'apple') == 2 and desk.lamp");
}

int main(int argc, char **argv) {
    static const char folder[] = "fixtures/format-1/source", package[] = "fixtures/format-1/keepsake.beckon";
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/format-1/the-package-holds-the-folder", the_package_holds_the_folder);
    g_test_add_data_func("/format-1/the-folder-means-the-same", folder, the_content_means_the_same);
    g_test_add_data_func("/format-1/the-package-means-the-same", package, the_content_means_the_same);
    g_test_add_data_func("/format-1/the-saved-world-goes-on/under-the-folder", folder, the_saved_world_goes_on);
    g_test_add_data_func("/format-1/the-saved-world-goes-on/under-the-package", package, the_saved_world_goes_on);
    g_test_add_func("/format-1/a-walk-goes-on", a_walk_goes_on);
    g_test_add_func("/format-1/tasks-and-deferred-decisions-go-on", tasks_and_deferred_decisions_go_on);
    g_test_add_func("/format-1/unused-sections-take-no-bytes", unused_sections_take_no_bytes);
    return g_test_run();
}
