/* Measures one seed for the balance report. Counts and times come from the events alone; needs and the causes for
 * passing something over are sampled. */
#include "core/report/report_figures.h"

#include "api/inspect.h"
#include "core/base/ids.h"

#include <math.h>

enum {
    NEED_SAMPLE_MINUTES = 5,
    FEWEST_NEED_SAMPLES = 200,
    SEARCH_SAMPLES = 97, /* for each reason; a prime, so that they do not keep falling on one time of day */
    MOST_KINDS_OF_ERROR = 100
};

typedef enum Phase { PHASE_WALKING, PHASE_WAITING, PHASE_ACTING } Phase;

typedef struct Thing Thing;

/* A run that an agent is in, as the one who does it or as the partner. */
typedef struct Engagement {
    const Thing *agent, *object;
    const char *interaction;
    Phase phase;
    guint64 lined_up; /* the tick */
} Engagement;

struct Thing {
    BkObjectId id;
    const char *label, *definition;
    GArray *engagements; /* the innermost last; null unless it is an agent */
    guint64 counted;     /* the tick up to which its time is booked */
};

typedef struct NeedSums {
    double sums[ED_NEED_MEASURES], counts[ED_NEED_MEASURES];
} NeedSums;

typedef struct Measuring {
    const EdReportContent *content;
    BkWorld *world;
    EdReport *figures;
    guint64 ticks;
    double ticks_per_minute;
    GStringChunk *texts;
    GHashTable *things;        /* id -> Thing */
    GPtrArray *agents;         /* of Thing, oldest first */
    GHashTable *needs;         /* EdReportRow -> NeedSums */
    GHashTable *next_searches; /* a kind of request -> the tick from which to sample it again */
} Measuring;

static const char *keep(const Measuring *measuring, const char *text) {
    return g_string_chunk_insert_const(measuring->texts, text ? text : "");
}

static const char *qualified(const Measuring *measuring, const char *definition, const char *interaction) {
    g_autofree char *name = g_strconcat(definition, ".", interaction, NULL);
    return keep(measuring, name);
}

static double *values_of(const Measuring *measuring, EdSection section, const char *subject, const char *part) {
    return ed_report_row(measuring->figures, section, subject, part, 0)->values;
}

/* ---- Who is there ---- */

static void free_thing(void *data) {
    Thing *thing = data;
    g_clear_pointer(&thing->engagements, g_array_unref);
    g_free(thing);
}

/* Gives what is on offer its rows, so that what nobody uses shows as zero. */
static void list_offers(const Measuring *measuring, const Thing *thing) {
    const GArray *offers = g_hash_table_lookup(measuring->content->offers, thing->definition);
    for (guint i = 0; offers && i < offers->len; i++) {
        const EdOffer *offer = &g_array_index(offers, EdOffer, i);
        values_of(measuring, ED_SECTION_OBJECTS, thing->label, thing->definition);
        values_of(measuring, ED_SECTION_INTERACTIONS, thing->definition, offer->interaction);
        if (offer->reason)
            ed_report_row(measuring->figures, ED_SECTION_LADDERS, offer->reason,
                          qualified(measuring, thing->definition, offer->interaction), offer->priority);
    }
}

/* `definition` may be null for an object that still exists. Returns null for one that is unknown. */
static Thing *meet(const Measuring *measuring, BkObjectId id, const char *definition, guint64 tick) {
    Thing *thing = g_hash_table_lookup(measuring->things, &id);
    BkObjectInfo info = {.definition = definition};
    if (thing || !id || (!definition && bk_object_info(measuring->world, id, &info, sizeof info) != BK_OK))
        return thing;
    char label[BK_LABEL_SIZE];
    char *number = strchr(bk_object_label(measuring->world, id, label), '#');
    if (number)
        number[1] = '\0';
    thing = g_new(Thing, 1);
    *thing = (Thing){id, keep(measuring, label), keep(measuring, info.definition), NULL, tick};
    g_hash_table_insert(measuring->things, &thing->id, thing);
    if (g_hash_table_contains(measuring->content->agents, thing->definition)) {
        thing->engagements = g_array_new(FALSE, FALSE, sizeof(Engagement));
        g_ptr_array_add(measuring->agents, thing);
    }
    list_offers(measuring, thing);
    return thing;
}

/* ---- Time ---- */

static void book_time(const Measuring *measuring, Thing *agent, guint64 tick) {
    if (tick <= agent->counted)
        return;
    const char *activity = "idle";
    if (agent->engagements->len) {
        const Engagement *now = &g_array_index(agent->engagements, Engagement, agent->engagements->len - 1);
        if (now->phase == PHASE_ACTING)
            activity = qualified(measuring, now->object->definition, now->interaction);
        else
            activity = now->phase == PHASE_WALKING && now->agent == agent ? "walking" : "waiting";
    }
    values_of(measuring, ED_SECTION_TIME, activity, "")[0] += (double)(tick - agent->counted);
    agent->counted = tick;
}

static void leave_line(const Measuring *measuring, const Engagement *run, guint64 tick, bool served) {
    double *line = values_of(measuring, ED_SECTION_LINES, run->object->label, run->object->definition);
    double minutes = (double)(tick - run->lined_up) / measuring->ticks_per_minute;
    line[ED_LINE_LEFT] += !served;
    line[ED_LINE_MINUTES] += minutes;
    line[ED_LINE_LONGEST] = MAX(line[ED_LINE_LONGEST], minutes);
}

/* Moves one party's engagement on. */
static void follow(const Measuring *measuring, Thing *party, const Engagement *run, const BkEvent *event) {
    book_time(measuring, party, event->tick);
    if (event->kind == BK_EVENT_CLAIMED) {
        g_array_append_vals(party->engagements, run, 1);
        return;
    }
    for (guint i = party->engagements->len; i--;) {
        Engagement *own = &g_array_index(party->engagements, Engagement, i);
        if (own->agent != run->agent || own->object != run->object || own->interaction != run->interaction)
            continue;
        if (own->phase == PHASE_WAITING && party == run->agent)
            leave_line(measuring, own, event->tick, event->kind == BK_EVENT_STARTED);
        own->lined_up = event->tick;
        if (event->kind == BK_EVENT_LINED_UP || event->kind == BK_EVENT_STARTED)
            own->phase = event->kind == BK_EVENT_STARTED ? PHASE_ACTING : PHASE_WAITING;
        else
            g_array_remove_index(party->engagements, i);
        return;
    }
}

/* ---- Events ---- */

static void count_run_event(const Measuring *measuring, const BkEvent *event, int measure) {
    Thing *agent = meet(measuring, event->agent, NULL, event->tick);
    Thing *object = meet(measuring, event->object, NULL, event->tick);
    if (!agent || !agent->engagements || !object)
        return;
    Engagement run = {agent, object, keep(measuring, event->interaction), PHASE_WALKING, 0};
    follow(measuring, agent, &run, event);
    if (object != agent && object->engagements)
        follow(measuring, object, &run, event);

    if (event->kind == BK_EVENT_LINED_UP) {
        values_of(measuring, ED_SECTION_LINES, object->label, object->definition)[ED_LINE_JOINED]++;
        return;
    }
    values_of(measuring, ED_SECTION_OBJECTS, object->label, object->definition)[measure]++;
    values_of(measuring, ED_SECTION_INTERACTIONS, object->definition, run.interaction)[measure]++;
    if (event->kind == BK_EVENT_STARTED && event->reason)
        ed_report_row(measuring->figures, ED_SECTION_LADDERS, event->reason,
                      qualified(measuring, object->definition, run.interaction), event->priority)
            ->values[0]++;
}

static void count_unserved(const Measuring *measuring, const BkEvent *event) {
    const Thing *object = meet(measuring, event->object, NULL, event->tick);
    const char *request =
        event->reason ? event->reason
                      : qualified(measuring, object ? object->definition : "", keep(measuring, event->interaction));
    values_of(measuring, ED_SECTION_UNSERVED, request, "")[0]++;
}

static void count_departure(const Measuring *measuring, const BkEvent *event) {
    Thing *thing = meet(measuring, event->object, event->text, event->tick);
    if (thing && thing->engagements) {
        book_time(measuring, thing, event->tick);
        thing->counted = G_MAXUINT64;
        g_ptr_array_remove(measuring->agents, thing);
    }
}

static void count_event(const Measuring *measuring, const BkEvent *event) {
    static const int measures[] = {[BK_EVENT_CLAIMED] = ED_USE_CLAIMED,
                                   [BK_EVENT_STARTED] = ED_USE_STARTED,
                                   [BK_EVENT_FINISHED] = ED_USE_FINISHED,
                                   [BK_EVENT_FAILED] = ED_USE_FAILED,
                                   [BK_EVENT_INTERRUPTED] = ED_USE_INTERRUPTED};
    if (event->kind >= BK_EVENT_CLAIMED && event->kind <= BK_EVENT_INTERRUPTED) {
        count_run_event(measuring, event, measures[event->kind]);
    } else if (event->kind == BK_EVENT_UNSERVED) {
        count_unserved(measuring, event);
    } else if (event->kind == BK_EVENT_CREATED) {
        meet(measuring, event->object, event->text, event->tick);
    } else if (event->kind == BK_EVENT_DESTROYED) {
        count_departure(measuring, event);
    } else if (event->kind == BK_EVENT_ERROR) {
        bool is_full = measuring->figures->sections[ED_SECTION_ERRORS]->len >= MOST_KINDS_OF_ERROR;
        values_of(measuring, ED_SECTION_ERRORS, is_full ? "further errors" : keep(measuring, event->text), "")[0]++;
    }
}

/* ---- Samples ---- */

static void sample_need(const Measuring *measuring, const BkProperty *need, guint hour) {
    EdReportRow *row = ed_report_row(measuring->figures, ED_SECTION_NEEDS, need->name, "", 0);
    NeedSums *sums = g_hash_table_lookup(measuring->needs, row);
    if (!sums) {
        sums = g_new0(NeedSums, 1);
        g_hash_table_insert(measuring->needs, row, sums);
        row->min = need->min;
        row->max = need->max;
    }
    row->values[ED_NEED_LOWEST] = fmin(row->values[ED_NEED_LOWEST], need->value.number);
    const guint measures[] = {ED_NEED_MEAN, ED_NEED_BY_HOUR + hour};
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        sums->sums[measures[i]] += need->value.number;
        row->values[measures[i]] = sums->sums[measures[i]] / ++sums->counts[measures[i]];
    }
}

static void sample_needs(const Measuring *measuring, double minutes) {
    guint hour = (guint)((guint64)(minutes / 60) % 24);
    for (guint a = 0; a < measuring->agents->len; a++) {
        BkObjectId agent = ((const Thing *)measuring->agents->pdata[a])->id;
        BkProperty need;
        for (uint32_t i = 0; bk_object_property(measuring->world, agent, BK_PROPERTY_NEED, i, &need, sizeof need); i++)
            sample_need(measuring, &need, hour);
    }
}

static void count_cause(const Measuring *measuring, const BkVerdict *verdict, const char *why, const char *example) {
    char label[BK_LABEL_SIZE];
    char *number = strchr(bk_object_label(measuring->world, verdict->option.object, label), '#');
    if (number)
        number[1] = '\0';
    const char *subjects[] = {label, qualified(measuring, verdict->definition, verdict->option.interaction)};
    for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
        EdReportRow *row = ed_report_row(measuring->figures, ED_SECTION_CAUSES, subjects[i], why, 0);
        row->values[0]++;
        if (!row->example)
            row->example = g_strdup(example);
    }
}

static void count_causes(const Measuring *measuring, const BkExplanation *explanation) {
    for (uint32_t i = 0; i < explanation->rejected.count; i++) {
        const BkVerdict *verdict = &explanation->rejected.items[i];
        if (!g_str_equal(verdict->option.why, "self")) /* true of every agent, and so the cause of nothing */
            count_cause(measuring, verdict, verdict->option.why, verdict->detail);
    }
    if (!explanation->candidates.count)
        return;
    char label[BK_LABEL_SIZE];
    const BkOption *best = &explanation->candidates.items[0].option;
    g_autofree char *example =
        g_strdup_printf("%s.%s came first", bk_object_label(measuring->world, best->object, label), best->interaction);
    for (uint32_t i = 1; i < explanation->candidates.count; i++)
        count_cause(measuring, &explanation->candidates.items[i], "outranked", example);
}

static void sample_search(void *user, const BkWorld *world, BkObjectId agent, const BkRequest *request) {
    const Measuring *measuring = user;
    const char *kind = !request ? NULL : request->reason ? request->reason : request->interaction;
    guint64 *next = g_hash_table_lookup(measuring->next_searches, keep(measuring, kind));
    if (!next) {
        next = g_new0(guint64, 1);
        g_hash_table_insert(measuring->next_searches, (void *)keep(measuring, kind), next);
    }
    BkWorldInfo info;
    BkExplanation *explanation = NULL;
    if (bk_world_info(world, &info, sizeof info) != BK_OK || info.tick < *next)
        return;
    *next = info.tick + measuring->ticks / SEARCH_SAMPLES + 1;
    if (bk_explain(world, agent, request, &explanation) != BK_OK)
        return;
    count_causes(measuring, explanation);
    bk_explanation_free(explanation);
}

/* ---- The run ---- */

/* Books what is still under way, and turns ticks into shares. */
static void finish(const Measuring *measuring) {
    for (guint a = 0; a < measuring->agents->len; a++) {
        Thing *agent = measuring->agents->pdata[a];
        book_time(measuring, agent, measuring->ticks);
        for (guint i = 0; i < agent->engagements->len; i++) {
            const Engagement *run = &g_array_index(agent->engagements, Engagement, i);
            if (run->phase == PHASE_WAITING && run->agent == agent)
                leave_line(measuring, run, measuring->ticks, true);
        }
    }
    const GPtrArray *rows = measuring->figures->sections[ED_SECTION_TIME];
    double total = 0;
    for (guint i = 0; i < rows->len; i++)
        total += ((EdReportRow *)rows->pdata[i])->values[0];
    for (guint i = 0; i < rows->len; i++)
        ((EdReportRow *)rows->pdata[i])->values[0] /= total;
}

static bool play(Measuring *measuring, const EdProgress *progress, GError **error) {
    BkWorld *world = measuring->world;
    BkWorldInfo info = {0};
    bk_world_info(world, &info, sizeof info);
    measuring->ticks_per_minute = info.ticks_per_minute;
    bk_world_set_tracer(world, &(BkTracer){.before_search = sample_search, .user = measuring});
    guint64 stride = MIN(measuring->ticks / FEWEST_NEED_SAMPLES, bk_world_ticks(world, NEED_SAMPLE_MINUTES));
    stride = MAX(stride, 1);
    for (guint64 now = 0;;) {
        BkEvent event;
        while (bk_world_next_event(world, &event, sizeof event))
            count_event(measuring, &event);
        if (now == measuring->ticks)
            return true;
        if (now % stride == 0) {
            sample_needs(measuring, info.minutes + (double)now / measuring->ticks_per_minute);
            if (!ed_progress_step(progress, (double)now / (double)measuring->ticks)) {
                g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "the report was cancelled");
                return false;
            }
        }
        /* One tick at a time, as a longer step of a large world may drop events. */
        if (bk_world_step(world, 1) != BK_OK) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "the world stopped: %s", bk_world_error(world));
            return false;
        }
        now++;
    }
}

EdReport *ed_report_measure(const EdReportContent *content, const EdReportOptions *options, guint64 seed,
                            const EdProgress *progress, GError **error) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = options->scene;
    def.seed = seed;
    BkWorld *world = NULL;
    BkResult result = bk_world_create(content->library, &def, &world);
    if (result != BK_OK) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s cannot start the scene '%s': %s", content->title,
                    options->scene, bk_result_text(result));
        return NULL;
    }
    Measuring measuring = {
        .content = content,
        .world = world,
        .figures = ed_report_new(1),
        .ticks = bk_world_ticks(world, options->minutes),
        .texts = g_string_chunk_new(4096),
        .things = g_hash_table_new_full(ed_id_hash, g_int64_equal, NULL, free_thing),
        .agents = g_ptr_array_new(),
        .needs = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .next_searches = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    if (play(&measuring, progress, error))
        finish(&measuring);
    else
        g_clear_pointer(&measuring.figures, ed_report_free);
    bk_world_destroy(world);
    g_hash_table_unref(measuring.next_searches);
    g_hash_table_unref(measuring.needs);
    g_ptr_array_unref(measuring.agents);
    g_hash_table_unref(measuring.things);
    g_string_chunk_free(measuring.texts);
    return measuring.figures;
}
