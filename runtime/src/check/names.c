/* The index of names that are known everywhere. */
#include "check/checker.h"

#include <string.h>

BkName *bk_name_find(const BkIndex *index, BkSpace space, const char *text) {
    return bk_is_short(text) ? bk_table_get(&index->names[space].by_text, text) : NULL;
}

static BkName *new_name(BkChecker *checker, const char *text, const BkNode *node) {
    BkName *name = BK_NEW(checker->arena, BkName);
    *name = (BkName){.text = text, .node = node, .package = checker->layer->package};
    return name;
}

BkName *bk_name_add(BkChecker *checker, BkSpace space, const char *text, const BkNode *node) {
    BkNames *names = &checker->index->names[space];
    BkName *name = bk_table_get(&names->by_text, text);
    if (name)
        return name;
    name = new_name(checker, bk_arena_copy(checker->arena, text), node);
    bk_table_set(&names->by_text, checker->arena, name->text, name);
    BK_APPEND(checker->arena, names->all, name);
    return name;
}

BkEntry *bk_entry_find(const BkIndex *index, BkSpace space, const char *id) {
    const BkName *name = bk_name_find(index, space, id);
    return name ? name->entry : NULL;
}

/* A name has one type in a package and those that it requires. */
static void add_field(BkChecker *checker, BkSpace space, const char *text, const BkNode *node, int32_t type) {
    BkName *first = bk_name_add(checker, space, text, node), *last = first;
    uint32_t package = checker->layer->package;
    if (!first->type)
        first->type = type;
    if (first->type == type && first->package == package)
        return;
    const BkPackage *packages = checker->index->packages;
    for (BkName *other = first; other; last = other, other = other->next) {
        if (other->type == type && other->package == package)
            return;
        if (other->type != type && (packages[package].sees[other->package] || packages[other->package].sees[package])) {
            bk_report(checker, BK_CODE_WRONG_TYPE, bk_spot(node, bk_node_get(node, "type") ? "type" : "id"),
                      "'%.200s' is %s here, but %s at %s; a name has one type, so rename one of them", text,
                      bk_type_phrase(type), bk_type_phrase(other->type), bk_place_of(checker, other->node));
            return;
        }
    }
    last->next = new_name(checker, first->text, node);
    last->next->type = type;
    first->has_other_types |= type != first->type;
}

/* `rival` is one of another type that the package sees too. */
const BkName *bk_field_find(const BkChecker *checker, BkSpace space, const char *text, const BkName **rival) {
    const BkName *first = bk_name_find(checker->index, space, text), *seen = NULL;
    if (!first || !first->has_other_types)
        return first;
    for (const BkName *name = first; name; name = name->next) {
        if (!checker->index->packages[checker->layer->package].sees[name->package])
            continue;
        if (!seen)
            seen = name;
        else if (rival && name->type != seen->type)
            *rival = name;
    }
    return seen ? seen : first;
}

static void index_part(BkChecker *checker, const BkPart *part) {
    switch (part->kind) {
    case BK_KIND_ATTRIBUTE: {
        int32_t type = bk_type_named(bk_node_get(part->node, "type"));
        BkSpace space = checker->layer->kind == BK_KIND_PACKAGE ? BK_SPACE_WORLD : BK_SPACE_ATTRIBUTE;
        if (type)
            add_field(checker, space, part->key, part->node, type);
        else
            bk_table_set(&checker->index->unreadable, checker->arena, part->key, part->key);
        break;
    }
    case BK_KIND_TEXT:
        bk_name_add(checker, BK_SPACE_TEXT, bk_node_get(part->node, "key"), part->node);
        break;
    case BK_KIND_SLOT:
    case BK_KIND_INTERACTION:
    case BK_KIND_ASSET:
    case BK_KIND_AREA:
        bk_name_add(checker, (BkSpace)part->group, part->key, part->node);
        break;
    default:
        break;
    }
}

static void index_item_tags(BkChecker *checker, const BkNode *item) {
    const char *cursor = bk_node_get(item, "tags"), *word;
    for (size_t length; bk_next_word(&cursor, &word, &length);)
        bk_name_add(checker, BK_SPACE_ITEM_TAG, bk_arena_text(&checker->scratch, word, length), item);
}

void bk_index_names(BkChecker *checker) {
    const BkIndex *index = checker->index;
    for (uint32_t i = 0; i < index->layers.count; i++) {
        const BkLayer *layer = checker->layer = index->layers.items[i];
        if (layer->kind == BK_KIND_NEED && layer->entry->is_listed && layer == layer->entry->first)
            add_field(checker, BK_SPACE_ATTRIBUTE, layer->entry->definition.id, layer->root, BK_NUMBER);
        else if (layer->kind == BK_KIND_ITEM)
            index_item_tags(checker, layer->root);
    }
    for (uint32_t i = 0; i < index->layers.count; i++) {
        const BkLayer *layer = checker->layer = index->layers.items[i];
        for (uint32_t k = 0; k < layer->parts.count; k++)
            if (layer->parts.items[k].key)
                index_part(checker, &layer->parts.items[k]);
    }
}
