/* Musket fire: section 3. */
#include "morschauser.h"

enum { ONE_OR_THE_OTHER, BOTH };

UMP_RECORD(firefight, attackers, defenders, range, attacker_modifier, defender_modifier,
           attacker_strength, defender_strength);
UMP_RECORD(exchange, attacker_losses, defender_losses);

static void check_range(ump_turn *turn, const struct rules *rules, int range)
{
    int reach = ump_figure(turn, rules->musket_range);
    if (range > reach)
        ump_forbid(turn, ump_by_figure(turn, rules->musket_range),
                   "muskets reach %d {square|squares}, not %d", reach, range);
}

/* One die for each unit, and each 1 kills a unit (3.5). */
static void fire_at_will(ump_turn *turn, const struct rules *rules, const char *side, int units,
                         const int *modifier, int *losses, int targets)
{
    int kills_on = ump_modifier(turn, modifier) + ump_figure(turn, rules->musket_kills_on);
    UMP_SAY(turn, "3.5", "%s fires at will with %d {unit|units}; each %d%s kills one", side, units,
            kills_on, kills_on == 1 ? "" : " or less");
    ump_pool_rule kills = {
        {.name = "Fire at will", .by = side}, .needs = kills_on, .counting = UMP_OR_LESS};
    ump_count_into(turn, losses, targets, units, &kills);
}

static ump_next fire(ump_turn *turn, const struct rules *rules, const struct fire *fire,
                     struct kills *out)
{
    if (!ump_cell(turn, rules->units_fires, fire->unit))
        return ump_forbid(turn, "3.5", "%s has no musket fire", ump_name(turn, &fire->unit));
    if (fire->moved && ump_cell(turn, rules->units_moves_or_fires, fire->unit))
        return ump_forbid(turn, ump_by_cell(turn, rules->units_moves_or_fires, fire->unit),
                          "%s that has moved cannot fire", ump_name(turn, &fire->unit));
    if (fire->volleys && !ump_cell(turn, rules->units_volleys, fire->unit))
        return ump_forbid(turn, ump_by_cell(turn, rules->units_volleys, fire->unit),
                          "%s cannot fire volleys", ump_name(turn, &fire->unit));
    check_range(turn, rules, fire->range);

    int at_will = fire->attackers;
    int targets = ump_given(fire->defenders) ? fire->defenders : UMP_NO_CAP;
    if (fire->volleys) {
        int in_line = ump_figure(turn, rules->volley_units);
        int kills = fire->volleys * ump_figure(turn, rules->volley_kills);
        UMP_SAY(turn, "3.4", "%d {volley|volleys} of %d in line: %d killed, without dice",
                fire->volleys, in_line, kills);
        out->defender_losses = ump_min(kills, targets);
        bool both = ump_figure(turn, rules->volley_and_fire_at_will) == BOTH;
        UMP_SAY(turn, "3.5", "Units in a volley %s fire at will", both ? "also" : "do not also");
        at_will += both ? fire->volleys * in_line : 0;
    }
    if (at_will || !fire->volleys)
        fire_at_will(turn, rules, "the attacker", at_will, &fire->modifier, &out->defender_losses,
                     targets);
    return UMP_DONE;
}

/* All musketry is simultaneous (3.1), so both sides fire at the strength they began with. */
static ump_next firefight(ump_turn *turn, const struct rules *rules, const struct firefight *fight,
                          struct exchange *out)
{
    int attackers = ump_strength(turn, &fight->attacker_strength, fight->attackers);
    int defenders = ump_strength(turn, &fight->defender_strength, fight->defenders);
    if (ump_given(fight->range))
        check_range(turn, rules, fight->range);
    fire_at_will(turn, rules, "the attacker", attackers, &fight->attacker_modifier,
                 &out->defender_losses, defenders);
    fire_at_will(turn, rules, "the defender", defenders, &fight->defender_modifier,
                 &out->attacker_losses, attackers);
    return UMP_DONE;
}

UMP_ACTION(ump_morschauser_fire, "fire", fire, fire, kills);
UMP_ACTION(ump_morschauser_firefight, "firefight", firefight, firefight, exchange);
