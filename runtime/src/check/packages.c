/* Packages: their format, and which requires which. */
#include "check/checker.h"

#include <string.h>

static bool satisfies(const char *version, const char *wanted) {
    uint32_t has[3], wants[3];
    if (!bk_parse_version(version, has) || !bk_parse_version(wanted, wants))
        return true; /* either is absent, or is reported as a bad value */
    return has[0] == wants[0] && (has[1] != wants[1] ? has[1] > wants[1] : has[2] >= wants[2]);
}

static void check_requirement(BkChecker *checker, uint32_t own, const BkNode *requirement, const BkTable *by_id) {
    BkPackage *packages = checker->index->packages, *package = &packages[own];
    const char *id = bk_node_get(requirement, "package");
    if (!id)
        return;
    const BkPackage *other = bk_table_get(by_id, id);
    if (!other || other >= package) {
        package->lacks_required |= !other;
        bk_report(checker, BK_CODE_MISSING_PACKAGE, bk_spot(requirement, "package"),
                  "the package '%.200s' is required, and is %s; give it before this one", id,
                  !other             ? "not loaded"
                  : other == package ? "this package itself"
                                     : "loaded too late");
        return;
    }
    const char *version = bk_node_get(other->root, "version"), *wanted = bk_node_get(requirement, "version");
    if (!satisfies(version, wanted))
        bk_report(checker, BK_CODE_WRONG_VERSION, bk_spot(requirement, "version"),
                  "this needs version %s of '%.200s', or a later one with the same first number, but %s is loaded",
                  wanted, id, version);
    if (package->sees[other - packages])
        return;
    for (uint32_t i = 0; i < own; i++)
        package->sees[i] |= other->sees[i];
}

static void describe_package(BkChecker *checker, uint32_t own) {
    const BkSource *source = checker->model->sources.items[own];
    const BkDocument *document = bk_source_document(source, "package.xml");
    BkPackage *package = &checker->index->packages[own];
    package->sees = bk_arena_array(checker->arena, checker->model->sources.count, 1);
    package->was_warned = bk_arena_array(checker->arena, checker->model->sources.count, 1);
    package->sees[own] = true;
    if (!document)
        bk_problems_add(checker->problems, BK_CODE_NOT_A_PACKAGE, source->origin, 0, "there is no package.xml");
    else if (bk_kind_of(document->root) == BK_KIND_PACKAGE)
        package->root = document->root;
    const char *id = bk_node_get(package->root, "id"), *language = bk_node_get(package->root, "language");
    package->id = id ? id : source->origin;
    package->language = language && strlen(language) <= BK_MAX_ID_LENGTH ? language : "en";
    double format = BK_FORMAT_VERSION; /* a wrong one is reported once, where it stands */
    bk_parse_number(bk_node_get(package->root, "format"), &format);
    package->is_newer = format >= BK_FORMAT_VERSION + 1;
    package->format = format >= 1 && !package->is_newer ? (uint32_t)format : BK_FORMAT_VERSION;
    if (package->is_newer)
        bk_report(checker, BK_CODE_NEWER_FORMAT, bk_spot(package->root, "format"),
                  "the package has the newer format version %.40s, and this Beckon reads %d; update Beckon",
                  bk_node_get(package->root, "format"), BK_FORMAT_VERSION);
}

void bk_check_packages(BkChecker *checker) {
    uint32_t count = checker->model->sources.count;
    BkPackage *packages = checker->index->packages = BK_NEW_ARRAY(checker->arena, BkPackage, count);
    BkTable by_id = {0};
    for (uint32_t i = 0; i < count; i++) {
        describe_package(checker, i);
        if (packages[i].root && !bk_table_get(&by_id, packages[i].id))
            bk_table_set(&by_id, &checker->scratch, packages[i].id, &packages[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        BK_EACH_CHILD(requirement, packages[i].root, "requires") {
            check_requirement(checker, i, requirement, &by_id);
        }
    }
}

void bk_require_package(BkChecker *checker, BkSpot spot, const BkEntry *used) {
    BkPackage *packages = checker->index->packages, *own = &packages[checker->layer->package];
    uint32_t other = used->definition.package;
    if (own->sees[other] || own->was_warned[other] || checker->is_query || used->definition.kind == BK_KIND_PACKAGE)
        return;
    own->was_warned[other] = true;
    bk_report(checker, BK_CODE_MISSING_REQUIRES, spot,
              "'%s' comes from the package '%.200s', which '%.200s' does not require", used->definition.id,
              packages[other].id, own->id);
}

/* An editor that asks about a value raises the format when it sets it. */
void bk_require_format(BkChecker *checker, BkSpot spot, uint32_t since, const char *what) {
    uint32_t format = checker->index->packages[checker->layer->package].format;
    if (since > format && !checker->is_query)
        bk_report(checker, BK_CODE_OLD_FORMAT, spot,
                  "`%s` came with format %u, and this package says %u; write format=\"%u\" in its package.xml, which "
                  "changes nothing else",
                  what, since, format, since);
}
