/* A document's bytes to UTF-8. libxml2 could convert them, but the tree has to know where each node stands in them. */
#include "xml/private.h"

#include <string.h>

static const char NOT_UTF8[] = "this line is not UTF-8, and the file names no other encoding; save it as UTF-8";

const char *bk_xml_skip_mark(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

static void set_text(BkDocument *document, const char *text, size_t size) {
    document->text = text;
    document->text_size = size;
}

/* Latin-1 is read as Windows-1252, as browsers do: they differ only where Latin-1 has control codes. */
static size_t encode_windows_1252(char *out, char byte) {
    static const uint16_t high[32] = {0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                      0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0x8d,   0x17d,  0x8f,
                                      0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                      0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    unsigned char code = (unsigned char)byte;
    return bk_utf8_encode(out, code >= 0x80 && code < 0xa0 ? high[code - 0x80] : code);
}

static void decode_windows_1252(BkDocument *document) {
    const unsigned char *bytes = (const unsigned char *)document->bytes;
    size_t room = document->size + 1, size = 0;
    for (size_t i = 0; i < document->size; i++)
        room += bytes[i] < 0x80 ? 0 : 2;
    char *text = bk_arena_array(&document->arena, room, 1);
    for (size_t i = 0; i < document->size; i++)
        size += encode_windows_1252(text + size, document->bytes[i]);
    set_text(document, text, size);
}

static uint32_t unit_at(const BkDocument *document, size_t at, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)document->bytes + at;
    return (uint32_t)bytes[big_endian ? 0 : 1] << 8 | bytes[big_endian ? 1 : 0];
}

static bool decode_utf16(BkDocument *document, bool big_endian) {
    char *text = bk_arena_array(&document->arena, document->size / 2 * 3 + 1, 1);
    size_t size = 0, at = unit_at(document, 0, big_endian) == 0xfeff ? 2 : 0;
    for (; at + 1 < document->size; at += 2) {
        uint32_t character = unit_at(document, at, big_endian);
        if (character >= 0xd800 && character < 0xe000) {
            uint32_t low = at + 3 < document->size ? unit_at(document, at + 2, big_endian) : 0;
            if (character >= 0xdc00 || low < 0xdc00 || low >= 0xe000)
                break;
            character = 0x10000 + ((character - 0xd800) << 10) + (low - 0xdc00);
            at += 2;
        }
        size += bk_utf8_encode(text + size, character);
    }
    set_text(document, text, size);
    if (at < document->size)
        bk_xml_fault(document, BK_CODE_ENCODING, text + size, "this is not valid UTF-16; save the file as UTF-8");
    return at == document->size;
}

static bool find_declared_encoding(const char *text, BkRawAttribute *encoding) {
    const char *cursor = bk_skip_spaces(bk_xml_skip_mark(text));
    if (strncmp(cursor, "<?xml", 5) != 0)
        return false;
    for (cursor += 5; bk_xml_next_attribute(&cursor, encoding);)
        if (encoding->name_end - encoding->name == 8 && strncmp(encoding->name, "encoding", 8) == 0)
            return true;
    return false;
}

static bool names_one_of(const BkRawAttribute *encoding, const char *const *names) {
    size_t length = (size_t)(encoding->value_end - encoding->value);
    for (; *names; names++)
        if (bk_is_word(encoding->value, length, *names))
            return true;
    return false;
}

/* The text is what a changed document is saved as, so its declaration must be true of it. */
static void declare_utf8(BkDocument *document) {
    BkRawAttribute encoding;
    if (!find_declared_encoding(document->text, &encoding) || names_one_of(&encoding, (const char *[]){"utf-8", NULL}))
        return;
    static const char name[5] = {'U', 'T', 'F', '-', '8'};
    size_t head = (size_t)(encoding.value - document->text);
    size_t tail = (size_t)(document->text + document->text_size - encoding.value_end);
    char *text = bk_arena_array(&document->arena, head + sizeof name + tail + 1, 1);
    memcpy(text, document->text, head);
    memcpy(text + head, name, sizeof name);
    memcpy(text + head + sizeof name, encoding.value_end, tail);
    set_text(document, text, head + sizeof name + tail);
}

static bool decode_eight_bits(BkDocument *document) {
    static const char *const western[] = {"iso-8859-1",   "iso8859-1", "latin1", "latin-1",
                                          "windows-1252", "cp1252",    NULL};
    /* Tools that write XML into a string often leave it declared as UTF-16. */
    static const char *const unicode[] = {"utf-8", "utf8", "us-ascii", "ascii", "utf-16", NULL};
    set_text(document, document->bytes, document->size);
    BkRawAttribute encoding;
    bool has_mark = bk_xml_skip_mark(document->text) != document->text;
    bool declared = !has_mark && find_declared_encoding(document->text, &encoding);
    if (declared && names_one_of(&encoding, western)) {
        decode_windows_1252(document);
        return true;
    }
    bool supported = !declared || names_one_of(&encoding, unicode);
    size_t valid = bk_utf8_valid_size(document->text, document->size);
    if (supported && valid == document->size)
        return true;
    const char *at = document->text + valid;
    if (!supported)
        bk_xml_fault(document, BK_CODE_ENCODING, encoding.value,
                     "this encoding is not supported; save the file as UTF-8");
    else if (declared || has_mark)
        bk_xml_fault(document, BK_CODE_ENCODING, at,
                     "the file claims to be UTF-8, and this line is not; save it as UTF-8");
    else
        bk_xml_fault(document, BK_CODE_ENCODING, at, NOT_UTF8);
    return false;
}

bool bk_xml_lacks_encoding(const BkDocument *document) {
    return document->fault.message == NOT_UTF8;
}

bool bk_xml_from_windows_1252(const BkDocument *document, BkBuffer *out) {
    for (size_t i = 0; i < document->size; i++) {
        char character[4];
        bk_buffer_add(out, character, encode_windows_1252(character, document->bytes[i]));
    }
    return !out->failed;
}

bool bk_xml_decode(BkDocument *document) {
    /* A NUL is no XML in any other encoding, so one beside the first character marks UTF-16 as surely as a BOM. */
    const unsigned char *bytes = (const unsigned char *)document->bytes;
    bool big_endian = document->size >= 2 && ((bytes[0] == 0xfe && bytes[1] == 0xff) || (!bytes[0] && bytes[1]));
    bool little_endian = document->size >= 2 && ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1]));
    if (!(big_endian || little_endian ? decode_utf16(document, big_endian) : decode_eight_bits(document)))
        return false;
    declare_utf8(document);
    return true;
}
