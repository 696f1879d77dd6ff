/* Packages that a benchmark writes for itself. */
#include "drafts.h"

#include <math.h>

enum { ROUNDS = 5 };

void write_documents(const GPtrArray *documents, const char *folder) {
    g_mkdir_with_parents(folder, 0700);
    for (guint i = 0; i < documents->len; i++) {
        g_autofree char *path = i ? g_strdup_printf("%s/%u.xml", folder, i) : g_strdup_printf("%s/package.xml", folder);
        g_file_set_contents_full(path, documents->pdata[i], -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    }
}

Draft draft_new(const char *package_attributes) {
    Draft draft = {g_ptr_array_new_with_free_func(g_free), g_string_new(""), g_rand_new_with_seed(7)};
    draft_define(&draft,
                 "<package id='draft' format='2' version='1.0.0' %s><attribute id='alarm' type='flag'/></package>",
                 package_attributes);
    return draft;
}

void draft_define(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(draft->documents, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void draft_map(Draft *draft, int side) {
    g_autofree char *row = g_strnfill((gsize)side, '.');
    g_string_append(draft->scene, "<map>\n");
    for (int i = 0; i < side; i++)
        g_string_append_printf(draft->scene, "%s\n", row);
    g_string_append(draft->scene, "</map>\n");
}

void draft_scatter(Draft *draft, const char *definition, int count, int side, int needs) {
    for (int i = 0; i < count; i++) {
        int x = g_rand_int_range(draft->rand, 0, side), y = g_rand_int_range(draft->rand, 0, side);
        g_string_append_printf(draft->scene, "<place object='%s' at='%d %d'>", definition, x, y);
        for (int k = 0; k < needs; k++)
            g_string_append_printf(draft->scene, "<value of='n%d' is='%d'/>", k, g_rand_int_range(draft->rand, 0, 100));
        g_string_append(draft->scene, "</place>\n");
    }
}

BkLibrary *draft_finish(Draft *draft) {
    g_autofree char *folder = g_dir_make_tmp("beckon-draft-XXXXXX", NULL);
    draft_define(draft, "<scene id='main'>%s</scene>", draft->scene->str);
    write_documents(draft->documents, folder);
    BkLibrary *library = open_library(folder, NULL);
    remove_folder(folder);
    g_ptr_array_unref(draft->documents);
    g_string_free(draft->scene, true);
    g_rand_free(draft->rand);
    return library;
}

double draft_time(Draft *draft, uint32_t ticks) {
    BkLibrary *library = draft_finish(draft);
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        BkWorld *world = open_world(library, "main", 0);
        best = fmin(best, time_ticks(world, ticks));
        bk_world_destroy(world);
    }
    bk_library_destroy(library);
    return best;
}
