/* Fire: reading the Fire CRT, and what its result does (8.18, 8.41). */
#include "1863.h"

UMP_RECORD(printed, result, firer, range, mode);
UMP_RECORD(guns, attackers, range, mode, right, left, terrain, all_across, levels, modifier, line,
           defenders);

UMP_RECORD(firefight, attackers, defenders, range, attacker_firer, defender_firer, attacker_terrain,
           defender_terrain, attacker_modifier, defender_modifier, line, attacker_strength,
           defender_strength);
UMP_RECORD(exchange, attacker_losses, defender_losses, attacker_d, defender_d);

/* One side's fire. The pointers are to parameters, and the shifts may be NULL. */
struct volley {
    int strength, firer, range, mode;
    const int *right, *left, *modifier;
    struct ground ground;
    int steps;         /* that the target has */
    bool is_defenders; /* the reply in a firefight */
};

static struct effect apply_errata(ump_turn *turn, const struct rules *rules, struct printed shot,
                                  int steps, bool d)
{
    if (!steps && !d) {
        UMP_SAY(turn, NULL, "That has no effect");
        return (struct effect){0, false};
    }
    if (shot.firer != BY_ARTILLERY) {
        const char *small_arms_rule = d ? "8.41" : "Fire CRT";
        UMP_SAY(turn, shot.firer == BY_COMBINED ? "8.18" : small_arms_rule, "%s %d {step|steps}%s",
                shot.firer == BY_COMBINED ? "Artillery with infantry inflicts"
                                          : "Small-arms fire inflicts",
                steps, d ? ", and ignores the D" : "");
        return (struct effect){steps, false};
    }
    bool close_reply = d && steps && shot.mode != NORMAL_FIRE &&
                       shot.range <= ump_figure(turn, rules->artillery_close_range);
    if (d && !close_reply) {
        UMP_SAY(turn, "8.41", "Artillery alone inflicts the D, and no step");
        return (struct effect){0, true};
    }
    if (d)
        UMP_SAY(turn, "8.41", "Guns that reply at close range take the step, and not the D");
    int most = ump_figure(turn, rules->artillery_most_steps);
    UMP_SAY(turn, "Fire CRT", "Artillery alone inflicts at most %d {step|steps}", most);
    return (struct effect){ump_min(steps, most), false};
}

static ump_next result(ump_turn *turn, const struct rules *rules, const struct printed *printed,
                       struct effect *out)
{
    int steps = ump_chart_loss(turn, rules->fire_results_steps, printed->result);
    *out = apply_errata(turn, rules, *printed, steps,
                        ump_cell(turn, rules->fire_results_d, printed->result));
    return UMP_DONE;
}

static struct effect shoot(ump_turn *turn, const struct rules *rules, struct volley volley)
{
    int target = ump_given(volley.steps) ? volley.steps * UMP_WHOLE : UMP_UNSET;
    int column = (volley.is_defenders ? ump_chart_return_column : ump_chart_column)(
        turn, rules->fire_chart, volley.strength, target);
    int right = volley.right ? ump_modifier(turn, volley.right) : 0;
    int left = volley.left ? ump_modifier(turn, volley.left) : 0;
    left += ump_1863_terrain_shift(turn, rules, volley.ground);
    column = ump_1863_shift(turn, rules, rules->fire_chart, column, right, left);
    int result =
        ump_chart_throw(turn, rules->fire_chart, column, ump_modifier(turn, volley.modifier),
                        volley.mode == RETURN_FIRE ? "Return fire" : "Fire");

    int steps = ump_chart_losses(turn, rules->fire_results_steps, volley.steps);
    struct effect effect =
        apply_errata(turn, rules, (struct printed){result, volley.firer, volley.range, volley.mode},
                     steps, ump_chart_sum(turn, rules->fire_results_d, NULL));
    if (ump_given(volley.steps))
        effect.defender_losses = ump_min(effect.defender_losses, volley.steps);
    return effect;
}

static ump_next fire(ump_turn *turn, const struct rules *rules, const struct fire *fire,
                     struct effect *out)
{
    struct ground ground = {&fire->terrain, fire->all_across, fire->levels};
    *out =
        shoot(turn, rules,
              (struct volley){fire->attackers, fire->firer, fire->range, fire->mode, &fire->right,
                              &fire->left, &fire->modifier, ground, fire->defenders, false});
    return UMP_DONE;
}

static ump_next artillery(ump_turn *turn, const struct rules *rules, const struct guns *guns,
                          struct effect *out)
{
    struct ground ground = {&guns->terrain, guns->all_across, guns->levels};
    *out =
        shoot(turn, rules,
              (struct volley){guns->attackers, BY_ARTILLERY, guns->range, guns->mode, &guns->right,
                              &guns->left, &guns->modifier, ground, guns->defenders, false});
    return UMP_DONE;
}

static ump_next firefight(ump_turn *turn, const struct rules *rules, const struct firefight *fight,
                          struct exchange *out)
{
    int attackers = ump_strength(turn, &fight->attacker_strength, fight->attackers);
    int defenders = ump_strength(turn, &fight->defender_strength, fight->defenders);
    UMP_SAY(turn, ump_house_rule,
            "The order of fire is lost, so we let the defender reply before any loss");
    struct effect attack = shoot(turn, rules,
                                 (struct volley){attackers * UMP_WHOLE,
                                                 fight->attacker_firer,
                                                 fight->range,
                                                 NORMAL_FIRE,
                                                 NULL,
                                                 NULL,
                                                 &fight->attacker_modifier,
                                                 {&fight->defender_terrain, true, 0},
                                                 defenders,
                                                 false});
    struct effect reply = shoot(turn, rules,
                                (struct volley){defenders * UMP_WHOLE,
                                                fight->defender_firer,
                                                fight->range,
                                                RETURN_FIRE,
                                                NULL,
                                                NULL,
                                                &fight->defender_modifier,
                                                {&fight->attacker_terrain, true, 0},
                                                attackers,
                                                true});
    *out = (struct exchange){reply.defender_losses, attack.defender_losses, reply.d_result,
                             attack.d_result};
    return UMP_DONE;
}

UMP_ACTION(ump_1863_fire, "fire", fire, fire, effect);
UMP_ACTION(ump_1863_artillery, "artillery", artillery, guns, effect);
UMP_ACTION(ump_1863_firefight, "firefight", firefight, firefight, exchange);
UMP_ACTION(ump_1863_result, "result", result, printed, effect);
