/* The matrix: which rows and columns of a tuning table it shows, and where. */
#include "ui/tuning/matrix-private.h"

#include "core/project/names.h"
#include "core/wording/story.h"

enum {
    NAMES_WIDTH = 230,
    PATHS_WIDTH = 300,
    ABOUT_WIDTH = 480,
    NARROW_WIDTH = 42,
    FIELD_WIDTH = 54,
    WIDE_WIDTH = 84,
    TEXT_WIDTH = 170,
    TALLEST_HEADER = 120
};
enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

G_DEFINE_FINAL_TYPE_WITH_CODE(EdMatrix, ed_matrix, GTK_TYPE_WIDGET, G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

/* ---- Rows and lanes ---- */

void ed_matrix_row_names(const EdMatrix *self, const EdRow *row, char **first, char **second) {
    const BkNode *definition = ed_node_definition(row->node);
    if (self->kind == ED_TABLE_NEEDS) {
        const BkNode *need = ed_project_find(self->table->project, BK_KIND_NEED, row->keys[0]);
        *first = need ? ed_node_title(need) : g_strdup(row->keys[0]);
        *second = *row->keys[1] ? ed_node_title(definition) : g_strdup("");
        return;
    }
    *first = bk_kind_of(definition) == BK_KIND_PACKAGE ? g_strdup("World") : ed_node_title(definition);
    if (self->kind == ED_TABLE_NUMBERS) {
        const char *rest = strchr(row->keys[0], '/');
        *second = g_strdup(rest ? rest + 1 : "");
        return;
    }
    *second = self->kind == ED_TABLE_TRANSLATIONS ? g_strdup(row->keys[1]) : ed_node_title(row->node);
}

static gboolean holds(const char *text, const char *folded) {
    g_autofree char *own = ed_table_fold(text);
    return strstr(own, folded) != NULL;
}

static gboolean passes_filter(const EdMatrix *self, const EdRow *row, const GPtrArray *named_columns) {
    g_autofree char *first = NULL, *second = NULL;
    ed_matrix_row_names(self, row, &first, &second);
    g_autofree char *names = g_strjoin(" ", first, second, row->keys[0], row->keys[1], NULL);
    gboolean passes = holds(names, self->filter);
    for (guint i = 0; !passes && i < named_columns->len; i++) {
        g_autofree char *value = ed_cell_get(&(EdCell){self->table, row, named_columns->pdata[i]});
        passes = *value != '\0';
    }
    return passes;
}

static gboolean is_named_by_filter(const EdMatrix *self, const EdLane *lane) {
    return *self->filter && lane->column->definition &&
           (holds(lane->title, self->filter) || holds(lane->column->id, self->filter));
}

static int compare_rows(const void *a, const void *b, void *keys) {
    return strcmp(((char **)keys)[(*(const EdRow *const *)a)->index],
                  ((char **)keys)[(*(const EdRow *const *)b)->index]);
}

/* By the names on show, as in the library. The sort is stable, so one definition's rows stay together and in order. */
static void sort_rows(EdMatrix *self) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(keys, (int)self->table->rows->len);
    for (guint i = 0; i < self->rows->len; i++) {
        const EdRow *row = self->rows->pdata[i];
        g_autofree char *first = NULL, *second = NULL;
        ed_matrix_row_names(self, row, &first, &second);
        keys->pdata[row->index] =
            ed_sort_key(bk_kind_of(ed_node_definition(row->node)) == BK_KIND_PACKAGE ? "" : first);
    }
    g_ptr_array_sort_with_data(self->rows, compare_rows, keys->pdata);
}

static void list_rows(EdMatrix *self) {
    g_autoptr(GPtrArray) named_columns = g_ptr_array_new();
    for (guint i = 1; i < self->lanes->len; i++) {
        const EdLane *lane = ed_matrix_lane(self, i);
        if (is_named_by_filter(self, lane))
            g_ptr_array_add(named_columns, (void *)lane->column);
    }
    g_ptr_array_set_size(self->rows, 0);
    for (guint i = 0; i < self->table->rows->len; i++)
        if (!*self->filter || passes_filter(self, self->table->rows->pdata[i], named_columns))
            g_ptr_array_add(self->rows, self->table->rows->pdata[i]);
    sort_rows(self);
}

static double width_of(const EdMatrix *self, const EdColumn *column) {
    if (self->kind == ED_TABLE_NUMBERS && column->role != ED_COLUMN_FIELD)
        return column->role == ED_COLUMN_KEY ? PATHS_WIDTH : ABOUT_WIDTH;
    if (column->role == ED_COLUMN_KEY)
        return NAMES_WIDTH;
    if (ed_matrix_is_slanted(self))
        return column->role == ED_COLUMN_FIELD ? FIELD_WIDTH : NARROW_WIDTH;
    return self->kind == ED_TABLE_NEEDS || self->kind == ED_TABLE_NUMBERS || column->role == ED_COLUMN_INFO
               ? WIDE_WIDTH
               : TEXT_WIDTH;
}

static int compare_lanes(const void *a, const void *b) {
    const EdLane *first = a, *second = b;
    g_autofree char *first_key = ed_sort_key(first->title), *second_key = ed_sort_key(second->title);
    return strcmp(first_key, second_key);
}

/* The needs among themselves, and the reasons. */
static void sort_lanes(EdMatrix *self) {
    EdLane *lanes = (EdLane *)(void *)self->lanes->data;
    for (guint start = 0, end = 0; start < self->lanes->len; start = end) {
        while (end < self->lanes->len && lanes[end].column->role == lanes[start].column->role)
            end++;
        double x = lanes[start].x;
        if (lanes[start].column->definition)
            qsort(lanes + start, end - start, sizeof *lanes, compare_lanes);
        for (guint i = start; i < end; x += lanes[i++].width)
            lanes[i].x = x;
    }
}

static void list_lanes(EdMatrix *self) {
    g_array_set_size(self->lanes, 0);
    self->width = 0;
    self->header_height = ED_MATRIX_ROW_HEIGHT + 4;
    for (guint i = 0; i < self->table->columns->len; i = MAX(i + 1, self->table->key_count)) {
        const EdColumn *column = self->table->columns->pdata[i];
        EdLane lane = {column, NULL, self->width, width_of(self, column)};
        if (column->definition)
            lane.title = ed_node_title(column->definition);
        else
            lane.title = column->role == ED_COLUMN_LANGUAGE ? g_strdup(column->id) : ed_story_words(NULL, column->id);
        g_array_append_val(self->lanes, lane);
        self->width += lane.width;
        g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), lane.title);
        int length = 0;
        pango_layout_get_pixel_size(layout, &length, NULL);
        if (ed_matrix_is_slanted(self))
            self->header_height = CLAMP(length * 0.87 + 24, self->header_height, TALLEST_HEADER);
    }
    sort_lanes(self);
    if (ed_matrix_is_slanted(self))
        self->width += self->header_height / 2; /* for the last title to lean into */
}

static void describe_cursor(EdMatrix *self) {
    g_autofree char *text = self->rows->len ? ed_matrix_describe(self, self->row, self->lane) : g_strdup("");
    ed_matrix_say(self, text, FALSE);
}

static char *name_cell(const EdMatrix *self, guint row, guint lane) {
    EdCell cell = ed_matrix_cell(self, row, lane);
    return ed_cell_name(&cell);
}

static gboolean find_cell(const EdMatrix *self, const char *name, guint *row, guint *lane) {
    for (*row = 0; *row < self->rows->len; (*row)++) {
        for (*lane = 0; *lane < self->lanes->len; (*lane)++) {
            g_autofree char *own = name_cell(self, *row, *lane);
            if (g_str_equal(own, name))
                return TRUE;
        }
    }
    return FALSE;
}

/* Typing goes on in its cell when the table changes under it. */
static void rebuild(EdMatrix *self) {
    self->is_stale = self->table && !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->is_stale)
        return;
    g_autofree char *edited = self->is_editing ? name_cell(self, self->row, self->lane) : NULL;
    ed_table_free(self->table);
    self->table = ed_table_new(ed_context_get_project(self->context), self->kind);
    list_lanes(self);
    list_rows(self);
    if (edited && !find_cell(self, edited, &self->row, &self->lane))
        ed_matrix_stop_editing(self);
    self->row = MIN(self->row, MAX(self->rows->len, 1) - 1);
    self->lane = MIN(self->lane, self->lanes->len - 1);
    describe_cursor(self);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

/* ---- Geometry, for painting and for picking alike ---- */

double ed_matrix_scroll(const EdMatrix *self, GtkOrientation orientation) {
    return self->adjustments[orientation] ? (int)gtk_adjustment_get_value(self->adjustments[orientation]) : 0;
}

graphene_rect_t ed_matrix_bounds(const EdMatrix *self, guint row, guint lane) {
    double x = ed_matrix_lane(self, lane)->x - (lane ? ed_matrix_scroll(self, GTK_ORIENTATION_HORIZONTAL) : 0);
    double y = (int)self->header_height + (double)row * ED_MATRIX_ROW_HEIGHT -
               ed_matrix_scroll(self, GTK_ORIENTATION_VERTICAL);
    return GRAPHENE_RECT_INIT((float)x, (float)y, (float)ed_matrix_lane(self, lane)->width, ED_MATRIX_ROW_HEIGHT);
}

gboolean ed_matrix_pick(const EdMatrix *self, double x, double y, guint *row, guint *lane) {
    if (y < self->header_height)
        return FALSE;
    *row = (guint)((y - ed_matrix_bounds(self, 0, 0).origin.y) / ED_MATRIX_ROW_HEIGHT);
    for (*lane = 0; *row < self->rows->len && *lane < self->lanes->len; (*lane)++) {
        graphene_rect_t bounds = ed_matrix_bounds(self, *row, *lane);
        if (x >= bounds.origin.x && x < bounds.origin.x + bounds.size.width)
            return TRUE;
    }
    return FALSE;
}

gboolean ed_matrix_locate(EdMatrix *self, const char *name, graphene_rect_t *bounds) {
    guint row, lane;
    if (!find_cell(self, name, &row, &lane))
        return FALSE;
    *bounds = ed_matrix_bounds(self, row, lane);
    return TRUE;
}

/* ---- The cursor ---- */

void ed_matrix_say(EdMatrix *self, const char *text, gboolean is_error) {
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
    g_signal_emit_by_name(self, "status", text, is_error);
}

static char *meaning_of(const EdCell *cell, const char *title, const char *value) {
    if (cell->column->role == ED_COLUMN_KEY)
        return g_strdup("press Enter to open it");
    if (cell->column->role == ED_COLUMN_NEED)
        return *value ? g_strdup_printf("advertises %s %s%s", title, *value == '-' ? "" : "+", value)
                      : g_strdup_printf("type an amount to advertise %s", title);
    if (cell->column->role == ED_COLUMN_REASON)
        return *value ? g_strdup_printf("serves %s with priority %s", title, value)
                      : g_strdup_printf("type a priority to serve %s", title);
    const BkField *field = ed_cell_field(cell);
    return g_strdup_printf("%s is %s%s%s", title, *value ? value : "not set", field ? ". " : "",
                           field ? field->help : "");
}

char *ed_matrix_describe(const EdMatrix *self, guint row, guint lane) {
    EdCell cell = ed_matrix_cell(self, row, lane);
    g_autofree char *first = NULL, *second = NULL, *value = ed_cell_get(&cell);
    ed_matrix_row_names(self, cell.row, &first, &second);
    g_autofree char *meaning = meaning_of(&cell, ed_matrix_lane(self, lane)->title, value);
    return g_strdup_printf("%s%s%s: %s", first, *second ? " ▸ " : "", second, meaning);
}

void ed_matrix_move_to(EdMatrix *self, guint row, guint lane) {
    if (!self->rows->len)
        return;
    self->row = MIN(row, self->rows->len - 1);
    self->lane = MIN(lane, self->lanes->len - 1);
    /* The names and the header cover the start of each direction. */
    const EdLane *shown = ed_matrix_lane(self, self->lane);
    double top = (double)self->row * ED_MATRIX_ROW_HEIGHT;
    if (self->lane && self->adjustments[GTK_ORIENTATION_HORIZONTAL])
        gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                                  shown->x - ed_matrix_lane(self, 0)->width,
                                  shown->x + shown->width + self->header_height / 2);
    if (self->adjustments[GTK_ORIENTATION_VERTICAL])
        gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_VERTICAL], top,
                                  top + self->header_height + ED_MATRIX_ROW_HEIGHT);
    describe_cursor(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* ---- The widget ---- */

static void scrolled(GtkWidget *widget) {
    gtk_widget_queue_allocate(widget);
    gtk_widget_queue_draw(widget);
}

/* In the middle of an allocation, which must not ask for another. */
static void configure(EdMatrix *self, GtkAdjustment *adjustment, double extent, double page) {
    if (!adjustment)
        return;
    g_signal_handlers_block_matched(adjustment, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
    gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0, MAX(extent, page),
                             ED_MATRIX_ROW_HEIGHT, page * 0.8, page);
    g_signal_handlers_unblock_matched(adjustment, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
}

static gboolean reveal_cursor(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    (void)clock, (void)unused;
    ed_matrix_move_to(ED_MATRIX(widget), ED_MATRIX(widget)->row, ED_MATRIX(widget)->lane);
    return G_SOURCE_REMOVE;
}

static void allocate(GtkWidget *widget, int width, int height, int baseline) {
    (void)baseline;
    EdMatrix *self = ED_MATRIX(widget);
    configure(self, self->adjustments[GTK_ORIENTATION_HORIZONTAL], self->width, width);
    /* With a spare row, so that the scrollbar never covers the last. */
    configure(self, self->adjustments[GTK_ORIENTATION_VERTICAL],
              self->header_height + (self->rows->len + 1.0) * ED_MATRIX_ROW_HEIGHT, height);
    /* A panel that opens below must not cover the cell that was just marked. */
    if (height < self->height && gtk_widget_is_focus(widget))
        gtk_widget_add_tick_callback(widget, reveal_cursor, NULL, NULL);
    self->height = height;
    if (!self->is_editing)
        return;
    graphene_rect_t cell = ed_matrix_bounds(self, self->row, self->lane);
    GtkRequisition least;
    gtk_widget_get_preferred_size(self->entry, &least, NULL);
    GtkAllocation place = {(int)cell.origin.x, (int)cell.origin.y, MAX(least.width, (int)cell.size.width),
                           MAX(least.height, ED_MATRIX_ROW_HEIGHT)};
    gtk_widget_size_allocate(self->entry, &place, -1);
}

static void map(GtkWidget *widget) {
    GTK_WIDGET_CLASS(ed_matrix_parent_class)->map(widget);
    if (ED_MATRIX(widget)->is_stale)
        rebuild(ED_MATRIX(widget));
    describe_cursor(ED_MATRIX(widget));
}

static void set_adjustment(EdMatrix *self, guint orientation, GtkAdjustment *adjustment) {
    if (self->adjustments[orientation])
        g_signal_handlers_disconnect_by_data(self->adjustments[orientation], self);
    g_clear_object(&self->adjustments[orientation]);
    if (!adjustment)
        return;
    self->adjustments[orientation] = g_object_ref_sink(adjustment);
    g_signal_connect_swapped(adjustment, "value-changed", G_CALLBACK(scrolled), self);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
    (void)spec;
    if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        set_adjustment(ED_MATRIX(object), id - PROP_HADJUSTMENT, g_value_get_object(value));
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
    (void)spec;
    if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        g_value_set_object(value, ED_MATRIX(object)->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void dispose(GObject *object) {
    EdMatrix *self = ED_MATRIX(object);
    self->is_editing = FALSE;
    g_clear_pointer(&self->entry, gtk_widget_unparent);
    set_adjustment(self, GTK_ORIENTATION_HORIZONTAL, NULL);
    set_adjustment(self, GTK_ORIENTATION_VERTICAL, NULL);
    G_OBJECT_CLASS(ed_matrix_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    EdMatrix *self = ED_MATRIX(object);
    g_array_unref(self->lanes);
    g_ptr_array_unref(self->rows);
    ed_table_free(self->table);
    g_hash_table_unref(self->free);
    g_free(self->filter);
    g_object_unref(self->context);
    G_OBJECT_CLASS(ed_matrix_parent_class)->finalize(object);
}

static void ed_matrix_class_init(EdMatrixClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->set_property = set_property;
    object_class->get_property = get_property;
    object_class->dispose = dispose;
    object_class->finalize = finalize;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    g_signal_new("status", ED_TYPE_MATRIX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING,
                 G_TYPE_BOOLEAN);
    g_signal_new("freed", ED_TYPE_MATRIX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING,
                 G_TYPE_BOOLEAN);

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->size_allocate = allocate;
    widget_class->snapshot = ed_matrix_paint;
    widget_class->map = map;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void clear_lane(void *lane) {
    g_free(((EdLane *)lane)->title);
}

static void ed_matrix_init(EdMatrix *self) {
    self->filter = g_strdup("");
    self->free = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->lane = 1;
    self->rows = g_ptr_array_new();
    self->lanes = g_array_new(FALSE, FALSE, sizeof(EdLane));
    g_array_set_clear_func(self->lanes, clear_lane);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gtk_widget_add_css_class(GTK_WIDGET(self), "view");
    gtk_widget_add_css_class(GTK_WIDGET(self), "tuning-matrix");
    ed_matrix_init_input(self);
}

GtkWidget *ed_matrix_new(EdContext *context) {
    EdMatrix *self = g_object_new(ED_TYPE_MATRIX, NULL);
    self->context = g_object_ref(context);
    g_signal_connect_object(ed_context_get_project(context), "changed", G_CALLBACK(rebuild), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(context, "commit", G_CALLBACK(ed_matrix_refuses_commit), self, G_CONNECT_SWAPPED);
    rebuild(self);
    return GTK_WIDGET(self);
}

static void start_over(EdMatrix *self) {
    self->row = 0;
    rebuild(self);
    /* The column that was asked for may be out of view. */
    guint lane = 1;
    while (lane < self->lanes->len && !is_named_by_filter(self, ed_matrix_lane(self, lane)))
        lane++;
    ed_matrix_move_to(self, 0, lane < self->lanes->len ? lane : self->lane);
}

void ed_matrix_set_kind(EdMatrix *self, EdTableKind kind) {
    self->kind = kind;
    self->lane = 1;
    start_over(self);
}

EdTableKind ed_matrix_get_kind(EdMatrix *self) {
    return self->kind;
}

void ed_matrix_set_filter(EdMatrix *self, const char *text) {
    g_free(self->filter);
    self->filter = ed_table_fold(text);
    start_over(self);
}
