/* What the files of the XML layer share. Reading runs with an escape on the document's arena. */
#pragma once

#include "tree/limits.h"
#include "tree/problems.h"
#include "tree/utf8.h"
#include "xml/xml.h"

/* An attribute as it is spelled in a start tag. */
typedef struct BkRawAttribute {
    const char *name, *name_end;
    const char *value, *value_end; /* between the quotes */
} BkRawAttribute;

/* Reads the attribute that follows `*cursor`, and moves past it. Returns false, and stays, if none does. */
bool bk_xml_next_attribute(const char **cursor, BkRawAttribute *attribute);

/* Sets the document's `text` from its `bytes`. Returns false after a fault that is an error. */
bool bk_xml_decode(BkDocument *document);

/* Builds the tree from `text`, and holds it to the limits. It stops with a fault at what it cannot follow, and leaves
 * the finer rules of XML to libxml2. Returns the root. */
BkNode *bk_xml_scan(BkDocument *document);

/* Records a fault at a byte of the document's `text`. */
void bk_xml_fault(BkDocument *document, BkCode code, const char *at, const char *message);

uint32_t bk_xml_count_lines(const char *from, const char *to);
const char *bk_xml_skip_mark(const char *text); /* past a byte order mark */
