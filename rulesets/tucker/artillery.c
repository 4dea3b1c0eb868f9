/* Artillery fire. Every kind of shot comes down to some dice of musketry. */
#include "tucker.h"

enum { SHORT, MEDIUM, LONG, BANDS };
enum { AS_PRINTED, FOUR_THREE_TWO, THREE_THREE_TWO };

static const char rule[] = "Artillery fire";

static int range_band(ump_turn *turn, const struct shot *shot, const ump_key limits[BANDS])
{
    static const char *const names[BANDS] = {"short", "medium", "long"};
    int limit = 0;
    for (int band = SHORT; band < BANDS; band++) {
        limit = ump_cell(turn, limits[band], shot->gun);
        if (shot->range <= limit) {
            UMP_SAY(turn, rule, "%s %s at %g {inch|inches}: %s range", ump_name(turn, &shot->gun),
                    ump_name(turn, &shot->shot), ump_inches(shot->range), names[band]);
            return band;
        }
    }
    UMP_SAY(turn, ump_our_reading(turn, rule),
            "The shot was declared before measuring, so it is wasted");
    ump_forbid(turn, ump_by_cell(turn, limits[LONG], shot->gun),
               "%s shot reaches %g inches, not %g", ump_name(turn, &shot->shot), ump_inches(limit),
               ump_inches(shot->range));
    return LONG;
}

static int grape(ump_turn *turn, const struct rules *rules, const struct shot *shot)
{
    const ump_key limits[] = {rules->guns_grape_short, rules->guns_grape_medium,
                              rules->guns_grape_long};
    const ump_key trays[] = {rules->guns_trays_short, rules->guns_trays_medium,
                             rules->guns_trays_long};
    int band = range_band(turn, shot, limits);
    int reading = band == SHORT ? ump_figure(turn, rules->grape_trays) : AS_PRINTED;
    int stands = ump_cell(turn, trays[reading == AS_PRINTED ? band : MEDIUM], shot->gun) +
                 (reading == FOUR_THREE_TWO);
    UMP_SAY(turn, rule, "It counts as %d {stand|stands} of musketry", stands);
    return shot->attackers * stands;
}

/* The ball pays for each thing in its path, and stops at what it cannot pay for. */
static int stands_struck(ump_turn *turn, const struct rules *rules, const struct shot *shot)
{
    if (shot->spent)
        UMP_SAY(turn, rule, "The ball has used up %d of its penetration already", shot->spent);
    int penetration = ump_cell(turn, rules->guns_penetration, shot->gun);
    int left = penetration - shot->spent;
    int struck = !shot->path && left > 0;
    for (int i = 0; i < shot->path; i++) {
        int obstacle = ump_item(turn, &shot->path, i);
        left -= ump_cell(turn, rules->obstacles_cost, obstacle);
        if (left < 0)
            break;
        struck += ump_cell(turn, rules->obstacles_suffers, obstacle);
    }
    UMP_SAY_READING(turn, rule, "With penetration %d it strikes %d {stand|stands}, for a die each",
                    penetration, struck);
    return shot->attackers * struck;
}

static int shell(ump_turn *turn, const struct rules *rules, const struct shot *shot)
{
    int nearest = ump_figure(turn, rules->howitzer_nearest);
    int farthest = ump_figure(turn, rules->howitzer_farthest);
    if (shot->range < nearest || shot->range > farthest)
        ump_forbid(turn, rule, "a howitzer fires at %g to %g inches, not %g", ump_inches(nearest),
                   ump_inches(farthest), ump_inches(shot->range));
    int stands = ump_figure(turn, rules->howitzer_stands);
    UMP_SAY(turn, ump_by_figure(turn, rules->howitzer_stands),
            "A howitzer's hit counts as %d {stand|stands} of musketry", stands);

    int hit_on = ump_figure_or(turn, shot->hit_on, rules->howitzer_hit_on);
    UMP_SAY(turn, NULL, "It hits on %d or more", hit_on);
    ump_pool_rule hits = {{.name = "Howitzer's aim", .by = "the howitzer"}, .needs = hit_on};
    return stands * ump_count(turn, shot->attackers, &hits);
}

static ump_next artillery(ump_turn *turn, const struct rules *rules, const struct shot *shot,
                          struct casualties *out)
{
    int figures = ump_strength(turn, &shot->defender_strength, UMP_NO_CAP);
    struct musketry fire = {
        .name = "Artillery fire", .side = "the gun", .figures = shot->defender_figures};
    /* A steady crew adds nothing, and so cites nothing. */
    if (shot->attacker_state)
        fire.modifier = ump_tucker_condition(turn, rules, &shot->attacker_state);
    if (shot->shot == SOLID) {
        const ump_key limits[] = {rules->guns_solid_short, rules->guns_solid_medium,
                                  rules->guns_solid_long};
        if (range_band(turn, shot, limits) == LONG)
            fire.modifier += ump_tucker_long_range(turn, rules->long_range_solid);
        fire.dice = stands_struck(turn, rules, shot);
    } else {
        fire.dice = shot->shot == GRAPE ? grape(turn, rules, shot) : shell(turn, rules, shot);
    }
    if (fire.dice) {
        fire.modifier += ump_modifier(turn, &shot->modifier);
        fire.whole_stands = ump_tucker_whole_stands(turn, rules);
        ump_tucker_musketry(turn, rules, fire, &out->defender_losses, figures);
    }

    out->defender_state = UMP_UNSET;
    struct shaken target = {rules, "the defender", figures, &shot->defender_morale};
    if (shot->morale)
        ump_tucker_after_losses(turn, target, &out->defender_losses, &out->defender_state);
    return UMP_DONE;
}

UMP_ACTION(ump_tucker_artillery, "artillery", artillery, shot, casualties);
