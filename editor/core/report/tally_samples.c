/* Samples what no event tells: needs, tracked attributes, and why searches pass things over. */
#include "core/report/tally.h"

#include <math.h>

enum { SEARCH_SAMPLES = 97 }; /* for each reason; a prime, so that they do not keep falling on one time of day */

/* ---- Needs and attributes ---- */

typedef struct Level {
    EdReportRow *row;
    struct Level *whole; /* of a need of one kind: that of all */
    guint64 last_tick;
    double sums[ED_MOST_MEASURES + ED_SLICES], counts[ED_MOST_MEASURES + ED_SLICES]; /* by measure */
} Level;

typedef struct Sample {
    guint64 tick;
    guint hour, slice;
    BkObjectId object;
} Sample;

static Level *level_of(const EdTally *tally, EdReportRow *row) {
    Level *level = g_hash_table_lookup(tally->levels, row);
    if (!level) {
        level = g_new0(Level, 1);
        level->row = row;
        g_hash_table_insert(tally->levels, row, level);
    }
    return level;
}

static void add_to_mean(Level *level, guint measure, double value) {
    level->sums[measure] += value;
    level->row->values[measure] = level->sums[measure] / ++level->counts[measure];
}

static void add_need(const EdTally *tally, Level *level, const Sample *sample, double value) {
    add_to_mean(level, ED_LEVEL_MEAN, value);
    add_to_mean(level, ED_LEVEL_LOWEST + 1 + sample->hour, value);
    if (value >= level->row->values[ED_LEVEL_LOWEST])
        return;
    level->row->values[ED_LEVEL_LOWEST] = value;
    char label[BK_LABEL_SIZE];
    bk_object_label(tally->world, sample->object, label);
    ed_moment_set(&level->row->example, &(EdMoment){tally->figures->seeds[0], sample->tick, .agent = label});
}

static void sample_needs(const EdTally *tally, const EdKindTally *kind, const Sample *sample) {
    BkProperty need;
    for (guint i = 0; bk_object_property(tally->world, sample->object, BK_PROPERTY_NEED, i, &need, sizeof need); i++) {
        if (i == kind->needs->len) {
            Level *level = level_of(tally, ED_TALLY_ROW(tally, ED_SECTION_NEEDS_BY_KIND, (char *)kind->id,
                                                        (char *)need.name, .min = need.min, .max = need.max));
            level->whole = level_of(
                tally, ED_TALLY_ROW(tally, ED_SECTION_NEEDS, (char *)need.name, .min = need.min, .max = need.max));
            g_ptr_array_add(kind->needs, level);
        }
        Level *level = kind->needs->pdata[i];
        add_need(tally, level, sample, need.value.number);
        add_need(tally, level->whole, sample, need.value.number);
    }
}

static void add_attribute(Level *level, const Sample *sample, double value) {
    double *values = level->row->values;
    if (level->last_tick != sample->tick)
        level->sums[ED_LEVEL_LAST] = level->counts[ED_LEVEL_LAST] = 0;
    level->last_tick = sample->tick;
    add_to_mean(level, ED_LEVEL_MEAN, value);
    add_to_mean(level, ED_LEVEL_LAST, value);
    add_to_mean(level, ED_LEVEL_LAST + 1 + sample->slice, value);
    values[ED_LEVEL_LOWEST] = fmin(values[ED_LEVEL_LOWEST], value);
    values[ED_LEVEL_HIGHEST] = fmax(values[ED_LEVEL_HIGHEST], value);
}

static void sample_attributes(const EdTally *tally, const EdKindTally *kind, const Sample *sample) {
    for (guint i = 0; i < kind->info->tracked->len; i++) {
        char *name = kind->info->tracked->pdata[i];
        if (i == kind->tracked->len)
            g_ptr_array_add(kind->tracked,
                            level_of(tally, ED_TALLY_ROW(tally, ED_SECTION_TRACKED, (char *)kind->id, name)));
        BkValue value = {0};
        if (sample->object)
            bk_object_get(tally->world, sample->object, name, &value);
        else
            bk_world_get(tally->world, name, &value);
        if (value.type == BK_NUMBER || value.type == BK_FLAG)
            add_attribute(kind->tracked->pdata[i], sample, value.type == BK_FLAG ? value.flag : value.number);
    }
}

void ed_tally_sample(const EdTally *tally, guint64 tick, double minutes) {
    Sample sample = {tick, (guint)((guint64)(minutes / 60) % ED_HOURS),
                     (guint)MIN((double)tick * ED_SLICES / (double)MAX(tally->ticks, 1), ED_SLICES - 1), 0};
    sample_attributes(tally, ed_tally_kind(tally, ED_WORLD_KIND), &sample);
    guint kept = 0;
    for (guint i = 0; i < tally->sampled->len; i++) {
        sample.object = g_array_index(tally->sampled, BkObjectId, i);
        const EdThing *thing = ed_tally_thing(tally, sample.object);
        if (!thing || thing->is_gone)
            continue;
        g_array_index(tally->sampled, BkObjectId, kept++) = sample.object;
        sample_attributes(tally, thing->kind, &sample);
        if (tick < tally->ticks) /* a need's sample stands for the time after it */
            sample_needs(tally, thing->kind, &sample);
    }
    g_array_set_size(tally->sampled, kept);
}

/* ---- Searches ---- */

static void count_cause(const EdTally *tally, const BkVerdict *verdict, const char *why, const EdMoment *example) {
    g_autofree char *use = g_strconcat(verdict->definition, ".", verdict->option.interaction, NULL);
    const char *subjects[] = {ed_tally_label(tally, verdict->option.object), use};
    for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
        EdReportRow *row = ED_TALLY_ROW(tally, ED_SECTION_PASSED_OVER, (char *)subjects[i], (char *)why);
        row->values[0]++;
        if (!row->example.seed)
            ed_moment_set(&row->example, example);
    }
}

static void count_causes(const EdTally *tally, const BkExplanation *explanation, EdMoment example) {
    for (uint32_t i = 0; i < explanation->rejected.count; i++) {
        const BkVerdict *verdict = &explanation->rejected.items[i];
        example.text = (char *)verdict->detail;
        if (!g_str_equal(verdict->option.why, "self")) /* true of every agent, and so the cause of nothing */
            count_cause(tally, verdict, verdict->option.why, &example);
    }
    if (!explanation->candidates.count)
        return;
    char label[BK_LABEL_SIZE];
    const BkOption *best = &explanation->candidates.items[0].option;
    g_autofree char *text =
        g_strdup_printf("%s.%s came first", bk_object_label(tally->world, best->object, label), best->interaction);
    example.text = text;
    for (uint32_t i = 1; i < explanation->candidates.count; i++)
        count_cause(tally, &explanation->candidates.items[i], "outranked", &example);
}

void ed_tally_sample_search(void *user, const BkWorld *world, BkObjectId agent, const BkRequest *request) {
    const EdTally *tally = user;
    const char *kind = !request ? NULL : request->reason ? request->reason : request->interaction;
    guint64 *next = g_hash_table_lookup(tally->next_searches, kind ? kind : "");
    if (!next) {
        next = g_new0(guint64, 1);
        g_hash_table_insert(tally->next_searches, g_strdup(kind ? kind : ""), next);
    }
    BkWorldInfo info;
    BkExplanation *explanation = NULL;
    if (bk_world_info(world, &info, sizeof info) != BK_OK || info.tick < *next)
        return;
    *next = info.tick + tally->ticks / SEARCH_SAMPLES + 1;
    if (bk_explain(world, agent, request, &explanation) != BK_OK)
        return;
    char label[BK_LABEL_SIZE];
    bk_object_label(world, agent, label);
    count_causes(tally, explanation, (EdMoment){tally->figures->seeds[0], info.tick, .agent = label});
    bk_explanation_free(explanation);
}
