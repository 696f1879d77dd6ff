/* Connections to packages. SQLite opens, locks and recovers the file, and nothing else here touches it: closing any
 * other descriptor of it would drop this process's locks. A function that returns an int returns SQLite's status. */
#pragma once

#include "store/job.h"

enum { BK_HEADER_SIZE = 100 };

/* `path` is resolved. One opened for reading sees what other programs have committed, also after their crash. */
int bk_database_open(BkJob *job, BkDatabase *database, const char *path, bool is_writing);
int bk_database_hold(BkJob *job, BkDatabase *database, const char *path); /* only keeps the file, for reading later */
int bk_database_open_memory(BkJob *job, BkDatabase *database, const void *bytes, size_t size);
void bk_database_close(BkDatabase *database); /* accepts one that is not open; rolls back what is unfinished */

size_t bk_database_header(const BkDatabase *database, char header[BK_HEADER_SIZE]); /* returns the bytes that it has */
void bk_database_allow(BkDatabase *database, uint64_t size); /* renews the budget, for a file of that size */
uint64_t bk_database_size(const BkDatabase *database);       /* with its log */

int bk_database_execute(BkDatabase *database, const char *sql);
int bk_database_prepare(BkDatabase *database, int slot, const char *sql);

/* Runs a query in slot 0, with `text` for its parameter if that is not null. The number is 0 if there is no row. */
int bk_database_number(BkDatabase *database, const char *sql, const char *text, int64_t *number);
