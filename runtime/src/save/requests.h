/* Saved requests. */
#pragma once

#include "save/stream.h"

void bk_put_pursuit(BkWriter *w, const BkPursuit *pursuit);
BkPursuit bk_get_pursuit(BkReader *r);
void bk_put_misses(BkWriter *w, const BkMisses *misses);
void bk_get_misses(BkReader *r, BkMisses *misses);
void bk_put_want(BkWriter *w, const BkWant *want);
bool bk_get_want(BkReader *r, BkWant *want);        /* false if its reason is gone */
void bk_put_queue(BkWriter *w, const BkMind *mind); /* may be null */
void bk_get_queue(BkReader *r, BkObject *agent);    /* likewise */
