/* The sheet as a three-way merge: what was exported, what the sheet holds, and what the package holds now. */
#include "core/project/names.h"
#include "core/sheet/support.h"

static GString *export_csv(EdProject *project, EdTableKind kind) {
    g_autoptr(GBytes) csv = ed_sheet_export_csv(project, kind);
    return g_string_new_len(g_bytes_get_data(csv, NULL), (gssize)g_bytes_get_size(csv));
}

static void retype(GString *csv, const char *old, const char *new) {
    g_assert_cmpuint(g_string_replace(csv, old, new, 1), ==, 1);
}

static void set(EdProject *project, const char *path, const char *value) {
    g_autoptr(EdSheetPlan) plan = ed_sheet_plan(project, "", 0, NULL);
    EdCell cell;
    g_assert_true(ed_cell_find(plan->tables, path, &cell));
    ed_cell_set(&cell, value);
}

static void assert_merge(EdProject *project, const GString *csv, EdSheetPreference prefer, const char *expected) {
    g_autofree char *result =
        import_with(project, csv->str, csv->len, &(EdSheetOptions){ED_TABLE_ANY, .prefer = prefer});
    g_assert_cmpstr(result, ==, expected);
}

static void assert_merge_refused(EdProject *project, const GString *csv, const char *cell, const char *cause) {
    g_autofree char *result = import_into(project, csv->str, csv->len);
    assert_error(result, cell, cause);
}

static void test_untouched_sheet_reverts_nothing(void) {
    static const char *const edits[][2] = {
        {"counter/order/hunger", "75"}, {"counter/order/fun", "5"},       {"counter/order/eat", ""},
        {"jukebox/play/lockout", "2h"}, {"jukebox/play/weight", ""},      {"booth/nap/reason:rest", "21 | 5"},
        {"hunger/per_hour", "-1"},      {"guest/hunger/start", ""},       {"(world)/open", "false"},
        {"counter/motto", "Eat!"},      {"counter/name/ja", "食堂"},      {"jukebox/name/de", "Musik"},
        {"counter/till/line", "4"},     {"counter/order/eat/over", "1h"},
    };
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (EdTableKind kind = 0; kind < ED_TABLE_COUNT; kind++)
        g_ptr_array_add(sheets, ed_sheet_export_csv(project, kind));
    g_ptr_array_add(sheets, ed_sheet_export_xlsx(project, ED_TABLE_ANY, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        set(project, edits[i][0], edits[i][1]);
    guint kept = 0;
    for (guint i = 0; i < sheets->len; i++) {
        gsize size = 0;
        const void *bytes = g_bytes_get_data(sheets->pdata[i], &size);
        g_autoptr(EdSheetPlan) plan = ed_sheet_plan(project, bytes, size, NULL);
        g_assert_cmpuint(plan->changes->len + plan->problems->len, ==, 0);
        kept += plan->kept->len;
    }
    g_assert_cmpuint(kept, ==, 2 * G_N_ELEMENTS(edits));
}

static void test_three_people_lose_nothing(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GString) first = export_csv(project, ED_TABLE_INTERACTIONS), second = g_string_new(first->str);
    retype(first, "counter,order,,60,,30,", "counter,order,,65,,31,");
    retype(second, "counter,order,,60,,30,", "counter,order,2,60.0,,31,");
    set(project, "counter/order/weight", "3");
    assert_merge(project, first, 0, "counter.order hunger: 60 > 65\ncounter.order eat: 30 > 31");
    assert_merge(project, second, 0, "counter.order fun:  > 2");
    assert_merge(project, first, 0, "");
    g_autoptr(GString) merged = export_csv(project, ED_TABLE_INTERACTIONS);
    assert_contains(merged->str, "\ncounter,order,2,65,,31,,,3,");
}

static void test_conflict_shows_all_three_values(void) {
    static const char *const cases[][3] = {
        {"counter,order,,65,", "70", "exported as 60, the sheet has 65, and the package now has 70"},
        {"counter,order,,,", "70", "exported as 60, the sheet has (none), and the package now has 70"},
        {"counter,order,,65,", "", "exported as 60, the sheet has 65, and the package now has (none)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EdProject) project = open_diner();
        g_autoptr(GString) csv = export_csv(project, ED_TABLE_INTERACTIONS);
        retype(csv, "counter,order,,60,", cases[i][0]);
        retype(csv, "sink,wash,,", "sink,wash,1,");
        set(project, "counter/order/hunger", cases[i][1]);
        assert_merge_refused(project, csv, "D3 (counter.order hunger)", cases[i][2]);
    }
}

static void test_preference_settles_conflicts_alone(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GString) csv = export_csv(project, ED_TABLE_INTERACTIONS);
    retype(csv, "counter,order,,60,", "counter,order,1,65,");
    set(project, "counter/order/hunger", "70");
    set(project, "counter/order/eat", "9");
    assert_merge(project, csv, ED_SHEET_PREFER_PACKAGE, "counter.order fun:  > 1");
    assert_merge(project, csv, ED_SHEET_PREFER_SHEET, "counter.order hunger: 70 > 65");
}

static void test_respelling_is_no_change(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GString) csv = export_csv(project, ED_TABLE_INTERACTIONS);
    retype(csv, "jukebox,play,22.50,,-5,,,,1.5,0.1,1h30m", "Jukebox,play,23,,-5,,,,\"1,50\",0.1,90");
    set(project, "jukebox/play/fun", "22.5");
    set(project, "jukebox/play/weight", "2");
    set(project, "jukebox/play/lockout", "5m");
    assert_merge(project, csv, 0, "jukebox.play fun: 22.5 > 23");
}

/* As when all columns but the last are selected and sorted. */
static void test_baseline_counts_wherever_it_stands(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GString) csv = export_csv(project, ED_TABLE_INTERACTIONS);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(csv->str), "\n", -1);
    g_autoptr(GString) sorted = g_string_new(
        "object,interaction,fun,hunger,need:rest,eat,reason:rest,wash_hands,weight,attenuation,lockout,\n");
    for (guint i = 1, count = g_strv_length(lines); i < count; i++)
        g_string_append_printf(sorted, "%.*s%s\n", (int)(strrchr(lines[i], ',') - lines[i]), lines[i],
                               strrchr(lines[count - i], ','));
    retype(sorted, "sink,wash,,", "sink,wash,1,");
    set(project, "counter/order/hunger", "70");
    assert_merge(project, sorted, 0, "sink.wash fun:  > 1");
}

static void test_damaged_baseline_is_refused(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GString) csv = export_csv(project, ED_TABLE_INTERACTIONS);
    g_string_truncate(csv, csv->len - 5);
    assert_merge_refused(project, csv, "L7", "has been changed");
}

static void rename_to(EdProject *project, const BkNode *node, const char *id) {
    g_assert_true(ed_rename(project, node, id, NULL));
}

static void test_edits_follow_renames(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GString) interactions = export_csv(project, ED_TABLE_INTERACTIONS);
    g_autoptr(GString) needs = export_csv(project, ED_TABLE_NEEDS), numbers = export_csv(project, ED_TABLE_NUMBERS);
    retype(interactions, "counter,order,,60,", "counter,order,,65,");
    retype(needs, "hunger,guest,,,60", "hunger,guest,,,61");
    retype(numbers, "counter/order/eat/over,10m", "counter/order/eat/over,11m");
    set(project, "counter/order/eat", "9");
    const BkNode *counter = ed_project_find(project, BK_KIND_OBJECT, "counter");
    rename_to(project, bk_node_first(counter, "interaction"), "buy");
    rename_to(project, counter, "bar");
    rename_to(project, ed_project_find(project, BK_KIND_NEED, "hunger"), "food");
    assert_merge(project, interactions, 0, "bar.buy food: 60 > 65");
    assert_merge(project, needs, 0, "guest.food start: 60 > 61");
    assert_merge(project, numbers, 0, "bar/buy/eat/over: 10m > 11m");
}

static void test_deleted_row_matters_only_if_tuned(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GString) csv = export_csv(project, ED_TABLE_INTERACTIONS);
    const BkNode *kick = bk_node_find(ed_project_find(project, BK_KIND_OBJECT, "jukebox"), "interaction", "kick");
    ed_project_remove(project, kick);
    assert_merge(project, csv, 0, "");
    retype(csv, "jukebox,kick,1200", "jukebox,kick,12");
    assert_merge_refused(project, csv, "B5", "'kick'");
}

static void test_deleted_column_matters_only_if_tuned(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GString) csv = export_csv(project, ED_TABLE_INTERACTIONS);
    const BkNode *hunger = ed_project_find(project, BK_KIND_NEED, "hunger");
    rename_to(project, hunger, "food");
    ed_project_set(project, hunger, "was", NULL);
    assert_merge(project, csv, 0, "");
    retype(csv, "counter,order,,60,", "counter,order,,65,");
    assert_merge_refused(project, csv, "D3", "'hunger' has left the package");
}

static void test_name_corrected_by_hand_keeps_its_baseline(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autoptr(GString) csv = export_csv(project, ED_TABLE_INTERACTIONS);
    const BkNode *kick = bk_node_find(ed_project_find(project, BK_KIND_OBJECT, "jukebox"), "interaction", "kick");
    ed_project_set(project, kick, "id", "punch");
    set(project, "jukebox/punch/weight", "4");
    retype(csv, "jukebox,kick,1200", "jukebox,punch,12");
    assert_merge(project, csv, 0, "jukebox.punch fun: 1200 > 12");
}

static void test_long_texts_have_a_baseline(void) {
    g_autoptr(EdProject) project = open_diner();
    g_autofree char *story = g_strnfill(30000, 'a');
    set(project, "counter/greeting/en", story);
    g_autoptr(GBytes) book = ed_sheet_export_xlsx(project, ED_TABLE_TRANSLATIONS, NULL);
    g_autoptr(GString) csv = export_csv(project, ED_TABLE_TRANSLATIONS);
    set(project, "counter/greeting/en", "Short");
    g_autofree char *result = import_into(project, g_bytes_get_data(book, NULL), g_bytes_get_size(book));
    g_assert_cmpstr(result, ==, "");
    retype(csv, "aaaa,", "aaab,");
    assert_merge_refused(project, csv, "C7", "the package now has 'Short'");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/merge/untouched-sheet-reverts-nothing", test_untouched_sheet_reverts_nothing);
    g_test_add_func("/merge/three-people-lose-nothing", test_three_people_lose_nothing);
    g_test_add_func("/merge/conflict-shows-all-three-values", test_conflict_shows_all_three_values);
    g_test_add_func("/merge/preference-settles-conflicts-alone", test_preference_settles_conflicts_alone);
    g_test_add_func("/merge/respelling-is-no-change", test_respelling_is_no_change);
    g_test_add_func("/merge/baseline-counts-wherever-it-stands", test_baseline_counts_wherever_it_stands);
    g_test_add_func("/merge/damaged-baseline-is-refused", test_damaged_baseline_is_refused);
    g_test_add_func("/merge/edits-follow-renames", test_edits_follow_renames);
    g_test_add_func("/merge/deleted-row-matters-only-if-tuned", test_deleted_row_matters_only_if_tuned);
    g_test_add_func("/merge/deleted-column-matters-only-if-tuned", test_deleted_column_matters_only_if_tuned);
    g_test_add_func("/merge/name-corrected-by-hand-keeps-its-baseline", test_name_corrected_by_hand_keeps_its_baseline);
    g_test_add_func("/merge/long-texts-have-a-baseline", test_long_texts_have_a_baseline);
    return g_test_run();
}
