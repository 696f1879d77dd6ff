/* People and benches, with one condition or thread more. Most of the conditions are met by hardly any bench. */
#include "drafts.h"

#include <stdio.h>

enum { AGENTS = 2000, BENCHES = 5 * AGENTS, SIDE = 440, ROOM = 20, TICKS = 1800 };

typedef struct Kind {
    const char *what;
    const char *when, *attribute; /* of the bench's interaction */
    const char *scale;
    const char *until; /* for which each bench waits */
    const char *in_agent, *in_reason;
    bool roams;     /* the agents walk all the time, as do those of the world that it is set against */
    bool by_reason; /* it is set against a world whose agents also sit down for a reason */
    bool is_one_area;
} Kind;

#define MOOD                                                                                                           \
    "<main><set id='feel' variable='me.money' to=\"area_sum(me, 'price')\" next='rest'/><wait id='rest' "              \
    "for='5m'/></main>"

#define WAITS(until)                                                                                                   \
    "<attribute id='friend' type='object'/><main><set id='pick' variable='me.friend' to=\"near(me, 'person', 40)\" "   \
    "next='wait'/><wait id='wait' until=\"" until "\" next='rest'/><wait id='rest' for='1h'/></main>"

#define ROAMS                                                                                                          \
    "<interaction id='roam' self='true'><advertise need='n0' amount='90'/><graph><go id='on' roam='30' "               \
    "next='on'/></graph></interaction>"

static const Kind KINDS[] = {
    {"an attribute", .when = "object.dirt > 50"},
    {"an attribute against the agent's", .when = "object.price &lt;= me.money"},
    {"a tag", .when = "is(object, 'enemy')"},
    {"a count of items", .when = "count(object, 'beer') > 0"},
    {"items", .attribute = "items='beer'"},
    {"the owner", .when = "owner(object) == me"},
    {"a relation", .when = "relation(me, object, 'liking') > 5"},
    {"its users", .when = "users(object) > 0"},
    {"its distance", .when = "distance(me, object) &lt; 2"},
    {"the agent's area", .when = "area(object) == area(me)"},
    {"opening hours", .when = "hours(20, 22)"},
    {"no enemy near", .when = "near(object, 'enemy', 15) == none"},
    {"an enemy near", .when = "near(object, 'enemy', 15) != none"},
    {"a room's sum", .when = "area_sum(object, 'dirt') > 3"},
    {"the outdoors' sum", .when = "area_sum(object, 'price') > 0", .is_one_area = true},
    {"what the agent accepts", .in_agent = "<accept when='object.dirt > 3'/>"},
    {"a scale by each bench's quality", .scale = "object.quality"},
    {"an effect that favours something else", .in_agent = "<bear effect='brave'/>"},
    {"a preference by an attribute", .in_agent = "<prefer reason='flee' when='object.dirt > 3' priority='9'/>",
     .by_reason = true},
    {"a preference for a tag", .in_agent = "<prefer reason='flee' object='enemy' priority='9'/>", .by_reason = true},
    {"a preference for one's own", .in_agent = "<prefer reason='flee' when='owner(object) == me' priority='9'/>",
     .by_reason = true},
    {"a mood that reads the outdoors", .in_agent = MOOD, .is_one_area = true},
    {"a trigger on an enemy near", .in_reason = "<trigger when=\"near(me, 'enemy', 30) != none\"/>"},
    {"the same every 10s", .in_reason = "<trigger when=\"near(me, 'enemy', 30) != none\" every='10s'/>"},
    {"benches that wait for an attribute", .until = "me.dirt > 50"},
    {"for the world's", .until = "world.alarm"},
    {"for an hour", .until = "hours(22, 23)"},
    {"for users", .until = "users(me) > 1"},
    {"for an enemy near", .until = "near(me, 'enemy', 5) != none"},
    {"for anybody near", .until = "near(me, 'person', 1) != none"},
    {"for a crowd near", .until = "how_many('person', me, 4) > 3"},
    {"for an owner", .until = "owner(me) != none"},
    {"for a job", .until = "jobs('flee') > 0"},
    {"for more enemies", .until = "how_many('enemy') > 2"},
    {"for their room's sum", .until = "area_sum(me, 'dirt') > 3"},
    {"for something to lie on them", .until = "held(me, 'wolf') != none"},
    {"for luck, after an alarm", .until = "world.alarm and random(0, 1) > 0.5"},
    {"people who wait for a friend's attribute", .in_agent = WAITS("me.friend.money > 5")},
    {"for a friend's need", .in_agent = WAITS("me.friend.n0 > 99")},
    {"for a friend's distance", .in_agent = WAITS("distance(me, me.friend) > 45")},
    {"for a friend to be out of sight", .in_agent = WAITS("not sees(me, me.friend)")},
    {"for an enemy to come near them", .in_agent = WAITS("near(me, 'enemy', 10) != none")},
    {"for a friend to like them", .in_agent = WAITS("relation(me.friend, me, 'liking') > 5")},
    {"for a friend to change", .in_agent = WAITS("changed(me.friend)")},
    {"for a friend to be ahead", .in_agent = WAITS("in_front(me, me.friend)")},
    {"for a change of area", .in_agent = WAITS("area(me) == 'room0_0'")},
    {"guards who roam, and wait for an enemy near", .in_agent = WAITS("near(me, 'enemy', 10) != none"), .roams = true},
    {"for an enemy in sight", .in_agent = WAITS("sees(me, near(me, 'enemy', 10))"), .roams = true},
    {"for a friend to be out of sight", .in_agent = WAITS("not sees(me, me.friend)"), .roams = true},
    {"for a dirty room", .in_agent = WAITS("area_sum(me, 'dirt') > 3"), .roams = true},
};

static const char *or_else(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

static double time_of(const Kind *kind) {
    Draft draft = draft_new("");
    g_autofree char *when = kind->when ? g_strdup_printf("when=\"%s\"", kind->when) : NULL;
    g_autofree char *scale = kind->scale ? g_strdup_printf("scale='%s'", kind->scale) : NULL;
    g_autofree char *thread =
        kind->until
            ? g_strdup_printf("<main><wait id='wait' until=\"%s\" next='rest'/><wait id='rest' for='1h'/></main>",
                              kind->until)
            : NULL;
    draft_define(&draft, "<need id='n0' per_hour='-30'/>");
    draft_define(&draft, "<item id='beer'/>");
    draft_define(&draft, "<object id='wolf'/>");
    draft_define(&draft, "<reason id='flee'>%s</reason>",
                 kind->by_reason ? "<trigger need='n0' below='90'/>" : or_else(kind->in_reason, ""));
    draft_define(&draft, "<effect id='brave'><favour object='wolf' times='5'/></effect>");
    draft_define(
        &draft,
        "<object id='bench'><attribute id='price' type='number' value='5'/><attribute id='dirt' type='number'/>"
        "<interaction id='use' %s><advertise need='n0' amount='20' %s/><serve reason='flee' priority='1'/><graph>"
        "<satisfy id='sit' over='10m'/></graph></interaction>"
        "<attribute id='quality' type='number'/>%s</object>",
        or_else(when, or_else(kind->attribute, "")), or_else(scale, ""), or_else(thread, ""));
    draft_define(&draft,
                 "<agent id='person'><has need='n0'/><attribute id='money' type='number' value='1'/>%s%s</agent>",
                 or_else(kind->in_agent, ""), kind->roams ? ROAMS : "");
    for (int side = kind->is_one_area ? SIDE : ROOM, x = 0; x < SIDE; x += side)
        for (int y = 0; y < SIDE; y += side)
            g_string_append_printf(draft.scene, "<area id='room%d_%d' from='%d %d' to='%d %d'/>\n", x, y, x, y,
                                   x + side - 1, y + side - 1);
    g_string_append(draft.scene, "<place object='wolf' at='0 0' tags='enemy'/>");
    for (int i = 0; i < BENCHES; i++) {
        int x = g_rand_int_range(draft.rand, 0, SIDE), y = g_rand_int_range(draft.rand, 0, SIDE);
        g_string_append_printf(draft.scene,
                               "<place object='bench' at='%d %d' %s><value of='quality' is='0.%d'/></place>\n", x, y,
                               i ? "" : "tags='enemy'", g_rand_int_range(draft.rand, 10, 40));
    }
    draft_scatter(&draft, "person", AGENTS, SIDE, 1);
    return draft_time(&draft, TICKS);
}

void bench_conditions(void) {
    double plain = time_of(&(Kind){0}), by_reason = time_of(&(Kind){.by_reason = true});
    double roaming = time_of(&(Kind){.roams = true});
    printf("%d agents and %d benches with a condition, against the same without: %.1f us a tick\n", AGENTS, BENCHES,
           plain);
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        report(KINDS[i].what,
               time_of(&KINDS[i]) / (KINDS[i].by_reason ? by_reason
                                     : KINDS[i].roams   ? roaming
                                                        : plain),
               "times", 4);
}
