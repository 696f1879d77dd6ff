/* Making ids, and showing them as words. */
#include "core/project/names.h"

#include "tree/limits.h"

/* Room for the suffix that makes an id unique. */
enum { LONGEST_STEM = BK_MAX_ID_LENGTH - 8 };

char *ed_id_from_name(const char *name, const char *fallback) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    g_autoptr(GString) id = g_string_new(NULL);
    gboolean gap = FALSE;
    for (const char *c = ascii; *c && id->len < LONGEST_STEM; c++) {
        if (!g_ascii_isalnum(*c)) {
            gap = gap || *c != '\'';
            continue;
        }
        if (id->len == 0 && g_ascii_isdigit(*c))
            g_string_append_printf(id, "%s_", fallback && *fallback ? fallback : "n");
        else if (id->len > 0 && gap)
            g_string_append_c(id, '_');
        g_string_append_c(id, g_ascii_tolower(*c));
        gap = FALSE;
    }
    return g_strdup(id->len > 0 ? id->str : fallback);
}

char *ed_words_from_id(const char *id) {
    char *words = g_strdelimit(g_strdup(id), "_", ' ');
    words[0] = g_ascii_toupper(words[0]);
    return words;
}

gboolean ed_id_is_valid(const char *id) {
    return id && g_ascii_islower(id[0]) && strlen(id) <= BK_MAX_ID_LENGTH &&
           id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789_")] == '\0';
}

static char *numbered(const char *stem, guint number) {
    return number < 2 ? g_strdup(stem) : g_strdup_printf("%s_%u", stem, number);
}

char *ed_unique_definition_id(EdProject *project, BkKindId kind, const char *wanted) {
    for (guint number = 1;; number++) {
        g_autofree char *id = numbered(wanted, number);
        if (!ed_project_find(project, kind, id))
            return g_steal_pointer(&id);
    }
}

char *ed_unique_child_id(const BkNode *parent, const char *element, const char *wanted) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    BK_EACH_CHILD(child, parent, element) {
        if (bk_node_get(child, "id"))
            g_hash_table_add(taken, (gpointer)bk_node_get(child, "id"));
    }
    for (guint number = 1;; number++) {
        g_autofree char *id = numbered(wanted, number);
        if (!g_hash_table_contains(taken, id))
            return g_steal_pointer(&id);
    }
}

char *ed_definition_path(EdProject *project, const char *element, const char *id) {
    BkKindId kind = bk_kind_named(element, BK_KIND_NONE);
    const char *folder = kind != BK_KIND_NONE && bk_kind(kind)->folder ? bk_kind(kind)->folder : "other";
    g_autofree char *safe = ed_id_is_valid(id) ? g_strdup(id) : ed_id_from_name(id, "unnamed");
    for (guint number = 1;; number++) {
        g_autofree char *stem = numbered(safe, number);
        g_autofree char *path = g_strdup_printf("%s/%s.xml", folder, stem);
        if (!bk_source_document(ed_project_get_source(project), path))
            return g_steal_pointer(&path);
    }
}

char *ed_node_title(const BkNode *node) {
    if (node->type != BK_NODE_ELEMENT)
        return g_strdup("Note");
    const char *name = bk_node_get(node, "name");
    if (name && *name)
        return g_strdup(name);
    const char *id = bk_node_get(node, "id");
    if (id && *id)
        return ed_words_from_id(id);
    BkKindId kind = bk_kind_of(node);
    if (kind == BK_KIND_HEAR && bk_node_get(node, "signal"))
        return g_strdelimit(g_strconcat("On ", bk_node_get(node, "signal"), NULL), "_", ' ');
    if (kind == BK_KIND_GRAPH && bk_kind_of(node->parent) == BK_KIND_PASSAGE)
        return g_strdup("Passing through");
    return kind != BK_KIND_NONE ? g_strdup(bk_kind(kind)->title) : ed_words_from_id(node->name);
}

char *ed_sort_key(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_strdelimit(g_utf8_casefold(valid, -1), "_", ' ');
    return g_utf8_collate_key_for_filename(folded, -1);
}

char *ed_project_title(EdProject *project) {
    const BkNode *package = ed_project_get_package(project);
    if (package)
        return ed_node_title(package);
    return ed_project_get_path(project) ? g_filename_display_basename(ed_project_get_path(project))
                                        : g_strdup("Package");
}

static gboolean has_page(const BkNode *node) {
    BkKindId kind = bk_kind_of(node);
    return !node->parent || kind == BK_KIND_INTERACTION || kind == BK_KIND_INIT || kind == BK_KIND_MAIN ||
           kind == BK_KIND_HEAR || (kind == BK_KIND_GRAPH && bk_kind_of(node->parent) == BK_KIND_PASSAGE);
}

const BkNode *ed_node_page(const BkNode *node) {
    while (!has_page(node))
        node = node->parent;
    return node;
}

char *ed_node_trail(const BkNode *node) {
    node = ed_node_page(node);
    if (!node->parent)
        return ed_node_title(node);
    g_autofree char *outer = ed_node_trail(node->parent);
    g_autofree char *title = ed_node_title(node);
    return g_strconcat(outer, " › ", title, NULL);
}

gboolean ed_node_is_within(const BkNode *node, const BkNode *ancestor) {
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

BkNode *ed_node_definition(const BkNode *node) {
    return bk_node_root(node);
}

static char *fold(const char *text) {
    char *folded = g_str_is_ascii(text) || !g_utf8_validate(text, -1, NULL) ? g_ascii_strdown(text, -1)
                                                                            : g_utf8_casefold(text, -1);
    return g_strstrip(g_strdelimit(folded, "_", ' '));
}

EdMatch ed_match_score(const char *typed, const char *text) {
    g_autofree char *needle = fold(typed);
    g_autofree char *haystack = fold(text);
    const char *found = strstr(haystack, needle);
    if (found == haystack)
        return g_str_equal(needle, haystack) ? ED_MATCH_WHOLE : ED_MATCH_START;
    if (found)
        return found[-1] == ' ' ? ED_MATCH_WORD : ED_MATCH_INSIDE;
    const char *wanted = needle;
    for (const char *c = haystack; *c && *wanted; c++)
        if (*c == *wanted)
            wanted++;
    return *wanted ? ED_MATCH_NONE : ED_MATCH_SCATTERED;
}
