/* Every command that writes: against its own input, a file of another kind, a link, a read-only place and a full disk.
 */
#include "cli/spawn.h"

#include <errno.h>
#include <glib/gstdio.h>

/* Each writes the file "$1". */
static const struct {
    const char *line, *file;
} writers[] = {
    {"pack game -o \"$1\"", "out.beckon"},
    {"run game --for 1m --json --save \"$1\"", "out.save"},
    {"run game --for 1m --json --record \"$1\"", "out.beckon-run"},
    {"sheet export game -o \"$1\"", "out.xlsx"},
    {"sheet export game -o \"$1\"", "out.csv"},
    {"report game --for 10m --seeds 1 -o \"$1\"", "out.html"},
    {"report game --for 10m --seeds 1 -o \"$1\"", "out.json"},
    {"report --merge out.json -o \"$1\"", "out.merged.html"},
    {"tune game --scene aimed --vary counter/price=1..9 --seeds 1..2 -o \"$1\"", "out.tuned.csv"},
};

#define NO_ROOM "trap '' XFSZ; ulimit -f 0; exec"
#define UNPRIVILEGED "exec setpriv --bounding-set=-dac_override,-dac_read_search"

static void shell(const char *script) {
    g_free(output_of(spawn("sh", "-ec", script)));
}

static Outcome *start(const char *how, const char *line, const char *file) {
    g_autofree char *script = g_strjoin(" ", how, "\"$BECKON\"", line, NULL);
    return spawn("sh", "-c", script, "sh", file);
}

static void copy_game(void) {
    g_free(output_of(spawn("cp", "-R", diner_path(), "game")));
    shell("chmod -R u+w game; sed -i 's/format=\"1\"/format=\"2\"/' game/package.xml");
    write_text("game/scenes/aimed.xml", "<scene id='aimed' length='1m'><place id='till' object='counter'/>"
                                        "<aim id='dear' that='till.price' from='3'/></scene>");
}

static void write_all(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++)
        g_free(output_of(start("exec", writers[i].line, writers[i].file)));
}

static char *list_everything(void) {
    return output_of(spawn("sh", "-c", "find . -printf '%p %y %m %l\\n' -type f -exec cksum {} + | sort"));
}

static void assert_harmless(const char *how, const char *line, const char *file, const char *cause) {
    g_autofree char *before = list_everything();
    g_test_message("%s, with %s", line, file);
    assert_refusal(start(how, line, file), 2, cause);
    g_autofree char *after = list_everything();
    g_assert_cmpstr(after, ==, before);
}

static void test_inputs_are_never_written_over(void) {
    copy_game();
    write_all();
    shell("mkdir game/assets; ln -s out.beckon link.csv; ln out.beckon hard.json; ln -s game alias;"
          "ln -s game/assets/new.html dangling.html");
    const char *read = "one of the files that are read", *source = "part of the source";
    assert_harmless("exec", "run out.beckon --save \"$1\"", "./out.beckon", read);
    assert_harmless("exec", "run game --load out.save --save \"$1\"", "out.save", read);
    assert_harmless("exec", "pack out.beckon -o \"$1\"", "out.beckon", read);
    assert_harmless("exec", "pack game --with out.beckon -o \"$1\"", "out.beckon", read);
    assert_harmless("exec", "sheet export out.beckon -o \"$1\"", "link.csv", read);
    assert_harmless("exec", "report game --against out.beckon -o \"$1\"", "hard.json", read);
    assert_harmless("exec", "report --merge out.json -o \"$1\"", "out.json", read);
    assert_harmless("exec", "report game -o \"$1\"", "dangling.html", source);
    assert_harmless("exec", "run game --save \"$1\"", "alias/objects/new.xml", source);
    assert_harmless("exec", "unpack out.beckon -o \"$1\"", "out.beckon", "out.beckon");
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        g_autofree char *asset = g_strconcat("alias/assets/", writers[i].file, NULL);
        if (strstr(writers[i].line, " game "))
            assert_harmless("exec", writers[i].line, asset, source);
    }
    g_free(output_of(beckon("sheet", "export", "game", "-o", "game/tuning.csv")));
}

static void test_other_kinds_are_never_written_over(void) {
    copy_game();
    write_all();
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        g_autofree char *target = g_strconcat("other-", writers[i].file, NULL);
        for (size_t k = 0; k < G_N_ELEMENTS(writers); k++) {
            g_free(output_of(spawn(
                "cp", g_str_has_suffix(target, strrchr(writers[k].file, '.')) ? "game/package.xml" : writers[k].file,
                target)));
            assert_harmless("exec", writers[i].line, target, ", not ");
        }
        g_assert_cmpint(g_unlink(target), ==, 0);
        g_assert_cmpint(g_mkdir(target, 0777), ==, 0);
        assert_harmless("exec", writers[i].line, target, "it is a folder");
        assert_harmless("exec", "new \"$1\"", writers[i].file, writers[i].file);
        assert_harmless("exec", "unpack out.beckon -o \"$1\"", writers[i].file, writers[i].file);
    }
    assert_harmless("exec", "new \"$1\"", "game", "game");
    assert_harmless("exec", "unpack out.beckon -o \"$1\"", "game", "game");
    write_all();
}

static void test_links_and_modes_are_kept(void) {
    copy_game();
    shell("mkdir real");
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        const char *link = writers[i].file;
        g_autofree char *real = g_strconcat("real/", link, NULL);
        g_assert_cmpint(symlink(real, link), ==, 0);
        g_free(output_of(start("exec", writers[i].line, link)));
        for (mode_t mode = 0600; mode <= 0666; mode += 066) {
            GStatBuf before, after;
            g_assert_true(chown(real, 12345, 54321) == 0 || geteuid() != 0 || errno == EINVAL || errno == EPERM);
            g_assert_true(g_chmod(real, mode) == 0 && g_stat(real, &before) == 0);
            g_free(output_of(start("exec", writers[i].line, link)));
            g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK) && g_stat(real, &after) == 0);
            g_assert_cmpuint(after.st_mode, ==, before.st_mode);
            g_assert_cmpuint(after.st_uid, ==, before.st_uid);
            g_assert_cmpuint(after.st_gid, ==, before.st_gid);
        }
    }
}

static void test_saves_go_to_what_was_read(void) {
    shell("mkdir -p far/work; ln -s far/work work");
    copy_game();
    shell("\"$BECKON\" pack game -o far/game.beckon; mv game far/game; ln -s game far/alias; ln -s game.beckon "
          "far/alias.beckon");
    static const char *const names[] = {"../game",           "../game/",       "../alias",
                                        "../work/../game/.", "../game.beckon", "../alias.beckon"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *sheet = g_strdup_printf("path,value\nhunger/per_hour,-%u\n", i + 1);
        write_text("work/s.csv", sheet);
        g_autofree char *first = output_of(start("cd work; export PWD; exec", "sheet import \"$1\" s.csv", names[i]));
        assert_contains(first, "1 value changed");
        g_autofree char *second =
            output_of(beckon("sheet", "import", i < 4 ? "far/game" : "far/game.beckon", "work/s.csv"));
        g_assert_cmpstr(second, ==, "No value differs\n");
    }
    g_autofree char *here = output_of(spawn("sh", "-c", "ls; find far -type l | sort"));
    g_assert_cmpstr(here, ==, "far\nwork\nfar/alias\nfar/alias.beckon\n");
}

static void assert_all_harmless(const char *how, const char *cause) {
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        g_autofree char *fresh = g_strconcat("new-", writers[i].file, NULL);
        assert_harmless(how, writers[i].line, writers[i].file, cause);
        assert_harmless(how, writers[i].line, fresh, cause);
    }
    assert_harmless(how, "new \"$1\"", "fresh", cause);
    assert_harmless(how, "unpack out.beckon -o \"$1\"", "fresh", cause);
    assert_harmless(how, "sheet import \"$1\" s.csv", "game", cause);
    assert_harmless(how, "sheet import \"$1\" s.csv", "out.beckon", cause);
}

static void prepare(void) {
    copy_game();
    write_all();
    write_text("s.csv", "path,value\nhunger/per_hour,-1\ncounter/price,2\n");
}

static void test_full_disk_loses_nothing(void) {
    prepare();
    assert_all_harmless(NO_ROOM, "error");
}

static void test_read_only_is_respected(void) {
    const char *how = geteuid() == 0 ? UNPRIVILEGED : "exec";
    g_autoptr(Outcome) trial = start(how, "--version", "");
    if (trial->status != 0) {
        g_test_skip("root cannot give up its privileges here");
        return;
    }
    prepare();
    shell("chmod a-w out.*");
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++)
        assert_harmless(how, writers[i].line, writers[i].file, "Permission denied");
    shell("chmod -R a-w .");
    assert_all_harmless(how, "error");
    shell("chmod -R u+w .");
}

static void test_pack_names_vanished_ids(void) {
    copy_game();
    g_free(output_of(beckon("pack", "game", "-o", "game.beckon")));
    shell("cp game.beckon first.beckon; sed -i 's/\"jukebox\"/\"radio\"/' game/*/*.xml;"
          "sed -i 's/id=\"price\"/id=\"cost\"/' game/objects/counter.xml; sed -i s/price/cost/ game/scenes/aimed.xml");
    g_autoptr(Outcome) lost = beckon("pack", "game", "-o", "game.beckon");
    g_assert_cmpint(lost->status, ==, 0);
    assert_contains(lost->err, "game.beckon: warning: the object 'jukebox' was in the package that this replaces");
    assert_contains(lost->err, "the attribute 'counter.price'");

    shell("sed -i 's/id=\"radio\"/& was=\"jukebox\"/; s/id=\"cost\"/& was=\"price\"/' game/objects/*.xml");
    g_autoptr(Outcome) followed = beckon("pack", "game", "-o", "first.beckon");
    g_assert_cmpint(followed->status, ==, 0);
    g_assert_cmpstr(followed->err, ==, "");
}

static void test_errors_and_empty_tests_fail(void) {
    write_text("p/package.xml", "<package id='p' format='1' version='1'/>");
    write_text("p/s.xml", "<scene id='s' length='5m'><main><test id='again' that='true' next='again'/></main></scene>");
    assert_refusal(beckon("test", "p"), 1, "nothing to test");
    static const char *const modes[] = {"--seed=1", "--events", "--json", "--profile"};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++)
        assert_refusal(beckon("run", "p", modes[i], "--save", "p.save"), 1, "error event");
    assert_refusal(beckon("report", "p", "--for", "5m", "-o", "p.json"), 1, "error event");
    g_assert_true(g_file_test("p.save", G_FILE_TEST_EXISTS) && g_file_test("p.json", G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/writing/inputs-are-never-written-over", test_inputs_are_never_written_over);
    add_scratch_test("/writing/other-kinds-are-never-written-over", test_other_kinds_are_never_written_over);
    add_scratch_test("/writing/saves-go-to-what-was-read", test_saves_go_to_what_was_read);
    add_scratch_test("/writing/full-disk-loses-nothing", test_full_disk_loses_nothing);
    add_scratch_test("/writing/read-only-is-respected", test_read_only_is_respected);
    add_scratch_test("/writing/pack-names-vanished-ids", test_pack_names_vanished_ids);
    add_scratch_test("/writing/errors-and-empty-tests-fail", test_errors_and_empty_tests_fail);
    add_scratch_test("/writing/links-and-modes-are-kept", test_links_and_modes_are_kept);
    return g_test_run();
}
