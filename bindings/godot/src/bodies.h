/* The nodes that stand for a world's objects. generate_godot.py has the signatures, and addon/world.gd calls them. */
#pragma once

#include "calls.h"

void gd_bodies_free(GdBodies *bodies); /* accepts null */

void gd_set_body(GdCall *call);
void gd_remove_body(GdCall *call);
void gd_note_body(GdCall *call);
void gd_show_body(GdCall *call);
void gd_moved_bodies(GdCall *call);
void gd_show_bodies(GdCall *call);
