/* Smooth shapes, text and the package's pictures, on SDL's renderer. Colours are 0xRRGGBBAA. */
#pragma once

#include <SDL.h>
#include <SDL_ttf.h>
#include <beckon/beckon.h>
#include <stdbool.h>

typedef enum Font { FONT_SMALL, FONT_BODY, FONT_BOLD, FONT_TITLE, FONT_COUNT } Font;
typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

enum { MAX_RADIUS = 96 };

typedef struct Picture Picture;

typedef struct Painter {
    SDL_Renderer *renderer;
    TTF_Font *fonts[FONT_COUNT];
    SDL_Texture *discs[MAX_RADIUS + 1]; /* white, by radius; made on first use */
    Picture *pictures;
} Painter;

/* On failure SDL_GetError() says why. It must be closed either way. */
bool painter_open(Painter *painter, SDL_Window *window);
void painter_close(Painter *painter);
void painter_forget_pictures(Painter *painter);

void paint_rect(Painter *painter, SDL_Rect rect, uint32_t colour);
void paint_rounded(Painter *painter, SDL_Rect rect, int radius, uint32_t colour);
void paint_disc(Painter *painter, SDL_Point centre, int radius, uint32_t colour);

int text_width(const Painter *painter, Font font, const char *text);

/* One line, centred in the height of `box`, and cut off at its width. */
void paint_text(Painter *painter, SDL_Rect box, Font font, Align align, uint32_t colour, const char *text);

/* A definition's image, fitted into `box` and then turned clockwise. False if it has none that SDL can read. */
bool paint_picture(Painter *painter, const BkLibrary *library, const char *definition, const char *asset, SDL_Rect box,
                   double degrees);
