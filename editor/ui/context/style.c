/* The editor's style sheets and icons. */
#include "ui/context/style.h"

#include <gtksourceview/gtksource.h>

static void add_provider(GdkDisplay *display, GtkCssProvider *provider) {
    gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

/* Without a compositor, a popover's shadow and corners would be solid black. */
static void flatten_popovers(GdkDisplay *display) {
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_data(provider,
                                    "popover.background { background-color: @popover_bg_color; }"
                                    "popover > contents { box-shadow: none; border-radius: 0; }"
                                    "tooltip { border-radius: 0; }",
                                    -1);
    add_provider(display, provider);
}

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
        add_provider(display, provider);
    }
    if (!gdk_display_is_composited(display))
        flatten_popovers(display);
}
