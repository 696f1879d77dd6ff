/* The list of this user's games that listen. */
#pragma once

#include "system.h"

enum { BK_TOKEN_LENGTH = 32 };

typedef struct BkGame {
    char name[128]; /* as the game gave it: perhaps no valid UTF-8 */
    char address[64];
    char token[BK_TOKEN_LENGTH + 1];
    uint32_t port, process;
} BkGame;

/* Lists up to `capacity` of them, in no order, and returns how many. It clears away what killed ones have left. They
 * are files in $BECKON_GAMES, else in ~/.cache/beckon/games or %LOCALAPPDATA%\beckon\games. */
uint32_t bk_list_games(BkGame *games, uint32_t capacity);

/* Gives the game its token and its process, and lists it until the note is withdrawn. Null on failure. */
BkHeldNote *bk_post_game(BkGame *game);
