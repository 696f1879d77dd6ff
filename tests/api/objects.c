/* Reading and changing libraries, worlds and objects. */
#include "sim/fixture.h"

static char *list(const BkWorld *world, BkObjectId object, int32_t kind) {
    GString *text = g_string_new("");
    BkProperty property;
    for (uint32_t i = 0; bk_object_property(world, object, kind, i, &property, sizeof property); i++)
        g_string_append_printf(text, "%s%s=%g", i ? " " : "", property.name, property.value.number);
    return g_string_free(text, false);
}

static void assert_lists(const BkWorld *world, BkObjectId object, int32_t kind, const char *expected) {
    g_autofree char *text = list(world, object, kind);
    g_assert_cmpstr(text, ==, expected);
}

static void a_library_lists_its_definitions(void) {
    g_autoptr(BkLibrary) library = library_at("cases/reasons cases/addon");
    BkDefinitionInfo info;
    g_assert_true(bk_library_definition(library, "package", 1, &info, sizeof info));
    g_assert_cmpstr(info.id, ==, "addon");
    g_assert_true(bk_library_definition(library, "agent", 1, &info, sizeof info));
    g_assert_cmpstr(info.name, ==, "robot");
    g_assert_false(bk_library_definition(library, "agent", 2, &info, sizeof info));
    g_assert_true(bk_library_definition(library, "object", 9, &info, sizeof info));
    g_assert_cmpstr(info.id, ==, "outhouse");
    g_assert_cmpstr(info.package, ==, "addon");
    g_assert_false(bk_library_definition(library, "gizmo", 0, &info, sizeof info));
}

static void texts_fall_back_by_language(void) {
    static const char *const rows[][3] = {
        {"name", "pt-BR", "Gente"},       {"name", "pt-PT", "Pessoa"}, {"name", "PT_br", "Pessoa"},
        {"name", "pt-br", "Gente"},       {"name", "fr", "Person"},    {"name", NULL, "Person"},
        {"hug.name", "de-AT", "Umarmen"}, {"hug.name", "pt", "Hug"},   {"vow.name", "", "vow"},
        {"greeting", "de", "Hello"},      {"farewell", "de", NULL}};
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        g_assert_cmpstr(bk_library_text(library, "person", rows[i][0], rows[i][1]), ==, rows[i][2]);
    g_assert_cmpstr(bk_library_name(library, "need", "fun"), ==, "Fun");
    g_assert_cmpstr(bk_library_name(library, "need", "rest"), ==, "rest");
    g_assert_null(bk_library_name(library, "need", "toy"));
}

static void assets_come_with_their_bytes(void) {
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    BkAsset asset;
    assert_ok(bk_library_asset(library, "gambler", "badge", &asset, sizeof asset));
    g_autofree char *text = g_strndup(asset.bytes, asset.size);
    g_assert_cmpstr(text, ==, "visitor\n");
    assert_ok(bk_library_asset(library, "person", "voice", &asset, sizeof asset));
    g_assert_cmpstr(asset.uri, ==, "bank://voices/1");
    g_assert_null(asset.bytes);
    assert_fails(bk_library_asset(library, "person", "hat", &asset, sizeof asset), BK_ERROR_NAME);
}

static void state_is_set_and_read(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann"), booth = named(world, "booth");
    set_number(world, ann, "fun", 250);
    set_number(world, ann, "rest", 40.5);
    assert_lists(world, ann, BK_PROPERTY_NEED, "fun=100 rest=40.5");
    assert_ok(bk_object_set(world, ann, "nickname", &(BkValue){.type = BK_TEXT, .text = "Änn <1>"}));
    assert_ok(bk_object_set(world, ann, "friend", &(BkValue){.type = BK_OBJECT, .object = named(world, "bob")}));
    assert_holds(world, "ann.nickname == 'Änn <1>' and ann.friend == bob");
    assert_ok(bk_object_destroy(world, named(world, "bob")));
    assert_holds(world, "ann.friend == none");
    assert_ok(bk_object_set_tag(world, ann, "brave", true));
    assert_lists(world, ann, BK_PROPERTY_TAG, "human=0 brave=0");
    assert_ok(bk_object_set_tag(world, ann, "human", false));
    assert_ok(bk_object_set_tag(world, ann, "person", false));
    assert_holds(world, "is(ann, 'person') and not is(ann, 'human')");
    assert_ok(bk_object_set_stock(world, booth, "pear", 3));
    assert_ok(bk_object_set_stock(world, booth, "apple", 0));
    assert_lists(world, booth, BK_PROPERTY_STOCK, "pear=3");
    assert_ok(bk_agent_set_area(world, ann, "yard", true));
    assert_ok(bk_agent_set_area(world, ann, "roof", true));
    assert_ok(bk_agent_set_area(world, ann, "yard", false));
    assert_lists(world, ann, BK_PROPERTY_AREA, "roof=0");
    assert_ok(bk_world_set(world, "alarm", &(BkValue){.type = BK_FLAG, .flag = true}));
    BkValue value;
    assert_ok(bk_world_get(world, "alarm", &value));
    g_assert_true(value.flag);
    order(world, ann, request_for("fetch", 0, NULL));
    assert_lists(world, ann, BK_PROPERTY_QUEUED, "fetch=50");
}

static void a_group_is_owned_together(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkPlacement placement;
    bk_placement_init(&placement, sizeof placement);
    placement.definition = "stool";
    placement.group = "set";
    BkObjectId first, second;
    assert_ok(bk_object_create(world, &placement, &first));
    assert_ok(bk_object_create(world, &placement, &second));
    assert_ok(bk_object_set_owner(world, first, named(world, "ann")));
    g_assert_cmpuint(info_of(world, second).owner, ==, named(world, "ann"));
    BkOption option;
    uint32_t count;
    assert_ok(bk_agent_menu(world, named(world, "bob"), second, &option, sizeof option, 1, &count));
    g_assert_cmpstr(option.why, ==, "owner");
    g_assert_cmpuint(option.holder, ==, named(world, "ann"));
    assert_ok(bk_object_destroy(world, named(world, "ann")));
    g_assert_cmpuint(info_of(world, second).owner, ==, 0);
}

static void areas_are_added_moved_and_removed(void) {
    g_autoptr(BkWorld) world = lab("maze");
    assert_holds(world, "area(ann) == 'corner' and area(toy) == ''");
    assert_ok(bk_world_set_area(world, "corner", NULL, NULL));
    assert_ok(bk_world_set_area(world, "east", &(BkVector){9, 2, 0}, &(BkVector){4, 0, 0}));
    assert_holds(world, "area(ann) == 'west' and area(toy) == 'east'");
    BkArea area;
    g_assert_true(bk_world_area(world, 1, &area, sizeof area));
    g_assert_cmpfloat(area.from.x, ==, 4);
    g_assert_false(bk_world_area(world, 2, &area, sizeof area));
}

static void the_games_preferences_come_last(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann"), cot = create(world, "cot", 0, 0), stool = create(world, "stool", 9, 9);
    BkRequest nap = request_for("nap", 0, NULL);
    BkOption options[2];
    uint32_t count;
    assert_ok(bk_agent_prefer(world, ann, "nap", "stool", 0, 25));
    assert_ok(bk_agent_prefer(world, ann, "nap", NULL, cot, 0));
    assert_lists(world, ann, BK_PROPERTY_PREFERENCE, "nap=25 nap=0");
    assert_ok(bk_agent_explain(world, ann, &nap, options, sizeof *options, 2, &count));
    g_assert_cmpuint(options[0].object, ==, stool);
    g_assert_cmpint(options[0].priority, ==, 25);
    g_assert_cmpstr(options[1].why, ==, "refused");
    assert_ok(bk_agent_prefer(world, ann, "nap", "stool", 0, -1));
    assert_ok(bk_agent_prefer(world, ann, "nap", NULL, cot, -1));
    assert_ok(bk_agent_find(world, ann, &nap, options, sizeof *options));
    g_assert_cmpuint(options[0].object, ==, cot);
}

static void a_game_with_its_own_ai_finds_claims_and_releases(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann"), bob = named(world, "bob"), toy = create(world, "toy", 3, 5);
    for (int i = 0; i < 2; i++) {
        assert_ok(bk_agent_set_autonomous(world, i ? ann : bob, false));
        set_number(world, i ? ann : bob, "fun", 10);
    }
    BkOption option;
    assert_ok(bk_agent_find(world, ann, NULL, &option, sizeof option));
    g_assert_cmpfloat(option.distance, ==, 5);
    g_assert_cmpfloat(option.score, ==, 20);
    assert_ok(bk_agent_claim(world, ann, option.object, option.interaction));
    assert_fails(bk_agent_claim(world, ann, toy, "play"), BK_ERROR_REFUSED);
    assert_fails(bk_agent_claim(world, bob, toy, "play"), BK_ERROR_REFUSED);
    assert_fails(bk_agent_find(world, bob, NULL, &option, sizeof option), BK_ERROR_REFUSED);
    assert_ok(bk_agent_release(world, ann, toy));
    assert_fails(bk_agent_release(world, ann, toy), BK_ERROR_STALE);
    g_autofree char *log = play(world, 100);
    g_assert_cmpuint(count_in(log, "claimed"), ==, 1);
    assert_ok(bk_object_set_enabled(world, toy, false));
    assert_fails(bk_agent_claim(world, bob, toy, "play"), BK_ERROR_REFUSED);
}

static void a_rider_moves_with_its_seat(void) {
    g_autoptr(BkWorld) world = lab("booth");
    BkObjectId ann = named(world, "ann");
    order(world, ann, request_for("fetch", 0, NULL));
    g_free(play(world, 10));
    assert_ok(bk_objects_move(world, &(BkMove){named(world, "booth"), {10, 10, 3}, {1, 0, 0}}, 1));
    g_assert_cmpfloat(info_of(world, ann).position.z, ==, 3);
    g_free(play(world, 40));
    g_assert_cmpfloat(info_of(world, ann).position.x, ==, 11); /* in front of it, now that it faces east */
    g_assert_cmpfloat(info_of(world, ann).position.y, ==, 10);
}

static void structs_of_another_size_are_respected(void) {
    g_autoptr(BkWorld) world = lab("booth");
    struct {
        BkWorldInfo info;
        uint64_t future;
    } larger = {.future = 7};
    assert_ok(bk_world_info(world, &larger.info, sizeof larger));
    g_assert_cmpuint(larger.future, ==, 0);
    BkWorldInfo smaller = {.object_count = 77};
    assert_ok(bk_world_info(world, &smaller, offsetof(BkWorldInfo, object_count)));
    g_assert_cmpuint(smaller.ticks_per_minute, ==, 30);
    g_assert_cmpuint(smaller.object_count, ==, 77);
}

static void unread_events_last_one_step(void) {
    g_autoptr(BkWorld) world = lab("booth");
    assert_ok(bk_world_step(world, 1));
    create(world, "toy", 0, 0);
    assert_ok(bk_world_step(world, 1));
    g_autofree char *log = play(world, 0);
    g_assert_cmpstr(log, ==, "1 created toy#4 toy\n");
}

/* More are made than are read, so the unread ones come to fill many pages; then the reader catches up. */
static void events_keep_their_order_however_they_are_read(void) {
    g_autoptr(BkLibrary) library = library_at("sim/lab");
    g_autoptr(BkWorld) world = world_from(library, world_def(NULL));
    g_autoptr(GArray) made = g_array_new(false, false, sizeof(BkObjectId));
    g_free(play(world, 0));
    BkEvent event;
    guint read = 0;
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < (round < 20 ? 37 * round : 5); i++)
            g_array_append_vals(made, &(BkObjectId){create(world, "toy", i, round)}, 1);
        assert_ok(round % 7 == 6 ? bk_world_reload(world, library) : bk_world_step(world, 1));
        for (int i = 0; i < 17 * round && bk_world_next_event(world, &event, sizeof event); i++, read++)
            g_assert_cmpuint(event.object, ==, g_array_index(made, BkObjectId, read));
    }
    g_assert_cmpuint(read, ==, made->len);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/library/lists-its-definitions", a_library_lists_its_definitions);
    g_test_add_func("/library/texts-fall-back-by-language", texts_fall_back_by_language);
    g_test_add_func("/library/assets-come-with-their-bytes", assets_come_with_their_bytes);
    g_test_add_func("/objects/state-is-set-and-read", state_is_set_and_read);
    g_test_add_func("/objects/a-group-is-owned-together", a_group_is_owned_together);
    g_test_add_func("/objects/a-rider-moves-with-its-seat", a_rider_moves_with_its_seat);
    g_test_add_func("/agents/the-games-preferences-come-last", the_games_preferences_come_last);
    g_test_add_func("/agents/own-ai-finds-claims-and-releases", a_game_with_its_own_ai_finds_claims_and_releases);
    g_test_add_func("/world/areas-are-added-moved-and-removed", areas_are_added_moved_and_removed);
    g_test_add_func("/world/structs-of-another-size-are-respected", structs_of_another_size_are_respected);
    g_test_add_func("/world/events-keep-their-order", events_keep_their_order_however_they_are_read);
    g_test_add_func("/world/unread-events-last-one-step", unread_events_last_one_step);
    return g_test_run();
}
