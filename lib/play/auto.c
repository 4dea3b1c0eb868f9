#include "play/auto.h"

#include "journal/order_text.h"

struct sitting {
    ump_game *game;
    ump_player *player;
    const ump_auto_options *options;
    ump_dice *dice; /* of the latest order */
    ump_text words; /* of the latest order */
    size_t played;
    int in_turn; /* of those */
    bool checks; /* false if the umpire has set a position that breaks the rules: his affair */
    bool is_stopped;
};

static ump_status choose(const struct sitting *sitting)
{
    const ump_game *game = sitting->game;
    ump_value_changes last =
        game->order_count ? ump_changes_of(game, game->order_count - 1) : (ump_value_changes){0};
    return ump_choose_order(sitting->player, &game->battle.position, sitting->dice, &last);
}

/* The player does without reasons, so they are found only when they are wanted. */
static ump_status explain_stop(const struct sitting *sitting, ump_error **error)
{
    ump_referee *referee = sitting->player->referee;
    referee->commentary = UMP_TELL_REASONS;
    if (!ump_referee_lacks_memory(referee))
        choose(sitting);
    if (referee->turn.status == UMP_FAILED)
        ump_referee_report(referee, error);
    return referee->turn.status;
}

static bool is_still_sound(const struct sitting *sitting, ump_error **error)
{
    const ump_battle *battle = &sitting->game->battle;
    const ump_value_changes *changes = &sitting->player->referee->changes;
    ump_referee *checker = sitting->player->lister;
    if (!sitting->checks || ump_is_sound(checker, &battle->position, changes))
        return true;
    if (ump_referee_lacks_memory(checker))
        return ump_fail_memory(error);
    checker->commentary = UMP_TELL_REASONS;
    ump_is_sound(checker, &battle->position, changes);
    ump_fail_position(checker, battle->name, error);
    return ump_fail(error, UMP_ERROR_RULESET, battle->name,
                    "that came of the order '%s' in turn %d", ump_text_string(&sitting->words),
                    battle->position.turn);
}

static bool count_order(struct sitting *sitting, ump_error **error)
{
    const ump_battle *battle = &sitting->game->battle;
    bool ends_turn = sitting->player->referee->play.now.turn > battle->position.turn;
    sitting->in_turn = ends_turn ? 0 : sitting->in_turn + 1;
    return sitting->in_turn < UMP_MOST_ORDERS_IN_A_TURN ||
           ump_fail(error, UMP_ERROR_RULESET, battle->name, "turn %d never ends",
                    battle->position.turn);
}

static void look_afresh(struct sitting *sitting)
{
    sitting->checks = ump_is_sound(sitting->player->lister, &sitting->game->battle.position, NULL);
}

/* The order was chosen without the lock, so that readers never wait for the player to think. If
 * another program has written meanwhile, it is dropped. */
static bool record_choice(struct sitting *sitting, ump_error **error)
{
    const ump_referee *referee = sitting->player->referee;
    ump_text_cut(&sitting->words, 0);
    ump_write_order(&referee->play.now, &sitting->player->order, &sitting->words);
    ump_writer writer;
    if (sitting->words.failed)
        return ump_fail_memory(error);
    if (!ump_writer_begin(&writer, sitting->game, error))
        return false;
    if (writer.news) {
        look_afresh(sitting);
        return ump_writer_end(&writer, true, error);
    }
    /* A power cut costs only orders that the same seed gives again. */
    writer.syncs_later = true;
    bool good = count_order(sitting, error) &&
                ump_record_order(&writer, referee, sitting->words.bytes, error) &&
                is_still_sound(sitting, error);
    good = ump_writer_end(&writer, good, error);
    sitting->played += good;
    const ump_auto_options *options = sitting->options;
    if (good && options->played)
        sitting->is_stopped = !options->played(options->context, sitting->words.bytes,
                                               ump_text_string(&referee->verdict));
    return good;
}

static bool plays_on(const struct sitting *sitting)
{
    size_t most = sitting->options->most_orders;
    return !sitting->is_stopped && !ump_given(sitting->game->battle.position.winner) &&
           (!most || sitting->played < most);
}

ump_status ump_play_on(ump_game *game, ump_player *player, const ump_auto_options *options,
                       size_t *played, ump_error **error)
{
    ump_dice dice;
    struct sitting sitting = {.game = game, .player = player, .options = options, .dice = &dice};
    ump_status status = UMP_RESOLVED;
    look_afresh(&sitting);
    while (status == UMP_RESOLVED && plays_on(&sitting)) {
        bool has_dice = ump_game_dice(game, &dice, error);
        if (has_dice && choose(&sitting) != UMP_RESOLVED)
            status = explain_stop(&sitting, error);
        else if (!has_dice || !record_choice(&sitting, error))
            status = UMP_FAILED;
    }
    ump_text_free(&sitting.words);
    *played = sitting.played;
    return !sitting.played || ump_sync_journal(game, error) ? status : UMP_FAILED;
}
