/* Counts runs from their events: uses, lines, where the time goes, and why things go wrong. */
#include "core/report/tally.h"

#include "core/wording/story.h"

typedef enum Phase { PHASE_WALKING, PHASE_WAITING, PHASE_ACTING } Phase;

/* A run that an agent is in, as the one who does it or as the partner. */
typedef struct Engagement {
    BkObjectId agent, object;
    const EdUse *use;
    Phase phase;
    EdReportRow *line; /* while it stands in one */
    guint64 lined_up;  /* the tick */
} Engagement;

static const char IDLE[] = "idle", WALKING[] = "walking", WAITING[] = "waiting";

/* ---- Time ---- */

static const char *activity_of(const EdThing *agent) {
    if (!agent->engagements || !agent->engagements->len)
        return IDLE;
    const Engagement *now = &g_array_index(agent->engagements, Engagement, agent->engagements->len - 1);
    if (now->phase == PHASE_ACTING)
        return now->use->name;
    return now->phase == PHASE_WALKING && now->agent == agent->id ? WALKING : WAITING;
}

static void book_time(EdThing *agent, guint64 tick) {
    if (tick <= agent->counted || agent->is_gone)
        return;
    const char *activity = activity_of(agent);
    double *ticks = g_hash_table_lookup(agent->kind->time, activity);
    if (!ticks) {
        ticks = g_new0(double, 1);
        g_hash_table_insert(agent->kind->time, (void *)activity, ticks);
    }
    *ticks += (double)(tick - agent->counted);
    agent->counted = tick;
}

static void leave_line(const EdTally *tally, Engagement *run, guint64 tick) {
    double *line = run->line->values, minutes = (double)(tick - run->lined_up) / tally->ticks_per_minute;
    line[ED_LINE_MINUTES] += minutes;
    line[ED_LINE_LONGEST] = MAX(line[ED_LINE_LONGEST], minutes);
    run->line = NULL;
}

void ed_tally_close_time(const EdTally *tally, EdThing *thing, guint64 tick) {
    if (thing->kind->info->is_agent)
        book_time(thing, tick);
    for (guint i = 0; thing->engagements && i < thing->engagements->len; i++)
        if (g_array_index(thing->engagements, Engagement, i).line)
            leave_line(tally, &g_array_index(thing->engagements, Engagement, i), tick);
}

/* Ticks are whole numbers, so the order of adding them makes no difference. */
void ed_tally_share_time(const EdTally *tally) {
    double total = 0;
    GHashTableIter kinds, activities;
    g_hash_table_iter_init(&kinds, tally->kinds);
    for (void *value; g_hash_table_iter_next(&kinds, NULL, &value);) {
        const EdKindTally *kind = value;
        g_hash_table_iter_init(&activities, kind->time);
        for (void *activity, *booked; g_hash_table_iter_next(&activities, &activity, &booked);) {
            double ticks = *(double *)booked;
            *ED_TALLY_ROW(tally, ED_SECTION_TIME_BY_KIND, (char *)kind->id, activity)->values = ticks / kind->lifetime;
            *ED_TALLY_ROW(tally, ED_SECTION_TIME, activity)->values += ticks;
            total += ticks;
        }
    }
    const GPtrArray *rows = tally->figures->sections[ED_SECTION_TIME];
    for (guint i = 0; i < rows->len; i++)
        ((EdReportRow *)rows->pdata[i])->values[0] /= total;
}

/* Moves one party's engagement on. */
static void follow(const EdTally *tally, EdThing *party, const Engagement *run, const BkEvent *event) {
    book_time(party, event->tick);
    if (!party->engagements)
        party->engagements = g_array_new(FALSE, FALSE, sizeof(Engagement));
    if (event->kind == BK_EVENT_CLAIMED) {
        g_array_append_vals(party->engagements, run, 1);
        return;
    }
    for (guint i = party->engagements->len; i--;) {
        Engagement *own = &g_array_index(party->engagements, Engagement, i);
        if (own->agent != run->agent || own->object != run->object || own->use != run->use)
            continue;
        if (own->line && event->kind != BK_EVENT_STARTED && g_strcmp0(ed_event_why(event), "moved") != 0)
            ed_tally_witness(tally, own->line, event)[ED_LINE_LEFT]++;
        if (own->line)
            leave_line(tally, own, event->tick);
        own->line = party->id == run->agent ? run->line : NULL;
        own->lined_up = event->tick;
        if (event->kind == BK_EVENT_LINED_UP || event->kind == BK_EVENT_STARTED)
            own->phase = event->kind == BK_EVENT_STARTED ? PHASE_ACTING : PHASE_WAITING;
        else
            g_array_remove_index(party->engagements, i);
        return;
    }
}

/* ---- Counts ---- */

static void count_cause(const EdTally *tally, const EdUse *use, const BkEvent *event) {
    bool failed = event->kind == BK_EVENT_FAILED;
    EdReportRow *row = ED_TALLY_ROW(tally, failed ? ED_SECTION_FAILURES : ED_SECTION_INTERRUPTIONS, use->name,
                                    (char *)ed_event_why(event), (char *)(failed ? event->node : event->by));
    ed_tally_witness(tally, row, event)[0]++;
}

void ed_tally_run(const EdTally *tally, const BkEvent *event) {
    static const int measures[] = {[BK_EVENT_CLAIMED] = ED_USE_CLAIMED,
                                   [BK_EVENT_STARTED] = ED_USE_STARTED,
                                   [BK_EVENT_FINISHED] = ED_USE_FINISHED,
                                   [BK_EVENT_FAILED] = ED_USE_FAILED,
                                   [BK_EVENT_INTERRUPTED] = ED_USE_INTERRUPTED};
    EdThing *agent = ed_tally_thing(tally, event->agent), *object = ed_tally_thing(tally, event->object);
    if (!agent || !object || !object->counts || !event->interaction)
        return;
    Engagement run = {agent->id, object->id, ed_tally_use(tally, object->kind, event->interaction), PHASE_WALKING,
                      .line = NULL};
    if (event->kind == BK_EVENT_LINED_UP) {
        run.line = ED_TALLY_ROW(tally, ED_SECTION_LINES, (char *)object->label, (char *)object->kind->id);
        run.line->values[ED_LINE_JOINED]++;
    } else {
        object->counts[measures[event->kind]]++;
        run.use->counts[measures[event->kind]]++;
    }
    follow(tally, agent, &run, event);
    if (object != agent && object->kind->info->is_agent)
        follow(tally, object, &run, event);

    if (run.use->gatherings)
        ed_tally_gathering(tally, event);
    if (event->kind == BK_EVENT_STARTED && event->reason)
        ED_TALLY_ROW(tally, ED_SECTION_LADDERS, (char *)event->reason, run.use->name, .priority = event->priority)
            ->values[0]++;
    if (event->kind == BK_EVENT_FAILED || event->kind == BK_EVENT_INTERRUPTED)
        count_cause(tally, run.use, event);
    if (event->kind == BK_EVENT_CLAIMED) {
        object->open_runs++;
    } else if (event->kind >= BK_EVENT_FINISHED && object->open_runs) {
        object->open_runs--;
        ed_tally_forget_if_done(tally, object);
    }
}

void ed_tally_unserved(const EdTally *tally, const BkEvent *event) {
    const EdThing *object = ed_tally_thing(tally, event->object);
    g_autofree char *use =
        g_strconcat(object ? object->kind->id : "", ".", event->interaction ? event->interaction : "", NULL);
    char *request = event->reason ? (char *)event->reason : use;
    ed_tally_witness(tally, ED_TALLY_ROW(tally, ED_SECTION_UNSERVED, request), event)[0]++;
    EdReportRow *row = ED_TALLY_ROW(tally, ED_SECTION_UNSERVED_CAUSES, request, (char *)event->why, object ? use : "");
    ed_tally_witness(tally, row, event)[0]++;
}
