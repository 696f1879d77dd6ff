/* Mends the checksums in a fuzzer's input, which it would never find by itself. */
#include "fuzz/fuzz.h"

#include "base/table.h"
#include "record/wire.h"
#include "save/save.h"

enum { NUMBERS_BEFORE_A_SAVE = 7 };

void save_mend(uint8_t *save, size_t size) {
    uint64_t checksum = GUINT64_TO_LE(bk_hash_bytes(BK_HASH_START, save, size - BK_SAVE_CHECKSUM));
    memcpy(save + size - BK_SAVE_CHECKSUM, &checksum, sizeof checksum);
}

static void mend_snapshot(BkLens snapshot) {
    for (int i = 0; i < NUMBERS_BEFORE_A_SAVE; i++)
        bk_take_whole(&snapshot);
    if (bk_lens_left(&snapshot) >= BK_SAVE_CHECKSUM)
        save_mend(snapshot.at, bk_lens_left(&snapshot));
}

void records_mend(BkBuffer *out, const uint8_t *bytes, size_t size) {
    BkPen pen = {.buffer = out};
    for (size_t at = 0, length; at + BK_RECORD_HEAD + BK_RECORD_TAIL <= size; at += length) {
        length = MIN(bk_record_size(bytes + at), size - at);
        bk_record_open(&pen, bytes[at]);
        bk_write_bytes(&pen, bytes + at + BK_RECORD_HEAD, length - BK_RECORD_HEAD - BK_RECORD_TAIL);
        uint8_t *all = (uint8_t *)out->bytes;
        if (bytes[at] == BK_RECORD_SNAPSHOT)
            mend_snapshot((BkLens){.at = all + pen.start + BK_RECORD_HEAD, .end = all + out->size});
        bk_record_close(&pen);
    }
}
