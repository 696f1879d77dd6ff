/* What a field may name: listing it in a picker, and creating it where it is missing. */
#include "ui/forms/fields/offers.h"

#include "check/assist.h"
#include "check/values.h"
#include "core/project/names.h"
#include "ui/canvas/graph.h"
#include "ui/widgets/widgets.h"

/* The kind of definition that a space's names stand for. */
static const BkKindId definition_kinds[BK_SPACE_COUNT] = {
    [BK_SPACE_NEED] = BK_KIND_NEED,     [BK_SPACE_CURVE] = BK_KIND_CURVE,   [BK_SPACE_ITEM] = BK_KIND_ITEM,
    [BK_SPACE_REASON] = BK_KIND_REASON, [BK_SPACE_OBJECT] = BK_KIND_OBJECT, [BK_SPACE_GRAPH] = BK_KIND_SHARED_GRAPH,
    [BK_SPACE_ACTION] = BK_KIND_ACTION, [BK_SPACE_SCENE] = BK_KIND_SCENE,   [BK_SPACE_ITEM_LABEL] = BK_KIND_ITEM,
    [BK_SPACE_LABEL] = BK_KIND_OBJECT,  [BK_SPACE_EFFECT] = BK_KIND_EFFECT, [BK_SPACE_SIGNAL] = BK_KIND_SIGNAL,
};

BkNode *ed_offers_find(EdProject *project, const BkField *field, const char *name) {
    BkKindId kind = definition_kinds[field->space];
    BkNode *found = kind && name ? ed_project_find(project, kind, name) : NULL;
    return !found && name && field->space == BK_SPACE_LABEL ? ed_project_find(project, BK_KIND_EFFECT, name) : found;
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
    const BkReference *used = field->space == BK_SPACE_INTERACTION
                                  ? bk_model_reference_at(ed_project_peek_model(project), node, field->name, 0)
                                  : NULL;
    const BkNode *named = used && g_str_equal(used->name, name) ? used->target : ed_offers_find(project, field, name);
    if (named)
        return ed_node_title(named);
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

/* A label that is new is simply a tag. */
static BkKindId kind_to_create(const BkNode *node, BkSpace space) {
    if (space == BK_SPACE_LABEL)
        return BK_KIND_NONE;
    BkKindId kind = definition_kinds[space];
    return kind == BK_KIND_OBJECT && bk_kind_of(node) == BK_KIND_AGENT ? BK_KIND_AGENT : kind;
}

/* Names that need no creating, or that may belong to what the editor cannot see. */
static gboolean takes_any_word(const BkField *field) {
    return (field->flags & BK_FIELD_IS_OPEN) || field->type == BK_FIELD_TEXT_KEY || field->space == BK_SPACE_LABEL ||
           field->space == BK_SPACE_PACKAGE || field->space == BK_SPACE_AREA || field->space == BK_SPACE_SLOT;
}

static void offer_new(EdPicker *picker, const BkNode *node, const BkField *field) {
    const char *noun = NULL;
    BkKindId kind = kind_to_create(node, field->space);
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
        gboolean is_interaction = candidate->node && candidate->space == BK_SPACE_INTERACTION;
        g_autofree char *title = is_definition || is_interaction ? ed_node_title(candidate->node)
                                 : is_node                       ? ed_node_sentence(candidate->node)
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

/* The type that a new variable is likely meant to have, going by what is put into it. */
static const char *guess_type(EdProject *project, const BkNode *node) {
    if (bk_kind_of(node) != BK_KIND_SET)
        return bk_kind_of(node) == BK_KIND_ACT ? "number" : "object";
    int32_t type = bk_model_expression_type(ed_project_get_model(project), node, "to");
    return bk_type_name(type ? type : BK_NUMBER);
}

/* Of what a name is known to hold, wherever it is declared; else the guess. */
static const char *type_for(EdProject *project, const char *id, const char *guess) {
    const BkModel *model = ed_project_get_model(project);
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *known = &model->references.items[i];
        if (known->declares && known->space == BK_SPACE_ATTRIBUTE && g_str_equal(known->name, id) &&
            bk_node_get(known->node, "type"))
            return g_intern_string(bk_node_get(known->node, "type"));
    }
    return guess;
}

static gboolean has_member(const BkDefinition *definition, const char *id) {
    for (uint32_t i = 0; i < definition->children.count; i++) {
        const BkNode *child = definition->children.items[i];
        BkKindId kind = bk_kind_of(child);
        if ((kind == BK_KIND_HAS || kind == BK_KIND_ATTRIBUTE) &&
            !g_strcmp0(bk_node_get(child, bk_kind(kind)->key_field), id))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_for(const BkDefinition *agent, const char *roles) {
    if (!agent || agent->kind != BK_KIND_AGENT)
        return FALSE;
    const char *cursor = bk_node_get(agent->merged, "tags");
    const char *word;
    for (size_t length; roles && bk_next_word(&cursor, &word, &length);) {
        g_autofree char *tag = g_strndup(word, length);
        if (ed_words_contain(roles, tag))
            return TRUE;
    }
    return !roles || ed_words_contain(roles, agent->id) || is_for(agent->parent, roles);
}

/* The definitions that `holder.` can stand for at this node. Of agents, the topmost that may run its graph. */
static GPtrArray *find_holders(EdProject *project, const BkNode *node, const char *holder) {
    const BkModel *model = ed_project_get_model(project);
    const BkDefinition *own = bk_model_definition_of(model, node);
    const BkNode *part = node;
    while (part->parent && part->parent->parent)
        part = part->parent;
    const BkNode *place = bk_node_find(ed_node_definition(node), "place", holder);
    gboolean in_object = own && bk_kind_space(own->kind) == BK_SPACE_OBJECT;
    gboolean has_user =
        ed_words_contain("interaction passage", part->name) && g_strcmp0(bk_node_get(part, "self"), "true") != 0;
    const BkDefinition *one = place ? bk_model_find(model, BK_KIND_OBJECT, bk_node_get(place, "object")) : NULL;
    gboolean judges_others = ed_words_contain("accept prefer", part->name);
    if (in_object && ((g_str_equal(holder, "object") && !judges_others) || (g_str_equal(holder, "me") && !has_user)))
        one = own;
    const char *roles = g_str_equal(holder, "me") ? bk_node_get(part, "for") : NULL;
    GPtrArray *holders = g_ptr_array_new();
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        if (one ? definition == one : is_for(definition, roles) && !is_for(definition->parent, roles))
            g_ptr_array_add(holders, (gpointer)definition);
    }
    return holders;
}

static void declare_member(EdProject *project, const BkNode *node, const char *holder, const char *id,
                           const char *guess) {
    const char *type = type_for(project, id, guess);
    g_autoptr(GPtrArray) holders = find_holders(project, node, holder);
    g_autoptr(GPtrArray) lacking = g_ptr_array_new(); /* the model goes with the first edit */
    for (guint i = 0; i < holders->len; i++)
        if (!has_member(holders->pdata[i], id))
            g_ptr_array_add(lacking, (gpointer)((const BkDefinition *)holders->pdata[i])->node);
    for (guint i = 0; i < lacking->len; i++) {
        const BkNode *own = ed_project_amend(project, lacking->pdata[i]);
        if (own)
            ed_project_add(project, own, bk_node_first(own, NULL), "attribute", "id", id, "type", type, NULL);
    }
}

static gboolean is_declared(EdProject *project, const BkNode *node, const BkField *field, const char *variable) {
    BkProblems problems = {0};
    gboolean is_right = bk_model_check_value(ed_project_get_model(project), node, field->name, variable, &problems);
    bk_problems_clear(&problems);
    return is_right;
}

/* A bare name becomes a local, `world.x` an attribute of the package, and `me.x` one of whoever that is. */
static void declare(EdProject *project, const BkNode *node, const char *holder, const char *id, const char *type) {
    const BkNode *home = holder ? ed_project_get_package(project) : graph_of(node);
    if (holder && !g_str_equal(holder, "world"))
        declare_member(project, node, holder, id, type);
    else if (home)
        ed_project_add(project, home, bk_node_first(home, NULL), holder ? "attribute" : "local", "id", id, "type", type,
                       NULL);
}

static char *create_variable(EdProject *project, const BkNode *node, const BkField *field, const char *typed) {
    const char *dot = strrchr(typed, '.');
    g_autofree char *holder = dot ? g_strstrip(g_strndup(typed, (gsize)(dot - typed))) : NULL;
    g_autofree char *id = ed_id_from_name(dot ? dot + 1 : typed, "value");
    char *variable = dot ? g_strconcat(holder, ".", id, NULL) : g_strdup(id);
    if ((dot && !g_str_equal(holder, "world")) || !is_declared(project, node, field, variable))
        declare(project, node, holder, id, guess_type(project, node));
    return variable;
}

char *ed_offers_create(EdProject *project, const BkNode *node, const BkField *field, const char *typed) {
    if (field->type == BK_FIELD_VARIABLE)
        return create_variable(project, node, field, typed);
    if (field->type == BK_FIELD_FACING || (field->type == BK_FIELD_TEXT_KEY && strchr(typed, '.')))
        return g_strdup(typed);
    BkKindId kind = kind_to_create(node, field->space);
    g_autofree char *wanted = ed_id_from_name(typed, kind ? bk_kind(kind)->name : "name");
    if (kind) {
        char *id = ed_unique_definition_id(project, kind, wanted);
        ed_keep_typed_name(project, ed_project_add_blank(project, kind, id, NULL), typed);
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

/* ---- What a field or its expression names already, and nothing has ---- */

typedef struct Missing {
    char *name;
    char *holder;     /* the word before its dot; may be null */
    guint start, end; /* of both in the value */
    BkKindId kind;    /* a definition's, BK_KIND_ATTRIBUTE or BK_KIND_LOCAL; none if it cannot be made */
} Missing;

static void missing_clear(Missing *missing) {
    g_free(missing->name);
    g_free(missing->holder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Missing, missing_clear)

static gboolean is_in_name(char letter) {
    return g_ascii_isalnum(letter) || letter == '_' || letter == '.';
}

/* Whether it is plain which definitions an attribute of `holder` belongs to. */
static gboolean is_known_holder(EdProject *project, const BkNode *node, const char *holder) {
    g_autoptr(GPtrArray) holders = find_holders(project, node, holder);
    const BkNode *definition = ed_node_definition(node);
    if (g_str_equal(holder, "object"))
        return holders->len == 1 && holders->pdata[0] == bk_model_definition_of(ed_project_get_model(project), node);
    return g_str_equal(holder, "world") ||
           (holders->len > 0 && (g_str_equal(holder, "me") || bk_node_find(definition, "place", holder)));
}

static Missing find_missing(EdProject *project, const BkNode *node, const BkField *field, const BkProblem *problem) {
    const char *value = bk_node_get(node, field->name);
    Missing missing = {.start = problem->start, .end = problem->start + problem->length};
    if (!value || missing.end > strlen(value))
        return missing;
    missing.name = g_strndup(value + problem->start, problem->length);
    if (!ed_id_is_valid(missing.name))
        return missing;
    const BkReference *used = bk_model_reference_at(ed_project_get_model(project), node, field->name, problem->start);
    BkSpace space = used && field->type == BK_FIELD_EXPRESSION ? used->space : field->space;
    if (missing.start > 0 && value[missing.start - 1] == '.') {
        for (missing.start--; missing.start > 0 && is_in_name(value[missing.start - 1]);)
            missing.start--;
        missing.holder = g_strndup(value + missing.start, problem->start - 1 - missing.start);
        if (is_known_holder(project, node, missing.holder))
            missing.kind = BK_KIND_ATTRIBUTE;
    } else if (field->type == BK_FIELD_VARIABLE) {
        missing.kind = graph_of(node) && g_str_equal(value, missing.name) ? BK_KIND_LOCAL : BK_KIND_NONE;
    } else {
        missing.kind = kind_to_create(node, space);
    }
    return missing;
}

/* The first type whose values fit where the variable stands. */
static const char *type_that_fits(EdProject *project, const BkNode *node, const BkField *field,
                                  const Missing *missing) {
    static const char *const samples[][2] = {{"number", "1"}, {"flag", "true"}, {"object", "none"}, {"text", "''"}};
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GString) text = g_string_new(bk_node_get(node, field->name));
        g_string_insert(g_string_erase(text, missing->start, missing->end - missing->start), missing->start,
                        samples[i][1]);
        BkProblems problems = {0};
        gboolean fits = TRUE;
        bk_model_check_value(ed_project_get_model(project), node, field->name, text->str, &problems);
        for (uint32_t k = 0; k < problems.list.count; k++)
            fits &= problems.list.items[k].diagnostic.code != bk_code_info(BK_CODE_WRONG_TYPE)->code;
        bk_problems_clear(&problems);
        if (fits)
            return samples[i][0];
    }
    return samples[0][0];
}

const char *ed_offers_missing_noun(EdProject *project, const BkNode *node, const BkField *field,
                                   const BkProblem *problem) {
    g_auto(Missing) missing = find_missing(project, node, field, problem);
    return missing.kind ? bk_kind(missing.kind)->title : NULL;
}

void ed_offers_create_missing(EdProject *project, const BkNode *node, const BkField *field, const BkProblem *problem) {
    g_auto(Missing) missing = find_missing(project, node, field, problem);
    if (missing.kind == BK_KIND_ATTRIBUTE || missing.kind == BK_KIND_LOCAL)
        declare(project, node, missing.holder, missing.name,
                field->type == BK_FIELD_VARIABLE ? guess_type(project, node)
                                                 : type_that_fits(project, node, field, &missing));
    else if (missing.kind)
        ed_project_add_blank(project, missing.kind, missing.name, NULL);
}

void ed_offers_list_agents(EdBinding *owner, EdPicker *picker) {
    const BkModel *model = ed_project_get_model(owner->project);
    for (guint i = 0; i < model->definitions.count; i++) {
        const BkDefinition *agent = model->definitions.items[i];
        g_autofree char *title = agent->kind == BK_KIND_AGENT ? ed_node_title(agent->node) : NULL;
        if (title)
            ed_picker_add(picker, &(EdPick){.value = agent->id, .node = agent->node, .title = title});
    }
}
