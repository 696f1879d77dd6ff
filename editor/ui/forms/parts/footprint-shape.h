/* The geometry of an object's footprint, in tiles: what can be taken hold of, and what moving it writes. */
#pragma once

#include "core/project/project.h"

typedef enum EdGripKind {
    ED_GRIP_ACCESS,
    ED_GRIP_SEAT,
    ED_GRIP_FACING,
    ED_GRIP_SIZE,
    ED_GRIP_LINE,
    ED_GRIP_END
} EdGripKind;

typedef struct EdGrip {
    EdGripKind kind;
    const BkNode *slot; /* or passage; null for the size, and for the slot that an object without any has */
    guint index;        /* among its slot's access points; of a passage's ends, 0 is `from` */
    BkVector at, seat;  /* `seat` is that of its slot; for a line, its access point; for an end, the other end */
    gboolean is_implied;
} EdGrip;

/* What the object gets from others, which changes only when it is checked. */
typedef struct EdFootprintBase {
    const char *size, *solid; /* interned; may be null */
    GPtrArray *slots;         /* and passages */
} EdFootprintBase;

typedef struct EdFootprintShape {
    double width, depth;
    gboolean is_solid;
    GArray *grips; /* of EdGrip */
} EdFootprintShape;

void ed_footprint_base_read(EdFootprintBase *base, EdProject *project, const BkNode *object);
void ed_footprint_shape_read(EdFootprintShape *shape, const EdFootprintBase *base, const BkNode *object);

/* The edits first give the object its own slot, if the grip's is inherited or implied, and return that slot. Call them
 * in a step. Access points and sizes keep to whole tiles and seats to halves, unless `is_fine`. */
const BkNode *ed_grip_move(EdProject *project, const BkNode *object, const EdGrip *grip, BkVector to, gboolean is_fine);
const BkNode *ed_grip_reset(EdProject *project, const BkNode *object, const EdGrip *grip);
const BkNode *ed_slot_add_access(EdProject *project, const BkNode *object, const BkNode *slot, BkVector at);
