/* Having a game play itself. */
#include "play/auto.h"
#include "render/game.h"
#include "study/players.h"

static ump_report *play_on(ump_game *game, ump_player *player, const ump_auto_options *options,
                           ump_error **error)
{
    const ump_scenario *scenario = &game->battle.scenario;
    if (!ump_read_players(scenario, options->players, player->kinds, error))
        return NULL;
    size_t played;
    ump_status status = ump_play_on(game, player, options, &played, error);
    if (status != UMP_RESOLVED)
        return status == UMP_FAILED ? NULL : ump_order_report(game, player->referee, error);
    ump_text text = {0};
    ump_text_add(&text, "Played %d {order|orders}\n", (int)played);
    ump_text note = {0};
    ump_write_players(scenario, player->kinds, &note);
    ump_text_wrap(&text, ump_text_string(&note), 0, UMP_PAGE_WIDTH);
    json_t *data = json_pack("{si}", "played", (int)played);
    ump_json_set(&data, "players", ump_players_json(scenario, player->kinds));
    ump_json_set(&data, "players_note", ump_json_from_text(&note));
    return ump_game_step_report(game, data, UMP_RESOLVED, &text, error);
}

ump_report *ump_game_auto_with(ump_game *game, const ump_auto_options *options, ump_error **error)
{
    ump_auto_options read;
    if (!ump_read_options(&read, sizeof read, options, error) || ump_game_refresh(game, error) < 0)
        return NULL;
    if (!game->battle.scenario.board) {
        ump_fail(error, UMP_ERROR_USAGE, game->battle.name,
                 "has no board, so only the umpire knows where the units stand");
        return NULL;
    }
    ump_player player;
    ump_report *report =
        ump_player_init(&player, error) ? play_on(game, &player, &read, error) : NULL;
    ump_player_free(&player);
    return report;
}

ump_report *ump_game_auto(ump_game *game, size_t most_orders, ump_error **error)
{
    ump_auto_options options = {.size = sizeof options, .most_orders = most_orders};
    return ump_game_auto_with(game, &options, error);
}
