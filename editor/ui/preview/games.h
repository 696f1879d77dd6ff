/* The games that run on this machine, as a list that keeps itself current. */
#pragma once

#include "core/world/feed.h"

#include <adwaita.h>

/* A click on a row calls `chosen(data, const BkGame *)`. The list is hidden while no game runs. */
GtkWidget *ed_games_new(gpointer data, GCallback chosen);
