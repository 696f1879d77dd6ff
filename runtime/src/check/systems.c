/* What effects, jobs, signals, gatherings and passages ask of a package beyond the table of kinds. */
#include "base/vector.h"
#include "check/checker.h"

#include <string.h>

typedef enum Trait { TRAIT_WAITS = 1, TRAIT_CROSSES = 2 } Trait;

typedef struct BkCaller {
    BkEntry *graph;
    struct BkCaller *next;
} BkCaller;

static BkEntry *named_by(const BkChecker *checker, const BkNode *node, const char *attribute, BkSpace space) {
    return bk_entry_find(checker->index, space, bk_node_get(node, attribute));
}

static BkEntry *entry_at(const BkChecker *checker, uint32_t number) {
    return (BkEntry *)checker->model->definitions.items[number];
}

/* ---- Which nodes may stand in which graph ---- */

static bool may_wait(const BkNode *node, const BkKind *kind) {
    const char *text = kind->waits_if ? bk_node_get(node, kind->waits_if) : NULL;
    double minutes;
    return kind->waits ||
           (text && (bk_parse_duration(text, &minutes) ? minutes > 0 : bk_flag_of(node, kind->waits_if, true)));
}

static unsigned traits_of(const BkChecker *checker, const BkNode *node, BkKindId kind) {
    const BkEntry *called = kind == BK_KIND_CALL ? named_by(checker, node, "graph", BK_SPACE_GRAPH) : NULL;
    if (called)
        return called->traits;
    return (may_wait(node, bk_kind(kind)) ? TRAIT_WAITS : 0U) | (kind == BK_KIND_CROSS ? TRAIT_CROSSES : 0U);
}

static void find_own_traits(BkChecker *checker, BkEntry *graph) {
    for (const BkPart *part = graph->parts.items; part < graph->parts.items + graph->parts.count; part++) {
        BkEntry *called = part->kind == BK_KIND_CALL ? named_by(checker, part->node, "graph", BK_SPACE_GRAPH) : NULL;
        graph->traits |= traits_of(checker, part->node, part->kind);
        if (!called)
            continue;
        BkCaller *caller = BK_NEW(&checker->scratch, BkCaller);
        *caller = (BkCaller){graph, called->callers};
        called->callers = caller;
    }
}

void bk_find_graph_traits(BkChecker *checker) {
    BK_LIST(BkEntry *) changed = {0};
    for (uint32_t i = 0; i < checker->model->definitions.count; i++) {
        BkEntry *graph = entry_at(checker, i);
        if (graph->definition.kind != BK_KIND_SHARED_GRAPH || !graph->parts.count)
            continue;
        find_own_traits(checker, graph);
        BK_APPEND(&checker->scratch, changed, graph);
    }
    while (changed.count) {
        const BkEntry *graph = changed.items[--changed.count];
        for (const BkCaller *caller = graph->callers; caller; caller = caller->next)
            if (graph->traits & ~caller->graph->traits) {
                caller->graph->traits |= graph->traits;
                BK_APPEND(&checker->scratch, changed, caller->graph);
            }
    }
}

/* A shared graph may hold anything. What it holds counts where it is called. */
static void check_node(BkChecker *checker, const BkNode *node, BkKindId kind) {
    BkKindId role = checker->graph_kind;
    if (role == BK_KIND_SHARED_GRAPH ||
        (role != BK_KIND_HEAR && kind != BK_KIND_CALL && kind != BK_KIND_CROSS && kind != BK_KIND_MEET))
        return;
    unsigned traits = traits_of(checker, node, kind);
    const char *what = kind == BK_KIND_CALL ? "the graph that this calls" : "this node";
    BkSpot spot = bk_spot(node, kind == BK_KIND_CALL ? "graph" : bk_kind(kind)->waits_if);
    if (traits & TRAIT_CROSSES && role != BK_KIND_PASSAGE)
        bk_report(checker, BK_CODE_NOT_ALLOWED_HERE, spot,
                  "%s crosses, which only a passage's graph can; elsewhere, walk with <go>", what);
    else if (traits & TRAIT_WAITS && role == BK_KIND_HEAR)
        bk_report(checker, BK_CODE_NOT_ALLOWED_HERE, spot,
                  "%s may wait, and the graph of a <hear> runs at once; use a <trigger> with this signal, a <push>, or "
                  "a <wait> for it in <main>",
                  what);
    else if (kind == BK_KIND_MEET && !(role == BK_KIND_GRAPH && bk_node_first(node->parent->parent, "gather")))
        bk_report(
            checker, BK_CODE_INEFFECTIVE, spot,
            "there is nobody to meet, since this is not the graph of a gathering; give its interaction a <gather>");
}

static void check_passage(BkChecker *checker, const BkNode *passage) {
    const char *from = bk_node_get(passage, "from"), *to = bk_node_get(passage, "to");
    BkVector ends[2];
    if (from && to && bk_parse_vector(from, strlen(from), &ends[0]) && bk_parse_vector(to, strlen(to), &ends[1]) &&
        bk_same_point(ends[0], ends[1]))
        bk_report(checker, BK_CODE_BAD_PASSAGE, bk_spot(passage, "to"),
                  "both ends of the passage are one spot; put them on either side, as in from=\"0 -1\" to=\"0 1\"");
    const BkNode *graph = bk_node_first(passage, "graph");
    unsigned traits = 0;
    BK_EACH_CHILD(node, graph, NULL) {
        traits |= traits_of(checker, node, bk_kind_named(node->name, BK_KIND_GRAPH));
    }
    if (graph && !(traits & TRAIT_CROSSES))
        bk_report(checker, BK_CODE_INEFFECTIVE, bk_spot(graph, NULL),
                  "this graph never crosses, so nobody gets through; add a Cross node, or remove the graph");
}

/* ---- Single elements ---- */

static void refuse_threshold(BkChecker *checker, const BkNode *node, const char *attribute) {
    const BkEntry *effect = named_by(checker, node, attribute, BK_SPACE_EFFECT);
    const char *need = effect ? bk_node_get(effect->definition.merged, "need") : NULL;
    if (need)
        bk_report(checker, BK_CODE_NOT_ALLOWED_HERE, bk_spot(node, attribute),
                  "'%s' comes and goes with the need '%.200s' alone; change that need, or take `need` off the effect",
                  effect->definition.id, need);
}

static void mark_as_taken_up(BkEntry *entry) {
    if (entry)
        entry->is_taken_up = true;
}

void bk_check_system_rules(BkChecker *checker, const BkNode *node, BkKindId kind) {
    double priority = 1;
    if (bk_kind_is_node(kind))
        check_node(checker, node, kind);
    switch (kind) {
    case BK_KIND_EFFECT:
        refuse_threshold(checker, node, "then");
        break;
    case BK_KIND_APPLY:
    case BK_KIND_LIFT:
    case BK_KIND_BEAR:
        refuse_threshold(checker, node, "effect");
        break;
    case BK_KIND_TRIGGER:
    case BK_KIND_HEAR:
    case BK_KIND_WAIT:
        mark_as_taken_up(named_by(checker, node, "signal", BK_SPACE_SIGNAL));
        break;
    case BK_KIND_WORKS:
        if (!bk_parse_number(bk_node_get(node, "priority"), &priority) || priority > 0)
            mark_as_taken_up(named_by(checker, node, "reason", BK_SPACE_REASON));
        break;
    case BK_KIND_POST:
        BK_APPEND(checker->arena, checker->posts, node);
        break;
    case BK_KIND_PASSAGE:
        check_passage(checker, node);
        break;
    default:
        break;
    }
}

/* ---- Gatherings ---- */

static double capacity_of(const BkNode *slot) {
    const char *text = bk_node_get(slot, "capacity");
    double capacity = text ? INFINITY : 1; /* unlimited, or wrong and reported */
    bk_parse_number(text, &capacity);
    return capacity;
}

/* How many can each claim one of some slots, and how many can each claim them all. */
typedef struct Room {
    double sum, least;
} Room;

static void add_room(Room *room, double capacity) {
    *room = (Room){room->sum + capacity, room->sum > 0 ? bk_min(room->least, capacity) : capacity};
}

static double room_for(BkChecker *checker, const BkEntry *type, const BkNode *interaction, Room all) {
    const char *cursor = bk_node_get(interaction, "slot"), *claim = bk_node_get(interaction, "claim"), *word;
    Room room = {0};
    for (size_t length; bk_next_word(&cursor, &word, &length);) {
        const BkPart *slot = bk_parts_find(&type->parts, BK_SPACE_SLOT, bk_arena_text(&checker->scratch, word, length));
        if (slot)
            add_room(&room, capacity_of(slot->node));
    }
    room = room.sum > 0 ? room : all;
    return claim && strcmp(claim, "all") == 0 ? room.least : room.sum;
}

void bk_warn_of_gatherings(BkChecker *checker, const BkEntry *type) {
    const BkParts *parts = &type->parts;
    bool has_own_slots = false;
    Room all = {0};
    for (uint32_t i = 0; i < parts->count; i++)
        if (parts->items[i].kind == BK_KIND_SLOT) {
            add_room(&all, capacity_of(parts->items[i].node));
            has_own_slots |= bk_model_definition_of(checker->model, parts->items[i].node) == &type->definition;
        }
    if (all.sum == 0)
        add_room(&all, bk_flag_of(type->definition.merged, "physical", true) ? 1 : INFINITY);
    for (uint32_t i = 0; i < parts->count; i++) {
        const BkNode *interaction = parts->items[i].node;
        const BkNode *gather =
            parts->items[i].kind == BK_KIND_INTERACTION ? bk_node_first(interaction, "gather") : NULL;
        double least;
        if (!gather || !parts->items[i].key || !bk_parse_number(bk_node_value(gather, "min"), &least))
            continue;
        bool is_own = bk_model_definition_of(checker->model, gather) == &type->definition;
        double room = bk_flag_of(interaction, "self", false) ? 1 : room_for(checker, type, interaction, all);
        char wanted[BK_NUMBER_TEXT_SIZE], found[BK_NUMBER_TEXT_SIZE];
        if (room < least && (is_own || has_own_slots))
            bk_report(checker, BK_CODE_TOO_LITTLE_ROOM,
                      is_own ? bk_spot(gather, "min") : bk_spot(type->definition.node, NULL),
                      "'%s' takes at least %s, and '%.200s' has room for %s, so it never starts; add slots, or raise a "
                      "slot's `capacity`",
                      parts->items[i].key, bk_format_number(wanted, least), type->definition.id,
                      bk_format_number(found, room));
    }
}

/* ---- Once every document has been seen ---- */

static void check_effect_id(BkChecker *checker, const BkEntry *effect) {
    const BkName *object = bk_name_find(checker->index, BK_SPACE_OBJECT, effect->definition.id);
    const BkName *rival = object ? object : bk_name_find(checker->index, BK_SPACE_TAG, effect->definition.id);
    if (rival)
        bk_report(checker, BK_CODE_DUPLICATE, bk_spot(effect->definition.node, "id"),
                  "an effect's id is a label of its bearer, and '%s' is already the %s at %s; rename one of them",
                  effect->definition.id, object ? object->node->name : "tag", bk_place_of(checker, rival->node));
}

/* What an effect or item turns into within a tick; null if it lasts longer. */
static BkEntry *instant_successor(const BkChecker *checker, const BkEntry *entry) {
    bool is_effect = entry->definition.kind == BK_KIND_EFFECT;
    const BkNode *node = entry->definition.merged;
    double minutes, ticks_per_minute;
    if (!bk_parse_duration(bk_node_get(node, is_effect ? "for" : "keeps"), &minutes) ||
        !bk_parse_number(bk_node_value(checker->index->packages[0].root, "ticks_per_minute"), &ticks_per_minute) ||
        minutes * ticks_per_minute >= 1)
        return NULL;
    return named_by(checker, node, is_effect ? "then" : "becomes", bk_kind_space(entry->definition.kind));
}

static void warn_of_ring(BkChecker *checker, BkEntry *start) {
    BkEntry *entry = start;
    for (; entry && !entry->reached_from; entry = instant_successor(checker, entry))
        entry->reached_from = start;
    if (!entry || entry->reached_from != start)
        return;
    bool is_effect = start->definition.kind == BK_KIND_EFFECT;
    const char *link = is_effect ? "then" : "becomes";
    bk_report(checker, BK_CODE_INSTANT_RING, bk_spot(bk_entry_layer_with(entry, link), link),
              "`%s` leads back to '%s' with no time between, so it changes in every tick for ever; give one of them a "
              "longer `%s`",
              link, entry->definition.id, is_effect ? "for" : "keeps");
}

void bk_finish_systems(BkChecker *checker) {
    bool may_warn = checker->flags & BK_CHECK_WARNINGS && !checker->index->unreadable.count;
    for (uint32_t i = 0; i < checker->model->definitions.count; i++) {
        BkEntry *entry = entry_at(checker, i);
        BkKindId kind = entry->definition.kind;
        if (kind == BK_KIND_EFFECT)
            check_effect_id(checker, entry);
        if (may_warn && (kind == BK_KIND_EFFECT || kind == BK_KIND_ITEM) && !entry->reached_from)
            warn_of_ring(checker, entry);
        if (may_warn && kind == BK_KIND_SIGNAL && !entry->is_taken_up)
            bk_report(checker, BK_CODE_UNHEARD_SIGNAL, bk_spot(entry->definition.node, NULL),
                      "nobody hears the signal '%s'; name it in a reason's <trigger>, a <hear> or a <wait>",
                      entry->definition.id);
    }
    for (uint32_t i = 0; may_warn && i < checker->posts.count; i++) {
        const BkEntry *reason = named_by(checker, checker->posts.items[i], "reason", BK_SPACE_REASON);
        if (reason && !reason->is_taken_up)
            bk_report(checker, BK_CODE_UNWORKED_JOB, bk_spot(checker->posts.items[i], "reason"),
                      "nobody works at '%s', so this job waits until the game sets someone to it; add it to what an "
                      "agent or a placement `works` at",
                      reason->definition.id);
    }
}
