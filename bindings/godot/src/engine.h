/* Godot's interface, and its Variants. Builds of Godot with double-precision vectors are not supported. */
#pragma once

#include <gdextension_interface.h>
#include <stdbool.h>

#define GD_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

/* All zero is null. Whoever gets one from a function here destroys it, or hands it on. */
typedef struct GdVariant {
    uint64_t opaque[3];
} GdVariant;

/* A String or a StringName. */
typedef struct GdString {
    void *opaque;
} GdString;

typedef struct GdVector {
    float x, y, z;
} GdVector;

#define GD_FUNCTIONS(X)                                                                                                \
    X(ArrayOperatorIndex, array_operator_index)                                                                        \
    X(ArraySetTyped, array_set_typed)                                                                                  \
    X(ClassdbConstructObject2, classdb_construct_object2)                                                              \
    X(ClassdbGetClassTag, classdb_get_class_tag)                                                                       \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                                                   \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                                               \
    X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant)                 \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                                    \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)                                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                             \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                                \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                                   \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                                    \
    X(MemAlloc, mem_alloc)                                                                                             \
    X(MemFree, mem_free)                                                                                               \
    X(MemRealloc, mem_realloc)                                                                                         \
    X(ObjectCastTo, object_cast_to)                                                                                    \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                                           \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                                            \
    X(ObjectGetInstanceId, object_get_instance_id)                                                                     \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                                             \
    X(ObjectSetInstance, object_set_instance)                                                                          \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                                           \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                                       \
    X(PackedFloat64ArrayOperatorIndexConst, packed_float64_array_operator_index_const)                                 \
    X(PackedInt64ArrayOperatorIndexConst, packed_int64_array_operator_index_const)                                     \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)                                 \
    X(PrintError, print_error)                                                                                         \
    X(RefSetObject, ref_set_object)                                                                                    \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                                     \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                              \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                                         \
    X(VariantBooleanize, variant_booleanize)                                                                           \
    X(VariantCall, variant_call)                                                                                       \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                                             \
    X(VariantConstruct, variant_construct)                                                                             \
    X(VariantDestroy, variant_destroy)                                                                                 \
    X(VariantGetKeyed, variant_get_keyed)                                                                              \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                             \
    X(VariantGetType, variant_get_type)                                                                                \
    X(VariantIterGet, variant_iter_get)                                                                                \
    X(VariantIterInit, variant_iter_init)                                                                              \
    X(VariantIterNext, variant_iter_next)                                                                              \
    X(VariantNewCopy, variant_new_copy)                                                                                \
    X(VariantSetKeyed, variant_set_keyed)

typedef struct GdEngine {
#define GD_DECLARE(Type, name) GDExtensionInterface##Type name;
    GD_FUNCTIONS(GD_DECLARE)
#undef GD_DECLARE
    GDExtensionClassLibraryPtr library;
    GDExtensionVariantFromTypeConstructorFunc wrap[GD_TYPE(VARIANT_MAX)];
    GDExtensionTypeFromVariantConstructorFunc unwrap[GD_TYPE(VARIANT_MAX)];
    GDExtensionVariantGetInternalPtrFunc inside[GD_TYPE(VARIANT_MAX)];
    GDExtensionPtrDestructor destroy[GD_TYPE(VARIANT_MAX)]; /* null for plain data */
    GdString size, resize, erase, call, ref_counted;        /* names, while the classes are registered */
} GdEngine;

extern GdEngine gd;

bool gd_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library); /* false if one lacks */

GdString gd_name(const char *text);
void gd_name_free(GdString *name);

GdVariant gd_variant(GDExtensionVariantType type, const void *value);
GdVariant gd_integer(int64_t value);
GdVariant gd_text(const char *text);               /* "" for null */
GdVariant gd_default(GDExtensionVariantType type); /* 0, "", [], null */
void *gd_inside(const GdVariant *variant);         /* its value, in place */

GDExtensionObjectPtr gd_object(const GdVariant *variant); /* of an OBJECT or a NIL; null for one that is freed */

/* As an assignment to a variable of that type would; NIL takes anything. Leaves `to` null if it cannot. */
bool gd_convert(const GdVariant *from, GDExtensionVariantType type, GdVariant *to);

/* Of packed arrays. `items` gets the first, or null; those of a new one, which nothing shares, may be written. */
int64_t gd_packed_items(const GdVariant *packed, const void **items);
GdVariant gd_packed(GDExtensionVariantType type, int64_t count, void **items);

void gd_resize(GdVariant *array, int64_t count);
