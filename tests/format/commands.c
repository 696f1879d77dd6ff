/* `beckon new`, `check`, `pack` and `unpack`, as a user runs them. */
#include "format/support.h"

static void assert_output(Outcome *outcome, const char *expected) {
    g_autofree char *out = output_of(outcome);
    g_assert_cmpstr(out, ==, expected);
}

static void new_makes_a_working_package(void) {
    assert_output(beckon("new", "My Café"),
                  "Created My Café. Next: beckon run 'My Café', or beckon-editor 'My Café'\n");
    assert_output(beckon("check", "My Café"), "0 errors, 0 warnings\n");
    g_autofree char *package = read_text("My Café/package.xml"), *tested = output_of(beckon("test", "My Café"));
    assert_contains(package, "id=\"my_cafe\"");
    assert_contains(tested, "1 passed, 0 failed");
    assert_refusal(beckon("new", "My Café"), 2, "[already-exists]");
}

static void check_accepts_the_cases(void) {
    for (const char *const *name = LIST("food", "guards", "reasons", "threads"); *name; name++)
        assert_output(beckon("check", case_path(*name)), "0 errors, 0 warnings\n");
    assert_output(beckon("check", case_path("reasons"), case_path("addon")), "0 errors, 0 warnings\n");
    /* Cleaning makes a room nicer only by way of its dirt. */
    assert_output(beckon("check", case_path("free_will")), "0 errors, 1 warning\n");
}

static void check_lists_every_fault(void) {
    g_free(output_of(beckon("new", "p")));
    write_text("p/needs/energy.xml", "<need id='energy'\n per_hour='-0,5'/>");
    write_text("p/objects/bed.xml", "<object id='bed'>\n<slot>\n</object>");
    g_autoptr(Outcome) plain = beckon("check", "p/"), json = beckon("check", "--json", "p");
    g_assert_cmpint(plain->status, ==, 1);
    g_assert_true(g_str_has_prefix(plain->err, "p/needs/energy.xml:2: error: '-0,5' seems to have a decimal comma"));
    assert_contains(plain->err, " [decimal-comma]\np/objects/bed.xml:3: error: ");
    g_assert_cmpint(json->status, ==, 1);
    assert_json(json->out,
                ".[0] | [.errors, .warnings, (.diagnostics[] | .file, .line, .severity, .code)] | join(\" \")",
                "2 0 p/needs/energy.xml 2 error decimal-comma p/objects/bed.xml 3 error broken-xml");
    assert_refusal(beckon("check", "absent"), 2, "[cannot-read]");
    assert_refusal(beckon("check", "p/package.xml"), 1, "[not-a-package]");
    assert_refusal(beckon("pack", "p", "-o", "p.beckon"), 1, "[decimal-comma]");
    g_assert_false(g_file_test("p.beckon", G_FILE_TEST_EXISTS));
}

static void pack_and_unpack_keep_every_byte(void) {
    assert_refusal(beckon("pack", case_path("addon"), "-o", "a.beckon"), 1, "[missing-package]");
    assert_output(beckon("pack", case_path("addon"), "-o", "a.beckon", "--with", case_path("reasons")), "");
    assert_output(beckon("unpack", "a.beckon", "-o", "out"), "");
    assert_output(spawn("diff", "-r", "out", case_path("addon")), "");
    assert_refusal(beckon("unpack", "a.beckon", "-o", "out"), 2, "[already-exists]");
    assert_refusal(beckon("unpack", "a.beckon"), 2, "-o DIR");
    assert_refusal(beckon("pack", "out"), 2, "-o FILE");
    assert_refusal(beckon("pack", "out", "-o", "out/package.xml"), 2, "part of the source");
}

void add_command_tests(void) {
    add_scratch_test("/commands/new-makes-a-working-package", new_makes_a_working_package);
    add_scratch_test("/commands/check-accepts-the-cases", check_accepts_the_cases);
    add_scratch_test("/commands/check-lists-every-fault", check_lists_every_fault);
    add_scratch_test("/commands/pack-and-unpack-keep-every-byte", pack_and_unpack_keep_every_byte);
}
