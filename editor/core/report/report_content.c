/* Takes what a report needs out of a model. */
#include "core/report/report_content.h"

#include "api/inspect.h"
#include "check/values.h"

static void clear_offer(void *data) {
    EdOffer *offer = data;
    g_free(offer->interaction);
    g_free(offer->reason);
}

static void free_kind(void *data) {
    EdKindInfo *kind = data;
    g_array_unref(kind->offers);
    g_ptr_array_unref(kind->tracked);
    g_free(kind);
}

static EdKindInfo *kind_for(const EdReportContent *content, const char *id) {
    EdKindInfo *kind = g_hash_table_lookup(content->kinds, id);
    if (kind)
        return kind;
    kind = g_new(EdKindInfo, 1);
    *kind = (EdKindInfo){false, g_array_new(FALSE, FALSE, sizeof(EdOffer)), g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(kind->offers, clear_offer);
    g_hash_table_insert(content->kinds, g_strdup(id), kind);
    return kind;
}

static char *word_of(const BkNode *node, const char *attribute) {
    return g_strstrip(g_strdup(bk_node_get(node, attribute)));
}

static void add_offers(EdKindInfo *kind, const BkNode *interaction) {
    EdOffer own = {.interaction = word_of(interaction, "id"), .gathers = bk_node_first(interaction, "gather")};
    g_array_append_val(kind->offers, own);
    BK_EACH_CHILD(serve, interaction, "serve") {
        double priority = 0;
        bk_parse_number(bk_node_value(serve, "priority"), &priority);
        EdOffer offer = {word_of(interaction, "id"), word_of(serve, "reason"), (int)priority, false};
        g_array_append_val(kind->offers, offer);
    }
}

static void add_definition(const EdReportContent *content, const BkDefinition *definition) {
    bool is_package = definition->kind == BK_KIND_PACKAGE;
    if (definition->kind == BK_KIND_EFFECT && bk_node_get(definition->merged, "need"))
        g_hash_table_add(content->need_effects, g_strdup(definition->id));
    if (!is_package && definition->kind != BK_KIND_OBJECT && definition->kind != BK_KIND_AGENT)
        return;
    EdKindInfo *kind = kind_for(content, is_package ? ED_WORLD_KIND : definition->id);
    kind->is_agent = definition->kind == BK_KIND_AGENT;
    for (uint32_t i = 0; i < definition->children.count; i++) {
        const BkNode *child = definition->children.items[i];
        bool is_tracked = false;
        bk_parse_flag(bk_node_get(child, "tracked"), &is_tracked);
        if (bk_kind_of(child) == BK_KIND_INTERACTION)
            add_offers(kind, child);
        else if (is_tracked)
            g_ptr_array_add(kind->tracked, word_of(child, "id"));
    }
}

static void hash_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void hash_element(GChecksum *sum, const BkNode *element) {
    hash_text(sum, element->name);
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        hash_text(sum, element->attributes[i].name);
        hash_text(sum, element->attributes[i].value);
    }
    const char *cursor = element->text, *row = NULL;
    for (size_t length = 0; bk_next_row(&cursor, &row, &length); hash_text(sum, ""))
        g_checksum_update(sum, (const guchar *)row, (gssize)length);
    BK_EACH_CHILD(child, element, NULL) {
        hash_element(sum, child);
    }
    hash_text(sum, "/");
}

static char *fingerprint_of(const BkModel *model) {
    enum { DIGITS = 16 };
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    hash_text(sum, BECKON_VERSION);
    for (uint32_t s = 0; s < model->sources.count; s++) {
        const BkSource *source = model->sources.items[s];
        for (uint32_t i = 0; i < source->documents.count; i++)
            if (source->documents.items[i]->root)
                hash_element(sum, source->documents.items[i]->root);
    }
    return g_strndup(g_checksum_get_string(sum), DIGITS);
}

static char *ids_of_packages(const BkModel *model) {
    GString *ids = g_string_new(NULL);
    for (uint32_t i = 0; i < model->definitions.count; i++)
        if (model->definitions.items[i]->kind == BK_KIND_PACKAGE)
            g_string_append_printf(ids, "%s%s", ids->len ? " + " : "", model->definitions.items[i]->id);
    return g_string_free(ids, FALSE);
}

EdReportContent *ed_report_content_new(const BkModel *model, const char *title, GError **error) {
    BkLibrary *library = NULL;
    BkResult result = bk_library_from_model(NULL, model, &library);
    if (result != BK_OK) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, bk_result_text(result));
        return NULL;
    }
    EdReportContent *content = g_new(EdReportContent, 1);
    *content = (EdReportContent){
        .title = title ? g_utf8_make_valid(title, -1) : ids_of_packages(model),
        .fingerprint = fingerprint_of(model),
        .library = library,
        .kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_kind),
        .need_effects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    kind_for(content, ED_WORLD_KIND);
    for (uint32_t i = 0; i < model->definitions.count; i++)
        add_definition(content, model->definitions.items[i]);
    return content;
}

void ed_report_content_free(EdReportContent *content) {
    if (!content)
        return;
    g_free(content->title);
    g_free(content->fingerprint);
    bk_library_destroy(content->library);
    g_hash_table_unref(content->kinds);
    g_hash_table_unref(content->need_effects);
    g_free(content);
}

BkLibrary *ed_report_content_library(const EdReportContent *content) {
    return content->library;
}

double ed_report_usual_minutes(const EdReportContent *content, const char *scene) {
    BkWorldDef def;
    bk_world_def_init(&def, sizeof def);
    def.scene = scene;
    BkWorld *world = NULL;
    BkSceneInfo info = {0};
    if (bk_world_create(content->library, &def, &world) == BK_OK)
        bk_world_scene(world, &info);
    bk_world_destroy(world);
    return info.aim_count ? info.length : 7 * 24 * 60;
}
