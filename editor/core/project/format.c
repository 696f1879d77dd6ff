/* Raising the package's `format` when an edit brings in something newer. */
#include "check/term.h"
#include "check/values.h"
#include "core/project/project-private.h"
#include "tree/limits.h"

static guint format_of_expression(const char *text) {
    guint format = 0;
    for (const char *c = text; c && *c;) {
        size_t length = bk_word_length(c);
        for (uint32_t i = 0; length && c[length + strspn(c + length, " \t\n")] == '(' && bk_function(i); i++)
            if (strlen(bk_function(i)->name) == length && strncmp(c, bk_function(i)->name, length) == 0)
                format = MAX(format, bk_function(i)->since);
        if (*c == '\'')
            c = strchr(c + 1, '\'');
        c = c ? c + MAX(length, 1) : NULL;
    }
    return format;
}

static guint format_of_element(const BkNode *node) {
    BkKindId kind = bk_kind_of(node);
    guint format = bk_kind(kind)->since;
    for (uint32_t i = 0; kind && i < node->attribute_count; i++) {
        const BkField *field = bk_kind_field(kind, node->attributes[i].name);
        if (!field)
            continue;
        gboolean is_expression = field->type == BK_FIELD_EXPRESSION || field->type == BK_FIELD_VARIABLE;
        guint called = is_expression ? format_of_expression(node->attributes[i].value) : 0;
        format = MAX(format, MAX(field->since, called));
    }
    return format;
}

void ed_project_raise_format(EdProject *self, const BkNode *top, gboolean with_parts) {
    const BkNode *package = ed_project_get_package(self);
    double stated;
    if (!bk_parse_number(bk_node_get(package, "format"), &stated) || stated >= BK_FORMAT_VERSION)
        return;
    guint needed = 0;
    for (const BkNode *node = top; node; node = with_parts ? bk_node_walk(node, top) : NULL) {
        guint own = format_of_element(node);
        needed = MAX(needed, own);
    }
    if (needed > MAX(stated, 1))
        ed_project_set_number(self, package, "format", needed);
}
