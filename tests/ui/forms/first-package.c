/* A designer builds a working package from an empty one, with nothing but the pointer and the keys. */
#include "ui/forms/support.h"

#include "core/testing/scene_test.h"
#include "ui/forms/parts/footprint.h"
#include "ui/forms/parts/plot.h"

static void add(const char *element, const char *typed) {
    g_autofree char *button = g_strconcat("add-", element, NULL);
    pick(gui_find(button), typed);
}

static void fill(const char *field, const char *text) {
    gui_fill(gui_find(field), text);
}

static void build_need(void) {
    const BkNode *need = create_definition("need", "Bladder");
    fill("need.per_hour", "-60");
    fill("need.start", "30");
    GtkWidget *plot = gui_find("plot");
    graphene_point_t knee = ed_plot_locate(plot, 40, 80);
    gui_click_at(plot, knee.x, knee.y);
    assert_attribute(bk_node_following(bk_node_first(need, "point"), "point"), "at", "40");
    gui_picture("first-need");
}

static void build_reason(void) {
    create_definition("reason", "Urinate");
    add("trigger", "bla");
    gui_type("35");
}

static void build_agent(void) {
    create_definition("agent", "Colonist");
    add("has", "bladder");
}

static void build_plant(void) {
    create_definition("object", "Plant");
    add("interaction", "Water");
    add("serve", "urinate");
    add_node("satisfy");
    pick(gui_find("satisfy.need"), "bladder");
    fill("satisfy.amount", "60");
    fill("satisfy.over", "1m");
}

static void build_toilet_body(void) {
    const BkNode *toilet = create_definition("object", "Toilet");
    gui_click_on("tab:state");
    add("attribute", "Door open");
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
    fill("set.to", open);
    return node;
}

static void build_toilet_use(void) {
    add("interaction", "Use");
    add("advertise", "bladder");
    gui_type("80");
    add("serve", "urinate");
    add("then", "Wash hands"); /* which does not exist yet */
    gui_picture("first-offer");

    add_node("mount");
    add_door_node("false");
    add_node("satisfy");
    fill("satisfy.over", "2m");
    const BkNode *open = add_door_node("true");
    add_node("dismount");
    gui_key("Escape");
    pick(gui_find("graph.cleanup"), bk_node_get(open, "id"));
    assert_attribute(open->parent, "cleanup", bk_node_get(open, "id"));
    gui_picture("first-graph");
}

static void build_sink(void) {
    create_definition("object", "Sink");
    add("interaction", "Wash");
    add("serve", "wash");
    add_node("wait");
    fill("wait.for", "30s");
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

static void expect(const char *after, const char *that) {
    gui_click_on("add-expect");
    gui_type(that);
    gui_key("Escape shift+Tab");
    gui_type(after);
}

/* The plant is the nearer, so only the ladder can send her to the toilet. */
static void build_scene(void) {
    create_definition("scene", "Morning");
    add("place", "colonist");
    gui_type("1 1");
    add("place", "plant");
    gui_type("2 1");
    add("place", "toilet");
    gui_type("9 1");
    add("place", "sink");
    gui_type("6 4");
    gui_picture("first-scene");
    gui_click_on("tab:test");
    expect("1m30s", "not toilet.door_open");
    expect("4m", "uses(colonist, toilet) == 1 and uses(colonist, sink) == 1 and uses(colonist, plant) == 0");
    expect("3m", "toilet.door_open and colonist.bladder > 80");
    gui_picture("first-test");
}

static void assert_passes_its_scene(const char *path) {
    BkLibrary *library = bk_library_create(NULL);
    g_assert_cmpint(bk_library_add_file(library, path), ==, BK_OK);
    g_assert_cmpint(bk_library_link(library), ==, BK_OK);
    g_autoptr(EdSceneResult) result = ed_scene_test(library, "morning", NULL);
    g_assert_cmpstr(result->error, ==, NULL);
    g_assert_cmpuint(result->expectation_count, ==, 3);
    for (guint i = 0; i < result->expectation_count; i++)
        g_assert_cmpstr(result->expectations[i].values, ==, NULL);
    g_assert_true(result->passed);
    bk_library_destroy(library);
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
    assert_passes_its_scene(path);
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/forms/build-a-package-that-passes-its-scene", test_builds_a_package_that_passes_its_scene);
    return gui_run();
}
