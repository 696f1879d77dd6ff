/* The small picture of a definition. */
#include "ui/widgets/picture.h"

#include "core/project/files.h"

#include "ui/widgets/widgets.h"

/* An image is decoded here only to be a thumbnail, so a large one is not worth the wait. */
enum { LARGEST_THUMBNAIL_BYTES = 4 << 20 };

typedef struct Picture {
    EdBinding binding;
    int size;
} Picture;

static void show(Picture *self, GdkTexture *texture, const char *icon) {
    GtkImage *image = GTK_IMAGE(self->binding.widget);
    if (texture && gtk_image_get_paintable(image) != GDK_PAINTABLE(texture))
        gtk_image_set_from_paintable(image, GDK_PAINTABLE(texture));
    else if (!texture && g_strcmp0(gtk_image_get_icon_name(image), icon) != 0)
        gtk_image_set_from_icon_name(image, icon);
    gtk_image_set_pixel_size(image, texture ? self->size : MAX(16, self->size / 2));
    ed_set_class(self->binding.widget, "dim-label", !texture);
}

static void refresh_asset(Picture *self) {
    const BkNode *node = self->binding.node;
    const char *file = bk_node_get(node, "file");
    const BkSourceAsset *asset = file && ed_project_can_edit(self->binding.project, node)
                                     ? bk_source_asset(ed_project_get_source(self->binding.project), file)
                                     : NULL;
    if (asset && (g_strcmp0(bk_node_get(node, "kind"), "image") != 0 || asset->blob->size > LARGEST_THUMBNAIL_BYTES))
        asset = NULL;
    GObject *widget = G_OBJECT(self->binding.widget);
    if (asset && asset->blob == g_object_get_data(widget, "ed-decoded"))
        return;
    g_object_set_data_full(widget, "ed-decoded", asset ? bk_blob_hold(asset->blob) : NULL,
                           (GDestroyNotify)bk_blob_drop);
    g_autoptr(GBytes) bytes = asset ? ed_blob_load(asset->blob) : NULL;
    g_autoptr(GInputStream) stream = bytes ? g_memory_input_stream_new_from_bytes(bytes) : NULL;
    int pixels = 2 * self->size;
    g_autoptr(GdkPixbuf) pixbuf =
        stream ? gdk_pixbuf_new_from_stream_at_scale(stream, pixels, pixels, TRUE, NULL, NULL) : NULL;
    g_autoptr(GdkTexture) texture = pixbuf ? gdk_texture_new_for_pixbuf(pixbuf) : NULL;
    show(self, texture, "text-x-generic-symbolic");
}

static void refresh(Picture *self) {
    const BkNode *node = self->binding.node;
    BkKindId kind = bk_kind_of(node);
    if (kind == BK_KIND_ASSET) {
        refresh_asset(self);
        return;
    }
    const char *id = bk_node_get(node, kind == BK_KIND_PLACE ? "object" : "id");
    if (kind == BK_KIND_PLACE) {
        const BkNode *placed = id ? ed_project_find(self->binding.project, BK_KIND_OBJECT, id) : NULL;
        kind = placed ? bk_kind_of(placed) : BK_KIND_OBJECT;
    }
    gboolean may_have_icon = id && (kind == BK_KIND_OBJECT || kind == BK_KIND_AGENT || kind == BK_KIND_EFFECT);
    show(self, may_have_icon ? ed_context_get_icon(self->binding.context, id, 2 * self->size) : NULL,
         ed_kind_icon_name(kind));
}

GtkWidget *ed_picture_new(EdContext *context, const BkNode *node, int size) {
    GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "width-request", size, "height-request", size, NULL);
    Picture *self = ed_bind(image, context, node, sizeof *self);
    self->size = size;
    ed_binding_watch(self, "checked", G_CALLBACK(refresh));
    return image;
}
