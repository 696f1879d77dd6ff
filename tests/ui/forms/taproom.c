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

static void test_builds_a_taproom_that_passes_its_scene(void) {
    const char *path = gui_temp_path("taproom.beckon");
    EdProject *empty = ed_project_new("taproom");
    g_assert_true(ed_project_save_as(empty, path, NULL));
    open_without_preview(empty);

    build_guest();
    build_table();
    build_keg();
    build_waiter();
    create_from("Object…", "Door", "Kitchen door");
    build_scene();
    assert_no_errors();
    g_assert_cmpuint(ed_project_get_problems(project())->warnings, ==, 0);

    gui_key("ctrl+s");
    GUI_WAIT(!ed_project_is_modified(project()));
    assert_passes_its_scene(path, "evening", 2);
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/forms/build-a-taproom-that-passes-its-scene", test_builds_a_taproom_that_passes_its_scene);
    return gui_run();
}
