/* How each kind of part reads as a row, and what a new one starts as. */
#include "ui/forms/parts/part-private.h"

static const EdPartStyle styles[BK_KIND_COUNT] = {
    [BK_KIND_REQUIRES] = {"Requires", "No other package. Require one to use, extend and amend what it defines.",
                          "{package} version {version}", "package"},
    [BK_KIND_POINT] = {"Points", "None yet. Click the plot to add one.", "At {at} the value is {value}",
                       .then_edit = "at"},
    [BK_KIND_TRIGGER] = {"Triggers", "None: it only comes up as an order, a prerequisite or a follow-up.",
                         "When {need} is below {below} urgency {urgency}", "need", "below 30", "below",
                         "When {when}* urgency {urgency}", "On a Condition", "when false", "when"},
    [BK_KIND_HAS] = {"Needs", "None yet. Needs are what make an agent want things.",
                     "{need} starts at {start} changes by {per_hour} an hour", "need"},
    [BK_KIND_CHOICE] = {"Free Will", "It always takes whatever scores best. Add a choice to make it less predictable.",
                        "Draws among the best {top} that score above {threshold}", .then_edit = "top"},
    [BK_KIND_PREFER] = {"Preferences", "None: it ranks objects as each reason’s ladder does.",
                        "To {reason} rank {object} at {priority}", "reason", "priority 0", "object"},
    [BK_KIND_ACCEPT] = {"Accepts", "Any object. Add a condition to make it fussy.", "For {reason} only if {when}*",
                        NULL, "when true", "when"},
    [BK_KIND_DRIFT] = {"Drifts", "Needs drift as usual. Add a drift to wear one down faster, or to fill it.",
                       "{need} drifts × {times} plus {plus} an hour", "need", "times 2", "times"},
    [BK_KIND_FAVOUR] = {"Favours", "Free will is as usual. Add a favour to change what its bearer likes.",
                        "What meets {need} counts × {times}", "need", "times 2", "times",
                        "{object} {interaction} counts × {times}", "An Object or Interaction", "times 2", "object"},
    [BK_KIND_BEAR] = {"Bears from the Start", "No effect. One that lasts for ever makes a trait.",
                      "{effect} stacks {stacks}", "effect"},
    [BK_KIND_WORKS] = {"Works At", "It takes no jobs. Add a reason, and it serves what others post for it.",
                       "{reason} priority {priority} when {when}*", "reason"},
    [BK_KIND_HEAR] = {"On Signals", "It hears none. Add a graph that runs at once when a signal reaches it.",
                      .known_by = "signal"},
    [BK_KIND_PASSAGE] = {"Passages", "None. A passage makes it a door, a gate or stairs.",
                         "From {from} to {to} for {for} when {when}* @graph", NULL, "from 0_-1 to 0_1"},
    [BK_KIND_GATHER] = {"Gathers", "Nobody: each agent does it alone", "{min} to {max} invited within {radius}", NULL,
                        "min 2", "min"},
    [BK_KIND_AIM] = {"Aims", "None. An aim says what a balanced run looks like, and Tune searches for it.",
                     "{id} {that}* from {from} to {to}", "id", "that 0 from 0", "that"},
    [BK_KIND_ATTRIBUTE] = {"Attributes", "None. Attributes hold state, such as dirt or an open door.",
                           "{id} {type} starts as {value}*", "id", "type number", "type"},
    [BK_KIND_SLOT] = {"Slots", "One agent at a time. Add slots to say where they stand and sit, and how many.",
                      "@swatch {id} stand {access}* sit {seat} for {capacity}", "id"},
    [BK_KIND_STOCK] = {"Stock", "It starts with no items.", "{count} × {item}", "item", NULL, "count"},
    [BK_KIND_ASSET] = {"Assets", "None. Drop a file here. An image called “icon” shows in the preview.",
                       "@picture {id} {kind} {file}*", "file", NULL, NULL, "{id} {kind} {uri}*",
                       "One That the Game Has", "uri game:asset", "uri"},
    [BK_KIND_TEXT] = {"Texts and Translations", "None. Add names in other languages, and lines to say.",
                      "{key} in {language} {content}*", "key", NULL, "language"},
    [BK_KIND_INTERACTION] = {"Interactions", "None yet. An interaction is something that an agent can do with it.",
                             .known_by = "id"},
    [BK_KIND_ADVERTISE] = {"Advertises", "Nothing for free will to want", "{need} @slider {amount} @gain", "need",
                           "amount 50", "amount"},
    [BK_KIND_SERVE] = {"Serves", "No reason", "{reason} priority {priority} @rank", "reason"},
    [BK_KIND_FIRST] = {"First", "No prerequisite", "{reason} for {items} unless {unless}*", "reason"},
    [BK_KIND_THEN] = {"Then", "No follow-up", "{reason} when {when}*", "reason"},
    [BK_KIND_GRAPH] = {"Graph", "None yet. The graph is what the agent does once it is there."},
    [BK_KIND_INIT] = {"When It Is Created", "Nothing happens. Add a graph that runs once."},
    [BK_KIND_MAIN] = {"By Itself", "Nothing happens unless an agent does it. Add a graph that runs on its own."},
    [BK_KIND_PARAM] = {"Parameters", "None. A parameter is a value that the caller gives.",
                       "{id} {type} default {value}*", "id", "type number", "type"},
    [BK_KIND_LOCAL] = {"Locals", "None", "{id}* {type} {value}*", "id", "type number", "type"},
    [BK_KIND_WITH] = {"With", "No values are passed.", "{id} {value}*", "id", NULL, "value"},
    [BK_KIND_MAP] = {"Floors", "Open ground, with no walls.", "At height {z} {content}*"},
    [BK_KIND_AREA] = {"Areas", "None. An area is a room or a post.", "{id} from {from} to {to}", "id", NULL, "from"},
    [BK_KIND_PLACE] = {"Placements", "Nothing is placed yet. Add an object or an agent, or drag one onto the map.",
                       "@picture {id} {object} at {at} {facing}", "object", NULL, "at"},
    [BK_KIND_VALUE] = {"Starting Values", "As its definition says.", "{of} is {is}*", "of", NULL, "is"},
    [BK_KIND_EXPECT] = {"Expectations", "None. With an expectation, this scene is a test.", "After {after} {that}*",
                        NULL, "that true", "that"},
};

const EdPartStyle *ed_part_style(BkKindId kind) {
    g_return_val_if_fail(styles[kind].heading != NULL, &styles[BK_KIND_NONE]);
    return &styles[kind];
}

const char *ed_part_line(const BkNode *node) {
    const EdPartStyle *style = ed_part_style(bk_kind_of(node));
    if (bk_kind_of(node) == BK_KIND_TRIGGER && bk_node_get(node, "signal"))
        return "On {signal} for {for} urgency {urgency}";
    return style->other_line && !bk_node_get(node, style->known_by) ? style->other_line : style->line;
}
