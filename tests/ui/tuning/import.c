/* The dialogs of importing a sheet, with real pointer and keys. */
#include "cli/spawn.h"
#include "core/sheet/sheet.h"
#include "ui/harness/harness.h"
#include "ui/tuning/tuning.h"

static EdProject *open_diner(void) {
    return ed_context_get_project(gui_open("tests/packages/diner"));
}

static void import(const char *csv) {
    const char *path = gui_temp_path("sheet.csv");
    write_text(path, csv);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    ed_tuning_import_file(gui_context(), GTK_WIDGET(gui_window()), file);
}

static const BkNode *part_of_order(EdProject *project, const char *element) {
    return bk_node_first(bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "counter"), "interaction"), element);
}

static void test_conflict_is_settled_by_choice(void) {
    EdProject *project = open_diner();
    g_autoptr(GBytes) exported = ed_sheet_export_csv(project, ED_TABLE_INTERACTIONS);
    g_autoptr(GString) csv = g_string_new(g_bytes_get_data(exported, NULL));
    g_string_replace(csv, "counter,order,,60,", "counter,order,,65,", 1);
    const BkNode *advertise = part_of_order(project, "advertise"), *serve = part_of_order(project, "serve");
    ed_project_set(project, advertise, "amount", "70");
    ed_project_set(project, serve, "priority", "9");

    import(csv->str);
    gui_find("Changed on Both Sides");
    gui_picture("import-conflict");
    gui_click_on("The Package’s");
    gui_find("Nothing to Import");
    gui_click_on("Close");
    g_assert_cmpstr(bk_node_get(advertise, "amount"), ==, "70");

    import(csv->str);
    gui_click_on("The Sheet’s");
    gui_find("Import 1 Change?");
    gui_picture("import-kept");
    gui_click_on("Import");
    g_assert_cmpstr(bk_node_get(advertise, "amount"), ==, "65");
    g_assert_cmpstr(bk_node_get(serve, "priority"), ==, "9");
}

static void test_encoding_is_asked_for(void) {
    EdProject *project = open_diner();
    import("object;key;pl\nbooth;name;\xA3\xF3\xBFko\n");
    gui_find("Which Encoding?");
    gui_picture("import-encoding");
    gui_click_on("Łóżko");
    gui_click_on("Continue");
    gui_find("Import 1 Change?");
    gui_find("Łóżko");
    gui_click_on("Import");
    g_assert_cmpstr(bk_node_first(ed_project_find(project, BK_KIND_OBJECT, "booth"), "text")->text, ==, "Łóżko");
}

static void test_package_may_change_under_the_dialog(void) {
    EdProject *project = open_diner();
    import("path,value\nhunger/per_hour,-2\n");
    gui_find("Import 1 Change?");
    const char *xml = "<need id='hunger' max='90'/>";
    ed_project_set_document(project, "needs/hunger.xml", xml, strlen(xml));
    gui_click_on("Import");
    g_assert_cmpstr(bk_node_get(ed_project_find(project, BK_KIND_NEED, "hunger"), "per_hour"), ==, "-2");
}

int main(int argc, char **argv) {
    gui_init(&argc, &argv);
    g_test_add_func("/import/conflict-is-settled-by-choice", test_conflict_is_settled_by_choice);
    g_test_add_func("/import/encoding-is-asked-for", test_encoding_is_asked_for);
    g_test_add_func("/import/package-may-change-under-the-dialog", test_package_may_change_under_the_dialog);
    return gui_run();
}
