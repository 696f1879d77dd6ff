/* The top of the preview while it shows a game or a recording: which, how it stands, and what is amiss. */
#include "core/building/capture.h"
#include "ui/preview/bars.h"
#include "ui/preview/stage/panel.h"

typedef struct FeedBar {
    EdPanel panel;
    GtkWidget *icon, *name, *state, *leave;
} FeedBar;

static const char *state_of(EdFeed *feed) {
    BkRecordingInfo info = ed_feed_get_info(feed);
    if (!ed_feed_is_running(feed))
        return ed_feed_is_game(feed) ? "detached" : NULL;
    if (info.is_paused)
        return info.is_at_breakpoint ? "at a breakpoint" : "paused";
    return info.takes_commands ? "running" : "watch only";
}

static void refresh(FeedBar *self) {
    EdFeed *feed = ed_session_get_feed(self->panel.session);
    if (!feed)
        return;
    ed_label_update(self->name, ed_feed_get_name(feed));
    ed_label_update(self->state, state_of(feed));
    gtk_widget_set_visible(self->icon, ed_feed_is_game(feed));
    ed_set_class(self->icon, "success", ed_feed_is_running(feed));
    const char *leave = ed_feed_is_running(feed) ? "Detach" : "Close";
    if (g_strcmp0(gtk_button_get_label(GTK_BUTTON(self->leave)), leave) != 0)
        gtk_button_set_label(GTK_BUTTON(self->leave), leave);
}

static void capture(FeedBar *self) {
    EdContext *context = self->panel.binding.context;
    guint left_out = 0;
    ed_context_commit(context);
    const BkNode *scene = ed_capture_scene(self->panel.binding.project, self->panel.session, &left_out);
    const char *id = bk_node_get(scene, "id");
    ed_session_open_scene(self->panel.session, id);
    if (left_out)
        ed_context_toast_undo(context, "Added the scene “%s”, without %u that your package does not define", id,
                              left_out);
    else
        ed_context_toast_undo(context, "Added the scene “%s”", id);
}

static void leave(FeedBar *self) {
    ed_session_leave(self->panel.session);
}

GtkWidget *ed_feed_title_new(EdStage *stage, GtkWidget **tools) {
    GtkWidget *title = ed_hbox(6, NULL);
    FeedBar *self = ed_panel_bind(title, stage, sizeof *self, G_CALLBACK(refresh));
    g_object_set(title, "hexpand", TRUE, "margin-start", 6, "visible", FALSE, NULL);
    self->icon = ed_add(title, gtk_image_new_from_icon_name("ed-game-symbolic"));
    self->name = ed_add(title, ed_named(ed_label(NULL, "heading"), "feed-name"));
    self->state = ed_add(title, ed_named(ed_label(NULL, "dim-label caption"), "feed-state"));
    gtk_label_set_ellipsize(GTK_LABEL(self->state), PANGO_ELLIPSIZE_NONE);

    *tools = ed_hbox(2, NULL);
    g_object_bind_property(title, "visible", *tools, "visible", G_BINDING_SYNC_CREATE);
    gtk_widget_set_tooltip_text(
        ed_add(*tools, ed_named(ed_text_button("Capture", "flat", self, G_CALLBACK(capture)), "feed-capture")),
        "Add this moment’s layout to the package, as a scene");
    self->leave = ed_add(*tools, ed_named(ed_text_button("Detach", NULL, self, G_CALLBACK(leave)), "feed-leave"));
    gtk_widget_set_tooltip_text(self->leave, "Back to the package’s own scenes");
    return title;
}

/* ---- What is amiss ---- */

typedef struct FeedNotice {
    EdPanel panel;
    GtkWidget *banner, *message, *buttons, *impose;
} FeedNotice;

static void show_notice(FeedNotice *self) {
    EdFeed *feed = ed_session_get_feed(self->panel.session);
    g_autofree char *message = feed ? ed_session_describe_feed(self->panel.session) : NULL;
    ed_label_update(self->message, message);
    gtk_widget_set_visible(self->banner, message != NULL);
    gtk_widget_set_visible(self->buttons, feed && ed_feed_differs(feed));
    gtk_widget_set_visible(self->impose, feed && ed_feed_can_impose(feed));
}

static void impose(FeedNotice *self) {
    if (ed_session_get_feed(self->panel.session))
        ed_feed_impose(ed_session_get_feed(self->panel.session));
}

static void open_copy(FeedNotice *self) {
    gtk_widget_activate_action(self->panel.binding.widget, "win.open-watched", NULL);
}

GtkWidget *ed_feed_notice_new(EdStage *stage) {
    GtkWidget *box = ed_vbox(0, NULL);
    FeedNotice *self = ed_panel_bind(box, stage, sizeof *self, G_CALLBACK(show_notice));
    self->banner = ed_add(box, ed_named(ed_vbox(4, "ed-preview-banner"), "feed-notice"));
    gtk_widget_set_visible(self->banner, FALSE);
    self->message = ed_add(self->banner, ed_paragraph(NULL, "caption"));
    self->buttons = ed_add(self->banner, ed_hbox(6, NULL));
    gtk_widget_set_halign(self->buttons, GTK_ALIGN_END);
    gtk_widget_set_tooltip_text(ed_add(self->buttons, ed_text_button("Open a Copy", NULL, self, G_CALLBACK(open_copy))),
                                "Go on in a new window, with the packages that this runs on");
    self->impose = ed_add(self->buttons, ed_text_button("Use Mine", NULL, self, G_CALLBACK(impose)));
    gtk_widget_set_tooltip_text(self->impose, "Have the game take the open packages, and every edit from now on");
    return box;
}
