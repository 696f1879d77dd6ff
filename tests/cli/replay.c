/* `beckon run --record` and `--listen`, `replay`, and `explain` on a recording. */
#include "cli/spawn.h"
#include "link/client.h"
#include "replay/commands.h"
#include "replay/forging.h"
#include "replay/player.h"

#include <signal.h>

#define RUN "day.beckon-run"

static const char *house(void) {
    return g_test_get_filename(G_TEST_DIST, "..", "samples", "house", NULL);
}

static void assert_same_output(Outcome *a, Outcome *b) {
    g_autofree char *first = output_of(a), *second = output_of(b);
    g_assert_cmpstr(first, ==, second);
}

static void write_bytes(const char *path, const void *bytes, gsize size) {
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

static GByteArray *record_house(void) {
    g_free(output_of(beckon("run", house(), "--for", "5h", "--seed", "7", "--record", RUN)));
    char *bytes;
    gsize size;
    g_assert_true(g_file_get_contents(RUN, &bytes, &size, NULL));
    return g_byte_array_new_take((guint8 *)bytes, size);
}

static void test_it_tells_what_run_told(void) {
    static const char *const ways[] = {"--all-events", "--events", "--json"};
    g_byte_array_unref(record_house());
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        assert_same_output(beckon("replay", RUN, ways[i]),
                           beckon("run", house(), "--for", "5h", "--seed", "7", ways[i]));
        assert_same_output(beckon("replay", RUN, "--until", "150m", ways[i]),
                           beckon("run", house(), "--for", "150m", "--seed", "7", ways[i]));
    }
    g_free(output_of(beckon("run", house(), "--for", "1h", "--save", "one.save")));
    assert_same_output(beckon("run", house(), "--load", "one.save", "--for", "1h", "--record", "later"),
                       beckon("run", house(), "--load", "one.save", "--for", "1h"));
    assert_same_output(beckon("replay", "later", "--until", "9d", "--json"),
                       beckon("run", house(), "--for", "2h", "--json"));
}

static void test_explain_asks_about_any_moment(void) {
    static const char *const moments[] = {"0", "2h", "3h7m", "5h"};
    g_byte_array_unref(record_house());
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++)
        assert_same_output(beckon("explain", RUN, "--agent", "maya", "--after", moments[i]),
                           beckon("explain", house(), "--seed", "7", "--agent", "maya", "--after", moments[i]));
    assert_refusal(beckon("explain", RUN, "--agent", "maya", "--after", "6h"), 2, "lasts only 5h");
    assert_refusal(beckon("explain", RUN, "--agent", "maya", "--reason", "fly"), 2, "no reason 'fly'");
    assert_refusal(beckon("explain", RUN, "--agent", "maya", "--seed", "2"), 2, "brings its own");
}

static void winding(void *user, BkObjectId agent, const BkVector *origin, const BkVector *points, uint32_t count,
                    double cutoff, double *distances) {
    (void)user, (void)agent, (void)cutoff;
    for (uint32_t i = 0; i < count; i++)
        distances[i] = 2 * (ABS(points[i].x - origin->x) + ABS(points[i].y - origin->y));
}

static void test_a_game_with_distances_and_a_load(void) {
    g_autoptr(BkLibrary) library = library_at("../samples/house");
    BkWorldDef def = world_def("");
    def.distance = winding;
    g_autoptr(BkWorld) world = world_from(library, def);
    assert_ok(bk_world_start_recorder(world, NULL));
    assert_ok(bk_world_step(world, 100));
    g_autoptr(GBytes) save = save_of(world);
    assert_ok(bk_world_step(world, 900));
    assert_ok(load(world, save));
    assert_ok(bk_world_step(world, 500));
    g_autoptr(GBytes) recording = saved_recording(world);
    write_bytes(RUN, g_bytes_get_data(recording, NULL), g_bytes_get_size(recording));

    g_autofree char *state = output_of(beckon("replay", RUN, "--json")), *story = output_of(beckon("replay", RUN));
    g_autofree char *hash = g_strdup_printf("%016" G_GINT64_MODIFIER "x", (guint64)hash_of(world));
    assert_json(state, ".[0].hash", hash);
    assert_contains(story, "The game loads a saved world\n\nDay 1\n");
    g_autofree char *events = output_of(beckon("replay", RUN, "--events"));
    assert_json(events, "map(select(.event == \"loaded\").tick)", "[100]");
    g_autofree char *why = output_of(beckon("explain", RUN, "--agent", "maya", "--after", "3m", "--json"));
    assert_json(why, ".[0].candidates | map(.measured) | unique", "[false]");
}

static void forge(GByteArray *file, BkRecord record, size_t place) {
    forge_record(record, place);
    write_bytes(RUN, file->data, file->len);
}

static void test_damage_plays_up_to_there(void) {
    g_autoptr(GByteArray) file = record_house();
    guint8 *place = find_record(file, BK_RECORD_TICK, 901).content.at;
    write_bytes("cut", file->data, (gsize)(place - file->data));
    g_autoptr(Outcome) cut = beckon("replay", "cut", "--json");
    g_assert_cmpint(cut->status, ==, 0);
    assert_contains(cut->err, "cut is cut short after tick 900");
    assert_json(cut->out, ".[0].tick", "900");

    *place ^= 1;
    write_bytes("garbled", file->data, file->len);
    g_autoptr(Outcome) garbled = beckon("replay", "garbled", "--json");
    g_assert_cmpstr(garbled->out, ==, cut->out);
    assert_refusal(g_steal_pointer(&garbled), 1, "garbled: The recording is garbled after tick 900");
    assert_refusal(beckon("explain", "garbled", "--agent", "maya", "--after", "4h"), 1, "garbled after tick 900");
    g_free(output_of(beckon("explain", "garbled", "--agent", "maya", "--after", "10m")));

    write_bytes("stub", file->data, 100);
    assert_refusal(beckon("replay", "stub"), 1, "cut short before its first snapshot");
    write_text("text", "<package/>");
    assert_refusal(beckon("replay", "text"), 1, "not a recording");
    assert_refusal(beckon("replay", "absent"), 2, "cannot read absent");
    assert_refusal(beckon("run", "cut"), 2, "beckon replay");
    assert_refusal(beckon("run", house(), "--save", "both", "--record", "./both"), 2, "the same file");
}

static void test_divergence_fails(void) {
    g_autoptr(GByteArray) file = record_house();
    forge(file, find_record(file, BK_RECORD_TICK, 77), 1);
    assert_refusal(beckon("replay", RUN, "--json"), 1, "diverged: in tick 77");
    assert_refusal(beckon("explain", RUN, "--agent", "maya", "--after", "1h"), 1, "diverged: in tick 77");
}

static void test_another_version_opens_its_snapshots(void) {
    g_autoptr(GByteArray) file = record_house();
    forge(file, find_record(file, BK_RECORD_VERSION, 1), 1);
    assert_refusal(beckon("replay", RUN), 1, "plays only in Beckon");
    g_autoptr(Outcome) state = beckon("replay", RUN, "--json", "--until", "3h");
    assert_contains(state->err, "opens only its snapshots: this is the one after 2h");
    assert_same_output(g_steal_pointer(&state), beckon("run", house(), "--for", "2h", "--seed", "7", "--json"));
    assert_same_output(beckon("explain", RUN, "--agent", "maya", "--after", "3h"),
                       beckon("explain", house(), "--seed", "7", "--agent", "maya", "--after", "2h"));
}

static void test_listening_lets_an_editor_in(void) {
    g_autofree char *here = g_get_current_dir();
    g_setenv("BECKON_GAMES", here, true);
    g_autoptr(GSubprocess) run =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, g_getenv("BECKON"),
                         "run", "--listen", house(), "--json", "--record", RUN, NULL);
    BkGame game;
    UNTIL(bk_list_games(&game, 1)) {
    }
    g_assert_cmpstr(game.name, ==, "house (beckon run)");
    g_autofree char *port = g_strdup_printf("%u", game.port);
    assert_refusal(beckon("run", house(), "--listen", port), 2, "the port is in use");
    assert_refusal(beckon("run", house(), "--listen", "70000"), 2, "from 1 to 65535");

    BkClient *client = bk_client_connect(&game);
    g_auto(BkBuffer) commands = {0};
    g_autoptr(BkLibrary) edited = library_edited("../samples/house", (const char *[]){"Toilet", "Throne", NULL});
    bk_command_step(&commands, 5);
    bk_command_packages(&commands, edited);
    bk_client_send(client, commands.bytes, commands.size);
    g_autoptr(BkRecording) seen = bk_recording_new(NULL);
    BkRecordingInfo info = {0};
    char bytes[1 << 16];
    UNTIL(info.answer_count && info.last_tick >= info.first_tick + 5) {
        bk_recording_feed(seen, bytes, bk_client_poll(client, bytes, sizeof bytes));
        info = bk_recording_info(seen);
    }
    g_subprocess_send_signal(run, SIGINT);
    UNTIL(bk_client_fault(client)) {
        bk_recording_feed(seen, bytes, bk_client_poll(client, bytes, sizeof bytes));
    }
    bk_client_close(client);
    g_autofree char *out = NULL, *err = NULL;
    g_assert_true(g_subprocess_communicate_utf8(run, NULL, NULL, &out, &err, NULL) && g_subprocess_get_successful(run));
    assert_contains(err, "The editor has attached");
    g_assert_cmpuint(bk_list_games(&game, 1), ==, 0);

    g_autoptr(BkPlayhead) playhead = playhead_at(seen, bk_recording_info(seen).last_tick);
    g_autofree char *hash =
        g_strdup_printf("%016" G_GINT64_MODIFIER "x", (guint64)hash_of(bk_playhead_world(playhead)));
    assert_json(out, ".[0].hash", hash);
    g_autofree char *replayed = output_of(beckon("replay", RUN, "--json"));
    g_assert_cmpstr(replayed, ==, out);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scratch_test("/replay/it-tells-what-run-told", test_it_tells_what_run_told);
    add_scratch_test("/replay/explain-asks-about-any-moment", test_explain_asks_about_any_moment);
    add_scratch_test("/replay/a-game-with-distances-and-a-load", test_a_game_with_distances_and_a_load);
    add_scratch_test("/replay/damage-plays-up-to-there", test_damage_plays_up_to_there);
    add_scratch_test("/replay/divergence-fails", test_divergence_fails);
    add_scratch_test("/replay/another-version-opens-its-snapshots", test_another_version_opens_its_snapshots);
    add_scratch_test("/replay/listening-lets-an-editor-in", test_listening_lets_an_editor_in);
    return g_test_run();
}
