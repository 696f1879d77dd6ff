/* The files in schema/ give the same answers as the loader. */
#include "format/support.h"

#include <libxml/xmlschemas.h>

typedef struct Validator {
    xmlSchema *schema;
    xmlSchemaValidCtxt *context;
} Validator;

static void keep_quiet(void *user, const char *format, ...) {
    (void)user, (void)format;
}

static const char *checkout_path(const char *path) {
    return g_test_get_filename(G_TEST_DIST, "..", path, NULL);
}

static Validator open_validator(void) {
    xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(checkout_path("schema/beckon.xsd"));
    Validator validator = {.schema = xmlSchemaParse(parser)};
    xmlSchemaFreeParserCtxt(parser);
    g_assert_nonnull(validator.schema);
    validator.context = xmlSchemaNewValidCtxt(validator.schema);
    xmlSchemaSetValidErrors(validator.context, keep_quiet, keep_quiet, NULL);
    return validator;
}

static void close_validator(Validator *validator) {
    xmlSchemaFreeValidCtxt(validator->context);
    xmlSchemaFree(validator->schema);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Validator, close_validator)

static bool is_valid(const Validator *validator, const char *text) {
    xmlDoc *document = xmlReadMemory(text, (int)strlen(text), NULL, NULL, XML_PARSE_NONET);
    bool valid = xmlSchemaValidateDoc(validator->context, document) == 0;
    xmlFreeDoc(document);
    return valid;
}

static void accepts_real_content(void) {
    g_auto(Validator) validator = open_validator();
    for (const char *const *folder =
             LIST("samples/house", "samples/house_garden", "samples/colony", "samples/guards", "samples/tavern",
                  "tests/cases/addon", "tests/cases/food", "tests/cases/free_will", "tests/cases/guards",
                  "tests/cases/reasons", "tests/cases/threads");
         *folder; folder++) {
        g_autoptr(BkSource) source = read_source(checkout_path(*folder));
        for (uint32_t i = 0; i < source->documents.count; i++)
            if (!is_valid(&validator, source->documents.items[i]->text))
                g_error("%s/%s is not valid", *folder, source->documents.items[i]->path);
    }
}

static const char *right_value(const BkField *field) {
    if (field->choices)
        return field->choices[0];
    if (field->type == BK_FIELD_VECTOR)
        return "1 1";
    return field->space || field->type == BK_FIELD_TEXT_KEY ? "a" : "1";
}

static BkNode *add_least(BkDocument *document, BkNode *parent, BkKindId id) {
    const BkKind *kind = bk_kind(id);
    BkNode *node = bk_node_new(document, kind->name);
    for (uint32_t i = 0; i < kind->field_count; i++)
        if (kind->fields[i].flags & BK_FIELD_REQUIRED)
            bk_node_set(node, kind->fields[i].name, right_value(&kind->fields[i]));
    if (id == BK_KIND_INTERACTION || id == BK_KIND_HEAR)
        add_least(document, node, BK_KIND_GRAPH);
    if (id == BK_KIND_MAP)
        bk_node_set_text(node, "#.");
    if (parent)
        bk_node_insert(parent, node, NULL);
    else
        document->root = node;
    return node;
}

/* The least document that has an element of the kind. */
static BkNode *build(BkDocument *document, BkKindId id) {
    if (id == BK_KIND_GRAPH)
        return bk_node_first(build(document, BK_KIND_INTERACTION), NULL);
    BkKindId parent = BK_KIND_NONE;
    while (bk_kind_named(bk_kind(id)->name, parent) != id)
        parent++;
    return add_least(document, parent ? build(document, parent) : NULL, id);
}

/* What the schema refuses, the loader must; and what the loader refuses with one of `codes`, the schema must. Only
 * faults at the attribute count, if one is named. */
static void assert_agreement(const Validator *validator, const BkDocument *document, const char *attribute,
                             const char *const *codes) {
    g_autofree char *text = written(document);
    g_autoptr(Checked) checked = check_texts(
        0, LIST("<package id='base' format='2' version='1'/>", "<graph id='a'/>", "<object id='a'/>", text));
    bool is_refused = false, must_be_invalid = false;
    for (uint32_t i = 0; i < checked->problems.list.count; i++) {
        const BkProblem *problem = &checked->problems.list.items[i];
        bool has_code = g_strv_contains(codes, problem->diagnostic.code);
        if (attribute ? g_strcmp0(problem->attribute, attribute) == 0 : has_code && !problem->attribute) {
            is_refused = true;
            must_be_invalid |= has_code;
        }
    }
    if (is_valid(validator, text) ? must_be_invalid : !is_refused)
        g_error("the loader %s this, and the schema does not: %s", is_refused ? "refuses" : "accepts", text);
}

static void probe_field(const Validator *validator, BkNode *node, const BkField *field) {
    static const char *const probes[] = {"",      "a",     "a b",     "A",        "a-b",  "0",
                                         "1",     " 1 ",   "-1",      "2.5",      "2,5",  "99999999999999999",
                                         "NaN",   "True",  "1h30m",   "5x",       "7:30", "24:00",
                                         "1 2",   "0 0",   "1 2 3 4", "1 2, 3 4", "west", "unlimited",
                                         "1.2.3", "pt-BR", "a.name"};
    static const char *const codes[] = {"bad-id", "bad-value", "decimal-comma", "out-of-range", NULL};
    const char *before = bk_node_get(node, field->name);
    bk_node_set(node, field->name, NULL);
    assert_agreement(validator, node->document, field->name,
                     field->flags & BK_FIELD_REQUIRED ? LIST("missing-attribute") : codes);
    for (size_t i = 0; field->type != BK_FIELD_LITERAL && i < G_N_ELEMENTS(probes); i++) {
        /* A schema cannot read an expression, nor bound a duration, nor one attribute by another. */
        bool is_in_need = g_str_equal(node->name, "need") && field->type == BK_FIELD_NUMBER;
        bool has_bounds = field->type != BK_FIELD_DURATION && !is_in_need;
        bool has_floor = g_str_equal(node->name, "gather") && g_str_equal(field->name, "max");
        bool is_expression = field->type == BK_FIELD_EXPRESSION || field->type == BK_FIELD_VARIABLE;
        bk_node_set(node, field->name, probes[i]);
        if (has_floor)
            bk_node_set(node, "min", "1");
        assert_agreement(validator, node->document, field->name,
                         is_expression ? LIST("bad-value")
                         : has_bounds  ? codes
                                       : LIST("bad-value", "decimal-comma"));
    }
    bk_node_set(node, field->name, before);
}

/* Shared fields are one macro in the table, so once is enough. */
static void agrees_on_attributes(void) {
    g_auto(Validator) validator = open_validator();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (BkKindId id = BK_KIND_PACKAGE; id < BK_KIND_COUNT; id++) {
        g_autoptr(BkDocument) document = bk_document_new(NULL, "a.xml", NULL);
        BkNode *node = build(document, id);
        for (uint32_t i = 0; i < bk_kind(id)->field_count; i++) {
            const BkField *field = &bk_kind(id)->fields[i];
            if (g_hash_table_add(seen, g_strdup_printf("%s %u %s", field->name, field->flags, field->help)))
                probe_field(&validator, node, field);
        }
        bk_node_set(node, "nonsense", "1");
        assert_agreement(&validator, document, "nonsense", LIST("unknown-attribute"));
    }
}

static void agrees_on_children(void) {
    static const char *const codes[] = {"unknown-element", "missing-element", "duplicate",
                                        "stray-text",      "bad-map",         NULL};
    g_auto(Validator) validator = open_validator();
    for (BkKindId id = BK_KIND_PACKAGE; id < BK_KIND_COUNT; id++) {
        g_autoptr(BkDocument) document = bk_document_new(NULL, "a.xml", NULL);
        BkNode *node = build(document, id);
        for (BkKindId child = BK_KIND_REQUIRES; child <= BK_KIND_TURN; child++) {
            BkNode *first = add_least(document, node, child);
            assert_agreement(&validator, document, NULL, codes);
            BkNode *second = add_least(document, node, child);
            assert_agreement(&validator, document, NULL, codes);
            bk_node_detach(first);
            bk_node_detach(second);
        }
        while (node->first_child)
            bk_node_detach(node->first_child);
        assert_agreement(&validator, document, NULL, codes);
        bk_node_set_text(node, "words");
        assert_agreement(&validator, document, NULL, codes);
    }
}

static void sql_makes_a_package(void) {
    g_autofree char *sql = read_text(checkout_path("schema/package.sql"));
    g_autoptr(GRegex) comments = g_regex_new("^(--.*)?\n", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *statements = g_regex_replace_literal(comments, sql, -1, 0, "", 0, NULL);
    g_assert_cmpstr(statements, ==, bk_store_schema);
    run_sql("a.beckon", sql);
    run_sql("a.beckon",
            "INSERT INTO definition VALUES ('package.xml', '<package id=\"a\" format=\"1\" version=\"1\"/>')");
    g_free(output_of(beckon("check", "a.beckon")));
}

void add_schema_tests(void) {
    g_test_add_func("/schema/accepts-real-content", accepts_real_content);
    g_test_add_func("/schema/agrees-with-the-loader-on-attributes", agrees_on_attributes);
    g_test_add_func("/schema/agrees-with-the-loader-on-children", agrees_on_children);
    add_scratch_test("/schema/sql-makes-a-package", sql_makes_a_package);
}
