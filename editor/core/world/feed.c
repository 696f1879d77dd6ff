/* A feed: a recording that comes from outside, from a running game or from a file. */
#include "core/world/feed.h"

#include "core/base/ids.h"
#include "core/project/files.h"
#include "core/world/packages.h"

enum {
    POLL_MS = 15,
    CHUNK = 1 << 16,
    CHUNKS_A_TURN = 64, /* so that a flood does not starve the window */
    MOST_GAMES = 64,
    MOST_SNAPSHOT_BYTES = 256 << 20,
    MOST_GAME_BYTES = 256 << 20,
    MOST_FILE_BYTES = 1 << 30,
};

struct _EdFeed {
    GObject parent;
    char *name, *problem;
    BkRecording *recording;
    bool is_game, is_open;
    BkClient *client;   /* while the game is attached */
    GInputStream *file; /* while it is being read */
    guint source;
    uint32_t answers;

    EdVersion *open;
    BkLibrary *theirs; /* as it was last seen */
    BkLibrary *merged; /* what the game would have with `open`; may be null */
    GHashTable *known; /* the fingerprints of those that were once `merged`, and that the game had or was sent */
    uint64_t sent;     /* the fingerprint of the last that was, or of what the game has taken since */
    char *edit_problem;
};

G_DEFINE_FINAL_TYPE(EdFeed, ed_feed, G_TYPE_OBJECT)

/* ---- Games ---- */

static int compare_games(gconstpointer first, gconstpointer second) {
    const BkGame *a = first, *b = second;
    int order = g_utf8_collate(a->name, b->name);
    return order ? order : (int)a->port - (int)b->port;
}

GArray *ed_list_games(void) {
    GArray *games = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(BkGame)), MOST_GAMES);
    uint32_t count = bk_list_games(&g_array_index(games, BkGame, 0), MOST_GAMES);
    g_array_set_size(games, MIN(count, MOST_GAMES));
    for (guint i = 0; i < games->len; i++)
        for (const char *bad; !g_utf8_validate(g_array_index(games, BkGame, i).name, -1, &bad);)
            *(char *)bad = '?';
    g_array_sort(games, compare_games);
    return games;
}

bool ed_game_parse(BkGame *game, const char *address, const char *token, GError **error) {
    g_autofree char *where = g_strstrip(g_strdup(address));
    g_autofree char *secret = g_strstrip(g_strdup(token));
    g_autoptr(GSocketConnectable) parsed = *where ? g_network_address_parse(where, 0, NULL) : NULL;
    const char *host = parsed ? g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed)) : "";
    *game = (BkGame){.port = parsed ? g_network_address_get_port(G_NETWORK_ADDRESS(parsed)) : 0};
    if (!g_hostname_is_ip_address(host) || game->port == 0) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                            "Give the address in numbers, with its port, as in 192.168.1.20:7700.");
        return false;
    }
    if (strlen(secret) != BK_TOKEN_LENGTH) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    "A token has %d letters and digits. The game’s programmer can have it shown.", BK_TOKEN_LENGTH);
        return false;
    }
    g_strlcpy(game->name, where, sizeof game->name);
    g_strlcpy(game->address, host, sizeof game->address);
    g_strlcpy(game->token, secret, sizeof game->token);
    return true;
}

bool ed_feed_takes_commands(EdFeed *self) {
    return self->client && ed_feed_get_info(self).takes_commands;
}

void ed_feed_send(EdFeed *self, BkBuffer *commands) {
    ED_ALLOCATED(!commands->failed);
    if (ed_feed_takes_commands(self))
        bk_client_send(self->client, commands->bytes, commands->size);
    bk_buffer_clear(commands);
}

/* ---- The open packages ---- */

static bool is_known(EdFeed *self, const BkLibrary *library) {
    uint64_t fingerprint = bk_library_fingerprint(library);
    return g_hash_table_contains(self->known, &fingerprint);
}

static void make_known(EdFeed *self, const BkLibrary *library) {
    self->sent = bk_library_fingerprint(library);
    g_hash_table_add(self->known, g_memdup2(&self->sent, sizeof self->sent));
}

static bool is_same(EdFeed *self) {
    return self->merged && bk_library_fingerprint(self->merged) == bk_library_fingerprint(self->theirs);
}

bool ed_feed_can_impose(EdFeed *self) {
    return self->merged && ed_feed_takes_commands(self);
}

void ed_feed_impose(EdFeed *self) {
    if (!ed_feed_can_impose(self))
        return;
    BkBuffer command = {0};
    bk_command_packages(&command, self->merged);
    ed_feed_send(self, &command);
    make_known(self, self->theirs);
    make_known(self, self->merged);
}

bool ed_feed_differs(EdFeed *self) {
    return self->open && self->theirs && !is_same(self) &&
           !(ed_feed_takes_commands(self) && is_known(self, self->theirs));
}

const char *ed_feed_get_edit_problem(EdFeed *self) {
    return ed_feed_takes_commands(self) ? self->edit_problem : NULL;
}

static void reconcile(EdFeed *self) {
    if (!self->open || !self->theirs)
        return;
    g_clear_pointer(&self->merged, bk_library_destroy);
    g_clear_pointer(&self->edit_problem, g_free);
    self->merged = ed_packages_merge(self->theirs, self->open->library, &self->edit_problem);
    if (!is_known(self, self->theirs)) {
        if (is_same(self))
            make_known(self, self->theirs);
    } else if (self->merged && bk_library_fingerprint(self->merged) != self->sent) {
        ed_feed_impose(self);
    }
}

void ed_feed_offer(EdFeed *self, EdVersion *open) {
    ed_version_ref(open);
    g_clear_pointer(&self->open, ed_version_unref);
    self->open = open;
    reconcile(self);
}

static void follow_library(EdFeed *self) {
    BkLibrary *library = ed_feed_get_library(self);
    if (library == self->theirs)
        return;
    bool was_settled = self->theirs && bk_library_fingerprint(self->theirs) == self->sent;
    bk_library_hold(library);
    bk_library_destroy(self->theirs);
    self->theirs = library;
    if (was_settled) /* so the game has reloaded by itself */
        self->sent = bk_library_fingerprint(library);
    if (was_settled || !is_known(self, library))
        reconcile(self);
}

static void hear_answer(EdFeed *self) {
    BkRecordingInfo info = ed_feed_get_info(self);
    if (!self->client || info.answer_count == self->answers)
        return;
    self->answers = info.answer_count;
    if (!info.refusal)
        return;
    g_autofree char *why = g_utf8_make_valid(info.refusal, -1);
    if (self->theirs && is_known(self, self->theirs) && bk_library_fingerprint(self->theirs) != self->sent &&
        !self->edit_problem)
        self->edit_problem = g_steal_pointer(&why);
    else
        g_signal_emit_by_name(self, "refused", why);
}

/* ---- Taking in ---- */

static void end(EdFeed *self, const char *problem) {
    g_autofree char *valid = problem ? g_utf8_make_valid(problem, -1) : NULL;
    self->problem = valid ? g_strconcat(valid, g_str_has_suffix(valid, ".") ? "" : ".", NULL) : NULL;
    g_clear_pointer(&self->client, bk_client_close);
    g_clear_object(&self->file);
}

static const char *problem_at_end_of_file(EdFeed *self) {
    BkRecordingInfo info = ed_feed_get_info(self);
    if (!info.has_begun)
        return "The file ends before its first snapshot, so there is nothing to play";
    return info.is_cut ? "The recording is cut short" : NULL;
}

/* False if nothing has come. */
static bool take_chunk(EdFeed *self) {
    char chunk[CHUNK];
    g_autoptr(GError) error = NULL;
    gssize size = self->client ? (gssize)bk_client_poll(self->client, chunk, CHUNK)
                               : g_input_stream_read(self->file, chunk, CHUNK, NULL, &error);
    if (size > 0 && bk_recording_feed(self->recording, chunk, (size_t)size))
        return true;
    if (size > 0)
        end(self, ed_feed_get_info(self).fault);
    else if (self->file)
        end(self, error ? error->message : problem_at_end_of_file(self));
    else if (bk_client_fault(self->client))
        end(self, bk_client_fault(self->client));
    return false;
}

static gboolean take_in(gpointer feed) {
    EdFeed *self = g_object_ref(feed); /* a handler may give it up */
    for (int i = 0; i < CHUNKS_A_TURN && (self->client || self->file) && take_chunk(self); i++)
        continue;
    bool goes_on = self->client || self->file;
    self->source = goes_on ? self->source : 0;
    follow_library(self);
    hear_answer(self);
    if (!self->is_open && (!goes_on || (self->client && self->theirs))) {
        self->is_open = true;
        g_signal_emit_by_name(self, "opened");
    }
    g_object_unref(self);
    return goes_on;
}

static void on_linked(void *user G_GNUC_UNUSED, BkLibrary *library, const BkModel *model) {
    ed_version_attach(library, model);
}

static EdFeed *feed_new(char *name, size_t most_bytes) {
    EdFeed *self = g_object_new(ED_TYPE_FEED, NULL);
    self->name = name;
    self->recording = bk_recording_new(&(BkRecordingDef){
        .most_snapshot_bytes = MOST_SNAPSHOT_BYTES, .most_input_bytes = most_bytes, .linked = on_linked});
    ED_ALLOCATED(self->recording);
    return self;
}

EdFeed *ed_feed_new_for_game(const BkGame *game) {
    EdFeed *self = feed_new(g_utf8_make_valid(game->name, -1), MOST_GAME_BYTES);
    self->is_game = true;
    self->client = bk_client_connect(game);
    ED_ALLOCATED(self->client);
    self->source = g_timeout_add(POLL_MS, take_in, self);
    return self;
}

EdFeed *ed_feed_new_for_file(const char *path) {
    EdFeed *self = feed_new(g_filename_display_basename(path), MOST_FILE_BYTES);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        end(self, "It is no ordinary file");
    else if (!(self->file = G_INPUT_STREAM(g_file_read(file, NULL, &error))))
        end(self, error->message);
    self->source = g_idle_add(take_in, self);
    return self;
}

/* ---- Asking ---- */

const char *ed_feed_get_name(EdFeed *self) {
    return self->name;
}

BkRecording *ed_feed_get_recording(EdFeed *self) {
    return self->recording;
}

BkRecordingInfo ed_feed_get_info(EdFeed *self) {
    return bk_recording_info(self->recording);
}

BkLibrary *ed_feed_get_library(EdFeed *self) {
    return bk_recording_library_at(self->recording, UINT64_MAX);
}

bool ed_feed_is_game(EdFeed *self) {
    return self->is_game;
}

bool ed_feed_is_running(EdFeed *self) {
    return self->client != NULL;
}

const char *ed_feed_get_problem(EdFeed *self) {
    return self->problem;
}

/* ---- The object ---- */

static void ed_feed_finalize(GObject *object) {
    EdFeed *self = ED_FEED(object);
    g_clear_handle_id(&self->source, g_source_remove);
    bk_client_close(self->client);
    g_clear_object(&self->file);
    bk_recording_free(self->recording);
    g_clear_pointer(&self->open, ed_version_unref);
    bk_library_destroy(self->theirs);
    bk_library_destroy(self->merged);
    g_hash_table_unref(self->known);
    g_free(self->edit_problem);
    g_free(self->problem);
    g_free(self->name);
    G_OBJECT_CLASS(ed_feed_parent_class)->finalize(object);
}

static void ed_feed_class_init(EdFeedClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = ed_feed_finalize;
    g_signal_new("opened", ED_TYPE_FEED, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("refused", ED_TYPE_FEED, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ed_feed_init(EdFeed *self) {
    self->known = g_hash_table_new_full(ed_id_hash, g_int64_equal, g_free, NULL);
}
