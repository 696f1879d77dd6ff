/* The table of kinds: definitions and their parts. */
#include "check/rows.h"

/* A row reads best with a field to a line, which the formatter cannot keep inside macros. */
/* clang-format off */

#define AMENDS \
    FIELD("amends", "Amends", TYPE(FLAG), "Changes the earlier definition with this id, and is no new one.", \
          .fallback = "false", ADVANCED)
#define DEFINITION(space, ...) FIELDS(ID(space, BK_FIELD_REQUIRED), NAME, __VA_ARGS__, NOTE, WAS, AMENDS)
#define PLAIN_DEFINITION(space) FIELDS(ID(space, BK_FIELD_REQUIRED), NAME, NOTE, WAS, AMENDS)
#define PART(space, ...) FIELDS(ID(space, BK_FIELD_REQUIRED), __VA_ARGS__, DESCRIBED), KEY("id")
#define RULE(...) FIELDS(__VA_ARGS__, ID(RULE, BK_FIELD_ADVANCED), DESCRIBED), KEY("id")

#define TAGS(space, help) FIELD("tags", "Tags", SEVERAL(space), help, .flags = BK_FIELD_IS_OPEN)
#define WHEN(help) FIELD("when", "When", GIVES(BK_FLAG), help, .otherwise = "always")
#define WITHIN(help) FIELD("within", "Within", POSITIVE, help, .otherwise = "the package's")
#define FOR_WHOM(help) FIELD("for", "For", SEVERAL(LABEL), help, .otherwise = "everyone")
#define REASON(help) FIELD("reason", "Reason", ONE(REASON), help, REQUIRED)
#define WANTED_COUNT \
    FIELD("count", "Count", RANGE(INTEGER, 1, LARGEST), "How many of the item.", .otherwise = "the interaction's")
#define FACING(...) FIELD("facing", "Facing", TYPE(FACING), __VA_ARGS__, .choices = compass)
#define STACKS(title, help) FIELD("stacks", title, RANGE(INTEGER, 1, BK_MAX_STACKS), help, .fallback = "1")
#define TYPED \
    FIELD("type", "Type", CHOICE("number", "flag", "text", "object"), "What it holds.", REQUIRED), \
    FIELD("value", "Value", TYPE(LITERAL), "What it holds at first.", .otherwise = "0, false, no text or none")
#define ENTRIES \
    FIELD("start", "Start", ONE(NODE), "The node that runs first.", .otherwise = "its first node", \
          .flags = BK_FIELD_CANVAS), \
    FIELD("cleanup", "Cleanup", ONE(NODE), "Where it goes on, once, when it fails or is interrupted.", \
          .flags = BK_FIELD_CANVAS)
#define INNER_GRAPH FIELDS(ENTRIES, NOTE), CHILDREN(ANY(LOCAL)), .holds_nodes = true, .key = BK_KEY_ELEMENT

#define OBJECT_FIELDS \
    FIELD("extends", "Extends", ONE(OBJECT), "Starts from all that another definition has."), \
    TAGS(TAG, "Words by which others pick it out. They add to those that it inherits."), \
    FIELD("size", "Size", RANGE(SIZE, SMALLEST, 4096), "How far it reaches east and south when it faces south.", \
          .fallback = "1 1"), \
    FIELD("solid", "Solid", TYPE(FLAG), "Agents walk round it.", .fallback = "false"), \
    FIELD("physical", "Physical", TYPE(FLAG), "If not, it is at distance 0 from everyone, like the weather.", \
          .fallback = "true"), \
    FIELD("auto", "In every world", TYPE(FLAG), "Creates one in every world, named by this id.", .fallback = "false"), \
    FIELD("opaque", "Opaque", GIVES(BK_FLAG), "While this holds of `object`, nobody sees through it.", \
          .fallback = "false", NEW_IN(2))
#define OBJECT_CHILDREN \
    ANY(ATTRIBUTE), ANY(SLOT), ANY(STOCK), ANY(ASSET), ANY(TEXT), ANY(INTERACTION), ANY(HEAR), OPTIONAL(INIT), \
    OPTIONAL(MAIN)

static const char *const compass[] = {"north", "east", "south", "west", "northeast", "southeast", "southwest",
                                      "northwest", NULL};

const BkKind bk_element_kinds[BK_KIND_GO] = {
    [BK_KIND_NONE] = {.name = "", .title = "Unknown element", .help = "", .sentence = "Unknown element"},

    [BK_KIND_PACKAGE] = {"package", "Package",
        "What `package.xml` holds. The first package that is loaded sets the clock, `rethink`, `backoff` and `within`.",
        FIELDS(ID(PACKAGE, BK_FIELD_REQUIRED), NAME,
            FIELD("version", "Version", TYPE(VERSION), "The package's own version, such as 1.2.0.", REQUIRED),
            FIELD("language", "Language", TYPE(LANGUAGE), "The language of its names and texts.", .fallback = "en"),
            FIELD("scene", "First scene", ONE(SCENE), "The scene that `beckon run` and the editor start with.",
                  .otherwise = "the first by id"),
            FIELD("ticks_per_minute", "Ticks a minute", RANGE(INTEGER, 1, BK_MAX_TICKS_PER_MINUTE),
                  "Steps of the simulation in one game minute.", .fallback = "30"),
            FIELD("rethink", "Rethink", PERIOD, "How soon an agent that found nothing looks again.", .fallback = "1m"),
            FIELD("backoff", "Back off", MINUTES, "How long an agent avoids what it has just failed at.",
                  .fallback = "10m"),
            FIELD("within", "Within", POSITIVE, "The longest walk, where nothing else sets one.", .fallback = "100"),
            FIELD("format", "Format", RANGE(INTEGER, 1, BK_FORMAT_VERSION),
                  "The version of Beckon's file format. The editor raises it when the package needs a later one.",
                  .flags = BK_FIELD_REQUIRED | BK_FIELD_ADVANCED),
            NOTE, WAS),
        CHILDREN(ANY(REQUIRES), ANY(ATTRIBUTE)), .folder = "", .sentence = "Package {id}"},

    [BK_KIND_NEED] = {"need", "Need",
        "A number that an agent wants high. Its points say how content each value makes the agent: linear between "
        "them, flat beyond the ends, never falling. With no points it is the value itself.",
        DEFINITION(NEED,
            FIELD("min", "Lowest", AMOUNT, "It never falls below this.", .fallback = "0"),
            FIELD("max", "Highest", AMOUNT, "It never rises above this.", .fallback = "100"),
            FIELD("start", "Start", AMOUNT, "Its value in a new agent.", .otherwise = "the highest"),
            FIELD("per_hour", "Per hour", AMOUNT, "How it drifts in a game hour. Negative wears it down.",
                  .fallback = "0")),
        CHILDREN(ANY(POINT)), .folder = "needs", .sentence = "Need {id}"},

    [BK_KIND_CURVE] = {"curve", "Curve",
        "A function for `curve('id', x)`: linear between its points and flat beyond the ends.",
        PLAIN_DEFINITION(CURVE), CHILDREN(ANY(POINT)), .folder = "curves", .sentence = "Curve {id}"},

    [BK_KIND_ITEM] = {"item", "Item", "Something that objects stock and agents carry, by count.",
        DEFINITION(ITEM, TAGS(ITEM_TAG, "Words that stand for several items, such as food."),
            FIELD("keeps", "Keeps for", MINUTES, "How long each unit lasts from when it is made, whoever holds it.",
                  .otherwise = "ever", NEW_IN(2)),
            FIELD("becomes", "Becomes", ONE(ITEM), "What a unit turns into when its time is up.",
                  .otherwise = "it vanishes", NEW_IN(2))),
        .folder = "items", .sentence = "Item {id}"},

    [BK_KIND_REASON] = {"reason", "Reason", "Something that an agent sets out to do. Interactions serve it, by priority.",
        DEFINITION(REASON,
            WITHIN("The longest walk that an agent takes for it."),
            FIELD("patience", "Patience", MINUTES,
                  "How long an agent holds out for a better object that is only taken.", .fallback = "0"),
            FIELD("line_cost", "Line cost", POSITIVE, "The walk that is as bad as waiting for one other claim.",
                  .fallback = "10")),
        CHILDREN(ANY(TRIGGER)), .folder = "reasons", .sentence = "Reason {id}"},

    [BK_KIND_OBJECT] = {"object", "Object", "A thing in the world, with all that can be done with it.",
        DEFINITION(OBJECT, OBJECT_FIELDS), CHILDREN(OBJECT_CHILDREN, ANY(PASSAGE)),
        .folder = "objects", .sentence = "Object {id}"},

    [BK_KIND_AGENT] = {"agent", "Agent", "An object that also has needs, walks and decides.",
        DEFINITION(OBJECT, OBJECT_FIELDS,
            FIELD("speed", "Speed", RANGE(NUMBER, SMALLEST, LARGEST), "How far it walks in a game minute.",
                  .fallback = "20")),
        CHILDREN(ANY(HAS), OPTIONAL(CHOICE), ANY(PREFER), ANY(ACCEPT), ANY(WORKS), ANY(BEAR), OBJECT_CHILDREN),
        .folder = "agents", .sentence = "Agent {id}"},

    [BK_KIND_SHARED_GRAPH] = {"graph", "Shared graph", "A graph that others call.",
        DEFINITION(GRAPH, ENTRIES), CHILDREN(ANY(PARAM), ANY(LOCAL)), .holds_nodes = true,
        .folder = "graphs", .sentence = "Graph {id}"},

    [BK_KIND_ACTION] = {"action", "Action", "Something that the game does when a graph asks it to.",
        DEFINITION(ACTION,
            FIELD("for", "Stand-in time", MINUTES, "How long it takes where no game does it.", .fallback = "0")),
        CHILDREN(ANY(PARAM)), .folder = "actions", .sentence = "Action {id}"},

    [BK_KIND_EFFECT] = {"effect", "Effect",
        "A mood, trait or condition that any object can bear. Its id is a label of its bearer.",
        DEFINITION(EFFECT,
            FIELD("for", "Lasts", MINUTES, "How long it lasts from when it was last applied.", .otherwise = "for ever"),
            FIELD("then", "Then", ONE(EFFECT), "The effect that is applied when its time runs out."),
            STACKS("Most stacks", "The most that one bearer has. Each stack counts again."),
            FIELD("speed", "Speed", POSITIVE, "Multiplies its bearer's speed.", .fallback = "1"),
            FIELD("need", "Need", ONE(NEED),
                  "Every agent with this need bears it while the need is low. It is then never applied or lifted."),
            FIELD("below", "Begins below", AMOUNT, "It begins when the need falls below this."),
            FIELD("above", "Ends at", AMOUNT, "It ends when the need is back at this.", .otherwise = "the same")),
        CHILDREN(ANY(DRIFT), ANY(FAVOUR), ANY(PREFER), ANY(ACCEPT), ANY(HEAR), ANY(ASSET), ANY(TEXT)),
        .folder = "effects", .sentence = "Effect {id}", NEW_IN(2)},

    [BK_KIND_SIGNAL] = {"signal", "Signal",
        "News that `send` spreads. A `trigger`, a `hear` or a `wait` receives it, at the start of the next tick.",
        PLAIN_DEFINITION(SIGNAL), .folder = "signals", .sentence = "Signal {id}", NEW_IN(2)},

    [BK_KIND_SCENE] = {"scene", "Scene", "A world to try things in. With expectations, it is a test.",
        DEFINITION(SCENE,
            FIELD("start", "Start", TYPE(CLOCK), "The time of day at which it begins.", .fallback = "00:00"),
            FIELD("seed", "Seed", RANGE(INTEGER, 0, 9007199254740991.0), "The same seed gives the same run.",
                  .fallback = "1"),
            FIELD("length", "Length", MINUTES, "How long it runs.", .otherwise = "the last `after`, else 1h")),
        CHILDREN(ANY(MAP), ANY(AREA), ANY(PLACE), OPTIONAL(MAIN), ANY(EXPECT), ANY(AIM)),
        .folder = "scenes", .sentence = "Scene {id}"},

    [BK_KIND_REQUIRES] = {"requires", "Required package", "A package that must be loaded before this one.",
        FIELDS(FIELD("package", "Package", ONE(PACKAGE), "Its id.", REQUIRED),
            FIELD("version", "Version", TYPE(VERSION), "1.2 means 1.2 or any later 1.x.", .otherwise = "any")),
        KEY("package"), .sentence = "Requires {package}[ {version}]"},

    [BK_KIND_POINT] = {"point", "Point", "A point of a curve. Points stand in rising order of `at`.",
        FIELDS(FIELD("at", "At", AMOUNT, "The input.", REQUIRED),
            FIELD("value", "Value", AMOUNT, "The result there.", REQUIRED)),
        .key = BK_KEY_ELEMENT, .sentence = "{value} at {at}"},

    [BK_KIND_TRIGGER] = {"trigger", "Trigger", 
        "Sends agents after the reason: on a low need, a condition or a signal. All that it names must hold.",
        RULE(FIELD("need", "Need", ONE(NEED), "The need to watch."),
            FIELD("below", "Below", AMOUNT, "It holds while the need is below this."),
            FIELD("signal", "Signal", ONE(SIGNAL), "It fires once each time that the agent receives this.", NEW_IN(2)),
            WHEN("A condition that must hold. `me` is the agent."),
            FIELD("every", "Every", PERIOD, "How often the condition is looked at.",
                  .otherwise = "the package's `rethink`"),
            FOR_WHOM("The agents that it applies to."), URGENCY("30"), WANTED_ITEMS, WANTED_COUNT,
            FIELD("target", "Target", GIVES(BK_OBJECT), "An object that the run can read as `target`.",
                  .otherwise = "the signal's, if any")),
        .sentence = "[On {signal}, when {need} is below {below} and {when}|On {signal}, when {need} is below {below}|"
                    "On {signal}, when {when}|On {signal}|When {need} is below {below} and {when}|"
                    "When {need} is below {below}|When {when}|When …]"},

    [BK_KIND_HAS] = {"has", "Need of an agent", "Gives the agent a need.",
        FIELDS(FIELD("need", "Need", ONE(NEED), "Which need.", REQUIRED),
            FIELD("start", "Start", AMOUNT, "Its value at first.", .otherwise = "the need's"),
            FIELD("per_hour", "Per hour", AMOUNT, "How it drifts in this agent.", .otherwise = "the need's")),
        KEY("need"), .sentence = "Has {need}"},

    [BK_KIND_CHOICE] = {"choice", "Free will", "How the agent chooses among advertisements.",
        FIELDS(FIELD("enabled", "Enabled", TYPE(FLAG), "If not, it follows only triggers and orders.",
                  .fallback = "true"),
            FIELD("top", "Among the best", RANGE(INTEGER, 1, 1000),
                  "It draws among this many of the best, in proportion to their scores.", .fallback = "1"),
            FIELD("threshold", "Threshold", POSITIVE, "It ignores what scores no more than this.", .fallback = "0"),
            WITHIN("The longest walk that it takes of its own accord.")),
        .key = BK_KEY_ELEMENT, .sentence = "Chooses among the best {top}"},

    [BK_KIND_PREFER] = {"prefer", "Preference",
        "Replaces the priority of what serves a reason. The last that applies wins: the definition's, then the "
        "placement's, then each effect's, then the game's.",
        RULE(REASON("The reason that it is about."),
            FIELD("object", "Objects", SEVERAL(LABEL), "The kinds of object that it applies to.", .otherwise = "all"),
            FIELD("what", "One object", GIVES(BK_OBJECT), "The one object that it applies to, in place of kinds."),
            FIELD("priority", "Priority", RANGE(INTEGER, 0, MANY), "Higher is better; 0 is never.", REQUIRED),
            WHEN("It applies only while this holds.")),
        .sentence = "For {reason}, [{object}|{what}|everything] has priority {priority}[ when {when}]"},

    [BK_KIND_ACCEPT] = {"accept", "Acceptance", "The agent's own check of an object. All of them must hold.",
        RULE(FIELD("when", "Only when", GIVES(BK_FLAG), "What must hold of `object`.", REQUIRED),
            FIELD("reason", "Reason", ONE(REASON), "The reason that it applies to.",
                  .otherwise = "every reason, and free will")),
        .sentence = "Accepts only when {when}[, for {reason}]"},

    [BK_KIND_DRIFT] = {"drift", "Drift",
        "Changes how a need of the bearer drifts: its own drift × every `times` + every `plus`.",
        FIELDS(FIELD("need", "Need", ONE(NEED), "Which need.", REQUIRED),
            FIELD("times", "Times", AMOUNT, "Multiplies the need's own drift.", .fallback = "1"),
            FIELD("plus", "Plus, per hour", AMOUNT, "Adds to the drift of a game hour.", .fallback = "0")),
        KEY("need"), .sentence = "{need} drifts[ × {times}][ + {plus} an hour]", NEW_IN(2)},

    [BK_KIND_FAVOUR] = {"favour", "Favour",
        "Tips the bearer's free will: towards or away from a need, or else some objects and interactions.",
        RULE(FIELD("need", "Need", ONE(NEED), "The need whose gain it multiplies, in place of a whole score."),
            FIELD("object", "Objects", SEVERAL(LABEL), "The kinds of object whose score it multiplies.",
                  .otherwise = "any"),
            FIELD("interaction", "Interaction", ONE(INTERACTION), "The interaction whose score it multiplies.",
                  .otherwise = "any"),
            FIELD("times", "Times", POSITIVE, "Above 1 draws the bearer, below 1 puts it off, and 0 is never.",
                  REQUIRED)),
        .sentence = "Favours [{need}|{interaction} at {object}|{interaction}|{object}|everything] × {times}",
        NEW_IN(2)},

    [BK_KIND_BEAR] = {"bear", "Effect borne", "An effect that it has from its creation, as if applied then.",
        FIELDS(FIELD("effect", "Effect", ONE(EFFECT), "Which effect.", REQUIRED), STACKS("Stacks", "How many stacks.")),
        KEY("effect"), .sentence = "Bears {effect}[ × {stacks}]", NEW_IN(2)},

    [BK_KIND_WORKS] = {"works", "Work",
        "The agent takes the jobs that are posted for a reason. A placement's replaces the definition's whole.",
        FIELDS(REASON("The reason whose jobs it takes."),
            FIELD("priority", "Priority", RANGE(INTEGER, 0, MANY),
                  "Picks its next job, and who gets one that several would take. Higher is first; 0 is never.",
                  .fallback = "1"),
            URGENCY("20"),
            FIELD("when", "Shift", GIVES(BK_FLAG), "It takes such jobs only while this holds, as in `hours(17, 2)`.",
                  .otherwise = "always")),
        KEY("reason"), .sentence = "Works at {reason}[ with priority {priority}][ when {when}]", NEW_IN(2)},

    [BK_KIND_HEAR] = {"hear", "Signal heard",
        "Runs a graph at once on a signal. `me` is the receiver and `target` the signal's. No node in it may wait.",
        FIELDS(FIELD("signal", "Signal", ONE(SIGNAL), "Which signal.", REQUIRED),
            WHEN("It listens only while this holds."), NOTE),
        CHILDREN({BK_KIND_GRAPH, BK_OCCURS_ONCE}), KEY("signal"), .sentence = "Hears {signal}[ when {when}]",
        NEW_IN(2)},

    [BK_KIND_ATTRIBUTE] = {"attribute", "Attribute",
        "A value that each object keeps, read as `object.id`. A package's is read as `world.id`.",
        PART(ATTRIBUTE, TYPED,
            FIELD("watched", "Watched", TYPE(FLAG), "Agents can remember it, and notice that it has changed.",
                  .fallback = "false"),
            FIELD("tracked", "Tracked", TYPE(FLAG), "The preview plots it, and the report follows it.",
                  .fallback = "false", NEW_IN(2))),
        .sentence = "{id}: {type}[ = {value}]"},

    [BK_KIND_SLOT] = {"slot", "Slot",
        "A place for a user. An object with no slot has one, `main`, which is unlimited if the object is not physical.",
        PART(SLOT,
            FIELD("access", "Access", TYPE(VECTORS), "Where to stand: one offset, or several with commas between.",
                  .otherwise = "0 0; beside a solid object or an agent"),
            FIELD("seat", "Seat", TYPE(VECTOR), "Where `mount` puts the agent.", .fallback = "0 0"),
            FACING("The way that a mounted agent faces.", .otherwise = "the object's"),
            FIELD("capacity", "Capacity", RANGE(CAPACITY, 1, MANY), "How many use it at once.", .fallback = "1"),
            FIELD("line", "Line", RANGE(INTEGER, 0, MANY), "How many more may claim it and wait.", .fallback = "0"),
            FIELD("line_step", "Line step", TYPE(VECTOR),
                  "The nth in line stands n such steps from the access point, or on the last free floor before that.",
                  .otherwise = "all wait at the access point", NEW_IN(2)),
            FIELD("wait", "Longest wait", MINUTES, "How long they wait before they give up.", .fallback = "30m")),
        .sentence = "Slot {id}"},

    [BK_KIND_PASSAGE] = {"passage", "Passage",
        "A way between two spots, such as a door or stairs. In its condition and graph `me` is the walker, and the "
        "node `cross` takes it over. With no graph it just crosses.",
        FIELDS(FIELD("from", "From", TYPE(VECTOR), "One end, as an offset that turns with the object.", REQUIRED),
            FIELD("to", "To", TYPE(VECTOR), "The other end. A third number leads to another floor.", REQUIRED),
            FIELD("both", "Both ways", TYPE(FLAG), "If not, it leads only from `from` to `to`.", .fallback = "true"),
            FIELD("cost", "Extra length", POSITIVE, "Adds to the level straight line between its ends.",
                  .fallback = "0"),
            FOR_WHOM("Who may pass."), WHEN("It is open only while this holds."),
            FIELD("capacity", "Capacity", RANGE(CAPACITY, 1, MANY), "How many are in its graph at once.",
                  .fallback = "unlimited"),
            ID(PASSAGE, BK_FIELD_ADVANCED), DESCRIBED),
        CHILDREN(OPTIONAL(GRAPH)), KEY("id"), .sentence = "Passage from {from} to {to}[ for {for}][ when {when}]",
        NEW_IN(2)},

    [BK_KIND_STOCK] = {"stock", "Stock", "What it holds at first.",
        FIELDS(FIELD("item", "Item", ONE(ITEM), "Which item.", REQUIRED),
            FIELD("count", "Count", RANGE(INTEGER, 0, LARGEST), "How many.", .fallback = "1")),
        KEY("item"), .sentence = "{count} × {item}"},

    [BK_KIND_ASSET] = {"asset", "Asset", "A file in the package, or a reference to one of the game's own.",
        PART(ASSET,
            FIELD("kind", "Kind", CHOICE("image", "model", "animation", "sound", "data"), "What it is.", REQUIRED),
            FIELD("file", "File", TYPE(FILE), "Its path under `assets/`."),
            FIELD("uri", "URI", TYPE(TEXT), "The game's own reference, in place of a file. Beckon never opens it.")),
        .sentence = "{id}: [{file}|{uri}|…]"},

    [BK_KIND_TEXT] = {"text", "Text", "A text in one language. Look-up falls back from pt-BR to pt to the package's.",
        FIELDS(FIELD("key", "Key", TYPE(TEXT_KEY), "`name`, `<interaction>.name`, or any id.", REQUIRED),
            FIELD("language", "Language", TYPE(LANGUAGE), "Such as de or pt-BR.", .otherwise = "the package's")),
        .holds_text = true, KEY("key"), .sentence = "Text {key}[ in {language}]"},

    [BK_KIND_INTERACTION] = {"interaction", "Interaction", "One thing that an agent can do with the object.",
        FIELDS(ID(INTERACTION, BK_FIELD_REQUIRED), NAME,
            FOR_WHOM("Who may do it."),
            WHEN("It is offered only while this holds."),
            FIELD("slot", "Slots", SEVERAL(SLOT), "The slots that it may use.", .otherwise = "all of them"),
            FIELD("claim", "Claim", CHOICE("one", "all"), "One of those slots, or all at once.", .fallback = "one"),
            FIELD("area", "Area", CHOICE("any", "own"), "With `own`, only in an area that the agent is responsible for.",
                  .fallback = "any"),
            FIELD("owned", "Ownership", CHOICE("respect", "mine", "ignore"),
                  "`respect`: unowned or the agent's. `mine`: the agent's. `ignore`: anyone's.", .fallback = "respect"),
            ITEMS("Stock that it needs, and reserves."),
            FIELD("count", "Count", RANGE(INTEGER, 1, LARGEST), "How many of one such item.", .fallback = "1"),
            FIELD("weight", "Weight", POSITIVE, "Multiplies its score in free will.", .fallback = "1"),
            FIELD("attenuation", "Attenuation", POSITIVE, "How fast its score falls with distance.", .fallback = "0.1"),
            FIELD("lockout", "Lockout", MINUTES, "How long nobody chooses the object after this use.",
                  .fallback = "0"),
            FIELD("interruptible", "Interruptible", TYPE(FLAG), "Something more urgent may cut its graph short.",
                  .fallback = "true"),
            FIELD("walk", "Walk there", TYPE(FLAG), "The agent walks to the slot first.", .fallback = "true"),
            FIELD("self", "On oneself", TYPE(FLAG), "Offers it to the agent itself alone, with no slot and no walk.",
                  .fallback = "false"),
            NOTE, WAS),
        CHILDREN(ANY(ADVERTISE), ANY(SERVE), ANY(FIRST), ANY(THEN), OPTIONAL(GATHER), {BK_KIND_GRAPH, BK_OCCURS_ONCE}),
        KEY("id"), .sentence = "[{name}|{id}]"},

    [BK_KIND_ADVERTISE] = {"advertise", "Advertisement", "What the interaction promises for a need.",
        FIELDS(FIELD("need", "Need", ONE(NEED), "Which need.", REQUIRED),
            FIELD("amount", "Amount", AMOUNT, "How much it adds. It may be negative.", REQUIRED),
            FIELD("scale", "Scale", GIVES_UP_TO(1), "A factor from 0 to 1: for age, personality or dirt.",
                  .fallback = "1")),
        KEY("need"), .sentence = "Advertises {need} {amount}[ × {scale}]"},

    [BK_KIND_SERVE] = {"serve", "Reason served",
        "Offers the interaction for a reason. Of several for one reason, the best that holds counts.",
        FIELDS(REASON("Which reason."),
            FIELD("priority", "Priority", RANGE(INTEGER, 1, MANY), "Higher is better.", REQUIRED),
            WHEN("It serves only while this holds.")),
        .sentence = "Serves {reason} with priority {priority}[ when {when}]"},

    [BK_KIND_FIRST] = {"first", "Prerequisite", "A reason that the agent serves before it walks to the object.",
        FIELDS(REASON("What to do first."), WANTED_ITEMS, WANTED_COUNT, TARGET,
            FIELD("unless", "Unless", GIVES(BK_FLAG), "It is skipped if this holds.")),
        .sentence = "First {reason}[ for {items}][ unless {unless}]"},

    [BK_KIND_THEN] = {"then", "Follow-up", "A reason that is queued after success, and dropped if nothing serves it.",
        FIELDS(REASON("What to do afterwards."), WANTED_ITEMS, WANTED_COUNT, TARGET,
            WHEN("It is queued only if this holds.")),
        .sentence = "Then {reason}[ for {items}][ when {when}]"},

    [BK_KIND_GATHER] = {"gather", "Gathering",
        "Makes the interaction one for several. Whoever chooses it first invites others, and all start together.",
        FIELDS(FIELD("min", "At least", RANGE(INTEGER, 1, MANY), "How many it takes. The slots need room for them.",
                  .fallback = "2"),
            FIELD("max", "At most", RANGE(INTEGER, 1, MANY), "How many may join.", .otherwise = "all the room"),
            FIELD("radius", "Invites within", POSITIVE, "How far from the object the host looks for members.",
                  .fallback = "10"),
            FIELD("wait", "Longest wait", MINUTES, "After this it starts with those present, or is given up.",
                  .fallback = "15m")),
        .key = BK_KEY_ELEMENT, .sentence = "Gathers [{min} to {max}|at least {min}|at most {max}|2 or more]",
        NEW_IN(2)},

    [BK_KIND_GRAPH] = {"graph", "Graph", "What happens in an interaction, on a signal, or in a passage.", INNER_GRAPH,
        .sentence = "Graph"},
    [BK_KIND_INIT] = {"init", "On creation", "A graph that runs when the object is created. `me` is the object.",
        INNER_GRAPH, .sentence = "On creation"},
    [BK_KIND_MAIN] = {"main", "Main graph",
        "An object's runs after `init`, and again in the tick after it ends; `me` is the object. A scene's runs once.",
        INNER_GRAPH, .sentence = "Main graph"},

    [BK_KIND_PARAM] = {"param", "Parameter", "A value that the caller may give with `with`.", PART(LOCAL, TYPED),
        .sentence = "{id}: {type}[ = {value}]"},
    [BK_KIND_LOCAL] = {"local", "Local", "A variable that lasts for one run of its graph.", PART(LOCAL, TYPED),
        .sentence = "{id}: {type}[ = {value}]"},

    [BK_KIND_WITH] = {"with", "Argument", "Gives a parameter its value.",
        FIELDS(FIELD("id", "Parameter", ONE(LOCAL), "Which parameter.", REQUIRED),
            FIELD("value", "Value", GIVES(0), "Its value, of the parameter's type.", REQUIRED)),
        KEY("id"), .sentence = "{id} = {value}"},

    [BK_KIND_MAP] = {"map", "Map",
        "One storey, in rows of `#` for wall and `.` for floor. Rows are trimmed, and all outside them is wall.",
        FIELDS(FIELD("z", "Height", AMOUNT, "A position is on the highest map that is not above it, else on the lowest.",
                  .fallback = "0", NEW_IN(2))),
        .holds_text = true, KEY("z"), .sentence = "Map[ at height {z}]"},

    [BK_KIND_AREA] = {"area", "Area", "A named rectangle. Areas may overlap.",
        PART(AREA, FIELD("from", "From", TYPE(VECTOR), "One corner.", REQUIRED),
            FIELD("to", "To", TYPE(VECTOR), "The opposite corner.", REQUIRED)),
        .sentence = "Area {id}"},

    [BK_KIND_PLACE] = {"place", "Placement", "An object or agent in the scene.",
        FIELDS(ID(PLACED, 0),
            FIELD("object", "Object", ONE(OBJECT), "What to place.", REQUIRED),
            FIELD("at", "At", TYPE(VECTOR), "Where.", .fallback = "0 0"),
            FACING("The way that it faces.", .fallback = "south"),
            TAGS(TAG, "Tags that this one has besides its definition's."),
            FIELD("owner", "Owner", ONE(PLACED), "Who owns it."),
            FIELD("group", "Group", ONE(GROUP), "Objects of one group are owned together.", .flags = BK_FIELD_IS_OPEN),
            FIELD("areas", "Areas", SEVERAL(AREA), "The areas that an agent is responsible for."),
            DESCRIBED),
        CHILDREN(ANY(VALUE), ANY(STOCK), ANY(PREFER), ANY(WORKS), ANY(BEAR)), KEY("id"),
        .sentence = "[{id}: ]{object} at {at}"},

    [BK_KIND_VALUE] = {"value", "Value", "Sets a need or an attribute before `init` runs.",
        FIELDS(FIELD("of", "Of", ONE(ATTRIBUTE), "The need or attribute.", REQUIRED),
            FIELD("is", "Is", TYPE(LITERAL), "Its value. For an object, a placed id.", REQUIRED)),
        KEY("of"), .sentence = "{of} is {is}"},

    [BK_KIND_EXPECT] = {"expect", "Expectation", "What must be true for the scene to pass as a test.",
        FIELDS(FIELD("that", "That", GIVES(BK_FLAG), "What must hold. It may call `uses` and `average`.", REQUIRED),
            FIELD("after", "After", MINUTES, "When it must hold.", .otherwise = "the end"),
            FIELD("always", "Always", TYPE(FLAG), "It must hold after every tick.", .fallback = "false")),
        .sentence = "Expect {that}[ after {after}]"},

    [BK_KIND_AIM] = {"aim", "Aim", "A number at the end of a run, and the range that its mean over the seeds should be in.",
        PART(AIM, FIELD("that", "That", GIVES(BK_NUMBER), "The number. It may call `uses` and `average`.", REQUIRED),
            FIELD("from", "From", AMOUNT, "The least that will do.", .otherwise = "any"),
            FIELD("to", "To", AMOUNT, "The most that will do.", .otherwise = "any")),
        .sentence = "{that} [from {from} to {to}|at least {from}|at most {to}|…]", NEW_IN(2)},
};
