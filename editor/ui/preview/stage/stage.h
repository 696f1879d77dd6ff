/* The stage: what the preview's widgets share. It ties a session to the editor's context, so that edits and breakpoints
 * reach the world and the running nodes reach the canvas.
 *
 *   "changed" ()                                  The mode, the tool, what is picked or a breakpoint did.
 *   "marked" ()                                   `pointed`, `why` or `heat` did, which only the map shows.
 *   "show" (const char *page)                     A panel is wanted in front.
 *   "sought" (guint64 object)                     The map is to bring it into view.
 *   "asked" (guint64 tick, const EdDeed *deed)    Why was this decided? A null deed: what the agent is doing. */
#pragma once

#include "core/building/flaws.h"
#include "core/session/blame.h"
#include "core/session/filter.h"
#include "core/session/view.h"
#include "ui/widgets/binding.h"

typedef enum EdTool { ED_TOOL_SELECT, ED_TOOL_WALL, ED_TOOL_FLOOR, ED_TOOL_AREA, ED_TOOL_PLACE } EdTool;

typedef enum EdOverlay { ED_OVERLAY_NONE, ED_OVERLAY_USE, ED_OVERLAY_WAITING, ED_OVERLAY_TRAFFIC } EdOverlay;

#define ED_TYPE_STAGE (ed_stage_get_type())
G_DECLARE_FINAL_TYPE(EdStage, ed_stage, ED, STAGE, GObject)

struct _EdStage {
    GObject parent;
    EdContext *context;
    EdProject *project;
    EdSession *session;

    bool building;
    EdTool tool;
    char *brush;        /* the definition that ED_TOOL_PLACE places */
    char *area;         /* the selected area, or null */
    BkObjectId picked;  /* what was clicked last: the session's agent or its object; or 0 */
    BkObjectId pointed; /* what the pointer is over, on the map or in a list */
    EdWhy *why;         /* whose scores the map shows, or null */
    GArray *flaws;      /* EdFlaw: those of the scene on show */
    EdFilter filter;    /* of the log and the lanes */
    double height;      /* the map shows the floor that this is on */
    bool following;     /* the map keeps the selected agent in view */
    EdOverlay overlay;
    const GArray *heat; /* for the overlay: EdPressure, or EdFootfall for traffic; or null. Its menu owns it. */
    guint heat_revision;

    /* The stage's own. */
    bool visible, unchecked, unoffered;
    bool looks_changed, meaning_changed; /* by the patches of the step that is being announced */
    guint resting;                       /* the timer that spaces a stream of edits out */
    const BkNode *scene;                 /* the element of the scene on show, by which a rename is followed */
    gint64 next_slow_refresh;            /* of a panel, while the world runs */
    gint64 next_trace;                   /* in a crowd, the canvas's marks skip frames */
    char *awaited;                       /* a placement to pick once the world has it */
};

EdStage *ed_stage_new(EdContext *context);
void ed_stage_set_visible(EdStage *self, bool visible); /* a hidden preview compiles nothing */
void ed_stage_changed(EdStage *self);

void ed_stage_watch(EdStage *self, EdFeed *feed);         /* as ed_session_watch() */
void ed_stage_input(EdStage *self, const EdInput *input); /* says why, if it is refused */

void ed_stage_set_tool(EdStage *self, EdTool tool, const char *brush);
uint32_t ed_stage_get_floor(EdStage *self, BkFloorInfo *floor); /* the one on show, and its index */
void ed_stage_show_height(EdStage *self, double z);
void ed_stage_change_floor(EdStage *self, int step);   /* by hand, which ends following */
void ed_stage_add_floor(EdStage *self, int direction); /* above the highest, or below the lowest */
void ed_stage_set_following(EdStage *self, bool following);
void ed_stage_set_why(EdStage *self, EdWhy *why);
void ed_stage_point_at(EdStage *self, BkObjectId object);
void ed_stage_pick(EdStage *self, BkObjectId object);
void ed_stage_seek_out(EdStage *self, BkObjectId object); /* picks it, and brings it into view */
void ed_stage_pick_area(EdStage *self, const char *area);
void ed_stage_pick_node(EdStage *self, const BkNode *node); /* an area, or a placement once the world has it */
void ed_stage_ask(EdStage *self, uint64_t tick, const EdDeed *deed);

/* The model, or null between an edit and its check: asking the project then would check it again for every frame. */
const BkModel *ed_stage_peek_model(EdStage *self);

/* The world may still go by names that have been changed since. */
const char *ed_stage_definition_now(EdStage *self, const char *definition);
const BkNode *ed_stage_find_frame_node(EdStage *self, const BkFrameInfo *frame);

/* The scene's element for an object, or null if a graph or a game made it. */
const BkNode *ed_stage_find_placement(EdStage *self, BkObjectId object);
const BkNode *ed_stage_find_picked(EdStage *self); /* that of the picked object or area */

void ed_stage_add_scene(EdStage *self); /* an empty room, shown in Build */

/* Edits of the scene, by way of the objects that stand for its placements. */
void ed_stage_place(EdStage *self, const char *definition, BkVector at);
void ed_stage_move(EdStage *self, BkObjectId object, BkVector at);
void ed_stage_turn_picked(EdStage *self);
void ed_stage_remove_picked(EdStage *self);

void ed_stage_reveal_definition(EdStage *self, BkObjectId object);
void ed_stage_reveal_row(EdStage *self, const EdWhy *why, const EdWhyRow *row);
void ed_stage_reveal_blame(EdStage *self, const EdIds *ids, const EdBlame *blame);
void ed_stage_reveal_trouble(EdStage *self, uint64_t tick, const EdDeed *deed, const EdTrouble *trouble);

/* Brings the timeline to the front, with that filter. */
void ed_stage_show_log(EdStage *self, EdFilter filter);

/* The thread that the tracer shows: the one that is stopped, else the selected object's or agent's. */
BkThreadId ed_stage_get_thread(EdStage *self);

char *ed_stage_clock(EdStage *self, uint64_t tick); /* "07:42", or "Day 2, 07:42" */
