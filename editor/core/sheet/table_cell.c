/* Reads and writes the part of the tree that stands behind a cell of a tuning table. */
#include "core/sheet/table.h"

#include "check/values.h"

#include <math.h>

/* The children that a need's or a reason's column stands for. */
typedef struct Link {
    BkKindId kind;
    const char *element, *key, *value;
} Link;

static const Link *link_of(const EdCell *cell) {
    static const Link advertise = {BK_KIND_ADVERTISE, "advertise", "need", "amount"};
    static const Link serve = {BK_KIND_SERVE, "serve", "reason", "priority"};
    if (cell->column->role == ED_COLUMN_NEED)
        return &advertise;
    return cell->column->role == ED_COLUMN_REASON ? &serve : NULL;
}

static bool has_value(const BkNode *node, const char *attribute, const char *expected) {
    const char *cursor = bk_node_get(node, attribute), *word = NULL;
    size_t length = 0;
    return bk_next_word(&cursor, &word, &length) && length == strlen(expected) &&
           g_ascii_strncasecmp(word, expected, length) == 0;
}

/* The cell's next such child after `node`; its first for null. */
static const BkNode *next_link(const EdCell *cell, const BkNode *node) {
    const Link *link = link_of(cell);
    node = node ? bk_node_following(node, link->element) : bk_node_first(cell->row->node, link->element);
    while (node && !has_value(node, link->key, cell->column->id))
        node = bk_node_following(node, link->element);
    return node;
}

static bool is_own_language(const EdCell *cell) {
    return cell->column->index == ED_TABLE_KEYS;
}

static const BkNode *find_text(const EdCell *cell) {
    BK_EACH_CHILD(text, cell->row->node, "text") {
        if (has_value(text, "key", cell->row->keys[1]) &&
            (bk_node_get(text, "language") ? has_value(text, "language", cell->column->id) : is_own_language(cell)))
            return text;
    }
    return NULL;
}

/* The object or interaction whose `name` attribute is this text, in the package's own language. */
static const BkNode *find_named(const EdCell *cell) {
    const char *key = cell->row->keys[1];
    if (!is_own_language(cell) || find_text(cell))
        return NULL;
    if (g_str_equal(key, "name"))
        return cell->row->node;
    g_autofree char *id = g_str_has_suffix(key, ".name") ? g_strndup(key, strlen(key) - strlen(".name")) : NULL;
    return id ? bk_node_find(cell->row->node, "interaction", id) : NULL;
}

const BkNode *ed_cell_node(const EdCell *cell) {
    const BkNode *node = NULL;
    if (link_of(cell))
        node = next_link(cell, NULL);
    else if (cell->column->role == ED_COLUMN_LANGUAGE)
        node = find_text(cell) ? find_text(cell) : find_named(cell);
    return node ? node : cell->row->node;
}

const BkNode *ed_cell_holder(const EdCell *cell, guint part) {
    const BkNode *node = link_of(cell) ? next_link(cell, NULL) : cell->row->node;
    while (node && part--)
        node = link_of(cell) ? next_link(cell, node) : NULL;
    return node;
}

const BkField *ed_cell_field(const EdCell *cell) {
    const Link *link = link_of(cell);
    if (link)
        return bk_kind_field(link->kind, link->value);
    if (cell->column->role != ED_COLUMN_FIELD)
        return NULL;
    return cell->row->field ? cell->row->field : bk_kind_field(bk_kind_of(cell->row->node), cell->column->id);
}

void ed_cell_range(const EdCell *cell, double *min, double *max) {
    const BkField *field = ed_cell_field(cell);
    bool is_bounded = field && field->type != BK_FIELD_LITERAL && field->type != BK_FIELD_EXPRESSION;
    *min = is_bounded ? field->min : ed_cell_type(cell) == ED_CELL_DURATION ? 0 : -INFINITY;
    *max = is_bounded ? field->max : INFINITY;
}

EdCellType ed_cell_type(const EdCell *cell) {
    if (cell->column->role == ED_COLUMN_LANGUAGE)
        return ED_CELL_TEXT;
    const BkField *field = ed_cell_field(cell);
    if (!field)
        return ED_CELL_FIXED;
    if (cell->row->field)
        return cell->row->type;
    if (field->type == BK_FIELD_INTEGER)
        return ED_CELL_INTEGER;
    if (field->type == BK_FIELD_DURATION)
        return ED_CELL_DURATION;
    if (field->type != BK_FIELD_LITERAL)
        return ED_CELL_NUMBER;
    if (has_value(cell->row->node, "type", "flag"))
        return ED_CELL_FLAG;
    if (has_value(cell->row->node, "type", "text"))
        return ED_CELL_TEXT;
    return has_value(cell->row->node, "type", "object") ? ED_CELL_FIXED : ED_CELL_NUMBER;
}

char *ed_cell_default(const EdCell *cell) {
    const BkField *field = ed_cell_field(cell);
    EdCellType type = ed_cell_type(cell);
    if (field && field->type == BK_FIELD_LITERAL)
        return g_strdup(type == ED_CELL_NUMBER ? "0" : type == ED_CELL_FLAG ? "false" : "");
    /* What an amendment leaves out stays as it was, whatever the default. */
    bool has_default = field && field->fallback && !link_of(cell) && !bk_node_get(cell->row->node, "amends");
    return g_strdup(has_default ? field->fallback : "");
}

static char *get_links(const EdCell *cell) {
    GString *values = g_string_new(NULL);
    for (const BkNode *node = next_link(cell, NULL); node; node = next_link(cell, node)) {
        const char *value = bk_node_get(node, link_of(cell)->value);
        g_autofree char *trimmed = ed_grid_trim(value ? value : "");
        g_string_append_printf(values, "%s%s", values->len ? ED_CELL_SEPARATOR : "", trimmed);
    }
    return g_string_free(values, FALSE);
}

/* "Longest wait: Slot seat" */
static char *describe_number(const EdRow *row) {
    BkBuffer sentence = {0};
    bk_node_sentence(row->node, &sentence);
    char *text = g_strdup_printf("%s: %s", row->field->title, sentence.bytes ? sentence.bytes : "");
    bk_buffer_clear(&sentence);
    return text;
}

char *ed_cell_get(const EdCell *cell) {
    const char *value = NULL;
    if (link_of(cell))
        return get_links(cell);
    if (cell->column->role == ED_COLUMN_INFO && cell->row->field)
        return describe_number(cell->row);
    if (cell->column->role == ED_COLUMN_KEY)
        value = cell->row->keys[cell->column->index];
    else if (cell->column->role == ED_COLUMN_INFO)
        value = bk_node_value(cell->row->node, cell->column->id);
    else if (cell->column->role == ED_COLUMN_FIELD)
        value = ed_cell_type(cell) == ED_CELL_FIXED ? "" : bk_node_get(cell->row->node, ed_cell_field(cell)->name);
    else if (find_text(cell))
        value = find_text(cell)->text;
    else if (find_named(cell))
        value = bk_node_get(find_named(cell), "name");
    return value ? ed_grid_trim(value) : ed_cell_default(cell);
}

/* Where a new child goes: after the last of its own kind, else after the last `fellow`, else before `otherwise`. */
static const BkNode *place_for(const BkNode *parent, const char *element, const char *fellow, const BkNode *otherwise) {
    const BkNode *last = NULL;
    BK_EACH_CHILD(child, parent, bk_node_first(parent, element) ? element : fellow) {
        last = child;
    }
    return last ? bk_node_following(last, NULL) : otherwise;
}

static void set_links(const EdCell *cell, const char *value) {
    EdProject *project = cell->table->project;
    const Link *link = link_of(cell);
    const BkNode *interaction = cell->row->node, *node = next_link(cell, NULL);
    if (!node && *value) {
        const BkNode *before = place_for(interaction, link->element, "advertise", bk_node_first(interaction, NULL));
        ed_project_add(project, interaction, before, link->element, link->key, cell->column->id, link->value, value,
                       NULL);
    }
    g_auto(GStrv) values = g_strsplit(value, ED_CELL_SEPARATOR, -1);
    for (char **next = values; node;) {
        const BkNode *following = next_link(cell, node);
        if (*next)
            ed_project_set(project, node, link->value, *next++);
        else
            ed_project_remove(project, node);
        node = following;
    }
}

static void set_text(const EdCell *cell, const char *value) {
    EdProject *project = cell->table->project;
    const BkNode *object = cell->row->node, *text = find_text(cell), *named = find_named(cell);
    if (named) {
        ed_project_set(project, named, "name", *value ? value : NULL);
        return;
    }
    if (!text && *value)
        text = ed_project_add(project, object, place_for(object, "text", "asset", bk_node_first(object, "interaction")),
                              "text", "key", cell->row->keys[1], "language",
                              is_own_language(cell) ? NULL : cell->column->id, NULL);
    if (text && *value)
        ed_project_set_text(project, text, value);
    else if (text)
        ed_project_remove(project, text);
}

void ed_cell_set(const EdCell *cell, const char *value) {
    g_return_if_fail(ed_cell_type(cell) != ED_CELL_FIXED);
    ed_project_begin(cell->table->project, "Tune", NULL);
    if (link_of(cell))
        set_links(cell, value);
    else if (cell->column->role == ED_COLUMN_LANGUAGE)
        set_text(cell, value);
    else
        ed_project_set(cell->table->project, cell->row->node, ed_cell_field(cell)->name, *value ? value : NULL);
    ed_project_end(cell->table->project);
}

char *ed_cell_name(const EdCell *cell) {
    const char *first = cell->row->keys[0], *second = cell->row->keys[1];
    if (cell->table->kind == ED_TABLE_NUMBERS)
        return cell->column->role == ED_COLUMN_FIELD ? g_strdup(first)
                                                     : g_strjoin(" ", first, cell->column->header, NULL);
    if (cell->table->kind == ED_TABLE_NEEDS)
        return g_strdup_printf("%s%s%s %s", second, *second ? "." : "", first, cell->column->header);
    return g_strdup_printf("%s.%s %s", first, second, cell->column->header);
}
