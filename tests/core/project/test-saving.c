/* Saving, changes on disk, drafts, and the packages that one requires. */
#include "core/project/common.h"
#include "core/project/drafts.h"

#include <glib/gstdio.h>

#define REASONS "tests/cases/reasons"

static void run(Outcome *outcome) {
    g_free(output_of(outcome));
}

static void assert_file_has(const char *path, const char *words) {
    g_autofree char *text = read_text(path);
    assert_contains(text, words);
}

static EdFiles *read_disk(const char *path) {
    g_autoptr(BkSource) source = ed_source_read(path, NULL);
    g_assert_nonnull(source);
    return ed_files_from_source(source);
}

/* An edit and its undo in every document, so that each really goes through the writer. */
static void stir(EdProject *project) {
    const BkSource *source = ed_project_get_source(project);
    for (uint32_t i = 0; i < source->documents.count; i++) {
        ed_project_set(project, source->documents.items[i]->root, "x-stirred", "yes");
        ed_project_set(project, source->documents.items[i]->root, "x-stirred", NULL);
    }
}

static void test_opening_and_saving_changes_no_byte(void) {
    for (guint i = 0; all_packages[i]; i++) {
        g_autofree char *file = g_strdup_printf("%u.beckon", i);
        g_autofree char *folder = g_strdup_printf("folder%u", i);
        g_autoptr(EdProject) packed = open_copy(all_packages[i], file);
        g_autofree char *before = output_of(spawn("cksum", file));
        stir(packed);
        save(packed);
        g_autofree char *after = output_of(spawn("cksum", file));
        g_assert_cmpstr(after, ==, before);

        g_assert_true(ed_project_save_as(packed, folder, NULL));
        stir(packed);
        save(packed);
        run(spawn("diff", "-r", "-x", "*.md", folder, g_test_get_filename(G_TEST_DIST, "..", all_packages[i], NULL)));
    }
}

#define git(...)                                                                                                       \
    output_of(spawn("git", "-C", "repo", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", __VA_ARGS__))

static void commit_all(void) {
    g_free(git("add", "-A"));
    g_free(git("commit", "-qm", "Edit"));
}

static EdProject *open_repository(void) {
    EdProject *project = open_copy("samples/house", "repo");
    g_free(git("init", "-q", "-b", "one"));
    commit_all();
    return project;
}

static void test_one_value_changes_one_line(void) {
    g_autoptr(EdProject) project = open_repository();
    const BkNode *toilet = find(project, BK_KIND_OBJECT, "toilet");
    const BkNode *node = toilet;
    while (bk_kind_of(node) != BK_KIND_ADVERTISE)
        node = bk_node_walk(node, toilet);
    ed_project_set_number(project, node, "amount", 12.5);
    save(project);
    g_autofree char *changes = git("diff", "--numstat");
    g_autofree char *expected = g_strdup_printf("1\t1\t%s\n", toilet->document->path);
    g_assert_cmpstr(changes, ==, expected);
}

static void test_comments_and_spelling_survive(void) {
    write_text("p/package.xml", "<package id='p' format='1' version='1.0.0'/>");
    write_text("p/n.xml",
               "<!-- before -->\r\n<need   id='fun'\r\n\tstart='5'>\r\n\t<!-- inside -->\r\n</need>\r\n<!-- after -->");
    g_autoptr(EdProject) project = open_path("p");
    ed_project_set(project, find(project, BK_KIND_NEED, "fun"), "start", "7");
    save(project);
    g_autofree char *text = read_text("p/n.xml");
    g_assert_cmpstr(
        text, ==,
        "<!-- before -->\r\n<need   id='fun'\r\n\tstart='7'>\r\n\t<!-- inside -->\r\n</need>\r\n<!-- after -->");
}

static void edit_on_branch(const char *object, const char *addition) {
    g_autoptr(EdProject) project = open_path("repo");
    g_autofree char *id = ed_id_from_name(addition, "object");
    ed_project_set(project, find(project, BK_KIND_OBJECT, object), "note", "Changed on a branch");
    ed_project_add(project, find(project, BK_KIND_OBJECT, object), NULL, "attribute", "id", id, "type", "flag", NULL);
    ed_project_add_definition(project, "object", id);
    save(project);
    commit_all();
}

static void test_two_branches_merge_without_conflict(void) {
    g_object_unref(open_repository());
    g_free(git("branch", "two"));
    edit_on_branch("toilet", "Hat Stand");
    g_free(git("checkout", "-q", "two"));
    edit_on_branch("shower", "Grandfather Clock");
    g_free(git("merge", "-q", "--no-edit", "one"));

    g_autoptr(EdProject) merged = open_path("repo");
    assert_no_errors(merged);
    find(merged, BK_KIND_OBJECT, "hat_stand");
    find(merged, BK_KIND_OBJECT, "grandfather_clock");
}

static void test_any_text_comes_back(void) {
    static const char text[] = "Tom & \"Jerry\" <b>'s</b> ]]> &amp; \t\n— ü";
    static const char *const places[] = {"folder", "file.beckon"};
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autoptr(EdProject) project = ed_project_new("test");
        const BkNode *object = ed_project_add_definition(project, "object", "thing");
        ed_project_set(project, object, "name", text);
        ed_project_set_text(project, ed_project_add(project, object, NULL, "text", "key", "motto", NULL), text);
        g_assert_true(ed_project_save_as(project, places[i], NULL));
        g_autoptr(EdProject) again = open_path(places[i]);
        assert_no_errors(again);
        g_assert_cmpstr(bk_node_get(find(again, BK_KIND_OBJECT, "thing"), "name"), ==, text);
        g_assert_cmpstr(bk_node_first(find(again, BK_KIND_OBJECT, "thing"), "text")->text, ==, text);
    }
}

static void test_errors_never_stop_a_save(void) {
    static const char *const places[] = {"folder", "file.beckon"};
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autoptr(EdProject) project = open_copy(REASONS, places[i]);
        ed_project_set_document(project, "objects/toilet.xml", "<object id=", 11);
        ed_project_set_document(project, "package.xml", "<pack", 5);
        ed_project_remove(project, find(project, BK_KIND_NEED, "energy"));
        save(project);
        g_autoptr(EdFiles) saved = ed_project_copy_files(project);
        g_autoptr(EdProject) again = open_path(places[i]);
        assert_project_is(again, saved);
    }
}

static void test_a_refused_save_loses_nothing(void) {
    write_text("taken/notes.txt", "mine");
    g_autoptr(EdProject) project = ed_project_new("test");
    ed_project_add_definition(project, "item", "bread");
    g_autoptr(GError) error = NULL;
    g_assert_false(ed_project_save_as(project, "taken", &error));
    assert_contains(error->message, "taken");
    g_assert_true(ed_project_is_modified(project));
    g_assert_null(ed_project_get_path(project));
    assert_file_has("taken/notes.txt", "mine");
}

/* ---- Changes on disk ---- */

#define THEIR_NEED "<need id=\"energy\" note=\"theirs\"/>\n"

static EdDiskState look(EdProject *project) {
    g_autoptr(EdFiles) disk = read_disk(ed_project_get_path(project));
    return ed_project_compare_disk(project, disk, NULL);
}

static void merge(EdProject *project, gboolean keep_mine) {
    g_autoptr(EdFiles) disk = read_disk(ed_project_get_path(project));
    ed_project_merge_disk(project, disk, keep_mine);
}

static void assert_save_is_refused(EdProject *project) {
    g_autoptr(GError) error = NULL;
    ed_project_save(project, &error);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
}

static void test_their_files_join_mine(void) {
    g_autoptr(EdProject) project = open_copy(REASONS, "p");
    ed_project_set(project, find(project, BK_KIND_NEED, "bladder"), "note", "mine");
    g_assert_cmpint(look(project), ==, ED_DISK_SAME);
    write_text("p/needs/energy.xml", THEIR_NEED);
    write_text("p/items/bread.xml", "<item id=\"bread\"/>");
    g_assert_no_errno(g_remove("p/objects/couch.xml"));
    assert_save_is_refused(project);

    g_assert_cmpint(look(project), ==, ED_DISK_CHANGED);
    merge(project, FALSE);
    g_assert_true(ed_project_is_modified(project));
    save(project);
    assert_file_has("p/needs/bladder.xml", "mine");
    assert_file_has("p/needs/energy.xml", "theirs");
    assert_file_has("p/items/bread.xml", "bread");
    g_assert_null(ed_project_find(project, BK_KIND_OBJECT, "couch"));
}

static void test_a_conflict_waits_for_a_choice(void) {
    for (int keep_mine = 0; keep_mine < 2; keep_mine++) {
        const char *path = keep_mine ? "mine.beckon" : "theirs.beckon";
        g_autoptr(EdProject) project = open_copy(REASONS, path);
        g_autoptr(EdProject) theirs = open_path(path);
        ed_project_set(project, find(project, BK_KIND_NEED, "energy"), "note", "mine");
        ed_project_set(theirs, find(theirs, BK_KIND_NEED, "energy"), "note", "theirs");
        save(theirs);
        assert_save_is_refused(project);
        g_assert_cmpint(look(project), ==, ED_DISK_CONFLICT);
        merge(project, keep_mine);
        g_assert_cmpint(ed_project_is_modified(project), ==, keep_mine);
        save(project);
        g_autoptr(EdProject) result = open_path(path);
        g_assert_cmpstr(bk_node_get(find(result, BK_KIND_NEED, "energy"), "note"), ==, keep_mine ? "mine" : "theirs");
    }
}

static void test_a_half_written_file_is_told_apart(void) {
    g_autoptr(EdProject) project = open_copy(REASONS, "p");
    write_text("p/needs/energy.xml", "");
    g_assert_cmpint(look(project), ==, ED_DISK_UNFINISHED);
    write_text("p/needs/energy.xml", "<need id=\"ene");
    g_assert_cmpint(look(project), ==, ED_DISK_UNFINISHED);
    write_text("p/needs/energy.xml", THEIR_NEED);
    g_assert_cmpint(look(project), ==, ED_DISK_CHANGED);
}

/* ---- Drafts ---- */

/* A copy of a draft is what a crash leaves: the same bytes, and no lock. */
static EdDraft *leave_draft(EdProject *project) {
    EdDrafter *drafter = ed_drafter_new(project);
    g_assert_true(ed_drafter_flush(drafter));
    g_autoptr(GPtrArray) while_running = ed_drafts_list();
    g_assert_cmpuint(while_running->len, ==, 0);
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "beckon", "drafts", NULL);
    run(spawn("sh", "-c", "cp \"$0\"/*.draft \"$0\"/left.draft", folder));
    ed_drafter_free(drafter);
    g_autoptr(GPtrArray) drafts = ed_drafts_list();
    g_assert_cmpuint(drafts->len, ==, 1);
    ed_draft_discard(drafts->pdata[0]);
    return g_ptr_array_steal_index(drafts, 0);
}

/* Too large to be loaded on opening. */
static void test_a_large_asset_outlives_its_file(void) {
    g_autofree char *film = g_strnfill(1 << 20, 'f');
    g_object_unref(open_copy(REASONS, "p"));
    write_text("p/assets/film", film);
    g_autoptr(EdProject) folder = open_path("p");
    g_assert_true(ed_project_save_as(folder, "p.beckon", NULL));
    for (const char *const *path = (const char *[]){"p", "p.beckon", NULL}; *path; path++) {
        g_autoptr(EdProject) project = open_path(*path);
        g_autofree char *moved = g_strconcat("moved-", *path, NULL);
        g_assert_true(ed_project_save_as(project, moved, NULL));
        run(spawn("rm", "-r", *path));
        g_assert_cmpint(look(project), ==, ED_DISK_SAME);
        ed_project_set_asset(project, "film", NULL);
        save(project);
        ed_project_undo(project);
        save(project);
        g_autoptr(EdFiles) disk = read_disk(moved);
        g_autoptr(GBytes) bytes = ed_files_load(disk, "assets/film");
        g_assert_true(strcmp(g_bytes_get_data(bytes, NULL), film) == 0);
    }
}

static void test_a_draft_holds_every_kind_of_change(void) {
    g_autoptr(EdProject) project = open_copy("samples/house", "p");
    g_autoptr(GBytes) bytes = g_bytes_new("\0\1\2", 3);
    ed_project_set_asset(project, "new.bin", bytes);
    ed_project_set_asset(project, "toilet.svg", NULL);
    g_assert_true(ed_rename(project, find(project, BK_KIND_NEED, "fun"), "joy", NULL));
    g_autoptr(EdFiles) edited = ed_project_copy_files(project);
    g_autoptr(EdDraft) draft = leave_draft(project);

    g_autoptr(EdProject) again = open_path(draft->path);
    ed_draft_apply(draft, again);
    assert_project_is(again, edited);
    save(again);
}

static void test_a_draft_does_not_overwrite_newer_work(void) {
    g_autoptr(EdProject) project = open_copy(REASONS, "p");
    ed_project_set(project, find(project, BK_KIND_NEED, "energy"), "note", "mine");
    g_autoptr(EdDraft) draft = leave_draft(project);
    write_text("p/needs/energy.xml", THEIR_NEED);

    g_autoptr(EdProject) again = open_path("p");
    ed_draft_apply(draft, again);
    assert_save_is_refused(again);
    g_assert_cmpint(look(again), ==, ED_DISK_CONFLICT);
}

static void test_a_damaged_draft_is_passed_over(void) {
    g_autofree char *path = g_build_filename(g_get_user_state_dir(), "beckon", "drafts", "bad.draft", NULL);
    write_text(path, "not a draft at all");
    g_autoptr(GPtrArray) drafts = ed_drafts_list();
    g_assert_cmpuint(drafts->len, ==, 0);
}

/* ---- Required packages ---- */

static void test_an_add_on_finds_what_it_requires(void) {
    g_autoptr(EdProject) alone = open_copy("samples/house_garden", "garden");
    g_assert_cmpstr(ed_project_find_missing_package(alone), ==, "house");
    g_assert_cmpuint(ed_project_get_problems(alone)->errors, >, 0);
    ed_project_look_in(alone, g_test_get_filename(G_TEST_DIST, "..", "samples", "house", NULL));
    assert_no_errors(alone);

    g_object_unref(open_copy("samples/house", "any name.beckon"));
    g_autoptr(EdProject) beside = open_path("garden");
    g_assert_null(ed_project_find_missing_package(beside));
    assert_no_errors(beside);
}

static void test_a_required_package_is_amended_not_changed(void) {
    g_object_unref(open_copy(REASONS, "base"));
    g_autoptr(EdProject) project = ed_project_new("extra");
    g_assert_true(ed_project_save_as(project, "extra", NULL));
    ed_project_add(project, ed_project_get_package(project), NULL, "requires", "package", "reasons", "version", "1.0",
                   NULL);
    const BkNode *sink = find(project, BK_KIND_OBJECT, "sink");
    ed_project_set(project, sink, "name", "Basin");
    g_assert_null(bk_node_get(sink, "name"));
    g_assert_false(ed_rename(project, sink, "basin", NULL));

    const BkNode *amendment = ed_project_amend(project, sink);
    ed_project_set(project, amendment, "name", "Basin");
    g_assert_true(ed_project_amend(project, sink) == amendment);
    g_assert_false(ed_rename(project, amendment, "basin", NULL));
    assert_no_errors(project);
    g_assert_cmpstr(bk_node_get(bk_model_find(ed_project_get_model(project), BK_KIND_OBJECT, "sink")->merged, "name"),
                    ==, "Basin");

    while (ed_project_undo(project))
        continue;
    g_assert_false(ed_project_contains(project, sink));
}

int main(int argc, char **argv) {
    g_autofree char *state = g_dir_make_tmp("beckon-state-XXXXXX", NULL);
    g_setenv("XDG_STATE_HOME", state, TRUE);
    g_setenv("GIT_CONFIG_GLOBAL", "/dev/null", TRUE);
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/saving/opening-and-saving-changes-no-byte", test_opening_and_saving_changes_no_byte);
    add_scratch_test("/saving/one-value-changes-one-line", test_one_value_changes_one_line);
    add_scratch_test("/saving/comments-and-spelling-survive", test_comments_and_spelling_survive);
    add_scratch_test("/saving/two-branches-merge-without-conflict", test_two_branches_merge_without_conflict);
    add_scratch_test("/saving/any-text-comes-back", test_any_text_comes_back);
    add_scratch_test("/saving/errors-never-stop-a-save", test_errors_never_stop_a_save);
    add_scratch_test("/saving/a-refused-save-loses-nothing", test_a_refused_save_loses_nothing);
    add_scratch_test("/saving/a-large-asset-outlives-its-file", test_a_large_asset_outlives_its_file);
    add_scratch_test("/disk/their-files-join-mine", test_their_files_join_mine);
    add_scratch_test("/disk/a-conflict-waits-for-a-choice", test_a_conflict_waits_for_a_choice);
    add_scratch_test("/disk/a-half-written-file-is-told-apart", test_a_half_written_file_is_told_apart);
    add_scratch_test("/drafts/hold-every-kind-of-change", test_a_draft_holds_every_kind_of_change);
    add_scratch_test("/drafts/do-not-overwrite-newer-work", test_a_draft_does_not_overwrite_newer_work);
    add_scratch_test("/drafts/a-damaged-one-is-passed-over", test_a_damaged_draft_is_passed_over);
    add_scratch_test("/requires/an-add-on-finds-what-it-requires", test_an_add_on_finds_what_it_requires);
    add_scratch_test("/requires/amended-not-changed", test_a_required_package_is_amended_not_changed);
    int status = g_test_run();
    run(spawn("rm", "-rf", "--", state));
    return status;
}
