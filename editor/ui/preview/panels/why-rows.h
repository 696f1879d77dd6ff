/* Explanations as rows: a whole ranking, or how one object fares in every ranking that it is in. */
#pragma once

#include "core/session/origin.h"
#include "ui/preview/stage/rows.h"

/* What a row that these add carries as its `data`. */
typedef struct EdWhyLink {
    const EdWhy *why;
    const EdWhyRow *row;
    const BkNode *node; /* in place of both */
    bool unfolds;       /* it shows or hides the rows that are like `row` */
    bool is_ending;     /* it stands for how the decision on show ended */
} EdWhyLink;

typedef struct EdWhyList {
    EdStage *stage;
    EdRows *rows;
    GHashTable *unfolded;    /* a set of the groups whose rows are all shown */
    GPtrArray *links, *whys; /* what the rows refer to; the owner empties these before it writes the list again */
} EdWhyList;

void ed_why_list_origin(EdWhyList *list, const EdOrigin *origin);
void ed_why_list_decider(EdWhyList *list, const EdWhy *why);
void ed_why_list_ending(EdWhyList *list, const EdSpan *span); /* if it ended badly */
void ed_why_list_ranking(EdWhyList *list, const EdWhy *why);
void ed_why_list_toggle(EdWhyList *list, const EdWhyRow *row);
void ed_why_list_object(EdWhyList *list, BkObjectId agent, BkObjectId object);
