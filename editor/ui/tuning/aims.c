/* The panel that tunes toward a scene's aims in the background, and applies the result. */
#include "ui/tuning/aim-list.h"
#include "ui/tuning/free-list.h"
#include "ui/tuning/run-bar.h"
#include "ui/widgets/widgets.h"

typedef struct Aims {
    EdBinding binding;
    EdRunBar *bar;
    GtkWidget *aims, *numbers, *apply;
    EdTuning *tuning;
    gboolean is_applied, is_applying;
    gboolean was_edited; /* since the search began */
} Aims;

/* ---- The result ---- */

static void tell_result(const Aims *self) {
    const EdTuning *tuning = self->tuning;
    g_autoptr(GString) text = g_string_new(tuning->is_met && !tuning->change_count ? "Nothing needs to change. " : "");
    for (guint i = 0; i < tuning->aims->len; i++)
        if (g_array_index(tuning->aims, EdTunedAim, i).verdict)
            g_string_append_printf(text, "%s ", g_array_index(tuning->aims, EdTunedAim, i).verdict);
    g_string_append(text, tuning->account);
    if (self->was_edited)
        g_string_append(text, " The package has changed since, so tune again to be sure.");
    ed_run_bar_say(self->bar, text->str, !tuning->is_met);
}

static void show_numbers(Aims *self) {
    if (gtk_widget_get_mapped(self->binding.widget))
        ed_free_list_show(self->numbers, self->tuning);
}

static void set_result(Aims *self, EdTuning *tuning) {
    g_autoptr(EdTuning) dropped = self->tuning;
    self->tuning = tuning;
    self->is_applied = FALSE;
    ed_aim_list_show(self->aims, tuning);
    show_numbers(self);
    gboolean can_apply = tuning && tuning->change_count;
    gtk_widget_set_visible(self->apply, can_apply);
    ed_set_class(self->bar->button, "suggested-action", !can_apply && !self->bar->background);
    if (tuning)
        tell_result(self);
    else if (dropped)
        ed_run_bar_say(self->bar, NULL, FALSE);
}

static void on_apply(Aims *self) {
    g_autoptr(GError) error = NULL;
    self->is_applying = TRUE;
    self->is_applied = ed_tuning_apply(self->tuning, self->binding.project, &error);
    self->is_applying = FALSE;
    guint count = self->tuning->change_count;
    gtk_widget_set_visible(self->apply, FALSE);
    ed_set_class(self->bar->button, "suggested-action", TRUE);
    if (error)
        ed_run_bar_say(self->bar, error->message, TRUE);
    else
        ed_context_toast_undo(self->binding.context, "Tuned %u number%s", count, count == 1 ? "" : "s");
}

static void on_edited(Aims *self) {
    if (self->is_applying)
        return;
    self->was_edited = TRUE;
    if (self->is_applied || (self->tuning && !self->tuning->change_count))
        set_result(self, NULL);
    else if (self->tuning)
        tell_result(self);
}

static void on_scene_chosen(Aims *self) {
    set_result(self, NULL);
    ed_aim_list_set_scene(self->aims, ed_run_bar_scene(self->bar));
}

/* ---- Searching ---- */

static void *work(void *tuner, const EdProgress *progress, GError **error) {
    return ed_tuner_run(tuner, progress, error);
}

static void on_advanced(void *owner, void *tuner, double fraction) {
    const Aims *self = owner;
    g_autofree char *news = g_strdup_printf("Trying candidate %u. You can go on working; Stop takes the best so far.",
                                            ed_tuner_count_tried(tuner) + 1);
    ed_run_bar_say(self->bar, news, FALSE);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar->progress), fraction);
}

static void on_finished(void *owner, void *tuning, const GError *error) {
    Aims *self = owner;
    ed_run_bar_set_running(self->bar, NULL);
    set_result(self, tuning);
    if (error)
        ed_run_bar_say(self->bar, error->message, !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}

static void start(Aims *self) {
    static const EdBackgroundCalls calls = {work, on_advanced, on_finished, (GDestroyNotify)ed_tuner_free,
                                            (GDestroyNotify)ed_tuning_free};
    if (!ed_run_bar_is_ready(self->bar))
        return;
    set_result(self, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(EdNumbers) numbers = ed_numbers_new(self->binding.project);
    g_autoptr(GArray) freedoms = ed_free_list_read(self->numbers, numbers, &error);
    EdTuneOptions options = {ed_run_bar_scene(self->bar), .first_seed = 1, .seed_count = ed_run_bar_seeds(self->bar)};
    EdTuner *tuner = freedoms ? ed_tuner_new(self->binding.project, freedoms, &options, &error) : NULL;
    self->was_edited = FALSE;
    if (tuner)
        ed_run_bar_set_running(self->bar, ed_background_start(&calls, self, tuner));
    else
        ed_run_bar_say(self->bar, error->message, TRUE);
}

/* ---- The panel ---- */

static void clear(EdBinding *binding) {
    ed_tuning_free(((Aims *)binding)->tuning);
}

GtkWidget *ed_aims_new(EdContext *context, EdMatrix *matrix) {
    GtkWidget *box = ed_vbox(0, NULL), *lists = ed_vbox(0, "tuning-aims");
    Aims *self = ed_bind(box, context, NULL, sizeof *self);
    self->binding.clear = clear;
    self->bar = ed_run_bar_new(self, "aims", "Tune", G_CALLBACK(start));
    gtk_widget_set_tooltip_text(self->bar->button, "Search for the smallest change that meets every aim");
    ed_run_bar_say(self->bar, NULL, FALSE);
    self->apply = ed_add(self->bar->row, ed_text_button("Apply", "suggested-action", self, G_CALLBACK(on_apply)));
    g_object_set(self->apply, "visible", FALSE, "tooltip-text", "Give the package the new values, as one undo step",
                 NULL);
    /* It must not appear where Stop was, under a click that comes just too late. */
    g_object_set(self->apply, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    gtk_box_reorder_child_after(GTK_BOX(self->bar->row), self->apply, self->bar->seeds);
    g_object_bind_property(self->apply, "visible", self->bar->button, "hexpand", G_BINDING_INVERT_BOOLEAN);
    ed_add(box, self->bar->binding.widget);
    self->aims = ed_add(lists, ed_aim_list_new(context));
    self->numbers = ed_add(lists, ed_free_list_new(context, matrix));
    gtk_widget_set_vexpand(ed_add(box, ed_scroller_new(lists)), TRUE);

    ed_binding_connect(self, self->bar->scenes, "notify::selected-item", G_CALLBACK(on_scene_chosen));
    ed_binding_connect(self, self->binding.project, "changed", G_CALLBACK(on_edited));
    ed_binding_connect(self, self->binding.project, "checked", G_CALLBACK(show_numbers));
    ed_binding_connect(self, box, "map", G_CALLBACK(show_numbers));
    return box;
}
