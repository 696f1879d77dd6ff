/* Adding a part: asking for the one thing that it needs, and filling in the rest so that it works at once. */
#include "ui/forms/fields/field.h"
#include "ui/forms/parts/part-private.h"

#include "check/assist.h"
#include "check/values.h"
#include "core/project/names.h"
#include "ui/forms/fields/offers.h"
#include "ui/forms/parts/curve.h"
#include "ui/forms/parts/ladder-entries.h"
#include "ui/widgets/import.h"
#include "ui/widgets/widgets.h"

static const char NEW_MAP[] = "##########\n#........#\n#........#\n#........#\n#........#\n#........#\n##########";

/* A kind's place among the children that its parent may have; nodes come after them all. */
static guint order_of(const BkKind *parent, BkKindId kind) {
    guint order = 0;
    while (order < parent->child_count && parent->children[order].kind != kind)
        order++;
    return order;
}

const BkNode *ed_part_position(const BkNode *parent, BkKindId kind) {
    const BkKind *parent_kind = bk_kind(bk_kind_of(parent));
    const BkNode *last_of_kind = NULL;
    const BkNode *first_later = NULL;
    BK_EACH_CHILD(child, parent, NULL) {
        if (bk_kind_of(child) == kind)
            last_of_kind = child;
        else if (!first_later && order_of(parent_kind, bk_kind_of(child)) > order_of(parent_kind, kind))
            first_later = child;
    }
    if (last_of_kind)
        return last_of_kind->next;
    while (first_later && first_later->previous && first_later->previous->type == BK_NODE_COMMENT)
        first_later = first_later->previous; /* a comment stays with what it stands above */
    return first_later;
}

static void set_pairs(EdProject *project, const BkNode *node, const char *pairs) {
    g_auto(GStrv) words = g_strsplit(pairs ? pairs : "", " ", -1);
    for (char **word = words; word[0] && word[1]; word += 2)
        ed_project_set(project, node, word[0], g_strdelimit(word[1], "_", ' '));
}

static void set_unique_id(EdProject *project, const BkNode *node, const char *name) {
    g_autofree char *wanted = ed_id_from_name(name, node->name);
    g_autofree char *id = ed_unique_child_id(node->parent, node->name, wanted);
    ed_project_set(project, node, "id", id);
}

static gboolean is_taken(const BkNode *scene, const char *at) {
    BK_EACH_CHILD(place, scene, "place") {
        if (g_strcmp0(bk_node_get(place, "at"), at) == 0)
            return TRUE;
    }
    return FALSE;
}

/* A floor tile with room round it, so that a solid object neither hides another nor walls anyone in. */
static char *free_spot(const BkNode *scene) {
    const BkNode *map = bk_node_first(scene, "map");
    const char *cursor = map ? map->text : NULL;
    const char *row;
    size_t length;
    for (guint y = 0; bk_next_row(&cursor, &row, &length); y++)
        for (guint x = 1; y % 2 && x < length; x += 2) {
            g_autofree char *at = g_strdup_printf("%u %u", x, y);
            if (row[x] == '.' && !is_taken(scene, at))
                return g_steal_pointer(&at);
        }
    for (guint x = 0;; x += 2) {
        g_autofree char *at = g_strdup_printf("%u 0", x);
        if (!is_taken(scene, at))
            return g_steal_pointer(&at);
    }
}

static void set_plain_value(EdProject *project, const BkNode *node, const char *attribute, const char *empty_text) {
    const char *const by_type[] = {"0", "0", "false", empty_text, "none"};
    ed_project_set(project, node, attribute,
                   by_type[bk_model_value_type(ed_project_get_model(project), node, attribute)]);
}

static void start_asset(EdProject *project, const BkNode *node, const char *file) {
    const char *kind = file ? ed_import_guess_kind(file) : "model";
    g_autofree char *stem = g_path_get_basename(file ? file : "asset");
    gboolean is_icon = g_str_equal(kind, "image") && !bk_node_find(node->parent, "asset", "icon");
    set_unique_id(project, node, is_icon ? "icon" : g_strdelimit(stem, ".", '\0'));
    ed_project_set(project, node, "kind", kind);
}

/* What comes before the field that it is known by, as a person would write it. */
static void start_head(EdProject *project, const BkNode *node, BkKindId kind, const char *value) {
    if (kind == BK_KIND_ASSET)
        start_asset(project, node, value);
    else if (kind == BK_KIND_PLACE)
        set_unique_id(project, node, value ? value : "");
}

/* A floor above the highest starts with that one's walls. */
static void start_map(EdProject *project, const BkNode *node) {
    enum { STOREY = 3 };
    const BkNode *top = NULL;
    double top_z = 0;
    BK_EACH_CHILD(map, node->parent, "map") {
        double z = 0;
        bk_parse_number(bk_node_get(map, "z"), &z);
        if (map != node && (!top || z > top_z)) {
            top = map;
            top_z = z;
        }
    }
    g_autofree char *rows = ed_map_indented(top && top->text ? top->text : NEW_MAP);
    if (top)
        ed_project_set_number(project, node, "z", top_z + STOREY);
    ed_project_set_text(project, node, rows);
}

static void start_rest(EdProject *project, const BkNode *node, BkKindId kind, const char *value) {
    g_autofree char *spot = kind == BK_KIND_PLACE ? free_spot(node->parent) : NULL;
    if (kind == BK_KIND_PLACE)
        ed_project_set(project, node, "at", spot);
    else if (kind == BK_KIND_SERVE)
        ed_project_set_number(project, node, "priority", ed_ladder_lowest_free(project, value));
    else if (kind == BK_KIND_INTERACTION || kind == BK_KIND_HEAR)
        ed_project_add(project, node, NULL, "graph", NULL);
    else if (kind == BK_KIND_GRAPH && bk_kind_of(node->parent) == BK_KIND_PASSAGE)
        ed_project_add(project, node, NULL, "cross", "id", "cross", NULL);
    else if (kind == BK_KIND_MAP)
        start_map(project, node);
    else if (kind == BK_KIND_WITH)
        set_plain_value(project, node, "value", "''");
    else if (kind == BK_KIND_VALUE)
        set_plain_value(project, node, "is", "");
    if (kind == BK_KIND_AREA) {
        ed_project_set(project, node, "from", "1 1");
        ed_project_set(project, node, "to", "2 2");
    }
}

static void begin_adding(EdProject *project, BkKindId kind) {
    g_autofree char *label = g_strdup_printf("Add %s", bk_kind(kind)->title);
    ed_project_begin(project, label, NULL);
}

BkNode *ed_part_add(EdProject *project, const BkNode *parent, BkKindId kind, const char *value) {
    const EdPartStyle *style = ed_part_style(kind);
    if (!ed_project_can_edit(project, parent))
        return NULL;
    if (kind == BK_KIND_POINT)
        return ed_curve_add_point(project, parent);
    begin_adding(project, kind);
    BkNode *node = ed_project_add(project, parent, ed_part_position(parent, kind), bk_kind(kind)->name, NULL);
    start_head(project, node, kind, value);
    if (style->known_by && value)
        ed_project_set(project, node, style->known_by, value);
    set_pairs(project, node, style->other_line && !value ? style->other_starts_as : style->starts_as);
    start_rest(project, node, kind, value);
    ed_project_end(project);
    return node;
}

/* ---- The button ---- */

typedef struct Adder {
    EdBinding binding;
    BkKindId kind;
    const EdPartStyle *style;
    const BkField *asked;
    BkNode probe; /* stands for the part that does not exist yet, when asking what it may name */
} Adder;

static void go_on_with(EdContext *context, const BkNode *node) {
    const EdPartStyle *style = node ? ed_part_style(bk_kind_of(node)) : NULL;
    if (!style)
        return;
    const char *line = ed_part_line(node);
    ed_context_reveal(context, node,
                      line == style->line         ? style->then_edit
                      : line == style->other_line ? style->other_then_edit
                                                  : NULL);
}

static void add_now(Adder *self) {
    g_autoptr(EdContext) context = g_object_ref(self->binding.context);
    go_on_with(context, ed_part_add(self->binding.project, self->binding.node, self->kind, NULL));
}

/* The names that its siblings have already, where a second of one name makes no sense. */
static char *names_in_use(const Adder *self) {
    GString *names = g_string_new(NULL);
    gboolean is_unique =
        g_strcmp0(bk_kind(self->kind)->key_field, self->asked->name) == 0 && self->kind != BK_KIND_TEXT;
    BK_EACH_CHILD(child, self->binding.node, self->probe.name) {
        if (is_unique && bk_node_get(child, self->asked->name))
            g_string_append_printf(names, "%s ", bk_node_get(child, self->asked->name));
    }
    return g_string_free(names, FALSE);
}

static void offer_signals(EdPicker *picker, EdProject *project) {
    const BkModel *model = ed_project_get_model(project);
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *signal = model->definitions.items[i];
        g_autofree char *title = signal->kind == BK_KIND_SIGNAL ? ed_node_title(signal->merged) : NULL;
        if (title)
            ed_picker_add(picker,
                          &(EdPick){.value = signal->id, .node = signal->node, .title = title, .detail = "signal"});
    }
}

static void fill(EdBinding *binding, EdPicker *picker) {
    Adder *self = (Adder *)binding;
    if (self->asked->type == BK_FIELD_ID) {
        g_autofree char *title = g_utf8_strdown(bk_kind(self->kind)->title, -1);
        g_autofree char *placeholder = g_strdup_printf("Name the new %s", title);
        ed_picker_offer_new(picker, "Add", placeholder);
        return;
    }
    g_autofree char *left_out = names_in_use(self);
    ed_offers_list(picker, binding->project, &self->probe, self->asked, NULL, left_out);
    if (self->kind == BK_KIND_TRIGGER)
        offer_signals(picker, binding->project);
    if (self->style->other_title)
        ed_picker_add(picker, &(EdPick){.kind = ED_PICK_OTHER, .title = self->style->other_title});
}

static void asset_imported(EdBinding *binding, const char *path) {
    ed_part_add(binding->project, binding->node, BK_KIND_ASSET, path);
}

static char *name_from_pick(Adder *self, const EdPick *pick) {
    if (pick->kind != ED_PICK_NEW)
        return g_strdup(pick->value);
    if (self->asked->type != BK_FIELD_ID)
        return ed_offers_create(self->binding.project, &self->probe, self->asked, pick->value);
    g_autofree char *wanted = ed_id_from_name(pick->value, self->probe.name);
    return ed_unique_child_id(self->binding.node, self->probe.name, wanted);
}

static void picked(EdBinding *binding, const EdPick *pick) {
    Adder *self = (Adder *)binding;
    if (pick->kind == ED_PICK_IMPORT) {
        ed_import_ask(binding, FALSE, asset_imported);
        return;
    }
    begin_adding(binding->project, self->kind);
    g_autofree char *name = name_from_pick(self, pick);
    const BkNode *node =
        bk_kind_of(pick->node) == BK_KIND_SIGNAL
            ? ed_project_add(binding->project, binding->node, ed_part_position(binding->node, self->kind), "trigger",
                             "signal", name, NULL)
            : ed_part_add(binding->project, binding->node, self->kind, name);
    if (self->kind == BK_KIND_INTERACTION)
        ed_keep_typed_name(binding->project, node, pick->value);
    ed_project_end(binding->project);
    go_on_with(binding->context, node);
}

void ed_part_list_accept_files(EdBinding *list) {
    ed_import_accept_drops(list, asset_imported);
}

GtkWidget *ed_part_adder_new(EdContext *context, const BkNode *parent, BkKindId kind) {
    Adder *self = ed_bind(ed_hbox(0, NULL), context, parent, sizeof *self);
    self->kind = kind;
    self->style = ed_part_style(kind);
    self->asked = self->style->known_by ? bk_kind_field(kind, self->style->known_by) : NULL;
    self->probe = (BkNode){
        .type = BK_NODE_ELEMENT, .name = bk_kind(kind)->name, .parent = (BkNode *)parent, .document = parent->document};
    g_autofree char *tooltip = g_strdup_printf("Add %s", bk_kind(kind)->title);
    self->binding.focus = self->asked ? ed_picker_new_plus(self, tooltip, fill, picked)
                                      : ed_icon_button("list-add-symbolic", tooltip, self, G_CALLBACK(add_now));
    ed_add(self->binding.widget, ed_named(self->binding.focus, "add-%s", self->probe.name));
    return self->binding.widget;
}
