/* SHA-256 (FIPS 180-4), which names a package's blobs. The runtime links nothing that has it. */
#pragma once

#include <stddef.h>

enum { BK_SHA256_TEXT_SIZE = 65 };

/* Writes the digest in lower-case hexadecimal. */
void bk_sha256(const void *bytes, size_t size, char text[BK_SHA256_TEXT_SIZE]);
