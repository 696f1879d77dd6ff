/* Counts effects, jobs, gatherings and spoiled goods from their events. */
#include "core/report/tally.h"

/* An effect and the tick since which it is borne, or an item and its count. */
typedef struct Holding {
    const char *id;
    guint64 number;
} Holding;

/* The one with that id; a new one has the number `fresh`. */
static Holding *holding_in(const EdTally *tally, GArray **holdings, const char *id, guint64 fresh) {
    if (!*holdings)
        *holdings = g_array_new(FALSE, FALSE, sizeof(Holding));
    guint index = 0;
    while (index < (*holdings)->len && !g_str_equal(g_array_index(*holdings, Holding, index).id, id))
        index++;
    if (index == (*holdings)->len)
        g_array_append_vals(*holdings, &(Holding){g_string_chunk_insert_const(tally->texts, id), fresh}, 1);
    return &g_array_index(*holdings, Holding, index);
}

/* ---- Effects. Until the end, the share is in ticks. ---- */

static const guint64 NOT_BORNE = G_MAXUINT64;

static EdReportRow *effect_row(const EdTally *tally, const EdThing *bearer, const char *effect) {
    return ED_TALLY_ROW(tally, ED_SECTION_EFFECTS, (char *)bearer->kind->id, (char *)effect,
                        g_hash_table_contains(tally->content->need_effects, effect) ? "need" : "");
}

static void end_effect(const EdTally *tally, const EdThing *bearer, Holding *effect, guint64 tick) {
    if (effect->number != NOT_BORNE)
        effect_row(tally, bearer, effect->id)->values[ED_EFFECT_SHARE] += (double)(tick - effect->number);
    effect->number = NOT_BORNE;
}

void ed_tally_effect(const EdTally *tally, const BkEvent *event) {
    EdThing *bearer = ed_tally_thing(tally, event->object);
    if (!bearer)
        return;
    Holding *effect = holding_in(tally, &bearer->effects, event->effect, NOT_BORNE);
    if (event->kind == BK_EVENT_APPLIED) {
        ed_tally_witness(tally, effect_row(tally, bearer, effect->id), event)[ED_EFFECT_APPLIED]++;
        effect->number = MIN(effect->number, event->tick);
    } else if (!event->count) {
        end_effect(tally, bearer, effect, event->tick);
    }
}

void ed_tally_close_effects(const EdTally *tally, EdThing *thing, guint64 tick) {
    for (guint i = 0; thing->effects && i < thing->effects->len; i++)
        end_effect(tally, thing, &g_array_index(thing->effects, Holding, i), tick);
}

/* ---- Jobs. Until the end, their waits are in ticks. ---- */

typedef struct Job {
    BkJobId id;
    EdReportRow *row;
    guint64 posted;
    bool was_taken;
} Job;

static void end_wait(Job *job, guint64 tick) {
    double *values = job->row->values, ticks = job->was_taken ? 0 : (double)(tick - job->posted);
    values[ED_JOB_MINUTES] += ticks;
    values[ED_JOB_LONGEST] = MAX(values[ED_JOB_LONGEST], ticks);
    job->was_taken = true;
}

void ed_tally_job(const EdTally *tally, const BkEvent *event) {
    if (event->kind == BK_EVENT_POSTED) {
        Job *job = g_new(Job, 1);
        *job = (Job){event->job, ED_TALLY_ROW(tally, ED_SECTION_JOBS, (char *)event->reason), event->tick, false};
        job->row->values[ED_JOB_POSTED]++;
        g_hash_table_replace(tally->jobs, &job->id, job);
        return;
    }
    Job *job = g_hash_table_lookup(tally->jobs, &event->job);
    if (!job || event->kind == BK_EVENT_UNSERVED)
        return;
    end_wait(job, event->tick);
    if (event->kind == BK_EVENT_EXPIRED)
        ed_tally_witness(tally, job->row, event)[ED_JOB_EXPIRED]++;
    else if (event->kind == BK_EVENT_WITHDRAWN)
        job->row->values[ED_JOB_WITHDRAWN]++;
    else if (event->kind == BK_EVENT_FINISHED && g_strcmp0(event->reason, job->row->subject) == 0)
        job->row->values[ED_JOB_DONE]++;
    else
        return;
    g_hash_table_remove(tally->jobs, &event->job);
}

/* ---- Gatherings and goods ---- */

/* All members start in one tick, and are deserted in one. */
void ed_tally_gathering(const EdTally *tally, const BkEvent *event) {
    EdThing *place = ed_tally_thing(tally, event->object);
    const EdUse *use = ed_tally_use(tally, place->kind, event->interaction);
    if (event->kind == BK_EVENT_STARTED) {
        use->gatherings[ED_GATHERING_HELD] += place->gathered != event->tick + 1;
        use->gatherings[ED_GATHERING_MEMBERS]++;
        place->gathered = event->tick + 1;
    } else if (g_strcmp0(event->why, "deserted") == 0 && place->deserted != event->tick + 1) {
        ed_tally_witness(tally, ED_TALLY_ROW(tally, ED_SECTION_GATHERINGS, use->name), event)[ED_GATHERING_DESERTED]++;
        place->deserted = event->tick + 1;
    }
}

void ed_tally_first_stock(const EdTally *tally, EdThing *holder) {
    BkProperty item;
    for (uint32_t i = 0; bk_object_property(tally->world, holder->id, BK_PROPERTY_STOCK, i, &item, sizeof item); i++)
        holding_in(tally, &holder->stock, item.name, (guint64)item.value.number);
}

void ed_tally_stock(const EdTally *tally, const BkEvent *event) {
    EdThing *holder = ed_tally_thing(tally, event->object);
    if (!holder)
        return;
    Holding *item = holding_in(tally, &holder->stock, event->item, 0);
    if (g_strcmp0(event->why, "spoiled") == 0 && event->count < item->number) {
        EdReportRow *row = ED_TALLY_ROW(tally, ED_SECTION_SPOILED, (char *)item->id, (char *)holder->kind->id);
        ed_tally_witness(tally, row, event)[0] += (double)(item->number - event->count);
    }
    item->number = event->count;
}

void ed_tally_close_systems(const EdTally *tally) {
    GHashTableIter jobs;
    g_hash_table_iter_init(&jobs, tally->jobs);
    for (void *job; g_hash_table_iter_next(&jobs, NULL, &job);) {
        end_wait(job, tally->ticks);
        ((Job *)job)->row->values[ED_JOB_WAITING]++;
    }
    const GPtrArray *rows = tally->figures->sections[ED_SECTION_JOBS];
    for (guint i = 0; i < rows->len; i++) {
        double *values = ((EdReportRow *)rows->pdata[i])->values;
        values[ED_JOB_MINUTES] /= tally->ticks_per_minute;
        values[ED_JOB_LONGEST] /= tally->ticks_per_minute;
    }
    rows = tally->figures->sections[ED_SECTION_EFFECTS];
    for (guint i = 0; i < rows->len; i++) {
        const EdReportRow *row = rows->pdata[i];
        row->values[ED_EFFECT_MINUTES] = row->values[ED_EFFECT_SHARE] / tally->ticks_per_minute;
        row->values[ED_EFFECT_SHARE] /= MAX(ed_tally_kind(tally, row->subject)->lifetime, 1);
    }
}
