/* The rules that the table of kinds cannot state: between attributes, and over a whole graph or definition. */
#include "check/checker.h"

#include <string.h>

static void exclude(BkChecker *checker, const BkNode *node, const char *one, const char *other) {
    if (bk_node_get(node, one) && bk_node_get(node, other))
        bk_report(checker, BK_CODE_CONFLICTING_ATTRIBUTES, bk_spot(node, other), "<%s> takes `%s` or `%s`, not both",
                  node->name, one, other);
}

static void imply(BkChecker *checker, const BkNode *node, const char *given, const char *needed) {
    if (bk_node_get(node, given) && !bk_node_get(node, needed))
        bk_report(checker, BK_CODE_MISSING_ATTRIBUTE, bk_spot(node, needed), "<%s> needs `%s` to go with `%s`",
                  node->name, needed, given);
}

static void together(BkChecker *checker, const BkNode *node, const char *one, const char *other) {
    imply(checker, node, one, other);
    imply(checker, node, other, one);
}

static void either(BkChecker *checker, const BkNode *node, const char *one, const char *other) {
    if (!bk_node_get(node, one) && !bk_node_get(node, other))
        bk_report(checker, BK_CODE_MISSING_ATTRIBUTE, bk_spot(node, one), "<%s> needs `%s` or `%s`", node->name, one,
                  other);
}

/* `least` is the value of `lower`, which may stand in another document. */
static void in_order(BkChecker *checker, const char *least, const BkNode *node, const char *lower, const char *higher) {
    double low, high;
    if (bk_parse_number(least, &low) && bk_parse_number(bk_node_get(node, higher), &high) && high < low)
        bk_report(checker, BK_CODE_OUT_OF_RANGE, bk_spot(node, higher), "`%s` must be at least `%s`, which is %.40s",
                  higher, lower, least);
}

/* Returns false if either is wrong, which is reported where it stands. */
static bool range_of(const BkEntry *need, double *least, double *most) {
    const char *min = bk_node_get(need->definition.merged, "min"), *max = bk_node_get(need->definition.merged, "max");
    if ((min && !bk_is_short(min)) || (max && !bk_is_short(max)))
        return false;
    return bk_parse_number(min ? min : bk_kind_field(BK_KIND_NEED, "min")->fallback, least) &&
           bk_parse_number(max ? max : bk_kind_field(BK_KIND_NEED, "max")->fallback, most);
}

static void check_need_value(BkChecker *checker, const BkEntry *need, const BkNode *node, const char *attribute) {
    double value, least, most;
    if (need && bk_parse_duration(bk_node_get(node, attribute), &value) && range_of(need, &least, &most) &&
        least < most)
        bk_check_range(checker, bk_spot(node, attribute), value, least, most);
}

/* A need never falls below its lowest. */
static void check_threshold(BkChecker *checker, const BkNode *with_need, const BkNode *with_below) {
    const BkEntry *need = bk_entry_find(checker->index, BK_SPACE_NEED, bk_node_get(with_need, "need"));
    double below, least, most;
    char text[BK_NUMBER_TEXT_SIZE];
    if (need && bk_parse_number(bk_node_get(with_below, "below"), &below) && range_of(need, &least, &most) &&
        below <= least)
        bk_report(checker, BK_CODE_INEFFECTIVE, bk_spot(with_below, "below"),
                  "'%s' never falls below %s, so this never holds; raise `below`", need->definition.id,
                  bk_format_number(text, least));
}

static void check_attribute(BkChecker *checker, const BkNode *attribute) {
    int32_t type = bk_type_named(bk_node_get(attribute, "type"));
    if ((type == BK_TEXT || type == BK_OBJECT) && bk_flag_of(attribute, "tracked", false))
        bk_report(checker, BK_CODE_WRONG_TYPE, bk_spot(attribute, "tracked"),
                  "only a number or a flag can be tracked, and this is %s", bk_type_phrase(type));
}

static void check_place(BkChecker *checker, const BkNode *place) {
    const BkEntry *placed = bk_entry_find(checker->index, BK_SPACE_OBJECT, bk_node_get(place, "object"));
    const BkEntry *namesake = bk_entry_find(checker->index, BK_SPACE_OBJECT, bk_node_get(place, "id"));
    if (namesake && bk_flag_of(namesake->definition.merged, "auto", false))
        bk_report_duplicate(checker, bk_spot(place, "id"), "an automatic object with this id",
                            namesake->definition.node, "rename the placement");
    if (!placed || placed->definition.kind == BK_KIND_AGENT)
        return;
    const char *areas = bk_node_get(place, "areas");
    if (areas && *areas)
        bk_report(checker, BK_CODE_NOT_AN_AGENT, bk_spot(place, "areas"),
                  "'%s' is no agent, so it cannot be responsible for areas", placed->definition.id);
    BK_EACH_CHILD(prefer, place, "prefer") {
        bk_report(checker, BK_CODE_NOT_AN_AGENT, bk_spot(prefer, NULL), "'%s' is no agent, so it has no preferences",
                  placed->definition.id);
    }
    BK_EACH_CHILD(works, place, "works") {
        bk_report(checker, BK_CODE_NOT_AN_AGENT, bk_spot(works, NULL), "'%s' is no agent, so it takes no jobs",
                  placed->definition.id);
    }
}

static void check_value(BkChecker *checker, const BkNode *value) {
    const BkEntry *placed = bk_owner_of_field(checker, value, BK_KIND_VALUE, BK_SPACE_ATTRIBUTE);
    const char *name = bk_node_get(value, "of");
    if (placed && bk_parts_find(&placed->parts, BK_GROUP_OF_KIND(BK_KIND_HAS), name))
        check_need_value(checker, bk_entry_find(checker->index, BK_SPACE_NEED, name), value, "is");
}

void bk_check_rules(BkChecker *checker, const BkNode *node, BkKindId kind) {
    switch (kind) {
    case BK_KIND_TRIGGER:
        together(checker, node, "need", "below");
        exclude(checker, node, "signal", "every");
        check_threshold(checker, node, node);
        if (!bk_node_get(node, "below") && !bk_node_get(node, "signal"))
            either(checker, node, "need", "when");
        break;
    case BK_KIND_HAS:
        check_need_value(checker, bk_entry_find(checker->index, BK_SPACE_NEED, bk_node_get(node, "need")), node,
                         "start");
        break;
    case BK_KIND_PREFER:
        exclude(checker, node, "object", "what");
        break;
    case BK_KIND_ATTRIBUTE:
        check_attribute(checker, node);
        break;
    case BK_KIND_FAVOUR:
        exclude(checker, node, "need", "object");
        exclude(checker, node, "need", "interaction");
        break;
    case BK_KIND_GATHER:
        in_order(checker, bk_node_value(node, "min"), node, "min", "max");
        break;
    case BK_KIND_AIM:
        either(checker, node, "from", "to");
        in_order(checker, bk_node_get(node, "from"), node, "from", "to");
        break;
    case BK_KIND_ASSET:
        either(checker, node, "file", "uri");
        exclude(checker, node, "file", "uri");
        break;
    case BK_KIND_MAP:
        bk_check_map(checker, node);
        break;
    case BK_KIND_PLACE:
        check_place(checker, node);
        break;
    case BK_KIND_VALUE:
        check_value(checker, node);
        break;
    case BK_KIND_EXPECT:
        if (bk_flag_of(node, "always", false))
            exclude(checker, node, "always", "after");
        break;
    case BK_KIND_GO:
        exclude(checker, node, "slot", "offset");
        exclude(checker, node, "slot", "roam");
        exclude(checker, node, "offset", "roam");
        exclude(checker, node, "to", "away");
        imply(checker, node, "away", "roam");
        break;
    case BK_KIND_WAIT:
        exclude(checker, node, "until", "signal");
        imply(checker, node, "into", "signal");
        break;
    case BK_KIND_POST:
        if (bk_node_get(node, "into") && !bk_flag_of(node, "await", false))
            bk_report(checker, BK_CODE_MISSING_ATTRIBUTE, bk_spot(node, "into"),
                      "<post> learns who did the job only if it waits for that; add await=\"true\"");
        break;
    case BK_KIND_SEND:
        exclude(checker, node, "to", "radius");
        imply(checker, node, "at", "radius");
        if (bk_flag_of(node, "sight", false))
            imply(checker, node, "sight", "radius");
        break;
    case BK_KIND_TURN:
        exclude(checker, node, "to", "face");
        break;
    case BK_KIND_SATISFY:
        together(checker, node, "need", "amount");
        imply(checker, node, "until", "over");
        break;
    case BK_KIND_USE:
    case BK_KIND_PUSH:
        if (!bk_node_get(node, "interaction"))
            either(checker, node, "reason", "what");
        exclude(checker, node, "reason", "what");
        if (!bk_node_get(node, "reason") || !bk_node_get(node, "what"))
            together(checker, node, "what", "interaction");
        break;
    default:
        break;
    }
}

/* `head` has the graph's attributes; faults of the whole are reported at `site`. */
void bk_check_graph(BkChecker *checker, const BkNode *head, const BkNode *site, const BkParts *parts) {
    uint32_t nodes = 0;
    bool has_edge = bk_node_get(head, "cleanup");
    for (uint32_t i = 0; i < parts->count; i++) {
        const BkPart *part = &parts->items[i];
        nodes += bk_kind_is_node(part->kind);
        has_edge = has_edge || bk_node_get(part->node, "next") || bk_node_get(part->node, "else");
    }
    if (nodes > BK_MAX_GRAPH_NODES)
        bk_report(checker, BK_CODE_LIMIT, bk_spot(site, NULL), "the graph has more nodes than the limit of %d",
                  BK_MAX_GRAPH_NODES);
    else if (parts->count - nodes > BK_MAX_LOCALS)
        bk_report(checker, BK_CODE_LIMIT, bk_spot(site, NULL),
                  "the graph has more locals and parameters than the limit of %d", BK_MAX_LOCALS);
    else if (nodes > 1 && !has_edge)
        bk_report(checker, BK_CODE_NO_EDGES, bk_spot(site, NULL),
                  "the graph has %u nodes and no edge, so only one would run; join them with `next`", nodes);
    else if (nodes > 1 && checker->flags & BK_CHECK_WARNINGS)
        bk_warn_of_unreachable(checker, head, parts);
}

static void check_points(BkChecker *checker, const BkEntry *entry) {
    double last_at = 0, last_value = 0;
    bool has_last = false;
    for (uint32_t i = 0; i < entry->parts.count; i++) {
        const BkNode *point = entry->parts.items[i].node;
        double at, value;
        if (!bk_parse_number(bk_node_get(point, "at"), &at) || !bk_parse_number(bk_node_get(point, "value"), &value))
            continue;
        if (has_last && at <= last_at)
            bk_report(checker, BK_CODE_BAD_CURVE, bk_spot(point, "at"),
                      "points stand in rising order of `at`, and this is not beyond the one before");
        else if (has_last && value < last_value && entry->definition.kind == BK_KIND_NEED)
            bk_report(checker, BK_CODE_BAD_CURVE, bk_spot(point, "value"),
                      "a need's curve never falls, and this point is lower than the one before");
        last_at = at;
        last_value = value;
        has_last = true;
    }
    if (!entry->parts.count && entry->definition.kind == BK_KIND_CURVE)
        bk_report(checker, BK_CODE_BAD_CURVE, bk_spot(entry->definition.node, NULL),
                  "a curve needs at least one <point>");
}

static void check_need(BkChecker *checker, const BkEntry *need) {
    double least, most;
    if (range_of(need, &least, &most) && !(most - least >= 1e-9)) {
        const char *attribute = bk_node_get(need->definition.merged, "max") ? "max" : "min";
        bk_report(checker, BK_CODE_OUT_OF_RANGE, bk_spot(bk_entry_layer_with(need, attribute), attribute),
                  "a need's `max` must be above its `min`");
    }
    check_need_value(checker, need, bk_entry_layer_with(need, "start"), "start");
}

/* Of a whole definition, where an amendment may give what the first document lacks. */
static void imply_merged(BkChecker *checker, const BkEntry *entry, const char *given, const char *needed) {
    if (!bk_node_get(entry->definition.merged, needed))
        imply(checker, bk_entry_layer_with(entry, given), given, needed);
}

static void check_effect(BkChecker *checker, const BkEntry *effect) {
    const BkNode *merged = effect->definition.merged;
    imply_merged(checker, effect, "need", "below");
    imply_merged(checker, effect, "below", "need");
    if (!bk_node_get(merged, "below"))
        imply_merged(checker, effect, "above", "below");
    static const char *const timed[] = {"for", "then"};
    for (size_t i = 0; i < BK_COUNT(timed); i++)
        if (bk_node_get(merged, "need") && bk_node_get(merged, timed[i]))
            bk_report(checker, BK_CODE_CONFLICTING_ATTRIBUTES, bk_spot(bk_entry_layer_with(effect, timed[i]), timed[i]),
                      "an effect with `need` lasts while that is low, and has no time to run out; remove `%s`",
                      timed[i]);
    const BkNode *with_above = bk_entry_layer_with(effect, "above");
    check_threshold(checker, merged, bk_entry_layer_with(effect, "below"));
    in_order(checker, bk_node_get(merged, "below"), with_above, "below", "above");
    check_need_value(checker, bk_entry_find(checker->index, BK_SPACE_NEED, bk_node_get(merged, "need")), with_above,
                     "above");
}

static void check_inherited_slots(BkChecker *checker, const BkEntry *entry, const BkNode *interaction) {
    const char *cursor = bk_node_get(interaction, "slot"), *word;
    for (size_t length; bk_next_word(&cursor, &word, &length);)
        if (bk_is_word(word, length, "main"))
            bk_report(checker, BK_CODE_UNKNOWN_REFERENCE, bk_spot(entry->definition.node, NULL),
                      "the inherited interaction at %s uses the slot 'main', which this object's own slots replace; "
                      "call one of them 'main'",
                      bk_place_of(checker, interaction));
}

static void check_object(BkChecker *checker, const BkEntry *entry) {
    const BkEntry *parent = entry->parent;
    bool loses_main = parent && bk_entry_has(entry, BK_KIND_SLOT) && !bk_entry_has(parent, BK_KIND_SLOT) &&
                      !bk_parts_find(&entry->parts, BK_SPACE_SLOT, "main");
    for (uint32_t i = 0; i < entry->parts.count; i++) {
        const BkPart *part = &entry->parts.items[i];
        const BkPart *namesake =
            part->kind == BK_KIND_HAS ? bk_parts_find(&entry->parts, BK_SPACE_ATTRIBUTE, part->key) : NULL;
        if (namesake)
            bk_report(checker, BK_CODE_DUPLICATE, bk_spot(namesake->node, "id"),
                      "'%.200s' already has a need of this name, at %s; rename the attribute", entry->definition.id,
                      bk_place_of(checker, part->node));
        const BkPart *inherited = loses_main && part->kind == BK_KIND_INTERACTION
                                      ? bk_parts_find(&parent->parts, part->group, part->key)
                                      : NULL;
        if (inherited && inherited->node == part->node)
            check_inherited_slots(checker, entry, part->node);
    }
    if (entry->definition.kind == BK_KIND_AGENT && parent && parent->definition.kind == BK_KIND_OBJECT &&
        bk_entry_has(parent, BK_KIND_PASSAGE))
        bk_report(checker, BK_CODE_BAD_EXTENDS, bk_spot(bk_entry_layer_with(entry, "extends"), "extends"),
                  "'%s' has a passage, so only an <object> can extend it", parent->definition.id);
    if (checker->flags & BK_CHECK_WARNINGS && bk_entry_has(entry, BK_KIND_INTERACTION))
        bk_warn_of_gatherings(checker, entry);
}

void bk_check_definition(BkChecker *checker, BkEntry *entry) {
    BkKindId kind = entry->definition.kind;
    if (kind == BK_KIND_NEED)
        check_need(checker, entry);
    if (kind == BK_KIND_NEED || kind == BK_KIND_CURVE)
        check_points(checker, entry);
    if (kind == BK_KIND_OBJECT || kind == BK_KIND_AGENT)
        check_object(checker, entry);
    if (kind == BK_KIND_ITEM)
        imply_merged(checker, entry, "becomes", "keeps");
    if (kind == BK_KIND_EFFECT)
        check_effect(checker, entry);
    if (kind == BK_KIND_SCENE)
        bk_check_placements(checker, entry);
    if (kind == BK_KIND_SHARED_GRAPH)
        bk_check_graph(checker, entry->definition.merged, entry->definition.node, &entry->parts);
    if (kind == BK_KIND_ACTION && entry->parts.count > BK_MAX_LOCALS)
        bk_report(checker, BK_CODE_LIMIT, bk_spot(entry->definition.node, NULL),
                  "the action has more parameters than the limit of %d", BK_MAX_LOCALS);
}
