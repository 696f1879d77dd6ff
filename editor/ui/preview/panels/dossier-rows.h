/* An object's dossier as rows. */
#pragma once

#include "core/session/dossier.h"
#include "ui/preview/stage/rows.h"

guint ed_dossier_rows_add(EdRows *rows, EdSession *session, BkObjectId object, unsigned kinds); /* how many it added */
