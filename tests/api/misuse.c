/* A wrong call gets a code and a message, and the world is unharmed. */
#include "sim/fixture.h"

#include <math.h>

#define assert_refused(call, result, words)                                                                            \
    G_STMT_START {                                                                                                     \
        assert_fails(call, result);                                                                                    \
        g_assert_nonnull(strstr(bk_world_error(world), words));                                                        \
    }                                                                                                                  \
    G_STMT_END

static const BkValue ONE = {.type = BK_NUMBER, .number = 1};

static void assert_every_call_fails(BkWorld *world, BkObjectId id, BkResult result) {
    BkRequest request = request_for("fetch", 0, NULL);
    BkOption option;
    uint32_t count;
    assert_fails(bk_object_destroy(world, id), result);
    assert_fails(bk_object_info(world, id, &(BkObjectInfo){0}, sizeof(BkObjectInfo)), result);
    assert_fails(bk_objects_move(world, &(BkMove){.object = id}, 1), result);
    assert_fails(bk_object_set_user_key(world, id, 1), result);
    assert_fails(bk_object_set_enabled(world, id, false), result);
    assert_fails(bk_object_get(world, id, "fun", &(BkValue){0}), result);
    assert_fails(bk_object_set(world, id, "fun", &ONE), result);
    assert_fails(bk_object_set_tag(world, id, "odd", true), result);
    assert_fails(bk_object_set_stock(world, id, "apple", 1), result);
    assert_fails(bk_object_set_owner(world, id, 0), result);
    assert_fails(bk_agent_order(world, id, &request), result);
    assert_fails(bk_agent_cancel(world, id, NULL), result);
    assert_fails(bk_agent_abort(world, id), result);
    assert_fails(bk_agent_set_autonomous(world, id, false), result);
    assert_fails(bk_agent_set_area(world, id, "yard", true), result);
    assert_fails(bk_agent_prefer(world, id, "nap", NULL, 0, 1), result);
    assert_fails(bk_agent_menu(world, id, id, &option, sizeof option, 1, &count), result);
    assert_fails(bk_agent_explain(world, id, NULL, &option, sizeof option, 1, &count), result);
    assert_fails(bk_agent_find(world, id, NULL, &option, sizeof option), result);
    assert_fails(bk_agent_claim(world, id, id, "use"), result);
    assert_fails(bk_agent_release(world, id, id), result);
    g_assert_false(bk_object_property(world, id, BK_PROPERTY_NEED, 0, &(BkProperty){0}, sizeof(BkProperty)));
}

static void stale_ids(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId gone = named(world, "bob");
    assert_ok(bk_object_destroy(world, gone));
    g_assert_cmpuint(create(world, "person", 0, 0), !=, gone); /* which takes its place in memory */
    uint64_t hash = hash_of(world);
    assert_every_call_fails(world, gone, BK_ERROR_STALE);
    assert_every_call_fails(world, 0, BK_ERROR_STALE);
    assert_every_call_fails(world, UINT64_MAX, BK_ERROR_STALE);
    BkMove moves[] = {{.object = named(world, "ann"), .position = {5, 5, 0}}, {.object = gone}};
    assert_refused(bk_objects_move(world, moves, 2), BK_ERROR_STALE, "gone");
    assert_refused(bk_object_set(world, moves[0].object, "friend", &(BkValue){.type = BK_OBJECT, .object = gone}),
                   BK_ERROR_STALE, "gone");
    assert_refused(bk_task_finish(world, 99, BK_SUCCEEDED, NULL), BK_ERROR_STALE, "Task 99");
    g_assert_cmphex(hash_of(world), ==, hash);
}

static void null_pointers(void) {
    assert_every_call_fails(NULL, 1, BK_ERROR_ARGUMENT);
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann");
    uint64_t hash = hash_of(world);
    BkResult results[] = {bk_library_add_file(NULL, "x"),
                          bk_library_add_memory(NULL, "x", "x", 1),
                          bk_library_link(NULL),
                          bk_library_asset(NULL, "a", "b", &(BkAsset){0}, sizeof(BkAsset)),
                          bk_world_create(NULL, NULL, &(BkWorld *){0}),
                          bk_world_step(NULL, 1),
                          bk_world_load(NULL, "", 0),
                          bk_world_reload(NULL, NULL),
                          bk_world_info(world, NULL, 0),
                          bk_world_hash(world, NULL),
                          bk_world_objects(world, NULL, 1, &(uint32_t){0}),
                          bk_world_find(world, NULL, &ann),
                          bk_world_get(world, "alarm", NULL),
                          bk_world_set(world, NULL, &ONE),
                          bk_world_set_area(world, NULL, NULL, NULL),
                          bk_world_save(world, NULL, 0, NULL),
                          bk_world_load(world, NULL, 9),
                          bk_world_reload(world, NULL),
                          bk_world_open_library(NULL, &(BkLibrary *){0}),
                          bk_world_open_library(world, NULL),
                          bk_task_parameter(world, 1, NULL, NULL),
                          bk_object_create(world, NULL, NULL),
                          bk_object_info(world, ann, NULL, 0),
                          bk_objects_move(world, NULL, 1),
                          bk_object_get(world, ann, NULL, NULL),
                          bk_object_set(world, ann, "fun", NULL),
                          bk_object_set(world, ann, "nickname", &(BkValue){.type = BK_TEXT}),
                          bk_object_set_tag(world, ann, NULL, true),
                          bk_object_set_stock(world, ann, NULL, 1),
                          bk_agent_order(world, ann, NULL),
                          bk_agent_set_area(world, ann, NULL, true),
                          bk_agent_prefer(world, ann, NULL, NULL, 0, 1),
                          bk_agent_menu(world, ann, ann, NULL, 0, 1, NULL),
                          bk_agent_find(world, ann, NULL, NULL, 0),
                          bk_agent_claim(world, ann, ann, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
        assert_fails(results[i], BK_ERROR_ARGUMENT);
    g_assert_false(bk_world_next_event(world, NULL, 0) || bk_world_next_task(NULL, &(BkTask){0}, sizeof(BkTask)));
    g_assert_null(bk_library_text(NULL, "person", "name", NULL));
    g_assert_nonnull(bk_world_error(NULL));
    bk_world_def_init(NULL, 0);
    bk_world_destroy(NULL);
    bk_library_destroy(NULL);
    g_assert_cmphex(hash_of(world), ==, hash);
}

static void wrong_names_types_and_numbers(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann"), booth = named(world, "booth");
    uint64_t hash = hash_of(world);
    assert_refused(bk_object_set(world, booth, "shut", &ONE), BK_ERROR_TYPE,
                   "'shut' takes a value of type flag, not number");
    assert_refused(bk_object_set(world, booth, "fun", &ONE), BK_ERROR_NAME, "A booth has no need or attribute 'fun'");
    assert_refused(bk_object_set(world, ann, "fun", &(BkValue){.type = BK_NUMBER, .number = NAN}), BK_ERROR_ARGUMENT,
                   "finite");
    assert_refused(bk_world_set(world, "alarm", &(BkValue){0}), BK_ERROR_TYPE, "an unset type");
    assert_refused(bk_world_set(world, "siren", &ONE), BK_ERROR_NAME, "'siren'");
    assert_refused(bk_agent_cancel(world, booth, NULL), BK_ERROR_TYPE, "A booth is no agent");
    assert_refused(bk_object_set_stock(world, ann, "plum", 1), BK_ERROR_NAME, "'plum'");
    assert_refused(bk_objects_move(world, &(BkMove){.object = ann, .position.x = INFINITY}, 1), BK_ERROR_ARGUMENT,
                   "Move 0");
    BkRequest requests[] = {request_for("dance", 0, NULL),
                            request_for(NULL, booth, "kick"),
                            request_for("nap", booth, "use"),
                            {.reason = "nap"}};
    assert_refused(bk_agent_order(world, ann, &requests[0]), BK_ERROR_NAME, "dance");
    assert_refused(bk_agent_order(world, ann, &requests[1]), BK_ERROR_NAME, "kick");
    assert_refused(bk_agent_order(world, ann, &requests[2]), BK_ERROR_ARGUMENT, "either");
    assert_refused(bk_agent_order(world, ann, &requests[3]), BK_ERROR_ARGUMENT, "bk_request_init");
    BkPlacement placement = {.definition = "dragon"};
    assert_refused(bk_object_create(world, &placement, NULL), BK_ERROR_ARGUMENT, "bk_placement_init");
    placement.size = sizeof placement;
    assert_refused(bk_object_create(world, &placement, NULL), BK_ERROR_NAME, "'dragon'");
    placement.definition = "toy";
    placement.name = "ann";
    assert_refused(bk_object_create(world, &placement, NULL), BK_ERROR_ARGUMENT, "has the name 'ann'");
    g_assert_cmphex(hash_of(world), ==, hash);
}

static void a_library_is_used_in_order(void) {
    g_autoptr(BkLibrary) library = bk_library_create(NULL);
    BkWorld *world;
    assert_fails(bk_library_link(library), BK_ERROR_STATE);
    assert_fails(bk_world_create(library, NULL, &world), BK_ERROR_STATE);
    assert_fails(bk_library_add_file(library, "no such folder"), BK_ERROR_FILE);
    assert_fails(bk_library_add_memory(library, "junk", "not a package", 13), BK_ERROR_CONTENT);
    assert_fails(bk_library_link(library), BK_ERROR_CONTENT);
    BkDiagnostic diagnostic;
    g_assert_true(bk_library_diagnostic(library, 1, &diagnostic, sizeof diagnostic));
    g_assert_cmpstr(diagnostic.file, ==, "junk");
    g_autoptr(BkLibrary) linked = library_at("sim/lab");
    assert_fails(bk_library_add_file(linked, "more"), BK_ERROR_STATE);
    BkWorldDef def = world_def("nowhere");
    assert_fails(bk_world_create(linked, &def, &world), BK_ERROR_NAME);
    g_assert_null(world);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/misuse/stale-ids", stale_ids);
    g_test_add_func("/misuse/null-pointers", null_pointers);
    g_test_add_func("/misuse/wrong-names-types-and-numbers", wrong_names_types_and_numbers);
    g_test_add_func("/misuse/a-library-is-used-in-order", a_library_is_used_in_order);
    return g_test_run();
}
