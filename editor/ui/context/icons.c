/* Pictures of definitions: their own icons, and a symbol for each kind. */
#include "base/table.h"
#include "store/store.h"
#include "ui/context/context-private.h"

/* A picture that claims more than this is no icon, and decoding it could take all memory. */
enum { LARGEST_SIDE = 8192 };

static void unref_texture(gpointer texture) {
    if (texture)
        g_object_unref(texture);
}

static void forget_icons(EdContext *self) {
    g_hash_table_remove_all(self->icons);
}

void ed_context_init_icons(EdContext *self) {
    self->icons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref_texture);
    g_signal_connect_object(self->project, "checked", G_CALLBACK(forget_icons), self, G_CONNECT_SWAPPED);
}

/* Without an `asset` to look for: the one called icon, else the first. */
static const char *find_image_file(const BkDefinition *definition, const char *asset) {
    const char *first = NULL;
    for (uint32_t i = 0; i < definition->children.count; i++) {
        const BkNode *child = definition->children.items[i];
        if (bk_kind_of(child) != BK_KIND_ASSET || g_strcmp0(bk_node_get(child, "kind"), "image") != 0)
            continue;
        if (g_strcmp0(bk_node_get(child, "id"), asset ? asset : "icon") == 0)
            return bk_node_get(child, "file");
        if (!first && !asset)
            first = bk_node_get(child, "file");
    }
    return first;
}

static const BkSourceAsset *find_asset(EdProject *project, const char *file) {
    guint count;
    const BkSource *const *sources = ed_project_get_sources(project, &count);
    const BkSourceAsset *asset = NULL;
    while (!asset && count > 0)
        asset = bk_source_asset(sources[--count], file);
    return asset;
}

static void on_size_prepared(GdkPixbufLoader *loader, int width, int height, gpointer size) {
    int side = MAX(width, height);
    if (side <= 0 || side > LARGEST_SIDE) {
        gdk_pixbuf_loader_set_size(loader, 0, 0);
        return;
    }
    double scale = GPOINTER_TO_INT(size) / (double)side;
    gdk_pixbuf_loader_set_size(loader, MAX(1, (int)(width * scale)), MAX(1, (int)(height * scale)));
}

/* Decoded from memory, an SVG has no address to resolve links against, and so reads no other file. */
static GdkTexture *decode(const BkBytes *asset, int size) {
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_signal_connect(loader, "size-prepared", G_CALLBACK(on_size_prepared), GINT_TO_POINTER(size));
    gboolean written =
        asset->size > 0 && gdk_pixbuf_loader_write(loader, (const guchar *)asset->bytes, asset->size, NULL);
    gboolean closed = gdk_pixbuf_loader_close(loader, NULL);
    GdkPixbuf *pixbuf = written && closed ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    return pixbuf ? gdk_texture_new_for_pixbuf(pixbuf) : NULL;
}

static GdkTexture *load_image(EdContext *self, const char *id, const char *asset_id, int size) {
    const BkDefinition *definition = bk_model_find(ed_project_get_model(self->project), BK_KIND_OBJECT, id);
    if (!definition) /* no effect has an object's id */
        definition = bk_model_find(ed_project_get_model(self->project), BK_KIND_EFFECT, id);
    const char *file = definition ? find_image_file(definition, asset_id) : NULL;
    const BkSourceAsset *asset = file ? find_asset(self->project, file) : NULL;
    const BkBytes *bytes;
    if (!asset || bk_store_load(asset->blob, &bytes, NULL) != BK_OK)
        return NULL;

    guint64 hash = bk_hash_bytes(BK_HASH_START, bytes->bytes, bytes->size);
    g_autofree char *key = g_strdup_printf("%d:%" G_GUINT64_FORMAT, size, hash);
    gpointer texture = NULL;
    if (!g_hash_table_lookup_extended(self->textures, key, NULL, &texture)) {
        texture = decode(bytes, size);
        g_hash_table_insert(self->textures, g_steal_pointer(&key), texture);
    }
    return texture;
}

GdkTexture *ed_context_get_image(EdContext *self, const char *definition, const char *asset_id, int size) {
    if (!definition)
        return NULL;
    g_autofree char *key = g_strdup_printf("%d:%s:%s", size, definition, asset_id ? asset_id : "");
    gpointer texture = NULL;
    if (!g_hash_table_lookup_extended(self->icons, key, NULL, &texture)) {
        texture = load_image(self, definition, asset_id, size);
        g_hash_table_insert(self->icons, g_steal_pointer(&key), texture);
    }
    return texture;
}

GdkTexture *ed_context_get_icon(EdContext *self, const char *definition, int size) {
    return ed_context_get_image(self, definition, NULL, size);
}

const char *ed_kind_icon_name(BkKindId kind) {
    switch (kind) {
    case BK_KIND_PACKAGE:
        return "ed-package-symbolic";
    case BK_KIND_OBJECT:
        return "ed-object-symbolic";
    case BK_KIND_AGENT:
        return "ed-agent-symbolic";
    case BK_KIND_NEED:
        return "ed-need-symbolic";
    case BK_KIND_CURVE:
        return "ed-curve-symbolic";
    case BK_KIND_ITEM:
        return "ed-item-symbolic";
    case BK_KIND_REASON:
        return "ed-reason-symbolic";
    case BK_KIND_ACTION:
        return "ed-action-symbolic";
    case BK_KIND_EFFECT:
        return "ed-effect-symbolic";
    case BK_KIND_SIGNAL:
    case BK_KIND_HEAR:
        return "ed-signal-symbolic";
    case BK_KIND_SCENE:
        return "ed-scene-symbolic";
    case BK_KIND_INTERACTION:
        return "ed-interaction-symbolic";
    case BK_KIND_SHARED_GRAPH:
    case BK_KIND_GRAPH:
    case BK_KIND_INIT:
    case BK_KIND_MAIN:
        return "ed-graph-symbolic";
    default:
        return kind >= BK_KIND_GO ? "ed-graph-symbolic" : "ed-source-symbolic";
    }
}
