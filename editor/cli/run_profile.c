/* `beckon run --profile`: which objects, graphs and conditions cost the most. */
#include "cli/run.h"

enum { ROWS_SHOWN = 10, NAME_WIDTH = 44 };

static const struct {
    const char *word, *title, *count, *work, *advice;
} kinds[] = {
    [BK_COST_OBJECT] = {"object", "Objects", "looked at", "tiles",
                        "A smaller `within`, or a longer `rethink`, makes searches cheaper."},
    [BK_COST_GRAPH] = {"graph", "Graphs", "started", "nodes",
                       "A `main` that never waits runs every tick; give it a `wait`."},
    [BK_COST_CONDITION] =
        {"condition", "Conditions", "evaluated", "terms",
         "Evaluate it less often, with a longer `every` or `wait`; or keep its result in an attribute."},
};

static guint64 total_of(const BkCost *cost) {
    return cost->count + cost->work;
}

static int dearest_first(const void *a, const void *b) {
    return (total_of(a) < total_of(b)) - (total_of(a) > total_of(b));
}

static GArray *list_costs(const BkWorld *world) {
    GArray *costs = g_array_new(FALSE, FALSE, sizeof(BkCost));
    BkCost cost;
    for (uint32_t i = 0; bk_world_cost(world, i, &cost); i++)
        if (total_of(&cost))
            g_array_append_val(costs, cost);
    g_array_sort(costs, dearest_first);
    return costs;
}

static void print_cost(const BkCost *cost, guint64 total) {
    g_autofree char *name =
        g_strdelimit(g_utf8_substring(cost->name, 0, MIN(g_utf8_strlen(cost->name, -1), NAME_WIDTH)), "\n\t", ' ');
    bool cut = strlen(name) < strlen(cost->name);
    printf("  %4.1f%% %11" G_GUINT64_FORMAT " %11" G_GUINT64_FORMAT "  %s%s",
           MIN(99.9, 100.0 * (double)total_of(cost) / (double)total), (guint64)cost->count, (guint64)cost->work, name,
           cut ? "…" : "");
    if (cost->file)
        printf("  (%s:%u)", cost->file, cost->line);
    putchar('\n');
}

static void print_kind(const GArray *costs, BkCostKind kind, guint64 total) {
    guint rows = 0;
    for (guint i = 0; i < costs->len; i++) {
        const BkCost *cost = &g_array_index(costs, BkCost, i);
        if (cost->kind != kind)
            continue;
        if (!rows)
            printf("\n%s\n  share %11s %11s\n", kinds[kind].title, kinds[kind].count, kinds[kind].work);
        if (rows++ < ROWS_SHOWN)
            print_cost(cost, total);
    }
    if (rows > ROWS_SHOWN)
        printf("  and %u more; --json lists them all\n", rows - ROWS_SHOWN);
}

void cli_print_profile(const BkWorld *world) {
    g_autoptr(GArray) costs = list_costs(world);
    guint64 total = 0;
    for (guint i = 0; i < costs->len; i++)
        total += total_of(&g_array_index(costs, BkCost, i));
    printf("%" G_GUINT64_FORMAT " steps of work in all. They are counted, not timed: the same on every machine.\n",
           total);
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        print_kind(costs, (BkCostKind)kind, total);
    if (costs->len) {
        const BkCost *dearest = &g_array_index(costs, BkCost, 0);
        printf("\nThe dearest is the %s `%s`.\n%s\n", kinds[dearest->kind].word, dearest->name,
               kinds[dearest->kind].advice);
    }
}

json_t *cli_profile_json(const BkWorld *world) {
    g_autoptr(GArray) costs = list_costs(world);
    json_t *list = json_array();
    for (guint i = 0; i < costs->len; i++) {
        const BkCost *cost = &g_array_index(costs, BkCost, i);
        json_array_append_new(list, json_pack("{ss so so sI sI sI}", "kind", kinds[cost->kind].word, "name",
                                              ed_json_text(cost->name), "file", ed_json_text(cost->file), "line",
                                              (json_int_t)cost->line, "count", (json_int_t)cost->count, "work",
                                              (json_int_t)cost->work));
    }
    return list;
}
