/* The nearest known name, by edit distance: letter case is free, and two swapped letters are one slip. */
#include "check/suggest.h"

#include <string.h>

enum { LONGEST = 48 };

static int fold(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '-' || c == ' ' ? '_' : c;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Gives up at `cutoff`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length, size_t cutoff) {
    size_t rows[3][LONGEST + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        size_t best = row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
            best = least(best, row[j]);
        }
        if (best > cutoff)
            return cutoff;
    }
    return rows[a_length % 3][b_length];
}

BkSuggestion bk_suggestion_for(const char *wrong, size_t length) {
    return (BkSuggestion){wrong, length, NULL, length < 3 ? 2 : least(length / 3 + 2, 5)};
}

void bk_suggestion_offer(BkSuggestion *suggestion, const char *name) {
    size_t length = strlen(name), wrong = suggestion->length;
    if (!wrong || length > LONGEST || wrong > LONGEST ||
        (length > wrong ? length - wrong : wrong - length) >= suggestion->distance)
        return;
    size_t distance = edit_distance(suggestion->wrong, wrong, name, length, suggestion->distance);
    if (distance < suggestion->distance && distance < least(wrong, length)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

const char *bk_suggestion_text(const BkSuggestion *suggestion, BkArena *arena) {
    return suggestion->best ? bk_arena_printf(arena, "; did you mean '%s'?", suggestion->best) : "";
}
