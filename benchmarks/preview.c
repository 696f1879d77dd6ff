/* The preview in the real window: the time from an edit to its effect, the time of a frame with 1,000 agents, of a jump
 * in a recording, and memory over 30 game days at top speed. Times are processor time. */
#include "check/values.h"
#include "core/session/census.h"
#include "ui/app/window.h"
#include "ui/preview/handle.h"

#include <malloc.h>
#include <time.h>

enum { EDITS = 41, FRAMES = 400, COLUMNS = 7, COPIES = 50 };

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_doubles(gconstpointer a, gconstpointer b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *what, GArray *times) {
    g_array_sort(times, compare_doubles);
    g_print("# %-76s median %5.1f ms, 95%% %5.1f ms, 99%% %5.1f ms\n", what,
            g_array_index(times, double, times->len / 2), g_array_index(times, double, times->len * 95 / 100),
            g_array_index(times, double, times->len * 99 / 100));
}

/* ---- From an edit to its effect ---- */

static void edit_to_effect(void) {
    EdProject *project = ed_context_get_project(gui_open("samples/house"));
    EdSession *session = preview_session();
    const BkNode *interaction = bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "piano"), "interaction");
    ed_context_reveal(gui_context(), interaction, NULL);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) waits = g_array_new(FALSE, FALSE, sizeof(double));
    for (int edit = 0; edit < EDITS; edit++) {
        gui_settle();
        g_autoptr(EdVersion) before = ed_version_ref(ed_session_get_version(session));
        double start = milliseconds(CLOCK_PROCESS_CPUTIME_ID), wall_start = milliseconds(CLOCK_MONOTONIC);
        ed_project_set_number(project, bk_node_first(interaction, "advertise"), "amount", 20.5 + edit);
        while (ed_session_get_version(session) == before)
            g_main_context_iteration(NULL, TRUE);
        double time = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - start, wait = milliseconds(CLOCK_MONOTONIC) - wall_start;
        g_array_append_val(times, time);
        g_array_append_val(waits, wait);
    }
    report("house: from an edit until the running world has it", times);
    report("house: the same by the wall clock", waits);
}

/* ---- A crowd ---- */

static void append_placement(GString *xml, const BkNode *place, int copy, BkVector shift) {
    BkVector at = {0};
    bk_parse_vector(bk_node_value(place, "at"), strlen(bk_node_value(place, "at")), &at);
    g_string_append_printf(xml, "<place id='%s_%d' object='%s' at='%d %d' facing='%s'", bk_node_get(place, "id"), copy,
                           bk_node_get(place, "object"), (int)(at.x + shift.x), (int)(at.y + shift.y),
                           bk_node_value(place, "facing"));
    if (bk_node_get(place, "owner"))
        g_string_append_printf(xml, " owner='%s_%d'", bk_node_get(place, "owner"), copy);
    g_string_append_c(xml, '>');
    BK_EACH_CHILD(value, place, "value") {
        g_string_append_printf(xml, "<value of='%s' is='%s'/>", bk_node_get(value, "of"), bk_node_get(value, "is"));
    }
    g_string_append(xml, "</place>\n");
}

/* The scene side by side with copies of itself. */
static char *tile_scene(const BkNode *scene) {
    GString *xml = g_string_new("<scene id='town' start='08:00'><map>\n");
    size_t width = 0, depth = 0;
    for (int band = 0; band * COLUMNS < COPIES; band++) {
        const char *cursor = bk_node_first(scene, "map")->text, *row = NULL;
        size_t length = 0;
        for (depth = 0; bk_next_row(&cursor, &row, &length); depth++) {
            width = length;
            for (int column = 0; column < COLUMNS; column++)
                g_string_append_len(xml, row, (gssize)width);
            g_string_append_c(xml, '\n');
        }
    }
    g_string_append(xml, "</map>\n");
    for (int copy = 0; copy < COPIES; copy++) {
        int band = copy / COLUMNS;
        BK_EACH_CHILD(place, scene, "place") {
            append_placement(xml, place, copy, (BkVector){copy % COLUMNS * (double)width, band * (double)depth, 0});
        }
    }
    return g_string_free(g_string_append(xml, "</scene>"), FALSE);
}

typedef struct Frames {
    GArray *times;
    double last;
} Frames;

/* From the end of one frame to the end of the next, so that it counts the panels' refreshes in between. */
static void after_paint(Frames *frames) {
    double now = milliseconds(CLOCK_THREAD_CPUTIME_ID), time = now - frames->last;
    if (frames->last > 0)
        g_array_append_val(frames->times, time);
    frames->last = now;
}

static void time_frames_from_now(const char *view) {
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(gui_window()));
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    Frames frames = {times, 0};
    gui_settle();
    gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(after_paint), &frames);
    while (times->len < FRAMES) {
        ed_map_redraw(ED_MAP(g_object_get_data(G_OBJECT(gui_window()), "map")));
        for (guint count = times->len; count == times->len;)
            g_main_context_iteration(NULL, TRUE);
    }
    g_signal_handler_disconnect(clock, handler);
    const EdLayout *layout = ed_map_get_layout(ED_MAP(preview_map()));
    g_autofree char *what = g_strdup_printf("%s: %u agents and %u objects in view", view, layout->agent_count,
                                            layout->figures->len - layout->agent_count);
    report(what, times);
}

static void time_frames(const char *view) {
    ed_session_restart(preview_session());
    time_frames_from_now(view);
}

static void crowd_frames(void) {
    EdProject *project = ed_context_get_project(gui_open("samples/colony"));
    g_autofree char *town = tile_scene(ed_project_find(project, BK_KIND_SCENE, "outpost"));
    ed_project_set_document(project, "scenes/town.xml", town, strlen(town));
    ed_session_open_scene(preview_session(), "town");
    GUI_WAIT(g_strcmp0(ed_session_get_scene(preview_session()), "town") == 0);
    g_object_set_data(G_OBJECT(gui_window()), "map", preview_map());
    preview_play("×60");
    time_frames("pane, 1280×720");
    gui_resize(1920, 1080);
    gui_click_on("Enlarge Preview");
    time_frames("enlarged, 1920×1080");
    preview_show_page("Crowd");
    gui_click_on("preview-overlay");
    gui_click_on("Waiting");
    time_frames("the same, with the list and an overlay");
    gui_click_on("preview-overlay");
    gui_click_on("No Overlay");
    preview_show_page("Why");
    ed_map_zoom(ED_MAP(preview_map()), 5);
    time_frames("the same, close up");
    gui_resize(1280, 720);
}

static void fill_tavern(EdProject *project) {
    const BkNode *road = ed_project_find(project, BK_KIND_OBJECT, "road");
    ed_project_set(project, bk_node_find(road, "attribute", "most"), "value", "200");
    ed_project_set(project, bk_node_find(road, "attribute", "pace"), "value", "0.2");
    gui_settle();
    GUI_WAIT(!preview_stage()->unoffered);
}

static void full_tavern_frames(void) {
    static const char *const VIEWS[] = {"Doing", "Busy", "Failed", "Jobs", "Agents"};
    EdProject *project = preview_open_paused("samples/tavern", 0);
    fill_tavern(project);
    ed_session_seek(preview_session(), ed_session_ticks_in(preview_session(), 75));
    GUI_WAIT(!ed_session_is_busy(preview_session()));
    g_object_set_data(G_OBJECT(gui_window()), "map", preview_map());
    preview_show_page("Crowd");
    for (size_t i = 0; i < G_N_ELEMENTS(VIEWS); i++) {
        gui_click(gui_find_in(gui_find("crowd-views"), VIEWS[i]));
        g_autofree char *picture = g_strconcat("full-tavern-", VIEWS[i], NULL);
        gui_picture(picture);
    }
    preview_play("×60");
    time_frames_from_now("a full tavern, with the list");
}

/* ---- A game and its recording ---- */

static void attached_edit(void) {
    EdProject *project = ed_context_get_project(gui_open("samples/house"));
    EdSession *session = preview_session();
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_set_child_setup(launcher, gui_end_with_parent, NULL, NULL);
    g_autoptr(GSubprocess) game = g_subprocess_launcher_spawn(launcher, NULL, g_getenv("BECKON"), "run",
                                                              gui_source_path("samples/house"), "--listen", NULL);
    gui_click_on("preview-attach");
    gui_click_on("game:*");
    GUI_WAIT(ed_session_is_live(session));
    const BkNode *advertise =
        bk_node_first(bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "piano"), "interaction"), "advertise");
    g_autoptr(GArray) waits = g_array_new(FALSE, FALSE, sizeof(double));
    for (int edit = 0; edit < EDITS; edit++) {
        g_autoptr(EdVersion) before = ed_version_ref(ed_session_get_version(session));
        double start = milliseconds(CLOCK_MONOTONIC);
        ed_project_set_number(project, advertise, "amount", 20.5 + edit);
        GUI_WAIT(ed_session_get_version(session) != before);
        double wait = milliseconds(CLOCK_MONOTONIC) - start;
        g_array_append_val(waits, wait);
        GUI_WAIT(!preview_stage()->resting);
    }
    report("house: from an edit until a game has answered with it, by the wall clock", waits);
    g_subprocess_force_exit(game);
}

/* An hour of play at 60 ticks a second, with the game's usual snapshots. */
static void recording_seeks(void) {
    enum { TICKS = 60 * 60 * 60, SEEKS = 41 };
    EdProject *project = ed_context_get_project(gui_open("samples/tavern"));
    EdSession *session = preview_session();
    fill_tavern(project);
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = ed_session_get_scene(session);
    BkWorld *world = NULL;
    g_assert_cmpint(bk_world_create(ed_session_get_latest(session)->library, &def, &world), ==, BK_OK);
    g_assert_cmpint(bk_world_start_stream(world, NULL), ==, BK_OK);
    g_autoptr(GByteArray) stream = g_byte_array_new();
    for (int tick = 0; tick < TICKS; tick++) {
        guint8 bytes[4096];
        BkEvent event;
        g_assert_cmpint(bk_world_step(world, 1), ==, BK_OK);
        while (bk_world_next_event(world, &event, sizeof event))
            continue;
        for (size_t size = 0; bk_world_read_stream(world, bytes, sizeof bytes, &size) == BK_OK && size;)
            g_byte_array_append(stream, bytes, (guint)size);
    }
    bk_world_destroy(world);
    const char *path = gui_temp_path("hour" ED_RECORDING_SUFFIX);
    g_assert_true(g_file_set_contents(path, (const char *)stream->data, stream->len, NULL));
    ed_window_open(ED_WINDOW(gui_window()), path, NULL);
    GUI_WAIT(ed_session_get_feed(session) && !ed_session_is_busy(session));

    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint most_agents = 0;
    for (int seek = 0; seek < SEEKS; seek++) {
        double start = milliseconds(CLOCK_THREAD_CPUTIME_ID);
        ed_session_seek(session, (uint64_t)g_rand_int_range(random, 0, TICKS));
        GUI_WAIT(!ed_session_is_busy(session));
        double time = milliseconds(CLOCK_THREAD_CPUTIME_ID) - start;
        g_array_append_val(times, time);
        g_autoptr(GArray) heads = ed_census_take(session);
        most_agents = MAX(most_agents, heads->len);
    }
    g_autofree char *what = g_strdup_printf("going to any tick of an hour's recording, %u MB, up to %u agents",
                                            stream->len / 1000000, most_agents);
    report(what, times);
}

/* ---- Memory ---- */

static void watch_memory(gconstpointer package) {
    gui_open(package);
    EdSession *session = preview_session();
    preview_show_page("Timeline");
    preview_play("Top");
    double start = milliseconds(CLOCK_MONOTONIC);
    g_autoptr(GString) line = g_string_new(NULL);
    for (int day = 5; day <= 30; day += 5) {
        while (ed_session_get_tick(session) < bk_world_ticks(ed_session_get_world(session), day * 24.0 * 60))
            g_main_context_iteration(NULL, TRUE);
        struct mallinfo2 heap = mallinfo2();
        g_string_append_printf(line, " %5.1f", (double)(heap.uordblks + heap.hblkhd) / (1 << 20));
    }
    g_print("# %s: MiB of heap after every 5 days:%s; %.1f s a day by the wall clock\n", (const char *)package,
            line->str, (milliseconds(CLOCK_MONOTONIC) - start) / 30e3);
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/preview/edit-to-effect", edit_to_effect);
    g_test_add_func("/preview/attached-edit", attached_edit);
    g_test_add_func("/preview/recording-seeks", recording_seeks);
    g_test_add_data_func("/preview/memory/house", "samples/house", watch_memory);
    g_test_add_data_func("/preview/memory/colony", "samples/colony", watch_memory);
    g_test_add_func("/preview/crowd-frames", crowd_frames);
    g_test_add_func("/preview/full-tavern-frames", full_tavern_frames);
    return gui_run();
}
