/* The world behind a session, for the session's own files and its tests. Widgets read view.h, so that they need not
 * know whether the world is the preview's own, a game's replica or a recording's. */
#pragma once

#include "core/session/session.h"

const BkWorld *ed_session_get_world(EdSession *self);           /* or null */
void ed_session_limit_recording(EdSession *self, size_t bytes); /* in place of ED_MAX_RECORDED_BYTES; restarts */
