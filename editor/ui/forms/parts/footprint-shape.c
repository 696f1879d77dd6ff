/* The geometry of an object's footprint, in tiles: what can be taken hold of, and what moving it writes. */
#include "ui/forms/parts/footprint-shape.h"

#include "check/values.h"
#include "ui/forms/parts/part-list.h"
#include "ui/widgets/paint.h"

#include <math.h>

/* Past this, the tiles beside a solid object are too many and too small to draw. */
enum { LONGEST_SIDE_WITH_ACCESS = 32 };

/* How far from its seat the tip of a facing stands, in tiles. */
static const double FACING_REACH = 0.45;
static const double FINE_STEP = 0.05;

void ed_footprint_base_read(EdFootprintBase *base, EdProject *project, const BkNode *object) {
    const BkDefinition *definition = bk_model_definition_of(ed_project_get_model(project), object);
    g_ptr_array_set_size(base->slots, 0);
    base->size = definition ? g_intern_string(bk_node_get(definition->merged, "size")) : NULL;
    base->solid = definition ? g_intern_string(bk_node_get(definition->merged, "solid")) : NULL;
    for (guint i = 0; definition && i < definition->children.count; i++) {
        const BkNode *child = definition->children.items[i];
        if (child->parent != object && (bk_kind_of(child) == BK_KIND_SLOT || bk_kind_of(child) == BK_KIND_PASSAGE))
            g_ptr_array_add(base->slots, (gpointer)child);
    }
}

static BkVector read_vector(const char *text, BkVector otherwise) {
    BkVector vector;
    return text && bk_parse_vector(text, strlen(text), &vector) ? vector : otherwise;
}

static const char *slot_get(const BkNode *slot, const char *attribute) {
    return slot ? bk_node_get(slot, attribute) : NULL;
}

static GStrv split_access(const BkNode *slot) {
    GStrv points = g_strsplit(slot_get(slot, "access") ? slot_get(slot, "access") : "", ",", -1);
    for (char **point = points; *point; point++)
        g_strstrip(*point);
    return points;
}

static void add_access(EdFootprintShape *shape, EdGrip *grip, double x, double y) {
    grip->at = (BkVector){x, y, 0};
    g_array_append_vals(shape->grips, grip, 1);
    grip->index++;
}

static void add_implied_access(EdFootprintShape *shape, EdGrip *grip, gboolean stands_beside) {
    int width = (int)ceil(MIN(shape->width, LONGEST_SIDE_WITH_ACCESS));
    int depth = (int)ceil(MIN(shape->depth, LONGEST_SIDE_WITH_ACCESS));
    grip->is_implied = TRUE;
    if (!stands_beside)
        add_access(shape, grip, 0, 0);
    for (int x = 0; stands_beside && x < width; x++) {
        add_access(shape, grip, x, ceil(shape->depth));
        add_access(shape, grip, x, -1);
    }
    for (int y = 0; stands_beside && y < depth; y++) {
        add_access(shape, grip, -1, y);
        add_access(shape, grip, ceil(shape->width), y);
    }
}

/* Until it has a step, the line's grip lies just behind its access point, to be pulled out. */
static void add_line(EdFootprintShape *shape, const BkNode *slot, BkVector access) {
    const char *written = slot_get(slot, "line_step");
    double length = 0;
    if (!written && !(bk_parse_number(slot_get(slot, "line"), &length) && length > 0))
        return;
    BkVector step = read_vector(written, (BkVector){0, FACING_REACH, 0});
    EdGrip grip = {ED_GRIP_LINE, slot, 0, {access.x + step.x, access.y + step.y, 0}, access, !written};
    g_array_append_val(shape->grips, grip);
}

static void add_passage(EdFootprintShape *shape, const BkNode *passage) {
    BkVector from = read_vector(bk_node_get(passage, "from"), (BkVector){0});
    BkVector to = read_vector(bk_node_get(passage, "to"), (BkVector){0});
    EdGrip ends[] = {{ED_GRIP_END, passage, 0, from, to, FALSE}, {ED_GRIP_END, passage, 1, to, from, FALSE}};
    g_array_append_vals(shape->grips, ends, G_N_ELEMENTS(ends));
}

static void add_slot(EdFootprintShape *shape, const BkNode *slot, gboolean stands_beside) {
    BkVector seat = read_vector(slot_get(slot, "seat"), (BkVector){0});
    EdGrip access = {.kind = ED_GRIP_ACCESS, .slot = slot, .seat = seat};
    guint first = shape->grips->len;
    g_auto(GStrv) points = split_access(slot);
    for (char **point = points; *point; point++) {
        BkVector at = read_vector(*point, (BkVector){0});
        add_access(shape, &access, at.x, at.y);
    }
    if (!*points)
        add_implied_access(shape, &access, stands_beside);
    add_line(shape, slot, g_array_index(shape->grips, EdGrip, first).at);

    BkVector facing;
    const char *written = slot_get(slot, "facing");
    if (!written || !bk_parse_facing(written, &facing) || hypot(facing.x, facing.y) == 0)
        facing = (BkVector){0, 1, 0};
    double scale = FACING_REACH / hypot(facing.x, facing.y);
    EdGrip grips[] = {
        {ED_GRIP_FACING, slot, 0, {seat.x + facing.x * scale, seat.y + facing.y * scale, 0}, seat, !written},
        {ED_GRIP_SEAT, slot, 0, seat, seat, !slot_get(slot, "seat")}};
    g_array_append_vals(shape->grips, grips, G_N_ELEMENTS(grips));
}

/* What it inherits and does not override, then its own. */
static GPtrArray *list_parts(const EdFootprintBase *base, const BkNode *object, const char *element) {
    GPtrArray *parts = g_ptr_array_new();
    for (guint i = 0; i < base->slots->len; i++) {
        const BkNode *part = base->slots->pdata[i];
        const char *id = bk_node_get(part, "id");
        if (g_str_equal(part->name, element) && (!id || !bk_node_find(object, element, id)))
            g_ptr_array_add(parts, (gpointer)part);
    }
    BK_EACH_CHILD(part, object, element) {
        g_ptr_array_add(parts, part);
    }
    return parts;
}

void ed_footprint_shape_read(EdFootprintShape *shape, const EdFootprintBase *base, const BkNode *object) {
    const char *own_size = bk_node_get(object, "size");
    const char *solid = bk_node_get(object, "solid") ? bk_node_get(object, "solid") : base->solid;
    BkVector size = read_vector(own_size ? own_size : base->size, (BkVector){1, 1, 0});
    bool is_solid = false;
    shape->width = size.x > 0 ? size.x : 1;
    shape->depth = size.y > 0 ? size.y : 1;
    shape->is_solid = solid && bk_parse_flag(solid, &is_solid) && is_solid;
    g_array_set_size(shape->grips, 0);

    gboolean stands_beside = shape->is_solid || bk_kind_of(object) == BK_KIND_AGENT;
    g_autoptr(GPtrArray) slots = list_parts(base, object, "slot");
    g_autoptr(GPtrArray) passages = list_parts(base, object, "passage");
    for (guint i = 0; i < slots->len; i++)
        add_slot(shape, slots->pdata[i], stands_beside);
    if (slots->len == 0 && passages->len == 0) /* a door is seldom stood at, and its ends would hide the rings */
        add_slot(shape, NULL, stands_beside);
    for (guint i = 0; i < passages->len; i++)
        add_passage(shape, passages->pdata[i]);
    EdGrip corner = {.kind = ED_GRIP_SIZE, .at = {shape->width - 0.5, shape->depth - 0.5, 0}, .is_implied = !own_size};
    g_array_append_val(shape->grips, corner);
}

/* ---- Edits ---- */

static const BkNode *own_slot(EdProject *project, const BkNode *object, const BkNode *slot) {
    if (!slot)
        return ed_part_add(project, object, BK_KIND_SLOT, "main");
    if (slot->parent == object)
        return slot;
    if (!bk_node_get(slot, "id")) /* a copy of such a passage would be a second one */
        return NULL;
    return ed_project_add_copy(project, object, ed_part_position(object, bk_kind_of(slot)), slot);
}

/* The height is kept from `old`, since the drawing has none. */
static char *write_vector(BkVector at, double step, const char *old) {
    double height = read_vector(old, (BkVector){0}).z;
    char texts[3][BK_NUMBER_TEXT_SIZE];
    return g_strjoin(" ", bk_format_number(texts[0], ed_snap(at.x, step)),
                     bk_format_number(texts[1], ed_snap(at.y, step)),
                     height != 0 ? bk_format_number(texts[2], height) : NULL, NULL);
}

/* Replaces the access point at `index`, or adds one past the end; null removes it. */
static void write_access(EdProject *project, const BkNode *slot, guint index, const BkVector *at, double step) {
    g_auto(GStrv) points = split_access(slot);
    guint count = g_strv_length(points);
    g_autoptr(GString) text = g_string_new(NULL);
    index = MIN(index, count);
    for (guint i = 0; i <= count; i++) {
        g_autofree char *point = i != index ? g_strdup(points[i]) : at ? write_vector(*at, step, points[i]) : NULL;
        if (point)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", point);
    }
    ed_project_set(project, slot, "access", text->len ? text->str : NULL);
}

static const char *compass_word(double dx, double dy) {
    static const char *const words[] = {"east", "southeast", "south", "southwest",
                                        "west", "northwest", "north", "northeast"};
    return words[(lround(atan2(dy, dx) / G_PI_4) + 8) % 8];
}

static const char *attribute_of(const EdGrip *grip) {
    static const char *const names[] = {
        [ED_GRIP_SEAT] = "seat", [ED_GRIP_FACING] = "facing", [ED_GRIP_LINE] = "line_step", [ED_GRIP_END] = "from"};
    return grip->kind == ED_GRIP_END && grip->index ? "to" : names[grip->kind];
}

const BkNode *ed_grip_move(EdProject *project, const BkNode *object, const EdGrip *grip, BkVector to,
                           gboolean is_fine) {
    double step = is_fine ? FINE_STEP : grip->kind == ED_GRIP_SEAT ? 0.5 : 1;
    if (grip->kind == ED_GRIP_SIZE) {
        g_autofree char *size = write_vector((BkVector){MAX(to.x + 0.5, step), MAX(to.y + 0.5, step), 0}, step, NULL);
        ed_project_set(project, object, "size", size);
        return NULL;
    }
    const BkNode *slot = own_slot(project, object, grip->slot);
    if (slot && grip->kind == ED_GRIP_ACCESS) {
        write_access(project, slot, grip->index, &to, step);
    } else if (slot && grip->kind == ED_GRIP_FACING) {
        ed_project_set(project, slot, "facing", compass_word(to.x - grip->seat.x, to.y - grip->seat.y));
    } else if (slot) {
        gboolean is_line = grip->kind == ED_GRIP_LINE;
        BkVector offset = is_line ? (BkVector){to.x - grip->seat.x, to.y - grip->seat.y, 0} : to;
        g_autofree char *text = write_vector(offset, step, bk_node_get(slot, attribute_of(grip)));
        ed_project_set(project, slot, attribute_of(grip), is_line && g_str_equal(text, "0 0") ? NULL : text);
    }
    return slot ? slot : grip->slot;
}

const BkNode *ed_grip_reset(EdProject *project, const BkNode *object, const EdGrip *grip) {
    if (grip->is_implied || grip->kind == ED_GRIP_END)
        return grip->slot;
    if (grip->kind == ED_GRIP_SIZE) {
        ed_project_set(project, object, "size", NULL);
        return NULL;
    }
    const BkNode *slot = own_slot(project, object, grip->slot);
    if (slot && grip->kind == ED_GRIP_ACCESS)
        write_access(project, slot, grip->index, NULL, 1);
    else if (slot)
        ed_project_set(project, slot, attribute_of(grip), NULL);
    return slot;
}

const BkNode *ed_slot_add_access(EdProject *project, const BkNode *object, const BkNode *slot, BkVector at) {
    slot = own_slot(project, object, slot);
    if (slot)
        write_access(project, slot, G_MAXUINT, &at, 1);
    return slot;
}
