/* The values of attributes, whatever the locale. Every parser ignores spaces round its text, refuses a null one,
 * and leaves its result alone when it fails. */
#pragma once

#include "check/kinds.h"

enum { BK_NUMBER_TEXT_SIZE = 40 };

bool bk_parse_number(const char *text, double *number);    /* finite only */
bool bk_parse_duration(const char *text, double *minutes); /* 30s, 1h30m, 2d, or a bare number of minutes */
bool bk_parse_clock(const char *text, double *minutes);    /* 07:30 */
bool bk_parse_flag(const char *text, bool *flag);
bool bk_parse_vector(const char *text, size_t length, BkVector *vector); /* x y [z] */
bool bk_parse_facing(const char *text, BkVector *facing);                /* a compass word or dx dy; not normalised */

/* The shortest text that reads back as the same value. They return `text`. */
char *bk_format_number(char text[BK_NUMBER_TEXT_SIZE], double number);
char *bk_format_duration(char text[BK_NUMBER_TEXT_SIZE], double minutes);

/* Steps through a list with spaces between its words. `*cursor` may be null. */
bool bk_next_word(const char **cursor, const char **word, size_t *length);
uint32_t bk_count_words(const char *text);

/* Steps through the rows of a map, each trimmed; blank ones are skipped. `*cursor` may be null. */
bool bk_next_row(const char **cursor, const char **row, size_t *length);

bool bk_is_id(const char *text, size_t length);
bool bk_parse_version(const char *text, uint32_t version[3]); /* 1, 1.2 or 1.2.3 */

/* Read an unsigned value at the very start of a text, and return what follows it; null if there is none. */
const char *bk_scan_number(const char *text, double *number);
const char *bk_scan_duration(const char *text, double *minutes);

/* How many letters, digits and underscores the text starts with. */
size_t bk_word_length(const char *text);
