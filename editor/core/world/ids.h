/* The ids that a package's elements had at one moment. A world in the past, or one that an edit has not reached yet,
 * still goes by them; an element keeps its address when it is renamed, so they lead to it all the same. */
#pragma once

#include "check/check.h"

typedef struct EdIds EdIds;

EdIds *ed_ids_new(const BkModel *model);
void ed_ids_free(EdIds *ids);

/* These read the project's tree, so they are for its thread alone. With null `ids`, then is now. */
const char *ed_id_then(const EdIds *ids, const BkNode *node);
const char *ed_id_now(const EdIds *ids, BkKindId kind, const char *then); /* of a definition */
