/* Reads members of a zip archive in memory. */
#include "core/grid/zip.h"

#include <stdbool.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    LOCAL_MARK = 0x04034B50,
    ENTRY_MARK = 0x02014B50,
    END_MARK = 0x06054B50,
    LOCATOR64_MARK = 0x07064B50,
    LOCAL_SIZE = 30,
    ENTRY_SIZE = 46,
    END_SIZE = 22,
    LOCATOR64_SIZE = 20,
    STORED = 0,
    DEFLATED = 8
};

typedef struct Member {
    guint64 method, checksum, size, packed_size, offset;
} Member;

struct EdZip {
    const guint8 *bytes;
    gsize size;
    GHashTable *members; /* name in lower case -> Member */
};

static bool holds(const EdZip *zip, guint64 offset, guint64 size) {
    return offset <= zip->size && size <= zip->size - offset;
}

/* Little-endian; 0 beyond the end. */
static guint64 number_at(const EdZip *zip, guint64 offset, guint size) {
    guint64 number = 0;
    for (guint i = holds(zip, offset, size) ? size : 0; i--;)
        number = number << 8 | zip->bytes[offset + i];
    return number;
}

/* Programs that stream their output put the sizes in a 64-bit extension, however small they are. */
static void read_extension64(const EdZip *zip, guint64 offset, guint64 end, Member *member) {
    while (offset + 4 <= end && number_at(zip, offset, 2) != 1)
        offset += 4 + number_at(zip, offset + 2, 2);
    guint64 *fields[] = {&member->size, &member->packed_size, &member->offset};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (*fields[i] == G_MAXUINT32 && offset + 12 <= end) {
            *fields[i] = number_at(zip, offset + 4, 8);
            offset += 8;
        }
    }
}

/* Returns the offset of the next entry, or 0 if this is none. */
static guint64 read_entry(const EdZip *zip, guint64 entry) {
    guint64 name_size = number_at(zip, entry + 28, 2), extension_size = number_at(zip, entry + 30, 2);
    if (number_at(zip, entry, 4) != ENTRY_MARK || !holds(zip, entry, ENTRY_SIZE + name_size + extension_size))
        return 0;
    Member member = {
        .method = number_at(zip, entry + 10, 2),
        .checksum = number_at(zip, entry + 16, 4),
        .packed_size = number_at(zip, entry + 20, 4),
        .size = number_at(zip, entry + 24, 4),
        .offset = number_at(zip, entry + 42, 4),
    };
    guint64 extension = entry + ENTRY_SIZE + name_size;
    read_extension64(zip, extension, extension + extension_size, &member);
    char *name = g_ascii_strdown((const char *)zip->bytes + entry + ENTRY_SIZE, (gssize)name_size);
    g_hash_table_insert(zip->members, g_strdelimit(name, "\\", '/'), g_memdup2(&member, sizeof member));
    return extension + extension_size + number_at(zip, entry + 32, 2);
}

/* The directory's end stands before a comment of up to 64 KiB. */
static bool find_directory(const EdZip *zip, guint64 *offset) {
    for (gsize back = END_SIZE; back <= MIN(zip->size, END_SIZE + G_MAXUINT16); back++) {
        gsize end = zip->size - back;
        if (number_at(zip, end, 4) != END_MARK)
            continue;
        *offset = number_at(zip, end + 16, 4);
        if (end >= LOCATOR64_SIZE && number_at(zip, end - LOCATOR64_SIZE, 4) == LOCATOR64_MARK)
            *offset = number_at(zip, number_at(zip, end - LOCATOR64_SIZE + 8, 8) + 48, 8);
        return true;
    }
    return false;
}

EdZip *ed_zip_open(const void *bytes, gsize size) {
    EdZip zip = {bytes, size, NULL};
    guint64 entry = 0;
    if (size > G_MAXINT || !find_directory(&zip, &entry))
        return NULL;
    zip.members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    while (entry)
        entry = read_entry(&zip, entry);
    return g_memdup2(&zip, sizeof zip);
}

void ed_zip_free(EdZip *zip) {
    if (zip)
        g_hash_table_unref(zip->members);
    g_free(zip);
}

static bool unpack(const Member *member, const guint8 *packed, guint8 *content) {
    if (member->method == STORED && member->size == member->packed_size) {
        memcpy(content, packed, member->size);
        return true;
    }
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)member->packed_size, .next_out = content, .avail_out = (uInt)member->size};
    if (member->method != DEFLATED || inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return false;
    bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && !stream.avail_out;
    inflateEnd(&stream);
    return is_whole;
}

static GBytes *refuse(GError **error, GIOErrorEnum code, const char *name, const char *cause) {
    g_set_error(error, G_IO_ERROR, (int)code, "%s %s", name, cause);
    return NULL;
}

GBytes *ed_zip_read(const EdZip *zip, const char *name, gsize most, GError **error) {
    g_autofree char *key = g_ascii_strdown(name, -1);
    const Member *member = g_hash_table_lookup(zip->members, key);
    if (!member)
        return refuse(error, G_IO_ERROR_NOT_FOUND, name, "is missing");
    if (member->size > MIN(most, G_MAXINT))
        return refuse(error, G_IO_ERROR_NO_SPACE, name, "is too large");
    guint64 start =
        member->offset + LOCAL_SIZE + number_at(zip, member->offset + 26, 2) + number_at(zip, member->offset + 28, 2);
    if (number_at(zip, member->offset, 4) != LOCAL_MARK || !holds(zip, start, member->packed_size))
        return refuse(error, G_IO_ERROR_INVALID_DATA, name, "is damaged");
    guint8 *content = g_malloc(member->size + 1);
    if (unpack(member, zip->bytes + start, content) && crc32(0, content, (uInt)member->size) == member->checksum)
        return g_bytes_new_take(content, member->size);
    g_free(content);
    return refuse(error, G_IO_ERROR_INVALID_DATA, name, "is damaged");
}
