/* Small things that several of the window's parts need. */
#include "ui/app/widgets.h"

enum { SYMBOL_SIZE = 16 };

char *ed_display_path(const char *path) {
    const char *home = g_get_home_dir();
    gsize length = strlen(home);
    gboolean at_home = length > 1 && g_str_has_prefix(path, home) && (path[length] == '/' || path[length] == '\0');
    g_autofree char *shown = g_filename_display_name(at_home ? path + length : path);
    return g_strconcat(at_home ? "~" : "", shown, NULL);
}

/* In libadwaita 1.2 a subtitle is markup even where the title is not. */
AdwActionRow *ed_plain_row_new(const char *title, const char *subtitle) {
    g_autofree char *title_markup = g_markup_escape_text(title, -1);
    g_autofree char *subtitle_markup = g_markup_escape_text(subtitle ? subtitle : "", -1);
    return g_object_new(ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup, NULL);
}

void ed_image_show_node(GtkImage *image, EdContext *context, const BkNode *node, int size) {
    BkKindId kind = node ? bk_kind_of(node) : BK_KIND_NONE;
    GdkTexture *texture = kind == BK_KIND_OBJECT || kind == BK_KIND_AGENT || kind == BK_KIND_EFFECT
                              ? ed_context_get_icon(context, bk_node_get(node, "id"), 2 * size)
                              : NULL;
    if (texture && gtk_image_get_paintable(image) == GDK_PAINTABLE(texture))
        return;
    if (!texture && g_strcmp0(gtk_image_get_icon_name(image), ed_kind_icon_name(kind)) == 0)
        return;
    gtk_widget_set_size_request(GTK_WIDGET(image), size, size);
    gtk_image_set_pixel_size(image, texture ? size : SYMBOL_SIZE);
    if (texture)
        gtk_image_set_from_paintable(image, GDK_PAINTABLE(texture));
    else
        gtk_image_set_from_icon_name(image, ed_kind_icon_name(kind));
}
