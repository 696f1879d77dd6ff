/* XML text to a document tree, and back. */
#pragma once

#include "base/buffer.h"
#include "tree/tree.h"

/* Null only without memory. Broken XML gives a document with no root, which keeps its bytes and the fault for
 * bk_check() to report. Reads UTF-8, UTF-16, Latin-1 and Windows-1252. */
BkDocument *bk_xml_read(const BkAllocator *allocator, const char *path, const void *bytes, size_t size);

/* An unchanged document comes out byte for byte; a changed one differs only where it was changed, and is UTF-8. */
void bk_xml_write(const BkDocument *document, BkBuffer *out);
void bk_xml_write_text(const BkDocument *document, BkBuffer *out); /* the same, but always UTF-8: for showing */
void bk_xml_write_node(const BkNode *node, BkBuffer *out);         /* laid out afresh: for the clipboard */

/* Brings every node's `line` up to date after changes. Returns false without memory. */
bool bk_xml_number_lines(BkDocument *document);

/* The line of an attribute, for a start tag that runs over several. */
uint32_t bk_xml_attribute_line(const BkNode *node, const char *attribute);
