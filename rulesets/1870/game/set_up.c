/* What a scenario leaves unsaid, and what it may not say. */
#include "game.h"

/* Case is folded by hand, since tolower() follows the host's locale. */
static bool begins(const char *name, const char *letters)
{
    while (*letters && (*name | ' ') == *letters)
        name++, letters++;
    return !*letters;
}

static bool mentions(const char *name, const char *const *stems)
{
    for (; *stems; stems++)
        for (const char *at = name; *at; at++)
            if (begins(at, *stems))
                return true;
    return false;
}

/* 1 for a name that is Prussian, -1 for one that is French, and 0 for neither or both. */
static int leaning(const char *name)
{
    static const char *const prussian[] = {"pruss", "preu", "german", "deutsch", "allemand", NULL};
    static const char *const french[] = {"french",          "france",    "francais",
                                         "fran\303\247ais", "franzosen", NULL};
    return mentions(name, prussian) - mentions(name, french);
}

static int prussian_side(ump_play *play)
{
    const char *const *sides = play->sides;
    if (leaning(sides[0]) != leaning(sides[1]))
        return leaning(sides[1]) > leaning(sides[0]);
    int guess = begins(sides[0], "fr") || begins(sides[1], "pr");
    ump_warn(
        play,
        "The sides' names do not say which is Prussian, so %s moves first and has needle guns, "
        "and %s has chassepots, where a unit is given no weapon. To choose, put French or Prussian "
        "in a side's name",
        sides[guess], sides[!guess]);
    return guess;
}

/* A scenario that names the Prussians but not the active side starts with their move. */
static bool awaits_first_move(const ump_play *play)
{
    UMP_EACH_UNIT(unit, play)
        if (traits(unit)->moved)
            return false;
    return play->now.turn == 1 && play->now.phase == MOVE_STEP && play->now.active == 0;
}

static int full_strength(ump_play *play, const ump_unit *unit)
{
    if (is_a(unit, GENERAL))
        return 1;
    int trays = traits(unit)->trays;
    if (!ump_given(trays) && ump_given(unit->strength) && unit->strength > 0)
        return unit->strength;
    if (!ump_given(trays))
        trays = is_a(unit, ARTILLERY) ? 1 : UMP_CELL(play, places_items, IN_OPEN);
    return trays * UMP_FIGURE(play, troop_men);
}

void ump_1870_regroup(ump_play *play, ump_unit *unit)
{
    int men = UMP_FIGURE(play, troop_men);
    if (is_a(unit, GENERAL) || is_a(unit, ARTILLERY))
        ump_refuse(play, ump_house_rule, "only infantry and cavalry are split or merged");
    traits(unit)->trays = ump_pieces(unit->full, men);
}

/* Only the first is named. */
static void warn_of_useless_arms(ump_play *play)
{
    UMP_EACH_UNIT(unit, play) {
        bool rifles = ump_given(traits(unit)->weapon) && !is_a(unit, INFANTRY);
        if (rifles || (ump_given(traits(unit)->gun) && !is_a(unit, ARTILLERY))) {
            ump_warn(play, "%s is not %s, so it cannot fire the %s that it is given", unit->name,
                     rifles ? "infantry" : "artillery", rifles ? "rifles" : "gun");
            return;
        }
    }
}

void ump_1870_set_up(ump_play *play)
{
    struct game_clock *clock = game_clock(play);
    if (!ump_given(clock->prussians))
        clock->prussians = prussian_side(play);
    if (awaits_first_move(play))
        play->now.active = first_mover(play);
    UMP_EACH_UNIT(unit, play) {
        if (!ump_given(unit->full))
            unit->full = full_strength(play, unit);
        if (is_a(unit, INFANTRY) && !ump_given(traits(unit)->weapon))
            traits(unit)->weapon = unit->side == clock->prussians ? NEEDLE_GUN : CHASSEPOT;
        if (is_a(unit, ARTILLERY) && !ump_given(traits(unit)->gun))
            traits(unit)->gun = DEPLOYED;
    }
    warn_of_useless_arms(play);
}

static void check_sector(ump_play *play, ump_unit *unit)
{
    ump_group sector = ump_1870_sector(play, unit);
    struct entrants entrants = ump_1870_occupants(play, &sector);
    ump_1870_check_entry(&entrants, unit->at);
    if (unit->facing % 90)
        ump_refuse(play, ump_reading(play, "Part IV"), "%s must face a side of its sector",
                   unit->name);
    UMP_EACH_OF(other, &sector) {
        bool both_form = is_a(unit, INFANTRY) && is_a(other, INFANTRY);
        if (!is_a(unit, GENERAL) && !is_a(other, GENERAL) && !ump_is_dummy(unit) &&
            !ump_is_dummy(other) &&
            (unit->facing != other->facing ||
             (both_form && traits(unit)->formation != traits(other)->formation)))
            ump_refuse(play, ump_house_rule,
                       "%s and %s share a sector, and so a facing and formation", unit->name,
                       other->name);
    }
}

void ump_1870_check(ump_play *play, ump_unit *unit)
{
    if (is_a(unit, CAVALRY) && traits(unit)->formation == COLUMN)
        ump_refuse(play, "Marching formation", "%s is cavalry, which is always in line",
                   unit->name);
    int most = ump_1870_most_troops(play->run, play->rules);
    int trays = ump_1870_trays(play, unit);
    if (trays > most)
        ump_refuse(play, "Sector capacity",
                   "%s has %d men, who stand on %d trays, and no sector holds more than %d. "
                   "List it as several units, or set troop.men to the men on your trays",
                   unit->name, unit->strength, trays, most);
    if (ump_1870_is_card(play, unit))
        ump_1870_check_card(play, unit);
    if (ump_on_map(unit))
        check_sector(play, unit);
}
