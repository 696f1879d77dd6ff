/* A filter on the history. */
#include "core/session/filter.h"

bool ed_is_decision(int32_t kind) {
    return kind == BK_EVENT_CLAIMED || kind == BK_EVENT_UNSERVED;
}

bool ed_filter_is_set(const EdFilter *filter) {
    return filter->agent || filter->object || filter->kind || filter->why;
}

static bool passes_parties(const EdFilter *filter, const EdDeed *deed, const EdTrouble *trouble) {
    return (!filter->agent || deed->agent == filter->agent || deed->object == filter->agent) &&
           (!filter->object || deed->object == filter->object || deed->agent == filter->object) &&
           (!filter->why || (trouble && g_str_equal(trouble->why, filter->why))) &&
           (filter->kind != ED_ANY_TROUBLE || trouble);
}

bool ed_filter_passes_entry(const EdFilter *filter, const EdLogEntry *entry) {
    bool is_of_kind = filter->kind == ED_ANY_DECISION ? ed_is_decision(entry->kind)
                                                      : filter->kind <= 0 || filter->kind == entry->kind;
    return is_of_kind && passes_parties(filter, &entry->deed, entry->trouble);
}

static bool has_event(const EdSpan *span, int32_t kind) {
    switch (kind) {
    case BK_EVENT_CLAIMED:
        return span->outcome != BK_EVENT_UNSERVED;
    case BK_EVENT_LINED_UP:
        return span->lined_up != ED_NEVER;
    case BK_EVENT_STARTED:
        return span->started != ED_NEVER;
    default:
        return kind <= 0 || (span->ended != ED_NEVER && span->outcome == kind);
    }
}

bool ed_filter_passes_span(const EdFilter *filter, const EdSpan *span) {
    return has_event(span, filter->kind) && passes_parties(filter, &span->deed, span->trouble);
}

static bool passes_any(const EdFilter *filter, const GArray *spans) {
    for (guint i = spans->len; i-- > 0;)
        if (ed_filter_passes_span(filter, &g_array_index(spans, EdSpan, i)))
            return true;
    return false;
}

bool ed_filter_passes_lane(const EdFilter *filter, const EdAgentLane *lane) {
    return !ed_filter_is_set(filter) || lane->agent == filter->agent || passes_any(filter, lane->spans) ||
           passes_any(filter, lane->misses);
}
