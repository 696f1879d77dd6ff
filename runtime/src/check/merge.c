/* Merging: a definition is what it extends, then its own document, then each amendment. */
#include "check/checker.h"

#include <string.h>

_Static_assert(BK_KIND_GO <= 64, "BkEntry.kinds has a bit for each kind of part");

const BkNode *bk_entry_layer_with(const BkEntry *entry, const char *attribute) {
    const BkNode *found = entry->first->root;
    for (const BkLayer *layer = entry->first->next; layer; layer = layer->next)
        if (bk_node_get(layer->root, attribute))
            found = layer->root;
    return found;
}

/* Many definitions that extend a large one would take their product in memory, here and in the compiler. */
static bool may_inherit(BkChecker *checker, const BkLayer *layer, size_t count) {
    bool was_within = checker->inherited <= BK_MAX_INHERITED;
    if (was_within)
        checker->inherited += count;
    if (was_within && checker->inherited > BK_MAX_INHERITED)
        bk_report(checker, BK_CODE_LIMIT, bk_spot(layer->root, NULL),
                  "all definitions together inherit more than the limit of %d parts", BK_MAX_INHERITED);
    return checker->inherited <= BK_MAX_INHERITED;
}

static BkParts merge_parts(BkChecker *checker, const BkParts *old, const BkParts *own) {
    if (!old->count || !own->count)
        return old->count ? *old : *own;
    BkParts merged = {.items = BK_NEW_ARRAY(checker->arena, BkPart, (size_t)old->count + own->count)};
    bool *is_placed = BK_NEW_ARRAY(&checker->scratch, bool, own->count), replaces_kind[BK_KIND_COUNT] = {0};
    for (uint32_t i = 0; i < own->count; i++)
        replaces_kind[own->items[i].kind] = bk_kind(own->items[i].kind)->key == BK_KEY_ELEMENT;
    for (uint32_t i = 0; i < old->count; i++) {
        const BkPart *part = &old->items[i], *replacement = bk_parts_find(own, part->group, part->key);
        if (replacement)
            is_placed[replacement - own->items] = true;
        if (!replaces_kind[part->kind])
            merged.items[merged.count++] = replacement ? *replacement : *part;
    }
    for (uint32_t i = 0; i < own->count; i++)
        if (!is_placed[i])
            merged.items[merged.count++] = own->items[i];
    bk_parts_index(checker->arena, &merged);
    return merged;
}

static const char *add_tags(BkChecker *checker, const char *old, const char *own) {
    char *all = bk_arena_array(checker->arena, strlen(old) + strlen(own) + 3, 1), *end = all;
    const char *lists[] = {old, own}, *word;
    BkTable seen = {0};
    size_t length;
    for (size_t i = 0; i < BK_COUNT(lists); i++)
        while (bk_next_word(&lists[i], &word, &length)) {
            if (bk_table_get_span(&seen, word, length))
                continue;
            const char *tag = bk_arena_text(&checker->scratch, word, length);
            bk_table_set(&seen, &checker->scratch, tag, tag);
            end = bk_stpcpy(bk_stpcpy(end, end == all ? "" : " "), tag);
        }
    return all;
}

static void merge_attribute(BkChecker *checker, BkNode *merged, BkAttribute attribute) {
    uint32_t i = 0;
    while (i < merged->attribute_count && strcmp(merged->attributes[i].name, attribute.name) != 0)
        i++;
    if (i == merged->attribute_count)
        merged->attribute_count++;
    else if (strcmp(attribute.name, "tags") == 0)
        attribute.value = add_tags(checker, merged->attributes[i].value, attribute.value);
    merged->attributes[i] = attribute;
}

static void merge_attributes(BkChecker *checker, BkNode *merged, BkKindId kind, const BkNode *from, bool is_parent) {
    for (uint32_t i = 0; i < from->attribute_count; i++) {
        const char *name = from->attributes[i].name;
        if (bk_kind_field(kind, name) && strcmp(name, "amends") != 0 && !(is_parent && strcmp(name, "was") == 0))
            merge_attribute(checker, merged, from->attributes[i]);
    }
}

/* Long values are copied for each heir too, so they count as several parts. */
static size_t weight_of(const BkNode *node, const BkParts *parts) {
    size_t weight = parts->count;
    for (uint32_t i = 0; i < parts->count; i++) {
        const BkNode *part = parts->items[i].node;
        weight += (part->spelling.open.end - part->spelling.open.start + (part->text ? strlen(part->text) : 0)) / 128;
    }
    for (uint32_t i = 0; i < node->attribute_count; i++)
        weight += strlen(node->attributes[i].value) / (strcmp(node->attributes[i].name, "tags") == 0 ? 8 : 32);
    return weight;
}

static void merge_layers(BkChecker *checker, BkEntry *entry) {
    BkDefinition *definition = &entry->definition;
    BkNode *merged = BK_NEW(checker->arena, BkNode);
    *merged = (BkNode){
        .line = definition->node->line, .name = definition->node->name, .document = definition->node->document};
    merged->attributes = BK_NEW_ARRAY(checker->arena, BkAttribute, bk_kind(definition->kind)->field_count);
    entry->parts = entry->parent ? entry->parent->parts : (BkParts){0};
    if (entry->parent)
        merge_attributes(checker, merged, definition->kind, entry->parent->definition.merged, true);
    for (const BkLayer *layer = entry->first; layer; layer = layer->next) {
        if (checker->inherited > BK_MAX_INHERITED || !may_inherit(checker, layer, weight_of(merged, &entry->parts))) {
            entry->parts = entry->first->parts;
            return;
        }
        merge_attributes(checker, merged, definition->kind, layer->root, false);
        entry->parts = merge_parts(checker, &entry->parts, &layer->parts);
    }
    definition->merged = merged;
}

static void merge_entry(BkChecker *checker, BkEntry *entry) {
    if (entry->parent && entry->parent->depth == BK_MAX_EXTENDS_DEPTH) {
        bk_report(checker, BK_CODE_LIMIT, bk_spot(bk_entry_layer_with(entry, "extends"), "extends"),
                  "this chain of `extends` is longer than the limit of %d", BK_MAX_EXTENDS_DEPTH);
        entry->parent = NULL;
    }
    if (entry->parent) {
        entry->definition.parent = &entry->parent->definition;
        entry->depth = entry->parent->depth + 1;
        entry->family = entry->parent->family;
    }
    if (entry->parent || entry->first->next)
        merge_layers(checker, entry);
    const BkNode **children = BK_NEW_ARRAY(checker->arena, const BkNode *, entry->parts.count);
    for (uint32_t i = 0; i < entry->parts.count; i++) {
        const BkPart *part = &entry->parts.items[i];
        children[i] = part->node;
        entry->kinds |= part->kind < BK_KIND_GO ? UINT64_C(1) << part->kind : 0;
    }
    entry->definition.children.items = children;
    entry->definition.children.count = entry->definition.children.capacity = entry->parts.count;
    entry->merging = BK_MERGED;
    bk_arena_clear(&checker->scratch);
}

static BkEntry *find_parent(BkChecker *checker, const BkEntry *entry) {
    if (entry->definition.kind != BK_KIND_OBJECT && entry->definition.kind != BK_KIND_AGENT)
        return NULL;
    const BkNode *node = bk_entry_layer_with(entry, "extends");
    BkEntry *parent = bk_entry_find(checker->index, BK_SPACE_OBJECT, bk_node_get(node, "extends"));
    if (parent && parent->merging == BK_MERGING)
        bk_report(checker, BK_CODE_BAD_EXTENDS, bk_spot(node, "extends"),
                  "extending '%s' leads back to '%.200s', and nothing can extend itself", parent->definition.id,
                  entry->definition.id);
    else if (parent && parent->definition.kind == BK_KIND_AGENT && entry->definition.kind == BK_KIND_OBJECT)
        bk_report(checker, BK_CODE_BAD_EXTENDS, bk_spot(node, "extends"),
                  "'%s' is an agent, so only an <agent> can extend it", parent->definition.id);
    else
        return parent;
    return NULL;
}

/* Climbs to the first ancestor that is merged, then merges on the way back down. */
static void merge_chain(BkChecker *checker, BkEntry *entry) {
    for (;;) {
        entry->merging = BK_MERGING;
        entry->parent = find_parent(checker, entry);
        if (!entry->parent || entry->parent->merging == BK_MERGED)
            break;
        entry->parent->heir = entry;
        entry = entry->parent;
    }
    for (; entry; entry = entry->heir)
        merge_entry(checker, entry);
}

void bk_merge_definitions(BkChecker *checker) {
    for (uint32_t i = 0; i < checker->index->layers.count; i++)
        if (checker->index->layers.items[i]->entry->merging == BK_UNMERGED)
            merge_chain(checker, checker->index->layers.items[i]->entry);
}
