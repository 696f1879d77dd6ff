/* What the calls on a world do for its recorders. */
#pragma once

#include "api/handles.h"

/* In place of the world's recorder of that kind. It may be within a tick. */
void bk_adopt_recorder(BkWorld *world, BkRecorder *recorder);
void bk_stop_recorder(BkWorld *world, BkRecorderKind kind);

void bk_record_before_tick(BkWorld *world);
void bk_record_after_tick(BkWorld *world);

void bk_tell_status(BkWorld *world); /* in the stream, as soon as no tick is under way */
