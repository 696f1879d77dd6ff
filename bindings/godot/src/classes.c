/* Registers the classes with Godot, and makes and frees their objects. */
#include "bodies.h"

#include <string.h>

enum { HINT_ARRAY_TYPE = 31, USAGE_DEFAULT = 6, USAGE_ENUM = 1 << 16, USAGE_ANY = 1 << 17 };

static GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load_document;

GdInstance *gd_instance_new(GdClass *class, size_t more) {
    GdInstance *instance = memset(gd.mem_alloc(sizeof *instance + more), 0, sizeof *instance + more);
    instance->object = gd.classdb_construct_object2(&gd.ref_counted);
    gd.object_set_instance(instance->object, &class->registered, instance);
    if (class == &gd_class_BeckonLibrary) {
        instance->library = bk_library_create(NULL);
        gd.object_set_instance_binding(instance->object, gd.library, instance,
                                       &(GDExtensionInstanceBindingCallbacks){0});
    }
    return instance;
}

/* Neither RefCounted nor these classes listen for the notification that follows construction. */
static GDExtensionObjectPtr create(void *class, GDExtensionBool notifies) {
    (void)notifies;
    return gd_instance_new(class, ((GdClass *)class)->record.size)->object;
}

static void destroy(void *class, GDExtensionClassInstancePtr data) {
    (void)class;
    GdInstance *instance = data;
    gd_bodies_free(instance->bodies);
    bk_listener_destroy(instance->listener, instance->world);
    bk_world_destroy(instance->world);
    bk_library_destroy(instance->library);
    gd.variant_destroy(&instance->distance);
    gd.mem_free(instance);
}

typedef struct Described {
    GdString name, class_name, hint;
} Described;

static GDExtensionPropertyInfo describe(Described *texts, const char *name, GdType type) {
    bool is_array = type.variant == GD_TYPE(ARRAY);
    texts->name = gd_name(name);
    texts->class_name = gd_name(is_array ? "" : type.name);
    gd.string_new_with_utf8_chars(&texts->hint, is_array ? type.name : "");
    uint32_t usage = type.variant == GD_TYPE(NIL)                 ? USAGE_ANY
                     : type.variant == GD_TYPE(INT) && *type.name ? USAGE_ENUM
                                                                  : 0;
    return (GDExtensionPropertyInfo){type.variant,       &texts->name,
                                     &texts->class_name, is_array ? HINT_ARRAY_TYPE : 0,
                                     &texts->hint,       USAGE_DEFAULT | usage};
}

static void forget(Described *texts) {
    gd_name_free(&texts->name);
    gd_name_free(&texts->class_name);
    gd.destroy[GD_TYPE(STRING)](&texts->hint);
}

static void register_member(GdClass *class, const GdMethod *getter, GdString *getter_name) {
    Described texts;
    GDExtensionPropertyInfo info = describe(&texts, getter->field->name, getter->result);
    GdString no_setter = gd_name("");
    gd.classdb_register_extension_class_property(gd.library, &class->registered, &info, &no_setter, getter_name);
    gd_name_free(&no_setter);
    forget(&texts);
}

static void register_method(GdClass *class, const GdMethod *method) {
    Described texts[GD_MOST_PARAMETERS], result_texts;
    GDExtensionPropertyInfo parameters[GD_MOST_PARAMETERS], result = describe(&result_texts, "", method->result);
    GDExtensionClassMethodArgumentMetadata none[GD_MOST_PARAMETERS] = {0};
    GdVariant defaults[GD_MOST_PARAMETERS];
    GDExtensionVariantPtr pointers[GD_MOST_PARAMETERS];
    for (uint32_t i = 0; i < method->count; i++) {
        parameters[i] = describe(&texts[i], method->parameters[i].name, method->parameters[i].type);
        defaults[i] = gd_default_argument(&method->parameters[i]);
        pointers[i] = &defaults[i];
    }
    GdString name = gd_name(method->name);
    gd.classdb_register_extension_class_method(
        gd.library, &class->registered,
        &(GDExtensionClassMethodInfo){.name = &name,
                                      .method_userdata = (void *)method,
                                      .call_func = gd_call_with_variants,
                                      .ptrcall_func = gd_call_with_values,
                                      .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                                                      (class->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0),
                                      .has_return_value = true,
                                      .return_value_info = &result,
                                      .argument_count = method->count,
                                      .arguments_info = parameters,
                                      .arguments_metadata = none,
                                      .default_argument_count = method->count - method->required,
                                      .default_arguments = pointers + method->required});
    if (method->field)
        register_member(class, method, &name);
    gd_name_free(&name);
    forget(&result_texts);
    for (uint32_t i = 0; i < method->count; i++) {
        forget(&texts[i]);
        gd.variant_destroy(&defaults[i]);
    }
}

static void register_constants(GdClass *class) {
    for (const GdConstant *constant = gd_constants; constant->name; constant++) {
        GdString enum_name = gd_name(constant->enum_name), name = gd_name(constant->name);
        gd.classdb_register_extension_class_integer_constant(gd.library, &class->registered, &enum_name, &name,
                                                             constant->value, constant->is_bit);
        gd_name_free(&enum_name);
        gd_name_free(&name);
    }
}

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    for (size_t i = 0; level == GDEXTENSION_INITIALIZATION_EDITOR && load_document && gd_documents[i]; i++)
        load_document(gd_documents[i]);
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    gd.size = gd_name("size");
    gd.resize = gd_name("resize");
    gd.erase = gd_name("erase");
    gd.call = gd_name("call");
    gd.ref_counted = gd_name("RefCounted");
    for (GdClass *const *each = gd_classes; *each; each++) {
        (*each)->registered = gd_name((*each)->name);
        gd.classdb_register_extension_class4(gd.library, &(*each)->registered, &gd.ref_counted,
                                             &(GDExtensionClassCreationInfo4){.is_exposed = true,
                                                                              .is_abstract = (*each)->is_static,
                                                                              .create_instance_func = create,
                                                                              .free_instance_func = destroy,
                                                                              .class_userdata = *each});
    }
    register_constants(gd_classes[0]);
    for (GdClass *const *each = gd_classes; *each; each++)
        for (const GdMethod *method = (*each)->methods; method->name; method++)
            register_method(*each, method);
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    for (GdClass *const *each = gd_classes; *each; each++) {
        gd.classdb_unregister_extension_class(gd.library, &(*each)->registered);
        gd_name_free(&(*each)->registered);
    }
    gd_name_free(&gd.size);
    gd_name_free(&gd.resize);
    gd_name_free(&gd.erase);
    gd_name_free(&gd.call);
    gd_name_free(&gd.ref_counted);
}

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    GDExtensionBool beckon_godot_start(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                       GDExtensionInitialization *initialization) {
    if (!gd_connect(find, library))
        return false;
    load_document = (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)(void (*)(void))find(
        "editor_help_load_xml_from_utf8_chars");
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return true;
}
