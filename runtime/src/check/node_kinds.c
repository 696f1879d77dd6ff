/* The table of kinds: the nodes of a graph. */
#include "check/rows.h"

/* A row reads best with a field to a line, which the formatter cannot keep inside macros. */
/* clang-format off */

#define ROW(kind) [BK_KIND_##kind - BK_KIND_GO]
#define POSITION \
    FIELD("x", "X", AMOUNT, "Where it stands on the canvas.", .otherwise = "laid out", .flags = BK_FIELD_CANVAS), \
    FIELD("y", "Y", AMOUNT, "Where it stands on the canvas.", .otherwise = "laid out", .flags = BK_FIELD_CANVAS)
#define EDGES \
    FIELD("next", "Next", ONE(NODE), "Where it goes on after success.", .otherwise = "the graph succeeds", \
          .flags = BK_FIELD_CANVAS), \
    FIELD("else", "Else", ONE(NODE), "Where it goes on after failure.", .otherwise = "the graph fails", \
          .flags = BK_FIELD_CANVAS)
#define NODE(...) FIELDS(ID(NODE, BK_FIELD_REQUIRED), __VA_ARGS__, EDGES, POSITION, DESCRIBED), KEY("id")
#define LAST_NODE FIELDS(ID(NODE, BK_FIELD_REQUIRED), POSITION, DESCRIBED), KEY("id"), .family = BK_FAMILY_FLOW
#define SURE(name) .family = BK_FAMILY_##name, .ports = BK_PORT_NEXT
#define FALLIBLE(name) .family = BK_FAMILY_##name, .ports = BK_PORT_NEXT | BK_PORT_ELSE

#define WHICH(name, title, usual, help) FIELD(name, title, GIVES(BK_OBJECT), help, .fallback = (usual))
#define ON WHICH("on", "Who", "me", "The agent that does it, so that a partner can take part.")
#define TIME(name, title, ...) FIELD(name, title, GIVES(BK_NUMBER), __VA_ARGS__, .flags = BK_FIELD_IS_TIME)
#define UNTIL(help) \
    FIELD("until", "Until", GIVES(BK_FLAG), help), \
    FIELD("every", "Every", MINUTES, "How often `until` is looked at.", .otherwise = "one tick")
#define COUNT(...) FIELD("count", "Count", GIVES(BK_NUMBER), "How many.", __VA_ARGS__)
#define MOVED \
    ITEMS("Items or item tags, in order of preference.", .otherwise = "those reserved, else the request's"), \
    COUNT(.otherwise = "those reserved, else the request's, else 1")
#define INTO(help) FIELD("into", "Into", TYPE(VARIABLE), help)
#define CATEGORY(...) FIELD("category", "Category", ONE(CATEGORY), __VA_ARGS__, .flags = BK_FIELD_IS_OPEN)
#define TAG FIELD("tag", "Tag", ONE(TAG), "Which tag.", .flags = BK_FIELD_REQUIRED | BK_FIELD_IS_OPEN)
#define REQUEST \
    FIELD("reason", "Reason", ONE(REASON), "The reason to serve, in place of one object's interaction."), \
    FIELD("what", "What", GIVES(BK_OBJECT), "The object to use."), \
    FIELD("interaction", "Interaction", ONE(INTERACTION), "Its interaction."), \
    WANTED_ITEMS, COUNT(.otherwise = "the interaction's"), TARGET

const BkKind bk_node_kinds[BK_KIND_COUNT - BK_KIND_GO] = {
    ROW(GO) = {"go", "Go", "Walks. Fails if there is no path.",
        NODE(WHICH("to", "To", "object", "What to walk to."),
            FIELD("slot", "Slot", ONE(SLOT), "Walks to this slot's access point."),
            FIELD("offset", "Offset", TYPE(VECTOR), "Walks to this offset from it."),
            FIELD("roam", "Roam", GIVES(BK_NUMBER), "Walks to a random spot within this radius of it."), ON),
        FALLIBLE(MOVE), .sentence = "[Roam within {roam} of|Go to] {to}[, slot {slot}|, offset {offset}][ ({on})]"},

    ROW(TURN) = {"turn", "Turn", "Turns towards something, or to a side of the object.",
        NODE(FIELD("to", "To", GIVES(BK_OBJECT), "What to turn towards.", .otherwise = "the object"),
            FIELD("face", "Face", CHOICE("front", "back", "left", "right"), "The side of the object to look out to."),
            ON),
        SURE(MOVE), .sentence = "[Face {face}|Turn to {to}|Turn to object][ ({on})]"},

    ROW(MOUNT) = {"mount", "Mount", "Sits, lies or stands on the slot's seat.", NODE(ON),
        SURE(MOVE), .sentence = "Mount[ ({on})]"},

    ROW(DISMOUNT) = {"dismount", "Dismount", "Goes back from the seat to the access point.", NODE(ON),
        SURE(MOVE), .sentence = "Dismount[ ({on})]"},

    ROW(WAIT) = {"wait", "Wait",
        "Waits at least one tick. If the time runs out before `until` holds, it follows its failure edge, if any.",
        NODE(TIME("for", "For", "How long."), UNTIL("It ends as soon as this holds.")),
        FALLIBLE(FLOW), .sentence = "Wait[ until {until}, at most {for}| until {until}| {for}| a tick]"},

    ROW(SATISFY) = {"satisfy", "Satisfy", "Adds to a need evenly, in place of the need's own drift.",
        NODE(FIELD("need", "Need", ONE(NEED), "Which need.", .otherwise = "all that the interaction advertises"),
            FIELD("amount", "Amount", GIVES(BK_NUMBER), "How much in all. It goes with `need`."),
            TIME("over", "Over", "How long it takes.", .fallback = "0"),
            UNTIL("It ends early once this holds. It needs `over`."), ON),
        SURE(STATE),
        .sentence = "Satisfy [{need} by {amount}|{need}|as advertised][ over {over}][ until {until}][ ({on})]"},

    ROW(SET) = {"set", "Set", "Sets an attribute, a need or a local.",
        NODE(FIELD("variable", "Variable", TYPE(VARIABLE), "What to set.", REQUIRED),
            FIELD("to", "To", GIVES(0), "Its new value, of the same type. Text stands in single quotes.", REQUIRED)),
        SURE(STATE), .sentence = "Set {variable} to {to}"},

    ROW(TEST) = {"test", "Test", "Succeeds if a condition holds, and fails if not.",
        NODE(FIELD("that", "That", GIVES(BK_FLAG), "The condition.", REQUIRED)),
        FALLIBLE(FLOW), .sentence = "If {that}"},

    ROW(TAKE) = {"take", "Take", "Moves items to the agent. Fails if too few are there.",
        NODE(MOVED, WHICH("from", "From", "object", "What holds them."), ON),
        FALLIBLE(ITEMS), .sentence = "Take [{count} ][{items}|the items] from {from}[ ({on})]"},

    ROW(DROP) = {"drop", "Drop", "Moves items from the agent. Fails if it has too few.",
        NODE(MOVED, WHICH("to", "To", "object", "What gets them."), ON),
        FALLIBLE(ITEMS), .sentence = "Put [{count} ][{items}|the items] in {to}[ ({on})]"},

    ROW(PRODUCE) = {"produce", "Produce", "Gives the agent new items.",
        NODE(FIELD("items", "Items", SEVERAL(ITEM), "Which items.", REQUIRED), COUNT(.fallback = "1"), ON),
        SURE(ITEMS), .sentence = "Produce [{count} ]{items}[ ({on})]"},

    ROW(CONSUME) = {"consume", "Consume", "Uses up items that the agent carries. Fails if it has too few.",
        NODE(ITEMS("Items or item tags, in order of preference.", REQUIRED), COUNT(.fallback = "1"), ON),
        FALLIBLE(ITEMS), .sentence = "Consume [{count} ]{items}[ ({on})]"},

    ROW(USE) = {"use", "Use", "Runs a request now, inside this run.",
        NODE(REQUEST,
            FIELD("hold", "Hold", TYPE(FLAG),
                  "Keeps the claim until this run ends, and the seat until the agent walks.", .fallback = "false"),
            INTO("Gets the object that was used.")),
        FALLIBLE(REQUESTS), .sentence = "[Use something for {reason}|Use {what}: {interaction}|Use …][ with {items}]"},

    ROW(FIND_BEST) = {"find_best", "Find best", "Follows free will now, inside this run.",
        NODE(FIELD("object", "Objects", SEVERAL(LABEL), "The kinds of object to choose among.", .otherwise = "all")),
        FALLIBLE(REQUESTS), .sentence = "Do what is best[ with {object}]"},

    ROW(PUSH) = {"push", "Push", "Queues a request.",
        NODE(REQUEST, WHICH("to", "To", "me", "The agent whose queue gets it."), URGENCY("50"),
            CATEGORY("It replaces a waiting request of the same category."),
            FIELD("resume", "Resume", TYPE(FLAG), "Queues it again if it is interrupted.", .fallback = "false")),
        SURE(REQUESTS), .sentence = "Queue [{reason}|{what}: {interaction}|…][ for {to}]"},

    ROW(CANCEL) = {"cancel", "Cancel", "Ends queued and running requests, except the run that does this.",
        NODE(WHICH("to", "Of", "me", "The agent whose requests end."),
            CATEGORY("Which requests.", .otherwise = "all")),
        SURE(REQUESTS), .sentence = "Cancel [{category}|all] requests[ of {to}]"},

    ROW(CALL) = {"call", "Call", "Runs a shared graph. Fails if that fails.",
        NODE(FIELD("graph", "Graph", ONE(GRAPH), "Which graph.", REQUIRED)), CHILDREN(ANY(WITH)),
        FALLIBLE(FLOW), .sentence = "Call {graph}"},

    ROW(CREATE) = {"create", "Create", "Creates an object or agent.",
        NODE(FIELD("object", "Object", ONE(OBJECT), "What to create.", REQUIRED),
            WHICH("at", "At", "me", "It appears where this stands."), INTO("Gets the new object.")),
        SURE(WORLD), .sentence = "Create {object}[ at {at}]"},

    ROW(DESTROY) = {"destroy", "Destroy", "Destroys an object. A graph that destroys its own object carries on.",
        NODE(WHICH("what", "What", "object", "What to destroy.")),
        SURE(WORLD), .sentence = "Destroy {what}"},

    ROW(TAG) = {"tag", "Tag", "Gives the agent a tag. With a preference, this is how tastes change.", NODE(TAG, ON),
        SURE(STATE), .sentence = "Tag {on} as {tag}"},

    ROW(UNTAG) = {"untag", "Untag", "Takes a tag from the agent.", NODE(TAG, ON),
        SURE(STATE), .sentence = "Remove tag {tag} from {on}"},

    ROW(OWN) = {"own", "Own", "Makes the agent the owner of an object and its group. Fails if another owns it.",
        NODE(WHICH("what", "What", "object", "What to own."), ON),
        FALLIBLE(WORLD), .sentence = "Own {what}[ ({on})]"},

    ROW(DISOWN) = {"disown", "Disown", "Gives up an object and its group.",
        NODE(WHICH("what", "What", "object", "What to give up."), ON),
        SURE(WORLD), .sentence = "Disown {what}[ ({on})]"},

    ROW(REMEMBER) = {"remember", "Remember", "Copies an object's watched attributes to the agent's memory.",
        NODE(WHICH("what", "What", "object", "What to remember."), ON),
        SURE(STATE), .sentence = "Remember {what}[ ({on})]"},

    ROW(RELATE) = {"relate", "Relate", "Adds to a number that the agent keeps about another.",
        NODE(FIELD("relation", "Relation", ONE(RELATION), "Which number, such as friendship.",
                  .flags = BK_FIELD_REQUIRED | BK_FIELD_IS_OPEN),
            FIELD("by", "By", GIVES(BK_NUMBER), "How much to add.", REQUIRED),
            WHICH("to", "To", "object", "Whom it is about."), ON),
        SURE(STATE), .sentence = "Change {relation} with {to} by {by}[ ({on})]"},

    ROW(ANIMATE) = {"animate", "Animate", "Has the game play an animation, and waits for it.",
        NODE(FIELD("animation", "Animation", TYPE(TEXT), "The game's name for it, or an asset's id.", REQUIRED,
                  .space = BK_SPACE_ASSET),
            TIME("for", "For", "How long it takes where no game plays it.", .fallback = "0"), ON),
        FALLIBLE(GAME), .sentence = "Animate {animation}[ for {for}][ ({on})]"},

    ROW(ACT) = {"act", "Act", "Has the game do an action, and waits for it. It may fail or give a value.",
        NODE(FIELD("action", "Action", ONE(ACTION), "Which action.", REQUIRED), INTO("Gets the action's result."), ON),
        CHILDREN(ANY(WITH)), FALLIBLE(GAME), .sentence = "Do {action}[ into {into}][ ({on})]"},

    ROW(SAY) = {"say", "Say", "Sends the event `said`.",
        NODE(FIELD("text", "Text", TYPE(TEXT), "What is said, or the key of one of the object's texts.", REQUIRED,
                  .space = BK_SPACE_TEXT), ON),
        SURE(GAME), .sentence = "Say “{text}”[ ({on})]"},

    ROW(SUCCEED) = {"succeed", "Succeed", "Ends the graph with success.", LAST_NODE, .sentence = "Succeed"},
    ROW(FAIL) = {"fail", "Fail", "Ends the graph with failure.", LAST_NODE, .sentence = "Fail"},
};
