/* How the checker reports what it finds. */
#include "check/checker.h"
#include "xml/xml.h"

#include <stdlib.h>
#include <string.h>

BkSpot bk_spot(const BkNode *node, const char *attribute) {
    const char *value = attribute ? bk_node_get(node, attribute) : NULL;
    return (BkSpot){node, attribute, 0, value ? (uint32_t)strlen(value) : 0};
}

static const char *origin_of(const BkChecker *checker, const BkDocument *document) {
    const BkLayer *layer = bk_pointer_get(&checker->index->layers_by_document, document);
    if (layer)
        return checker->model->sources.items[layer->package]->origin;
    for (uint32_t i = 0; i < checker->model->sources.count; i++)
        if (bk_source_document(checker->model->sources.items[i], document->path) == document)
            return checker->model->sources.items[i]->origin;
    return "";
}

void bk_report(BkChecker *checker, BkCode code, BkSpot spot, const char *format, ...) {
    if (!checker->problems || (!bk_code_info(code)->is_error && !(checker->flags & BK_CHECK_WARNINGS)))
        return;
    const BkDocument *document = spot.node->document;
    BkProblem where = {{.file = origin_of(checker, document), .line = bk_xml_attribute_line(spot.node, spot.attribute)},
                       document,
                       spot.node,
                       spot.attribute,
                       spot.start,
                       spot.length};
    va_list arguments;
    va_start(arguments, format);
    bk_problems_add_list(checker->problems, code, &where, format, arguments);
    va_end(arguments);
}

static void BK_PRINTF(4, 5)
    report_at(BkChecker *checker, BkCode code, const BkProblem *where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bk_problems_add_list(checker->problems, code, where, format, arguments);
    va_end(arguments);
}

void bk_report_fault(BkChecker *checker, uint32_t package, const BkDocument *document) {
    const BkFault *fault = &document->fault;
    BkProblem where = {{.file = checker->model->sources.items[package]->origin, .line = fault->line},
                       .document = document};
    if (!document->root)
        report_at(checker, fault->message ? (BkCode)fault->code : BK_CODE_BROKEN_XML, &where, "%s",
                  fault->message ? fault->message : "the document is empty");
}

const char *bk_place_of(BkChecker *checker, const BkNode *node) {
    const char *origin = origin_of(checker, node->document);
    size_t length = strlen(origin);
    return bk_arena_printf(&checker->scratch, "%s%s%s:%u", origin, length && origin[length - 1] != '/' ? "/" : "",
                           node->document->path, node->line);
}

void bk_report_duplicate(BkChecker *checker, BkSpot spot, const char *what, const BkNode *first, const char *cure) {
    bk_report(checker, BK_CODE_DUPLICATE, spot, "%s is already defined at %s; %s", what, bk_place_of(checker, first),
              cure);
}

static int compare_problems(const void *first, const void *second) {
    const BkProblem *a = first, *b = second;
    int order = strcmp(a->diagnostic.file, b->diagnostic.file);
    if (order)
        return order;
    if (a->diagnostic.line != b->diagnostic.line)
        return a->diagnostic.line < b->diagnostic.line ? -1 : 1;
    if (a->diagnostic.is_error != b->diagnostic.is_error)
        return a->diagnostic.is_error ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return strcmp(a->diagnostic.message, b->diagnostic.message);
}

void bk_sort_problems(BkProblems *problems, uint32_t first) {
    if (problems->list.count > first)
        qsort(problems->list.items + first, problems->list.count - first, sizeof(BkProblem), compare_problems);
}
