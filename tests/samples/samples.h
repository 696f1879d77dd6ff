/* The sample packages, for the tests that run on each of them. */
#pragma once

#include <beckon/beckon.h>
#include <glib.h>

typedef struct Sample {
    const char *name;
    const char *base; /* the sample that it is an add-on to, or null */
} Sample;

const Sample *sample_at(guint index); /* null past the last */
char *sample_folder(const char *name);

/* A linked library of the sample, after its base. Any error fails the test. */
BkLibrary *sample_load(const Sample *sample);

/* A world that starts from the package's own scene. */
BkWorld *sample_start(BkLibrary *library, guint64 seed);

/* The state of a live object, and all live objects (BkObjectId), oldest first. */
BkObjectInfo sample_object(const BkWorld *world, BkObjectId object);
GArray *sample_objects(const BkWorld *world);

/* Adds /samples/NAME/`behaviour` for every sample. */
void add_sample_tests(const char *behaviour, void (*test)(gconstpointer sample));
