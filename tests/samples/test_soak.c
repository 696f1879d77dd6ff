/* Runs each sample's main scene for weeks, and looks for what goes wrong only in time. */
#include "samples.h"

/* An agent is stuck if it goes LONGEST_USE without finishing an interaction, holds one claim for that long, or fails
 * more than MOST_FAILURES runs with no success between. The longest use in any sample is a child's night: 11 hours. */
enum { HOUR = 60, DAY = 24 * HOUR, LONGEST_USE = 12 * HOUR, MOST_FAILURES = 5 };
enum { LOOK_EVERY = 20 };       /* game minutes between two readings of the needs */
enum { DAYS_TO_USE_ALL = 100 }; /* a low rung of a ladder may go unused in a shorter run */
enum { MOST_CREATED = 30 };     /* guests, puddles and litter at one time: more means that they pile up */

typedef struct Claim {
    BkObjectId object;
    guint64 tick;
} Claim;

typedef struct Agent {
    guint64 last_finish; /* a tick */
    guint failures;      /* since then */
    GArray *claims;      /* Claim, oldest first */
} Agent;

typedef struct Average {
    double sum;
    guint count;
} Average;

/* What is kept across seeds. */
typedef struct Totals {
    GHashTable *used;      /* the names of the placed objects that someone finished using */
    double longest_gap;    /* game minutes between two finishes of one agent */
    double lowest_average; /* of one need of one placed agent on one seed, as a share of its range */
    char *lowest_need;
} Totals;

typedef struct Soak {
    BkWorld *world;
    Totals *totals;
    guint64 seed, tick;
    guint ticks_per_minute;
    GHashTable *agents; /* BkObjectId to Agent */
    GHashTable *needs;  /* "agent's need" to Average */
} Soak;

static void agent_free(gpointer data) {
    Agent *agent = data;
    g_array_unref(agent->claims);
    g_free(agent);
}

static Agent *agent_of(Soak *soak, BkObjectId id) {
    Agent *agent = g_hash_table_lookup(soak->agents, &id);
    if (!agent) {
        agent = g_new(Agent, 1);
        *agent = (Agent){.last_finish = soak->tick, .claims = g_array_new(FALSE, FALSE, sizeof(Claim))};
        g_hash_table_insert(soak->agents, g_memdup2(&id, sizeof id), agent);
    }
    return agent;
}

static double minutes_between(const Soak *soak, guint64 from, guint64 to) {
    return (double)(to - from) / soak->ticks_per_minute;
}

static void complain(const Soak *soak, const char *who, const char *what) {
    g_test_fail_printf("seed %" G_GUINT64_FORMAT ", after %.0fm: %s: %s", soak->seed,
                       minutes_between(soak, 0, soak->tick), who, what);
}

static void note_finish(Soak *soak, const BkEvent *event) {
    Agent *agent = agent_of(soak, event->agent);
    soak->totals->longest_gap = MAX(soak->totals->longest_gap, minutes_between(soak, agent->last_finish, event->tick));
    agent->last_finish = event->tick;
    agent->failures = 0;

    BkObjectInfo object;
    if (bk_object_info(soak->world, event->object, &object, sizeof object) == BK_OK && object.name &&
        !g_hash_table_contains(soak->totals->used, object.name))
        g_hash_table_add(soak->totals->used, g_strdup(object.name));
}

static void note_release(Soak *soak, const BkEvent *event) {
    GArray *claims = agent_of(soak, event->agent)->claims;
    for (guint i = 0; i < claims->len; i++) {
        if (g_array_index(claims, Claim, i).object == event->object) {
            g_array_remove_index(claims, i);
            return;
        }
    }
    complain(soak, event->interaction, "released, but never claimed");
}

static void note_event(Soak *soak, const BkEvent *event) {
    switch (event->kind) {
    case BK_EVENT_CLAIMED: {
        Claim claim = {event->object, event->tick};
        g_array_append_val(agent_of(soak, event->agent)->claims, claim);
        break;
    }
    case BK_EVENT_RELEASED:
        note_release(soak, event);
        break;
    case BK_EVENT_FINISHED:
        note_finish(soak, event);
        break;
    case BK_EVENT_FAILED:
        if (++agent_of(soak, event->agent)->failures > MOST_FAILURES)
            complain(soak, event->interaction, "fails again and again");
        break;
    case BK_EVENT_ERROR:
        complain(soak, "error", event->text);
        break;
    default:
        break;
    }
}

static void read_needs(Soak *soak, BkObjectId agent, const char *name) {
    BkProperty need;
    for (guint i = 0; bk_object_property(soak->world, agent, BK_PROPERTY_NEED, i, &need, sizeof need); i++) {
        g_autofree char *key = g_strconcat(name, "'s ", need.name, NULL);
        Average *average = g_hash_table_lookup(soak->needs, key);
        if (!average) {
            average = g_new0(Average, 1);
            g_hash_table_insert(soak->needs, g_steal_pointer(&key), average);
        }
        average->sum += (need.value.number - need.min) / (need.max - need.min);
        average->count++;
    }
}

static void look_at_agent(Soak *soak, BkObjectId id, const BkObjectInfo *info) {
    const Agent *agent = agent_of(soak, id);
    const char *name = info->name ? info->name : info->definition;
    if (minutes_between(soak, MIN(agent->last_finish, soak->tick), soak->tick) > LONGEST_USE)
        complain(soak, name, "has finished nothing for too long");
    if (agent->claims->len > 0 &&
        minutes_between(soak, g_array_index(agent->claims, Claim, 0).tick, soak->tick) > LONGEST_USE)
        complain(soak, name, "has held a claim for too long");
    if (info->name)
        read_needs(soak, id, name);
}

static void look_around(Soak *soak) {
    g_autoptr(GArray) objects = sample_objects(soak->world);
    guint created = 0;
    for (guint i = 0; i < objects->len; i++) {
        BkObjectId id = g_array_index(objects, BkObjectId, i);
        BkObjectInfo info = sample_object(soak->world, id);
        created += !info.name;
        if (info.is_agent)
            look_at_agent(soak, id, &info);
    }
    if (created > MOST_CREATED)
        complain(soak, "created objects", "pile up");
}

static void note_lowest_need(gpointer name, gpointer value, gpointer data) {
    const Average *average = value;
    Totals *totals = data;
    if (average->sum / average->count < totals->lowest_average) {
        totals->lowest_average = average->sum / average->count;
        g_free(totals->lowest_need);
        totals->lowest_need = g_strdup(name);
    }
}

static void run_seed(BkLibrary *library, guint64 seed, Totals *totals) {
    g_autoptr(GHashTable) agents = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, agent_free);
    g_autoptr(GHashTable) needs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Soak soak = {
        .world = sample_start(library, seed), .totals = totals, .seed = seed, .agents = agents, .needs = needs};
    BkWorldInfo info;
    g_assert_cmpint(bk_world_info(soak.world, &info, sizeof info), ==, BK_OK);
    soak.ticks_per_minute = info.ticks_per_minute;

    guint step = LOOK_EVERY * soak.ticks_per_minute;
    for (guint minute = 0; minute < SOAK_DAYS * DAY && !g_test_failed(); minute += LOOK_EVERY) {
        g_assert_cmpint(bk_world_step(soak.world, step), ==, BK_OK);
        BkEvent event;
        while (bk_world_next_event(soak.world, &event, sizeof event))
            note_event(&soak, &event);
        soak.tick += step;
        look_around(&soak);
    }
    g_hash_table_foreach(needs, note_lowest_need, totals);
    bk_world_destroy(soak.world);
}

/* An object that is not physical is a controller, or a last resort that is better left unused. A door offers nothing.
 */
static void assert_all_used(BkLibrary *library, const Totals *totals) {
    BkWorld *world = sample_start(library, 1);
    g_autoptr(GArray) objects = sample_objects(world);
    g_autoptr(GString) unused = g_string_new(NULL);
    for (guint i = 0; i < objects->len; i++) {
        BkObjectInfo info = sample_object(world, g_array_index(objects, BkObjectId, i));
        BkPartInfo first;
        gboolean is_usable = bk_library_part(library, info.definition, BK_PART_INTERACTION, 0, &first, sizeof first);
        if (is_usable && info.is_physical && !info.is_agent && !g_hash_table_contains(totals->used, info.name))
            g_string_append_printf(unused, "%s ", info.name);
    }
    bk_world_destroy(world);
    g_assert_cmpstr(unused->str, ==, "");
}

static void test_soak(gconstpointer data) {
    const Sample *sample = data;
    BkLibrary *library = sample_load(sample);
    Totals totals = {.used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), .lowest_average = 1};
    for (guint64 seed = 1; seed <= SOAK_SEEDS && !g_test_failed(); seed++)
        run_seed(library, seed, &totals);

    g_test_message("%s: %d days on %d seeds; longest time between finishes %.1fh; lowest average %.0f%% (%s)",
                   sample->name, SOAK_DAYS, SOAK_SEEDS, totals.longest_gap / HOUR, totals.lowest_average * 100,
                   totals.lowest_need);
    if (!g_test_failed()) {
        g_assert_cmpfloat(totals.lowest_average, >=, 1.0 / 3);
        if (SOAK_DAYS * SOAK_SEEDS >= DAYS_TO_USE_ALL)
            assert_all_used(library, &totals);
    }
    g_hash_table_unref(totals.used);
    g_free(totals.lowest_need);
    bk_library_destroy(library);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_sample_tests("runs-for-weeks-with-needs-met-and-everything-used", test_soak);
    return g_test_run();
}
