/* Writes compact JSON, whatever the locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each appends one value to `json`, with a comma where one is due. `key` is null outside an object. */
void ed_json_begin_object(GString *json, const char *key);
void ed_json_end_object(GString *json);
void ed_json_begin_array(GString *json, const char *key);
void ed_json_end_array(GString *json);
void ed_json_text(GString *json, const char *key, const char *text); /* null for null; broken UTF-8 is mended */
void ed_json_number(GString *json, const char *key, double number);  /* reads back exactly; null if not finite */
void ed_json_count(GString *json, const char *key, guint64 count);
void ed_json_flag(GString *json, const char *key, bool flag);
