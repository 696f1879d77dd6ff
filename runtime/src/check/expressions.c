/* Expressions, variables and literals in a document: their scope, their names and the type that they must have. */
#include "check/checker.h"
#include "check/parser.h"

#include <string.h>

typedef struct Reading {
    BkChecker *checker;
    BkSpot spot;
} Reading;

static BkSpot within(const Reading *reading, uint32_t start, size_t length) {
    return (BkSpot){reading->spot.node, reading->spot.attribute, start, (uint32_t)length};
}

static int32_t declared_type(const BkNode *variable) {
    return bk_type_named(bk_node_get(variable, "type"));
}

static int32_t type_of(const void *user, BkNameKind kind, const char *name) {
    const BkChecker *checker = user;
    BkFound found;
    if (kind == BK_NAME_LOCAL)
        return bk_resolve(checker, BK_SPACE_LOCAL, NULL, name, &found) ? declared_type(found.target) : 0;
    if (kind == BK_NAME_PLACED)
        return bk_resolve(checker, BK_SPACE_PLACED, NULL, name, &found) ? BK_OBJECT : 0;
    if (kind == BK_NAME_CURVE)
        return bk_resolve(checker, BK_SPACE_CURVE, NULL, name, &found) ? BK_NUMBER : 0;
    const BkName *field =
        bk_field_find(checker, kind == BK_NAME_FIELD ? BK_SPACE_ATTRIBUTE : BK_SPACE_WORLD, name, NULL);
    return field ? field->type : 0;
}

static void hear_fault(void *user, BkCode code, uint32_t start, uint32_t length, const char *message) {
    const Reading *reading = user;
    bk_report(reading->checker, code, within(reading, start, length), "in `%s`: %s", reading->spot.attribute, message);
}

static void hear_unknown(void *user, BkNameKind kind, const char *name, uint32_t start) {
    const Reading *reading = user;
    BkSpot spot = within(reading, start, strlen(name));
    BkSpace space = kind == BK_NAME_FIELD   ? BK_SPACE_ATTRIBUTE
                    : kind == BK_NAME_CURVE ? BK_SPACE_CURVE
                                            : BK_SPACE_WORLD;
    if (kind == BK_NAME_LOCAL)
        bk_report_unknown_word(reading->checker, spot, name);
    else
        bk_use_name(reading->checker, spot, space, NULL, name);
}

static bool is_quoted_id(const BkTerm *term) {
    return term->kind == BK_TERM_TEXT && bk_is_id(term->text, strlen(term->text));
}

static void hear_call(const Reading *reading, const BkTerm *call, const BkFunction *function) {
    BkChecker *checker = reading->checker;
    bk_require_format(checker, within(reading, call->start, strlen(function->name)), function->since,
                      function->signature);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const BkTerm *operand = call->operands[i];
        BkSpace space = bk_parameter_space(function->parameters[i]);
        if (!space || !is_quoted_id(operand))
            continue;
        BkSpot spot = within(reading, operand->start + 1, strlen(operand->text));
        if (space == BK_SPACE_RELATION)
            bk_declare_name(checker, spot, space, operand->text);
        else if (space == BK_SPACE_CURVE || space == BK_SPACE_ATTRIBUTE)
            bk_use_if_known(checker, spot, space, NULL, operand->text); /* the parser has heard if it is not */
        else
            bk_use_name(checker, spot, space,
                        space == BK_SPACE_INTERACTION ? bk_owner_of_term(checker, call->operands[1]) : NULL,
                        operand->text);
    }
}

/* In area(x) == 'kitchen', the text names an area. */
static void hear_comparison(const Reading *reading, const BkTerm *term) {
    for (int side = 0; side < 2; side++) {
        const BkTerm *text = term->operands[side];
        if (term->operands[!side]->kind == BK_TERM_AREA && is_quoted_id(text))
            bk_use_if_known(reading->checker, within(reading, text->start + 1, strlen(text->text)), BK_SPACE_AREA, NULL,
                            text->text);
    }
}

static void hear_term(void *user, const BkTerm *term) {
    const Reading *reading = user;
    if (term->text) {
        BkSpace space = term->kind == BK_TERM_LOCAL    ? BK_SPACE_LOCAL
                        : term->kind == BK_TERM_PLACED ? BK_SPACE_PLACED
                        : term->kind == BK_TERM_FIELD  ? BK_SPACE_ATTRIBUTE
                                                       : BK_SPACE_WORLD;
        size_t length = strlen(term->text); /* the name ends the term */
        bk_use_name(reading->checker, within(reading, term->start + term->length - (uint32_t)length, length), space,
                    NULL, term->text);
    } else if (term->kind == BK_TERM_EQUAL || term->kind == BK_TERM_UNEQUAL) {
        hear_comparison(reading, term);
    } else {
        hear_call(reading, term, bk_function_of(term->kind));
    }
}

static const BkTerm *read_term(BkChecker *checker, BkSpot spot, BkKindId kind, const char *text) {
    Reading reading = {checker, spot};
    BkScope scope = {type_of, checker, bk_kind_is_node(kind) || kind == BK_KIND_WITH, bk_kind_judges_run(kind)};
    return bk_term_read(checker->arena, text, &scope, &(BkListener){hear_fault, hear_unknown, hear_term, &reading});
}

/* For an attribute that another depends on, and that may not have had its turn yet. */
const BkTerm *bk_peek_term(BkChecker *checker, const BkNode *node, BkKindId kind, const char *attribute) {
    const char *text = bk_node_get(node, attribute);
    const BkTerm *term = text ? bk_pointer_get(&checker->index->terms, text) : NULL;
    if (term || !text)
        return term;
    BkProblems *problems = checker->problems;
    unsigned flags = checker->flags;
    bool is_query = checker->is_query;
    checker->problems = NULL;
    checker->flags = 0;
    checker->is_query = true;
    term = read_term(checker, bk_spot(node, attribute), kind, text);
    checker->problems = problems;
    checker->flags = flags;
    checker->is_query = is_query;
    return term;
}

int32_t bk_value_type(BkChecker *checker, const BkNode *node, BkKindId kind, const BkField *field) {
    if (field->type == BK_FIELD_VARIABLE)
        return kind == BK_KIND_SET || kind == BK_KIND_ACT ? 0 : BK_OBJECT;
    if (field->value_type || (field->type != BK_FIELD_EXPRESSION && field->type != BK_FIELD_LITERAL))
        return field->value_type;
    if (kind == BK_KIND_SET) {
        const BkTerm *variable = bk_peek_term(checker, node, kind, "variable");
        return variable ? variable->type : 0;
    }
    if (kind != BK_KIND_WITH && kind != BK_KIND_VALUE)
        return declared_type(node);
    const BkEntry *owner = bk_owner_of_field(checker, node, kind, BK_SPACE_NONE);
    const char *name = bk_node_get(node, kind == BK_KIND_WITH ? "id" : "of");
    const BkPart *part =
        owner ? bk_parts_find(&owner->parts, kind == BK_KIND_WITH ? BK_SPACE_LOCAL : BK_SPACE_ATTRIBUTE, name) : NULL;
    if (part)
        return declared_type(part->node);
    return kind == BK_KIND_VALUE && bk_entry_find(checker->index, BK_SPACE_NEED, name) ? BK_NUMBER : 0;
}

/* The world keeps such a value within its field's bounds, without a word. */
static void warn_of_constant(BkChecker *checker, BkSpot spot, const BkField *field, const BkTerm *term) {
    const BkTerm *number = term->kind == BK_TERM_NEGATE ? term->operands[0] : term;
    double value = number == term ? number->number : -number->number;
    char bound[BK_NUMBER_TEXT_SIZE];
    if (number->kind == BK_TERM_NUMBER && field->min < field->max && (value < field->min || value > field->max))
        bk_report(checker, BK_CODE_INEFFECTIVE, spot, "`%s` is at %s %s, so this counts as that", field->name,
                  value < field->min ? "least" : "most",
                  bk_format_number(bound, value < field->min ? field->min : field->max));
}

const BkTerm *bk_check_expression(BkChecker *checker, BkSpot spot, BkKindId kind, const BkField *field,
                                  const char *text) {
    const BkTerm *term = read_term(checker, spot, kind, text);
    if (!term)
        return NULL;
    if (field->type == BK_FIELD_VARIABLE && term->kind != BK_TERM_LOCAL && term->kind != BK_TERM_FIELD &&
        term->kind != BK_TERM_WORLD_FIELD) {
        bk_report(checker, BK_CODE_NOT_ALLOWED_HERE, spot,
                  "%.200s cannot be set; `%s` takes a local, or a need or attribute such as object.dirt", text,
                  field->name);
        return NULL;
    }
    warn_of_constant(checker, spot, field, term);
    int32_t type = bk_value_type(checker, spot.node, kind, field);
    if (!type || term->type == type)
        return term;
    bk_report(checker, BK_CODE_WRONG_TYPE, spot, "`%s` needs %s, and %.200s is %s", field->name, bk_type_phrase(type),
              text, bk_type_phrase(term->type));
    return NULL;
}

static bool read_object(BkChecker *checker, BkSpot spot, BkKindId kind, const char *text, BkTerm *term) {
    BkFound found;
    bool is_placed = kind == BK_KIND_VALUE && bk_resolve(checker, BK_SPACE_PLACED, NULL, text, &found);
    term->kind = is_placed ? BK_TERM_PLACED : BK_TERM_NONE;
    term->text = is_placed ? text : NULL;
    if (!is_placed && (!*text || strcmp(text, "none") == 0))
        return true;
    if (kind == BK_KIND_VALUE)
        bk_use_name(checker, spot, BK_SPACE_PLACED, NULL, text);
    else
        bk_report_bad_value(checker, spot, text, "none, as no object exists yet");
    return is_placed;
}

static bool read_literal(BkChecker *checker, BkSpot spot, BkKindId kind, const char *text, BkTerm *term) {
    bool flag;
    switch (term->type) {
    case BK_NUMBER:
        term->kind = BK_TERM_NUMBER;
        if (bk_parse_duration(text, &term->number))
            return true;
        bk_report_bad_value(checker, spot, text, "a number");
        return false;
    case BK_FLAG:
        term->kind = BK_TERM_FLAG;
        if (bk_parse_flag(text, &flag)) {
            term->number = flag;
            return true;
        }
        bk_report_bad_value(checker, spot, text, "true or false");
        return false;
    case BK_TEXT:
        term->kind = BK_TERM_TEXT;
        term->text = text;
        return true;
    case BK_OBJECT:
        return read_object(checker, spot, kind, text, term);
    default:
        return false;
    }
}

const BkTerm *bk_check_literal(BkChecker *checker, BkSpot spot, BkKindId kind, const BkField *field, const char *text) {
    BkTerm *term = BK_NEW(checker->arena, BkTerm);
    *term = (BkTerm){.type = bk_value_type(checker, spot.node, kind, field), .length = spot.length};
    return read_literal(checker, spot, kind, text, term) ? term : NULL;
}
