/* XML text to a document tree, and back. */
#pragma once

#include "base/buffer.h"
#include "tree/tree.h"

/* Null only without memory. Broken XML gives a document with no root, which keeps its bytes and the fault for
 * bk_check() to report. */
BkDocument *bk_xml_read(const BkAllocator *allocator, const char *path, const void *bytes, size_t size);

/* An unchanged document comes out byte for byte; a changed one differs only where it was changed. */
void bk_xml_write(const BkDocument *document, BkBuffer *out);
void bk_xml_write_node(const BkNode *node, BkBuffer *out);
