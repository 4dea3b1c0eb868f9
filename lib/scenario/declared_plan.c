/* The plan of rules that declare their game. It is the plan of free play, with more to it. */
#include "scenario/battle.h"

#include "game/declared.h"
#include "rules/compile.h"

static void set_form(ump_battle *battle, const ump_node *root, ump_verb *verb, const char *words)
{
    verb->own.example = ump_compile_join(&battle->storage, root, ' ', verb->own.name, words,
                                         verb->action ? "[KEY=VALUE...]" : NULL);
}

static void declare_verb(ump_battle *battle, const ump_node *root, int index)
{
    ump_plan *plan = &battle->plan;
    const ump_game_section *game = plan->rules->game;
    ump_verb *verb = &plan->verbs[index];
    bool is_test = game->orders[index].owed >= 0;
    bool is_move = ump_kind_of(verb->action) == UMP_MOVE && game->board_kind >= 0;
    verb->code.carry_out = ump_act_as_declared;
    verb->is_unlisted = is_test || (game->phase_count && !(game->phased >> index & 1));
    if (is_test || is_move) {
        verb->units[0] = verb->units[1] = 1;
        verb->targets[1] = is_move && game->board_kind == UMP_TABLE;
        set_form(battle, root, verb, "UNIT");
    }
    if (is_move) {
        verb->varies_to = verb->varies_facing = true;
        verb->code.places = ump_consider_moves;
        set_form(battle, root, verb,
                 verb->targets[1] ? "UNIT [to PLACE | at UNIT] [facing=F]"
                                  : "UNIT [to PLACE] [facing=F]");
    }
    /* The umpire's words on `next` go to the first test. */
    if (is_test && !plan->verbs[plan->next_verb].action)
        plan->verbs[plan->next_verb].action = verb->action;
}

static void declare_phases(ump_battle *battle, const ump_node *root)
{
    ump_plan *plan = &battle->plan;
    const ump_game_section *game = plan->rules->game;
    ump_sequel last = *plan->phases->sequels;
    ump_sequel *sequels;
    if (!UMP_TAKE(&battle->storage, root, sequels, game->phase_count))
        return;
    plan->phase_count = game->phase_count;
    for (int i = 0; i < game->phase_count; i++) {
        const ump_phase_rules *phase = &game->phases[i];
        sequels[i] = i + 1 < game->phase_count ? (ump_sequel){.phase = i + 1} : last;
        plan->phase_names[i] = (ump_option){phase->name, phase->help, i};
        plan->phases[i] = (ump_phase){.verbs = phase->actions | ~game->phased,
                                      .source = {"", UMP_USER, false},
                                      .resets = {.traits = phase->resets},
                                      .sequels = &sequels[i]};
    }
}

void ump_plan_declared_game(ump_battle *battle, const ump_node *root)
{
    ump_plan *plan = &battle->plan;
    const ump_game_section *game = plan->rules->game;
    plan->board_kind = game->board_kind;
    plan->strength_unit = game->strength_unit;
    /* The mark of the test that is owed says as much. */
    if (game->untested_losses >= 0)
        plan->codes |= 1U << game->untested_losses;
    for (int i = 0; i < plan->next_verb; i++)
        declare_verb(battle, root, i);
    if (game->is_simultaneous)
        *plan->phases->sequels = (ump_sequel){.side = UMP_FIRST_SIDE, .ending = UMP_ENDS_TURN};
    if (game->phase_count || game->untested_losses >= 0)
        plan->verbs[plan->next_verb].own.help = "End the phase, with the tests that are due";
    if (game->phase_count)
        declare_phases(battle, root);
}
