/* Terms to expressions: names become indices and symbols. */
#include "compile/program.h"

/* Unrelated packages may each have an attribute of one name, with different types. */
static uint32_t world_attribute(const BkProgram *program, BkSymbol name, int32_t type) {
    for (uint32_t i = 0; i < program->attributes.count; i++)
        if (program->attributes.items[i].symbol == name && program->attributes.items[i].type == type)
            return i;
    return BK_NO_INDEX;
}

BkExpression *bk_bind(BkBinder *binder, const BkTerm *term) {
    BkExpression *expression = BK_NEW(binder->arena, BkExpression);
    *expression = (BkExpression){.kind = term->kind,
                                 .type = term->type,
                                 .reads_object = term->kind == BK_TERM_OBJECT,
                                 .start = term->start,
                                 .length = term->length};
    for (uint32_t i = 0; i < term->operand_count; i++) {
        expression->operands[i] = bk_bind(binder, term->operands[i]);
        expression->reads_object |= expression->operands[i]->reads_object;
    }
    switch (term->kind) {
    case BK_TERM_NUMBER:
    case BK_TERM_FLAG:
        expression->constant.number = term->number;
        break;
    case BK_TERM_TEXT:
        expression->constant.bits = bk_symbol(binder->symbols, binder->arena, term->text);
        break;
    case BK_TERM_FIELD:
    case BK_TERM_PLACED:
        expression->index = bk_symbol(binder->symbols, binder->arena, term->text);
        break;
    case BK_TERM_LOCAL:
        expression->index = bk_variable_index(binder->locals, bk_symbol_find(binder->symbols, term->text));
        break;
    case BK_TERM_WORLD_FIELD:
        expression->index = world_attribute(binder->program, bk_symbol_find(binder->symbols, term->text), term->type);
        break;
    case BK_TERM_CURVE:
        expression->curve = bk_program_find(binder->program, BK_KIND_CURVE, term->operands[0]->text);
        if (!expression->curve)
            expression->curve = bk_program_find(binder->program, BK_KIND_NEED, term->operands[0]->text);
        break;
    case BK_TERM_NEAR:
    case BK_TERM_AREA_SUM:
        binder->looks_around = true;
        break;
    case BK_TERM_HOW_MANY:
        binder->looks_around |= term->operand_count > 1;
        break;
    case BK_TERM_STACKS:
        expression->effect = bk_program_find(binder->program, BK_KIND_EFFECT, term->operands[1]->text);
        break;
    case BK_TERM_JOBS:
        expression->reason = bk_program_find(binder->program, BK_KIND_REASON, term->operands[0]->text);
        break;
    case BK_TERM_AVERAGE:
        expression->index = BK_NO_INDEX;
        break;
    default:
        break;
    }
    return expression;
}
