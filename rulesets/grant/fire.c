/* Small arms and artillery. The ranges and the dice are from Horne's second draft. */
#include "grant.h"

/* What is left to do in a round of a firefight. */
enum { DICE_FOR_FIRST_FIRE, ATTACKER_REPLIES, DEFENDER_REPLIES };

UMP_RECORD(firefight, attackers, defenders, range, weapon, attacker_weapon, defender_weapon,
           attacker_cover, defender_cover, first_volley, morale, attacker_modifier,
           defender_modifier, attacker_strength, defender_strength);
UMP_RECORD(exchange, attacker_losses, defender_losses, attacker_state, defender_state, phase,
           has_fired);

static const char rule[] = "Second draft";

/* Each die kills its face less a deduction. The rows of deductions share the range equally. */
static ump_scores casualties(ump_turn *turn, const struct rules *rules, const struct volley *volley,
                             int reach)
{
    ump_key column = volley->at_cover ? rules->deductions_cover : rules->deductions_open;
    if (volley->first)
        column = volley->at_cover ? rules->deductions_first_cover : rules->deductions_first_open;
    int band = (int)(((long long)volley->range * ump_rows(column) - 1) / reach);
    int deduction = ump_cell(turn, column, ump_max(band, 0));
    UMP_SAY(turn, NULL, "Each die kills its face less %d", deduction);

    int modifier = ump_modifier(turn, volley->modifier);
    ump_scores scores = {{0}};
    for (int face = 1; face <= 6; face++)
        scores.of[face] = ump_min(ump_max(face + modifier - deduction, 0), 100);
    return scores;
}

bool ump_grant_volley(ump_turn *turn, const struct rules *rules, struct volley volley, int *losses,
                      int cap)
{
    int reach = ump_cell(turn, rules->weapons_range, *volley.weapon);
    if (volley.range > reach) {
        UMP_SAY(turn, rule, "A %s weapon reaches %g inches, and the range is %g",
                ump_name(turn, volley.weapon), ump_inches(reach), ump_inches(volley.range));
        return false;
    }
    int each = ump_figure(turn, rules->fire_men_to_a_die);
    int dice = volley.men / each;
    UMP_SAY(turn, rule, "%s has %d {man|men} firing at %g of %g inches: %d {die|dice}", volley.side,
            volley.men, ump_inches(volley.range), ump_inches(reach), dice);
    if (volley.men % each)
        UMP_SAY_READING(turn, rule, "It takes a full %d to earn a die", each);
    ump_scores scores = casualties(turn, rules, &volley, reach);
    ump_pool_rule kills = {{.name = volley.name, .by = volley.side}, .scores = &scores};
    ump_count_into(turn, losses, cap, dice, &kills);
    return true;
}

static int men_in(int target)
{
    return ump_given(target) ? target : UMP_NO_CAP;
}

static ump_next fire(ump_turn *turn, const struct rules *rules, const struct fire *fire,
                     struct casualties *out)
{
    struct volley volley = {"Volley",        "the firer", &fire->weapon, &fire->modifier,
                            fire->attackers, fire->range, fire->cover,   fire->first_volley};
    if (!ump_grant_volley(turn, rules, volley, &out->defender_losses, men_in(fire->defenders)))
        return ump_forbid(turn, NULL, "%g inches is out of range", ump_inches(fire->range));
    return UMP_DONE;
}

static ump_next artillery(ump_turn *turn, const struct rules *rules, const struct guns *guns,
                          struct casualties *out)
{
    const char *shot = ump_name(turn, &guns->shot);
    int nearest = ump_cell(turn, rules->shots_nearest, guns->shot);
    int farthest = ump_cell(turn, rules->shots_farthest, guns->shot);
    if (guns->range < nearest || guns->range > farthest)
        return ump_forbid(turn, rule, "%s is fired at %g to %g inches, not %g", shot,
                          ump_inches(nearest), ump_inches(farthest), ump_inches(guns->range));
    UMP_SAY(turn, rule, "%s reaches %g inches, and the range is %g", shot, ump_inches(farthest),
            ump_inches(guns->range));

    int dice = guns->attackers * ump_cell(turn, rules->shots_dice, guns->shot);
    UMP_SAY(turn, NULL, "%d {gun throws|guns throw} %d {die|dice}", guns->attackers, dice);
    struct volley volley = {
        .modifier = &guns->modifier, .range = guns->range, .at_cover = guns->cover};
    ump_scores scores = casualties(turn, rules, &volley, farthest);
    ump_pool_rule kills = {{.name = "Artillery fire", .by = "the gunner"}, .scores = &scores};
    ump_count_into(turn, &out->defender_losses, men_in(guns->defenders), dice, &kills);
    return UMP_DONE;
}

static int dice_for_first_fire(ump_turn *turn, int attacker_modifier, int defender_modifier)
{
    const ump_throw attacker = {"First fire", "the attacker", NULL, attacker_modifier, rule};
    const ump_throw defender = {"First fire", "the defender", NULL, defender_modifier, rule};
    int higher = ump_contest(turn, &attacker, &defender, UMP_TIES_STAND);
    if (higher)
        return higher > 0 ? ATTACKER : DEFENDER;
    UMP_SAY(turn, rule, "Both fire at once");
    return BOTH;
}

static ump_next first_fire(ump_turn *turn, const struct rules *rules, const struct sides *sides,
                           struct precedence *out)
{
    (void)rules;
    int attacker = ump_modifier(turn, &sides->attacker_modifier);
    out->first = dice_for_first_fire(turn, attacker, ump_modifier(turn, &sides->defender_modifier));
    return UMP_DONE;
}

/* A side of a firefight, as it stood before this round. */
struct firing_line {
    const struct rules *rules;
    const char *side;
    int full, men;
};

static int state_after(ump_turn *turn, const void *context, int lost)
{
    const struct firing_line *line = context;
    lost += line->full - line->men;
    return ump_grant_retires(turn, line->rules, line->side, line->full, lost) ? UMP_RETREATS
                                                                              : UMP_HOLDS;
}

/* The side that fires second does so with what the first has left it. */
static ump_next firefight(ump_turn *turn, const struct rules *rules, const struct firefight *fight,
                          struct exchange *out)
{
    int attackers = ump_strength(turn, &fight->attacker_strength, fight->attackers);
    int defenders = ump_strength(turn, &fight->defender_strength, fight->defenders);
    bool first = fight->first_volley && !out->has_fired;
    struct volley attack = {"Volley",
                            "the attacker",
                            ump_given(fight->attacker_weapon) ? &fight->attacker_weapon
                                                              : &fight->weapon,
                            &fight->attacker_modifier,
                            attackers - out->attacker_losses,
                            fight->range,
                            fight->defender_cover,
                            first};
    struct volley reply = {"Volley",
                           "the defender",
                           ump_given(fight->defender_weapon) ? &fight->defender_weapon
                                                             : &fight->weapon,
                           &fight->defender_modifier,
                           defenders - out->defender_losses,
                           fight->range,
                           fight->attacker_cover,
                           first};
    if (fight->range > ump_cell(turn, rules->weapons_range, *attack.weapon) &&
        fight->range > ump_cell(turn, rules->weapons_range, *reply.weapon))
        return ump_forbid(turn, rule, "neither side is in range");

    bool opening = out->phase == DICE_FOR_FIRST_FIRE;
    int fires = out->phase == ATTACKER_REPLIES ? ATTACKER : DEFENDER;
    if (opening)
        fires = dice_for_first_fire(turn, 0, 0);
    if (fires != DEFENDER)
        ump_grant_volley(turn, rules, attack, &out->defender_losses, defenders);
    if (fires != ATTACKER)
        ump_grant_volley(turn, rules, reply, &out->attacker_losses, attackers);
    if (opening && fires != BOTH) {
        out->phase = fires == ATTACKER ? DEFENDER_REPLIES : ATTACKER_REPLIES;
        return UMP_AGAIN;
    }
    out->has_fired = fight->first_volley;

    if (fight->morale) {
        struct firing_line attacker = {rules, "the attacker", fight->attackers, attackers};
        struct firing_line defender = {rules, "the defender", fight->defenders, defenders};
        ump_follow_up(turn, &out->attacker_state, &out->attacker_losses, state_after, &attacker);
        ump_follow_up(turn, &out->defender_state, &out->defender_losses, state_after, &defender);
    }
    return UMP_DONE;
}

UMP_ACTION(ump_grant_fire, "fire", fire, fire, casualties);
UMP_ACTION(ump_grant_artillery, "artillery", artillery, guns, casualties);
UMP_ACTION(ump_grant_first_fire, "first-fire", first_fire, sides, precedence);
UMP_ACTION(ump_grant_firefight, "firefight", firefight, firefight, exchange);
