/* The sidebar that lists the package's pages and definitions. */
#include "ui/app/library.h"

#include "ui/app/library-row.h"
#include "ui/context/style.h"

/* So few definitions that all kinds fit on a small screen at once. */
enum { SMALL_PACKAGE = 12 };

struct _EdLibrary {
    GtkBox parent_instance;
    EdContext *context;
    EdCatalog catalog;
    GtkSingleSelection *selection;
    GHashTable *items; /* the list items that are bound */
    gboolean syncing;  /* the selection is following the context, not the designer */
    GtkEditable *filter;
    GtkWidget *list, *nothing;
    GtkPopover *menu;
};

G_DEFINE_FINAL_TYPE(EdLibrary, ed_library, GTK_TYPE_BOX)

static gboolean is_filtered(EdLibrary *self) {
    return *gtk_editable_get_text(self->filter) != '\0';
}

static void show_item(EdLibrary *self, GtkListItem *item) {
    const EdEntry *entry = gtk_list_item_get_item(item);
    ed_library_row_show(ED_LIBRARY_ROW(gtk_list_item_get_child(item)), self->context, &self->catalog, &entry->key,
                        is_filtered(self));
}

static gboolean is_current(EdLibrary *self, const EdEntryKey *key) {
    EdView view = ed_context_get_view(self->context);
    const BkDocument *document = ed_context_get_document(self->context);
    if (view == ED_VIEW_DEPENDENCIES || view == ED_VIEW_TUNING)
        return key->type == ED_ENTRY_PAGE && key->view == view;
    if (document && ed_catalog_kind(document) == BK_KIND_PACKAGE)
        return key->type == ED_ENTRY_PAGE && key->view == ED_VIEW_FORM;
    return key->type == ED_ENTRY_DOCUMENT && key->document == document;
}

static guint find_current(EdLibrary *self) {
    GListModel *entries = G_LIST_MODEL(self->catalog.entries);
    for (guint i = 0; i < g_list_model_get_n_items(entries); i++) {
        g_autoptr(EdEntry) entry = g_list_model_get_item(entries, i);
        if (is_current(self, &entry->key))
            return i;
    }
    return GTK_INVALID_LIST_POSITION;
}

static void update(EdLibrary *self) {
    self->syncing = TRUE;
    ed_catalog_update(&self->catalog, ed_context_get_project(self->context), gtk_editable_get_text(self->filter));
    gtk_single_selection_set_selected(self->selection, find_current(self));
    self->syncing = FALSE;

    GHashTableIter iter;
    gpointer item;
    g_hash_table_iter_init(&iter, self->items);
    while (g_hash_table_iter_next(&iter, &item, NULL))
        show_item(self, item);
    gtk_widget_set_visible(self->nothing, g_list_model_get_n_items(G_LIST_MODEL(self->selection)) == 0);
}

static void on_navigated(EdLibrary *self) {
    const BkDocument *document = ed_context_get_document(self->context);
    guint position = find_current(self);
    if (position != GTK_INVALID_LIST_POSITION && position == gtk_single_selection_get_selected(self->selection))
        return;
    if (document && position == GTK_INVALID_LIST_POSITION)
        self->catalog.open[ed_catalog_kind(document)] = TRUE;
    update(self);
    position = gtk_single_selection_get_selected(self->selection);
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", position);
}

/* ---- What the designer does ---- */

static void open_entry(EdLibrary *self, EdEntryKey key) {
    if (key.type == ED_ENTRY_HEADING) {
        self->catalog.open[key.kind] = !self->catalog.open[key.kind];
        update(self);
    } else if (key.type == ED_ENTRY_DOCUMENT) {
        ed_context_show_document(self->context, key.document);
    } else if (key.view == ED_VIEW_FORM) {
        gtk_widget_activate_action(GTK_WIDGET(self), "win.show-package", NULL);
    } else {
        ed_context_set_view(self->context, key.view);
    }
}

static void on_activate(EdLibrary *self, guint position) {
    g_autoptr(EdEntry) entry = g_list_model_get_item(G_LIST_MODEL(self->selection), position);
    open_entry(self, entry->key);
}

/* The arrow keys move the selection; clicks never reach it. */
static void on_selected(EdLibrary *self) {
    const EdEntry *entry = gtk_single_selection_get_selected_item(self->selection);
    if (!self->syncing && entry && entry->key.type != ED_ENTRY_HEADING)
        open_entry(self, entry->key);
}

static void on_filter_activated(EdLibrary *self) {
    if (is_filtered(self) && g_list_model_get_n_items(G_LIST_MODEL(self->selection)) > 1)
        on_activate(self, 1);
}

static void on_filter_stopped(EdLibrary *self) {
    gtk_editable_set_text(self->filter, "");
}

static void show_menu(EdLibrary *self, GtkWidget *row, double x, double y) {
    graphene_point_t point;
    if (!gtk_widget_compute_point(row, GTK_WIDGET(self), &GRAPHENE_POINT_INIT((float)x, (float)y), &point))
        return;
    gtk_popover_set_pointing_to(self->menu, &(GdkRectangle){(int)point.x, (int)point.y, 1, 1});
    gtk_popover_popup(self->menu);
}

/* On release, so that dragging a row away leaves the page as it is. */
static void on_row_released(GtkGestureSingle *gesture, int count G_GNUC_UNUSED, double x, double y, EdLibrary *self) {
    GtkWidget *row = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture));
    EdEntryKey key = *ed_library_row_get_key(ED_LIBRARY_ROW(row));
    guint button = gtk_gesture_single_get_current_button(gesture);
    gboolean for_menu = button == GDK_BUTTON_SECONDARY && key.type == ED_ENTRY_DOCUMENT;
    if (button != GDK_BUTTON_PRIMARY && !for_menu)
        return;
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(gtk_widget_get_parent(row));
    g_object_ref(row);
    open_entry(self, key);
    if (for_menu)
        show_menu(self, row, x, y);
    g_object_unref(row);
}

static gboolean on_key(EdLibrary *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType modifiers) {
    GtkWidget *item = gtk_widget_get_focus_child(self->list);
    GtkWidget *row = item ? gtk_widget_get_first_child(item) : NULL;
    const EdEntryKey *entry = row ? ed_library_row_get_key(ED_LIBRARY_ROW(row)) : NULL;
    if (!entry)
        return FALSE;
    if (entry->type == ED_ENTRY_HEADING && (key == GDK_KEY_Left || key == GDK_KEY_Right)) {
        self->catalog.open[entry->kind] = key == GDK_KEY_Right;
        update(self);
        return TRUE;
    }
    gboolean for_menu = key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK));
    if (entry->type != ED_ENTRY_DOCUMENT || (key != GDK_KEY_Delete && !for_menu))
        return FALSE;
    open_entry(self, *entry);
    if (for_menu)
        show_menu(self, row, gtk_widget_get_width(row) / 2.0, gtk_widget_get_height(row));
    else
        gtk_widget_activate_action(GTK_WIDGET(self), "win.delete", NULL);
    return TRUE;
}

void ed_library_focus_list(EdLibrary *self) {
    gtk_widget_grab_focus(self->list);
}

void ed_library_focus_filter(EdLibrary *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->filter));
}

/* ---- Rows ---- */

static void on_setup(EdLibrary *self, GtkListItem *item) {
    GtkWidget *row = ed_library_row_new();
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    g_signal_connect(click, "released", G_CALLBACK(on_row_released), self);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(click));
    gtk_list_item_set_child(item, row);
}

static void on_bind(EdLibrary *self, GtkListItem *item) {
    g_hash_table_add(self->items, item);
    show_item(self, item);
}

static void on_unbind(EdLibrary *self, GtkListItem *item) {
    g_hash_table_remove(self->items, item);
}

static void ed_library_dispose(GObject *object) {
    EdLibrary *self = ED_LIBRARY(object);
    self->syncing = TRUE;
    G_OBJECT_CLASS(ed_library_parent_class)->dispose(object);
    g_clear_object(&self->selection);
    g_clear_object(&self->context);
}

static void ed_library_finalize(GObject *object) {
    ed_catalog_clear(&ED_LIBRARY(object)->catalog);
    g_hash_table_unref(ED_LIBRARY(object)->items);
    G_OBJECT_CLASS(ed_library_parent_class)->finalize(object);
}

static void ed_library_class_init(EdLibraryClass *class) {
    G_OBJECT_CLASS(class)->dispose = ed_library_dispose;
    G_OBJECT_CLASS(class)->finalize = ed_library_finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, ED_RESOURCES "/app/library.ui");
    gtk_widget_class_bind_template_child(widget_class, EdLibrary, filter);
    gtk_widget_class_bind_template_child(widget_class, EdLibrary, list);
    gtk_widget_class_bind_template_child(widget_class, EdLibrary, nothing);
    gtk_widget_class_bind_template_child(widget_class, EdLibrary, menu);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_filter_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_filter_stopped);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_bind);
    gtk_widget_class_bind_template_callback(widget_class, on_unbind);
}

static void ed_library_init(EdLibrary *self) {
    ed_catalog_init(&self->catalog);
    self->items = g_hash_table_new(NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    self->selection = g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, "model",
                                   self->catalog.entries, NULL);
    g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(on_selected), self);
}

EdLibrary *ed_library_new(EdContext *context) {
    EdLibrary *self = g_object_new(ED_TYPE_LIBRARY, NULL);
    EdProject *project = ed_context_get_project(context);
    self->context = g_object_ref(context);
    if (ed_project_get_model(project)->definitions.count <= SMALL_PACKAGE)
        for (int kind = 0; kind < BK_KIND_COUNT; kind++)
            self->catalog.open[kind] = TRUE;
    update(self);
    gtk_list_view_set_model(GTK_LIST_VIEW(self->list), GTK_SELECTION_MODEL(self->selection));
    g_signal_connect_object(project, "checked", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(context, "navigated", G_CALLBACK(on_navigated), self, G_CONNECT_SWAPPED);
    return self;
}
