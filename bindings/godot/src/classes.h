/* The classes that Godot sees, as tables. generate_godot.py writes the tables from beckon.h. */
#pragma once

#include "engine.h"

#include <beckon/link.h>
#include <stddef.h>

enum { GD_MOST_PARAMETERS = 8 };

typedef struct GdCall GdCall;
typedef struct GdBodies GdBodies;

typedef enum GdKind { GD_TEXT, GD_FLAG, GD_INT32, GD_UINT32, GD_UINT64, GD_NUMBER, GD_VECTOR, GD_VALUE } GdKind;

typedef struct GdField {
    const char *name;
    GdKind kind;
    size_t offset;
} GdField;

/* A struct of the header's. One that Beckon fills is a class of records; one that the game fills is a Dictionary. */
typedef struct GdLayout {
    size_t size;
    const GdField *fields; /* up to one without a name */
} GdLayout;

typedef struct GdType {
    GDExtensionVariantType variant; /* NIL: any */
    const char *name;               /* of an object's class, an array's items or an integer's enum; else "" */
} GdType;

typedef struct GdParameter {
    const char *name;
    GdType type;
    int64_t otherwise; /* an optional integer's or flag's default; other types have their own */
} GdParameter;

typedef struct GdMethod {
    const char *name;
    void (*run)(GdCall *call);
    GdType result;
    uint32_t count, required; /* parameters */
    const GdParameter *parameters;
    const GdField *field; /* that it is the getter of */
    bool needs_world;
} GdMethod;

typedef struct GdClass {
    const char *name;
    const GdMethod *methods; /* up to one without a name */
    GdLayout record;
    bool is_static;
    GdString registered;
} GdClass;

typedef struct GdConstant {
    const char *enum_name, *name;
    int64_t value;
    bool is_bit;
} GdConstant;

/* What lies behind an object of any of the classes. A record's struct and texts follow it. */
typedef struct GdInstance {
    GDExtensionObjectPtr object;
    BkLibrary *library;
    BkWorld *world;
    BkListener *listener; /* or null */
    GdVariant distance;   /* a Callable, or null */
    GdBodies *bodies;     /* or null */
    bool calls_scripts;   /* for distances, or by moving nodes */
} GdInstance;

extern GdClass *const gd_classes[];      /* up to null; the first holds the constants */
extern const GdConstant gd_constants[];  /* up to one without a name */
extern const char *const gd_documents[]; /* the class reference, up to null */
extern GdClass gd_class_BeckonLibrary;

GdInstance *gd_instance_new(GdClass *class, size_t more); /* with `more` zeroed bytes behind it */
