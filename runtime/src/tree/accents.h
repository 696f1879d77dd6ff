/* Unicode has two spellings of é: one character, or e and an accent. People type the first, and macOS names files with
 * the second. The runtime links nothing that knows them for the same. */
#pragma once

/* Orders two UTF-8 texts as strcmp() would if both were spelled the second way. */
int bk_compare_decomposed(const char *a, const char *b);
