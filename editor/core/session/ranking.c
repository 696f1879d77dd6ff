/* A ranking made short. */
#include "core/session/ranking.h"

#include "core/wording/causes.h"

#include <math.h>

enum { LEAST_GROUP = 3 };

/* ---- Groups ---- */

static void add_single(GPtrArray *groups, EdWhyRow *row) {
    GPtrArray *single = g_ptr_array_new();
    g_ptr_array_add(single, row);
    g_ptr_array_add(groups, single);
}

static guint hash_row(gconstpointer data) {
    const BkVerdict *verdict = &((const EdWhyRow *)data)->verdict;
    return g_str_hash(verdict->definition) * 31 + g_str_hash(verdict->option.interaction);
}

static gboolean are_alike(gconstpointer first, gconstpointer second) {
    const EdWhyRow *a = first, *b = second;
    return g_str_equal(a->verdict.definition, b->verdict.definition) &&
           g_str_equal(a->verdict.option.interaction, b->verdict.option.interaction) &&
           g_strcmp0(a->verdict.option.why, b->verdict.option.why) == 0 &&
           (a->cause || a->verdict.option.priority == b->verdict.option.priority);
}

GPtrArray *ed_ranking_groups(const EdWhy *why) {
    g_autoptr(GHashTable) alike = g_hash_table_new_full(hash_row, are_alike, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < why->row_count; i++) {
        if (!g_hash_table_contains(alike, &why->rows[i]))
            g_hash_table_insert(alike, &why->rows[i], g_ptr_array_new());
        GPtrArray *group = g_hash_table_lookup(alike, &why->rows[i]);
        if (!why->rows[i].chosen || group->len == 0)
            g_ptr_array_add(group, &why->rows[i]);
    }
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < why->row_count; i++) {
        GPtrArray *group = g_hash_table_lookup(alike, &why->rows[i]);
        if (group->len < LEAST_GROUP || (why->rows[i].chosen && group->pdata[0] != &why->rows[i]))
            add_single(groups, &why->rows[i]);
        else if (group->pdata[0] == &why->rows[i])
            g_ptr_array_add(groups, g_ptr_array_ref(group));
    }
    return groups;
}

char *ed_ranking_object_name(const EdWhy *why, const EdWhyRow *row) {
    for (guint i = 0; i < why->row_count; i++)
        if (why->rows[i].verdict.option.object != row->verdict.option.object &&
            g_str_equal(why->rows[i].object_name, row->object_name))
            return g_strdup_printf("%s (%s)", row->object_name, row->label);
    return g_strdup(row->object_name);
}

/* ---- What decided ---- */

static double to_tenth(double number) {
    return round(number * 10) / 10 + 0.0;
}

static char *rival_name(const EdWhy *why, const EdWhyRow *winner, const EdWhyRow *rival) {
    return g_str_equal(winner->activity, rival->activity) ? ed_ranking_object_name(why, rival)
                                                          : g_strdup_printf("“%s”", rival->activity);
}

static char *describe_nearness(const BkOption *winner, const BkOption *rival, const char *name) {
    return g_strdup_printf("Nearer than %s: %g away against %g", name, to_tenth(winner->distance),
                           to_tenth(rival->distance));
}

static char *decide_by_reason(const BkOption *winner, const BkOption *rival, const char *name) {
    if (winner->priority != rival->priority)
        return g_strdup_printf("Higher priority than %s: %d against %d", name, winner->priority, rival->priority);
    if (winner->distance < rival->distance)
        return describe_nearness(winner, rival, name);
    if (winner->distance > rival->distance)
        return g_strdup_printf("Further than %s, but sooner done, counting lines and the walk on", name);
    return g_strdup_printf("As good and as near as %s, and placed earlier", name);
}

static const char *best_need(const EdWhyRow *row) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < row->verdict.gain_count; i++)
        best = row->verdict.gains[i].gain > row->verdict.gains[best].gain ? i : best;
    return row->verdict.gain_count ? row->gain_names[best] : "needs";
}

static double ratio(double winner, double rival) {
    return rival > 0 ? winner / rival : winner > 0 ? INFINITY : 1;
}

/* All that effects multiply the whole score by. */
static double favour_of(const BkVerdict *verdict) {
    double times = 1;
    for (uint32_t i = 0; i < verdict->factor_count; i++)
        times *= verdict->factors[i].need ? 1 : verdict->factors[i].times;
    return times;
}

static char *describe_favour(const EdWhyRow *winner, const EdWhyRow *rival, const char *name) {
    for (uint32_t i = 0; i < winner->verdict.factor_count; i++)
        if (!winner->verdict.factors[i].need && winner->verdict.factors[i].times > 1)
            return g_strdup_printf("“%s” favours it over %s: ×%g", winner->factor_names[i], name,
                                   winner->verdict.factors[i].times);
    for (uint32_t i = 0; i < rival->verdict.factor_count; i++)
        if (!rival->verdict.factors[i].need && rival->verdict.factors[i].times < 1)
            return g_strdup_printf("“%s” counts against %s: ×%g", rival->factor_names[i], name,
                                   rival->verdict.factors[i].times);
    return NULL;
}

/* A score is a product, so what decided is the factor in which the winner leads by most. */
static char *decide_by_score(const EdWhyRow *winner, const EdWhyRow *rival, const char *name) {
    const BkVerdict *a = &winner->verdict, *b = &rival->verdict;
    double favour = ratio(favour_of(a), favour_of(b)), gain = ratio(a->gain, b->gain) / favour,
           weight = ratio(a->weight, b->weight);
    double nearness = ratio(1 + b->attenuation * b->option.distance, 1 + a->attenuation * a->option.distance);
    if (a->option.score == b->option.score)
        return g_strdup_printf("Scores the same as %s, and was placed earlier", name);
    if (favour > 1 && !(favour < gain) && favour >= weight && favour >= nearness)
        return describe_favour(winner, rival, name);
    if (gain >= weight && gain >= nearness)
        return g_strdup_printf("Gains more than %s, in %s above all: %g against %g", name, best_need(winner),
                               to_tenth(a->gain), to_tenth(b->gain));
    if (weight >= nearness)
        return g_strdup_printf("Has more weight than %s: %g against %g", name, a->weight, b->weight);
    if (a->option.distance < b->option.distance)
        return describe_nearness(&a->option, &b->option, name);
    return g_strdup_printf("Distance counts for less than with %s: attenuation %g against %g", name, a->attenuation,
                           b->attenuation);
}

/* "The only choice. Of 12 ruled out, 9: Taken" */
static char *describe_only_choice(const EdWhy *why) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    const char *commonest = NULL;
    guint most = 0, all = why->row_count - why->candidate_count;
    for (guint i = why->candidate_count; i < why->row_count; i++) {
        const char *cause = why->rows[i].verdict.option.why;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, cause)) + 1;
        g_hash_table_insert(counts, (gpointer)cause, GUINT_TO_POINTER(count));
        commonest = count > most ? cause : commonest;
        most = MAX(most, count);
    }
    if (!commonest)
        return NULL;
    return g_strdup_printf("%s: %u ruled out, %s“%s”", why->candidate_count ? "The only choice" : "No choice", all,
                           most == all      ? "as "
                           : most * 2 > all ? "most as "
                                            : "some as ",
                           ed_cause(commonest).words);
}

char *ed_ranking_decider(const EdWhy *why) {
    if (why->is_order)
        return NULL;
    if (why->candidate_count < 2)
        return describe_only_choice(why);
    const EdWhyRow *best = &why->rows[0];
    for (guint i = 1; i < why->candidate_count && !why->reason; i++) {
        if (!why->rows[i].chosen)
            continue;
        g_autofree char *name = rival_name(why, &why->rows[i], best);
        return g_strdup_printf("Luck: it scored %g, and %s %g", to_tenth(why->rows[i].verdict.option.score), name,
                               to_tenth(best->verdict.option.score));
    }
    g_autofree char *name = rival_name(why, best, best + 1);
    return why->reason ? decide_by_reason(&best->verdict.option, &best[1].verdict.option, name)
                       : decide_by_score(best, best + 1, name);
}
