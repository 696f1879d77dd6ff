/* Facts: what is true of a world at this moment, written as a scene's expectations are. */
#include "core/session/facts.h"

#include "check/values.h"
#include "core/session/session-world.h"
#include "core/world/objects.h"

#include <math.h>

enum { MOST_OBJECTS = 500 };

typedef struct Facts {
    EdSession *session;
    const BkWorld *world;
    GStrvBuilder *list;
} Facts;

char *ed_fact_check(EdSession *session, const char *expression) {
    char message[256] = "";
    BkValue value = {0};
    if (bk_world_evaluate(ed_session_get_world(session), NULL, expression, &value, message, sizeof message) != BK_OK)
        return g_strdup(message);
    if (value.type != BK_FLAG)
        return g_strdup("It must be true or false: compare it with something");
    return value.flag ? NULL : g_strdup("It is not true at this moment");
}

static void add_if_true(const Facts *facts, char *fact) {
    g_autofree char *problem = ed_fact_check(facts->session, fact);
    if (!problem)
        g_strv_builder_add(facts->list, fact);
    g_free(fact);
}

/* States what a term now equals; if `unless_empty`, only when that is something other than 0, '' or none. */
static void add_value(const Facts *facts, char *term, bool unless_empty) {
    char message[8];
    BkValue value = {0};
    if (bk_world_evaluate(facts->world, NULL, term, &value, message, sizeof message) == BK_OK) {
        g_autofree char *text = ed_value_text(facts->world, &value);
        const char *quote = value.type == BK_TEXT ? "'" : "";
        if (value.type == BK_FLAG)
            add_if_true(facts, g_strconcat(value.flag ? "" : "not ", term, NULL));
        else if (!unless_empty || !g_strv_contains((const char *[]){"0", "", "none", NULL}, text))
            add_if_true(facts, g_strdup_printf("%s == %s%s%s", term, quote, text, quote));
    }
    g_free(term);
}

/* A need is never twice the same, so it is said to be on its side of a round number. */
static void add_need(const Facts *facts, const char *name, const BkProperty *need) {
    char bound[BK_NUMBER_TEXT_SIZE];
    double step = (need->max - need->min) / 10, steps = step > 0 ? (need->value.number - need->min) / step : 0;
    bool is_high = steps >= 5;
    bk_format_number(bound, need->min + (is_high ? ceil(steps) - 1 : floor(steps) + 1) * (need->max - need->min) / 10);
    add_if_true(facts, g_strdup_printf("%s.%s %s %s", name, need->name, is_high ? ">" : "<", bound));
}

static void add_state(const Facts *facts, BkObjectId object, const char *name) {
    BkProperty each;
    add_value(facts, g_strdup_printf("owner(%s)", name), true);
    add_value(facts, g_strdup_printf("area(%s)", name), true);
    for (uint32_t i = 0; bk_object_property(facts->world, object, BK_PROPERTY_NEED, i, &each, sizeof each); i++)
        add_need(facts, name, &each);
    for (uint32_t i = 0; bk_object_property(facts->world, object, BK_PROPERTY_STOCK, i, &each, sizeof each); i++)
        add_value(facts, g_strdup_printf("count(%s, '%s')", name, each.name), true);
    for (uint32_t i = 0; bk_object_property(facts->world, object, BK_PROPERTY_ATTRIBUTE, i, &each, sizeof each); i++)
        add_value(facts, g_strdup_printf("%s.%s", name, each.name), false);
}

GStrv ed_facts_list(EdSession *session, BkObjectId agent, BkObjectId object) {
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    const BkWorld *world = ed_session_get_world(session);
    Facts facts = {session, world, list};
    const char *who = ed_object_info(world, agent).name, *what = ed_object_info(world, object).name;
    if (who && what)
        add_value(&facts, g_strdup_printf("uses(%s, %s)", who, what), false);
    if (what) {
        add_value(&facts, g_strdup_printf("users(%s)", what), false);
        add_state(&facts, object, what);
    }
    g_autoptr(GArray) objects = ed_world_objects(world);
    for (guint i = 0; who && i < MIN(objects->len, MOST_OBJECTS); i++) {
        const char *other = ed_object_info(world, g_array_index(objects, BkObjectId, i)).name;
        if (other && g_array_index(objects, BkObjectId, i) != object)
            add_value(&facts, g_strdup_printf("uses(%s, %s)", who, other), true);
    }
    if (who)
        add_state(&facts, agent, who);
    return g_strv_builder_end(list);
}
