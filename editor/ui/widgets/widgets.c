/* Shorthands for the plain widgets that forms are made of. */
#include "ui/widgets/widgets.h"

GtkWidget *ed_add(GtkWidget *box, GtkWidget *child) {
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

GtkWidget *ed_styled(GtkWidget *widget, const char *classes) {
    g_auto(GStrv) names = g_strsplit(classes ? classes : "", " ", -1);
    for (char **name = names; *name; name++)
        gtk_widget_add_css_class(widget, *name);
    return widget;
}

void ed_set_class(GtkWidget *widget, const char *class, gboolean on) {
    if (on)
        gtk_widget_add_css_class(widget, class);
    else
        gtk_widget_remove_css_class(widget, class);
}

void ed_remove_children(GtkWidget *box) {
    for (GtkWidget *child; (child = gtk_widget_get_first_child(box));)
        gtk_box_remove(GTK_BOX(box), child);
}

gboolean ed_holds_focus(GtkWidget *widget) {
    GtkRoot *root = gtk_widget_get_root(widget);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    return focus && (focus == widget || gtk_widget_is_ancestor(focus, widget));
}

GtkWidget *ed_named(GtkWidget *widget, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_str_equal(name, gtk_widget_get_name(widget)))
        gtk_widget_set_name(widget, name);
    return widget;
}

GtkWidget *ed_described(GtkWidget *widget, const char *label, const char *tooltip) {
    gtk_widget_set_tooltip_text(widget, tooltip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
    return widget;
}

GtkWidget *ed_hbox(int spacing, const char *classes) {
    return ed_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing), classes);
}

GtkWidget *ed_vbox(int spacing, const char *classes) {
    return ed_styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing), classes);
}

GtkWidget *ed_scroller_new(GtkWidget *child) {
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", child, "scroll-to-focus", TRUE, NULL);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                        TRUE, NULL);
}

GtkWidget *ed_label(const char *text, const char *classes) {
    return ed_styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                     classes);
}

GtkWidget *ed_paragraph(const char *text, const char *classes) {
    return ed_styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL),
                     classes);
}

void ed_label_show(GtkWidget *label, const char *text) {
    gtk_label_set_text(GTK_LABEL(label), text ? text : "");
    gtk_widget_set_visible(label, text && *text);
}

char *ed_as_sentence(const char *message) {
    char *sentence = g_strdup(message);
    if (sentence)
        sentence[0] = g_ascii_toupper(sentence[0]);
    return sentence;
}

static GtkWidget *wire_button(GtkWidget *button, gpointer binding, GCallback clicked) {
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    ed_binding_connect(binding, button, "clicked", clicked);
    return button;
}

GtkWidget *ed_icon_button(const char *icon, const char *tooltip, gpointer binding, GCallback clicked) {
    GtkWidget *button = ed_styled(gtk_button_new_from_icon_name(icon), "flat ed-small");
    return wire_button(ed_described(button, tooltip, tooltip), binding, clicked);
}

GtkWidget *ed_text_button(const char *text, const char *classes, gpointer binding, GCallback clicked) {
    return wire_button(ed_styled(gtk_button_new_with_label(text), classes), binding, clicked);
}

static void follow_link(EdBinding *self) {
    ed_context_reveal(self->context, self->node, NULL);
}

GtkWidget *ed_link_new(EdContext *context, const BkNode *node, const char *text) {
    GtkWidget *button = ed_styled(gtk_button_new(), "flat ed-link");
    gtk_button_set_child(GTK_BUTTON(button), ed_label(text, NULL));
    return wire_button(button, ed_bind(button, context, node, sizeof(EdBinding)), G_CALLBACK(follow_link));
}

void ed_on_key(GtkWidget *widget, gpointer binding, GCallback pressed) {
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    ed_binding_connect(binding, keys, "key-pressed", pressed);
    gtk_widget_add_controller(widget, keys);
}

void ed_on_focus_leave(GtkWidget *widget, gpointer binding, GCallback left) {
    GtkEventController *focus = gtk_event_controller_focus_new();
    ed_binding_connect(binding, focus, "leave", left);
    gtk_widget_add_controller(widget, focus);
}

GtkGesture *ed_on_drag(GtkWidget *widget, gpointer binding, GCallback began, GCallback moved, GCallback ended) {
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    ed_binding_connect(binding, drag, "drag-begin", began);
    ed_binding_connect(binding, drag, "drag-update", moved);
    ed_binding_connect(binding, drag, "drag-end", ended);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    return drag;
}

void ed_on_hover(GtkWidget *widget, gpointer binding, GCallback moved, GCallback left) {
    GtkEventController *motion = gtk_event_controller_motion_new();
    ed_binding_connect(binding, motion, "motion", moved);
    ed_binding_connect(binding, motion, "leave", left);
    gtk_widget_add_controller(widget, motion);
}

static void set_controllers_phase(GtkWidget *widget, GType type, GtkPropagationPhase phase) {
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (G_TYPE_CHECK_INSTANCE_TYPE(controller, type))
            gtk_event_controller_set_propagation_phase(controller, phase);
    }
}

void ed_ignore_the_wheel(GtkWidget *widget) {
    set_controllers_phase(widget, GTK_TYPE_EVENT_CONTROLLER_SCROLL, GTK_PHASE_NONE);
}

static void follow_panes(GtkPaned *paned) {
    GtkWidget *start = gtk_paned_get_start_child(paned);
    GtkWidget *end = gtk_paned_get_end_child(paned);
    gboolean is_divided = start && end && gtk_widget_get_visible(start) && gtk_widget_get_visible(end);
    set_controllers_phase(GTK_WIDGET(paned), GTK_TYPE_GESTURE_DRAG, is_divided ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
}

void ed_paned_fit_divider(GtkPaned *paned) {
    gtk_paned_set_wide_handle(paned, TRUE); /* which reaches exactly as far as app.css says */
    GtkWidget *panes[] = {gtk_paned_get_start_child(paned), gtk_paned_get_end_child(paned)};
    for (guint i = 0; i < G_N_ELEMENTS(panes); i++)
        g_signal_connect_object(panes[i], "notify::visible", G_CALLBACK(follow_panes), paned, G_CONNECT_SWAPPED);
}

static void activate_item(GtkGesture *gesture, int presses, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                          GtkListItem *item) {
    if (presses == 1)
        gtk_widget_activate_action(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)), "list.activate-item",
                                   "u", gtk_list_item_get_position(item));
}

void ed_list_item_activate_on_click(GtkListItem *item) {
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_object(click, "released", G_CALLBACK(activate_item), item, 0);
    gtk_widget_add_controller(gtk_list_item_get_child(item), GTK_EVENT_CONTROLLER(click));
}

char *ed_help_markup(const char *help) {
    g_autofree char *valid = g_utf8_make_valid(help ? help : "", -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_auto(GStrv) pieces = g_strsplit(escaped, "`", -1);
    GString *markup = g_string_new(NULL);
    for (guint i = 0; pieces[i]; i++)
        g_string_append_printf(markup, i % 2 ? "<tt>%s</tt>" : "%s", pieces[i]);
    return g_string_free(markup, FALSE);
}

void ed_set_help(GtkWidget *widget, const char *help) {
    g_autofree char *markup = ed_help_markup(help);
    gtk_widget_set_tooltip_markup(widget, help ? markup : NULL);
}

void ed_label_set_message(GtkWidget *label, const char *message) {
    g_autofree char *markup = ed_help_markup(message);
    gtk_label_set_markup(GTK_LABEL(label), markup);
}

GtkWidget *ed_help_paragraph(const char *help) {
    GtkWidget *label = ed_paragraph(NULL, "dim-label caption");
    ed_label_set_message(label, help);
    return label;
}
