/* The tracer's table of locals and attributes, each of which can be changed in the running world. */
#include "ui/preview/panels/variables.h"
#include "check/values.h"
#include "core/world/places.h"

typedef struct Line {
    EdVariables *table;
    GtkWidget *label, *entry;
    EdInput input; /* all but the value; the name is owned */
} Line;

struct EdVariables {
    EdPanel panel;
    GPtrArray *lines;
    guint used;
};

static void apply(Line *line) {
    EdSession *session = line->table->panel.session;
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(line->entry))));
    EdInput input = line->input;
    static const char *const WANTED[] = {[BK_NUMBER] = "a number, such as 2.5",
                                         [BK_FLAG] = "true or false",
                                         [BK_OBJECT] = "the id of something in the scene, or none"};
    if (!ed_view_parse_value(session, text, &input.value)) {
        ed_context_toast(line->table->panel.binding.context, "%s must be %s", input.name, WANTED[input.value.type]);
        gtk_widget_add_css_class(line->entry, "error");
        return;
    }
    gtk_widget_remove_css_class(line->entry, "error");
    gtk_editable_select_region(GTK_EDITABLE(line->entry), 0, -1);
    ed_stage_input(line->table->panel.stage, &input);
}

static Line *next_line(EdVariables *self) {
    if (self->used < self->lines->len)
        return self->lines->pdata[self->used++];
    Line *line = g_new0(Line, 1);
    line->table = self;
    line->label = ed_label(NULL, "monospace caption");
    g_object_set(line->label, "hexpand", TRUE, "max-width-chars", 1, NULL);
    line->entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 12, "tooltip-text", "Type a value and press Enter", NULL);
    g_signal_connect_swapped(line->entry, "activate", G_CALLBACK(apply), line);
    gtk_grid_attach(GTK_GRID(self->panel.binding.widget), line->label, 0, (int)self->used, 1, 1);
    gtk_grid_attach(GTK_GRID(self->panel.binding.widget), line->entry, 1, (int)self->used, 1, 1);
    g_ptr_array_add(self->lines, line);
    self->used++;
    return line;
}

static bool is_written_as_time(const char *text) {
    double number = 0;
    return text && !bk_parse_number(text, &number) && bk_parse_duration(text, &number);
}

/* Time is a number of minutes like any other, so only the way in which a local is declared, set or used tells. */
static bool is_time_in(const BkNode *graph, const char *local) {
    BK_EACH_CHILD(child, graph, NULL) {
        const BkKind *kind = bk_kind(bk_kind_of(child));
        if ((g_strcmp0(bk_node_get(child, "id"), local) == 0 && is_written_as_time(bk_node_get(child, "value"))) ||
            (g_strcmp0(bk_node_get(child, "variable"), local) == 0 && is_written_as_time(bk_node_get(child, "to"))))
            return true;
        for (uint32_t i = 0; i < kind->field_count; i++)
            if (kind->fields[i].flags & BK_FIELD_IS_TIME &&
                g_strcmp0(bk_node_get(child, kind->fields[i].name), local) == 0)
                return true;
    }
    return false;
}

static char *text_of(EdVariables *self, const BkValue *value, bool is_time) {
    char text[BK_NUMBER_TEXT_SIZE];
    if (is_time && value->type == BK_NUMBER && value->number > 0)
        return g_strdup(bk_format_duration(text, value->number));
    return ed_view_value_text(self->panel.session, value);
}

static void show(EdVariables *self, const char *prefix, EdInput input, const BkProperty *property, bool is_time) {
    Line *line = next_line(self);
    gtk_widget_set_sensitive(line->entry, input.kind == ED_INPUT_SET || input.kind == ED_INPUT_SET_LOCAL);
    g_autofree char *name = g_strconcat(prefix, property->name, NULL);
    bool is_same = g_strcmp0(name, gtk_label_get_text(GTK_LABEL(line->label))) == 0;
    g_free((char *)line->input.name);
    line->input = input;
    line->input.name = g_strdup(property->name);
    line->input.value = (BkValue){.type = property->value.type};
    if (!is_same) {
        ed_label_update(line->label, name);
        ed_named(line->entry, "variable:%s", name);
        gtk_accessible_update_property(GTK_ACCESSIBLE(line->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    }
    g_autofree char *text = text_of(self, &property->value, is_time);
    const char *last = g_object_get_data(G_OBJECT(line->entry), "shown");
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(line->entry));
    bool is_being_typed = is_same && ed_holds_focus(line->entry) && g_strcmp0(typed, last) != 0;
    if (!is_being_typed && strcmp(typed, text) != 0) {
        gtk_editable_set_text(GTK_EDITABLE(line->entry), text);
        gtk_widget_remove_css_class(line->entry, "error");
    }
    if (!is_being_typed || strcmp(typed, text) == 0)
        g_object_set_data_full(G_OBJECT(line->entry), "shown", g_steal_pointer(&text), g_free);
}

/* `object` and `target` can be read, not set. */
static void show_party(EdVariables *self, const char *name, BkObjectId object) {
    show(self, "", (EdInput){0}, &(BkProperty){.name = name, .value = {.type = BK_OBJECT, .object = object}}, false);
}

static void show_attributes(EdVariables *self, const char *prefix, BkObjectId object) {
    EdSession *session = self->panel.session;
    BkProperty attribute;
    for (uint32_t i = 0; ed_view_property(session, object, BK_PROPERTY_ATTRIBUTE, i, &attribute); i++) {
        const BkNode *node =
            ed_find_part(ed_project_peek_model(self->panel.binding.project), ed_session_get_ids(session),
                         BK_KIND_OBJECT, ed_view_object(session, object).definition, "attribute", attribute.name);
        show(self, prefix, (EdInput){.kind = ED_INPUT_SET, .object = object}, &attribute,
             node && is_written_as_time(bk_node_get(node, "value")));
    }
}

static void show_world_attributes(EdVariables *self) {
    const BkModel *model = ed_project_peek_model(self->panel.binding.project);
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *package = model->definitions.items[i];
        for (uint32_t c = 0; package->kind == BK_KIND_PACKAGE && c < package->children.count; c++) {
            BkProperty attribute = {
                .name = ed_id_then(ed_session_get_ids(self->panel.session), package->children.items[c])};
            if (ed_view_attribute(self->panel.session, 0, attribute.name, &attribute.value))
                show(self, "world.", (EdInput){.kind = ED_INPUT_SET}, &attribute,
                     is_written_as_time(bk_node_get(package->children.items[c], "value")));
        }
    }
}

void ed_variables_show(EdVariables *self, BkThreadId thread, uint32_t frame) {
    EdSession *session = self->panel.session;
    BkFrameInfo info;
    BkProperty local;
    if (!ed_view_frame(session, thread, frame, &info))
        info = (BkFrameInfo){.me = thread.object};
    const BkNode *node = info.node ? ed_stage_find_frame_node(self->panel.stage, &info) : NULL;
    self->used = 0;
    for (uint32_t i = 0; i < info.local_count && ed_view_local(session, thread, frame, i, &local); i++)
        show(self, "", (EdInput){.kind = ED_INPUT_SET_LOCAL, .thread = thread, .frame = frame}, &local,
             node && is_time_in(node->parent, local.name));
    if (info.node) {
        show_party(self, "object", info.object);
        show_party(self, "target", info.target);
    }
    if (info.object != info.me)
        show_attributes(self, "object.", info.object);
    show_attributes(self, "me.", info.me);
    show_attributes(self, "target.", info.target);
    show_world_attributes(self);
    while (self->lines->len > self->used) {
        gtk_grid_remove_row(GTK_GRID(self->panel.binding.widget), (int)self->lines->len - 1);
        g_ptr_array_remove_index(self->lines, self->lines->len - 1);
    }
}

static void free_line(gpointer data) {
    g_free((char *)((Line *)data)->input.name);
    g_free(data);
}

static void clear(gpointer self) {
    g_ptr_array_unref(((EdVariables *)self)->lines);
}

EdVariables *ed_variables_new(EdStage *stage) {
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 2, NULL);
    EdVariables *self = ed_panel_bind(ed_styled(grid, "ed-preview-page"), stage, sizeof *self, NULL);
    self->panel.clear = clear;
    self->lines = g_ptr_array_new_with_free_func(free_line);
    return self;
}

GtkWidget *ed_variables_widget(EdVariables *self) {
    return self->panel.binding.widget;
}
