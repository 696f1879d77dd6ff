/* The table of the expression language's functions. */
#include "check/parser.h"

static const BkFunction functions[] = {
    {"min", BK_TERM_MIN, BK_NUMBER, "nn", 2, "min(a, b)", "The smaller of two numbers."},
    {"max", BK_TERM_MAX, BK_NUMBER, "nn", 2, "max(a, b)", "The larger of two numbers."},
    {"clamp", BK_TERM_CLAMP, BK_NUMBER, "nnn", 3, "clamp(x, low, high)", "x, kept between low and high."},
    {"abs", BK_TERM_ABS, BK_NUMBER, "n", 1, "abs(x)", "x without its sign."},
    {"floor", BK_TERM_FLOOR, BK_NUMBER, "n", 1, "floor(x)", "x, rounded down."},
    {"if", BK_TERM_IF, 0, "f*=", 3, "if(condition, a, b)", "a if the condition holds, else b. Both have one type."},
    {"curve", BK_TERM_CURVE, BK_NUMBER, "Cn", 2, "curve('id', x)", "The value at x of a curve, or of a need's curve."},
    {"random", BK_TERM_RANDOM, BK_NUMBER, "nn", 2, "random(a, b)",
     "A random number from a to b. Only in nodes, so that looking never changes a run."},
    {"is", BK_TERM_IS, BK_FLAG, "oL", 2, "is(x, 'label')", "Whether x has the tag, or is or extends the definition."},
    {"count", BK_TERM_COUNT, BK_NUMBER, "oI", 2, "count(x, 'label')", "How many such items x holds."},
    {"owner", BK_TERM_OWNER, BK_OBJECT, "o", 1, "owner(x)", "Who owns x, or none."},
    {"users", BK_TERM_USERS, BK_NUMBER, "o", 1, "users(x)", "How many others are using x."},
    {"claims", BK_TERM_CLAIMS, BK_NUMBER, "o", 1, "claims(x)", "How many others have claimed x."},
    {"area", BK_TERM_AREA, BK_TEXT, "o", 1, "area(x)", "The id of the smallest area that holds x."},
    {"area_sum", BK_TERM_AREA_SUM, BK_NUMBER, "oN", 2, "area_sum(x, 'attribute')",
     "The sum of a number over all objects in x's area."},
    {"distance", BK_TERM_DISTANCE, BK_NUMBER, "oo", 2, "distance(x, y)", "The straight line between x and y."},
    {"in_front", BK_TERM_IN_FRONT, BK_FLAG, "oo", 2, "in_front(x, y)", "Whether y is on the side that x faces."},
    {"near", BK_TERM_NEAR, BK_OBJECT, "oLn", 3, "near(x, 'label', radius)",
     "The nearest other such object within the radius of x, or none."},
    {"relation", BK_TERM_RELATION, BK_NUMBER, "ooR", 3, "relation(x, y, 'id')", "The number that x keeps about y."},
    {"remembered", BK_TERM_REMEMBERED, 0, "oA", 2, "remembered(x, 'attribute')",
     "A watched attribute of x, as `me` remembers it."},
    {"changed", BK_TERM_CHANGED, BK_FLAG, "o", 1, "changed(x)", "Whether `me` remembers x, and otherwise than it is."},
    {"uses", BK_TERM_USES, BK_NUMBER, "ooX", 2, "uses(agent, object, 'interaction')",
     "How many of the agent's runs on the object have succeeded. The interaction may be left out. Only in an "
     "expectation."},
};

const BkFunction *bk_function(uint32_t index) {
    return index < BK_COUNT(functions) ? &functions[index] : NULL;
}

const BkFunction *bk_function_of(BkTermKind kind) {
    for (size_t i = 0; kind >= BK_TERM_MIN && i < BK_COUNT(functions); i++)
        if (functions[i].kind == kind)
            return &functions[i];
    return NULL;
}

BkSpace bk_parameter_space(char letter) {
    switch (letter) {
    case 'C':
        return BK_SPACE_CURVE;
    case 'L':
        return BK_SPACE_LABEL;
    case 'I':
        return BK_SPACE_ITEM_LABEL;
    case 'A':
    case 'N':
        return BK_SPACE_ATTRIBUTE;
    case 'R':
        return BK_SPACE_RELATION;
    case 'X':
        return BK_SPACE_INTERACTION;
    default:
        return BK_SPACE_NONE;
    }
}
