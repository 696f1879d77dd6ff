/* How Beckon's values look in JSON. */
#include "core/base/json.h"

#include <math.h>

json_t *ed_json_text(const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    g_autofree char *mended = value ? NULL : g_utf8_make_valid(text, -1);
    return value ? value : json_string(mended);
}

json_t *ed_json_number(double number) {
    if (!isfinite(number))
        return json_null();
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number) : json_real(number);
}

static int append(const char *bytes, size_t size, void *line) {
    g_string_append_len(line, bytes, (gssize)size);
    return 0;
}

char *ed_json_line(json_t *value) {
    GString *line = g_string_sized_new(256);
    json_dump_callback(value, append, line, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
    return g_string_free(g_string_append_c(line, '\n'), FALSE);
}

void ed_json_print(json_t *value) {
    g_autofree char *line = ed_json_line(value);
    fputs(line, stdout);
}
