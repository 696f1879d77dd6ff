/* Warnings about one graph or definition: nodes that never run, and texts that lack a language. */
#include "check/checker.h"

#include <string.h>

enum { MOST_LANGUAGES = 64 }; /* that are compared, in one package */

typedef struct Walk {
    const BkParts *parts;
    bool *reached;
    uint32_t *stack, count;
} Walk;

static void reach(Walk *walk, const BkPart *part) {
    if (!part || walk->reached[part - walk->parts->items])
        return;
    walk->reached[part - walk->parts->items] = true;
    walk->stack[walk->count++] = (uint32_t)(part - walk->parts->items);
}

/* Returns false for an edge to nowhere: that is an error already, and likely the cause. */
static bool follow(Walk *walk, const BkNode *node, const char *edge) {
    const char *id = bk_node_get(node, edge);
    const BkPart *part = bk_parts_find(walk->parts, BK_SPACE_NODE, id);
    reach(walk, part);
    return part || !id;
}

void bk_warn_of_unreachable(BkChecker *checker, const BkNode *head, const BkParts *parts) {
    Walk walk = {parts, BK_NEW_ARRAY(&checker->scratch, bool, parts->count),
                 BK_NEW_ARRAY(&checker->scratch, uint32_t, parts->count), 0};
    for (uint32_t i = 0; i < parts->count && !walk.count && !bk_node_get(head, "start"); i++)
        if (bk_kind_is_node(parts->items[i].kind))
            reach(&walk, &parts->items[i]);
    if (!follow(&walk, head, "start") || !follow(&walk, head, "cleanup"))
        return;
    while (walk.count) {
        const BkNode *node = parts->items[walk.stack[--walk.count]].node;
        if (!follow(&walk, node, "next") || !follow(&walk, node, "else"))
            return;
    }
    for (uint32_t i = 0; i < parts->count; i++) {
        const BkPart *part = &parts->items[i];
        if (!walk.reached[i] && bk_parts_find(parts, BK_SPACE_NODE, part->key) == part)
            bk_report(checker, BK_CODE_UNREACHABLE_NODE, bk_spot(part->node, NULL),
                      "nothing leads to the node '%.200s', so it never runs", part->key);
    }
}

typedef struct Languages {
    const char *items[MOST_LANGUAGES];
    uint32_t count;
} Languages;

static bool has_language(const Languages *languages, const char *language, size_t length) {
    for (uint32_t i = 0; i < languages->count; i++)
        if (strncmp(languages->items[i], language, length) == 0 && !languages->items[i][length])
            return true;
    return false;
}

static void gather_languages(const BkLayer *layer, Languages *languages) {
    for (uint32_t i = 0; i < layer->parts.count && languages->count < MOST_LANGUAGES; i++) {
        const BkPart *part = &layer->parts.items[i];
        const char *language = part->kind == BK_KIND_TEXT ? bk_node_get(part->node, "language") : NULL;
        if (language && strlen(language) <= BK_MAX_ID_LENGTH && !has_language(languages, language, strlen(language)))
            languages->items[languages->count++] = language;
    }
}

static bool is_translated(const BkEntry *entry, const char *key, const char *suffix, const char *language) {
    char text[3 * BK_MAX_ID_LENGTH];
    if (strlen(key) > BK_MAX_ID_LENGTH)
        return true;
    bk_stpcpy(bk_stpcpy(bk_stpcpy(bk_stpcpy(text, key), suffix), " "), language);
    return bk_parts_find(&entry->parts, BK_GROUP_OF_KIND(BK_KIND_TEXT), text);
}

static void warn_of_language(BkChecker *checker, const BkLayer *layer, const char *language) {
    const char *id = layer->entry->definition.id;
    if (bk_node_get(layer->root, "name") && !is_translated(layer->entry, "name", "", language))
        bk_report(checker, BK_CODE_MISSING_TRANSLATION, bk_spot(layer->root, "name"),
                  "'%.200s' has no text 'name' in the language '%s'", id, language);
    for (uint32_t i = 0; i < layer->parts.count; i++) {
        const BkPart *part = &layer->parts.items[i];
        bool is_named = part->kind == BK_KIND_INTERACTION && bk_node_get(part->node, "name");
        if (!part->key || (!is_named && part->kind != BK_KIND_TEXT))
            continue;
        const char *key = is_named ? part->key : bk_node_get(part->node, "key"), *suffix = is_named ? ".name" : "";
        const char *own = is_named ? NULL : bk_node_get(part->node, "language");
        if ((!own || strcmp(own, checker->index->packages[layer->package].language) == 0) &&
            !is_translated(layer->entry, key, suffix, language))
            bk_report(checker, BK_CODE_MISSING_TRANSLATION, bk_spot(part->node, is_named ? "name" : "key"),
                      "'%.200s' has no text '%s%s' in the language '%s'", id, key, suffix, language);
    }
}

/* The first language is the package's own. A regional one need only have what differs from the one it falls back on. */
static void warn_of_package(BkChecker *checker, BkLayer *const *layers, uint32_t count) {
    Languages languages = {{checker->index->packages[layers[0]->package].language}, 1};
    for (uint32_t i = 0; i < count; i++)
        gather_languages(layers[i], &languages);
    for (uint32_t k = 1; k < languages.count; k++) {
        const char *language = languages.items[k];
        size_t stem = strcspn(language, "-");
        if (language[stem] && has_language(&languages, language, stem))
            continue;
        for (uint32_t i = 0; i < count && checker->problems->warnings <= BK_MAX_PROBLEMS; i++)
            if (layers[i]->kind == BK_KIND_OBJECT || layers[i]->kind == BK_KIND_AGENT ||
                layers[i]->kind == BK_KIND_EFFECT)
                warn_of_language(checker, layers[i], language);
    }
}

void bk_warn_of_translations(BkChecker *checker) {
    BkLayer *const *layers = checker->index->layers.items;
    for (uint32_t first = 0, end = 0; first < checker->index->layers.count; first = end) {
        while (end < checker->index->layers.count && layers[end]->package == layers[first]->package)
            end++;
        warn_of_package(checker, layers + first, end - first);
    }
}
