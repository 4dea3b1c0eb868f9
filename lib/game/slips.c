/* The umpire has the last word, but is told when it has more effect than he may think, or less. */
#include "game/play.h"

#include <string.h>

/* What the ruleset makes of one position: the game's own, or the one that an order would leave. */
struct opinion {
    ump_error *fault;
    int usual_full; /* of the order's unit, going by its traits, or UMP_UNSET */
};

static int usual_full(ump_play *trial, int number)
{
    const ump_plan *plan = &trial->game->plan;
    ump_play_start(trial, NULL, false);
    ump_unit *unit = ump_numbered(&trial->position, number);
    if (!unit || !ump_in_play(unit))
        return UMP_UNSET;
    unit->strength = unit->full = UMP_UNSET;
    plan->hooks->set_up(&trial->turn, plan->rules->keys);
    return unit->full;
}

static struct opinion opinion_of(const ump_play *play, const ump_position *position)
{
    ump_game game = *play->game;
    game.position = *position;
    struct opinion opinion = {NULL, UMP_UNSET};
    ump_play *trial = ump_play_new(&game, &opinion.fault);
    if (trial && play->order.unit_count)
        opinion.usual_full =
            usual_full(trial, ump_number_of(&play->position, play->order.units[0]));
    if (trial)
        ump_check_position(trial, NULL, &opinion.fault);
    ump_play_free(trial);
    return opinion;
}

static void doubt_position(ump_play *play, const ump_error *before, const ump_error *after,
                           bool has_moved)
{
    if (!after)
        return;
    if (!before || strcmp(ump_error_message(before), ump_error_message(after)) != 0)
        ump_warn(&play->turn, "The rules do not allow this position: %s", ump_error_message(after));
    else if (has_moved)
        ump_warn(&play->turn, "This place cannot be checked while another breaks the rules: %s",
                 ump_error_message(after));
}

bool ump_warn_of_slips(ump_play *play, ump_error **error)
{
    const ump_position *now = &play->game->position;
    const ump_unit *unit = play->order.unit_count ? play->order.units[0] : NULL;
    const ump_unit *was = unit ? ump_numbered(now, ump_number_of(&play->position, unit)) : NULL;
    struct opinion before = opinion_of(play, now);
    struct opinion after = opinion_of(play, &play->position);
    doubt_position(play, before.fault, after.fault,
                   unit && ump_is_placed(unit) && !ump_same_place(unit->at, was->at));
    if (unit && ump_given(before.usual_full) && ump_given(after.usual_full) &&
        after.usual_full != before.usual_full && after.usual_full != unit->full &&
        unit->full == was->full)
        ump_warn(&play->turn,
                 "%s still fights with a strength of %d out of %d. For the %d that this would "
                 "give a new unit, set full=%d and its strength too",
                 unit->name, unit->strength, unit->full, after.usual_full, after.usual_full);
    bool lacks =
        ump_lacks_memory(before.fault) || ump_lacks_memory(after.fault) || play->warning.failed;
    ump_error_free(before.fault);
    ump_error_free(after.fault);
    return !lacks || ump_fail_memory(error);
}
