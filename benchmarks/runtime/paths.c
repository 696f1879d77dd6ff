/* Times walks through bk_agent_find(), changes to a map, and its preparation. docs/performance.md has the method.
 *
 *     bench-paths [--against LIBRARY] [--only WORD] [MAP...]
 *
 * LIBRARY is another build's libbeckon.so, which is timed in the same run. A MAP is in the Moving AI Lab's format, with
 * its queries in MAP.scen. */
#include "counting.h"
#include "maps.h"

#include <beckon/beckon.h>
#include <dlfcn.h>
#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#define CALLS(X)                                                                                                       \
    X(library_create)                                                                                                  \
    X(library_add_file)                                                                                                \
    X(library_link)                                                                                                    \
    X(library_diagnostic)                                                                                              \
    X(library_destroy)                                                                                                 \
    X(world_def_init)                                                                                                  \
    X(world_create)                                                                                                    \
    X(world_destroy)                                                                                                   \
    X(world_step)                                                                                                      \
    X(world_find)                                                                                                      \
    X(world_info) X(objects_move) X(request_init) X(agent_find) X(placement_init) X(object_create) X(object_destroy)

typedef struct Build {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name */
#define DECLARE(name) __typeof__(bk_##name) *name;
    CALLS(DECLARE)
} Build;

static Build open_build(const char *path) {
    Build build;
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        g_error("%s", dlerror());
#define LOOK_UP(name) *(void **)&build.name = dlsym(handle, "bk_" #name);
    CALLS(LOOK_UP)
    return build;
}

static double now_us(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static void must(BkResult result) {
    if (result != BK_OK)
        g_error("a call failed with the result %d", result);
}

typedef struct Site {
    const Build *build;
    BkWorld *world;
    BkObjectId walker, flag;
    double preparing; /* microseconds */
    size_t bytes_before;
} Site;

static BkLibrary *library_for(const Build *build, const Map *map) {
    g_autofree char *folder = g_dir_make_tmp("beckon-paths-XXXXXX", NULL), *rows = map_rows(map);
    g_autofree char *scene = g_strconcat("<scene id='s'><map>\n", rows,
                                         "</map><place id='walker' object='walker' at='0 0'/>"
                                         "<place id='flag' object='flag' at='0 0'/></scene>",
                                         NULL);
    const char *documents[] = {"<package id='paths' format='1' version='1.0.0' within='1000000'/>",
                               "<agent id='walker'/>",
                               "<object id='crate' solid='true'/>",
                               "<reason id='visit'/>",
                               ("<object id='flag'><interaction id='touch'><serve reason='visit' priority='1'/>"
                                "<graph><wait id='w' for='1s'/></graph></interaction></object>"),
                               scene};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < G_N_ELEMENTS(documents); i++) {
        g_ptr_array_add(paths,
                        i ? g_strdup_printf("%s/d%u.xml", folder, i) : g_strdup_printf("%s/package.xml", folder));
        g_file_set_contents_full(paths->pdata[i], documents[i], -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    }
    BkLibrary *library = build->library_create(&(BkAllocator){count_bytes, NULL});
    build->library_add_file(library, folder);
    BkDiagnostic problem;
    if (build->library_link(library) && build->library_diagnostic(library, 0, &problem, sizeof problem))
        g_error("%s", problem.message);
    for (guint i = 0; i < paths->len; i++)
        g_remove(paths->pdata[i]);
    g_remove(folder);
    return library;
}

static Site open_site(const Build *build, const Map *map) {
    BkLibrary *library = library_for(build, map);
    BkWorldDef def;
    build->world_def_init(&def, sizeof def);
    def.scene = "s";
    Site site = {.build = build, .bytes_before = bytes_in_use(), .preparing = now_us()};
    must(build->world_create(library, &def, &site.world));
    must(build->world_step(site.world, 1));
    site.preparing = now_us() - site.preparing;
    build->library_destroy(library);
    must(build->world_find(site.world, "walker", &site.walker));
    must(build->world_find(site.world, "flag", &site.flag));
    return site;
}

static double ask(const Site *site, const Trip *trip) {
    BkMove moves[] = {{site->walker, {trip->from_x, trip->from_y, 0}, {0, 0, 0}},
                      {site->flag, {trip->to_x, trip->to_y, 0}, {0, 0, 0}}};
    BkRequest request;
    BkOption option;
    must(site->build->objects_move(site->world, moves, 2));
    site->build->request_init(&request, sizeof request);
    request.reason = "visit";
    return site->build->agent_find(site->world, site->walker, &request, &option, sizeof option) ? -1 : option.distance;
}

/* Microseconds a trip. A length that is not yet known is noted, and any other is checked. */
static double time_trips(const Site *site, const Map *map, guint every) {
    double start = now_us();
    guint count = 0;
    for (guint i = every / 2; i < map->trips->len; i += every, count++) {
        Trip *trip = &g_array_index(map->trips, Trip, i);
        double length = ask(site, trip);
        if (!isnan(trip->length) && fabs(length - trip->length) > 1e-5 * MAX(length, 1))
            g_error("trip %u is %f long, not %f", i, length, trip->length);
        trip->length = length;
    }
    return (now_us() - start) / count;
}

static const Build *own, *other;
static const char *only = "";

static void bench_walks(const char *name, const char *variant, Map map) {
    g_autofree char *title = g_strconcat(name, variant, NULL);
    if (strstr(title, only)) {
        Site site = open_site(own, &map);
        double cold = time_trips(&site, &map, 1), warm = time_trips(&site, &map, 1);
        printf("%-36s %9.2f %9.2f %7.1f", title, cold, warm,
               (double)(bytes_in_use() - site.bytes_before) / (map.width * map.height));
        own->world_destroy(site.world);
        if (other) {
            site = open_site(other, &map);
            double theirs = time_trips(&site, &map, map.sample);
            printf(" %9.1f %7.1f %7.1f", theirs, theirs / cold, theirs / warm);
            other->world_destroy(site.world);
        }
        printf("\n");
        fflush(stdout);
    }
    map_clear(&map);
}

static void bench_variants(const char *name, Map map) {
    Map turned = map_turned(&map), mirrored = map_mirrored(&map), furnished = map_furnished(&map);
    bench_walks(name, "", map);
    bench_walks(name, ", turned", turned);
    bench_walks(name, ", mirrored", mirrored);
    bench_walks(name, ", furnished", furnished);
}

/* The colony's outpost with its furniture, side by side, and eight walks of up to 50 from each origin. */
static Map town_map(void) {
    BkLibrary *library = own->library_create(NULL);
    must(own->library_add_file(library, SOURCE_ROOT "/samples/colony"));
    must(own->library_link(library));
    BkWorldDef def;
    BkWorld *world;
    BkWorldInfo info;
    own->world_def_init(&def, sizeof def);
    def.scene = "outpost";
    must(own->world_create(library, &def, &world));
    must(own->world_info(world, &info, sizeof info));
    Map map = map_tiled(info.tiles, (int)info.map_width, (int)info.map_height, 10);
    own->world_destroy(world);
    own->library_destroy(library);
    Site site = open_site(own, &map);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    while (map.trips->len < 40000) {
        Trip trip = map_any_trip(&map, rand);
        for (int tries = 0, kept = 0; tries < 200 && kept < 8; tries++) {
            trip.to_x = trip.from_x + g_rand_int_range(rand, -50, 51);
            trip.to_y = trip.from_y + g_rand_int_range(rand, -50, 51);
            trip.length = ask(&site, &trip);
            if (trip.length > 0 && trip.length <= 50)
                g_array_append_val(map.trips, trip), kept++;
        }
    }
    own->world_destroy(site.world);
    return map;
}

/* A crate comes and goes in a doorway, with a tick and a walk through the next rooms after each change. */
static void bench_changes(const Build *build, const char *name, int side, int changes) {
    Map map = map_of_rooms(side, 16, 0);
    Site site = open_site(build, &map);
    size_t bytes = bytes_in_use() - site.bytes_before;
    BkPlacement crate;
    build->placement_init(&crate, sizeof crate);
    crate.definition = "crate";
    for (crate.position = (BkVector){48, 33, 0}; map.is_wall[(int)crate.position.y * side + 48];)
        crate.position.y++;
    Trip trip = {40, 40, 72, 56, NAN};
    BkObjectId object = 0;
    double start = now_us();
    for (int i = 0; i < changes; i++) {
        must(i % 2 ? build->object_destroy(site.world, object) : build->object_create(site.world, &crate, &object));
        must(build->world_step(site.world, 1));
        ask(&site, &trip);
    }
    printf("%-10s %5d %16.2f %16.2f %12.2f\n", name, side, (now_us() - start) / changes,
           site.preparing * 1e3 / side / side, (double)bytes / side / side);
    build->world_destroy(site.world);
    map_clear(&map);
}

int main(int argc, char **argv) {
    g_autofree char *against = NULL, *word = NULL;
    GOptionEntry options[] = {{"against", 0, 0, G_OPTION_ARG_FILENAME, &against, "Time this build too", "LIBRARY"},
                              {"only", 0, 0, G_OPTION_ARG_STRING, &word, "Only the rows with this word", "WORD"},
                              {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("[MAP...]");
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error))
        g_error("%s", error->message);
    static Build builds[2];
    builds[0] = open_build(OWN_LIBRARY);
    builds[1] = against ? open_build(against) : builds[0];
    own = &builds[0];
    other = against ? &builds[1] : NULL;
    only = word ? word : "";
    printf("%-36s %9s %9s %7s%s\n", "us a walk", "cold", "warm", "B/tile", other ? "     other  x cold  x warm" : "");
    for (int i = 1; i < argc; i++) {
        g_autofree char *name = g_path_get_basename(argv[i]);
        bench_variants(name, map_read(argv[i]));
    }
    bench_walks("town", "", town_map());
    bench_walks("rooms of 8", "", map_of_rooms(512, 8, 300));
    bench_walks("rooms of 40", "", map_of_rooms(1024, 40, 100));
    bench_walks("trees on 0.1%", "", map_of_trees(1024, 0.001, false, 300));
    bench_walks("trees on 1%", "", map_of_trees(1024, 0.01, false, 300));
    bench_walks("trees on 10%", "", map_of_trees(1024, 0.1, false, 300));
    bench_walks("trees on 35%", "", map_of_trees(1024, 0.35, false, 100));
    bench_walks("river", "", map_of_trees(1024, 0, true, 100));
    bench_walks("river, and trees on 1%", "", map_of_trees(1024, 0.01, true, 100));
    if (strstr("changes", only)) {
        printf("%-10s %5s %16s %16s %12s\n", "build", "side", "us a change", "ns/tile prepared", "B/tile");
        for (int side = 256; side <= 4096; side *= 4) {
            bench_changes(own, "this", side, 20000);
            if (other)
                bench_changes(other, "other", side, 20);
        }
    }
    return 0;
}
