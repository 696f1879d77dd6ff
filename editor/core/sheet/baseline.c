/* Packs a row's values into one cell, and unpacks them. */
#include "core/sheet/baseline.h"

#define SEPARATOR "\x1F" /* XML cannot hold it */
#define MARK "b"         /* a letter, so that no spreadsheet sees a number or a formula */

enum { SUM_LENGTH = 6, LONGEST_CELL = 32767, ABRIDGED_LETTERS = 40, LONGEST_UNABRIDGED = 200 };

static char *sum_of(const char *text) {
    char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    sum[SUM_LENGTH] = '\0';
    return sum;
}

static char *abridge(const char *value) {
    if (strlen(value) <= LONGEST_UNABRIDGED)
        return g_strdup(value);
    g_autofree char *start = g_utf8_substring(value, 0, ABRIDGED_LETTERS);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, value, -1);
    return g_strdup_printf("%s… (%.16s)", start, sum);
}

static char *pack(char *const *fields) {
    g_autofree char *joined = g_strjoinv(SEPARATOR, (char **)fields);
    g_autofree char *encoded = g_base64_encode((const guchar *)joined, strlen(joined)), *sum = sum_of(encoded);
    return g_strconcat(MARK, sum, encoded, NULL);
}

char *ed_baseline_pack(char *const *fields) {
    g_autofree char *whole = pack(fields);
    if (strlen(whole) <= LONGEST_CELL)
        return g_steal_pointer(&whole);
    g_autoptr(GPtrArray) shorter = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (; *fields; fields++)
        g_ptr_array_add(shorter, abridge(*fields));
    return pack((char *const *)shorter->pdata);
}

GStrv ed_baseline_unpack(const char *text) {
    if (strlen(text) <= 1 + SUM_LENGTH || *text != *MARK)
        return NULL;
    const char *encoded = text + 1 + SUM_LENGTH;
    g_autofree char *sum = sum_of(encoded);
    if (strncmp(sum, text + 1, SUM_LENGTH) != 0)
        return NULL;
    gsize size = 0;
    g_autofree char *bytes = (char *)g_base64_decode(encoded, &size);
    g_autofree char *joined = g_utf8_make_valid(bytes, (gssize)size);
    g_auto(GStrv) fields = g_strsplit(joined, SEPARATOR, -1);
    return fields[0] && g_strv_length(fields) % 2 == 0 ? g_steal_pointer(&fields) : NULL;
}

bool ed_baseline_is(const char *kept, const char *value) {
    g_autofree char *abridged = g_str_equal(kept, value) ? NULL : abridge(value);
    return !abridged || g_str_equal(kept, abridged);
}
