/* An element's children, found by their keys. */
#include "check/checker.h"

#include <string.h>

enum { FEW = 12 }; /* up to so many, looking at each beats hashing */

const char *bk_text_key(BkArena *arena, const char *key, const char *language) {
    char *text = bk_arena_array(arena, strlen(key) + strlen(language) + 2, 1);
    bk_stpcpy(bk_stpcpy(bk_stpcpy(text, key), " "), language);
    return text;
}

/* Every spelling of a height is one floor. */
static const char *height_key(BkArena *arena, const char *written) {
    char text[BK_NUMBER_TEXT_SIZE];
    double z = 0;
    return !written || bk_parse_number(written, &z) ? bk_arena_copy(arena, bk_format_number(text, z + 0.0)) : NULL;
}

static BkPart part_of(BkChecker *checker, BkArena *arena, const BkNode *node, BkKindId id) {
    const BkKind *kind = bk_kind(id);
    BkPart part = {node, kind->key == BK_KEY_FIELD ? bk_node_get(node, kind->key_field) : NULL, (uint16_t)id, 0};
    if (id == BK_KIND_MAP)
        part.key = height_key(arena, part.key);
    if (id != BK_KIND_TEXT && !bk_is_short(part.key))
        part.key = NULL;
    BkSpace space = bk_kind_is_node(id) ? BK_SPACE_NODE : part.key ? bk_kind_space(id) : BK_SPACE_NONE;
    part.group = (uint16_t)(space ? space : BK_GROUP_OF_KIND(id));
    if (id == BK_KIND_TEXT && part.key) {
        const char *language = bk_node_get(node, "language");
        part.key = bk_text_key(arena, part.key,
                               language ? language : checker->index->packages[checker->layer->package].language);
    }
    return part;
}

BkParts bk_parts_of(BkChecker *checker, BkArena *arena, const BkNode *parent, BkKindId kind) {
    BkParts parts = {0};
    size_t count = 0;
    for (const BkNode *child = parent->first_child; child; child = child->next)
        count++;
    if (!count)
        return parts;
    parts.items = BK_NEW_ARRAY(arena, BkPart, count);
    BK_EACH_CHILD(child, parent, NULL) {
        BkKindId id = bk_kind_named(child->name, kind);
        if (id)
            parts.items[parts.count++] = part_of(checker, arena, child, id);
    }
    bk_parts_index(arena, &parts);
    return parts;
}

static bool is_part(const BkPart *part, unsigned group, const char *key) {
    return part->group == group && part->key && part->key[0] == key[0] && strcmp(part->key, key) == 0;
}

static uint32_t *slot_of(const BkParts *parts, unsigned group, const char *key) {
    uint64_t hash = bk_hash_bytes(BK_HASH_START + group, key, strlen(key));
    for (uint32_t i = (uint32_t)(hash ^ hash >> 32);; i++) {
        uint32_t *slot = &parts->slots[i & parts->mask];
        if (!*slot || is_part(&parts->items[*slot - 1], group, key))
            return slot;
    }
}

void bk_parts_index(BkArena *arena, BkParts *parts) {
    if (parts->count <= FEW)
        return;
    for (parts->mask = 31; parts->mask < parts->count * 2;)
        parts->mask = parts->mask * 2 + 1;
    parts->slots = BK_NEW_ARRAY(arena, uint32_t, (size_t)parts->mask + 1);
    for (uint32_t i = 0; i < parts->count; i++) {
        uint32_t *slot = parts->items[i].key ? slot_of(parts, parts->items[i].group, parts->items[i].key) : NULL;
        if (slot && !*slot)
            *slot = i + 1;
    }
}

const BkPart *bk_parts_find(const BkParts *parts, unsigned group, const char *key) {
    if (!parts || !key)
        return NULL;
    if (parts->slots) {
        uint32_t position = *slot_of(parts, group, key);
        return position ? &parts->items[position - 1] : NULL;
    }
    for (uint32_t i = 0; i < parts->count; i++)
        if (is_part(&parts->items[i], group, key))
            return &parts->items[i];
    return NULL;
}
