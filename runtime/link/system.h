/* What the link asks of the system, sockets apart: system_posix.c or system_windows.c.
 *
 * A game is listed by a note: a file that only its user can read, and that the game holds for as long as it lives. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { BK_NOTE_SIZE = 512 };

#define BK_NOTE_SUFFIX ".game"
#define BK_NOTE_START "Beckon game\n"

static inline bool bk_is_note(const char *text) {
    return strncmp(text, BK_NOTE_START, strlen(BK_NOTE_START)) == 0;
}

double bk_system_seconds(void); /* from some moment; it never runs backwards */
bool bk_system_secret(unsigned char *bytes, size_t size);
uint32_t bk_system_process(void);

typedef struct BkHeldNote BkHeldNote;

BkHeldNote *bk_note_post(const char *name, const char *text); /* a new one; null on failure */
void bk_note_withdraw(BkHeldNote *note);                      /* accepts null */

/* Hands over the text of each note that is held, and removes the others. */
void bk_notes_read(void (*take)(void *user, const char *text), void *user);
