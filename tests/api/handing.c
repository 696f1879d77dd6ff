/* What a world hands to the game, and how long each thing holds: events, keys, ids, tokens and text. */
#include "sim/fixture.h"

static BkWorld *yard(uint32_t host_tasks) {
    g_autoptr(BkLibrary) library = library_at("embed/yard");
    BkWorldDef def = world_def("");
    def.host_tasks = host_tasks;
    return world_from(library, def);
}

static BkTask next_task(BkWorld *world, int32_t phase) {
    BkTask task;
    g_assert_true(bk_world_next_task(world, &task, sizeof task));
    g_assert_cmpint(task.phase, ==, phase);
    return task;
}

static BkTask send_to_rest(BkWorld *world, const char *name) {
    order(world, named(world, name), request_for("rest", 0, NULL));
    assert_ok(bk_world_step(world, 1));
    return next_task(world, BK_PHASE_BEGUN);
}

static guint count_events(BkWorld *world, int32_t kind) {
    guint count = 0;
    for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
        count += !kind || event.kind == kind;
    return count;
}

static void keys_are_current_when_read(void) {
    g_autoptr(BkWorld) world = yard(BK_TASK_WALK);
    BkObjectId ann = named(world, "ann"), hammock = named(world, "hammock");
    order(world, ann, request_for("rest", 0, NULL));
    assert_ok(bk_world_step(world, 1));
    guint claims = 0;
    for (BkEvent event; bk_world_next_event(world, &event, sizeof event);) {
        if (event.kind == BK_EVENT_CREATED)
            assert_ok(bk_object_set_user_key(world, event.object, event.object + 1));
        else
            claims += event.agent_key == ann + 1 && event.object_key == hammock + 1;
    }
    g_assert_cmpuint(claims, ==, 1);
    BkTask walk = next_task(world, BK_PHASE_BEGUN);
    g_assert_cmpuint(walk.agent_key, ==, ann + 1);
    g_assert_cmpuint(walk.target_key, ==, hammock + 1);
}

static void the_last_key_of_what_is_gone_is_read(void) {
    g_autoptr(BkWorld) world = yard(0);
    count_events(world, 0);
    BkObjectId bell = create(world, "bell", 7, 5);
    assert_ok(bk_object_set_user_key(world, bell, 9));
    assert_ok(bk_object_destroy(world, bell));
    assert_ok(bk_world_step(world, 1));
    BkEvent event;
    g_assert_true(bk_world_next_event(world, &event, sizeof event));
    g_assert_cmpint(event.kind, ==, BK_EVENT_CREATED);
    g_assert_cmpuint(event.object_key, ==, 9);
}

static void events_wait_for_a_game_that_reads_them(void) {
    g_autoptr(BkWorld) world = yard(0), deaf = yard(0);
    count_events(world, 0);
    for (int i = 0; i < 2; i++) {
        BkWorld *each = i ? deaf : world;
        order(each, named(each, "bob"), request_for("rest", 0, NULL));
        assert_ok(bk_world_step(each, 600));
        assert_ok(bk_world_step(each, 0));
        assert_ok(bk_world_step(each, 1));
    }
    g_assert_cmpuint(count_events(deaf, 0), ==, 0);
    static const int32_t KINDS[] = {BK_EVENT_CLAIMED, BK_EVENT_STARTED, BK_EVENT_FINISHED, BK_EVENT_RELEASED};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        BkEvent event;
        g_assert_true(bk_world_next_event(world, &event, sizeof event));
        g_assert_cmpint(event.kind, ==, KINDS[i]);
        assert_ok(bk_world_step(world, 1));
    }
    g_assert_cmpuint(count_events(world, 0), ==, 0);
}

static void the_game_chooses_its_events(void) {
    g_autoptr(BkWorld) world = yard(0), plain = yard(0);
    assert_fails(bk_world_want_events(world, 63, true), BK_ERROR_ARGUMENT);
    assert_fails(bk_world_want_events(world, -1, true), BK_ERROR_ARGUMENT);
    assert_ok(bk_world_want_events(world, 0, false));
    assert_ok(bk_world_want_events(world, BK_EVENT_FINISHED, true));
    g_assert_cmpuint(count_events(world, 0), ==, 0);
    g_autoptr(GBytes) save = save_of(world);
    assert_ok(load(world, save));
    order(world, named(world, "bob"), request_for("rest", 0, NULL));
    order(plain, named(plain, "bob"), request_for("rest", 0, NULL));
    assert_ok(bk_world_step(plain, 600));
    assert_ok(bk_world_step(world, 600));
    g_autoptr(GString) log = g_string_new(NULL);
    read_events(world, log);
    g_assert_cmpuint(count_in(log->str, "\n"), ==, 1);
    g_assert_nonnull(strstr(log->str, "finished bob hammock"));
    assert_same_state(world, plain);
}

static void a_cancelled_task_may_be_finished_at_any_time(void) {
    g_autoptr(BkLibrary) library = library_at("embed/yard");
    g_autoptr(BkWorld) world = yard(BK_TASK_WALK);
    BkToken cancelled = send_to_rest(world, "ann").token;
    assert_ok(bk_agent_abort(world, named(world, "ann")));
    next_task(world, BK_PHASE_CANCELLED);
    BkToken finished = send_to_rest(world, "bob").token;
    assert_ok(bk_task_finish(world, finished, BK_SUCCEEDED, NULL));
    assert_ok(bk_world_step(world, 30 * 60 * 24));
    assert_ok(bk_world_reload(world, library));
    uint64_t hash = hash_of(world);
    assert_ok(bk_task_finish(world, cancelled, BK_SUCCEEDED, NULL));
    assert_fails(bk_task_finish(world, finished, BK_SUCCEEDED, NULL), BK_ERROR_STALE);
    assert_fails(bk_task_finish(world, cancelled + 64000, BK_SUCCEEDED, NULL), BK_ERROR_STALE);
    g_assert_cmphex(hash_of(world), ==, hash);
}

static void what_came_after_a_save_is_stale_once_it_is_loaded(void) {
    g_autoptr(BkWorld) world = yard(BK_TASK_WALK);
    g_autoptr(GBytes) save = save_of(world);
    BkObjectId ids[3];
    BkToken tokens[3];
    for (int round = 0; round < 3; round++) {
        ids[round] = create(world, "bell", 7, 5);
        tokens[round] = send_to_rest(world, round % 2 ? "bob" : "ann").token;
        for (int earlier = 0; earlier < round; earlier++) {
            assert_fails(bk_object_destroy(world, ids[earlier]), BK_ERROR_STALE);
            assert_fails(bk_task_finish(world, tokens[earlier], BK_SUCCEEDED, NULL), BK_ERROR_STALE);
        }
        if (round < 2)
            assert_ok(load(world, save));
    }
    g_autoptr(GBytes) later = save_of(world);
    g_autoptr(BkWorld) other = yard(BK_TASK_WALK);
    assert_ok(load(other, later));
    g_assert_cmpstr(info_of(other, ids[2]).definition, ==, "bell");
    assert_ok(bk_task_finish(other, tokens[2], BK_SUCCEEDED, NULL));
}

/* Newcomers have beats and random streams that follow from their birth, and graphs make and destroy objects too. */
static char *grow(BkWorld *world, int round) {
    for (int i = 0; i < 3; i++)
        set_number(world, create(world, i ? "colonist" : "robot", 15, 3 + round + i), "energy", 20 * i + 5);
    assert_ok(bk_world_step(world, 6000));
    g_autoptr(GString) log = g_string_new(NULL);
    for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
        g_string_append_printf(log, "%" G_GUINT64_FORMAT " %d %s\n", event.tick, event.kind,
                               event.text ? event.text : "");
    return g_strdup(log->str);
}

static void a_world_that_goes_back_runs_as_a_fresh_one(void) {
    g_autoptr(BkLibrary) library = library_at("../samples/colony");
    g_autoptr(BkWorld) straight = world_from(library, world_def("")), rewound = world_from(library, world_def(""));
    count_events(straight, 0);
    for (int round = 0; round < 4; round++) {
        g_autoptr(GBytes) save = save_of(rewound);
        g_free(grow(rewound, 3 - round));
        assert_ok(load(rewound, save));
        assert_same_state(straight, rewound);
        g_autofree char *expected = grow(straight, round), *log = grow(rewound, round);
        g_assert_cmpstr(log, ==, expected);
        assert_same_state(straight, rewound);
    }
}

static void going_back_again_and_again_does_not_grow_the_save(void) {
    g_autoptr(BkWorld) world = yard(0);
    size_t early = 0, size = 0;
    for (int round = 0; round < 300; round++) {
        g_autoptr(GBytes) save = save_of(world);
        size = g_bytes_get_size(save);
        early = round == 10 ? size : early;
        create(world, "bell", 7, 5);
        assert_ok(load(world, save));
        assert_ok(bk_object_destroy(world, create(world, "bell", 7, 5)));
    }
    g_assert_cmpuint(size, <, early + 16);
}

static BkOrderId give(BkWorld *world, BkObjectId agent, BkRequest request) {
    BkOrderId handle;
    assert_ok(bk_agent_give_order(world, agent, &request, &handle));
    return handle;
}

static void an_order_is_followed_and_cancelled_by_its_handle(void) {
    g_autoptr(BkWorld) world = yard(0);
    BkObjectId bob = named(world, "bob");
    BkRequest ring = request_for(NULL, named(world, "bell"), "ring");
    BkOrderId nap = give(world, bob, request_for("rest", 0, NULL)), unwanted = give(world, bob, ring),
              last = give(world, bob, ring);
    assert_ok(bk_world_step(world, 30));
    g_autoptr(GBytes) save = save_of(world);
    BkOrderId undone = give(world, bob, ring);
    assert_ok(load(world, save));
    g_assert_cmpuint(give(world, named(world, "ann"), request_for(NULL, ring.object, "force")), >, undone);
    assert_fails(bk_agent_cancel_order(world, bob, undone), BK_ERROR_STALE);
    assert_fails(bk_agent_cancel_order(world, named(world, "ann"), nap), BK_ERROR_STALE);
    assert_fails(bk_agent_cancel_order(world, bob, 0), BK_ERROR_STALE);
    assert_ok(bk_agent_cancel_order(world, bob, unwanted));
    assert_ok(bk_agent_cancel_order(world, bob, nap));
    assert_ok(bk_world_step(world, 300));
    g_autoptr(GString) log = g_string_new(NULL);
    for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
        if (event.order)
            g_string_append_printf(log, "%s %s, ", bk_event_name(event.kind),
                                   event.order == nap    ? "nap"
                                   : event.order == last ? "last"
                                                         : "other");
    g_assert_cmpstr(
        log->str, ==,
        "unserved other, interrupted nap, released nap, claimed last, started last, finished last, released last, ");
    assert_fails(bk_agent_cancel_order(world, bob, last), BK_ERROR_STALE);
}

/* Each block's size lies before it. */
static void *count_bytes(void *user, void *block, size_t size) {
    size_t *in_use = user, *head = block ? (size_t *)block - 2 : NULL;
    *in_use += size - (head ? *head : 0);
    if (!size) {
        g_free(head);
        return NULL;
    }
    head = g_realloc(head, size + 2 * sizeof *head);
    *head = size;
    return head + 2;
}

static BkWorld *counted_yard(size_t *in_use) {
    g_autoptr(BkLibrary) library = bk_library_create(&(BkAllocator){count_bytes, in_use});
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "embed/yard", NULL);
    assert_ok(bk_library_add_file(library, path));
    assert_ok(bk_library_link(library));
    return world_from(library, world_def(""));
}

/* Puts a new text in each of the places that take one, and takes it out again where it would stay. */
static void use_a_new_text(BkWorld *world, BkObjectId ann, int number) {
    char text[64];
    g_snprintf(text, sizeof text, "a text that is used only once, %d", number);
    assert_ok(bk_object_set(world, ann, "motto", &(BkValue){.type = BK_TEXT, .text = text}));
    BkObjectId object;
    BkPlacement placement = {.size = sizeof placement, .definition = "person", .name = text, .group = text};
    assert_ok(bk_object_create(world, &placement, &object));
    assert_ok(bk_object_set_tag(world, object, text, true));
    assert_ok(bk_object_set_relation(world, object, ann, text, 1));
    assert_ok(bk_agent_set_area(world, object, text, true));
    assert_ok(bk_agent_prefer(world, object, "rest", text, 0, 1));
    BkRequest request = request_for("rest", 0, NULL);
    g_autofree char *items = g_strdup_printf("apple%*s", number % 500, "");
    request.category = text;
    request.items = items;
    order(world, object, request);
    assert_ok(bk_object_destroy(world, object));
    assert_ok(bk_world_step(world, 1));
}

static void memory_follows_the_text_that_is_alive(gconstpointer is_read) {
    size_t in_use = 0, early = 0;
    g_autoptr(BkWorld) world = counted_yard(&in_use);
    BkObjectId ann = named(world, "ann");
    for (int i = 0; i < 30000; i++) {
        early = i == 5000 ? in_use : early;
        use_a_new_text(world, ann, i);
        if (is_read) {
            assert_ok(bk_object_get(world, ann, "motto", &(BkValue){0}));
            assert_ok(bk_world_release_text(world));
        }
    }
    g_assert_cmpuint(in_use, <, early + 200000);
    assert_holds(world, "ann.motto == 'a text that is used only once, 29999'");
}

static void text_lasts_while_the_game_or_the_world_holds_it(void) {
    size_t in_use = 0;
    g_autoptr(BkWorld) world = counted_yard(&in_use);
    BkObjectId ann = named(world, "ann"), bob = named(world, "bob"), gone;
    assert_ok(bk_object_create(
        world, &(BkPlacement){.size = sizeof(BkPlacement), .definition = "person", .name = "passer-by"}, &gone));
    const char *name = info_of(world, gone).name;
    assert_ok(bk_object_destroy(world, gone));
    BkValue motto;
    assert_ok(bk_object_set(world, ann, "motto", &(BkValue){.type = BK_TEXT, .text = "read by the game"}));
    assert_ok(bk_object_get(world, ann, "motto", &motto));
    assert_ok(bk_object_set(world, bob, "motto", &(BkValue){.type = BK_TEXT, .text = "never read"}));
    assert_ok(bk_object_set_tag(world, bob, "sunburnt", true));
    assert_ok(bk_world_set_area(world, "shade", &(BkVector){0}, &(BkVector){10, 6, 0}));
    assert_ok(bk_world_set_area(world, "lawn", NULL, NULL));
    for (int i = 0; i < 5000; i++)
        use_a_new_text(world, ann, i);
    g_assert_cmpstr(name, ==, "passer-by");
    g_assert_cmpstr(motto.text, ==, "read by the game");
    assert_holds(world, "bob.motto == 'never read' and area(bob) == 'shade'");
    BkProperty tag;
    g_assert_true(bk_object_property(world, bob, BK_PROPERTY_TAG, 0, &tag, sizeof tag));
    g_assert_cmpstr(tag.name, ==, "sunburnt");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keys/are-current-when-read", keys_are_current_when_read);
    g_test_add_func("/keys/the-last-of-what-is-gone-is-read", the_last_key_of_what_is_gone_is_read);
    g_test_add_func("/events/wait-for-a-game-that-reads-them", events_wait_for_a_game_that_reads_them);
    g_test_add_func("/events/the-game-chooses-its-kinds", the_game_chooses_its_events);
    g_test_add_func("/tokens/a-cancelled-task-may-be-finished-at-any-time",
                    a_cancelled_task_may_be_finished_at_any_time);
    g_test_add_func("/ids/what-came-after-a-save-is-stale-once-it-is-loaded",
                    what_came_after_a_save_is_stale_once_it_is_loaded);
    g_test_add_func("/ids/a-world-that-goes-back-runs-as-a-fresh-one", a_world_that_goes_back_runs_as_a_fresh_one);
    g_test_add_func("/ids/going-back-does-not-grow-the-save", going_back_again_and_again_does_not_grow_the_save);
    g_test_add_func("/orders/are-followed-and-cancelled-by-their-handles",
                    an_order_is_followed_and_cancelled_by_its_handle);
    g_test_add_data_func("/text/memory-follows-what-is-alive", NULL, memory_follows_the_text_that_is_alive);
    g_test_add_data_func("/text/what-the-game-has-let-go-is-freed", "read", memory_follows_the_text_that_is_alive);
    g_test_add_func("/text/lasts-while-the-game-or-the-world-holds-it",
                    text_lasts_while_the_game_or_the_world_holds_it);
    return g_test_run();
}
