/* One row of the library: how it looks, and dragging its definition away. */
#include "ui/app/library-row.h"

#include "core/project/names.h"
#include "ui/app/widgets.h"
#include "ui/widgets/widgets.h"

enum { ICON_SIZE = 22 };

struct _EdLibraryRow {
    GtkBox parent_instance;
    EdEntryKey key;
    GtkWidget *icon, *title, *aside, *badge;
    GtkWidget *add; /* made when the row first shows a heading */
};

G_DEFINE_FINAL_TYPE(EdLibraryRow, ed_library_row, GTK_TYPE_BOX)

static GdkContentProvider *on_drag_prepare(GtkDragSource *source, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                                           EdLibraryRow *self) {
    const BkNode *root = self->key.type == ED_ENTRY_DOCUMENT ? self->key.document->root : NULL;
    if (!root || !bk_node_get(root, "id") || self->key.kind == BK_KIND_NONE)
        return NULL;
    g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(self->icon);
    g_autoptr(GdkPaintable) picture = gdk_paintable_get_current_image(live);
    gtk_drag_source_set_icon(source, picture, ICON_SIZE / 2, ICON_SIZE / 2);
    EdLibraryDrag drag = {self->key.kind, (char *)bk_node_get(root, "id")};
    return gdk_content_provider_new_typed(ED_TYPE_LIBRARY_DRAG, &drag);
}

static void ed_library_row_class_init(EdLibraryRowClass *class G_GNUC_UNUSED) {
}

static GtkWidget *append(EdLibraryRow *self, GtkWidget *child) {
    gtk_box_append(GTK_BOX(self), child);
    return child;
}

static void ed_library_row_init(EdLibraryRow *self) {
    gtk_box_set_spacing(GTK_BOX(self), 8);
    self->icon = append(self, gtk_image_new());
    self->title = append(
        self, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    self->badge = append(self, g_object_new(GTK_TYPE_IMAGE, "pixel-size", 14, NULL));
    self->aside =
        append(self, g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 8, NULL));
    gtk_widget_set_css_classes(self->aside, (const char *[]){"dim-label", "caption", "numeric", NULL});

    GtkDragSource *drag = gtk_drag_source_new();
    g_signal_connect(drag, "prepare", G_CALLBACK(on_drag_prepare), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
}

GtkWidget *ed_library_row_new(void) {
    return g_object_new(ED_TYPE_LIBRARY_ROW, NULL);
}

const EdEntryKey *ed_library_row_get_key(EdLibraryRow *self) {
    return &self->key;
}

static void show_texts(EdLibraryRow *self, const char *title, const char *aside) {
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(self->title)), title))
        gtk_label_set_text(GTK_LABEL(self->title), title);
    if (aside && !g_str_equal(gtk_label_get_text(GTK_LABEL(self->aside)), aside))
        gtk_label_set_text(GTK_LABEL(self->aside), aside);
    gtk_widget_set_visible(self->aside, aside != NULL);
}

static void show_symbol(GtkWidget *image, const char *name) {
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(image)), name) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), name);
}

static void show_badge(EdLibraryRow *self, EdSeverity severity) {
    gboolean is_error = severity == ED_SEVERITY_ERROR;
    gtk_widget_set_visible(self->badge, severity != ED_SEVERITY_NONE);
    if (severity == ED_SEVERITY_NONE)
        return;
    show_symbol(self->badge, is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
    ed_set_class(self->badge, "error", is_error);
    ed_set_class(self->badge, "warning", !is_error);
    gtk_widget_set_tooltip_text(self->badge, is_error ? "Has errors" : "Has warnings");
}

static void show_icon_name(EdLibraryRow *self, const char *name) {
    gtk_widget_set_size_request(self->icon, ICON_SIZE, ICON_SIZE);
    gtk_image_set_pixel_size(GTK_IMAGE(self->icon), 16);
    show_symbol(self->icon, name);
}

static void show_page(EdLibraryRow *self, EdProject *project, const EdCatalog *catalog) {
    static const char *const pages[][2] = {[ED_VIEW_FORM] = {"Package", "ed-package-symbolic"},
                                           [ED_VIEW_DEPENDENCIES] = {"Dependencies", "ed-dependencies-symbolic"},
                                           [ED_VIEW_TUNING] = {"Tuning", "ed-tuning-symbolic"}};
    const BkDocument *package = bk_source_document(ed_project_get_source(project), "package.xml");
    show_texts(self, pages[self->key.view][0], NULL);
    show_icon_name(self, pages[self->key.view][1]);
    show_badge(self, self->key.view == ED_VIEW_FORM ? ed_catalog_severity(catalog, package) : ED_SEVERITY_NONE);
}

static void show_heading(EdLibraryRow *self, const EdCatalog *catalog, gboolean filtered) {
    BkKindId kind = self->key.kind;
    gboolean open = filtered || catalog->open[kind];
    g_autofree char *count = g_strdup_printf("%u", catalog->counts[kind]);
    show_texts(self, ed_catalog_heading(kind), count);
    show_icon_name(self, open ? "pan-down-symbolic" : "pan-end-symbolic");
    show_badge(self, open ? ED_SEVERITY_NONE : catalog->worst[kind]);
    if (kind == BK_KIND_NONE)
        return;
    if (!self->add) {
        self->add = append(self, gtk_button_new_from_icon_name("list-add-symbolic"));
        gtk_widget_add_css_class(self->add, "flat");
        gtk_widget_set_valign(self->add, GTK_ALIGN_CENTER);
    }
    g_autofree char *tooltip = g_strconcat("New ", bk_kind(kind)->title, NULL);
    gtk_widget_set_tooltip_text(self->add, tooltip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->add), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip, -1);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self->add), "s", bk_kind(kind)->name);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->add), "win.add");
}

static const char *package_id(const BkSource *source) {
    const BkDocument *document = bk_source_document(source, "package.xml");
    return document && document->root ? bk_node_get(document->root, "id") : NULL;
}

static void show_document(EdLibraryRow *self, EdContext *context, const EdCatalog *catalog) {
    const BkDocument *document = self->key.document;
    const BkNode *root = self->key.kind == BK_KIND_NONE ? NULL : document->root;
    EdProject *project = ed_context_get_project(context);
    gboolean amends = root && bk_node_get(root, "amends");
    const char *aside = self->key.source != ed_project_get_source(project) ? package_id(self->key.source)
                        : amends                                           ? "amended"
                                                                           : NULL;
    const BkDefinition *amended = amends ? bk_model_definition_of(ed_project_get_model(project), root) : NULL;
    g_autofree char *title = root ? ed_node_title(amended && !bk_node_get(root, "name") ? amended->node : root)
                                  : g_filename_display_basename(document->path);
    show_texts(self, title, aside);
    show_badge(self, ed_catalog_severity(catalog, document));
    ed_image_show_node(GTK_IMAGE(self->icon), context, root, ICON_SIZE);

    const char *id = root ? bk_node_get(root, "id") : NULL;
    g_autofree char *name = id ? g_strdup_printf("library-%s-%s", root->name, id) : NULL;
    if (name && !g_str_equal(gtk_widget_get_name(GTK_WIDGET(self)), name))
        gtk_widget_set_name(GTK_WIDGET(self), name);
}

void ed_library_row_show(EdLibraryRow *self, EdContext *context, const EdCatalog *catalog, const EdEntryKey *key,
                         gboolean filtered) {
    if (self->key.document != key->document)
        gtk_widget_set_name(GTK_WIDGET(self), "");
    self->key = *key;
    ed_set_class(GTK_WIDGET(self), "ed-library-heading", key->type == ED_ENTRY_HEADING);
    if (key->type == ED_ENTRY_PAGE)
        show_page(self, ed_context_get_project(context), catalog);
    else if (key->type == ED_ENTRY_HEADING)
        show_heading(self, catalog, filtered);
    else
        show_document(self, context, catalog);
    if (self->add)
        gtk_widget_set_visible(self->add, key->type == ED_ENTRY_HEADING && key->kind != BK_KIND_NONE);
}
