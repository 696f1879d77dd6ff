/* The frame time of a 2,000-node graph: the processor time that it takes to paint, to drag and to edit. */
#include "ui/canvas/dependencies.h"
#include "ui/canvas/edits.h"
#include "ui/canvas/paint.h"
#include "ui/canvas/routing.h"

#include <stdlib.h>
#include <time.h>

enum { NODES = 2000, FRAMES = 41 };

typedef struct Bench {
    EdProject *project;
    const BkNode *graph;
    EdDiagram *diagram;
    EdPainter *painter;
    cairo_surface_t *surface;
    double zoom; /* 0 fits the whole graph */
} Bench;

/* No two nodes read alike. Every fifth is a test whose failure branches off and rejoins, or loops back. */
static char *big_graph(void) {
    GString *xml = g_string_new("<graph id='big'><local id='n' type='number'/>\n");
    for (int i = 0; i < NODES; i++) {
        int next = i % 10 == 3 ? i + 2 : i + 1;
        if (i % 5 == 0)
            g_string_append_printf(xml, "<test id='n%d' that='n > %d and world.hour &lt; 12' else='n%d'", i, i,
                                   i % 10 == 0 ? i + 4 : i - 3);
        else
            g_string_append_printf(xml, "<set id='n%d' variable='n' to='n + %d'", i, i);
        g_string_append_printf(xml, next < NODES ? " next='n%d'/>\n" : "/>\n", next);
    }
    return g_string_free(g_string_append(xml, "</graph>"), FALSE);
}

static double processor_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void paint(const Bench *bench, double zoom, double pan) {
    double width = cairo_image_surface_get_width(bench->surface),
           height = cairo_image_surface_get_height(bench->surface);
    EdRect bounds = ed_diagram_bounds(bench->diagram);
    EdPoint centre = ed_rect_centre(bounds);
    zoom = zoom > 0 ? zoom : MIN(width / bounds.width, height / bounds.height);
    EdRect visible = {centre.x - (width / 2 - pan) / zoom, centre.y - height / 2 / zoom, width / zoom, height / zoom};
    cairo_t *cr = cairo_create(bench->surface);
    ed_painter_paint(bench->painter, cr, bench->diagram, &ED_OVERLAY_NONE, visible, zoom);
    cairo_destroy(cr);
}

static void pan_frame(Bench *bench, int frame) {
    paint(bench, bench->zoom, bench->zoom > 0 ? 8 * frame : frame);
}

static void zoom_frame(Bench *bench, int frame) {
    paint(bench, 1.2 - 0.9 * frame / FRAMES, 0);
}

static void far_zoom_frame(Bench *bench, int frame) {
    paint(bench, ED_DETAIL_ZOOM + 0.1 * frame / FRAMES, 0);
}

static void drag_frame(Bench *bench, int frame G_GNUC_UNUSED) {
    ed_diagram_box(bench->diagram, NODES / 2)->selected = true;
    ed_route_move_selection(bench->diagram, (EdPoint){ED_GRID, 0});
    ed_diagram_wire_under(bench->diagram, ed_diagram_box(bench->diagram, NODES / 2)->rect, NODES / 2);
    paint(bench, bench->zoom, 0);
}

static void redraw(Bench *bench) {
    g_autoptr(EdDiagram) earlier = bench->diagram;
    bench->diagram = ed_graph_draw(bench->graph, earlier);
    paint(bench, bench->zoom, 0);
}

static void type_frame(Bench *bench, int frame) {
    ed_project_set_number(bench->project, ed_diagram_box(bench->diagram, 1)->node, "to", frame);
    redraw(bench);
}

static void rewire_frame(Bench *bench, int frame) {
    ed_project_set(bench->project, ed_diagram_box(bench->diagram, 5)->node, "else", frame % 2 ? "n1" : "n3");
    redraw(bench);
}

/* The worst that the router meets in practice: hundreds of wires into one box. */
static void lead_failures_to_one_node(Bench *bench) {
    ed_project_begin(bench->project, "Rewire", NULL);
    BK_EACH_CHILD(node, bench->graph, "test") {
        ed_project_set(bench->project, node, "else", "n1010");
    }
    ed_project_end(bench->project);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(Bench *bench, const char *title, void (*run)(Bench *bench, int frame), double zoom) {
    static const int panes[][2] = {{800, 600}, {1920, 1080}};
    g_print("%-34s", title);
    for (size_t pane = 0; pane < G_N_ELEMENTS(panes); pane++) {
        bench->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, panes[pane][0], panes[pane][1]);
        bench->diagram = ed_graph_draw(bench->graph, NULL);
        bench->zoom = zoom;
        double times[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            double start = processor_milliseconds();
            run(bench, frame);
            times[frame] = processor_milliseconds() - start;
        }
        qsort(times, FRAMES, sizeof *times, compare_times);
        g_print("%9.1f %6.1f", times[FRAMES / 2], times[FRAMES * 95 / 100]);
        ed_diagram_free(bench->diagram);
        cairo_surface_destroy(bench->surface);
    }
    g_print("\n");
}

/* 2,000 objects, each serving one of 200 reasons and asking for two others. */
static void measure_dependencies(void) {
    g_autoptr(EdProject) project = ed_project_new("links");
    ed_project_begin(project, "Fill", NULL);
    for (int i = 0; i < NODES; i++) {
        g_autofree char *path = g_strdup_printf("o%d.xml", i);
        g_autofree char *reason = g_strdup_printf("r%d", i);
        g_autofree char *xml =
            g_strdup_printf("<object id='o%d'><interaction id='use'><serve reason='r%d' priority='1'/>"
                            "<first reason='r%d'/><then reason='r0'/></interaction></object>",
                            i, i % 200, i % 200 / 4);
        ed_project_set_document(project, path, xml, strlen(xml));
        if (i < 200)
            ed_project_add_definition(project, "reason", reason);
    }
    ed_project_end(project);
    const BkModel *model = ed_project_get_model(project);
    EdDependencyCounts counts;
    double start = processor_milliseconds();
    g_autoptr(EdDiagram) diagram = ed_dependencies_draw(model, true, &counts);
    g_print("Laying out %d dependencies: %.0f ms\n", ed_diagram_wire_count(diagram), processor_milliseconds() - start);
}

int main(void) {
    g_autoptr(EdProject) project = ed_project_new("bench");
    g_autofree char *xml = big_graph();
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Cantarell");
    Bench bench = {.project = project,
                   .graph = ed_project_set_document(project, "big.xml", xml, strlen(xml))->root,
                   .painter = ed_painter_new(font)};
    g_print("%d nodes, ms a frame %29s %15s\n%34s%s%s\n", NODES, "800x600", "1920x1080", "", "   median    95%",
            "   median    95%");
    measure(&bench, "Panning at 100%", pan_frame, 1);
    measure(&bench, "Panning, as far out as text shows", pan_frame, ED_DETAIL_ZOOM);
    measure(&bench, "Zooming near there", far_zoom_frame, 1);
    measure(&bench, "Panning, the whole graph in sight", pan_frame, 0);
    measure(&bench, "Zooming from 120% to 30%", zoom_frame, 1);
    measure(&bench, "Dragging a node", drag_frame, 1);
    measure(&bench, "Typing in a node's field", type_frame, 1);
    measure(&bench, "Rewiring, with layout and routing", rewire_frame, 1);
    lead_failures_to_one_node(&bench);
    measure(&bench, "Panning, 400 wires into one node", pan_frame, 1);
    measure(&bench, "Rewiring there", rewire_frame, 1);
    ed_painter_free(bench.painter);
    measure_dependencies();
    return 0;
}
