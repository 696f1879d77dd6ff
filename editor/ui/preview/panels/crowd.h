/* The views of the Crowd panel. Each is a panel of its own, and lists only what matches the words in `search`. */
#pragma once

#include "ui/preview/stage/rows.h"

GtkWidget *ed_agents_view_new(EdStage *stage, GtkWidget *search);
GtkWidget *ed_activities_view_new(EdStage *stage, GtkWidget *search);
GtkWidget *ed_objects_view_new(EdStage *stage, GtkWidget *search);
GtkWidget *ed_failures_view_new(EdStage *stage, GtkWidget *search);
GtkWidget *ed_jobs_view_new(EdStage *stage, GtkWidget *search);

/* The first member of a view's struct. */
typedef struct EdCrowdView {
    EdPanel panel;
    GtkWidget *search;
    EdRows *rows;
    GPtrArray *kept; /* what the rows' data point to */
} EdCrowdView;

/* Its widget is a scrolled box that ends in the rows. Anything put in `*head` comes before them. */
gpointer ed_crowd_view_new(EdStage *stage, GtkWidget *search, gsize size, GCallback refresh, GCallback activate,
                           GtkWidget **head);

void ed_crowd_view_begin(EdCrowdView *self);
void ed_crowd_view_end(EdCrowdView *self, const char *if_empty);
bool ed_crowd_view_wants(const EdCrowdView *self, const char *text);

/* What a row is about, for as long as the row lasts. The entry is copied, and may be null. */
typedef struct EdCrowdLink {
    BkObjectId object;
    BkJobId job;
    EdLogEntry entry;
    bool is_button;
} EdCrowdLink;

EdCrowdLink *ed_crowd_view_link(EdCrowdView *self, BkObjectId object, const EdLogEntry *entry, bool is_button);
