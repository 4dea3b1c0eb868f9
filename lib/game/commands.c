/* What changes a game: an order, an undo, and automatic play. */
#include "game/play.h"

#include "game/show.h"
#include "render/render.h"

/* Far more than a turn of a full roster needs, so only a fault in a ruleset reaches it. */
enum { MOST_ORDERS_IN_A_TURN = 20 * UMP_MOST_UNITS };

static ump_report *keep_if_written(ump_writer *writer, ump_report *report, ump_error **error)
{
    if (ump_writer_end(writer, report != NULL, error))
        return report;
    ump_report_free(report);
    return NULL;
}

ump_report *ump_game_order(ump_game *game, const char *order, ump_dice *dice, ump_error **error)
{
    /* Dice that failed to be made must not pass for the game's own. */
    if (!game || !order || (!dice && error && *error)) {
        ump_fail_null(error);
        return NULL;
    }
    ump_writer writer;
    if (!ump_writer_begin(&writer, game, error))
        return NULL;
    ump_dice own = ump_game_dice(game);
    ump_play *play = ump_play_new(game, error);
    ump_status status = play ? ump_play_order(play, order, dice ? dice : &own, true) : UMP_FAILED;
    if (play && status == UMP_FAILED)
        ump_play_report_failure(play, error);

    json_t *line = status == UMP_RESOLVED ? ump_play_line(play) : NULL;
    ump_text changes = {0};
    ump_print_effects(game, json_object_get(line, "effects"), &changes);
    bool good = status != UMP_FAILED && (!changes.failed || ump_fail_memory(error)) &&
                (status != UMP_RESOLVED || ump_writer_add(&writer, json_incref(line), error));
    ump_report *report = good ? ump_order_report(game, play, line, &changes, error) : NULL;
    json_decref(line);
    ump_text_free(&changes);
    ump_play_free(play);
    return keep_if_written(&writer, report, error);
}

ump_odds *ump_game_odds(const ump_game *game, const char *order, ump_error **error)
{
    ump_play *play =
        (game && order ? true : ump_fail_null(error)) ? ump_play_new(game, error) : NULL;
    if (!play)
        return NULL;
    ump_odds *odds = NULL;
    ump_status status = ump_play_order(play, order, NULL, false);
    if (status == UMP_FAILED) {
        ump_play_report_failure(play, error);
    } else if (play->asked.action && (status == UMP_RESOLVED || play->stopped_in_asked)) {
        odds = ump_odds_new(game->plan.rules, &play->asked, NULL, error);
    } else {
        ump_text why = {0};
        if (status != UMP_RESOLVED)
            ump_write_verdict(&play->turn, ump_play_stopped_action(play), &why);
        ump_fail(error, UMP_ERROR_USAGE, play->verb->own.name,
                 "has no ruling to give the odds of%s%s", why.length ? ". " : "",
                 ump_text_string(&why));
        ump_text_end(&why, error);
    }
    ump_play_free(play);
    return odds;
}

static ump_report *take_back(ump_writer *writer, ump_play *play, ump_error **error)
{
    ump_game *game = writer->game;
    const ump_standing *last = &game->orders[game->order_count - 1];
    ump_play_copy_position(play);
    ump_restore(game, last->formers, &play->position);
    json_t *undone = ump_standing_line(game, game->order_count - 1);
    json_t *line =
        json_pack("{sisisOsOso}", "line", game->line_count + 1, "undo", last->line, "order",
                  json_object_get(undone, "order"), "dice", json_object_get(undone, "dice"),
                  "effects", ump_effects_json(game, &play->position));
    json_decref(undone);

    ump_text text = {0};
    ump_text words = {0};
    json_t *dice = json_object_get(line, "dice");
    ump_text_add(&words, "Taken back: %s", ump_json_text(line, "order"));
    for (size_t i = 0; i < json_array_size(dice); i++)
        ump_text_add(&words, "%s%d", i ? "," : ", with the dice ",
                     (int)json_integer_value(json_array_get(dice, i)));
    ump_print_paragraph(&words, 0, &text);
    ump_print_effects(game, json_object_get(line, "effects"), &text);
    json_t *reply = json_copy(line);
    if (ump_writer_add(writer, line, error))
        return ump_game_step_report(game, reply, UMP_RESOLVED, &text, error);
    json_decref(reply);
    ump_text_free(&text);
    return NULL;
}

ump_report *ump_game_undo(ump_game *game, ump_error **error)
{
    ump_writer writer;
    if (!(game ? ump_writer_begin(&writer, game, error) : ump_fail_null(error)))
        return NULL;
    ump_play *play = NULL;
    if (game->order_count == 0)
        ump_fail(error, UMP_ERROR_USAGE, game->name, "has no order to take back");
    else
        play = ump_play_new(game, error);
    ump_report *report = play ? take_back(&writer, play, error) : NULL;
    ump_play_free(play);
    return keep_if_written(&writer, report, error);
}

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
                 play->game->side_options[ump_leader(&play->game->position, NULL)].name);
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

static ump_report *play_on(ump_writer *writer, ump_play *lister, ump_play *play, size_t most_orders,
                           ump_error **error)
{
    ump_game *game = writer->game;
    const ump_position *now = &game->position;
    int first_order = game->order_count;
    /* The umpire may have set a position that breaks the rules, and that is his affair. */
    bool checks = ump_check_position(play, game->name, NULL);
    for (int in_turn = 0; !ump_given(now->winner) &&
                          (!most_orders || (size_t)(game->order_count - first_order) < most_orders);
         in_turn++) {
        ump_status status = choose_order(lister, play, error);
        if (status == UMP_FAILED)
            return NULL;
        if (status != UMP_RESOLVED)
            return ump_order_report(game, play, NULL, NULL, error);
        in_turn = play->position.turn > now->turn ? 0 : in_turn;
        if (in_turn == MOST_ORDERS_IN_A_TURN) {
            ump_fail(error, UMP_ERROR_RULESET, game->name, "turn %d never ends", now->turn);
            return NULL;
        }
        if (!ump_writer_add(writer, ump_play_line(play), error))
            return NULL;
        if (checks && !ump_check_position(lister, game->name, error)) {
            ump_text order = {0};
            ump_write_order(play, &order);
            ump_fail(error, UMP_ERROR_RULESET, game->name, "that came of the order '%s' in turn %d",
                     ump_text_string(&order), now->turn);
            ump_text_end(&order, error);
            return NULL;
        }
    }
    ump_text text = {0};
    ump_text_add(&text, "Played %d {order|orders}\n", game->order_count - first_order);
    return ump_game_step_report(game, json_pack("{si}", "played", game->order_count - first_order),
                                UMP_RESOLVED, &text, error);
}

ump_report *ump_game_auto(ump_game *game, size_t most_orders, ump_error **error)
{
    ump_writer writer;
    if (!(game ? true : ump_fail_null(error)) ||
        !(game->position.board ||
          ump_fail(error, UMP_ERROR_USAGE, game->name,
                   "has no board, so only the umpire knows where the units stand")) ||
        !ump_writer_begin(&writer, game, error))
        return NULL;
    ump_play *lister = ump_play_new(game, error);
    ump_play *play = lister ? ump_play_new(game, error) : NULL;
    ump_report *report = play ? play_on(&writer, lister, play, most_orders, error) : NULL;
    ump_play_free(play);
    ump_play_free(lister);
    return keep_if_written(&writer, report, error);
}
