/* A package of 5,000 definitions in the real window: the time to open it, and from an edit to its diagnostics. */
#include "ui/harness/harness.h"

#include "core/project/disk.h"
#include "store/store.h"
#include "ui/app/window.h"

#include <stdlib.h>
#include <time.h>

enum { DEFINITIONS = 5000, NEEDS = 20, REASONS = 50, OPENINGS = 5, EDITS = 21 };

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

G_GNUC_PRINTF(4, 5) static void add(EdFiles *files, const char *kind, int number, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *xml = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *key = number < 0 ? g_strdup("package.xml") : g_strdup_printf("%ss/%s%d.xml", kind, kind, number);
    ed_files_set(files, key, g_bytes_new_take(xml, strlen(xml)));
}

/* Each object is about the size of the manual's toilet: ten elements, four of them nodes, and four expressions. */
static void write_package(const char *folder, const char *file) {
    g_autoptr(EdFiles) files = ed_files_new();
    add(files, "package", -1, "<package id='big' format='1' version='1.0.0'/>\n");
    for (int i = 0; i < NEEDS; i++)
        add(files, "need", i, "<need id='need%d' per_hour='-5'/>\n", i);
    for (int i = 0; i < REASONS; i++)
        add(files, "reason", i, "<reason id='reason%d'><trigger need='need%d' below='20'/></reason>\n", i, i % NEEDS);
    add(files, "agent", 0, "<agent id='agent0'><has need='need0'/><has need='need1'/></agent>\n");
    add(files, "scene", 0,
        "<scene id='scene0'><place id='ann' object='agent0'/><place id='a' object='object0' at='3 0'/></scene>\n");
    for (int i = 0; g_hash_table_size(files) < DEFINITIONS; i++)
        add(files, "object", i,
            "<object id='object%d' name='Object %d' tags='tag%d' solid='true'>\n"
            "  <attribute id='wear' type='number'/>\n  <slot id='seat' access='0 1'/>\n"
            "  <interaction id='use' when='object.wear &lt; %d'>\n"
            "    <advertise need='need%d' amount='40' scale='1 - object.wear / 100'/>\n"
            "    <serve reason='reason%d' priority='10'/>\n"
            "    <graph>\n      <mount id='sit' next='enjoy'/>\n      <satisfy id='enjoy' over='5m' next='wear'/>\n"
            "      <set id='wear' variable='object.wear' to='object.wear + 1' next='stand'/>\n"
            "      <dismount id='stand'/>\n    </graph>\n  </interaction>\n</object>\n",
            i, i, i % 100, i + 1, i % NEEDS, i % REASONS);
    g_autoptr(BkSource) source = ed_files_to_source(files, folder);
    g_auto(BkProblems) problems = {0};
    g_assert_true(bk_store_write_new_folder(source, folder, &problems) == BK_OK &&
                  bk_store_write_package(source, file, &problems) == BK_OK);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *what, double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    g_print("%-58s %7.1f ms\n", what, times[count / 2]);
}

/* The longest that one turn of the main loop has kept the window from answering. */
static double longest_turn, turn_start;

static int timed_poll(GPollFD *descriptors, guint count, int timeout) {
    longest_turn = MAX(longest_turn, milliseconds(CLOCK_THREAD_CPUTIME_ID) - turn_start);
    int ready = g_poll(descriptors, count, timeout);
    turn_start = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    return ready;
}

static void measure_opening(const char *what, const char *path) {
    double totals[OPENINGS], pauses[OPENINGS];
    for (int i = 0; i < OPENINGS; i++) {
        EdWindow *window = ED_WINDOW(gui_open_welcome());
        double start = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
        longest_turn = 0;
        ed_window_open(window, path, NULL);
        GUI_WAIT(gui_context());
        gui_settle();
        totals[i] = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - start;
        pauses[i] = longest_turn;
    }
    report(what, totals, OPENINGS);
    report("  the window's longest pause meanwhile", pauses, OPENINGS);
}

static void measure_editing(void) {
    EdProject *project = ed_context_get_project(gui_context());
    const BkNode *interaction = bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "object0"), "interaction");
    g_assert_cmpuint(ed_project_get_model(project)->definitions.count, ==, DEFINITIONS);
    ed_context_reveal(gui_context(), interaction, NULL);
    gui_settle();

    double checks[EDITS];
    for (int i = 0; i < EDITS; i++) {
        double start = milliseconds(CLOCK_THREAD_CPUTIME_ID);
        ed_project_set(project, interaction, "when", i % 2 ? "object.wear < 5" : "object.waer < 5");
        g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, i % 2 ? 0 : 1);
        checks[i] = milliseconds(CLOCK_THREAD_CPUTIME_ID) - start;
        gui_settle();
    }
    report("From an edit to its diagnostics", checks, EDITS);
}

static void measure_typing(void) {
    static const char typed[] = "object.wear < 5 and me.need1 > 10";
    enum { KEYS = sizeof typed - 1 };
    double pauses[KEYS];
    gui_click_on("tab:conditions");
    gui_fill(gui_find("interaction.when"), "");
    for (int i = 0; i < KEYS; i++) {
        longest_turn = 0;
        gui_type((char[]){typed[i], 0});
        pauses[i] = longest_turn;
    }
    report("Typing an expression: the longest pause after each key", pauses, KEYS);
    g_print("%-58s %7.1f ms\n", "  and after the worst", pauses[KEYS - 1]);
}

static void measure(void) {
    write_package(gui_temp_path("big"), gui_temp_path("big.beckon"));
    g_main_context_set_poll_func(NULL, timed_poll);
    g_print("%d definitions; median processor time\n", DEFINITIONS);
    measure_opening("Opening the package file, to the first frame", gui_temp_path("big.beckon"));
    measure_opening("Opening the source folder, to the first frame", gui_temp_path("big"));
    measure_editing();
    measure_typing();
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/editor/five-thousand-definitions", measure);
    return gui_run();
}
