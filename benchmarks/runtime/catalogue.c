/* The same 500 agents and 5,000 objects, with ten times the definitions or the area. */
#include "drafts.h"

#include <stdio.h>

enum { AGENTS = 500, OBJECTS = 5000, NEEDS = 8, SIDE = 300, TICKS = 3600 };

typedef struct Sizes {
    int defined, placed, agent_kinds;
    int map;     /* its side; 0 for none */
    int outpost; /* how far off one more object of each kind stands; 0 for none */
} Sizes;

static void define_object(Draft *draft, int number) {
    g_autoptr(GString) interactions = g_string_new("");
    for (int i = 0; i < 3; i++)
        g_string_append_printf(interactions,
                               "<interaction id='u%d'><advertise need='n%d' amount='%d'/>%s<graph><satisfy id='use' "
                               "over='10m'/></graph></interaction>",
                               i, (number * 3 + i) % NEEDS, 20 + number % 20,
                               i || number % 5 ? "" : "<serve reason='sit' priority='10'/>");
    draft_define(draft, "<object id='k%d'>%s</object>", number, interactions->str);
}

static double time_of(Sizes sizes) {
    Draft draft = draft_new("within='40'");
    g_autoptr(GString) needs = g_string_new("");
    for (int i = 0; i < NEEDS; i++) {
        draft_define(&draft,
                     "<need id='n%d' per_hour='-12'><point at='0' value='0'/><point at='40' value='80'/>"
                     "<point at='100' value='100'/></need>",
                     i);
        g_string_append_printf(needs, "<has need='n%d'/>", i);
    }
    draft_define(&draft, "<reason id='sit'><trigger when='world.hour %% 1 &lt; 0.05'/></reason>");
    if (sizes.map)
        draft_map(&draft, sizes.map);
    for (int i = 0; i < sizes.defined; i++) {
        g_autofree char *id = g_strdup_printf("k%d", i);
        define_object(&draft, i);
        draft_scatter(&draft, id, i < sizes.placed ? OBJECTS / sizes.placed : 0, SIDE, 0);
        if (sizes.outpost)
            g_string_append_printf(draft.scene, "<place object='%s' at='%d %d'/>", id, sizes.outpost, sizes.outpost);
    }
    for (int i = 0; i < sizes.agent_kinds; i++) {
        g_autofree char *id = g_strdup_printf("g%d", i);
        draft_define(&draft, "<agent id='%s'>%s<choice threshold='1'/></agent>", id, needs->str);
        draft_scatter(&draft, id, AGENTS / sizes.agent_kinds, SIDE, NEEDS);
    }
    return draft_time(&draft, TICKS);
}

void bench_catalogue(void) {
    static const struct {
        const char *what;
        Sizes small, large;
    } kinds[] = {
        {"100 definitions to 1,000, of which 10 are placed", {100, 10, 1, 0, 0}, {1000, 10, 1, 0, 0}},
        {"10 to 100, all placed", {10, 10, 1, 0, 0}, {100, 100, 1, 0, 0}},
        {"100 to 1,000, all placed", {100, 100, 1, 0, 0}, {1000, 1000, 1, 0, 0}},
        {"5 kinds of agent to 50", {100, 100, 5, 0, 0}, {100, 100, 50, 0, 0}},
        {"the map's area", {10, 10, 1, SIDE, 0}, {10, 10, 1, 950, 0}},
        {"the area up to a lone outpost", {10, 10, 1, 0, 3000}, {10, 10, 1, 0, 9500}},
    };
    puts("The same activity, with ten times the definitions or the area");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        report_growth(kinds[i].what, time_of(kinds[i].small), time_of(kinds[i].large), 2);
}
