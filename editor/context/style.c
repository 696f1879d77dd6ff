/* The editor's style sheets and icons. */
#include "context/style.h"

#include <gtksourceview/gtksource.h>

void ed_style_load(void) {
    static gboolean loaded;
    if (loaded)
        return;
    loaded = TRUE;

    GdkDisplay *display = gdk_display_get_default();
    gtk_source_init();
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(display), ED_RESOURCES "/icons");

    g_auto(GStrv) sheets = g_resources_enumerate_children(ED_RESOURCES "/styles", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    for (char **sheet = sheets; sheet && *sheet; sheet++) {
        g_autofree char *path = g_strconcat(ED_RESOURCES "/styles/", *sheet, NULL);
        g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
        gtk_css_provider_load_from_resource(provider, path);
        gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(provider),
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    }
}
