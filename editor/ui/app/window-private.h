/* The state that the files of the window share. */
#pragma once

#include "core/project/watch.h"
#include "ui/app/banner.h"
#include "ui/app/toaster.h"
#include "ui/app/window.h"
#include "ui/app/workspace.h"

/* What is waiting for a save to end. */
typedef enum EdAfterSave { ED_THEN_NOTHING, ED_THEN_CLOSE_PACKAGE, ED_THEN_CLOSE_WINDOW } EdAfterSave;

typedef void (*EdChosen)(EdWindow *self, const char *path);

struct _EdWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *title;
    GtkWidget *header, *edit_tools, *package_tools, *undo_button, *redo_button, *go_to_button;
    EdBanner *disk_banner, *package_banner;
    EdToaster *toaster;
    AdwBin *content;

    /* All null on the welcome page. */
    EdProject *project;
    EdContext *context;
    EdWorkspace *workspace;
    EdDrafter *drafter;
    EdWatch *watch;

    GCancellable *opening; /* while a package is being read */
    EdFeed *awaited_feed;  /* until it has opened */
    EdFeed *feed;          /* for the preview of the package that comes next */
    GtkNativeDialog *chooser;
    EdChosen chosen;
    EdAfterSave after_save;
    gboolean save_again; /* a save is under way, and another is wanted */
};

void ed_window_toast(EdWindow *self, AdwToast *toast);
void ed_window_show_error(EdWindow *self, const char *heading, const char *message);
EdWindow *ed_window_get_vacant(EdWindow *self); /* itself, or a new window */

/* window-actions.c */
void ed_window_add_actions(EdWindow *self);
void ed_window_bind_panes(EdWindow *self); /* to the workspace that has just been made */
void ed_window_unbind_panes(EdWindow *self);
void ed_window_update_actions(EdWindow *self);

/* window-open.c */
/* Makes `chooser`, for the caller to adjust and show. */
GtkFileChooser *ed_window_choose(EdWindow *self, const char *title, GtkFileChooserAction action, EdChosen chosen);
void ed_window_ask_to_open(EdWindow *self, gboolean folder);
void ed_window_ask_for_required(EdWindow *self);
void ed_window_ask_for_recording(EdWindow *self);

/* window-watch.c */
void ed_window_hand_over_feed(EdWindow *self);
void ed_window_open_watched(EdWindow *self); /* moves the preview's feed to a new window, with a copy of its packages */

/* window-save.c */
void ed_window_save(EdWindow *self);
void ed_window_ask_to_save_as(EdWindow *self, gboolean folder);
void ed_window_leave(EdWindow *self, EdAfterSave how); /* asks first if there is unsaved work */

typedef enum EdDiskChoice { ED_DISK_LOOK, ED_DISK_THEN_SAVE, ED_DISK_KEEP_MINE, ED_DISK_TAKE_THEIRS } EdDiskChoice;
void ed_window_check_disk(EdWindow *self, EdDiskChoice choice);
