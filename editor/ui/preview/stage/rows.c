/* A list of rows that is written afresh as the world moves, yet keeps its widgets. */
#include "ui/preview/stage/rows.h"

#include "ui/widgets/paint.h"

enum {
    PAGE = 30,
    LEAST_CHARACTERS = 20,
    PICTURE_SIZE = 22,
    BUTTON_WIDTH = 36,
    SMALL_BUTTON_CHARACTERS = 3,
    BAR_HEIGHT = 4,
    POPOVER_WIDTH = 300,
    POPOVER_CHARACTERS = 44,
    POPOVER_HEIGHT = 340
};

/* One place in the list. It shows either its button or its text. */
typedef struct Slot {
    EdRows *rows;
    GtkWidget *line, *button, *extra, *picture, *title, *aside, *value, *detail, *warning, *bar_area, *text;
    EdBar bar;
    BkObjectId object;
    gpointer data, extra_data;
    const char *style;
    bool has_small_button;
} Slot;

struct EdRows {
    EdBinding binding;
    EdPanel *owner;
    void (*activate)(gpointer owner, gpointer data);
    GPtrArray *slots;
    GtkWidget *list, *more;
    guint used, limit;
    bool overflowed, in_popover;
};

static void draw_bar(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
    const EdBar *bar = data;
    ed_paint_rounded(cr, 0, 0, width, height, height / 2.0);
    cairo_clip(cr);
    ed_paint_color(cr, GTK_WIDGET(area), NULL, 0.08);
    cairo_paint(cr);
    double x = 0;
    for (guint i = 0; i < bar->count; i++) {
        ed_set_color(cr, bar->parts[i].color, 1);
        cairo_rectangle(cr, x, 0, bar->parts[i].share * width, height);
        cairo_fill(cr);
        x += bar->parts[i].share * width;
    }
}

static void on_clicked(Slot *slot) {
    if (slot->rows->activate && slot->data)
        slot->rows->activate(slot->rows->owner, slot->data);
}

static void on_extra_clicked(Slot *slot) {
    if (slot->extra_data)
        slot->rows->activate(slot->rows->owner, slot->extra_data);
}

static void on_enter(Slot *slot) {
    ed_stage_point_at(slot->rows->owner->stage, slot->object);
}

static void on_leave(Slot *slot) {
    if (gtk_widget_get_mapped(slot->button))
        ed_stage_point_at(slot->rows->owner->stage, 0);
}

/* GTK measures a label at its least width. At one character, that is a line for each, and ten times the work. */
static GtkWidget *paragraph_new(const char *classes) {
    GtkWidget *label = ed_paragraph(NULL, classes);
    g_object_set(label, "width-chars", LEAST_CHARACTERS, "max-width-chars", LEAST_CHARACTERS, NULL);
    return label;
}

static Slot *slot_new(EdRows *self) {
    Slot *slot = g_new0(Slot, 1);
    slot->rows = self;
    GtkWidget *across = ed_hbox(8, NULL);
    slot->picture = ed_add(across, g_object_new(GTK_TYPE_IMAGE, "valign", GTK_ALIGN_CENTER, NULL));
    GtkWidget *lines = ed_add(across, ed_vbox(2, NULL));
    g_object_set(lines, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *first = ed_add(lines, ed_hbox(6, NULL));
    slot->title = ed_add(first, ed_label(NULL, "ed-row-title"));
    slot->aside = ed_add(first, ed_label(NULL, "dim-label"));
    slot->value = ed_add(first, ed_label(NULL, "ed-row-value numeric"));
    g_object_set(slot->value, "hexpand", TRUE, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
    slot->bar_area = ed_add(lines, g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", BAR_HEIGHT, NULL));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(slot->bar_area), draw_bar, &slot->bar, NULL);
    slot->detail = ed_add(lines, paragraph_new("caption dim-label"));

    slot->warning = ed_add(lines, paragraph_new("caption error"));

    slot->line = ed_add(self->list, ed_hbox(0, NULL));
    gtk_widget_set_hexpand(slot->line, FALSE);
    slot->button = ed_add(slot->line, ed_styled(gtk_button_new(), "flat ed-preview-row"));
    gtk_button_set_child(GTK_BUTTON(slot->button), across);
    gtk_widget_set_hexpand(slot->button, TRUE);
    slot->extra = ed_add(slot->line, ed_styled(gtk_button_new_with_label(""), "flat numeric ed-row-button"));
    gtk_widget_set_size_request(slot->extra, BUTTON_WIDTH, -1);
    g_signal_connect_swapped(slot->extra, "clicked", G_CALLBACK(on_extra_clicked), slot);
    g_signal_connect_swapped(slot->button, "clicked", G_CALLBACK(on_clicked), slot);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_enter), slot);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), slot);
    gtk_widget_add_controller(slot->button, motion);
    slot->text = ed_add(self->list, paragraph_new("dim-label ed-preview-note"));
    if (self->in_popover) { /* which takes its height from the width that its text asks for */
        gtk_label_set_max_width_chars(GTK_LABEL(slot->detail), POPOVER_CHARACTERS);
        gtk_label_set_max_width_chars(GTK_LABEL(slot->text), POPOVER_CHARACTERS);
    }
    return slot;
}

static Slot *next_slot(EdRows *self, bool is_text) {
    if (self->used == self->limit) {
        self->overflowed = true;
        return NULL;
    }
    if (self->used == self->slots->len)
        g_ptr_array_add(self->slots, slot_new(self));
    Slot *slot = self->slots->pdata[self->used++];
    gtk_widget_set_visible(slot->line, !is_text);
    gtk_widget_set_visible(slot->text, is_text);
    return slot;
}

static void show_picture(EdRows *self, GtkImage *image, const EdRowContent *row) {
    int scale = gtk_widget_get_scale_factor(self->list);
    GdkTexture *texture = ed_context_get_icon(
        self->binding.context, ed_stage_definition_now(self->owner->stage, row->definition), PICTURE_SIZE * scale);
    const char *icon = row->definition && !row->is_agent ? ed_kind_icon_name(BK_KIND_OBJECT)
                       : row->is_agent                   ? ed_kind_icon_name(BK_KIND_AGENT)
                                                         : row->icon;
    if (texture && gtk_image_get_paintable(image) != GDK_PAINTABLE(texture))
        gtk_image_set_from_paintable(image, GDK_PAINTABLE(texture));
    else if (!texture && g_strcmp0(gtk_image_get_icon_name(image), icon) != 0)
        gtk_image_set_from_icon_name(image, icon);
    gtk_image_set_pixel_size(image, texture ? PICTURE_SIZE : 16);
    gtk_widget_set_size_request(GTK_WIDGET(image), row->definition ? PICTURE_SIZE : -1, -1);
    gtk_widget_set_visible(GTK_WIDGET(image), texture || icon);
}

static void show_style(Slot *slot, const char *style) {
    if (g_strcmp0(slot->style, style) == 0)
        return;
    if (slot->style)
        gtk_widget_remove_css_class(slot->button, slot->style);
    slot->style = g_intern_string(style);
    if (style)
        gtk_widget_add_css_class(slot->button, style);
}

static bool same_bar(const EdBar *a, const EdBar *b) {
    for (guint i = 0; i < a->count; i++)
        if (a->parts[i].share != b->parts[i].share || a->parts[i].color != b->parts[i].color)
            return false;
    return a->count == b->count;
}

static void update_tooltip(GtkWidget *widget, const char *tooltip) {
    if (g_strcmp0(gtk_widget_get_tooltip_text(widget), tooltip) != 0)
        gtk_widget_set_tooltip_text(widget, tooltip);
}

static void show_title(Slot *slot, const EdRowContent *row) {
    ed_label_update(slot->title, row->title);
    if (gtk_label_get_wrap(GTK_LABEL(slot->title)) != row->wraps)
        g_object_set(slot->title, "wrap", row->wraps, "wrap-mode", PANGO_WRAP_WORD_CHAR, "ellipsize",
                     row->wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, "width-chars",
                     row->wraps ? LEAST_CHARACTERS : -1, "max-width-chars", row->wraps ? LEAST_CHARACTERS : -1,
                     "hexpand", row->wraps, NULL);
    gtk_widget_set_hexpand(slot->value, !row->wraps);
}

static void show_extra(Slot *slot, const EdRowContent *row) {
    slot->extra_data = row->button.data;
    slot->has_small_button = row->button.text && g_utf8_strlen(row->button.text, -1) <= SMALL_BUTTON_CHARACTERS;
    gtk_widget_set_visible(slot->extra, row->button.text != NULL);
    if (!row->button.text)
        return;
    ed_label_update(gtk_button_get_child(GTK_BUTTON(slot->extra)), row->button.text);
    ed_named(slot->extra, "button:%s", row->name ? row->name : "row");
    update_tooltip(slot->extra, row->button.tooltip);
}

bool ed_rows_add(EdRows *self, const EdRowContent *row) {
    Slot *slot = next_slot(self, false);
    if (!slot)
        return false;
    show_title(slot, row);
    show_extra(slot, row);
    ed_label_update(slot->warning, row->warning);
    ed_label_update(slot->aside, row->aside);
    ed_label_update(slot->value, row->value);
    ed_label_update(slot->detail, row->detail);
    show_picture(self, GTK_IMAGE(slot->picture), row);
    show_style(slot, row->style);
    ed_named(slot->button, "%s", row->name ? row->name : "row");
    update_tooltip(slot->button, row->tooltip);
    if (!same_bar(&slot->bar, &row->bar))
        gtk_widget_queue_draw(slot->bar_area);
    gtk_widget_set_visible(slot->bar_area, row->bar.count > 0);
    slot->bar = row->bar;
    slot->object = row->object;
    slot->data = row->data;
    return true;
}

static void add_text(EdRows *self, const char *text, bool is_heading) {
    Slot *slot = next_slot(self, true);
    if (!slot)
        return;
    ed_label_update(slot->text, text);
    ed_set_class(slot->text, "caption-heading", is_heading);
}

void ed_rows_heading(EdRows *self, const char *text) {
    add_text(self, text, true);
}

void ed_rows_note(EdRows *self, const char *text) {
    add_text(self, text, false);
}

void ed_rows_begin(EdRows *self) {
    self->used = 0;
    self->overflowed = false;
}

/* Small buttons get a column of their own, so that the values beside them stay in line. */
static void align_buttons(EdRows *self) {
    bool has_column = false;
    for (guint i = 0; i < self->used; i++) {
        const Slot *slot = self->slots->pdata[i];
        has_column |= gtk_widget_get_visible(slot->line) && slot->has_small_button;
    }
    for (guint i = 0; i < self->used; i++) {
        const Slot *slot = self->slots->pdata[i];
        bool keeps_clear = has_column && !gtk_widget_get_visible(slot->extra) && gtk_widget_get_visible(slot->value);
        int margin = keeps_clear ? BUTTON_WIDTH : 0;
        if (gtk_widget_get_margin_end(slot->button) != margin)
            gtk_widget_set_margin_end(slot->button, margin);
    }
}

void ed_rows_end(EdRows *self) {
    align_buttons(self);
    for (guint i = self->used; i < self->slots->len; i++) {
        Slot *slot = self->slots->pdata[i];
        slot->data = slot->extra_data = NULL;
        gtk_widget_set_visible(slot->line, FALSE);
        gtk_widget_set_visible(slot->text, FALSE);
    }
    gtk_widget_set_visible(self->more, self->overflowed);
}

static void show_more(EdRows *self) {
    self->limit *= 2;
    ed_panel_queue_refresh(self->owner);
}

static void clear_rows(EdBinding *binding) {
    g_ptr_array_unref(((EdRows *)binding)->slots);
}

EdRows *ed_rows_new(gpointer owner, GCallback activate) {
    GtkWidget *box = ed_vbox(0, "ed-preview-rows");
    EdRows *self = ed_bind(box, ((EdPanel *)owner)->binding.context, NULL, sizeof *self);
    self->binding.clear = clear_rows;
    self->owner = owner;
    self->activate = (void (*)(gpointer, gpointer))activate;
    self->slots = g_ptr_array_new_with_free_func(g_free);
    self->limit = PAGE;
    self->list = ed_add(box, ed_vbox(0, NULL));
    self->more = ed_add(box, ed_text_button("Show More", "flat", self, G_CALLBACK(show_more)));
    gtk_widget_set_visible(self->more, FALSE);
    return self;
}

GtkWidget *ed_rows_widget(EdRows *self) {
    return self->binding.widget;
}

void ed_rows_fill_popover(EdRows *self, GtkPopover *popover) {
    GtkWidget *scrolled = ed_scroller_new(self->binding.widget);
    g_object_set(scrolled, "propagate-natural-height", TRUE, "max-content-height", POPOVER_HEIGHT, NULL);
    gtk_widget_set_size_request(self->binding.widget, POPOVER_WIDTH, -1);
    gtk_popover_set_child(popover, scrolled);
    self->in_popover = true;
    ed_binding_connect(self->owner, popover, "realize", G_CALLBACK(self->owner->refresh));
}
