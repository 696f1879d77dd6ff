/* The editor's end of the link: a connection to a game. Not installed. Nothing waits. */
#pragma once

#include "games.h"

#include <beckon/link.h>

typedef struct BkClient BkClient;

BkClient *bk_client_connect(const BkGame *game); /* null only without memory; a failure shows in bk_client_fault() */
void bk_client_close(BkClient *client);          /* accepts null. The game then goes on, unpaused. */

void bk_client_send(BkClient *client, const void *bytes, size_t size); /* whole commands; they are queued */

/* Sends what is queued, and returns how many bytes of the stream it has put into `bytes`: call it until that is 0. Do
 * so several times a second, also with nothing to say, or the game takes the editor for stalled and drops it. */
size_t bk_client_poll(BkClient *client, void *bytes, size_t capacity);

const char *bk_client_fault(const BkClient *client); /* why the link is over, as a sentence; null while it lasts */
