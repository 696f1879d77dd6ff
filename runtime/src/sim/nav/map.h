/* A map: its walls, the solids on it, and its regions. */
#pragma once

#include "sim/nav/nav.h"

#define BK_NO_TILE UINT32_MAX

typedef struct BkMap {
    uint32_t width, height;
    uint8_t *tiles;
    uint16_t *solids;  /* how many cover each tile */
    uint32_t *regions; /* equal where a walk exists, if `regions_version` is current */
    uint64_t version, regions_version;
} BkMap;

BkMap *bk_map_new(BkPool *pool, uint32_t width, uint32_t height, const uint8_t *tiles);
uint32_t bk_map_tile(const BkMap *map, BkVector position); /* the nearest, or BK_NO_TILE outside */
void bk_map_cover(BkMap *map, BkFootprint footprint, bool covers);
void bk_map_find_regions(BkMap *map);
bool bk_map_is_clear(const BkMap *map, BkVector from, BkVector to);
