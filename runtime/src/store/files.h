/* Files and folders, for a job that any failure ends. */
#pragma once

#include "store/job.h"

void bk_file_read(BkJob *job, const char *path);                                        /* a document, into `buffer` */
void bk_file_create(BkJob *job, const char *path, BkReader *content, const char *like); /* and syncs it */
void bk_file_sync(BkJob *job, const char *path);
void bk_file_rename(BkJob *job, const char *from, const char *to);
void bk_file_remove(BkJob *job, const char *path); /* if it is there */
BkDiskKind bk_file_kind(const char *path);         /* follows no link */
bool bk_file_exists(const char *path);
void bk_file_check_replaceable(BkJob *job, const char *path);
const char *bk_file_resolve(BkJob *job, const char *path); /* absolute and past every link; null if it is absent */
const char *bk_file_folder(BkJob *job, const char *path);
const char *bk_file_beside(BkJob *job, const char *path); /* a hidden name that is free */
void bk_file_make_folders(BkJob *job, const char *path);
BkPaths bk_file_names(BkJob *job, const char *folder);
