/* The tables of docs/format.md, from the tables of kinds, functions, diagnostics and limits. */
#include "generate.h"

#include "check/term.h"
#include "tree/limits.h"
#include "tree/problems.h"

static void add_range(GString *out, const char *noun, const BkField *field) {
    char least[BK_NUMBER_TEXT_SIZE], most[BK_NUMBER_TEXT_SIZE];
    g_string_append(out, noun);
    if (field->min > -1e9)
        g_string_append_printf(out, " from %s", bk_format_number(least, field->min));
    if (field->max != 1e9)
        g_string_append_printf(out, " to %s", bk_format_number(most, field->max));
}

static void add_type(GString *out, const BkField *field) {
    static const char *const plain[BK_FIELD_FILE + 1] = {[BK_FIELD_ID] = "id",
                                                         [BK_FIELD_FORMER_IDS] = "list of ids",
                                                         [BK_FIELD_TEXT] = "text",
                                                         [BK_FIELD_DURATION] = "duration",
                                                         [BK_FIELD_CLOCK] = "time of day",
                                                         [BK_FIELD_FLAG] = "flag",
                                                         [BK_FIELD_VECTOR] = "vector",
                                                         [BK_FIELD_VECTORS] = "vectors",
                                                         [BK_FIELD_FACING] = "facing",
                                                         [BK_FIELD_VARIABLE] = "*variable*",
                                                         [BK_FIELD_LITERAL] = "plain value",
                                                         [BK_FIELD_VERSION] = "version",
                                                         [BK_FIELD_LANGUAGE] = "language",
                                                         [BK_FIELD_TEXT_KEY] = "key",
                                                         [BK_FIELD_FILE] = "path"};
    if (plain[field->type])
        g_string_append(out, plain[field->type]);
    else if (field->type == BK_FIELD_EXPRESSION)
        g_string_append_printf(out, "*%s*",
                               field->flags & BK_FIELD_IS_TIME ? "duration" : bk_type_name(field->value_type));
    else if (field->space)
        g_string_append_printf(out, "%s%s", field->type == BK_FIELD_REFERENCES ? "list: " : "",
                               bk_space_noun(field->space));
    else if (!field->choices)
        add_range(out,
                  field->type == BK_FIELD_NUMBER ? "number"
                  : field->type == BK_FIELD_SIZE ? "two numbers"
                                                 : "whole number",
                  field);
    for (size_t i = 0; field->type == BK_FIELD_CHOICE && field->choices && field->choices[i]; i++)
        g_string_append_printf(out, "%s`%s`", i ? ", " : "", field->choices[i]);
    if (field->type == BK_FIELD_CAPACITY)
        g_string_append(out, ", or `unlimited`");
}

static void add_since(GString *out, unsigned format) {
    if (format > 1)
        g_string_append_printf(out, " Format %u.", format);
}

static void add_field(GString *out, const BkField *field) {
    g_string_append_printf(out, "| `%s` | ", field->name);
    add_type(out, field);
    if (field->fallback)
        g_string_append_printf(out, " | `%s`", field->fallback);
    else
        g_string_append_printf(out, " | %s",
                               field->flags & BK_FIELD_REQUIRED ? "**required**"
                               : field->otherwise               ? field->otherwise
                                                                : "");
    g_string_append_printf(out, " | %s", field->help);
    add_since(out, field->since);
    g_string_append(out, " |\n");
}

static const char field_head[] = "\n| Attribute | Value | Default | Meaning |\n|---|---|---|---|\n";

/* What many kinds share is told once, and only named with each. */
static bool is_shared(BkKindId id, const BkField *field) {
    static const char *const everywhere[] = {"name", "note", "was", "amends", NULL};
    return field->type == BK_FIELD_ID || g_strv_contains(everywhere, field->name) ||
           (bk_kind_is_node(id) && (field->flags & BK_FIELD_CANVAS || g_str_equal(field->title, "Who")));
}

static void add_shared_of(GString *out, BkKindId id) {
    g_string_append(out, field_head);
    for (uint32_t i = 0; i < bk_kind(id)->field_count; i++) {
        const BkField *field = &bk_kind(id)->fields[i];
        if (is_shared(id, field) && !(bk_kind_is_node(id) && bk_kind_field(BK_KIND_CURVE, field->name)))
            add_field(out, field);
    }
}

static void add_children(GString *out, const BkKind *kind) {
    static const char *const counts[] = {
        [BK_OCCURS_ANY] = "", [BK_OCCURS_AT_MOST_ONCE] = "at most one ", [BK_OCCURS_ONCE] = "one "};
    for (uint32_t i = 0; i < kind->child_count; i++)
        g_string_append_printf(out, "%s%s`%s`", i ? ", " : " Holds ", counts[kind->children[i].occurs],
                               bk_kind(kind->children[i].kind)->name);
    if (kind->child_count)
        g_string_append(out, kind->holds_nodes ? " and nodes." : ".");
}

static void add_kind(GString *out, BkKindId id) {
    const BkKind *kind = bk_kind(id);
    g_string_append_printf(out, "\n### `%s`%s\n\n%s", kind->name, id == BK_KIND_SHARED_GRAPH ? " (shared)" : "",
                           kind->help);
    add_since(out, kind->since);
    add_children(out, kind);
    if (kind->key == BK_KEY_FIELD && !bk_kind_is_node(id))
        g_string_append_printf(out, " Its key is `%s`%s.", kind->key_field,
                               id == BK_KIND_TEXT ? " with `language`" : "");
    g_autoptr(GString) rows = g_string_new(NULL), shared = g_string_new(NULL);
    for (uint32_t i = 0; i < kind->field_count; i++) {
        const BkField *field = &kind->fields[i];
        if (!is_shared(id, field))
            add_field(rows, field);
        else if (!bk_kind_is_node(id) || g_str_equal(field->name, "on"))
            g_string_append_printf(
                shared, "%s%s`%s`", shared->len ? ", " : "",
                field->type == BK_FIELD_ID && !(field->flags & BK_FIELD_REQUIRED) ? "an optional " : "", field->name);
    }
    if (shared->len)
        g_string_append_printf(out, " Takes %s.", shared->str);
    g_string_append_printf(out, "\n%s%s", rows->len ? field_head : "", rows->str);
}

static void add_kinds(GString *out, BkKindId first, BkKindId end) {
    for (BkKindId id = first; id < end; id++)
        add_kind(out, id);
}

static void add_functions(GString *out) {
    g_string_append(out, "\n| Function | Gives | Meaning |\n|---|---|---|\n");
    for (uint32_t i = 0; bk_function(i); i++) {
        g_string_append_printf(out, "| `%s` | %s | %s", bk_function(i)->signature, bk_type_name(bk_function(i)->type),
                               bk_function(i)->help);
        add_since(out, bk_function(i)->since);
        g_string_append(out, " |\n");
    }
}

static void add_codes(GString *out, bool errors) {
    g_string_append_printf(out, "\n| %s | Meaning |\n|---|---|\n", errors ? "Error" : "Warning");
    for (BkCode code = 0; code < BK_CODE_COUNT; code++)
        if (bk_code_info(code)->is_error == errors)
            g_string_append_printf(out, "| `%s` | %s |\n", bk_code_info(code)->code, bk_code_info(code)->help);
}

static void add_limits(GString *out) {
    static const struct {
        const char *what;
        int most;
    } limits[] = {
        {"A document, in MiB", BK_MAX_DOCUMENT_BYTES >> 20},
        {"An asset, in MiB", BK_MAX_ASSET_BYTES >> 20},
        {"A path, in bytes", BK_MAX_PATH_BYTES},
        {"Depth of XML", BK_MAX_XML_DEPTH},
        {"Elements and comments in a document", BK_MAX_XML_NODES},
        {"Different element and attribute names in a document", BK_MAX_XML_NAMES},
        {"Attributes of an element; namespaces of a document", BK_MAX_XML_ATTRIBUTES},
        {"Characters of an id", BK_MAX_ID_LENGTH},
        {"Words of a list", BK_MAX_LIST_LENGTH},
        {"Characters of an expression", BK_MAX_EXPRESSION_LENGTH},
        {"Depth of an expression's brackets, calls and signs", BK_MAX_EXPRESSION_DEPTH},
        {"Nodes of a graph", BK_MAX_GRAPH_NODES},
        {"Locals and parameters of a graph or action", BK_MAX_LOCALS},
        {"Stacks of an effect", BK_MAX_STACKS},
        {"Rows or columns of a map", BK_MAX_MAP_SIDE},
        {"Maps of a scene", BK_MAX_FLOORS},
        {"Definitions that load together", BK_MAX_DEFINITIONS},
        {"Packages that load together", BK_MAX_PACKAGES},
        {"Length of a chain of `extends`", BK_MAX_EXTENDS_DEPTH},
        {"Parts that all definitions together inherit, a long one counting as several", BK_MAX_INHERITED},
        {"Errors that are listed, and as many warnings", BK_MAX_PROBLEMS},
    };
    g_string_append(out, "\n| What | At most |\n|---|--:|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_string_append_printf(out, "| %s | %d", limits[i].what, limits[i].most);
        gssize comma = (gssize)out->len - 3;
        for (int rest = limits[i].most; rest >= 1000; rest /= 1000, comma -= 3)
            g_string_insert_c(out, comma, ',');
        g_string_append(out, " |\n");
    }
}

static void add_section(GString *out, const char *name) {
    if (g_str_equal(name, "shared attributes"))
        add_shared_of(out, BK_KIND_CURVE);
    else if (g_str_equal(name, "node attributes"))
        add_shared_of(out, BK_KIND_MOUNT);
    else if (g_str_equal(name, "definitions"))
        add_kinds(out, BK_KIND_PACKAGE, BK_KIND_REQUIRES);
    else if (g_str_equal(name, "parts"))
        add_kinds(out, BK_KIND_REQUIRES, BK_KIND_GO);
    else if (g_str_equal(name, "nodes"))
        add_kinds(out, BK_KIND_GO, BK_KIND_COUNT);
    else if (g_str_equal(name, "functions"))
        add_functions(out);
    else if (g_str_equal(name, "errors") || g_str_equal(name, "warnings"))
        add_codes(out, g_str_equal(name, "errors"));
    else if (g_str_equal(name, "limits"))
        add_limits(out);
    else
        g_error("there is no section '%s' to generate", name);
}

static gboolean replace_section(const GMatchInfo *match, GString *out, gpointer unused) {
    (void)unused;
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append_printf(out, "<!-- generated: %s -->\n", name);
    add_section(out, name);
    g_string_append(out, "\n<!-- end -->");
    return FALSE;
}

char *generate_reference(const char *page) {
    g_autoptr(GRegex) section = g_regex_new("<!-- generated: ([a-z ]+) -->.*?<!-- end -->", G_REGEX_DOTALL, 0, NULL);
    return g_regex_replace_eval(section, page, -1, 0, 0, replace_section, NULL, NULL);
}
