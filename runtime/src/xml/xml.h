/* XML text to a document tree, and back. */
#pragma once

#include "base/buffer.h"
#include "tree/tree.h"

/* Null only without memory. Broken XML gives a document with no root, which keeps its bytes and the fault for
 * bk_check() to report. It is UTF-8, unless its start says UTF-16, Latin-1 or Windows-1252. */
BkDocument *bk_xml_read(const BkAllocator *allocator, const char *path, const void *bytes, size_t size);

/* For packages of Beckon 1.0, which took a document that is not UTF-8 and names no encoding for Windows-1252: whether
 * this is one, and what that made of it. The second returns false without memory. */
bool bk_xml_lacks_encoding(const BkDocument *document);
bool bk_xml_from_windows_1252(const BkDocument *document, BkBuffer *out);

/* An unchanged document comes out byte for byte; a changed one differs only where it was changed, and is UTF-8. */
void bk_xml_write(const BkDocument *document, BkBuffer *out);
void bk_xml_write_text(const BkDocument *document, BkBuffer *out); /* the same, but decoded if it can be: for showing */
void bk_xml_write_node(const BkNode *node, BkBuffer *out);         /* laid out afresh: for the clipboard */

/* Brings every node's `line` up to date after changes. Returns false without memory. */
bool bk_xml_number_lines(BkDocument *document);

/* The line of an attribute, for a start tag that runs over several. */
uint32_t bk_xml_attribute_line(const BkNode *node, const char *attribute);
