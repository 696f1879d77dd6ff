/* Uses and declarations of names: reporting those that are unknown, and recording all for the editor. */
#include "check/assist.h"
#include "check/checker.h"
#include "check/suggest.h"

#include <string.h>

/* Each suggestion looks at every name, so they stop before many errors among many names take their product. */
enum { SUGGESTION_WORK = 1000000 };

static void record(BkChecker *checker, BkSpot spot, const BkFound *found, const char *name, bool declares) {
    if (!(checker->flags & BK_CHECK_REFERENCES) || !found->space)
        return;
    BK_APPEND(checker->arena, checker->model->references,
              (BkReference){spot.node, spot.attribute, spot.start, spot.length, found->space, declares,
                            bk_arena_copy(checker->arena, name), found->scope, found->target});
}

static void offer(void *user, BkSpace space, const char *name, const BkNode *node) {
    (void)space, (void)node;
    bk_suggestion_offer(user, name);
}

bool bk_may_suggest(BkChecker *checker, size_t names) {
    checker->suggestion_work +=
        names + checker->layer->entry->parts.count + (checker->graph ? checker->graph->count : 0);
    return checker->suggestion_work <= SUGGESTION_WORK;
}

static const char *suggest(BkChecker *checker, BkSpace space, const BkEntry *owner, const char *name) {
    const BkNames *names = checker->index->names;
    size_t count = owner ? owner->parts.count : names[space].all.count;
    if (space == BK_SPACE_LABEL || space == BK_SPACE_PLACED)
        count = names[BK_SPACE_OBJECT].all.count + names[BK_SPACE_TAG].all.count + names[BK_SPACE_EFFECT].all.count;
    else if (space == BK_SPACE_ITEM_LABEL)
        count = names[BK_SPACE_ITEM].all.count + names[BK_SPACE_ITEM_TAG].all.count;
    else if (space == BK_SPACE_CURVE)
        count += names[BK_SPACE_NEED].all.count;
    BkSuggestion suggestion = bk_suggestion_for(name, strlen(name));
    if (bk_may_suggest(checker, count))
        bk_each_name(checker, space, owner, offer, &suggestion);
    return bk_suggestion_text(&suggestion, &checker->scratch);
}

/* Whether an error that is reported elsewhere explains why the name is unknown. */
static bool is_explained(const BkChecker *checker, BkSpace space, const char *name) {
    if (checker->is_query || space == BK_SPACE_NODE || space == BK_SPACE_LOCAL)
        return false;
    return space == BK_SPACE_PACKAGE || checker->index->packages[checker->layer->package].lacks_required ||
           bk_table_get(&checker->index->unreadable, name);
}

static void report_unknown(BkChecker *checker, BkSpot spot, BkSpace space, const BkEntry *owner, const char *name) {
    if (!checker->problems || is_explained(checker, space, name))
        return;
    const char *noun = space == BK_SPACE_ATTRIBUTE ? "need or attribute"
                       : space == BK_SPACE_LOCAL   ? "parameter"
                                                   : bk_space_noun(space);
    const char *suggestion = suggest(checker, space, owner, name);
    if (owner)
        bk_report(checker, BK_CODE_UNKNOWN_REFERENCE, spot, "'%.200s' has no %s '%.200s'%s", owner->definition.id, noun,
                  name, suggestion);
    else if (space == BK_SPACE_LABEL)
        bk_report(checker, BK_CODE_UNKNOWN_LABEL, spot, "no object, agent or tag is called '%s'%s", name, suggestion);
    else
        bk_report(checker, BK_CODE_UNKNOWN_REFERENCE, spot, "there is no %s '%.200s'%s%s", noun, name,
                  space == BK_SPACE_NODE ? " in this graph" : "", suggestion);
}

void bk_report_unknown_word(BkChecker *checker, BkSpot spot, const char *name) {
    if (!checker->problems)
        return;
    BkSuggestion suggestion = bk_suggestion_for(name, strlen(name));
    if (bk_may_suggest(checker,
                       checker->layer->kind == BK_KIND_SCENE ? checker->index->names[BK_SPACE_OBJECT].all.count : 0))
        bk_each_bare_name(checker, offer, &suggestion);
    const char *cure =
        suggestion.best ? bk_suggestion_text(&suggestion, &checker->scratch) : "; text stands in single quotes";
    if (bk_name_find(checker->index, BK_SPACE_ATTRIBUTE, name))
        cure = bk_arena_printf(&checker->scratch, "; did you mean me.%s or object.%s?", name, name);
    else if (bk_name_find(checker->index, BK_SPACE_WORLD, name))
        cure = bk_arena_printf(&checker->scratch, "; did you mean world.%s?", name);
    if (!is_explained(checker, checker->layer->kind == BK_KIND_SCENE ? BK_SPACE_PLACED : BK_SPACE_LOCAL, name))
        bk_report(checker, BK_CODE_UNKNOWN_REFERENCE, spot, "'%.200s' means nothing here%s", name, cure);
}

static bool belongs_to_scope(BkSpace space) {
    return space == BK_SPACE_SLOT || space == BK_SPACE_INTERACTION || space == BK_SPACE_ASSET || space == BK_SPACE_AREA;
}

static void use_found(BkChecker *checker, BkSpot spot, const BkFound *found, const char *name) {
    if (found->entry)
        bk_require_package(checker, spot, found->entry);
    if (!found->scope && belongs_to_scope(found->space) && checker->flags & BK_CHECK_REFERENCES)
        bk_name_find(checker->index, found->space, name)->is_loose = true;
    record(checker, spot, found, name, false);
}

void bk_use_if_known(BkChecker *checker, BkSpot spot, BkSpace space, const BkEntry *owner, const char *name) {
    BkFound found;
    if (bk_resolve(checker, space, owner, name, &found) || (owner && bk_resolve(checker, space, NULL, name, &found)))
        use_found(checker, spot, &found, name);
}

static void check_one_type(BkChecker *checker, BkSpot spot, BkSpace space, const char *name) {
    const BkName *rival = NULL, *field = bk_field_find(checker, space, name, &rival);
    if (rival)
        bk_report(checker, BK_CODE_WRONG_TYPE, spot, "'%.200s' is %s at %s, and %s at %s; rename one of them", name,
                  bk_type_phrase(field->type), bk_place_of(checker, field->node), bk_type_phrase(rival->type),
                  bk_place_of(checker, rival->node));
}

void bk_use_name(BkChecker *checker, BkSpot spot, BkSpace space, const BkEntry *owner, const char *name) {
    BkFound found;
    /* In a graph, the object may be of a definition that extends the graph's own, and has more. */
    bool may_be_heir = owner == checker->layer->entry && checker->graph && belongs_to_scope(space);
    if (bk_resolve(checker, space, owner, name, &found) ||
        (may_be_heir && bk_resolve(checker, space, NULL, name, &found))) {
        use_found(checker, spot, &found, name);
        if (!owner && (space == BK_SPACE_ATTRIBUTE || space == BK_SPACE_WORLD))
            check_one_type(checker, spot, space, name);
        return;
    }
    BkSpace meant = space == BK_SPACE_LABEL ? BK_SPACE_TAG : space == BK_SPACE_ITEM_LABEL ? BK_SPACE_ITEM : space;
    const BkNode *scope = belongs_to_scope(space) && owner ? owner->family
                          : space == BK_SPACE_NODE         ? checker->graph_scope
                                                           : NULL;
    record(checker, spot, &(BkFound){.space = meant, .scope = scope}, name, false);
    if (space != BK_SPACE_LABEL || checker->is_query)
        report_unknown(checker, spot, space, owner, name);
    else if (checker->flags & BK_CHECK_WARNINGS)
        BK_APPEND(checker->arena, checker->labels, (BkPendingLabel){spot, bk_arena_copy(checker->arena, name)});
}

static const BkNode *scope_of_declared(const BkChecker *checker, BkSpace space) {
    if (space == BK_SPACE_NODE || (space == BK_SPACE_LOCAL && checker->graph))
        return checker->graph_scope;
    bool is_owned = belongs_to_scope(space) || space == BK_SPACE_LOCAL || space == BK_SPACE_RULE ||
                    space == BK_SPACE_PLACED || space == BK_SPACE_GROUP || space == BK_SPACE_PASSAGE ||
                    space == BK_SPACE_AIM;
    return is_owned ? checker->layer->entry->family : NULL;
}

void bk_declare_name(BkChecker *checker, BkSpot spot, BkSpace space, const char *name) {
    if (checker->is_query)
        return;
    if (space >= BK_SPACE_TAG)
        bk_name_add(checker, space, name, spot.node);
    if (!(checker->flags & BK_CHECK_REFERENCES))
        return;
    if (space == BK_SPACE_ATTRIBUTE && checker->layer->kind == BK_KIND_PACKAGE)
        space = BK_SPACE_WORLD;
    BkFound found = {space, scope_of_declared(checker, space), spot.node, NULL}, alias;
    bool is_alias = (space == BK_SPACE_TAG || space == BK_SPACE_ITEM_TAG || space == BK_SPACE_ATTRIBUTE) &&
                    bk_resolve(checker, space, NULL, name, &alias) && alias.space != space;
    record(checker, spot, is_alias ? &alias : &found, name, !is_alias);
}

static void finish_reference(const BkIndex *index, BkReference *reference) {
    bool is_word = reference->space >= BK_SPACE_TAG;
    if (is_word ? reference->target != NULL : !belongs_to_scope(reference->space))
        return;
    const BkName *name = bk_name_find(index, reference->space, reference->name);
    if (name && is_word)
        reference->target = name->node;
    else if (name && name->is_loose)
        reference->scope = NULL;
}

void bk_finish_references(BkChecker *checker) {
    for (uint32_t i = 0; i < checker->model->references.count; i++)
        finish_reference(checker->index, &checker->model->references.items[i]);
    for (uint32_t i = 0; i < checker->labels.count; i++) {
        const BkPendingLabel *label = &checker->labels.items[i];
        if (bk_name_find(checker->index, BK_SPACE_TAG, label->text))
            continue;
        bk_enter_layer(checker, bk_pointer_get(&checker->index->layers_by_document, label->spot.node->document));
        report_unknown(checker, label->spot, BK_SPACE_LABEL, NULL, label->text);
    }
}

bool bk_reference_same(const BkReference *a, const BkReference *b) {
    return a->space == b->space && a->scope == b->scope && strcmp(a->name, b->name) == 0;
}

const BkReference *bk_model_reference_at(const BkModel *model, const BkNode *node, const char *attribute,
                                         uint32_t offset) {
    for (uint32_t i = 0; i < model->references.count; i++) {
        const BkReference *reference = &model->references.items[i];
        if (reference->node == node && strcmp(reference->attribute, attribute) == 0 && offset >= reference->start &&
            offset <= reference->start + reference->length)
            return reference;
    }
    return NULL;
}
