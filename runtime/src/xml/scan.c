/* UTF-8 text to a tree that knows how each node was spelled, which no XML library reports. */
#include "xml/private.h"

#include "base/table.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_TAG_SEARCHED = 1 << 14, SHORTEST_NAME = 4 /* bytes, with what must surround it */ };

typedef struct Scanner {
    BkDocument *document;
    BkArena *arena;
    const char *cursor;
    const char *lead;    /* the end of the last tag or comment */
    const char *counted; /* `line` is that of this byte */
    uint32_t line, depth, nodes;
    BkNode *root, *parent;
    BkTable names; /* the different ones, where they are counted */
    uint32_t namespaces;
    bool has_text[BK_MAX_XML_DEPTH + 1]; /* by depth, for the elements that are open */
} Scanner;

uint32_t bk_xml_count_lines(const char *from, const char *to) {
    uint32_t lines = 0;
    for (; from < to; from++)
        lines += *from == '\n' || (*from == '\r' && from[1] != '\n');
    return lines;
}

void bk_xml_fault(BkDocument *document, BkCode code, const char *at, const char *message) {
    document->fault = (BkFault){(int)code, 1 + bk_xml_count_lines(document->text, at), message};
}

static bool stop(Scanner *scanner, BkCode code, const char *message) {
    bk_xml_fault(scanner->document, code, scanner->cursor, message);
    return false;
}

static bool stop_at_limit(Scanner *scanner, const char *what, int limit) {
    return stop(scanner, BK_CODE_LIMIT, bk_arena_printf(scanner->arena, "%s than the limit of %d", what, limit));
}

static bool stop_broken(Scanner *scanner) {
    return stop(scanner, BK_CODE_BROKEN_XML, "this is not well-formed XML");
}

static const char *skip_name(const char *text) {
    while ((unsigned char)*text > ' ' && *text != '=' && *text != '>' && *text != '/' && *text != '<')
        text++;
    return text;
}

bool bk_xml_next_attribute(const char **cursor, BkRawAttribute *attribute) {
    attribute->name = bk_skip_spaces(*cursor);
    attribute->name_end = skip_name(attribute->name);
    const char *equals = bk_skip_spaces(attribute->name_end);
    if (attribute->name == attribute->name_end || *equals != '=')
        return false;
    const char *quote = bk_skip_spaces(equals + 1);
    if (*quote != '"' && *quote != '\'')
        return false;
    const char *end = attribute->value = quote + 1;
    while (*end && *end != *quote && *end != '<')
        end++;
    if (*end != *quote)
        return false;
    attribute->value_end = end;
    *cursor = end + 1;
    return true;
}

/* Resolves the reference at `*from`, which is never shorter than what it stands for. Wrong ones are for libxml2. */
static size_t resolve_reference(const char **from, char *out) {
    static const struct {
        const char *spelling;
        char character;
    } entities[] = {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}};
    const char *text = *from;
    if (text[1] == '#' && text[2]) {
        char *end;
        unsigned long character = text[2] == 'x' ? strtoul(text + 3, &end, 16) : strtoul(text + 2, &end, 10);
        if (*end == ';' && character && character < 0x110000) {
            *from = end + 1;
            return bk_utf8_encode(out, (uint32_t)character);
        }
    }
    size_t length = 1;
    *out = '&';
    for (size_t i = 0; i < BK_COUNT(entities); i++)
        if (strncmp(text, entities[i].spelling, strlen(entities[i].spelling)) == 0) {
            length = strlen(entities[i].spelling);
            *out = entities[i].character;
        }
    *from += length;
    return 1;
}

typedef enum Context { IN_VALUE, IN_TEXT, VERBATIM } Context;

/* Writes the characters that some bytes stand for, and returns how many bytes they take. `out` may be `from`. */
static size_t unescape(const char *from, const char *to, Context context, char *out) {
    size_t size = 0;
    while (from < to) {
        char c = *from;
        if (c == '&' && context != VERBATIM) {
            size += resolve_reference(&from, out + size);
            continue;
        }
        from++;
        if (c == '\r' && from < to && *from == '\n')
            continue;
        out[size++] = (char)(!bk_is_space(c) ? c : context == IN_VALUE ? ' ' : c == '\r' ? '\n' : c);
    }
    return size;
}

static const char *copy_unescaped(Scanner *scanner, const char *from, const char *to, Context context) {
    char *text = bk_arena_text(scanner->arena, from, (size_t)(to - from));
    text[unescape(text, text + (to - from), context, text)] = '\0';
    return text;
}

static const char *copy_value(Scanner *scanner, const char *from, const char *to) {
    from = bk_skip_spaces(from);
    while (to > from && bk_is_space(to[-1]))
        to--;
    return copy_unescaped(scanner, from, to, IN_VALUE);
}

static uint32_t offset(const Scanner *scanner, const char *at) {
    return (uint32_t)(at - scanner->document->text);
}

/* Adds the node that stands between the cursor and `end`, and moves past it. */
static BkNode *add_node(Scanner *scanner, BkNodeType type, const char *end) {
    scanner->line += bk_xml_count_lines(scanner->counted, scanner->cursor);
    scanner->counted = scanner->cursor;
    BkNode *node = BK_NEW(scanner->arena, BkNode);
    node->type = type;
    node->line = scanner->line;
    node->document = scanner->document;
    node->spelling.home = scanner->parent;
    node->spelling.lead = offset(scanner, scanner->lead);
    node->spelling.open = (BkSpan){offset(scanner, scanner->cursor), offset(scanner, end)};
    if (scanner->parent) {
        bk_node_insert(scanner->parent, node, NULL);
        scanner->parent->spelling.had_children = true;
    }
    scanner->nodes++;
    scanner->cursor = scanner->lead = end;
    return node;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* As strstr(), which the sanitizers would make quadratic by measuring the whole text each time. */
static const char *find(const char *text, const char *wanted) {
    while (*text && (*text != *wanted || !starts_with(text, wanted)))
        text++;
    return *text ? text : NULL;
}

/* Adds the characters of a stretch that holds only text and CDATA sections. */
static size_t gather_stretch(const char *from, const char *to, char *out) {
    size_t size = 0;
    while (from < to) {
        bool is_section = *from == '<';
        from += is_section ? strlen("<![CDATA[") : 0;
        const char *end = find(from, is_section ? "]]>" : "<");
        size += unescape(from, end, is_section ? VERBATIM : IN_TEXT, out + size);
        from = is_section ? end + 3 : end;
    }
    return size;
}

static void gather_text(Scanner *scanner, BkNode *element, const char *end_tag) {
    const char *all = scanner->document->text;
    size_t room = (size_t)(end_tag - scanner->lead) + 1, size = 0;
    for (const BkNode *child = element->first_child; child; child = child->next)
        room += child->spelling.open.start - child->spelling.lead;
    char *text = bk_arena_array(scanner->arena, room, 1);
    for (const BkNode *child = element->first_child; child; child = child->next)
        size += gather_stretch(all + child->spelling.lead, all + child->spelling.open.start, text + size);
    size += gather_stretch(scanner->lead, end_tag, text + size);
    while (size && bk_is_space(text[size - 1]))
        size--;
    text[size] = '\0';
    element->text = element->spelling.text = size ? bk_skip_spaces(text) : NULL;
}

static void count_name(Scanner *scanner, const char *name) {
    scanner->namespaces += name[0] == 'x' && starts_with(name, "xmlns");
    if (scanner->document->text_size > (size_t)BK_MAX_XML_NAMES * SHORTEST_NAME)
        bk_table_set(&scanner->names, scanner->arena, name, name);
}

/* libxml2 slows to a crawl with very many of either. */
static bool has_few_names(Scanner *scanner) {
    if (scanner->namespaces > BK_MAX_XML_ATTRIBUTES)
        return stop_at_limit(scanner, "the document declares more namespaces", BK_MAX_XML_ATTRIBUTES);
    return scanner->names.count <= BK_MAX_XML_NAMES ||
           stop_at_limit(scanner, "the document has more different element and attribute names", BK_MAX_XML_NAMES);
}

static bool scan_start_tag(Scanner *scanner) {
    BkRawAttribute raw[BK_MAX_XML_ATTRIBUTES + 1];
    const char *name = scanner->cursor + 1, *name_end = skip_name(name), *end = name_end;
    uint32_t count = 0;
    while (bk_xml_next_attribute(&end, &raw[count]))
        if (++count > BK_MAX_XML_ATTRIBUTES)
            return stop_at_limit(scanner, "this element has more attributes", BK_MAX_XML_ATTRIBUTES);
    end = bk_skip_spaces(end);
    bool is_empty = *end == '/';
    if (name == name_end || end[is_empty] != '>' || (scanner->root && !scanner->parent))
        return stop_broken(scanner);
    if (scanner->depth == BK_MAX_XML_DEPTH)
        return stop_at_limit(scanner, "the XML is nested deeper", BK_MAX_XML_DEPTH);
    BkNode *node = add_node(scanner, BK_NODE_ELEMENT, end + is_empty + 1);
    node->name = bk_arena_text(scanner->arena, name, (size_t)(name_end - name));
    node->attributes = BK_NEW_ARRAY(scanner->arena, BkAttribute, count);
    node->attribute_count = count;
    for (uint32_t i = 0; i < count; i++) {
        node->attributes[i].name = bk_arena_text(scanner->arena, raw[i].name, (size_t)(raw[i].name_end - raw[i].name));
        node->attributes[i].value = copy_value(scanner, raw[i].value, raw[i].value_end);
        count_name(scanner, node->attributes[i].name);
    }
    count_name(scanner, node->name);
    if (!scanner->root)
        scanner->root = node;
    if (!is_empty) {
        scanner->parent = node;
        scanner->has_text[++scanner->depth] = false;
    }
    return true;
}

static bool scan_end_tag(Scanner *scanner) {
    BkNode *element = scanner->parent;
    const char *end = bk_skip_spaces(skip_name(scanner->cursor + 2));
    if (!element || *end != '>')
        return stop_broken(scanner);
    if (scanner->has_text[scanner->depth--])
        gather_text(scanner, element, scanner->cursor);
    element->spelling.close = (BkSpan){offset(scanner, scanner->lead), offset(scanner, end + 1)};
    scanner->parent = element->parent;
    scanner->cursor = scanner->lead = end + 1;
    return true;
}

/* A processing instruction is kept as if it were a comment. Outside the root both are just bytes. */
static bool scan_comment(Scanner *scanner, const char *opening, const char *closing) {
    const char *start = scanner->cursor + strlen(opening), *end = find(start, closing);
    if (!end)
        return stop_broken(scanner);
    if (opening[1] == '?')
        count_name(scanner, bk_arena_text(scanner->arena, start, (size_t)(skip_name(start) - start)));
    if (!scanner->parent) {
        scanner->cursor = end + strlen(closing);
        return true;
    }
    BkNode *node = add_node(scanner, BK_NODE_COMMENT, end + strlen(closing));
    node->text = node->spelling.text = copy_unescaped(scanner, start, end, VERBATIM);
    return true;
}

static bool scan_text(Scanner *scanner) {
    bool is_section = *scanner->cursor == '<';
    const char *end = find(scanner->cursor, is_section ? "]]>" : "<");
    if (!end || !scanner->parent)
        return stop_broken(scanner);
    scanner->has_text[scanner->depth] = true;
    scanner->cursor = is_section ? end + 3 : end;
    return true;
}

static bool scan_next(Scanner *scanner) {
    const char *at = scanner->cursor;
    if (at[0] != '<')
        return scan_text(scanner);
    if (at[1] == '/')
        return scan_end_tag(scanner);
    if (scanner->nodes == BK_MAX_XML_NODES)
        return stop_at_limit(scanner, "the document has more elements and comments", BK_MAX_XML_NODES);
    if (at[1] == '?')
        return scan_comment(scanner, "<?", "?>");
    if (at[1] != '!')
        return scan_start_tag(scanner);
    if (starts_with(at, "<!--"))
        return scan_comment(scanner, "<!--", "-->");
    if (starts_with(at, "<![CDATA["))
        return scan_text(scanner);
    if (starts_with(at, "<!DOCTYPE"))
        return stop(scanner, BK_CODE_DOCTYPE, "a DOCTYPE is not allowed; remove it");
    return stop_broken(scanner);
}

BkNode *bk_xml_scan(BkDocument *document) {
    const char *text = document->text;
    Scanner scanner = {document, &document->arena, bk_xml_skip_mark(text), .lead = text, .counted = text, .line = 1};
    while (*(scanner.cursor = bk_skip_spaces(scanner.cursor)))
        if (!scan_next(&scanner) || !has_few_names(&scanner))
            return NULL;
    if (scanner.root && !scanner.parent && scanner.cursor == text + document->text_size)
        return scanner.root;
    stop_broken(&scanner);
    return NULL;
}

uint32_t bk_xml_attribute_line(const BkNode *node, const char *attribute) {
    BkSpan tag = node->spelling.open;
    if (!attribute || !tag.end || tag.end - tag.start > LONGEST_TAG_SEARCHED)
        return node->line;
    const char *start = node->document->text + tag.start, *cursor = skip_name(start + 1);
    for (BkRawAttribute raw; bk_xml_next_attribute(&cursor, &raw);)
        if ((size_t)(raw.name_end - raw.name) == strlen(attribute) && starts_with(raw.name, attribute))
            return node->line + bk_xml_count_lines(start, raw.name);
    return node->line;
}
