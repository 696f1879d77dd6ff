/* Checking one attribute's value against its row in the table of kinds. */
#include "check/checker.h"
#include "check/suggest.h"
#include "store/store.h"

#include <math.h>
#include <string.h>

#define FARTHEST 1e9

/* An attribute that is being checked. */
typedef struct Value {
    BkChecker *checker;
    BkKindId kind;
    const BkField *field;
    const char *text;
    BkSpot spot;
} Value;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool has_decimal_comma(const char *text) {
    for (; *text; text++)
        if (is_digit(text[0]) && text[1] == ',' && is_digit(text[2]))
            return true;
    return false;
}

void bk_report_bad_value(BkChecker *checker, BkSpot spot, const char *text, const char *wanted) {
    if (has_decimal_comma(text))
        bk_report(checker, BK_CODE_DECIMAL_COMMA, spot,
                  "'%.200s' seems to have a decimal comma; `%s` must be %s, with a point for a fraction as in 0.5",
                  text, spot.attribute, wanted);
    else if (*text)
        bk_report(checker, BK_CODE_BAD_VALUE, spot, "`%s` must be %s, not '%.200s'", spot.attribute, wanted, text);
    else
        bk_report(checker, BK_CODE_BAD_VALUE, spot, "`%s` is empty; it must be %s", spot.attribute, wanted);
}

static bool require(const Value *value, bool is_right, const char *wanted) {
    if (!is_right)
        bk_report_bad_value(value->checker, value->spot, value->text, wanted);
    return is_right;
}

bool bk_check_range(BkChecker *checker, BkSpot spot, double value, double least, double most) {
    if (value >= least && value <= most)
        return true;
    char bound[BK_NUMBER_TEXT_SIZE], given[BK_NUMBER_TEXT_SIZE];
    bk_report(checker, BK_CODE_OUT_OF_RANGE, spot, "`%s` must be at %s %s, not %s", spot.attribute,
              value < least ? "least" : "most", bk_format_number(bound, value < least ? least : most),
              bk_format_number(given, value));
    return false;
}

static void check_number(const Value *value) {
    BkFieldType type = value->field->type;
    double number = 0;
    bool is_read;
    if (type == BK_FIELD_CAPACITY && strcmp(value->text, "unlimited") == 0)
        return;
    if (!require(value, bk_is_short(value->text), "a number of ordinary length"))
        return;
    if (type == BK_FIELD_DURATION)
        is_read = require(value, bk_parse_duration(value->text, &number), "a duration such as 30s, 5m or 1h30m");
    else if (type == BK_FIELD_NUMBER)
        is_read = require(value, bk_parse_number(value->text, &number), "a number");
    else
        is_read = require(value, bk_parse_number(value->text, &number) && number == floor(number),
                          type == BK_FIELD_CAPACITY ? "a whole number or 'unlimited'" : "a whole number");
    if (is_read)
        bk_check_range(value->checker, value->spot, number, value->field->min, value->field->max);
}

static bool check_parts(const Value *value, BkVector vector, double least, double most) {
    return bk_check_range(value->checker, value->spot, vector.x, least, most) &&
           bk_check_range(value->checker, value->spot, vector.y, least, most) &&
           bk_check_range(value->checker, value->spot, vector.z, -FARTHEST, FARTHEST);
}

static void check_vectors(const Value *value) {
    BkFieldType type = value->field->type;
    const char *wanted = type == BK_FIELD_SIZE     ? "a width and a depth, such as 2 1"
                         : type == BK_FIELD_VECTOR ? "x y or x y z, such as 4 1"
                                                   : "offsets with commas between, such as 0 1, 1 1";
    for (const char *text = value->text;; text++) {
        size_t length = type == BK_FIELD_VECTORS ? strcspn(text, ",") : strlen(text);
        BkVector vector = {0};
        if (!require(value, bk_parse_vector(text, length, &vector), wanted) ||
            !check_parts(value, vector, type == BK_FIELD_SIZE ? value->field->min : -FARTHEST,
                         type == BK_FIELD_SIZE ? value->field->max : FARTHEST))
            return;
        text += length;
        if (!*text)
            return;
    }
}

static void check_facing(const Value *value) {
    BkVector facing = {0};
    if (require(value, bk_parse_facing(value->text, &facing), "north, east, south, west, or a direction such as 1 -1"))
        check_parts(value, facing, -FARTHEST, FARTHEST);
}

static void check_choice(const Value *value) {
    const char *const *choices = value->field->choices;
    for (size_t i = 0; choices[i]; i++)
        if (strcmp(choices[i], value->text) == 0)
            return;
    BkArena *scratch = &value->checker->scratch;
    BkSuggestion suggestion = bk_suggestion_for(value->text, value->spot.length);
    const char *all = "";
    for (size_t i = 0; choices[i]; i++) {
        all = bk_arena_printf(scratch, "%s%s%s", all, !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
        bk_suggestion_offer(&suggestion, choices[i]);
    }
    bk_report(value->checker, BK_CODE_BAD_VALUE, value->spot, "`%s` must be %s, not '%.200s'%s", value->field->name,
              all, value->text, bk_suggestion_text(&suggestion, scratch));
}

static bool check_id(const Value *value, BkSpot spot) {
    const char *text = value->text + spot.start;
    if (bk_is_id(text, spot.length))
        return true;
    if (spot.length > BK_MAX_ID_LENGTH)
        bk_report(value->checker, BK_CODE_LIMIT, spot, "this id is longer than the limit of %d characters",
                  BK_MAX_ID_LENGTH);
    else if (!spot.length)
        bk_report(value->checker, BK_CODE_BAD_ID, spot, "`%s` is empty", spot.attribute);
    else if (memchr(text, ',', spot.length) && value->field->type == BK_FIELD_REFERENCES)
        bk_report(value->checker, BK_CODE_BAD_ID, spot, "`%s` is a list with spaces between, and no commas",
                  spot.attribute);
    else
        bk_report(value->checker, BK_CODE_BAD_ID, spot,
                  "'%.*s' is no id; start with a lower-case letter, and go on with those, digits and _",
                  (int)spot.length, text);
    return false;
}

/* A misspelled name gets a suggestion rather than a lesson on ids. Words that need no definition must be ids. */
static void check_name(const Value *value, BkSpot spot, const BkEntry *owner) {
    const BkField *field = value->field;
    bool declares = field->type == BK_FIELD_ID || field->flags & BK_FIELD_IS_OPEN;
    bool is_word =
        spot.length && spot.length <= BK_MAX_ID_LENGTH && bk_word_length(value->text + spot.start) >= spot.length;
    if ((declares || !is_word || field->space == BK_SPACE_LABEL || !field->space) && !check_id(value, spot))
        return;
    char name[BK_MAX_ID_LENGTH + 1];
    memcpy(name, value->text + spot.start, spot.length);
    name[spot.length] = '\0';
    if (declares)
        bk_declare_name(value->checker, spot, field->space, name);
    else if (field->space)
        bk_use_name(value->checker, spot, field->space, owner, name);
}

static void check_names(const Value *value) {
    const BkField *field = value->field;
    bool is_list = field->type == BK_FIELD_REFERENCES || field->type == BK_FIELD_FORMER_IDS;
    const BkEntry *owner = field->type == BK_FIELD_ID
                               ? NULL
                               : bk_owner_of_field(value->checker, value->spot.node, value->kind, field->space);
    if (!owner && (value->kind == BK_KIND_WITH || value->kind == BK_KIND_VALUE))
        return; /* the parent's fault is reported */
    BkSpot spot = value->spot;
    if (!is_list) {
        check_name(value, spot, owner);
        return;
    }
    const char *cursor = value->text, *word;
    size_t count = 0;
    for (size_t length; bk_next_word(&cursor, &word, &length); count++) {
        spot.start = (uint32_t)(word - value->text);
        spot.length = (uint32_t)length;
        if (count == BK_MAX_LIST_LENGTH) {
            bk_report(value->checker, BK_CODE_LIMIT, spot, "`%s` has more words than the limit of %d", field->name,
                      BK_MAX_LIST_LENGTH);
            return;
        }
        check_name(value, spot, owner);
    }
    require(value, count || !(field->flags & BK_FIELD_REQUIRED), "at least one id");
}

static void check_text(const Value *value) {
    BkSpace space = value->field->space;
    if (space && require(value, *value->text, "some text") && bk_is_id(value->text, value->spot.length))
        bk_use_if_known(value->checker, value->spot, space,
                        bk_owner_of_field(value->checker, value->spot.node, value->kind, space), value->text);
}

static void check_text_key(const Value *value) {
    BkChecker *checker = value->checker;
    BkSpot spot = value->spot;
    size_t length = strcspn(value->text, ".");
    if (!require(value,
                 bk_is_id(value->text, length) && (!value->text[length] || strcmp(value->text + length, ".name") == 0),
                 "name, an interaction's id followed by .name, or an id"))
        return;
    spot.length = (uint32_t)length;
    if (value->text[length])
        bk_use_name(checker, spot, BK_SPACE_INTERACTION, checker->layer->entry,
                    bk_arena_text(&checker->scratch, value->text, length));
    else if (strcmp(value->text, "name") != 0)
        bk_declare_name(checker, spot, BK_SPACE_TEXT, value->text);
}

static bool is_language(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    if (length < 2 || length > 3 || strlen(text) > 35)
        return false;
    for (text += length; *text == '-'; text += 1 + length) {
        length = bk_word_length(text + 1);
        if (!length || length > 8 || memchr(text + 1, '_', length))
            return false;
    }
    return !*text;
}

static void check_file(const Value *value) {
    BkChecker *checker = value->checker;
    const char *fault = bk_store_path_fault(value->text, true);
    if (fault) {
        bk_report(checker, BK_CODE_UNSAFE_PATH, value->spot, "the path '%.200s' %s", value->text, fault);
        return;
    }
    const BkPackage *package = &checker->index->packages[checker->layer->package];
    for (uint32_t i = checker->layer->package + 1; i-- > 0;)
        if (package->sees[i] && bk_source_asset(checker->model->sources.items[i], value->text))
            return;
    const BkSource *source = checker->model->sources.items[checker->layer->package];
    BkSuggestion suggestion = bk_suggestion_for(value->text, value->spot.length);
    if (bk_may_suggest(checker, source->assets.count))
        for (uint32_t i = 0; i < source->assets.count; i++)
            bk_suggestion_offer(&suggestion, source->assets.items[i].path);
    bk_report(checker, BK_CODE_MISSING_ASSET, value->spot, "there is no file '%.200s' under assets/%s", value->text,
              bk_suggestion_text(&suggestion, &checker->scratch));
}

static void check_term(const Value *value) {
    BkChecker *checker = value->checker;
    const BkTerm *term = (value->field->type == BK_FIELD_LITERAL ? bk_check_literal : bk_check_expression)(
        checker, value->spot, value->kind, value->field, value->text);
    if (term && !checker->is_query)
        bk_pointer_set(&checker->index->terms, checker->arena, value->text, term);
}

void bk_check_field(BkChecker *checker, const BkNode *node, BkKindId kind, const BkField *field, const char *text) {
    const Value value = {checker, kind, field, text, {node, field->name, 0, (uint32_t)strlen(text)}};
    switch (field->type) {
    case BK_FIELD_ID:
    case BK_FIELD_FORMER_IDS:
    case BK_FIELD_REFERENCE:
    case BK_FIELD_REFERENCES:
        check_names(&value);
        break;
    case BK_FIELD_TEXT:
        check_text(&value);
        break;
    case BK_FIELD_NUMBER:
    case BK_FIELD_INTEGER:
    case BK_FIELD_CAPACITY:
    case BK_FIELD_DURATION:
        check_number(&value);
        break;
    case BK_FIELD_CLOCK:
        require(&value, bk_parse_clock(text, &(double){0}), "a time from 00:00 to 23:59");
        break;
    case BK_FIELD_FLAG:
        require(&value, bk_parse_flag(text, &(bool){0}), "true or false");
        break;
    case BK_FIELD_CHOICE:
        check_choice(&value);
        break;
    case BK_FIELD_VECTOR:
    case BK_FIELD_VECTORS:
    case BK_FIELD_SIZE:
        check_vectors(&value);
        break;
    case BK_FIELD_FACING:
        check_facing(&value);
        break;
    case BK_FIELD_EXPRESSION:
    case BK_FIELD_VARIABLE:
    case BK_FIELD_LITERAL:
        check_term(&value);
        break;
    case BK_FIELD_VERSION:
        require(&value, bk_parse_version(text, (uint32_t[3]){0}), "a version such as 1.2.0");
        break;
    case BK_FIELD_LANGUAGE:
        require(&value, is_language(text), "a language such as de or pt-BR");
        break;
    case BK_FIELD_TEXT_KEY:
        check_text_key(&value);
        break;
    case BK_FIELD_FILE:
        check_file(&value);
        break;
    }
}
