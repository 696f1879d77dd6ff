/* Saved worlds: damaged ones, and those that open under changed packages. */
#include "base/table.h"
#include "sim/fixture.h"

/* Ann is in the booth, half way through its called graph. */
static BkWorld *mid_action(void) {
    BkWorld *world = lab("booth");
    set_number(world, named(world, "ann"), "rest", 50);
    order(world, named(world, "ann"), request_for("fetch", 0, NULL));
    g_free(play(world, 22));
    assert_holds(world, "booth.shut and ann.rest == 55");
    return world;
}

static char *reload(BkWorld *world, const char *const *edits, uint32_t ticks) {
    g_autoptr(BkLibrary) library = library_edited("sim/lab", edits);
    g_autoptr(BkLibrary) running = NULL;
    assert_ok(bk_world_reload(world, library));
    assert_ok(bk_world_open_library(world, &running));
    g_assert_true(running == library);
    return play(world, ticks);
}

static void keeps_the_claim_and_the_ids(void) {
    g_autoptr(BkWorld) world = mid_action();
    BkObjectId ann = named(world, "ann");
    assert_ok(bk_object_set_user_key(world, ann, UINT64_MAX - 5));
    g_autoptr(GBytes) save = save_of(world);
    g_autoptr(BkWorld) fresh = lab(NULL);
    assert_ok(load(fresh, save));
    g_assert_cmpuint(info_of(fresh, ann).user_key, ==, UINT64_MAX - 5);
    assert_holds(fresh, "users(booth) == 1");
    g_assert_cmpuint(create(fresh, "toy", 0, 0), ==, create(world, "toy", 0, 0));
    g_autofree char *expected = play(world, 60), *log = play(fresh, 60);
    g_assert_cmpstr(log, ==, expected);
    assert_holds(fresh, "ann.rest == 60 and count(ann, 'apple') == 1");
}

/* More names than a save keeps at hand, some too long to be kept, each used twice; and numbers of every length. */
static void keeps_many_names_and_all_of_each_number(void) {
    enum { NAMES = 1500 };
    g_autoptr(BkWorld) world = lab(NULL);
    BkObjectId toys[2 * NAMES];
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 2 * NAMES; i++) {
        g_ptr_array_add(names, g_strdup_printf("t%0*d", i / 2 % 80, i % 3 ? i / 2 : i % NAMES));
        toys[i] = create(world, "toy", 1 + 1.0 / (double)(UINT64_C(1) << i % 53), -1 - i / 3.0);
        assert_ok(bk_object_set_tag(world, toys[i], names->pdata[i], true));
    }
    g_autoptr(GBytes) save = save_of(world);
    g_autoptr(BkWorld) fresh = lab(NULL);
    assert_ok(load(fresh, save));
    assert_same_state(fresh, world);
    for (int i = 0; i < 2 * NAMES; i++) {
        BkVector was = info_of(world, toys[i]).position, is = info_of(fresh, toys[i]).position;
        g_assert_true(is.x == was.x && is.y == was.y);
        BkProperty tag;
        g_assert_true(bk_object_property(fresh, toys[i], BK_PROPERTY_TAG, 0, &tag, sizeof tag));
        g_assert_cmpstr(tag.name, ==, names->pdata[i]);
    }
}

static void a_small_buffer_gets_the_size(void) {
    g_autoptr(BkWorld) world = mid_action();
    char bytes[16];
    size_t size = 0;
    assert_fails(bk_world_save(world, bytes, sizeof bytes, &size), BK_ERROR_LIMIT);
    g_autoptr(GBytes) save = save_of(world);
    g_assert_cmpuint(size, ==, g_bytes_get_size(save));
}

static void damage_is_refused(void) {
    g_autoptr(BkWorld) world = mid_action();
    uint64_t hash = hash_of(world);
    size_t size;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(save_of(world), &size);
    for (size_t i = 0; i < size; i++) {
        assert_fails(bk_world_load(world, bytes, i), BK_ERROR_SAVE);
        bytes[i] ^= 0x10;
        assert_fails(bk_world_load(world, bytes, size), BK_ERROR_SAVE);
        bytes[i] ^= 0x10;
    }
    g_assert_nonnull(strstr(bk_world_error(world), "damaged"));
    g_assert_cmphex(hash_of(world), ==, hash);
}

static void seal(uint8_t *bytes, size_t size) {
    uint64_t checksum = GUINT64_TO_LE(bk_hash_bytes(BK_HASH_START, bytes, size - 8));
    memcpy(bytes + size - 8, &checksum, 8);
}

static void a_newer_version_is_named(void) {
    g_autoptr(BkWorld) world = mid_action();
    size_t size;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(save_of(world), &size);
    bytes[4]++;
    seal(bytes, size);
    assert_fails(bk_world_load(world, bytes, size), BK_ERROR_SAVE);
    g_assert_nonnull(strstr(bk_world_error(world), "newer version"));
}

static void a_forged_one_is_refused_or_runs(void) {
    g_autoptr(BkWorld) world = mid_action();
    size_t size, refused = 0;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(save_of(world), &size);
    for (size_t i = 8; i < size - 8; i++)
        for (uint8_t bit = 1; bit <= 4; bit *= 2) {
            bytes[i] ^= bit;
            seal(bytes, size);
            BkResult result = bk_world_load(world, bytes, size);
            assert_fails(result ? result : bk_world_step(world, 40), result ? BK_ERROR_SAVE : BK_OK);
            refused += result != BK_OK;
            g_autoptr(GBytes) next = save_of(world);
            assert_fails(bk_world_load(world, g_bytes_get_data(next, NULL), g_bytes_get_size(next)), BK_OK);
            bytes[i] ^= bit;
        }
    g_assert_cmpuint(refused, >, 100);
}

static void a_run_resumes_under_new_numbers_and_layout(void) {
    g_autoptr(BkWorld) world = mid_action();
    g_autofree char *log =
        reload(world,
               (const char *[]){"amount=\"10\"", "amount=\"-33\" x=\"5\" y=\"9\" note=\"Slowly\"", "line=\"2\"",
                                "line=\"0\"", "<has need=\"rest\"/>", "<has need=\"rest\" per_hour=\"-60\"/>", NULL},
               45);
    g_assert_cmpstr(log, ==, "37 finished ann booth use fetch\n37 released ann booth use fetch\n");
    assert_holds(world, "abs(ann.rest - 59) < 1e-9 and abs(bob.rest - 98.5) < 1e-9");
}

static void a_run_whose_graph_changed_cleans_up(void) {
    g_autoptr(BkWorld) world = mid_action();
    g_autofree char *log = reload(world, (const char *[]){"<take id=\"take\"", "<drop id=\"take\"", NULL}, 45);
    g_assert_cmpstr(log, ==, "33 interrupted ann booth use fetch reloaded\n33 released ann booth use fetch\n");
    assert_holds(world, "not booth.shut and world.tally == 12 and distance(ann, booth) == 1");
}

static void a_run_whose_slot_is_gone_ends(void) {
    g_autoptr(BkWorld) world = mid_action();
    g_autofree char *log = reload(world, (const char *[]){"<slot id=\"seat\"", "<slot id=\"bench\"", NULL}, 45);
    g_assert_cmpstr(log, ==, "33 interrupted ann booth use fetch reloaded\n33 released ann booth use fetch\n");
}

static void renamed_things_are_found_by_their_former_ids(void) {
    g_autoptr(BkWorld) world = mid_action();
    set_number(world, named(world, "bob"), "fun", 77);
    assert_ok(bk_object_set(world, named(world, "bob"), "nickname", &(BkValue){.type = BK_TEXT, .text = "Bo"}));
    g_autofree char *log = reload(world,
                                  (const char *[]){"<object id=\"booth\"",
                                                   "<object id=\"kiosk\" was=\"booth\"",
                                                   "object=\"booth\"",
                                                   "object=\"kiosk\"",
                                                   "<interaction id=\"use\"",
                                                   "<interaction id=\"visit\" was=\"use\"",
                                                   "<slot id=\"seat\"",
                                                   "<slot id=\"bench\" was=\"seat\"",
                                                   "<need id=\"fun\"",
                                                   "<need id=\"joy\" was=\"fun\"",
                                                   "need=\"fun\"",
                                                   "need=\"joy\"",
                                                   "<attribute id=\"nickname\"",
                                                   "<attribute id=\"alias\" was=\"nickname\"",
                                                   "of=\"nickname\"",
                                                   "of=\"alias\"",
                                                   ".nickname",
                                                   ".alias",
                                                   "<item id=\"apple\"",
                                                   "<item id=\"pippin\" was=\"apple\"",
                                                   "item=\"apple\"",
                                                   "item=\"pippin\"",
                                                   "<place id=\"bob\" object=\"person\" at=\"8 1\"",
                                                   "<place id=\"rob\" was=\"bob\" object=\"person\" at=\"8 1\"",
                                                   NULL},
                                  45);
    g_assert_cmpstr(log, ==, "37 finished ann booth visit fetch\n37 released ann booth visit fetch\n");
    assert_holds(world, "is(booth, 'kiosk') and rob.joy == 77 and rob.alias == 'Bo' and count(ann, 'pippin') == 1");
}

static void what_is_gone_is_reported_and_what_is_new_starts_afresh(void) {
    g_autoptr(BkWorld) world = mid_action();
    BkObjectId toy = create(world, "broken_toy", 50, 50), bob = named(world, "bob");
    order(world, bob, request_for(NULL, toy, "play"));
    g_free(play(world, 2));
    g_autoptr(GBytes) save = save_of(world);
    g_autoptr(BkLibrary) library =
        library_edited("sim/lab", (const char *[]){"<object id=\"broken_toy\"", "REMOVED",
                                                   "<attribute id=\"cleanups\" type=\"number\"/>",
                                                   "<attribute id=\"paint\" type=\"text\" value=\"red\"/>",
                                                   "<interaction id=\"use\"", "<interaction id=\"visit\"",
                                                   "<object id=\"crate\"", "<object id=\"crate\" auto=\"true\"", NULL});
    g_autoptr(BkWorld) fresh = world_from(library, world_def(NULL));
    assert_ok(load(fresh, save));
    g_autofree char *log = play(fresh, 5);
    g_assert_cmpstr(log, ==,
                    "24 dropped attribute 'cleanups' of booth is no longer defined\n"
                    "24 dropped object#4 broken_toy#4 is gone: 'broken_toy' is no longer defined\n"
                    "24 dropped interaction 'use' of booth is no longer defined\n"
                    "24 interrupted ann booth use fetch reloaded\n24 released ann booth use fetch\n"
                    "24 interrupted bob object#4 play reloaded\n24 released bob object#4 play\n"
                    "24 created crate crate\n");
    assert_holds(fresh, "booth.paint == 'red' and claims(booth) == 0 and distance(ann, booth) == 1");
    g_assert_cmpfloat_with_epsilon(number_of(fresh, named(fresh, "ann"), "rest"), 55 + 2.0 / 3, 1e-9);
}

static void a_reload_keeps_unread_events(void) {
    g_autoptr(BkWorld) world = mid_action();
    assert_ok(bk_object_destroy(world, named(world, "bob")));
    g_autofree char *log = reload(world, (const char *[]){NULL}, 0);
    g_assert_cmpstr(log, ==, "22 destroyed bob person\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/saves/keeps-the-claim-and-the-ids", keeps_the_claim_and_the_ids);
    g_test_add_func("/saves/keeps-many-names-and-all-of-each-number", keeps_many_names_and_all_of_each_number);
    g_test_add_func("/saves/a-small-buffer-gets-the-size", a_small_buffer_gets_the_size);
    g_test_add_func("/saves/damage-is-refused", damage_is_refused);
    g_test_add_func("/saves/a-newer-version-is-named", a_newer_version_is_named);
    g_test_add_func("/saves/a-forged-one-is-refused-or-runs", a_forged_one_is_refused_or_runs);
    g_test_add_func("/reload/a-run-resumes-under-new-numbers-and-layout", a_run_resumes_under_new_numbers_and_layout);
    g_test_add_func("/reload/a-run-whose-graph-changed-cleans-up", a_run_whose_graph_changed_cleans_up);
    g_test_add_func("/reload/a-run-whose-slot-is-gone-ends", a_run_whose_slot_is_gone_ends);
    g_test_add_func("/reload/renamed-things-are-found", renamed_things_are_found_by_their_former_ids);
    g_test_add_func("/reload/what-is-gone-is-reported", what_is_gone_is_reported_and_what_is_new_starts_afresh);
    g_test_add_func("/reload/keeps-unread-events", a_reload_keeps_unread_events);
    return g_test_run();
}
