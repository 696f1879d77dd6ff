/* The map: the running world, to watch and to handle. */
#include "ui/preview/map/map.h"

#include "base/table.h"
#include "core/session/dossier.h"
#include "core/wording/story.h"
#include "ui/widgets/widgets.h"

G_DEFINE_FINAL_TYPE(EdMap, ed_map, GTK_TYPE_WIDGET)

static const double FOLLOWING_MARGIN = 0.3; /* of the view, on each side */

static void lay_out(EdMap *self, bool glides) {
    EdSession *session = self->stage->session;
    gint64 now = g_get_monotonic_time();
    glides = glides && ed_session_is_playing(session);
    ed_layout_update(&self->layout, session, self->stage->height,
                     glides ? (double)MAX(now - self->laid_out_at, 1) / G_USEC_PER_SEC : 0);
    self->laid_out_at = now;
    self->outdated = false;
}

const EdLayout *ed_map_get_layout(EdMap *self) {
    if (self->outdated)
        lay_out(self, true);
    return &self->layout;
}

void ed_map_redraw(EdMap *self) {
    self->outdated = true;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void refit(EdMap *self) {
    if (self->fitting && self->grip == ED_GRIP_NONE && self->layout.camera.width > 0)
        ed_camera_fit(&self->layout.camera, self->stage->session, self->stage->flaws);
    ed_map_redraw(self);
}

void ed_map_fit(EdMap *self) {
    self->fitting = true;
    refit(self);
}

void ed_map_zoom(EdMap *self, double factor) {
    EdCamera *camera = &self->layout.camera;
    self->fitting = false;
    ed_camera_zoom(camera, factor, camera->width / 2.0, camera->height / 2.0);
    ed_map_redraw(self);
}

static void on_begun(EdMap *self) {
    self->fitting |= ed_session_get_feed(self->stage->session) != NULL;
}

static void on_reloaded(EdMap *self) {
    const char *scene = ed_session_get_scene(self->stage->session);
    if (g_strcmp0(scene, self->scene) != 0) {
        g_free(self->scene);
        self->scene = g_strdup(scene);
        self->fitting = true;
    }
    ed_map_painter_forget(&self->painter);
    refit(self);
}

/* Moves the view as little as it takes for the object to be well inside it. True if it had to. */
static bool keep_in_view(EdMap *self, BkObjectId object, double share) {
    EdCamera *camera = &self->layout.camera;
    if (!ed_view_object(self->stage->session, object).is_physical || self->fitting || self->grip != ED_GRIP_NONE)
        return false;
    BkVector at = ed_camera_to_pixel(camera, ed_layout_locate(self->stage->session, object));
    double dx = round(CLAMP(at.x, camera->width * share, camera->width * (1 - share)) - at.x);
    double dy = round(CLAMP(at.y, camera->height * share, camera->height * (1 - share)) - at.y);
    camera->left += dx;
    camera->top += dy;
    return dx != 0 || dy != 0;
}

static void on_sought(EdMap *self, guint64 object) {
    keep_in_view(self, object, FOLLOWING_MARGIN);
    ed_map_redraw(self);
}

static void on_stage_changed(EdMap *self) {
    if (self->stage->following)
        on_sought(self, ed_session_get_agent(self->stage->session));
    if (self->stage->flaws->len != self->flaw_count)
        refit(self);
    self->flaw_count = self->stage->flaws->len;
    ed_map_redraw(self);
}

/* While the world plays, most frames would look like the one before: everyone sits still. Those are not painted. */
static void on_session_changed(EdMap *self) {
    EdSession *session = self->stage->session;
    self->outdated = true;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (self->stage->following && keep_in_view(self, ed_session_get_agent(session), FOLLOWING_MARGIN))
        self->painted = 0;
    lay_out(self, true);
    guint64 moment[] = {ed_session_get_history(session)->revision, ed_session_get_agent(session),
                        ed_session_get_object(session), self->layout.floor.changes,
                        (guint64)ed_session_minutes_at(session, ed_session_get_tick(session))};
    guint64 digest = bk_hash_bytes(BK_HASH_START, moment, sizeof moment);
    for (guint i = 0; i < self->layout.figures->len; i++) {
        const EdFigure *figure = &g_array_index(self->layout.figures, EdFigure, i);
        digest =
            digest * 1000003 + (guint64)(gint64)(figure->box.left * 8191 + figure->box.top) + figure->info.engaged_with;
    }
    if (digest != self->painted || !ed_session_is_playing(session))
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->painted = digest;
}

static void ed_map_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    EdMap *self = ED_MAP(widget);
    const EdCamera *camera = &ed_map_get_layout(self)->camera;
    if (camera->width <= 0 || camera->height <= 0 || !ed_session_has_world(self->stage->session))
        return;
    bool dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    cairo_surface_t *image =
        ed_map_painter_paint(&self->painter, dark, gtk_widget_get_scale_factor(widget), &self->sketch);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, (float)camera->width, (float)camera->height);
    if (GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)))) {
        /* It would copy a texture back into an image, pixel by pixel. */
        cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
        cairo_set_source_surface(cr, image, 0, 0);
        cairo_paint(cr);
        cairo_destroy(cr);
        cairo_surface_destroy(image);
        return;
    }
    int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
    gsize stride = (gsize)cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(cairo_image_surface_get_data(image), stride * (gsize)height,
                                                          (GDestroyNotify)cairo_surface_destroy, image);
    if (width == 0)
        return;
    g_autoptr(GdkTexture) texture = gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, pixels, stride);
    gtk_snapshot_append_texture(snapshot, texture, &bounds);
}

static void ed_map_size_allocate(GtkWidget *widget, int width, int height, int baseline G_GNUC_UNUSED) {
    EdMap *self = ED_MAP(widget);
    EdCamera *camera = &self->layout.camera;
    if (self->popover)
        gtk_popover_present(GTK_POPOVER(self->popover));
    if (width == camera->width && height == camera->height)
        return;
    camera->left += (width - camera->width) / 2.0;
    camera->top += (height - camera->height) / 2.0;
    camera->width = width;
    camera->height = height;
    refit(self);
}

static void append_dossier(GString *text, EdSession *session, const EdFigure *figure) {
    g_autofree char *gathering = ed_gathering_line(session, figure->id);
    if (gathering)
        g_string_append_printf(text, "\n%s: %s", ed_note_heading(ED_NOTE_GATHERING, false), gathering);
    for (EdNoteKind kind = ED_NOTE_EFFECT; kind < ED_NOTES_ALL; kind *= 2) {
        g_autofree char *line = ed_dossier_line(session, figure->id, kind);
        if (line)
            g_string_append_printf(text, "\n%s: %s", ed_note_heading(kind, figure->info.is_agent), line);
    }
}

static gboolean ed_map_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip) {
    EdMap *self = ED_MAP(widget);
    EdSession *session = self->stage->session;
    const EdFigure *figure = ed_layout_pick(ed_map_get_layout(self), x, y);
    const EdFlaw *flaw = ed_flaw_at(self->stage, &self->layout, x, y);
    if (keyboard || (!figure && !flaw) || self->grip != ED_GRIP_NONE || self->popover)
        return FALSE;
    if (flaw) {
        g_autofree char *message = ed_as_sentence(flaw->message);
        gtk_tooltip_set_text(tooltip, message);
        return TRUE;
    }
    g_autofree char *label = ed_view_label(session, figure->id);
    g_autofree char *name = ed_view_name(session, figure->id);
    g_autofree char *status = figure->info.is_agent ? ed_view_status(session, figure->id) : NULL;
    g_autoptr(GString) text = g_string_new(name);
    if (status)
        g_string_append_printf(text, "\n%s", status);
    else if (g_ascii_strcasecmp(name, label) != 0)
        g_string_append_printf(text, " (%s)", label);
    if (figure->info.owner) {
        g_autofree char *owner = ed_view_name(session, figure->info.owner);
        g_string_append_printf(text, "\nBelongs to %s", owner);
    }
    append_dossier(text, session, figure);
    if (figure->pile)
        g_string_append_printf(text, "\nOne of %u on this spot", figure->pile);
    gtk_tooltip_set_text(tooltip, text->str);
    return TRUE;
}

static void ed_map_dispose(GObject *object) {
    g_clear_pointer(&ED_MAP(object)->popover, gtk_widget_unparent);
    G_OBJECT_CLASS(ed_map_parent_class)->dispose(object);
}

static void ed_map_finalize(GObject *object) {
    EdMap *self = ED_MAP(object);
    ed_map_painter_clear(&self->painter);
    ed_layout_clear(&self->layout);
    g_object_unref(self->stage);
    g_free(self->scene);
    G_OBJECT_CLASS(ed_map_parent_class)->finalize(object);
}

static void ed_map_class_init(EdMapClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ed_map_dispose;
    G_OBJECT_CLASS(klass)->finalize = ed_map_finalize;
    widget_class->snapshot = ed_map_snapshot;
    widget_class->size_allocate = ed_map_size_allocate;
    widget_class->query_tooltip = ed_map_query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "worldmap");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ed_map_init(EdMap *self) {
    ed_layout_init(&self->layout);
    self->fitting = true;
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE, "height-request", 140,
                 "name", "preview-map", NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, "Map of the scene", -1);
}

GtkWidget *ed_map_new(EdStage *stage) {
    EdMap *self = g_object_new(ED_TYPE_MAP, NULL);
    self->stage = g_object_ref(stage);
    ed_map_painter_init(&self->painter, stage, &self->layout, gtk_widget_get_pango_context(GTK_WIDGET(self)));
    g_signal_connect_object(stage->session, "begun", G_CALLBACK(on_begun), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(stage->session, "reloaded", G_CALLBACK(on_reloaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(stage->session, "changed", G_CALLBACK(on_session_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(stage, "sought", G_CALLBACK(on_sought), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(stage, "changed", G_CALLBACK(on_stage_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(stage, "marked", G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
    ed_map_add_controllers(self);
    return GTK_WIDGET(self);
}
