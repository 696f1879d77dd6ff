/* What the drawn widgets share: the theme's colours, small text and a few shapes. */
#include "ui/widgets/paint.h"

#include <math.h>

void ed_paint_color(cairo_t *cr, GtkWidget *widget, const char *name, double alpha) {
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA color;
    if (!name || !gtk_style_context_lookup_color(style, name, &color))
        gtk_style_context_get_color(style, &color);
    cairo_set_source_rgba(cr, color.red, color.green, color.blue, color.alpha * alpha);
}

void ed_paint_text(cairo_t *cr, GtkWidget *widget, const char *text, double x, double y, double align_x,
                   double align_y) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(0.8));
    pango_layout_set_attributes(layout, attributes);
    int width;
    int height;
    pango_layout_get_pixel_size(layout, &width, &height);
    double left = MAX(MIN(x - width * align_x, gtk_widget_get_width(widget) - width), 0);
    cairo_move_to(cr, round(left), round(y - height * align_y));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

void ed_paint_rounded(cairo_t *cr, double x, double y, double width, double height, double radius) {
    cairo_new_sub_path(cr);
    cairo_arc(cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
    cairo_arc(cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
    cairo_arc(cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
    cairo_arc(cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

static void disc(cairo_t *cr, double x, double y, double radius) {
    cairo_new_path(cr);
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    cairo_fill(cr);
}

void ed_paint_handle(cairo_t *cr, GtkWidget *widget, const char *color, double x, double y, double radius,
                     gboolean halo) {
    if (halo) {
        ed_paint_color(cr, widget, color, 0.25);
        disc(cr, x, y, radius + 6);
    }
    ed_paint_color(cr, widget, "view_bg_color", 1);
    disc(cr, x, y, radius + 1.5);
    ed_paint_color(cr, widget, color, 1);
    disc(cr, x, y, radius);
}

double ed_round_step(double most) {
    if (!isfinite(most) || most <= 0)
        return 1;
    double power = pow(10, floor(log10(most) + 1e-9));
    double ratio = most / power + 1e-9;
    return power * (ratio >= 5 ? 5 : ratio >= 2 ? 2 : 1);
}

double ed_snap(double value, double step) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.12g", round(value / step) * step), NULL) + 0.0;
}
