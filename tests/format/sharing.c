/* Files that other programs and other people use too: their locks, logs, tables and rights. */
#include "format/stored.h"

#include <glib/gstdio.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

static void execute(sqlite3 *tool, const char *sql) {
    g_assert_cmpint(sqlite3_exec(tool, sql, NULL, NULL, NULL), ==, SQLITE_OK);
}

static sqlite3 *open_tool(const char *path, const char *sql) {
    sqlite3 *tool;
    g_assert_cmpint(sqlite3_open(path, &tool), ==, SQLITE_OK);
    execute(tool, sql);
    return tool;
}

static void assert_query(const char *path, const char *sql, const char *expected) {
    sqlite3 *tool = open_tool(path, "");
    sqlite3_stmt *statement;
    g_assert_cmpint(sqlite3_prepare_v2(tool, sql, -1, &statement, NULL), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_step(statement), ==, SQLITE_ROW);
    g_assert_cmpstr((const char *)sqlite3_column_text(statement, 0), ==, expected);
    sqlite3_finalize(statement);
    sqlite3_close(tool);
}

static void edit(BkSource *source) {
    bk_node_set(bk_source_document(source, "package.xml")->root, "name", "P");
    g_autoptr(BkDocument) gone = bk_source_document(source, "a-b.XML");
    bk_source_remove(source, gone);
    bk_source_add(source, bk_document_new(NULL, "new.xml", "item"));
    bk_source_set_asset(source, "empty", NULL, 0);
    bk_source_set_asset(source, "one.xml", "other", 5);
}

static void log_counts_through_a_link(void) {
    bk_source_free(make_package("a.beckon"));
    g_assert_cmpint(symlink("a.beckon", "link.beckon"), ==, 0);
    sqlite3 *tool = open_tool("a.beckon", "PRAGMA journal_mode = WAL; CREATE TABLE notes AS SELECT 'mine' AS text;"
                                          "DELETE FROM asset WHERE path = 'deep/two.bin'");
    g_autoptr(BkSource) source = read_source("link.beckon");
    g_assert_cmpuint(source->assets.count, ==, 2);
    edit(source);
    assert_write(bk_store_write_package, source, "link.beckon", "");
    execute(tool, "INSERT INTO notes VALUES ('later')");
    sqlite3_close(tool);
    assert_holds("a.beckon", source);
    assert_query("a.beckon", "SELECT group_concat(text) FROM notes", "mine,later");
    g_assert_true(g_file_test("link.beckon", G_FILE_TEST_IS_SYMLINK));
}

static void live_transaction_is_respected(void) {
    g_autoptr(BkSource) source = make_package("a.beckon");
    sqlite3 *tool = open_tool("a.beckon", "BEGIN; DELETE FROM asset");
    assert_holds("a.beckon", source);
    assert_write(bk_store_write_package, source, "a.beckon", "cannot-write");
    g_assert_true(g_file_test("a.beckon-journal", G_FILE_TEST_EXISTS));
    execute(tool, "COMMIT");
    sqlite3_close(tool);
    assert_query("a.beckon", "SELECT count(*) FROM asset", "0");
}

/* A copy that is made in mid-transaction is what a crash leaves. */
static void hot_journal_is_rolled_back(void) {
    g_autoptr(BkSource) source = make_package("a.beckon");
    sqlite3 *tool = open_tool("a.beckon", "BEGIN; DELETE FROM definition; DELETE FROM blob");
    g_assert_cmpint(sqlite3_db_cacheflush(tool), ==, SQLITE_OK);
    g_free(output_of(spawn("sh", "-c", "cp a.beckon b.beckon && cp a.beckon-journal b.beckon-journal")));
    sqlite3_close(tool);
    g_free(output_of(spawn("sh", "-c", "! cmp -s a.beckon b.beckon")));
    assert_holds("b.beckon", source);
    g_assert_false(g_file_test("b.beckon-journal", G_FILE_TEST_EXISTS));
}

static void journal_over_several_files_is_left_alone(void) {
    g_autoptr(BkSource) source = make_package("a.beckon");
    static const char journal[] = "a journal, then the name of a file and the mark: \xd9\xd5\x05\xf9\x20\xa1\x63\xd7";
    write_text("a.beckon-journal", journal);
    g_auto(BkProblems) problems = {0};
    BkSource *read;
    g_assert_cmpint(bk_store_read(NULL, "a.beckon", &read, &problems), ==, BK_ERROR_FILE);
    assert_problems(&problems, "cannot-read", "in that program");
    assert_write(bk_store_write_package, source, "a.beckon", "cannot-write");
    g_autofree char *left = read_text("a.beckon-journal");
    g_assert_cmpstr(left, ==, journal);
}

static void additions_are_kept(void) {
    static const char *const cases[][3] = {
        {"CREATE TABLE notes AS SELECT 'mine' AS text", "SELECT text FROM notes", "mine"},
        {"ALTER TABLE definition ADD COLUMN owner; UPDATE definition SET owner = 'ann'",
         "SELECT owner FROM definition WHERE path = 'package.xml'", "ann"},
        {"ALTER TABLE asset ADD COLUMN licence; UPDATE asset SET licence = 'CC0'",
         "SELECT licence FROM asset WHERE path = 'one.xml'", "CC0"},
        {"CREATE VIEW paths AS SELECT path FROM definition", "SELECT count(*) FROM paths", "3"},
        {"CREATE TRIGGER t AFTER UPDATE ON definition BEGIN DELETE FROM asset; END",
         "SELECT name FROM sqlite_master WHERE type = 'trigger'", "t"},
        {"INSERT INTO blob VALUES ('mine', 'text')", "SELECT count(*) FROM blob", "3"},
        {"PRAGMA journal_mode = WAL", "PRAGMA journal_mode", "wal"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BkSource) source = make_package("a.beckon");
        run_sql("a.beckon", cases[i][0]);
        edit(source);
        assert_write(bk_store_write_package, source, "a.beckon", "");
        assert_holds("a.beckon", source);
        assert_query("a.beckon", cases[i][1], cases[i][2]);
    }
}

static void packing_again_gives_the_same_bytes(void) {
    g_autoptr(BkSource) source = make_package("a.beckon");
    edit(source);
    assert_write(bk_store_write_package, source, "a.beckon", "");
    assert_write(bk_store_write_package, source, "b.beckon", "");
    g_free(output_of(spawn("cmp", "a.beckon", "b.beckon")));
}

static void only_rubble_is_replaced(void) {
    g_autoptr(BkSource) source = make_package("a.beckon");
    g_assert_cmpint(truncate("a.beckon", 5000), ==, 0);
    assert_write(bk_store_write_package, source, "a.beckon", "");
    assert_holds("a.beckon", source);
    run_sql("theirs.db", "CREATE TABLE scores AS SELECT 7");
    assert_write(bk_store_write_package, source, "theirs.db", "cannot-write");
    assert_query("theirs.db", "SELECT * FROM scores", "7");
}

/* Only root can give files away; anyone else sees that they stay theirs. */
static void owner_and_mode_are_kept(void) {
    g_autoptr(BkSource) source = make_package("a.beckon");
    uid_t owner = geteuid() == 0 ? 1234 : geteuid();
    gid_t group = geteuid() == 0 ? 5678 : getegid();
    const char *const *paths = LIST("a.beckon", "src/package.xml", "src/assets/one.xml");
    for (const char *const *path = paths; *path; path++)
        g_assert_true(chown(*path, owner, group) == 0 && chmod(*path, 0640) == 0);
    edit(source);
    assert_write(bk_store_write_package, source, "a.beckon", "");
    assert_write(bk_store_update_folder, source, "src", "");
    for (const char *const *path = paths; *path; path++) {
        struct stat status;
        g_assert_cmpint(stat(*path, &status), ==, 0);
        g_assert_true(status.st_uid == owner && status.st_gid == group && (status.st_mode & 0777) == 0640);
    }
}

static void edit_after_a_cut_save_counts(void) {
    bk_source_free(make_folder());
    write_text("src/.beckon-save/list", "+new.xml\tabsent\n+late.xml\tabsent\n-back.xml\tabsent\n");
    write_text("src/.beckon-save/0", "<item id='saved'/>");
    write_text("src/.beckon-save/1", "<item id='saved'/>");
    write_text("src/late.xml", "<item id='later'/>");
    write_text("src/back.xml", "<item id='back'/>");
    g_autoptr(BkSource) read = read_source("src");
    assert_write(bk_store_update_folder, read, "src", "");
    g_autofree char *all =
        output_of(spawn("cat", "src/new.xml", "src/late.xml", "src/late.xml.cut-short~", "src/back.xml"));
    g_assert_cmpstr(all, ==, "<item id='saved'/><item id='later'/><item id='saved'/><item id='back'/>");
    assert_holds("src", read);
}

static void old_package_keeps_its_code_page(void) {
    g_autoptr(BkSource) source = make_package("a.beckon");
    static const char text[] = "<item id='b' name='Caf\xe9 \x80'/>";
    run_sql(
        "a.beckon",
        "INSERT INTO definition VALUES ('b.xml', CAST('<item id=''b'' name=''Caf' || x'e92080' || '''/>' AS BLOB))");
    g_autoptr(BkSource) old = read_source("a.beckon");
    g_assert_cmpstr(bk_node_get(bk_source_document(old, "b.xml")->root, "name"), ==, "Café €");
    assert_write(bk_store_write_new_folder, old, "unpacked", "");
    assert_holds("unpacked", old);

    run_sql("a.beckon", "PRAGMA user_version = 2");
    g_autoptr(BkSource) newer = read_source("a.beckon");
    g_assert_null(bk_source_document(newer, "b.xml")->root);
    bk_source_add(source, bk_xml_read(NULL, "b.xml", text, strlen(text)));
    assert_write(bk_store_write_package, source, "b.beckon", "encoding");
}

static void version_is_the_contents(void) {
    g_autoptr(BkSource) source = make_package("a.beckon");
    assert_query("a.beckon", "PRAGMA user_version", "1");
    bk_node_set(bk_source_document(source, "package.xml")->root, "format", "2");
    assert_write(bk_store_write_package, source, "a.beckon", "");
    assert_query("a.beckon", "PRAGMA user_version", "2");
}

void add_sharing_tests(void) {
    add_scratch_test("/sharing/log-counts-through-a-link", log_counts_through_a_link);
    add_scratch_test("/sharing/live-transaction-is-respected", live_transaction_is_respected);
    add_scratch_test("/sharing/hot-journal-is-rolled-back", hot_journal_is_rolled_back);
    add_scratch_test("/sharing/journal-over-several-files-is-left-alone", journal_over_several_files_is_left_alone);
    add_scratch_test("/sharing/additions-are-kept", additions_are_kept);
    add_scratch_test("/sharing/packing-again-gives-the-same-bytes", packing_again_gives_the_same_bytes);
    add_scratch_test("/sharing/only-rubble-is-replaced", only_rubble_is_replaced);
    add_scratch_test("/sharing/owner-and-mode-are-kept", owner_and_mode_are_kept);
    add_scratch_test("/sharing/edit-after-a-cut-save-counts", edit_after_a_cut_save_counts);
    add_scratch_test("/sharing/old-package-keeps-its-code-page", old_package_keeps_its_code_page);
    add_scratch_test("/sharing/version-is-the-contents", version_is_the_contents);
}
