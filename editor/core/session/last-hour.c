/* The hour before the moment on show. */
#include "core/session/last-hour.h"

#include "core/base/ids.h"
#include "core/session/census.h"
#include "core/session/view.h"
#include "core/world/objects.h"
#include "replay/playhead.h"

#include <math.h>

static const double HOUR = 60, TURNED_AWAY_MINUTES = 10;
enum { LONGEST_STRIDE = 64 }; /* tiles in a tick; more is a jump */

uint64_t ed_last_hour_start(EdSession *session) {
    uint64_t now = ed_session_get_tick(session);
    return now - MIN(now, ed_session_ticks_in(session, HOUR));
}

/* ---- Pressure ---- */

typedef struct Tally {
    GHashTable *pressures;
    uint64_t from, now;
    double minutes_a_tick;
} Tally;

static double minutes_within(const Tally *tally, uint64_t from, uint64_t until) {
    from = MAX(from, tally->from);
    until = MIN(until, tally->now);
    return from < until ? (double)(until - from) * tally->minutes_a_tick : 0;
}

static bool was_turned_away(const Tally *tally, const EdSpan *span) {
    static const char *const CAUSES[] = {"taken", "stock", "gave_up", NULL};
    return span->trouble && span->ended <= tally->now && g_strv_contains(CAUSES, span->trouble->why);
}

static EdPressure *pressure_on(const Tally *tally, BkObjectId object) {
    EdPressure *pressure = g_hash_table_lookup(tally->pressures, &object);
    if (!pressure) {
        pressure = g_new0(EdPressure, 1);
        pressure->object = object;
        g_hash_table_add(tally->pressures, pressure);
    }
    return pressure;
}

/* Where there is no line, an agent stands idle until the object is free. Only the wait under way is known. */
static void tally_waiter(const Tally *tally, EdSession *session, const EdAgentLane *lane) {
    BkObjectId awaited = ed_view_awaited(session, lane->agent);
    EdProgressNote note = awaited ? ed_lane_progress(session, lane) : (EdProgressNote){0};
    if (!awaited || note.run)
        return;
    pressure_on(tally, awaited)->in_line++;
    pressure_on(tally, awaited)->waited += minutes_within(tally, note.since, tally->now);
}

static void tally_spans(const Tally *tally, const GArray *spans) {
    for (guint i = 0; i < spans->len; i++) {
        const EdSpan *span = &g_array_index(spans, EdSpan, i);
        bool turned_away = span->ended >= tally->from && was_turned_away(tally, span);
        if (span->ended < tally->from || !span->deed.object || span->deed.object == span->deed.agent ||
            (!turned_away && MIN(span->lined_up, span->started) > tally->now))
            continue;
        EdPressure *pressure = pressure_on(tally, span->deed.object);
        pressure->used += minutes_within(tally, span->started, span->ended);
        pressure->waited += minutes_within(tally, span->lined_up, MIN(span->started, span->ended));
        pressure->uses += span->started <= tally->now;
        pressure->turned_away += turned_away;
        pressure->in_line += span->lined_up <= tally->now && MIN(span->started, span->ended) > tally->now;
    }
}

double ed_pressure_delay(const EdPressure *pressure) {
    return pressure->waited + pressure->turned_away * TURNED_AWAY_MINUTES;
}

static int compare_pressures(gconstpointer first, gconstpointer second) {
    const EdPressure *a = first, *b = second;
    if (ed_pressure_delay(a) != ed_pressure_delay(b))
        return ed_pressure_delay(a) > ed_pressure_delay(b) ? -1 : 1;
    if (a->used != b->used)
        return a->used > b->used ? -1 : 1;
    return (a->object > b->object) - (a->object < b->object);
}

static GArray *keys_of(GHashTable *set, guint size) {
    GArray *array = g_array_sized_new(FALSE, FALSE, size, g_hash_table_size(set));
    GHashTableIter iterator;
    gpointer key = NULL;
    for (g_hash_table_iter_init(&iterator, set); g_hash_table_iter_next(&iterator, &key, NULL);)
        g_array_append_vals(array, key, 1);
    return array;
}

GArray *ed_last_hour_pressures(EdSession *session) {
    const GPtrArray *lanes = ed_session_get_history(session)->lanes;
    g_autoptr(GHashTable) table = g_hash_table_new_full(ed_id_hash, g_int64_equal, g_free, NULL);
    Tally tally = {table, ed_last_hour_start(session), ed_session_get_tick(session),
                   ed_session_minutes_a_tick(session)};
    for (guint i = 0; i < lanes->len; i++) {
        tally_spans(&tally, ((const EdAgentLane *)lanes->pdata[i])->spans);
        tally_spans(&tally, ((const EdAgentLane *)lanes->pdata[i])->misses);
        tally_waiter(&tally, session, lanes->pdata[i]);
    }
    GArray *pressures = keys_of(table, sizeof(EdPressure));
    g_array_sort(pressures, compare_pressures);
    return pressures;
}

/* ---- Failures ---- */

/* The history's equal texts are one, so their addresses tell them apart. A request goes by its reason, whichever
 * object came nearest to serving it. */
static char *key_of(const EdLogEntry *entry) {
    bool by_reason = entry->kind != BK_EVENT_FAILED && entry->deed.reason;
    return g_strdup_printf("%d %p %p %p %p", entry->kind,
                           (void *)(by_reason ? entry->deed.reason : entry->deed.activity), (void *)entry->trouble->why,
                           (void *)entry->trouble->graph, (void *)entry->trouble->node);
}

static int compare_failures(gconstpointer first, gconstpointer second) {
    const EdFailureCount *a = first, *b = second;
    return (a->count < b->count) - (a->count > b->count);
}

GArray *ed_last_hour_failures(EdSession *session) {
    const EdHistory *history = ed_session_get_history(session);
    GArray *failures = g_array_new(FALSE, FALSE, sizeof(EdFailureCount));
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) counted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint64_t from = ed_last_hour_start(session);
    for (guint i = ed_history_count_until(history, ed_session_get_tick(session)); i-- > 0;) {
        const EdLogEntry *entry = &g_array_index(history->log, EdLogEntry, i);
        if (entry->tick < from)
            break;
        if (!entry->trouble || entry->kind == BK_EVENT_INTERRUPTED)
            continue;
        char *key = key_of(entry);
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
        if (!place)
            place = g_array_append_vals(failures, &(EdFailureCount){.latest = entry}, 1)->len;
        g_hash_table_insert(places, key, GUINT_TO_POINTER(place));
        EdFailureCount *failure = &g_array_index(failures, EdFailureCount, place - 1);
        failure->count++;
        failure->agents +=
            (guint)g_hash_table_add(counted, g_strdup_printf("%u %" G_GUINT64_FORMAT, place, entry->deed.agent));
    }
    g_array_sort(failures, compare_failures);
    return failures;
}

/* ---- Footfall ---- */

static guint hash_tile(gconstpointer data) {
    const EdFootfall *tile = data;
    return (guint)tile->x * 73856093U ^ (guint)tile->y * 19349663U ^ g_double_hash(&tile->z);
}

static gboolean same_tile(gconstpointer first, gconstpointer second) {
    const EdFootfall *a = first, *b = second;
    return a->x == b->x && a->y == b->y && a->z == b->z;
}

static EdFootfall tile_along(BkVector from, BkVector to, double share) {
    return (EdFootfall){(int)round(CLAMP(from.x + (to.x - from.x) * share, -1e6, 1e6)),
                        (int)round(CLAMP(from.y + (to.y - from.y) * share, -1e6, 1e6)), to.z + 0.0, 1};
}

static void tread(GHashTable *tiles, BkVector from, BkVector to) {
    double length = MAX(fabs(to.x - from.x), fabs(to.y - from.y));
    int strides = length <= LONGEST_STRIDE ? (int)ceil(length) : 0;
    EdFootfall last = tile_along(from, to, 0);
    for (int i = 1; i <= strides; i++) {
        EdFootfall tile = tile_along(from, to, (double)i / strides);
        if (same_tile(&tile, &last))
            continue;
        EdFootfall *known = g_hash_table_lookup(tiles, &tile);
        if (known)
            known->steps++;
        else
            g_hash_table_add(tiles, g_memdup2(&tile, sizeof tile));
        last = tile;
    }
}

static GArray *list_agents(const BkWorld *world) {
    GArray *objects = ed_world_objects(world);
    guint kept = 0;
    for (guint i = 0; i < objects->len; i++)
        if (ed_object_info(world, g_array_index(objects, BkObjectId, i)).is_agent)
            g_array_index(objects, BkObjectId, kept++) = g_array_index(objects, BkObjectId, i);
    return g_array_set_size(objects, kept);
}

static bool has_newcomer(BkWorld *world) {
    BkEvent event;
    bool found = false;
    while (bk_world_next_event(world, &event, sizeof event))
        found |= event.kind == BK_EVENT_CREATED && ed_object_info(world, event.object).is_agent;
    return found;
}

GArray *ed_count_footfall(BkRecording *recording, uint64_t from, uint64_t until, GCancellable *cancellable) {
    g_autoptr(GHashTable) tiles = g_hash_table_new_full(hash_tile, same_tile, g_free, NULL);
    g_autoptr(GArray) agents = NULL;
    BkPlayhead *playhead = NULL;
    bool goes_on = recording && bk_playhead_open(recording, from, &playhead) == BK_OK;
    for (; goes_on && bk_playhead_tick(playhead) < until && !g_cancellable_is_cancelled(cancellable);
         goes_on = bk_playhead_step(playhead) == BK_PLAY_OK) {
        BkWorld *world = bk_playhead_world(playhead);
        if (bk_playhead_tick(playhead) < from)
            continue;
        if (has_newcomer(world))
            g_clear_pointer(&agents, g_array_unref);
        agents = agents ? agents : list_agents(world);
        for (guint i = 0; i < agents->len; i++) {
            BkObjectId agent = g_array_index(agents, BkObjectId, i);
            if (ed_agent_is_walking(world, agent))
                tread(tiles, bk_object_position_at(world, agent, 0), bk_object_position_at(world, agent, 1));
        }
    }
    bk_playhead_free(playhead);
    return keys_of(tiles, sizeof(EdFootfall));
}
