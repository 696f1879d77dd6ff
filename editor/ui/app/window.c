/* The editor's window: its life, its title, and the project in it. */
#include "ui/app/window-private.h"

#include "core/project/disk.h"
#include "core/project/following.h"
#include "core/project/names.h"
#include "ui/app/go-to.h"
#include "ui/app/welcome.h"
#include "ui/app/widgets.h"
#include "ui/context/settings.h"
#include "ui/context/style.h"
#include "ui/widgets/focus.h"
#include "ui/widgets/widgets.h"

G_DEFINE_FINAL_TYPE(EdWindow, ed_window, ADW_TYPE_APPLICATION_WINDOW)

void ed_window_toast(EdWindow *self, AdwToast *toast) {
    ed_toaster_show(self->toaster, toast);
}

void ed_window_show_error(EdWindow *self, const char *heading, const char *message) {
    GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(self), heading, message);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", "_Close");
    adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static void update_title(EdWindow *self) {
    g_autofree char *name = self->project ? ed_project_title(self->project) : g_strdup("Beckon");
    gboolean modified = self->project && ed_project_is_modified(self->project);
    g_autofree char *title = g_strconcat(modified ? "• " : "", name, NULL);
    const char *path = self->project ? ed_project_get_path(self->project) : NULL;
    g_autofree char *place = path ? ed_display_path(path) : g_strdup(self->project ? "Not saved yet" : "");
    gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, place);
}

static void update(EdWindow *self) {
    update_title(self);
    ed_window_update_actions(self);
}

static void on_changed(EdWindow *self) {
    if (ed_toaster_has_button(self->toaster))
        ed_toaster_hide(self->toaster);
    update(self);
}

static void update_package_banner(EdWindow *self) {
    const char *id = ed_project_find_missing_package(self->project);
    g_autofree char *text = id ? g_strdup_printf("This package requires “%s”, which is not beside it.", id)
                               : ed_following_describe(self->project);
    if (text)
        ed_banner_show(self->package_banner, text, id ? "_Locate…" : "_Follow",
                       id ? "win.locate" : "win.follow-renames", NULL);
    else
        ed_banner_hide(self->package_banner);
}

static void on_disk_event(gpointer self) {
    ed_window_check_disk(self, ED_DISK_LOOK);
}

static void on_active_changed(EdWindow *self) {
    if (self->watch && gtk_window_is_active(GTK_WINDOW(self)))
        ed_watch_poke(self->watch);
}

static void drop_project(EdWindow *self) {
    if (!self->project)
        return;
    ed_toaster_hide(self->toaster);
    g_signal_handlers_disconnect_by_data(self->project, self);
    g_signal_handlers_disconnect_by_data(self->context, self);
    g_clear_pointer(&self->watch, ed_watch_free);
    g_clear_pointer(&self->drafter, ed_drafter_free);
    ed_window_unbind_panes(self);
    self->workspace = NULL;
    self->after_save = ED_THEN_NOTHING;
    self->save_again = FALSE;
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    gtk_menu_button_set_popover(GTK_MENU_BUTTON(self->go_to_button), NULL);
    adw_bin_set_child(self->content, NULL);
    g_clear_object(&self->context);
    g_clear_object(&self->project);
}

static void take_project(EdWindow *self, EdProject *project) {
    self->project = g_object_ref(project);
    self->context = ed_context_new(project);
    self->drafter = ed_drafter_new(project);
    self->watch = ed_watch_new(project, on_disk_event, self);
    int width = gtk_widget_get_width(GTK_WIDGET(self)), height;
    if (width <= 0)
        gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    self->workspace = ed_workspace_new(self->context, width);
    adw_bin_set_child(self->content, GTK_WIDGET(self->workspace));
    gtk_menu_button_set_popover(GTK_MENU_BUTTON(self->go_to_button), ed_go_to_new(self->context));
    ed_window_bind_panes(self);
    ed_workspace_focus_library(self->workspace);

    g_signal_connect_swapped(project, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(project, "saved", G_CALLBACK(update), self);
    g_signal_connect_swapped(project, "checked", G_CALLBACK(update_package_banner), self);
    g_signal_connect_swapped(self->context, "navigated", G_CALLBACK(ed_window_update_actions), self);
    g_signal_connect_swapped(self->context, "selected", G_CALLBACK(ed_window_update_actions), self);
    g_signal_connect_swapped(self->context, "toast", G_CALLBACK(ed_window_toast), self);
    update_package_banner(self);
}

void ed_window_set_project(EdWindow *self, EdProject *project) {
    drop_project(self);
    ed_banner_hide(self->disk_banner);
    ed_banner_hide(self->package_banner);
    if (project)
        take_project(self, project);
    else
        adw_bin_set_child(self->content, ed_welcome_new(self));
    gtk_widget_set_visible(self->edit_tools, project != NULL);
    gtk_widget_set_visible(self->package_tools, project != NULL);
    ed_set_class(self->header, "flat", project == NULL);
    ed_window_hand_over_feed(self);
    update(self);
}

EdContext *ed_window_get_context(EdWindow *self) {
    return self->context;
}

EdWindow *ed_window_get_vacant(EdWindow *self) {
    if (!self->project && !self->opening)
        return self;
    EdWindow *window = ed_window_new(gtk_window_get_application(GTK_WINDOW(self)));
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

void ed_window_write_draft(EdWindow *self) {
    if (!self->project)
        return;
    ed_context_commit(self->context);
    ed_drafter_flush(self->drafter);
}

static void remember_size(GtkWindow *window) {
    int width, height;
    gtk_window_get_default_size(window, &width, &height);
    ed_settings_set_int("width", width);
    ed_settings_set_int("height", height);
    ed_settings_set_int("maximized", gtk_window_is_maximized(window));
}

static gboolean ed_window_close_request(GtkWindow *window) {
    EdWindow *self = ED_WINDOW(window);
    remember_size(window);
    if (!self->project)
        return GTK_WINDOW_CLASS(ed_window_parent_class)->close_request(window);
    ed_window_leave(self, ED_THEN_CLOSE_WINDOW);
    return TRUE;
}

/* Work in the background may keep the object alive, but a destroyed window holds no project. */
static void ed_window_unrealize(GtkWidget *widget) {
    EdWindow *self = ED_WINDOW(widget);
    g_cancellable_cancel(self->opening);
    g_clear_object(&self->awaited_feed);
    g_clear_object(&self->feed);
    drop_project(self);
    GTK_WIDGET_CLASS(ed_window_parent_class)->unrealize(widget);
}

static void ed_window_dispose(GObject *object) {
    EdWindow *self = ED_WINDOW(object);
    drop_project(self);
    g_clear_object(&self->opening);
    g_clear_object(&self->chooser);
    g_clear_object(&self->awaited_feed);
    g_clear_object(&self->feed);
    G_OBJECT_CLASS(ed_window_parent_class)->dispose(object);
}

/* Ctrl+Shift+D is Duplicate, and must not open GTK's inspector where there is nothing to duplicate. */
static gboolean ed_window_enable_debugging(GtkWindow *window, gboolean toggle) {
    return !toggle && GTK_WINDOW_CLASS(ed_window_parent_class)->enable_debugging(window, toggle);
}

static void ed_window_class_init(EdWindowClass *class) {
    G_OBJECT_CLASS(class)->dispose = ed_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = ed_window_close_request;
    GTK_WINDOW_CLASS(class)->enable_debugging = ed_window_enable_debugging;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->unrealize = ed_window_unrealize;

    g_type_ensure(ED_TYPE_BANNER);
    g_type_ensure(ED_TYPE_TOASTER);
    gtk_widget_class_set_template_from_resource(widget_class, ED_RESOURCES "/app/window.ui");
    gtk_widget_class_bind_template_child(widget_class, EdWindow, title);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, header);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, edit_tools);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, package_tools);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, undo_button);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, redo_button);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, go_to_button);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, disk_banner);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, package_banner);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, toaster);
    gtk_widget_class_bind_template_child(widget_class, EdWindow, content);
}

/* The side buttons of a mouse. */
static void on_button(GtkGestureSingle *gesture, int count G_GNUC_UNUSED, double x G_GNUC_UNUSED,
                      double y G_GNUC_UNUSED, EdWindow *self) {
    guint button = gtk_gesture_single_get_current_button(gesture);
    if (button == 8 || button == 9)
        gtk_widget_activate_action(GTK_WIDGET(self), button == 8 ? "win.back" : "win.forward", NULL);
    else
        gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_DENIED);
}

static gboolean on_input(EdWindow *self, GdkEvent *event) {
    GdkEventType type = event ? gdk_event_get_event_type(event) : GDK_MOTION_NOTIFY;
    gboolean is_key = type == GDK_KEY_PRESS && !gdk_key_event_is_modifier(event);
    if (!self->context || (!is_key && type != GDK_BUTTON_PRESS))
        return FALSE;
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    guint key = is_key ? gdk_key_event_get_keyval(event) : 0;
    gboolean is_letter = g_unichar_isprint(gdk_keyval_to_unicode(key)) || key == GDK_KEY_BackSpace;
    gboolean is_command = (gdk_event_get_modifier_state(event) & GDK_CONTROL_MASK) != 0;
    ed_context_set_typing(self->context,
                          is_letter && !is_command && (GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus)));
    return FALSE;
}

/* GTK gives every window a target for tabs that are torn off, which never lets go of the last drop that it saw. */
static void remove_own_drop_target(GtkWidget *window) {
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(window);
    for (guint i = g_list_model_get_n_items(controllers); i-- > 0;) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET_ASYNC(controller))
            gtk_widget_remove_controller(window, controller);
    }
}

static void ed_window_init(EdWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    ed_window_add_actions(self);
    g_signal_connect(self, "notify::is-active", G_CALLBACK(on_active_changed), NULL);

    remove_own_drop_target(GTK_WIDGET(self));
    ed_window_keep_focus(GTK_WINDOW(self));

    GtkEventController *input = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(input, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(input, "event", G_CALLBACK(on_input), self);
    gtk_widget_add_controller(GTK_WIDGET(self), input);

    GtkGesture *buttons = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(buttons), 0);
    g_signal_connect(buttons, "pressed", G_CALLBACK(on_button), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(buttons));

    gtk_window_set_default_size(GTK_WINDOW(self), CLAMP(ed_settings_get_int("width", 1440), 640, 16384),
                                CLAMP(ed_settings_get_int("height", 860), 480, 16384));
    if (ed_settings_get_int("maximized", FALSE))
        gtk_window_maximize(GTK_WINDOW(self));
}

EdWindow *ed_window_new(GtkApplication *application) {
    EdWindow *self = g_object_new(ED_TYPE_WINDOW, "application", application, NULL);
    ed_window_set_project(self, NULL);
    return self;
}
