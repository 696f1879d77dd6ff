/* The kinds of node, a row each. A new kind is a row here and its function, bk_do_NAME(), in sim/run. The kinds' enum,
 * the checker, the schema, the palette, the inspector, the compiler and the interpreter's table all follow from it.
 *
 *     BK_NODE(KIND, name, title, help, members of its BkKind...)
 *
 * Whoever includes this file defines BK_NODE. The shorthand in the rows is node_kinds.c's. */

/* A row reads best with a field to a line, which the formatter cannot keep inside macros. */
/* clang-format off */

BK_NODE(GO, go, "Go", "Walks. Fails if there is no path.",
    NODE(WHICH("to", "To", "object", "What to walk to."),
        FIELD("slot", "Slot", ONE(SLOT), "Walks to this slot's access point."),
        FIELD("offset", "Offset", TYPE(VECTOR), "Walks to this offset from it."),
        FIELD("roam", "Roam", GIVES(BK_NUMBER), "Walks to a random spot within this radius of it."),
        FIELD("away", "Away from", GIVES(BK_OBJECT),
              "In place of `to`: walks to the spot within `roam` of the agent that is farthest from this.", NEW_IN(2)),
        ON),
    FALLIBLE(MOVE), WAITS,
    .sentence = "Go [away from {away}|roaming within {roam} of {to}|roaming within {roam} of object|to {to}|to object]"
                "[, slot {slot}|, offset {offset}][ ({on})]",
    BY(AN_AGENT), COMPILES(.other = "to", .second = "away", .value = "roam", .word = "slot", .offset = "offset"))

BK_NODE(TURN, turn, "Turn", "Turns towards something, or to a side of the object.",
    NODE(FIELD("to", "To", GIVES(BK_OBJECT), "What to turn towards.", .otherwise = "the object"),
        FIELD("face", "Face", CHOICE("front", "back", "left", "right"), "The side of the object to look out to."),
        ON),
    SURE(MOVE), WAITS, .sentence = "Turn to [face {face}|{to}|object][ ({on})]",
    BY(AN_OBJECT), COMPILES(.other = "to", .choice = "face"))

BK_NODE(MOUNT, mount, "Mount", "Sits, lies or stands on the slot's seat.", NODE(ON),
    SURE(MOVE), WAITS, .sentence = "Mount[ ({on})]",
    BY(AN_AGENT))

BK_NODE(DISMOUNT, dismount, "Dismount", "Goes back from the seat to the access point.", NODE(ON),
    SURE(MOVE), WAITS, .sentence = "Dismount[ ({on})]",
    BY(AN_AGENT))

BK_NODE(CROSS, cross, "Cross", "Takes the walker over to the other end. Only in a passage's graph.", BARE_NODE,
    SURE(MOVE), WAITS, .sentence = "Cross",
    BY(AN_AGENT), NEW_IN(2))

BK_NODE(WAIT, wait, "Wait",
    "Waits at least one tick. If the time runs out before `until` holds or the `signal` comes, it follows its failure "
    "edge, if any.",
    NODE(TIME("for", "For", "How long."), UNTIL("It ends as soon as this holds."),
        FIELD("signal", "Signal", ONE(SIGNAL), "In place of `until`: it ends when `me` receives this.", NEW_IN(2)),
        INTO("Gets the signal's target.", NEW_IN(2))),
    FALLIBLE(FLOW), WAITS,
    .sentence = "Wait[ for signal {signal}, at most {for}| for signal {signal}| until {until}, at most {for}|"
                " until {until}| {for}| a tick]",
    COMPILES(.minutes = "for", .variable = "into", .definition = "signal"))

BK_NODE(MEET, meet, "Meet", "Waits until every member of the gathering whose graph still runs is at a `meet`.",
    BARE_NODE, SURE(FLOW), WAITS, .sentence = "Meet the others", NEW_IN(2))

BK_NODE(SATISFY, satisfy, "Satisfy", "Adds to a need evenly, in place of the need's own drift.",
    NODE(FIELD("need", "Need", ONE(NEED), "Which need.", .otherwise = "all that the interaction advertises"),
        FIELD("amount", "Amount", GIVES(BK_NUMBER), "How much in all. It goes with `need`."),
        TIME("over", "Over", "How long it takes.", .fallback = "0"),
        UNTIL("It ends early once this holds. It needs `over`."), ON),
    SURE(STATE), .waits_if = "over",
    .sentence = "Satisfy [{need} by {amount}|{need}|as advertised][ over {over}][ until {until}][ ({on})]",
    BY(AN_OBJECT), COMPILES(.value = "amount", .minutes = "over", .word = "need"))

BK_NODE(SET, set, "Set", "Sets an attribute, a need or a local.",
    NODE(FIELD("variable", "Variable", TYPE(VARIABLE), "What to set.", REQUIRED),
        FIELD("to", "To", GIVES(0), "Its new value, of the same type. Text stands in single quotes.", REQUIRED)),
    SURE(STATE), .sentence = "Set {variable} to {to}",
    COMPILES(.value = "to", .variable = "variable"))

BK_NODE(APPLY, apply, "Apply", "Adds a stack of an effect, up to its most, and starts its time anew.",
    NODE(WHICH_EFFECT, TIME("for", "For", "How long it lasts.", .otherwise = "the effect's"),
        WHICH("on", "On", "me", "Any object: who gets it.")),
    SURE(STATE), .sentence = "Apply {effect}[ on {on}][ for {for}]",
    BY(AN_OBJECT), COMPILES(.minutes = "for", .definition = "effect"), NEW_IN(2))

BK_NODE(LIFT, lift, "Lift", "Takes stacks of an effect away. With none left it ends, without its `then`.",
    NODE(WHICH_EFFECT, FIELD("stacks", "Stacks", RANGE(INTEGER, 1, BK_MAX_STACKS), "How many.", .otherwise = "all"),
        WHICH("on", "On", "me", "Any object: who loses it.")),
    SURE(STATE), .sentence = "Lift {effect}[ on {on}][, stacks {stacks}]",
    BY(AN_OBJECT), COMPILES(.value = "stacks", .definition = "effect"), NEW_IN(2))

BK_NODE(TEST, test, "Test", "Succeeds if a condition holds, and fails if not.",
    NODE(FIELD("that", "That", GIVES(BK_FLAG), "The condition.", REQUIRED)),
    FALLIBLE(FLOW), .sentence = "Test if {that}",
    COMPILES(.value = "that"))

BK_NODE(TAKE, take, "Take", "Moves items to the agent. Fails if too few are there.",
    NODE(MOVED, WHICH("from", "From", "object", "What holds them."), ON),
    FALLIBLE(ITEMS), .sentence = "Take [{count} × ][{items}|the items] from {from}[ ({on})]",
    BY(AN_OBJECT), COMPILES(.other = "from", .value = "count", .labels = "items"))

BK_NODE(DROP, drop, "Drop", "Moves items from the agent. Fails if it has too few.",
    NODE(MOVED, WHICH("to", "To", "object", "What gets them."), ON),
    FALLIBLE(ITEMS), .sentence = "Drop [{count} × ][{items}|the items] in {to}[ ({on})]",
    BY(AN_OBJECT), COMPILES(.other = "to", .value = "count", .labels = "items"))

BK_NODE(PRODUCE, produce, "Produce", "Gives the agent new items.",
    NODE(FIELD("items", "Items", SEVERAL(ITEM), "Which items.", REQUIRED), COUNT(.fallback = "1"), ON),
    SURE(ITEMS), .sentence = "Produce [{count} × ]{items}[ ({on})]",
    BY(AN_OBJECT), COMPILES(.value = "count", .labels = "items"))

BK_NODE(CONSUME, consume, "Consume", "Uses up items that the agent carries. Fails if it has too few.",
    NODE(ITEMS("Items or item tags, in order of preference.", REQUIRED), COUNT(.fallback = "1"), ON),
    FALLIBLE(ITEMS), .sentence = "Consume [{count} × ]{items}[ ({on})]",
    BY(AN_OBJECT), COMPILES(.value = "count", .labels = "items"))

BK_NODE(PICK_UP, pick_up, "Pick up",
    "Has the agent carry an object, without walking. Fails if another agent holds or has claimed it.",
    NODE(WHICH("what", "What", "object", "What to carry."), ON),
    FALLIBLE(ITEMS), .sentence = "Pick up {what}[ ({on})]",
    BY(AN_AGENT), COMPILES(.other = "what"), NEW_IN(2))

BK_NODE(SET_DOWN, set_down, "Set down",
    "Lets go of a carried object, without walking. Fails if the agent does not hold it, or it would hold itself.",
    NODE(FIELD("what", "What", GIVES(BK_OBJECT), "What to let go of.", .otherwise = "the last one picked up"),
        FIELD("onto", "Onto", GIVES(BK_OBJECT), "The object that it then lies on, or the agent who gets it.",
              .otherwise = "at the agent's feet"), ON),
    FALLIBLE(ITEMS), .sentence = "Set down[ {what}][ onto {onto}]",
    BY(AN_AGENT), COMPILES(.other = "what", .second = "onto"), NEW_IN(2))

BK_NODE(USE, use, "Use", "Runs a request now, inside this run.",
    NODE(REQUEST,
        FIELD("hold", "Hold", TYPE(FLAG),
              "Keeps the claim until this run ends, and the seat until the agent walks.", .fallback = "false"),
        INTO("Gets the object that was used.")),
    FALLIBLE(REQUESTS), WAITS,
    .sentence = "Use [something for {reason}|{what}: {interaction}|…][ with {items}]",
    COMPILES(.variable = "into", .keeps = "hold", .wish = "reason"))

BK_NODE(FIND_BEST, find_best, "Find best", "Follows free will now, inside this run.",
    NODE(FIELD("object", "Objects", SEVERAL(LABEL), "The kinds of object to choose among.", .otherwise = "all")),
    FALLIBLE(REQUESTS), WAITS, .sentence = "Find best[ with {object}]",
    COMPILES(.labels = "object"))

BK_NODE(PUSH, push, "Push", "Queues a request.",
    NODE(REQUEST, WHICH("to", "To", "me", "The agent whose queue gets it."), URGENCY("50"),
        CATEGORY("It replaces a waiting request of the same category."),
        FIELD("resume", "Resume", TYPE(FLAG), "Queues it again if it is interrupted.", .fallback = "false")),
    SURE(REQUESTS), .sentence = "Push [{reason}|{what}: {interaction}|…][ to {to}]",
    COMPILES(.other = "to", .word = "category", .keeps = "resume", .wish = "reason", .urgency = "urgency"))

BK_NODE(CANCEL, cancel, "Cancel", "Ends queued and running requests, except the run that does this.",
    NODE(WHICH("to", "Of", "me", "The agent whose requests end."),
        CATEGORY("Which requests.", .otherwise = "all")),
    SURE(REQUESTS), .sentence = "Cancel[ {category}] requests[ of {to}]",
    COMPILES(.other = "to", .word = "category"))

BK_NODE(POST, post, "Post", "Posts a job for whoever works at its reason. It stays until it is done.",
    NODE(FIELD("reason", "Reason", ONE(REASON), "The reason to serve.", REQUIRED),
        FIELD("what", "What", GIVES(BK_OBJECT), "The only object that may serve it.", .otherwise = "any"),
        WANTED_ITEMS, COUNT(.otherwise = "the interaction's"), TARGET,
        TIME("expires", "Expires after", "How long it waits to be taken.", .otherwise = "never"),
        WHICH("by", "By", "me", "Its poster: any object, or none. The job is withdrawn when that is destroyed."),
        CATEGORY("It replaces this poster's untaken job of the same category."),
        FIELD("await", "Await", TYPE(FLAG), "Lasts until the job is done, and fails if it expires or is withdrawn.",
              .fallback = "false"),
        INTO("Gets who did it. It needs `await`.")),
    FALLIBLE(REQUESTS), .waits_if = "await", .sentence = "Post {reason}[, what {what}][ with {items}][, expires {expires}]",
    COMPILES(.other = "by", .minutes = "expires", .variable = "into", .word = "category", .keeps = "await",
             .wish = "reason"), NEW_IN(2))

BK_NODE(WITHDRAW, withdraw, "Withdraw", "Ends the jobs that `me` has posted. One under way is interrupted.",
    NODE(CATEGORY("Which jobs.", .otherwise = "all")),
    SURE(REQUESTS), .sentence = "Withdraw[ {category}] jobs",
    COMPILES(.word = "category"), NEW_IN(2))

BK_NODE(SEND, send, "Send",
    "Sends a signal: to one receiver, to those within a radius, or else to everyone. Only `to` reaches the sender.",
    NODE(FIELD("signal", "Signal", ONE(SIGNAL), "Which signal.", REQUIRED),
        FIELD("to", "To", GIVES(BK_OBJECT), "The one receiver."),
        FIELD("radius", "Radius", GIVES(BK_NUMBER), "How far it reaches, in a straight line on its floor."),
        WHICH("at", "At", "me", "The middle of the radius."),
        FIELD("sight", "Needs sight", TYPE(FLAG), "Within the radius, it reaches only those that `at` sees.",
              .fallback = "false"),
        WHICH("target", "Target", "me", "What it is about.")),
    SURE(WORLD), .sentence = "Send {signal}[ to {to}|, radius {radius}]",
    COMPILES(.other = "to", .second = "at", .target = "target", .value = "radius", .keeps = "sight",
             .definition = "signal"), NEW_IN(2))

BK_NODE(CALL, call, "Call", "Runs a shared graph. Fails if that fails.",
    NODE(FIELD("graph", "Graph", ONE(GRAPH), "Which graph.", REQUIRED)), CHILDREN(ANY(WITH)),
    FALLIBLE(FLOW), .sentence = "Call {graph}",
    COMPILES(.definition = "graph"))

BK_NODE(CREATE, create, "Create", "Creates an object or agent.",
    NODE(FIELD("object", "Object", ONE(OBJECT), "What to create.", REQUIRED),
        WHICH("at", "At", "me", "It appears where this stands."), INTO("Gets the new object.")),
    SURE(WORLD), .sentence = "Create {object}[ at {at}]",
    COMPILES(.other = "at", .variable = "into", .definition = "object"))

BK_NODE(DESTROY, destroy, "Destroy", "Destroys an object. A graph that destroys its own object carries on.",
    NODE(WHICH("what", "What", "object", "What to destroy.")),
    SURE(WORLD), .sentence = "Destroy {what}",
    COMPILES(.other = "what"))

BK_NODE(TAG, tag, "Tag", "Gives the agent a tag. With a preference, this is how tastes change.", NODE(TAG, ON),
    SURE(STATE), .sentence = "Tag {on} as {tag}",
    BY(AN_OBJECT), COMPILES(.word = "tag"))

BK_NODE(UNTAG, untag, "Untag", "Takes a tag from the agent.", NODE(TAG, ON),
    SURE(STATE), .sentence = "Untag {on} as {tag}",
    BY(AN_OBJECT), COMPILES(.word = "tag"))

BK_NODE(OWN, own, "Own", "Makes the agent the owner of an object and its group. Fails if another owns it.",
    NODE(WHICH("what", "What", "object", "What to own."), ON),
    FALLIBLE(WORLD), .sentence = "Own {what}[ ({on})]",
    BY(AN_OBJECT), COMPILES(.other = "what"))

BK_NODE(DISOWN, disown, "Disown", "Gives up an object and its group.",
    NODE(WHICH("what", "What", "object", "What to give up."), ON),
    SURE(WORLD), .sentence = "Disown {what}[ ({on})]",
    BY(AN_OBJECT), COMPILES(.other = "what"))

BK_NODE(REMEMBER, remember, "Remember", "Copies an object's watched attributes to the agent's memory.",
    NODE(WHICH("what", "What", "object", "What to remember."), ON),
    SURE(STATE), .sentence = "Remember {what}[ ({on})]",
    BY(AN_OBJECT), COMPILES(.other = "what"))

BK_NODE(RELATE, relate, "Relate", "Adds to a number that the agent keeps about another.",
    NODE(FIELD("relation", "Relation", ONE(RELATION), "Which number, such as friendship.",
              .flags = BK_FIELD_REQUIRED | BK_FIELD_IS_OPEN),
        FIELD("by", "By", GIVES(BK_NUMBER), "How much to add.", REQUIRED),
        WHICH("to", "To", "object", "Whom it is about."), ON),
    SURE(STATE), .sentence = "Relate {relation} with {to} by {by}[ ({on})]",
    BY(AN_OBJECT), COMPILES(.other = "to", .value = "by", .word = "relation"))

BK_NODE(ANIMATE, animate, "Animate", "Has the game play an animation, and waits for it.",
    NODE(FIELD("animation", "Animation", TYPE(TEXT), "The game's name for it, or an asset's id.", REQUIRED,
              .space = BK_SPACE_ASSET),
        TIME("for", "For", "How long it takes where no game plays it.", .fallback = "0"), ON),
    FALLIBLE(GAME), WAITS, .sentence = "Animate “{animation}”[ for {for}][ ({on})]",
    BY(AN_OBJECT), COMPILES(.minutes = "for", .text = "animation"))

BK_NODE(ACT, act, "Act", "Has the game do an action, and waits for it. It may fail or give a value.",
    NODE(FIELD("action", "Action", ONE(ACTION), "Which action.", REQUIRED), INTO("Gets the action's result."), ON),
    CHILDREN(ANY(WITH)), FALLIBLE(GAME), WAITS, .sentence = "Act {action}[ into {into}][ ({on})]",
    COMPILES(.variable = "into", .definition = "action"))

BK_NODE(SAY, say, "Say", "Sends the event `said`.",
    NODE(FIELD("text", "Text", TYPE(TEXT), "What is said, or the key of one of the object's texts.", REQUIRED,
              .space = BK_SPACE_TEXT), ON),
    SURE(GAME), .sentence = "Say “{text}”[ ({on})]",
    COMPILES(.text = "text"))

BK_NODE(SUCCEED, succeed, "Succeed", "Ends the graph with success.", LAST_NODE, .sentence = "Succeed")

BK_NODE(FAIL, fail, "Fail", "Ends the graph with failure.", LAST_NODE, .sentence = "Fail")
