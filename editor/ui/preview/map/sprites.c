/* Pictures of objects and agents, made once for each size and turn in which they are drawn. */
#include "core/wording/story.h"
#include "ui/preview/map/painter.h"
#include "ui/widgets/paint.h"

#include <math.h>

/* Pictures are decoded at two sizes only, and scaled from there: zooming would otherwise decode every SVG each step. */
enum {
    SMALL_MASTER = 128,
    LARGE_MASTER = 384,
    MOST_SPRITES = 1500,
    LARGEST_SPRITE = 1024,
    LEAST_DETAIL = 6,
    LEAST_LEGIBLE = 7
};

typedef struct Look {
    GdkTexture *masters[2]; /* null if the definition has no picture */
    bool decoded[2];
    bool turns; /* it is a view from above */
} Look;

typedef struct SpriteKey {
    const void *source; /* the master; for a stand-in, the interned definition */
    int width, height, degrees;
    EdColor color;                      /* of an agent's token; 0 for an object */
    enum { PICTURE, DISC, RING } shape; /* the last two have an interned glyph, or none, as their source */
} SpriteKey;

static guint hash_key(gconstpointer data) {
    const SpriteKey *key = data;
    return g_direct_hash(key->source) * 31 + (guint)(key->width * 7919 + key->height * 131 + key->degrees) + key->color;
}

static gboolean same_key(gconstpointer first, gconstpointer second) {
    const SpriteKey *a = first, *b = second;
    return a->source == b->source && a->width == b->width && a->height == b->height && a->degrees == b->degrees &&
           a->color == b->color && a->shape == b->shape;
}

GHashTable *ed_sprites_new(void) {
    return g_hash_table_new_full(hash_key, same_key, g_free, (GDestroyNotify)cairo_surface_destroy);
}

static void free_look(gpointer data) {
    Look *look = data;
    g_clear_object(&look->masters[0]);
    g_clear_object(&look->masters[1]);
    g_free(look);
}

GHashTable *ed_looks_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_look);
}

static GdkTexture *find_master(EdMapPainter *painter, const char *definition, double side, bool *turns) {
    Look *look = g_hash_table_lookup(painter->looks, definition);
    if (!look) {
        look = g_new0(Look, 1);
        g_hash_table_insert(painter->looks, g_strdup(definition), look);
    }
    bool large = side * painter->pixel_ratio > SMALL_MASTER;
    if (!look->decoded[large]) {
        int size = large ? LARGE_MASTER : SMALL_MASTER;
        const char *now = ed_stage_definition_now(painter->stage, definition);
        GdkTexture *plan = ed_context_get_image(painter->stage->context, now, "plan", size);
        GdkTexture *master = plan ? plan : ed_context_get_icon(painter->stage->context, now, size);
        look->masters[large] = master ? g_object_ref(master) : NULL;
        look->turns = plan != NULL;
        look->decoded[large] = true;
    }
    *turns = look->turns;
    return look->masters[large];
}

/* Centred on the origin, as large as fits `width` by `height`. */
static void draw_master(cairo_t *cr, GdkTexture *master, double width, double height) {
    int master_width = gdk_texture_get_width(master), master_height = gdk_texture_get_height(master);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, master_width, master_height);
    gdk_texture_download(master, cairo_image_surface_get_data(image), (gsize)cairo_image_surface_get_stride(image));
    cairo_surface_mark_dirty(image);
    double scale = MIN(width / master_width, height / master_height);
    cairo_save(cr);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, image, -master_width / 2.0, -master_height / 2.0);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}

/* The whole id where it can be read, else its first two letters. */
static void write_name(EdMapPainter *painter, cairo_t *cr, const SpriteKey *key) {
    g_autofree char *name = ed_story_words(NULL, key->source);
    double side = MIN(key->width, key->height), pixels = side * 0.3;
    int width = 0, height = 0;
    ed_map_painter_set_text(painter, name, pixels, -1, &width, &height);
    pixels = floor(pixels * MIN((key->width - side * 0.2) / MAX(width, 1), 1));
    if (pixels < LEAST_LEGIBLE) {
        name[MIN(strlen(name), 2)] = '\0';
        pixels = side * 0.45;
    }
    ed_map_painter_set_text(painter, name, pixels, -1, &width, &height);
    ed_set_color(cr, 0xffffff, 1);
    cairo_move_to(cr, -width / 2.0, -height / 2.0);
    pango_cairo_show_layout(cr, painter->text);
}

/* A coloured block with the name, and a light edge on the side that it faces. */
static void draw_stand_in(EdMapPainter *painter, cairo_t *cr, const SpriteKey *key) {
    double side = MIN(key->width, key->height), inset = side * 0.06;
    ed_paint_rounded(cr, inset - key->width / 2.0, inset - key->height / 2.0, key->width - 2 * inset,
                     key->height - 2 * inset, side * 0.18);
    ed_set_color(cr, ed_word_color(key->source), 1);
    cairo_fill_preserve(cr);
    if (side < 2 * LEAST_DETAIL)
        return;
    cairo_clip(cr);
    double angle = key->degrees * G_PI / 180;
    cairo_save(cr);
    cairo_rotate(cr, angle);
    cairo_rectangle(cr, -key->width - key->height,
                    (fabs(sin(angle)) > 0.7 ? key->width : key->height) / 2.0 - side * 0.2,
                    2.0 * (key->width + key->height), side);
    ed_set_color(cr, 0xffffff, 0.4);
    cairo_fill(cr);
    cairo_restore(cr);
    write_name(painter, cr, key);
}

static void draw_object(EdMapPainter *painter, cairo_t *cr, const SpriteKey *key, GdkTexture *master) {
    if (!master) {
        draw_stand_in(painter, cr, key);
        return;
    }
    double angle = key->degrees * G_PI / 180;
    bool sideways = fabs(sin(angle)) > fabs(cos(angle));
    double fit = 1 / (fabs(sin(angle)) + fabs(cos(angle)));
    cairo_rotate(cr, angle);
    draw_master(cr, master, (sideways ? key->height : key->width) * fit, (sideways ? key->width : key->height) * fit);
}

static void draw_token(cairo_t *cr, const SpriteKey *key, GdkTexture *master) {
    double radius = key->width / 2.0, rim = MAX(radius * 0.14, 1);
    cairo_arc(cr, 0, 0, radius, 0, 2 * G_PI);
    ed_set_color(cr, key->color, 1);
    cairo_fill(cr);
    if (radius < LEAST_DETAIL)
        return;
    cairo_arc(cr, 0, 0, radius - rim, 0, 2 * G_PI);
    cairo_clip(cr);
    ed_set_color(cr, 0xffffff, master ? 0.85 : 0.15);
    cairo_paint(cr);
    if (master) {
        draw_master(cr, master, 2 * radius, 2 * radius);
        return;
    }
    ed_set_color(cr, 0xffffff, 1);
    cairo_arc(cr, 0, -radius * 0.2, radius * 0.34, 0, 2 * G_PI);
    cairo_new_sub_path(cr);
    cairo_arc(cr, 0, radius * 0.9, radius * 0.66, 0, 2 * G_PI);
    cairo_fill(cr);
}

static void draw_disc(EdMapPainter *painter, cairo_t *cr, const SpriteKey *key) {
    double radius = key->width / 2.0, rim = key->width > LEAST_LEGIBLE ? 1 : 0.5;
    cairo_arc(cr, 0, 0, radius, 0, 2 * G_PI);
    ed_set_color(cr, key->shape == RING ? key->color : 0xffffff, 1);
    cairo_fill(cr);
    cairo_arc(cr, 0, 0, radius - (key->shape == RING ? 1.4 : rim), 0, 2 * G_PI);
    ed_set_color(cr, key->shape == RING ? 0xffffff : key->color, 1);
    cairo_fill(cr);
    if (!key->source)
        return;
    static const double SIZES[] = {0.7, 0.7, 0.56, 0.46, 0.36}; /* by the number of characters */
    int width = 0, height = 0;
    ed_map_painter_set_text(painter, key->source, key->width * SIZES[MIN(g_utf8_strlen(key->source, -1), 4)], -1,
                            &width, &height);
    ed_set_color(cr, key->shape == RING ? key->color : 0xffffff, 1);
    cairo_move_to(cr, -width / 2.0, -height / 2.0);
    pango_cairo_show_layout(cr, painter->text);
}

static void draw(EdMapPainter *painter, cairo_t *cr, const SpriteKey *key, GdkTexture *master) {
    cairo_translate(cr, key->width / 2.0, key->height / 2.0);
    if (key->shape != PICTURE)
        draw_disc(painter, cr, key);
    else if (key->color)
        draw_token(cr, key, master);
    else
        draw_object(painter, cr, key, master);
}

static cairo_surface_t *find_sprite(EdMapPainter *painter, const SpriteKey *key, GdkTexture *master) {
    static const cairo_user_data_key_t MASTER_KEY;
    cairo_surface_t *sprite = g_hash_table_lookup(painter->sprites, key);
    if (sprite)
        return sprite;
    if (g_hash_table_size(painter->sprites) >= MOST_SPRITES)
        g_hash_table_remove_all(painter->sprites);
    sprite = ed_map_painter_new_surface(painter, key->width, key->height);
    cairo_t *cr = cairo_create(sprite);
    draw(painter, cr, key, master);
    cairo_destroy(cr);
    if (master) /* so that no other picture comes to have the address in the key */
        cairo_surface_set_user_data(sprite, &MASTER_KEY, g_object_ref(master), g_object_unref);
    g_hash_table_insert(painter->sprites, g_memdup2(key, sizeof *key), sprite);
    return sprite;
}

static void paint_sprite(EdMapPainter *painter, const char *definition, EdBounds box, BkVector facing, EdColor color,
                         double alpha) {
    cairo_t *cr = painter->cr;
    double width = MIN(box.right - box.left, G_MAXINT16), height = MIN(box.bottom - box.top, G_MAXINT16);
    bool turns = false;
    GdkTexture *master = find_master(painter, definition, MAX(width, height), &turns);
    SpriteKey key = {
        master ? (const void *)master : g_intern_string(definition), (int)width, (int)height, 0, color, PICTURE};
    if (!color && (turns || !master))
        key.degrees = (int)round(atan2(-facing.x, facing.y) * 180 / G_PI);
    if (MAX(width, height) > LARGEST_SPRITE) {
        cairo_save(cr);
        cairo_translate(cr, box.left, box.top);
        draw(painter, cr, &key, master);
        cairo_restore(cr);
        cairo_new_path(cr);
        return;
    }
    cairo_set_source_surface(cr, find_sprite(painter, &key, master), box.left, box.top);
    cairo_paint_with_alpha(cr, alpha);
}

void ed_paint_object(EdMapPainter *painter, const char *definition, EdBounds box, BkVector facing, double alpha) {
    paint_sprite(painter, definition, box, facing, 0, alpha);
}

void ed_paint_token(EdMapPainter *painter, const char *definition, EdBounds box, EdColor color) {
    paint_sprite(painter, definition, box, (BkVector){0}, color, 1);
}

void ed_paint_disc(EdMapPainter *painter, EdBounds box, EdColor color, bool hollow, const char *glyph) {
    int side = (int)(box.right - box.left);
    SpriteKey key = {
        side > LEAST_LEGIBLE + 1 ? g_intern_string(glyph) : NULL, side, side, 0, color, hollow ? RING : DISC};
    cairo_set_source_surface(painter->cr, find_sprite(painter, &key, NULL), box.left, box.top);
    cairo_paint(painter->cr);
}

/* Effects and objects never share an id. */
void ed_paint_effect(EdMapPainter *painter, const char *effect, EdBounds box) {
    bool turns = false;
    char initial[] = {g_ascii_toupper(effect[0]), 0};
    if (find_master(painter, effect, box.right - box.left, &turns)) {
        ed_paint_disc(painter, box, 0xffffff, false, NULL);
        ed_paint_object(painter, effect, box, (BkVector){0, 1, 0}, 1);
    } else {
        ed_paint_disc(painter, box, 0x5b5668, false, initial);
    }
}
