/* A game as one side knows it. The renderers are the umpire's own, and are given only a view. */
#include "render/game.h"

#include "host/host.h"
#include "render/render.h"

/* A battle that is borrowed from the game, but for its position. */
struct shown {
    ump_view view;
    ump_battle battle;
};

static bool show_to(struct shown *shown, const ump_game *game, const char *side, ump_error **error)
{
    const ump_position *position = ump_game_position(game);
    int viewer = ump_find_viewer(position, side, error);
    if (viewer < 0 || !ump_make_view(&shown->view, position, viewer, error) ||
        !ump_label_view(&shown->view, position, error))
        return false;
    shown->battle = game->battle;
    shown->battle.position = shown->view.position;
    shown->battle.warning = (ump_text){0};
    return true;
}

char *ump_game_render_view(const ump_game *game, const char *side, ump_format format,
                           ump_error **error)
{
    struct shown shown = {0};
    char *rendering = show_to(&shown, game, side, error)
                          ? ump_render_battle(&shown.battle, NULL, format, error)
                          : NULL;
    ump_view_release(&shown.view);
    return rendering;
}

char *ump_game_render_view_report(const ump_game *game, const char *side, ump_format format,
                                  ump_error **error)
{
    struct shown shown = {0};
    char *rendering = NULL;
    if (ump_check_report_format(format, "a battle report", error) &&
        show_to(&shown, game, side, error))
        rendering = ump_render_battle_report(&shown.battle,
                                             ump_side_log_json(game, shown.view.position.viewer),
                                             NULL, format, error);
    ump_view_release(&shown.view);
    return rendering;
}

json_t *ump_view_json(const ump_game *game, const char *side, ump_error **error)
{
    struct shown shown = {0};
    bool is_shown = show_to(&shown, game, side, error);
    json_t *reply = is_shown ? ump_position_json(&shown.battle, NULL) : NULL;
    if (is_shown && !reply)
        ump_fail_memory(error);
    ump_view_release(&shown.view);
    return reply;
}
