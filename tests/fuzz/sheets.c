/* Fuzzes sheets, CSV and .xlsx: each is imported into a project, which then runs, and the import is undone. */
#include "fuzz/fuzz.h"

#include "core/sheet/sheet.h"
#include "xml/xml.h"

static EdProject *project;

static void assert_as_read(const BkSource *source) {
    for (uint32_t i = 0; i < source->documents.count; i++) {
        const BkDocument *document = source->documents.items[i];
        BkBuffer out = {0};
        bk_xml_write(document, &out);
        g_assert_cmpstr(out.bytes, ==, document->bytes);
        bk_buffer_clear(&out);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!project)
        project = ed_project_open(CHECKOUT "/tests/cases/free_will", NULL, NULL);
    g_autoptr(EdSheetPlan) plan = ed_sheet_plan(project, bytes, size, NULL);
    if (plan->changes->len && ed_sheet_apply(plan)) {
        Content content = {.count = 1, .model = (BkModel *)ed_project_get_model(project)};
        g_assert_cmpuint(ed_project_get_problems(project)->errors, ==, 0);
        content_run(&content);
        ed_project_undo(project);
    }
    assert_as_read(ed_project_get_source(project));
    return 0;
}
