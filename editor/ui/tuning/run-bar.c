/* What the panels of aims and of the report have in common. */
#include "ui/tuning/run-bar.h"

#include "core/project/names.h"
#include "core/report/report.h"
#include "ui/widgets/widgets.h"

/* ---- The scene ---- */

const char *ed_run_bar_scene(const EdRunBar *self) {
    GtkStringObject *scene = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(self->scenes));
    return scene ? gtk_string_object_get_string(scene) : NULL;
}

static gboolean has_aim(const BkDefinition *scene) {
    for (uint32_t i = 0; i < scene->children.count; i++)
        if (bk_kind_of(scene->children.items[i]) == BK_KIND_AIM)
            return TRUE;
    return FALSE;
}

/* The one that is chosen, else the package's own, unless only others have aims. */
static int appeal_of(const EdRunBar *self, const BkDefinition *scene) {
    const char *own = bk_node_get(ed_project_get_package(self->binding.project), "scene");
    return (g_strcmp0(scene->id, ed_run_bar_scene(self)) == 0) * 4 + has_aim(scene) * 2 +
           (g_strcmp0(scene->id, own) == 0);
}

static void list_scenes(EdRunBar *self) {
    if (!gtk_widget_get_mapped(self->binding.widget))
        return;
    GListModel *shown = gtk_drop_down_get_model(GTK_DROP_DOWN(self->scenes));
    g_autoptr(GtkStringList) ids = gtk_string_list_new(NULL);
    const BkModel *model = ed_project_get_model(self->binding.project);
    guint count = 0, position = 0;
    gboolean is_same = shown != NULL;
    int best = -1;
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        if (definition->kind != BK_KIND_SCENE)
            continue;
        if (appeal_of(self, definition) > best) {
            best = appeal_of(self, definition);
            position = count;
        }
        is_same = is_same && g_strcmp0(gtk_string_list_get_string(GTK_STRING_LIST(shown), count), definition->id) == 0;
        gtk_string_list_append(ids, definition->id);
        count++;
    }
    if (is_same && count == g_list_model_get_n_items(shown))
        return;
    g_object_set(self->scenes, "model", ids, "selected", position, NULL);
}

static void show_scene_title(EdBinding *label) {
    const char *id = g_object_get_data(G_OBJECT(label->widget), "scene");
    const BkNode *scene = id ? ed_project_find(label->project, BK_KIND_SCENE, id) : NULL;
    g_autofree char *title = scene ? ed_node_title(scene) : g_strdup(id);
    gtk_label_set_text(GTK_LABEL(label->widget), title);
}

static void set_up_scene_label(EdRunBar *self, GtkListItem *item) {
    GtkWidget *label = ed_label(NULL, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 24);
    gtk_list_item_set_child(item, label);
    EdBinding *binding = ed_bind(label, self->binding.context, NULL, sizeof *binding);
    ed_binding_connect(binding, binding->project, "checked", G_CALLBACK(show_scene_title));
}

static void bind_scene_label(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    GtkWidget *label = gtk_list_item_get_child(item);
    if (!label) /* the bar is being taken down */
        return;
    g_object_set_data_full(G_OBJECT(label), "scene",
                           g_strdup(gtk_string_object_get_string(gtk_list_item_get_item(item))), g_free);
    show_scene_title(ed_binding_of(label));
}

/* ---- Running ---- */

guint ed_run_bar_seeds(const EdRunBar *self) {
    gtk_spin_button_update(GTK_SPIN_BUTTON(self->seeds));
    return (guint)gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->seeds));
}

void ed_run_bar_say(const EdRunBar *self, const char *text, gboolean is_error) {
    g_autofree char *sentence = ed_as_sentence(text);
    ed_label_show(self->news, sentence);
    ed_set_class(self->news, "error", is_error);
    ed_set_class(self->news, "dim-label", !is_error);
}

gboolean ed_run_bar_is_ready(const EdRunBar *self) {
    const char *refusal = NULL;
    if (!ed_context_commit(self->binding.context))
        refusal = "Mend what is being typed first.";
    else if (ed_project_get_problems(self->binding.project)->errors)
        refusal = "The package has errors. Mend them first.";
    else if (!ed_run_bar_scene(self))
        refusal = "The package has no scene to run. Add one in the library.";
    if (refusal)
        ed_run_bar_say(self, refusal, TRUE);
    return !refusal;
}

void ed_run_bar_set_running(EdRunBar *self, EdBackground *background) {
    g_clear_pointer(&self->background, ed_background_free);
    self->background = background;
    gtk_button_set_label(GTK_BUTTON(self->button), background ? "Stop" : self->verb);
    ed_set_class(self->button, "suggested-action", !background);
    gtk_widget_set_visible(self->progress, background != NULL);
    gtk_widget_set_sensitive(self->scenes, !background);
}

static void on_button(EdRunBar *self, GtkButton *button) {
    if (!self->background)
        return;
    g_signal_stop_emission_by_name(button, "clicked");
    ed_background_stop(self->background);
}

static void clear(EdBinding *binding) {
    g_clear_pointer(&((EdRunBar *)binding)->background, ed_background_free);
}

/* Its owner goes with it, and must hear no more. */
static void on_destroy(GtkWidget *widget) {
    clear(ed_binding_of(widget));
}

GtkWidget *ed_run_bar_add_field(GtkWidget *box, const char *mnemonic, GtkWidget *field, const char *tooltip) {
    gtk_widget_set_tooltip_text(field, tooltip);
    ed_add(box, g_object_new(GTK_TYPE_LABEL, "label", mnemonic, "use-underline", TRUE, "mnemonic-widget", field, NULL));
    return ed_add(box, field);
}

EdRunBar *ed_run_bar_new(gpointer owner, const char *name, const char *verb, GCallback start) {
    GtkWidget *box = ed_vbox(6, "tuning-run-bar");
    EdRunBar *self = ed_bind(box, ((EdBinding *)owner)->context, NULL, sizeof *self);
    self->verb = verb;
    self->row = ed_add(box, ed_hbox(8, NULL));
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    ed_binding_connect(self, factory, "setup", G_CALLBACK(set_up_scene_label));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_scene_label), NULL);
    self->scenes = ed_run_bar_add_field(self->row, "S_cene", g_object_new(GTK_TYPE_DROP_DOWN, "factory", factory, NULL),
                                        "The scene to run");
    self->middle = ed_add(self->row, ed_hbox(8, NULL));
    self->seeds = ed_run_bar_add_field(self->row, "See_ds", gtk_spin_button_new_with_range(1, ED_REPORT_MOST_SEEDS, 1),
                                       "How many runs, each with other luck");
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->seeds), 10);
    self->button = ed_add(self->row, g_object_new(GTK_TYPE_BUTTON, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL));
    self->progress = ed_add(box, gtk_progress_bar_new());
    self->news = ed_add(box, ed_paragraph("", NULL));
    ed_named(self->scenes, "%s-scene", name);
    ed_named(self->seeds, "%s-seeds", name);
    ed_named(self->news, "%s-news", name);
    ed_run_bar_set_running(self, NULL);

    g_signal_connect(box, "destroy", G_CALLBACK(on_destroy), NULL);
    ed_binding_connect(self, self->button, "clicked", G_CALLBACK(on_button));
    ed_binding_connect(owner, self->button, "clicked", start);
    ed_binding_connect(self, box, "map", G_CALLBACK(list_scenes));
    ed_binding_connect(self, self->binding.project, "checked", G_CALLBACK(list_scenes));
    return self;
}
