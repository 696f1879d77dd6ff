/* Walking a document: which elements and attributes stand where, and whether any stands twice. */
#include "check/checker.h"
#include "check/suggest.h"

#include <string.h>

/* Attributes of other tools, and XML's own: schema hints and namespaces. */
static bool is_ignored(const char *name) {
    return name[0] == 'x' && (name[1] == '-' || strcmp(name, "xmlns") == 0 || strncmp(name, "xmlns:", 6) == 0 ||
                              strncmp(name, "xml:", 4) == 0 || strncmp(name, "xsi:", 4) == 0);
}

static void report_unknown_attribute(BkChecker *checker, const BkNode *node, const BkKind *kind, const char *name) {
    BkSuggestion suggestion = bk_suggestion_for(name, strlen(name));
    bool may_suggest = bk_may_suggest(checker, kind->field_count);
    for (uint32_t i = 0; may_suggest && i < kind->field_count; i++)
        bk_suggestion_offer(&suggestion, kind->fields[i].name);
    bk_report(checker, BK_CODE_UNKNOWN_ATTRIBUTE, (BkSpot){.node = node, .attribute = name},
              "<%s> has no attribute '%.200s'%s", kind->name, name,
              suggestion.best ? bk_suggestion_text(&suggestion, &checker->scratch) : "; start your own with x-");
}

static void check_attributes(BkChecker *checker, const BkNode *node, BkKindId id) {
    const BkKind *kind = bk_kind(id);
    uint32_t given = 0; /* no kind has more than 32 fields */
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        const BkAttribute *attribute = &node->attributes[i];
        const BkField *field = bk_kind_field(id, attribute->name);
        if (field) {
            given |= 1U << (field - kind->fields);
            if (field->since)
                bk_require_format(checker, bk_spot(node, field->name), field->since, field->name);
            bk_check_field(checker, node, id, field, attribute->value);
        } else if (!is_ignored(attribute->name)) {
            report_unknown_attribute(checker, node, kind, attribute->name);
        }
    }
    for (uint32_t i = 0; i < kind->field_count; i++)
        if (kind->fields[i].flags & BK_FIELD_REQUIRED && !(given >> i & 1))
            bk_report(checker, BK_CODE_MISSING_ATTRIBUTE, bk_spot(node, kind->fields[i].name), "<%s> needs `%s`",
                      kind->name, kind->fields[i].name);
}

static const char *home_of(const char *name) {
    for (BkKindId id = BK_KIND_PACKAGE; id < BK_KIND_COUNT; id++)
        if (bk_kind_named(name, id))
            return bk_kind(id)->name;
    return NULL;
}

static const char *cure_for_element(BkChecker *checker, const char *name, const BkKind *parent) {
    if (!bk_may_suggest(checker, BK_KIND_COUNT))
        return "";
    const char *home = home_of(name);
    if (home)
        return bk_arena_printf(&checker->scratch, "; it belongs in <%s>", home);
    if (bk_kind_named(name, BK_KIND_NONE))
        return "; it is a definition, and needs a file of its own";
    BkSuggestion suggestion = bk_suggestion_for(name, strlen(name));
    for (uint32_t i = 0; i < parent->child_count; i++)
        bk_suggestion_offer(&suggestion, bk_kind(parent->children[i].kind)->name);
    for (BkKindId id = BK_KIND_GO; parent->holds_nodes && id < BK_KIND_COUNT; id++)
        bk_suggestion_offer(&suggestion, bk_kind(id)->name);
    return bk_suggestion_text(&suggestion, &checker->scratch);
}

static void check_counts(BkChecker *checker, const BkNode *node, const BkKind *kind, const BkParts *parts) {
    for (const BkChild *rule = kind->children; kind->child_count && rule < kind->children + kind->child_count; rule++) {
        const char *name = bk_kind(rule->kind)->name;
        const BkNode *first = NULL;
        for (uint32_t i = 0; rule->occurs != BK_OCCURS_ANY && i < parts->count; i++) {
            const BkPart *part = &parts->items[i];
            if (part->kind == rule->kind && first)
                bk_report_duplicate(checker, bk_spot(part->node, NULL),
                                    bk_arena_printf(&checker->scratch, "<%s>", name), first, "there can be only one");
            else if (part->kind == rule->kind)
                first = part->node;
        }
        if (!first && rule->occurs == BK_OCCURS_ONCE)
            bk_report(checker, BK_CODE_MISSING_ELEMENT, bk_spot(node, NULL), "<%s> needs a <%s>", kind->name, name);
    }
}

static void check_key(BkChecker *checker, const BkParts *parts, const BkPart *part) {
    const BkPart *first = bk_parts_find(parts, part->group, part->key);
    if (!first || first == part)
        return;
    const BkKind *kind = bk_kind(part->kind);
    if (part->kind == BK_KIND_MAP) {
        bk_report_duplicate(checker, bk_spot(part->node, "z"),
                            bk_arena_printf(&checker->scratch, "a <map> at z=\"%s\"", part->key), first->node,
                            "give each floor a `z` of its own");
        return;
    }
    const char *what = bk_arena_printf(&checker->scratch, "<%s> '%.200s'", first->node->name, part->key);
    bk_report_duplicate(checker, bk_spot(part->node, kind->key_field), what, first->node,
                        part->group < BK_SPACE_COUNT ? "rename one" : "remove one");
}

static void check_element(BkChecker *checker, const BkNode *node, BkKindId id);

static void check_content(BkChecker *checker, const BkNode *node, BkKindId id, const BkParts *parts) {
    const BkKind *kind = bk_kind(id);
    if (kind->since)
        bk_require_format(checker, bk_spot(node, NULL), kind->since, kind->name);
    check_attributes(checker, node, id);
    bk_check_rules(checker, node, id);
    bk_check_system_rules(checker, node, id);
    if (node->text && !kind->holds_text)
        bk_report(checker, BK_CODE_STRAY_TEXT, bk_spot(node, NULL),
                  "<%s> holds no text, but has '%.60s'; remove it, or make it a comment", kind->name, node->text);
    check_counts(checker, node, kind, parts);
    uint32_t next = 0;
    BK_EACH_CHILD(child, node, NULL) {
        if (next < parts->count && parts->items[next].node == child) {
            check_key(checker, parts, &parts->items[next]);
            check_element(checker, child, parts->items[next++].kind);
        } else {
            bk_report(checker, BK_CODE_UNKNOWN_ELEMENT, bk_spot(child, NULL), "<%s> cannot hold <%.200s>%s", kind->name,
                      child->name, cure_for_element(checker, child->name, kind));
        }
    }
}

static void check_element(BkChecker *checker, const BkNode *node, BkKindId id) {
    BkParts parts = bk_parts_of(checker, &checker->scratch, node, id);
    if (!bk_kind(id)->holds_nodes) {
        check_content(checker, node, id, &parts);
        return;
    }
    checker->graph = &parts;
    checker->graph_scope = node;
    checker->graph_kind = bk_graph_role(node, id);
    check_content(checker, node, id, &parts);
    bk_check_graph(checker, node, node, &parts);
    bk_enter_layer(checker, checker->layer);
}

void bk_enter_layer(BkChecker *checker, BkLayer *layer) {
    bool is_graph = layer->kind == BK_KIND_SHARED_GRAPH;
    checker->layer = layer;
    checker->graph = is_graph ? &layer->entry->parts : NULL;
    checker->graph_scope = is_graph ? layer->entry->family : NULL;
    checker->graph_kind = is_graph ? layer->kind : BK_KIND_NONE;
}

void bk_check_layer(BkChecker *checker, BkLayer *layer) {
    bk_enter_layer(checker, layer);
    check_content(checker, layer->root, layer->kind, &layer->parts);
    if (layer == layer->entry->first)
        bk_check_definition(checker, layer->entry);
}
