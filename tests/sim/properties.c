/* Properties of random worlds under random meddling. BECKON_SEEDS=FIRST..LAST tries other seeds. */
#include "sim/generator.h"
#include "sim/watch.h"

#include <math.h>

/* A world and the game that meddles with it. Two games with one seed do the same, as long as their worlds do. */
typedef struct Game {
    BkWorld *world;
    GRand *rand;
    GArray *tokens;     /* of tasks that it has not finished */
    GHashTable *claims; /* "agent object" to how many are open */
    GString *log;
    Watch *watch;  /* may be null */
    GRand *pacing; /* with it, the game steps by parts */
    guint pauses;
    double lost_items;
    guint uses;
} Game;

/* A game's own distances: longer than the straight line by a varying share, and sometimes no way at all. */
static void winding(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                    double cutoff, double *distances) {
    (void)user, (void)agent, (void)cutoff;
    for (uint32_t i = 0; i < count; i++) {
        int share = (int)(fabs(points[i].x) * 3 + fabs(points[i].y) * 5) % 13;
        distances[i] =
            share == 12 ? -1 : (fabs(points[i].x - origin->x) + fabs(points[i].y - origin->y)) * (1 + share / 4.0);
    }
}

static Game game_new(BkLibrary *library, guint32 seed) {
    BkWorldDef def = world_def("main");
    def.seed = seed;
    def.host_tasks = seed % 4 == 1 ? 63 : seed % 4 == 2 ? seed / 4 % 64 : 0;
    def.distance = seed % 6 == 3 ? winding : NULL;
    def.decisions_per_tick = seed % 5 == 0 ? 2 : 0;
    return (Game){.world = world_from(library, def),
                  .rand = g_rand_new_with_seed(seed),
                  .tokens = g_array_new(false, false, sizeof(BkToken)),
                  .claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  .log = g_string_new("")};
}

static void game_clear(Game *game) {
    bk_world_destroy(game->world);
    watch_free(game->watch);
    g_rand_free(game->rand);
    g_clear_pointer(&game->pacing, g_rand_free);
    g_array_unref(game->tokens);
    g_hash_table_unref(game->claims);
    g_string_free(game->log, true);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

static int below(const Game *game, int end) {
    return g_rand_int_range(game->rand, 0, end);
}

static GArray *objects_of(const BkWorld *world) {
    uint32_t count;
    assert_ok(bk_world_objects(world, NULL, 0, &count));
    GArray *objects = g_array_set_size(g_array_new(false, false, sizeof(BkObjectId)), count);
    assert_ok(bk_world_objects(world, (BkObjectId *)objects->data, count, &count));
    return objects;
}

static double items_in(const BkWorld *world, BkObjectId object) {
    double count = 0;
    BkProperty stock;
    for (uint32_t i = 0; bk_object_property(world, object, BK_PROPERTY_STOCK, i, &stock, sizeof stock); i++)
        count += stock.value.number;
    return count;
}

static double all_items(const BkWorld *world) {
    g_autoptr(GArray) objects = objects_of(world);
    double count = 0;
    for (guint i = 0; i < objects->len; i++)
        count += items_in(world, g_array_index(objects, BkObjectId, i));
    return count;
}

static void count_claims(Game *game) {
    BkEvent event;
    while (bk_world_next_event(game->world, &event, sizeof event)) {
        g_string_append_printf(
            game->log, "%" G_GUINT64_FORMAT " %s %" G_GINT64_MODIFIER "x %" G_GINT64_MODIFIER "x %s\n", event.tick,
            bk_event_name(event.kind), event.agent, event.object, event.interaction ? event.interaction : "");
        g_string_append_printf(game->log, "%s %s\n", event.why ? event.why : "", event.text ? event.text : "");
        if (game->watch)
            watch_event(game->watch, &event);
        game->uses += event.kind == BK_EVENT_FINISHED;
        if (event.kind != BK_EVENT_CLAIMED && event.kind != BK_EVENT_RELEASED)
            continue;
        char *key = g_strdup_printf("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, event.agent, event.object);
        int open = GPOINTER_TO_INT(g_hash_table_lookup(game->claims, key)) + (event.kind == BK_EVENT_CLAIMED ? 1 : -1);
        g_assert_cmpint(open, >=, 0);
        g_hash_table_insert(game->claims, key, GINT_TO_POINTER(open));
    }
}

static void do_tasks(Game *game) {
    BkTask task;
    while (bk_world_next_task(game->world, &task, sizeof task))
        if (task.phase == BK_PHASE_BEGUN)
            g_array_append_val(game->tokens, task.token);
    for (guint i = game->tokens->len; i--;) {
        if (below(game, 3))
            continue;
        int32_t outcome = below(game, 12) ? BK_SUCCEEDED : BK_FAILED;
        BkResult result = bk_task_finish(game->world, g_array_index(game->tokens, BkToken, i), outcome,
                                         &(BkValue){.type = BK_NUMBER, .number = 1});
        g_string_append_printf(game->log, "finish: %d\n", result);
        g_array_remove_index(game->tokens, i);
    }
}

static void destroy(Game *game, BkObjectId object) {
    double before = all_items(game->world);
    assert_ok(bk_object_destroy(game->world, object));
    game->lost_items += before - all_items(game->world);
}

static BkResult meddle_with_systems(Game *game, BkObjectId one, BkObjectId other, const char *reason) {
    BkWorld *world = game->world;
    BkJobId oldest = 0;
    uint32_t count;
    bool yes = below(game, 2);
    switch (below(game, 7)) {
    case 0:
        return yes ? bk_object_apply(world, one, "e0", below(game, 3)) : bk_object_lift(world, one, "e0", 1);
    case 1:
    case 2:
        return bk_job_post(
            world, &(BkPosting){sizeof(BkPosting), .reason = reason, .what = yes ? other : 0, .poster = one}, NULL);
    case 3:
        assert_ok(bk_world_jobs(world, &oldest, 1, &count));
        return bk_job_withdraw(world, oldest);
    case 4:
        return bk_agent_set_works(world, one, reason, below(game, 4) - 1, yes ? -1 : 60);
    case 5:
        return bk_world_send(world, &(BkSending){sizeof(BkSending), .signal = "s0", .sender = one, .target = other,
                                                 .radius = yes ? 9 : 0});
    default:
        return yes ? bk_agent_pick_up(world, one, other) : bk_agent_set_down(world, one, 0, 0);
    }
}

/* Most of these fail on an object that is no agent, which is meddling too. */
static BkResult meddle_with(Game *game, BkObjectId one, BkObjectId other) {
    static const char *const definitions[] = {"o0", "o1", "o2", "o3", "o4", "o5", "o6", "a0", "a1"};
    BkWorld *world = game->world;
    char reason[] = {'r', (char)('0' + below(game, GENERATED_REASONS)), 0};
    BkRequest request = below(game, 2) ? request_for(reason, 0, NULL) : request_for(NULL, other, "i0");
    request.urgency = below(game, 100);
    request.resume = below(game, 2);
    request.target = other;
    BkVector spot = {0};
    spot.x = below(game, 14);
    spot.y = below(game, 14);
    switch (below(game, 20)) {
    case 0:
        destroy(game, one);
        return BK_OK;
    case 1:
        create(world, definitions[below(game, G_N_ELEMENTS(definitions))], spot.x, spot.y);
        return BK_OK;
    case 2:
    case 3:
        return bk_agent_cancel(world, one, below(game, 2) ? NULL : "c0");
    case 4:
        return bk_agent_abort(world, one);
    case 5:
        return bk_objects_move(world, &(BkMove){one, spot, {spot.y - 7, spot.x - 7, 0}}, 1);
    case 6:
        return bk_object_set_enabled(world, one, below(game, 4));
    case 7:
        return bk_agent_prefer(world, one, reason, below(game, 2) ? "odd" : NULL, spot.x < 7 ? other : 0,
                               (int32_t)spot.y * 4 - 4);
    case 8:
        return below(game, 3) ? bk_agent_release(world, one, other) : bk_agent_claim(world, one, other, "i0");
    case 9:
        return bk_object_set(world, one, "n0", &(BkValue){.type = BK_NUMBER, .number = spot.x * 7});
    case 10:
        return bk_world_set_area(world, spot.x < 7 ? "z0" : "yard", spot.y < 3 ? NULL : &spot,
                                 spot.y < 3 ? NULL : &(BkVector){0});
    case 11:
        return bk_object_set_owner(world, other, below(game, 2) ? one : 0);
    case 12:
    case 13:
    case 14:
        return meddle_with_systems(game, one, other, reason);
    default:
        return bk_agent_order(world, one, &request);
    }
}

/* All that a game's panels might ask. */
static void read_about(BkWorld *world, BkObjectId one, BkObjectId other) {
    BkObjectInfo info;
    BkVector position, facing;
    assert_ok(bk_object_info(world, one, &info, sizeof info));
    assert_ok(bk_objects_positions(world, &one, 1, 0.5, &position, &facing));
    g_assert_true(isfinite(position.x + position.y + facing.x + facing.y));
    for (int32_t kind = BK_PROPERTY_NEED; kind <= BK_PROPERTY_MEMBER; kind++)
        for (uint32_t i = 0; bk_object_property(world, one, kind, i, &(BkProperty){0}, sizeof(BkProperty));)
            i++;
    for (uint32_t i = 0; bk_object_claimant(world, one, i, &(BkClaim){0}, sizeof(BkClaim));)
        i++;
    BkJobId job = 0;
    uint32_t count;
    assert_ok(bk_world_jobs(world, &job, 1, &count));
    if (count)
        assert_ok(bk_job_info(world, job, &(BkJobInfo){0}, sizeof(BkJobInfo)));
    if (!info.is_agent)
        return;
    BkStep step;
    assert_ok(bk_agent_progress(world, one, &step, sizeof step));
    g_assert_cmpfloat(step.fraction, <=, 1);
    assert_ok(bk_agent_menu(world, one, other, NULL, sizeof(BkOption), 0, &count));
    assert_ok(bk_agent_explain(world, one, NULL, NULL, sizeof(BkOption), 0, &count));
}

static void read_in_mid_tick(Game *game, uint64_t tick) {
    BkWorld *world = game->world;
    BkWorldInfo info;
    assert_ok(bk_world_info(world, &info, sizeof info));
    g_assert_true(info.is_mid_tick);
    g_assert_cmpuint(info.tick, ==, tick);
    g_assert_false(bk_world_next_event(world, &(BkEvent){0}, sizeof(BkEvent)));
    g_assert_cmpint(bk_world_hash(world, &(uint64_t){0}), ==, BK_ERROR_STATE);
    assert_ok(bk_world_release_text(world));
    g_autoptr(GArray) objects = objects_of(world);
    if (objects->len)
        read_about(world, g_array_index(objects, BkObjectId, g_rand_int(game->pacing) % objects->len),
                   g_array_index(objects, BkObjectId, g_rand_int(game->pacing) % objects->len));
}

static void step_by_parts(Game *game) {
    BkWorldInfo before;
    assert_ok(bk_world_info(game->world, &before, sizeof before));
    for (BkBool is_whole;; game->pauses++) {
        assert_ok(bk_world_step_part(game->world, g_rand_int_range(game->pacing, 0, 8) ? 1 : 20, &is_whole));
        if (is_whole)
            return;
        read_in_mid_tick(game, before.tick);
        if (!g_rand_int_range(game->pacing, 0, 50)) /* a change that comes to nothing, but finishes the tick */
            g_assert_cmpint(bk_object_destroy(game->world, 0), ==, BK_ERROR_STALE);
    }
}

static void tick(Game *game) {
    g_string_truncate(game->log, 0);
    g_autoptr(GArray) objects = objects_of(game->world);
    for (int i = below(game, 3); i && objects->len; i--) {
        BkObjectId one = g_array_index(objects, BkObjectId, below(game, (int)objects->len));
        BkObjectId other = g_array_index(objects, BkObjectId, below(game, (int)objects->len));
        BkObjectInfo info;
        if (bk_object_info(game->world, one, &info, sizeof info) == BK_OK && (info.is_agent || !below(game, 3)))
            g_string_append_printf(game->log, "meddle: %d\n", meddle_with(game, one, other));
    }
    count_claims(game);
    if (game->pacing)
        step_by_parts(game);
    else
        assert_ok(bk_world_step(game->world, 1));
    count_claims(game);
    do_tasks(game);
}

static void assert_same(const Game *a, const Game *b) {
    size_t same = 0; /* up to the start of a line */
    for (size_t i = 0; a->log->str[i] && a->log->str[i] == b->log->str[i]; i++)
        same = a->log->str[i] == '\n' ? i + 1 : same;
    g_assert_cmpstr(a->log->str + same, ==, b->log->str + same);
    assert_same_state(a->world, b->world);
}

static void assert_all_claims_end(Game *game) {
    for (;;) {
        g_autoptr(GArray) objects = objects_of(game->world);
        if (!objects->len)
            break;
        assert_ok(bk_object_destroy(game->world, g_array_index(objects, BkObjectId, below(game, (int)objects->len))));
        count_claims(game);
    }
    g_autoptr(GList) counts = g_hash_table_get_values(game->claims);
    for (const GList *open = counts; open; open = open->next)
        g_assert_cmpint(GPOINTER_TO_INT(open->data), ==, 0);
}

static guint invariants_hold(guint32 seed) {
    bool conserves = seed % 2;
    g_autoptr(BkLibrary) library = generate_library((Recipe){seed, conserves, 12, 30});
    g_auto(Game) game = game_new(library, seed);
    double items = all_items(game.world);
    count_claims(&game);
    game.watch = watch_new(game.world);
    for (int i = 0; i < 400; i++) {
        tick(&game);
        g_assert_cmpstr(bk_world_verify(game.world), ==, NULL);
        watch_tick(game.watch);
        if (conserves)
            g_assert_cmpfloat(all_items(game.world) + game.lost_items, ==, items);
    }
    assert_all_claims_end(&game);
    return game.uses;
}

static guint pruned_search_is_exact(guint32 seed) {
    g_autoptr(BkLibrary) library = generate_library((Recipe){seed, seed % 2, seed % 3 ? 40 : 14, seed % 3 ? 150 : 40});
    g_auto(Game) pruned = game_new(library, seed);
    g_auto(Game) plain = game_new(library, seed);
    bk_world_use_plain_scan(plain.world, true);
    for (int i = 0; i < 80; i++) {
        tick(&pruned);
        tick(&plain);
        assert_same(&pruned, &plain);
    }
    return pruned.uses;
}

static guint loading_changes_nothing(guint32 seed) {
    g_autoptr(BkLibrary) library = generate_library((Recipe){seed, false, 12, 30});
    g_auto(Game) steady = game_new(library, seed);
    g_auto(Game) loaded = game_new(library, seed);
    for (guint i = 0; i < 200; i++) {
        tick(&steady);
        tick(&loaded);
        assert_same(&steady, &loaded);
        g_autoptr(GBytes) save = save_of(loaded.world);
        if (i % (1 + seed % 3) == 0)
            assert_ok(i % 2 ? load(loaded.world, save) : bk_world_reload(loaded.world, library));
        assert_same_state(steady.world, loaded.world);
    }
    return steady.uses;
}

static guint pausing_changes_nothing(guint32 seed) {
    g_autoptr(BkLibrary) library = generate_library((Recipe){seed, false, 12, 30});
    g_auto(Game) unbroken = game_new(library, seed);
    g_auto(Game) paused = game_new(library, seed);
    paused.pacing = g_rand_new_with_seed(seed);
    for (int i = 0; i < 120; i++) {
        tick(&unbroken);
        tick(&paused);
        assert_same(&unbroken, &paused);
    }
    g_assert_cmpuint(paused.pauses, >, 0);
    return unbroken.uses;
}

static guint any_reload_releases_each_claim_once(guint32 seed) {
    g_autoptr(BkLibrary) first = generate_library((Recipe){seed, false, 12, 30});
    g_auto(Game) game = game_new(first, seed);
    for (guint32 round = 1; round <= 6; round++) {
        for (int i = 0; i < 25; i++)
            tick(&game);
        g_autoptr(BkLibrary) other = generate_library((Recipe){seed * 7 + round, false, 12, 30});
        assert_ok(bk_world_reload(game.world, other));
        g_autoptr(GBytes) save = save_of(game.world);
        count_claims(&game);
        assert_ok(load(game.world, save));
    }
    assert_all_claims_end(&game);
    return game.uses;
}

typedef struct Property {
    const char *path;
    guint (*check)(guint32 seed); /* returns how many runs finished */
    guint32 seeds;
} Property;

static void check_seeds(gconstpointer data) {
    const Property *property = data;
    guint32 first = 1, last = property->seeds;
    read_chosen_seeds(&first, &last);
    guint uses = 0;
    for (guint32 seed = first; seed <= last; seed++) {
        g_test_message("seed %u", seed);
        uses += property->check(seed);
    }
    g_test_message("%u runs finished", uses);
    g_assert_cmpuint(uses, >=, UINT64_C(10) * (last - first));
}

int main(int argc, char **argv) {
    static const Property properties[] = {
        {"/properties/invariants-hold-and-items-are-conserved", invariants_hold, 60},
        {"/properties/pruned-search-chooses-as-the-plain-scan", pruned_search_is_exact, 40},
        {"/properties/loading-changes-nothing", loading_changes_nothing, 30},
        {"/properties/a-tick-in-parts-is-as-an-unbroken-one", pausing_changes_nothing, 30},
        {"/properties/any-reload-releases-each-claim-once", any_reload_releases_each_claim_once, 40},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        g_test_add_data_func(properties[i].path, &properties[i], check_seeds);
    return g_test_run();
}
