/* Warnings about how the packages hang together: what nothing advertises, serves or delivers, and what leads back to
 * itself. Definitions and interactions are the vertices of one graph: a reason leads to what serves it, and an
 * interaction or shared graph to the reasons and graphs that it asks for. */
#include "check/checker.h"

#include <string.h>

#define EVERY_NEED UINT64_MAX

typedef struct Edge {
    uint32_t to;
    const BkNode *node;
    struct Edge *next;
} Edge;

typedef struct Vertex {
    const BkNode *interaction; /* null for a definition */
    const BkEntry *entry;
    Edge *edges;
    /* The needs that it or anything after it may change, as bits. Needs beyond 64 share them, which can only hide a
     * warning. */
    uint64_t delivers, advertises;
    bool delivers_advertised;
    bool is_wanted; /* a need that is advertised or triggers; a reason that is served */
    /* Tarjan's search for components */
    const Edge *untried;
    uint32_t order, lowest, caller, component;
} Vertex;

typedef struct Web {
    BkChecker *checker;
    Vertex *vertices; /* the definitions come first, in their order */
    uint32_t count;
    uint32_t *stack, depth, visited, components;
    uint8_t *need_bits; /* by definition */
} Web;

static const BkEntry *named_by(const Web *web, const BkNode *node, const char *attribute, BkSpace space) {
    return bk_entry_find(web->checker->index, space, bk_node_get(node, attribute));
}

static uint64_t bit_of(const Web *web, const BkEntry *need) {
    return need ? UINT64_C(1) << web->need_bits[need->number] : 0;
}

static void add_edge(Web *web, Vertex *from, uint32_t to, const BkNode *node) {
    Edge *edge = BK_NEW(&web->checker->scratch, Edge);
    *edge = (Edge){to, node, from->edges};
    from->edges = edge;
}

/* Without a target to follow, anything may come of it. */
static void add_edge_to(Web *web, Vertex *from, const BkEntry *to, const BkNode *node) {
    if (to)
        add_edge(web, from, to->number, node);
    else
        from->delivers = EVERY_NEED;
}

static void add_node(Web *web, Vertex *vertex, const BkNode *node) {
    const char *name = node->name;
    if (strcmp(name, "satisfy") == 0) {
        vertex->delivers |= bit_of(web, named_by(web, node, "need", BK_SPACE_NEED));
        vertex->delivers_advertised |= !bk_node_get(node, "need");
    } else if (strcmp(name, "set") == 0) {
        const BkTerm *variable = bk_model_term(web->checker->model, node, "variable");
        if (variable && variable->kind == BK_TERM_FIELD)
            vertex->delivers |= bit_of(web, bk_entry_find(web->checker->index, BK_SPACE_NEED, variable->text));
    } else if (strcmp(name, "call") == 0) {
        add_edge_to(web, vertex, named_by(web, node, "graph", BK_SPACE_GRAPH), node);
    } else if (strcmp(name, "use") == 0) {
        add_edge_to(web, vertex, named_by(web, node, "reason", BK_SPACE_REASON), node);
    } else if (strcmp(name, "push") == 0 || strcmp(name, "find_best") == 0 || strcmp(name, "post") == 0 ||
               strcmp(name, "apply") == 0 || strcmp(name, "send") == 0) {
        vertex->delivers = EVERY_NEED;
    }
}

static void add_interaction(Web *web, const BkEntry *entry, const BkNode *interaction) {
    uint32_t own = web->count++;
    Vertex *vertex = &web->vertices[own];
    *vertex = (Vertex){.interaction = interaction, .entry = entry};
    BK_EACH_CHILD(child, interaction, NULL) {
        BkKindId kind = bk_kind_named(child->name, BK_KIND_INTERACTION);
        const BkEntry *named = kind == BK_KIND_ADVERTISE ? named_by(web, child, "need", BK_SPACE_NEED)
                                                         : named_by(web, child, "reason", BK_SPACE_REASON);
        if (kind == BK_KIND_GRAPH) {
            BK_EACH_CHILD(node, child, NULL) {
                add_node(web, vertex, node);
            }
        } else if (kind == BK_KIND_FIRST || kind == BK_KIND_THEN) {
            add_edge_to(web, vertex, named, child);
        } else if (named && kind) {
            web->vertices[named->number].is_wanted = true;
            if (kind == BK_KIND_SERVE)
                add_edge(web, &web->vertices[named->number], own, child);
            else
                vertex->advertises |= bit_of(web, named);
        }
    }
}

/* Inherited interactions count once, where they are written; those that an amendment replaced do not. */
static void add_layer(Web *web, const BkLayer *layer) {
    const BkEntry *entry = layer->entry;
    for (uint32_t i = 0; entry->is_listed && i < layer->parts.count; i++) {
        const BkPart *part = &layer->parts.items[i];
        const BkPart *current = layer == entry->last ? NULL : bk_parts_find(&entry->parts, part->group, part->key);
        if (current && current->node != part->node)
            continue;
        const BkEntry *need = part->kind == BK_KIND_TRIGGER ? named_by(web, part->node, "need", BK_SPACE_NEED) : NULL;
        if (need)
            web->vertices[need->number].is_wanted = true;
        else if (part->kind == BK_KIND_INTERACTION)
            add_interaction(web, entry, part->node);
        else if (bk_kind_is_node(part->kind))
            add_node(web, &web->vertices[entry->number], part->node);
    }
}

static void warn_of_cycle(Web *web, const Vertex *from, const Edge *edge) {
    const BkDefinition *target = &web->vertices[edge->to].entry->definition;
    const char *own = from->interaction ? bk_node_get(from->interaction, "id") : NULL;
    bk_report(web->checker, BK_CODE_DEPENDENCY_CYCLE,
              bk_spot(edge->node, target->kind == BK_KIND_REASON ? "reason" : "graph"),
              "this closes a cycle: the %s '%s' leads back to '%s%s%.200s'", target->node->name, target->id,
              from->entry->definition.id, own ? "." : "", own ? own : "");
}

/* All that the component leads to is finished by now. */
static void finish_component(Web *web, uint32_t head) {
    uint32_t end = web->depth, component = ++web->components;
    do
        web->vertices[web->stack[--web->depth]].component = component;
    while (web->stack[web->depth] != head);
    uint64_t delivers = 0;
    bool delivers_advertised = false, has_warned = false;
    for (uint32_t i = web->depth; i < end; i++) {
        const Vertex *vertex = &web->vertices[web->stack[i]];
        delivers |= vertex->delivers;
        delivers_advertised |= vertex->delivers_advertised;
        for (const Edge *edge = vertex->edges; edge; edge = edge->next) {
            const Vertex *next = &web->vertices[edge->to];
            delivers |= next->delivers;
            delivers_advertised |= next->delivers_advertised && !next->interaction;
            if (next->component == component && !next->interaction && !has_warned) {
                warn_of_cycle(web, vertex, edge);
                has_warned = true;
            }
        }
    }
    for (uint32_t i = web->depth; i < end; i++) {
        Vertex *vertex = &web->vertices[web->stack[i]];
        vertex->delivers = delivers | (delivers_advertised ? vertex->advertises : 0);
        vertex->delivers_advertised = delivers_advertised && vertex->entry->definition.kind == BK_KIND_SHARED_GRAPH;
    }
}

static void visit(Web *web, uint32_t index, uint32_t caller) {
    Vertex *vertex = &web->vertices[index];
    vertex->order = vertex->lowest = ++web->visited;
    vertex->untried = vertex->edges;
    vertex->caller = caller;
    web->stack[web->depth++] = index;
}

static void lower(Vertex *vertex, uint32_t order) {
    vertex->lowest = order < vertex->lowest ? order : vertex->lowest;
}

static void search_from(Web *web, uint32_t start) {
    visit(web, start, UINT32_MAX);
    for (uint32_t at = start; at != UINT32_MAX;) {
        Vertex *vertex = &web->vertices[at];
        if (vertex->untried) {
            uint32_t to = vertex->untried->to;
            vertex->untried = vertex->untried->next;
            if (!web->vertices[to].order) {
                visit(web, to, at);
                at = to;
            } else if (!web->vertices[to].component) {
                lower(vertex, web->vertices[to].order);
            }
            continue;
        }
        if (vertex->lowest == vertex->order)
            finish_component(web, at);
        at = vertex->caller;
        if (at != UINT32_MAX)
            lower(&web->vertices[at], vertex->lowest);
    }
}

static void warn_of_vertex(Web *web, const Vertex *vertex) {
    const BkDefinition *definition = &vertex->entry->definition;
    BkSpot spot = {.node = definition->node};
    if (definition->kind == BK_KIND_NEED && !vertex->is_wanted)
        bk_report(web->checker, BK_CODE_UNADVERTISED_NEED, spot,
                  "nothing advertises the need '%s', so no agent can look after it", definition->id);
    if (definition->kind == BK_KIND_REASON && !vertex->is_wanted)
        bk_report(web->checker, BK_CODE_UNSERVED_REASON, spot, "nothing serves the reason '%s'", definition->id);
    if (!(vertex->advertises & ~vertex->delivers))
        return;
    BK_EACH_CHILD(advertisement, vertex->interaction, "advertise") {
        const BkEntry *need = named_by(web, advertisement, "need", BK_SPACE_NEED);
        if (bit_of(web, need) & ~vertex->delivers)
            bk_report(web->checker, BK_CODE_UNDELIVERED_ADVERTISEMENT, bk_spot(advertisement, "need"),
                      "this advertises '%s', but the graph never delivers it; add a Satisfy node", need->definition.id);
    }
}

void bk_warn_of_dependencies(BkChecker *checker) {
    const BkIndex *index = checker->index;
    Web web = {checker, .count = checker->model->definitions.count};
    size_t room = web.count;
    for (uint32_t i = 0; i < index->layers.count; i++)
        for (uint32_t k = 0; k < index->layers.items[i]->parts.count; k++)
            room += index->layers.items[i]->parts.items[k].kind == BK_KIND_INTERACTION;
    web.vertices = BK_NEW_ARRAY(&checker->scratch, Vertex, room);
    web.stack = BK_NEW_ARRAY(&checker->scratch, uint32_t, room);
    web.need_bits = BK_NEW_ARRAY(&checker->scratch, uint8_t, web.count);
    for (uint32_t i = 0, needs = 0; i < web.count; i++) {
        web.vertices[i].entry = (const BkEntry *)checker->model->definitions.items[i];
        web.need_bits[i] = (uint8_t)(needs % 64);
        needs += web.vertices[i].entry->definition.kind == BK_KIND_NEED;
    }
    for (uint32_t i = 0; i < index->layers.count; i++)
        add_layer(&web, index->layers.items[i]);
    for (uint32_t i = 0; i < web.count; i++)
        if (!web.vertices[i].order)
            search_from(&web, i);
    for (uint32_t i = 0; i < web.count; i++)
        warn_of_vertex(&web, &web.vertices[i]);
}
