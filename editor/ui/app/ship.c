/* The Ship dialog: check, scene tests, write. */
#include "ui/app/ship.h"

#include "core/project/disk.h"
#include "core/project/names.h"
#include "core/project/shipping.h"
#include "core/project/vanished.h"
#include "core/testing/scene_test.h"
#include "ui/app/findings.h"
#include "ui/app/problems.h"
#include "ui/app/widgets.h"
#include "ui/context/settings.h"
#include "ui/context/style.h"

enum { MOST_LISTED = 100 };

#define ED_TYPE_SHIP (ed_ship_get_type())
G_DECLARE_FINAL_TYPE(EdShip, ed_ship, ED, SHIP, AdwWindow)

struct _EdShip {
    AdwWindow parent_instance;
    EdContext *context;
    EdProject *project;
    char *path;
    GCancellable *testing; /* the run whose results count */
    int permille;
    GListStore *obstacles;
    GtkNativeDialog *chooser;

    AdwActionRow *check_row, *tests_row, *file_row;
    GtkWidget *check_icon, *tests_icon, *file_icon, *progress, *obstacles_list, *all_clear, *write_button;
};

G_DEFINE_FINAL_TYPE(EdShip, ed_ship, ADW_TYPE_WINDOW)

typedef enum Outcome { OUTCOME_OPEN, OUTCOME_GOOD, OUTCOME_BAD } Outcome;

static void show_stage(AdwActionRow *row, GtkWidget *icon, Outcome outcome, const char *text) {
    static const char *const looks[][2] = {{"content-loading-symbolic", "dim-label"},
                                           {"object-select-symbolic", "success"},
                                           {"dialog-error-symbolic", "error"}};
    g_autofree char *markup = g_markup_escape_text(text, -1);
    adw_action_row_set_subtitle(row, markup);
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), looks[outcome][0]);
    gtk_widget_set_css_classes(icon, (const char *[]){looks[outcome][1], NULL});
}

static void add_obstacle(EdShip *self, EdFinding *finding) {
    if (g_list_model_get_n_items(G_LIST_MODEL(self->obstacles)) < MOST_LISTED)
        g_list_store_append(self->obstacles, finding);
    g_object_unref(finding);
}

/* ---- Where it goes ---- */

static void start(EdShip *self);

/* They do not stop the shipping: a removal may well be meant. */
static void list_vanished(EdShip *self) {
    g_auto(GStrv) vanished = ed_vanished_ids(ed_project_get_model(self->project), self->path);
    for (char **phrase = vanished; *phrase; phrase++) {
        g_autofree char *text = g_strconcat("Saves lose ", *phrase, NULL);
        EdFinding *finding = ed_finding_new(text, "Renamed? Fill in Former ids", NULL);
        finding->icon = "dialog-warning-symbolic";
        finding->style = "warning";
        add_obstacle(self, finding);
    }
}

static void show_path(EdShip *self) {
    g_autofree char *shown = ed_display_path(self->path);
    g_autofree char *text = g_strconcat(g_file_test(self->path, G_FILE_TEST_EXISTS) ? "Replaces " : "", shown, NULL);
    show_stage(self->file_row, self->file_icon, OUTCOME_OPEN, text);
    gtk_image_set_from_icon_name(GTK_IMAGE(self->file_icon), "ed-package-symbolic");
}

static void on_path_chosen(GtkFileChooser *chooser, int response, EdShip *self) {
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    const char *path = file ? g_file_peek_path(file) : NULL;
    if (!path)
        return;
    g_free(self->path);
    self->path = g_strconcat(path, g_str_has_suffix(path, ED_PACKAGE_SUFFIX) ? "" : ED_PACKAGE_SUFFIX, NULL);
    show_path(self);
    start(self);
}

static void on_change_clicked(EdShip *self) {
    g_clear_object(&self->chooser);
    self->chooser = GTK_NATIVE_DIALOG(
        gtk_file_chooser_native_new("Ship To", GTK_WINDOW(self), GTK_FILE_CHOOSER_ACTION_SAVE, "_Choose", "_Cancel"));
    g_autofree char *beside = g_path_get_dirname(self->path);
    g_autofree char *name = g_filename_display_basename(self->path);
    g_autoptr(GFile) folder = g_file_new_for_path(beside);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(self->chooser), folder, NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(self->chooser), name);
    gtk_native_dialog_set_modal(self->chooser, TRUE);
    g_signal_connect(self->chooser, "response", G_CALLBACK(on_path_chosen), self);
    gtk_native_dialog_show(self->chooser);
}

static void on_written(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    g_autoptr(EdShip) self = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *shown = ed_display_path(self->path);
    if (ed_ship_write_finish(result, &error)) {
        ed_settings_set_paths(ed_project_get_path(self->project), "ship", (const char *[]){self->path, NULL});
        ed_context_toast(self->context, "Shipped to %s", shown);
        gtk_window_destroy(GTK_WINDOW(self));
    } else if (gtk_widget_get_visible(GTK_WIDGET(self))) {
        show_stage(self->file_row, self->file_icon, OUTCOME_BAD, error->message);
        gtk_widget_set_sensitive(self->write_button, TRUE);
    } else {
        ed_context_toast(self->context, "Not shipped: %s", error->message);
    }
}

static void on_write_clicked(EdShip *self) {
    gtk_widget_set_sensitive(self->write_button, FALSE);
    ed_ship_write_async(self->project, self->path, on_written, g_object_ref(self));
}

/* ---- The scene tests ---- */

static void add_failure(EdShip *self, const BkNode *node, const char *attribute, const char *text) {
    g_autofree char *where = node ? ed_node_trail(node) : g_strdup("");
    EdFinding *finding = ed_finding_new(text, where, node);
    finding->icon = "dialog-error-symbolic";
    finding->style = "error";
    finding->attribute = attribute;
    add_obstacle(self, finding);
}

static const BkNode *find_expectation(const BkNode *scene, const char *that) {
    for (const BkNode *node = scene ? bk_node_first(scene, "expect") : NULL; node;
         node = bk_node_following(node, "expect"))
        if (g_strcmp0(bk_node_get(node, "that"), that) == 0)
            return node;
    return scene;
}

static void list_failures(EdShip *self, const EdSceneResult *result) {
    const BkNode *scene = ed_project_find(self->project, BK_KIND_SCENE, result->scene);
    if (result->error)
        add_failure(self, scene, NULL, result->error);
    for (guint i = 0; i < result->expectation_count; i++) {
        const EdExpectationResult *expectation = &result->expectations[i];
        if (expectation->passed)
            continue;
        g_autofree char *text =
            g_strjoin(", but ", expectation->that,
                      expectation->values && *expectation->values ? expectation->values : NULL, NULL);
        add_failure(self, find_expectation(scene, expectation->that), "that", text);
    }
}

static void show_results(EdShip *self, const GPtrArray *results) {
    guint failed = 0;
    for (guint i = 0; i < results->len; i++) {
        const EdSceneResult *result = results->pdata[i];
        failed += !result->passed;
        list_failures(self, result);
    }
    g_autofree char *counts = g_strdup_printf("%u passed, %u failed", results->len - failed, failed);
    show_stage(self->tests_row, self->tests_icon, failed ? OUTCOME_BAD : OUTCOME_GOOD,
               results->len > 0 ? counts : "No scene has an expectation");
    gtk_widget_set_sensitive(self->write_button, failed == 0);
    gtk_widget_set_visible(self->all_clear, failed == 0 && !g_list_model_get_n_items(G_LIST_MODEL(self->obstacles)));
    if (failed == 0)
        gtk_widget_grab_focus(self->write_button);
}

static void on_tested(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    g_autoptr(EdShip) self = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) results = ed_ship_test_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    gtk_widget_hide(self->progress);
    if (results)
        show_results(self, results);
    else
        show_stage(self->tests_row, self->tests_icon, OUTCOME_BAD, error->message);
}

static gboolean on_tick(GtkWidget *progress, GdkFrameClock *clock G_GNUC_UNUSED, gpointer self) {
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(progress), g_atomic_int_get(&ED_SHIP(self)->permille) / 1000.0);
    return gtk_widget_get_visible(progress);
}

/* ---- From the top; again if the package changes on disk meanwhile ---- */

static gboolean check(EdShip *self) {
    const BkProblems *problems = ed_project_get_problems(self->project);
    g_autofree char *errors = ed_count_text(problems->errors, "error");
    g_autofree char *warnings = ed_count_text(problems->warnings, "warning");
    g_autofree char *text =
        g_strjoin(", ", problems->errors ? errors : "No errors", problems->warnings ? warnings : NULL, NULL);
    show_stage(self->check_row, self->check_icon, problems->errors ? OUTCOME_BAD : OUTCOME_GOOD, text);
    for (uint32_t i = 0; i < problems->list.count; i++)
        if (problems->list.items[i].diagnostic.is_error)
            add_obstacle(self, ed_finding_for_problem(&problems->list.items[i]));
    return problems->errors == 0;
}

static void start(EdShip *self) {
    g_cancellable_cancel(self->testing);
    g_clear_object(&self->testing);
    g_list_store_remove_all(self->obstacles);
    gtk_widget_hide(self->all_clear);
    gtk_widget_set_sensitive(self->write_button, FALSE);
    gboolean sound = check(self);
    gtk_widget_set_visible(self->progress, sound);
    show_stage(self->tests_row, self->tests_icon, OUTCOME_OPEN,
               sound ? "Running…" : "They run once the errors are mended");
    if (!sound)
        return;
    list_vanished(self);
    self->testing = g_cancellable_new();
    gtk_widget_add_tick_callback(self->progress, on_tick, self, NULL);
    ed_ship_test_async(self->project, self->testing, &self->permille, on_tested, g_object_ref(self));
}

static void on_unrealize(EdShip *self) {
    g_signal_handlers_disconnect_by_data(self->project, self);
    g_cancellable_cancel(self->testing);
}

static void ed_ship_finalize(GObject *object) {
    EdShip *self = ED_SHIP(object);
    g_clear_object(&self->testing);
    g_clear_object(&self->chooser);
    g_object_unref(self->obstacles);
    g_object_unref(self->context);
    g_free(self->path);
    G_OBJECT_CLASS(ed_ship_parent_class)->finalize(object);
}

static void ed_ship_class_init(EdShipClass *class) {
    G_OBJECT_CLASS(class)->finalize = ed_ship_finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, ED_RESOURCES "/app/ship.ui");
    gtk_widget_class_bind_template_child(widget_class, EdShip, check_row);
    gtk_widget_class_bind_template_child(widget_class, EdShip, tests_row);
    gtk_widget_class_bind_template_child(widget_class, EdShip, file_row);
    gtk_widget_class_bind_template_child(widget_class, EdShip, check_icon);
    gtk_widget_class_bind_template_child(widget_class, EdShip, tests_icon);
    gtk_widget_class_bind_template_child(widget_class, EdShip, file_icon);
    gtk_widget_class_bind_template_child(widget_class, EdShip, progress);
    gtk_widget_class_bind_template_child(widget_class, EdShip, obstacles_list);
    gtk_widget_class_bind_template_child(widget_class, EdShip, all_clear);
    gtk_widget_class_bind_template_child(widget_class, EdShip, write_button);
    gtk_widget_class_bind_template_callback(widget_class, on_change_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_write_clicked);
}

static void ed_ship_init(EdShip *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->obstacles = g_list_store_new(ED_TYPE_FINDING);
    g_signal_connect(self, "unrealize", G_CALLBACK(on_unrealize), NULL);
}

void ed_ship_show(GtkWindow *parent, EdContext *context) {
    EdShip *self = g_object_new(ED_TYPE_SHIP, "transient-for", parent, NULL);
    self->context = g_object_ref(context);
    self->project = ed_context_get_project(context);
    g_auto(GStrv) remembered = ed_settings_get_paths(ed_project_get_path(self->project), "ship");
    self->path = remembered[0] ? g_strdup(remembered[0]) : ed_ship_suggest_path(self->project);

    GtkListView *view = ed_findings_view_new(context, G_LIST_MODEL(self->obstacles));
    g_signal_connect_data(view, "activate", G_CALLBACK(gtk_window_close), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(self->obstacles_list), GTK_WIDGET(view));
    g_signal_connect_swapped(self->project, "checked", G_CALLBACK(start), self);
    show_path(self);
    start(self);
    gtk_window_present(GTK_WINDOW(self));
}
