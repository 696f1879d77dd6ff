/* What a field may name: listing it in a picker, and creating it where it is missing. */
#include "ui/forms/fields/offers.h"

#include "check/assist.h"
#include "core/project/names.h"
#include "ui/canvas/graph.h"
#include "ui/widgets/widgets.h"

/* The kind of definition that a space's names stand for. */
static const BkKindId definition_kinds[BK_SPACE_COUNT] = {
    [BK_SPACE_NEED] = BK_KIND_NEED,     [BK_SPACE_CURVE] = BK_KIND_CURVE,   [BK_SPACE_ITEM] = BK_KIND_ITEM,
    [BK_SPACE_REASON] = BK_KIND_REASON, [BK_SPACE_OBJECT] = BK_KIND_OBJECT, [BK_SPACE_GRAPH] = BK_KIND_SHARED_GRAPH,
    [BK_SPACE_ACTION] = BK_KIND_ACTION, [BK_SPACE_SCENE] = BK_KIND_SCENE,   [BK_SPACE_ITEM_LABEL] = BK_KIND_ITEM,
    [BK_SPACE_LABEL] = BK_KIND_OBJECT,
};

BkNode *ed_offers_find(EdProject *project, const BkField *field, const char *name) {
    BkKindId kind = definition_kinds[field->space];
    return kind && name ? ed_project_find(project, kind, name) : NULL;
}

static const BkNode *graph_of(const BkNode *node) {
    while (node && !bk_kind(bk_kind_of(node))->holds_nodes)
        node = node->parent;
    return node;
}

char *ed_offers_title(EdProject *project, const BkNode *node, const BkField *field, const char *name) {
    const BkNode *step = field->space == BK_SPACE_NODE ? bk_node_find(graph_of(node), NULL, name) : NULL;
    if (step && bk_kind_is_node(bk_kind_of(step)))
        return ed_node_sentence(step);
    const BkNode *definition = ed_offers_find(project, field, name);
    if (definition)
        return ed_node_title(definition);
    return field->choices ? ed_words_from_id(name) : g_strdup(name);
}

void ed_keep_typed_name(EdProject *project, const BkNode *node, const char *typed) {
    if (!node || !*typed || ed_id_is_valid(typed))
        return;
    g_autofree char *title = ed_node_title(node);
    if (g_ascii_strcasecmp(title, typed) != 0)
        ed_project_set(project, node, "name", typed);
}

/* Where a missing part would go, and as which element; null if this field's names are not made that way. */
static const BkNode *home_for_part(const BkNode *node, const BkField *field, const char **element) {
    const BkNode *definition = ed_node_definition(node);
    BkKindId kind = bk_kind_of(definition);
    if (field->type == BK_FIELD_VARIABLE) {
        *element = "local";
        return graph_of(node);
    }
    *element = field->space == BK_SPACE_SLOT ? "slot" : "area";
    if (field->space == BK_SPACE_SLOT && (kind == BK_KIND_OBJECT || kind == BK_KIND_AGENT))
        return definition;
    return field->space == BK_SPACE_AREA && kind == BK_KIND_SCENE ? definition : NULL;
}

/* The kind of definition that is made for a missing name. A label that is new is simply a tag. */
static BkKindId kind_to_create(const BkNode *node, const BkField *field) {
    if (field->space == BK_SPACE_LABEL)
        return BK_KIND_NONE;
    BkKindId kind = definition_kinds[field->space];
    return kind == BK_KIND_OBJECT && bk_kind_of(node) == BK_KIND_AGENT ? BK_KIND_AGENT : kind;
}

/* Names that need no creating, or that may belong to what the editor cannot see. */
static gboolean takes_any_word(const BkField *field) {
    return (field->flags & BK_FIELD_IS_OPEN) || field->type == BK_FIELD_TEXT_KEY || field->space == BK_SPACE_LABEL ||
           field->space == BK_SPACE_PACKAGE || field->space == BK_SPACE_AREA || field->space == BK_SPACE_SLOT;
}

static void offer_new(EdPicker *picker, const BkNode *node, const BkField *field) {
    const char *noun = NULL;
    BkKindId kind = kind_to_create(node, field);
    if (field->type == BK_FIELD_FACING) {
        ed_picker_offer_new(picker, "Direction", "Search, or type a direction: 1 -1");
    } else if (field->type == BK_FIELD_VARIABLE) {
        ed_picker_offer_new(picker, "New", "Search, or name a new variable");
    } else if (kind || home_for_part(node, field, &noun) || takes_any_word(field)) {
        if (kind)
            noun = bk_kind(kind)->name;
        else if (field->type == BK_FIELD_TEXT_KEY)
            noun = "text";
        else
            noun = bk_space_noun(field->space == BK_SPACE_LABEL ? BK_SPACE_TAG : field->space);
        gboolean is_elsewhere = field->space == BK_SPACE_PACKAGE;
        g_autofree char *verb = g_strdup_printf(is_elsewhere ? "The %s" : "New %s", noun);
        g_autofree char *placeholder = g_strdup_printf("Search, or name a%s %s", is_elsewhere ? "" : " new", noun);
        ed_picker_offer_new(picker, verb, placeholder);
    }
}

static const char *candidate_detail(const BkField *field, const BkCandidate *candidate) {
    if (candidate->type && field->space != BK_SPACE_NEED && candidate->type != BK_OBJECT)
        return bk_type_name(candidate->type);
    if (candidate->space == BK_SPACE_NODE)
        return candidate->name;
    return candidate->space && candidate->space != field->space ? bk_space_noun(candidate->space) : NULL;
}

/* Nothing extends or owns itself, and it is agents who own things. */
static gboolean makes_sense(EdProject *project, const BkNode *node, const BkField *field, const BkNode *named) {
    if (named == node && field->type == BK_FIELD_REFERENCE && !(field->flags & BK_FIELD_IS_OPEN))
        return field->space == BK_SPACE_NODE;
    const char *placed = named && g_str_equal(field->name, "owner") ? bk_node_get(named, "object") : NULL;
    const BkNode *definition = placed ? ed_project_find(project, BK_KIND_OBJECT, placed) : NULL;
    return !definition || bk_kind_of(definition) == BK_KIND_AGENT;
}

static void list_candidates(EdPicker *picker, EdProject *project, const BkNode *node, const BkField *field,
                            const char *current, const char *left_out) {
    BkArena arena = {0};
    BkCandidates candidates = bk_model_candidates(ed_project_get_model(project), &arena, node, field->name);
    for (guint i = 0; i < candidates.count; i++) {
        const BkCandidate *candidate = &candidates.items[i];
        if (ed_words_contain(left_out, candidate->name) || !makes_sense(project, node, field, candidate->node))
            continue;
        gboolean is_definition = candidate->node && !candidate->node->parent && definition_kinds[candidate->space] &&
                                 definition_kinds[field->space];
        gboolean is_node = candidate->node && candidate->space == BK_SPACE_NODE;
        g_autofree char *title = is_definition ? ed_node_title(candidate->node)
                                 : is_node     ? ed_node_sentence(candidate->node)
                                               : g_strdup(candidate->name);
        ed_picker_add(picker, &(EdPick){.value = candidate->name,
                                        .title = title,
                                        .detail = candidate_detail(field, candidate),
                                        .is_current = g_strcmp0(current, candidate->name) == 0});
    }
    bk_arena_clear(&arena);
}

void ed_offers_list(EdPicker *picker, EdProject *project, const BkNode *node, const BkField *field, const char *current,
                    const char *left_out) {
    for (const char *const *choice = field->choices; choice && *choice; choice++) { /* in the table's own order */
        g_autofree char *title = ed_words_from_id(*choice);
        ed_picker_add(picker, &(EdPick){.value = *choice, .title = title, .is_current = !g_strcmp0(current, *choice)});
    }
    if (!field->choices)
        list_candidates(picker, project, node, field, current, left_out);
    if (field->type != BK_FIELD_TEXT)
        offer_new(picker, node, field);
    if (field->type == BK_FIELD_FILE)
        ed_picker_add(picker, &(EdPick){.kind = ED_PICK_IMPORT, .title = "Import a File…"});
}

static gboolean is_declared(EdProject *project, const BkNode *node, const char *variable) {
    BkProblems problems = {0};
    const char *attribute = bk_kind_field(bk_kind_of(node), "variable") ? "variable" : "into";
    gboolean is_right = bk_model_check_value(ed_project_get_model(project), node, attribute, variable, &problems);
    bk_problems_clear(&problems);
    return is_right;
}

/* The type that a new variable is likely meant to have, going by what is put into it. */
static const char *guess_type(const BkNode *node) {
    const char *to = bk_kind_of(node) == BK_KIND_SET ? bk_node_get(node, "to") : NULL;
    if (bk_kind_of(node) == BK_KIND_CREATE || bk_kind_of(node) == BK_KIND_USE)
        return "object";
    if (to && (g_str_equal(to, "true") || g_str_equal(to, "false")))
        return "flag";
    return to && *to == '\'' ? "text" : "number";
}

/* `object.x` becomes an attribute of this object, `world.x` one of the package, and a bare name a local. */
static char *create_variable(EdProject *project, const BkNode *node, const char *typed) {
    const char *dot = strchr(typed, '.');
    g_autofree char *id = ed_id_from_name(dot ? dot + 1 : typed, "value");
    char *variable = g_strdup_printf("%.*s%s", dot ? (int)(dot + 1 - typed) : 0, typed, id);
    const BkNode *definition = ed_node_definition(node);
    const BkNode *graph = graph_of(node);
    gboolean is_own_thread = graph && graph->parent == definition;
    gboolean in_object = bk_kind_of(definition) == BK_KIND_OBJECT || bk_kind_of(definition) == BK_KIND_AGENT;
    const BkNode *home = dot ? NULL : graph;
    if (g_str_has_prefix(typed, "world."))
        home = ed_project_get_package(project);
    else if (in_object && (g_str_has_prefix(typed, "object.") || (is_own_thread && g_str_has_prefix(typed, "me."))))
        home = definition;
    if (home && !is_declared(project, node, variable))
        ed_project_add(project, home, bk_node_first(home, NULL), dot ? "attribute" : "local", "id", id, "type",
                       guess_type(node), NULL);
    return variable;
}

char *ed_offers_create(EdProject *project, const BkNode *node, const BkField *field, const char *typed) {
    if (field->type == BK_FIELD_VARIABLE)
        return create_variable(project, node, typed);
    if (field->type == BK_FIELD_FACING || (field->type == BK_FIELD_TEXT_KEY && strchr(typed, '.')))
        return g_strdup(typed);
    BkKindId kind = kind_to_create(node, field);
    g_autofree char *wanted = ed_id_from_name(typed, kind ? bk_kind(kind)->name : "name");
    if (kind) {
        char *id = ed_unique_definition_id(project, kind, wanted);
        ed_keep_typed_name(project, ed_project_add_definition(project, bk_kind(kind)->name, id), typed);
        return id;
    }
    const char *element;
    const BkNode *home = home_for_part(node, field, &element);
    if (home && !bk_node_find(home, element, wanted)) {
        const char *corner = field->space == BK_SPACE_AREA ? "0 0" : NULL;
        ed_project_add(project, home, bk_node_first(home, corner ? "place" : "interaction"), element, "id", wanted,
                       "from", corner, "to", corner, NULL);
    }
    return g_steal_pointer(&wanted);
}
