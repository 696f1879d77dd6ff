/* Capturing: a world as it now stands becomes a scene of the package. */
#pragma once

#include "core/project/project.h"
#include "core/session/session.h"

/* Adds a scene with the clock, floors, areas and objects of the moment on show, as one undo step. What agents are in
 * the middle of is not in it. `*left_out` counts the objects that the project does not define. */
BkNode *ed_capture_scene(EdProject *project, EdSession *session, guint *left_out);
