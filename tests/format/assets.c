/* Assets: they stay on disk until they are asked for, and are found under the names that systems give them. */
#include "format/stored.h"
#include "tree/accents.h"

#include <glib/gstdio.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkLibrary, bk_library_destroy)

static void write_game(const char *file, const char *text) {
    g_autofree char *path = g_strconcat("game/assets/", file, NULL);
    write_text("game/package.xml", "<package id='p' format='1' version='1'/>");
    write_text("game/fun.xml", "<need id='fun'/>");
    write_text("game/pot.xml", "<object id='pot'><asset id='a' kind='data' file='café.txt'/><interaction id='i'>"
                               "<advertise need='fun' amount='7'/><graph/></interaction></object>");
    write_text(path, text);
}

static void pack_game(const char *text) {
    write_game("café.txt", text);
    g_free(output_of(beckon("pack", "game", "-o", "game.beckon")));
}

static BkLibrary *open_game(const char *path) {
    BkLibrary *library = bk_library_create(NULL);
    bk_library_add_file(library, path);
    g_assert_cmpint(bk_library_link(library), ==, BK_OK);
    return library;
}

static const char *asset_text(const BkLibrary *library) {
    BkAsset asset;
    BkResult result = bk_library_asset(library, "pot", "a", &asset, sizeof asset);
    g_assert_true(result == BK_ERROR_FILE || (result == BK_OK && asset.size == strlen(asset.bytes)));
    return result == BK_OK ? asset.bytes : NULL;
}

static void bytes_last_as_long_as_the_library(void) {
    pack_game("first");
    for (const char *const *path = LIST("game.beckon", "game"); *path; path++) {
        g_autoptr(BkLibrary) library = open_game(*path);
        g_assert_cmpint(g_chdir("game/assets"), ==, 0);
        const char *text = asset_text(library);
        g_assert_cmpint(g_chdir("../.."), ==, 0);
        g_free(output_of(spawn("rm", "-r", *path)));
        g_assert_true(asset_text(library) == text);
        g_assert_cmpstr(text, ==, "first");
    }
}

static void package_outlives_its_file(void) {
    pack_game("first");
    g_autoptr(BkLibrary) shipped_over = open_game("game.beckon");
    pack_game("the second");
    g_autoptr(BkLibrary) removed = open_game("game.beckon");
    g_assert_cmpstr(asset_text(shipped_over), ==, "first");
    g_assert_cmpint(g_remove("game.beckon"), ==, 0);
    g_assert_cmpstr(asset_text(removed), ==, "the second");
}

static void overwritten_asset_reads_as_its_successor(void) {
    pack_game("first");
    run_sql("game.beckon", "CREATE TABLE notes (text)");
    g_autoptr(BkLibrary) packed = open_game("game.beckon"), folder = open_game("game"), late = open_game("game");
    pack_game("the second");
    g_assert_cmpstr(asset_text(packed), ==, "the second");
    g_assert_cmpstr(asset_text(folder), ==, "the second");
    g_assert_cmpint(g_remove("game/assets/café.txt"), ==, 0);
    g_assert_null(asset_text(late));
    write_text("secret", "mine");
    g_assert_cmpint(symlink("../../secret", "game/assets/café.txt"), ==, 0);
    g_assert_null(asset_text(late));
}

static void any_table_gives_its_bytes(void) {
    for (const char *const *sql =
             LIST("UPDATE blob SET data = CAST(data AS TEXT)", "UPDATE blob SET sha256 = CAST(sha256 AS BLOB)",
                  "CREATE TABLE b (sha256 PRIMARY KEY, data) WITHOUT ROWID; INSERT INTO b SELECT * FROM blob;"
                  "DROP TABLE blob; ALTER TABLE b RENAME TO blob");
         *sql; sql++) {
        g_remove("game.beckon");
        pack_game("déjà");
        run_sql("game.beckon", *sql);
        g_autoptr(BkLibrary) library = open_game("game.beckon");
        g_assert_cmpstr(asset_text(library), ==, "déjà");
    }
}

/* AddressSanitizer cannot run under a cap, and has only the chunks to check. */
#ifdef BECKON_SANITIZED
#define CAP "size=3"
#else
#define CAP "size=96; ulimit -d 49152"
#endif

static void large_assets_are_streamed(void) {
    write_game("café.txt", "small");
    static const char script[] = CAP "; set -e; head -c $((size * 1048576 + 17)) /dev/urandom >game/assets/film\n"
                                     "\"$0\" pack game -o game.beckon\n"
                                     "for each in game game.beckon; do\n"
                                     "  \"$0\" run $each --for 1m\n"
                                     "  printf 'object,interaction,fun\\npot,i,9\\n' >sheet.csv\n"
                                     "  \"$0\" sheet import $each sheet.csv\n"
                                     "done\n"
                                     "\"$0\" unpack game.beckon -o again\n"
                                     "grep -q 'amount=.9' again/pot.xml; diff -r game again";
    write_text("game/scene.xml", "<scene id='s'><place object='pot' at='0 0'/></scene>");
    g_free(output_of(spawn("sh", "-c", script, g_getenv("BECKON"))));
}

static void decomposed_name_is_found(void) {
    write_game("cafe\u0301.txt", "from a Mac");
    write_text("game/assets/cafeteria", "between the two, bytewise");
    g_free(output_of(beckon("pack", "game", "-o", "game.beckon")));
    g_autoptr(BkLibrary) folder = open_game("game"), packed = open_game("game.beckon");
    g_assert_cmpstr(asset_text(folder), ==, "from a Mac");
    g_assert_cmpstr(asset_text(packed), ==, "from a Mac");
    write_text("game/assets/café.txt", "as typed");
    g_autoptr(BkLibrary) both = open_game("game");
    g_assert_cmpstr(asset_text(both), ==, "as typed");
}

static void decompositions_are_unicodes(void) {
    for (gunichar character = 1; character < 0x10000; character++) {
        if (!g_unichar_validate(character) || (character >= 0x2000 && character < 0x3000) ||
            (character >= 0xf900 && character < 0xfb00))
            continue;
        char text[8] = "";
        g_unichar_to_utf8(character, text);
        g_autofree char *apart = g_utf8_normalize(text, -1, G_NORMALIZE_NFD), *longer = g_strconcat(apart, "a", NULL);
        if (bk_compare_decomposed(text, apart) != 0 || bk_compare_decomposed(text, longer) >= 0)
            g_error("U+%04X is decomposed wrongly", character);
    }
    g_assert_cmpint(bk_compare_decomposed("é", "è"), >, 0);
}

static void names_alike_but_for_case_do_not_pack(void) {
    static const char *const pairs[][2] = {{"game/assets/a.png", "game/assets/A.png"},
                                           {"game/assets/Łóżko", "game/assets/łóżko"},
                                           {"game/assets/Art/a", "game/assets/art/b"},
                                           {"game/Items/a.xml", "game/items/b.xml"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        write_game("café.txt", "");
        write_text(pairs[i][0], "<item id='a'/>");
        write_text(pairs[i][1], "<item id='b'/>");
        assert_refusal(beckon("pack", "game", "-o", "game.beckon"), 1, "differ only in case");
        g_assert_false(g_file_test("game.beckon", G_FILE_TEST_EXISTS));
        g_free(output_of(spawn("rm", "-r", "game")));
    }
}

void add_asset_tests(void) {
    add_scratch_test("/assets/bytes-last-as-long-as-the-library", bytes_last_as_long_as_the_library);
    add_scratch_test("/assets/package-outlives-its-file", package_outlives_its_file);
    add_scratch_test("/assets/overwritten-asset-reads-as-its-successor", overwritten_asset_reads_as_its_successor);
    add_scratch_test("/assets/any-table-gives-its-bytes", any_table_gives_its_bytes);
    add_scratch_test("/assets/large-assets-are-streamed", large_assets_are_streamed);
    add_scratch_test("/assets/decomposed-name-is-found", decomposed_name_is_found);
    g_test_add_func("/assets/decompositions-are-unicodes", decompositions_are_unicodes);
    add_scratch_test("/assets/names-alike-but-for-case-do-not-pack", names_alike_but_for_case_do_not_pack);
}
