/* Changes to several files of a folder that take effect together. */
#pragma once

#include "store/job.h"

#define BK_JOURNAL ".beckon-save"

typedef struct BkChange {
    const char *path;
    const char *staged; /* where the new content is until it is moved; null to remove the file */
    const char *was;    /* tells the content that it replaces; null if the journal does not say */
    bool is_overtaken;  /* someone has changed the file since, and that counts */
} BkChange;

typedef BK_LIST(BkChange) BkChanges;

BkChanges bk_journal_read(BkJob *job); /* none if no save is unfinished */
void bk_journal_stage(BkJob *job, BkChanges *changes, const char *path, BkReader *content); /* null removes */
void bk_journal_commit(BkJob *job, BkChanges *changes);
void bk_journal_finish(BkJob *job);
