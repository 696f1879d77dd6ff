/* One call from a script. A mistake is printed as Godot prints its own, and gives an Error or the result's default. */
#include "calls.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Godot's Error, for each of BkResults. */
static const int64_t ERRORS[] = {
    [BK_OK] = 0,
    [BK_ERROR_ARGUMENT] = 31, /* ERR_INVALID_PARAMETER */
    [BK_ERROR_STALE] = 33,    /* ERR_DOES_NOT_EXIST */
    [BK_ERROR_NAME] = 33,     /* ERR_DOES_NOT_EXIST */
    [BK_ERROR_TYPE] = 30,     /* ERR_INVALID_DATA */
    [BK_ERROR_CONTENT] = 43,  /* ERR_PARSE_ERROR */
    [BK_ERROR_FILE] = 14,     /* ERR_FILE_CANT_READ */
    [BK_ERROR_SAVE] = 16,     /* ERR_FILE_CORRUPT */
    [BK_ERROR_STATE] = 3,     /* ERR_UNCONFIGURED */
    [BK_ERROR_MEMORY] = 6,    /* ERR_OUT_OF_MEMORY */
    [BK_ERROR_LIMIT] = 5,     /* ERR_PARAMETER_RANGE_ERROR */
    [BK_ERROR_REFUSED] = 2,   /* ERR_UNAVAILABLE */
};

void *gd_scratch(GdCall *call, size_t size) {
    void **block = gd.mem_alloc(sizeof *block + size);
    *block = call->scratch;
    call->scratch = block;
    return block + 1;
}

bool gd_fail(GdCall *call, BkResult result, const char *format, ...) {
    if (call->outcome)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->message, sizeof call->message, format, arguments);
    va_end(arguments);
    call->outcome = result;
    call->is_silent = result == BK_ERROR_REFUSED;
    return false;
}

bool gd_check(GdCall *call, BkResult result) {
    BkDiagnostic problem;
    bool has_problems = result == BK_ERROR_CONTENT || result == BK_ERROR_FILE;
    for (uint32_t i = 0; has_problems && bk_library_diagnostic(call->self->library, i, &problem, sizeof problem); i++)
        if (problem.is_error)
            return gd_fail(call, result, "%s:%u: %s", problem.file, problem.line, problem.message);
    return result ? gd_fail(call, result, "%s", bk_result_text(result)) : !call->outcome;
}

bool gd_changed(GdCall *call, BkResult result) {
    return result ? gd_fail(call, result, "%s", bk_world_error(call->self->world)) : !call->outcome;
}

GdVariant gd_default_argument(const GdParameter *parameter) {
    GDExtensionVariantType type = parameter->type.variant;
    if (type == GD_TYPE(BOOL))
        return gd_variant(type, &(bool){parameter->otherwise});
    return type == GD_TYPE(INT) ? gd_integer(parameter->otherwise) : gd_default(type);
}

/* Only Beckon knows whether it wants a number or an object. A call that fails has changed nothing. */
static void try_as_object(GdCall *call) {
    GdCall again = *call;
    again.outcome = BK_OK;
    again.integer_is_object = true;
    call->method->run(&again);
    call->scratch = again.scratch;
    if (again.outcome != BK_ERROR_TYPE)
        *call = again;
}

static void run(GdCall *call) {
    const GdMethod *method = call->method;
    if (method->needs_world && !call->self->world)
        gd_fail(call, BK_ERROR_STATE, "The simulation has no world: call create() first");
    else
        method->run(call);
    if (call->outcome == BK_ERROR_TYPE && call->took_integer)
        try_as_object(call);
    if (call->outcome && !call->is_silent) {
        char line[sizeof call->message + 80];
        snprintf(line, sizeof line, "Beckon, in %s(): %s", method->name, call->message);
        gd.print_error(line, method->name, "beckon", 0, false);
    }
    if (strcmp(method->result.name, "Error") == 0)
        call->result = gd_integer((size_t)call->outcome < sizeof ERRORS / sizeof *ERRORS ? ERRORS[call->outcome] : 1);
    else if (gd.variant_get_type(&call->result) == GD_TYPE(NIL))
        call->result = gd_default(method->result.variant);
}

static void begin(GdCall *call, const GdMethod *method, GdInstance *self) {
    memset(call, 0, offsetof(GdCall, message));
    call->method = method;
    call->self = self;
}

/* A script may drop the last reference to the simulation that is calling it. */
static void run_and_end(GdCall *call) {
    bool is_at_risk = call->method->needs_world && call->self->calls_scripts;
    GdVariant held = is_at_risk ? gd_variant(GD_TYPE(OBJECT), &call->self->object) : (GdVariant){0};
    run(call);
    for (uint32_t i = 0; i < call->method->count; i++)
        gd.variant_destroy(&call->arguments[i]);
    for (void **block = call->scratch, **next; block; block = next) {
        next = *block;
        gd.mem_free(block);
    }
    gd.variant_destroy(&held);
}

void gd_call_with_variants(void *method, GDExtensionClassInstancePtr self, const GDExtensionConstVariantPtr *arguments,
                           GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error) {
    GdCall call;
    begin(&call, method, self);
    const GdParameter *parameters = call.method->parameters;
    if (count < call.method->required || count > call.method->count) {
        bool is_short = count < call.method->required;
        *error = (GDExtensionCallError){is_short ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                 : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                                        0, (int32_t)(is_short ? call.method->required : call.method->count)};
        return;
    }
    for (uint32_t i = 0; i < call.method->count; i++)
        if (i >= count) {
            call.arguments[i] = gd_default_argument(&parameters[i]);
        } else if (!gd_convert(arguments[i], parameters[i].type.variant, &call.arguments[i])) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, (int32_t)i,
                                            (int32_t)parameters[i].type.variant};
            while (i--)
                gd.variant_destroy(&call.arguments[i]);
            return;
        }
    run_and_end(&call);
    error->error = GDEXTENSION_CALL_OK;
    *(GdVariant *)result = call.result;
}

/* `result` holds a value of its type already. */
void gd_call_with_values(void *method, GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *arguments,
                         GDExtensionTypePtr result) {
    GdCall call;
    begin(&call, method, self);
    for (uint32_t i = 0; i < call.method->count; i++)
        call.arguments[i] = gd_variant(call.method->parameters[i].type.variant, arguments[i]);
    run_and_end(&call);
    GDExtensionVariantType type = call.method->result.variant;
    if (type == GD_TYPE(NIL)) {
        gd.variant_destroy(result);
        gd.variant_new_copy(result, &call.result);
    } else if (type == GD_TYPE(OBJECT)) {
        bool is_null = gd.variant_get_type(&call.result) == GD_TYPE(NIL);
        gd.ref_set_object(result, is_null ? NULL : *(GDExtensionObjectPtr *)gd_inside(&call.result));
    } else {
        if (gd.destroy[type])
            gd.destroy[type](result);
        gd.unwrap[type](result, &call.result);
    }
    gd.variant_destroy(&call.result);
}
