/* Layers clusters by their links, stacks each layer, and packs the connected parts onto shelves. */
#include "ui/canvas/clusters.h"

#include <math.h>

enum { STACK_GAP = 4, CLUSTER_GAP = 24, PART_GAP = 40, LAYER_PITCH = ED_BOX_WIDTH + ED_CLUSTER_INDENT + 104 };

/* One for each box; only those of heads are used. */
typedef struct Cluster {
    GPtrArray *out, *in; /* wires */
    int size;
    double height;
    int part; /* the lowest head that is connected with it */
    int rank; /* links lead to higher ranks, but for those that close a cycle; 0 until it is visited */
    int layer;
    double wish; /* the y at which its links would be level, or in the first layer an order */
} Cluster;

typedef struct Clusters {
    EdDiagram *diagram;
    const int *heads;
    Cluster *all;
    int count, next_rank;
} Clusters;

static Clusters gather(EdDiagram *diagram, const int *heads) {
    int count = ed_diagram_box_count(diagram);
    Clusters clusters = {diagram, heads, g_new0(Cluster, (gsize)count), count, count};
    for (int i = 0; i < count; i++)
        clusters.all[i] = (Cluster){.out = g_ptr_array_new(), .in = g_ptr_array_new(), .part = ED_NO_BOX};
    for (int i = 0; i < count; i++) {
        clusters.all[heads[i]].size++;
        clusters.all[heads[i]].height += ed_diagram_box(diagram, i)->rect.height + STACK_GAP;
    }
    ED_EACH_WIRE (wire, diagram) {
        g_ptr_array_add(clusters.all[heads[wire->from]].out, wire);
        g_ptr_array_add(clusters.all[wire->to].in, wire);
    }
    return clusters;
}

static void release(Clusters *clusters) {
    for (int i = 0; i < clusters->count; i++) {
        g_ptr_array_unref(clusters->all[i].out);
        g_ptr_array_unref(clusters->all[i].in);
    }
    g_free(clusters->all);
}

static EdWire *wire_at(const GPtrArray *wires, guint index) {
    return wires->pdata[index];
}

void ed_mark_cycles(EdDiagram *diagram, const int *heads, bool (*counts)(const EdWire *wire)) {
    Clusters clusters = gather(diagram, heads);
    int *reached_from = g_new0(int, (gsize)clusters.count); /* the origin, plus one */
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    for (int origin = 0; origin < clusters.count; origin++) {
        g_array_set_size(open, 0);
        if (clusters.all[origin].in->len > 0)
            g_array_append_val(open, origin);
        for (guint i = 0; i < open->len; i++) {
            const GPtrArray *out = clusters.all[g_array_index(open, int, i)].out;
            for (guint w = 0; w < out->len; w++) {
                EdWire *wire = wire_at(out, w);
                if (counts(wire) && wire->to == origin) {
                    wire->faulty = true;
                } else if (counts(wire) && reached_from[wire->to] != origin + 1) {
                    reached_from[wire->to] = origin + 1;
                    g_array_append_val(open, wire->to);
                }
            }
        }
    }
    release(&clusters);
    g_free(reached_from);
}

static void join_part(Cluster *cluster, int part, GPtrArray *members) {
    if (cluster->part == ED_NO_BOX) {
        cluster->part = part;
        g_ptr_array_add(members, cluster);
    }
}

static GPtrArray *collect_part(const Clusters *clusters, int first) {
    GPtrArray *members = g_ptr_array_new();
    join_part(&clusters->all[first], first, members);
    for (guint i = 0; i < members->len; i++) {
        const Cluster *cluster = members->pdata[i];
        for (guint w = 0; w < cluster->out->len; w++)
            join_part(&clusters->all[wire_at(cluster->out, w)->to], first, members);
        for (guint w = 0; w < cluster->in->len; w++)
            join_part(&clusters->all[clusters->heads[wire_at(cluster->in, w)->from]], first, members);
    }
    return members;
}

static void rank_from(Clusters *clusters, Cluster *cluster) {
    if (cluster->rank != 0)
        return;
    cluster->rank = -1;
    for (guint w = cluster->out->len; w-- > 0;)
        rank_from(clusters, &clusters->all[wire_at(cluster->out, w)->to]);
    cluster->rank = clusters->next_rank--;
}

static int compare_ranks(gconstpointer a, gconstpointer b) {
    return (*(Cluster *const *)a)->rank - (*(Cluster *const *)b)->rank;
}

/* What nothing links to stands just before the nearest of its own targets. */
static void pull_forward(const Clusters *clusters, Cluster *cluster) {
    for (guint w = 0; w < cluster->out->len; w++) {
        const Cluster *target = &clusters->all[wire_at(cluster->out, w)->to];
        cluster->layer = w == 0 ? target->layer - 1 : MIN(cluster->layer, target->layer - 1);
        cluster->wish += (double)target->rank / cluster->out->len;
    }
}

static void assign_layers(Clusters *clusters, GPtrArray *members) {
    for (int linked_to = 0; linked_to <= 1; linked_to++)
        for (guint i = 0; i < members->len; i++)
            if ((((Cluster *)members->pdata[i])->in->len > 0) == linked_to)
                rank_from(clusters, members->pdata[i]);
    g_ptr_array_sort(members, compare_ranks);
    for (guint i = 0; i < members->len; i++) {
        const Cluster *cluster = members->pdata[i];
        for (guint w = 0; w < cluster->out->len; w++) {
            Cluster *target = &clusters->all[wire_at(cluster->out, w)->to];
            if (target->rank > cluster->rank)
                target->layer = MAX(target->layer, cluster->layer + 1);
        }
    }
    for (guint i = 0; i < members->len; i++)
        if (((Cluster *)members->pdata[i])->in->len == 0)
            pull_forward(clusters, members->pdata[i]);
}

static void stack(const Clusters *clusters, const Cluster *cluster, EdPoint at) {
    int head = (int)(cluster - clusters->all);
    for (int i = 0; i < cluster->size; i++) {
        EdRect *rect = &ed_diagram_box(clusters->diagram, head + i)->rect;
        rect->x = at.x + (i > 0 ? ED_CLUSTER_INDENT : 0);
        rect->y = at.y;
        at.y += rect->height + STACK_GAP;
    }
}

/* Level with the highest of the boxes in earlier layers that link to it. */
static double level_with_links(const Clusters *clusters, const Cluster *cluster) {
    double top = INFINITY;
    for (guint w = 0; w < cluster->in->len; w++) {
        const EdWire *wire = wire_at(cluster->in, w);
        if (clusters->all[clusters->heads[wire->from]].layer < cluster->layer)
            top = fmin(top, ed_diagram_box(clusters->diagram, wire->from)->rect.y + wire->offset);
    }
    return top;
}

static int compare_places(gconstpointer a, gconstpointer b) {
    const Cluster *first = *(Cluster *const *)a, *second = *(Cluster *const *)b;
    if (first->layer != second->layer)
        return first->layer - second->layer;
    return (first->wish > second->wish) - (first->wish < second->wish);
}

/* Lays a part out from the origin, and returns its size. */
static EdPoint place_part(Clusters *clusters, GPtrArray *members) {
    assign_layers(clusters, members);
    g_ptr_array_sort(members, compare_places);
    EdPoint size = {0};
    for (guint first = 0, end = 0; first < members->len; first = end) {
        int layer = ((Cluster *)members->pdata[first])->layer;
        g_autoptr(GPtrArray) column = g_ptr_array_new();
        for (; end < members->len && ((Cluster *)members->pdata[end])->layer == layer; end++) {
            Cluster *cluster = members->pdata[end];
            cluster->wish = layer > 0 ? level_with_links(clusters, cluster) : cluster->wish;
            g_ptr_array_add(column, cluster);
        }
        g_ptr_array_sort(column, compare_places);
        double y = layer > 0 ? -CLUSTER_GAP / 1.5 : 0; /* room to be level with the upper of several links */
        for (guint i = 0; i < column->len; i++) {
            const Cluster *cluster = column->pdata[i];
            y = layer > 0 && isfinite(cluster->wish) ? fmax(y, cluster->wish) : y;
            stack(clusters, cluster, (EdPoint){layer * LAYER_PITCH, y});
            y += cluster->height + CLUSTER_GAP;
            double right = layer * LAYER_PITCH + ED_BOX_WIDTH + ED_CLUSTER_INDENT;
            size =
                (EdPoint){fmax(size.x, right + (cluster->out->len ? ED_LABEL_ROOM : 0)), fmax(size.y, y - CLUSTER_GAP)};
        }
    }
    return size;
}

typedef struct Part {
    int first;
    EdPoint size;
} Part;

static int compare_widths(gconstpointer a, gconstpointer b) {
    const Part *first = a, *second = b;
    return (first->size.x < second->size.x) - (first->size.x > second->size.x);
}

/* The widest first, on shelves that make the whole about square. */
static void pack(const Clusters *clusters, GArray *parts) {
    double area = 0, shelf_height = 0;
    for (guint i = 0; i < parts->len; i++)
        area += (g_array_index(parts, Part, i).size.x + PART_GAP) * (g_array_index(parts, Part, i).size.y + PART_GAP);
    g_array_sort(parts, compare_widths);
    double width = fmax(g_array_index(parts, Part, 0).size.x, 1.2 * sqrt(area));
    EdPoint *corners = g_new0(EdPoint, (gsize)clusters->count);
    EdPoint at = {0};
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        if (at.x > 0 && at.x + part->size.x > width) {
            at = (EdPoint){0, at.y + shelf_height + CLUSTER_GAP};
            shelf_height = 0;
        }
        corners[part->first] = at;
        at.x += part->size.x + PART_GAP;
        shelf_height = fmax(shelf_height, part->size.y);
    }
    for (int i = 0; i < clusters->count; i++) {
        EdPoint corner = corners[clusters->all[clusters->heads[i]].part];
        ed_diagram_box(clusters->diagram, i)->rect.x += corner.x;
        ed_diagram_box(clusters->diagram, i)->rect.y += corner.y;
    }
    g_free(corners);
}

void ed_layout_clusters(EdDiagram *diagram, const int *heads) {
    Clusters clusters = gather(diagram, heads);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (int i = 0; i < clusters.count; i++)
        if (heads[i] == i && clusters.all[i].part == ED_NO_BOX) {
            g_autoptr(GPtrArray) members = collect_part(&clusters, i);
            Part part = {i, place_part(&clusters, members)};
            g_array_append_val(parts, part);
        }
    if (parts->len > 0)
        pack(&clusters, parts);
    release(&clusters);
}
