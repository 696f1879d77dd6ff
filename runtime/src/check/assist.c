/* Answering an editor: the checker is put at one element of a finished model, and asked one thing. */
#include "check/assist.h"
#include "check/checker.h"
#include "check/parser.h"
#include "tree/utf8.h"

#include <stdlib.h>
#include <string.h>

typedef struct Query {
    BkChecker checker;
    BkArena arena;
    BkParts graph;
    const BkNode *node;
    BkKindId kind;
    const BkField *field;
    const char *text;
    uint32_t length; /* of the word that is completed, which `text` starts with */
    const char *expression;
    BkArena *out;
    BkCandidates candidates;
    const char *prefix; /* for the names that are added */
    int32_t type;
} Query;

/* A document that is newer than the model is taken by itself, as part of the last package. */
static void enter(Query *query) {
    BkChecker *checker = &query->checker;
    BkLayer *layer = bk_pointer_get(&checker->index->layers_by_document, query->node->document);
    bk_enter_layer(
        checker, layer ? layer : bk_layer_alone(checker, bk_node_root(query->node), checker->model->sources.count - 1));
    for (const BkNode *node = query->node; node; node = node->parent) {
        BkKindId kind = bk_kind_of(node);
        if (!bk_kind(kind)->holds_nodes || (layer && !node->parent && layer->entry->first->next))
            continue;
        query->graph = bk_parts_of(checker, checker->arena, node, kind);
        checker->graph = &query->graph;
        checker->graph_scope = node;
        checker->graph_kind = bk_graph_role(node, kind);
    }
}

static bool try_answer(Query *query, void (*answer)(Query *query)) {
    if (setjmp(query->checker.escape))
        return false;
    enter(query);
    answer(query);
    return true;
}

/* Returns false if there is nothing to go by, or no memory. */
static bool ask(const BkModel *model, Query *query, const char *attribute, void (*answer)(Query *query)) {
    query->kind = bk_kind_of(query->node);
    query->field = attribute ? bk_kind_field(query->kind, attribute) : NULL;
    if (!model || !model->sources.count || !query->kind || (attribute && !query->field))
        return false;
    BkChecker *checker = &query->checker;
    checker->model = (BkModel *)model;
    checker->index = model->index;
    checker->is_query = true;
    checker->arena = &query->arena;
    query->arena = checker->scratch = (BkArena){.allocator = model->index->arena.allocator, .escape = &checker->escape};
    jmp_buf *escape = query->out ? query->out->escape : NULL;
    if (query->out)
        query->out->escape = &checker->escape;
    bool done = try_answer(query, answer);
    if (query->out)
        query->out->escape = escape;
    bk_arena_clear(&query->arena);
    bk_arena_clear(&checker->scratch);
    return done;
}

static void add(Query *query, BkCandidate candidate) {
    candidate.name = bk_arena_printf(query->out, "%s%s", query->prefix ? query->prefix : "", candidate.name);
    if (!query->length || strncmp(candidate.name, query->text, query->length) == 0)
        BK_APPEND(query->out, query->candidates, candidate);
}

static BkCandidate built_in(const char *name) {
    static const BkCandidate words[] = {
        {"me", .type = BK_OBJECT, .help = "The agent; in `init`, `main` and `hear`, the object itself."},
        {"object", .type = BK_OBJECT, .help = "The object that is being used."},
        {"target", .type = BK_OBJECT, .help = "The object that the request is about."},
        {"none", .type = BK_OBJECT, .help = "No object."},
        {"true", .type = BK_FLAG},
        {"false", .type = BK_FLAG},
        {"world", .help = "The clock, and the package's attributes."},
        {"time", .type = BK_NUMBER, .help = "Game minutes since the start."},
        {"hour", .type = BK_NUMBER, .help = "The time of day, from 0 up to 24."},
        {"day", .type = BK_NUMBER, .help = "Whole days, from 0."}};
    for (size_t i = 0; i < BK_COUNT(words); i++)
        if (strcmp(words[i].name, name) == 0)
            return words[i];
    return (BkCandidate){.name = name};
}

static void add_name(void *user, BkSpace space, const char *name, const BkNode *node) {
    Query *query = user;
    int32_t type = space == BK_SPACE_NEED                                 ? BK_NUMBER
                   : space == BK_SPACE_PLACED || space == BK_SPACE_OBJECT ? BK_OBJECT
                                                                          : bk_type_named(bk_node_get(node, "type"));
    if (!space)
        add(query, built_in(name));
    else if (!query->type || type == query->type)
        add(query,
            (BkCandidate){name, space, type, node, NULL, space >= BK_SPACE_TAG ? NULL : bk_node_get(node, "note")});
}

static void add_names(Query *query, const char *prefix, BkSpace space, const BkEntry *owner) {
    query->prefix = prefix;
    bk_each_name(&query->checker, space, owner, add_name, query);
    query->prefix = NULL;
}

static void add_word(Query *query, const char *word) {
    add(query, (BkCandidate){.name = word});
}

static void add_fields_of_placed(void *user, BkSpace space, const char *name, const BkNode *node) {
    (void)space, (void)node;
    Query *query = user;
    const BkEntry *owner = bk_owner_of_term(&query->checker, &(BkTerm){.kind = BK_TERM_PLACED, .text = name});
    if (owner)
        add_names(query, bk_arena_printf(&query->arena, "%s.", name), BK_SPACE_ATTRIBUTE, owner);
}

static void add_fields_of_agents(Query *query) {
    const BkModel *model = query->checker.model;
    for (uint32_t i = 0; i < model->definitions.count; i++)
        if (model->definitions.items[i]->kind == BK_KIND_AGENT)
            add_names(query, "me.", BK_SPACE_ATTRIBUTE, (const BkEntry *)model->definitions.items[i]);
}

static void add_variables(Query *query) {
    BkChecker *checker = &query->checker;
    query->type = bk_value_type(checker, query->node, query->kind, query->field);
    add_names(query, NULL, BK_SPACE_LOCAL, NULL);
    add_names(query, "world.", BK_SPACE_WORLD, NULL);
    const BkEntry *me = bk_owner_of_term(checker, &(BkTerm){.kind = BK_TERM_ME});
    if (checker->layer->kind == BK_KIND_SCENE) {
        bk_each_name(checker, BK_SPACE_PLACED, NULL, add_fields_of_placed, query);
    } else if (me) {
        add_names(query, "me.", BK_SPACE_ATTRIBUTE, me);
    } else {
        add_fields_of_agents(query);
        add_names(query, "object.", BK_SPACE_ATTRIBUTE, bk_owner_of_term(checker, NULL));
    }
}

static void add_text_keys(Query *query) {
    const BkParts *parts = &query->checker.layer->entry->parts;
    add_word(query, "name");
    for (const BkPart *part = parts->items; parts->count && part < parts->items + parts->count; part++)
        if (part->key && part->kind == BK_KIND_INTERACTION)
            add_word(query, bk_arena_printf(&query->arena, "%s.name", part->key));
        else if (part->key && part->kind == BK_KIND_TEXT)
            add_word(query, bk_arena_text(&query->arena, part->key, strcspn(part->key, " ")));
}

static void add_values(Query *query) {
    BkChecker *checker = &query->checker;
    int32_t type =
        query->field->type == BK_FIELD_FLAG ? BK_FLAG : bk_value_type(checker, query->node, query->kind, query->field);
    if (type == BK_FLAG) {
        add(query, built_in("true"));
        add(query, built_in("false"));
    }
    if (type != BK_OBJECT)
        return;
    add(query, built_in("none"));
    add_names(query, NULL, BK_SPACE_PLACED, NULL);
    if (query->field->type != BK_FIELD_EXPRESSION)
        return;
    add(query, built_in("me"));
    add(query, built_in("object"));
    add(query, built_in("target"));
    query->type = BK_OBJECT;
    add_names(query, NULL, BK_SPACE_LOCAL, NULL);
}

static void list_candidates(Query *query) {
    const BkField *field = query->field;
    const BkSource *source = query->checker.model->sources.items[query->checker.layer->package];
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        add_word(query, field->choices[i]);
    for (uint32_t i = 0; field->type == BK_FIELD_FILE && i < source->assets.count; i++)
        add_word(query, source->assets.items[i].path);
    if (field->type == BK_FIELD_VARIABLE) {
        add_variables(query);
    } else if (field->type == BK_FIELD_TEXT_KEY) {
        add_text_keys(query);
    } else if (field->space && field->type != BK_FIELD_ID) {
        const BkEntry *owner = bk_owner_of_field(&query->checker, query->node, query->kind, field->space);
        if (owner || query->kind != BK_KIND_WITH)
            add_names(query, NULL, field->space, owner);
    } else {
        add_values(query);
    }
}

static int compare_candidates(const void *first, const void *second) {
    const BkCandidate *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->space == BK_SPACE_NONE) - (b->space == BK_SPACE_NONE); /* the user's names shadow ours */
}

static BkCandidates sorted(BkCandidates candidates) {
    uint32_t count = 0;
    if (candidates.count)
        qsort(candidates.items, candidates.count, sizeof *candidates.items, compare_candidates);
    for (uint32_t i = 0; i < candidates.count; i++)
        if (!count || strcmp(candidates.items[count - 1].name, candidates.items[i].name) != 0)
            candidates.items[count++] = candidates.items[i];
    candidates.count = count;
    return candidates;
}

BkCandidates bk_model_candidates(const BkModel *model, BkArena *arena, const BkNode *node, const char *attribute) {
    Query query = {.node = node, .out = arena};
    return ask(model, &query, attribute, list_candidates) ? sorted(query.candidates) : (BkCandidates){0};
}

static const char *start_of_word(const char *text, const char *end) {
    while (end > text && bk_word_length(end - 1))
        end--;
    return end;
}

static const char *word_before(Query *query, const char *end) {
    while (end > query->expression && bk_is_space(end[-1]))
        end--;
    const char *start = start_of_word(query->expression, end);
    return bk_arena_text(&query->arena, start, (size_t)(end - start));
}

/* What the text that opens at `quote` names, going by the call that it stands in. */
static BkSpace space_of_quote(Query *query, const char *quote) {
    size_t commas = 0;
    int depth = 0;
    for (const char *c = quote; c > query->expression;) {
        c--;
        depth += (*c == ')') - (*c == '(');
        commas += !depth && *c == ',';
        if (depth >= 0)
            continue;
        const char *name = word_before(query, c);
        for (uint32_t i = 0; bk_function(i); i++)
            if (strcmp(bk_function(i)->name, name) == 0 && commas < strlen(bk_function(i)->parameters))
                return bk_parameter_space(bk_function(i)->parameters[commas]);
        break;
    }
    return strstr(query->expression, "area(") ? BK_SPACE_AREA : BK_SPACE_NONE;
}

static void complete_field(Query *query, const char *dot) {
    const char *word = word_before(query, dot);
    if (strcmp(word, "world") == 0) {
        add_names(query, NULL, BK_SPACE_WORLD, NULL);
        add(query, built_in("time"));
        add(query, built_in("hour"));
        add(query, built_in("day"));
    } else if (!*word || bk_is_id(word, strlen(word))) {
        const BkEntry *placed = bk_owner_of_term(&query->checker, &(BkTerm){.kind = BK_TERM_PLACED, .text = word});
        add_names(query, NULL, BK_SPACE_ATTRIBUTE, placed);
    }
}

static void complete_word(Query *query) {
    static const char *const operators[] = {"and", "or", "not"};
    bk_each_bare_name(&query->checker, add_name, query);
    for (size_t i = 0; query->length && i < BK_COUNT(operators); i++)
        add_word(query, operators[i]);
    for (uint32_t i = 0; bk_function(i); i++) {
        const BkFunction *function = bk_function(i);
        if ((function->kind != BK_TERM_RANDOM || bk_kind_is_node(query->kind) || query->kind == BK_KIND_WITH) &&
            ((function->kind != BK_TERM_USES && function->kind != BK_TERM_AVERAGE) || bk_kind_judges_run(query->kind)))
            add(query,
                (BkCandidate){function->name, .type = function->type, .function = function, .help = function->help});
    }
}

static void complete(Query *query) {
    const char *quote = NULL, *start = query->text;
    for (const char *c = query->expression; c < start; c++)
        if (*c == '\'')
            quote = quote ? NULL : c;
    BkSpace space = quote && quote + 1 == start ? space_of_quote(query, quote) : BK_SPACE_NONE;
    if (space)
        add_names(query, NULL, space, NULL);
    else if (!quote && start > query->expression && start[-1] == '.')
        complete_field(query, start - 1);
    else if (!quote)
        complete_word(query);
}

BkCandidates bk_model_complete(const BkModel *model, BkArena *arena, const BkNode *node, const char *text,
                               uint32_t cursor, uint32_t *start) {
    const char *end = text + bk_strnlen(text, cursor), *word = start_of_word(text, end);
    Query query = {.node = node, .out = arena, .expression = text, .text = word, .length = (uint32_t)(end - word)};
    *start = (uint32_t)(word - text);
    return ask(model, &query, NULL, complete) ? sorted(query.candidates) : (BkCandidates){0};
}

static void check_value(Query *query) {
    bk_check_field(&query->checker, query->node, query->kind, query->field, query->text);
}

bool bk_model_check_value(const BkModel *model, const BkNode *node, const char *attribute, const char *text,
                          BkProblems *problems) {
    Query query = {.checker = {.problems = problems, .flags = BK_CHECK_WARNINGS}, .node = node, .text = text};
    uint32_t errors = problems->errors;
    if (text)
        ask(model, &query, attribute, check_value);
    return problems->errors == errors;
}

static void find_type(Query *query) {
    query->type = bk_value_type(&query->checker, query->node, query->kind, query->field);
}

int32_t bk_model_value_type(const BkModel *model, const BkNode *node, const char *attribute) {
    Query query = {.node = node};
    return ask(model, &query, attribute, find_type) ? query.type : 0;
}

static void find_own_type(Query *query) {
    const BkTerm *term = bk_peek_term(&query->checker, query->node, query->kind, query->field->name);
    query->type = term ? term->type : 0;
}

int32_t bk_model_expression_type(const BkModel *model, const BkNode *node, const char *attribute) {
    Query query = {.node = node};
    return ask(model, &query, attribute, find_own_type) ? query.type : 0;
}
