/* Steps, undo and redo. */
#include "core/project/common.h"

#define REASONS "tests/cases/reasons"

enum { SEQUENCES = 12, EDITS = 400 };

/* ---- Random edits ---- */

#define PICK(random, array) (array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))]

static const char *const values[] = {NULL,       "",           "1",     "0.5",   "a < b & \"c\" > 'd'",
                                     " spaced ", "two\nlines", "Grüße", "toilet"};

static const BkDocument *pick_document(EdProject *project, GRand *random) {
    const BkSource *source = ed_project_get_source(project);
    /* Half of all edits go to a few documents, so that they pile up on the same nodes. */
    uint32_t range = g_rand_boolean(random) ? MIN(3, source->documents.count) : source->documents.count;
    return source->documents.items[g_rand_int_range(random, 0, (int)range)];
}

static BkNode *pick_child(const BkNode *parent, GRand *random) {
    BkNode *picked = NULL;
    int seen = 1;
    for (BkNode *child = parent->first_child; child; child = child->next)
        if (g_rand_int_range(random, 0, ++seen) == 0)
            picked = child;
    return picked;
}

static BkNode *pick_element(EdProject *project, GRand *random) {
    BkNode *root = pick_document(project, random)->root, *picked = NULL;
    int seen = 0;
    for (BkNode *node = root; node; node = bk_node_walk(node, root))
        if (g_rand_int_range(random, 0, ++seen) == 0)
            picked = node;
    return picked;
}

static void edit_tree(EdProject *project, GRand *random, BkNode *node) {
    static const char *const attributes[] = {"id", "name", "note", "need", "next", "x-mine"};
    static const char *const elements[] = {"slot", "wait", "advertise", "text"};
    BkNode *child = pick_child(node, random);
    BkNode *other = pick_element(project, random);
    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
        ed_project_set(project, node, PICK(random, attributes), PICK(random, values));
        break;
    case 1:
        if (node->attribute_count > 0)
            ed_project_set(project, node,
                           node->attributes[g_rand_int_range(random, 0, (int)node->attribute_count)].name,
                           PICK(random, values));
        break;
    case 2:
        ed_project_add(project, node, child, PICK(random, elements), "id", PICK(random, values), NULL);
        break;
    case 3:
        if (other && other->parent && !node->parent)
            ed_project_add_copy(project, node, child, other);
        break;
    case 4:
        ed_project_move(project, child, pick_child(node, random));
        break;
    case 5:
        ed_project_remove(project, child);
        break;
    case 6:
        ed_project_set_text(project, child && child->type == BK_NODE_COMMENT ? child : node, PICK(random, values));
        break;
    default:
        ed_project_set_number(project, node, "x", g_rand_double(random));
    }
}

static void edit_files(EdProject *project, GRand *random, BkNode *node) {
    static const char *const texts[] = {"<need id='a'\r\n/>\r\n", "<object><!-- half", "",
                                        "<item id=\"b\">\n\t<!-- c -->\n</item>"};
    g_autofree char *id = g_strdup_printf("id%d", g_rand_int_range(random, 0, 8));
    g_autoptr(GBytes) bytes = g_rand_boolean(random) ? g_bytes_new(id, (gsize)g_rand_int_range(random, 0, 4)) : NULL;
    const char *text = PICK(random, texts);
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        ed_project_add_definition(project, "object", id);
        break;
    case 1:
        ed_project_set_document(project, pick_document(project, random)->path, text, strlen(text));
        break;
    case 2:
        if (node && ed_project_get_source(project)->documents.count > 5)
            ed_project_remove(project, ed_node_definition(node));
        break;
    case 3:
        ed_project_set_asset(project, g_rand_boolean(random) ? "toilet.svg" : "new/file", bytes);
        break;
    default:
        if (node && bk_node_get(node, "id"))
            ed_rename(project, node, id, NULL);
    }
}

static void edit(EdProject *project, GRand *random) {
    BkNode *node = pick_element(project, random);
    if (node && g_rand_int_range(random, 0, 10) > 0)
        edit_tree(project, random, node);
    else
        edit_files(project, random, node);
}

/* One edit, a group of them, one that merges with the last, one that is taken back, or a walk in the history. */
static void act(EdProject *project, GRand *random) {
    int choice = g_rand_int_range(random, 0, 10);
    if (choice == 0) {
        for (int i = g_rand_int_range(random, 0, 4); i > 0; i--)
            ed_project_undo(project);
        if (g_rand_boolean(random))
            ed_project_redo(project);
    } else if (choice <= 4) {
        ed_project_begin(project, "Group", choice >= 3 ? project : NULL);
        for (int i = g_rand_int_range(random, 0, 4); i > 0; i--)
            edit(project, random);
        if (choice == 1)
            ed_project_abort(project);
        else
            ed_project_end(project);
    } else {
        edit(project, random);
    }
}

static void run_sequence(const char *package, guint32 seed) {
    g_test_message("%s, seed %u", package, seed);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(EdProject) project = open_shipped(package);
    g_autoptr(EdFiles) before = ed_project_copy_files(project);
    for (int i = 0; i < EDITS; i++)
        act(project, random);
    while (ed_project_redo(project))
        continue;
    g_autoptr(EdFiles) after = ed_project_copy_files(project);
    g_autoptr(GPtrArray) changed = ed_files_compare(before, after);
    g_assert_cmpuint(changed->len, >, 0);

    for (int round = 0; round < 2; round++) {
        while (ed_project_undo(project))
            continue;
        assert_project_is(project, before);
        g_assert_false(ed_project_is_modified(project));
        assert_no_errors(project);
        while (ed_project_redo(project))
            continue;
        assert_project_is(project, after);
        g_assert_true(ed_project_is_modified(project));
    }
}

static void test_random_edits_undo_and_redo_to_the_byte(void) {
    guint packages = g_strv_length((char **)all_packages);
    for (guint32 seed = 1; seed <= (g_test_thorough() ? 100 * SEQUENCES : SEQUENCES); seed++)
        run_sequence(all_packages[seed % packages], seed);
}

/* ---- Steps ---- */

static guint count_undos(EdProject *project) {
    guint count = 0;
    while (ed_project_undo(project))
        count++;
    return count;
}

static void drag(EdProject *project, const BkNode *node, int from, int to) {
    for (int value = from; value <= to; value++) {
        ed_project_begin(project, "Drag", node);
        ed_project_set_number(project, node, "start", value);
        ed_project_end(project);
    }
}

static void test_a_drag_is_one_step(void) {
    g_autoptr(EdProject) project = open_shipped(REASONS);
    const BkNode *need = find(project, BK_KIND_NEED, "bladder");
    drag(project, need, 1, 50);
    ed_project_seal(project);
    drag(project, need, 51, 60);
    g_assert_true(ed_project_undo(project));
    g_assert_cmpstr(bk_node_get(need, "start"), ==, "50");
    g_assert_cmpuint(count_undos(project), ==, 1);
}

static void test_an_edit_after_saving_counts_even_mid_drag(void) {
    g_autoptr(EdProject) project = open_copy(REASONS, "copy");
    const BkNode *need = find(project, BK_KIND_NEED, "bladder");
    drag(project, need, 1, 5);
    save(project);
    drag(project, need, 6, 9);
    g_assert_true(ed_project_is_modified(project));
    ed_project_undo(project);
    g_assert_false(ed_project_is_modified(project));
    ed_project_undo(project);
    g_assert_true(ed_project_is_modified(project));
    drag(project, need, 7, 7);
    g_assert_true(ed_project_is_modified(project));
}

static void count_call(guint *count) {
    (*count)++;
}

/* Whatever changes a byte must mark the package as changed, and be announced. */
static void test_every_change_is_noticed(void) {
    g_autoptr(EdProject) project = open_shipped("samples/guards");
    g_autoptr(EdFiles) saved = ed_project_copy_files(project);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    guint calls = 0, changes = 0;
    g_signal_connect_swapped(project, "changed", G_CALLBACK(count_call), &calls);
    for (int i = 0; i < EDITS; i++) {
        calls = 0;
        edit(project, random);
        g_autoptr(EdFiles) now = ed_files_from_source(ed_project_get_source(project));
        g_autoptr(GPtrArray) differences = ed_files_compare(saved, now);
        if (differences->len > 0) {
            changes++;
            g_assert_true(ed_project_is_modified(project));
            g_assert_cmpuint(calls, ==, 1);
        }
        count_undos(project);
    }
    g_assert_cmpuint(changes, >, EDITS / 4);
}

static void test_nothing_changed_leaves_no_step(void) {
    g_autoptr(EdProject) project = open_shipped(REASONS);
    const BkNode *need = find(project, BK_KIND_NEED, "bladder");
    ed_project_set(project, need, "id", "bladder");
    ed_project_set(project, need, "note", NULL);
    ed_project_begin(project, "Nothing", NULL);
    ed_project_end(project);
    g_assert_null(ed_project_get_undo_label(project));
    g_assert_false(ed_project_is_modified(project));
}

static void test_nodes_are_followed_into_new_text(void) {
    g_autoptr(EdProject) project = open_shipped(REASONS);
    const BkNode *toilet = find(project, BK_KIND_OBJECT, "toilet");
    const BkNode *serve = bk_node_first(bk_node_find(toilet, "interaction", "use"), "serve");
    g_autofree char *text = ed_document_text(toilet->document);
    ed_project_set_document(project, toilet->document->path, text, strlen(text));
    const BkNode *successor = ed_project_follow(project, serve);
    g_assert_true(successor != serve && ed_project_can_edit(project, successor));
    g_assert_cmpstr(bk_node_get(successor, "reason"), ==, bk_node_get(serve, "reason"));
    ed_project_undo(project);
    g_assert_true(ed_project_follow(project, successor) == serve);
    ed_project_remove(project, serve);
    g_assert_null(ed_project_follow(project, serve));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/undo/random-edits-undo-and-redo-to-the-byte", test_random_edits_undo_and_redo_to_the_byte);
    g_test_add_func("/undo/a-drag-is-one-step", test_a_drag_is_one_step);
    add_scratch_test("/undo/an-edit-after-saving-counts-even-mid-drag", test_an_edit_after_saving_counts_even_mid_drag);
    g_test_add_func("/undo/every-change-is-noticed", test_every_change_is_noticed);
    g_test_add_func("/undo/nothing-changed-leaves-no-step", test_nothing_changed_leaves_no_step);
    g_test_add_func("/undo/nodes-are-followed-into-new-text", test_nodes_are_followed_into_new_text);
    return g_test_run();
}
