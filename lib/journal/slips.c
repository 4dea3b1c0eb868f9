/* The umpire has the last word, but is told when it has more effect than he may think, or less. */
#include "journal/game.h"

#include <string.h>

/* What the ruleset makes of one position: the game's own, or the one that an order would leave. */
struct opinion {
    ump_error *fault;
    int usual_full; /* of the order's unit, going by its traits, or UMP_UNSET */
};

static int usual_full(ump_referee *trial, const ump_position *position, int number)
{
    ump_unit *unit =
        ump_referee_start(trial, position, NULL) ? ump_numbered(&trial->play, number) : NULL;
    if (!unit || !ump_in_play(unit))
        return UMP_UNSET;
    unit->strength = unit->full = UMP_UNSET;
    trial->plan->hooks->set_up(&trial->play);
    return unit->full;
}

/* `number` is that of the order's unit, or 0. */
static struct opinion opinion_of(const ump_position *position, int number)
{
    struct opinion opinion = {NULL, UMP_UNSET};
    ump_referee *trial = ump_referee_new(UMP_TELL_REASONS, &opinion.fault);
    if (!trial)
        return opinion;
    opinion.usual_full = usual_full(trial, position, number);
    if (ump_referee_lacks_memory(trial) || !ump_is_sound(trial, position, NULL))
        ump_fail_position(trial, NULL, &opinion.fault);
    ump_referee_free(trial);
    return opinion;
}

static void doubt_position(ump_play *play, const ump_error *before, const ump_error *after,
                           bool has_moved)
{
    if (!after)
        return;
    if (!before || strcmp(ump_error_message(before), ump_error_message(after)) != 0)
        ump_warn(play, "The rules do not allow this position: %s", ump_error_message(after));
    else if (has_moved)
        ump_warn(play, "This place cannot be checked while another breaks the rules: %s",
                 ump_error_message(after));
}

bool ump_warn_of_slips(ump_referee *referee, const ump_position *position, ump_error **error)
{
    ump_play *play = &referee->play;
    const ump_unit *unit = play->unit;
    /* Splitting and merging leave a unit of a size that its traits do not foretell. */
    bool is_set = referee->order->verb != referee->plan->split_verb &&
                  referee->order->verb != referee->plan->merge_verb;
    int number = unit ? ump_number_of(play, unit) : 0;
    const ump_unit *was = unit ? &position->units[number - 1] : NULL;
    struct opinion before = opinion_of(position, number);
    struct opinion after = opinion_of(&play->now, number);
    doubt_position(play, before.fault, after.fault,
                   unit && ump_is_placed(unit) && !ump_same_place(unit->at, was->at));
    if (unit && is_set && ump_given(before.usual_full) && ump_given(after.usual_full) &&
        after.usual_full != before.usual_full && after.usual_full != unit->full &&
        unit->full == was->full)
        ump_warn(play,
                 "%s still fights with a strength of %d out of %d. For the %d that this would "
                 "give a new unit, set full=%d and its strength too",
                 unit->name, unit->strength, unit->full, after.usual_full, after.usual_full);
    bool lacks =
        ump_lacks_memory(before.fault) || ump_lacks_memory(after.fault) || referee->warning.failed;
    ump_error_free(before.fault);
    ump_error_free(after.fault);
    return !lacks || ump_fail_memory(error);
}
