/* The document tree: strings and comments, losslessly, so that it can hold what is half-typed or wrong.
 *
 * A node's address is its handle. It lasts as long as its document, also while the node is detached, so that undo can
 * put the same node back. Strings last as long, too. Functions that allocate return null or false without memory. */
#pragma once

#include "base/memory.h"

typedef struct BkDocument BkDocument;
typedef struct BkNode BkNode;

typedef enum BkNodeType { BK_NODE_ELEMENT, BK_NODE_TEXT, BK_NODE_COMMENT } BkNodeType;

typedef struct BkAttribute {
    const char *name;
    const char *value; /* with entities resolved; not trimmed */
} BkAttribute;

struct BkNode {
    BkNodeType type;
    uint32_t line;
    const char *name; /* of an element */
    const char *text; /* of a text or a comment */
    BkAttribute *attributes;
    uint32_t attribute_count;
    BkNode *parent, *first_child, *last_child, *previous, *next;
    BkDocument *document;
};

struct BkDocument {
    const char *path;  /* inside its package, with forward slashes */
    BkNode *root;      /* null if the XML is broken */
    const char *bytes; /* as they were read */
    size_t size;
    BkArena arena;
};

/* Reading. */
const char *bk_node_get(const BkNode *node, const char *attribute); /* null if it is absent */
BkNode *bk_node_first(const BkNode *parent, const char *name);      /* child element; any for a null name */
BkNode *bk_node_following(const BkNode *node, const char *name);    /* the next such sibling */
BkNode *bk_node_find(const BkNode *parent, const char *name, const char *id);

#define BK_EACH_CHILD(child, parent, name)                                                                             \
    for (BkNode * (child) = bk_node_first(parent, name); (child); (child) = bk_node_following(child, name))

/* Changing. */
BkDocument *bk_document_new(const BkAllocator *allocator, const char *path, const char *root_name);
void bk_document_free(BkDocument *document);
BkNode *bk_node_new(BkDocument *document, const char *name);              /* a detached element */
BkNode *bk_node_copy(BkDocument *document, const BkNode *node);           /* deep, detached, from any document */
bool bk_node_set(BkNode *node, const char *attribute, const char *value); /* a null value removes it */
bool bk_node_set_text(BkNode *node, const char *text);                    /* of a map, a text or a comment */
void bk_node_insert(BkNode *parent, BkNode *node, BkNode *before);        /* at the end for a null `before` */
void bk_node_detach(BkNode *node);
