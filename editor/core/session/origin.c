/* Origins: how a reason came up, which is the first half of why an agent did something. */
#include "core/session/origin.h"

#include "check/values.h"
#include "core/wording/story.h"
#include "core/world/places.h"

/* How many runs back the one that suggested a follow-up may lie. */
enum { LOOKBACK = 12 };

static const BkNode *interaction_of(const BkModel *model, const EdIds *ids, const EdSpan *span) {
    return ed_find_part(model, ids, BK_KIND_OBJECT, span->deed.definition, "interaction", span->deed.interaction);
}

static const BkNode *link_to(const BkNode *interaction, const char *element, const char *reason) {
    for (const BkNode *link = interaction ? bk_node_first(interaction, element) : NULL; link;
         link = bk_node_following(link, element))
        if (g_strcmp0(bk_node_get(link, "reason"), reason) == 0)
            return link;
    return NULL;
}

static EdOrigin find_outer_run(const BkModel *model, const EdIds *ids, const EdSpan *spans, guint index) {
    for (guint i = index; i-- > 0;) {
        if (spans[i].depth >= spans[index].depth || spans[i].ended < spans[index].decided)
            continue;
        const BkNode *interaction = interaction_of(model, ids, &spans[i]);
        const BkNode *first = link_to(interaction, "first", ed_id_now(ids, BK_KIND_REASON, spans[index].deed.reason));
        return (EdOrigin){g_strdup_printf(first ? "Needed before “%s”" : "Part of “%s”", spans[i].deed.activity),
                          first ? first : interaction};
    }
    return (EdOrigin){0};
}

static EdOrigin find_suggestion(const BkModel *model, const EdIds *ids, const EdSpan *spans, guint index, uint64_t tick,
                                const char *reason) {
    for (guint i = index; i-- > 0 && index - i <= LOOKBACK && g_strcmp0(spans[i].deed.reason, reason) != 0;) {
        bool had_finished = spans[i].ended <= tick && spans[i].outcome == BK_EVENT_FINISHED;
        const BkNode *then = had_finished ? link_to(interaction_of(model, ids, &spans[i]), "then",
                                                    ed_id_now(ids, BK_KIND_REASON, reason))
                                          : NULL;
        if (then)
            return (EdOrigin){g_strdup_printf("Follows “%s”", spans[i].deed.activity), then};
    }
    return (EdOrigin){0};
}

static EdOrigin describe_trigger(const EdWhy *why, const BkNode *trigger) {
    const char *need = bk_node_get(trigger, "need"), *when = bk_node_get(trigger, "when");
    double below = 0, urgency = 0;
    if (!bk_parse_number(bk_node_value(trigger, "urgency"), &urgency) || urgency != why->urgency)
        return (EdOrigin){0};
    if (bk_node_get(trigger, "signal")) {
        g_autofree char *signal = ed_story_name(why->version->library, "signal", bk_node_get(trigger, "signal"));
        return (EdOrigin){g_strdup_printf("Comes up on the signal “%s”", signal), trigger};
    }
    if (!need)
        return (EdOrigin){when ? g_strconcat("Comes up when ", when, NULL) : NULL, trigger};
    for (guint i = 0; i < why->need_count; i++) {
        const EdWhyNeed *had = &why->needs[i];
        if (g_str_equal(ed_id_now(why->version->ids, BK_KIND_NEED, had->id), need) && bk_node_get(trigger, "below") &&
            bk_parse_number(bk_node_get(trigger, "below"), &below) && had->value < below)
            return (EdOrigin){below - had->value < 0.05
                                  ? g_strdup_printf("%s fell below %g", had->name, below)
                                  : g_strdup_printf("%s was %.1f, below %g", had->name, had->value, below),
                              trigger};
    }
    return (EdOrigin){0};
}

static EdOrigin find_trigger(const BkModel *model, const EdWhy *why, bool by_need) {
    const BkDefinition *reason = ed_find_definition(model, why->version->ids, BK_KIND_REASON, why->reason);
    EdOrigin origin = {0};
    for (uint32_t i = 0; reason && i < reason->children.count && !origin.text; i++) {
        const BkNode *child = reason->children.items[i];
        if (bk_kind_of(child) == BK_KIND_TRIGGER && by_need == (bk_node_get(child, "need") != NULL))
            origin = describe_trigger(why, child);
    }
    return origin;
}

static const BkNode *find_works(const BkModel *model, const EdWhy *why) {
    const EdIds *ids = why->version->ids;
    const char *reason = ed_id_now(ids, BK_KIND_REASON, why->reason);
    const BkNode *works =
        link_to(ed_find_part(model, ids, BK_KIND_SCENE, why->scene, "place", why->agent_label), "works", reason);
    const BkDefinition *agent = ed_find_definition(model, ids, BK_KIND_AGENT, why->agent_definition);
    for (uint32_t i = 0; agent && !works && i < agent->children.count; i++)
        if (bk_kind_of(agent->children.items[i]) == BK_KIND_WORKS &&
            g_strcmp0(bk_node_get(agent->children.items[i], "reason"), reason) == 0)
            works = agent->children.items[i];
    return works;
}

/* The surest account comes first: a `when` cannot be looked at again, so it is named only when nothing else fits. */
EdOrigin ed_find_origin(const BkModel *model, const EdWhy *why, const EdAgentLane *lane, uint64_t tick,
                        const EdDeed *deed) {
    const EdSpan *spans = lane ? (const EdSpan *)(void *)lane->spans->data : NULL;
    guint index = 0, count = lane ? lane->spans->len : 0;
    while (index < count && spans[index].decided <= tick &&
           (spans[index].decided < tick || spans[index].deed.object != deed->object ||
            spans[index].deed.interaction != deed->interaction))
        index++;
    if (index < count && spans[index].decided == tick && spans[index].depth > 0)
        return find_outer_run(model, why->version->ids, spans, index);
    if (!why->reason)
        return (EdOrigin){0};
    if (deed->is_job)
        return (EdOrigin){g_strdup("A job from the board"), find_works(model, why)};
    EdOrigin origin = find_trigger(model, why, true);
    if (!origin.text)
        origin = find_suggestion(model, why->version->ids, spans, index, tick, why->reason);
    if (!origin.text)
        origin = find_trigger(model, why, false);
    return origin.text ? origin : (EdOrigin){g_strdup_printf("Ordered or pushed, with urgency %d", why->urgency), NULL};
}
