/* The panel that runs the balance report in the background, and shows it. */
#include "ui/tuning/tuning.h"

#include "check/values.h"
#include "core/report/report_figures.h"
#include "core/world/places.h"
#include "ui/tuning/report-view.h"
#include "ui/tuning/run-bar.h"
#include "ui/widgets/widgets.h"

enum { LONGEST_MINUTES = 3650 * 24 * 60 };

typedef struct Balance {
    EdBinding binding;
    EdRunBar *bar;
    GtkWidget *duration, *body, *footer, *compare;
    EdReport *last, *before_last;
    gboolean was_edited, is_outdated; /* since the run under way began; since the last one did */
} Balance;

/* ---- Showing ---- */

static gboolean can_compare(const Balance *self) {
    const EdReport *last = self->last, *before = self->before_last;
    return before && g_str_equal(last->scene, before->scene) && last->minutes == before->minutes &&
           last->seed_count == before->seed_count;
}

static const EdReport *against(const Balance *self) {
    return can_compare(self) && gtk_check_button_get_active(GTK_CHECK_BUTTON(self->compare)) ? self->before_last : NULL;
}

static void show_report(Balance *self) {
    ed_remove_children(self->body);
    ed_add(self->body, ed_report_view_new(self->binding.context, self->last, against(self), self->is_outdated));
    gtk_widget_set_sensitive(self->compare, can_compare(self));
    gtk_widget_set_visible(self->footer, TRUE);
}

static GBytes *make_page(const Balance *self, char **name) {
    char *html = ed_report_html(self->last, against(self));
    g_autofree char *id = ed_tuning_package_id(self->binding.context);
    *name = g_strconcat(id, "-balance.html", NULL);
    return g_bytes_new_take(html, strlen(html));
}

static void on_save(Balance *self) {
    g_autofree char *name = NULL;
    g_autoptr(GBytes) page = make_page(self, &name);
    ed_tuning_save_as(self->binding.context, self->binding.widget, "Save the Report", name, page);
}

static void on_open(Balance *self) {
    g_autofree char *name = NULL;
    g_autoptr(GBytes) page = make_page(self, &name);
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "beckon", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL), *uri = g_filename_to_uri(path, NULL, NULL);
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(path, g_bytes_get_data(page, NULL), (gssize)g_bytes_get_size(page), &error))
        gtk_show_uri(GTK_WINDOW(gtk_widget_get_root(self->binding.widget)), uri, GDK_CURRENT_TIME);
    else
        ed_context_toast(self->binding.context, "Cannot open the report: %s", error->message);
}

/* ---- Running ---- */

typedef struct Run {
    EdReportContent *content;
    EdReportOptions options; /* it owns the scene's id */
} Run;

static void free_run(void *data) {
    Run *run = data;
    ed_report_content_free(run->content);
    g_free((char *)run->options.scene);
    g_free(run);
}

static void *work(void *data, const EdProgress *progress, GError **error) {
    const Run *run = data;
    return ed_report_run(run->content, &run->options, progress, error);
}

static void on_advanced(void *owner, void *run, double fraction) {
    (void)run;
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(((Balance *)owner)->bar->progress), fraction);
}

static void on_finished(void *owner, void *report, const GError *error) {
    Balance *self = owner;
    gboolean was_stopped = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    ed_run_bar_say(self->bar, was_stopped ? "Stopped." : error ? error->message : NULL, !was_stopped);
    ed_run_bar_set_running(self->bar, NULL);
    if (!report)
        return;
    EdReport *dropped = self->before_last;
    self->before_last = self->last;
    self->last = report;
    self->is_outdated = self->was_edited;
    show_report(self);
    ed_report_free(dropped);
}

static void start(Balance *self) {
    static const EdBackgroundCalls calls = {work, on_advanced, on_finished, free_run, (GDestroyNotify)ed_report_free};
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->duration));
    Run run = {.options = {.first_seed = 1, .seed_count = ed_run_bar_seeds(self->bar)}};
    if (!ed_run_bar_is_ready(self->bar))
        return;
    if (*typed && (!bk_parse_duration(typed, &run.options.minutes) || run.options.minutes <= 0 ||
                   run.options.minutes > LONGEST_MINUTES)) {
        ed_run_bar_say(self->bar, "Give the game time as a duration, such as 12h or 7d, of up to ten years.", TRUE);
        return;
    }
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *id = ed_tuning_package_id(self->binding.context), *time = g_date_time_format(now, "%T");
    g_autofree char *title = g_strdup_printf("%s at %s", id, time);
    g_autoptr(GError) error = NULL;
    run.content = ed_report_content_new(ed_project_get_model(self->binding.project), title, &error);
    ed_run_bar_say(self->bar, error ? error->message : "Running. You can go on working.", error != NULL);
    if (error)
        return;
    self->was_edited = FALSE;
    run.options.scene = g_strdup(ed_run_bar_scene(self->bar));
    if (!*typed)
        run.options.minutes = ed_report_usual_minutes(run.content, run.options.scene);
    ed_run_bar_set_running(self->bar, ed_background_start(&calls, self, g_memdup2(&run, sizeof run)));
}

/* ---- The panel ---- */

static void show_usual_duration(Balance *self) {
    const char *scene = ed_run_bar_scene(self->bar);
    if (!scene || !gtk_widget_get_mapped(self->binding.widget))
        return;
    const BkNode *aim =
        ed_find_part(ed_project_get_model(self->binding.project), NULL, BK_KIND_SCENE, scene, "aim", NULL);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->duration), aim ? bk_node_get(aim->parent, "length") : "7d");
}

static void on_edited(Balance *self) {
    self->was_edited = self->is_outdated = TRUE;
}

static void clear(EdBinding *binding) {
    ed_report_free(((Balance *)binding)->last);
    ed_report_free(((Balance *)binding)->before_last);
}

static void add_footer(Balance *self, GtkWidget *tables) {
    self->footer = ed_add(self->binding.widget, ed_hbox(8, "tuning-footer"));
    self->compare = g_object_new(
        GTK_TYPE_CHECK_BUTTON, "label", "Against the run before", "active", TRUE, "hexpand", TRUE, "tooltip-text",
        "Sets the last two runs side by side, if they have the same scene, time and seeds", NULL);
    ed_binding_connect(self, ed_add(self->footer, self->compare), "toggled", G_CALLBACK(show_report));
    ed_add(self->footer, ed_text_button("Save Report…", "flat", self, G_CALLBACK(on_save)));
    ed_add(self->footer, ed_text_button("Open in Browser", "flat", self, G_CALLBACK(on_open)));
    GtkWidget *fill =
        ed_add(self->footer, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "view-fullscreen-symbolic", NULL));
    ed_described(ed_styled(fill, "flat"), "Fill the page", "Fill the page with the report");
    g_object_bind_property(fill, "active", tables, "visible", G_BINDING_INVERT_BOOLEAN | G_BINDING_BIDIRECTIONAL);
    gtk_widget_set_visible(self->footer, FALSE);
}

GtkWidget *ed_balance_new(EdContext *context, GtkWidget *tables) {
    GtkWidget *box = ed_vbox(0, NULL);
    Balance *self = ed_bind(box, context, NULL, sizeof *self);
    self->binding.clear = clear;
    self->bar = ed_run_bar_new(self, "balance", "Run", G_CALLBACK(start));
    ed_add(box, self->bar->binding.widget);
    self->duration = ed_run_bar_add_field(
        self->bar->middle, "_For",
        g_object_new(GTK_TYPE_ENTRY, "name", "balance-duration", "width-chars", 5, "max-width-chars", 5, NULL),
        "Game time for each seed, such as 12h or 7d");
    ed_run_bar_say(
        self->bar,
        "Runs a scene on many seeds, and shows its aims, needs through the day, where the time goes and what "
        "goes wrong.",
        FALSE);
    self->body = ed_vbox(0, NULL);
    gtk_widget_set_vexpand(ed_add(box, ed_scroller_new(self->body)), TRUE);
    add_footer(self, tables);
    ed_binding_connect(self, self->bar->scenes, "notify::selected-item", G_CALLBACK(show_usual_duration));
    ed_binding_connect(self, box, "map", G_CALLBACK(show_usual_duration));
    ed_binding_connect(self, self->binding.project, "checked", G_CALLBACK(show_usual_duration));
    ed_binding_connect(self, self->binding.project, "changed", G_CALLBACK(on_edited));
    return box;
}
