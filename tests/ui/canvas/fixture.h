/* What the canvas's tests share: a project with one graph in it, and that graph in a few words. */
#pragma once

#include "ui/canvas/transfer.h"

typedef struct Fixture {
    EdProject *project;
    BkNode *graph;
    char *original, *text;
} Fixture;

/* `xml` is a whole <graph id="g">, or an object or a scene whose first graph is meant. */
Fixture *fixture_new(const char *xml);
void fixture_free(Fixture *fixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, fixture_free)

void fixture_add(Fixture *fixture, const char *path, const char *xml);
BkNode *fixture_node(const Fixture *fixture, const char *id);
GPtrArray *fixture_nodes(const Fixture *fixture, const char *ids); /* with spaces between */

/* These two last until the next call of either. */
const char *fixture_xml(Fixture *fixture);
const char *fixture_flow(Fixture *fixture);

/* "*a>b b>c!d c ~d": each node with its success and failure; * is the start and ~ the cleanup. A generated id is cut
 * down to its element. */
char *flow_of(const BkNode *graph);

/* One undo restores every byte. */
void assert_one_step(Fixture *fixture);
void assert_no_errors(EdProject *project);

/* A graph of `count` nodes with random wires, in which every node leaves a trace in world.trail. Only failures that
 * are tested for lead backwards, and those run out. */
char *random_nodes(GRand *random, int count);
