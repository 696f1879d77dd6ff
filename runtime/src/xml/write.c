/* A tree to text. What is unchanged is copied from the text that was read; the rest is laid out to match it. The
 * output depends only on the tree's state, never on the edits that led there. */
#include "xml/private.h"

#include <stdio.h>
#include <string.h>

typedef struct Indent {
    char text[160];
} Indent;

typedef struct Writer {
    BkBuffer *out;
    const char *text;    /* that the document was read from */
    const char *newline; /* its own */
    Indent step;
    bool numbers_lines;
    size_t counted; /* `line` is that of this byte of the output */
    uint32_t line;
} Writer;

static void add(Writer *writer, const char *text) {
    bk_buffer_add_text(writer->out, text);
}

static void add_between(Writer *writer, const char *from, const char *to) {
    bk_buffer_add(writer->out, from, (size_t)(to - from));
}

static void add_span(Writer *writer, uint32_t start, uint32_t end) {
    add_between(writer, writer->text + start, writer->text + end);
}

/* `quote` is the one round a value, '<' for text and '-' for a comment. Returns null to keep the character. */
static const char *escape_for(const Writer *writer, const char *c, char quote) {
    bool is_value = quote == '"' || quote == '\'';
    if (!bk_utf8_length(c) || ((unsigned char)*c < ' ' && !bk_is_space(*c)) || strncmp(c, "\xef\xbf\xbe", 3) == 0 ||
        strncmp(c, "\xef\xbf\xbf", 3) == 0)
        return "\xef\xbf\xbd"; /* XML cannot hold it in any spelling */
    if (*c == '\n')
        return is_value ? "&#10;" : writer->newline;
    if (quote == '-')
        return *c == '-' && (c[1] == '-' || !c[1]) ? "- " : NULL;
    switch (*c) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '\r':
        return "&#13;";
    case '>':
        return is_value ? NULL : "&gt;";
    case '\t':
        return is_value ? "&#9;" : NULL;
    default:
        return *c != quote ? NULL : quote == '"' ? "&quot;" : "&apos;";
    }
}

static void add_escaped(Writer *writer, const char *text, char quote) {
    while (*text) {
        const char *escape = escape_for(writer, text, quote);
        size_t length = bk_utf8_length(text);
        if (escape)
            add(writer, escape);
        else
            add_between(writer, text, text + length);
        text += length ? length : 1;
    }
}

static bool was_read(const BkNode *node) {
    return node->spelling.open.end != 0;
}

static uint32_t end_of(const BkNode *node) {
    return node->spelling.close.end ? node->spelling.close.end : node->spelling.open.end;
}

static bool text_changed(const BkNode *node) {
    const char *now = node->text, *then = node->spelling.text;
    return now != then && (!now || !then || strcmp(now, then) != 0);
}

static bool breaks_line(const Writer *writer, uint32_t start, uint32_t end) {
    return bk_xml_count_lines(writer->text + start, writer->text + end) > 0;
}

/* The white space that starts the line of `at`. */
static Indent indent_at(const char *text, size_t at) {
    Indent indent = {{0}};
    size_t start = at;
    while (start && at - start < 4096 && text[start - 1] != '\n' && text[start - 1] != '\r')
        start--;
    for (size_t i = 0; i + 1 < sizeof indent.text && start + i < at && bk_is_space(text[start + i]); i++)
        indent.text[i] = text[start + i];
    return indent;
}

/* The indent of the first child that was read in this element at the start of a line. */
static bool find_child_indent(const Writer *writer, const BkNode *node, Indent *indent) {
    for (const BkNode *child = node->first_child; child; child = child->next)
        if (child->spelling.home == node && breaks_line(writer, child->spelling.lead, child->spelling.open.start)) {
            *indent = indent_at(writer->text, child->spelling.open.start);
            return true;
        }
    return false;
}

static void start_line(Writer *writer, const Indent *indent) {
    add(writer, writer->newline);
    add(writer, indent->text);
}

static void write_attribute(Writer *writer, const BkAttribute *attribute) {
    add(writer, " ");
    add(writer, attribute->name);
    add(writer, "=\"");
    add_escaped(writer, attribute->value, '"');
    add(writer, "\"");
}

/* Writes the attributes that the node was read with and still has. Returns how many; `*cursor` moves past them all. */
static uint32_t write_read_attributes(Writer *writer, const BkNode *node, const char **cursor) {
    const BkAttribute *then = node->spelling.attributes ? node->spelling.attributes : node->attributes;
    uint32_t written = 0;
    BkRawAttribute raw;
    for (const char *start = *cursor; bk_xml_next_attribute(cursor, &raw); start = *cursor, then++) {
        if (written == node->attribute_count || node->attributes[written].name != then->name)
            continue;
        const char *value = node->attributes[written++].value;
        add_between(writer, start, raw.value);
        if (strcmp(value, then->value) == 0)
            add_between(writer, raw.value, raw.value_end);
        else
            add_escaped(writer, value, *raw.value_end);
        add_between(writer, raw.value_end, *cursor);
    }
    return written;
}

static void write_start_tag(Writer *writer, const BkNode *node, bool is_empty) {
    const BkSpelling *spelling = &node->spelling;
    add(writer, "<");
    add(writer, node->name);
    const char *tail = was_read(node) ? writer->text + spelling->open.start + 1 + strlen(node->name) : NULL;
    for (uint32_t i = tail ? write_read_attributes(writer, node, &tail) : 0; i < node->attribute_count; i++)
        write_attribute(writer, &node->attributes[i]);
    if (tail && is_empty == !spelling->close.end)
        add_between(writer, tail, writer->text + spelling->open.end);
    else
        add(writer, is_empty ? "/>" : ">");
}

static void write_node(Writer *writer, const BkNode *node, bool in_place);

/* Whether the children stand as they were read. Those on one line are spread out when another joins them. */
static bool keeps_layout(const Writer *writer, const BkNode *node) {
    if (!node->spelling.close.end || text_changed(node))
        return false;
    if (node->text || breaks_line(writer, node->spelling.close.start, node->spelling.close.end))
        return true;
    for (const BkNode *child = node->first_child; child; child = child->next)
        if (child->spelling.home != node)
            return false;
    return true;
}

static bool keeps_lead(const Writer *writer, const BkNode *child) {
    const BkSpelling *own = &child->spelling, *parent = &child->parent->spelling;
    if (own->home != child->parent)
        return false;
    bool follows_as_read = own->lead == (child->previous ? end_of(child->previous) : parent->open.end);
    return follows_as_read || child->parent->text || breaks_line(writer, own->lead, own->open.start) ||
           !breaks_line(writer, parent->close.start, parent->close.end);
}

static void write_content(Writer *writer, const BkNode *node, const Indent *outer, bool in_place) {
    in_place = in_place && keeps_layout(writer, node);
    Indent inner;
    if (!in_place || !find_child_indent(writer, node, &inner))
        snprintf(inner.text, sizeof inner.text, "%.140s%.16s", outer->text, writer->step.text);
    if (node->text && !in_place)
        add_escaped(writer, node->text, '<');
    for (const BkNode *child = node->first_child; child; child = child->next) {
        bool keeps = in_place && keeps_lead(writer, child);
        if (keeps)
            add_span(writer, child->spelling.lead, child->spelling.open.start);
        else
            start_line(writer, &inner);
        write_node(writer, child, child->spelling.home == node && (in_place || !child->first_child));
    }
    if (in_place) {
        add_span(writer, node->spelling.close.start, node->spelling.close.end);
        return;
    }
    if (node->first_child)
        start_line(writer, outer);
    add(writer, "</");
    add(writer, node->name);
    add(writer, ">");
}

static void write_comment(Writer *writer, const BkNode *node) {
    if (was_read(node) && !text_changed(node)) {
        add_span(writer, node->spelling.open.start, node->spelling.open.end);
        return;
    }
    add(writer, "<!--");
    add_escaped(writer, node->text, '-');
    add(writer, "-->");
}

/* `in_place`: the node and all above it stand where they were read. */
static void write_node(Writer *writer, const BkNode *node, bool in_place) {
    const BkBuffer *out = writer->out;
    if (writer->numbers_lines && out->size) {
        writer->line += bk_xml_count_lines(out->bytes + writer->counted, out->bytes + out->size);
        writer->counted = out->size;
    }
    if (writer->numbers_lines)
        ((BkNode *)node)->line = writer->line;
    if (node->type == BK_NODE_COMMENT) {
        write_comment(writer, node);
        return;
    }
    bool was_hollow = node->spelling.close.end && !node->spelling.had_children && !node->spelling.text;
    bool is_empty = !node->first_child && !node->text && !(was_hollow && in_place);
    Indent indent = is_empty ? (Indent){{0}} : indent_at(out->bytes, out->size);
    write_start_tag(writer, node, is_empty);
    if (!is_empty)
        write_content(writer, node, &indent, in_place);
}

static Writer writer_for(const BkDocument *document, BkBuffer *out) {
    const char *newline = strchr(document->text, '\n');
    bool has_returns = newline && newline > document->text && newline[-1] == '\r';
    return (Writer){out, document->text, has_returns ? "\r\n" : "\n", .step = {"  "}, .line = 1};
}

static void write_document(Writer *writer, const BkDocument *document) {
    const BkNode *root = document->root;
    Indent step;
    if (find_child_indent(writer, root, &step) && step.text[0])
        writer->step = step;
    bool in_place = was_read(root) && !root->spelling.home;
    if (in_place)
        add_span(writer, 0, root->spelling.open.start);
    write_node(writer, root, in_place);
    if (in_place)
        add_span(writer, end_of(root), (uint32_t)document->text_size);
    else
        add(writer, writer->newline);
}

static bool is_as_read(const BkDocument *document) {
    return !document->root || (!document->changes && was_read(document->root));
}

void bk_xml_write_text(const BkDocument *document, BkBuffer *out) {
    Writer writer = writer_for(document, out);
    if (is_as_read(document))
        bk_buffer_add(out, document->text, document->text_size);
    else
        write_document(&writer, document);
}

void bk_xml_write(const BkDocument *document, BkBuffer *out) {
    size_t start = out->size;
    if (!is_as_read(document)) {
        bk_xml_write_text(document, out);
        if (out->failed || document->text == document->bytes || out->size - start != document->text_size ||
            memcmp(out->bytes + start, document->text, document->text_size) != 0)
            return;
        out->size = start; /* every change was undone, so the file keeps its encoding */
    }
    bk_buffer_add(out, document->bytes, document->size);
}

void bk_xml_write_node(const BkNode *node, BkBuffer *out) {
    Writer writer = writer_for(node->document, out);
    writer.newline = "\n";
    write_node(&writer, node, false);
}

bool bk_xml_number_lines(BkDocument *document) {
    if (is_as_read(document))
        return true;
    BkBuffer out = {.allocator = document->arena.allocator};
    Writer writer = writer_for(document, &out);
    writer.numbers_lines = true;
    write_document(&writer, document);
    bool written = !out.failed;
    bk_buffer_clear(&out);
    return written;
}
