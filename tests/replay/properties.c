/* Random worlds under every changing call replay as they were played. BECKON_SEEDS=FIRST..LAST tries other seeds. */
#include "replay/player.h"

#define FUNCTION_OF(name, function, letters) #function,
static const char *const FUNCTIONS[] = {BK_CALLS(FUNCTION_OF) NULL};

/* A clean-up without its slot or its node in a snapshot; access points that the first floor moves. */
static const guint32 ONCE_FAILED[] = {74, 134, 328, 424, 511};

enum { TICKS = 150, SNAPSHOT_TICKS = 25 };

/* What happened in a tick and the calls after it. */
typedef struct Moment {
    char *events;
    uint64_t hash;
} Moment;

static void clear_moment(gpointer data) {
    g_free(((Moment *)data)->events);
}

static GArray *moments_new(void) {
    GArray *moments = g_array_new(false, true, sizeof(Moment));
    g_array_set_clear_func(moments, clear_moment);
    return moments;
}

static void note_moment(GArray *moments, Player *player) {
    log_events(player->world, player->log);
    Moment moment = {g_strdup(player->log->str), hash_of(player->world)};
    g_array_append_val(moments, moment);
    g_string_truncate(player->log, 0);
}

static void keep_events(void *log, BkWorld *world) {
    log_events(world, log);
}

static void assert_replays(BkRecording *recording, const GArray *moments, uint64_t from, uint64_t to) {
    g_autoptr(BkPlayhead) playhead = playhead_at(recording, from);
    g_autoptr(GString) log = g_string_new("");
    BkWorld *world = bk_playhead_world(playhead);
    bk_playhead_before_load(playhead, keep_events, log);
    log_events(world, log);
    g_assert_cmpuint(hash_of(world), ==, g_array_index(moments, Moment, from).hash);
    for (uint64_t tick = from + 1; tick <= MIN(to, moments->len - 1); tick++) {
        g_string_truncate(log, 0);
        BkPlay play = bk_playhead_step(playhead);
        log_events(world, log);
        g_assert_cmpstr(log->str, ==, g_array_index(moments, Moment, tick).events);
        g_assert_cmpstr(bk_playhead_fault(playhead), ==, NULL);
        g_assert_cmpint(play, ==, BK_PLAY_OK);
        g_assert_cmpuint(hash_of(world), ==, g_array_index(moments, Moment, tick).hash);
    }
}

static void assert_replays_from_anywhere(BkRecording *recording, const GArray *moments) {
    BkRecordingInfo info = bk_recording_info(recording);
    g_assert_cmpstr(info.fault, ==, NULL);
    g_assert_cmpuint(info.last_tick, ==, moments->len - 1);
    assert_replays(recording, moments, info.first_tick, info.last_tick);
    for (uint64_t tick = info.first_tick + SNAPSHOT_TICKS; tick < info.last_tick; tick += SNAPSHOT_TICKS) {
        g_autoptr(BkRecording) excerpt = bk_recording_excerpt(recording, tick, tick + 14);
        assert_replays(excerpt, moments, tick, tick + 14);
    }
}

static void a_game_replays(Player *player) {
    BkWorld *world = player->world;
    g_autoptr(GArray) moments = moments_new();
    for (guint i = player->seed % 7; i; i--) { /* it attaches at any time */
        note_moment(moments, player);
        player_step(player);
    }
    size_t memory = 16 * g_bytes_get_size(player->save) + 3 * bk_library_bytes(player->libraries[0]) / 4;
    assert_ok(bk_world_start_stream(world, &(BkRecorderDef){sizeof(BkRecorderDef), SNAPSHOT_TICKS, 0, 0, 0}));
    assert_ok(bk_world_start_recorder(world, &(BkRecorderDef){sizeof(BkRecorderDef), 10, memory, 0, 0}));
    g_autoptr(BkRecording) streamed = bk_recording_new(NULL);
    g_autoptr(BkPlayhead) follower = NULL;
    for (;; player_step(player)) {
        player_meddle(player);
        note_moment(moments, player);
        feed_stream(streamed, world);
        if (!follower)
            follower = playhead_at(streamed, moments->len - 1);
        else
            g_assert_cmpint(bk_playhead_step(follower), ==, BK_PLAY_OK);
        assert_same_state(world, bk_playhead_world(follower));
        if (moments->len > TICKS)
            break;
    }
    g_assert_cmpint(bk_playhead_step(follower), ==, BK_PLAY_END);
    assert_replays_from_anywhere(streamed, moments);
    g_autoptr(GBytes) flight = saved_recording(world);
    g_autoptr(BkRecording) flown = recording_of(flight);
    assert_replays_from_anywhere(flown, moments);

    assert_ok(bk_world_start_stream(world, NULL)); /* which now begins with the flight recorder's past */
    player_step(player);
    note_moment(moments, player);
    g_autoptr(GBytes) stream = read_stream(world);
    g_autoptr(BkRecording) late = recording_of(stream);
    g_assert_cmpuint(bk_recording_info(late).first_tick, ==, bk_recording_info(flown).first_tick);
    assert_replays_from_anywhere(late, moments);
}

/* As the preview does: it goes back, and then does something else. */
static void an_own_recording_branches(Player *player) {
    g_autoptr(BkRecording) recording = bk_recording_new(&(BkRecordingDef){.most_snapshots = 5});
    g_autoptr(BkPlayhead) playhead = NULL;
    g_autoptr(GArray) moments = moments_new();
    BkWorld *games = player->world;
    assert_ok(bk_playhead_begin(recording, world_from(player->libraries[0], world_def("main")), 10, &playhead));
    for (guint round = 0; round < TICKS; round++) {
        if (round % 40 == 39) {
            g_clear_pointer(&playhead, bk_playhead_free);
            g_array_set_size(moments, (guint)g_rand_int_range(player->rand, 0, (gint32)moments->len));
            playhead = playhead_at(recording, moments->len ? moments->len - 1 : 0);
            log_events(bk_playhead_world(playhead), player->log);
            g_string_truncate(player->log, 0);
            assert_ok(bk_playhead_branch(playhead));
        }
        player->world = bk_playhead_world(playhead);
        if (moments->len)
            g_assert_cmpint(bk_playhead_step(playhead), ==, BK_PLAY_OK);
        if (round % 3 == 0)
            player_meddle(player);
        note_moment(moments, player);
    }
    g_assert_cmpuint(bk_recording_info(recording).snapshot_count, <=, 5);
    assert_replays_from_anywhere(recording, moments);
    player->world = games;
}

typedef struct Property {
    void (*check)(Player *player);
    guint32 seeds;
    bool makes_every_call;
} Property;

static void check_seeds(gconstpointer data) {
    const Property *property = data;
    guint32 first = 1, last = property->seeds;
    bool are_chosen = read_chosen_seeds(&first, &last);
    guint successes[BK_CALL_COUNT] = {0};
    for (guint32 number = first; number <= last + (are_chosen ? 0 : G_N_ELEMENTS(ONCE_FAILED)); number++) {
        guint32 seed = number <= last ? number : ONCE_FAILED[number - last - 1];
        g_test_message("seed %u", seed);
        g_autoptr(Player) player = player_new(seed);
        property->check(player);
        for (int kind = 0; kind < BK_CALL_COUNT; kind++)
            successes[kind] += player->successes[kind];
    }
    for (int kind = 0; !are_chosen && property->makes_every_call && kind < BK_CALL_COUNT; kind++)
        if (!successes[kind])
            g_error("%s() never succeeded, so nothing shows that it replays", FUNCTIONS[kind]);
}

static void each_call_leaves_a_record(void) {
    g_autoptr(Player) player = player_new(1);
    g_autoptr(BkRecording) recording = bk_recording_new(NULL);
    assert_ok(bk_world_start_stream(player->world, NULL));
    for (guint kind = 0; kind < BK_CALL_COUNT; kind++) {
        player_call(player, (BkCallKind)kind);
        feed_stream(recording, player->world);
        if (bk_recording_info(recording).calls != kind + 1)
            g_error("%s() is not recorded: it needs BK_RECORD()", FUNCTIONS[kind]);
    }
}

static void every_changing_call_is_listed(void) {
    static const char *const changes_no_state[] = {"bk_world_destroy",
                                                   "bk_world_next_event",
                                                   "bk_world_next_task",
                                                   "bk_world_release_text",
                                                   "bk_world_resolve",
                                                   "bk_agent_find",
                                                   "bk_world_set_tracer",
                                                   "bk_world_start_profile",
                                                   "bk_world_use_plain_scan",
                                                   "bk_world_start_recorder",
                                                   "bk_world_stop_recorder",
                                                   "bk_world_save_recording",
                                                   "bk_world_start_stream",
                                                   "bk_world_stop_stream",
                                                   "bk_world_read_stream",
                                                   "bk_world_start_file",
                                                   "bk_world_read_file",
                                                   "bk_world_snapshot",
                                                   NULL};
    static const char *const recorded_otherwise[] = {"bk_world_step", "bk_world_step_part", "bk_world_obey", NULL};
    g_autoptr(GRegex) changing = g_regex_new("\\b(bk_\\w+)\\([^)]*(?<!const )BkWorld \\*\\w", 0, 0, NULL);
    guint found = 0;
    for (int i = 0; i < 2; i++) {
        const char *path = i ? "src/api/inspect.h" : "include/beckon/beckon.h";
        g_autofree char *header = NULL;
        g_assert_true(
            g_file_get_contents(g_test_get_filename(G_TEST_DIST, "../runtime", path, NULL), &header, NULL, NULL));
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(changing, header, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 1);
            if (g_strv_contains(FUNCTIONS, name))
                found++;
            else if (!g_strv_contains(changes_no_state, name) && !g_strv_contains(recorded_otherwise, name))
                g_error("%s() may change a world, and is not recorded: see runtime/src/record/calls.h", name);
        }
    }
    g_assert_cmpuint(found, ==, BK_CALL_COUNT);
}

int main(int argc, char **argv) {
    static const Property games = {a_game_replays, 30, true}, branches = {an_own_recording_branches, 10, false};
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/replay/every-changing-call-is-listed", every_changing_call_is_listed);
    g_test_add_func("/replay/each-call-leaves-a-record", each_call_leaves_a_record);
    g_test_add_data_func("/replay/a-game-replays-to-the-same-events-and-hash", &games, check_seeds);
    g_test_add_data_func("/replay/an-own-recording-branches", &branches, check_seeds);
    return g_test_run();
}
