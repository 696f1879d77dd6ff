/* Attaching to a game or opening a recording, in the window of the package that it runs on. */
#include "ui/app/window-private.h"

#include "core/project/disk.h"
#include "core/world/packages.h"
#include "ui/app/samples.h"
#include "ui/context/settings.h"
#include "ui/preview/preview.h"

static EdStage *stage_of(EdWindow *self) {
    return ed_preview_get_stage(ed_workspace_get_preview(self->workspace));
}

void ed_window_hand_over_feed(EdWindow *self) {
    g_autoptr(EdFeed) feed = g_steal_pointer(&self->feed);
    if (!feed || !self->project)
        return;
    g_object_set(self->workspace, "show-preview", TRUE, NULL);
    ed_stage_watch(stage_of(self), feed);
}

static EdWindow *vacant_for(EdWindow *self, EdFeed *feed) {
    EdWindow *window = ed_window_get_vacant(self);
    g_set_object(&window->feed, feed);
    return window;
}

static void open_copy(EdWindow *self, EdFeed *feed) {
    g_autoptr(EdProject) project = ed_packages_copy(ed_feed_get_library(feed));
    ed_window_set_project(vacant_for(self, feed), project);
}

void ed_window_open_watched(EdWindow *self) {
    EdSession *session = stage_of(self)->session;
    if (!ed_session_get_feed(session))
        return;
    g_autoptr(EdFeed) feed = g_object_ref(ed_session_get_feed(session));
    ed_session_leave(session);
    open_copy(self, feed);
}

/* ---- Finding the package ---- */

static int place_among(const BkLibrary *library, const BkDocument *package) {
    return package && package->root ? ed_packages_find(library, bk_node_get(package->root, "id")) : -1;
}

static EdWindow *find_window(EdWindow *self, const BkLibrary *library) {
    for (GList *link = gtk_application_get_windows(gtk_window_get_application(GTK_WINDOW(self))); link;
         link = link->next) {
        EdProject *project = ED_IS_WINDOW(link->data) ? ED_WINDOW(link->data)->project : NULL;
        if (project && place_among(library, bk_source_document(ed_project_get_source(project), "package.xml")) >= 0)
            return link->data;
    }
    return NULL;
}

/* Of several of the library's packages, the one that loads last. */
static const char *find_path(char **paths, const BkLibrary *library) {
    const char *best = NULL;
    for (int best_place = -1; *paths; paths++) {
        bool is_folder = g_file_test(*paths, G_FILE_TEST_IS_DIR);
        g_autoptr(BkDocument) document = is_folder ? ed_read_package_document(*paths) : NULL;
        g_autoptr(BkSource) source = is_folder ? NULL : ed_source_read(*paths, NULL);
        int place = place_among(library, source ? bk_source_document(source, "package.xml") : document);
        best = place > best_place ? *paths : best;
        best_place = MAX(place, best_place);
    }
    return best;
}

static void show_feed(EdWindow *self, EdFeed *feed) {
    const BkLibrary *library = ed_feed_get_library(feed);
    EdWindow *holder = find_window(self, library);
    if (holder) {
        g_set_object(&holder->feed, feed);
        ed_window_hand_over_feed(holder);
        gtk_window_present(GTK_WINDOW(holder));
        return;
    }
    g_auto(GStrv) recent = ed_recent_list();
    g_auto(GStrv) samples = ed_samples_list();
    const char *path = find_path(recent, library);
    if (path)
        ed_window_open(vacant_for(self, feed), path, NULL);
    else if ((path = find_path(samples, library)))
        ed_window_open_sample(vacant_for(self, feed), path);
    else
        open_copy(self, feed);
}

static void on_opened(EdWindow *self) {
    g_autoptr(EdFeed) feed = g_steal_pointer(&self->awaited_feed);
    ed_toaster_hide(self->toaster);
    if (ed_feed_get_library(feed))
        show_feed(self, feed);
    else
        ed_window_show_error(self, ed_feed_is_game(feed) ? "Could Not Attach" : "Could Not Open the Recording",
                             ed_feed_get_problem(feed));
}

void ed_window_watch(EdWindow *self, EdFeed *feed) {
    g_set_object(&self->awaited_feed, feed);
    g_signal_connect_object(feed, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
    g_autoptr(AdwToast) toast = adw_toast_new(ed_feed_is_game(feed) ? "Attaching…" : "Reading the recording…");
    adw_toast_set_timeout(toast, 0);
    ed_window_toast(self, toast);
}
