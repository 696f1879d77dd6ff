/* Finds rows and columns by the ids that they had when a sheet was exported, as `was` lists them. */
#include "core/sheet/table.h"

#include "check/values.h"

enum { MOST_SPELLINGS = 64 };

/* Adds each of `spellings` once more for each former id of the node, in the place of its id. */
static void respell(GPtrArray *spellings, const BkNode *node) {
    const char *id = bk_node_get(node, "id"), *cursor = bk_node_get(node, "was"), *word = NULL;
    guint count = spellings->len;
    for (size_t length = 0; id && *id && bk_next_word(&cursor, &word, &length);) {
        for (guint i = 0; i < count; i++) {
            const char *keys = spellings->pdata[i];
            for (const char *at = strstr(keys, id); at && spellings->len < MOST_SPELLINGS; at = strstr(at + 1, id))
                if ((at == keys || !bk_word_length(at - 1)) && bk_word_length(at) == strlen(id))
                    g_ptr_array_add(spellings, g_strdup_printf("%.*s%.*s%s", (int)(at - keys), keys, (int)length, word,
                                                               at + strlen(id)));
        }
    }
}

static void add_former_keys(EdTable *table, EdRow *row) {
    g_autoptr(GPtrArray) spellings = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(spellings, ed_table_join_keys(row->keys[0], row->keys[1]));
    for (const BkNode *node = row->node; node; node = node->parent)
        respell(spellings, node);
    if (table->kind == ED_TABLE_NEEDS && *row->keys[1])
        respell(spellings, ed_project_find(table->project, BK_KIND_NEED, row->keys[0]));
    BK_EACH_CHILD(interaction, table->kind == ED_TABLE_TRANSLATIONS ? row->node : NULL, "interaction") {
        respell(spellings, interaction);
    }
    for (guint i = 1; i < spellings->len; i++)
        g_hash_table_insert(table->row_by_former_keys, g_strdup(spellings->pdata[i]), row);
}

const EdRow *ed_table_find_renamed_row(EdTable *table, const char *first, const char *second) {
    if (!table->row_by_former_keys) {
        table->row_by_former_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < table->rows->len; i++)
            add_former_keys(table, table->rows->pdata[i]);
    }
    g_autofree char *keys = ed_table_join_keys(first, second);
    return g_hash_table_lookup(table->row_by_former_keys, keys);
}

const EdColumn *ed_table_find_renamed_column(const EdTable *table, const char *header) {
    g_autofree char *folded = ed_table_fold(header);
    for (guint i = 0; i < table->columns->len; i++) {
        const EdColumn *column = table->columns->pdata[i];
        const char *cursor = bk_node_get(column->definition, "was"), *word = NULL;
        for (size_t length = 0; bk_next_word(&cursor, &word, &length);) {
            g_autofree char *former = g_strndup(word, length);
            if (ed_column_is_named(&(EdColumn){.role = column->role, .id = former, .header = former}, folded))
                return column;
        }
    }
    return NULL;
}
