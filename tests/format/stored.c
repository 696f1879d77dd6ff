/* A small source on disk, for the tests of the store. */
#include "format/stored.h"

#include <glib/gstdio.h>

void assert_write(Write *write, const BkSource *source, const char *path, const char *code) {
    g_auto(BkProblems) problems = {0};
    BkResult result = write(source, path, &problems);
    assert_problems(&problems, code, NULL);
    g_assert_cmpint(result == BK_OK, ==, !*code);
}

void assert_same(const BkSource *a, const BkSource *b) {
    g_autofree char *one = contents_of(a), *other = contents_of(b);
    g_assert_cmpstr(one, ==, other);
}

void assert_holds(const char *path, const BkSource *expected) {
    g_autoptr(BkSource) source = read_source(path);
    assert_same(source, expected);
}

BkSource *make_folder(void) {
    write_text("src/package.xml", "<package id='p' format='1' version='1'/>\n");
    write_text("src/a b/café.xml", "<item id='a'/>\r\n");
    write_text("src/a-b.XML", "<broken");
    write_text("src/assets/one.xml", "same");
    write_text("src/assets/deep/two.bin", "same");
    write_text("src/assets/empty", "");
    return read_source("src");
}

BkSource *make_package(const char *path) {
    BkSource *source = make_folder();
    g_remove(path);
    assert_write(bk_store_write_package, source, path, "");
    return source;
}
