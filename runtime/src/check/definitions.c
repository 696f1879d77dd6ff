/* Collecting the documents into definitions, each with its amendments. */
#include "check/checker.h"
#include "check/suggest.h"

#include <string.h>

static BkLayer *new_layer(BkChecker *checker, const BkNode *root, uint32_t package) {
    BkLayer *layer = checker->layer = BK_NEW(checker->arena, BkLayer);
    *layer = (BkLayer){.root = root, .kind = bk_kind_of(root), .package = package};
    layer->parts = bk_parts_of(checker, checker->arena, root, layer->kind);
    return layer;
}

static BkEntry *new_entry(BkChecker *checker, BkLayer *layer) {
    const char *id = bk_node_get(layer->root, "id");
    BkEntry *entry = layer->entry = BK_NEW(checker->arena, BkEntry);
    entry->definition = (BkDefinition){layer->kind, id ? id : "", layer->package, layer->root, .merged = layer->root};
    entry->first = entry->last = layer;
    entry->parts = layer->parts;
    entry->family = layer->root;
    return entry;
}

BkLayer *bk_layer_alone(BkChecker *checker, const BkNode *root, uint32_t package) {
    BkLayer *layer = new_layer(checker, root, package);
    new_entry(checker, layer);
    return layer;
}

static void define(BkChecker *checker, BkLayer *layer) {
    BkEntry *entry = new_entry(checker, layer);
    const char *id = entry->definition.id;
    if (!*id || strlen(id) > BK_MAX_ID_LENGTH)
        return;
    BkName *name = bk_name_add(checker, bk_kind_space(layer->kind), id, layer->root);
    if (name->entry) {
        const char *cure =
            layer->kind == BK_KIND_PACKAGE ? "load it only once" : "rename one, or say amends=\"true\" here";
        bk_report_duplicate(checker, bk_spot(layer->root, "id"),
                            bk_arena_printf(&checker->scratch, "the %s '%s'", name->node->name, id), name->node, cure);
        return;
    }
    name->entry = entry;
    entry->is_listed = true;
    entry->number = checker->model->definitions.count;
    BK_APPEND(checker->arena, checker->model->definitions, &entry->definition);
}

static void amend(BkChecker *checker, BkLayer *layer) {
    const char *id = bk_node_get(layer->root, "id");
    BkSpot spot = bk_spot(layer->root, "id");
    BkEntry *entry = bk_entry_find(checker->index, bk_kind_space(layer->kind), id);
    checker->layer = layer;
    if (entry && entry->definition.kind == layer->kind) {
        layer->entry = entry;
        entry->last = entry->last->next = layer;
        bk_require_package(checker, spot, entry);
        return;
    }
    new_entry(checker, layer);
    if (entry)
        bk_report(checker, BK_CODE_BAD_AMENDS, spot, "'%s' is an %s, so write <%s> to amend it", id,
                  entry->definition.node->name, entry->definition.node->name);
    else if (id && !checker->index->packages[layer->package].lacks_required)
        bk_report(checker, BK_CODE_BAD_AMENDS, spot,
                  "there is no %s '%.200s' to amend; load its package first, or remove `amends`", layer->root->name,
                  id);
}

static bool amends(const BkLayer *layer) {
    return layer->kind != BK_KIND_PACKAGE && bk_flag_of(layer->root, "amends", false);
}

static void note_name(BkChecker *checker, const char *name, size_t length) {
    const char *copy = bk_arena_text(checker->arena, name, length < BK_MAX_ID_LENGTH ? length : BK_MAX_ID_LENGTH);
    bk_table_set(&checker->index->unreadable, checker->arena, copy, copy);
}

/* The file is mostly named after its definition, and the ids in it can be picked out. Remembering those spares an
 * error at every use of them. */
static void note_unreadable(BkChecker *checker, const BkDocument *document) {
    const char *slash = strrchr(document->path, '/'), *name = slash ? slash + 1 : document->path;
    note_name(checker, name, strcspn(name, "."));
    uint32_t count = 0;
    for (const char *c = document->text; *c && count < BK_MAX_LIST_LENGTH; c++)
        if (*c == 'i' && strncmp(c, "id=", 3) == 0 && c[3]) {
            note_name(checker, c + 4, bk_word_length(c + 4));
            count++;
        }
}

static bool holds_definition(BkChecker *checker, const BkDocument *document) {
    const BkNode *root = document->root;
    BkKindId kind = bk_kind_of(root);
    bool is_package_file = strcmp(document->path, "package.xml") == 0;
    if (kind && is_package_file == (kind == BK_KIND_PACKAGE))
        return true;
    if (is_package_file || kind) {
        bk_report(checker, BK_CODE_UNKNOWN_ELEMENT, bk_spot(root, NULL),
                  "<package> stands in package.xml at the top of the folder, and nothing else does");
        return false;
    }
    BkSuggestion suggestion = bk_suggestion_for(root->name, strlen(root->name));
    for (BkKindId id = BK_KIND_NEED; id <= BK_KIND_SCENE; id++)
        bk_suggestion_offer(&suggestion, bk_kind(id)->name);
    bk_report(checker, BK_CODE_UNKNOWN_ELEMENT, bk_spot(root, NULL), "<%.200s> is no definition%s", root->name,
              suggestion.best ? bk_suggestion_text(&suggestion, &checker->scratch)
                              : "; keep other XML files under assets/");
    return false;
}

/* Within a package, an amendment need not sort after what it amends. */
static void collect_package(BkChecker *checker, uint32_t package) {
    BkIndex *index = checker->index;
    const BkSource *source = checker->model->sources.items[package];
    uint32_t first = index->layers.count;
    for (uint32_t i = 0; i < source->documents.count; i++) {
        const BkDocument *document = source->documents.items[i];
        bk_report_fault(checker, package, document);
        if (!document->root || !holds_definition(checker, document)) {
            note_unreadable(checker, document);
            continue;
        }
        BkLayer *layer = new_layer(checker, document->root, package);
        BK_APPEND(checker->arena, index->layers, layer);
        bk_pointer_set(&index->layers_by_document, checker->arena, document, layer);
        if (!amends(layer))
            define(checker, layer);
    }
    for (uint32_t i = first; i < index->layers.count; i++)
        if (!index->layers.items[i]->entry)
            amend(checker, index->layers.items[i]);
}

void bk_collect_definitions(BkChecker *checker) {
    size_t count = 0;
    for (uint32_t i = 0; i < checker->model->sources.count; i++) {
        const BkSource *source = checker->model->sources.items[i];
        count += source->documents.count - (checker->index->packages[i].root != NULL);
        if (count > BK_MAX_DEFINITIONS) {
            bk_problems_add(checker->problems, BK_CODE_LIMIT, source->origin, 0,
                            "there are more definitions than the limit of %d", BK_MAX_DEFINITIONS);
            return;
        }
        if (!checker->index->packages[i].is_newer)
            collect_package(checker, i);
    }
}
