/* The table of the expression language's functions. */
#include "check/parser.h"

static const BkFunction functions[] = {
    {"min", BK_TERM_MIN, BK_NUMBER, "nn", 2, 1, "min(a, b)", "The smaller of two numbers."},
    {"max", BK_TERM_MAX, BK_NUMBER, "nn", 2, 1, "max(a, b)", "The larger of two numbers."},
    {"clamp", BK_TERM_CLAMP, BK_NUMBER, "nnn", 3, 1, "clamp(x, low, high)", "x, kept between low and high."},
    {"abs", BK_TERM_ABS, BK_NUMBER, "n", 1, 1, "abs(x)", "x without its sign."},
    {"floor", BK_TERM_FLOOR, BK_NUMBER, "n", 1, 1, "floor(x)", "x, rounded down."},
    {"if", BK_TERM_IF, 0, "f*=", 3, 1, "if(condition, a, b)", "a if the condition holds, else b. Both have one type."},
    {"curve", BK_TERM_CURVE, BK_NUMBER, "Cn", 2, 1, "curve('id', x)",
     "The value at x of a curve, or of a need's curve."},
    {"random", BK_TERM_RANDOM, BK_NUMBER, "nn", 2, 1, "random(a, b)",
     "A random number from a to b. Only in nodes, so that looking never changes a run."},
    {"is", BK_TERM_IS, BK_FLAG, "oL", 2, 1, "is(x, 'label')",
     "Whether x has the tag, bears the effect, or is or extends the definition."},
    {"count", BK_TERM_COUNT, BK_NUMBER, "oI", 2, 1, "count(x, 'label')", "How many such items x holds."},
    {"owner", BK_TERM_OWNER, BK_OBJECT, "o", 1, 1, "owner(x)", "Who owns x, or none."},
    {"users", BK_TERM_USERS, BK_NUMBER, "o", 1, 1, "users(x)", "How many others are using x."},
    {"claims", BK_TERM_CLAIMS, BK_NUMBER, "o", 1, 1, "claims(x)", "How many others have claimed x."},
    {"area", BK_TERM_AREA, BK_TEXT, "o", 1, 1, "area(x)", "The id of the smallest area that holds x."},
    {"area_sum", BK_TERM_AREA_SUM, BK_NUMBER, "oN", 2, 1, "area_sum(x, 'attribute')",
     "The sum of a number over all objects in x's area."},
    {"distance", BK_TERM_DISTANCE, BK_NUMBER, "oo", 2, 1, "distance(x, y)", "The straight line between x and y."},
    {"in_front", BK_TERM_IN_FRONT, BK_FLAG, "oo", 2, 1, "in_front(x, y)", "Whether y is on the side that x faces."},
    {"near", BK_TERM_NEAR, BK_OBJECT, "oLn", 3, 1, "near(x, 'label', radius)",
     "The nearest other such object within the radius of x, or none."},
    {"relation", BK_TERM_RELATION, BK_NUMBER, "ooR", 3, 1, "relation(x, y, 'id')", "The number that x keeps about y."},
    {"remembered", BK_TERM_REMEMBERED, 0, "oA", 2, 1, "remembered(x, 'attribute')",
     "A watched attribute of x, as `me` remembers it."},
    {"changed", BK_TERM_CHANGED, BK_FLAG, "o", 1, 1, "changed(x)",
     "Whether `me` remembers x, and otherwise than it is."},
    {"uses", BK_TERM_USES, BK_NUMBER, "ooX", 2, 1, "uses(agent, object, 'interaction')",
     "How many of the agent's runs on the object have succeeded. The interaction may be left out. Only in an "
     "expectation or an aim."},
    {"stacks", BK_TERM_STACKS, BK_NUMBER, "oE", 2, 2, "stacks(x, 'effect')", "How many stacks of the effect x bears."},
    {"jobs", BK_TERM_JOBS, BK_NUMBER, "Jo", 1, 2, "jobs('reason', x)",
     "How many such jobs are not yet done, under way or not. With x, only those that x posted."},
    {"hours", BK_TERM_HOURS, BK_FLAG, "nn", 2, 2, "hours(from, to)",
     "Whether the time of day is from one hour up to the other. It may wrap round midnight."},
    {"how_many", BK_TERM_HOW_MANY, BK_NUMBER, "Lon", 1, 2, "how_many('label', x, radius)",
     "How many other such objects are within the radius of x. With the label alone, how many are in the world."},
    {"sees", BK_TERM_SEES, BK_FLAG, "oo", 2, 2, "sees(x, y)",
     "Whether x and y are on one floor, with no wall and nothing opaque between them."},
    {"members", BK_TERM_MEMBERS, BK_NUMBER, "", 0, 2, "members()", "How many are in the gathering that `me` is in."},
    {"member", BK_TERM_MEMBER, BK_OBJECT, "n", 1, 2, "member(i)",
     "One of them, from 0, in order of joining; none past the last."},
    {"holder", BK_TERM_HOLDER, BK_OBJECT, "o", 1, 2, "holder(x)", "Who carries x, or what it lies on; else none."},
    {"held", BK_TERM_HELD, BK_OBJECT, "oL", 2, 2, "held(x, 'label')", "The first such object that x holds, or none."},
    {"average", BK_TERM_AVERAGE, BK_NUMBER, "LN", 2, 2, "average('label', 'name')",
     "The mean of a need or attribute, over all such objects and the time so far. Only in an expectation or an aim."},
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
    case 'E':
        return BK_SPACE_EFFECT;
    case 'J':
        return BK_SPACE_REASON;
    default:
        return BK_SPACE_NONE;
    }
}
