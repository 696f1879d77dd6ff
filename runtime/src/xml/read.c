/* Reading a document: decode it, scan it within the limits, and have libxml2 judge whether it is well-formed. */
#include "xml/private.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <stdio.h>
#include <string.h>

/* The first error that libxml2 meets. */
typedef struct Verdict {
    xmlParserCtxt *parser;
    int code, line;
    char message[240];
} Verdict;

static const char *cure_for(int code) {
    switch (code) {
    case XML_ERR_LT_IN_ATTRIBUTE:
        return "a value cannot hold '<'; write &lt; for it, or close the quotes";
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
    case XML_ERR_UNDECLARED_ENTITY:
        return "this '&' starts no known entity; write &amp; for it";
    case XML_ERR_ATTRIBUTE_NOT_STARTED:
        return "a value must stand in straight quotes, as in id=\"bed\"";
    case XML_ERR_DOCUMENT_END:
        return "something follows the definition; a file holds only one";
    case XML_ERR_DOCUMENT_EMPTY:
        return "this is no XML; the file must hold one definition";
    default:
        return NULL;
    }
}

#if LIBXML_VERSION < 21200
typedef xmlError LibraryError;
#else
typedef const xmlError LibraryError;
#endif

static void note_error(void *user, LibraryError *error) {
    Verdict *verdict = user;
    if (verdict->code || error->level < XML_ERR_ERROR || error->code == XML_WAR_NS_URI)
        return;
    const char *message = error->message ? error->message : "";
    const char *cure = cure_for(strstr(message, "EntityRef") ? XML_ERR_UNDECLARED_ENTITY : error->code);
    verdict->code = error->code;
    verdict->line = error->line;
    if (cure)
        snprintf(verdict->message, sizeof verdict->message, "%s", cure);
    else
        snprintf(verdict->message, sizeof verdict->message, "broken XML: %.*s", (int)strcspn(message, "\n"), message);
    /* What follows has not been held to the limits. */
    xmlStopParser(verdict->parser);
}

/* The scanner refuses a DOCTYPE first; this guards text that the two would read differently. */
static void refuse_doctype(void *user, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    note_error(user, &(xmlError){.code = XML_ERR_DOCTYPE_NOT_FINISHED, .level = XML_ERR_FATAL, .message = "DOCTYPE"});
}

static void judge(const char *text, size_t size, Verdict *verdict) {
    xmlInitParser();
    xmlParserCtxt *parser = xmlCreateMemoryParserCtxt(text, (int)size);
    if (!parser) {
        verdict->code = XML_ERR_NO_MEMORY;
        return;
    }
    verdict->parser = parser;
    parser->options = 0; /* the host's global defaults leak into a new context */
    /* The scanner has applied the limits, and a large map in a CDATA section is beyond those of libxml2. */
    xmlCtxtUseOptions(parser, XML_PARSE_HUGE | XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_IGNORE_ENC);
    *parser->sax =
        (xmlSAXHandler){.initialized = XML_SAX2_MAGIC, .serror = note_error, .internalSubset = refuse_doctype};
    parser->userData = verdict;
    xmlParseDocument(parser);
    xmlFreeParserCtxt(parser);
}

static bool find_conflict(BkDocument *document) {
    for (const char *line = document->text; *line; line++)
        if ((line == document->text || line[-1] == '\n') && strncmp(line, "<<<<<<<", 7) == 0) {
            bk_xml_fault(document, BK_CODE_MERGE_CONFLICT, line,
                         "this is a git conflict marker; resolve the merge conflict, and remove the markers");
            return true;
        }
    return false;
}

/* Returns false without memory. */
static bool parse(BkDocument *document) {
    if (!bk_xml_decode(document))
        return true;
    BkNode *root = bk_xml_scan(document);
    if (!root && (document->fault.code != BK_CODE_BROKEN_XML || find_conflict(document)))
        return true;
    /* Blank lines before the XML declaration are a common slip, and harmless. */
    const char *start = bk_skip_spaces(bk_xml_skip_mark(document->text));
    if (!*start) {
        bk_xml_fault(document, BK_CODE_BROKEN_XML, document->text, "the file is empty; it must hold one definition");
        return true;
    }
    Verdict verdict = {0};
    judge(start, document->text_size - (size_t)(start - document->text), &verdict);
    if (verdict.code) {
        bk_xml_fault(document, BK_CODE_BROKEN_XML, start, bk_arena_copy(&document->arena, verdict.message));
        document->fault.line += verdict.line > 0 ? (uint32_t)verdict.line - 1 : 0;
    } else {
        document->root = root;
    }
    return verdict.code != XML_ERR_NO_MEMORY;
}

static bool fill(BkDocument *document, const void *bytes, size_t size) {
    jmp_buf escape;
    if (setjmp(escape))
        return false;
    document->arena.escape = &escape;
    document->bytes = bk_arena_text(&document->arena, bytes, size);
    document->size = size;
    if (size <= BK_MAX_DOCUMENT_BYTES)
        return parse(document);
    document->fault = (BkFault){BK_CODE_LIMIT, 0, "the document is larger than the limit of 64 MiB"};
    return true;
}

BkDocument *bk_xml_read(const BkAllocator *allocator, const char *path, const void *bytes, size_t size) {
    BkDocument *document = bk_document_new(allocator, path, NULL);
    if (!document || !fill(document, bytes, size)) {
        bk_document_free(document);
        return NULL;
    }
    document->arena.escape = NULL;
    document->changes = 0;
    return document;
}
