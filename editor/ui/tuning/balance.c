/* The panel that runs the balance report in the background, while tuning goes on. */
#include "ui/tuning/tuning.h"

#include "check/values.h"
#include "core/report/report.h"

enum { PROGRESS_STEPS = 1000, PROGRESS_INTERVAL_MS = 100, LONGEST_MINUTES = 3650 * 24 * 60 };

/* One report. The worker and the panel share it, by reference. */
typedef struct Run {
    EdReportContent *content;
    EdReportOptions options; /* it owns the scene's id */
    int progress;            /* in PROGRESS_STEPS; atomic */
    EdReport *report;
} Run;

#define ED_TYPE_BALANCE (ed_balance_get_type())
G_DECLARE_FINAL_TYPE(EdBalance, ed_balance, ED, BALANCE, GtkBox)

struct _EdBalance {
    GtkBox parent_instance;
    EdContext *context;
    GtkWidget *scenes, *duration, *seeds, *button, *bar, *findings, *results, *compare;
    GCancellable *cancellable; /* of the run under way */
    guint ticker;
    Run *running, *last, *before_last; /* each holds a reference */
};

G_DEFINE_FINAL_TYPE(EdBalance, ed_balance, GTK_TYPE_BOX)

static void clear_run(void *data) {
    Run *run = data;
    ed_report_content_free(run->content);
    ed_report_free(run->report);
    g_free((char *)run->options.scene);
}

static void release_run(void *run) {
    g_atomic_rc_box_release_full(run, clear_run);
}

/* ---- Running ---- */

static void say(EdBalance *self, const char *text, gboolean is_error) {
    gtk_label_set_text(GTK_LABEL(self->findings), text);
    (is_error ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->findings, "error");
}

static void forget_running(EdBalance *self) {
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_clear_handle_id(&self->ticker, g_source_remove);
    g_clear_pointer(&self->running, release_run);
}

static void show_state(EdBalance *self) {
    gtk_button_set_label(GTK_BUTTON(self->button), self->running ? "Stop" : "Run");
    (self->running ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(self->button, "suggested-action");
    gtk_widget_set_visible(self->bar, self->running != NULL);
    gtk_widget_set_visible(self->results, self->last && !self->running);
    const EdReportOptions *last = self->last ? &self->last->options : NULL;
    const EdReportOptions *before = self->before_last ? &self->before_last->options : NULL;
    gtk_widget_set_sensitive(self->compare, last && before && g_str_equal(last->scene, before->scene) &&
                                                last->minutes == before->minutes &&
                                                last->seed_count == before->seed_count);
}

static void note_progress(double fraction, void *run) {
    g_atomic_int_set(&((Run *)run)->progress, (int)(fraction * PROGRESS_STEPS));
}

static void run_in_thread(GTask *task, void *source, void *data, GCancellable *cancellable) {
    (void)source;
    Run *run = data;
    GError *error = NULL;
    run->report = ed_report_run(run->content, &run->options, &(EdProgress){cancellable, note_progress, run}, &error);
    if (run->report)
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static gboolean show_progress(void *data) {
    EdBalance *self = data;
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar),
                                  (double)g_atomic_int_get(&self->running->progress) / PROGRESS_STEPS);
    return G_SOURCE_CONTINUE;
}

static void on_finished(GObject *source, GAsyncResult *result, void *data) {
    (void)source;
    /* Cancelled, the panel has moved on, and may be gone. */
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    EdBalance *self = data;
    g_autoptr(GError) error = NULL;
    if (g_task_propagate_boolean(G_TASK(result), &error)) {
        g_clear_pointer(&self->before_last, release_run);
        self->before_last = self->last;
        self->last = g_steal_pointer(&self->running);
        g_auto(GStrv) findings = ed_report_findings(self->last->report);
        g_autofree char *text = g_strjoinv("\n", findings);
        say(self, *text ? text : "Nothing stands out.", FALSE);
    } else {
        say(self, error->message, TRUE);
    }
    forget_running(self);
    show_state(self);
}

/* Returns why it cannot run, or null. */
static const char *read_options(EdBalance *self, EdReportOptions *options) {
    GtkStringObject *scene = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(self->scenes));
    if (ed_project_get_problems(ed_context_get_project(self->context))->errors)
        return "The package has errors. Mend them, then run the report.";
    if (!scene)
        return "The package has no scene to run. Add one in the library.";
    if (!bk_parse_duration(gtk_editable_get_text(GTK_EDITABLE(self->duration)), &options->minutes) ||
        options->minutes <= 0 || options->minutes > LONGEST_MINUTES)
        return "Give the game time as a duration, such as 12h or 7d, of up to ten years.";
    gtk_spin_button_update(GTK_SPIN_BUTTON(self->seeds));
    options->scene = g_strdup(gtk_string_object_get_string(scene));
    options->first_seed = 1;
    options->seed_count = (guint)gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->seeds));
    return NULL;
}

static Run *prepare_run(EdBalance *self) {
    Run run = {0};
    const char *refusal = read_options(self, &run.options);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *id = ed_tuning_package_id(self->context), *time = g_date_time_format(now, "%T");
    g_autofree char *title = g_strdup_printf("%s at %s", id, time);
    g_autoptr(GError) error = NULL;
    if (!refusal)
        run.content = ed_report_content_new(ed_project_get_model(ed_context_get_project(self->context)), title, &error);
    if (run.content)
        return g_atomic_rc_box_dup(sizeof run, &run);
    say(self, error ? error->message : refusal, TRUE);
    clear_run(&run);
    return NULL;
}

static void start(EdBalance *self) {
    self->running = prepare_run(self);
    if (!self->running)
        return;
    self->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, on_finished, self);
    g_task_set_task_data(task, g_atomic_rc_box_acquire(self->running), release_run);
    g_task_run_in_thread(task, run_in_thread);
    self->ticker = g_timeout_add(PROGRESS_INTERVAL_MS, show_progress, self);
    show_progress(self);
    say(self, "Running. You can go on working.", FALSE);
}

static void on_button(EdBalance *self) {
    if (self->running) {
        forget_running(self);
        say(self, "Stopped.", FALSE);
    } else {
        start(self);
    }
    show_state(self);
}

/* ---- The page ---- */

static GBytes *make_page(EdBalance *self, char **name) {
    gboolean compares =
        gtk_widget_get_sensitive(self->compare) && gtk_check_button_get_active(GTK_CHECK_BUTTON(self->compare));
    char *html = ed_report_html(self->last->report, compares ? self->before_last->report : NULL);
    g_autofree char *id = ed_tuning_package_id(self->context);
    *name = g_strconcat(id, "-balance.html", NULL);
    return g_bytes_new_take(html, strlen(html));
}

static void on_save(EdBalance *self) {
    g_autofree char *name = NULL;
    g_autoptr(GBytes) page = make_page(self, &name);
    ed_tuning_save_as(self->context, GTK_WIDGET(self), "Save the Report", name, page);
}

static void on_open(EdBalance *self) {
    g_autofree char *name = NULL;
    g_autoptr(GBytes) page = make_page(self, &name);
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "beckon", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL), *uri = g_filename_to_uri(path, NULL, NULL);
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(path, g_bytes_get_data(page, NULL), (gssize)g_bytes_get_size(page), &error))
        gtk_show_uri(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), uri, GDK_CURRENT_TIME);
    else
        ed_context_toast(self->context, "Cannot open the report: %s", error->message);
}

/* ---- Widgets ---- */

static void list_scenes(EdBalance *self) {
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    EdProject *project = ed_context_get_project(self->context);
    GtkDropDown *scenes = GTK_DROP_DOWN(self->scenes);
    GtkStringObject *selected = gtk_drop_down_get_selected_item(scenes);
    const BkNode *package = ed_project_get_package(project);
    g_autofree char *wanted = g_strdup(selected  ? gtk_string_object_get_string(selected)
                                       : package ? bk_node_get(package, "scene")
                                                 : NULL);
    g_autoptr(GtkStringList) ids = gtk_string_list_new(NULL);
    const BkModel *model = ed_project_get_model(project);
    guint position = 0;
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        if (definition->kind != BK_KIND_SCENE)
            continue;
        if (g_strcmp0(definition->id, wanted) == 0)
            position = g_list_model_get_n_items(G_LIST_MODEL(ids));
        gtk_string_list_append(ids, definition->id);
    }
    gtk_drop_down_set_model(scenes, G_LIST_MODEL(ids));
    gtk_drop_down_set_selected(scenes, position);
}

static void set_up_scene_label(GtkListItemFactory *factory, GtkListItem *item) {
    (void)factory;
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 32, NULL);
    gtk_list_item_set_child(item, label);
    GtkExpression *scene = gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item");
    gtk_expression_bind(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, scene, "string"), label, "label", item);
}

static GtkWidget *add_field(GtkBox *row, const char *mnemonic, GtkWidget *field, const char *name,
                            const char *tooltip) {
    gtk_widget_set_name(field, name);
    gtk_widget_set_tooltip_text(field, tooltip);
    gtk_box_append(
        row, g_object_new(GTK_TYPE_LABEL, "label", mnemonic, "use-underline", TRUE, "mnemonic-widget", field, NULL));
    gtk_box_append(row, field);
    return field;
}

static GtkWidget *add_button(EdBalance *self, GtkBox *row, const char *label, void (*clicked)(EdBalance *)) {
    GtkWidget *button = gtk_button_new_with_label(label);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), self);
    gtk_box_append(row, button);
    return button;
}

static GtkWidget *new_options(EdBalance *self) {
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, NULL);
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_scene_label), NULL);
    self->scenes = add_field(row, "S_cene", g_object_new(GTK_TYPE_DROP_DOWN, "factory", factory, "hexpand", TRUE, NULL),
                             "balance-scene", "The scene to run");
    self->duration =
        add_field(row, "_For", g_object_new(GTK_TYPE_ENTRY, "text", "7d", "width-chars", 4, "max-width-chars", 4, NULL),
                  "balance-duration", "Game time for each seed, such as 12h or 7d");
    self->seeds = add_field(row, "See_ds", gtk_spin_button_new_with_range(1, ED_REPORT_MOST_SEEDS, 1), "balance-seeds",
                            "How many runs, each with other luck");
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->seeds), 10);
    self->button = add_button(self, row, "Run", on_button);
    return GTK_WIDGET(row);
}

static GtkWidget *new_results(EdBalance *self) {
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, NULL);
    self->compare = g_object_new(
        GTK_TYPE_CHECK_BUTTON, "label", "Against the run before", "active", TRUE, "hexpand", TRUE, "tooltip-text",
        "Sets the last two runs side by side, if they have the same scene, time and seeds", NULL);
    gtk_box_append(row, self->compare);
    add_button(self, row, "Save Report…", on_save);
    add_button(self, row, "Open Report", on_open);
    return GTK_WIDGET(row);
}

static void dispose(GObject *object) {
    EdBalance *self = ED_BALANCE(object);
    forget_running(self);
    g_clear_pointer(&self->last, release_run);
    g_clear_pointer(&self->before_last, release_run);
    g_clear_object(&self->context);
    G_OBJECT_CLASS(ed_balance_parent_class)->dispose(object);
}

static void ed_balance_class_init(EdBalanceClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void ed_balance_init(EdBalance *self) {
    GtkBox *box = GTK_BOX(self);
    gtk_widget_add_css_class(GTK_WIDGET(self), "tuning-balance");
    gtk_box_append(box, new_options(self));
    self->bar = gtk_progress_bar_new();
    gtk_box_append(box, self->bar);
    self->findings = g_object_new(GTK_TYPE_LABEL, "name", "balance-findings", "xalign", 0.0, "yalign", 0.0, "wrap",
                                  TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    gtk_box_append(box,
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->findings, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height", 120, NULL));
    self->results = new_results(self);
    gtk_box_append(box, self->results);
    say(self,
        "Runs a scene on many seeds, and shows needs through the day, where the time goes and what is never chosen.",
        FALSE);
    show_state(self);
}

GtkWidget *ed_balance_new(EdContext *context) {
    EdBalance *self = g_object_new(ED_TYPE_BALANCE, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
    self->context = g_object_ref(context);
    g_signal_connect(self, "map", G_CALLBACK(list_scenes), NULL);
    g_signal_connect_object(ed_context_get_project(context), "checked", G_CALLBACK(list_scenes), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
