/* The heart of the tavern, built from an empty package with nothing but the pointer and the keys, and then run. */
#include "ui/forms/support.h"

static void create_from(const char *entry, const char *template, const char *name) {
    const BkNode *before = ed_context_get_definition(gui_context());
    gui_click_on("Add to Library");
    gui_click_on(entry);
    gui_fill(gui_find("name_entry"), name);
    gui_click_on(template);
    gui_click_on("accept_button");
    GUI_WAIT(ed_context_get_definition(gui_context()) != before);
}

static void build_guest(void) {
    create_definition("agent", "Guest");
    add_named("has", "Thirst");
    fill_field("has.start", "20\n");
}

/* Each sentence names things that do not exist yet, and its field then offers to make them. */
static void build_table(void) {
    create_definition("object", "Table");
    gui_click_on("tab:footprint");
    add_named("slot", "seats");
    fill_field("slot.capacity", "4\n");
    gui_click_on("tab:overview");
    add_named("interaction", "Drink");
    add_named("advertise", "thirst");
    add_node("post bring_ale target me expires 20m await true");
    gui_picture("taproom-missing");
    gui_click_on("post.reason-create");
    add_node("consume ale");
    gui_click_on("consume.items-create");
    add_node("apply drunk");
    gui_click_on("apply.effect-create");
    add_node("send cheers radius 8");
    gui_click_on("send.signal-create");
    add_node("satisfy over 30m");
    gui_picture("taproom-table");
}

static void build_keg(void) {
    create_definition("object", "Keg");
    gui_click_on("tab:state");
    add_named("stock", "ale");
    gui_type("5\n");
    add_named("attribute", "Toasts");
    gui_click_on("tab:overview");
    add_named("interaction", "Pour");
    add_named("serve", "bring");
    add_node("take ale");
    add_node("go to target");
    add_node("drop ale in target");
    gui_click_on("library-object-keg");
    add_named("hear", "cheers");
    add_node("set me.toasts to me.toasts + 1");
}

static void build_waiter(void) {
    create_definition("agent", "Waiter");
    add_named("works", "bring");
    fill_field("works.when", "hours(0.1, 2)");
}

static void place(const char *object, const char *at) {
    add_named("place", object);
    gui_type(at);
}

static void build_scene(void) {
    create_definition("scene", "Evening");
    gui_click_on("tab:map");
    fill_field("map.content", "#######\n#.....#\n###.###\n#.....#\n#######");
    gui_click_on("tab:placements");
    place("keg", "1 1");
    place("kitchen", "3 2");
    place("table", "5 3");
    place("waiter", "4 1");
    place("guest", "1 3");
    gui_picture("taproom-scene");
    gui_click_on("tab:test");
    add_expectation("5m", "jobs('bring_ale') == 1 and not is(guest, 'drunk')");
    add_expectation("10m", "is(guest, 'drunk') and count(keg, 'ale') == 4 and keg.toasts == 1");
}

static void open_empty(const char *file) {
    EdProject *empty = ed_project_new("taproom");
    g_assert_true(ed_project_save_as(empty, gui_temp_path(file), NULL));
    open_without_preview(empty);
}

static void save_and_run(guint expectations) {
    assert_no_errors();
    g_assert_cmpuint(ed_project_get_problems(project())->warnings, ==, 0);
    gui_key("ctrl+s");
    GUI_WAIT(!ed_project_is_modified(project()));
    assert_passes_its_scene(ed_project_get_path(project()), "evening", expectations);
}

static void test_builds_a_taproom_that_passes_its_scene(void) {
    open_empty("taproom.beckon");
    build_guest();
    build_table();
    build_keg();
    build_waiter();
    create_from("Object…", "Door", "Kitchen door");
    build_scene();
    save_and_run(2);
}

/* ---- Cards and stew ---- */

static void build_drunk(void) {
    create_definition("effect", "Drunk");
    fill_field("effect.for", "30m\n");
    pick(gui_find("effect.then"), "Hungover");
    add_named("drift", "fun");
    gui_type("1.25\n");
    gui_click_on("tab:choices");
    add_named("hear", "Brawl");
    gui_key("a"); /* as the empty canvas says */
    gui_find("chooser");
    gui_type("set world.cheers to world.cheers + 1\n");
    gui_click_on("set.variable-create");
}

static void build_card_table(void) {
    create_definition("object", "Card table");
    add_named("interaction", "Play cards");
    add_named("advertise", "fun");
    gui_click_on("add-gather");
    gui_type("3\t4\n");
    gui_click_on("Make Room for 4");
    gui_click_on("tab:conditions");
    fill_field("interaction.when", "me.losses < 1 and not object.is_shut");
    gui_click_on("interaction.when-create");
    gui_click_on("interaction.when-create");
    assert_attribute(node_at("agent/guest/losses"), "type", "number");
    assert_attribute(node_at("object/card_table/is_shut"), "type", "flag");

    add_node("satisfy over 15m");
    add_node("set object.winner to member(0)");
    gui_click_on("set.variable-create");
    assert_attribute(node_at("object/card_table/winner"), "type", "object");
    add_node("meet");
    add_node("apply drunk");
    add_node("set me.losses to 1");
    add_node("send brawl radius 20");
}

static void build_pot(void) {
    create_definition("item", "Stew");
    fill_field("item.keeps", "20m\n");
    pick(gui_find("item.becomes"), "Slop");
    create_definition("agent", "Cook");
    create_definition("object", "Pot");
    add_named("interaction", "Simmer");
    add_named("serve", "Cook");
    add_node("produce 6 stew on object");
    gui_click_on("library-object-pot");
    gui_click_on("add-main");
    add_node("wait until count(me, 'stew') < 2 every 5m");
    add_node("post cook what me await true");
    pick(gui_find("give-job"), "cook");
}

static void test_builds_cards_and_stew_that_pass_their_scene(void) {
    open_empty("cards.beckon");
    create_definition("agent", "Guest");
    add_named("has", "Fun");
    fill_field("has.start", "20\n");
    build_drunk();
    build_card_table();
    build_pot();
    create_definition("scene", "Evening");
    static const char *const placed[] = {"card", "pot", "cook", "guest", "guest", "guest"};
    for (gsize i = 0; i < G_N_ELEMENTS(placed); i++)
        add_named("place", placed[i]);
    gui_click_on("tab:test");
    add_expectation("10m", "users(card_table) == 3 and count(pot, 'stew') == 6");
    add_expectation("40m", "world.cheers == 3 and count(pot, 'slop') == 6");
    add_expectation("1h", "how_many('hungover') == 3");
    save_and_run(3);
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/forms/build-a-taproom-that-passes-its-scene", test_builds_a_taproom_that_passes_its_scene);
    g_test_add_func("/forms/build-cards-and-stew-that-pass-their-scene",
                    test_builds_cards_and_stew_that_pass_their_scene);
    return gui_run();
}
