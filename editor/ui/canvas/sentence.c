/* Says a node by its kind's template, and reads it back by matching the same template. */
#include "ui/canvas/sentence.h"

#include "check/values.h"

#include <string.h>

static bool is_spoken(const BkField *field) {
    return !(field->flags & BK_FIELD_CANVAS) && field->type != BK_FIELD_ID && field->type != BK_FIELD_FORMER_IDS &&
           !g_str_equal(field->name, "name") && !g_str_equal(field->name, "note");
}

char *ed_node_sentence(const BkNode *node) {
    BkKindId id = bk_kind_of(node);
    if (!bk_kind_is_node(id))
        return g_strdup_printf("Unknown node “%s”", node->name);
    const BkKind *kind = bk_kind(id);
    BkBuffer buffer = {0};
    uint64_t said = bk_node_sentence(node, &buffer);
    BK_EACH_CHILD(with, node, "with") {
        bk_buffer_add_text(&buffer, with == bk_node_first(node, "with") ? " with " : ", ");
        bk_node_sentence(with, &buffer);
    }
    GString *sentence = g_string_new(buffer.bytes);
    bk_buffer_clear(&buffer);
    for (guint i = 0; i < kind->field_count; i++) {
        bool is_left = !(said >> i & 1) && is_spoken(&kind->fields[i]);
        const char *value = is_left ? bk_node_get(node, kind->fields[i].name) : NULL;
        if (value)
            g_string_append_printf(sentence, ", %s %s", kind->fields[i].name, value);
    }
    return g_string_free(sentence, FALSE);
}

/* `brace` points at a template's "{name}". */
static const BkField *field_at(BkKindId kind, const char *brace) {
    g_autofree char *name = g_strndup(brace + 1, strcspn(brace + 1, "}"));
    return bk_kind_field(kind, name);
}

/* The first that is required, else the first in the template, unless that is a rare option. */
const char *ed_main_field(BkKindId id) {
    if (!bk_kind_is_node(id))
        return NULL;
    const BkKind *kind = bk_kind(id);
    if (id == BK_KIND_GO || id == BK_KIND_WAIT)
        return id == BK_KIND_GO ? "to" : "for";
    if (kind->family == BK_FAMILY_ITEMS && bk_kind_field(id, "items"))
        return "items";
    for (guint i = 0; i < kind->field_count; i++)
        if ((kind->fields[i].flags & BK_FIELD_REQUIRED) && is_spoken(&kind->fields[i]))
            return kind->fields[i].name;
    const char *brace = strchr(kind->sentence, '{');
    return brace ? field_at(id, brace)->name : NULL;
}

/* ---- What may be a value ---- */

/* The end of the word at `text`. Brackets and quotes hold together. */
static const char *end_of_word(const char *text) {
    bool is_quoted = false;
    for (int depth = 0; *text && (is_quoted || depth > 0 || (g_ascii_isgraph(*text) && !strchr(",:)\"", *text)));
         text++) {
        is_quoted ^= *text == '\'';
        depth += is_quoted ? 0 : (*text == '(') - (*text == ')');
    }
    return text;
}

static bool is_word(const char *start, const char *end, const char *word) {
    return (size_t)(end - start) == strlen(word) && strncmp(start, word, strlen(word)) == 0;
}

/* Only its shape: no two operands side by side, and no operator left hanging. */
static bool is_expression(const char *text) {
    static const char operators[] = "+-*/%<>=!";
    bool wants_operand = true;
    for (const char *end; *text; text = end + strspn(end, " ")) {
        end = end_of_word(text);
        bool joins = is_word(text, end, "and") || is_word(text, end, "or");
        if (end == text || (!wants_operand && !joins && !strchr(operators, *text)))
            return false;
        wants_operand = joins || is_word(text, end, "not") || strchr(operators, end[-1]);
    }
    return !wants_operand;
}

static bool consists_of(const char *text, const char *more) {
    while (g_ascii_isalnum(*text) || (*text && strchr(more, *text)))
        text++;
    return !*text;
}

static bool suits(const BkField *field, const char *value) {
    double number;
    switch (field->type) {
    case BK_FIELD_TEXT:
        return true;
    case BK_FIELD_EXPRESSION:
    case BK_FIELD_VARIABLE:
        return is_expression(value);
    case BK_FIELD_CHOICE:
        return g_strv_contains(field->choices, value);
    case BK_FIELD_FLAG:
        return bk_parse_flag(value, &(bool){false});
    case BK_FIELD_VECTOR:
        return bk_parse_vector(value, strlen(value), &(BkVector){0});
    case BK_FIELD_DURATION:
        return bk_parse_duration(value, &number);
    case BK_FIELD_REFERENCES:
        return !g_ascii_isdigit(*value) && consists_of(value, "_ ");
    default:
        return consists_of(value, "_.-");
    }
}

/* ---- Reading: each function tries every way to read the rest, and leaves no value behind if there is none ---- */

/* Tried in turn, so that a node's own sentence is never taken for anything else. */
typedef enum Manner { EXACT, CASUAL, CASUAL_WITH_SLIPS, MANNER_COUNT } Manner;

/* Nothing that anyone types comes near this; it keeps a long paste from taking for ever. */
enum { MOST_TRIES = 20000 };

typedef struct Value {
    const BkField *field;
    char *argument; /* the id of a `with`; else null */
    char *text;
} Value;

typedef struct Reading {
    BkKindId kind;
    Manner manner;
    const char *start;
    GArray *values;
    guint tries;
} Reading;

static bool read_template(Reading *self, const char *template, const char *text);

static bool has_value(const Reading *self, const BkField *field) {
    for (guint i = 0; i < self->values->len; i++)
        if (g_array_index(self->values, Value, i).field == field)
            return true;
    return false;
}

static bool has_arguments(const Reading *self) {
    return has_value(self, bk_kind_field(BK_KIND_WITH, "value"));
}

static bool may_end_value(const Reading *self, const BkField *field, const char *template, const char *end) {
    if (self->kind == BK_KIND_SAY && field->type == BK_FIELD_TEXT && !*template) /* without quotes, all is said */
        return !*end;
    return !*end || strchr(" ,:)\"", *end) || g_str_has_prefix(end, "”");
}

/* The shortest value after which the rest can be read. */
static bool read_value(Reading *self, const BkField *field, const char *argument, const char *template,
                       const char *text) {
    if (!*text || *text == ' ' || (!argument && has_value(self, field)))
        return false;
    bool is_held = field->type == BK_FIELD_EXPRESSION || field->type == BK_FIELD_VARIABLE;
    for (const char *end = text; *end && self->tries++ < MOST_TRIES;) {
        end = is_held ? MAX(end_of_word(end), end + 1) : end + 1;
        if (end[-1] == ' ' || !may_end_value(self, field, template, end))
            continue;
        Value value = {field, g_strdup(argument), g_strndup(text, (gsize)(end - text))};
        bool fits =
            suits(field, value.text) || g_str_equal(value.text, "…") || (is_held && self->manner == CASUAL_WITH_SLIPS);
        g_array_append_val(self->values, value);
        if (fits && read_template(self, template, end))
            return true;
        g_array_set_size(self->values, self->values->len - 1);
    }
    return false;
}

/* By its name, or by the word before it in the template: "by" is Satisfy's `amount`. */
static const BkField *field_called(BkKindId kind, const char *word) {
    const BkField *field = bk_kind_field(kind, word);
    g_autofree char *lead = g_strdup_printf(" %s {", word);
    const char *found = strstr(bk_kind(kind)->sentence, lead);
    if (!field && found)
        field = field_at(kind, found + strlen(lead) - 1);
    return field && is_spoken(field) ? field : NULL;
}

/* "times = 3" */
static bool read_argument(Reading *self, const char *text) {
    g_autofree char *id = g_strndup(text, strcspn(text, " ="));
    text += strlen(id);
    text += strspn(text, " ");
    return *id && text[0] == '=' && text[1] != '=' &&
           read_value(self, bk_kind_field(BK_KIND_WITH, "value"), id, "", text + 1 + strspn(text + 1, " "));
}

static bool read_clauses(Reading *self, const char *text) {
    const char *word = text + strspn(text, " ,");
    if (!*word)
        return true;
    g_autofree char *name = g_strndup(word, strcspn(word, " "));
    const char *rest = word + strlen(name) + strspn(word + strlen(name), " ");
    bool takes_arguments = bk_kind_named("with", self->kind) == BK_KIND_WITH;
    if (takes_arguments &&
        (has_arguments(self) ? read_argument(self, word) : g_str_equal(name, "with") && read_argument(self, rest)))
        return true;
    const BkField *field = field_called(self->kind, name);
    return field && (*text == ',' || self->manner != EXACT) && read_value(self, field, NULL, "", rest);
}

static guint count_fields(const char *choice) {
    guint count = 0;
    for (; *choice != '|' && *choice != ']'; choice++)
        count += *choice == '{';
    return count;
}

/* "[a|b]". The fewer fields the sooner, or "Go to object" would set one. */
static bool read_choice(Reading *self, const char *group, const char *text) {
    const char *after = strchr(group, ']') + 1;
    bool may_lack = true;
    for (const char *bar = group; *bar != ']'; bar += 1 + strcspn(bar + 1, "|]"))
        may_lack &= count_fields(bar + 1) > 0;
    if (may_lack && read_template(self, after, text))
        return true;
    for (guint fields = 0; fields <= 2; fields++)
        for (const char *bar = group; *bar != ']'; bar += 1 + strcspn(bar + 1, "|]"))
            if (MIN(count_fields(bar + 1), 2) == fields && read_template(self, bar + 1, text))
                return true;
    return !may_lack && self->manner != EXACT && read_template(self, after, text);
}

/* Whether the rest of a template may be left unsaid. */
static bool may_break_off(const Reading *self, const char *template) {
    if (template[strcspn(template, "[]")] == ']')
        return false;
    const char *main = ed_main_field(self->kind);
    const BkField *field = main ? bk_kind_field(self->kind, main) : NULL;
    return self->manner != EXACT && (!field || !(field->flags & BK_FIELD_REQUIRED) || has_value(self, field));
}

static bool is_between_words(const Reading *self, const char *text) {
    return text == self->start || !*text || *text == ' ' || *text == ',' || text[-1] == ' ';
}

static bool read_letter(Reading *self, const char *template, const char *text) {
    gunichar wanted = g_unichar_tolower(g_utf8_get_char(template)), typed = g_unichar_tolower(g_utf8_get_char(text));
    bool is_quote = wanted == U'“' || wanted == U'”';
    const char *rest = g_utf8_next_char(template);
    if ((typed == wanted || (is_quote && typed == '"')) && read_template(self, rest, g_utf8_next_char(text)))
        return true;
    bool follows_number = text - self->start > 2 && g_ascii_isdigit(text[-2]);
    bool may_lack = wanted == ',' || wanted == ':' || (wanted == U'×' && follows_number);
    return may_lack && self->manner != EXACT && read_template(self, rest, text);
}

static bool read_template(Reading *self, const char *template, const char *text) {
    switch (*template) {
    case '\0':
        return is_between_words(self, text) && read_clauses(self, text);
    case '{':
        return read_value(self, field_at(self->kind, template), NULL, strchr(template, '}') + 1, text);
    case '[':
        return read_choice(self, template, text);
    case '|':
    case ']':
        return read_template(self, strchr(template, ']') + 1, text);
    case ' ':
        return is_between_words(self, text) && (read_template(self, template + 1, text + strspn(text, " ")) ||
                                                (may_break_off(self, template) && read_clauses(self, text)));
    default:
        return read_letter(self, template, text);
    }
}

static bool read_as(Reading *self, BkKindId kind) {
    const char *title = bk_kind(kind)->title, *main = ed_main_field(kind);
    if (g_ascii_strncasecmp(self->start, title, strlen(title)) != 0)
        return false;
    self->kind = kind;
    self->tries = 0;
    if (read_template(self, bk_kind(kind)->sentence, self->start))
        return true;
    g_autofree char *brief = main ? g_strdup_printf("%s {%s}", title, main) : g_strdup(title);
    return self->manner != EXACT &&
           (read_template(self, brief, self->start) || read_template(self, title, self->start));
}

static BkNode *make_node(const Reading *self, BkNode *graph) {
    BkNode *node = bk_node_new(graph->document, bk_kind(self->kind)->name);
    bk_node_insert(graph, node, NULL);
    for (guint i = 0; i < self->values->len; i++) {
        const Value *value = &g_array_index(self->values, Value, i);
        BkNode *holder = value->argument ? bk_node_new(graph->document, "with") : node;
        if (value->argument) {
            bk_node_set(holder, "id", value->argument);
            bk_node_insert(node, holder, NULL);
        }
        if (!g_str_equal(value->text, "…") && g_strcmp0(value->text, value->field->fallback) != 0)
            bk_node_set(holder, value->field->name, value->text);
    }
    return node;
}

static void clear_value(gpointer value) {
    g_free(((Value *)value)->argument);
    g_free(((Value *)value)->text);
}

/* "find_best" is "find best", and "if" is short for "test if". */
static char *with_plain_title(const char *sentence) {
    sentence += strspn(sentence, " ");
    char *text = g_strconcat(g_ascii_strncasecmp(sentence, "if ", 3) == 0 ? "test " : "", sentence, NULL);
    char *gap = text + strcspn(text, " _");
    if (*gap)
        *gap = ' ';
    return g_strchomp(text);
}

BkNode *ed_sentence_read(BkNode *graph, const char *sentence) {
    g_autofree char *text = with_plain_title(sentence);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(Value));
    g_array_set_clear_func(values, clear_value);
    Reading reading = {.start = text, .values = values};
    for (; reading.manner < MANNER_COUNT; reading.manner++)
        for (BkKindId kind = BK_KIND_GO; kind < BK_KIND_COUNT; kind++)
            if (read_as(&reading, kind))
                return make_node(&reading, graph);
    return NULL;
}
