/* Writes compact JSON, whatever the locale. */
#include "core/base/json.h"

#include <math.h>

static void append_string(GString *json, const char *text) {
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    g_string_append_c(json, '"');
    for (const char *c = mended ? mended : text; *c; c++) {
        if (*c == '"' || *c == '\\')
            g_string_append_c(json, '\\');
        if ((guchar)*c < 0x20)
            g_string_append_printf(json, "\\u%04x", (guchar)*c);
        else
            g_string_append_c(json, *c);
    }
    g_string_append_c(json, '"');
}

/* No value ends in an opening bracket or a line break, so the last byte tells whether a comma is due. */
static void begin_value(GString *json, const char *key) {
    if (json->len && !strchr("{[\n", json->str[json->len - 1]))
        g_string_append_c(json, ',');
    if (key) {
        append_string(json, key);
        g_string_append_c(json, ':');
    }
}

static void append_literal(GString *json, const char *key, const char *literal) {
    begin_value(json, key);
    g_string_append(json, literal);
}

void ed_json_begin_object(GString *json, const char *key) {
    append_literal(json, key, "{");
}

void ed_json_end_object(GString *json) {
    g_string_append_c(json, '}');
}

void ed_json_begin_array(GString *json, const char *key) {
    append_literal(json, key, "[");
}

void ed_json_end_array(GString *json) {
    g_string_append_c(json, ']');
}

void ed_json_text(GString *json, const char *key, const char *text) {
    append_literal(json, key, text ? "" : "null");
    if (text)
        append_string(json, text);
}

void ed_json_number(GString *json, const char *key, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE] = "null";
    if (isfinite(number) && g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), NULL) != number)
        g_ascii_formatd(text, sizeof text, "%.17g", number);
    append_literal(json, key, text);
}

void ed_json_count(GString *json, const char *key, guint64 count) {
    begin_value(json, key);
    g_string_append_printf(json, "%" G_GUINT64_FORMAT, count);
}

void ed_json_flag(GString *json, const char *key, bool flag) {
    append_literal(json, key, flag ? "true" : "false");
}
