/* The only home of what is not standard C. Each helper has a plain form, which MSVC takes and BK_PLAIN_C selects. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(BK_PLAIN_C)
#define BK_HAS_EXTENSIONS 1
#else
#define BK_HAS_EXTENSIONS 0
#endif

#if BK_HAS_EXTENSIONS
#if defined(__MINGW32__) && !defined(__clang__)
#define BK_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define BK_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#define BK_NOINLINE __attribute__((noinline))
#define BK_ALWAYS_INLINE inline __attribute__((always_inline))
#define BK_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define BK_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define BK_PREFETCH(address) __builtin_prefetch(address)
#else
#define BK_PRINTF(text, first)
#define BK_NOINLINE
#define BK_ALWAYS_INLINE inline
#define BK_LIKELY(condition) (condition)
#define BK_UNLIKELY(condition) (condition)
#define BK_PREFETCH(address) ((void)(address))
#endif

/* Lets AddressSanitizer see into pools and arenas. GCC and clang announce it differently. */
#if defined(__SANITIZE_ADDRESS__)
#define BK_POISONS 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define BK_POISONS 1
#endif
#endif

#ifdef BK_POISONS
#include <sanitizer/asan_interface.h>
#define BK_POISON(block, size) __asan_poison_memory_region(block, size)
#define BK_UNPOISON(block, size) __asan_unpoison_memory_region(block, size)
#else
#define BK_POISONS 0
#define BK_POISON(block, size) ((void)(block), (void)(size))
#define BK_UNPOISON(block, size) ((void)(block), (void)(size))
#endif

/* Where one side is a constant, GCC for x86-64 makes a branch of the plain form, which a search cannot predict. The
 * instructions give just the same, for zeros and NaN too. */
#if BK_HAS_EXTENSIONS && defined(__x86_64__) && !defined(__AVX__) && !defined(__clang__)
static inline double bk_min(double a, double b) {
    __asm__("minsd {%1, %0|%0, %1}" : "+x"(a) : "xm"(b));
    return a;
}

static inline double bk_max(double a, double b) {
    __asm__("maxsd {%1, %0|%0, %1}" : "+x"(a) : "xm"(b));
    return a;
}
#else
static inline double bk_min(double a, double b) {
    return a < b ? a : b;
}

static inline double bk_max(double a, double b) {
    return a > b ? a : b;
}
#endif

static inline uint32_t bk_count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (uint32_t)(((bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) * UINT64_C(0x0101010101010101) >> 56);
}

/* The place of the lowest bit that is set, from 0. One must be. */
static inline uint32_t bk_lowest_bit(uint64_t bits) {
#if BK_HAS_EXTENSIONS
    return (uint32_t)__builtin_ctzll(bits);
#else
    return bk_count_bits(~bits & (bits - 1));
#endif
}

/* Likewise the highest. */
static inline uint32_t bk_highest_bit(uint64_t bits) {
#if BK_HAS_EXTENSIONS
    return 63 - (uint32_t)__builtin_clzll(bits);
#else
    for (int shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return bk_count_bits(bits) - 1;
#endif
}

/* Eight bytes, the lowest first. Compilers make one load or store of each. */
static inline uint64_t bk_load_word(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
}

static inline void bk_store_word(uint8_t *at, uint64_t word) {
    at[0] = (uint8_t)word, at[1] = (uint8_t)(word >> 8), at[2] = (uint8_t)(word >> 16), at[3] = (uint8_t)(word >> 24);
    at[4] = (uint8_t)(word >> 32), at[5] = (uint8_t)(word >> 40), at[6] = (uint8_t)(word >> 48);
    at[7] = (uint8_t)(word >> 56);
}

static inline bool bk_product_overflows(size_t a, size_t b, size_t *product) {
#if BK_HAS_EXTENSIONS
    return __builtin_mul_overflow(a, b, product);
#else
    *product = a * b;
    return b && a > SIZE_MAX / b;
#endif
}

/* As POSIX's stpcpy(). */
static inline char *bk_stpcpy(char *to, const char *text) {
    size_t length = strlen(text);
    return (char *)memcpy(to, text, length + 1) + length;
}

/* As POSIX's strnlen(). */
static inline size_t bk_strnlen(const char *text, size_t most) {
    const char *end = memchr(text, '\0', most);
    return end ? (size_t)(end - text) : most;
}

/* Whether `length` bytes are all of a word, in either case of ASCII and whatever the locale. */
static inline bool bk_is_word(const char *text, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++) {
        int lower = word[i] | ' ';
        if (!word[i] || (lower >= 'a' && lower <= 'z' ? (text[i] | ' ') != lower : text[i] != word[i]))
            return false;
    }
    return !word[length];
}
