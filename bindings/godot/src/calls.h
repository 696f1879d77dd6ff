/* One call from a script: its arguments as C takes them, its result, and its error. */
#pragma once

#include "classes.h"

struct GdCall {
    const GdMethod *method;
    GdInstance *self;
    GdVariant arguments[GD_MOST_PARAMETERS]; /* of the parameters' types */
    GdVariant result;
    BkResult outcome;  /* the first failure */
    bool is_silent;    /* that failure is an answer, and no mistake */
    bool took_integer; /* as a value, which may mean a number or an object */
    bool integer_is_object;
    void **scratch; /* a chain of blocks, freed when the call ends */
    char message[400];
};

/* Godot's two ways to call. */
void gd_call_with_variants(void *method, GDExtensionClassInstancePtr self, const GDExtensionConstVariantPtr *arguments,
                           GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error);
void gd_call_with_values(void *method, GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *arguments,
                         GDExtensionTypePtr result);

GdVariant gd_default_argument(const GdParameter *parameter);
void *gd_scratch(GdCall *call, size_t size);

/* Each returns whether the call has not failed. gd_changed() is for a function that leaves bk_world_error(). */
bool gd_fail(GdCall *call, BkResult result, const char *format, ...);
bool gd_check(GdCall *call, BkResult result);
bool gd_changed(GdCall *call, BkResult result);
