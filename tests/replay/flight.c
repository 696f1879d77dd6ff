/* The flight recorder's memory and snapshots, and recordings that are damaged. */
#include "replay/player.h"

/* Each block starts with its size. */
typedef struct Ledger {
    size_t bytes, peak;
    long calls, fails_at;
} Ledger;

static void *reallocate(void *user, void *block, size_t size) {
    Ledger *ledger = user;
    if (size && ++ledger->calls == ledger->fails_at)
        return NULL;
    max_align_t *whole = block ? (max_align_t *)block - 1 : NULL;
    ledger->bytes += size - (whole ? *(size_t *)whole : 0);
    ledger->peak = MAX(ledger->peak, ledger->bytes);
    if (!size) {
        g_free(whole);
        return NULL;
    }
    whole = g_realloc(whole, sizeof *whole + size);
    *(size_t *)whole = size;
    return whole + 1;
}

static BkWorld *house(Ledger *ledger) {
    g_autoptr(BkLibrary) library = bk_library_create(ledger ? &(BkAllocator){reallocate, ledger} : NULL);
    assert_ok(bk_library_add_file(library, g_test_get_filename(G_TEST_DIST, "../samples/house", NULL)));
    assert_ok(bk_library_link(library));
    return world_from(library, world_def(""));
}

static BkRecorderDef def_of(uint32_t snapshot_ticks, uint64_t memory) {
    return (BkRecorderDef){.size = sizeof(BkRecorderDef), .snapshot_ticks = snapshot_ticks, .memory = memory};
}

static size_t save_size(const BkWorld *world) {
    size_t size;
    assert_ok(bk_world_save(world, NULL, 0, &size));
    return size;
}

static BkRecordingInfo assert_reaches_the_present(BkWorld *world) {
    g_autoptr(GBytes) bytes = saved_recording(world);
    g_autoptr(BkRecording) recording = recording_of(bytes);
    BkRecordingInfo info = bk_recording_info(recording);
    g_assert_true(!info.fault && !info.is_cut);
    g_autoptr(BkPlayhead) playhead = playhead_at(recording, info.first_tick);
    while (bk_playhead_step(playhead) == BK_PLAY_OK)
        continue;
    g_assert_cmpstr(bk_playhead_fault(playhead), ==, NULL);
    assert_same_state(world, bk_playhead_world(playhead));
    return info;
}

static void it_stays_within_its_memory(void) {
    for (size_t saves = 9; saves < 50; saves *= 3) {
        Ledger with = {0}, without = {0};
        g_autoptr(BkWorld) world = house(&with), twin = house(&without);
        BkRecorderDef def = def_of(0, saves * save_size(world));
        with.peak = with.bytes, without.peak = without.bytes;
        assert_ok(bk_world_start_recorder(world, &def));
        uint64_t first = 0;
        for (int round = 0; round < 30; round++) {
            assert_ok(bk_world_step(world, 997));
            assert_ok(bk_world_step(twin, 997));
            first = assert_reaches_the_present(world).first_tick;
            g_assert_cmpuint(with.peak - without.peak, <=, def.memory);
        }
        g_assert_cmpuint(first, >, 0);
        assert_same_state(world, twin);
        assert_ok(bk_world_stop_recorder(world));
        g_assert_cmpuint(with.bytes, ==, without.bytes);
    }
}

static void a_world_may_outgrow_it(void) {
    g_autoptr(BkWorld) world = house(NULL);
    g_autoptr(GBytes) small = save_of(world);
    assert_fails(bk_world_save_recording(world, NULL, 0, &(size_t){0}), BK_ERROR_STATE);
    BkRecorderDef def = def_of(10, 2 * save_size(world));
    assert_fails(bk_world_start_recorder(world, &def), BK_ERROR_LIMIT);
    def.memory *= 3;
    assert_ok(bk_world_start_recorder(world, &def));
    while (save_size(world) < def.memory / 2)
        create(world, "toilet", 1, 1);
    assert_ok(bk_world_step(world, 20));
    assert_fails(bk_world_save_recording(world, NULL, 0, &(size_t){0}), BK_ERROR_STATE);
    assert_says(bk_world_error(world), "give it more");
    assert_ok(load(world, small));
    assert_ok(bk_world_step(world, 20));
    assert_reaches_the_present(world);
}

static void the_game_chooses_the_moment_of_a_snapshot(void) {
    g_autoptr(BkWorld) world = house(NULL);
    BkRecorderDef def = def_of(100, 0);
    assert_ok(bk_world_start_recorder(world, &def));
    assert_ok(bk_world_step(world, 70));
    assert_ok(bk_world_snapshot(world));
    assert_ok(bk_world_step(world, 110));
    g_autoptr(GBytes) bytes = saved_recording(world);
    g_autoptr(BkRecording) recording = recording_of(bytes);
    g_assert_cmpuint(bk_recording_snapshot_before(recording, 169), ==, 70);
    g_assert_cmpuint(bk_recording_snapshot_before(recording, 180), ==, 170);
}

static void any_allocation_may_fail(void) {
    for (long number = 1;; number++) {
        Ledger ledger = {0};
        BkWorld *world = house(&ledger);
        ledger.fails_at = ledger.calls + number;
        BkRecorderDef def = def_of(20, 1 << 20);
        def.takes_commands = true;
        bool is_recording = bk_world_start_recorder(world, &def) == BK_OK;
        bk_world_start_stream(world, &def);
        BkResult result = bk_world_step(world, 100);
        g_assert_true(result == BK_OK || result == BK_ERROR_MEMORY);
        bool has_failed = ledger.calls >= ledger.fails_at;
        ledger.fails_at = 0;
        if (is_recording && !result) {
            assert_reaches_the_present(world);
        } else if (is_recording) { /* what led up to the stop is just what a bug report needs */
            g_autoptr(GBytes) bytes = saved_recording(world);
            g_autoptr(BkRecording) recording = recording_of(bytes);
            bk_playhead_free(playhead_at(recording, bk_recording_info(recording).last_tick));
        }
        bk_world_destroy(world);
        g_assert_cmpuint(ledger.bytes, ==, 0);
        if (!has_failed)
            return;
    }
}

static void a_reader_that_forgets_keeps_the_packages_that_come_back(void) {
    g_autoptr(BkLibrary) first = library_at("../samples/house");
    g_autoptr(BkLibrary) second = library_edited("../samples/house", (const char *[]){"Toilet", "Throne", NULL});
    g_autoptr(BkWorld) world = world_from(first, world_def(""));
    BkRecorderDef def = def_of(10, 0);
    assert_ok(bk_world_start_recorder(world, &def));
    for (int i = 0; i < 4; i++) {
        assert_ok(bk_world_reload(world, i % 2 ? first : second));
        assert_ok(bk_world_step(world, 100));
    }
    g_autoptr(GBytes) bytes = saved_recording(world);
    g_autoptr(BkRecording) recording = bk_recording_new(&(BkRecordingDef){.most_input_bytes = 500});
    g_assert_true(bk_recording_feed(recording, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
    g_assert_cmpuint(bk_recording_info(recording).first_tick, >, 300);
    g_autoptr(BkPlayhead) playhead = playhead_at(recording, 400);
    assert_same_state(world, bk_playhead_world(playhead));
}

static void it_does_not_name_the_testers_folders(void) {
    g_autoptr(BkWorld) world = house(NULL);
    assert_ok(bk_world_start_recorder(world, NULL));
    g_autoptr(GBytes) bytes = saved_recording(world);
    g_autoptr(GString) text = g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    for (gsize i = 0; i < text->len; i++)
        text->str[i] = (char)(text->str[i] ? text->str[i] : ' ');
    g_assert_nonnull(strstr(text->str, "house"));
    g_assert_null(strstr(text->str, "samples/house"));
}

/* All that came before the damage plays, and nothing after it. */
static void any_cut_and_any_wrong_byte_is_noticed(void) {
    g_autoptr(Player) player = player_new(1);
    assert_ok(bk_world_start_stream(player->world, NULL));
    for (int i = 0; i < 20; i++) {
        player_meddle(player);
        player_step(player);
    }
    g_autoptr(GByteArray) bytes = g_bytes_unref_to_array(read_stream(player->world));
    for (guint at = 0; at < bytes->len; at += at < 30 || at + 60 > bytes->len ? 1 : 211) {
        g_autoptr(BkRecording) cut = bk_recording_new(NULL), garbled = bk_recording_new(NULL);
        g_assert_true(bk_recording_feed(cut, bytes->data, at));
        bytes->data[at] ^= (guint8)(1 << at % 8);
        g_assert_false(bk_recording_feed(garbled, bytes->data, bytes->len));
        bytes->data[at] ^= (guint8)(1 << at % 8);
        BkRecordingInfo info = bk_recording_info(garbled);
        assert_says(info.fault, at < BK_MAGIC_SIZE ? "not a recording" : "garbled");
        g_assert_cmpuint(info.last_tick, ==, bk_recording_info(cut).last_tick);
        if (info.has_begun)
            bk_playhead_free(playhead_at(garbled, info.last_tick));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/flight/it-stays-within-its-memory", it_stays_within_its_memory);
    g_test_add_func("/flight/a-world-may-outgrow-it", a_world_may_outgrow_it);
    g_test_add_func("/flight/the-game-chooses-the-moment-of-a-snapshot", the_game_chooses_the_moment_of_a_snapshot);
    g_test_add_func("/flight/any-allocation-may-fail", any_allocation_may_fail);
    g_test_add_func("/flight/a-reader-that-forgets-keeps-the-packages-that-come-back",
                    a_reader_that_forgets_keeps_the_packages_that_come_back);
    g_test_add_func("/flight/it-does-not-name-the-testers-folders", it_does_not_name_the_testers_folders);
    g_test_add_func("/flight/any-cut-and-any-wrong-byte-is-noticed", any_cut_and_any_wrong_byte_is_noticed);
    return g_test_run();
}
