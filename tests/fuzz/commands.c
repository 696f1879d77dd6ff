/* Fuzzes an editor's commands: with right checksums, and then as they are. Whatever they do to the game, it stays
 * sound, and its stream replays. */
#include "fuzz/fuzz.h"

#include "replay/player.h"

enum { PIECES = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static Player *player;
    player = player ? player : player_new(FUZZED_PLAYER);
    g_autoptr(BkWorld) world = world_from(player->libraries[0], world_def("main"));
    assert_ok(bk_world_start_stream(world, &(BkRecorderDef){.size = sizeof(BkRecorderDef), .takes_commands = true}));
    g_auto(BkBuffer) commands = {0};
    records_mend(&commands, bytes, size);
    bk_buffer_add(&commands, bytes, MIN(size, 100));
    for (size_t i = 0; i < PIECES; i++) {
        size_t from = commands.size * i / PIECES, to = commands.size * (i + 1) / PIECES;
        BkResult result = bk_world_obey(world, commands.bytes + from, to - from);
        g_assert_true(result == BK_OK || result == BK_ERROR_ARGUMENT);
        assert_ok(bk_world_step(world, 2));
    }
    g_assert_cmpstr(bk_world_verify(world), ==, NULL);

    g_autoptr(BkRecording) recording = bk_recording_new(NULL);
    feed_stream(recording, world);
    g_autoptr(BkPlayhead) playhead = playhead_at(recording, bk_recording_info(recording).last_tick);
    assert_same_state(world, bk_playhead_world(playhead));
    return 0;
}
