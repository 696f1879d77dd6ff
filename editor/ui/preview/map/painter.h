/* The painter: draws a stage's world into an image, and keeps what does not change from one frame to the next. */
#pragma once

#include "ui/preview/map/labels.h"
#include "ui/preview/map/layout.h"
#include "ui/preview/stage/colors.h"
#include "ui/preview/stage/stage.h"

typedef struct EdMapTheme {
    EdColor ground, floor, wall, ink, paper, accent, warning;
} EdMapTheme;

typedef struct EdMapPainter {
    EdStage *stage;
    EdSession *session; /* the stage's */
    const EdLayout *layout;
    PangoLayout *text;
    const EdMapTheme *theme;
    int pixel_ratio;

    GHashTable *looks;   /* by definition: which picture it has */
    GHashTable *sprites; /* pictures at the sizes in use */
    cairo_surface_t *ground;
    cairo_surface_t *furnished; /* the ground, the objects on it and the overlay */
    guint64 furniture;          /* a digest of those */
    EdCamera ground_camera;
    guint64 ground_plan;
    bool ground_has_grid;
    double ground_height;
    GArray *ground_labels; /* EdBounds: where it names areas */

    /* Of the frame that is being painted. */
    cairo_t *cr;
    EdLabels labels;
    bool has_effects; /* the package does */
} EdMapPainter;

/* What the pointer is about to do. */
typedef struct EdSketch {
    bool shown;
    EdTool tool;
    EdBounds box;           /* in the world, on the floor on show */
    const char *definition; /* of the object that is carried, for ED_TOOL_SELECT and ED_TOOL_PLACE */
    BkVector facing;
    bool blocked; /* there is a wall or something solid there */
} EdSketch;

void ed_map_painter_init(EdMapPainter *painter, EdStage *stage, const EdLayout *layout, PangoContext *pango);
void ed_map_painter_clear(EdMapPainter *painter);
void ed_map_painter_forget(EdMapPainter *painter); /* the world or the package is another one */
cairo_surface_t *ed_map_painter_paint(EdMapPainter *painter, bool dark, int pixel_ratio, const EdSketch *sketch);

/* ---- Among the painter's own files ---- */

cairo_surface_t *ed_map_painter_new_surface(const EdMapPainter *painter, int width, int height);
void ed_map_painter_set_text(EdMapPainter *painter, const char *text, double pixels, int most_width, int *width,
                             int *height);

void ed_paint_ground(EdMapPainter *painter, cairo_t *cr);

/* An object's picture, or a stand-in with its initials, fitted into a box of whole pixels. */
void ed_paint_object(EdMapPainter *painter, const char *definition, EdBounds box, BkVector facing, double alpha);
void ed_paint_token(EdMapPainter *painter, const char *definition, EdBounds box, EdColor color);
/* A disc or a ring, with a letter or two if they can be read. */
void ed_paint_disc(EdMapPainter *painter, EdBounds box, EdColor color, bool hollow, const char *glyph);
void ed_paint_effect(EdMapPainter *painter, const char *effect,
                     EdBounds box); /* its icon, or a disc with its initial */
GHashTable *ed_sprites_new(void);
GHashTable *ed_looks_new(void);

/* A label in two steps, between which it is given its place. */
EdBounds ed_measure_pill(EdMapPainter *painter, const char *text, double pixels);
void ed_paint_pill(EdMapPainter *painter, cairo_t *cr, EdBounds box, EdColor fill, EdColor ink);

/* So small that it is drawn as its mark alone. */
static inline bool ed_token_is_dot(const EdFigure *figure) {
    return figure->box.right - figure->box.left < 10;
}

void ed_paint_activity(EdMapPainter *painter, const EdFigure *figure);
void ed_paint_passages(EdMapPainter *painter);
void ed_paint_piles(EdMapPainter *painter);
void ed_paint_flaws(EdMapPainter *painter);
const EdFlaw *ed_flaw_at(const EdStage *stage, const EdLayout *layout, double x, double y); /* or null */

/* Under the agents; over them; and in words. */
void ed_paint_signals(EdMapPainter *painter);
void ed_paint_gatherings(EdMapPainter *painter);
void ed_paint_effects(EdMapPainter *painter);
void ed_paint_notes(EdMapPainter *painter, const EdFigure *figure);
void ed_paint_news(EdMapPainter *painter);

void ed_paint_traffic(EdMapPainter *painter);  /* on the floor */
void ed_paint_pressure(EdMapPainter *painter); /* over the objects */
void ed_paint_legend(EdMapPainter *painter);
void ed_paint_pressure_labels(EdMapPainter *painter);

void ed_paint_errands(EdMapPainter *painter);  /* paths and claims, under the agents */
void ed_paint_captions(EdMapPainter *painter); /* scores and bubbles, over everything */
