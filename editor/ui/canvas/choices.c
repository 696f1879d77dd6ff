/* Builds and searches the palette and the list of nodes. */
#include "ui/canvas/choices.h"

#include "ui/canvas/graph.h"

#include <math.h>

/* What designers who come from other tools will type. */
static const char *const SYNONYMS[BK_KIND_COUNT] = {
    [BK_KIND_GO] = "walk move route wander",
    [BK_KIND_TURN] = "face rotate look",
    [BK_KIND_MOUNT] = "sit lie seat",
    [BK_KIND_DISMOUNT] = "stand rise leave",
    [BK_KIND_WAIT] = "delay sleep pause idle",
    [BK_KIND_SATISFY] = "need motive restore",
    [BK_KIND_SET] = "assign variable attribute",
    [BK_KIND_TEST] = "if branch condition check",
    [BK_KIND_TAKE] = "pick get grab",
    [BK_KIND_DROP] = "put give store",
    [BK_KIND_PRODUCE] = "make craft",
    [BK_KIND_CONSUME] = "eat spend",
    [BK_KIND_PUSH] = "queue order",
    [BK_KIND_CANCEL] = "abort stop interrupt",
    [BK_KIND_CALL] = "function subtree macro",
    [BK_KIND_CREATE] = "spawn",
    [BK_KIND_DESTROY] = "delete remove despawn",
    [BK_KIND_RELATE] = "friendship relationship",
    [BK_KIND_ANIMATE] = "play montage",
    [BK_KIND_ACT] = "custom task",
    [BK_KIND_SAY] = "speak print log",
    [BK_KIND_SUCCEED] = "end return finish",
    [BK_KIND_FAIL] = "end return",
};

static void free_choice(gpointer data) {
    EdChoice *choice = data;
    g_free(choice->title);
    g_free(choice->detail);
    g_strfreev(choice->attributes);
    g_strfreev(choice->arguments);
    g_free(choice);
}

GPtrArray *ed_choices_new(void) {
    return g_ptr_array_new_with_free_func(free_choice);
}

EdChoice *ed_choices_add(GPtrArray *choices, int family, const char *title, const char *detail) {
    EdChoice *choice = g_new(EdChoice, 1);
    *choice = (EdChoice){.family = family, .title = g_strdup(title), .detail = g_strdup(detail)};
    g_ptr_array_add(choices, choice);
    return choice;
}

/* ---- Searching ---- */

typedef enum Match { MATCH_WHOLE, MATCH_START, MATCH_SYNONYM, MATCH_TITLE, MATCH_DETAIL, MATCH_NONE } Match;

static char *folded(const char *text) {
    return g_strstrip(g_strdelimit(g_utf8_casefold(text ? text : "", -1), "_", ' '));
}

static bool holds_all(const char *text, char **words) {
    for (char **word = words; *word; word++)
        if (!strstr(text, *word))
            return false;
    return true;
}

static Match match(const EdChoice *choice, const char *query, char **words) {
    if (!*query)
        return choice->hidden ? MATCH_NONE : MATCH_WHOLE;
    g_autofree char *title = folded(choice->title);
    if (g_str_has_prefix(title, query))
        return g_str_equal(title, query) ? MATCH_WHOLE : MATCH_START;
    if (choice->synonyms && g_str_match_string(query, choice->synonyms, FALSE))
        return MATCH_SYNONYM;
    if (holds_all(title, words))
        return MATCH_TITLE;
    g_autofree char *detail = folded(choice->detail);
    g_autofree char *both = g_strjoin(" ", title, detail, NULL);
    return !choice->hidden && holds_all(both, words) ? MATCH_DETAIL : MATCH_NONE;
}

GPtrArray *ed_choices_search(const GPtrArray *choices, const char *query) {
    g_autofree char *wanted = folded(query);
    g_auto(GStrv) words = g_strsplit(wanted, " ", -1);
    Match *matches = g_new(Match, choices->len);
    for (guint i = 0; i < choices->len; i++)
        matches[i] = match(choices->pdata[i], wanted, words);
    GPtrArray *found = g_ptr_array_new();
    for (Match quality = 0; quality < MATCH_NONE; quality++)
        for (guint i = 0; i < choices->len; i++)
            if (matches[i] == quality)
                g_ptr_array_add(found, choices->pdata[i]);
    g_free(matches);
    return found;
}

void ed_choices_insert(GPtrArray *found, const GPtrArray *improvised, const char *query) {
    g_autofree char *wanted = folded(query);
    guint place = 0;
    while (place < found->len && match(found->pdata[place], wanted, (char *[]){NULL}) <= MATCH_START)
        place++;
    for (guint i = 0; i < improvised->len; i++)
        g_ptr_array_insert(found, (int)(place + i), improvised->pdata[i]);
}

/* ---- The palette ---- */

BkKindId ed_palette_node_for(BkKindId definition, const char **attribute) {
    static const struct {
        BkKindId node;
        const char *attribute;
    } users[BK_KIND_COUNT] = {
        [BK_KIND_NEED] = {BK_KIND_SATISFY, "need"},       [BK_KIND_ITEM] = {BK_KIND_PRODUCE, "items"},
        [BK_KIND_REASON] = {BK_KIND_USE, "reason"},       [BK_KIND_OBJECT] = {BK_KIND_CREATE, "object"},
        [BK_KIND_AGENT] = {BK_KIND_CREATE, "object"},     [BK_KIND_ACTION] = {BK_KIND_ACT, "action"},
        [BK_KIND_SHARED_GRAPH] = {BK_KIND_CALL, "graph"}, [BK_KIND_EFFECT] = {BK_KIND_APPLY, "effect"},
        [BK_KIND_SIGNAL] = {BK_KIND_SEND, "signal"}};
    *attribute = users[definition].attribute;
    return users[definition].node;
}

/* Takes `attributes` over. */
static EdChoice *add_kind(GPtrArray *choices, BkKindId id, const char *title, GStrv attributes) {
    g_autoptr(GString) help = g_string_new(bk_kind(id)->help);
    g_string_replace(help, "`", "", 0);
    EdChoice *choice = ed_choices_add(choices, (int)bk_kind(id)->family, title, help->str);
    choice->kind = id;
    choice->attributes = attributes;
    choice->hidden = attributes != NULL;
    choice->synonyms = attributes ? NULL : SYNONYMS[id];
    return choice;
}

GPtrArray *ed_palette_choices(const BkModel *model) {
    GPtrArray *choices = ed_choices_new();
    for (BkFamily family = 0; family < BK_FAMILY_COUNT; family++)
        for (BkKindId kind = BK_KIND_GO; kind < BK_KIND_COUNT; kind++)
            if (bk_kind(kind)->family == family)
                add_kind(choices, kind, bk_kind(kind)->title, NULL);
    for (uint32_t i = 0; i < model->definitions.count; i++) {
        const BkDefinition *definition = model->definitions.items[i];
        const char *attributes[] = {NULL, definition->id, NULL};
        BkKindId kind = ed_palette_node_for(definition->kind, &attributes[0]);
        if (kind == BK_KIND_NONE)
            continue;
        g_autofree char *title = g_strjoin(" ", bk_kind(kind)->title, definition->id, NULL);
        add_kind(choices, kind, title, g_strdupv((char **)attributes));
    }
    return choices;
}

void ed_palette_add_spelled(GPtrArray *choices, const char *query) {
    g_autofree char *trimmed = g_strstrip(g_strdup(query));
    BkDocument *scratch = bk_document_new(NULL, "palette.xml", "graph");
    const BkNode *node = strchr(trimmed, ' ') ? ed_sentence_read(scratch->root, trimmed) : NULL;
    if (!node) {
        bk_document_free(scratch);
        return;
    }
    g_autoptr(GStrvBuilder) attributes = g_strv_builder_new();
    for (uint32_t i = 0; i < node->attribute_count; i++)
        g_strv_builder_add_many(attributes, node->attributes[i].name, node->attributes[i].value, NULL);
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    BK_EACH_CHILD(with, node, "with") {
        g_strv_builder_add_many(arguments, bk_node_get(with, "id"),
                                bk_node_get(with, "value") ? bk_node_get(with, "value") : "", NULL);
    }
    g_autofree char *sentence = ed_node_sentence(node);
    add_kind(choices, bk_kind_of(node), sentence, g_strv_builder_end(attributes))->arguments =
        g_strv_builder_end(arguments);
    bk_document_free(scratch);
}

/* ---- The list of nodes ---- */

static void add_phrase(GString *text, const char *first, const char *second) {
    g_string_append_printf(text, "%s%s%s.", text->len > 0 ? " " : "", first, second);
}

static char *describe(const EdBox *box, const EdBox *const targets[2]) {
    static const char *const ports[] = {"Then: ", "On failure: "};
    GString *text = g_string_new(NULL);
    if (box->family == ED_FAMILY_NOTE)
        add_phrase(text, "A note", "");
    if (box->has_mark[ED_MARK_START])
        add_phrase(text, "Start", "");
    if (box->has_mark[ED_MARK_CLEANUP])
        add_phrase(text, "Cleanup", "");
    if (box->problem)
        add_phrase(text, box->fault == ED_FAULT_ERROR ? "Error: " : "Warning: ", box->problem);
    for (EdPort port = ED_PORT_NEXT; port <= ED_PORT_ELSE; port++) {
        g_autofree char *sentence = targets[port] ? ed_node_sentence(targets[port]->node) : NULL;
        if (sentence)
            add_phrase(text, ports[port], sentence);
        else if (port == ED_PORT_NEXT && box->has_port[port])
            add_phrase(text, ports[port], "the graph succeeds");
    }
    if (box->breakpoint != ED_BREAK_NONE)
        add_phrase(text, "Breakpoint", "");
    if (box->agents)
        add_phrase(text, "Running: ", box->agents);
    return g_string_free(text, FALSE);
}

char *ed_box_describe(const EdDiagram *diagram, int box) {
    const EdBox *targets[2] = {0};
    ED_EACH_WIRE (wire, diagram)
        if (wire->from == box)
            targets[wire->port] = ed_diagram_box(diagram, wire->to);
    return describe(ed_diagram_box(diagram, box), targets);
}

/* The start, then column by column. */
static int compare_reading_order(gconstpointer a, gconstpointer b) {
    const EdBox *first = *(EdBox *const *)a, *second = *(EdBox *const *)b;
    if (first->has_mark[ED_MARK_START] != second->has_mark[ED_MARK_START])
        return first->has_mark[ED_MARK_START] ? -1 : 1;
    double order = round(first->rect.x / ED_BOX_WIDTH) - round(second->rect.x / ED_BOX_WIDTH);
    order = order != 0 ? order : first->rect.y - second->rect.y;
    return (order > 0) - (order < 0);
}

GPtrArray *ed_graph_choices(const EdDiagram *diagram) {
    const EdBox **targets = g_new0(const EdBox *, (gsize)2 * diagram->boxes->len);
    ED_EACH_WIRE (wire, diagram)
        targets[2 * wire->from + (int)wire->port] = ed_diagram_box(diagram, wire->to);
    g_autoptr(GPtrArray) boxes = g_ptr_array_new();
    ED_EACH_BOX (box, diagram)
        g_ptr_array_add(boxes, box);
    g_ptr_array_sort(boxes, compare_reading_order);
    GPtrArray *choices = ed_choices_new();
    for (guint i = 0; i < boxes->len; i++) {
        const EdBox *box = boxes->pdata[i];
        g_autofree char *title = ed_box_text(box->node);
        g_autofree char *detail = describe(box, &targets[2 * (box - ed_diagram_box(diagram, 0))]);
        ed_choices_add(choices, box->family, title, detail)->node = box->node;
    }
    g_free(targets);
    return choices;
}
