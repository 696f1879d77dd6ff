/* What an object is and has: labels, attributes, an owner, a group, relations and memories. */
#pragma once

#include "sim/world/world.h"

typedef enum BkMatch { BK_NEVER_MATCHES, BK_MAY_MATCH, BK_ALWAYS_MATCHES } BkMatch;

/* Whether the objects of a definition now have a label, or one of some; null labels always match. */
BkMatch bk_match_label(const BkSim *sim, const BkType *type, BkSymbol label);
BkMatch bk_match_labels(const BkSim *sim, const BkType *type, const BkLabels *labels);

bool bk_is(const BkObject *object, BkSymbol label);
bool bk_is_any(const BkObject *object, const BkLabels *labels); /* true for null labels */
void bk_count_label(BkSim *sim, const BkObject *object, BkSymbol label, bool is_gained, int by); /* its word exists */
void bk_set_tag(BkSim *sim, BkObject *object, BkSymbol symbol, bool present);
BkCell bk_get(const BkSim *sim, const BkObject *object, const BkMember *member);
void bk_set(BkSim *sim, BkObject *object, const BkMember *member, BkCell value);
BkObjectId bk_owner(const BkSim *sim, const BkObject *object);
void bk_set_owner(BkSim *sim, BkObject *object, BkObjectId owner);   /* with its group */
void bk_set_sole_owner(BkSim *sim, BkObject *object, BkObjectId id); /* both have their extras */
void bk_set_group(BkSim *sim, BkObject *object, BkSymbol group);
const BkNote *bk_note_find(const BkNotes *notes, BkObjectId about, BkSymbol name);
double *bk_relation_for_writing(BkSim *sim, BkObject *who, BkObjectId other, BkSymbol name);
void bk_remember(BkSim *sim, BkObject *who, const BkObject *what);
bool bk_has_changed(const BkSim *sim, const BkObject *who, const BkObject *what);
void bk_set_responsible(BkSim *sim, BkObject *agent, BkSymbol area, bool responsible);

/* After a change to its labels, stock, owner or being enabled: renews its marks, and wakes who waits for a change. */
void bk_note_change(BkSim *sim, BkObject *object);
void bk_note_value(BkSim *sim, BkObject *object); /* likewise, to an attribute */
void bk_set_world_value(BkSim *sim, uint32_t index, BkCell value);
