/* The rows and columns of the tuning tables. */
#include "core/sheet/table-private.h"

enum { MOST_LANGUAGES = 100 }; /* up to which a sheet may add more */

static const char *const prefixes[] = {
    [ED_COLUMN_NEED] = "need:", [ED_COLUMN_REASON] = "reason:", [ED_COLUMN_LANGUAGE] = "language:"};

const char *ed_table_name(EdTableKind kind) {
    static const char *const names[] = {"interactions", "needs", "attributes", "translations", "numbers"};
    return names[kind];
}

char *ed_table_fold(const char *text) {
    GString *folded = g_string_new(NULL);
    bool gap = false;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (g_unichar_isspace(c)) {
            gap = folded->len && folded->str[folded->len - 1] != ':';
            continue;
        }
        if (gap && c != ':')
            g_string_append_c(folded, '_');
        gap = false;
        g_string_append_unichar(folded, g_unichar_tolower(c));
    }
    return g_string_free(folded, FALSE);
}

/* ---- Columns ---- */

static void free_column(void *data) {
    EdColumn *column = data;
    g_free(column->id);
    g_free(column->header);
    g_free(column);
}

static EdColumn *add_column(EdTable *table, EdColumnRole role, const char *id) {
    EdColumn *column = g_new(EdColumn, 1);
    *column = (EdColumn){.index = table->columns->len, .role = role, .id = g_strdup(id), .header = g_strdup(id)};
    g_ptr_array_add(table->columns, column);
    return column;
}

static void add_columns(EdTable *table, EdColumnRole role, const char *ids) {
    g_auto(GStrv) list = g_strsplit(ids, " ", -1);
    for (char **id = list; *id; id++)
        add_column(table, role, *id);
}

static char *trimmed_attribute(const BkNode *node, const char *attribute) {
    const char *value = node ? bk_node_get(node, attribute) : NULL;
    return g_strstrip(g_strdup(value ? value : ""));
}

static void add_definition_columns(EdTable *table, EdColumnRole role, BkKindId kind) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint count = 0;
    const BkSource *const *sources = ed_project_get_sources(table->project, &count);
    for (guint s = 0; s < count; s++) {
        for (uint32_t d = 0; d < sources[s]->documents.count; d++) {
            const BkNode *root = sources[s]->documents.items[d]->root;
            g_autofree char *id = root && bk_kind_of(root) == kind ? trimmed_attribute(root, "id") : NULL;
            if (id && *id && g_hash_table_add(seen, g_strdup(id)))
                add_column(table, role, id)->definition = root;
        }
    }
}

/* A need may be called like a reason, or "weight". */
static void tell_columns_apart(EdTable *table) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < table->columns->len; i++) {
        EdColumn *column = table->columns->pdata[i];
        g_hash_table_insert(counts, column->id,
                            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, column->id)) + 1));
    }
    for (guint i = 0; i < table->columns->len; i++) {
        EdColumn *column = table->columns->pdata[i];
        if (prefixes[column->role] && GPOINTER_TO_UINT(g_hash_table_lookup(counts, column->id)) > 1) {
            g_free(column->header);
            column->header = g_strconcat(prefixes[column->role], column->id, NULL);
        }
    }
}

bool ed_column_is_named(const EdColumn *column, const char *folded_header) {
    const char *prefix = prefixes[column->role];
    if (prefix && g_str_has_prefix(folded_header, prefix))
        return g_ascii_strcasecmp(folded_header + strlen(prefix), column->id) == 0;
    return g_ascii_strcasecmp(folded_header, column->header) == 0;
}

const EdColumn *ed_table_find_column(const EdTable *table, const char *header) {
    g_autofree char *folded = ed_table_fold(header);
    for (guint i = 0; i < table->columns->len; i++)
        if (ed_column_is_named(table->columns->pdata[i], folded))
            return table->columns->pdata[i];
    return NULL;
}

char *ed_column_full_name(const EdColumn *column) {
    return g_strconcat(prefixes[column->role] ? prefixes[column->role] : "", column->id, NULL);
}

static const EdColumn *language_column(EdTable *table, const char *language) {
    for (guint i = ED_TABLE_KEYS; i < table->columns->len; i++) {
        const EdColumn *column = table->columns->pdata[i];
        if (g_ascii_strcasecmp(column->id, language) == 0)
            return column;
    }
    return add_column(table, ED_COLUMN_LANGUAGE, language);
}

const EdColumn *ed_table_add_language(EdTable *table, const char *header) {
    /* Bare, only the codes that games are commonly translated to, and not "id" or "no": those head other columns. */
    static const char common[] =
        "ar bg bn ca cs cy da de el en es et eu fa fi fr ga gl he hi hr hu is it ja ko lt lv ms "
        "nb nl nn pl pt ro ru sk sl sr sv sw ta th tl tr uk ur vi zh";
    if (table->kind != ED_TABLE_TRANSLATIONS || table->columns->len >= ED_TABLE_KEYS + MOST_LANGUAGES)
        return NULL;
    g_autofree char *folded = g_strdelimit(ed_table_fold(header), "_", '-');
    bool prefixed = g_str_has_prefix(folded, prefixes[ED_COLUMN_LANGUAGE]);
    char *language = folded + (prefixed ? strlen(prefixes[ED_COLUMN_LANGUAGE]) : 0);
    const char *pattern = prefixed ? "^[a-z]{2,3}(-[a-z0-9]{2,8})*$" : "^[a-z]{2}(-([a-z]{2}|han[st]|[0-9]{3}))?$";
    if (!g_regex_match_simple(pattern, language, 0, 0))
        return NULL;
    if (!prefixed && !strstr(common, (char[]){language[0], language[1], '\0'}))
        return NULL;
    /* pt-BR, zh-Hans */
    for (char *part = strchr(language, '-'); part; part = strchr(part + 1, '-')) {
        size_t length = strcspn(part + 1, "-");
        for (size_t i = 1; i <= (length == 2 ? 2 : length == 4); i++)
            part[i] = g_ascii_toupper(part[i]);
    }
    return language_column(table, language);
}

/* ---- Rows ---- */

static void free_row(void *data) {
    EdRow *row = data;
    g_free(row->keys[0]);
    g_free(row->keys[1]);
    g_free(row);
}

char *ed_table_join_keys(const char *first, const char *second) {
    g_autofree char *a = ed_table_fold(first), *b = ed_table_fold(second);
    return g_strconcat(a, " ", b, NULL);
}

const EdRow *ed_table_find_row(const EdTable *table, const char *first, const char *second) {
    g_autofree char *keys = ed_table_join_keys(first, second);
    return g_hash_table_lookup(table->row_by_keys, keys);
}

EdRow *ed_table_add_row(EdTable *table, const char *first, const char *second, const BkNode *node) {
    EdRow *row = (EdRow *)ed_table_find_row(table, first, second);
    if (!row) {
        row = g_new(EdRow, 1);
        *row = (EdRow){.keys = {g_strdup(first), g_strdup(second)}};
        g_ptr_array_add(table->rows, row);
        g_hash_table_insert(table->row_by_keys, ed_table_join_keys(first, second), row);
    }
    row->node = node;
    return row;
}

static void add_child_rows(EdTable *table, const char *owner, const BkNode *parent, const char *element,
                           const char *key) {
    BK_EACH_CHILD(child, parent, element) {
        g_autofree char *id = trimmed_attribute(child, key);
        if (*id && table->kind == ED_TABLE_NEEDS)
            ed_table_add_row(table, id, owner, child);
        else if (*id)
            ed_table_add_row(table, owner, id, child);
    }
}

static void add_translation_rows(EdTable *table, const char *id, const BkNode *object) {
    if (!bk_node_get(object, "amends") || bk_node_get(object, "name"))
        ed_table_add_row(table, id, "name", object);
    BK_EACH_CHILD(interaction, object, "interaction") {
        g_autofree char *name = trimmed_attribute(interaction, "id");
        g_autofree char *key = g_strconcat(name, ".name", NULL);
        ed_table_add_row(table, id, key, object);
    }
    BK_EACH_CHILD(text, object, "text") {
        g_autofree char *key = trimmed_attribute(text, "key"), *language = trimmed_attribute(text, "language");
        if (*key)
            ed_table_add_row(table, id, key, object);
        if (*language)
            language_column(table, language);
    }
}

static void add_rows_of(EdTable *table, const BkNode *definition) {
    BkKindId kind = bk_kind_of(definition);
    bool is_object = kind == BK_KIND_OBJECT || kind == BK_KIND_AGENT;
    g_autofree char *id = trimmed_attribute(definition, "id");
    if (table->kind == ED_TABLE_INTERACTIONS && is_object)
        add_child_rows(table, id, definition, "interaction", "id");
    else if (table->kind == ED_TABLE_NEEDS && kind == BK_KIND_NEED)
        ed_table_add_row(table, id, "", definition);
    else if (table->kind == ED_TABLE_NEEDS && kind == BK_KIND_AGENT)
        add_child_rows(table, id, definition, "has", "need");
    else if (table->kind == ED_TABLE_ATTRIBUTES && (is_object || kind == BK_KIND_PACKAGE))
        add_child_rows(table, is_object ? id : "(world)", definition, "attribute", "id");
    else if (table->kind == ED_TABLE_TRANSLATIONS && is_object)
        add_translation_rows(table, id, definition);
}

/* The sort is stable, so one object's rows keep the order in which they are written. */
static int compare_rows(const void *a, const void *b, void *table) {
    const EdRow *first = *(EdRow *const *)a, *second = *(EdRow *const *)b;
    if (((const EdTable *)table)->kind == ED_TABLE_NUMBERS)
        return strncmp(first->keys[0], second->keys[0], strcspn(first->keys[0], "/") + 1);
    int order = strcmp(first->keys[0], second->keys[0]);
    bool is_needs = ((const EdTable *)table)->kind == ED_TABLE_NEEDS;
    return order || !is_needs ? order : strcmp(first->keys[1], second->keys[1]);
}

static void add_all_columns(EdTable *table) {
    static const char *const keys[] = {"object interaction", "need agent", "object attribute", "object key", "path"};
    add_columns(table, ED_COLUMN_KEY, keys[table->kind]);
    table->key_count = table->columns->len;
    if (table->kind == ED_TABLE_INTERACTIONS) {
        add_definition_columns(table, ED_COLUMN_NEED, BK_KIND_NEED);
        add_definition_columns(table, ED_COLUMN_REASON, BK_KIND_REASON);
        add_columns(table, ED_COLUMN_FIELD, "weight attenuation lockout");
    } else if (table->kind == ED_TABLE_NEEDS) {
        add_columns(table, ED_COLUMN_FIELD, "min max start per_hour");
    } else if (table->kind == ED_TABLE_ATTRIBUTES) {
        add_column(table, ED_COLUMN_INFO, "type");
        add_column(table, ED_COLUMN_FIELD, "value");
    } else if (table->kind == ED_TABLE_NUMBERS) {
        add_column(table, ED_COLUMN_FIELD, "value");
        add_column(table, ED_COLUMN_INFO, "about");
    } else {
        /* The package's own language is always the first. */
        g_autofree char *language = trimmed_attribute(ed_project_get_package(table->project), "language");
        add_column(table, ED_COLUMN_LANGUAGE,
                   *language ? language : bk_kind_field(BK_KIND_PACKAGE, "language")->fallback);
    }
}

static void add_all_rows(EdTable *table) {
    g_autoptr(GHashTable) turns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EdTable *others[ED_TABLE_COUNT] = {0};
    for (EdTableKind kind = 0; table->kind == ED_TABLE_NUMBERS && kind < ED_TABLE_NUMBERS; kind++)
        others[kind] = ed_table_new(table->project, kind);
    const BkSource *source = ed_project_get_source(table->project);
    /* Amendments count after the definitions that they amend, wherever their files sort. */
    for (int amending = 0; amending <= 1; amending++) {
        for (uint32_t i = 0; i < source->documents.count; i++) {
            const BkNode *root = source->documents.items[i]->root;
            if (!root || (bk_node_get(root, "amends") != NULL) != amending)
                continue;
            if (table->kind == ED_TABLE_NUMBERS)
                ed_table_add_numbers(table, root, others, turns);
            else
                add_rows_of(table, root);
        }
    }
    for (EdTableKind kind = 0; kind < ED_TABLE_COUNT; kind++)
        ed_table_free(others[kind]);
}

EdTable *ed_table_new(EdProject *project, EdTableKind kind) {
    EdTable *table = g_new(EdTable, 1);
    *table = (EdTable){
        .kind = kind,
        .project = g_object_ref(project),
        .columns = g_ptr_array_new_with_free_func(free_column),
        .rows = g_ptr_array_new_with_free_func(free_row),
        .row_by_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    add_all_columns(table);
    add_all_rows(table);
    g_ptr_array_sort_with_data(table->rows, compare_rows, table);
    for (guint i = 0; i < table->rows->len; i++)
        ((EdRow *)table->rows->pdata[i])->index = i;
    tell_columns_apart(table);
    return table;
}

void ed_table_free(EdTable *table) {
    if (!table)
        return;
    g_hash_table_unref(table->row_by_keys);
    g_clear_pointer(&table->row_by_former_keys, g_hash_table_unref);
    g_ptr_array_unref(table->rows);
    g_ptr_array_unref(table->columns);
    g_object_unref(table->project);
    g_free(table);
}
