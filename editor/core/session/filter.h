/* A filter on the history, which the log and the lanes share. */
#pragma once

#include "core/session/history.h"

/* Kinds beside those of events. */
enum { ED_ANY_DECISION = -1, ED_ANY_TROUBLE = -2 };

/* What is zero lets everything through. */
typedef struct EdFilter {
    BkObjectId agent, object;
    int32_t kind;
    const char *why; /* interned */
} EdFilter;

bool ed_is_decision(int32_t kind);

bool ed_filter_is_set(const EdFilter *filter);
bool ed_filter_passes_entry(const EdFilter *filter, const EdLogEntry *entry);
bool ed_filter_passes_span(const EdFilter *filter, const EdSpan *span); /* if it passes any of the run's events */
bool ed_filter_passes_lane(const EdFilter *filter, const EdAgentLane *lane);
