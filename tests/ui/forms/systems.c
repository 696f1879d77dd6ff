/* A corner of a tavern, made with the pointer and the keys: effects, jobs, signals, gatherings, goods, doors and aims.
 */
#include "ui/forms/support.h"

#include "ui/forms/parts/footprint.h"
#include "ui/widgets/widgets.h"

static void add_document(const char *path, const char *xml) {
    ed_project_set_document(project(), path, xml, strlen(xml));
}

static void open_inn(void) {
    open_without_preview(ed_project_new("inn"));
    add_document("guest.xml", "<agent id='guest'><has need='fun'/></agent>");
    add_document("sot.xml", "<agent id='sot' extends='guest'/>");
    add_document("waiter.xml", "<agent id='waiter'/>");
    add_document("fun.xml", "<need id='fun'/>");
    add_document("bar.xml", "<object id='bar' solid='true'><slot id='front' access='0 1' line='3'/>"
                            "<interaction id='order' for='guest'><graph/></interaction></object>");
    ed_project_set(project(), ed_project_get_package(project()), "format", "1");
}

static void assert_format(const char *format) {
    assert_attribute(ed_project_get_package(project()), "format", format);
}

static void drag_tiles(double from_x, double from_y, double to_x, double to_y) {
    GtkWidget *footprint = gui_find("footprint");
    graphene_point_t from = ed_footprint_locate(footprint, from_x, from_y);
    graphene_point_t to = ed_footprint_locate(footprint, to_x, to_y);
    gui_drag(footprint, from.x, from.y, footprint, to.x, to.y);
}

static void test_an_effect_is_made_borne_and_renamed(void) {
    open_inn();
    const BkNode *drunk = create_definition("effect", "Drunk");
    assert_format("2");
    gui_fill(gui_find("effect.stacks"), "3\n");
    pick(gui_find("effect.then"), "Hungover");
    pick(gui_find("add-drift"), "fun");
    gui_click_on("add-favour");
    gui_click_on("An Object or Interaction");
    pick(gui_find("favour.object"), "bar");
    gui_picture("effect");
    assert_attribute(drunk, "stacks", "3");
    assert_attribute(node_at("effect/hungover"), "for", "1h");
    assert_attribute(node_at("effect/drunk/drift"), "need", "fun");
    assert_attribute(node_at("effect/drunk/favour"), "object", "bar");

    visit("agent/sot");
    gui_click_on("tab:state");
    pick(gui_find("add-bear"), "drunk");
    gui_picture("bears");
    ed_project_set(project(), node_at("object/bar/order"), "when", "stacks(me, 'drunk') < 3 or not is(me, 'drunk')");
    visit("effect/drunk");
    gui_key("F2");
    gui_fill(gui_find("name_entry"), "Tipsy\n");
    assert_attribute(node_at("agent/sot/bear"), "effect", "tipsy");
    assert_attribute(node_at("object/bar/order"), "when", "stacks(me, 'tipsy') < 3 or not is(me, 'tipsy')");
    assert_no_errors();
}

static void test_the_format_rises_and_falls_with_one_step(void) {
    open_inn();
    visit("object/bar/order");
    gui_click_on("tab:conditions");
    gui_fill(gui_find("interaction.when"), "'hours(' != ''");
    assert_format("1");
    gui_key("Return");
    assert_attribute(node_at("object/bar/order"), "when", "'hours(' != ''");
    gui_fill(gui_find("interaction.when"), "hours(17,2)");
    assert_format("2");
    assert_no_errors();
    gui_key("ctrl+z");
    assert_attribute(node_at("object/bar/order"), "when", "'hours(' != ''");
    assert_format("1");
    assert_no_errors();
}

static void test_a_job_is_posted_and_worked_at(void) {
    open_inn();
    visit("object/bar/order");
    const BkNode *post = add_node("post");
    pick(gui_find("post.reason"), "Deliver an order");
    assert_attribute(post, "reason", "deliver_an_order");
    g_assert_cmpstr(ed_project_find_problem(project(), post, "reason")->diagnostic.code, ==, "unworked-job");
    gui_click_on("add-gather");
    gui_picture("post");
    g_assert_cmpstr(ed_project_find_problem(project(), node_at("object/bar/order/gather"), "min")->diagnostic.code, ==,
                    "too-little-room");

    visit("agent/waiter");
    gui_click_on("tab:overview");
    pick(gui_find("add-works"), "deliver");
    gui_fill(gui_find("works.when"), "hours(17, 2)");
    gui_picture("works");
    g_assert_null(ed_project_find_problem(project(), post, "reason"));
    add_document("heir.xml", "<agent id='barmaid' extends='waiter'/>");
    visit("agent/barmaid");
    gui_find("Works at Deliver an order when hours(17, 2)");
    assert_no_errors();
}

static void test_a_signal_is_heard_and_triggers(void) {
    open_inn();
    visit("object/bar");
    gui_click_on("tab:overview");
    pick(gui_find("add-hear"), "Brawl");
    g_assert_true(ed_context_get_subject(gui_context()) == node_at("object/bar/hear"));
    add_node("set");
    pick(gui_find("set.variable"), "me.alarms");
    gui_fill(gui_find("set.to"), "me.alarms + 1");
    gui_picture("hear");
    assert_attribute(node_at("object/bar/alarms"), "type", "number");

    create_definition("reason", "Flee");
    pick(gui_find("add-trigger"), "brawl");
    assert_attribute(node_at("reason/flee/trigger"), "signal", "brawl");
    gui_fill(gui_find("trigger.urgency"), "70\n");
    gui_picture("trigger");
    visit("signal/brawl");
    gui_find("Bar › On brawl");
    assert_no_errors();
}

static void test_a_passage_and_a_line_are_dragged(void) {
    open_inn();
    visit("object/bar");
    gui_click_on("tab:footprint");
    drag_tiles(0, 1.45, 1, 1);
    assert_attribute(node_at("object/bar/front"), "line_step", "1 0");
    gui_picture("line");

    create_definition("object", "Hatch");
    gui_click_on("tab:footprint");
    gui_click_on("add-passage");
    const BkNode *passage = node_at("object/hatch/passage");
    gui_fill(gui_find("passage.to"), "0 1 -3\n");
    gui_scroll_into_view(gui_find("footprint"));
    drag_tiles(0, 1, 1, 0);
    drag_tiles(0, -1, -1, 0);
    assert_attribute(passage, "from", "-1 0");
    assert_attribute(passage, "to", "1 0 -3");
    gui_picture("passage");
    gui_click_on("passage-graph");
    g_assert_true(ed_context_get_subject(gui_context()) == node_at("object/hatch/passage/graph/cross")->parent);
    gui_picture("passage-graph");
    assert_no_errors();
}

static void test_a_scene_gets_a_floor_and_an_aim(void) {
    open_inn();
    const BkNode *scene = create_definition("scene", "Night");
    gui_click_on("tab:map");
    gui_click_on("add-map");
    assert_attribute(bk_node_following(bk_node_first(scene, "map"), "map"), "z", "3");
    gui_picture("floors");
    gui_click_on("tab:test");
    pick(gui_find("add-aim"), "Merry");
    gui_fill(gui_find("aim.that"), "average('guest', 'fun')");
    gui_fill(gui_find("aim.from"), "55\n");
    gui_picture("aim");
    assert_attribute(node_at("scene/night/merry"), "that", "average('guest', 'fun')");
    assert_no_errors();
}

static void test_a_door_comes_from_its_template(void) {
    open_inn();
    gui_click_on("Add to Library");
    gui_click_on("Object…");
    gui_fill(gui_find("name_entry"), "Cellar door");
    gui_click_on("Door");
    gui_picture("templates");
    gui_click_on("accept_button");
    GUI_WAIT(ed_project_find(project(), BK_KIND_OBJECT, "cellar_door"));
    assert_format("2");
    assert_no_errors();
}

/* `me` is whoever may do the interaction, and heirs need no copy of their own. */
static void test_a_new_variable_of_me_goes_to_the_agents(void) {
    open_inn();
    visit("object/bar/order");
    add_node("set");
    pick(gui_find("set.variable"), "me.money");
    gui_fill(gui_find("set.to"), "me.money - 2");
    assert_attribute(node_at("agent/guest/money"), "type", "number");
    g_assert_null(bk_node_first(node_at("agent/sot"), "attribute"));
    g_assert_null(bk_node_first(node_at("agent/waiter"), "attribute"));
    assert_no_errors();
}

static void test_a_need_from_a_picker_is_as_one_from_the_library(void) {
    open_inn();
    visit("object/bar/order");
    gui_click_on("tab:offer");
    pick(gui_find("add-advertise"), "Thirst");
    assert_attribute(node_at("need/thirst"), "per_hour", bk_node_get(create_definition("need", "Rest"), "per_hour"));
    g_assert_nonnull(bk_node_get(node_at("need/thirst"), "per_hour"));
}

static void test_a_scale_above_one_is_doubted_on_its_field(void) {
    open_inn();
    const BkNode *advertise =
        ed_project_add(project(), node_at("object/bar/order"), NULL, "advertise", "need", "fun", "amount", "5", NULL);
    ed_context_reveal(gui_context(), advertise, "scale");
    gui_fill(gui_find("advertise.scale"), "2");
    g_assert_nonnull(strstr(gtk_label_get_text(GTK_LABEL(gui_find("advertise.scale-message"))), "at most 1"));
}

static void test_a_small_window_shows_names_whole(void) {
    gui_open("samples/tavern");
    visit("object/keg");
    gui_find("Serves Bring an ale with priority 10");
    GtkLabel *question = GTK_LABEL(gui_find_in(gui_find("why-question"), "Decision"));
    g_assert_false(pango_layout_is_ellipsized(gtk_label_get_layout(question)));

    gui_click_on("mode-build");
    GtkWidget *swatch = gui_find("swatch:*");
    GtkWidget *palette = gtk_widget_get_ancestor(swatch, GTK_TYPE_SCROLLED_WINDOW);
    g_assert_cmpint(gtk_widget_get_height(palette) / gtk_widget_get_allocated_height(swatch), >=, 2);
}

static void test_the_palette_takes_keys_after_it_is_refilled(void) {
    gui_open("samples/tavern");
    gui_click_on("mode-build");
    gui_click_on("swatch:cook");
    gui_key("Tab Tab");
    ed_project_add_definition(project(), "object", "anvil");
    gui_click_on("swatch:anvil");
    gui_key("ctrl+space Right");
    g_assert_true(ed_holds_focus(gtk_widget_get_ancestor(gui_find("swatch:anvil"), GTK_TYPE_FLOW_BOX)));
}

static void test_the_tavern_comes_first_and_opens_without_problems(void) {
    gui_open_welcome();
    gui_picture("welcome");
    GtkWidget *card = gtk_widget_get_ancestor(gui_find("Tavern"), GTK_TYPE_BUTTON);
    g_assert_null(gtk_widget_get_prev_sibling(card));
    gui_click(card);
    GUI_WAIT(gui_context());
    g_assert_cmpuint(ed_project_get_problems(project())->list.count, ==, 0);
    gui_resize(1920, 1080);
    visit("object/card_table/play");
    gui_picture("tavern");
    show_preview(FALSE);
    gui_click_on("Dependencies");
    gui_find("dependencies-canvas");
    gui_picture("tavern-dependencies");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/systems/an-effect-is-made-borne-and-renamed", test_an_effect_is_made_borne_and_renamed);
    g_test_add_func("/systems/the-format-rises-and-falls-with-one-step", test_the_format_rises_and_falls_with_one_step);
    g_test_add_func("/systems/a-job-is-posted-and-worked-at", test_a_job_is_posted_and_worked_at);
    g_test_add_func("/systems/a-signal-is-heard-and-triggers", test_a_signal_is_heard_and_triggers);
    g_test_add_func("/systems/a-passage-and-a-line-are-dragged", test_a_passage_and_a_line_are_dragged);
    g_test_add_func("/systems/a-scene-gets-a-floor-and-an-aim", test_a_scene_gets_a_floor_and_an_aim);
    g_test_add_func("/systems/a-door-comes-from-its-template", test_a_door_comes_from_its_template);
    g_test_add_func("/systems/a-new-variable-of-me-goes-to-the-agents", test_a_new_variable_of_me_goes_to_the_agents);
    g_test_add_func("/systems/a-need-from-a-picker-is-as-one-from-the-library",
                    test_a_need_from_a_picker_is_as_one_from_the_library);
    g_test_add_func("/systems/a-scale-above-one-is-doubted-on-its-field",
                    test_a_scale_above_one_is_doubted_on_its_field);
    g_test_add_func("/systems/a-small-window-shows-names-whole", test_a_small_window_shows_names_whole);
    g_test_add_func("/systems/the-palette-takes-keys-after-it-is-refilled",
                    test_the_palette_takes_keys_after_it_is_refilled);
    g_test_add_func("/systems/the-tavern-comes-first-and-opens-without-problems",
                    test_the_tavern_comes_first_and_opens_without_problems);
    return gui_run();
}
