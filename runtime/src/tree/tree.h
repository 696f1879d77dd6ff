/* The document tree: strings and comments, losslessly, so that it can hold what is half-typed or wrong.
 *
 * A node's address is its handle. It lasts as long as its document, also while the node is detached, so that undo can
 * put the same node back. Strings last as long, too. Functions that allocate return null or false without memory.
 * Reading accepts a null node or parent.
 *
 * Layout looks after itself. Text and white space are no nodes: each node remembers how it was spelled, an
 * attribute remembers its place also while it is removed, and the writer indents whatever is new or has moved. So the
 * opposite edit (set the old value, insert the same node where it stood) restores the exact bytes. */
#pragma once

#include "base/memory.h"

typedef struct BkDocument BkDocument;
typedef struct BkNode BkNode;

typedef enum BkNodeType { BK_NODE_ELEMENT, BK_NODE_COMMENT } BkNodeType;

typedef struct BkAttribute {
    const char *name;
    const char *value; /* with entities resolved; reading a file drops the spaces round it, bk_node_set() does not */
} BkAttribute;

/* Bytes of a document's `text`. */
typedef struct BkSpan {
    uint32_t start, end;
} BkSpan;

/* How a node stood in its file. Only the tree and the XML layer look at it. */
typedef struct BkSpelling {
    const BkNode *home;      /* the parent that it was read in; null for a node that was made */
    const char *text;        /* its `text` as read */
    BkAttribute *attributes; /* once one is set: all that it has ever had, in order, with their values as read */
    uint32_t attribute_count;
    uint32_t lead; /* where the white space (or text) before it starts */
    BkSpan open;   /* the start tag, or all of a comment; empty for a node that was made */
    BkSpan close;  /* the end tag with the white space before it; empty for <element/> */
    bool had_children;
} BkSpelling;

struct BkNode {
    BkNodeType type;
    uint32_t line;    /* as read, or as of the last bk_xml_number_lines() */
    const char *name; /* of an element */
    const char *text; /* of a comment; or all the text directly in an element (trimmed when read), or null */
    BkAttribute *attributes;
    uint32_t attribute_count;
    BkNode *parent, *first_child, *last_child, *previous, *next;
    BkDocument *document;
    BkSpelling spelling;
};

/* What was wrong with a document's bytes. */
typedef struct BkFault {
    int code; /* one of BkCode */
    uint32_t line;
    const char *message; /* null if nothing was */
} BkFault;

struct BkDocument {
    const char *path;  /* inside its package, with forward slashes */
    BkNode *root;      /* null if the XML is broken */
    const char *bytes; /* as they were read */
    size_t size;
    const char *text; /* the same in UTF-8 unless that is its fault, ending in a NUL */
    size_t text_size;
    BkFault fault;
    uint64_t changes; /* goes up with every change, undoing too; 0 while it is as it was read */
    BkArena arena;
};

/* Reading. */
const char *bk_node_get(const BkNode *node, const char *attribute); /* null if it is absent */
BkNode *bk_node_first(const BkNode *parent, const char *name);      /* child element; any for a null name */
BkNode *bk_node_following(const BkNode *node, const char *name);    /* the next such sibling */
BkNode *bk_node_find(const BkNode *parent, const char *name, const char *id);
BkNode *bk_node_walk(const BkNode *node, const BkNode *top); /* the next element under `top`, in document order */
BkNode *bk_node_root(const BkNode *node);                    /* its topmost ancestor, or itself */

#define BK_EACH_CHILD(child, parent, name)                                                                             \
    for (BkNode * (child) = bk_node_first(parent, name); (child); (child) = bk_node_following(child, name))

/* Changing. */
BkDocument *bk_document_new(const BkAllocator *allocator, const char *path, const char *root_name); /* null: no root */
void bk_document_free(BkDocument *document);
bool bk_document_set_path(BkDocument *document, const char *path);        /* only while it is in no source */
BkNode *bk_node_new(BkDocument *document, const char *name);              /* a detached element */
BkNode *bk_node_new_comment(BkDocument *document, const char *text);      /* detached; `--` is written as `- -` */
BkNode *bk_node_copy(BkDocument *document, const BkNode *node);           /* deep, detached, from any document */
bool bk_node_set(BkNode *node, const char *attribute, const char *value); /* a null value removes it */
bool bk_node_set_text(BkNode *node, const char *text);                    /* of a <map>, a <text> or a comment */
void bk_node_insert(BkNode *parent, BkNode *node, BkNode *before);        /* at the end for a null `before` */
void bk_node_detach(BkNode *node);
