/* What is dragged: sliders, the points of a plot, the grips of a footprint and the rungs of a ladder. */
#include "ui/forms/support.h"

#include "ui/forms/parts/footprint.h"
#include "ui/forms/parts/plot.h"
#include "ui/widgets/binding.h"

static void assert_one_step(void) {
    g_assert_true(ed_project_is_modified(project()));
    gui_key("ctrl+z");
    g_assert_false(ed_project_is_modified(project()));
}

static void drag(GtkWidget *widget, graphene_point_t from, graphene_point_t to) {
    gui_drag(widget, from.x, from.y, widget, to.x, to.y);
}

static void add_document(const char *xml) {
    ed_project_set_document(project(), "added.xml", xml, strlen(xml));
    g_assert_true(ed_project_save(project(), NULL));
}

static void assert_points(const BkNode *curve, const char *expected) {
    g_autoptr(GString) points = g_string_new(NULL);
    BK_EACH_CHILD(point, curve, "point") {
        g_string_append_printf(points, "(%s %s)", bk_node_get(point, "at"), bk_node_get(point, "value"));
    }
    g_assert_cmpstr(points->str, ==, expected);
}

static void test_a_slider_sets_the_amount_and_shows_the_gain(void) {
    open_reasons();
    add_document(
        "<need id='fun'><point at='0' value='0'/><point at='40' value='80'/><point at='100' value='110'/></need>");
    const BkNode *wash = node_at("object/sink/wash");
    const BkNode *advertise = ed_project_add(project(), wash, NULL, "advertise", "need", "fun", "amount", "50", NULL);
    g_assert_true(ed_project_save(project(), NULL));
    visit("object/sink/wash");
    g_assert_nonnull(strstr(gtk_widget_get_tooltip_text(gui_find("gain:fun")), "at 30, free will gains +40 "));

    GtkWidget *slider = gui_find("slider:fun");
    double width = gtk_widget_get_width(slider);
    double middle = gtk_widget_get_height(slider) / 2.0;
    gui_move(slider, width / 2, middle);
    gui_press(5);
    gui_release(5);
    assert_attribute(advertise, "amount", "50");
    gui_drag(slider, width / 2, middle, slider, width + 30, middle);
    assert_attribute(advertise, "amount", "100");
    g_assert_nonnull(strstr(gtk_widget_get_tooltip_text(gui_find("gain:fun")), "gains +50 "));
    assert_one_step();

    gui_fill(gui_find("advertise.amount"), "-50");
    gui_drag(slider, width / 2, middle, slider, width + 30, middle);
    assert_attribute(advertise, "amount", "-100");
}

static void test_an_idle_advertisement_offers_its_cures(void) {
    open_reasons();
    create_definition("object", "Radio");
    pick(gui_find("add-interaction"), "Listen");
    pick(gui_find("add-advertise"), "Fun");
    gui_picture("cures");
    pick(gui_find("give-need"), "robot");
    gui_click_on("deliver");
    gui_type("5m");
    assert_attribute(node_at("object/radio/listen/graph/satisfy"), "over", "5m");
    assert_attribute(bk_node_following(node_at("agent/robot/has"), "has"), "need", "fun");
    g_assert_null(gui_peek(NULL, "give-need"));
    g_assert_null(ed_project_find_problem_within(project(), node_at("object/radio")));
}

static void test_a_needs_points_drag_and_never_fall(void) {
    open_reasons();
    add_document(
        "<need id='fun'><point at='0' value='10'/><point at='40' value='50'/><point at='80' value='70'/></need>");
    const BkNode *need = visit("need/fun");
    GtkWidget *plot = gui_find("plot");
    drag(plot, ed_plot_locate(plot, 40, 50), ed_plot_locate(plot, 20, 60));
    assert_points(need, "(0 10)(20 60)(80 70)");
    assert_one_step();
    drag(plot, ed_plot_locate(plot, 40, 50), ed_plot_locate(plot, 95, 95));
    assert_points(need, "(0 10)(79 70)(80 70)");
    gui_key("shift+Left shift+Down Left");
    assert_points(need, "(0 10)(68 60)(80 70)");
    gui_key("space Delete");
    assert_points(need, "(0 10)(68 60)");
    graphene_point_t first = ed_plot_locate(plot, 0, 10);
    gui_right_click_at(plot, first.x, first.y);
    assert_points(need, "(68 60)");
    assert_no_errors();
}

static void test_a_straight_need_gets_points_when_it_is_bent(void) {
    open_reasons();
    add_document("<need id='fun' min='-1' max='1'/>");
    const BkNode *need = visit("need/fun");
    GtkWidget *plot = gui_find("plot");
    drag(plot, ed_plot_locate(plot, 0, 0), ed_plot_locate(plot, -0.4, 0.6));
    assert_points(need, "(-1 -1)(-0.4 0.6)(1 1)");
    assert_one_step();
    pick(gui_find("curve-shape"), "S-shaped");
    assert_points(need, "(-1 -1)(-0.4 -0.8)(0.4 0.8)(1 1)");
}

static void test_a_footprints_grips_drag(void) {
    open_reasons();
    const BkNode *slot = visit("object/toilet/seat");
    GtkWidget *footprint = gui_find("footprint");
    drag(footprint, ed_footprint_locate(footprint, 0, 1), ed_footprint_locate(footprint, -1.1, 0.2));
    assert_attribute(slot, "access", "-1 0");
    assert_one_step();

    graphene_point_t side = ed_footprint_locate(footprint, -1, 0);
    gui_double_click_at(footprint, side.x, side.y);
    assert_attribute(slot, "access", "0 1, -1 0");
    graphene_point_t front = ed_footprint_locate(footprint, 0, 1);
    gui_right_click_at(footprint, front.x, front.y);
    assert_attribute(slot, "access", "-1 0");

    drag(footprint, ed_footprint_locate(footprint, 0.5, 0.5), ed_footprint_locate(footprint, 1.5, 0.5));
    assert_attribute(slot->parent, "size", "2 1");
    drag(footprint, ed_footprint_locate(footprint, 0, 0), ed_footprint_locate(footprint, 0.5, 0));
    assert_attribute(slot, "seat", "0.5 0");
    drag(footprint, ed_footprint_locate(footprint, 0.5, 0.45), ed_footprint_locate(footprint, 1.5, 0));
    assert_attribute(slot, "facing", "east");
    gui_key("Up space Right");
    assert_attribute(slot, "facing", "north");
    assert_attribute(slot, "seat", "1 0");
    assert_no_errors();
}

static void test_dragging_an_inherited_slot_overrides_it(void) {
    open_reasons();
    add_document("<object id='outhouse' extends='toilet'/>");
    visit("object/outhouse");
    gui_click_on("tab:footprint");
    GtkWidget *footprint = gui_find("footprint");
    drag(footprint, ed_footprint_locate(footprint, 0, 1), ed_footprint_locate(footprint, 2, 1));
    assert_attribute(node_at("object/outhouse/seat"), "access", "2 1");
    assert_attribute(node_at("object/toilet/seat"), "access", "0 1");
    assert_one_step();
}

static void assert_ladder(const char *expected) {
    g_autoptr(GString) rungs = g_string_new(NULL);
    for (GtkWidget *row = gui_find("rung:*"); row; row = gtk_widget_get_next_sibling(row)) {
        const char *name = strchr(gtk_widget_get_name(row), ':') + 1;
        g_string_append_printf(rungs, "%s%.*s", rungs->len ? " " : "", (int)strcspn(name, "."), name);
    }
    g_assert_cmpstr(rungs->str, ==, expected);
}

static void test_a_ladder_is_ordered_by_pointer_keys_and_numbers(void) {
    open_reasons();
    visit("reason/sleep");
    assert_ladder("bed charger couch chair toilet floor");
    gui_drag(gui_find("rung:floor.*"), 120, 16, gui_find("rung:couch.*"), 120, 16);
    assert_ladder("bed charger floor couch chair toilet");
    assert_one_step();

    gui_click_at(gui_find("rung:chair.*"), 120, 16);
    gui_key("alt+Down alt+Down alt+Down");
    assert_ladder("bed charger couch toilet floor chair");
    gui_fill(gui_find_in(gui_find("rung:floor.*"), "serve.priority"), "999");
    assert_ladder("floor bed charger couch toilet chair");
    pick(gui_find("add-rung"), "sink.wash");
    assert_ladder("floor bed charger couch toilet chair sink");
    assert_no_errors();
}

static void test_a_ladder_shows_one_agents_view(void) {
    open_reasons();
    add_document("<agent id='dandy' extends='colonist'><prefer reason='sleep' object='couch' priority='99'/>"
                 "<prefer reason='sleep' object='bed' priority='0'/></agent>");
    visit("reason/sleep");
    pick(gui_find("ladder-viewer"), "dandy");
    assert_ladder("couch chair toilet floor bed charger red_bed");
    gui_find_in(gui_find("rung:red_bed.*"), "Never");
    gui_find_in(gui_find("rung:floor.*"), "never when me.fancy");
    gui_picture("ladder-view");
    gui_drag(gui_find("rung:floor.*"), 120, 16, gui_find("rung:couch.*"), 120, 16);
    g_assert_false(ed_project_is_modified(project()));
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/advertisement/a-slider-sets-the-amount-and-shows-the-gain",
                    test_a_slider_sets_the_amount_and_shows_the_gain);
    g_test_add_func("/advertisement/an-idle-one-offers-its-cures", test_an_idle_advertisement_offers_its_cures);
    g_test_add_func("/plot/a-needs-points-drag-and-never-fall", test_a_needs_points_drag_and_never_fall);
    g_test_add_func("/plot/a-straight-need-gets-points-when-it-is-bent",
                    test_a_straight_need_gets_points_when_it_is_bent);
    g_test_add_func("/footprint/grips-drag", test_a_footprints_grips_drag);
    g_test_add_func("/footprint/dragging-an-inherited-slot-overrides-it", test_dragging_an_inherited_slot_overrides_it);
    g_test_add_func("/ladder/is-ordered-by-pointer-keys-and-numbers",
                    test_a_ladder_is_ordered_by_pointer_keys_and_numbers);
    g_test_add_func("/ladder/shows-one-agents-view", test_a_ladder_shows_one_agents_view);
    return gui_run();
}
