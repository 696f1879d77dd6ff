/* Libraries: adding, linking and listing packages. */
#include "api/handles.h"
#include "store/store.h"

#include <stdio.h>
#include <string.h>

const char *bk_version(void) {
    return BECKON_VERSION;
}

const char *bk_result_text(BkResult result) {
    static const char *const texts[] = {
        [BK_OK] = "It worked",
        [BK_ERROR_ARGUMENT] = "An argument is null, not initialised or out of range",
        [BK_ERROR_STALE] = "The object is gone, or the task or claim has ended",
        [BK_ERROR_NAME] = "Nothing has that name",
        [BK_ERROR_TYPE] = "The value or the object has another type",
        [BK_ERROR_CONTENT] = "A package has errors",
        [BK_ERROR_FILE] = "The path cannot be read",
        [BK_ERROR_SAVE] = "The saved world is damaged, or is none",
        [BK_ERROR_STATE] = "The library or the world is in no state for that",
        [BK_ERROR_MEMORY] = "There is not enough memory",
        [BK_ERROR_LIMIT] = "A limit was met, or a buffer is too small",
        [BK_ERROR_REFUSED] = "Nothing suitable is free",
    };
    return result >= 0 && (size_t)result < BK_COUNT(texts) ? texts[result] : "The result is unknown";
}

BkLibrary *bk_library_create(const BkAllocator *allocator) {
    BkLibrary *library = bk_allocate(allocator, 1, sizeof *library);
    if (!library)
        return NULL;
    if (allocator)
        library->allocator = library->arena.allocator = library->problems.arena.allocator =
            library->definitions.bytes.allocator = *allocator;
    atomic_init(&library->holders, 1);
    return library;
}

void bk_library_hold(BkLibrary *library) {
    atomic_fetch_add(&library->holders, 1);
}

void bk_library_destroy(BkLibrary *library) {
    if (!library || atomic_fetch_sub(&library->holders, 1) != 1)
        return;
    BkAllocator allocator = library->allocator;
    if (library->release)
        library->release(library->attachment);
    bk_buffer_clear(&library->definitions.bytes);
    bk_program_free(library->program);
    for (uint32_t i = 0; i < library->sources.count; i++)
        bk_source_free(library->sources.items[i]);
    bk_problems_clear(&library->problems);
    bk_arena_clear(&library->arena);
    bk_free(&allocator, library);
}

static BkResult prepare_add(BkLibrary *library, bool has_arguments) {
    if (!library || !has_arguments)
        return BK_ERROR_ARGUMENT;
    if (library->program)
        return BK_ERROR_STATE;
    if (library->sources.count < library->sources.capacity)
        return BK_OK;
    BkSource **larger =
        bk_arena_grow(&library->arena, library->sources.items, &library->sources.capacity, sizeof *larger);
    if (!larger)
        return library->failure = BK_ERROR_MEMORY;
    library->sources.items = larger;
    return BK_OK;
}

static BkResult finish_add(BkLibrary *library, BkResult result, BkSource *source) {
    if (result)
        library->failure = result == BK_ERROR_MEMORY ? result : BK_ERROR_CONTENT;
    else
        library->sources.items[library->sources.count++] = source;
    return result;
}

BkResult bk_library_add_file(BkLibrary *library, const char *path) {
    BkSource *source = NULL;
    BkResult result = prepare_add(library, path);
    if (result)
        return result;
    result = bk_store_read(&library->allocator, path, &source, &library->problems);
    return finish_add(library, result, source);
}

BkResult bk_library_add_memory(BkLibrary *library, const char *name, const void *bytes, size_t size) {
    BkSource *source = NULL;
    BkResult result = prepare_add(library, name && bytes);
    if (result)
        return result;
    result = bk_store_read_memory(&library->allocator, name, bytes, size, &source, &library->problems);
    return finish_add(library, result, source);
}

/* Only the assets are needed from here on. */
static void drop_documents(BkLibrary *library) {
    for (uint32_t i = 0; i < library->sources.count; i++) {
        BkSource *source = library->sources.items[i];
        while (source->documents.count)
            bk_document_free(source->documents.items[--source->documents.count]);
    }
}

static BkResult compile(BkLibrary *library, const BkModel *model, bool keeps_assets) {
    if (bk_definitions_write(&library->definitions, model->sources.items, model->sources.count))
        library->program = bk_compile(&library->allocator, model, keeps_assets);
    return library->program ? BK_OK : BK_ERROR_MEMORY;
}

static BkResult link_sources(BkLibrary *library, BkLinked linked, void *user) {
    BkModel *model = bk_check(&library->allocator, (const BkSource *const *)library->sources.items,
                              library->sources.count, 0, &library->problems);
    BkResult result = !model || library->problems.out_of_memory ? BK_ERROR_MEMORY
                      : library->problems.errors                ? BK_ERROR_CONTENT
                                                                : BK_OK;
    if (!result)
        result = compile(library, model, true);
    if (!result && linked)
        linked(user, library, model);
    bk_model_free(model);
    drop_documents(library);
    return result;
}

BkResult bk_library_link(BkLibrary *library) {
    if (!library)
        return BK_ERROR_ARGUMENT;
    if (library->failure)
        return library->failure;
    if (library->program || !library->sources.count)
        return BK_ERROR_STATE;
    return library->failure = link_sources(library, NULL, NULL);
}

BkResult bk_library_from_model(const BkAllocator *allocator, const BkModel *model, BkLibrary **library) {
    *library = bk_library_create(allocator);
    if (*library && !compile(*library, model, false))
        return BK_OK;
    bk_library_destroy(*library);
    *library = NULL;
    return BK_ERROR_MEMORY;
}

static bool borrow_assets(BkSource *source, const BkLibrary *lender, uint32_t index) {
    for (uint32_t i = 0; i < source->assets.count; i++) {
        const char *path = source->assets.items[i].path;
        const BkSourceAsset *asset = NULL;
        for (uint32_t k = 0; !asset && k < lender->sources.count; k++)
            asset = bk_source_asset(lender->sources.items[(index + k) % lender->sources.count], path);
        if (asset && !bk_source_set_blob(source, path, asset->blob))
            return false;
    }
    return true;
}

BkResult bk_library_take(BkLibrary *library, BkLens *lens, const BkLibrary *lender, BkLinked linked, void *user) {
    do {
        BkResult result = prepare_add(library, true);
        BkSource *source = result ? NULL : bk_take_source(&library->allocator, lens);
        if (!source)
            return lens->is_garbled ? BK_ERROR_ARGUMENT : BK_ERROR_MEMORY;
        finish_add(library, BK_OK, source);
        if (lender && !borrow_assets(source, lender, library->sources.count - 1))
            return BK_ERROR_MEMORY;
    } while (bk_lens_left(lens) && library->sources.count <= BK_MAX_PACKAGES);
    return link_sources(library, linked, user);
}

void bk_library_say_error(const BkLibrary *library, char *text, size_t size) {
    for (uint32_t i = library->problems.list.count; i--;) {
        const BkDiagnostic *error = &library->problems.list.items[i].diagnostic;
        if (error->is_error)
            snprintf(text, size, "%s:%u: %s", error->file, error->line, error->message);
    }
}

void bk_library_attach(BkLibrary *library, void *data, void (*release)(void *data)) {
    library->attachment = data;
    library->release = release;
}

void *bk_library_attachment(const BkLibrary *library) {
    return library->attachment;
}

uint64_t bk_library_fingerprint(const BkLibrary *library) {
    return library->definitions.fingerprint;
}

BkSource *bk_library_source(const BkLibrary *library, uint32_t index) {
    BkBuffer copy = {.allocator = library->allocator}; /* reading may mend it */
    bk_buffer_add(&copy, library->definitions.bytes.bytes, library->definitions.bytes.size);
    if (copy.failed)
        return NULL;
    BkLens lens = {.at = (uint8_t *)copy.bytes, .end = (uint8_t *)copy.bytes + copy.size};
    BkSource *source = bk_take_source(&library->allocator, &lens);
    for (; source && index; index--) {
        bk_source_free(source);
        source = bk_take_source(&library->allocator, &lens);
    }
    bk_buffer_clear(&copy);
    return source;
}

BkBool bk_library_diagnostic(const BkLibrary *library, uint32_t index, BkDiagnostic *diagnostic, size_t size) {
    if (!library || !diagnostic || index >= library->problems.list.count)
        return false;
    bk_copy_out(diagnostic, size, &library->problems.list.items[index].diagnostic, sizeof *diagnostic);
    return true;
}

/* BK_KIND_NONE for what a game cannot list. */
static BkKindId listed_kind(const BkLibrary *library, const char *name) {
    BkKindId kind = library && library->program && name && *name ? bk_kind_named(name, BK_KIND_NONE) : BK_KIND_NONE;
    return kind == BK_KIND_CURVE || kind == BK_KIND_SHARED_GRAPH ? BK_KIND_NONE : kind;
}

static void describe(BkKindId kind, const void *definition, BkDefinitionInfo *info) {
    if (kind == BK_KIND_ACTION)
        info->minutes = ((const BkAction *)definition)->minutes;
    if (kind == BK_KIND_SCENE)
        info->minutes = ((const BkScene *)definition)->length;
    if (kind != BK_KIND_OBJECT && kind != BK_KIND_AGENT)
        return;
    const BkType *type = definition;
    info->extends = type->parent ? type->parent->named.id : NULL;
    info->width = type->width;
    info->depth = type->depth;
    info->speed = type->is_agent ? type->speed : 0;
    info->is_physical = type->is_physical;
    info->is_solid = type->is_solid;
}

BkBool bk_library_definition(const BkLibrary *library, const char *kind, uint32_t index, BkDefinitionInfo *info,
                             size_t size) {
    BkKindId id = listed_kind(library, kind);
    if (!id || !info)
        return false;
    const BkCatalogue *catalogue = &library->program->catalogues[id];
    uint32_t count = id == BK_KIND_OBJECT ? library->program->plain_objects.count : catalogue->all.count;
    if (index >= count)
        return false;
    const BkNamed *named =
        id == BK_KIND_OBJECT ? library->program->plain_objects.items[index] : catalogue->all.items[index];
    BkDefinitionInfo own = {
        .id = named->id, .name = bk_library_name(library, kind, named->id), .package = named->package};
    describe(id, named, &own);
    bk_copy_out(info, size, &own, sizeof own);
    return true;
}

const char *bk_library_name(const BkLibrary *library, const char *kind, const char *id) {
    BkKindId listed = listed_kind(library, kind);
    if (listed == BK_KIND_OBJECT || listed == BK_KIND_AGENT)
        return bk_library_text(library, id, "name", NULL);
    const BkNamed *named = listed ? bk_program_find(library->program, listed, id) : NULL;
    return !named ? NULL : named->name ? named->name : named->id;
}

static const BkType *find_type(const BkLibrary *library, const char *definition) {
    return library && library->program ? bk_program_find(library->program, BK_KIND_OBJECT, definition) : NULL;
}

/* In the language that the first `length` bytes name; with none, in the package's own. */
static const char *text_in(const BkType *type, const char *key, const char *language, size_t length) {
    for (uint32_t i = type->texts.count; i--;) {
        const BkText *text = &type->texts.items[i];
        bool matches = length ? bk_is_word(language, length, text->language) : text->is_default;
        if (matches && strcmp(text->key, key) == 0)
            return text->text;
    }
    return NULL;
}

static const char *name_for(const BkType *type, const char *key) {
    if (strcmp(key, "name") == 0)
        return type->named.name ? type->named.name : type->named.id;
    for (uint32_t i = 0; i < type->offers.count; i++) {
        const BkInteraction *interaction = type->offers.items[i].interaction;
        size_t length = strlen(interaction->id);
        if (strncmp(key, interaction->id, length) == 0 && strcmp(key + length, ".name") == 0)
            return interaction->name ? interaction->name : interaction->id;
    }
    return NULL;
}

const char *bk_library_text(const BkLibrary *library, const char *definition, const char *key, const char *language) {
    const BkType *type = find_type(library, definition);
    if (!type || !key)
        return NULL;
    for (size_t length = language ? strlen(language) : 0;;) {
        const char *text = text_in(type, key, language, length);
        if (text || !length)
            return text ? text : name_for(type, key);
        while (--length && language[length] != '-' && language[length] != '_')
            continue;
    }
}

static BkResult read_asset(const BkTypeAsset *known, BkAsset *asset, size_t size) {
    BkAsset own = known->asset;
    if (known->blob && size > offsetof(BkAsset, bytes)) {
        const BkBytes *loaded;
        BkResult result = bk_store_load(known->blob, &loaded, NULL);
        if (result)
            return result;
        own.bytes = loaded->bytes;
        own.size = loaded->size;
    }
    bk_copy_out(asset, size, &own, sizeof own);
    return BK_OK;
}

BkResult bk_library_asset(const BkLibrary *library, const char *definition, const char *id, BkAsset *asset,
                          size_t size) {
    if (!library || !definition || !id || !asset)
        return BK_ERROR_ARGUMENT;
    const BkType *type = find_type(library, definition);
    for (uint32_t i = 0; type && i < type->assets.count; i++)
        if (strcmp(type->assets.items[i].id, id) == 0)
            return read_asset(&type->assets.items[i], asset, size);
    return library->program ? BK_ERROR_NAME : BK_ERROR_STATE;
}
