/* The header's values and structs, from Variants and to them. */
#include "values.h"

#include <string.h>

static const struct {
    GDExtensionVariantType type;
    const char *words;
} KINDS[] = {
    [GD_TEXT] = {GD_TYPE(STRING), "a String"},
    [GD_FLAG] = {GD_TYPE(BOOL), "a bool"},
    [GD_INT32] = {GD_TYPE(INT), "an int of 32 bits"},
    [GD_UINT32] = {GD_TYPE(INT), "an int of 32 bits, from 0"},
    [GD_UINT64] = {GD_TYPE(INT), "an int"},
    [GD_NUMBER] = {GD_TYPE(FLOAT), "a float"},
    [GD_VECTOR] = {GD_TYPE(VECTOR3), "a Vector3"},
    [GD_VALUE] = {GD_TYPE(NIL), "a float, a bool, a String or an object's id"},
};

static const char *copy_text(GdCall *call, const void *string) {
    GDExtensionInt length = gd.string_to_utf8_chars(string, NULL, 0);
    char *text = gd_scratch(call, (size_t)length + 1);
    gd.string_to_utf8_chars(string, text, length);
    text[length] = '\0';
    return text;
}

static bool read_variant(GdCall *call, const GdVariant *from, GdKind kind, void *to);

static bool read_any_value(GdCall *call, const GdVariant *from, BkValue *value) {
    GDExtensionVariantType type = gd.variant_get_type(from);
    call->took_integer |= type == GD_TYPE(INT);
    *value = (BkValue){.type = type == GD_TYPE(BOOL)                             ? BK_FLAG
                               : type == GD_TYPE(INT) && call->integer_is_object ? BK_OBJECT
                               : type == GD_TYPE(INT) || type == GD_TYPE(FLOAT)  ? BK_NUMBER
                                                                                 : BK_TEXT};
    return value->type == BK_FLAG     ? read_variant(call, from, GD_FLAG, &value->flag)
           : value->type == BK_OBJECT ? read_variant(call, from, GD_UINT64, &value->object)
           : value->type == BK_NUMBER ? read_variant(call, from, GD_NUMBER, &value->number)
                                      : read_variant(call, from, GD_TEXT, (void *)&value->text);
}

/* From a value of the kind's own type. */
static bool read_plain(GdCall *call, const void *from, GdKind kind, void *to) {
    const int64_t *integer = from;
    const GdVector *vector = from;
    if (kind == GD_TEXT)
        *(const char **)to = copy_text(call, from);
    else if (kind == GD_FLAG)
        *(BkBool *)to = *(const bool *)from;
    else if (kind == GD_VECTOR)
        *(BkVector *)to = (BkVector){vector->x, vector->y, vector->z};
    else if (kind == GD_INT32 && *integer >= INT32_MIN && *integer <= INT32_MAX)
        *(int32_t *)to = (int32_t)*integer;
    else if (kind == GD_UINT32 && *integer >= 0 && *integer <= UINT32_MAX)
        *(uint32_t *)to = (uint32_t)*integer;
    else if (kind == GD_UINT64 || kind == GD_NUMBER)
        memcpy(to, from, sizeof *integer);
    else
        return false;
    return true;
}

static bool read_variant(GdCall *call, const GdVariant *from, GdKind kind, void *to) {
    if (kind == GD_VALUE)
        return read_any_value(call, from, to);
    if (kind == GD_TEXT && gd.variant_get_type(from) == GD_TYPE(NIL)) {
        *(const char **)to = NULL;
        return true;
    }
    GdVariant converted;
    bool is_read = gd_convert(from, KINDS[kind].type, &converted) && read_plain(call, gd_inside(&converted), kind, to);
    gd.variant_destroy(&converted);
    return is_read;
}

void gd_read(GdCall *call, uint32_t index, GdKind kind, void *to) {
    if (!read_variant(call, &call->arguments[index], kind, to))
        gd_fail(call, BK_ERROR_ARGUMENT, "'%s' takes %s", call->method->parameters[index].name, KINDS[kind].words);
}

const BkValue *gd_read_value(GdCall *call, uint32_t index) {
    if (gd.variant_get_type(&call->arguments[index]) == GD_TYPE(NIL))
        return NULL;
    BkValue *value = gd_scratch(call, sizeof *value);
    gd_read(call, index, GD_VALUE, value);
    return value;
}

static void read_field(GdCall *call, const GdLayout *layout, const char *name, const GdVariant *value, void *to) {
    const GdField *field = layout->fields;
    while (field->name && strcmp(field->name, name) != 0)
        field++;
    if (!field->name)
        gd_fail(call, BK_ERROR_ARGUMENT, "The Dictionary has an unknown key, '%s'", name);
    else if (!read_variant(call, value, field->kind, (char *)to + field->offset))
        gd_fail(call, BK_ERROR_ARGUMENT, "The key '%s' takes %s", name, KINDS[field->kind].words);
}

void gd_read_struct(GdCall *call, uint32_t index, const GdLayout *layout, void *to, const char *other,
                    GdVariant *other_value) {
    const GdVariant *dictionary = &call->arguments[index];
    GdVariant place, key, value;
    GDExtensionBool is_valid;
    for (bool has_key = gd.variant_iter_init(dictionary, &place, &is_valid); has_key;
         has_key = gd.variant_iter_next(dictionary, &place, &is_valid)) {
        gd.variant_iter_get(dictionary, &place, &key, &is_valid);
        gd.variant_get_keyed(dictionary, &key, &value, &is_valid);
        const char *name = NULL;
        if (!read_variant(call, &key, GD_TEXT, (void *)&name) || !name)
            gd_fail(call, BK_ERROR_ARGUMENT, "The Dictionary has a key that is no String");
        else if (other && strcmp(name, other) == 0)
            gd.variant_new_copy(other_value, &value);
        else
            read_field(call, layout, name, &value, to);
        gd.variant_destroy(&key);
        gd.variant_destroy(&value);
    }
    gd.variant_destroy(&place);
}

static GdVariant write_any_value(const BkValue *value) {
    return value->type == BK_NUMBER   ? gd_write(GD_NUMBER, &value->number)
           : value->type == BK_FLAG   ? gd_write(GD_FLAG, &value->flag)
           : value->type == BK_TEXT   ? gd_text(value->text)
           : value->type == BK_OBJECT ? gd_write(GD_UINT64, &value->object)
                                      : (GdVariant){0};
}

GdVariant gd_write(GdKind kind, const void *from) {
    const BkVector *vector = from;
    switch (kind) {
    case GD_TEXT:
        return gd_text(*(const char *const *)from);
    case GD_FLAG:
        return gd_variant(GD_TYPE(BOOL), &(bool){*(const BkBool *)from});
    case GD_INT32:
        return gd_integer(*(const int32_t *)from);
    case GD_UINT32:
        return gd_integer(*(const uint32_t *)from);
    case GD_VECTOR:
        return gd_variant(GD_TYPE(VECTOR3), &(GdVector){(float)vector->x, (float)vector->y, (float)vector->z});
    case GD_VALUE:
        return write_any_value(from);
    default:
        return gd_variant(KINDS[kind].type, from);
    }
}

/* Null if the field has no text. */
static const char **text_of(const GdField *field, const void *record) {
    size_t offset = field->offset + (field->kind == GD_VALUE ? offsetof(BkValue, text) : 0);
    const char **text = (const char **)((char *)record + offset);
    return (field->kind == GD_TEXT || field->kind == GD_VALUE) && *text ? text : NULL;
}

GdVariant gd_record(GdClass *class, const void *from) {
    size_t size = class->record.size;
    for (const GdField *field = class->record.fields; field->name; field++)
        size += text_of(field, from) ? strlen(*text_of(field, from)) + 1 : 0;
    GdInstance *instance = gd_instance_new(class, size);
    char *end = (char *)memcpy(instance + 1, from, class->record.size) + class->record.size;
    for (const GdField *field = class->record.fields; field->name; field++) {
        const char **text = text_of(field, instance + 1);
        if (!text)
            continue;
        size_t length = strlen(*text) + 1;
        *text = memcpy(end, *text, length);
        end += length;
    }
    return gd_variant(GD_TYPE(OBJECT), &instance->object);
}

void gd_get_member(GdCall *call) {
    const GdField *field = call->method->field;
    call->result = gd_write(field->kind, (const char *)(call->self + 1) + field->offset);
}

void gd_begin_list(GdCall *call, GdClass *class) {
    call->result = gd_default(GD_TYPE(ARRAY));
    gd.array_set_typed(gd_inside(&call->result), GD_TYPE(OBJECT), &class->registered, &(GdVariant){0});
}

void gd_append(GdCall *call, GdClass *class, uint32_t index, const void *from) {
    gd_resize(&call->result, (int64_t)index + 1);
    *(GdVariant *)gd.array_operator_index(gd_inside(&call->result), index) = gd_record(class, from);
}
