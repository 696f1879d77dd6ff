/* UTF-8, and white space as XML has it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The bytes of the character at the start of a text that ends in a NUL; 0 if they are not valid. */
size_t bk_utf8_length(const char *text);

/* How many bytes at the start of a text are valid. `text[size]` must be a NUL. */
size_t bk_utf8_valid_size(const char *text, size_t size);

/* Writes up to four bytes, and returns how many. */
size_t bk_utf8_encode(char *out, uint32_t character);

static inline bool bk_is_space(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static inline const char *bk_skip_spaces(const char *text) {
    while (bk_is_space(*text))
        text++;
    return text;
}
