/* Finds and forges the records of a recording. */
#pragma once

#include "record/wire.h"

#include <glib.h>

/* The nth of that kind. */
static inline BkRecord find_record(GByteArray *file, int kind, int number) {
    BkRecord record;
    for (size_t at = BK_MAGIC_SIZE;; at += record.size) {
        g_assert_cmpint(bk_record_find(file->data + at, file->len - at, BK_MAX_RECORD_BYTES, &record), ==,
                        BK_FRAME_WHOLE);
        if (record.kind == kind && !--number)
            return record;
    }
}

/* Changes a byte of its content, and mends its checksum. */
static inline void forge_record(BkRecord record, size_t place) {
    record.content.at[place] ^= 2;
    guint32 checksum =
        GUINT32_TO_LE((guint32)bk_checksum((uint64_t)record.kind, record.content.at, bk_lens_left(&record.content)));
    memcpy(record.content.end, &checksum, sizeof checksum);
}
