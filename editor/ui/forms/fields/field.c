/* The editor of one attribute, chosen by the table of kinds. It reads the tree and writes through commands. */
#include "ui/forms/fields/field-private.h"

#include "check/assist.h"
#include "core/project/names.h"
#include "ui/widgets/flow.h"
#include "ui/widgets/widgets.h"

enum { TYPING_PAUSE_MS = 700, LONGEST_SHORT_TEXT = 11 };

static const BkField content_field = {.name = ED_TEXT_CONTENT, .title = "Text", .type = BK_FIELD_TEXT};

const char *ed_field_read(const BkNode *node, const char *attribute) {
    if (!g_str_equal(attribute, ED_TEXT_CONTENT))
        return bk_node_get(node, attribute);
    return node->text && *node->text ? node->text : NULL;
}

const char *ed_field_default(const EdField *self) {
    static const char *const by_type[] = {[BK_NUMBER] = "0", [BK_FLAG] = "false", [BK_OBJECT] = "none"};
    if (self->inherited)
        return self->inherited;
    if (self->spec->type == BK_FIELD_LITERAL && !(self->spec->flags & BK_FIELD_REQUIRED))
        return by_type[self->value_type];
    return self->spec->fallback;
}

const char *ed_field_placeholder(const EdField *self) {
    const char *text = ed_field_default(self);
    return text ? text : self->spec->otherwise;
}

void ed_field_begin(EdField *self, gconstpointer merge_key) {
    g_autofree char *label = g_strdup_printf("Change %s", self->spec->title);
    ed_project_begin(self->binding.project, label, merge_key);
}

static void write_step(EdField *self, const char *value, gconstpointer merge_key) {
    g_autoptr(GtkWidget) widget G_GNUC_UNUSED = g_object_ref(self->binding.widget);
    ed_field_begin(self, merge_key);
    if (self->spec == &content_field)
        ed_project_set_text(self->binding.project, self->binding.node, value);
    else
        ed_project_set(self->binding.project, self->binding.node, self->spec->name, value);
    ed_project_end(self->binding.project);
}

void ed_field_write(EdField *self, const char *value) {
    write_step(self, value, NULL);
}

static void complain(EdField *self, const char *message, gboolean is_error) {
    ed_set_class(self->control, "ed-wrong", message && is_error);
    ed_set_class(self->control, "ed-doubtful", message && !is_error);
    ed_set_class(self->message, "error", is_error);
    ed_set_class(self->message, "warning", !is_error);
    g_autofree char *sentence = ed_as_sentence(message);
    if (message && self->typing_timer)
        return;
    ed_label_set_message(self->message, sentence);
    gtk_widget_set_visible(self->message, message != NULL);
}

static void underline(EdField *self, const BkProblem *problem) {
    g_autofree char *text = ed_field_lines(self);
    guint size = problem ? (guint)strlen(text) : 0;
    guint start = problem ? problem->start + (guint)strspn(text, " ") : 0;
    guint end = problem ? start + problem->length : 0;
    if (start == end || end > size) { /* something is missing: no one part is at fault */
        start = 0;
        end = size;
    }
    ed_field_underline_lines(self, start, end, problem && problem->diagnostic.is_error);
}

static void show_problem(EdField *self) {
    const BkProblem *problem = ed_project_find_problem(self->binding.project, self->binding.node, self->spec->name);
    GtkWidget *messages = gtk_widget_get_parent(self->message);
    if (problem && messages && !self->cure && !self->typing_timer) {
        self->cure = g_object_ref_sink(ed_field_cure_new(self));
        gtk_box_insert_child_after(GTK_BOX(messages), self->cure, self->message);
    }
    if (self->refusal)
        complain(self, self->refusal, TRUE);
    else
        complain(self, problem ? problem->diagnostic.message : NULL, problem && problem->diagnostic.is_error);
    if (self->editor == &ed_expression_editor)
        underline(self, problem);
}

void ed_field_refuse(EdField *self, const char *why) {
    gboolean was_refused = self->refusal != NULL;
    g_free(self->refusal);
    self->refusal = g_strdup(why);
    if (why || was_refused)
        show_problem(self);
}

static gboolean typing_paused(EdField *self) {
    self->typing_timer = 0;
    show_problem(self);
    return G_SOURCE_REMOVE;
}

void ed_field_write_typed(EdField *self, const char *value) {
    g_clear_handle_id(&self->typing_timer, g_source_remove);
    self->typing_timer = ed_binding_later(self, TYPING_PAUSE_MS, G_CALLBACK(typing_paused));
    write_step(self, value, self);
}

static const EdEditor *choose_editor(const EdField *self) {
    switch (self->spec->type) {
    case BK_FIELD_ID:
        return &ed_id_editor;
    case BK_FIELD_FLAG:
        return &ed_switch_editor;
    case BK_FIELD_LITERAL:
        if (self->value_type == BK_OBJECT && bk_kind_of(self->binding.node) == BK_KIND_VALUE)
            return &ed_drop_down_editor; /* it names a placement */
        return self->value_type == BK_FLAG ? &ed_switch_editor : &ed_entry_editor;
    case BK_FIELD_CHOICE:
    case BK_FIELD_REFERENCE:
    case BK_FIELD_FACING:
    case BK_FIELD_VARIABLE:
    case BK_FIELD_TEXT_KEY:
    case BK_FIELD_FILE:
        return &ed_drop_down_editor;
    case BK_FIELD_REFERENCES:
        return &ed_chips_editor;
    case BK_FIELD_EXPRESSION:
        return &ed_expression_editor;
    default:
        break;
    }
    gboolean is_long = g_str_equal(self->spec->name, "note") ||
                       (self->spec == &content_field && bk_kind_of(self->binding.node) == BK_KIND_MAP);
    return is_long ? &ed_lines_editor : &ed_entry_editor;
}

static int choose_span(const EdField *self) {
    const BkField *spec = self->spec;
    if (self->editor == &ed_lines_editor)
        return ED_SPAN_ALL;
    const char *text = self->shown ? self->shown : ed_field_placeholder(self);
    int by_length = text && strlen(text) > LONGEST_SHORT_TEXT ? 2 : 1;
    switch (spec->type) {
    case BK_FIELD_EXPRESSION:
        return spec->value_type == BK_FLAG ? ED_SPAN_ALL : spec->value_type ? by_length : 2;
    case BK_FIELD_REFERENCE:
        return spec->space <= BK_SPACE_SCENE || spec->space == BK_SPACE_NODE ? 2 : by_length;
    case BK_FIELD_TEXT:
    case BK_FIELD_FORMER_IDS:
    case BK_FIELD_REFERENCES:
    case BK_FIELD_VECTORS:
    case BK_FIELD_VARIABLE:
    case BK_FIELD_FILE:
        return 2;
    default:
        return by_length;
    }
}

static void build_control(EdField *self) {
    const BkNode *node = self->binding.node;
    GtkBox *box = GTK_BOX(self->binding.widget);
    if (self->control)
        gtk_box_remove(box, self->control);
    self->input = self->label = NULL;
    self->editor = choose_editor(self);
    self->control = self->editor->build(self);
    gtk_box_insert_child_after(box, self->control, self->caption);
    gtk_widget_set_sensitive(self->control, ed_project_can_edit(self->binding.project, node));
    ed_named(self->binding.focus, "%s.%s", node->name, self->spec->name);
    ed_described(self->binding.focus, self->spec->title, NULL);
}

/* Some fields default to a field of another element: of the need or the package, or their own. */
static void find_borrowed(EdField *self, const BkModel *model) {
    static const struct {
        BkKindId kind, lender;
        const char *name, *lent;
    } loans[] = {
        {BK_KIND_HAS, BK_KIND_NEED, "start", "start"},           {BK_KIND_HAS, BK_KIND_NEED, "start", "max"},
        {BK_KIND_HAS, BK_KIND_NEED, "per_hour", "per_hour"},     {BK_KIND_NEED, BK_KIND_NONE, "start", "max"},
        {BK_KIND_REASON, BK_KIND_PACKAGE, "within", "within"},   {BK_KIND_CHOICE, BK_KIND_PACKAGE, "within", "within"},
        {BK_KIND_EFFECT, BK_KIND_NONE, "above", "below"},        {BK_KIND_TRIGGER, BK_KIND_PACKAGE, "every", "rethink"},
        {BK_KIND_TEXT, BK_KIND_PACKAGE, "language", "language"},
    };
    const BkNode *node = self->binding.node;
    BkKindId kind = bk_kind_of(node);
    for (guint i = 0; i < G_N_ELEMENTS(loans) && !self->inherited; i++) {
        if (loans[i].kind != kind || !g_str_equal(loans[i].name, self->spec->name))
            continue;
        const BkNode *lender =
            loans[i].lender == BK_KIND_PACKAGE ? ed_project_get_package(self->binding.project) : node;
        if (loans[i].lender == BK_KIND_NEED) {
            const char *id = bk_node_get(node, "need");
            const BkDefinition *need = id ? bk_model_find(model, BK_KIND_NEED, id) : NULL;
            lender = need ? need->merged : NULL;
        }
        self->inherited = lender ? bk_node_value(lender, loans[i].lent) : NULL;
    }
}

/* An amendment inherits from what it amends, and any definition from what it extends. */
static void find_inherited(EdField *self, const BkModel *model) {
    const char *name = self->spec->name;
    const BkDefinition *definition = bk_model_definition_of(model, self->binding.node);
    if (!definition || ed_words_contain("id was amends", name))
        return;
    if (definition->node != self->binding.node && bk_node_get(definition->node, name)) {
        self->origin = definition->node;
        self->inherited = bk_node_get(definition->node, name);
    } else if (definition->parent && !g_str_equal(name, "extends")) {
        self->inherited = bk_node_get(definition->parent->merged, name);
        self->origin = self->inherited ? definition->parent->node : NULL;
    }
}

static void find_default(EdField *self, const BkModel *model) {
    self->inherited = NULL;
    self->origin = NULL;
    if (!self->binding.node->parent)
        find_inherited(self, model);
    find_borrowed(self, model);
    self->inherited = g_intern_string(self->inherited); /* the model's own copy goes with the next edit */
}

static void show_value(EdField *self) {
    const char *value = ed_field_read(self->binding.node, self->spec->name);
    self->is_showing = TRUE;
    self->editor->show(self, value);
    self->is_showing = FALSE;
    g_free(self->shown);
    self->shown = g_strdup(value);
    if (!self->caption)
        return;
    g_autofree char *origin = self->origin && !value ? ed_node_title(self->origin) : NULL;
    g_autofree char *caption = g_strconcat(self->spec->title, origin ? " · from " : NULL, origin, NULL);
    gtk_label_set_text(GTK_LABEL(self->caption), caption);
}

static void project_changed(EdField *self) {
    if (g_strcmp0(self->shown, ed_field_read(self->binding.node, self->spec->name)) != 0)
        show_value(self);
}

static void project_checked(EdField *self) {
    const BkModel *model = ed_project_get_model(self->binding.project);
    if (self->spec->type == BK_FIELD_LITERAL || self->spec->type == BK_FIELD_EXPRESSION)
        self->value_type = bk_model_value_type(model, self->binding.node, self->spec->name);
    find_default(self, model);
    if (self->editor != choose_editor(self))
        build_control(self);
    show_value(self);
    show_problem(self);
}

static void clear(EdBinding *binding) {
    EdField *self = (EdField *)binding;
    g_free(self->shown);
    g_free(self->refusal);
    g_object_unref(self->message);
    g_clear_object(&self->cure);
}

static EdField *field_new(EdContext *context, const BkNode *node, const char *attribute, gboolean titled) {
    BkKindId kind = bk_kind_of(node);
    GtkWidget *box = ed_vbox(3, "ed-field");
    EdField *self = ed_bind(box, context, node, sizeof *self);
    self->spec = g_str_equal(attribute, ED_TEXT_CONTENT) ? &content_field : bk_kind_field(kind, attribute);
    g_assert(self->spec);
    self->binding.attribute = self->spec->name;
    self->binding.is_home = TRUE;
    self->binding.clear = clear;
    ed_set_help(box, self->spec->help ? self->spec->help : bk_kind(kind)->help);
    if (titled)
        self->caption = ed_add(box, ed_label(self->spec->title, "ed-caption"));
    self->message = g_object_ref(ed_add(box, ed_paragraph(NULL, "ed-message")));
    ed_named(self->message, "%s.%s-message", node->name, attribute);
    gtk_widget_set_visible(self->message, FALSE);
    project_checked(self);
    ed_binding_listen(self, "checked", G_CALLBACK(project_checked));
    ed_binding_listen(self, "changed", G_CALLBACK(project_changed));
    return self;
}

GtkWidget *ed_field_new(EdContext *context, const BkNode *node, const char *attribute) {
    GtkWidget *box = field_new(context, node, attribute, FALSE)->binding.widget;
    gtk_widget_set_valign(box, GTK_ALIGN_CENTER);
    return box;
}

GtkWidget *ed_field_new_titled(EdContext *context, const BkNode *node, const char *attribute) {
    EdField *self = field_new(context, node, attribute, TRUE);
    ed_columns_set_span(self->binding.widget, choose_span(self));
    gtk_widget_set_hexpand(self->binding.widget, FALSE);
    return self->binding.widget;
}

void ed_field_move_message(GtkWidget *field, GtkWidget *box) {
    EdField *self = (EdField *)ed_binding_of(field);
    gtk_box_remove(GTK_BOX(field), self->message);
    gtk_box_append(GTK_BOX(box), self->message);
    if (self->cure) {
        gtk_box_remove(GTK_BOX(field), self->cure);
        gtk_box_append(GTK_BOX(box), self->cure);
    }
}
