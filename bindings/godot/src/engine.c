/* Godot's interface, and its Variants. */
#include "engine.h"

GdEngine gd;

bool gd_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool has_all = true;
#define GD_FIND(Type, name) has_all &= (gd.name = (GDExtensionInterface##Type)(void (*)(void))find(#name)) != NULL;
    GD_FUNCTIONS(GD_FIND)
    gd.library = library;
    for (GDExtensionVariantType type = GD_TYPE(BOOL); has_all && type < GD_TYPE(VARIANT_MAX); type++) {
        gd.wrap[type] = gd.get_variant_from_type_constructor(type);
        gd.unwrap[type] = gd.get_variant_to_type_constructor(type);
        gd.inside[type] = gd.variant_get_ptr_internal_getter(type);
        gd.destroy[type] = gd.variant_get_ptr_destructor(type);
    }
    return has_all;
}

GdString gd_name(const char *text) {
    GdString name;
    gd.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void gd_name_free(GdString *name) {
    gd.destroy[GD_TYPE(STRING_NAME)](name);
}

GdVariant gd_variant(GDExtensionVariantType type, const void *value) {
    GdVariant variant = {0};
    if (value && type == GD_TYPE(NIL))
        gd.variant_new_copy(&variant, value);
    else if (value)
        gd.wrap[type](&variant, (void *)value);
    return variant;
}

GdVariant gd_integer(int64_t value) {
    return gd_variant(GD_TYPE(INT), &value);
}

GdVariant gd_text(const char *text) {
    GdString string;
    gd.string_new_with_utf8_chars(&string, text ? text : "");
    GdVariant variant = gd_variant(GD_TYPE(STRING), &string);
    gd.destroy[GD_TYPE(STRING)](&string);
    return variant;
}

GdVariant gd_default(GDExtensionVariantType type) {
    GdVariant variant = {0};
    if (type != GD_TYPE(NIL) && type != GD_TYPE(OBJECT))
        gd.variant_construct(type, &variant, NULL, 0, &(GDExtensionCallError){0});
    return variant;
}

void *gd_inside(const GdVariant *variant) {
    return gd.inside[gd.variant_get_type(variant)]((void *)variant);
}

GDExtensionObjectPtr gd_object(const GdVariant *variant) {
    return gd.variant_booleanize(variant) ? *(GDExtensionObjectPtr *)gd_inside(variant) : NULL;
}

bool gd_convert(const GdVariant *from, GDExtensionVariantType type, GdVariant *to) {
    GDExtensionVariantType own = gd.variant_get_type(from);
    GDExtensionCallError error = {0};
    *to = (GdVariant){0};
    if (type == own || type == GD_TYPE(NIL))
        gd.variant_new_copy(to, from);
    else if (!gd.variant_can_convert_strict(own, type))
        return false;
    else if (type != GD_TYPE(OBJECT))
        gd.variant_construct(type, to, (GDExtensionConstVariantPtr[]){from}, 1, &error);
    return error.error == GDEXTENSION_CALL_OK;
}

int64_t gd_packed_items(const GdVariant *packed, const void **items) {
    GdVariant size;
    gd.variant_call((void *)packed, &gd.size, NULL, 0, &size, &(GDExtensionCallError){0});
    int64_t count = *(int64_t *)gd_inside(&size);
    GDExtensionVariantType type = gd.variant_get_type(packed);
    const void *array = gd_inside(packed);
    if (!count)
        *items = NULL;
    else if (type == GD_TYPE(PACKED_BYTE_ARRAY))
        *items = gd.packed_byte_array_operator_index_const(array, 0);
    else if (type == GD_TYPE(PACKED_INT64_ARRAY))
        *items = gd.packed_int64_array_operator_index_const(array, 0);
    else if (type == GD_TYPE(PACKED_FLOAT64_ARRAY))
        *items = gd.packed_float64_array_operator_index_const(array, 0);
    else
        *items = gd.packed_vector3_array_operator_index_const(array, 0);
    return count;
}

void gd_resize(GdVariant *array, int64_t count) {
    GdVariant size = gd_integer(count), result;
    gd.variant_call(array, &gd.resize, (GDExtensionConstVariantPtr[]){&size}, 1, &result, &(GDExtensionCallError){0});
}

GdVariant gd_packed(GDExtensionVariantType type, int64_t count, void **items) {
    GdVariant packed = gd_default(type);
    gd_resize(&packed, count);
    gd_packed_items(&packed, (const void **)items);
    return packed;
}
