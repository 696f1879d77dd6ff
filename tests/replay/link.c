/* The link over TCP, on this machine: whatever happens to one end, the other is unharmed and says why. */
#include "link/client.h"
#include "link/protocol.h"
#include "link/socket.h"
#include "replay/commands.h"
#include "replay/player.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BkClient, bk_client_close)

typedef struct Scene {
    BkWorld *world, *twin; /* which nobody watches */
    BkListener *listener;
    BkGame game;
    BkClient *client;
    BkRecording *recording;
    char *folder;
    guint reloads;
} Scene;

static BkListenerInfo info(const BkListener *listener) {
    BkListenerInfo own;
    assert_ok(bk_listener_info(listener, &own, sizeof own));
    return own;
}

static void poll_game(Scene *scene) {
    scene->reloads += (guint)bk_listener_poll(scene->listener, scene->world);
}

static void poll_editor(Scene *scene) {
    char bytes[5000];
    for (size_t size; (size = bk_client_poll(scene->client, bytes, sizeof bytes)) > 0;)
        g_assert_true(bk_recording_feed(scene->recording, bytes, size));
}

static void poll_both(Scene *scene) {
    poll_game(scene);
    poll_editor(scene);
}

static void step(Scene *scene, uint32_t ticks) {
    assert_ok(bk_world_step(scene->world, ticks));
    assert_ok(bk_world_step(scene->twin, ticks));
}

static void listen_with(Scene *scene, BkListenerDef def) {
    bk_listener_destroy(scene->listener, scene->world);
    def.size = sizeof def;
    assert_ok(bk_listener_create(&def, &scene->listener));
    g_assert_cmpuint(bk_list_games(&scene->game, 1), ==, 1);
}

static void call(Scene *scene) {
    bk_client_close(scene->client);
    bk_recording_free(scene->recording);
    scene->client = bk_client_connect(&scene->game);
    scene->recording = bk_recording_new(NULL);
}

static void attach(Scene *scene) {
    call(scene);
    UNTIL(bk_recording_info(scene->recording).has_begun) {
        poll_both(scene);
    }
}

static void send_commands(Scene *scene, BkBuffer *commands) {
    bk_client_send(scene->client, commands->bytes, commands->size);
    bk_buffer_clear(commands);
}

static void pause_game(Scene *scene) {
    BkBuffer commands = {0};
    bk_command_pause(&commands, true);
    send_commands(scene, &commands);
    UNTIL(bk_recording_info(scene->recording).is_paused) {
        poll_both(scene);
    }
    g_assert_true(bk_world_is_paused(scene->world));
}

static const char *fault_of(Scene *scene) {
    UNTIL(bk_client_fault(scene->client)) {
        poll_both(scene);
    }
    return bk_client_fault(scene->client);
}

/* The game plays as if nothing had happened, and an editor that attaches follows it. */
static void assert_unharmed(Scene *scene) {
    g_assert_cmpuint(bk_list_games(&scene->game, 1), ==, 1);
    attach(scene);
    step(scene, 300);
    assert_same_state(scene->world, scene->twin);
    BkWorldInfo world;
    assert_ok(bk_world_info(scene->world, &world, sizeof world));
    UNTIL(bk_recording_info(scene->recording).last_tick == world.tick) {
        poll_both(scene);
    }
    g_autoptr(BkPlayhead) playhead = playhead_at(scene->recording, world.tick);
    assert_same_state(scene->world, bk_playhead_world(playhead));
}

static void set_up(Scene *scene, gconstpointer unused) {
    (void)unused;
    g_autoptr(BkLibrary) library = library_at("../samples/house");
    scene->world = world_from(library, world_def(""));
    scene->twin = world_from(library, world_def(""));
    scene->folder = g_dir_make_tmp("beckon-games-XXXXXX", NULL);
    g_setenv("BECKON_GAMES", scene->folder, true);
    listen_with(scene, (BkListenerDef){.name = "Haus am See ☕", .patience = 600});
    step(scene, 100);
}

static void tear_down(Scene *scene, gconstpointer unused) {
    (void)unused;
    bk_client_close(scene->client);
    bk_recording_free(scene->recording);
    bk_listener_destroy(scene->listener, scene->world);
    bk_world_destroy(scene->world);
    bk_world_destroy(scene->twin);
    g_assert_no_errno(g_rmdir(scene->folder));
    g_free(scene->folder);
}

static void a_game_is_listed_for_its_user(Scene *scene) {
    g_assert_cmpstr(scene->game.name, ==, "Haus am See ☕");
    g_assert_cmpstr(scene->game.address, ==, "127.0.0.1");
    g_assert_cmpuint(scene->game.port, ==, info(scene->listener).port);
    g_assert_cmpuint(scene->game.process, ==, (guint)getpid());
    g_assert_cmpstr(scene->game.token, ==, info(scene->listener).token);
    g_autoptr(GDir) folder = g_dir_open(scene->folder, 0, NULL);
    g_autofree char *note = g_build_filename(scene->folder, g_dir_read_name(folder), NULL);
    GStatBuf status;
    g_assert_no_errno(g_stat(note, &status));
    g_assert_cmpuint(status.st_mode & 0777, ==, 0600);

    BkGame before = scene->game;
    listen_with(scene, (BkListenerDef){.port = before.port});
    g_assert_cmpstr(scene->game.token, !=, before.token);
    g_assert_cmpstr(scene->game.name, ==, "Game");
    assert_unharmed(scene);
}

static void assert_cannot_listen(Scene *scene, BkListenerDef def, BkResult result, const char *why) {
    BkListener *second;
    def.size = sizeof def;
    assert_fails(bk_listener_create(&def, &second), result);
    assert_says(info(second).news, why);
    g_assert_false(bk_listener_poll(second, scene->world));
    bk_listener_destroy(second, scene->world);
}

static void a_listener_says_why_it_cannot(Scene *scene) {
    assert_cannot_listen(scene, (BkListenerDef){.port = scene->game.port}, BK_ERROR_REFUSED, "the port is in use");
    assert_cannot_listen(scene, (BkListenerDef){.port = 70000}, BK_ERROR_REFUSED, "65535");
    assert_cannot_listen(scene, (BkListenerDef){.address = "localhost"}, BK_ERROR_REFUSED, "in numbers");
    g_setenv("BECKON_GAMES", g_test_get_filename(G_TEST_DIST, "meson.build", "games", NULL), true);
    assert_cannot_listen(scene, (BkListenerDef){0}, BK_ERROR_FILE, "BECKON_GAMES");
    g_setenv("BECKON_GAMES", scene->folder, true);
    assert_unharmed(scene);
}

static void an_edit_reloads_the_game(Scene *scene) {
    attach(scene);
    g_autoptr(BkLibrary) edited = library_edited("../samples/house", (const char *[]){"Toilet", "Throne", NULL});
    BkBuffer commands = {0};
    bk_command_packages(&commands, edited);
    send_commands(scene, &commands);
    UNTIL(bk_recording_info(scene->recording).answer_count) {
        poll_both(scene);
    }
    g_assert_cmpstr(bk_recording_info(scene->recording).refusal, ==, NULL);
    g_assert_cmpuint(scene->reloads, ==, 1);
    g_assert_cmpuint(bk_library_fingerprint(bk_recording_library_at(scene->recording, UINT64_MAX)), ==,
                     bk_library_fingerprint(edited));
}

static void a_read_only_game_obeys_nothing(Scene *scene) {
    listen_with(scene, (BkListenerDef){.is_read_only = true, .patience = 600});
    attach(scene);
    BkBuffer commands = {0};
    bk_command_pause(&commands, true);
    send_commands(scene, &commands);
    poll_editor(scene);
    g_assert_false(bk_recording_info(scene->recording).takes_commands);
    poll_game(scene);
    step(scene, 10);
    assert_same_state(scene->world, scene->twin);
}

static void a_wrong_token_gets_nothing(Scene *scene) {
    scene->game.token[BK_TOKEN_LENGTH - 1] ^= 1;
    call(scene);
    assert_says(fault_of(scene), "refused the token");
    assert_says(info(scene->listener).news, "wrong token");
    g_assert_cmpuint(bk_recording_info(scene->recording).bytes, ==, 0);
    assert_unharmed(scene);
}

static void silent_callers_do_not_keep_the_editor_out(Scene *scene) {
    BkSocket silent[20];
    for (size_t i = 0; i < G_N_ELEMENTS(silent); i++) {
        g_assert_null(bk_socket_connect(scene->game.address, scene->game.port, &silent[i]));
        poll_game(scene);
    }
    assert_unharmed(scene);
    for (size_t i = 0; i < G_N_ELEMENTS(silent); i++)
        bk_socket_close(&silent[i]);
}

static void a_second_editor_is_turned_away(Scene *scene) {
    attach(scene);
    g_autoptr(BkClient) second = bk_client_connect(&scene->game);
    UNTIL(bk_client_fault(second)) {
        poll_both(scene);
        g_assert_cmpuint(bk_client_poll(second, (char[1]){0}, 1), ==, 0);
    }
    assert_says(bk_client_fault(second), "Another editor");
    pause_game(scene);
}

static void kill_child(pid_t child) {
    g_assert_no_errno(kill(child, SIGKILL));
    g_assert_cmpint(waitpid(child, NULL, 0), ==, child);
}

static void a_killed_editor_ends_its_pause(Scene *scene) {
    pid_t test = getpid(), editor = fork();
    g_assert_no_errno(editor);
    if (!editor) {
        BkBuffer commands = {0};
        bk_command_pause(&commands, true);
        call(scene);
        for (send_commands(scene, &commands); getppid() == test; g_usleep(1000))
            poll_editor(scene);
        _exit(1);
    }
    UNTIL(bk_world_is_paused(scene->world)) {
        poll_game(scene);
    }
    kill_child(editor);
    UNTIL(!info(scene->listener).is_attached) {
        poll_game(scene);
    }
    assert_says(info(scene->listener).news, "The editor has left");
    assert_unharmed(scene);
}

static void a_stalled_editor_is_dropped(Scene *scene) {
    listen_with(scene, (BkListenerDef){.patience = 2});
    attach(scene);
    pause_game(scene);
    UNTIL(!info(scene->listener).is_attached) {
        poll_game(scene);
    }
    g_assert_false(bk_world_is_paused(scene->world));
    assert_says(info(scene->listener).news, "stopped answering");
    assert_says(fault_of(scene), "stopped answering");
    listen_with(scene, (BkListenerDef){.patience = 600});
    assert_unharmed(scene);
}

static void an_editor_that_falls_behind_is_dropped(Scene *scene) {
    listen_with(scene, (BkListenerDef){.memory = 1 << 20, .snapshot_ticks = 1, .patience = 600});
    attach(scene);
    step(scene, 2000);
    UNTIL(bk_client_fault(scene->client)) { /* what reaches a closed socket would cost it all that is still to come */
        BkBuffer commands = {0};
        poll_game(scene);
        bk_command_nothing(&commands);
        send_commands(scene, &commands);
        poll_editor(scene);
    }
    assert_says(fault_of(scene), "More of the stream waited");
    bk_playhead_free(playhead_at(scene->recording, bk_recording_info(scene->recording).last_tick));
    listen_with(scene, (BkListenerDef){.patience = 600});
    assert_unharmed(scene);
}

static void garbled_commands_drop_the_editor(Scene *scene) {
    attach(scene);
    pause_game(scene);
    bk_client_send(scene->client, "no command at all", 17);
    assert_says(fault_of(scene), "garbled");
    assert_says(info(scene->listener).news, "garbled");
    assert_unharmed(scene);
}

static void a_new_world_drops_the_editor(Scene *scene) {
    attach(scene);
    g_clear_pointer(&scene->world, bk_world_destroy);
    assert_says(fault_of(scene), "has ended");
    call(scene);
    assert_says(fault_of(scene), "no world");
}

static void a_game_that_ends_sends_its_last_ticks(Scene *scene) {
    attach(scene);
    step(scene, 50);
    bk_listener_destroy(g_steal_pointer(&scene->listener), scene->world);
    assert_says(fault_of(scene), "The game has ended");
    g_assert_cmpuint(bk_recording_info(scene->recording).last_tick, ==, 150);
    call(scene);
    assert_says(fault_of(scene), "nothing listens");
}

static void a_killed_game_leaves_its_recording(Scene *scene) {
    bk_listener_destroy(g_steal_pointer(&scene->listener), scene->world);
    pid_t test = getpid(), game = fork();
    g_assert_no_errno(game);
    if (!game) {
        for (listen_with(scene, (BkListenerDef){.patience = 600}); getppid() == test; g_usleep(1000)) {
            step(scene, 1);
            poll_game(scene);
        }
        _exit(1);
    }
    UNTIL(bk_list_games(&scene->game, 1)) {
    }
    attach(scene);
    UNTIL(bk_recording_info(scene->recording).last_tick > bk_recording_info(scene->recording).first_tick + 20) {
        poll_editor(scene);
    }
    kill_child(game);
    assert_says(fault_of(scene), "killed");
    uint64_t last = bk_recording_info(scene->recording).last_tick;
    g_autoptr(BkPlayhead) playhead = playhead_at(scene->recording, last);
    step(scene, (uint32_t)last - 100);
    assert_same_state(scene->twin, bk_playhead_world(playhead));
    g_assert_cmpuint(bk_list_games(&scene->game, 1), ==, 0);
}

static void another_program_is_no_game(Scene *scene) {
    BkSocket server, connection = BK_NO_SOCKET;
    scene->game.port = 0;
    g_assert_null(bk_socket_listen("127.0.0.1", &scene->game.port, &server));
    call(scene);
    UNTIL((connection = bk_socket_accept(server)) != BK_NO_SOCKET) {
    }
    bk_socket_send(connection, "HTTP/1.1 400 Bad Request\r\n", 26);
    assert_says(fault_of(scene), "not a game");
    bk_socket_close(&connection);
    bk_socket_close(&server);
}

typedef struct Case {
    const char *path;
    void (*run)(Scene *scene);
} Case;

static void run_case(Scene *scene, gconstpointer data) {
    ((const Case *)data)->run(scene);
}

int main(int argc, char **argv) {
    static const Case cases[] = {
        {"/link/a-game-is-listed-for-its-user", a_game_is_listed_for_its_user},
        {"/link/a-listener-says-why-it-cannot", a_listener_says_why_it_cannot},
        {"/link/an-edit-reloads-the-game", an_edit_reloads_the_game},
        {"/link/a-read-only-game-obeys-nothing", a_read_only_game_obeys_nothing},
        {"/link/a-wrong-token-gets-nothing", a_wrong_token_gets_nothing},
        {"/link/silent-callers-do-not-keep-the-editor-out", silent_callers_do_not_keep_the_editor_out},
        {"/link/a-second-editor-is-turned-away", a_second_editor_is_turned_away},
        {"/link/a-killed-editor-ends-its-pause", a_killed_editor_ends_its_pause},
        {"/link/a-stalled-editor-is-dropped", a_stalled_editor_is_dropped},
        {"/link/an-editor-that-falls-behind-is-dropped", an_editor_that_falls_behind_is_dropped},
        {"/link/garbled-commands-drop-the-editor", garbled_commands_drop_the_editor},
        {"/link/a-new-world-drops-the-editor", a_new_world_drops_the_editor},
        {"/link/a-game-that-ends-sends-its-last-ticks", a_game_that_ends_sends_its_last_ticks},
        {"/link/a-killed-game-leaves-its-recording", a_killed_game_leaves_its_recording},
        {"/link/another-program-is-no-game", another_program_is_no_game},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add(cases[i].path, Scene, &cases[i], set_up, run_case, tear_down);
    return g_test_run();
}
