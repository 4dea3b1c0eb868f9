/* Movement, the ground scale, and who acts first. */
#include "tucker.h"

enum { ATTACKER, DEFENDER };

UMP_RECORD(measured, distance);
UMP_RECORD(ground, yards);

/* A move that is too long breaks whichever figure last cut it down. */
static const char *limiting_rule(ump_turn *turn, const struct rules *rules, const struct move *move)
{
    if (ump_cell(turn, rules->conditions_move_percent, move->state) != 100)
        return ump_by_cell(turn, rules->conditions_move_percent, move->state);
    return move->combined ? ump_by_figure(turn, rules->move_combined_percent)
                          : ump_by_cell(turn, rules->units_move, move->unit);
}

static ump_next move(ump_turn *turn, const struct rules *rules, const struct move *move,
                     struct allowed *out)
{
    int allowance = ump_cell(turn, rules->units_move, move->unit);
    UMP_SAY(turn, "Movement", "%s moves %g {inch|inches}", ump_name(turn, &move->unit),
            ump_inches(allowance));
    if (move->combined) {
        int percent = ump_figure(turn, rules->move_combined_percent);
        UMP_SAY(turn, NULL, "With fire or deploying, it moves %d%% of that", percent);
        allowance = ump_percent(allowance, percent);
    }
    int percent = ump_cell(turn, rules->conditions_move_percent, move->state);
    if (percent != 100)
        UMP_SAY(turn, NULL, "A %s unit moves %d%% of that", ump_name(turn, &move->state), percent);
    if (!ump_cell(turn, rules->conditions_fights, move->state))
        UMP_SAY(turn, NULL, "A %s unit moves only away from the enemy",
                ump_name(turn, &move->state));

    out->allowance = ump_percent(allowance, percent);
    if (move->distance > out->allowance && !ump_is_measured_later(turn))
        return ump_forbid(turn, limiting_rule(turn, rules, move),
                          "%g {inch|inches} is more than its move of %g",
                          ump_inches(move->distance), ump_inches(out->allowance));
    return UMP_DONE;
}

static ump_next scale(ump_turn *turn, const struct rules *rules, const struct measured *measured,
                      struct ground *out)
{
    int inches = ump_figure(turn, rules->scale_inches);
    int yards = ump_figure(turn, rules->scale_yards);
    UMP_SAY(turn, "Scales", "%g {inch|inches} is about %d yards", ump_inches(inches), yards);
    out->yards = (int)((long long)measured->distance * yards * UMP_WHOLE / inches);
    return UMP_DONE;
}

static ump_next initiative(ump_turn *turn, const struct rules *rules, const struct sides *sides,
                           struct precedence *out)
{
    (void)rules;
    ump_throw attacker = {.name = "Initiative", .by = "the attacker"};
    ump_throw defender = {.name = "Initiative", .by = "the defender"};
    attacker.modifier = ump_modifier(turn, &sides->attacker_modifier);
    defender.modifier = ump_modifier(turn, &sides->defender_modifier);
    UMP_SAY_READING(turn, "Turn sequence", "The higher throw acts first");
    out->first =
        ump_contest(turn, &attacker, &defender, UMP_TIES_RETHROWN) > 0 ? ATTACKER : DEFENDER;
    return UMP_DONE;
}

UMP_ACTION(ump_tucker_move, "move", move, move, allowed);
UMP_ACTION(ump_tucker_scale, "scale", scale, measured, ground);
UMP_ACTION(ump_tucker_initiative, "initiative", initiative, sides, precedence);
