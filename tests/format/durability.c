/* At each step of writing, the process is killed, the disk fills up, or writing is denied. What is on disk must then be
 * the old version or the new, whole, and doing it again must work. */
#include "format/support.h"

#include <sys/wait.h>
#include <unistd.h>

typedef struct Writing {
    const char *name;
    const char *result;  /* what it writes, under work/ */
    const char *before;  /* what is copied there first, or null */
    const char *line[7]; /* of `beckon`; empty for the editor's way of saving */
} Writing;

static const Writing writings[] = {
    {"pack", "work/a.beckon", "old.beckon", {"pack", "new", "-o", "work/a.beckon"}},
    {"unpack", "work/out", NULL, {"unpack", "old.beckon", "-o", "work/out"}},
    {"unpack-into-an-empty-folder", "work", NULL, {"unpack", "old.beckon", "-o", "work"}},
    {"sheet-import-into-a-folder", "work/src", "old", {"sheet", "import", "work/src", "sheet.csv"}},
    {"sheet-import-into-a-package", "work/a.beckon", "old.beckon", {"sheet", "import", "work/a.beckon", "sheet.csv"}},
    {"save-a-folder", "work/src", "old", {NULL}},
};

int save_as_the_editor_does(const char *from, const char *to) {
    g_autoptr(BkSource) source = read_source(from);
    g_auto(BkProblems) problems = {0};
    return bk_store_update_folder(source, to, &problems) == BK_OK ? 0 : 2;
}

static void write_version(const char *folder, const char *extra, int amount) {
    const char *object =
        "<object id='%c'><interaction id='i'><advertise need='fun' amount='%d'/><graph/></interaction></object>";
    const char *const files[][2] = {{"package.xml", "<package id='p' format='1' version='1'/>"},
                                    {"fun.xml", "<need id='fun'/>"},
                                    {extra, "<item id='extra'/>"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(folder, files[i][0], NULL);
        write_text(path, files[i][1]);
    }
    for (int id = 'a'; id <= 'b'; id++) {
        g_autofree char *path = g_strdup_printf("%s/objects/%c.xml", folder, id),
                        *text = g_strdup_printf(object, id, amount);
        write_text(path, text);
    }
}

/* Null if there is no package at all. */
static char *version_at(const char *path) {
    g_auto(BkProblems) problems = {0};
    g_autoptr(BkSource) source = NULL;
    if (bk_store_read(NULL, path, &source, &problems) == BK_OK)
        return contents_of(source);
    g_autofree char *visible = output_of(spawn("ls", "work"));
    g_assert_cmpstr(visible, ==, "");
    return NULL;
}

static void reset(const Writing *writing) {
    g_free(output_of(spawn("sh", "-c", "rm -rf work && mkdir work && if [ -n \"$0\" ]; then cp -r \"$0\" \"$1\"; fi",
                           writing->before ? writing->before : "", writing->result)));
}

/* Returns whether the step was reached. */
static bool run_with_fault(const Writing *writing, const char *mode, int step, bool *succeeded) {
    g_autofree char *number = g_strdup_printf("%d", step), *self = g_file_read_link("/proc/self/exe", NULL),
                    *err = NULL;
    const char *sanitizer = g_getenv("ASAN_OPTIONS");
    /* Looking for leaks takes longer than all the rest. */
    g_autofree char *options =
        g_strconcat(sanitizer ? sanitizer : "", ":verify_asan_link_order=0:detect_leaks=0", NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LD_PRELOAD", g_getenv("FAULTS"), TRUE);
    environment = g_environ_setenv(environment, "ASAN_OPTIONS", options, TRUE);
    environment = g_environ_setenv(environment, "FAULT_MODE", mode, TRUE);
    environment = g_environ_setenv(environment, "FAULT_STEP", number, TRUE);
    const char *line[G_N_ELEMENTS(writing->line) + 2] = {self, "--save", "new", writing->result};
    if (writing->line[0]) {
        line[0] = g_getenv("BECKON");
        memcpy(line + 1, writing->line, sizeof writing->line);
    }
    int status;
    g_assert_true(g_spawn_sync(NULL, (char **)line, environment, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &err,
                               &status, NULL));
    g_assert_true(WIFEXITED(status) ? WEXITSTATUS(status) <= 2 : WTERMSIG(status) == SIGKILL);
    *succeeded = status == 0;
    return strstr(err, "fault reached");
}

static char *run_to_the_end(const Writing *writing) {
    bool succeeded;
    g_assert_false(run_with_fault(writing, "kill", G_MAXINT, &succeeded));
    g_assert_true(succeeded);
    return version_at(writing->result);
}

static void survives_each_step(const Writing *writing) {
    write_version("old", "gone.xml", 1);
    write_version("new", "items/come.xml", 2);
    write_text("old/assets/gone.txt", "old");
    write_text("new/assets/deep/come.txt", "new");
    g_free(output_of(beckon("pack", "old", "-o", "old.beckon")));
    write_text("sheet.csv", "object,interaction,fun\na,i,2\nb,i,2\n");
    reset(writing);
    g_autofree char *old = version_at(writing->result), *new = run_to_the_end(writing);
    g_assert_cmpstr(old, !=, new);
    for (const char *const *mode = LIST("kill", "full", "denied"); *mode; mode++) {
        int step = 1;
        bool succeeded;
        for (reset(writing); run_with_fault(writing, *mode, step, &succeeded); reset(writing), step++) {
            g_autofree char *now = version_at(writing->result);
            if (succeeded || g_strcmp0(now, old) != 0)
                g_assert_cmpstr(now, ==, new);
            if (!succeeded && !g_str_equal(*mode, "kill")) /* who is told of a failure has the old version */
                g_assert_cmpstr(now, ==, old);
            /* A new folder is never written over, and a sheet that changes nothing writes nothing. */
            if (writing->line[0] && g_strcmp0(now, new) == 0)
                continue;
            g_autofree char *retried = run_to_the_end(writing);
            g_assert_cmpstr(retried, ==, new);
            g_assert_false(g_file_test("work/src/.beckon-save", G_FILE_TEST_EXISTS));
        }
        g_assert_cmpint(step, >, 5);
        g_test_message("%s: %s at each of %d steps", writing->name, *mode, step - 1);
    }
}

static void run_named_writing(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(writings); i++)
        if (g_str_equal(strrchr(g_test_get_path(), '/') + 1, writings[i].name))
            survives_each_step(&writings[i]);
}

/* The system's own refusal, for which root has to become someone else. */
static void read_only_folder_stays_whole(void) {
    write_version("old", "gone.xml", 1);
    write_version("new", "come.xml", 2);
    g_free(output_of(spawn("sh", "-c", "chmod -R a+rwX . && chmod a-w old/objects")));
    g_autofree char *before = version_at("old");
    pid_t child = fork();
    if (!child)
        _exit(geteuid() == 0 && setuid(65534) != 0 ? 77 : save_as_the_editor_does("new", "old"));
    int status;
    g_assert_cmpint(waitpid(child, &status, 0), ==, child);
    g_free(output_of(spawn("chmod", "u+w", "old/objects")));
    if (WEXITSTATUS(status) == 77) {
        g_test_skip("root cannot become another user here");
        return;
    }
    g_assert_cmpint(WEXITSTATUS(status), ==, 2);
    g_autofree char *after = version_at("old"), *names = output_of(spawn("ls", "-A", "old"));
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpstr(names, ==, "fun.xml\ngone.xml\nobjects\npackage.xml\n");
}

void add_durability_tests(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(writings); i++) {
        g_autofree char *path = g_strconcat("/durability/", writings[i].name, NULL);
        add_scratch_test(path, run_named_writing);
    }
    add_scratch_test("/durability/read-only-folder-stays-whole", read_only_folder_stays_whole);
}
