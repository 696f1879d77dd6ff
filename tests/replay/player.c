/* A game that plays a generated world through every changing call. */
#include "replay/player.h"

#include <math.h>

enum { SIDE = 12 };

static const int32_t OPTIONAL_EVENTS[] = {BK_EVENT_SAID, BK_EVENT_STOCKED, BK_EVENT_HELD, BK_EVENT_ATTRIBUTE_SET};

static int below(const Player *player, int end) {
    return g_rand_int_range(player->rand, 0, end);
}

/* They change from tick to tick, some points have no way, and beyond the cutoff the answer is nonsense. */
static void winding(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                    double cutoff, double *distances) {
    const Player *player = user;
    for (uint32_t i = 0; i < count; i++) {
        guint share =
            ((guint)(fabs(points[i].x) * 3 + fabs(points[i].y) * 5) + player->weather + (guint)agent % 2) % 13;
        double walk = (fabs(points[i].x - origin->x) + fabs(points[i].y - origin->y)) * (1 + share / 4.0);
        distances[i] = share == 12 ? -1 : walk > cutoff ? cutoff + 0.001 : walk;
    }
}

Player *player_new(guint32 seed) {
    Player *player = g_new0(Player, 1);
    player->seed = seed;
    player->rand = g_rand_new_with_seed(seed);
    player->libraries[0] = generate_library((Recipe){seed, false, SIDE, 30});
    player->tokens = g_array_new(false, false, sizeof(BkToken));
    player->log = g_string_new("");
    BkWorldDef def = world_def("main");
    def.seed = seed;
    def.host_tasks = seed % 4 == 1 ? 63 : seed % 4 == 2 ? seed / 4 % 64 : 0;
    def.distance = seed % 3 != 2 ? winding : NULL;
    def.user = player;
    def.decisions_per_tick = seed % 5 == 0 ? 2 : 0;
    player->world = world_from(player->libraries[0], def);
    player->save = save_of(player->world);
    return player;
}

void player_free(Player *player) {
    bk_world_destroy(player->world);
    bk_library_destroy(player->libraries[0]);
    bk_library_destroy(player->libraries[1]);
    g_rand_free(player->rand);
    g_array_unref(player->tokens);
    g_bytes_unref(player->save);
    g_string_free(player->log, true);
    g_free(player);
}

void log_events(BkWorld *world, GString *log) {
    for (BkEvent event; bk_world_next_event(world, &event, sizeof event);) {
        bool is_optional = false;
        for (size_t i = 0; i < G_N_ELEMENTS(OPTIONAL_EVENTS); i++)
            is_optional |= event.kind == OPTIONAL_EVENTS[i];
        const uint64_t numbers[] = {event.tick,  event.agent, event.object, event.holder,
                                    event.order, event.job,   event.count};
        const char *texts[] = {bk_event_name(event.kind), event.interaction, event.reason, event.why, event.node};
        for (size_t i = 0; !is_optional && i < G_N_ELEMENTS(numbers); i++)
            g_string_append_printf(log, "%" G_GINT64_MODIFIER "x ", numbers[i]);
        for (size_t i = 0; !is_optional && i < G_N_ELEMENTS(texts); i++)
            g_string_append_printf(log, "%s%c", texts[i] ? texts[i] : "-", i + 1 < G_N_ELEMENTS(texts) ? ' ' : '\n');
    }
}

/* Mostly one whose definition starts so. */
static BkObjectId some(const Player *player, const char *starts) {
    BkObjectId all[128], pick = 0;
    uint32_t count;
    assert_ok(bk_world_objects(player->world, all, G_N_ELEMENTS(all), &count));
    for (int tries = 0; count && tries < 12 && !(pick && strchr(starts, *info_of(player->world, pick).definition));
         tries++)
        pick = all[below(player, (int)MIN(count, G_N_ELEMENTS(all)))];
    return pick;
}

static BkToken some_token(const Player *player) {
    return player->tokens->len ? g_array_index(player->tokens, BkToken, below(player, (int)player->tokens->len)) : 1;
}

static BkResult load_or_reload(Player *player, bool reloads) {
    log_events(player->world, player->log);
    if (!reloads) {
        g_autoptr(GBytes) save = g_steal_pointer(&player->save);
        player->save = save_of(player->world);
        return load(player->world, save);
    }
    if (!player->libraries[1])
        player->libraries[1] = generate_library((Recipe){player->seed * 7 + 1, false, SIDE, 30});
    return bk_world_reload(player->world, player->libraries[below(player, 2)]);
}

/* What a call may be about. */
typedef struct Things {
    BkObjectId agent, other, door;
    BkVector spot;
    BkRequest request;
    BkValue number;
    char reason[3], placed[4];
    uint8_t tiles[SIDE * SIDE];
    bool yes;
    int32_t few;
} Things;

static void choose(const Player *player, Things *t) {
    t->agent = some(player, "a");
    t->other = some(player, "o");
    t->door = some(player, "dgs");
    t->spot.x = below(player, SIDE * 10) / 10.0;
    t->spot.y = below(player, SIDE);
    t->yes = below(player, 2);
    t->few = below(player, 4);
    t->number = (BkValue){.type = below(player, 10) ? BK_NUMBER : BK_TEXT, .number = t->spot.x * 7, .text = "seven"};
    g_snprintf(t->reason, sizeof t->reason, "r%d", below(player, GENERATED_REASONS));
    g_snprintf(t->placed, sizeof t->placed, "p%d", below(player, 30));
    t->request = below(player, 2) ? request_for(t->reason, 0, NULL) : request_for(NULL, t->other, "i0");
    t->request.urgency = below(player, 100);
    t->request.resume = below(player, 2);
    t->request.target = t->other;
    t->request.items = below(player, 4) ? NULL : "nut part";
    t->request.count = (uint32_t)below(player, 2);
    t->request.category = below(player, 2) ? NULL : "c0";
    t->request.size *= below(player, 20) != 0;
    for (size_t i = 0; i < sizeof t->tiles; i++)
        t->tiles[i] = below(player, 9) ? BK_TILE_FLOOR : BK_TILE_WALL;
}

static BkResult make_call(Player *player, BkCallKind kind, const Things *t) {
    BkWorld *world = player->world;
    BkJobId job = 0;
    assert_ok(bk_world_jobs(world, &job, 1, &(uint32_t){0}));
    switch (kind) {
    case BK_CALL_LOAD:
    case BK_CALL_RELOAD:
        return load_or_reload(player, kind == BK_CALL_RELOAD);
    case BK_CALL_WANT_EVENTS:
        return bk_world_want_events(world, OPTIONAL_EVENTS[t->few], t->yes);
    case BK_CALL_WORLD_SET:
        return bk_world_set(world, "tally", &t->number);
    case BK_CALL_WORLD_SET_AREA:
        return bk_world_set_area(world, t->yes ? "z0" : "yard", t->few ? &t->spot : NULL,
                                 t->few ? &(BkVector){1, 2, 0} : NULL);
    case BK_CALL_SET_FLOOR:
        return bk_world_set_floor(world, t->yes ? 6 : 0, SIDE, SIDE, t->few ? t->tiles : NULL,
                                  t->few > 1 ? SIDE * SIDE : 0);
    case BK_CALL_REMOVE_FLOOR:
        return bk_world_remove_floor(world, t->few ? 6 : 3);
    case BK_CALL_SET_TILES:
        return bk_world_set_tiles(world, 0, (uint32_t)t->spot.x, (uint32_t)t->spot.y, 2, 3, t->tiles, 6);
    case BK_CALL_SEND:
        return bk_world_send(world, &(BkSending){sizeof(BkSending), 0, "s0", t->few ? 0 : t->agent, t->door, t->other,
                                                 t->few == 1 ? t->other : 0, t->spot, t->yes ? 9 : 0});
    case BK_CALL_PLACE:
        return bk_world_place(world, t->placed, NULL);
    case BK_CALL_FINISH:
        return bk_task_finish(world, some_token(player), t->few ? BK_SUCCEEDED : BK_FAILED, t->yes ? &t->number : NULL);
    case BK_CALL_REACH_PASSAGE:
        return bk_task_reach_passage(world, some_token(player), t->door, 0);
    case BK_CALL_CREATE:
        return bk_object_create(world,
                                &(BkPlacement){sizeof(BkPlacement),
                                               0,
                                               t->yes ? "a0" : "o1",
                                               t->few ? NULL : "néw",
                                               t->few == 1 ? "desk" : NULL,
                                               t->agent,
                                               t->spot,
                                               {1, t->few, 0}},
                                NULL);
    case BK_CALL_DESTROY:
        return bk_object_destroy(world, t->yes ? t->agent : t->other);
    case BK_CALL_MOVE:
        return bk_objects_move(world,
                               (BkMove[]){{t->agent, t->spot, {0, -1, 0}}, {t->other, {t->spot.y, 3, 0}, {0, 0, 0}}},
                               (uint32_t)t->few % 3);
    case BK_CALL_SET_USER_KEY:
        return bk_object_set_user_key(world, t->other, UINT64_MAX - t->agent);
    case BK_CALL_SET_ENABLED:
        return bk_object_set_enabled(world, t->other, t->few);
    case BK_CALL_SET:
        return bk_object_set(world, t->agent, t->few ? "n0" : NULL, &t->number);
    case BK_CALL_SET_RELATION:
        return bk_object_set_relation(world, t->agent, t->other, "liking", -t->spot.x);
    case BK_CALL_SET_TAG:
        return bk_object_set_tag(world, t->other, "odd", t->yes);
    case BK_CALL_SET_STOCK:
        return bk_object_set_stock(world, t->other, "nut", (uint32_t)t->few);
    case BK_CALL_SET_OWNER:
        return bk_object_set_owner(world, t->other, t->yes ? t->agent : 0);
    case BK_CALL_SET_GROUP:
        return bk_object_set_group(world, t->other, t->yes ? "desk" : NULL);
    case BK_CALL_APPLY:
        return bk_object_apply(world, t->agent, "e0", t->few);
    case BK_CALL_LIFT:
        return bk_object_lift(world, t->agent, "e0", t->yes);
    case BK_CALL_ORDER:
        return bk_agent_order(world, t->agent, &t->request);
    case BK_CALL_GIVE_ORDER:
        return bk_agent_give_order(world, player->ordered = t->agent, &t->request, t->few ? &player->order : NULL);
    case BK_CALL_CANCEL_ORDER:
        return bk_agent_cancel_order(world, player->ordered, player->order);
    case BK_CALL_CANCEL:
        return bk_agent_cancel(world, t->agent, t->yes ? NULL : "c0");
    case BK_CALL_ABORT:
        return bk_agent_abort(world, t->agent);
    case BK_CALL_SET_AUTONOMOUS:
        return bk_agent_set_autonomous(world, t->agent, t->few);
    case BK_CALL_AGENT_SET_AREA:
        return bk_agent_set_area(world, t->agent, "z1", t->yes);
    case BK_CALL_PREFER:
        return bk_agent_prefer(world, t->agent, t->reason, t->yes ? "odd" : NULL, t->few ? 0 : t->other,
                               t->few * 20 - 1);
    case BK_CALL_CLAIM:
        return bk_agent_claim(world, player->claimer = t->agent, player->claimed = t->other, "i0");
    case BK_CALL_RELEASE:
        return bk_agent_release(world, player->claimer, player->claimed);
    case BK_CALL_SET_WORKS:
        return bk_agent_set_works(world, t->agent, t->reason, t->few - 1, t->yes ? -1 : 60);
    case BK_CALL_PICK_UP:
        return bk_agent_pick_up(world, t->agent, t->other);
    case BK_CALL_SET_DOWN:
        return bk_agent_set_down(world, t->agent, 0, t->yes ? t->other : 0);
    case BK_CALL_POST:
        return bk_job_post(world,
                           &(BkPosting){sizeof(BkPosting), t->request.count, t->reason, t->yes ? t->other : 0, t->door,
                                        t->agent, t->request.items, t->request.category, t->few},
                           NULL);
    case BK_CALL_WITHDRAW:
        return bk_job_withdraw(world, job);
    case BK_CALL_SET_LOCAL:
        return bk_thread_set_local(world, (BkThreadId){t->agent, t->few}, 0, "spare", &t->number);
    case BK_CALL_COUNT:
        break;
    }
    g_assert_not_reached();
}

void player_call(Player *player, BkCallKind kind) {
    Things things = {0};
    choose(player, &things);
    player->weather++;
    player->successes[kind] += make_call(player, kind, &things) == BK_OK;
}

void player_meddle(Player *player) {
    BkWorld *world = player->world;
    for (int i = below(player, 4); i; i--) {
        BkCallKind kind = (BkCallKind)below(player, BK_CALL_COUNT);
        if ((kind != BK_CALL_LOAD && kind != BK_CALL_RELOAD) || !below(player, 3))
            player_call(player, kind);
    }
    /* None of these is recorded, though they ask for distances. */
    player->weather += 5;
    bk_agent_find(world, some(player, "a"), NULL, &(BkOption){0}, sizeof(BkOption));
    bk_agent_menu(world, some(player, "a"), some(player, "o"), NULL, sizeof(BkOption), 0, &(uint32_t){0});
    if (!below(player, 20))
        assert_fails(bk_world_load(world, "junk", 4), BK_ERROR_SAVE);
    for (guint i = player->tokens->len; i--;)
        if (!below(player, 3)) {
            bk_task_finish(world, g_array_index(player->tokens, BkToken, i), BK_SUCCEEDED, NULL);
            g_array_remove_index(player->tokens, i);
        }
    for (BkTask task; bk_world_next_task(world, &task, sizeof task);)
        if (task.phase != BK_PHASE_CANCELLED)
            g_array_append_val(player->tokens, task.token);
    log_events(world, player->log);
}

static void debug(void *user, BkWorld *world, BkThreadId thread) {
    Player *player = user;
    BkValue value = {.type = BK_NUMBER, .number = below(player, 100)};
    if (below(player, 2))
        bk_thread_set_local(world, thread, 0, "spare", &value);
    if (!below(player, 3))
        bk_object_set(world, thread.object, "n1", &value);
}

void player_step(Player *player) {
    BkWorld *world = player->world;
    player->weather++;
    bk_world_set_tracer(world, below(player, 8) ? NULL : &(BkTracer){debug, NULL, player});
    if (below(player, 4)) {
        assert_ok(bk_world_step(world, 1));
    } else {
        for (BkBool is_whole = false; !is_whole;) {
            assert_ok(bk_world_step_part(world, 2, &is_whole));
            if (!below(player, 10))
                assert_fails(bk_world_load(world, "junk", 4), BK_ERROR_SAVE);
        }
    }
    bk_world_set_tracer(world, NULL);
}

GBytes *read_stream(BkWorld *world) {
    GByteArray *all = g_byte_array_new();
    guint8 piece[1000];
    for (size_t size = 1; size; g_byte_array_append(all, piece, (guint)size))
        assert_ok(bk_world_read_stream(world, piece, sizeof piece, &size));
    return g_byte_array_free_to_bytes(all);
}

GBytes *saved_recording(BkWorld *world) {
    size_t size, written;
    assert_ok(bk_world_save_recording(world, NULL, 0, &size));
    void *bytes = g_malloc(size);
    assert_fails(bk_world_save_recording(world, bytes, size - 1, &written), BK_ERROR_LIMIT);
    assert_ok(bk_world_save_recording(world, bytes, size, &written));
    g_assert_cmpuint(written, ==, size);
    return g_bytes_new_take(bytes, size);
}

void feed_stream(BkRecording *recording, BkWorld *world) {
    g_autoptr(GBytes) bytes = read_stream(world);
    bk_recording_feed(recording, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_assert_cmpstr(bk_recording_info(recording).fault, ==, NULL);
    g_assert_false(bk_recording_info(recording).is_cut);
}

BkRecording *recording_of(GBytes *bytes) {
    BkRecording *recording = bk_recording_new(NULL);
    bk_recording_feed(recording, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return recording;
}

BkPlayhead *playhead_at(BkRecording *recording, uint64_t tick) {
    BkPlayhead *playhead;
    assert_ok(bk_playhead_open(recording, tick, &playhead));
    while (bk_playhead_tick(playhead) < tick && bk_playhead_step(playhead) == BK_PLAY_OK)
        continue;
    g_assert_cmpstr(bk_playhead_fault(playhead), ==, NULL);
    g_assert_cmpuint(bk_playhead_tick(playhead), ==, tick);
    return playhead;
}

void linger(gint64 since, const char *awaited) {
    if (g_get_monotonic_time() - since > G_TIME_SPAN_MINUTE)
        g_error("It never came about: %s", awaited);
    g_usleep(200);
}

const char *part_or_all(const char *text, const char *part) {
    return text && strstr(text, part) ? part : text;
}
