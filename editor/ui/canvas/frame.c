/* The tool bar, hint and footer that the graph editor and the Dependencies page share. */
#include "ui/canvas/frame.h"

#include <adwaita.h>

GtkWidget *ed_tool_button_new(const char *icon, const char *name, const char *tooltip, const char *action) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "tooltip-text", tooltip, "action-name", action, "has-frame",
                                     FALSE, "focus-on-click", FALSE, NULL);
    if (icon)
        gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return button;
}

GtkWidget *ed_add_button_new(const char *noun, const char *tooltip, const char *action) {
    GtkWidget *button = ed_tool_button_new(NULL, tooltip, tooltip, action);
    gtk_button_set_child(GTK_BUTTON(button),
                         g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name", "list-add-symbolic", "label", noun, NULL));
    return button;
}

static void zoom_out(EdDiagramView *view) {
    ed_diagram_view_zoom_by(view, 1 / ED_ZOOM_STEP);
}

static void zoom_in(EdDiagramView *view) {
    ed_diagram_view_zoom_by(view, ED_ZOOM_STEP);
}

GtkWidget *ed_canvas_tool_bar_new(EdDiagramView *view, GtkWidget *const *tools) {
    static const struct {
        const char *icon, *name, *tooltip;
        void (*run)(EdDiagramView *view);
    } zooms[] = {{"zoom-out-symbolic", "Zoom out", "Zoom out (−)", zoom_out},
                 {"zoom-in-symbolic", "Zoom in", "Zoom in (+)", zoom_in},
                 {"zoom-fit-best-symbolic", "Fit", "Show everything (F)", ed_diagram_view_fit}};
    GtkBox *bar = g_object_new(GTK_TYPE_BOX, "margin-start", 2, "margin-end", 2, NULL);
    for (; *tools; tools++)
        gtk_box_append(bar, *tools);
    gtk_box_append(bar, g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(zooms); i++) {
        GtkWidget *button = ed_tool_button_new(zooms[i].icon, zooms[i].name, zooms[i].tooltip, NULL);
        g_signal_connect_object(button, "clicked", G_CALLBACK(zooms[i].run), view, G_CONNECT_SWAPPED);
        gtk_box_append(bar, button);
    }
    return GTK_WIDGET(bar);
}

GtkWidget *ed_hint_new(const char *text) {
    return g_object_new(GTK_TYPE_LABEL, "label", text, "justify", GTK_JUSTIFY_CENTER, "wrap", TRUE, "can-target", FALSE,
                        "css-classes", (const char *[]){"dim-label", NULL}, NULL);
}

GtkWidget *ed_footer_new(void) {
    return g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "xalign",
                        0.0, "margin-start", 8, "margin-end", 8, "margin-top", 4, "margin-bottom", 4, "css-classes",
                        (const char *[]){"caption", NULL}, NULL);
}

GtkWidget *ed_canvas_frame_new(GtkWidget *tool_bar, GtkWidget *view, GtkWidget *hint, GtkWidget *footer) {
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", view, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), hint);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), tool_bar);
    gtk_box_append(GTK_BOX(box), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(GTK_BOX(box), overlay);
    gtk_box_append(GTK_BOX(box), footer);
    return box;
}
