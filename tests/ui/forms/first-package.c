/* A designer builds a working package from an empty one, with nothing but the pointer and the keys. */
#include "ui/forms/support.h"

#include "ui/forms/parts/footprint.h"
#include "ui/forms/parts/plot.h"

static void build_need(void) {
    const BkNode *need = create_definition("need", "Bladder");
    fill_field("need.per_hour", "-60");
    fill_field("need.start", "30");
    GtkWidget *plot = gui_find("plot");
    graphene_point_t knee = ed_plot_locate(plot, 40, 80);
    gui_click_at(plot, knee.x, knee.y);
    assert_attribute(bk_node_following(bk_node_first(need, "point"), "point"), "at", "40");
    gui_picture("first-need");
}

static void build_reason(void) {
    create_definition("reason", "Urinate");
    add_named("trigger", "bla");
    gui_type("35");
}

static void build_agent(void) {
    create_definition("agent", "Colonist");
    add_named("has", "bladder");
}

static void build_plant(void) {
    create_definition("object", "Plant");
    add_named("interaction", "Water");
    add_named("serve", "urinate");
    add_node("satisfy");
    pick(gui_find("satisfy.need"), "bladder");
    fill_field("satisfy.amount", "60");
    fill_field("satisfy.over", "1m");
}

static void build_toilet_body(void) {
    const BkNode *toilet = create_definition("object", "Toilet");
    gui_click_on("tab:state");
    add_named("attribute", "Door open");
    pick(gui_find("attribute.type"), "flag");
    GUI_WAIT(GTK_IS_SWITCH(gui_find("attribute.value")));
    gui_click_on("attribute.value");

    gui_click_on("tab:footprint");
    gui_click_on("object.solid");
    GtkWidget *footprint = gui_find("footprint");
    graphene_point_t front = ed_footprint_locate(footprint, 0, 1);
    gui_double_click_at(footprint, front.x, front.y);
    assert_attribute(bk_node_first(toilet, "slot"), "access", "0 1");
    gui_picture("first-footprint");
    gui_click_on("tab:overview");
}

static const BkNode *add_door_node(const char *open) {
    const BkNode *node = add_node("set");
    pick(gui_find("set.variable"), "door");
    fill_field("set.to", open);
    return node;
}

static void build_toilet_use(void) {
    add_named("interaction", "Use");
    add_named("advertise", "bladder");
    gui_type("80");
    add_named("serve", "urinate");
    add_named("then", "Wash hands"); /* which does not exist yet */
    gui_picture("first-offer");

    add_node("mount");
    add_door_node("false");
    add_node("satisfy");
    fill_field("satisfy.over", "2m");
    const BkNode *open = add_door_node("true");
    add_node("dismount");
    gui_key("Escape");
    pick(gui_find("graph.cleanup"), bk_node_get(open, "id"));
    assert_attribute(open->parent, "cleanup", bk_node_get(open, "id"));
    gui_picture("first-graph");
}

static void build_sink(void) {
    create_definition("object", "Sink");
    add_named("interaction", "Wash");
    add_named("serve", "wash");
    add_node("wait");
    fill_field("wait.for", "30s");
}

static void put_the_plant_below_the_toilet(void) {
    gui_click_on("library-reason-urinate");
    GtkWidget *plant = gui_find("rung:plant.water");
    GtkWidget *toilet = gui_find("rung:toilet.use");
    g_assert_true(gtk_widget_get_next_sibling(plant) == toilet);
    gui_drag(plant, 120, 16, toilet, 120, 24);
    g_assert_true(gtk_widget_get_next_sibling(toilet) == plant);
    gui_picture("first-ladder");
}

/* The plant is the nearer, so only the ladder can send her to the toilet. */
static void build_scene(void) {
    create_definition("scene", "Morning");
    add_named("place", "colonist");
    gui_type("1 1");
    add_named("place", "plant");
    gui_type("2 1");
    add_named("place", "toilet");
    gui_type("9 1");
    add_named("place", "sink");
    gui_type("6 4");
    gui_picture("first-scene");
    gui_click_on("tab:test");
    add_expectation("1m30s", "not toilet.door_open");
    add_expectation("4m", "uses(colonist, toilet) == 1 and uses(colonist, sink) == 1 and uses(colonist, plant) == 0");
    add_expectation("3m", "toilet.door_open and colonist.bladder > 80");
    gui_picture("first-test");
}

static void test_builds_a_package_that_passes_its_scene(void) {
    const char *path = gui_temp_path("first.beckon");
    EdProject *empty = ed_project_new("first");
    g_assert_true(ed_project_save_as(empty, path, NULL));
    gui_open_project(empty);

    build_need();
    build_reason();
    build_agent();
    build_plant();
    build_toilet_body();
    build_toilet_use();
    build_sink();
    put_the_plant_below_the_toilet();
    build_scene();
    assert_no_errors();

    gui_key("ctrl+s");
    GUI_WAIT(!ed_project_is_modified(project()));
    assert_passes_its_scene(path, "morning", 3);
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/forms/build-a-package-that-passes-its-scene", test_builds_a_package_that_passes_its_scene);
    return gui_run();
}
