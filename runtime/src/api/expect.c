/* A scene's expectations and aims, and expressions that stand in no package. */
#include "api/handles.h"
#include "check/values.h"
#include "sim/world/events.h"
#include "sim/world/objects.h"
#include "sim/world/scene.h"

#include <stdio.h>
#include <string.h>

bool bk_world_scene(const BkWorld *world, BkSceneInfo *scene) {
    const BkScene *own = bk_can_read(world) ? NULL : world->sim->scene;
    if (own)
        *scene = (BkSceneInfo){own->named.id, world->sim->seed, own->length, own->expects.count, own->aims.count};
    return own;
}

static const BkExpect *expect_at(const BkWorld *world, uint32_t index) {
    const BkScene *scene = bk_can_read(world) ? NULL : world->sim->scene;
    return scene && index < scene->expects.count ? &scene->expects.items[index] : NULL;
}

bool bk_world_expectation(const BkWorld *world, uint32_t index, BkExpectation *expectation) {
    const BkExpect *expect = expect_at(world, index);
    if (!expect)
        return false;
    const BkSite *site = expect->that->site;
    *expectation =
        (BkExpectation){site->text, site->file, site->line, expect->always, bk_ticks(world->sim, expect->after)};
    return true;
}

static void add_value(BkView *view, const char *source, const BkExpression *term, char *values, size_t size) {
    BkCell cell = bk_evaluate(view, term);
    char text[BK_LABEL_SIZE], part[3 * BK_LABEL_SIZE];
    if (term->type == BK_NUMBER)
        bk_format_number(text, fabs(cell.number) < 1e9 ? floor(cell.number * 1e6 + 0.5) / 1e6 : cell.number);
    else if (term->type == BK_OBJECT)
        bk_label(view->sim, cell.bits, text, sizeof text);
    else if (term->type == BK_TEXT)
        snprintf(text, sizeof text, "'%s'", bk_text(view->sim, (BkSymbol)cell.bits));
    else
        snprintf(text, sizeof text, "%s", cell.number != 0 ? "true" : "false");
    snprintf(part, sizeof part, "%.*s is %s", (int)term->length, source + term->start, text);
    size_t used = strlen(values);
    if (!strstr(values, part))
        snprintf(values + used, size - used, "%s%s", used ? ", " : "", part);
}

/* Names and calls are shown; operators and plain arithmetic are looked through. */
static void add_values(BkView *view, const char *source, const BkExpression *term, char *values, size_t size) {
    bool is_arithmetic = term->kind >= BK_TERM_NEGATE && term->kind <= BK_TERM_IF;
    if (!is_arithmetic && term->kind > BK_TERM_NONE && term->kind != BK_TERM_PLACED)
        add_value(view, source, term, values, size);
    for (size_t i = 0; is_arithmetic && i < BK_COUNT(term->operands) && term->operands[i]; i++)
        add_values(view, source, term->operands[i], values, size);
}

bool bk_world_expectation_holds(const BkWorld *world, uint32_t index, char *values, size_t size) {
    const BkExpect *expect = expect_at(world, index);
    if (values && size)
        *values = '\0';
    if (!expect)
        return false;
    BkView view = {.sim = world->sim};
    bool holds = bk_holds(&view, expect->that);
    if (!holds && values && size)
        add_values(&view, expect->that->site->text, expect->that, values, size);
    return holds;
}

bool bk_world_aim(const BkWorld *world, uint32_t index, BkAimInfo *aim) {
    const BkScene *scene = bk_can_read(world) ? NULL : world->sim->scene;
    if (!scene || index >= scene->aims.count)
        return false;
    const BkAim *own = &scene->aims.items[index];
    double value = bk_evaluate(&(BkView){.sim = world->sim}, own->that).number;
    *aim = (BkAimInfo){own->id, own->name, own->that->site->text, own->from, own->to, value};
    return true;
}

static BkResult place(BkWorld *world, const char *placed_id, BkObjectId *object) {
    BkSim *sim = world->sim;
    const BkPlace *found = bk_scene_place(sim->scene, placed_id);
    if (!found)
        return bk_fail(world, BK_ERROR_NAME, "The scene places nothing as '%s'", placed_id ? placed_id : "");
    if (bk_object(sim, bk_word(sim, found->name).named) || !bk_has_room_for_object(sim))
        return bk_fail(world, BK_ERROR_ARGUMENT, "'%s' is placed already", placed_id);
    bk_begin_running(world, true);
    BkObject *made = bk_place_create(sim, found);
    bk_place_settle(sim, made, found);
    if (object)
        *object = made->id;
    return bk_end_running(world);
}

BkResult bk_world_place(BkWorld *world, const char *placed_id, BkObjectId *object) {
    BK_CHANGE(world);
    BK_RECORD(world, PLACE, placed_id);
    return place(world, placed_id, object);
}

typedef struct Question {
    BkView view;
    const BkVariables *locals;
    BkArena arena;
    char *message;
    size_t size;
} Question;

static int32_t variable_type(const BkVariables *variables, BkSymbol name) {
    uint32_t index = bk_variable_index(variables, name);
    return variables && index != BK_NO_INDEX ? variables->items[index].type : 0;
}

static int32_t type_of(const void *user, BkNameKind kind, const char *name) {
    const Question *question = user;
    const BkSim *sim = question->view.sim;
    BkSymbol symbol = bk_symbol_find(&sim->symbols, name);
    if (kind == BK_NAME_LOCAL || kind == BK_NAME_WORLD_FIELD)
        return variable_type(kind == BK_NAME_LOCAL ? question->locals : &sim->program->attributes, symbol);
    if (kind == BK_NAME_PLACED)
        return bk_word(sim, symbol).named || bk_scene_place(sim->scene, name) ? BK_OBJECT : 0;
    if (kind == BK_NAME_CURVE)
        return bk_program_find(sim->program, BK_KIND_CURVE, name) ? BK_NUMBER : 0;
    for (uint32_t i = 0; i < bk_program_count(sim->program, BK_KIND_OBJECT); i++) {
        const BkMember *member = bk_type_member(bk_program_at(sim->program, BK_KIND_OBJECT, i), symbol);
        if (member)
            return member->type;
    }
    return bk_program_find(sim->program, BK_KIND_NEED, name) ? BK_NUMBER : 0;
}

static BkResult answer(Question *question, const char *expression, BkValue *value) {
    const BkSim *sim = question->view.sim;
    const char *message = "";
    const BkTerm *term =
        bk_term_parse(&question->arena, expression, &(BkScope){type_of, question, false, true}, &message);
    snprintf(question->message, question->size, "%s", term ? "" : message);
    if (!term)
        return BK_ERROR_CONTENT;
    BkSymbols symbols = bk_symbols_after(&sim->symbols);
    BkCell cell = bk_evaluate(
        &question->view, bk_bind(&(BkBinder){&question->arena, &symbols, sim->program, question->locals, false}, term));
    bool is_new_text = term->type == BK_TEXT && cell.bits >= symbols.first; /* which only `message` can keep */
    *value = bk_value_of(sim, term->type, is_new_text ? (BkCell){0} : cell);
    if (is_new_text && question->size) {
        snprintf(question->message, question->size, "%s", bk_symbol_text(&symbols, (BkSymbol)cell.bits));
        value->text = question->message;
    }
    return BK_OK;
}

static BkResult try_to_answer(Question *question, const char *expression, BkValue *value) {
    jmp_buf escape;
    question->arena.escape = &escape;
    BkResult result = BK_ERROR_MEMORY;
    if (!setjmp(escape))
        result = answer(question, expression, value);
    question->arena.escape = NULL;
    return result;
}

BkResult bk_world_evaluate(const BkWorld *world, const BkThreadId *thread, const char *expression, BkValue *value,
                           char *message, size_t size) {
    BkResult result = expression && value ? bk_can_read(world) : BK_ERROR_ARGUMENT;
    if (result)
        return result;
    Question question = {
        .view.sim = world->sim, .arena.allocator = world->allocator, .message = message, .size = message ? size : 0};
    const BkFrame *frame =
        thread ? bk_traced_frame(world, *thread, bk_thread_depth(world, *thread) - 1, &question.view) : NULL;
    question.locals = frame ? &frame->graph->locals : NULL;
    result = try_to_answer(&question, expression, value);
    bk_arena_clear(&question.arena);
    return result;
}
