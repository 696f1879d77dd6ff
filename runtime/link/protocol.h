/* What goes over the link. The editor sends a greeting, and then commands. The game sends parcels. */
#pragma once

#include "games.h"

#define BK_GREETING "BKL1" /* and the token */

enum {
    BK_GREETING_SIZE = 4 + BK_TOKEN_LENGTH,
    BK_PARCEL_HEAD = 3, /* the kind, and the length with its low byte first */
    BK_LARGEST_PARCEL = 0xffff,
    BK_LONGEST_FAREWELL = 400,
    BK_PARCEL_STREAM = 'D',
    BK_PARCEL_FAREWELL = 'E' /* a sentence; nothing follows */
};
