/* The list of this user's games that listen. */
#include "games.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Listing {
    BkGame *games;
    uint32_t count, capacity;
} Listing;

static void take_game(void *user, const char *text) {
    Listing *listing = user;
    BkGame game = {0};
    char port[6], process[11];
    if (listing->count == listing->capacity || sscanf(text, BK_NOTE_START "%63s %5[0-9] %32s %10[0-9] %127[^\n]",
                                                      game.address, port, game.token, process, game.name) < 4)
        return;
    game.port = (uint32_t)strtoul(port, NULL, 10);
    game.process = (uint32_t)strtoul(process, NULL, 10);
    listing->games[listing->count++] = game;
}

uint32_t bk_list_games(BkGame *games, uint32_t capacity) {
    Listing listing = {games, 0, capacity};
    bk_notes_read(take_game, &listing);
    return listing.count;
}

static bool draw_digits(char digits[BK_TOKEN_LENGTH + 1]) {
    unsigned char secret[BK_TOKEN_LENGTH];
    if (!bk_system_secret(secret, sizeof secret))
        return false;
    for (size_t i = 0; i < sizeof secret; i++)
        digits[i] = "0123456789abcdef"[secret[i] % 16];
    digits[BK_TOKEN_LENGTH] = '\0';
    return true;
}

BkHeldNote *bk_post_game(BkGame *game) {
    char name[BK_TOKEN_LENGTH + 1], text[BK_NOTE_SIZE];
    if (!draw_digits(game->token) || !draw_digits(name))
        return NULL;
    bk_list_games(NULL, 0); /* on a machine where no editor ever does */
    game->process = bk_system_process();
    snprintf(text, sizeof text, BK_NOTE_START "%s\n%" PRIu32 "\n%s\n%" PRIu32 "\n%s\n", game->address, game->port,
             game->token, game->process, game->name);
    return bk_note_post(name, text);
}
