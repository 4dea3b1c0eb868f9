/* The calls that look at a game without changing it, for hosts that play or draw. */
#include "call/call.h"

#include "board/places.h"
#include "host/host.h"
#include "journal/order_text.h"
#include "render/game.h"

char *ump_answer_position(ump_question *question)
{
    const ump_game *game = ump_current_game(question);
    return game && ump_check_json_only(question)
               ? ump_json_write(ump_position_json(game), false, &question->faults)
               : NULL;
}

char *ump_answer_legal(ump_question *question)
{
    const ump_game *game = ump_current_game(question);
    const char *unit = ump_node_text(&question->node, "unit", NULL);
    if (question->faults)
        return NULL;
    return ump_with_games_warning(question, game,
                                  ump_position_render_legal(ump_game_position(game), unit,
                                                            question->format, &question->faults));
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

char *ump_answer_sight(ump_question *question)
{
    const ump_game *game = ump_current_game(question);
    if (!game || !ump_check_json_only(question))
        return NULL;
    const ump_position *position = ump_game_position(game);
    ump_spot from = spot_argument(question, position, "from");
    ump_spot to = spot_argument(question, position, "to");
    read_facing(question, position->scenario->board, &from);
    ump_sight sight = {.size = sizeof sight};
    if (question->faults || !ump_position_sight(position, &from, &to, &sight, &question->faults))
        return NULL;
    return ump_with_games_warning(
        question, game, ump_json_write(ump_sight_json(position, &sight), false, &question->faults));
}
