/* The umpire has the last word: he may set any value, and enter losses settled at the table. */
#include "game/play.h"

#include <string.h>

static void say_by_umpire(ump_play *play)
{
    play->overrules = true;
    UMP_SAY(&play->turn, ump_by_umpire(&play->turn), "Entered by the umpire");
}

static void fail_unit(ump_play *play, const char *word)
{
    ump_fail_unknown(&play->faults, UMP_ERROR_NAME, play->verb->own.name, "unit", word,
                     UMP_NAMES(play->position.units, play->position.unit_count));
}

/* Strength and state are kept in step, whichever of them was set. */
static void reconcile(ump_turn *turn, ump_unit *unit, const ump_unit *before)
{
    if (before->strength == 0 && unit->strength == 0 &&
        (unit->state != UMP_ELIMINATED || ump_is_placed(unit)))
        ump_turn_fail(turn, UMP_ERROR_VALUE, "%s has nothing left. Set its strength too",
                      unit->name);
    if (unit->state == UMP_ELIMINATED && before->state != UMP_ELIMINATED)
        unit->strength = 0;
    if (unit->strength > 0 && unit->state == UMP_ELIMINATED)
        unit->state = UMP_HOLDS;
    if (unit->strength > unit->full && unit->strength == before->strength) {
        ump_warn(turn, "%s had a strength of %d, which is cut to its new full strength of %d",
                 unit->name, unit->strength, unit->full);
        unit->strength = unit->full;
    } else if (unit->strength > unit->full) {
        ump_warn(turn,
                 "%d is more than the full strength of %s, which was %d and is raised to match. If "
                 "that is a slip, undo it",
                 unit->strength, unit->name, unit->full);
        unit->full = unit->strength;
    }
    ump_lose(unit, 0);
}

static ump_next set(ump_turn *turn, const void *figures, const void *params, void *outcome)
{
    (void)figures, (void)params, (void)outcome;
    ump_play *play = ump_play_of(turn);
    ump_unit *unit = play->order.unit_count ? play->order.units[0] : NULL;
    ump_unit before = unit ? *unit : (ump_unit){0};
    int settings = 0;
    for (int i = 1 + play->order.unit_count; i < play->words.cell_count; i++) {
        const char *word = ump_grid_at(&play->words, 0, i);
        const char *equals = strchr(word, '=');
        if (!equals && !unit && ump_find_value(play->game, NULL, word, NULL, NULL) < 0) {
            fail_unit(play, word);
            return UMP_DONE;
        }
        char key[UMP_LONGEST_NAME];
        (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(word, "="), word);
        int index = ump_find_value(play->game, unit, key, "set", &play->faults);
        settings += index >= 0 && ump_set_value(play->game, &play->position, unit, index,
                                                equals ? equals + 1 : "yes", key, &play->faults);
    }
    if (!settings)
        return ump_malformed(turn, "sets nothing");
    const ump_board *board = play->position.board;
    if (unit && board && board->kind == UMP_TABLE &&
        (!ump_given(unit->width) || !ump_given(unit->depth)))
        return ump_malformed(turn, "would leave %s without a size", unit->name);
    if (unit)
        reconcile(turn, unit, &before);
    say_by_umpire(play);
    return UMP_DONE;
}

static ump_next loss(ump_turn *turn, const void *figures, const void *params, void *outcome)
{
    (void)params, (void)outcome;
    ump_play *play = ump_play_of(turn);
    const char *last = ump_grid_at(&play->words, 0, play->words.cell_count - 1);
    if (!play->order.unit_count && play->words.cell_count > 1)
        fail_unit(play, ump_grid_at(&play->words, 0, 1));
    if (!play->order.unit_count || play->words.cell_count != 3)
        return ump_malformed(turn, "needs a unit and a number");
    ump_unit *unit = play->order.units[0];
    ump_spec spec = {.type = UMP_COUNT, .min = 1, .max = unit->strength};
    int losses;
    if (!ump_in_play(unit))
        return ump_forbid(turn, NULL, "%s is out of the battle", unit->name);
    if (!ump_value_parse(&spec, last, &losses, "loss", &play->faults))
        return UMP_DONE;
    say_by_umpire(play);
    ump_announce(turn, "%s loses %d", unit->name, losses);
    ump_lose(unit, losses);
    if (play->game->plan.hooks->after_losses)
        play->game->plan.hooks->after_losses(turn, figures, unit);
    return UMP_DONE;
}

void ump_plan_umpire_verbs(ump_plan *plan)
{
    plan->verbs[plan->verb_count++] =
        (ump_verb){.own = {.name = "loss",
                           .help = "Enter losses that were settled at the table",
                           .example = "loss UNIT NUMBER",
                           .resolve = loss},
                   .units = {0, 1},
                   .by_umpire = true};
    plan->verbs[plan->verb_count++] =
        (ump_verb){.own = {.name = "set",
                           .help = "Set a unit's values, or the game's",
                           .example = "set [UNIT] KEY=VALUE...",
                           .resolve = set},
                   .units = {0, 1},
                   .by_umpire = true};
}
