/* Boxes whose children wrap into lines, so that one form suits a narrow inspector and a wide page. */
#include "ui/widgets/flow.h"

enum { WORD_GAP = 6, WORD_LINE_GAP = 4, COLUMN_GAP = 10, COLUMN_LINE_GAP = 10, NARROWEST_COLUMN = 96, WIDE = 4000 };

static const char COLUMNS_CLASS[] = "ed-columns";
static const char SPAN_KEY[] = "ed-span";

typedef struct Flow {
    gboolean in_columns;
    int width, gap;
} Flow;

static GtkWidget *shown_from(GtkWidget *child) {
    while (child && !gtk_widget_should_layout(child))
        child = gtk_widget_get_next_sibling(child);
    return child;
}

static GtkWidget *shown_after(GtkWidget *child) {
    return shown_from(gtk_widget_get_next_sibling(child));
}

static int width_of(const Flow *flow, GtkWidget *child) {
    int least;
    int natural;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &natural, NULL, NULL);
    if (!flow->in_columns)
        return MAX(least, MIN(natural, flow->width));
    int columns = (flow->width + flow->gap) / (NARROWEST_COLUMN + flow->gap);
    columns = columns >= ED_SPAN_ALL ? ED_SPAN_ALL : columns >= 2 ? 2 : 1;
    int pitch = (flow->width + flow->gap) / columns;
    int span = MAX(1, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(child), SPAN_KEY)));
    while (span < columns && span * pitch - flow->gap < least)
        span++;
    return MAX(least, MIN(span, columns) * pitch - flow->gap);
}

static gboolean stretches(const Flow *flow, GtkWidget *child) {
    return !flow->in_columns && gtk_widget_compute_expand(child, GTK_ORIENTATION_HORIZONTAL);
}

/* The child that starts the next line, and how much each stretching child of this line gains. */
static GtkWidget *break_line(const Flow *flow, GtkWidget *first, int *share) {
    int left = flow->width + flow->gap;
    int stretching = 0;
    GtkWidget *child = first;
    for (; child; child = shown_after(child)) {
        int taken = width_of(flow, child) + flow->gap;
        if (taken > left && child != first)
            break;
        left -= taken;
        stretching += stretches(flow, child);
    }
    *share = stretching ? MAX(left, 0) / stretching : 0;
    return child;
}

/* Returns the height of all the lines. */
static int arrange(GtkWidget *box, int width, gboolean place) {
    gboolean in_columns = gtk_widget_has_css_class(box, COLUMNS_CLASS);
    Flow flow = {in_columns, width, in_columns ? COLUMN_GAP : WORD_GAP};
    int line_gap = in_columns ? COLUMN_LINE_GAP : WORD_LINE_GAP;
    int y = 0;
    for (GtkWidget *first = shown_from(gtk_widget_get_first_child(box)), *end; first; first = end) {
        int share;
        end = break_line(&flow, first, &share);
        int height = 0;
        for (GtkWidget *child = first; child != end; child = shown_after(child)) {
            int natural;
            int child_width = width_of(&flow, child) + (stretches(&flow, child) ? share : 0);
            gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, child_width, NULL, &natural, NULL, NULL);
            height = MAX(height, natural);
        }
        int x = 0;
        for (GtkWidget *child = first; place && child != end; child = shown_after(child)) {
            int child_width = width_of(&flow, child) + (stretches(&flow, child) ? share : 0);
            gtk_widget_size_allocate(child, &(GtkAllocation){x, y, child_width, height}, -1);
            x += child_width + flow.gap;
        }
        y += height + line_gap;
    }
    return MAX(y - line_gap, 0);
}

static GtkSizeRequestMode request_mode(GtkWidget *box G_GNUC_UNUSED) {
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *box, GtkOrientation orientation, int for_size, int *least, int *natural,
                    int *least_baseline G_GNUC_UNUSED, int *natural_baseline G_GNUC_UNUSED) {
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        *least = *natural = arrange(box, for_size < 0 ? WIDE : for_size, FALSE);
        return;
    }
    *least = *natural = 0;
    for (GtkWidget *child = shown_from(gtk_widget_get_first_child(box)); child; child = shown_after(child)) {
        int child_least;
        int child_natural;
        gtk_widget_measure(child, orientation, -1, &child_least, &child_natural, NULL, NULL);
        *least = MAX(*least, child_least);
        *natural += child_natural + (*natural ? WORD_GAP : 0);
    }
}

static void allocate(GtkWidget *box, int width, int height G_GNUC_UNUSED, int baseline G_GNUC_UNUSED) {
    arrange(box, width, TRUE);
}

GtkWidget *ed_flow_new(void) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_set_layout_manager(box, gtk_custom_layout_new(request_mode, measure, allocate));
    return box;
}

GtkWidget *ed_columns_new(void) {
    GtkWidget *box = ed_flow_new();
    gtk_widget_add_css_class(box, COLUMNS_CLASS);
    return box;
}

void ed_columns_set_span(GtkWidget *child, int span) {
    g_object_set_data(G_OBJECT(child), SPAN_KEY, GINT_TO_POINTER(span));
    gtk_widget_queue_resize(child);
}
