/* The XML schema, from the table of kinds. */
#include "generate.h"

#define NUMBER "([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+\\-]?[0-9]+)?"
#define SIGNED "[+\\-]?" NUMBER
#define VECTOR SIGNED "( " SIGNED "){1,2}"
#define ID "[a-z][a-z0-9_]{0,127}"

static const char head[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<!--\n"
    "  Beckon's documents, formats 1 and 2, for completion and checking in XML editors. Generated from the table of "
    "kinds.\n"
    "\n"
    "  `beckon check` also judges what a schema cannot: references, expressions, duplicates and the rules between\n"
    "  attributes. It accepts your own attributes that start with x-, which XSD 1.0 has no way to allow.\n"
    "-->\n"
    "<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n";

static const struct {
    const char *name, *base, *pattern;
} patterns[] = {
    {"id", "xs:token", ID},
    {"ids", "xs:token", "(" ID "( " ID ")*)?"},
    {"some-ids", "xs:token", ID "( " ID ")*"},
    {"some-text", "xs:token", ".+"},
    {"number", "xs:double", SIGNED},
    {"duration", "xs:token", "\\+?(" NUMBER "|(" NUMBER "[dhms] ?)+)"},
    {"period", "duration", ".*[1-9].*"},
    {"clock", "xs:token", "([01]?[0-9]|2[0-3]):[0-5][0-9]"},
    {"flag", "xs:token", "[Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|0|1"},
    {"vector", "xs:token", VECTOR},
    {"vectors", "xs:token", VECTOR "( ?, ?" VECTOR ")*"},
    {"size", "xs:token", "(\\+?[0.]*[1-9][0-9.]*) (\\+?[0.]*[1-9][0-9.]*)( " SIGNED ")?"},
    {"direction", "xs:token", SIGNED " " SIGNED},
    {"heading", "direction", ".*[1-9].*"},
    {"unlimited", "xs:token", "unlimited"},
    {"expression", "xs:token", ".+"},
    {"version", "xs:token", "[0-9]{1,9}(\\.[0-9]{1,9}){0,2}"},
    {"language", "xs:token", "[a-z]{2,3}(-[A-Za-z0-9]{1,8})*"},
    {"text-key", "xs:token", ID "(\\.name)?"},
    {"tiles", "xs:token", "[#.]+( [#.]+)*"},
};

/* Every argument is escaped. */
static void G_GNUC_PRINTF(3, 4) line(GString *out, int depth, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append_printf(out, "%*s%s\n", 2 * depth, "", text);
}

static void add_help(GString *out, int depth, const char *help) {
    line(out, depth, "<xs:annotation><xs:documentation>%s</xs:documentation></xs:annotation>", help);
}

/* Null for a type that is written out with its field. */
static const char *type_of(const BkField *field) {
    static const char *const names[BK_FIELD_FILE + 1] = {[BK_FIELD_ID] = "id",
                                                         [BK_FIELD_FORMER_IDS] = "ids",
                                                         [BK_FIELD_TEXT] = "xs:string",
                                                         [BK_FIELD_DURATION] = "duration",
                                                         [BK_FIELD_CLOCK] = "clock",
                                                         [BK_FIELD_FLAG] = "flag",
                                                         [BK_FIELD_REFERENCE] = "id",
                                                         [BK_FIELD_REFERENCES] = "ids",
                                                         [BK_FIELD_VECTOR] = "vector",
                                                         [BK_FIELD_VECTORS] = "vectors",
                                                         [BK_FIELD_SIZE] = "size",
                                                         [BK_FIELD_EXPRESSION] = "expression",
                                                         [BK_FIELD_VARIABLE] = "expression",
                                                         [BK_FIELD_LITERAL] = "xs:string",
                                                         [BK_FIELD_VERSION] = "version",
                                                         [BK_FIELD_LANGUAGE] = "language",
                                                         [BK_FIELD_TEXT_KEY] = "text-key",
                                                         [BK_FIELD_FILE] = "some-text"};
    if (field->type == BK_FIELD_DURATION && field->min > 0)
        return "period";
    if (field->flags & BK_FIELD_REQUIRED && (field->type == BK_FIELD_REFERENCES || field->type == BK_FIELD_TEXT))
        return field->type == BK_FIELD_TEXT ? "some-text" : "some-ids";
    return names[field->type];
}

static void add_restriction(GString *out, int depth, const BkField *field) {
    char bound[BK_NUMBER_TEXT_SIZE];
    line(out, depth, "<xs:simpleType><xs:restriction base=\"%s\">",
         field->choices                   ? "xs:token"
         : field->type == BK_FIELD_NUMBER ? "number"
                                          : "xs:integer");
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        line(out, depth + 1, "<xs:enumeration value=\"%s\"/>", field->choices[i]);
    if (!field->choices) {
        line(out, depth + 1, "<xs:minInclusive value=\"%s\"/>", bk_format_number(bound, field->min));
        line(out, depth + 1, "<xs:maxInclusive value=\"%s\"/>", bk_format_number(bound, field->max));
    }
    line(out, depth, "</xs:restriction></xs:simpleType>");
}

static void add_attribute(GString *out, const BkField *field) {
    const char *type = type_of(field), *use = field->flags & BK_FIELD_REQUIRED ? "required" : "optional";
    if (type)
        line(out, 2, "<xs:attribute name=\"%s\" type=\"%s\" use=\"%s\">", field->name, type, use);
    else
        line(out, 2, "<xs:attribute name=\"%s\" use=\"%s\">", field->name, use);
    add_help(out, 3, field->help);
    if (field->type == BK_FIELD_CAPACITY || field->type == BK_FIELD_FACING) {
        line(out, 3, "<xs:simpleType><xs:union memberTypes=\"%s\">", field->choices ? "heading" : "unlimited");
        add_restriction(out, 4, field);
        line(out, 3, "</xs:union></xs:simpleType>");
    } else if (!type) {
        add_restriction(out, 3, field);
    }
    line(out, 2, "</xs:attribute>");
}

static const char *name_of(BkKindId id) {
    return id == BK_KIND_SHARED_GRAPH ? "shared-graph" : bk_kind(id)->name;
}

static void add_element(GString *out, int depth, BkKindId id) {
    line(out, depth, "<xs:element name=\"%s\" type=\"%s-element\"/>", bk_kind(id)->name, name_of(id));
}

/* Children stand in any order, which XSD 1.0 can combine with "at most once" only by listing the orders. `singles`
 * has a bit for each such child that may still come. */
static void add_orders(GString *out, int depth, BkKindId id, unsigned singles) {
    const BkKind *kind = bk_kind(id);
    line(out, depth, "<xs:group ref=\"in-%s\" minOccurs=\"0\" maxOccurs=\"unbounded\"/>", name_of(id));
    if (!singles)
        return;
    int least = 0;
    for (unsigned i = 0; i < kind->child_count; i++)
        least |= singles >> i & 1 && kind->children[i].occurs == BK_OCCURS_ONCE;
    line(out, depth, "<xs:choice minOccurs=\"%d\">", least);
    for (unsigned i = 0; i < kind->child_count; i++) {
        if (!(singles >> i & 1))
            continue;
        line(out, depth + 1, "<xs:sequence>");
        add_element(out, depth + 2, kind->children[i].kind);
        add_orders(out, depth + 2, id, singles & ~(1U << i));
        line(out, depth + 1, "</xs:sequence>");
    }
    line(out, depth, "</xs:choice>");
}

/* Adds the group of the children that may repeat, and returns the others as bits. */
static unsigned add_group(GString *out, BkKindId id) {
    const BkKind *kind = bk_kind(id);
    unsigned singles = 0;
    line(out, 1, "<xs:group name=\"in-%s\"><xs:choice>", name_of(id));
    for (unsigned i = 0; i < kind->child_count; i++)
        if (kind->children[i].occurs == BK_OCCURS_ANY)
            add_element(out, 2, kind->children[i].kind);
        else
            singles |= 1U << i;
    if (kind->holds_nodes)
        line(out, 2, "<xs:group ref=\"node\"/>");
    line(out, 1, "</xs:choice></xs:group>");
    return singles;
}

static void add_kind(GString *out, BkKindId id) {
    const BkKind *kind = bk_kind(id);
    g_string_append_c(out, '\n');
    unsigned singles = kind->child_count ? add_group(out, id) : 0;
    line(out, 1, "<xs:complexType name=\"%s-element\">", name_of(id));
    add_help(out, 2, kind->help);
    if (kind->child_count) {
        line(out, 2, "<xs:sequence>");
        add_orders(out, 3, id, singles);
        line(out, 2, "</xs:sequence>");
    } else {
        line(out, 2, "<xs:simpleContent><xs:extension base=\"%s\">",
             id == BK_KIND_MAP  ? "tiles"
             : kind->holds_text ? "xs:string"
                                : "blank");
    }
    for (uint32_t i = 0; i < kind->field_count; i++)
        add_attribute(out, &kind->fields[i]);
    if (!kind->child_count)
        line(out, 2, "</xs:extension></xs:simpleContent>");
    line(out, 1, "</xs:complexType>");
}

char *generate_xsd(void) {
    GString *out = g_string_new(head);
    for (BkKindId id = BK_KIND_PACKAGE; bk_kind_is_definition(id); id++)
        add_element(out, 1, id);
    g_string_append_c(out, '\n');
    line(out, 1,
         "<xs:simpleType name=\"blank\"><xs:restriction base=\"xs:token\"><xs:length "
         "value=\"0\"/></xs:restriction></xs:simpleType>");
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        line(out, 1, "<xs:simpleType name=\"%s\"><xs:restriction base=\"%s\">", patterns[i].name, patterns[i].base);
        line(out, 2, "<xs:pattern value=\"%s\"/>", patterns[i].pattern);
        line(out, 1, "</xs:restriction></xs:simpleType>");
    }
    g_string_append_c(out, '\n');
    line(out, 1, "<xs:group name=\"node\"><xs:choice>");
    for (BkKindId id = BK_KIND_GO; id < BK_KIND_COUNT; id++)
        add_element(out, 2, id);
    line(out, 1, "</xs:choice></xs:group>");
    for (BkKindId id = BK_KIND_PACKAGE; id < BK_KIND_COUNT; id++)
        add_kind(out, id);
    line(out, 0, "</xs:schema>");
    return g_string_free(out, FALSE);
}
