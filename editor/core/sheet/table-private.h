/* What the files that build tables share. */
#pragma once

#include "core/sheet/table.h"

/* Where a package amends itself, the later element is the one that counts. */
EdRow *ed_table_add_row(EdTable *table, const char *first, const char *second, const BkNode *node);

/* Adds a definition's numbers. `others` are the tables before this one, whose paths are taken; `turns` counts the
 * elements that go by their turn, and lasts for the whole table. */
void ed_table_add_numbers(EdTable *table, const BkNode *definition, EdTable *const *others, GHashTable *turns);
