/* Importing sheets into the diner. */
#include "core/sheet/support.h"

#include "xml/xml.h"

EdProject *open_diner(void) {
    g_autoptr(GError) error = NULL;
    EdProject *project = ed_project_open(diner_path(), NULL, &error);
    g_assert_no_error(error);
    return project;
}

char *xml_of(EdProject *project, const char *path) {
    BkBuffer buffer = {0};
    const BkSource *source = ed_project_get_source(project);
    for (uint32_t i = 0; i < source->documents.count; i++)
        if (!path || g_str_equal(source->documents.items[i]->path, path))
            bk_xml_write(source->documents.items[i], &buffer);
    char *xml = g_strdup(buffer.bytes);
    bk_buffer_clear(&buffer);
    return xml;
}

char *import_with(EdProject *project, const void *bytes, gsize size, const EdSheetOptions *options) {
    g_autofree char *before = xml_of(project, NULL);
    g_autoptr(EdSheetPlan) plan = ed_sheet_plan(project, bytes, size, options);
    bool applied = ed_sheet_apply(plan);
    GString *lines = g_string_new(NULL);
    for (guint i = 0; applied && i < plan->changes->len; i++) {
        const EdSheetChange *change = &g_array_index(plan->changes, EdSheetChange, i);
        g_string_append_printf(lines, "%s: %s > %s\n", change->name, change->before, change->after);
    }
    for (guint i = 0; i < plan->problems->len; i++) {
        const EdSheetProblem *problem = &g_array_index(plan->problems, EdSheetProblem, i);
        if (problem->is_error)
            g_string_append_printf(lines, "error %s\n", problem->message);
    }
    g_autofree char *after = xml_of(project, NULL);
    g_assert_cmpint(g_str_equal(before, after), ==, !applied || !plan->changes->len);
    return g_strchomp(g_string_free(lines, FALSE));
}

void assert_error(const char *result, const char *cell, const char *cause) {
    g_autofree char *start = g_strconcat("error ", cell, NULL);
    assert_contains(result, start);
    assert_contains(result, cause);
}

char *import_into(EdProject *project, const void *bytes, gsize size) {
    return import_with(project, bytes, size, NULL);
}
