/* Musket fire. */
#include "tucker.h"

enum { A_FIGURE, A_STAND };

UMP_RECORD(firefight, attackers, defenders, range, weapon, attacker_weapon, defender_weapon,
           attacker_modifier, defender_modifier, morale, attacker_morale, defender_morale,
           attacker_strength, defender_strength, attacker_figures, defender_figures);
UMP_RECORD(exchange, attacker_losses, defender_losses, attacker_state, defender_state);

bool ump_tucker_whole_stands(ump_turn *turn, const struct rules *rules)
{
    bool stands = ump_figure(turn, rules->casualty_unit) == A_STAND;
    UMP_SAY(turn, ump_by_figure(turn, rules->casualty_unit), "Each casualty is a %s",
            stands ? "whole stand" : "figure");
    return stands;
}

void ump_tucker_musketry(ump_turn *turn, const struct rules *rules, struct musketry fire,
                         int *losses, int cap)
{
    int each = fire.whole_stands ? ump_figure_or(turn, fire.figures, rules->stand_figures) : 1;
    ump_scores scores = {{0}};
    for (int face = 1; face <= 6; face++) {
        int row = ump_band(turn, rules->casualties_up_to, ump_min(face + fire.modifier, 6));
        scores.of[face] = row < 0 ? 0 : each * ump_cell(turn, rules->casualties_lost, row);
    }
    const int *of = scores.of;
    UMP_SAY(turn, "Musket fire", "%d {die|dice} for %s; faces 1 to 6 cost %d, %d, %d, %d, %d, %d",
            fire.dice, fire.side, of[1], of[2], of[3], of[4], of[5], of[6]);
    ump_pool_rule casualties = {{.name = fire.name, .by = fire.side}, .scores = &scores};
    ump_count_into(turn, losses, cap, fire.dice, &casualties);
}

int ump_tucker_long_range(ump_turn *turn, ump_key modifier)
{
    int value = ump_figure(turn, modifier);
    if (ump_given(value))
        UMP_SAY(turn, NULL, "Long range: %+d", value);
    else
        UMP_SAY(turn, NULL, "No modifier for long range survives, so none is applied");
    return ump_given(value) ? value : 0;
}

/* The modifier for the range band, or UMP_UNSET out of range. */
static int range_modifier(ump_turn *turn, const struct rules *rules, const int *weapon, int range)
{
    int close = ump_cell(turn, rules->weapons_short, *weapon);
    int reach = ump_cell(turn, rules->weapons_long, *weapon);
    const char *band = range <= close ? "short" : "long";
    UMP_SAY(turn, "Musket fire", "%s (%g/%g inches) at %g: %s range", ump_name(turn, weapon),
            ump_inches(close), ump_inches(reach), ump_inches(range),
            range > reach ? "out of" : band);
    if (range > reach)
        return UMP_UNSET;
    return range <= close ? 0 : ump_tucker_long_range(turn, rules->long_range_musket);
}

/* A side's figures. A stand keeps its die down to the last of them. */
struct body {
    int figures, stands;
};

static struct body count(ump_turn *turn, const struct rules *rules, int stands, int figures_each,
                         const int *strength)
{
    if (!ump_given(stands))
        return (struct body){ump_strength(turn, strength, UMP_NO_CAP), UMP_UNSET};
    int each = ump_figure_or(turn, figures_each, rules->stand_figures);
    int figures = ump_strength(turn, strength, stands * each);
    return (struct body){figures, ump_pieces(figures, each)};
}

static ump_next fire(ump_turn *turn, const struct rules *rules, const struct fire *fire,
                     struct casualties *out)
{
    int modifier = range_modifier(turn, rules, &fire->weapon, fire->range);
    struct body firers =
        count(turn, rules, fire->attackers, fire->attacker_figures, &fire->attacker_strength);
    int exposed =
        count(turn, rules, fire->defenders, fire->defender_figures, &fire->defender_strength)
            .figures;
    if (!ump_given(modifier))
        return ump_forbid(turn, ump_by_cell(turn, rules->weapons_long, fire->weapon),
                          "%g inches is out of range", ump_inches(fire->range));
    modifier += ump_tucker_condition(turn, rules, &fire->attacker_state);
    modifier += ump_modifier(turn, &fire->modifier);
    if (ump_given(fire->attacker_strength))
        UMP_SAY(turn, ump_our_reading(turn, "Musket fire"),
                "A stand keeps its die down to its last figure");
    struct musketry volley = {"Musket fire",          "the firer",
                              firers.stands,          modifier,
                              fire->defender_figures, ump_tucker_whole_stands(turn, rules)};
    ump_tucker_musketry(turn, rules, volley, &out->defender_losses, exposed);

    out->defender_state = UMP_UNSET;
    struct shaken target = {rules, "the defender", exposed, &fire->defender_morale};
    if (fire->morale)
        ump_tucker_after_losses(turn, target, &out->defender_losses, &out->defender_state);
    return UMP_DONE;
}

/* False if the enemy is out of range. With no range given, it is short. */
static bool exchange_fire(ump_turn *turn, const struct rules *rules, const struct firefight *fight,
                          const int *own_weapon, const int *modifier, struct musketry fire,
                          int *losses, int cap)
{
    const int *weapon = ump_given(*own_weapon) ? own_weapon : &fight->weapon;
    fire.modifier = ump_given(fight->range) ? range_modifier(turn, rules, weapon, fight->range) : 0;
    if (!ump_given(fire.modifier))
        return false;
    fire.modifier += ump_modifier(turn, modifier);
    ump_tucker_musketry(turn, rules, fire, losses, cap);
    return true;
}

static ump_next firefight(ump_turn *turn, const struct rules *rules, const struct firefight *fight,
                          struct exchange *out)
{
    struct body attacker =
        count(turn, rules, fight->attackers, fight->attacker_figures, &fight->attacker_strength);
    struct body defender =
        count(turn, rules, fight->defenders, fight->defender_figures, &fight->defender_strength);
    UMP_SAY(turn, ump_our_reading(turn, "Turn sequence"),
            "Both fire at once, which is our shortcut: Tucker's sides take turns");
    bool stands = ump_tucker_whole_stands(turn, rules);
    struct musketry attack = {"Musket fire",           "the attacker", attacker.stands, 0,
                              fight->defender_figures, stands};
    struct musketry reply = {"Musket fire",           "the defender", defender.stands, 0,
                             fight->attacker_figures, stands};
    bool attacks =
        exchange_fire(turn, rules, fight, &fight->attacker_weapon, &fight->attacker_modifier,
                      attack, &out->defender_losses, defender.figures);
    bool replies =
        exchange_fire(turn, rules, fight, &fight->defender_weapon, &fight->defender_modifier, reply,
                      &out->attacker_losses, attacker.figures);
    if (!attacks && !replies)
        return ump_forbid(turn, NULL, "neither side is in range");

    if (fight->morale) {
        struct shaken first = {rules, "the attacker", attacker.figures, &fight->attacker_morale};
        struct shaken second = {rules, "the defender", defender.figures, &fight->defender_morale};
        ump_tucker_after_losses(turn, first, &out->attacker_losses, &out->attacker_state);
        ump_tucker_after_losses(turn, second, &out->defender_losses, &out->defender_state);
    }
    return UMP_DONE;
}

UMP_ACTION(ump_tucker_fire, "fire", fire, fire, casualties);
UMP_ACTION(ump_tucker_firefight, "firefight", firefight, firefight, exchange);
