/* The automatic player, which takes the best order that the ruleset offers. */
#include "game/play.h"

#include "game/show.h"
#include "render/render.h"

/* Far more than a turn of a full roster needs, so only a fault in a ruleset reaches it. */
enum { MOST_ORDERS_IN_A_TURN = 20 * UMP_MOST_UNITS };

struct player {
    ump_game *game;
    ump_auto_options options;
    ump_play *lister, *play;
    size_t played;
    int in_turn; /* of those */
    bool checks; /* false if the umpire has set a position that breaks the rules: his affair */
    bool is_stopped;
};

/* The offer with the best score above 0, or NULL. The seed settles ties. */
static ump_offered *best_offer(ump_play *lister, ump_generator *ties)
{
    ump_offered *best = NULL;
    uint32_t equals = 0;
    for (int i = 0; i < lister->offered_count; i++) {
        ump_offered *offer = &lister->offered[i];
        if (offer->score <= 0 || (best && offer->score < best->score))
            continue;
        equals = best && offer->score == best->score ? equals + 1 : 1;
        if (ump_generator_below(ties, equals) == 0)
            best = offer;
    }
    return best;
}

/* Tries an order, taking the first option of each choice that it meets. */
static ump_status try_order(ump_play *play, const char *order)
{
    ump_text text = {0};
    ump_text_put(&text, order);
    ump_status status = UMP_NEEDS_CHOICE;
    for (int choices = 0; status == UMP_NEEDS_CHOICE && choices < UMP_MOST_PARAMS; choices++) {
        ump_dice dice = ump_game_dice(play->game);
        status = ump_play_order(play, ump_text_string(&text), &dice, false);
        play->turn.dice = NULL;
        if (status != UMP_NEEDS_CHOICE)
            break;
        const ump_spec *spec = &ump_play_stopped_action(play)->params[play->turn.stop.param].spec;
        int option = spec->min;
        while (option < spec->max && !ump_option_in(play->turn.stop.options, option))
            option++;
        ump_text_add(&text, " %s=", spec->name);
        ump_value_write(spec, option, &text);
    }
    return ump_text_end(&text, &play->faults) ? status : UMP_FAILED;
}

/* Ends a game that has no limit of turns, as an umpire would. */
static ump_status call_time(ump_play *play)
{
    ump_text setting = {0};
    ump_text order = {0};
    ump_text_add(&setting, "winner=%s",
                 play->game->side_options[ump_leader(&play->game->position)].name);
    ump_text_put(&order, "set ");
    ump_write_word(ump_text_string(&setting), &order);
    ump_text_release(&setting, &order);
    ump_status status = try_order(play, ump_text_string(&order));
    return ump_text_end(&order, &play->faults) ? status : UMP_FAILED;
}

/* Leaves the play holding the best legal order, or "next", or whatever stopped it. */
static ump_status choose_order(ump_play *lister, ump_play *play, ump_error **error)
{
    const ump_game *game = play->game;
    if (!ump_collect_offers(lister, error))
        return UMP_FAILED;
    ump_generator ties = ump_game_dice(game).generator;
    ties = ump_generator_seeded(ump_generator_next(&ties));
    bool is_late = !game->turn_limit && game->position.turn > UMP_AUTO_TURNS;
    ump_status status = is_late ? call_time(play) : UMP_NOT_ALLOWED;
    for (ump_offered *offer; status == UMP_NOT_ALLOWED && (offer = best_offer(lister, &ties));
         offer->score = 0)
        status = try_order(play, ump_grid_at(&lister->offers, offer->row, 0));
    if (status == UMP_NOT_ALLOWED)
        status = try_order(play, "next");
    if (status == UMP_FAILED)
        ump_play_report_failure(play, error);
    return status;
}

static bool is_still_sound(struct player *player, ump_error **error)
{
    const ump_game *game = player->game;
    if (!player->checks || ump_check_position(player->lister, game->name, error))
        return true;
    ump_text order = {0};
    ump_write_order(player->play, &order);
    ump_fail(error, UMP_ERROR_RULESET, game->name, "that came of the order '%s' in turn %d",
             ump_text_string(&order), game->position.turn);
    ump_text_end(&order, error);
    return false;
}

static bool count_order(struct player *player, ump_error **error)
{
    const ump_game *game = player->game;
    player->in_turn = player->play->position.turn > game->position.turn ? 0 : player->in_turn + 1;
    return player->in_turn < MOST_ORDERS_IN_A_TURN ||
           ump_fail(error, UMP_ERROR_RULESET, game->name, "turn %d never ends",
                    game->position.turn);
}

/* The order was chosen without the lock, so that readers never wait for the player to think. If
 * another program has written meanwhile, it is dropped. */
static bool record_choice(struct player *player, ump_error **error)
{
    ump_writer writer;
    if (!ump_writer_begin(&writer, player->game, error))
        return false;
    if (writer.news) {
        player->checks = ump_check_position(player->lister, NULL, NULL);
        return ump_writer_end(&writer, true, error);
    }
    /* A power cut costs only orders that the same seed gives again. */
    writer.syncs_later = true;
    json_t *line = ump_play_line(player->play);
    bool good = count_order(player, error) && ump_writer_add(&writer, json_incref(line), error) &&
                is_still_sound(player, error);
    good = ump_writer_end(&writer, good, error);
    player->played += good;
    const ump_auto_options *options = &player->options;
    if (good && options->played)
        player->is_stopped = !options->played(options->context, ump_json_text(line, "order"),
                                              ump_json_text(line, "verdict"));
    json_decref(line);
    return good;
}

static bool plays_on(const struct player *player)
{
    size_t most = player->options.most_orders;
    return !player->is_stopped && !ump_given(player->game->position.winner) &&
           (!most || player->played < most);
}

static ump_report *play_on(struct player *player, ump_error **error)
{
    ump_game *game = player->game;
    player->checks = ump_check_position(player->lister, NULL, NULL);
    while (plays_on(player)) {
        ump_status status = choose_order(player->lister, player->play, error);
        if (status != UMP_RESOLVED && status != UMP_FAILED)
            return ump_order_report(game, player->play, NULL, NULL, error);
        if (status == UMP_FAILED || !record_choice(player, error))
            return NULL;
    }
    ump_text text = {0};
    ump_text_add(&text, "Played %d {order|orders}\n", (int)player->played);
    return ump_game_step_report(game, json_pack("{si}", "played", (int)player->played),
                                UMP_RESOLVED, &text, error);
}

ump_report *ump_game_auto_with(ump_game *game, const ump_auto_options *options, ump_error **error)
{
    struct player player = {.game = game};
    if (!ump_read_options(&player.options, sizeof player.options, options, error) ||
        ump_game_refresh(game, error) < 0)
        return NULL;
    if (!game->position.board) {
        ump_fail(error, UMP_ERROR_USAGE, game->name,
                 "has no board, so only the umpire knows where the units stand");
        return NULL;
    }
    player.lister = ump_play_new(game, error);
    player.play = player.lister ? ump_play_new(game, error) : NULL;
    ump_report *report = player.play ? play_on(&player, error) : NULL;
    ump_play_free(player.play);
    ump_play_free(player.lister);
    if (!player.played || ump_sync_journal(game, error))
        return report;
    ump_report_free(report);
    return NULL;
}

ump_report *ump_game_auto(ump_game *game, size_t most_orders, ump_error **error)
{
    ump_auto_options options = {.size = sizeof options, .most_orders = most_orders};
    return ump_game_auto_with(game, &options, error);
}
