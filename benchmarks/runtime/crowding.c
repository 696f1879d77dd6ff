/* Ten times as many agents who all want the same: one another, one object, or the way through one door. */
#include "drafts.h"

#include <math.h>
#include <stdio.h>

enum { SMALL = 200, TICKS = 3600 };

static void party(Draft *draft, int agents, const char *attributes) {
    int side = (int)(3 * sqrt(agents));
    draft_define(draft, "<need id='n0' per_hour='-20'/>");
    draft_define(draft,
                 "<agent id='person' speed='5'><has need='n0'/><choice top='4' threshold='0.5'/>"
                 "<interaction id='chat' %s><advertise need='n0' amount='25'/><graph><satisfy id='talk' over='12m' "
                 "next='like'/><relate id='like' relation='liking' by='10'/></graph></interaction>"
                 "<interaction id='hug' when=\"relation(me, object, 'liking') >= 20\"><advertise need='n0' "
                 "amount='30'/><graph><satisfy id='hold' over='2m'/></graph></interaction></agent>",
                 attributes);
    draft_map(draft, side);
    draft_scatter(draft, "person", agents, side, 1);
}

static void hall(Draft *draft, int agents, const char *slots, bool by_reason) {
    draft_define(draft, "<need id='n0' per_hour='-60'/>");
    draft_define(draft, "<reason id='relax' patience='15m'>%s</reason>",
                 by_reason ? "<trigger need='n0' below='50'/>" : "");
    draft_define(draft,
                 "<object id='hall'>%s<interaction id='use' when='users(object) &lt; %d'>%s<serve reason='relax' "
                 "priority='10'/><graph><satisfy id='rest' need='n0' amount='20' over='5m'/></graph></interaction>"
                 "</object>",
                 slots, agents, by_reason ? "" : "<advertise need='n0' amount='20'/>");
    draft_define(draft, "<agent id='person'><has need='n0'/></agent>");
    draft_scatter(draft, "hall", *slots ? 1 : agents / 50, *slots ? 1 : 60, 0);
    draft_scatter(draft, "person", agents, 60, 1);
}

static void one_slot(Draft *draft, int agents, const char *attribute) {
    bool is_line = g_str_equal(attribute, "line");
    g_autofree char *slot =
        g_strdup_printf("<slot id='all' %s %s='%d'/>", is_line ? "capacity='10'" : "", attribute, agents);
    hall(draft, agents, slot, is_line);
}

static void seats(Draft *draft, int agents, const char *unused) {
    (void)unused;
    g_autoptr(GString) slots = g_string_new("");
    for (int i = 0; i < agents; i++)
        g_string_append_printf(slots, "<slot id='s%d' access='%d %d'/>", i, i % 50, i / 50);
    hall(draft, agents, slots->str, false);
}

static void scarce(Draft *draft, int agents, const char *slots) {
    hall(draft, agents, slots, true);
}

static void shops(Draft *draft, int agents, const char *unused) {
    (void)unused;
    draft_define(draft, "<need id='n0' start='10' per_hour='-60'/>");
    draft_define(draft, "<object id='street'><main><create id='come' object='customer' next='rest'/>"
                        "<wait id='rest' for='1m'/></main></object>");
    draft_define(draft, "<agent id='customer'><has need='n0'/><choice within='10'/><main><wait id='stay' for='3m' "
                        "next='leave'/><destroy id='leave' what='me'/></main></agent>");
    draft_define(draft,
                 "<object id='clerk'><slot id='desk' capacity='3'/><interaction id='buy' lockout='2s'>"
                 "<advertise need='n0' amount='20'/><graph><satisfy id='pay' over='50s' next='know'/>"
                 "<relate id='know' on='object' to='me' relation='knows' by='1'/></graph></interaction></object>");
    for (int i = 0; i < agents / 4; i++)
        g_string_append_printf(draft->scene, "<place object='street' at='%d 0'/><place object='clerk' at='%d 3'/>",
                               i * 30, i * 30);
}

/* Food is on one side of a wall, and beds are on the other. */
static void doors(Draft *draft, int agents, const char *passage) {
    int length = agents / 2;
    g_autofree char *floor = g_strnfill((gsize)length, '.');
    g_autofree char *wall = g_strnfill((gsize)length, '#');
    draft_define(draft,
                 "<object id='door' solid='true'><attribute id='locked' type='flag'/><passage from='0 -1' to='0 1' "
                 "when='not object.locked' %s><graph><wait id='open' for='4s' next='go'/><cross id='go'/></graph>"
                 "</passage></object>",
                 passage);
    draft_define(draft,
                 "<agent id='person'><has need='n0'/><has need='n1'/><choice threshold='1' within='30'/></agent>");
    for (int i = 0; i < 2; i++) {
        draft_define(draft, "<need id='n%d' per_hour='-60'/>", i);
        draft_define(draft,
                     "<object id='k%d'><interaction id='use'><advertise need='n%d' amount='40'/><graph>"
                     "<satisfy id='use' over='10m'/></graph></interaction></object>",
                     i, i);
    }
    for (int x = 0; x < length; x++) {
        for (int y = 0; y < 2; y++)
            g_string_append_printf(draft->scene,
                                   "<place object='k0' at='%d %d'/><place object='k1' at='%d %d'/>"
                                   "<place object='person' at='%d %d'><value of='n0' is='%d'/></place>",
                                   x, y, x, 10 - y, x, 2 + y, g_rand_int_range(draft->rand, 0, 100));
        if (x % 10 == 5) {
            wall[x] = '.';
            g_string_append_printf(draft->scene, "<place object='door' at='%d 5'/>", x);
        }
    }
    g_string_append(draft->scene, "<map>\n");
    for (int y = 0; y < 11; y++)
        g_string_append_printf(draft->scene, "%s\n", y == 5 ? wall : floor);
    g_string_append(draft->scene, "</map>");
}

void bench_crowding(void) {
    static const struct {
        const char *what;
        void (*write)(Draft *draft, int agents, const char *detail);
        const char *detail;
    } kinds[] = {
        {"a party", party, "attenuation='0.05'"},         {"a party with no attenuation", party, "attenuation='0'"},
        {"one slot for all", one_slot, "capacity"},       {"one line for all", one_slot, "line"},
        {"one object with a seat for each", seats, NULL}, {"an object for every 50, and no line", scarce, ""},
        {"customers who come and go", shops, NULL},       {"a door for every 20", doors, "capacity='1'"},
    };
    printf("%d agents against %d, for two hours\n", 10 * SMALL, SMALL);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        double times[2];
        for (int large = 0; large < 2; large++) {
            Draft draft = draft_new("");
            kinds[i].write(&draft, large ? 10 * SMALL : SMALL, kinds[i].detail);
            times[large] = draft_time(&draft, TICKS);
        }
        report_growth(kinds[i].what, times[0], times[1], 15);
    }
}
