/* Looking things up in the table of kinds. */
#include "check/rows.h"

#include <string.h>

const BkKind *bk_kind(BkKindId id) {
    return bk_kind_is_node(id) ? &bk_node_kinds[id - BK_KIND_GO] : &bk_element_kinds[id < BK_KIND_GO ? id : 0];
}

/* Every name in the table has a letter, so its second byte can be read. */
static bool same_name(const char *known, const char *name) {
    return known[0] == name[0] && known[1] == name[1] && strcmp(known, name) == 0;
}

static BkKindId find_between(const char *name, BkKindId first, BkKindId last) {
    for (BkKindId id = first; id <= last; id++)
        if (same_name(bk_kind(id)->name, name))
            return id;
    return BK_KIND_NONE;
}

BkKindId bk_kind_named(const char *name, BkKindId parent) {
    if (parent == BK_KIND_NONE)
        return find_between(name, BK_KIND_PACKAGE, BK_KIND_SCENE);
    const BkKind *kind = bk_kind(parent);
    for (uint32_t i = 0; i < kind->child_count; i++)
        if (same_name(bk_kind(kind->children[i].kind)->name, name))
            return kind->children[i].kind;
    return kind->holds_nodes ? find_between(name, BK_KIND_GO, BK_KIND_COUNT - 1) : BK_KIND_NONE;
}

BkKindId bk_kind_of(const BkNode *node) {
    if (!node || node->type != BK_NODE_ELEMENT)
        return BK_KIND_NONE;
    if (node->parent) {
        BkKindId parent = bk_kind_of(node->parent);
        return parent ? bk_kind_named(node->name, parent) : BK_KIND_NONE;
    }
    /* A detached part keeps its kind. Only a graph goes by two, and the shared one has an id. */
    bool is_root = node->document && node->document->root == node;
    bool may_be_definition = is_root || strcmp(node->name, "graph") != 0 || bk_node_get(node, "id");
    return find_between(node->name, may_be_definition ? BK_KIND_PACKAGE : BK_KIND_REQUIRES,
                        is_root ? BK_KIND_SCENE : BK_KIND_COUNT - 1);
}

const BkField *bk_kind_field(BkKindId id, const char *name) {
    const BkKind *kind = bk_kind(id);
    for (uint32_t i = 0; i < kind->field_count; i++)
        if (same_name(kind->fields[i].name, name))
            return &kind->fields[i];
    return NULL;
}

BkSpace bk_kind_space(BkKindId id) {
    const BkField *field = bk_kind_field(id, "id");
    return field && field->type == BK_FIELD_ID ? field->space : BK_SPACE_NONE;
}

const char *bk_family_title(BkFamily family) {
    static const char *const titles[BK_FAMILY_COUNT] = {"",      "Movement", "Flow",  "State",
                                                        "Items", "Requests", "World", "Game"};
    return titles[family];
}

const char *bk_space_noun(BkSpace space) {
    static const char *const nouns[BK_SPACE_COUNT] = {[BK_SPACE_NONE] = "name",
                                                      [BK_SPACE_PACKAGE] = "package",
                                                      [BK_SPACE_NEED] = "need",
                                                      [BK_SPACE_CURVE] = "curve",
                                                      [BK_SPACE_ITEM] = "item",
                                                      [BK_SPACE_REASON] = "reason",
                                                      [BK_SPACE_OBJECT] = "object",
                                                      [BK_SPACE_GRAPH] = "graph",
                                                      [BK_SPACE_ACTION] = "action",
                                                      [BK_SPACE_EFFECT] = "effect",
                                                      [BK_SPACE_SIGNAL] = "signal",
                                                      [BK_SPACE_SCENE] = "scene",
                                                      [BK_SPACE_ATTRIBUTE] = "attribute",
                                                      [BK_SPACE_WORLD] = "world attribute",
                                                      [BK_SPACE_SLOT] = "slot",
                                                      [BK_SPACE_INTERACTION] = "interaction",
                                                      [BK_SPACE_ASSET] = "asset",
                                                      [BK_SPACE_TEXT] = "text",
                                                      [BK_SPACE_RULE] = "rule",
                                                      [BK_SPACE_NODE] = "node",
                                                      [BK_SPACE_LOCAL] = "local or parameter",
                                                      [BK_SPACE_PLACED] = "placed object",
                                                      [BK_SPACE_AREA] = "area",
                                                      [BK_SPACE_PASSAGE] = "passage",
                                                      [BK_SPACE_AIM] = "aim",
                                                      [BK_SPACE_TAG] = "tag",
                                                      [BK_SPACE_ITEM_TAG] = "item tag",
                                                      [BK_SPACE_GROUP] = "group",
                                                      [BK_SPACE_RELATION] = "relation",
                                                      [BK_SPACE_CATEGORY] = "category",
                                                      [BK_SPACE_LABEL] = "object or tag",
                                                      [BK_SPACE_ITEM_LABEL] = "item or item tag"};
    return nouns[space];
}

const char *bk_type_name(int32_t type) {
    static const char *const names[] = {
        [BK_NUMBER] = "number", [BK_FLAG] = "flag", [BK_TEXT] = "text", [BK_OBJECT] = "object"};
    return type >= BK_NUMBER && type <= BK_OBJECT ? names[type] : "value";
}

const char *bk_type_phrase(int32_t type) {
    static const char *const phrases[] = {[BK_NUMBER] = "a number",
                                          [BK_FLAG] = "a flag (true or false)",
                                          [BK_TEXT] = "a text",
                                          [BK_OBJECT] = "an object"};
    return type >= BK_NUMBER && type <= BK_OBJECT ? phrases[type] : "a value";
}

int32_t bk_type_named(const char *name) {
    for (int32_t type = BK_NUMBER; name && type <= BK_OBJECT; type++)
        if (same_name(bk_type_name(type), name))
            return type;
    return 0;
}

const char *bk_node_value(const BkNode *node, const char *attribute) {
    const char *value = bk_node_get(node, attribute);
    const BkField *field = value ? NULL : bk_kind_field(bk_kind_of(node), attribute);
    return field ? field->fallback : value;
}

/* Goes through a stretch of a template, adding it to `out` if there is one. Returns whether its fields are all given.
 */
static bool expand(const BkNode *node, const char *from, const char *to, BkBuffer *out, uint64_t *said) {
    bool given = true;
    while (from < to) {
        size_t length = *from == '{' ? strcspn(from, "}") + 1 : 1;
        char name[32] = {0};
        if (*from == '{') {
            memcpy(name, from + 1, length - 2);
            given = given && bk_node_get(node, name);
        }
        const char *value = *name ? bk_node_value(node, name) : NULL;
        if (out && *name) {
            bk_buffer_add_text(out, value ? value : "…");
            *said |= UINT64_C(1) << (bk_kind_field(bk_kind_of(node), name) - bk_kind(bk_kind_of(node))->fields);
        } else if (out) {
            bk_buffer_add(out, from, 1);
        }
        from += length;
    }
    return given;
}

uint64_t bk_node_sentence(const BkNode *node, BkBuffer *out) {
    uint64_t said = 0;
    BkKindId id = bk_kind_of(node);
    for (const char *part = bk_kind(id)->sentence; *part;) {
        if (*part != '[') {
            expand(node, part, part + strcspn(part, "["), out, &said);
            part += strcspn(part, "[");
            continue;
        }
        for (bool chosen = false; *part != ']';) {
            const char *start = part + 1;
            part = start + strcspn(start, "|]");
            if (!chosen && expand(node, start, part, NULL, NULL))
                chosen = expand(node, start, part, out, &said);
        }
        part++;
    }
    return said;
}
