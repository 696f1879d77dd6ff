/* The methods for recordings, and for the link by which the editor attaches. generate_godot.py has their signatures. */
#pragma once

#include "values.h"

extern const GdLayout gd_layout_BkListenerDef;
extern GdClass gd_class_BeckonListenerInfo;

void gd_world_listen(GdCall *call);
void gd_world_stop_listening(GdCall *call);
void gd_world_serve_editor(GdCall *call);
void gd_world_listener(GdCall *call);
void gd_world_is_paused(GdCall *call);
void gd_world_save_recording(GdCall *call);
void gd_world_read_stream(GdCall *call);
void gd_world_obey(GdCall *call);
