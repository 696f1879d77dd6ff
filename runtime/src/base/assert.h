/* Assertions: what the runtime relies on. They are on in tests and fuzzers. A release has none, and never aborts.
 * They never check input, which may be anything. */
#pragma once

#ifdef BK_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define BK_ASSERT(condition) assert(condition)
#else
#define BK_ASSERT(condition) ((void)sizeof(!(condition)))
#endif
