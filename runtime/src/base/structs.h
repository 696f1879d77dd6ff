/* Structs that grow, as they cross the public API. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Fills the caller's version of a struct: what it has no room for is left out, and what we lack is zero. */
void bk_copy_out(void *to, size_t size, const void *from, size_t own_size);

bool bk_is_initialised(const void *given, size_t own_size); /* a struct that starts with its size */

/* Reads the caller's version of such a struct, over the defaults. False if it was not initialised. */
bool bk_copy_in(void *to, size_t own_size, const void *from);
