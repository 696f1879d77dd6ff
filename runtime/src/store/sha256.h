/* SHA-256 (FIPS 180-4), which names a package's blobs. The runtime links nothing that has it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { BK_SHA256_BLOCK = 64, BK_SHA256_TEXT_SIZE = 65 };

typedef struct BkSha256 {
    uint32_t state[8];
    uint64_t size;
    uint8_t rest[BK_SHA256_BLOCK];
} BkSha256;

BkSha256 bk_sha256_begin(void);
void bk_sha256_add(BkSha256 *hash, const void *bytes, size_t size);
void bk_sha256_end(BkSha256 *hash, char text[BK_SHA256_TEXT_SIZE]); /* in lower-case hexadecimal */
