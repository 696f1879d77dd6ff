/* A path for every number. */
#include "core/sheet/support.h"

static void assert_matches(EdProject *project, const char *pattern, const char *expected) {
    g_autoptr(EdNumbers) numbers = ed_numbers_new(project);
    g_autoptr(GArray) found = ed_numbers_match(numbers, pattern);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < found->len; i++) {
        const EdNumber *number = &g_array_index(found, EdNumber, i);
        g_string_append_printf(list, "%s%s=%g", i ? " " : "", number->path, number->value);
    }
    g_assert_cmpstr(list->str, ==, expected);
}

static void add_document(EdProject *project, const char *path, const char *xml) {
    ed_project_set_document(project, path, xml, strlen(xml));
}

static void test_paths_and_patterns(void) {
    g_autoptr(EdProject) project = open_diner();
    assert_matches(project, "counter/order/eat/*", "counter/order/eat/amount=60 counter/order/eat/over=10");
    assert_matches(project, "Counter/Price", "counter/price=1.25");
    assert_matches(project, "*/*/fun", "booth/nap/fun=3.14159 jukebox/play/fun=22.5 jukebox/kick/fun=1200");
    assert_matches(project, "*/per_h*", "fun/per_hour=-6 hunger/per_hour=-12.5 rest/per_hour=-1");
    assert_matches(project, "guest/rest/per_hour", "guest/rest/per_hour=-2");
    assert_matches(project, "eat/*/*", "eat/trigger/below=50");
    assert_matches(project, "lunch/ann/hunger/is", "lunch/ann/hunger/is=20");
    assert_matches(project, "booth/nap/reason:rest", "booth/nap/reason:rest#1=20 booth/nap/reason:rest#2=5");
    assert_matches(project, "booth/nap/reason:rest#2", "booth/nap/reason:rest#2=5");
    assert_matches(project, "sink/wash/fun", "sink/wash/fun=nan");
    assert_matches(project, "counter/code", "");
    assert_matches(project, "", "");

    g_autoptr(EdNumbers) numbers = ed_numbers_new(project);
    g_auto(GStrv) nearest = ed_numbers_nearest(numbers, "countr/*/hungr");
    g_assert_cmpstr(nearest[0], ==, "counter/order/hunger");
}

static void test_namesakes_are_told_apart(void) {
    g_autoptr(EdProject) project = open_diner();
    add_document(project, "a.xml",
                 "<agent id='cook' speed='9'><attribute id='speed' type='number' value='2'/></agent>");
    add_document(project, "b.xml",
                 "<reason id='eat' amends='true' patience='5m'><trigger need='fun' below='7'/></reason>");
    assert_matches(project, "*cook/speed", "cook/speed=2 agent:cook/speed=9");
    assert_matches(project, "eat/*/below", "eat/trigger/below=50 eat/trigger#2/below=7");
    assert_matches(project, "eat/patience", "eat/patience=5");
}

/* Each has a path of its own that leads back to it, and can be set through it. */
static void assert_all_reachable(const char *path) {
    g_autoptr(EdProject) project = ed_project_open(path, NULL, NULL);
    g_autoptr(EdNumbers) numbers = ed_numbers_new(project);
    g_autoptr(GArray) all = ed_numbers_match(numbers, NULL);
    g_assert_cmpuint(all->len, >, 20);
    for (guint i = 0; i < all->len; i++)
        ed_number_set(&g_array_index(all, EdNumber, i), 1000 + i);
    for (guint i = 0; i < all->len; i++) {
        g_autoptr(GArray) found = ed_numbers_match(numbers, g_array_index(all, EdNumber, i).path);
        g_assert_cmpuint(found->len, ==, 1);
        const EdNumber *number = &g_array_index(found, EdNumber, 0);
        g_assert_cmpfloat(ed_number_get(number), ==, 1000 + i);
        g_autofree char *text = ed_number_text(number, 1000 + i);
        g_assert_cmpstr(bk_node_get(number->node, number->attribute), ==, text);
    }
}

static void test_every_number_has_its_own_path(void) {
    assert_all_reachable(diner_path());
    assert_all_reachable(g_test_get_filename(G_TEST_DIST, "..", "samples", "house", NULL));
    assert_all_reachable(g_test_get_filename(G_TEST_DIST, "..", "samples", "colony", NULL));
}

static void test_format_2_has_its_numbers(void) {
    g_autoptr(EdProject) project = open_diner();
    add_document(project, "a.xml",
                 "<effect id='drunk' for='2h' stacks='3'><drift need='hunger' times='2'/>"
                 "<favour need='fun' times='1.5'/><favour object='jukebox' times='3'/></effect>");
    add_document(project, "b.xml", "<item id='stew' keeps='90m'/>");
    add_document(project, "c.xml",
                 "<agent id='waiter'><works reason='eat' priority='50'/><bear effect='drunk' stacks='2'/></agent>");
    add_document(
        project, "d.xml",
        "<object id='door'><passage from='0 -1' to='0 1' cost='2'/><interaction id='play'>"
        "<gather min='3' wait='15m'/><graph><send id='shout' signal='x' radius='6'/></graph></interaction></object>");
    assert_matches(project, "drunk/*", "drunk/for=120 drunk/stacks=3");
    assert_matches(project, "drunk/*/times", "drunk/hunger/times=2 drunk/favour/times=1.5 drunk/favour#2/times=3");
    assert_matches(project, "stew/*", "stew/keeps=90");
    assert_matches(project, "waiter/*/*", "waiter/eat/priority=50 waiter/drunk/stacks=2");
    assert_matches(project, "door/*/cost", "door/passage/cost=2");
    assert_matches(project, "door/play/*/*",
                   "door/play/gather/min=3 door/play/gather/wait=15 door/play/shout/radius=6");
}

static void test_sheet_of_paths_reaches_every_table(void) {
    g_autoptr(EdProject) project = open_diner();
    const char *csv = "path,value\ncounter/till/wait,1h\n(world)/open,no\ncounter/order/hunger,61\nhunger/max,90\n";
    g_autofree char *result = import_into(project, csv, strlen(csv));
    g_assert_cmpstr(result, ==,
                    "counter.order hunger: 60 > 61\nhunger max: 100 > 90\n(world).open value: true > false\n"
                    "counter/till/wait: 12m > 1h");
    const char *wrong = "path,value\ncounter/til/wait,1h\ncounter/till/line,1.5\ncounter/order/eat/over,soon\n";
    g_autofree char *errors = import_into(project, wrong, strlen(wrong));
    assert_error(errors, "A2", "no number at 'counter/til/wait'");
    assert_error(errors, "B3", "whole number");
    assert_error(errors, "B4", "not a duration");
}

static void test_changes_come_back_as_a_sheet(void) {
    for (int as_workbook = 0; as_workbook <= 1; as_workbook++) {
        g_autoptr(EdProject) project = open_diner();
        g_autoptr(EdNumbers) numbers = ed_numbers_new(project);
        g_autoptr(GArray) found = ed_numbers_match(numbers, "booth/nap/*rest*");
        g_assert_cmpuint(found->len, ==, 3);
        g_autoptr(GBytes) sheet = ed_sheet_export_changes(found, (double[]){31.5, 20, 6.2}, as_workbook, NULL);
        ed_number_set(&g_array_index(found, EdNumber, 0), 40);
        g_autofree char *conflict = import_into(project, g_bytes_get_data(sheet, NULL), g_bytes_get_size(sheet));
        assert_contains(conflict, "exported as 30, the sheet has 31.5, and the package now has 40");
        ed_project_undo(project);
        g_autofree char *result = import_into(project, g_bytes_get_data(sheet, NULL), g_bytes_get_size(sheet));
        g_assert_cmpstr(result, ==, "booth.nap need:rest: 30 > 31.5\nbooth.nap reason:rest: 20 | 5 > 20 | 6");
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/numbers/paths-and-patterns", test_paths_and_patterns);
    g_test_add_func("/numbers/namesakes-are-told-apart", test_namesakes_are_told_apart);
    g_test_add_func("/numbers/every-number-has-its-own-path", test_every_number_has_its_own_path);
    g_test_add_func("/numbers/format-2-has-its-numbers", test_format_2_has_its_numbers);
    g_test_add_func("/numbers/sheet-of-paths-reaches-every-table", test_sheet_of_paths_reaches_every_table);
    g_test_add_func("/numbers/changes-come-back-as-a-sheet", test_changes_come_back_as_a_sheet);
    return g_test_run();
}
