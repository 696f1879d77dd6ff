/* Worlds of tests/nav/inn. Each helper asserts that it worked. */
#pragma once

#include "sim/fixture.h"

enum { MINUTE = 30 }; /* ticks */

BkWorld *two_rooms(uint32_t host_tasks);
BkObjectId put(BkWorld *world, const char *definition, const char *name, BkVector position);
void send_to(BkWorld *world, const char *agent, const char *object, const char *interaction);
void set_locked(BkWorld *world, BkObjectId door, bool is_locked);
void set_tile(BkWorld *world, uint32_t x, uint32_t y, uint8_t tile); /* on the floor at 0 */
BkVector where(const BkWorld *world, const char *name);
void assert_at(const BkWorld *world, const char *name, BkVector position);
void pass(BkWorld *world, uint32_t ticks);
BkEvent await(BkWorld *world, int32_t kind); /* the next of that kind, within two hours */
