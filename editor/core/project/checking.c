/* What the checker says about the project, and when it is asked.
 *
 * A large package is checked by a worker that reads the live tree. Every edit halts it first, by failing its next
 * allocation, so the tree never changes under it and a key never waits for it. */
#include "core/project/project-private.h"

#include "xml/xml.h"

/* So many names take a few milliseconds to check. */
enum { NAMES_IN_A_LARGE_PACKAGE = 5000 };

struct EdCheck {
    EdProject *project;
    GPtrArray *sources;
    GThread *thread;
    GSource *done; /* the worker attaches it as it ends */
    BkModel *model;
    BkProblems problems;
};

/* ---- One check ---- */

static void *reallocate_unless_halted(void *halted, void *block, size_t size) {
    if (size > 0)
        return g_atomic_int_get((int *)halted) ? NULL : g_try_realloc(block, size);
    g_free(block);
    return NULL;
}

static gpointer run_check(gpointer data) {
    EdCheck *check = data;
    BkAllocator allocator = {.reallocate = reallocate_unless_halted, .user = &check->project->halted};
    check->model = bk_check(&allocator, (const BkSource *const *)check->sources->pdata, check->sources->len,
                            BK_CHECK_WARNINGS | BK_CHECK_REFERENCES, &check->problems);
    if (check->done)
        g_source_attach(check->done, NULL);
    return NULL;
}

static EdCheck *prepare_check(EdProject *self) {
    GHashTableIter iter;
    gpointer document;
    g_hash_table_iter_init(&iter, self->unnumbered);
    while (g_hash_table_iter_next(&iter, &document, NULL))
        ED_ALLOCATED(bk_xml_number_lines(document));
    g_hash_table_remove_all(self->unnumbered);
    ed_requires_update(self);
    EdCheck *check = g_new(EdCheck, 1);
    *check = (EdCheck){.project = self, .sources = g_ptr_array_copy(self->sources, NULL, NULL)};
    return check;
}

static void await_check(EdCheck *check) {
    if (!check->thread)
        return;
    g_thread_join(check->thread);
    g_source_destroy(check->done);
    g_source_unref(check->done);
}

static void free_check(EdCheck *check) {
    g_clear_pointer(&check->model, bk_model_free);
    bk_problems_clear(&check->problems);
    g_ptr_array_unref(check->sources);
    g_free(check);
}

void ed_checks_halt(EdProject *self) {
    EdCheck *check = g_steal_pointer(&self->running);
    if (!check)
        return;
    g_atomic_int_set(&self->halted, TRUE);
    await_check(check);
    g_atomic_int_set(&self->halted, FALSE);
    free_check(check);
    ed_project_schedule_check(self);
}

/* ---- Its result ---- */

static gboolean is_worse(const BkProblem *problem, const BkProblem *than) {
    return !than || (problem->diagnostic.is_error && !than->diagnostic.is_error);
}

static void index_problem(EdProject *self, BkProblem *problem) {
    GPtrArray *list = g_hash_table_lookup(self->problems_at, problem->node);
    if (!list) {
        list = g_ptr_array_new();
        g_hash_table_insert(self->problems_at, (gpointer)problem->node, list);
    }
    g_ptr_array_add(list, problem);
    for (const BkNode *node = problem->node; node; node = node->parent)
        if (is_worse(problem, g_hash_table_lookup(self->problems_within, node)))
            g_hash_table_insert(self->problems_within, (gpointer)node, problem);
}

static void ensure_checked(EdProject *self) {
    if (!self->stale)
        return;
    EdCheck *check = g_steal_pointer(&self->running);
    if (check) {
        await_check(check);
        ed_project_schedule_check(self); /* which then only tells the widgets */
    } else {
        check = prepare_check(self);
        run_check(check);
    }
    ED_ALLOCATED(check->model);
    g_hash_table_remove_all(self->problems_at);
    g_hash_table_remove_all(self->problems_within);
    g_clear_pointer(&self->checked, free_check);
    self->checked = check;
    for (uint32_t i = 0; i < check->problems.list.count; i++)
        if (check->problems.list.items[i].node)
            index_problem(self, &check->problems.list.items[i]);
    self->stale = self->reshaped = FALSE;
}

/* ---- When ---- */

/* Afterwards the project rests twice as long as that took, so that a drag still gets its frames. */
static gboolean announce_check(gpointer data) {
    g_autoptr(EdProject) self = g_object_ref(data);
    gint64 start = g_get_monotonic_time();
    ensure_checked(self);
    g_clear_handle_id(&self->check_source, g_source_remove);
    g_signal_emit_by_name(self, "checked");
    gint64 end = g_get_monotonic_time();
    self->rest_until = end + MIN(2 * (end - start), G_USEC_PER_SEC / 2);
    return G_SOURCE_REMOVE;
}

static void on_check_due(gpointer data) {
    EdProject *self = data;
    self->check_source = 0;
    if (!self->stale || !ed_project_is_large(self)) {
        announce_check(self);
    } else if (!self->running) {
        EdCheck *check = prepare_check(self);
        check->done = g_idle_source_new();
        g_source_set_priority(check->done, G_PRIORITY_DEFAULT);
        g_source_set_callback(check->done, announce_check, self, NULL);
        check->thread = g_thread_new("check", run_check, check);
        self->running = check;
    }
}

void ed_project_schedule_check(EdProject *self) {
    if (self->check_source)
        return;
    gint64 rest = MAX(0, self->rest_until - g_get_monotonic_time());
    self->check_source = g_timeout_add_once((guint)(rest / 1000), on_check_due, self);
}

gboolean ed_project_is_checking(EdProject *self) {
    return self->check_source || self->running;
}

gboolean ed_project_is_large(EdProject *self) {
    return self->checked && self->checked->model->references.count > NAMES_IN_A_LARGE_PACKAGE;
}

void ed_project_invalidate(EdProject *self) {
    ed_checks_halt(self);
    self->stale = self->reshaped = TRUE;
}

void ed_checks_init(EdProject *self) {
    self->stale = self->reshaped = TRUE;
    self->unnumbered = g_hash_table_new(NULL, NULL);
    self->problems_at = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    self->problems_within = g_hash_table_new(NULL, NULL);
}

void ed_checks_clear(EdProject *self) {
    ed_checks_halt(self);
    g_clear_handle_id(&self->check_source, g_source_remove);
    g_clear_pointer(&self->checked, free_check);
    g_hash_table_unref(self->unnumbered);
    g_hash_table_unref(self->problems_at);
    g_hash_table_unref(self->problems_within);
}

/* ---- Asking ---- */

const BkModel *ed_project_get_model(EdProject *self) {
    ensure_checked(self);
    return self->checked->model;
}

const BkModel *ed_project_peek_model(EdProject *self) {
    return self->reshaped || !ed_project_is_large(self) ? ed_project_get_model(self) : self->checked->model;
}

const BkProblems *ed_project_get_problems(EdProject *self) {
    ensure_checked(self);
    return &self->checked->problems;
}

const BkProblem *ed_project_find_problem(EdProject *self, const BkNode *node, const char *attribute) {
    ensure_checked(self);
    GPtrArray *list = g_hash_table_lookup(self->problems_at, node);
    const BkProblem *worst = NULL;
    for (guint i = 0; list && i < list->len; i++) {
        const BkProblem *problem = list->pdata[i];
        if ((!attribute || g_strcmp0(attribute, problem->attribute) == 0) && is_worse(problem, worst))
            worst = problem;
    }
    return worst;
}

const BkProblem *ed_project_find_problem_within(EdProject *self, const BkNode *node) {
    ensure_checked(self);
    return g_hash_table_lookup(self->problems_within, node);
}
