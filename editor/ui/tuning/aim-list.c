/* Lists a scene's aims, and adds one from what the package has to measure. */
#include "ui/tuning/aim-list.h"

#include "check/values.h"
#include "core/project/names.h"
#include "ui/forms/fields/field.h"
#include "ui/forms/parts/part-list.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/widgets.h"

enum { ID_WIDTH = 88, BOUND_WIDTH = 58 };

typedef struct AimList {
    EdBinding binding;
    char *scene;
    GPtrArray *aims; /* the nodes that are shown */
    GtkWidget *grid, *hint;
    const EdTuning *tuning;
} AimList;

enum { COLUMN_ID, COLUMN_THAT, COLUMN_FROM, COLUMN_TO, COLUMN_RESULT, COLUMN_REMOVE };

/* Each aim has a row of fields, under the titles, and one for their messages. */
static GtkWidget *cell_of(const AimList *self, int column, guint aim) {
    return gtk_grid_get_child_at(GTK_GRID(self->grid), column, 1 + 2 * (int)aim);
}

static const BkDefinition *scene_of(const AimList *self) {
    return self->scene ? bk_model_find(ed_project_get_model(self->binding.project), BK_KIND_SCENE, self->scene) : NULL;
}

/* ---- Rows ---- */

static void show_result(GtkWidget *label, const EdTuning *tuning, const char *id) {
    const EdTunedAim *aim = NULL;
    for (guint i = 0; tuning && i < tuning->aims->len; i++)
        if (g_strcmp0(g_array_index(tuning->aims, EdTunedAim, i).id, id) == 0)
            aim = &g_array_index(tuning->aims, EdTunedAim, i);
    g_autoptr(GString) text = g_string_new(NULL);
    if (aim && tuning->change_count)
        g_string_append_printf(text, "%s → ", ED_AIM_FIGURE(aim->before, aim->range));
    if (aim)
        g_string_append_printf(text, "%s %s", ED_AIM_FIGURE(aim->after, aim->range), aim->is_met ? "met" : "missed");
    gtk_label_set_text(GTK_LABEL(ed_named(label, "result:%s", id ? id : "")), text->str);
    gtk_widget_set_tooltip_text(label, aim ? aim->verdict : NULL);
    ed_set_class(label, "success", aim && aim->is_met);
    ed_set_class(label, "error", aim && !aim->is_met);
}

static void show_results(const AimList *self) {
    for (guint i = 0; i < self->aims->len; i++)
        show_result(cell_of(self, COLUMN_RESULT, i), self->tuning, bk_node_get(self->aims->pdata[i], "id"));
}

static void on_remove(AimList *self, GObject *button) {
    ed_project_remove(self->binding.project, g_object_get_data(button, "aim"));
}

static void add_row(AimList *self, const BkNode *aim, int row) {
    static const struct {
        const char *attribute, *title;
        int width;
    } fields[] = {
        {"id", "Aim", ID_WIDTH}, {"that", "Measures", -1}, {"from", "From", BOUND_WIDTH}, {"to", "To", BOUND_WIDTH}};
    GtkGrid *grid = GTK_GRID(self->grid);
    GtkWidget *messages = ed_vbox(0, NULL);
    gtk_grid_attach(grid, messages, 0, row + 1, COLUMN_REMOVE + 1, 1);
    for (int column = 0; column < (int)G_N_ELEMENTS(fields); column++) {
        if (row == 1)
            gtk_grid_attach(grid, ed_label(fields[column].title, "caption dim-label"), column, 0, 1, 1);
        GtkWidget *field = ed_field_new(self->binding.context, aim, fields[column].attribute);
        ed_field_move_message(field, messages);
        g_object_set(field, "width-request", fields[column].width, "hexpand", column == COLUMN_THAT, "valign",
                     GTK_ALIGN_CENTER, NULL);
        gtk_grid_attach(grid, field, column, row, 1, 1);
    }
    gtk_grid_attach(grid, ed_styled(g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, NULL), "heading"), COLUMN_RESULT, row,
                    1, 1);
    GtkWidget *remove = ed_icon_button("user-trash-symbolic", "Remove this aim", self, G_CALLBACK(on_remove));
    g_object_set_data(G_OBJECT(remove), "aim", (void *)aim);
    gtk_widget_set_sensitive(remove, ed_project_can_edit(self->binding.project, aim));
    gtk_grid_attach(grid, remove, COLUMN_REMOVE, row, 1, 1);
}

/* The rows stay while the aims do, and with them the focus. */
static void list_aims(AimList *self) {
    if (!gtk_widget_get_mapped(self->binding.widget))
        return;
    const BkDefinition *scene = scene_of(self);
    g_autoptr(GPtrArray) aims = g_ptr_array_new();
    gboolean is_same = TRUE;
    for (uint32_t i = 0; scene && i < scene->children.count; i++) {
        if (bk_kind_of(scene->children.items[i]) != BK_KIND_AIM)
            continue;
        is_same = is_same && aims->len < self->aims->len && self->aims->pdata[aims->len] == scene->children.items[i];
        g_ptr_array_add(aims, (void *)scene->children.items[i]);
    }
    gtk_widget_set_visible(self->hint, !aims->len);
    if (is_same && aims->len == self->aims->len)
        return;
    for (GtkWidget *child; (child = gtk_widget_get_first_child(self->grid));)
        gtk_grid_remove(GTK_GRID(self->grid), child);
    g_ptr_array_set_size(self->aims, 0);
    g_ptr_array_extend(self->aims, aims, NULL, NULL);
    for (guint i = 0; i < aims->len; i++)
        add_row(self, aims->pdata[i], 1 + 2 * (int)i);
    show_results(self);
}

/* ---- Adding ---- */

static void offer_measure(EdPicker *picker, const BkModel *model, const BkDefinition *owner, const BkNode *part) {
    const BkDefinition *need =
        bk_kind_of(part) == BK_KIND_HAS ? bk_model_find(model, BK_KIND_NEED, bk_node_get(part, "need")) : NULL;
    gboolean is_number = bk_kind_of(part) == BK_KIND_ATTRIBUTE && g_strcmp0(bk_node_value(part, "type"), "number") == 0;
    const BkNode *measured = need ? need->node : part;
    const char *id = bk_node_get(measured, "id");
    if (!id || !(need || is_number))
        return;
    gboolean is_world = owner->kind == BK_KIND_PACKAGE;
    g_autofree char *name = ed_node_title(measured), *whose = is_world ? g_strdup("World") : ed_node_title(owner->node);
    g_autofree char *title = g_strdup_printf("%s ▸ %s", whose, name);
    g_autofree char *that =
        is_world ? g_strconcat("world.", id, NULL) : g_strdup_printf("average('%s', '%s')", owner->id, id);
    ed_picker_add(picker,
                  &(EdPick){ED_PICK_VALUE, that, measured, title, is_world ? "at the end" : "on average", FALSE});
}

static void offer_measures(EdBinding *self, EdPicker *picker) {
    static const BkKindId owners[] = {BK_KIND_PACKAGE, BK_KIND_AGENT, BK_KIND_OBJECT};
    const BkModel *model = ed_project_get_model(self->project);
    for (size_t k = 0; k < G_N_ELEMENTS(owners); k++) {
        for (uint32_t d = 0; d < model->definitions.count; d++) {
            const BkDefinition *owner = model->definitions.items[d];
            for (uint32_t i = 0; owner->kind == owners[k] && i < owner->children.count; i++)
                offer_measure(picker, model, owner, owner->children.items[i]);
        }
    }
    ed_picker_add(picker, &(EdPick){.kind = ED_PICK_OTHER, .title = "Another Expression"});
}

static void add_aim(EdBinding *binding, const EdPick *pick) {
    AimList *self = (AimList *)binding;
    const BkNode *scene = scene_of(self) ? ed_project_find(binding->project, BK_KIND_SCENE, self->scene) : NULL;
    if (!scene || !ed_project_can_edit(binding->project, scene)) {
        ed_context_toast(binding->context, "An aim belongs to a scene of this package. Choose one, or add one.");
        return;
    }
    gboolean is_need = pick->node && bk_kind_of(pick->node) == BK_KIND_NEED;
    double least = is_need ? (ed_node_number(pick->node, "min", 0) + ed_node_number(pick->node, "max", 100)) / 2 : 0;
    g_autofree char *id = ed_unique_child_id(scene, "aim", pick->node ? bk_node_get(pick->node, "id") : "aim");
    char from[BK_NUMBER_TEXT_SIZE];
    ed_project_begin(binding->project, "Add Aim", NULL);
    ed_project_add(binding->project, scene, ed_part_position(scene, BK_KIND_AIM), "aim", "id", id, "that",
                   pick->node ? pick->value : "0", "from", bk_format_number(from, least), NULL);
    ed_project_end(binding->project);
    list_aims(self);
    if (self->aims->len)
        gtk_widget_child_focus(cell_of(self, pick->node ? COLUMN_FROM : COLUMN_THAT, self->aims->len - 1),
                               GTK_DIR_TAB_FORWARD);
}

/* ---- The list ---- */

static void clear(EdBinding *binding) {
    g_free(((AimList *)binding)->scene);
    g_ptr_array_unref(((AimList *)binding)->aims);
}

GtkWidget *ed_aim_list_new(EdContext *context) {
    GtkWidget *box = ed_vbox(0, NULL);
    AimList *self = ed_bind(box, context, NULL, sizeof *self);
    self->binding.clear = clear;
    self->aims = g_ptr_array_new();
    GtkWidget *heading = ed_add(box, ed_hbox(6, "tuning-heading"));
    ed_add(heading, ed_label("Aims", "heading"));
    ed_named(ed_add(heading, ed_picker_new_plus(self, "Add an aim", offer_measures, add_aim)), "add-aim");
    self->hint =
        ed_add(box, ed_paragraph("None yet. An aim is a number at the end of the scene, with the range that its "
                                 "mean should be in.",
                                 "dim-label tuning-aside"));
    self->grid = ed_add(
        box, ed_styled(g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "row-spacing", 2, NULL), "tuning-aside"));
    ed_binding_connect(self, self->binding.project, "checked", G_CALLBACK(list_aims));
    ed_binding_connect(self, box, "map", G_CALLBACK(list_aims));
    return box;
}

void ed_aim_list_set_scene(GtkWidget *list, const char *scene) {
    AimList *self = (AimList *)ed_binding_of(list);
    g_free(self->scene);
    self->scene = g_strdup(scene);
    list_aims(self);
}

void ed_aim_list_show(GtkWidget *list, const EdTuning *tuning) {
    AimList *self = (AimList *)ed_binding_of(list);
    self->tuning = tuning;
    show_results(self);
}
