/* What a game asks for its menus, its progress bars and its frames. */
#include "sim/fixture.h"

#include <math.h>

static BkWorld *yard(uint32_t host_tasks) {
    g_autoptr(BkLibrary) library = library_at("embed/yard");
    BkWorldDef def = world_def("");
    def.host_tasks = host_tasks;
    return world_from(library, def);
}

static void assert_parts(const BkLibrary *library, const char *definition, int32_t kind, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    BkPartInfo part;
    for (uint32_t i = 0; bk_library_part(library, definition, kind, i, &part, sizeof part); i++) {
        g_string_append_printf(text, "%s%s", i ? "; " : "", part.id);
        if (strcmp(part.name, part.id) != 0)
            g_string_append_printf(text, " '%s'", part.name);
        if (part.label)
            g_string_append_printf(text, " (%s)", part.label);
        if (part.value.type == BK_NUMBER)
            g_string_append_printf(text, " = %g", part.value.number);
        if (part.value.type == BK_TEXT)
            g_string_append_printf(text, " = '%s'", part.value.text);
        if (kind == BK_PART_ACCESS)
            g_string_append_printf(text, " at %g %g", part.point.x, part.point.y);
        if (part.capacity)
            g_string_append_printf(text, " for %u and %u", part.capacity, part.line);
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void definitions_are_listed_without_a_world(void) {
    g_autoptr(BkLibrary) library = library_at("embed/yard"), lab = library_at("sim/lab");
    assert_parts(library, "bell", BK_PART_INTERACTION, "ring 'Ring the bell'; force 'Ring the storm warning'");
    assert_parts(library, "hammock", BK_PART_ADVERTISEMENT, "energy 'Energy' (nap) = 80");
    assert_parts(library, "person", BK_PART_NEED, "energy 'Energy' = 100");
    assert_parts(library, "person", BK_PART_ATTRIBUTE, "motto = ''");
    assert_parts(library, "hammock", BK_PART_ACCESS, "net at -1 0");
    assert_parts(library, "bell", BK_PART_TEXT, "name (de) = 'Glöckchen'");
    assert_parts(library, "bell", BK_PART_ASSET, "icon (image)");
    assert_parts(library, "chime", BK_PART_PARAMETER, "times = 1");
    assert_parts(lab, "booth", BK_PART_SLOT, "seat for 1 and 2");
    assert_parts(lab, "booth", BK_PART_STOCK, "apple = 1");
    assert_parts(lab, "person", BK_PART_TAG, "human");
    assert_parts(library, "piano", BK_PART_TAG, "");
    assert_parts(library, "bell", BK_PART_PARAMETER, "");
    assert_parts(library, NULL, BK_PART_TAG, "");
    assert_parts(NULL, "bell", BK_PART_TAG, "");

    BkDefinitionInfo info;
    g_assert_true(bk_library_definition(library, "object", 0, &info, sizeof info));
    g_assert_true(info.width == 1 && info.depth == 1 && info.is_solid && info.is_physical && !info.extends);
    g_assert_true(bk_library_definition(library, "agent", 0, &info, sizeof info));
    g_assert_cmpfloat(info.speed, ==, 10);
    g_assert_true(bk_library_definition(library, "action", 0, &info, sizeof info));
    g_assert_cmpfloat(info.minutes, ==, 0.5);
}

static BkClaim claimant(const BkWorld *world, const char *object, uint32_t index) {
    BkClaim claim = {0};
    bk_object_claimant(world, named(world, object), index, &claim, sizeof claim);
    return claim;
}

static void an_object_lists_who_is_at_it(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann"), bob = named(world, "bob"), booth = named(world, "booth");
    assert_ok(bk_object_set_stock(world, booth, "apple", 2));
    assert_ok(bk_object_set_user_key(world, ann, 5));
    order(world, ann, request_for(NULL, booth, "use"));
    order(world, bob, request_for(NULL, booth, "use"));
    assert_ok(bk_world_step(world, 1));
    BkClaim first = claimant(world, "booth", 0);
    g_assert_true(first.agent == ann && first.agent_key == 5 && first.state == BK_CLAIM_COMING);
    g_assert_cmpstr(first.interaction, ==, "use");
    g_assert_cmpstr(first.slot, ==, "seat");
    assert_ok(bk_world_step(world, 25));
    g_assert_cmpint(claimant(world, "booth", 0).state, ==, BK_CLAIM_USING);
    g_assert_cmpint(claimant(world, "booth", 1).state, ==, BK_CLAIM_IN_LINE);
    g_assert_cmpuint(claimant(world, "booth", 2).agent, ==, 0);
}

static void those_who_found_it_taken_wait_for_it(void) {
    g_autoptr(BkLibrary) library = library_edited(
        "embed/yard", (const char *[]){"<reason id=\"rest\"", "<reason id=\"rest\" patience=\"1h\"", NULL});
    g_autoptr(BkWorld) world = world_from(library, world_def(""));
    assert_ok(bk_agent_claim(world, named(world, "bob"), named(world, "hammock"), "nap"));
    order(world, named(world, "ann"), request_for("rest", 0, NULL));
    assert_ok(bk_world_step(world, 40));
    g_assert_cmpint(claimant(world, "hammock", 0).state, ==, BK_CLAIM_HELD);
    g_assert_cmpint(claimant(world, "hammock", 1).state, ==, BK_CLAIM_WAITING);
    g_assert_cmpuint(claimant(world, "hammock", 1).agent, ==, named(world, "ann"));
}

static BkStep step_of(const BkWorld *world, BkObjectId agent) {
    BkStep step;
    assert_ok(bk_agent_progress(world, agent, &step, sizeof step));
    return step;
}

static void step_until(BkWorld *world, BkObjectId agent, int32_t activity) {
    for (int i = 0; step_of(world, agent).activity != activity; i++) {
        g_assert_cmpint(i, <, 1000);
        assert_ok(bk_world_step(world, 1));
    }
}

static void progress_runs_from_0_to_1(void) {
    g_autoptr(BkWorld) world = yard(0);
    BkObjectId bob = named(world, "bob");
    g_assert_cmpfloat(step_of(world, bob).fraction, ==, -1);
    assert_fails(bk_agent_progress(world, named(world, "bell"), &(BkStep){0}, sizeof(BkStep)), BK_ERROR_TYPE);
    order(world, bob, request_for("rest", 0, NULL));
    step_until(world, bob, BK_ACTIVITY_WALKING);
    assert_ok(bk_world_step(world, 3));
    g_assert_cmpfloat_with_epsilon(step_of(world, bob).fraction * step_of(world, bob).minutes, 0.1, 1e-9);
    step_until(world, bob, BK_ACTIVITY_ACTING);
    assert_ok(bk_world_step(world, 15));
    BkStep step = step_of(world, bob);
    g_assert_cmpstr(step.node, ==, "doze");
    g_assert_true(step.minutes == 2 && step.elapsed == 0.5 && step.fraction == 0.25);
}

static void an_animation_is_named_while_it_plays(void) {
    for (uint32_t hosted = 0; hosted <= BK_TASK_ANIMATE; hosted += BK_TASK_ANIMATE) {
        g_autoptr(BkWorld) world = yard(hosted);
        BkObjectId bob = named(world, "bob");
        order(world, bob, request_for(NULL, named(world, "bell"), "ring"));
        step_until(world, bob, BK_ACTIVITY_ACTING);
        assert_ok(bk_world_step(world, 3));
        g_assert_cmpstr(step_of(world, bob).name, ==, "pull_rope");
        g_assert_cmpfloat_with_epsilon(step_of(world, bob).fraction, 0.2, 1e-9);
    }
}

static void many_objects_are_read_at_once(void) {
    g_autoptr(BkLibrary) library = library_at("embed/yard");
    g_autoptr(BkWorld) world = yard(0);
    BkObjectId ids[] = {named(world, "bob"), named(world, "bell"), create(world, "person", 2, 2), named(world, "ann")};
    BkNameId energy, again;
    assert_fails(bk_world_resolve(world, "enrgy", &energy), BK_ERROR_NAME);
    assert_fails(bk_world_resolve(world, "motto", &energy), BK_ERROR_NAME);
    assert_ok(bk_world_resolve(world, "energy", &energy));
    assert_ok(bk_world_resolve(world, "energy", &again));
    g_assert_cmpuint(energy, ==, again);
    order(world, ids[0], request_for("rest", 0, NULL));
    assert_ok(bk_world_step(world, 2));
    assert_ok(bk_world_reload(world, library));
    set_number(world, ids[3], "energy", 33);

    double numbers[4];
    BkVector now[4], half[4], facings[4];
    assert_ok(bk_objects_get(world, ids, 4, energy, numbers));
    g_assert_true(numbers[0] == number_of(world, ids[0], "energy") && isnan(numbers[1]) && numbers[3] == 33);
    assert_ok(bk_objects_positions(world, ids, 4, 0, now, facings));
    assert_ok(bk_objects_positions(world, ids, 4, 0.5, half, NULL));
    g_assert_true(now[0].y == info_of(world, ids[0]).position.y && half[0].y < now[0].y && facings[0].y < 0);
    g_assert_true(half[1].x == 5 && half[1].y == 3);

    assert_ok(bk_object_destroy(world, ids[2]));
    assert_fails(bk_objects_get(world, ids, 4, energy, numbers), BK_ERROR_STALE);
    assert_fails(bk_objects_positions(world, ids, 4, 0, now, facings), BK_ERROR_STALE);
    g_assert_true(isnan(numbers[2]) && numbers[3] == 33 && isnan(now[2].x) && isnan(facings[2].x) && now[3].x == 1);
    assert_fails(bk_objects_get(world, ids, 4, energy + 1, numbers), BK_ERROR_ARGUMENT);
    assert_fails(bk_objects_positions(world, ids, 4, NAN, now, NULL), BK_ERROR_ARGUMENT);
}

static void a_relation_is_set(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann"), bob = named(world, "bob");
    assert_ok(bk_object_set_relation(world, ann, bob, "liking", 3));
    assert_ok(bk_object_set_relation(world, ann, bob, "liking", -7));
    assert_fails(bk_object_set_relation(world, ann, 0, "liking", 1), BK_ERROR_STALE);
    assert_fails(bk_object_set_relation(world, ann, bob, "", 1), BK_ERROR_ARGUMENT);
    assert_fails(bk_object_set_relation(world, ann, bob, "liking", NAN), BK_ERROR_ARGUMENT);
    assert_holds(world, "relation(ann, bob, 'liking') == -7 and relation(bob, ann, 'liking') == 0");
}

static void an_empty_category_cancels_nothing(void) {
    g_autoptr(BkWorld) world = yard(0);
    BkObjectId ann = named(world, "ann");
    order(world, ann, request_for("rest", 0, NULL));
    assert_ok(bk_agent_cancel(world, ann, ""));
    assert_ok(bk_agent_cancel(world, ann, "unheard of"));
    g_assert_cmpuint(info_of(world, ann).queued, ==, 1);
}

static void a_mistyped_item_is_refused(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann");
    BkRequest request = request_for("fetch", 0, NULL);
    BkOption option;
    request.items = "fruit aple";
    assert_fails(bk_agent_order(world, ann, &request), BK_ERROR_NAME);
    g_assert_nonnull(strstr(bk_world_error(world), "aple"));
    assert_fails(bk_agent_find(world, ann, &request, &option, sizeof option), BK_ERROR_NAME);
    assert_fails(bk_agent_explain(world, ann, &request, &option, sizeof option, 1, &(uint32_t){0}), BK_ERROR_NAME);
    request.items = "fruit apple";
    assert_ok(bk_agent_order(world, ann, &request));
}

static void an_agent_that_is_moved_away_is_off_its_seat(void) {
    g_autoptr(BkWorld) world = yard(0);
    BkObjectId bob = named(world, "bob"), hammock = named(world, "hammock");
    order(world, bob, request_for("rest", 0, NULL));
    step_until(world, bob, BK_ACTIVITY_ACTING);
    BkMove together[] = {{.object = bob, .position = {8, 2.1, 0}}, {.object = hammock, .position = {8, 2, 0}}};
    assert_ok(bk_objects_move(world, together, 2));
    g_assert_cmpuint(info_of(world, bob).mounted_on, ==, hammock);
    assert_ok(bk_objects_move(world, &(BkMove){.object = bob, .position = {2, 4, 0}}, 1));
    g_assert_cmpuint(info_of(world, bob).mounted_on, ==, 0);
    g_autofree char *log = play(world, 100);
    g_assert_nonnull(strstr(log, "released bob hammock"));
    g_assert_cmpfloat(info_of(world, bob).position.x, ==, 2);
}

static void an_add_on_leaves_the_starting_scene_alone(void) {
    g_autoptr(BkLibrary) library = library_at("embed/yard embed/yard_night");
    g_autoptr(BkWorld) world = world_from(library, world_def(""));
    BkSceneInfo scene;
    g_assert_true(bk_world_scene(world, &scene));
    g_assert_cmpstr(scene.id, ==, "noon");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/definitions/are-listed-without-a-world", definitions_are_listed_without_a_world);
    g_test_add_func("/claimants/an-object-lists-who-is-at-it", an_object_lists_who_is_at_it);
    g_test_add_func("/claimants/those-who-found-it-taken-wait", those_who_found_it_taken_wait_for_it);
    g_test_add_func("/progress/runs-from-0-to-1", progress_runs_from_0_to_1);
    g_test_add_func("/progress/an-animation-is-named-while-it-plays", an_animation_is_named_while_it_plays);
    g_test_add_func("/batches/many-objects-are-read-at-once", many_objects_are_read_at_once);
    g_test_add_func("/relations/the-game-sets-one", a_relation_is_set);
    g_test_add_func("/orders/an-empty-category-cancels-nothing", an_empty_category_cancels_nothing);
    g_test_add_func("/orders/a-mistyped-item-is-refused", a_mistyped_item_is_refused);
    g_test_add_func("/moves/an-agent-that-is-moved-away-is-off-its-seat", an_agent_that_is_moved_away_is_off_its_seat);
    g_test_add_func("/scenes/an-add-on-leaves-the-starting-one-alone", an_add_on_leaves_the_starting_scene_alone);
    return g_test_run();
}
