/* A town: the colony's scene, tiled on one map, as an add-on to the colony. */
#include "bench.h"

#include <libxml/parser.h>
#include <math.h>
#include <stdio.h>

enum { COLUMNS = 20, ROWS = 25, COLONISTS_A_TILE = 20, RATION = 40, TICKS = 6 * 60 * 30 };

typedef struct Pattern {
    xmlDoc *document;
    GStrv rows;
    int width, height;
} Pattern;

static bool is_named(const xmlNode *node, const char *name) {
    return node->type == XML_ELEMENT_NODE && xmlStrEqual(node->name, BAD_CAST name);
}

static const char *value_of(const xmlNode *node, const char *name) {
    const xmlAttr *attribute = xmlHasProp(node, BAD_CAST name);
    return attribute ? (const char *)attribute->children->content : "";
}

static void read_point(const char *text, int *x, int *y) {
    char *rest;
    *x = (int)g_ascii_strtoll(text, &rest, 10);
    *y = (int)g_ascii_strtoll(rest, NULL, 10);
}

static void wall_in(const Pattern *pattern, const xmlNode *area) {
    int west, north, east, south;
    read_point(value_of(area, "from"), &west, &north);
    read_point(value_of(area, "to"), &east, &south);
    for (int y = north - 1; y <= south + 1; y++)
        for (int x = west - 1; x <= east + 1; x++)
            if (x < west || x > east || y < north || y > south)
                pattern->rows[y][x] = '#';
}

static Pattern read_pattern(Variant variant) {
    g_autofree char *path = source_path("samples/colony/scenes/outpost.xml");
    Pattern pattern = {.document = xmlReadFile(path, NULL, XML_PARSE_NONET)};
    for (const xmlNode *node = xmlDocGetRootElement(pattern.document)->children; node; node = node->next) {
        if (is_named(node, "map")) {
            g_autofree char *text = g_strstrip(g_strdup((const char *)node->children->content));
            pattern.rows = g_strsplit(text, "\n", -1);
            for (; pattern.rows[pattern.height]; pattern.height++)
                pattern.width = (int)strlen(g_strstrip(pattern.rows[pattern.height]));
        }
        if (variant == WALLED_IN && pattern.rows && is_named(node, "area") &&
            g_str_equal(value_of(node, "id"), "washroom"))
            wall_in(&pattern, node);
    }
    return pattern;
}

/* Names get the copy's number, and points its offset. */
static void write_copy(GString *out, const xmlNode *node, int copy, int east, int south) {
    static const char *const names[] = {"id", "owner", "group", "areas", "what", NULL}, *const points[] = {"at", "from",
                                                                                                           "to", NULL};
    g_string_append_printf(out, "<%s", node->name);
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
        const char *name = (const char *)attribute->name, *value = value_of(node, name);
        int x, y;
        read_point(value, &x, &y);
        g_autofree char *suffix = g_strdup_printf("_%d ", copy);
        g_autoptr(GString) text = g_string_new(value);
        if (g_strv_contains(names, name))
            g_string_replace(g_string_append_c(text, ' '), " ", suffix, 0);
        else if (g_strv_contains(points, name))
            g_string_printf(text, "%d %d", x + east, y + south);
        g_autofree char *escaped = g_markup_escape_text(text->str, -1);
        g_string_append_printf(out, " %s=\"%s\"", name, escaped);
    }
    g_string_append_c(out, '>');
    for (const xmlNode *child = node->children; child; child = child->next)
        if (child->type == XML_ELEMENT_NODE)
            write_copy(out, child, copy, east, south);
    g_string_append_printf(out, "</%s>\n", node->name);
}

static char *write_scene(Variant variant, int columns, int rows) {
    Pattern pattern = read_pattern(variant);
    GString *out = g_string_new("<scene id=\"town\" start=\"08:00\"><map>\n");
    for (int y = 0; y < rows * pattern.height; y++) {
        for (int column = 0; column < columns; column++)
            g_string_append(out, pattern.rows[y % pattern.height]);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "</map>\n");
    for (int copy = 0; copy < columns * rows; copy++)
        for (const xmlNode *node = xmlDocGetRootElement(pattern.document)->children; node; node = node->next)
            if (is_named(node, "area") || is_named(node, "place"))
                write_copy(out, node, copy, copy % columns * pattern.width, copy / columns * pattern.height);
    xmlFreeDoc(pattern.document);
    g_strfreev(pattern.rows);
    return g_string_free(g_string_append(out, "</scene>\n"), false);
}

BkLibrary *town_library(Variant variant, int columns, int rows) {
    g_autofree char *folder = g_dir_make_tmp("beckon-town-XXXXXX", NULL), *colony = source_path("samples/colony");
    g_autofree char *package = g_build_filename(folder, "package.xml", NULL),
                    *path = g_build_filename(folder, "town.xml", NULL);
    g_autofree char *scene = write_scene(variant, columns, rows);
    g_file_set_contents(
        package, "<package id='town' format='1' version='1.0.0'><requires package='colony' version='1.0'/></package>",
        -1, NULL);
    g_file_set_contents(path, scene, -1, NULL);
    BkLibrary *library = open_library(colony, folder);
    remove_folder(folder);
    return library;
}

static void take(BkWorld *world, BkObjectId toilet, const BkObjectInfo *info) {
    BkObjectId hog = place(world, "colonist", info->position.x, info->position.y);
    must(bk_agent_set_autonomous(world, hog, false));
    must(bk_agent_claim(world, hog, toilet, "use"));
}

/* Each colonist gets needs of its own, or all copies would live the same day. */
BkWorld *town_new(Variant variant, int columns, int rows, guint32 seed) {
    BkLibrary *library = town_library(variant, columns, rows);
    BkWorld *world = open_world(library, "town", variant == RATIONED ? RATION : 0);
    bk_library_destroy(library);
    uint32_t count;
    must(bk_world_objects(world, NULL, 0, &count));
    g_autofree BkObjectId *objects = g_new(BkObjectId, count);
    must(bk_world_objects(world, objects, count, &(uint32_t){0}));
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    for (uint32_t i = 0; i < count; i++) {
        BkProperty need;
        for (uint32_t k = 0; bk_object_property(world, objects[i], BK_PROPERTY_NEED, k, &need, sizeof need); k++)
            set_need(world, objects[i], need.name, g_rand_double_range(rand, 30, 100));
        BkObjectInfo info;
        must(bk_object_info(world, objects[i], &info, sizeof info));
        if (variant == TAKEN && g_str_equal(info.definition, "toilet"))
            take(world, objects[i], &info);
    }
    return world;
}

static Timing live(Variant variant, int columns, int rows, guint32 seed) {
    BkWorld *world = town_new(variant, columns, rows, seed);
    Timing timing = run_ticks(world, TICKS);
    bk_world_destroy(world);
    return timing;
}

int print_town_tick(void) {
    printf("%f\n", live(PLAIN, COLUMNS, ROWS, 1).mean);
    return 0;
}

double tick_with_other_library(void) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL), *output = NULL;
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LD_PRELOAD", other_library, true);
    int status = 1;
    g_spawn_sync(NULL, (char *[]){self, TOWN_TICK, NULL}, environment, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                 &status, NULL);
    if (status || !g_file_test(other_library, G_FILE_TEST_EXISTS))
        g_error("The town does not run on %s", other_library);
    return g_ascii_strtod(output, NULL);
}

void bench_town(void) {
    enum { SMALL = 5, ROUNDS = 10 };
    double clock = now_us();
    for (int i = 0; i < TICKS; i++)
        now_us();
    clock = (now_us() - clock) / TICKS; /* which would flatter the ratio, as it weighs on the small town alone */
    double small = 0;
    for (guint32 round = 1; round <= ROUNDS; round++)
        small += (live(PLAIN, SMALL, 1, round).mean - clock) / ROUNDS;
    Timing town = live(PLAIN, COLUMNS, ROWS, 1);
    printf("A town of %d colonists, for 6 hours\n", COLUMNS * ROWS * COLONISTS_A_TILE);
    report("a tick", town.mean, "us", 0);
    if (other_library)
        report("against the other library's", town.mean / tick_with_other_library(), "x", 0.5);
    report("cost per agent against a town of 100", town.mean / (COLUMNS * ROWS) / (small / SMALL), "x", 1.5);
    report("the worst tick after the first, against the mean", town.worst / town.mean, "x", 0);
    report("the first tick, against the mean", town.first / town.mean, "x", 0);
    report("cost per agent against a town of 1,000", town.mean / (COLUMNS * ROWS) / (live(PLAIN, 5, 10, 1).mean / 50),
           "x", 0);
    Timing rationed = live(RATIONED, COLUMNS, ROWS, 1);
    report("with 40 decisions a tick: the worst against the mean", rationed.worst / rationed.mean, "x", 0);
    report("with 40 decisions a tick: uses against the plain town's", (double)rationed.uses / (double)town.uses, "x",
           0);
    report("with every toilet walled in, against the plain town", live(WALLED_IN, COLUMNS, ROWS, 1).mean / town.mean,
           "x", 2);
    report("with every toilet taken, against the plain town", live(TAKEN, COLUMNS, ROWS, 1).mean / town.mean, "x", 2);
}
