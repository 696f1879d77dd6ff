/* The editor's end of the link. What answers may be no game at all. */
#include "client.h"

#include "protocol.h"
#include "replay/commands.h"
#include "socket.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Seconds. Once a game has answered it may be silent for any time: its programmer may have stopped it in a debugger. */
static const double between_signs_of_life = 0.1, wait_for_answer = 30;

struct BkClient {
    BkGame game;
    BkSocket socket;
    BkBuffer queue;
    size_t queue_sent;
    double started, last_sent;
    bool has_answer;
    unsigned char head[BK_PARCEL_HEAD];
    size_t head_size, parcel_left;
    char farewell[BK_LONGEST_FAREWELL], fault[BK_LONGEST_FAREWELL];
};

static void end(BkClient *client, const char *why) {
    snprintf(client->fault, sizeof client->fault, "%s", why);
    bk_socket_close(&client->socket);
    bk_buffer_clear(&client->queue);
}

static void cannot_reach(BkClient *client, const char *why) {
    char text[sizeof client->fault];
    snprintf(text, sizeof text, "Cannot reach a game on port %" PRIu32 " of %s: %s", client->game.port,
             client->game.address, why);
    end(client, text);
}

BkClient *bk_client_connect(const BkGame *game) {
    BkClient *client = calloc(1, sizeof *client);
    if (!client)
        return NULL;
    client->game = *game;
    client->started = bk_system_seconds();
    char greeting[BK_GREETING_SIZE + 1] = {0};
    snprintf(greeting, sizeof greeting, BK_GREETING "%s", game->token);
    const char *failure = bk_socket_connect(game->address, game->port, &client->socket);
    if (failure)
        cannot_reach(client, failure);
    bk_client_send(client, greeting, BK_GREETING_SIZE);
    return client;
}

void bk_client_close(BkClient *client) {
    if (client)
        end(client, "");
    free(client);
}

void bk_client_send(BkClient *client, const void *bytes, size_t size) {
    if (!*client->fault)
        bk_buffer_add(&client->queue, bytes, size);
    if (client->queue.failed)
        end(client, "There is not enough memory for the commands to the game");
}

/* A connection that has broken may still hold the game's last words, so only reading ends it. */
static bool send_queue(BkClient *client, double now) {
    BkBuffer *queue = &client->queue;
    if (!queue->size && client->has_answer && now - client->last_sent >= between_signs_of_life)
        bk_command_nothing(queue);
    ptrdiff_t size = 1;
    while (queue->size && size > 0) {
        size = bk_socket_send(client->socket, queue->bytes + client->queue_sent, queue->size - client->queue_sent);
        client->queue_sent += size > 0 ? (size_t)size : 0;
        client->last_sent = now;
        if (client->queue_sent == queue->size)
            client->queue_sent = queue->size = 0;
    }
    return size >= 0;
}

static void break_off(BkClient *client) {
    if (client->has_answer)
        end(client, "The link has broken: the game was killed, or has dropped an editor that fell behind");
    else
        cannot_reach(client, "nothing listens there");
}

static size_t receive(BkClient *client, void *bytes, size_t capacity) {
    ptrdiff_t size = bk_socket_receive(client->socket, bytes, capacity);
    if (size < 0)
        break_off(client);
    client->has_answer |= size > 0;
    return size > 0 ? (size_t)size : 0;
}

static bool has_head(BkClient *client) {
    if (client->parcel_left)
        return true;
    client->head_size += receive(client, client->head + client->head_size, BK_PARCEL_HEAD - client->head_size);
    if (client->head_size < BK_PARCEL_HEAD)
        return false;
    client->head_size = 0;
    client->parcel_left = client->head[1] | (size_t)client->head[2] << 8;
    bool is_farewell = client->head[0] == BK_PARCEL_FAREWELL && client->parcel_left < sizeof client->farewell;
    if (!client->parcel_left || (client->head[0] != BK_PARCEL_STREAM && !is_farewell))
        end(client, "What answers is garbled, or is not a game with Beckon's link");
    return !*client->fault;
}

static size_t take_farewell(BkClient *client) {
    char *rest = client->farewell + strlen(client->farewell);
    size_t size = receive(client, rest, client->parcel_left);
    for (size_t i = 0; i < size; i++)
        rest[i] = (char)(rest[i] >= ' ' && rest[i] <= '~' ? rest[i] : '?');
    if (size == client->parcel_left)
        end(client, client->farewell);
    return size;
}

size_t bk_client_poll(BkClient *client, void *bytes, size_t capacity) {
    if (*client->fault)
        return 0;
    double now = bk_system_seconds();
    bool is_broken = !send_queue(client, now);
    size_t filled = 0;
    for (size_t size = 1; size && filled < capacity && !*client->fault && has_head(client);) {
        size_t room = capacity - filled < client->parcel_left ? capacity - filled : client->parcel_left;
        bool is_stream = client->head[0] == BK_PARCEL_STREAM;
        size = is_stream ? receive(client, (char *)bytes + filled, room) : take_farewell(client);
        filled += is_stream ? size : 0;
        client->parcel_left -= size;
    }
    if (!*client->fault && !client->has_answer && is_broken)
        break_off(client);
    if (!*client->fault && !client->has_answer && now - client->started > wait_for_answer)
        cannot_reach(client, "it does not answer; the game must call bk_listener_poll() in every frame");
    return filled;
}

const char *bk_client_fault(const BkClient *client) {
    return *client->fault ? client->fault : NULL;
}
