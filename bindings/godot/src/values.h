/* The header's values and structs, from Variants and to them. */
#pragma once

#include "calls.h"

/* Reads the argument at `index` into C's type for a kind. What it points to lasts as long as the call. */
void gd_read(GdCall *call, uint32_t index, GdKind kind, void *to);
const BkValue *gd_read_value(GdCall *call, uint32_t index); /* null for null */

/* From a Dictionary, over the defaults. Its key `other` (may be null) is no field, and is copied to `other_value`. */
void gd_read_struct(GdCall *call, uint32_t index, const GdLayout *layout, void *to, const char *other,
                    GdVariant *other_value);

GdVariant gd_write(GdKind kind, const void *from);
GdVariant gd_record(GdClass *class, const void *from);
void gd_get_member(GdCall *call); /* the getter of each field of a record */

/* The call's result is an Array of records. */
void gd_begin_list(GdCall *call, GdClass *class);
void gd_append(GdCall *call, GdClass *class, uint32_t index, const void *from);
