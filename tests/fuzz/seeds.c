/* Writes the first inputs of `recordings` or `commands` into a folder. */
#include "fuzz/fuzz.h"

#include "replay/commands.h"
#include "replay/player.h"

static void write_seed(const char *folder, const void *bytes, size_t size) {
    static int count;
    g_autofree char *path = g_strdup_printf("%s/seed-%d", folder, ++count);
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

/* For each call: some play round it, without the beginning. And a few whole ones. */
static void write_recordings(const char *folder) {
    for (guint32 kind = 0; kind < BK_CALL_COUNT + 4; kind++) {
        bool is_whole = kind >= BK_CALL_COUNT;
        g_autoptr(Player) player = player_new(is_whole ? kind : FUZZED_PLAYER);
        g_rand_set_seed(player->rand, kind);
        assert_ok(
            bk_world_start_stream(player->world, &(BkRecorderDef){sizeof(BkRecorderDef), is_whole ? 3 : 0, 0, 1, 0}));
        if (!is_whole)
            g_bytes_unref(read_stream(player->world));
        for (int i = 0; i < (is_whole ? 8 : 3); i++) {
            player_call(player, (BkCallKind)(kind % BK_CALL_COUNT));
            player_step(player);
            player_meddle(player);
        }
        g_autoptr(GBytes) stream = read_stream(player->world);
        write_seed(folder, g_bytes_get_data(stream, NULL), g_bytes_get_size(stream));
    }
}

static void write_commands(const char *folder) {
    g_autoptr(Player) player = player_new(FUZZED_PLAYER);
    g_autoptr(BkLibrary) other = generate_library((Recipe){2, false, 6, 5});
    BkObjectId objects[30];
    uint32_t count;
    assert_ok(bk_world_objects(player->world, objects, G_N_ELEMENTS(objects), &count));
    for (uint32_t i = 0; i < MIN(count, G_N_ELEMENTS(objects)); i++) {
        g_auto(BkBuffer) out = {0};
        BkRequest request = i % 2 ? request_for("r0", 0, NULL) : request_for(NULL, objects[i / 2], "i0");
        BkBreakpoint breakpoint = {
            {.kind = BK_KIND_GRAPH, .owner_kind = BK_KIND_OBJECT, .owner = "o1", .interaction = "i0"},
            "x0",
            "me.n0 > 3"};
        bk_command_nothing(&out);
        bk_command_breakpoints(&out, &breakpoint, 1);
        bk_command_order(&out, objects[i], &request);
        bk_command_set(&out, i % 3 ? objects[i] : 0, i % 3 ? "n0" : "tally",
                       &(BkValue){.type = BK_NUMBER, .number = i});
        bk_command_move(&out, &(BkMove){objects[i], {2, 3, 0}, {0, 1, 0}});
        bk_command_step(&out, i % 4);
        if (i % 10 == 0)
            bk_command_packages(&out, i ? other : player->libraries[0]);
        bk_command_cancel(&out, objects[i]);
        bk_command_pause(&out, false);
        write_seed(folder, out.bytes, out.size);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        g_printerr("Usage: %s recordings|commands FOLDER\n", argv[0]);
        return 2;
    }
    (g_str_equal(argv[1], "commands") ? write_commands : write_recordings)(argv[2]);
    return 0;
}
