/* What a name stands for where the checker is, and which names could stand there.
 *
 * Slots, interactions, parameters and a placement's values belong to a definition: their *owner*. Where an expression
 * picks the object, there may be no telling which; then the owner is null, and any definition's will do. */
#include "check/checker.h"

#include <string.h>

static const BkEntry *scene_of(const BkChecker *checker) {
    return checker->layer->kind == BK_KIND_SCENE ? checker->layer->entry : NULL;
}

static bool is_auto(const BkEntry *entry) {
    return entry && bk_flag_of(entry->definition.merged, "auto", false);
}

static const BkEntry *placed_by(const BkChecker *checker, const BkNode *place) {
    return bk_entry_find(checker->index, BK_SPACE_OBJECT, bk_node_get(place, "object"));
}

/* A null term is `object`. */
const BkEntry *bk_owner_of_term(const BkChecker *checker, const BkTerm *term) {
    BkTermKind kind = term ? term->kind : BK_TERM_OBJECT;
    BkFound found;
    if (kind == BK_TERM_PLACED && bk_resolve(checker, BK_SPACE_PLACED, NULL, term->text, &found))
        return found.entry ? found.entry : placed_by(checker, found.target);
    BkKindId role = checker->graph_kind;
    bool is_me = bk_kind_space(checker->layer->kind) == BK_SPACE_OBJECT &&
                 (role == BK_KIND_INIT || role == BK_KIND_MAIN || role == BK_KIND_HEAR);
    if (kind == BK_TERM_ME ? is_me : kind == BK_TERM_OBJECT && (role == BK_KIND_GRAPH || role == BK_KIND_PASSAGE))
        return checker->layer->entry;
    return NULL;
}

const BkEntry *bk_owner_of_field(BkChecker *checker, const BkNode *node, BkKindId kind, BkSpace space) {
    if (kind == BK_KIND_WITH) {
        const char *graph = bk_node_get(node->parent, "graph");
        return bk_entry_find(checker->index, graph ? BK_SPACE_GRAPH : BK_SPACE_ACTION,
                             graph ? graph : bk_node_get(node->parent, "action"));
    }
    if (kind == BK_KIND_VALUE)
        return placed_by(checker, node->parent);
    if (space != BK_SPACE_SLOT && space != BK_SPACE_INTERACTION && space != BK_SPACE_ASSET)
        return NULL;
    if (kind == BK_KIND_FAVOUR)
        return NULL;
    if (!bk_kind_is_node(kind) || kind == BK_KIND_ANIMATE)
        return checker->layer->entry;
    const char *attribute = kind == BK_KIND_GO ? "to" : "what";
    const BkTerm *term = bk_peek_term(checker, node, kind, attribute);
    return term || !bk_node_get(node, attribute) ? bk_owner_of_term(checker, term) : NULL;
}

static bool find_global(const BkChecker *checker, BkSpace space, const char *name, BkFound *found) {
    const BkName *known = bk_name_find(checker->index, space, name);
    if (known)
        *found = (BkFound){space, NULL, known->node, known->entry};
    return known;
}

static bool find_part(const BkParts *parts, BkSpace space, const BkNode *scope, const char *name, BkFound *found) {
    const BkPart *part = bk_parts_find(parts, space, name);
    if (part)
        *found = (BkFound){space, scope, part->node, NULL};
    return part;
}

/* A need and a number attribute of one name are read alike, so they count as one. */
static bool find_field(const BkChecker *checker, BkSpace space, const char *name, BkFound *found) {
    const BkName *field = bk_field_find(checker, space, name, NULL);
    if (!field)
        return false;
    if (space == BK_SPACE_WORLD || field->type != BK_NUMBER || !find_global(checker, BK_SPACE_NEED, name, found))
        *found = (BkFound){space, NULL, field->node, NULL};
    return true;
}

static bool find_owned(const BkChecker *checker, BkSpace space, const BkEntry *owner, const char *name,
                       BkFound *found) {
    if (owner ? find_part(&owner->parts, space, owner->family, name, found) : find_global(checker, space, name, found))
        return true;
    *found = (BkFound){.space = BK_SPACE_NONE}; /* the slot of an object that has none is written nowhere */
    return space == BK_SPACE_SLOT && strcmp(name, "main") == 0 && !(owner && bk_entry_has(owner, BK_KIND_SLOT));
}

static bool find_placed(const BkChecker *checker, const char *name, BkFound *found) {
    const BkEntry *scene = scene_of(checker);
    return scene && (find_part(&scene->parts, BK_SPACE_PLACED, scene->family, name, found) ||
                     (find_global(checker, BK_SPACE_OBJECT, name, found) && is_auto(found->entry)));
}

bool bk_resolve(const BkChecker *checker, BkSpace space, const BkEntry *owner, const char *name, BkFound *found) {
    switch (space) {
    case BK_SPACE_ATTRIBUTE:
        if (owner && !bk_parts_find(&owner->parts, space, name) &&
            !bk_parts_find(&owner->parts, BK_GROUP_OF_KIND(BK_KIND_HAS), name))
            return false;
        return find_field(checker, space, name, found);
    case BK_SPACE_WORLD:
        return find_field(checker, space, name, found);
    case BK_SPACE_CURVE:
        return find_global(checker, space, name, found) || find_global(checker, BK_SPACE_NEED, name, found);
    case BK_SPACE_SLOT:
    case BK_SPACE_INTERACTION:
    case BK_SPACE_ASSET:
        return find_owned(checker, space, owner, name, found);
    case BK_SPACE_AREA:
        return find_owned(checker, space, scene_of(checker), name, found);
    case BK_SPACE_LOCAL:
        if (owner)
            return find_part(&owner->parts, space, owner->family, name, found) &&
                   strcmp(found->target->name, "param") == 0;
        return find_part(checker->graph, space, checker->graph_scope, name, found);
    case BK_SPACE_NODE:
        return find_part(checker->graph, space, checker->graph_scope, name, found);
    case BK_SPACE_PLACED:
        return find_placed(checker, name, found);
    /* A tag that is spelled like a definition matches the same labels, so they count as one. */
    case BK_SPACE_LABEL:
    case BK_SPACE_TAG:
        return find_global(checker, BK_SPACE_OBJECT, name, found) ||
               (space == BK_SPACE_LABEL && find_global(checker, BK_SPACE_EFFECT, name, found)) ||
               find_global(checker, BK_SPACE_TAG, name, found);
    case BK_SPACE_ITEM_LABEL:
    case BK_SPACE_ITEM_TAG:
        return find_global(checker, BK_SPACE_ITEM, name, found) || find_global(checker, BK_SPACE_ITEM_TAG, name, found);
    default:
        return find_global(checker, space, name, found);
    }
}

static void each_global(const BkChecker *checker, BkSpace space, BkNameVisitor *visit, void *user) {
    const BkNames *names = &checker->index->names[space];
    for (uint32_t i = 0; i < names->all.count; i++) {
        const BkName *name = names->all.items[i];
        bool is_need = space == BK_SPACE_ATTRIBUTE && strcmp(name->node->name, "need") == 0;
        visit(user, is_need ? BK_SPACE_NEED : space, name->text, name->node);
    }
}

/* Visits the parts of one kind; or for BK_KIND_NONE, all in the space. */
static void each_part(const BkParts *parts, BkSpace space, BkKindId kind, BkNameVisitor *visit, void *user) {
    for (uint32_t i = 0; parts && i < parts->count; i++) {
        const BkPart *part = &parts->items[i];
        if (part->key && (kind ? part->kind == kind : part->group == space))
            visit(user, space, part->key, part->node);
    }
}

static void each_placed(const BkChecker *checker, BkNameVisitor *visit, void *user) {
    const BkNames *objects = &checker->index->names[BK_SPACE_OBJECT];
    if (!scene_of(checker))
        return;
    each_part(&scene_of(checker)->parts, BK_SPACE_PLACED, BK_KIND_NONE, visit, user);
    for (uint32_t i = 0; i < objects->all.count; i++)
        if (is_auto(objects->all.items[i]->entry))
            visit(user, BK_SPACE_OBJECT, objects->all.items[i]->text, objects->all.items[i]->node);
}

void bk_each_name(const BkChecker *checker, BkSpace space, const BkEntry *owner, BkNameVisitor *visit, void *user) {
    if (space == BK_SPACE_AREA)
        owner = scene_of(checker);
    if (owner) {
        each_part(&owner->parts, space, space == BK_SPACE_LOCAL ? BK_KIND_PARAM : BK_KIND_NONE, visit, user);
        if (space == BK_SPACE_ATTRIBUTE)
            each_part(&owner->parts, BK_SPACE_NEED, BK_KIND_HAS, visit, user);
        if (space == BK_SPACE_SLOT && !bk_entry_has(owner, BK_KIND_SLOT))
            visit(user, space, "main", NULL);
    } else if (space == BK_SPACE_NODE || space == BK_SPACE_LOCAL) {
        each_part(checker->graph, space, BK_KIND_NONE, visit, user);
    } else if (space == BK_SPACE_PLACED) {
        each_placed(checker, visit, user);
    } else if (space == BK_SPACE_LABEL || space == BK_SPACE_ITEM_LABEL) {
        each_global(checker, space == BK_SPACE_LABEL ? BK_SPACE_OBJECT : BK_SPACE_ITEM, visit, user);
        each_global(checker, space == BK_SPACE_LABEL ? BK_SPACE_TAG : BK_SPACE_ITEM_TAG, visit, user);
        if (space == BK_SPACE_LABEL)
            each_global(checker, BK_SPACE_EFFECT, visit, user);
    } else {
        each_global(checker, space, visit, user);
        if (space == BK_SPACE_CURVE)
            each_global(checker, BK_SPACE_NEED, visit, user);
    }
}

void bk_each_bare_name(const BkChecker *checker, BkNameVisitor *visit, void *user) {
    static const char *const words[] = {"me", "object", "target", "world", "true", "false", "none"};
    bk_each_name(checker, BK_SPACE_LOCAL, NULL, visit, user);
    each_placed(checker, visit, user);
    for (size_t i = 0; i < BK_COUNT(words); i++)
        visit(user, BK_SPACE_NONE, words[i], NULL);
}
