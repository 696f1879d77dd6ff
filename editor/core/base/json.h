/* How Beckon's values look in JSON. The rest is Jansson's. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

json_t *ed_json_text(const char *text); /* null for null; broken UTF-8, as in a file's name, is mended */
json_t *ed_json_number(double number);  /* reads back exactly; whole numbers have no point; null if not finite */

/* Compact, with keys in the order in which they were set, and a line break. Both take the value over. */
char *ed_json_line(json_t *value);
void ed_json_print(json_t *value);
