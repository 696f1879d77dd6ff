/* Random packages that use every part of the format. */
#include "sim/generator.h"

typedef struct Generator {
    Recipe recipe;
    GRand *rand;
    GString *text;
    GPtrArray *documents;
} Generator;

static int below(const Generator *g, int end) {
    return g_rand_int_range(g->rand, 0, end);
}

static bool one_in(const Generator *g, int n) {
    return !below(g, n);
}

static bool has_systems(const Generator *g) {
    return g->recipe.seed % 7 > 1;
}

static bool has_doors(const Generator *g) {
    return g->recipe.seed % 7 > 4;
}

/* A large world may have a catalogue, whose search takes other shortcuts. */
static int object_kinds(const Generator *g) {
    return g->recipe.placements > 100 && g->recipe.seed % 4 < 2 ? 6 * GENERATED_OBJECTS : GENERATED_OBJECTS;
}

/* In a pattern, {a|b} is one of a and b, #n is a digit below n, and @ and ~ are conditions. What is in [brackets] is
 * only for packages of format 2, and so is $, a condition too. */
static void add(const Generator *g, const char *pattern) {
    for (const char *at = pattern; *at; at++) {
        if (*at == '#') {
            g_string_append_printf(g->text, "%d", below(g, *++at - '0'));
        } else if (*at == '@') {
            add(g,
                "{me.n#3 > #90|object.wear &lt; #4|is(me, 'odd')|not is(object, 'odd')|count(me, 'part') == 0|"
                "near(object, '{o#7|odd|a0}', #9) != none|area_sum(me, 'wear') &lt; 2#9|claims(object) == 0|"
                "world.time % 7 &lt; 5|true|not changed(object)|distance(me, target) &lt; 9|~|~|~|~|~|~ {and|or} ~}");
        } else if (*at == '~') { /* of the kinds that a search or a wait can take a shortcut for */
            add(g, "{object.wear {>|>=|&lt;|&lt;=|==|!=} {#5|me.wear|world.wear}|{me.wear|#4} &lt; object.wear * 2|"
                   "relation(me, object, 'liking') {> 0|&lt; 2}|owner(object) == {me|none}|area(object) == "
                   "{'z#3'|area(me)}|"
                   "count(object, '{nut|part}') > #2|is(object, 'odd')|object == {target|me|near(me, 'o#7', 9)}|"
                   "world.wear > #3|world.{hour > 0.#3|time >= #9}|me.n#3 {>=|&lt;} {100|#90|me.wear * 20}|"
                   "near({me|object}, '{o#7|odd|a1}', #9) {==|!=} none|area_sum(object, 'wear') > #9|"
                   "{users|claims}({me|object|object}) > #2|near(object, '{o#7|odd}', {1|2}) != none|distance(me, "
                   "object) {&lt;|>} #9}");
        } else if (*at == '$') {
            add(g, "{not is(me, 'e#3')|stacks(object, 'e#3') &lt; 2|jobs('r#4') &lt; #5|jobs('r#4', me) == 0|hours(0, "
                   "0.#9)|"
                   "how_many('{odd|e0|a1}') > #9|how_many('{odd|e1|a0}', me, 6) &lt; 2|how_many('{odd|e0|a1}', object, "
                   "#4) > 0|sees(me, object)|members() != 1|"
                   "holder(object) == none|held(me, 'odd') == none|@}");
        } else if (*at == '[') {
            const char *end = strchr(at, ']');
            g_autofree char *part = g_strndup(at + 1, (gsize)(end - at - 1));
            add(g, has_systems(g) ? part : "");
            at = end;
        } else if (*at == '{') {
            g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func(g_free);
            const char *start = at + 1;
            for (int depth = 1; depth;) {
                at++;
                depth += (*at == '{') - (*at == '}');
                if (!depth || (depth == 1 && *at == '|')) {
                    g_ptr_array_add(choices, g_strndup(start, (gsize)(at - start)));
                    start = at + 1;
                }
            }
            add(g, choices->pdata[below(g, (int)choices->len)]);
        } else {
            g_string_append_c(g->text, *at);
        }
    }
}

static void addf(const Generator *g, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void addf(const Generator *g, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *pattern = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add(g, pattern);
}

static void finish(const Generator *g, const char *pattern) {
    add(g, pattern);
    g_ptr_array_add(g->documents, g_strdup(g->text->str));
    g_string_truncate(g->text, 0);
}

static const char *const NODES[] = {
    "wait for=\"#9{s|0s}\"",
    "wait for=\"#3m\" until=\"@\"{| every=\"10s\"}",
    "satisfy over=\"#3m\"",
    "satisfy need=\"n#3\" amount=\"#90\" over=\"{1m|3m}\"{| until=\"me.n#3 >= 80\"}{|| on=\"object\"}",
    "satisfy need=\"n#3\" amount=\"random(-20, 40)\"",
    "mount{||| on=\"target\"}",
    "mount",
    "dismount",
    "go{| roam=\"4\"| offset=\"1 1\"| to=\"target\"| on=\"object\" to=\"me\" roam=\"3\"}",
    "turn{| face=\"back\"}",
    "set variable=\"{object|object|me|world}.wear\" to=\"(object.wear + 0.7) % 5\"",
    "wait for=\"9m\" until=\"{~|~|near(object, '{odd|a1|o1}', #4) != none}\"",
    "test that=\"@\"",
    "take{| items=\"part\"| count=\"2\"}",
    "drop items=\"{nut|part}\"",
    "use reason=\"r#4\"{| hold=\"true\"}{| items=\"nut\"}{| target=\"object\"}",
    "use what=\"near(me, 'o#7', 12)\" interaction=\"i0\"{| hold=\"true\"}",
    "find_best{| object=\"o#7 o#7\"}",
    "push reason=\"r#4\" urgency=\"#90\" category=\"c#2\"{| resume=\"true\"}{|| to=\"near(me, 'a#2', 9)\"}",
    "cancel{| category=\"c#2\"}{| to=\"near(me, 'a#2', 9)\"}",
    "call graph=\"g#2\"",
    "{tag|untag} tag=\"odd\"{| on=\"object\"}",
    "{own|disown|remember}",
    "relate relation=\"liking\" by=\"1\"",
    "animate animation=\"wave\" for=\"#90s\"",
    "act action=\"chore\" into=\"me.wear\"",
    "say text=\"hello\"",
    /* Those that change how many items there are come last. */
    "{produce|consume} items=\"{nut|bolt}\"",
    "{create object=\"o#7\"|destroy what=\"{object|object|me|near(me, 'o#7', 5)}\"|wait}",
};

static const char *const SYSTEM_NODES[] = {
    "apply effect=\"e#2\"{| for=\"#3m\"}{|| on=\"object\"}",
    "lift effect=\"e#2\"{| stacks=\"1\"}",
    ("post reason=\"r#4\"{| what=\"near(me, 'o#7', 12)\"}{| expires=\"#5m\"}{| category=\"c#2\"}{|| "
     "by=\"{object|none}\"}"),
    "post reason=\"r#4\" await=\"true\" expires=\"{2|9}m\"{| target=\"object\"}",
    "withdraw{| category=\"c#2\"}",
    "send signal=\"s#2\"{| radius=\"#9\"{| sight=\"true\"}| to=\"near(me, 'a#2', 9)\"}",
    "wait signal=\"s#2\" for=\"#4m\"",
    "meet",
    "pick_up{|| what=\"near(me, '{o#7|a#2}', 4)\"}",
    "set_down{| onto=\"{object|near(me, 'a#2', 9)}\"}",
    "go away=\"object\" roam=\"#6\"",
    "test that=\"$\"",
};

/* Edges lead forward, so that a graph ends; a clean-up is one of its later nodes. */
static void add_graph(const Generator *g, const char *element, const char *attributes, bool has_run) {
    int count = 1 + below(g, 5), kinds = (int)G_N_ELEMENTS(NODES) - (g->recipe.conserves_items ? 2 : 0);
    addf(g, "<%s%s", element, attributes);
    if (one_in(g, 2))
        addf(g, " cleanup=\"x%d\"", below(g, count));
    add(g, "><local id=\"spare\" type=\"number\"/>");
    int crossing = strstr(attributes, "passage") ? below(g, count) : -1;
    for (int i = 0; i < count; i++) {
        const char *node = has_systems(g) && one_in(g, 3) ? SYSTEM_NODES[below(g, G_N_ELEMENTS(SYSTEM_NODES))]
                                                          : NODES[below(g, kinds)];
        while (!has_run && (strstr(node, "use ") || strstr(node, "find_best") || strstr(node, "call ")))
            node = NODES[below(g, kinds)];
        add(g, "<");
        add(g, i == crossing ? "cross" : !has_run && !i && crossing < 0 ? "wait for=\"{1m|5m}\"" : node);
        addf(g, " id=\"x%d\"", i);
        if (i + 1 < count)
            addf(g, " next=\"x%d\"{| else=\"x%d\"}", i + 1, i + 1);
        add(g, "/>");
    }
    addf(g, "</%s>", element);
}

static void add_hear(const Generator *g) {
    add(g, "[{||<hear signal=\"s#2\"{| when=\"$\"}><graph><{apply effect=\"e#2\"|post reason=\"r#4\" "
           "category=\"c0\"|tag tag=\"odd\"|"
           "send signal=\"s#2\" to=\"target\"|cancel} id=\"x\"/></graph></hear>}]");
}

static void add_effects_and_signals(const Generator *g) {
    static const char *const HEADS[] = {"e0\" for=\"{1|5}m\" stacks=\"3\"{| then=\"e1\"}", "e1\"{| for=\"3m\"}",
                                        "e2\" need=\"n#2\" below=\"40\"{| above=\"60\"}"};
    for (size_t i = 0; i < G_N_ELEMENTS(HEADS); i++) {
        add(g, "<effect id=\"");
        add(g, HEADS[i]);
        add(g, "{| speed=\"{0.3|2}\"}>{|<drift need=\"n#3\" times=\"#3\" plus=\"{-200|0|300}\"/>}{|<favour "
               "need=\"n#3\" times=\"{0|0.5|3}\"/>}"
               "{|<favour object=\"{o#7|odd}\"{| interaction=\"i0\"} times=\"{0.2|4}\"/>}{|<prefer reason=\"r#4\" "
               "object=\"o#7\" priority=\"#50\"/>}{|||<accept when=\"$\"/>}");
        add_hear(g);
        finish(g, "</effect>");
    }
    finish(g, "<signal id=\"s0\"/>");
    finish(g, "<signal id=\"s1\"/>");
}

static void add_interaction(const Generator *g, int number, bool of_agent) {
    addf(g, "<interaction id=\"i%d\"", number);
    add(g, of_agent ? "{|| self=\"true\"}" : "{|||| claim=\"all\"}{||||| walk=\"false\"}");
    add(g, "{|||| when=\"@\"| when=\"~\"|[ when=\"$\"]}{|||| items=\"{part|nut}\"}{||||| lockout=\"1m\"}{||||| "
           "interruptible=\"false\"}"
           "{||||||| for=\"a0 odd\"}{||||||| area=\"own\"}{|||| owned=\"ignore\"| owned=\"mine\"}{|| "
           "attenuation=\"{0|0.02|0.5}\"}"
           "{|| weight=\"{0.5|2}\"}>");
    for (int need = 0; need < GENERATED_NEEDS; need++)
        addf(g, "{|<advertise need=\"n%d\" amount=\"{-10|20|20|50}\"{|| scale=\"object.wear / {4|9}\"}/>}", need);
    add(g, "{|<serve reason=\"r#4\" priority=\"{1|2|3}0\"/>}{|<serve reason=\"r#4\" priority=\"{1|2|3}0\" when=\"@\"/>}"
           "{||||<first reason=\"r#4\"{| unless=\"@\"}{|| items=\"bolt\"}{| count=\"{2|3|5}\"}{|| target=\"object\"}/>}"
           "{||||<then reason=\"r#4\"/>}");
    add(g, of_agent ? "" : "[{|||<gather min=\"{1|2|2|3}\"{| max=\"3\"} radius=\"{4|12}\" wait=\"{1m|4m}\"/>}]");
    add_graph(g, "graph", "", true);
    add(g, "</interaction>");
}

static void add_object(const Generator *g, int number) {
    addf(g,
         "<object id=\"o%d\"{||| tags=\"odd\"}{| solid=\"true\"| solid=\"true\" size=\"2 1\"||||| "
         "physical=\"false\"}[{|| opaque=\"object.wear > 1\"}]>",
         number);
    add(g, "<attribute id=\"wear\" type=\"number\" value=\"#5\" watched=\"true\"/>");
    for (int i = below(g, 3); i; i--)
        addf(g,
             "<slot id=\"s%d\"{| access=\"0 1\"| access=\"0 -1, 3 0\"}{| seat=\"1 0\"}{| capacity=\"{2|unlimited}\"}"
             "{| line=\"{1|3}\" wait=\"{1m|9m}\"}/>",
             i);
    if (has_doors(g))
        add(g, "{|<slot id=\"row\" access=\"0 1\" line=\"3\" line_step=\"{1 0|-1 2}\"/>}");
    if (!g->recipe.conserves_items)
        add(g, "{|<stock item=\"nut\" count=\"#4\"/>}");
    for (int i = below(g, 3); i >= 0; i--)
        add_interaction(g, i, false);
    add_hear(g);
    if (one_in(g, 5))
        add_graph(g, one_in(g, 2) ? "init" : "main", "", false);
    finish(g, "</object>");
}

static void add_door(const Generator *g, const char *id, int rise) {
    addf(g, "<object id=\"%s\" solid=\"true\" tags=\"odd\"><attribute id=\"wear\" type=\"number\"/>", id);
    addf(g, "<passage from=\"0 -1\" to=\"0 1 %d\"", rise);
    add(g, "{| cost=\"#5\"}{| capacity=\"{1|2}\"}{|| when=\"$\"}{||| for=\"a0 e0\"}{|||| both=\"false\"}>");
    if (!one_in(g, 4))
        add_graph(g, "graph", " note=\"passage\"", false);
    finish(g, "</passage></object>");
}

/* Two floors, each cut in two by a wall with doors in it. The rows beside that wall are clear. */
static void add_building(const Generator *g) {
    int side = g->recipe.side, wall = side / 2;
    for (int z = 0; z <= 3; z += 3) {
        g_string_append_printf(g->text, "<map z=\"%d\">\n", z);
        for (int tile = 0; tile < side * side; tile++) {
            int x = tile % side, y = tile / side;
            bool is_wall = y == wall ? x % 4 != 1 : ABS(y - wall) > 1 && one_in(g, 8);
            g_string_append_printf(g->text, "%c%s", is_wall ? '#' : '.', x == side - 1 ? "\n" : "");
        }
        g_string_append(g->text, "</map>");
        for (int x = 1; x < side; x += 4)
            addf(g, "<place object=\"{door|gate%s}\" at=\"%d %d %d\"{| facing=\"north\"}/>", z ? "" : "|stairs", x,
                 wall, z);
    }
}

static void add_agent(const Generator *g, int number) {
    addf(g, "<agent id=\"a%d\" speed=\"{7|20|90|400}\">", number);
    add(g, "<has need=\"n0\"/><has need=\"n1\" start=\"#90\"/>{|<has need=\"n2\"/>}<attribute id=\"wear\" "
           "type=\"number\"/>"
           "<choice top=\"{1|1|3}\" threshold=\"{0|2|8}\"{| within=\"12\"}/>");
    for (int i = below(g, 3); i; i--)
        add(g, "<prefer reason=\"r#4\" {object=\"{o#7|odd}\"|what=\"near(me, 'o#7', 6)\"} priority=\"#50\"{| "
               "when=\"@\"}/>");
    add(g, "{||<accept when=\"@\"{| reason=\"r#4\"}/>}");
    add(g, "[{|<works reason=\"r{0|1}\" priority=\"#3\"{| urgency=\"{5|40}\"}/>}<works reason=\"r{2|3}\"{| "
           "when=\"hours(0.#3, 0.6)\"}/>"
           "{|<bear effect=\"e#2\"/>}]");
    add_hear(g);
    if (one_in(g, 2))
        add_interaction(g, 0, true);
    if (one_in(g, 4))
        add_graph(g, "main", "", false);
    finish(g, "</agent>");
}

static void add_scene(const Generator *g) {
    int side = g->recipe.side;
    add(g, "<scene id=\"main\">");
    bool is_open = !has_doors(g) && one_in(g, 2);
    if (has_doors(g)) {
        add_building(g);
    } else if (!is_open) {
        g_string_append(g->text, "<map>\n");
        for (int tile = 0; tile < side * side; tile++)
            g_string_append_printf(g->text, "%c%s", one_in(g, 6) ? '#' : '.', tile % side == side - 1 ? "\n" : "");
        g_string_append(g->text, "</map>");
    }
    for (int i = one_in(g, 2) ? 3 : 24; i--;) {
        int x = below(g, side), y = below(g, side);
        addf(g, "<area id=\"z%d\" from=\"%d %d\" to=\"%d %d\"/>", i, x, y, x + below(g, side), y + below(g, side));
    }
    for (int i = 0; i < g->recipe.placements; i++) {
        int x = below(g, side), y = below(g, side);
        x += is_open && g->recipe.seed % 2 && one_in(g, 3) ? 2 * side : 0; /* a second village */
        addf(g, "<place id=\"p%d\" at=\"%d{|.4} %d%s\"{| facing=\"{east|north|1 2}\"}", i, x, y,
             has_doors(g) ? "{| 3}" : "");
        if (i % 3)
            addf(g, " object=\"o%d\"", below(g, object_kinds(g)));
        add(g, i % 3 ? "{||| group=\"desk\"}>{|<stock item=\"{nut|bolt}\" count=\"#4\"/>}"
                     : " object=\"a#2\" areas=\"z#3\"><value of=\"n0\" is=\"#90\"/>{||<prefer reason=\"r#4\" "
                       "what=\"p1\" priority=\"#50\"/>}[{||<works reason=\"r#4\" priority=\"#4\"/>}{|||<bear "
                       "effect=\"e#2\"/>}]");
        add(g, "</place>");
    }
    finish(g, "[{|<aim id=\"kept\" that=\"average('a0', 'n0')\" from=\"0\"/>}]</scene>");
}

BkLibrary *generate_library(Recipe recipe) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(recipe.seed);
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func(g_free);
    Generator g = {recipe, rand, text, documents};
    addf(&g, "<package id=\"generated\" format=\"%d\"", has_systems(&g) ? 2 : 1);
    finish(&g, " version=\"1.0.0\" ticks_per_minute=\"{6|10}\" backoff=\"{0|2m}\">"
               "<attribute id=\"tally\" type=\"number\"/><attribute id=\"wear\" type=\"number\"/></package>");
    finish(&g, "<item id=\"nut\" tags=\"part\"[{| keeps=\"{2|7}m\" becomes=\"bolt\"}]/>");
    finish(&g, recipe.conserves_items ? "<item id=\"bolt\" tags=\"part\"[{| keeps=\"9m\" becomes=\"nut\"}]/>"
                                      : "<item id=\"bolt\" tags=\"part\"[{| keeps=\"12m\"}]/>");
    if (has_systems(&g))
        add_effects_and_signals(&g);
    finish(&g, "<action id=\"chore\" for=\"#90s\"><param id=\"effort\" type=\"number\" value=\"2\"/></action>");
    for (int i = 0; i < GENERATED_NEEDS; i++) {
        addf(&g, "<need id=\"n%d\" per_hour=\"{-300|-100|0|40}\">", i);
        finish(
            &g,
            "{|<point at=\"0\" value=\"0\"/><point at=\"40\" value=\"80\"/><point at=\"100\" value=\"100\"/>}</need>");
    }
    for (int i = 0; i < GENERATED_REASONS; i++) {
        addf(&g, "<reason id=\"r%d\"{| within=\"9\"}{| patience=\"{1m|4m}\"}{| line_cost=\"#4\"}>", i);
        finish(&g, "{|<trigger need=\"n#3\" below=\"#60\"/>}{||<trigger need=\"n#3\" below=\"#30\" urgency=\"60\"/>}"
                   "{||||<trigger when=\"{world.time % 9 &lt; 1|near(me, '{odd|o#7|a1}', #5) != none|world.wear > "
                   "3|me.wear > 2}\"{| every=\"20s\"} urgency=\"#50\"{| for=\"odd\"}/>}"
                   "[{|<trigger signal=\"s#2\" urgency=\"#90\"{| for=\"a0\"}{| need=\"n0\" below=\"70\"}/>}]</reason>");
    }
    for (int i = 0; i < 2; i++) {
        add_graph(&g, "graph", i ? " id=\"g1\"" : " id=\"g0\"", !i);
        finish(&g, "");
    }
    for (int i = 0; i < object_kinds(&g); i++)
        add_object(&g, i);
    for (int i = 0; i < GENERATED_AGENTS; i++)
        add_agent(&g, i);
    if (has_doors(&g)) {
        add_door(&g, "door", 0);
        add_door(&g, "gate", 0);
        add_door(&g, "stairs", 3);
    }
    add_scene(&g);
    return library_of(documents);
}
