/* The document tree: reading and changing it. */
#include "tree/tree.h"

#include <string.h>

static bool same_name(const char *a, const char *b) {
    return a[0] == b[0] && strcmp(a, b) == 0;
}

static BkAttribute *find_attribute(BkAttribute *attributes, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (same_name(attributes[i].name, name))
            return &attributes[i];
    return NULL;
}

const char *bk_node_get(const BkNode *node, const char *attribute) {
    const BkAttribute *found = node ? find_attribute(node->attributes, node->attribute_count, attribute) : NULL;
    return found ? found->value : NULL;
}

static BkNode *element_from(BkNode *node, const char *name) {
    while (node && (node->type != BK_NODE_ELEMENT || (name && !same_name(node->name, name))))
        node = node->next;
    return node;
}

BkNode *bk_node_first(const BkNode *parent, const char *name) {
    return parent ? element_from(parent->first_child, name) : NULL;
}

BkNode *bk_node_following(const BkNode *node, const char *name) {
    return element_from(node->next, name);
}

BkNode *bk_node_find(const BkNode *parent, const char *name, const char *id) {
    BK_EACH_CHILD(child, parent, name) {
        const char *own = bk_node_get(child, "id");
        if (own && id && strcmp(own, id) == 0)
            return child;
    }
    return NULL;
}

BkNode *bk_node_walk(const BkNode *node, const BkNode *top) {
    BkNode *next = bk_node_first(node, NULL);
    for (; !next && node && node != top; node = node->parent)
        next = bk_node_following(node, NULL);
    return next;
}

BkNode *bk_node_root(const BkNode *node) {
    while (node->parent)
        node = node->parent;
    return (BkNode *)node;
}

BkDocument *bk_document_new(const BkAllocator *allocator, const char *path, const char *root_name) {
    BkArena arena = {.allocator = allocator ? *allocator : (BkAllocator){0}};
    BkDocument *document = BK_NEW(&arena, BkDocument);
    if (!document)
        return NULL;
    *document = (BkDocument){.bytes = "", .text = "", .arena = arena};
    if (bk_document_set_path(document, path) && (!root_name || (document->root = bk_node_new(document, root_name))))
        return document;
    bk_document_free(document);
    return NULL;
}

void bk_document_free(BkDocument *document) {
    if (document)
        bk_arena_clear(&document->arena);
}

bool bk_document_set_path(BkDocument *document, const char *path) {
    const char *copy = bk_arena_copy(&document->arena, path);
    if (copy)
        document->path = copy;
    return copy;
}

static BkNode *new_node(BkDocument *document, BkNodeType type, const char *name, const char *text) {
    BkNode *node = BK_NEW(&document->arena, BkNode);
    if (!node)
        return NULL;
    node->type = type;
    node->document = document;
    node->name = bk_arena_copy(&document->arena, name);
    node->text = bk_arena_copy(&document->arena, text);
    return (name && !node->name) || (text && !node->text) ? NULL : node;
}

BkNode *bk_node_new(BkDocument *document, const char *name) {
    return new_node(document, BK_NODE_ELEMENT, name, NULL);
}

BkNode *bk_node_new_comment(BkDocument *document, const char *text) {
    return new_node(document, BK_NODE_COMMENT, NULL, text ? text : "");
}

static void link_child(BkNode *parent, BkNode *node, BkNode *before) {
    node->parent = parent;
    node->next = before;
    node->previous = before ? before->previous : parent->last_child;
    *(node->previous ? &node->previous->next : &parent->first_child) = node;
    *(before ? &before->previous : &parent->last_child) = node;
}

BkNode *bk_node_copy(BkDocument *document, const BkNode *node) {
    BkNode *copy = new_node(document, node->type, node->name, node->text);
    BkAttribute *attributes = BK_NEW_ARRAY(&document->arena, BkAttribute, node->attribute_count);
    if (!copy || !attributes)
        return NULL;
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        attributes[i].name = bk_arena_copy(&document->arena, node->attributes[i].name);
        attributes[i].value = bk_arena_copy(&document->arena, node->attributes[i].value);
        if (!attributes[i].name || !attributes[i].value)
            return NULL;
    }
    copy->attributes = attributes;
    copy->attribute_count = node->attribute_count;
    for (const BkNode *child = node->first_child; child; child = child->next) {
        BkNode *child_copy = bk_node_copy(document, child);
        if (!child_copy)
            return NULL;
        link_child(copy, child_copy, NULL);
    }
    return copy;
}

/* Makes sure that the node's spelling lists the attribute, so that its place outlives its removal. */
static const BkAttribute *remember_attribute(BkNode *node, const char *name) {
    BkSpelling *spelling = &node->spelling;
    BkAttribute *known = spelling->attributes ? spelling->attributes : node->attributes;
    uint32_t count = spelling->attributes ? spelling->attribute_count : node->attribute_count;
    const BkAttribute *found = find_attribute(known, count, name);
    if (found && spelling->attributes)
        return found;
    BkAttribute *all = BK_NEW_ARRAY(&node->document->arena, BkAttribute, count + 1);
    if (!all)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        all[i] = known[i];
    if (!found && !(all[count++].name = bk_arena_copy(&node->document->arena, name)))
        return NULL;
    spelling->attributes = all;
    spelling->attribute_count = count;
    return find_attribute(all, count, name);
}

static bool same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool bk_node_set(BkNode *node, const char *attribute, const char *value) {
    if (same_text(bk_node_get(node, attribute), value))
        return true;
    BkArena *arena = &node->document->arena;
    const BkAttribute *changed = remember_attribute(node, attribute);
    const char *copy = bk_arena_copy(arena, value);
    BkAttribute *attributes = BK_NEW_ARRAY(arena, BkAttribute, node->attribute_count + 1);
    if (!changed || !attributes || (value && !copy))
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->spelling.attribute_count; i++) {
        const BkAttribute *known = &node->spelling.attributes[i];
        const char *now = known == changed ? copy : bk_node_get(node, known->name);
        if (now)
            attributes[count++] = (BkAttribute){known->name, now};
    }
    node->attributes = attributes;
    node->attribute_count = count;
    node->document->changes++;
    return true;
}

bool bk_node_set_text(BkNode *node, const char *text) {
    if (node->type == BK_NODE_ELEMENT && text && !*text)
        text = NULL;
    else if (node->type != BK_NODE_ELEMENT && !text)
        text = "";
    if (same_text(node->text, text))
        return true;
    const char *copy = bk_arena_copy(&node->document->arena, text);
    if (text && !copy)
        return false;
    node->text = copy;
    node->document->changes++;
    return true;
}

void bk_node_insert(BkNode *parent, BkNode *node, BkNode *before) {
    if (before == node)
        return;
    bk_node_detach(node);
    link_child(parent, node, before);
    parent->document->changes++;
}

void bk_node_detach(BkNode *node) {
    if (!node->parent)
        return;
    *(node->previous ? &node->previous->next : &node->parent->first_child) = node->next;
    *(node->next ? &node->next->previous : &node->parent->last_child) = node->previous;
    node->parent = node->previous = node->next = NULL;
    node->document->changes++;
}
