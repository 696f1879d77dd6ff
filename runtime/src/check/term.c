/* Reading an expression and giving it its type. A term whose type is 0 has had its fault reported already. */
#include "check/parser.h"

#include "check/suggest.h"
#include "check/values.h"
#include "tree/limits.h"
#include "tree/utf8.h"

#include <string.h>

typedef struct Parser {
    BkArena *arena;
    const char *text;
    const char *cursor;   /* at the next token */
    const char *consumed; /* the end of the last one */
    const BkScope *scope;
    const BkListener *listener;
    int depth;
    bool failed, stopped;
} Parser;

typedef enum Level { LEVEL_OR, LEVEL_AND, LEVEL_NOT, LEVEL_COMPARE, LEVEL_ADD, LEVEL_MULTIPLY, LEVEL_SIGN } Level;

typedef struct Operator {
    char spelling[4];
    BkTermKind kind;
    Level level;
    int32_t takes, gives; /* it takes 0 where both sides need only have one type */
} Operator;

static const Operator operators[] = {
    {"or", BK_TERM_OR, LEVEL_OR, BK_FLAG, BK_FLAG},
    {"and", BK_TERM_AND, LEVEL_AND, BK_FLAG, BK_FLAG},
    {"==", BK_TERM_EQUAL, LEVEL_COMPARE, 0, BK_FLAG},
    {"!=", BK_TERM_UNEQUAL, LEVEL_COMPARE, 0, BK_FLAG},
    {"<=", BK_TERM_AT_MOST, LEVEL_COMPARE, BK_NUMBER, BK_FLAG},
    {">=", BK_TERM_AT_LEAST, LEVEL_COMPARE, BK_NUMBER, BK_FLAG},
    {"<", BK_TERM_LESS, LEVEL_COMPARE, BK_NUMBER, BK_FLAG},
    {">", BK_TERM_GREATER, LEVEL_COMPARE, BK_NUMBER, BK_FLAG},
    {"+", BK_TERM_ADD, LEVEL_ADD, BK_NUMBER, BK_NUMBER},
    {"-", BK_TERM_SUBTRACT, LEVEL_ADD, BK_NUMBER, BK_NUMBER},
    {"*", BK_TERM_MULTIPLY, LEVEL_MULTIPLY, BK_NUMBER, BK_NUMBER},
    {"/", BK_TERM_DIVIDE, LEVEL_MULTIPLY, BK_NUMBER, BK_NUMBER},
    {"%", BK_TERM_REMAINDER, LEVEL_MULTIPLY, BK_NUMBER, BK_NUMBER},
};

static uint32_t offset(const Parser *parser, const char *at) {
    return (uint32_t)(at - parser->text);
}

static void advance(Parser *parser, size_t length) {
    parser->consumed = parser->cursor + length;
    parser->cursor = bk_skip_spaces(parser->consumed);
}

static BkTerm *new_term(Parser *parser, BkTermKind kind, int32_t type, uint32_t start) {
    BkTerm *term = BK_NEW(parser->arena, BkTerm);
    uint32_t end = offset(parser, parser->consumed);
    *term = (BkTerm){.kind = kind, .type = type, .start = start, .length = end > start ? end - start : 0};
    return term;
}

static void fault(Parser *parser, BkCode code, uint32_t start, uint32_t length, const char *message) {
    parser->failed = true;
    if (!parser->stopped)
        parser->listener->fault(parser->listener->user, code, start, length, message);
}

static size_t token_length(const char *text) {
    size_t length = bk_word_length(text);
    if (length || !*text)
        return length;
    length = bk_utf8_length(text);
    return length ? length : 1;
}

/* Reports the token at the cursor, and gives up on the rest. */
static BkTerm *stop(Parser *parser, BkCode code, const char *message) {
    uint32_t start = offset(parser, parser->cursor);
    fault(parser, code, start, (uint32_t)token_length(parser->cursor), message);
    parser->stopped = true;
    advance(parser, strlen(parser->cursor));
    return new_term(parser, BK_TERM_NONE, 0, start);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static BkTerm *stop_expecting(Parser *parser, const char *wanted) {
    static const struct {
        char character;
        const char *cure;
    } slips[] = {{'=', "write == to compare"},
                 {'&', "write 'and' to join conditions"},
                 {'|', "write 'or' to join conditions"},
                 {'!', "write 'not' to negate a condition"},
                 {'"', "text stands in single quotes, as in 'red'"}};
    const char *at = parser->cursor;
    if (parser->stopped)
        return stop(parser, BK_CODE_SYNTAX, "");
    if (*at == ',' && at > parser->text && is_digit(at[-1]) && is_digit(at[1]))
        return stop(parser, BK_CODE_DECIMAL_COMMA, "this number has a decimal comma; write a point, as in 0.5");
    for (size_t i = 0; i < BK_COUNT(slips); i++)
        if (*at == slips[i].character)
            return stop(parser, BK_CODE_SYNTAX, slips[i].cure);
    if (!*at)
        return stop(parser, BK_CODE_SYNTAX, bk_arena_printf(parser->arena, "expected %s at the end", wanted));
    return stop(parser, BK_CODE_SYNTAX,
                bk_arena_printf(parser->arena, "expected %s, not '%.*s'", wanted, (int)token_length(at), at));
}

static bool accept(Parser *parser, char symbol) {
    bool found = *parser->cursor == symbol;
    if (found)
        advance(parser, 1);
    return found;
}

static void require_type(Parser *parser, const BkTerm *term, int32_t type, const char *by) {
    if (term->type && type && term->type != type)
        fault(parser, BK_CODE_WRONG_TYPE, term->start, term->length,
              bk_arena_printf(parser->arena, "'%s' needs %s here, and %.*s is %s", by, bk_type_phrase(type),
                              (int)term->length, parser->text + term->start, bk_type_phrase(term->type)));
}

static BkTerm *announce(Parser *parser, BkTerm *term) {
    if (parser->listener->made)
        parser->listener->made(parser->listener->user, term);
    return term;
}

static int32_t look_up(const Parser *parser, BkNameKind kind, const char *name) {
    return parser->scope->type_of ? parser->scope->type_of(parser->scope->user, kind, name) : 0;
}

static void report_unknown(Parser *parser, BkNameKind kind, const char *name, uint32_t start) {
    parser->failed = true;
    parser->listener->unknown(parser->listener->user, kind, name, start);
}

static BkTerm *parse_level(Parser *parser, Level level);

static BkTerm *parse_nested(Parser *parser, Level level) {
    if (parser->depth == BK_MAX_EXPRESSION_DEPTH)
        return stop(parser, BK_CODE_LIMIT, "the expression is nested deeper than the limit of 64");
    parser->depth++;
    BkTerm *term = parse_level(parser, level);
    parser->depth--;
    return term;
}

static BkTerm *parse_number(Parser *parser) {
    uint32_t start = offset(parser, parser->cursor);
    double number;
    const char *end = bk_scan_duration(parser->cursor, &number);
    if (!end)
        return stop(parser, BK_CODE_OUT_OF_RANGE, "this number is too large");
    if (bk_word_length(end) || *end == '.')
        return stop(parser, BK_CODE_SYNTAX, "this is no number or duration; write 2.5, 30s, 5m or 1h30m");
    advance(parser, (size_t)(end - parser->cursor));
    BkTerm *term = new_term(parser, BK_TERM_NUMBER, BK_NUMBER, start);
    term->number = number;
    return term;
}

/* Two quotes inside a text stand for one. */
static BkTerm *parse_text(Parser *parser) {
    const char *from = parser->cursor + 1, *end = from;
    while (*end && (*end != '\'' || end[1] == '\''))
        end += *end == '\'' ? 2 : 1;
    if (!*end)
        return stop(parser, BK_CODE_SYNTAX, "this text has no closing quote");
    char *text = bk_arena_array(parser->arena, (size_t)(end - from) + 1, 1);
    for (size_t size = 0; from < end; from += *from == '\'' ? 2 : 1)
        text[size++] = *from;
    uint32_t start = offset(parser, parser->cursor);
    advance(parser, (size_t)(end + 1 - parser->cursor));
    BkTerm *term = new_term(parser, BK_TERM_TEXT, BK_TEXT, start);
    term->text = text;
    return term;
}

/* Returns the type of the attribute that the operand names, if it does. */
static int32_t check_quoted(Parser *parser, const BkFunction *function, char letter, const BkTerm *operand) {
    if (operand->kind != BK_TERM_TEXT || !bk_is_id(operand->text, strlen(operand->text))) {
        if (operand->type)
            fault(parser, BK_CODE_WRONG_TYPE, operand->start, operand->length,
                  bk_arena_printf(parser->arena, "this must be one id in single quotes: %s", function->signature));
        return 0;
    }
    if (letter != 'C' && letter != 'A' && letter != 'N')
        return 0;
    BkNameKind kind = letter == 'C' ? BK_NAME_CURVE : BK_NAME_FIELD;
    int32_t type = look_up(parser, kind, operand->text);
    if (!type)
        report_unknown(parser, kind, operand->text, operand->start + 1);
    if (letter == 'N')
        require_type(parser, &(BkTerm){.type = type, .start = operand->start, .length = operand->length}, BK_NUMBER,
                     function->name);
    return type;
}

static void check_call(Parser *parser, const BkFunction *function, BkTerm *call) {
    int32_t decided = 0;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        char letter = function->parameters[i];
        const BkTerm *operand = call->operands[i];
        if (bk_parameter_space(letter))
            decided = check_quoted(parser, function, letter, operand);
        else if (letter == '*')
            decided = operand->type;
        else
            require_type(parser, operand,
                         letter == 'n'   ? BK_NUMBER
                         : letter == 'f' ? BK_FLAG
                         : letter == 'o' ? BK_OBJECT
                                         : decided,
                         function->name);
    }
    call->type = function->type ? function->type : decided;
    if (call->operand_count < function->least || (call->kind == BK_TERM_HOW_MANY && call->operand_count == 2))
        fault(parser, BK_CODE_SYNTAX, call->start, call->length,
              bk_arena_printf(parser->arena, "something is missing; write %s", function->signature));
    if (call->kind == BK_TERM_RANDOM && !parser->scope->allows_random)
        fault(parser, BK_CODE_NOT_ALLOWED_HERE, call->start, call->length,
              "random() works only in a node; set an attribute to it there, and read that here");
    if ((call->kind == BK_TERM_USES || call->kind == BK_TERM_AVERAGE) && !parser->scope->allows_uses)
        fault(parser, BK_CODE_NOT_ALLOWED_HERE, call->start, call->length,
              bk_arena_printf(parser->arena, "%s() works only in an expectation or an aim", function->name));
}

static const BkFunction *find_function(Parser *parser, const char *name, uint32_t start) {
    for (uint32_t i = 0; bk_function(i); i++)
        if (strcmp(bk_function(i)->name, name) == 0)
            return bk_function(i);
    BkSuggestion suggestion = bk_suggestion_for(name, strlen(name));
    for (uint32_t i = 0; bk_function(i); i++)
        bk_suggestion_offer(&suggestion, bk_function(i)->name);
    fault(parser, BK_CODE_UNKNOWN_REFERENCE, start, (uint32_t)strlen(name),
          bk_arena_printf(parser->arena, "there is no function '%s'%s", name,
                          bk_suggestion_text(&suggestion, parser->arena)));
    return NULL;
}

static BkTerm *parse_call(Parser *parser, const char *name, uint32_t start) {
    const BkFunction *function = find_function(parser, name, start);
    const BkTerm *operands[3] = {0};
    uint32_t count = 0, most = function ? (uint32_t)strlen(function->parameters) : BK_COUNT(operands);
    if (most && *parser->cursor != ')') {
        do
            operands[count++] = parse_nested(parser, LEVEL_OR);
        while (count < most && accept(parser, ','));
    }
    if (!accept(parser, ')'))
        stop_expecting(parser, function ? bk_arena_printf(parser->arena, "')' as in %s", function->signature) : "')'");
    BkTerm *call = new_term(parser, function ? function->kind : BK_TERM_NONE, 0, start);
    if (!function)
        return call;
    memcpy(call->operands, operands, sizeof operands);
    call->operand_count = count;
    check_call(parser, function, call);
    return announce(parser, call);
}

static const char *take_word(Parser *parser) {
    size_t length = bk_word_length(parser->cursor);
    const char *word = length ? bk_arena_text(parser->arena, parser->cursor, length) : NULL;
    advance(parser, length);
    return word;
}

static BkTerm *named(Parser *parser, BkTermKind kind, int32_t type, const char *name, uint32_t start) {
    BkTerm *term = new_term(parser, kind, type, start);
    term->text = name;
    return term;
}

static BkTerm *parse_world(Parser *parser, uint32_t start) {
    static const char *const clock[] = {"time", "hour", "day"};
    const char *name = accept(parser, '.') ? take_word(parser) : NULL;
    if (!name)
        return stop_expecting(parser, "a name such as world.hour");
    int32_t type = look_up(parser, BK_NAME_WORLD_FIELD, name);
    if (type)
        return announce(parser, named(parser, BK_TERM_WORLD_FIELD, type, name, start));
    for (size_t i = 0; i < BK_COUNT(clock); i++)
        if (strcmp(name, clock[i]) == 0)
            return new_term(parser, (BkTermKind)(BK_TERM_TIME + i), BK_NUMBER, start);
    report_unknown(parser, BK_NAME_WORLD_FIELD, name, offset(parser, parser->consumed - strlen(name)));
    return new_term(parser, BK_TERM_NONE, 0, start);
}

static BkTerm *parse_name(Parser *parser) {
    static const struct {
        const char *word;
        BkTermKind kind;
        int32_t type;
        double number;
    } words[] = {{"object", BK_TERM_OBJECT, BK_OBJECT, 0}, {"me", BK_TERM_ME, BK_OBJECT, 0},
                 {"target", BK_TERM_TARGET, BK_OBJECT, 0}, {"true", BK_TERM_FLAG, BK_FLAG, 1},
                 {"false", BK_TERM_FLAG, BK_FLAG, 0},      {"none", BK_TERM_NONE, BK_OBJECT, 0}};
    uint32_t start = offset(parser, parser->cursor);
    const char *name = take_word(parser);
    if (accept(parser, '('))
        return parse_call(parser, name, start);
    int32_t type = look_up(parser, BK_NAME_LOCAL, name);
    if (type)
        return announce(parser, named(parser, BK_TERM_LOCAL, type, name, start));
    if (look_up(parser, BK_NAME_PLACED, name))
        return announce(parser, named(parser, BK_TERM_PLACED, BK_OBJECT, name, start));
    for (size_t i = 0, length = strlen(name); i < BK_COUNT(words); i++)
        if (bk_is_word(name, length, words[i].word)) {
            BkTerm *term = new_term(parser, words[i].kind, words[i].type, start);
            term->number = words[i].number;
            return term;
        }
    if (strcmp(name, "world") == 0)
        return parse_world(parser, start);
    report_unknown(parser, BK_NAME_LOCAL, name, start);
    return new_term(parser, BK_TERM_NONE, 0, start);
}

static BkTerm *parse_simple(Parser *parser) {
    const char *at = parser->cursor;
    if (is_digit(at[*at == '.']))
        return parse_number(parser);
    if (*at == '\'')
        return parse_text(parser);
    if (bk_word_length(at))
        return parse_name(parser);
    if (!accept(parser, '('))
        return stop_expecting(parser, "a value");
    BkTerm *inner = parse_nested(parser, LEVEL_OR);
    if (!accept(parser, ')'))
        stop_expecting(parser, "')'");
    return inner;
}

static BkTerm *parse_fields(Parser *parser) {
    uint32_t start = offset(parser, parser->cursor);
    BkTerm *term = parse_simple(parser);
    while (accept(parser, '.')) {
        uint32_t name_start = offset(parser, parser->cursor);
        const char *name = take_word(parser);
        if (!name)
            return stop_expecting(parser, "a need or attribute after the '.'");
        require_type(parser, term, BK_OBJECT, ".");
        BkTerm *field = named(parser, BK_TERM_FIELD, look_up(parser, BK_NAME_FIELD, name), name, start);
        field->operands[field->operand_count++] = term;
        if (field->type)
            announce(parser, field);
        else
            report_unknown(parser, BK_NAME_FIELD, name, name_start);
        term = field;
    }
    return term;
}

static bool is_at(const Parser *parser, const char *spelling) {
    if (*parser->cursor != *spelling)
        return false;
    size_t length = strlen(spelling), word = bk_word_length(parser->cursor);
    return (!word || word == length) && strncmp(parser->cursor, spelling, length) == 0;
}

static BkTerm *parse_prefixed(Parser *parser, Level level) {
    bool is_not = level <= LEVEL_NOT && is_at(parser, "not");
    if (!is_not && *parser->cursor != '-' && *parser->cursor != '+')
        return parse_fields(parser);
    const char *spelling = is_not ? "not" : *parser->cursor == '-' ? "-" : "+";
    uint32_t start = offset(parser, parser->cursor);
    advance(parser, strlen(spelling));
    BkTerm *operand = parse_nested(parser, is_not ? LEVEL_NOT : LEVEL_SIGN);
    require_type(parser, operand, is_not ? BK_FLAG : BK_NUMBER, spelling);
    if (*spelling == '+')
        return operand;
    BkTerm *term = new_term(parser, is_not ? BK_TERM_NOT : BK_TERM_NEGATE, is_not ? BK_FLAG : BK_NUMBER, start);
    term->operands[term->operand_count++] = operand;
    return term;
}

static const Operator *operator_at(const Parser *parser) {
    for (size_t i = 0; *parser->cursor && i < BK_COUNT(operators); i++)
        if (is_at(parser, operators[i].spelling))
            return &operators[i];
    return NULL;
}

/* Reads all that binds at least as tightly as `level`. */
static BkTerm *parse_level(Parser *parser, Level level) {
    uint32_t start = offset(parser, parser->cursor);
    BkTerm *left = parse_prefixed(parser, level);
    for (const Operator *infix; (infix = operator_at(parser)) && infix->level >= level;) {
        advance(parser, strlen(infix->spelling));
        const BkTerm *right = parse_level(parser, (Level)(infix->level + 1));
        require_type(parser, left, infix->takes, infix->spelling);
        require_type(parser, right, infix->takes ? infix->takes : left->type, infix->spelling);
        BkTerm *term = new_term(parser, infix->kind, infix->gives, start);
        term->operands[term->operand_count++] = left;
        term->operands[term->operand_count++] = right;
        left = infix->takes ? term : announce(parser, term);
    }
    return left;
}

static bool is_too_long(const char *text) {
    size_t characters = 0, bytes = 0;
    for (; text[bytes] && characters <= BK_MAX_EXPRESSION_LENGTH; bytes++)
        characters += (text[bytes] & 0xc0) != 0x80;
    return characters > BK_MAX_EXPRESSION_LENGTH;
}

const BkTerm *bk_term_read(BkArena *arena, const char *text, const BkScope *scope, const BkListener *listener) {
    Parser parser = {arena, text, bk_skip_spaces(text), text, scope, listener, .depth = 0};
    if (is_too_long(text))
        stop(&parser, BK_CODE_LIMIT, "the expression is longer than the limit of 4096 characters");
    const BkTerm *term = parse_level(&parser, LEVEL_OR);
    if (*parser.cursor)
        stop_expecting(&parser, "an operator");
    return parser.failed ? NULL : term;
}

typedef struct FirstFault {
    BkArena *arena;
    const char *message;
} FirstFault;

static void keep_fault(void *user, BkCode code, uint32_t start, uint32_t length, const char *message) {
    (void)code, (void)start, (void)length;
    FirstFault *first = user;
    if (!first->message)
        first->message = message;
}

static void keep_unknown(void *user, BkNameKind kind, const char *name, uint32_t start) {
    const char *what = kind == BK_NAME_FIELD         ? "need or attribute"
                       : kind == BK_NAME_WORLD_FIELD ? "world attribute"
                       : kind == BK_NAME_CURVE       ? "curve"
                                                     : "name";
    keep_fault(user, BK_CODE_UNKNOWN_REFERENCE, start, 0,
               bk_arena_printf(((FirstFault *)user)->arena, "there is no %s '%s'", what, name));
}

const BkTerm *bk_term_parse(BkArena *arena, const char *text, const BkScope *scope, const char **message) {
    FirstFault first = {arena, NULL};
    const BkTerm *term = bk_term_read(arena, text, scope, &(BkListener){keep_fault, keep_unknown, NULL, &first});
    if (message)
        *message = first.message;
    return term;
}
