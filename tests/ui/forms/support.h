/* What the tests of the definition pages share. */
#pragma once

#include "ui/harness/harness.h"

/* The window's project. */
EdProject *project(void);

/* The window with a package in it, and without the preview, which would only cost time. */
void open_without_preview(EdProject *opened);
void show_preview(gboolean shown);
void open_reasons(void); /* a copy of tests/cases/reasons */

/* An element by the ids, or else the element names, that lead to it: "object/toilet/use/serve". It must exist. */
BkNode *node_at(const char *path);

/* Goes to that element, and returns it once it is on the screen. */
BkNode *visit(const char *path);

void assert_no_errors(void);

/* Creates a definition with the + of the library. */
BkNode *create_definition(const char *element, const char *name);

/* Opens a picker, types, and takes the best match or the offer of something new. */
void pick(GtkWidget *picker, const char *typed);

/* Adds a node after the selected one with the canvas's palette. */
BkNode *add_node(const char *typed);

void add_named(const char *element, const char *typed); /* a part, with the + of its list */
void fill_field(const char *field, const char *text);
void add_expectation(const char *after, const char *that); /* on a scene's Test tab */

void assert_passes_its_scene(const char *path, const char *scene, guint expectations);

#define assert_attribute(node, attribute, value) g_assert_cmpstr(bk_node_get(node, attribute), ==, value)
