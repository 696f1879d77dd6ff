/* Smooth shapes, text and the package's pictures, on SDL's renderer. */
#include "paint.h"

#include <SDL_image.h>
#include <fontconfig/fontconfig.h>

struct Picture {
    Picture *next;
    const void *bytes;    /* the library's, so a reload makes it stale */
    int width, height;    /* of the box that it was made for: an SVG is drawn afresh at each size */
    SDL_Texture *texture; /* null if SDL cannot read it */
};

static SDL_Color colour_of(uint32_t colour) {
    return (SDL_Color){(Uint8)(colour >> 24), (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour};
}

static TTF_Font *open_font(const char *family, int size) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)family);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcPattern *match = FcFontMatch(NULL, pattern, &result);
    FcChar8 *file;
    int index = 0;
    TTF_Font *font = NULL;
    if (match && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch) {
        FcPatternGetInteger(match, FC_INDEX, 0, &index);
        font = TTF_OpenFontIndex((const char *)file, size, index);
    } else {
        SDL_SetError("no font is installed");
    }
    if (match)
        FcPatternDestroy(match);
    FcPatternDestroy(pattern);
    return font;
}

bool painter_open(Painter *painter, SDL_Window *window) {
    static const int sizes[FONT_COUNT] = {12, 14, 14, 20};
    *painter = (Painter){.renderer = SDL_CreateRenderer(window, -1, 0)};
    if (!painter->renderer || TTF_Init() != 0)
        return false;
    SDL_SetRenderDrawBlendMode(painter->renderer, SDL_BLENDMODE_BLEND);
    for (Font font = 0; font < FONT_COUNT; font++) {
        painter->fonts[font] = open_font(font >= FONT_BOLD ? "Cantarell,sans:bold" : "Cantarell,sans", sizes[font]);
        if (!painter->fonts[font])
            return false;
    }
    return true;
}

void painter_forget_pictures(Painter *painter) {
    while (painter->pictures) {
        Picture *picture = painter->pictures;
        painter->pictures = picture->next;
        if (picture->texture)
            SDL_DestroyTexture(picture->texture);
        SDL_free(picture);
    }
}

void painter_close(Painter *painter) {
    painter_forget_pictures(painter);
    for (Font font = 0; font < FONT_COUNT; font++)
        TTF_CloseFont(painter->fonts[font]);
    TTF_Quit();
    FcFini();
    if (painter->renderer)
        SDL_DestroyRenderer(painter->renderer); /* with its textures */
}

/* Consumes `surface`, which may be null. */
static SDL_Texture *texture_of(const Painter *painter, SDL_Surface *surface) {
    SDL_Texture *texture = surface ? SDL_CreateTextureFromSurface(painter->renderer, surface) : NULL;
    SDL_FreeSurface(surface);
    return texture;
}

/* ---- Shapes ---- */

static SDL_Surface *draw_disc(int radius) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 2 * radius, 2 * radius, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; surface && y < surface->h; y++) {
        uint32_t *row = (uint32_t *)((char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
        for (int x = 0; x < surface->w; x++) {
            double dx = x + 0.5 - radius, dy = y + 0.5 - radius;
            double cover = radius + 0.5 - SDL_sqrt(dx * dx + dy * dy);
            row[x] = (uint32_t)(SDL_clamp(cover, 0, 1) * 255) << 24 | 0xffffff;
        }
    }
    return surface;
}

void paint_rect(Painter *painter, SDL_Rect rect, uint32_t colour) {
    SDL_Color c = colour_of(colour);
    SDL_SetRenderDrawColor(painter->renderer, c.r, c.g, c.b, c.a);
    if (!SDL_RectEmpty(&rect))
        SDL_RenderFillRect(painter->renderer, &rect);
}

void paint_rounded(Painter *painter, SDL_Rect rect, int radius, uint32_t colour) {
    int r = SDL_clamp(SDL_min(rect.w, rect.h) / 2, 0, SDL_min(radius, MAX_RADIUS));
    paint_rect(painter, (SDL_Rect){rect.x + r, rect.y, rect.w - 2 * r, r}, colour);
    paint_rect(painter, (SDL_Rect){rect.x, rect.y + r, rect.w, rect.h - 2 * r}, colour);
    paint_rect(painter, (SDL_Rect){rect.x + r, rect.y + rect.h - r, rect.w - 2 * r, r}, colour);
    if (r == 0)
        return;

    if (!painter->discs[r])
        painter->discs[r] = texture_of(painter, draw_disc(r));
    SDL_Color c = colour_of(colour);
    SDL_SetTextureColorMod(painter->discs[r], c.r, c.g, c.b);
    SDL_SetTextureAlphaMod(painter->discs[r], c.a);
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, bottom = corner / 2;
        SDL_RenderCopy(painter->renderer, painter->discs[r], &(SDL_Rect){right * r, bottom * r, r, r},
                       &(SDL_Rect){rect.x + right * (rect.w - r), rect.y + bottom * (rect.h - r), r, r});
    }
}

void paint_disc(Painter *painter, SDL_Point centre, int radius, uint32_t colour) {
    paint_rounded(painter, (SDL_Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, radius, colour);
}

/* ---- Text ---- */

int text_width(const Painter *painter, Font font, const char *text) {
    int width = 0;
    TTF_SizeUTF8(painter->fonts[font], text, &width, NULL);
    return width;
}

void paint_text(Painter *painter, SDL_Rect box, Font font, Align align, uint32_t colour, const char *text) {
    SDL_Texture *texture = texture_of(painter, TTF_RenderUTF8_Blended(painter->fonts[font], text, colour_of(colour)));
    if (!texture)
        return;
    SDL_Rect part = {0};
    SDL_QueryTexture(texture, NULL, NULL, &part.w, &part.h);
    part.w = SDL_min(part.w, box.w);
    SDL_Rect place = {box.x + (box.w - part.w) * (int)align / 2, box.y + (box.h - part.h) / 2, part.w, part.h};
    SDL_RenderCopy(painter->renderer, texture, &part, &place);
    SDL_DestroyTexture(texture);
}

/* ---- Pictures ---- */

static SDL_Surface *read_picture(const BkAsset *asset, int width, int height) {
    SDL_RWops *bytes = SDL_RWFromConstMem(asset->bytes, (int)asset->size);
    if (!bytes)
        return NULL;
    SDL_Surface *surface = IMG_isSVG(bytes) ? IMG_LoadSizedSVG_RW(bytes, width, height) : IMG_Load_RW(bytes, 0);
    SDL_RWclose(bytes);
    return surface;
}

static SDL_Texture *find_picture(Painter *painter, const BkAsset *asset, int width, int height) {
    for (const Picture *picture = painter->pictures; picture; picture = picture->next)
        if (picture->bytes == asset->bytes && picture->width == width && picture->height == height)
            return picture->texture;
    Picture *picture = SDL_malloc(sizeof *picture);
    if (!picture)
        return NULL;
    SDL_Texture *texture = texture_of(painter, read_picture(asset, width, height));
    *picture = (Picture){painter->pictures, asset->bytes, width, height, texture};
    painter->pictures = picture;
    return texture;
}

bool paint_picture(Painter *painter, const BkLibrary *library, const char *definition, const char *asset, SDL_Rect box,
                   double degrees) {
    BkAsset image;
    if (bk_library_asset(library, definition, asset, &image, sizeof image) != BK_OK || !image.bytes)
        return false;
    SDL_Texture *texture = find_picture(painter, &image, box.w, box.h);
    int width, height;
    if (!texture || SDL_QueryTexture(texture, NULL, NULL, &width, &height) != 0)
        return false;
    double scale = SDL_min((double)box.w / width, (double)box.h / height);
    SDL_Rect place = {.w = (int)(width * scale), .h = (int)(height * scale)};
    place.x = box.x + (box.w - place.w) / 2;
    place.y = box.y + (box.h - place.h) / 2;
    SDL_RenderCopyEx(painter->renderer, texture, NULL, &place, degrees, NULL, SDL_FLIP_NONE);
    return true;
}
