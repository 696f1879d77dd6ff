/* What must hold in any world at any time, for the property tests. Each call asserts. */
#pragma once

#include "sim/fixture.h"

typedef struct Watch Watch;

Watch *watch_new(BkWorld *world); /* which it traces, and asks for all events; before the first is read */
void watch_free(Watch *watch);
void watch_event(Watch *watch, const BkEvent *event);
void watch_tick(Watch *watch); /* after a step, once its events are read */
