/* Keeps the pictures of one zoom. */
#include "ui/canvas/stamps.h"

#include <math.h>

struct EdStamps {
    GHashTable *pictures; /* key to cairo_surface_t */
    double zoom;
    int scale;
};

EdStamps *ed_stamps_new(void) {
    EdStamps *stamps = g_new0(EdStamps, 1);
    stamps->pictures = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_surface_destroy);
    return stamps;
}

void ed_stamps_free(EdStamps *stamps) {
    g_hash_table_unref(stamps->pictures);
    g_free(stamps);
}

void ed_stamps_prepare(EdStamps *stamps, double zoom, int scale) {
    if (stamps->zoom != zoom || stamps->scale != scale)
        g_hash_table_remove_all(stamps->pictures);
    stamps->zoom = zoom;
    stamps->scale = scale;
}

void ed_stamps_press(EdStamps *stamps, cairo_t *cr, guint key, EdRect rect,
                     void (*paint)(cairo_t *cr, const void *data), const void *data) {
    double scale = stamps->scale, density = stamps->zoom * scale;
    cairo_surface_t *picture = g_hash_table_lookup(stamps->pictures, GUINT_TO_POINTER(key));
    if (!picture) {
        picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)ceil(rect.width * density),
                                             (int)ceil(rect.height * density));
        cairo_surface_set_device_scale(picture, scale, scale);
        cairo_t *into = cairo_create(picture);
        cairo_scale(into, stamps->zoom, stamps->zoom);
        cairo_translate(into, -rect.x, -rect.y);
        paint(into, data);
        cairo_destroy(into);
        g_hash_table_insert(stamps->pictures, GUINT_TO_POINTER(key), picture);
    }
    cairo_user_to_device(cr, &rect.x, &rect.y);
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_device_to_user(cr, &rect.x, &rect.y);
    cairo_set_source_surface(cr, picture, round(rect.x * scale) / scale, round(rect.y * scale) / scale);
    cairo_paint(cr);
    cairo_restore(cr);
}
