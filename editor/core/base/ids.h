/* Objects' ids as keys of hash tables. */
#pragma once

#include <glib.h>

/* For a pointer to a BkObjectId, with g_int64_equal(). g_int64_hash() may look at the low half alone, which is much the
 * same for all who follow one another in one place of a world. */
static inline guint ed_id_hash(const void *id) {
    return (guint)(*(const guint64 *)id * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> 32);
}
