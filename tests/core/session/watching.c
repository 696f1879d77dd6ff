/* The session on a running game or a recording. The game is a world in this process, behind the real link. */
#include "core/building/capture.h"
#include "core/session/support.h"
#include "core/session/why.h"
#include "core/world/packages.h"
#include "core/world/places.h"
#include "link/protocol.h"
#include "replay/forging.h"

#include <glib/gstdio.h>
#include <math.h>

static const char FLAT[] = "tests/packages/flat";
enum { MINUTE = 30, HOUR = 60 * MINUTE, PATIENCE_SECONDS = 120 };

static struct {
    BkWorld *world;
    BkListener *listener;
} game;

static Bench bench;
static EdSession *session;
static char *folder;

/* ---- The game ---- */

static void turn(gint64 since, const char *where, const char *what) {
    if (g_get_monotonic_time() - since > (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC)
        g_error("%s: it never came to %s", where, what);
    bk_listener_poll(game.listener, game.world);
    if (session && !ed_session_is_live(session))
        ed_session_advance(session, 0, G_USEC_PER_SEC);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(1000);
}

#define WAIT(condition)                                                                                                \
    do {                                                                                                               \
        gint64 since = g_get_monotonic_time();                                                                         \
        while (!(condition))                                                                                           \
            turn(since, G_STRLOC, #condition);                                                                         \
    } while (0)

static uint64_t game_tick(void) {
    BkWorldInfo info;
    g_assert_cmpint(bk_world_info(game.world, &info, sizeof info), ==, BK_OK);
    return info.tick;
}

static uint64_t game_hash(void) {
    uint64_t hash = 0;
    g_assert_cmpint(bk_world_hash(game.world, &hash), ==, BK_OK);
    return hash;
}

static double game_number(const char *expression) {
    char message[200] = "";
    BkValue value = {0};
    if (bk_world_evaluate(game.world, NULL, expression, &value, message, sizeof message) != BK_OK)
        g_error("%s: %s", expression, message);
    return value.type == BK_FLAG ? value.flag : value.number;
}

static void play_game(uint32_t ticks) {
    BkEvent event;
    g_assert_cmpint(bk_world_step(game.world, ticks), ==, BK_OK);
    while (bk_world_next_event(game.world, &event, sizeof event))
        continue;
}

static void create_world(const char *package, BkWorldDef def) {
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", package, NULL);
    BkLibrary *library = bk_library_create(NULL);
    g_assert_cmpint(bk_library_add_file(library, path), ==, BK_OK);
    g_assert_cmpint(bk_library_link(library), ==, BK_OK);
    g_assert_cmpint(bk_world_create(library, &def, &game.world), ==, BK_OK);
    bk_library_destroy(library);
    bench = bench_open(package);
    session = bench.session;
}

static BkWorldDef scene_def(const char *scene) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = scene;
    return def;
}

static BkGame listen_as(const char *name, bool is_read_only) {
    BkListenerDef def;
    bk_listener_def_init(&def, sizeof def);
    def.name = name;
    def.is_read_only = is_read_only;
    def.patience = PATIENCE_SECONDS;
    def.snapshot_ticks = 20 * MINUTE;
    g_assert_cmpint(bk_listener_create(&def, &game.listener), ==, BK_OK);
    g_autoptr(GArray) games = ed_list_games();
    g_assert_cmpuint(games->len, ==, 1);
    g_assert_cmpstr(g_array_index(games, BkGame, 0).name, ==, name);
    return g_array_index(games, BkGame, 0);
}

static void set_true(bool *flag) {
    *flag = true;
}

static EdFeed *opened(EdFeed *feed) {
    bool is_open = false;
    gulong handler = g_signal_connect_swapped(feed, "opened", G_CALLBACK(set_true), &is_open);
    WAIT(is_open);
    g_signal_handler_disconnect(feed, handler);
    return feed;
}

static void catch_up(void) {
    WAIT(ed_session_get_tick(session) == game_tick() && hash_of(session) == game_hash());
}

static void attach(const BkGame *listed) {
    g_autoptr(EdFeed) feed = opened(ed_feed_new_for_game(listed));
    g_assert_null(ed_feed_get_problem(feed));
    ed_session_watch(session, feed);
    catch_up();
}

/* To a game that has been going for five minutes. */
static void attach_to_flat(bool is_read_only) {
    create_world(FLAT, scene_def("evening"));
    BkGame listed = listen_as("Flat <&> share", is_read_only);
    play_game(5 * MINUTE);
    attach(&listed);
}

static void stop_listening(void) {
    bk_listener_destroy(g_steal_pointer(&game.listener), game.world);
}

static void run_test(gconstpointer test) {
    (*(const GTestFunc *)test)();
    session = NULL;
    bench_close(&bench);
    stop_listening();
    g_clear_pointer(&game.world, bk_world_destroy);
}

static void assert_says(const char *words) {
    g_autofree char *text = ed_session_describe_feed(session);
    if (words ? !text || !strstr(text, words) : text != NULL)
        g_error("It says “%s”, not “%s”", text ? text : "", words ? words : "");
}

static BkResult set_fun(double value) {
    EdInput input = {.kind = ED_INPUT_SET, .object = object_named(session, "ann"), .name = "fun"};
    input.value = (BkValue){.type = BK_NUMBER, .number = value};
    return ed_session_input(session, &input);
}

static void order(const char *object, const char *interaction) {
    EdInput input = {.kind = ED_INPUT_ORDER, .object = object_named(session, "ann"), .name = interaction};
    input.other = object_named(session, object);
    g_assert_cmpint(ed_session_input(session, &input), ==, BK_OK);
}

static void advertise_radio(const char *amount) {
    const BkNode *node = find_node(bench.project, BK_KIND_OBJECT, "radio", "interaction", "advertise", NULL);
    ed_project_set(bench.project, node, "amount", amount);
    bench_offer(&bench);
}

static bool game_has_latest(void) {
    return bk_library_fingerprint(bk_world_library(game.world)) ==
           bk_library_fingerprint(ed_session_get_latest(session)->library);
}

/* Every decision in Ann's lane that the recording holds. */
static guint assert_decisions_are_explained(void) {
    const GArray *spans = ed_history_lane(ed_session_get_history(session), object_named(session, "ann"))->spans;
    guint count = 0;
    for (guint i = 0; i < spans->len; i++) {
        const EdSpan *span = &g_array_index(spans, EdSpan, i);
        if (span->is_older)
            continue;
        g_autoptr(BkRecording) excerpt =
            bk_recording_excerpt(ed_session_get_recording(session), span->decided - 1, span->decided - 1);
        g_autoptr(EdWhy) why = ed_why_recall(excerpt, span->decided, &span->deed, NULL);
        g_assert_nonnull(why);
        count++;
    }
    return count;
}

/* ---- Attached ---- */

static void test_past_is_shown_while_the_game_plays_on(void) {
    attach_to_flat(false);
    g_assert_true(ed_session_is_live(session));
    assert_says(NULL);
    play_game(10 * MINUTE);
    uint64_t marked = game_tick(), hash = game_hash();
    play_game(HOUR);
    catch_up();
    g_assert_cmpuint(assert_decisions_are_explained(), >=, 3);

    go_to(session, marked);
    g_assert_cmphex(hash_of(session), ==, hash);
    g_assert_cmpint(set_fun(1), ==, BK_ERROR_REFUSED);
    g_assert_nonnull(strstr(ed_session_get_refusal(session), "past"));
    play_game(HOUR);
    WAIT(ed_session_get_last_tick(session) == game_tick());
    g_assert_cmpuint(ed_session_get_tick(session), ==, marked);
    g_assert_false(bk_world_is_paused(game.world));
    ed_session_go_live(session);
    catch_up();

    ed_session_leave(session);
    g_assert_cmpuint(ed_session_get_tick(session), ==, 0);
    g_assert_cmphex(hash_of(session), ==, headless_hash(session, 0));
}

static void test_game_is_paused_stepped_and_ordered(void) {
    attach_to_flat(false);
    ed_session_set_playing(session, false);
    WAIT(bk_world_is_paused(game.world) && !ed_session_is_playing(session));
    uint64_t tick = game_tick();
    g_assert_cmpint(set_fun(77), ==, BK_OK);
    WAIT(number_of(session, "ann.fun") == 77);
    g_assert_cmpfloat(game_number("ann.fun"), ==, 77);

    ed_session_step_tick(session);
    WAIT((play_game(MINUTE), ed_session_get_tick(session) > tick && !ed_session_is_busy(session)));
    g_assert_cmpuint(game_tick(), ==, tick + 1);

    order("bank", "withdraw");
    ed_session_set_playing(session, true);
    WAIT(!bk_world_is_paused(game.world));
    play_game(5 * MINUTE);
    g_assert_cmpfloat(game_number("ann.coins"), ==, 5);
    catch_up();

    ed_session_set_playing(session, false);
    WAIT(bk_world_is_paused(game.world));
    ed_session_leave(session);
    WAIT(!bk_world_is_paused(game.world));
}

static void keep_text(char **kept, const char *text) {
    g_free(*kept);
    *kept = g_strdup(text);
}

static void test_flight_recorder_brings_the_time_before(void) {
    create_world(FLAT, scene_def("evening"));
    g_assert_cmpint(bk_world_start_recorder(game.world, NULL), ==, BK_OK);
    BkGame listed = listen_as("Flat", false);
    play_game(HOUR);
    attach(&listed);
    g_assert_true(ed_session_is_live(session));
    g_assert_cmpuint(assert_decisions_are_explained(), >=, 3);
    advertise_radio("60");
    WAIT(game_has_latest());
}

static void test_refused_command_is_explained(void) {
    attach_to_flat(false);
    g_autofree char *why = NULL;
    g_signal_connect_swapped(session, "refused", G_CALLBACK(keep_text), &why);
    order("bank", "rob");
    WAIT(why);
    g_assert_nonnull(strstr(why, "rob"));
}

static const char *step(EdStepKind kind) {
    ed_session_step(session, (BkThreadId){object_named(session, "ann"), true}, kind);
    WAIT((play_game(1), !ed_session_is_busy(session)));
    return stopped_at(session);
}

static void test_game_stops_at_a_breakpoint(void) {
    attach_to_flat(false);
    const BkNode *node = find_node(bench.project, BK_KIND_OBJECT, "cash_machine", "interaction", "graph", "wait", NULL);
    BkGraphName graph;
    g_assert_true(ed_graph_name_of(NULL, node, &graph));
    ed_debugger_add_breakpoint(ed_session_get_debugger(session), &graph, "type", "me.coins == 0");
    g_assert_cmpint(set_fun(50), ==, BK_OK);
    order("bank", "withdraw");
    WAIT(game_number("ann.fun") == 50);
    WAIT((play_game(HOUR), stopped_at(session)));
    g_assert_cmpstr(stopped_at(session), ==, "type");
    g_assert_true(bk_world_is_paused(game.world));
    g_assert_cmpuint(game_tick(), ==, ed_session_get_tick(session) + 1);

    g_assert_cmpstr(step(ED_STEP_OVER), ==, "pay");
    g_assert_cmpuint(game_tick(), ==, ed_session_get_tick(session) + 1);
    g_assert_cmpstr(step(ED_STEP_INTO), ==, "count");
    ed_session_set_playing(session, true);
    WAIT(!bk_world_is_paused(game.world));
    play_game(HOUR);
    catch_up();
    g_assert_cmpfloat(game_number("ann.coins"), ==, 5);
}

static void test_edits_reach_the_game_and_errors_do_not(void) {
    attach_to_flat(false);
    advertise_radio("60");
    WAIT(game_has_latest());
    assert_says(NULL);
    advertise_radio("much");
    assert_says("last good version");
    play_game(25 * MINUTE);
    g_assert_true(game_has_latest());
    g_assert_cmpfloat(game_number("uses(ann, radio)"), >, 0);
    catch_up();
    while (ed_project_undo(bench.project))
        bench_offer(&bench);
    WAIT(game_has_latest());
    play_game(MINUTE);
    catch_up();
    assert_says(NULL);
}

static void test_other_packages_are_announced_and_left_alone(void) {
    create_world(FLAT, scene_def("evening"));
    BkGame listed = listen_as("Flat", false);
    advertise_radio("60");
    attach(&listed);
    assert_says("packages differ");
    advertise_radio("61");
    play_game(20 * MINUTE);
    catch_up();
    g_assert_false(game_has_latest());
    g_assert_cmpfloat(number_of(session, "uses(ann, radio)"), ==, 0);

    g_autoptr(EdProject) copy = ed_packages_copy(ed_session_get_library(session));
    g_autoptr(EdVersion) theirs = ed_version_new(ed_project_get_model(copy));
    g_assert_cmphex(bk_library_fingerprint(theirs->library), ==, bk_library_fingerprint(bk_world_library(game.world)));

    ed_feed_impose(ed_session_get_feed(session));
    WAIT(game_has_latest());
    assert_says(NULL);
}

static void test_read_only_game_is_only_watched(void) {
    attach_to_flat(true);
    g_assert_cmpint(set_fun(1), ==, BK_ERROR_REFUSED);
    ed_session_set_playing(session, false);
    advertise_radio("60");
    play_game(MINUTE);
    WAIT(ed_session_get_last_tick(session) == game_tick());
    g_assert_cmpuint(ed_session_get_tick(session), ==, game_tick() - MINUTE);
    g_assert_false(bk_world_is_paused(game.world) || game_has_latest());
    assert_says("packages differ");
}

static void test_loaded_save_turns_the_clock_back(void) {
    attach_to_flat(false);
    char save[1 << 14];
    size_t size = 0;
    uint64_t saved_at = game_tick();
    g_assert_cmpint(bk_world_save(game.world, save, sizeof save, &size), ==, BK_OK);
    play_game(HOUR);
    g_assert_cmpint(bk_world_load(game.world, save, size), ==, BK_OK);
    play_game(HOUR);
    uint64_t end = saved_at + (uint64_t)2 * HOUR;
    WAIT(ed_session_get_tick(session) == end);
    g_assert_cmphex(hash_of(session), ==, game_hash());
    g_assert_cmpfloat(ed_session_minutes_at(session, end), ==, 19 * 60 + 5);
    g_assert_cmpfloat(ed_session_minutes_at(session, saved_at + HOUR - MINUTE), ==, 19 * 60 + 4);
    g_assert_cmpuint(assert_decisions_are_explained(), >=, 6);
}

static void test_game_is_captured_as_a_scene(void) {
    attach_to_flat(false);
    BkMove move = {.object = object_named(session, "wc"), .position = {8, 4, 0}};
    g_assert_cmpint(bk_objects_move(game.world, &move, 1), ==, BK_OK);
    catch_up();
    guint left_out = 1;
    const BkNode *scene = ed_capture_scene(bench.project, session, &left_out);
    g_assert_cmpuint(left_out, ==, 0);
    g_assert_cmpstr(bk_node_get(bk_node_find(scene, "place", "wc"), "at"), ==, "8 4");
    ed_session_open_scene(session, bk_node_get(scene, "id"));
    bench_offer(&bench);
    ed_session_leave(session);
    g_assert_cmpstr(ed_session_get_scene(session), ==, bk_node_get(scene, "id"));
    g_assert_cmpfloat(ed_view_object(session, object_named(session, "wc")).position.x, ==, 8);
}

/* ---- What goes wrong ---- */

static void test_wrong_token_is_turned_away(void) {
    create_world(FLAT, scene_def("evening"));
    BkGame listed = listen_as("Flat", false), wrong = listed;
    wrong.token[0] = wrong.token[0] == '0' ? '1' : '0';
    g_autoptr(EdFeed) feed = opened(ed_feed_new_for_game(&wrong));
    g_assert_null(ed_feed_get_library(feed));
    g_assert_nonnull(strstr(ed_feed_get_problem(feed), "token"));
    attach(&listed);
}

static void test_address_and_token_are_checked(void) {
    static const char TOKEN[] = "0123456789abcdef0123456789abcdef";
    static const char *const BAD[][2] = {{"", TOKEN},
                                         {"127.0.0.1", TOKEN},
                                         {"studio:7700", TOKEN},
                                         {"127.0.0.1:77000", TOKEN},
                                         {"127.0.0.1:7700", "12"}};
    bench = bench_open(FLAT);
    BkGame parsed;
    for (size_t i = 0; i < G_N_ELEMENTS(BAD); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(ed_game_parse(&parsed, BAD[i][0], BAD[i][1], &error));
        g_assert_nonnull(error);
    }
    g_assert_true(ed_game_parse(&parsed, " [::1]:7700 ", TOKEN, NULL));
    g_assert_cmpstr(parsed.address, ==, "::1");
    g_assert_cmpuint(parsed.port, ==, 7700);
}

static void test_game_that_has_ended_still_plays(void) {
    attach_to_flat(false);
    uint64_t hash = game_hash(), first = game_tick();
    play_game(HOUR);
    catch_up();
    stop_listening();
    WAIT(!ed_session_is_live(session));
    assert_says("What came before still plays");
    g_assert_cmpint(set_fun(1), ==, BK_ERROR_REFUSED);
    go_to(session, first);
    g_assert_cmphex(hash_of(session), ==, hash);
}

/* ---- Recorded ---- */

static void manhattan(void *user G_GNUC_UNUSED, BkObjectId agent G_GNUC_UNUSED, const BkVector *origin,
                      const BkVector *points, uint32_t count, double cutoff G_GNUC_UNUSED, double *distances) {
    for (uint32_t i = 0; i < count; i++)
        distances[i] = fabs(points[i].x - origin->x) + fabs(points[i].y - origin->y);
}

/* Of a game with distances of its own. `hashes` has one for each minute. */
static GBytes *record_flat(uint64_t *hashes, int minutes) {
    BkWorldDef def = scene_def("evening");
    def.distance = manhattan;
    create_world(FLAT, def);
    BkRecorderDef recorder;
    bk_recorder_def_init(&recorder, sizeof recorder);
    recorder.snapshot_ticks = 20 * MINUTE;
    g_assert_cmpint(bk_world_start_recorder(game.world, &recorder), ==, BK_OK);
    for (int minute = 0; minute < minutes; minute++) {
        hashes[minute] = game_hash();
        play_game(MINUTE);
    }
    size_t size = 0;
    bk_world_save_recording(game.world, NULL, 0, &size);
    void *bytes = g_malloc(size);
    g_assert_cmpint(bk_world_save_recording(game.world, bytes, size, &size), ==, BK_OK);
    return g_bytes_new_take(bytes, size);
}

static EdFeed *open_file(const void *bytes, size_t size) {
    g_autofree char *path = g_build_filename(folder, "bug" ED_RECORDING_SUFFIX, NULL);
    g_assert_true(g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    EdFeed *feed = opened(ed_feed_new_for_file(path));
    g_assert_no_errno(g_remove(path));
    return feed;
}

static void watch_file(const void *bytes, size_t size) {
    g_autoptr(EdFeed) feed = open_file(bytes, size);
    g_assert_nonnull(ed_feed_get_library(feed));
    ed_session_watch(session, feed);
    finish(session);
}

static void test_recording_plays_like_a_video(void) {
    uint64_t hashes[180];
    g_autoptr(GBytes) bytes = record_flat(hashes, G_N_ELEMENTS(hashes));
    watch_file(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    assert_says(NULL);
    g_assert_cmphex(hash_of(session), ==, game_hash());
    g_assert_cmpuint(assert_decisions_are_explained(), >=, 10);
    for (int i = 0; i < 30; i++) {
        int minute = g_test_rand_int_range(0, G_N_ELEMENTS(hashes));
        go_to(session, (uint64_t)minute * MINUTE);
        g_assert_cmphex(hash_of(session), ==, hashes[minute]);
    }
    g_assert_cmpint(set_fun(1), ==, BK_ERROR_REFUSED);

    ed_session_set_speed(session, ED_SPEED_TOP);
    ed_session_set_playing(session, true);
    while (ed_session_is_playing(session))
        ed_session_advance(session, 0.01, G_USEC_PER_SEC);
    g_assert_cmphex(hash_of(session), ==, game_hash());
    ed_session_set_playing(session, true);
    g_assert_cmpuint(ed_session_get_tick(session), ==, 0);
}

static void assert_plays_only_a_part(const uint64_t *hashes) {
    uint64_t minute = ed_session_get_last_tick(session) / MINUTE;
    g_assert_cmpuint(ed_session_get_last_tick(session), <, game_tick());
    go_to(session, minute * MINUTE);
    g_assert_cmphex(hash_of(session), ==, hashes[minute]);
}

static void test_damaged_recording_plays_up_to_the_damage(void) {
    uint64_t hashes[180];
    gsize size = 0;
    g_autofree char *bytes = g_bytes_unref_to_data(record_flat(hashes, G_N_ELEMENTS(hashes)), &size);
    watch_file(bytes, size - 1);
    assert_says("cut short");
    assert_plays_only_a_part(hashes);

    memset(bytes + size * 3 / 4, 0xff, 64);
    watch_file(bytes, size);
    assert_says("What came before still plays");
    assert_plays_only_a_part(hashes);

    g_autoptr(EdFeed) stub = open_file(bytes, 100);
    g_autoptr(EdFeed) text = open_file("Dear programmer, it crashed.\n", 29);
    g_autoptr(EdFeed) no_file = opened(ed_feed_new_for_file(folder));
    EdFeed *const hopeless[] = {stub, text, no_file};
    for (size_t i = 0; i < G_N_ELEMENTS(hopeless); i++) {
        g_assert_null(ed_feed_get_library(hopeless[i]));
        g_assert_nonnull(ed_feed_get_problem(hopeless[i]));
        g_test_message("%s", ed_feed_get_problem(hopeless[i]));
    }
}

static void test_divergence_is_announced_and_jumped_over(void) {
    uint64_t hashes[180];
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(record_flat(hashes, G_N_ELEMENTS(hashes)));
    forge_record(find_record(file, BK_RECORD_TICK, 77), 1);
    watch_file(file->data, file->len);
    assert_says("diverged");
    g_assert_cmphex(hash_of(session), ==, game_hash());
    go_to(session, HOUR + MINUTE);
    g_assert_cmphex(hash_of(session), ==, hashes[61]);
}

static void test_another_version_shows_its_snapshots(void) {
    uint64_t hashes[180];
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(record_flat(hashes, G_N_ELEMENTS(hashes)));
    forge_record(find_record(file, BK_RECORD_VERSION, 1), 1);
    watch_file(file->data, file->len);
    assert_says("plays only there");
    for (int minute = 150; minute > 0; minute -= 40) {
        ed_session_seek(session, (uint64_t)minute * MINUTE);
        finish(session);
        g_assert_cmphex(hash_of(session), ==, hashes[minute - minute % 20]);
    }
}

static void send_parcel(GSocket *socket, const guint8 *bytes, gsize size) {
    const char head[BK_PARCEL_HEAD] = {BK_PARCEL_STREAM, (char)(size & 0xff), (char)(size >> 8)};
    g_assert_cmpint(g_socket_send(socket, head, sizeof head, NULL, NULL), ==, sizeof head);
    g_assert_cmpint(g_socket_send(socket, (const char *)bytes, size, NULL, NULL), ==, (gssize)size);
}

/* The test stands in for the game's end of the link. */
static void test_garbled_stream_is_announced(void) {
    enum { SOUND = 12000 };
    uint64_t hashes[180];
    g_autoptr(GByteArray) stream = g_bytes_unref_to_array(record_flat(hashes, G_N_ELEMENTS(hashes)));
    g_autoptr(GSocketListener) listener = g_socket_listener_new();
    g_autoptr(GSocketAddress) loopback = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    g_autoptr(GSocketAddress) bound = NULL;
    g_assert_true(g_socket_listener_add_address(listener, loopback, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL,
                                                &bound, NULL));
    BkGame mock = {.address = "127.0.0.1", .port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound))};
    g_autoptr(EdFeed) feed = ed_feed_new_for_game(&mock);
    g_autoptr(GSocket) socket = g_socket_listener_accept_socket(listener, NULL, NULL, NULL);
    send_parcel(socket, stream->data, SOUND);
    ed_session_watch(session, opened(feed));
    g_assert_true(ed_session_is_live(session));
    send_parcel(socket, stream->data + SOUND + 1, 1000);
    WAIT(!ed_session_is_live(session));
    assert_says("garbled");
    assert_plays_only_a_part(hashes);
}

int main(int argc, char **argv) {
    static const struct {
        const char *path;
        GTestFunc run;
    } TESTS[] = {
        {"/attached/past-while-the-game-plays-on", test_past_is_shown_while_the_game_plays_on},
        {"/attached/paused-stepped-and-ordered", test_game_is_paused_stepped_and_ordered},
        {"/attached/time-before", test_flight_recorder_brings_the_time_before},
        {"/attached/refused-command", test_refused_command_is_explained},
        {"/attached/breakpoint", test_game_stops_at_a_breakpoint},
        {"/attached/edits", test_edits_reach_the_game_and_errors_do_not},
        {"/attached/other-packages", test_other_packages_are_announced_and_left_alone},
        {"/attached/read-only", test_read_only_game_is_only_watched},
        {"/attached/loaded-save", test_loaded_save_turns_the_clock_back},
        {"/attached/capture", test_game_is_captured_as_a_scene},
        {"/attached/wrong-token", test_wrong_token_is_turned_away},
        {"/attached/address", test_address_and_token_are_checked},
        {"/attached/game-has-ended", test_game_that_has_ended_still_plays},
        {"/recorded/like-a-video", test_recording_plays_like_a_video},
        {"/recorded/damaged", test_damaged_recording_plays_up_to_the_damage},
        {"/recorded/divergence", test_divergence_is_announced_and_jumped_over},
        {"/recorded/another-version", test_another_version_shows_its_snapshots},
        {"/attached/garbled-stream", test_garbled_stream_is_announced},
    };
    folder = g_dir_make_tmp("beckon-games-XXXXXX", NULL);
    g_setenv("BECKON_GAMES", folder, TRUE);
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(TESTS); i++)
        g_test_add_data_func(TESTS[i].path, &TESTS[i].run, run_test);
    int result = g_test_run();
    g_rmdir(folder);
    g_free(folder);
    return result;
}
