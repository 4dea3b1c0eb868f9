/* The calls that look at a game without changing it, for hosts that play or draw. */
#include "call/call.h"

#include "board/places.h"
#include "host/host.h"
#include "journal/order_text.h"
#include "render/game.h"

/* NULL for the umpire. Anything but a name is then refused as no side's, even null. */
static const char *side_argument(const ump_question *question)
{
    return json_object_get(question->node.json, "side") ? ump_json_text(question->node.json, "side")
                                                        : NULL;
}

char *ump_answer_game_show(ump_question *question)
{
    const ump_game *game = ump_current_game(question);
    const char *side = side_argument(question);
    if (side)
        return ump_game_render_view(game, side, question->format, &question->faults);
    char *shown = ump_game_render(game, question->format, &question->faults);
    /* Its JSON has the warning already. */
    return shown && question->format == UMP_JSON ? shown
                                                 : ump_with_games_warning(question, game, shown);
}

char *ump_answer_game_report(ump_question *question)
{
    const ump_game *game = ump_current_game(question);
    const char *side = side_argument(question);
    return ump_with_games_warning(
        question, game,
        side ? ump_game_render_view_report(game, side, question->format, &question->faults)
             : ump_game_render_report(game, question->format, &question->faults));
}

char *ump_answer_position(ump_question *question)
{
    const ump_game *game = ump_current_game(question);
    const char *side = side_argument(question);
    if (!game || !ump_check_json_only(question))
        return NULL;
    json_t *reply = side ? ump_view_json(game, side, &question->faults)
                         : ump_position_json(&game->battle, game);
    return question->faults ? NULL : ump_json_write(reply, false, &question->faults);
}

/* Answers from the game's own position, or from the view of the question's side. */
static char *answer_from_position(ump_question *question,
                                  char *(*answer)(ump_question *, const ump_position *))
{
    const ump_game *game = ump_current_game(question);
    const char *side = side_argument(question);
    ump_position *view =
        side ? ump_position_view(ump_game_position(game), side, &question->faults) : NULL;
    char *reply = question->faults ? NULL : answer(question, side ? view : ump_game_position(game));
    ump_position_free(view);
    return ump_with_games_warning(question, game, reply);
}

static char *list_legal(ump_question *question, const ump_position *position)
{
    const char *unit = ump_node_text(&question->node, "unit", NULL);
    return question->faults
               ? NULL
               : ump_position_render_legal(position, unit, question->format, &question->faults);
}

char *ump_answer_legal(ump_question *question)
{
    return answer_from_position(question, list_legal);
}

/* A unit's name wins over a place's, as in an order. */
static ump_spot spot_argument(ump_question *question, const ump_position *position, const char *key)
{
    const char *name = ump_needed_text(question, key);
    ump_spot spot = {.unit = UMP_NONE};
    if (question->faults)
        return spot;
    ump_names units = UMP_NAMES(position->units, position->unit_count);
    if (ump_unit_called(position, name) < 0 && ump_means_place(position, name) &&
        ump_position_find_place(position, name, &spot.place, NULL))
        return spot;
    spot.unit = ump_unit_meant(position, name);
    if (spot.unit == UMP_NONE && ump_names_nearest(units, name))
        ump_fail_unknown(&question->faults, UMP_ERROR_NAME, key, "unit", name, units);
    else if (spot.unit == UMP_NONE)
        ump_parse_place(position->scenario->board, name, &(ump_place){0}, key, &question->faults);
    return spot;
}

static void read_facing(ump_question *question, const ump_board *board, ump_spot *from)
{
    ump_node facing = ump_node_member(&question->node, "facing");
    ump_text text = {0};
    if (!facing.json || json_is_null(facing.json))
        return;
    if (from->unit != UMP_NONE)
        ump_node_fail(&facing, "is only for a line from a place, since a unit has its own");
    else if (ump_node_scalar(&facing, &text))
        ump_parse_facing(board, ump_text_string(&text), &from->facing, "facing", &question->faults);
    ump_text_end(&text, &question->faults);
}

static char *trace_sight(ump_question *question, const ump_position *position)
{
    if (!ump_check_json_only(question))
        return NULL;
    ump_spot from = spot_argument(question, position, "from");
    ump_spot to = spot_argument(question, position, "to");
    read_facing(question, position->scenario->board, &from);
    ump_sight sight = {.size = sizeof sight};
    if (question->faults || !ump_position_sight(position, &from, &to, &sight, &question->faults))
        return NULL;
    return ump_json_write(ump_sight_json(position, &sight), false, &question->faults);
}

char *ump_answer_sight(ump_question *question)
{
    return answer_from_position(question, trace_sight);
}
