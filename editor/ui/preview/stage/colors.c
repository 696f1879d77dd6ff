/* The colours that tell agents, needs and activities apart. */
#include "ui/preview/stage/colors.h"

static const EdColor PALETTE[] = {0xe66100, 0x1c71d8, 0x26a269, 0x9141ac, 0xd5407f,
                                  0x1693a5, 0xb88400, 0x6b62d9, 0x986a44, 0x66930f};

EdColor ed_palette_color(guint index) {
    return PALETTE[index % G_N_ELEMENTS(PALETTE)];
}

EdColor ed_agent_color(const EdHistory *history, BkObjectId agent) {
    const EdAgentLane *lane = ed_history_lane(history, agent);
    return ed_palette_color(lane ? lane->number : 0);
}

EdColor ed_need_color(const BkLibrary *library, const char *need) {
    BkDefinitionInfo info;
    uint32_t index = 0;
    while (bk_library_definition(library, "need", index, &info, sizeof info) && !g_str_equal(info.id, need))
        index++;
    return ed_palette_color(index + 1);
}

EdColor ed_word_color(const char *word) {
    return ed_palette_color(g_str_hash(word ? word : ""));
}

EdColor ed_activity_color(const char *activity) {
    return activity ? ed_word_color(activity) : ED_IDLE_COLOR;
}

void ed_set_color(cairo_t *cr, EdColor color, double alpha) {
    cairo_set_source_rgba(cr, (color >> 16) / 255.0, (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0, alpha);
}
