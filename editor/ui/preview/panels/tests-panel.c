/* The Tests panel: every scene's expectations, run again on another thread whenever the package changes. */
#include "core/testing/scene_test.h"
#include "core/wording/causes.h"
#include "core/wording/story.h"
#include "ui/preview/panels/panels.h"
#include "ui/preview/stage/rows.h"

typedef struct TestsPanel {
    EdPanel panel;
    GtkWidget *summary, *spinner, *expect;
    EdRows *rows;
    EdVersion *tested; /* that `results` are for, or will be */
    GPtrArray *results;
    GCancellable *running;
    GPtrArray *targets;
    char *awaited; /* the sentence of the mishap whose cause is to be opened, once the scene has been played up to it */
} TestsPanel;

typedef struct Target {
    char *scene;
    uint64_t tick;
    char *sentence; /* of a mishap, or null */
} Target;

static void run_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable) {
    GPtrArray *results = ed_scene_tests_run(((EdVersion *)data)->library, &(EdProgress){.cancellable = cancellable});
    g_task_return_pointer(task, results, results ? (GDestroyNotify)g_ptr_array_unref : NULL);
}

static void on_finished(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return; /* the panel may be gone */
    TestsPanel *self = data;
    g_clear_object(&self->running);
    g_clear_pointer(&self->results, g_ptr_array_unref);
    self->results = g_task_propagate_pointer(G_TASK(result), NULL);
    ed_panel_queue_refresh(self);
}

static void stop_running(TestsPanel *self) {
    g_cancellable_cancel(self->running);
    g_clear_object(&self->running);
    g_clear_pointer(&self->tested, ed_version_unref);
}

static void run(TestsPanel *self, EdVersion *version) {
    stop_running(self);
    self->tested = ed_version_ref(version);
    self->running = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->running, on_finished, self);
    g_task_set_task_data(task, ed_version_ref(version), (GDestroyNotify)ed_version_unref);
    g_task_run_in_thread(task, run_in_thread);
}

static void add_row(TestsPanel *self, const EdSceneResult *result, uint64_t tick, EdRowContent row) {
    Target *target = g_new(Target, 1);
    *target = (Target){g_strdup(result->scene), tick, row.wraps ? g_strdup(row.title) : NULL};
    g_ptr_array_add(self->targets, target);
    row.data = target;
    ed_rows_add(self->rows, &row);
}

static void add_check(TestsPanel *self, const EdSceneResult *result, uint64_t tick, const char *that,
                      const char *wrong) {
    g_autofree char *span = ed_story_span((double)tick / MAX(result->ticks_per_minute, 1));
    g_autofree char *when = g_strconcat("after ", span, NULL);
    g_autofree char *tooltip = g_strconcat(that, "\nClick to open the scene at that moment", NULL);
    add_row(self, result, tick,
            (EdRowContent){.title = that,
                           .value = when,
                           .detail = wrong,
                           .tooltip = tooltip,
                           .name = wrong ? "failed-expectation" : "met-expectation",
                           .style = wrong ? "unmet" : "met",
                           .icon = wrong ? "window-close-symbolic" : "object-select-symbolic"});
}

static void add_mishap(TestsPanel *self, const EdSceneResult *result, const EdMishap *mishap) {
    g_autofree char *span = ed_story_span((double)mishap->tick / MAX(result->ticks_per_minute, 1));
    g_autofree char *when =
        mishap->count > 1 ? g_strdup_printf("%u×, %s", mishap->count, span) : g_strconcat("after ", span, NULL);
    g_autofree char *sentence = ed_with_quotes(mishap->sentence);
    g_autofree char *cure = ed_with_quotes(mishap->cure);
    add_row(self, result, mishap->tick + 1,
            (EdRowContent){.title = sentence,
                           .wraps = true,
                           .value = when,
                           .detail = cure,
                           .tooltip = "Open the scene at that moment, and the node or field behind this",
                           .name = "test-mishap",
                           .style = "mishap",
                           .icon = "dialog-warning-symbolic"});
}

/* Of other scenes than the one on show, only what went wrong is listed. */
static void add_scene(TestsPanel *self, const EdSceneResult *result) {
    bool is_shown = g_strcmp0(result->scene, ed_session_get_scene(self->panel.session)) == 0;
    g_autofree char *name = ed_story_name(self->tested->library, "scene", result->scene);
    add_row(self, result, 0,
            (EdRowContent){.title = name,
                           .value = result->passed ? "passed" : "failed",
                           .tooltip = "Open this scene",
                           .style = result->passed ? "passed" : "failed",
                           .icon = ed_kind_icon_name(BK_KIND_SCENE)});
    if (result->error)
        add_check(self, result, result->error_tick, "No errors", result->error);
    for (guint i = 0; i < result->expectation_count; i++) {
        const EdExpectationResult *expectation = &result->expectations[i];
        if (is_shown || !expectation->passed)
            add_check(self, result, expectation->tick, expectation->that,
                      expectation->passed   ? NULL
                      : expectation->values ? expectation->values
                                            : "");
    }
    for (guint i = result->passed || !result->mishaps ? 0 : result->mishaps->len; i-- > 0;)
        add_mishap(self, result, result->mishaps->pdata[i]);
}

static guint add_scenes(TestsPanel *self, bool passed) {
    guint count = 0;
    for (guint i = 0; self->results && i < self->results->len; i++) {
        const EdSceneResult *result = self->results->pdata[i];
        if (result->passed == passed)
            add_scene(self, result);
        count += result->passed == passed;
    }
    return count;
}

static void refresh(TestsPanel *self) {
    gtk_widget_set_visible(self->expect, !ed_session_get_feed(self->panel.session));
    EdVersion *latest = ed_session_get_latest(self->panel.session);
    if (latest && latest != self->tested)
        run(self, latest);
    guint count = self->results ? self->results->len : 0;
    g_ptr_array_set_size(self->targets, 0);
    ed_rows_begin(self->rows);
    add_scenes(self, false);
    guint passed = add_scenes(self, true);
    if (count == 0 && !self->running)
        ed_rows_note(self->rows, "No scene expects anything yet. Pause at a moment that should always come about, and "
                                 "press Expect This.");
    ed_rows_end(self->rows);
    g_autofree char *summary = g_strdup_printf("%u passed, %u failed", passed, count - passed);
    ed_label_update(self->summary, self->running ? "Testing…" : count ? summary : "No tests");
    ed_set_class(self->summary, "error", !self->running && passed < count);
    ed_set_class(self->summary, "success", !self->running && count && passed == count);
    g_object_set(self->spinner, "spinning", self->running != NULL, "visible", self->running != NULL, NULL);
}

static void open_awaited_cause(TestsPanel *self) {
    EdSession *session = self->panel.session;
    if (!self->awaited || ed_session_get_goal(session) > ed_session_get_tick(session))
        return;
    g_autofree char *sentence = g_steal_pointer(&self->awaited);
    const GArray *log = ed_session_get_history(session)->log;
    for (guint i = log->len; i-- > 0;) {
        const EdLogEntry *entry = &g_array_index(log, EdLogEntry, i);
        if (entry->trouble && g_str_equal(entry->sentence, sentence)) {
            ed_stage_reveal_trouble(self->panel.stage, entry->tick, &entry->deed, entry->trouble);
            return;
        }
    }
}

/* The scene starts afresh, with its own seed, so that the moment is the one that the test saw. */
static void open_target(TestsPanel *self, const Target *target) {
    EdSession *session = self->panel.session;
    if (target->tick) {
        g_clear_pointer(&self->awaited, g_free);
        ed_session_replay(session, target->scene, 0, target->tick, NULL);
        self->awaited = g_strdup(target->sentence);
        return;
    }
    ed_session_open_scene(session, target->scene);
    ed_session_leave(session);
    ed_session_set_seed(session, 0);
}

static void free_target(gpointer target) {
    g_free(((Target *)target)->scene);
    g_free(((Target *)target)->sentence);
    g_free(target);
}

static void clear(gpointer data) {
    TestsPanel *self = data;
    stop_running(self);
    g_clear_pointer(&self->results, g_ptr_array_unref);
    g_ptr_array_unref(self->targets);
    g_free(self->awaited);
}

GtkWidget *ed_tests_panel_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, NULL);
    TestsPanel *self = ed_panel_bind(box, stage, sizeof *self, G_CALLBACK(refresh));
    self->panel.clear = clear;
    self->targets = g_ptr_array_new_with_free_func(free_target);
    self->rows = ed_rows_new(self, G_CALLBACK(open_target));
    GtkWidget *bar = ed_add(box, ed_hbox(6, "ed-preview-bar"));
    self->summary = ed_add(bar, ed_named(ed_label(NULL, "heading ed-preview-headline"), "tests-summary"));
    gtk_widget_set_hexpand(self->summary, TRUE);
    self->spinner = ed_add(bar, gtk_spinner_new());
    self->expect = ed_add(bar, ed_expect_button_new(stage));
    ed_binding_connect(self, stage->session, "changed", G_CALLBACK(open_awaited_cause));
    ed_add(box, ed_scroller_new(ed_rows_widget(self->rows)));
    return box;
}
