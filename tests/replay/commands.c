/* What an editor's commands do to a game. */
#include "replay/commands.h"
#include "replay/player.h"

typedef struct Game {
    BkWorld *world;
    BkRecording *seen; /* by the editor */
    BkBuffer commands;
} Game;

static void set_up(Game *game, gconstpointer unused) {
    (void)unused;
    g_autoptr(BkLibrary) library = library_at("../samples/house");
    game->world = world_from(library, world_def(""));
    game->seen = bk_recording_new(NULL);
    assert_ok(
        bk_world_start_stream(game->world, &(BkRecorderDef){.size = sizeof(BkRecorderDef), .takes_commands = true}));
}

/* Byte by byte, as a transport may. */
static BkRecordingInfo obey_and_step(Game *game, uint32_t ticks) {
    for (size_t i = 0; i < game->commands.size; i++)
        assert_ok(bk_world_obey(game->world, game->commands.bytes + i, 1));
    game->commands.size = 0;
    assert_ok(bk_world_step(game->world, ticks));
    feed_stream(game->seen, game->world);
    return bk_recording_info(game->seen);
}

static void tear_down(Game *game, gconstpointer unused) {
    (void)unused;
    BkPlayhead *playhead = playhead_at(game->seen, obey_and_step(game, 50).last_tick);
    assert_same_state(game->world, bk_playhead_world(playhead));
    bk_playhead_free(playhead);
    bk_recording_free(game->seen);
    bk_world_destroy(game->world);
    bk_buffer_clear(&game->commands);
}

static void pause_and_step(Game *game, gconstpointer unused) {
    (void)unused;
    bk_command_pause(&game->commands, true);
    g_assert_true(obey_and_step(game, 10).is_paused);
    bk_command_step(&game->commands, 2);
    bk_command_step(&game->commands, 1);
    g_assert_cmpuint(obey_and_step(game, 10).last_tick, ==, 3);
    BkBool is_whole;
    assert_ok(bk_world_step_part(game->world, 1, &is_whole));
    g_assert_true(is_whole && bk_world_is_paused(game->world));
    bk_command_pause(&game->commands, false);
    g_assert_cmpuint(obey_and_step(game, 10).last_tick, ==, 13);
}

static void a_breakpoint_pauses(Game *game, gconstpointer unused) {
    (void)unused;
    BkBreakpoint breakpoint = {{BK_KIND_GRAPH, BK_KIND_OBJECT, "toilet", "use"}, "relieve", "me.bladder > 200"};
    bk_command_breakpoints(&game->commands, &breakpoint, 1);
    g_assert_false(obey_and_step(game, 300).is_paused);
    breakpoint.condition = "me.bladder < 200";
    bk_command_breakpoints(&game->commands, &breakpoint, 1);
    BkRecordingInfo info = obey_and_step(game, 20000);
    g_assert_true(info.is_paused && info.is_at_breakpoint);
    g_assert_cmpuint(info_of(game->world, named(game->world, "toilet")).claims, >, 0);
    bk_command_pause(&game->commands, false);
    g_assert_false(obey_and_step(game, 1).is_at_breakpoint);
}

static void too_many_breakpoints_are_refused(Game *game, gconstpointer unused) {
    (void)unused;
    static const BkBreakpoint many[BK_MAX_BREAKPOINTS + 1];
    bk_command_breakpoints(&game->commands, many, BK_MAX_BREAKPOINTS + 1);
    assert_says(obey_and_step(game, 1).refusal, "1,024");
}

static void orders_and_values(Game *game, gconstpointer unused) {
    (void)unused;
    BkObjectId maya = named(game->world, "maya");
    BkRequest request = request_for(NULL, named(game->world, "toilet"), "use");
    bk_command_set(&game->commands, maya, "bladder", &(BkValue){.type = BK_NUMBER, .number = 5});
    bk_command_order(&game->commands, maya, &request);
    g_assert_null(obey_and_step(game, 0).refusal);
    g_assert_cmpfloat(number_of(game->world, maya, "bladder"), ==, 5);
    g_autofree char *log = play(game->world, 2);
    assert_says(log, "claimed maya toilet use");
    bk_command_set(&game->commands, maya, "wings", &(BkValue){.type = BK_NUMBER});
    assert_says(obey_and_step(game, 1).refusal, "wings");
}

static void an_edit_keeps_the_games_assets(Game *game, gconstpointer unused) {
    (void)unused;
    g_autoptr(BkLibrary) edited =
        library_edited("../samples/house", (const char *[]){"\"Toilet\"", "\"Throne\"", NULL});
    bk_command_packages(&game->commands, edited);
    BkRecordingInfo info = obey_and_step(game, 1);
    g_assert_true(info.answer_count == 1 && !info.refusal);
    const BkLibrary *library = bk_world_library(game->world);
    g_assert_cmpuint(bk_library_fingerprint(library), ==, bk_library_fingerprint(edited));
    BkAsset asset;
    assert_ok(bk_library_asset(library, "toilet", "icon", &asset, sizeof asset));
    g_assert_cmpuint(asset.size, >, 0);
}

/* Which the editor would not send, but another version of it might. */
static void an_edit_with_errors_changes_nothing(Game *game, gconstpointer unused) {
    (void)unused;
    const BkLibrary *library = bk_world_library(game->world);
    g_auto(BkBuffer) sound = {0};
    bk_command_packages(&sound, library);
    char *name = sound.bytes;
    while (strncmp(name, "next=\"relieve\"", 14) != 0)
        name++;
    name[6] = 'b';
    BkPen pen = {.buffer = &game->commands};
    bk_record_open(&pen, BK_COMMAND_PACKAGES);
    bk_write_bytes(&pen, sound.bytes + BK_RECORD_HEAD, sound.size - BK_RECORD_HEAD - BK_RECORD_TAIL);
    bk_record_close(&pen);
    assert_says(obey_and_step(game, 1).refusal, "believe");
    g_assert_true(bk_world_library(game->world) == library);
}

static void other_calls_are_no_commands(Game *game, gconstpointer unused) {
    (void)unused;
    g_auto(BkBuffer) forged = {0};
    BkPen pen = {.buffer = &forged};
    bk_record_open(&pen, BK_COMMAND_CALL);
    bk_write_call(&pen, BK_CALL_DESTROY, named(game->world, "maya"));
    bk_record_close(&pen);
    uint64_t hash = hash_of(game->world);
    assert_fails(bk_world_obey(game->world, forged.bytes, forged.size), BK_ERROR_ARGUMENT);
    g_assert_cmpuint(hash_of(game->world), ==, hash);
    assert_says(obey_and_step(game, 1).refusal, "garbled");
}

static void a_huge_command_is_refused_by_its_head(Game *game, gconstpointer unused) {
    (void)unused;
    g_auto(BkBuffer) huge = {0};
    g_autofree char *zeros = g_malloc0(BK_MAX_COMMAND_BYTES + 1);
    BkPen pen = {.buffer = &huge};
    bk_record_open(&pen, BK_COMMAND_PACKAGES);
    bk_write_bytes(&pen, zeros, BK_MAX_COMMAND_BYTES + 1);
    bk_record_close(&pen);
    assert_fails(bk_world_obey(game->world, huge.bytes, BK_RECORD_HEAD), BK_ERROR_ARGUMENT);
    assert_says(bk_world_error(game->world), "64 MiB");
}

#define ADD(path, test) g_test_add("/commands/" path, Game, NULL, set_up, test, tear_down)

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD("pause-and-step", pause_and_step);
    ADD("a-breakpoint-pauses", a_breakpoint_pauses);
    ADD("too-many-breakpoints-are-refused", too_many_breakpoints_are_refused);
    ADD("orders-and-values", orders_and_values);
    ADD("an-edit-keeps-the-games-assets", an_edit_keeps_the_games_assets);
    ADD("an-edit-with-errors-changes-nothing", an_edit_with_errors_changes_nothing);
    ADD("other-calls-are-no-commands", other_calls_are_no_commands);
    ADD("a-huge-command-is-refused-by-its-head", a_huge_command_is_refused_by_its_head);
    return g_test_run();
}
