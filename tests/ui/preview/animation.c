/* Films the editor at work on the tavern, as numbered pictures in the folder that BECKON_TEST_PICTURES names.
 * docs/scripts/record-animation.sh makes the README's animation of them. */
#include "ui/preview/handle.h"

#include <math.h>

/* The world is held all but still, and moved on by hand for each frame: the film is the same on a slow machine. */
static const double FRAME_SECONDS = 0.1, STILL = 1e-12;

static guint frame_count;
static graphene_point_t pointer = {.x = 590, .y = 620}; /* in the window */

/* A picture of the screen has no pointer in it. */
static void draw_pointer(const char *path) {
    static const double ARROW[][2] = {{0, 0}, {0, 19}, {4.6, 14.8}, {7.8, 22}, {11, 20.6}, {7.9, 13.6}, {14, 13.6}};
    cairo_surface_t *picture = cairo_image_surface_create_from_png(path);
    cairo_t *cr = cairo_create(picture);
    for (size_t i = 0; i < G_N_ELEMENTS(ARROW); i++)
        cairo_line_to(cr, pointer.x + ARROW[i][0], pointer.y + ARROW[i][1]);
    cairo_close_path(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_set_line_width(cr, 3);
    cairo_stroke_preserve(cr);
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_fill(cr);
    cairo_destroy(cr);
    g_assert_cmpint(cairo_surface_write_to_png(picture, path), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(picture);
}

/* A frame takes long enough to record for tooltips to come up, and the copy's folder is of no interest. */
static void tidy_up(GtkWidget *widget) {
    gtk_widget_set_has_tooltip(widget, FALSE);
    if (ADW_IS_WINDOW_TITLE(widget))
        adw_window_title_set_subtitle(ADW_WINDOW_TITLE(widget), "samples/tavern");
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        tidy_up(child);
}

static void film(guint frames) {
    EdSession *session = preview_session();
    for (guint i = 0; i < frames; i++) {
        ed_session_set_speed(session, ED_SPEED_AUTO);
        ed_session_advance(session, FRAME_SECONDS, G_MAXINT32);
        ed_session_set_speed(session, STILL);
        ed_stage_changed(preview_stage());
        tidy_up(GTK_WIDGET(gui_window()));
        g_autofree char *path = g_strdup_printf("%s/frame-%03u.png", g_getenv("BECKON_TEST_PICTURES"), frame_count++);
        gui_screenshot(path);
        draw_pointer(path);
    }
}

static void glide(GtkWidget *widget, BkVector to, guint frames) {
    graphene_point_t start = pointer, end;
    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(gui_window()),
                                           &GRAPHENE_POINT_INIT((float)to.x, (float)to.y), &end));
    for (guint i = 1; i <= frames; i++) {
        graphene_point_interpolate(&start, &end, (1 - cos(G_PI * i / frames)) / 2, &pointer);
        gui_move(GTK_WIDGET(gui_window()), pointer.x, pointer.y);
        film(1);
    }
}

static BkVector point_in(GtkWidget *widget, double share) {
    return (BkVector){gtk_widget_get_width(widget) * share, gtk_widget_get_height(widget) / 2.0, 0};
}

static void click(GtkWidget *widget, BkVector at) {
    glide(widget, at, 5);
    gui_click_at(widget, at.x, at.y);
}

static void drag(GtkWidget *widget, BkVector from, BkVector to) {
    glide(widget, from, 5);
    gui_press(1);
    glide(widget, to, 9);
    gui_release(1);
}

static void slide(GtkWidget *scale, double share) {
    int start = 0, end = 0;
    gtk_range_get_slider_range(GTK_RANGE(scale), &start, &end);
    drag(scale, (BkVector){(start + end) / 2.0, point_in(scale, 0).y, 0}, point_in(scale, share));
}

static uint32_t users_of(const char *name) {
    const BkWorld *world = ed_session_get_world(preview_session());
    BkObjectId object = 0;
    bk_world_find(world, name, &object);
    return ed_object_info(world, object).users;
}

static void open_tavern(double minutes) {
    EdProject *project = ed_context_get_project(gui_open("samples/tavern"));
    g_object_set(gtk_settings_get_default(), "gtk-cursor-blink", FALSE, NULL);
    ed_context_reveal(gui_context(), bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "keg"), "interaction"),
                      NULL);
    gui_settle();
    gui_move(GTK_WIDGET(gui_window()), pointer.x, pointer.y);
    ed_session_set_speed(preview_session(), STILL);
    ed_session_restart(preview_session());
    ed_session_seek(preview_session(), bk_world_ticks(ed_session_get_world(preview_session()), minutes));
    GUI_WAIT(!ed_session_is_busy(preview_session()));
    ed_session_set_playing(preview_session(), true);
}

static void record_animation(void) {
    enum { LONGEST_WAIT = 20 };
    open_tavern(92);
    film(22);
    drag(preview_map(), preview_object("cards"), preview_tile(13, 8));
    film(6);
    click(preview_map(), preview_object("hearth"));
    film(12);
    click(gui_find("library-object-hearth"), point_in(gui_find("library-object-hearth"), 0.4));
    click(gui_find("open-interaction"), point_in(gui_find("open-interaction"), 0.3));
    film(4);
    slide(gui_find("slider:fun"), 0.97);
    for (guint frame = 0; frame < LONGEST_WAIT && users_of("hearth") < 3; frame++)
        film(1);
    film(6);
    GtkWidget *tab = gui_find_in(gui_find("preview-tabs"), "Timeline");
    click(tab, point_in(tab, 0.5));
    film(3);
    slide(gui_find("preview-time"), 0.15);
    film(8);
}

static void take_still(void) {
    open_tavern(90);
    preview_pause();
    ed_session_set_speed(preview_session(), ED_SPEED_AUTO);
    while (!ed_agent_is_walking(ed_session_get_world(preview_session()), ed_session_get_agent(preview_session()))) {
        ed_session_step_tick(preview_session());
        ed_session_advance(preview_session(), 0, G_MAXINT32);
    }
    gui_click_on("Enlarge Preview");
    preview_click(preview_object("ida"));
    gui_click_on("why-question");
    gui_click_on("Free will, now");
    gui_move(gui_find("preview-status"), 0, 0);
    tidy_up(GTK_WIDGET(gui_window()));
    gui_picture("preview");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    if (!g_getenv("BECKON_TEST_PICTURES")) {
        g_printerr("Set BECKON_TEST_PICTURES to a folder for the pictures.\n");
        return 2;
    }
    g_test_add_func("/pictures/animation", record_animation);
    g_test_add_func("/pictures/still", take_still);
    return gui_run();
}
