/* What a field may name: listing it in a picker, and creating it where it is missing. */
#pragma once

#include "ui/widgets/picker.h"

/* Lists what `field` of `node` may name, without the words in `left_out`. Both that and `current` may be null. */
void ed_offers_list(EdPicker *picker, EdProject *project, const BkNode *node, const BkField *field, const char *current,
                    const char *left_out);

/* Creates what was typed into such a picker, where it needs creating. Returns the name to write. Call it in a step. */
char *ed_offers_create(EdProject *project, const BkNode *node, const BkField *field, const char *typed);

/* The definition that a name in this field stands for; null if there is none. */
BkNode *ed_offers_find(EdProject *project, const BkField *field, const char *name);

/* How a name reads in this field: its definition's title, its node's sentence, a choice as a word, or the name itself.
 */
char *ed_offers_title(EdProject *project, const BkNode *node, const BkField *field, const char *name);

/* Gives a new element the name that was typed for it, unless its id says as much. */
void ed_keep_typed_name(EdProject *project, const BkNode *node, const char *typed);

/* For an unknown name in a field or its expression: what could be made of it, such as "Effect"; null if nothing. */
const char *ed_offers_missing_noun(EdProject *project, const BkNode *node, const BkField *field,
                                   const BkProblem *problem);
void ed_offers_create_missing(EdProject *project, const BkNode *node, const BkField *field, const BkProblem *problem);

void ed_offers_list_agents(EdBinding *owner, EdPicker *picker); /* an EdPickerFill; each pick has its `node` */
