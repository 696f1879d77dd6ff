/* The methods that follow no pattern of the header's. generate_godot.py has their signatures. */
#pragma once

#include "values.h"

extern const GdLayout gd_layout_BkWorldDef;

void gd_library_add_bytes(GdCall *call);
void gd_library_asset_bytes(GdCall *call);
void gd_world_create(GdCall *call);
void gd_world_step(GdCall *call);
void gd_world_step_part(GdCall *call);
void gd_world_state_hash(GdCall *call);
void gd_world_find(GdCall *call);
void gd_world_tiles(GdCall *call);
void gd_world_set_floor(GdCall *call);
void gd_world_set_tiles(GdCall *call);
void gd_world_remove_area(GdCall *call);
void gd_world_save(GdCall *call);
void gd_world_load(GdCall *call);
void gd_world_reload(GdCall *call);
void gd_world_open_library(GdCall *call);
void gd_object_exists(GdCall *call);
void gd_objects_move(GdCall *call);
void gd_objects_positions(GdCall *call);
void gd_objects_facings(GdCall *call);
void gd_objects_get(GdCall *call);
