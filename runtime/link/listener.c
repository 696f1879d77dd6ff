/* The game's end of the link. It uses only the runtime's public calls. */
#include "protocol.h"
#include "socket.h"

#include <beckon/link.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The second bounds what one poll does: that many parcels each way. */
enum { MOST_CALLERS = 8, MOST_TRANSFERS = 64, PATIENCE = 10 };

/* Somebody who has yet to show the token. */
typedef struct Caller {
    BkSocket socket;
    double since;
    size_t size;
    char greeting[BK_GREETING_SIZE];
} Caller;

struct BkListener {
    BkListenerDef def;
    BkGame game;
    BkHeldNote *note;
    BkSocket listening, editor;
    BkSocket leaving; /* an editor that has yet to take the last of `parcel` and hang up */
    Caller callers[MOST_CALLERS];
    uint32_t next_caller; /* the newest takes the place of the oldest, so that silent ones cannot keep the editor out */
    BkWorld *world;       /* whose stream the editor gets */
    double last_heard, last_taken, parted_at;
    size_t parcel_size, parcel_sent;
    uint32_t news_count;
    char news[BK_LONGEST_FAREWELL];
    unsigned char parcel[2 * BK_PARCEL_HEAD + BK_LARGEST_PARCEL + BK_LONGEST_FAREWELL]; /* a farewell may follow it */
    unsigned char commands[BK_LARGEST_PARCEL];
};

#define TELL(listener, ...) ((listener)->news_count++, snprintf((listener)->news, sizeof(listener)->news, __VA_ARGS__))

void bk_listener_def_init(BkListenerDef *def, size_t size) {
    if (def && size >= sizeof def->size) {
        memset(def, 0, size);
        def->size = (uint32_t)size;
    }
}

static BkResult start(BkListener *listener) {
    const BkListenerDef *def = &listener->def;
    BkGame *game = &listener->game;
    const char *address = def->address ? def->address : "127.0.0.1";
    game->port = def->port;
    const char *failure = bk_socket_listen(address, &game->port, &listener->listening);
    if (failure) {
        TELL(listener, "Cannot listen on port %" PRIu32 " of %.64s: %s", def->port, address, failure);
        return BK_ERROR_REFUSED;
    }
    snprintf(game->name, sizeof game->name, "%s", def->name && *def->name ? def->name : "Game");
    snprintf(game->address, sizeof game->address, "%s",
             strcmp(address, "0.0.0.0") == 0 ? "127.0.0.1"
             : strcmp(address, "::") == 0    ? "::1"
                                             : address);
    listener->note = bk_post_game(game);
    if (!listener->note) {
        bk_socket_close(&listener->listening);
        TELL(listener, "Cannot list the game for the editor: set BECKON_GAMES to a folder that can be written");
        return BK_ERROR_FILE;
    }
    TELL(listener, "Listening for the editor on port %" PRIu32 " of %.64s", game->port, address);
    return BK_OK;
}

BkResult bk_listener_create(const BkListenerDef *def, BkListener **listener) {
    if (listener)
        *listener = NULL;
    if (!listener || (def && (def->size < sizeof *def || def->size > 4096 || !(def->patience >= 0))))
        return BK_ERROR_ARGUMENT;
    BkListener *made = *listener = calloc(1, sizeof *made);
    if (!made)
        return BK_ERROR_MEMORY;
    if (def)
        made->def = *def;
    made->def.patience = made->def.patience > 0 ? made->def.patience : PATIENCE;
    made->editor = made->leaving = BK_NO_SOCKET;
    for (int i = 0; i < MOST_CALLERS; i++)
        made->callers[i].socket = BK_NO_SOCKET;
    return start(made);
}

/* ---- Parting ---- */

static size_t wrap(unsigned char *parcel, int kind, size_t length) {
    parcel[0] = (unsigned char)kind;
    parcel[1] = (unsigned char)length;
    parcel[2] = (unsigned char)(length >> 8);
    return BK_PARCEL_HEAD + length;
}

static size_t wrap_farewell(unsigned char *parcel, const char *why) {
    snprintf((char *)parcel + BK_PARCEL_HEAD, BK_LONGEST_FAREWELL, "%s", why);
    return wrap(parcel, BK_PARCEL_FAREWELL, strlen((char *)parcel + BK_PARCEL_HEAD));
}

static void send_away(BkSocket *socket, const char *why) {
    unsigned char parcel[BK_PARCEL_HEAD + BK_LONGEST_FAREWELL];
    bk_socket_send(*socket, parcel, wrap_farewell(parcel, why));
    bk_socket_close(socket);
}

/* Returns how many bytes went, as bk_socket_send() does. */
static ptrdiff_t send_parcel(BkListener *listener, BkSocket socket) {
    size_t rest = listener->parcel_size - listener->parcel_sent;
    ptrdiff_t size = rest ? bk_socket_send(socket, listener->parcel + listener->parcel_sent, rest) : 0;
    listener->parcel_sent += size > 0 ? (size_t)size : 0;
    return size;
}

/* The editor hangs up first. If its next sign of life met a closed socket, it would lose all that is still on its way.
 */
static void see_off(BkListener *listener, double now) {
    if (listener->leaving != BK_NO_SOCKET &&
        (send_parcel(listener, listener->leaving) < 0 ||
         bk_socket_receive(listener->leaving, listener->commands, sizeof listener->commands) < 0 ||
         now - listener->parted_at > listener->def.patience))
        bk_socket_close(&listener->leaving);
}

/* The news says why, and the editor hears that too. */
static void part(BkListener *listener) {
    listener->parcel_size += wrap_farewell(listener->parcel + listener->parcel_size, listener->news);
    listener->leaving = listener->editor;
    listener->editor = BK_NO_SOCKET;
    listener->parted_at = bk_system_seconds();
    see_off(listener, listener->parted_at);
    if (listener->world)
        bk_world_stop_stream(listener->world);
    listener->world = NULL;
}

static void drop(BkListener *listener, const char *why) {
    TELL(listener, "The game has dropped the editor. %.320s", why);
    part(listener);
}

static void lose(BkListener *listener) {
    TELL(listener, "The editor has left");
    part(listener);
}

/* ---- Admitting ---- */

/* In a time that does not tell how much of it is right. */
static bool knows_token(const BkListener *listener, const Caller *caller) {
    volatile int difference = memcmp(caller->greeting, BK_GREETING, strlen(BK_GREETING));
    for (size_t i = 0; i < BK_TOKEN_LENGTH; i++)
        difference = difference | (caller->greeting[strlen(BK_GREETING) + i] ^ listener->game.token[i]);
    return !difference;
}

static void attach(BkListener *listener, Caller *caller, BkWorld *world, double now) {
    const BkListenerDef *def = &listener->def;
    bk_socket_close(&listener->leaving);
    listener->editor = caller->socket;
    caller->socket = BK_NO_SOCKET;
    listener->world = world;
    listener->last_heard = listener->last_taken = now;
    listener->parcel_size = listener->parcel_sent = 0;
    if (bk_world_start_stream(
            world, &(BkRecorderDef){sizeof(BkRecorderDef), def->snapshot_ticks, def->memory, !def->is_read_only, 0}))
        drop(listener, bk_world_error(world));
    else
        TELL(listener, "The editor has attached");
}

static void hear_caller(BkListener *listener, Caller *caller, BkWorld *world, double now) {
    ptrdiff_t size =
        bk_socket_receive(caller->socket, caller->greeting + caller->size, BK_GREETING_SIZE - caller->size);
    caller->size += size > 0 ? (size_t)size : 0;
    if (caller->size < BK_GREETING_SIZE) {
        if (size < 0 || now - caller->since > listener->def.patience)
            bk_socket_close(&caller->socket);
    } else if (!knows_token(listener, caller)) {
        TELL(listener, "A caller with a wrong token was turned away");
        send_away(&caller->socket, "The game has refused the token: it draws a new one each time that it starts");
    } else if (listener->editor != BK_NO_SOCKET) {
        send_away(&caller->socket, "Another editor is attached to the game: detach that one first");
    } else if (!world) {
        send_away(&caller->socket, "The game has no world just now: attach when a level runs");
    } else {
        attach(listener, caller, world, now);
    }
}

static void admit(BkListener *listener, BkWorld *world, double now) {
    BkSocket socket = bk_socket_accept(listener->listening);
    if (socket != BK_NO_SOCKET) {
        Caller *caller = &listener->callers[listener->next_caller++ % MOST_CALLERS];
        bk_socket_close(&caller->socket);
        *caller = (Caller){.socket = socket, .since = now};
    }
    for (int i = 0; i < MOST_CALLERS; i++)
        if (listener->callers[i].socket != BK_NO_SOCKET)
            hear_caller(listener, &listener->callers[i], world, now);
}

/* ---- While attached ---- */

static uint32_t reloads_of(const BkWorld *world) {
    BkWorldInfo info = {0};
    bk_world_info(world, &info, sizeof info);
    return info.reloads;
}

static void take_commands(BkListener *listener, double now) {
    for (int i = 0; i < MOST_TRANSFERS && listener->world; i++) {
        ptrdiff_t size = bk_socket_receive(listener->editor, listener->commands, sizeof listener->commands);
        if (size < 0)
            lose(listener);
        if (size <= 0)
            return;
        listener->last_heard = now;
        if (!listener->def.is_read_only && bk_world_obey(listener->world, listener->commands, (size_t)size))
            drop(listener, bk_world_error(listener->world));
    }
}

static bool fill_parcel(BkListener *listener) {
    size_t size;
    if (bk_world_read_stream(listener->world, listener->parcel + BK_PARCEL_HEAD, BK_LARGEST_PARCEL, &size)) {
        drop(listener, bk_world_error(listener->world));
        return false;
    }
    listener->parcel_size = size ? wrap(listener->parcel, BK_PARCEL_STREAM, size) : 0;
    listener->parcel_sent = 0;
    return size;
}

static void send_stream(BkListener *listener, double now) {
    for (int i = 0; i < MOST_TRANSFERS && listener->world; i++) {
        if (listener->parcel_sent == listener->parcel_size && !fill_parcel(listener)) {
            listener->last_taken = now;
            return;
        }
        ptrdiff_t size = send_parcel(listener, listener->editor);
        if (size < 0)
            lose(listener);
        if (size <= 0)
            return;
        listener->last_taken = now;
    }
}

BkBool bk_listener_poll(BkListener *listener, BkWorld *world) {
    if (!listener || listener->listening == BK_NO_SOCKET)
        return false;
    double now = bk_system_seconds();
    if (listener->world && listener->world != world) {
        listener->world = NULL; /* it may be destroyed */
        drop(listener, "The world that it watched has ended: attach again for the next");
    }
    uint32_t reloads = listener->world ? reloads_of(world) : 0;
    bool was_attached = listener->world;
    see_off(listener, now);
    take_commands(listener, now);
    admit(listener, world, now);
    send_stream(listener, now);
    double patience = listener->def.patience;
    if (listener->world && (now - listener->last_heard > patience || now - listener->last_taken > patience))
        drop(listener, "It had stopped answering");
    return was_attached && reloads_of(world) != reloads;
}

BkResult bk_listener_info(const BkListener *listener, BkListenerInfo *info, size_t size) {
    if (!listener || !info)
        return BK_ERROR_ARGUMENT;
    BkListenerInfo own = {listener->game.token, listener->news,          listener->news_count,
                          listener->game.port,  listener->world != NULL, 0};
    memset(info, 0, size);
    memcpy(info, &own, size < sizeof own ? size : sizeof own);
    return BK_OK;
}

void bk_listener_destroy(BkListener *listener, BkWorld *world) {
    if (!listener)
        return;
    if (listener->world != world)
        listener->world = NULL;
    send_stream(listener, 0);
    TELL(listener, "The game has ended, or stopped listening");
    if (listener->editor != BK_NO_SOCKET)
        part(listener);
    bk_socket_close(&listener->leaving);
    for (int i = 0; i < MOST_CALLERS; i++)
        bk_socket_close(&listener->callers[i].socket);
    bk_note_withdraw(listener->note);
    bk_socket_close(&listener->listening);
    free(listener);
}
