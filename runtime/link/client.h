/* The editor's end of the link: the games that run here, and a connection to one. Not installed. Nothing waits. */
#pragma once

#include <beckon/link.h>
#include <stdbool.h>

enum { BK_TOKEN_LENGTH = 32 };

typedef struct BkGame {
    char name[128]; /* as the game gave it: perhaps no valid UTF-8 */
    char address[64];
    char token[BK_TOKEN_LENGTH + 1];
    uint32_t port, process;
} BkGame;

/* Lists up to `capacity` of this user's listening games, in no order, and returns how many. It clears away what killed
 * ones have left. They are files in $BECKON_GAMES, else in ~/.cache/beckon/games or %LOCALAPPDATA%\beckon\games. */
uint32_t bk_list_games(BkGame *games, uint32_t capacity);

typedef struct BkClient BkClient;

BkClient *bk_client_connect(const BkGame *game); /* null only without memory; a failure shows in bk_client_fault() */
void bk_client_close(BkClient *client);          /* accepts null. The game then goes on, unpaused. */

void bk_client_send(BkClient *client, const void *bytes, size_t size); /* whole commands; they are queued */

/* Sends what is queued, and returns how many bytes of the stream it has put into `bytes`: call it until that is 0. Do
 * so several times a second, also with nothing to say, or the game takes the editor for stalled and drops it. */
size_t bk_client_poll(BkClient *client, void *bytes, size_t capacity);

const char *bk_client_fault(const BkClient *client); /* why the link is over, as a sentence; null while it lasts */
