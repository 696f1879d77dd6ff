/* `beckon sheet`, with real files and a real spreadsheet. */
#include "cli/spawn.h"

static const char *const tables[] = {"interactions", "needs", "attributes", "translations", "numbers"};

static void copy_package(const char *path) {
    g_free(output_of(spawn("rm", "-rf", "mine")));
    g_free(output_of(spawn("cp", "-R", path, "mine")));
    g_free(output_of(spawn("chmod", "-R", "u+w", "mine")));
}

static void assert_changes_nothing(const char *original, const char *sheet) {
    g_autoptr(Outcome) outcome = beckon("sheet", "import", "mine", sheet);
    g_assert_cmpstr(outcome->err, ==, "");
    g_assert_cmpstr(outcome->out, ==, "No value differs\n");
    g_free(output_of(spawn("diff", "-r", original, "mine")));
}

/* Writes all.xlsx, and TABLE.csv for each table. */
static void export_all(void) {
    g_free(output_of(beckon("sheet", "export", "mine", "-o", "all.xlsx")));
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *file = g_strconcat(tables[i], ".csv", NULL);
        g_free(output_of(beckon("sheet", "export", "mine", "--table", tables[i], "-o", file)));
    }
}

static void assert_tables_change_nothing(const char *original, const char *prefix, const char *suffix) {
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *file = g_strconcat(prefix, tables[i], suffix, NULL);
        assert_changes_nothing(original, file);
    }
}

static void test_round_trip_changes_no_byte(void) {
    const char *packages[] = {diner_path(), g_test_get_filename(G_TEST_DIST, "..", "samples", "house", NULL),
                              g_test_get_filename(G_TEST_DIST, "..", "samples", "colony", NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(packages); i++) {
        copy_package(packages[i]);
        export_all();
        assert_changes_nothing(packages[i], "all.xlsx");
        assert_tables_change_nothing(packages[i], "", ".csv");
    }
}

#define libreoffice(profile, ...) g_free(output_of(spawn("soffice", profile, "--headless", __VA_ARGS__)))

static void test_round_trip_through_libreoffice(void) {
    g_autofree char *program = g_find_program_in_path("soffice");
    if (!program) {
        g_test_skip("LibreOffice is not installed");
        return;
    }
    copy_package(diner_path());
    export_all();
    g_autofree char *here = g_get_current_dir(), *uri = g_filename_to_uri(here, NULL, NULL);
    g_autofree char *profile = g_strdup_printf("-env:UserInstallation=%s/profile", uri);
    libreoffice(profile, "--convert-to", "xlsx", "--outdir", "saved", "all.xlsx");
    assert_changes_nothing(diner_path(), "saved/all.xlsx");

    /* Each worksheet, with semicolons and in UTF-16. */
    libreoffice(profile, "--convert-to",
                "csv:Text - txt - csv (StarCalc):59,34,65535,1,,0,false,true,false,false,false,-1", "--outdir", "saved",
                "all.xlsx");
    assert_tables_change_nothing(diner_path(), "saved/all-", ".csv");

    write_text("typed.csv", "object,interaction,fun\njukebox,play,=61/2\n");
    write_text("date.csv", "object,interaction,fun\njukebox,play,2024-05-01\n");
    libreoffice(profile, "--infilter=CSV:44,34,76", "--convert-to", "xlsx", "--outdir", "saved", "interactions.csv",
                "needs.csv", "attributes.csv", "translations.csv", "numbers.csv", "typed.csv", "date.csv");
    assert_tables_change_nothing(diner_path(), "saved/", ".xlsx");
    assert_refusal(beckon("sheet", "import", "mine", "saved/date.xlsx"), 1, "into a date");
    g_autofree char *changes = output_of(beckon("sheet", "import", "mine", "saved/typed.xlsx"));
    g_assert_cmpstr(changes, ==, "jukebox.play fun: 22.50 → 30.5\n1 value changed\n");

    /* The baseline has come through, so none of them takes that change back. */
    static const char *const older[] = {"saved/all.xlsx", "saved/all-interactions.csv", "saved/interactions.xlsx"};
    for (size_t i = 0; i < G_N_ELEMENTS(older); i++) {
        g_autofree char *kept = output_of(beckon("sheet", "import", "mine", older[i]));
        g_assert_cmpstr(kept, ==,
                        "jukebox.play fun: stays 30.5, which is newer than the sheet's 22.50\nNo value changed\n");
    }
}

static void test_one_value_changes_one_line(void) {
    copy_package(diner_path());
    write_text("sheet.csv", "object,interaction,hunger,remarks\ncounter,order,75,tastier\n");
    g_autofree char *planned = output_of(beckon("sheet", "import", "mine", "sheet.csv", "--dry-run"));
    g_assert_cmpstr(planned, ==, "counter.order hunger: 60 → 75\n1 value would change\n");
    g_free(output_of(spawn("diff", "-r", diner_path(), "mine")));

    assert_refusal(beckon("sheet", "import", "mine", "sheet.csv"), 0, "sheet.csv:1: warning: D1: the column 'remarks'");
    g_autoptr(Outcome) diff = spawn("diff", "-r", diner_path(), "mine");
    g_assert_cmpstr(strchr(diff->out, '\n'), ==,
                    "\n13c13\n<     <advertise need=\"hunger\" amount=\"60\"/>\n---\n"
                    ">     <advertise need=\"hunger\" amount=\"75\"/>\n");
}

static void test_options_settle_conflicts_and_encodings(void) {
    copy_package(diner_path());
    g_free(output_of(beckon("sheet", "export", "mine", "-o", "sheet.csv")));
    g_free(output_of(spawn("sed", "-i", "s/^counter,order,,60/counter,order,,65/", "sheet.csv")));
    g_free(output_of(spawn("sed", "-i", "s/amount=\"60\"\\//amount=\"70\"\\//", "mine/objects/counter.xml")));
    assert_refusal(beckon("sheet", "import", "mine", "sheet.csv"), 1, "--prefer sheet");
    g_autofree char *settled = output_of(beckon("sheet", "import", "mine", "sheet.csv", "--prefer", "sheet"));
    g_assert_cmpstr(settled, ==, "counter.order hunger: 70 → 65\n1 value changed\n");

    write_text("polish.csv", "object,key,pl\nbooth,name,\xA3\xF3\xBFko\n");
    assert_refusal(beckon("sheet", "import", "mine", "polish.csv"), 1, "--encoding");
    assert_refusal(beckon("sheet", "import", "mine", "polish.csv", "--encoding", "polish"), 2, "not 'polish'");
    g_autofree char *named = output_of(beckon("sheet", "import", "mine", "polish.csv", "--encoding", "windows-1250"));
    assert_contains(named, "→ Łóżko\n");
}

static void test_imports_into_a_package_file(void) {
    g_free(output_of(beckon("pack", diner_path(), "-o", "diner.beckon")));
    write_text("sheet.csv", "need,per_hour\nfun,-7\n");
    g_free(output_of(beckon("sheet", "import", "diner.beckon", "sheet.csv")));
    g_free(output_of(beckon("sheet", "export", "diner.beckon", "--table", "needs", "-o", "needs.csv")));
    g_autofree char *needs = read_text("needs.csv");
    assert_contains(needs, "\nfun,,0,100,,-7,");
}

static void test_addon_has_only_its_own_rows(void) {
    g_free(output_of(beckon("sheet", "export", case_path("reasons"), case_path("addon"), "-o", "addon.csv")));
    g_autofree char *sheet = read_text("addon.csv");
    assert_contains(sheet,
                    "object,interaction,bladder,energy,sleep,urinate,wash_hands,weight,attenuation,lockout,(baseline)\n"
                    "bed,wet,,,,15,,1,0.1,0,");
    g_assert_null(strstr(sheet, "toilet"));
}

static void test_errors_are_all_told_and_nothing_changes(void) {
    copy_package(diner_path());
    write_text("sheet.csv", "object,interaction,fun\njukebox,play,1\njukebox,kick,lots\npiano,play,2\n");
    g_autoptr(Outcome) outcome = beckon("sheet", "import", "mine", "sheet.csv");
    g_assert_cmpint(outcome->status, ==, 1);
    g_assert_cmpstr(outcome->out, ==, "");
    assert_contains(outcome->err, "sheet.csv:3: error: C3 (jukebox.kick fun): 'lots' is not a number");
    assert_contains(outcome->err, "sheet.csv:4: error: A4: there is no object 'piano'");
    g_free(output_of(spawn("diff", "-r", diner_path(), "mine")));
}

#define with_no_room(command) spawn("sh", "-c", "trap '' XFSZ; ulimit -f 0; exec \"$BECKON\" " command)

static void test_failed_write_loses_nothing(void) {
    copy_package(diner_path());
    const char *sheet = "object,interaction,weight\ncounter,order,2\njukebox,play,3\n";
    write_text("sheet.csv", sheet);
    assert_refusal(with_no_room("sheet import mine sheet.csv"), 2, "mine");
    g_free(output_of(spawn("diff", "-r", diner_path(), "mine")));
    assert_refusal(with_no_room("sheet export mine -o sheet.csv"), 2, "cannot write sheet.csv");
    g_autofree char *kept = read_text("sheet.csv");
    g_assert_cmpstr(kept, ==, sheet);
}

static void test_bad_usage(void) {
    assert_refusal(beckon("sheet", "print", diner_path()), 2, "export or import");
    assert_refusal(beckon("sheet", "export", diner_path()), 2, "-o FILE.xlsx");
    assert_refusal(beckon("sheet", "export", diner_path(), "-o", "a.ods"), 2, "-o FILE.xlsx");
    assert_refusal(beckon("sheet", "export", diner_path(), "-o", "a.csv", "--table", "chairs"), 2, "'chairs'");
    assert_refusal(beckon("sheet", "export", diner_path(), "-o", "nowhere/a.csv"), 2, "cannot write nowhere/a.csv");
    assert_refusal(beckon("sheet", "export", "nowhere", "-o", "a.csv"), 2, "nowhere");
    assert_refusal(beckon("sheet", "import", diner_path()), 2, "then the sheet");
    assert_refusal(beckon("sheet", "import", diner_path(), "nowhere.csv"), 2, "cannot read nowhere.csv");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/sheet/round-trip-changes-no-byte", test_round_trip_changes_no_byte);
    add_scratch_test("/sheet/round-trip-through-libreoffice", test_round_trip_through_libreoffice);
    add_scratch_test("/sheet/one-value-changes-one-line", test_one_value_changes_one_line);
    add_scratch_test("/sheet/options-settle-conflicts-and-encodings", test_options_settle_conflicts_and_encodings);
    add_scratch_test("/sheet/imports-into-a-package-file", test_imports_into_a_package_file);
    add_scratch_test("/sheet/addon-has-only-its-own-rows", test_addon_has_only_its_own_rows);
    add_scratch_test("/sheet/errors-are-all-told-and-nothing-changes", test_errors_are_all_told_and_nothing_changes);
    add_scratch_test("/sheet/failed-write-loses-nothing", test_failed_write_loses_nothing);
    add_scratch_test("/sheet/bad-usage", test_bad_usage);
    return g_test_run();
}
