/* The same crowd through each way in: the C API, the command line and the editor's preview.
 * Usage: bench-interfaces BECKON CROWD */
#include "core/project/project.h"
#include "core/session/session.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>

enum { MINUTES = 240, TICKS_A_MINUTE = 30, ROUNDS = 3 };

typedef struct Way {
    const char *title;
    void (*run)(const char *package, int minutes, const char *option);
    const char *option;
} Way;

static const char *command;

/* Of this process and its children. */
static double processor_ms(void) {
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        struct rusage usage;
        getrusage(i ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage);
        sum += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
    }
    return sum;
}

static void through_c(const char *package, int minutes, const char *option G_GNUC_UNUSED) {
    BkLibrary *library = bk_library_create(NULL);
    BkWorldDef def;
    BkWorld *world = NULL;
    bk_world_def_init(&def, sizeof def);
    def.scene = "square";
    bk_library_add_file(library, package);
    if (bk_library_link(library) != BK_OK || bk_world_create(library, &def, &world) != BK_OK)
        g_error("%s does not run", package);
    for (int tick = 0; tick < minutes * TICKS_A_MINUTE; tick++) {
        bk_world_step(world, 1);
        for (BkEvent event; bk_world_next_event(world, &event, sizeof event);)
            continue;
    }
    bk_world_destroy(world);
    bk_library_destroy(library);
}

static void through_command(const char *package, int minutes, const char *option) {
    g_autofree char *duration = g_strdup_printf("--for=%dm", minutes);
    const char *line[] = {command, "run", package, "--scene=square", duration, option, NULL};
    int status = 1;
    g_spawn_sync(NULL, (char **)line, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status, NULL);
    if (status)
        g_error("%s has failed", command);
}

/* With its recording, history and snapshots, but no window. */
static void through_preview(const char *package, int minutes, const char *option G_GNUC_UNUSED) {
    g_autoptr(EdProject) project = ed_project_open(package, NULL, NULL);
    g_autoptr(EdSession) session = ed_session_new();
    ed_session_offer(session, ed_project_get_model(project));
    ed_session_seek(session, (uint64_t)minutes * TICKS_A_MINUTE);
    while (ed_session_is_busy(session))
        ed_session_advance(session, 0, G_USEC_PER_SEC / 60);
    if (ed_session_get_tick(session) != (uint64_t)minutes * TICKS_A_MINUTE)
        g_error("the preview has stopped");
}

/* From the second minute on, which leaves out loading and the first decisions. Microseconds a tick. */
static double time_of(const Way *way, const char *package) {
    double best[2] = {INFINITY, INFINITY};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        double start = processor_ms();
        way->run(package, round % 2 ? MINUTES + 1 : 1, way->option);
        best[round % 2] = fmin(best[round % 2], processor_ms() - start);
    }
    return (best[1] - best[0]) * 1e3 / (MINUTES * TICKS_A_MINUTE);
}

static void write_scene(const char *package, int agents) {
    g_autoptr(GRand) rand = g_rand_new_with_seed((guint32)agents);
    g_autoptr(GString) scene = g_string_new("<scene id='square'>\n");
    double side = sqrt(32.0 * agents);
    for (int i = 0; i < 3 * agents; i++) {
        double x = g_rand_double(rand) * side, y = g_rand_double(rand) * side;
        g_autofree char *kind = i < 2 * agents ? g_strdup_printf("type%d", i % 8) : g_strdup("person");
        g_string_append_printf(scene, "<place object='%s' at='%.2f %.2f'>", kind, x, y);
        for (int k = 0; i >= 2 * agents && k < 4; k++)
            g_string_append_printf(scene, "<value of='need%d' is='%d'/>", k, g_rand_int_range(rand, 40, 100));
        g_string_append(scene, "</place>\n");
    }
    g_autofree char *path = g_build_filename(package, "square.xml", NULL);
    g_file_set_contents(path, g_string_append(scene, "</scene>\n")->str, -1, NULL);
}

static void spawn(const char *const *line) {
    g_spawn_sync(NULL, (char **)line, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
}

int main(int argc, char **argv) {
    static const Way ways[] = {{"the C API", through_c, NULL},
                               {"beckon run --json", through_command, "--json"},
                               {"beckon run, which tells the story", through_command, NULL},
                               {"beckon run --events", through_command, "--events"},
                               {"the preview", through_preview, NULL}};
    if (argc != 3)
        return 2;
    command = argv[1];
    g_autofree char *folder = g_dir_make_tmp("beckon-interfaces-XXXXXX", NULL);
    g_autofree char *package = g_build_filename(folder, "crowd", NULL);
    spawn((const char *[]){"cp", "-R", argv[2], package, NULL});
    for (int agents = 700; agents <= 7000; agents *= 10) {
        write_scene(package, agents);
        printf("A tick of a crowd of %d, through\n", agents);
        double in_c = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
            double tick = time_of(&ways[i], package);
            in_c = i ? in_c : tick;
            printf("  %-36s %8.1f us %6.2fx\n", ways[i].title, tick, tick / in_c);
        }
    }
    spawn((const char *[]){"rm", "-rf", folder, NULL});
    return 0;
}
