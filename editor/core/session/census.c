/* The census: how each agent of a crowd is faring, and what they are all doing. */
#include "core/session/census.h"

#include "core/session/view.h"

static const double STUCK_MINUTES = 30, WANT_SHARE = 0.25;
enum { STUCK_FAILURES = 3, LOOKBACK = 64 };

/* ---- One lane ---- */

static void note_failure(EdProgressNote *note, const EdSpan *span, uint64_t last_success, uint64_t *first_failure) {
    if (!note->last_failure || span->ended > note->last_failure->ended)
        note->last_failure = span;
    if (span->ended >= last_success) {
        note->failures++;
        *first_failure = MIN(*first_failure, span->ended);
    }
}

/* The last few of those that had been decided by `now`. */
static const EdSpan *recent(const GArray *spans, uint64_t now, guint *count) {
    guint end = spans->len;
    while (end > 0 && g_array_index(spans, EdSpan, end - 1).decided > now)
        end--;
    *count = MIN(end, LOOKBACK);
    return end ? &g_array_index(spans, EdSpan, end - *count) : NULL;
}

EdProgressNote ed_lane_progress(EdSession *session, const EdAgentLane *lane) {
    uint64_t now = ed_session_get_tick(session), last_success = 0, first_failure = ED_NEVER;
    EdProgressNote note = {.since = lane->appeared};
    guint run_count = 0, miss_count = 0;
    const EdSpan *runs = recent(lane->spans, now, &run_count), *misses = recent(lane->misses, now, &miss_count);
    for (guint i = 0; i < run_count; i++) {
        note.since = MAX(note.since, runs[i].ended > now ? runs[i].decided : runs[i].ended);
        if (runs[i].ended > now)
            note.run = &runs[i];
        else if (runs[i].started != ED_NEVER && runs[i].outcome != BK_EVENT_FAILED)
            last_success = MAX(last_success, runs[i].ended);
    }
    for (guint i = 0; i < run_count; i++)
        if (runs[i].ended <= now && runs[i].outcome == BK_EVENT_FAILED && runs[i].trouble)
            note_failure(&note, &runs[i], last_success, &first_failure);
    for (guint i = 0; i < miss_count; i++)
        note_failure(&note, &misses[i], last_success, &first_failure);

    note.acting = note.run && note.run->started <= now;
    note.in_line = note.run && !note.acting && note.run->lined_up <= now;
    uint64_t held_up = MIN(first_failure, note.in_line ? note.run->lined_up : ED_NEVER);
    if (!note.run && ed_view_awaited(session, lane->agent))
        held_up = MIN(held_up, note.since);
    if (note.acting || held_up == ED_NEVER)
        return note;
    note.since = held_up;
    bool has_hope = note.run && !note.in_line; /* it is on its way to something */
    note.stuck =
        note.failures >= STUCK_FAILURES || (!has_hope && now - held_up >= ed_session_ticks_in(session, STUCK_MINUTES));
    return note;
}

/* ---- All of them ---- */

static void find_lowest_need(EdSession *session, EdHead *head) {
    BkProperty need;
    head->need_share = 1;
    for (uint32_t i = 0; ed_view_property(session, head->lane->agent, BK_PROPERTY_NEED, i, &need); i++) {
        double share = need.max > need.min ? (need.value.number - need.min) / (need.max - need.min) : 1;
        if (!head->need || share < head->need_share) {
            head->need = need.name;
            head->need_value = need.value.number;
            head->need_share = share;
        }
    }
}

const EdSpan *ed_partners_run(EdSession *session, BkObjectId agent) {
    BkRunInfo claim;
    const EdAgentLane *lane =
        ed_view_claim(session, agent, 0, &claim) ? ed_history_lane(ed_session_get_history(session), claim.agent) : NULL;
    return lane ? ed_lane_progress(session, lane).run : NULL;
}

GArray *ed_census_take(EdSession *session) {
    const GPtrArray *lanes = ed_session_get_history(session)->lanes;
    GArray *heads = g_array_sized_new(FALSE, FALSE, sizeof(EdHead), lanes->len);
    for (guint i = 0; i < lanes->len; i++) {
        EdHead head = {.lane = lanes->pdata[i]};
        head.definition = ed_view_object(session, head.lane->agent).definition;
        if (!head.definition)
            continue;
        head.progress = ed_lane_progress(session, head.lane);
        const EdSpan *run = head.progress.run ? head.progress.run : ed_partners_run(session, head.lane->agent);
        head.activity = run ? run->deed.activity : NULL;
        find_lowest_need(session, &head);
        head.plights =
            (head.progress.stuck ? ED_PLIGHT_STUCK : 0) | (head.need_share < WANT_SHARE ? ED_PLIGHT_IN_WANT : 0) |
            (head.progress.in_line || (!run && ed_view_awaited(session, head.lane->agent)) ? ED_PLIGHT_WAITING : 0) |
            (run ? 0 : ED_PLIGHT_IDLE);
        g_array_append_val(heads, head);
    }
    return heads;
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int worst_plight(const EdHead *head) {
    return head->plights ? g_bit_nth_lsf(head->plights, -1) : G_MAXINT;
}

static double failed_at(const EdHead *head) {
    return head->progress.last_failure ? (double)head->progress.last_failure->ended : -1;
}

/* The sort is stable, so equals stay in order of age, and rows do not change places for nothing. */
static int compare_heads(gconstpointer first, gconstpointer second, gpointer order) {
    const EdHead *a = first, *b = second;
    switch (GPOINTER_TO_INT(order)) {
    case ED_BY_NAME:
        return strcmp(a->lane->sort_key, b->lane->sort_key);
    case ED_BY_ACTIVITY:
        return g_strcmp0(a->activity, b->activity);
    case ED_BY_NEED:
        return compare_numbers(a->need_share, b->need_share);
    case ED_BY_FAILURE:
        return compare_numbers(failed_at(b), failed_at(a));
    default:
        return compare_numbers(worst_plight(a), worst_plight(b));
    }
}

void ed_census_sort(GArray *heads, EdHeadOrder order) {
    g_array_sort_with_data(heads, compare_heads, GINT_TO_POINTER(order));
}

static int compare_counts(gconstpointer first, gconstpointer second) {
    const EdActivityCount *a = first, *b = second;
    return a->all != b->all ? compare_numbers(b->all, a->all) : g_strcmp0(a->activity, b->activity);
}

GArray *ed_census_activities(const GArray *heads) {
    GArray *counts = g_array_new(FALSE, TRUE, sizeof(EdActivityCount));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL); /* the history's equal texts are one */
    for (guint i = 0; i < heads->len; i++) {
        const EdHead *head = &g_array_index(heads, EdHead, i);
        if (!g_hash_table_contains(places, head->activity))
            g_hash_table_insert(places, (gpointer)head->activity,
                                GUINT_TO_POINTER(g_array_set_size(counts, counts->len + 1)->len - 1));
        EdActivityCount *count =
            &g_array_index(counts, EdActivityCount, GPOINTER_TO_UINT(g_hash_table_lookup(places, head->activity)));
        count->activity = head->activity;
        if (!count->definition && head->progress.run)
            count->definition = head->progress.run->deed.definition;
        count->all++;
        count->acting += head->progress.acting || (head->activity && !head->progress.run);
        count->waiting += (head->plights & ED_PLIGHT_WAITING) != 0;
    }
    g_array_sort(counts, compare_counts);
    return counts;
}
