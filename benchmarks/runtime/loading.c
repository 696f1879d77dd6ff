/* Loading a package, and saving and restoring a world. */
#include "../toilet.h"
#include "drafts.h"

#include <libxml/parser.h>
#include <math.h>
#include <stdio.h>

enum { ROUNDS = 7 };

static GPtrArray *documents_new(int count) {
    GPtrArray *documents = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(documents, g_strdup("<package id=\"large\" format=\"1\" version=\"1.0.0\"/>"));
    g_ptr_array_add(documents, g_strdup("<need id=\"bladder\"/>"));
    g_ptr_array_add(documents, g_strdup("<reason id=\"urinate\"/>"));
    while ((int)documents->len < count)
        g_ptr_array_add(documents, g_strdup_printf(NUMBERED_TOILET, (int)documents->len));
    return documents;
}

static char *pack(const GPtrArray *documents, const char *folder) {
    g_autofree char *source = g_build_filename(folder, "source", NULL);
    write_documents(documents, source);
    char *package = g_build_filename(folder, "large.beckon", NULL);
    const char *arguments[] = {BECKON_COMMAND, "pack", source, "-o", package, NULL};
    g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                 NULL, NULL, NULL, NULL);
    return package;
}

/* Each to its tree, which is freed at once: the least that libxml2 can be asked to do with them. */
static double parse(const GPtrArray *documents) {
    double start = now_us();
    for (guint i = 0; i < documents->len; i++)
        xmlFreeDoc(xmlReadMemory(documents->pdata[i], (int)strlen(documents->pdata[i]), NULL, NULL, XML_PARSE_NONET));
    return now_us() - start;
}

static double load(int definitions, double *parsing) {
    g_autoptr(GPtrArray) documents = documents_new(definitions);
    g_autofree char *folder = g_dir_make_tmp("beckon-loading-XXXXXX", NULL), *package = pack(documents, folder);
    double best = INFINITY;
    *parsing = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_us();
        BkLibrary *library = open_library(package, NULL);
        best = fmin(best, now_us() - start);
        bk_library_destroy(library);
        *parsing = fmin(*parsing, parse(documents));
    }
    remove_folder(folder);
    return best;
}

typedef struct Saving {
    double save, restore, size;
} Saving;

static Saving save_town(int columns, int rows) {
    BkWorld *world = town_new(PLAIN, columns, rows, 1);
    run_ticks(world, 300);
    size_t size;
    must(bk_world_save(world, NULL, 0, &size));
    g_autofree void *bytes = g_malloc(size);
    Saving best = {INFINITY, INFINITY, (double)size};
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_us();
        must(bk_world_save(world, bytes, size, &size));
        double saved = now_us();
        must(bk_world_load(world, bytes, size));
        best.restore = fmin(best.restore, now_us() - saved);
        best.save = fmin(best.save, saved - start);
    }
    bk_world_destroy(world);
    return best;
}

void bench_loading(void) {
    double parsing, smaller = load(500, &parsing), larger = load(5000, &parsing);
    printf("A package of 5,000 definitions\n");
    report("reading, checking and compiling it", larger / 1000, "ms", 0);
    report("time against libxml2's parsing", larger / parsing, "x", 3);
    report("time against a tenth of the definitions", larger / smaller, "x", 0);
    Saving small = save_town(10, 5), large = save_town(20, 25);
    printf("The town of 10,000 colonists, saved\n");
    report("size", large.size / 1e6, "MB", 0);
    report("saving", large.save / 1000, "ms", 0);
    report("restoring", large.restore / 1000, "ms", 0);
    report("saving, against a tenth of the town", large.save / small.save, "x", 0);
    report("restoring, against a tenth of the town", large.restore / small.restore, "x", 0);
}
