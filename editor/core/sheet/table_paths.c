/* The path of each cell, and the table of the numbers that no other table holds. */
#include "core/sheet/table-private.h"

#include "check/values.h"

/* ---- Paths ---- */

char *ed_cell_path(const EdCell *cell) {
    const char *first = cell->row->keys[0], *second = cell->row->keys[1], *column = cell->column->header;
    switch (cell->table->kind) {
    case ED_TABLE_NUMBERS:
        return g_strdup(first);
    case ED_TABLE_ATTRIBUTES:
        return g_strjoin("/", first, second, NULL);
    case ED_TABLE_NEEDS:
        return *second ? g_strjoin("/", second, first, column, NULL) : g_strjoin("/", first, column, NULL);
    default:
        return g_strjoin("/", first, second, column, NULL);
    }
}

static bool find_in(const EdTable *table, const char *first, const char *second, const char *header, EdCell *cell) {
    const EdRow *row = table ? ed_table_find_row(table, first, second) : NULL;
    *cell = (EdCell){table, row, row ? ed_table_find_column(table, header) : NULL};
    return cell->column && ed_cell_type(cell) != ED_CELL_FIXED;
}

bool ed_cell_find(EdTable *const *tables, const char *path, EdCell *cell) {
    if (find_in(tables[ED_TABLE_NUMBERS], path, "", "value", cell))
        return true;
    g_auto(GStrv) parts = g_strsplit(path, "/", 4);
    if (g_strv_length(parts) == 2)
        return find_in(tables[ED_TABLE_ATTRIBUTES], parts[0], parts[1], "value", cell) ||
               find_in(tables[ED_TABLE_NEEDS], parts[0], "", parts[1], cell);
    return g_strv_length(parts) == 3 && (find_in(tables[ED_TABLE_INTERACTIONS], parts[0], parts[1], parts[2], cell) ||
                                         find_in(tables[ED_TABLE_NEEDS], parts[1], parts[0], parts[2], cell) ||
                                         find_in(tables[ED_TABLE_TRANSLATIONS], parts[0], parts[1], parts[2], cell));
}

/* ---- The table of numbers ---- */

static bool is_held_elsewhere(BkKindId kind, const char *attribute) {
    static const struct {
        BkKindId kind;
        const char *attributes[5];
    } held[] = {
        {BK_KIND_INTERACTION, {"weight", "attenuation", "lockout"}},
        {BK_KIND_ADVERTISE, {"amount"}},
        {BK_KIND_SERVE, {"priority"}},
        {BK_KIND_NEED, {"min", "max", "start", "per_hour"}},
        {BK_KIND_HAS, {"start", "per_hour"}},
        {BK_KIND_ATTRIBUTE, {"value"}},
        {BK_KIND_PACKAGE, {"format"}}, /* which nobody tunes */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(held); i++)
        if (held[i].kind == kind)
            return g_strv_contains(held[i].attributes, attribute);
    return false;
}

/* ED_CELL_FIXED for anything but a plain number or duration. */
static EdCellType type_of(const BkNode *node, const BkField *field, const char *text) {
    double value = 0;
    bool is_number = bk_parse_number(text, &value), is_duration = bk_parse_duration(text, &value);
    switch (field->type) {
    case BK_FIELD_NUMBER:
        return ED_CELL_NUMBER;
    case BK_FIELD_INTEGER:
        return ED_CELL_INTEGER;
    case BK_FIELD_DURATION:
        return ED_CELL_DURATION;
    case BK_FIELD_CAPACITY:
        return is_number ? ED_CELL_INTEGER : ED_CELL_FIXED;
    case BK_FIELD_LITERAL:
    case BK_FIELD_EXPRESSION:
        if (bk_type_named(bk_node_get(node, "type")) == BK_TEXT)
            return ED_CELL_FIXED;
        if (is_duration && (!is_number || field->flags & BK_FIELD_IS_TIME))
            return ED_CELL_DURATION;
        return is_number ? ED_CELL_NUMBER : ED_CELL_FIXED;
    default:
        return ED_CELL_FIXED;
    }
}

typedef struct Walk {
    EdTable *table;
    EdTable *const *others;
    GHashTable *turns;
    GString *path, *full; /* of the element; `full` names each part's kind too: "scene:bar/place:ann/" */
} Walk;

static void add_number(const Walk *walk, const BkNode *node, const BkField *field, EdCellType type) {
    g_autofree char *path = g_strconcat(walk->path->str, field->name, NULL);
    const EdRow *earlier = ed_table_find_row(walk->table, path, "");
    bool is_amended =
        earlier && earlier->field == field && g_str_equal(bk_node_root(earlier->node)->name, bk_node_root(node)->name);
    EdCell namesake;
    if (earlier ? !is_amended : ed_cell_find(walk->others, path, &namesake)) {
        g_free(path);
        path = g_strconcat(walk->full->str, field->name, NULL);
    }
    EdRow *row = ed_table_add_row(walk->table, path, "", node);
    row->field = field;
    row->type = type;
}

/* By its id, else by its key, else by its element and turn: "trigger#2". An interaction stands for its graph. */
static void enter(const Walk *walk, const BkNode *node, BkKindId kind) {
    if (kind == BK_KIND_GRAPH)
        return;
    const char *key = bk_kind(kind)->key_field, *name = kind == BK_KIND_PACKAGE ? "(world)" : bk_node_get(node, "id");
    name = name || !key ? name : bk_node_get(node, key);
    if (name) {
        g_string_append_printf(walk->path, "%s/", name);
        g_string_append_printf(walk->full, "%s:%s/", node->name, name);
        return;
    }
    char *like = g_strconcat(walk->full->str, node->name, NULL);
    guint turn = GPOINTER_TO_UINT(g_hash_table_lookup(walk->turns, like)) + 1;
    g_hash_table_insert(walk->turns, like, GUINT_TO_POINTER(turn));
    g_autofree char *part = turn > 1 ? g_strdup_printf("%s#%u/", node->name, turn) : g_strconcat(node->name, "/", NULL);
    g_string_append(walk->path, part);
    g_string_append(walk->full, part);
}

static void visit(const Walk *walk, const BkNode *node, BkKindId kind) {
    gsize path_length = walk->path->len, full_length = walk->full->len;
    enter(walk, node, kind);
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        const BkField *field = bk_kind_field(kind, node->attributes[i].name);
        if (!field || field->flags & BK_FIELD_CANVAS || is_held_elsewhere(kind, field->name))
            continue;
        EdCellType type = type_of(node, field, node->attributes[i].value);
        if (type != ED_CELL_FIXED)
            add_number(walk, node, field, type);
    }
    BK_EACH_CHILD(child, node, NULL) {
        BkKindId child_kind = bk_kind_named(child->name, kind);
        if (child_kind != BK_KIND_NONE)
            visit(walk, child, child_kind);
    }
    g_string_truncate(walk->path, path_length);
    g_string_truncate(walk->full, full_length);
}

void ed_table_add_numbers(EdTable *table, const BkNode *definition, EdTable *const *others, GHashTable *turns) {
    g_autoptr(GString) path = g_string_new(NULL), full = g_string_new(NULL);
    if (bk_kind_of(definition) != BK_KIND_NONE)
        visit(&(Walk){table, others, turns, path, full}, definition, bk_kind_of(definition));
}
