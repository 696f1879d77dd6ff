/* History: a bounded memory of what happened in a world, for the log, the lanes and the plots of needs. */
#include "core/session/history.h"

#include "core/base/ids.h"
#include "core/wording/causes.h"
#include "core/wording/story.h"
#include "core/world/objects.h"

enum { MIN_SPANS_IN_LANE = 32, MAX_OPEN_SEARCH = 256, MOST_SIGNALS_A_TICK = 64 };

/* The same few names come up again and again, so they are shared; unlike g_intern_string(), these are freed. */
static char *share(const char *text) {
    return text ? g_ref_string_new_intern(text) : NULL;
}

static char *share_and_free(char *text) {
    char *shared = share(text);
    g_free(text);
    return shared;
}

static char *share_again(char *shared) {
    return shared ? g_ref_string_acquire(shared) : NULL;
}

static void unshare(char **shared) {
    g_clear_pointer(shared, g_ref_string_release);
}

void ed_deed_copy(EdDeed *to, const EdDeed *from) {
    *to = (EdDeed){from->agent,
                   from->object,
                   share_again(from->definition),
                   share_again(from->interaction),
                   share_again(from->reason),
                   share_again(from->activity),
                   share_again(from->object_name),
                   from->is_job};
}

void ed_deed_clear(EdDeed *deed) {
    unshare(&deed->object_name);
    unshare(&deed->definition);
    unshare(&deed->interaction);
    unshare(&deed->reason);
    unshare(&deed->activity);
}

static void clear_trouble(gpointer data) {
    EdTrouble *trouble = data;
    char **texts[] = {&trouble->why,
                      &trouble->graph,
                      &trouble->node,
                      &trouble->field,
                      &trouble->by,
                      &trouble->agent,
                      &trouble->agent_definition,
                      &trouble->holder_definition,
                      &trouble->words};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        unshare(texts[i]);
}

static EdTrouble *hold_trouble(EdTrouble *trouble) {
    return trouble ? g_rc_box_acquire(trouble) : NULL;
}

static void drop_trouble(EdTrouble **trouble) {
    if (*trouble)
        g_rc_box_release_full(g_steal_pointer(trouble), clear_trouble);
}

void ed_log_entry_copy(EdLogEntry *to, const EdLogEntry *from) {
    *to = (EdLogEntry){
        from->tick, from->kind, {0}, share_again(from->sentence), share_again(from->said), hold_trouble(from->trouble)};
    ed_deed_copy(&to->deed, &from->deed);
}

void ed_log_entry_clear(EdLogEntry *entry) {
    ed_deed_clear(&entry->deed);
    unshare(&entry->sentence);
    unshare(&entry->said);
    drop_trouble(&entry->trouble);
}

static void clear_span(gpointer data) {
    ed_deed_clear(&((EdSpan *)data)->deed);
    drop_trouble(&((EdSpan *)data)->trouble);
}

static GArray *array_new(guint size, GDestroyNotify clear) {
    GArray *array = g_array_new(FALSE, FALSE, size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void free_lane(gpointer data) {
    EdAgentLane *lane = data;
    unshare(&lane->name);
    g_free(lane->sort_key);
    g_array_unref(lane->spans);
    g_array_unref(lane->misses);

    g_free(lane);
}

EdHistory *ed_history_new(void) {
    EdHistory *history = g_new0(EdHistory, 1);
    history->log = array_new(sizeof(EdLogEntry), (GDestroyNotify)ed_log_entry_clear);
    history->lanes = g_ptr_array_new_with_free_func(free_lane);
    history->lane_of_agent = g_hash_table_new(ed_id_hash, g_int64_equal);
    history->from = ED_NEVER;
    history->plots = ed_plots_new();
    history->signals = array_new(sizeof(EdSentSignal), NULL);
    return history;
}

void ed_history_free(EdHistory *history) {
    g_hash_table_unref(history->lane_of_agent);
    g_ptr_array_unref(history->lanes);
    g_array_unref(history->log);
    g_array_unref(history->signals);
    ed_plots_free(history->plots);
    g_free(history);
}

/* ---- Lanes ---- */

const EdAgentLane *ed_history_lane(const EdHistory *history, BkObjectId agent) {
    return g_hash_table_lookup(history->lane_of_agent, &agent);
}

static EdAgentLane *find_or_add_lane(EdHistory *history, const BkWorld *world, BkObjectId agent, uint64_t tick) {
    EdAgentLane *lane = g_hash_table_lookup(history->lane_of_agent, &agent);
    BkObjectInfo info;
    if (lane || bk_object_info(world, agent, &info, sizeof info) != BK_OK || !info.is_agent)
        return lane;
    lane = g_new0(EdAgentLane, 1);
    *lane = (EdAgentLane){agent,
                          share_and_free(ed_object_name(world, agent)),
                          NULL,
                          history->lanes_made++,
                          tick,
                          ED_NEVER,
                          array_new(sizeof(EdSpan), clear_span),
                          array_new(sizeof(EdSpan), clear_span),
                          0};
    lane->sort_key = g_utf8_collate_key_for_filename(lane->name, -1);
    g_ptr_array_add(history->lanes, lane);
    g_hash_table_insert(history->lane_of_agent, &lane->agent, lane);
    return lane;
}

static void remove_lane(EdHistory *history, guint index) {
    EdAgentLane *lane = history->lanes->pdata[index];
    g_hash_table_remove(history->lane_of_agent, &lane->agent);
    g_ptr_array_remove_index(history->lanes, index);
}

static void forget_gone_lanes(EdHistory *history) {
    guint gone = 0;
    for (guint i = history->lanes->len; i-- > 0;)
        if (((EdAgentLane *)history->lanes->pdata[i])->vanished != ED_NEVER && ++gone > ED_MAX_GONE_LANES)
            remove_lane(history, i);
}

static EdSpan *span_at(const EdAgentLane *lane, guint index) {
    return &g_array_index(lane->spans, EdSpan, index);
}

/* The innermost run that has not ended; with a `deed`, the innermost such run of that interaction. */
static EdSpan *open_span(const EdAgentLane *lane, const EdDeed *deed) {
    for (guint i = lane->spans->len; i-- > 0 && lane->spans->len - i < MAX_OPEN_SEARCH;) {
        EdSpan *span = span_at(lane, i);
        if (span->ended == ED_NEVER &&
            (!deed || (span->deed.object == deed->object && span->deed.interaction == deed->interaction)))
            return span;
    }
    return NULL;
}

static void make_room(const EdHistory *history, GArray *spans) {
    guint room = MAX(ED_MAX_SPANS / history->lanes->len, MIN_SPANS_IN_LANE);
    if (spans->len >= room)
        g_array_remove_range(spans, 0, spans->len - room * 3 / 4);
}

static void add_miss(const EdHistory *history, EdAgentLane *lane, const EdLogEntry *entry) {
    make_room(history, lane->misses);
    EdSpan miss = {entry->tick, ED_NEVER, ED_NEVER, entry->tick, entry->kind, 0, {0}, hold_trouble(entry->trouble),
                   false};
    ed_deed_copy(&miss.deed, &entry->deed);
    g_array_append_val(lane->misses, miss);
}

static EdSpan *begin_span(const EdHistory *history, EdAgentLane *lane, const EdLogEntry *entry) {
    guint before = lane->spans->len;
    make_room(history, lane->spans);
    if (lane->spans->len < before)
        lane->whole_from = span_at(lane, 0)->decided;
    const EdSpan *outer = open_span(lane, NULL);
    EdSpan span = {.decided = entry->tick, .lined_up = ED_NEVER, .started = ED_NEVER, .ended = ED_NEVER};
    span.depth = outer ? outer->depth + 1 : 0;
    ed_deed_copy(&span.deed, &entry->deed);
    g_array_append_val(lane->spans, span);
    return span_at(lane, lane->spans->len - 1);
}

/* An interrupting run claims its object before the old run ends, so at first it seems to lie inside it. */
static void lift_later_spans(EdAgentLane *lane, EdSpan *ended) {
    for (EdSpan *span = ended + 1; span < span_at(lane, 0) + lane->spans->len; span++)
        if (span->ended == ED_NEVER && span->depth > ended->depth)
            span->depth--;
}

static void follow_run(const EdHistory *history, EdAgentLane *lane, const EdLogEntry *entry) {
    EdSpan *span = open_span(lane, &entry->deed);
    switch (entry->kind) {
    case BK_EVENT_CLAIMED:
        begin_span(history, lane, entry);
        break;
    case BK_EVENT_LINED_UP:
        if (span)
            span->lined_up = MIN(span->lined_up, entry->tick);
        break;
    case BK_EVENT_UNSERVED:
        add_miss(history, lane, entry);
        break;
    case BK_EVENT_STARTED:
        (span ? span : begin_span(history, lane, entry))->started = entry->tick;
        break;
    case BK_EVENT_FINISHED:
    case BK_EVENT_FAILED:
    case BK_EVENT_INTERRUPTED:
        if (span) {
            span->ended = entry->tick;
            span->outcome = entry->kind;
            span->trouble = hold_trouble(entry->trouble);
            lift_later_spans(lane, span);
        }
        break;
    default:
        break;
    }
}

const EdSpan *ed_lane_span_at(const EdAgentLane *lane, uint64_t tick) {
    for (guint i = lane ? lane->spans->len : 0; i-- > 0;)
        if (span_at(lane, i)->decided <= tick && span_at(lane, i)->depth == 0)
            return span_at(lane, i);
    return NULL;
}

static const EdSpan *find_decided(const GArray *spans, uint64_t tick, const EdDeed *deed) {
    for (guint i = spans->len; i-- > 0;) {
        const EdSpan *span = &g_array_index(spans, EdSpan, i);
        if (span->decided == tick && span->deed.object == deed->object && span->deed.interaction == deed->interaction &&
            span->deed.reason == deed->reason)
            return span;
    }
    return NULL;
}

const EdSpan *ed_lane_find(const EdAgentLane *lane, uint64_t tick, const EdDeed *deed) {
    const EdSpan *run = lane ? find_decided(lane->spans, tick, deed) : NULL;
    return run || !lane ? run : find_decided(lane->misses, tick, deed);
}

const char *ed_outcome_words(int32_t kind) {
    return kind == BK_EVENT_FINISHED      ? "Finished"
           : kind == BK_EVENT_INTERRUPTED ? "Interrupted"
           : kind == BK_EVENT_UNSERVED    ? "Found no way"
                                          : "Failed";
}

/* ---- Events ---- */

static EdDeed deed_of(const BkWorld *world, const BkEvent *event) {
    EdDeed deed = {.agent = event->agent,
                   .object = event->object,
                   .interaction = share(event->interaction),
                   .reason = share(event->reason),
                   .is_job = event->job != 0};
    if (event->interaction) {
        deed.definition = share(ed_object_info(world, event->object).definition);
        deed.activity = share_and_free(ed_story_interaction(world, event->object, event->interaction));
        deed.object_name = share_and_free(ed_object_name(world, event->object));
    }
    return deed;
}

static EdTrouble *trouble_of(const BkWorld *world, const BkEvent *event) {
    if (event->kind != BK_EVENT_FAILED && event->kind != BK_EVENT_INTERRUPTED && event->kind != BK_EVENT_UNSERVED &&
        event->kind != BK_EVENT_ERROR && event->kind != BK_EVENT_DROPPED && event->kind != BK_EVENT_EXPIRED)
        return NULL;
    if (g_strcmp0(ed_event_why(event), "moved") == 0)
        return NULL;
    BkObjectInfo agent = ed_object_info(world, event->agent);
    EdTrouble trouble = {share(event->why ? event->why : bk_event_name(event->kind)),
                         share(event->graph),
                         share(event->node),
                         share(event->field),
                         share(event->by),
                         share(agent.name),
                         share(agent.definition),
                         share(ed_object_info(world, event->holder).definition),
                         NULL};
    g_autofree char *cause = ed_event_cause(world, event);
    trouble.words = share_and_free(ed_with_quotes(cause         ? cause
                                                  : event->text ? event->text
                                                                : ed_cause(trouble.why).words));
    return g_rc_box_dup(sizeof trouble, &trouble);
}

/* Forgets the older half, but for as much of its trouble as fills a quarter of the log. */
static void shorten_log(GArray *log) {
    EdLogEntry *entries = &g_array_index(log, EdLogEntry, 0);
    guint half = log->len / 2, first_kept = half;
    for (guint i = half; i-- > 0 && first_kept > half / 2;) {
        if (!entries[i].trouble)
            continue;
        EdLogEntry kept = entries[i];
        entries[i] = entries[--first_kept];
        entries[first_kept] = kept;
    }
    g_array_remove_range(log, 0, first_kept);
}

static void add_entry(EdHistory *history, const EdLogEntry *entry) {
    if (history->log->len >= ED_MAX_LOG_ENTRIES)
        shorten_log(history->log);
    g_array_append_vals(history->log, entry, 1);
    history->revision++;
}

static void note_signal(EdHistory *history, const BkWorld *world, uint32_t index, EdSentSignal *sent) {
    for (uint32_t i = 0; i < MIN(sent->info.receivers, ED_MAX_RECEIVERS); i++)
        sent->receivers[i] = bk_signal_receiver(world, index, i);
    sent->info.signal = g_intern_string(sent->info.signal);
    if (history->signals->len >= ED_MAX_SIGNALS)
        g_array_remove_range(history->signals, 0, ED_MAX_SIGNALS / 2);
    g_array_append_vals(history->signals, sent, 1);
    g_autofree char *who = sent->info.sender ? ed_story_agent(world, sent->info.sender) : g_strdup("The scene");
    g_autofree char *name = ed_story_name(bk_world_library(world), "signal", sent->info.signal);
    char *sentence = sent->info.receivers
                         ? g_strdup_printf("%s sends “%s”, which reaches %u", who, name, sent->info.receivers)
                         : g_strdup_printf("%s sends “%s”, which reaches nobody", who, name);
    add_entry(history, &(EdLogEntry){.tick = sent->tick,
                                     .kind = ED_EVENT_SENT,
                                     .deed = {.agent = sent->info.sender, .object = sent->info.to},
                                     .sentence = share_and_free(sentence)});
}

static void note_event(EdHistory *history, const BkWorld *world, const BkEvent *event, uint64_t tick) {
    g_autofree char *sentence = ed_story_sentence(world, event);
    EdLogEntry entry = {tick,
                        event->kind,
                        deed_of(world, event),
                        share_and_free(ed_with_quotes(sentence)),
                        share(event->kind == BK_EVENT_SAID ? event->text : NULL),
                        trouble_of(world, event)};
    add_entry(history, &entry);

    bool comes_or_goes = event->kind == BK_EVENT_CREATED || event->kind == BK_EVENT_DESTROYED;
    EdAgentLane *lane = find_or_add_lane(history, world, comes_or_goes ? event->object : event->agent, tick);
    if (lane && event->kind == BK_EVENT_DESTROYED) {
        lane->vanished = tick;
        forget_gone_lanes(history);
    } else if (lane) {
        follow_run(history, lane, &entry);
    }
}

/* The end of a run implies its release, and the scene's own placements are plain to see. */
static bool is_news(const BkEvent *event, uint64_t tick) {
    return event->kind != BK_EVENT_RELEASED && (event->kind != BK_EVENT_CREATED || tick > 0);
}

static void note_runs(EdHistory *history, const BkWorld *world, EdAgentLane *lane, uint64_t tick) {
    BkRunInfo run;
    lane->vanished = ED_NEVER;
    for (uint32_t i = 0; bk_agent_run(world, lane->agent, i, &run); i++) {
        if (!run.interaction || run.phase == BK_RUN_HELD)
            continue;
        BkEvent event = {
            .agent = run.agent, .object = run.object, .interaction = run.interaction, .reason = run.reason};
        EdLogEntry entry = {.tick = tick, .deed = deed_of(world, &event)};
        EdSpan *span = begin_span(history, lane, &entry);
        span->is_older = true;
        span->lined_up = run.phase == BK_RUN_IN_LINE ? tick : ED_NEVER;
        span->started = run.phase == BK_RUN_ACTING ? tick : ED_NEVER;
        ed_log_entry_clear(&entry);
    }
}

void ed_history_pick_up(EdHistory *history, const BkWorld *world, uint64_t tick) {
    for (guint i = 0; i < history->lanes->len; i++) {
        EdAgentLane *lane = history->lanes->pdata[i];
        for (EdSpan *span; (span = open_span(lane, NULL));) {
            span->ended = MAX(history->until, span->decided);
            span->outcome = BK_EVENT_INTERRUPTED;
        }
        lane->vanished = MIN(lane->vanished, tick);
    }
    g_autoptr(GArray) objects = ed_world_objects(world);
    for (guint i = 0; i < objects->len; i++) { /* whoever comes later comes with an event */
        EdAgentLane *lane = find_or_add_lane(history, world, g_array_index(objects, BkObjectId, i), tick);
        if (lane)
            note_runs(history, world, lane, tick);
    }
    forget_gone_lanes(history);
    history->from = MIN(history->from, tick);
    history->until = tick;
    history->revision++;
}

void ed_history_record(EdHistory *history, BkWorld *world, const EdVersion *version, uint64_t tick) {
    ed_plots_sample(history->plots, world, version, tick);
    history->until = tick;
    BkEvent event;
    while (bk_world_next_event(world, &event, sizeof event))
        if (is_news(&event, tick))
            note_event(history, world, &event, tick);
    EdSentSignal sent = {.tick = tick};
    for (uint32_t i = 0;
         tick > history->signals_tick && i < MOST_SIGNALS_A_TICK && bk_world_signal(world, i, &sent.info); i++)
        note_signal(history, world, i, &sent);
    history->signals_tick = tick;
}

/* ---- Branching ---- */

static void cut_lane(EdAgentLane *lane, uint64_t tick) {
    while (lane->spans->len > 0 && span_at(lane, lane->spans->len - 1)->decided > tick)
        g_array_set_size(lane->spans, lane->spans->len - 1);
    for (guint i = 0; i < lane->spans->len; i++) {
        EdSpan *span = span_at(lane, i);
        span->lined_up = span->lined_up > tick ? ED_NEVER : span->lined_up;
        span->started = span->started > tick ? ED_NEVER : span->started;
        span->ended = span->ended > tick ? ED_NEVER : span->ended;
        if (span->ended == ED_NEVER)
            drop_trouble(&span->trouble);
    }
    while (lane->misses->len > 0 && g_array_index(lane->misses, EdSpan, lane->misses->len - 1).decided > tick)
        g_array_set_size(lane->misses, lane->misses->len - 1);

    lane->vanished = lane->vanished > tick ? ED_NEVER : lane->vanished;
}

guint ed_history_count_until(const EdHistory *history, uint64_t tick) {
    guint low = 0, high = history->log->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(history->log, EdLogEntry, middle).tick > tick)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void ed_history_cut(EdHistory *history, uint64_t tick) {
    g_array_set_size(history->log, ed_history_count_until(history, tick));
    for (guint i = history->lanes->len; i-- > 0;) {
        EdAgentLane *lane = history->lanes->pdata[i];
        if (lane->appeared > tick)
            remove_lane(history, i);
        else
            cut_lane(lane, tick);
    }
    ed_plots_cut(history->plots, tick);
    while (history->signals->len > 0 &&
           g_array_index(history->signals, EdSentSignal, history->signals->len - 1).tick > tick)
        g_array_set_size(history->signals, history->signals->len - 1);
    history->until = history->signals_tick = tick;
    history->revision++;
}
