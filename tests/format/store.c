/* Folders and packages: as people keep them, as other tools leave them, and as a stranger might craft them. */
#include "format/stored.h"
#include "store/sha256.h"

#include <glib/gstdio.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_refused(const char *path, const char *code, const char *words) {
    g_auto(BkProblems) problems = {0};
    BkSource *source;
    g_assert_cmpint(bk_store_read(NULL, path, &source, &problems), !=, BK_OK);
    g_assert_null(source);
    assert_problems(&problems, code, words);
}

static void assert_memory_holds(const char *path, const BkSource *expected) {
    g_autofree char *bytes = NULL;
    gsize size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_auto(BkProblems) problems = {0};
    g_autoptr(BkSource) source = NULL;
    g_assert_cmpint(bk_store_read_memory(NULL, "archive", bytes, size, &source, &problems), ==, BK_OK);
    assert_same(source, expected);
}

static void folder_skips_clutter(void) {
    g_autoptr(BkSource) clean = make_folder();
    g_assert_cmpuint(clean->documents.count, ==, 3);
    g_assert_cmpstr(clean->documents.items[0]->path, ==, "a b/café.xml");
    g_assert_cmpuint(clean->assets.count, ==, 3);
    for (const char *const *name = LIST(
             ".git/a.xml", ".hidden.xml", "a.xml~", "a.xml.bak", "a.xml.orig", "#a.xml#", "README.md",
             "assets/.DS_Store", "assets/Thumbs.db", "assets/one.xml~", "assets/Icon\r", "assets/deep/Icon\r", "Icon\r",
             "assets/gone.png:Zone.Identifier", "assets/empty:com.dropbox.attrs", "package.xml:Zone.Identifier");
         *name; name++) {
        g_autofree char *path = g_build_filename("src", *name, NULL);
        write_text(path, "clutter");
    }
    g_assert_cmpint(symlink("nowhere", "src/.#lock.xml"), ==, 0);
    assert_holds("src/", clean);
}

static void package_keeps_every_byte(void) {
    const char *path = "file:a?b#c%20 é.beckon";
    g_autoptr(BkSource) source = make_package(path);
    assert_holds(path, source);
    assert_memory_holds(path, source);
    g_autoptr(BkSource) packed = read_source(path);
    g_assert_true(bk_source_asset(packed, "one.xml")->blob == bk_source_asset(packed, "deep/two.bin")->blob);
    assert_write(bk_store_write_new_folder, packed, "new/deep/out/", "");
    assert_holds("new/deep/out", source);
    assert_write(bk_store_write_package, packed, "again.beckon", "");
    g_free(output_of(spawn("cmp", path, "again.beckon")));
}

static void blobs_go_by_sha256(void) {
    guchar bytes[200];
    for (size_t size = 0; size < sizeof bytes; size++) {
        char hash[BK_SHA256_TEXT_SIZE];
        bytes[size] = (guchar)(size * 37);
        BkSha256 state = bk_sha256_begin();
        bk_sha256_add(&state, bytes, size / 3);
        bk_sha256_add(&state, bytes + size / 3, size - size / 3);
        bk_sha256_end(&state, hash);
        g_autofree char *expected = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, size);
        g_assert_cmpstr(hash, ==, expected);
    }
}

static ino_t inode_of(const char *path) {
    struct stat status;
    g_assert_cmpint(stat(path, &status), ==, 0);
    return status.st_ino;
}

static void update_writes_what_differs(void) {
    g_autoptr(BkSource) source = make_folder();
    write_text("src/README.md", "mine");
    g_assert_cmpint(chmod("src/package.xml", 0600), ==, 0);
    ino_t untouched = inode_of("src/a b/café.xml");
    bk_node_set(bk_source_document(source, "package.xml")->root, "name", "P");
    g_autoptr(BkDocument) gone = bk_source_document(source, "a-b.XML");
    bk_source_remove(source, gone);
    bk_source_add(source, bk_document_new(NULL, "new/er.xml", "item"));
    bk_source_set_asset(source, "one.xml", NULL, 0);
    bk_source_set_asset(source, "empty", "full", 4);
    assert_write(bk_store_update_folder, source, "src", "");
    assert_holds("src", source);
    g_assert_cmpuint(inode_of("src/a b/café.xml"), ==, untouched);
    struct stat status;
    g_assert_true(stat("src/package.xml", &status) == 0 && (status.st_mode & 0777) == 0600);
    g_autofree char *names = output_of(spawn("ls", "-A", "src"));
    g_assert_nonnull(strstr(names, "README.md"));
    g_assert_null(strstr(names, ".beckon"));
}

static void new_folder_overwrites_nothing(void) {
    g_autoptr(BkSource) source = make_folder();
    write_text("taken/notes.txt", "mine");
    assert_write(bk_store_write_new_folder, source, "taken", "already-exists");
    assert_write(bk_store_write_new_folder, source, "taken/notes.txt", "already-exists");
    assert_write(bk_store_write_package, source, "taken", "cannot-write");
    assert_write(bk_store_write_package, source, "absent/a.beckon", "cannot-write");
    write_text("repository/.git/HEAD", "mine");
    assert_write(bk_store_write_new_folder, source, "repository", "");
    assert_holds("repository", source);
    g_assert_true(g_file_test("repository/.git/HEAD", G_FILE_TEST_EXISTS));
}

static void other_tools_change_nothing(void) {
    static const char *const touches[] = {
        "PRAGMA journal_mode = WAL",
        "PRAGMA page_size = 512; PRAGMA auto_vacuum = FULL; VACUUM; ANALYZE",
        "UPDATE definition SET xml = CAST(xml AS TEXT)",
        "CREATE TABLE notes (text); CREATE INDEX mine ON definition (length(xml)); CREATE VIEW v AS SELECT 1",
        "ALTER TABLE asset ADD COLUMN remark; UPDATE definition SET rowid = 100 - rowid",
        "INSERT INTO blob VALUES ('unused', x'00'); CREATE TRIGGER t AFTER INSERT ON blob BEGIN SELECT 1; END",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(touches); i++) {
        g_autoptr(BkSource) source = make_package("a.beckon");
        run_sql("a.beckon", touches[i]);
        assert_holds("a.beckon", source);
        assert_memory_holds("a.beckon", source);
        g_assert_false(g_file_test("a.beckon-wal", G_FILE_TEST_EXISTS) ||
                       g_file_test("a.beckon-shm", G_FILE_TEST_EXISTS));
    }
}

static void crafted_packages_are_refused(void) {
    static const char *const cases[][3] = {
        {"INSERT INTO definition VALUES ('../out.xml', '')", "unsafe-path", "leads out"},
        {"INSERT INTO definition VALUES ('/out.xml', '')", "unsafe-path", "leads out"},
        {"INSERT INTO definition VALUES ('..\\out.xml', '')", "unsafe-path", "backslash"},
        {"INSERT INTO definition VALUES ('.git/a.xml', '')", "unsafe-path", "hidden"},
        {"INSERT INTO definition VALUES ('run.sh', '')", "unsafe-path", ".xml"},
        {"INSERT INTO definition VALUES ('package.xml/a.xml', '')", "unsafe-path", "inside another"},
        {"UPDATE asset SET path = 'deep/../../x' WHERE path = 'empty'", "unsafe-path", "leads out"},
        {"INSERT INTO definition VALUES (CAST('package.xml' AS BLOB), '')", "damaged-package", "twice"},
        {"INSERT INTO definition VALUES (x'612e786d6c002f', '')", "damaged-package", "NUL"},
        {"UPDATE definition SET xml = 5", "damaged-package", "neither"},
        {"DELETE FROM blob", "damaged-package", "missing"},
        {"DELETE FROM definition", "damaged-package", "package.xml"},
        {"DROP TABLE blob; CREATE VIEW blob AS SELECT 'a' AS sha256, zeroblob(9) AS data", "damaged-package", "plain"},
        {"DROP TABLE blob; CREATE TABLE blob (sha256, data AS (zeroblob(9)))", "damaged-package", "plain"},
        {"ALTER TABLE definition RENAME xml TO other", "damaged-package", "no such column"},
        {"PRAGMA user_version = 3", "newer-format", "update Beckon"},
        {"PRAGMA application_id = 1", "not-a-package", "SQLite file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        bk_source_free(make_package("a.beckon"));
        run_sql("a.beckon", cases[i][0]);
        assert_refused("a.beckon", cases[i][1], cases[i][2]);
    }
}

static void other_files_are_named(void) {
    bk_source_free(make_package("a.beckon"));
    assert_refused("absent", "cannot-read", "No such file");
    assert_refused("src/assets", "not-a-package", "no package.xml");
    assert_refused("src/package.xml", "not-a-package", "folder that holds");
    assert_refused("src/assets/empty", "not-a-package", NULL);
    write_text("pointer", "version https://git-lfs.example/spec/v1\n");
    assert_refused("pointer", "not-a-package", "git lfs pull");
    struct stat whole;
    g_assert_cmpint(stat("a.beckon", &whole), ==, 0);
    for (off_t size = whole.st_size - 1; size > 16; size /= 3) {
        g_assert_cmpint(truncate("a.beckon", size), ==, 0);
        assert_refused("a.beckon", "damaged-package", NULL);
    }
}

static void links_and_pipes_are_refused(void) {
    g_autoptr(BkSource) source = make_folder();
    write_text("outside/mine.xml", "<item id='mine'/>");
    static const char *const links[][2] = {{"../outside/mine.xml", "src/link.xml"},
                                           {"../outside", "src/link"},
                                           {"../../outside/mine.xml", "src/assets/link"}};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        g_assert_cmpint(symlink(links[i][0], links[i][1]), ==, 0);
        assert_refused("src", "unsafe-path", "link");
        assert_write(bk_store_update_folder, source, "src", "unsafe-path");
        g_remove(links[i][1]);
    }
    g_assert_cmpint(mkfifo("src/pipe.xml", 0600), ==, 0);
    assert_refused("src", "cannot-read", "ordinary");
    g_remove("src/pipe.xml");

    write_text("src/.beckon-save/list", "-../outside/mine.xml\n");
    assert_refused("src", "unsafe-path", "did not write");
    assert_write(bk_store_update_folder, source, "src", "unsafe-path");
    write_text("src/.beckon-save/list", "+taken.xml\n");
    g_assert_cmpint(symlink("../../outside/mine.xml", "src/.beckon-save/0"), ==, 0);
    assert_refused("src", "unsafe-path", "link");

    bk_source_set_asset(source, "../../outside/mine.xml", "lost", 4);
    assert_write(bk_store_write_new_folder, source, "out", "unsafe-path");
    g_autofree char *mine = read_text("outside/mine.xml");
    g_assert_cmpstr(mine, ==, "<item id='mine'/>");
}

void add_store_tests(void) {
    add_scratch_test("/store/folder-skips-clutter", folder_skips_clutter);
    add_scratch_test("/store/package-keeps-every-byte", package_keeps_every_byte);
    g_test_add_func("/store/blobs-go-by-sha256", blobs_go_by_sha256);
    add_scratch_test("/store/update-writes-what-differs", update_writes_what_differs);
    add_scratch_test("/store/new-folder-overwrites-nothing", new_folder_overwrites_nothing);
    add_scratch_test("/store/other-tools-change-nothing", other_tools_change_nothing);
    add_scratch_test("/store/crafted-packages-are-refused", crafted_packages_are_refused);
    add_scratch_test("/store/other-files-are-named", other_files_are_named);
    add_scratch_test("/store/links-and-pipes-are-refused", links_and_pipes_are_refused);
}
