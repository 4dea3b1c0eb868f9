/* What each unit is worth: something for being a unit, something for its men, and something for the
 * harm that it has yet to do. The numbers are the player's tastes. */
#include "play/appraisal.h"

enum {
    MOST_WORTH = 16 * UMP_ALL,
    PERCENT_AS_A_UNIT = 40, /* since a battery has few men */
    PERCENT_BY_POWER = 60,
    TURNS_OF_POWER = 3, /* with fewer than these to come, power counts for less */
    MOST_OPPONENTS = 8  /* that a unit's power is tried against */
};

static bool breaks_by_units(const ump_scenario *scenario, int side)
{
    return scenario->victory &&
           scenario->victory->break_points[side].measure == UMP_BREAKS_BY_UNITS;
}

static void weigh_strengths(const ump_position *position, int *worths)
{
    long long count = 0;
    long long strength = 1;
    UMP_EACH_UNIT_THAT(ump_is_mustered, unit, position) {
        count++;
        strength += unit->full;
    }
    for (int i = 0; i < position->unit_count; i++) {
        const ump_unit *unit = &position->units[i];
        int by_strength =
            ump_min((int)(UMP_ALL * count * ump_max(unit->full, 0) / strength), MOST_WORTH);
        int part = breaks_by_units(position->scenario, unit->side) ? 100 : PERCENT_AS_A_UNIT;
        worths[i] = ump_is_mustered(unit) ? by_strength + (UMP_ALL - by_strength) / 100 * part : 0;
    }
}

struct opponents {
    const ump_profile *list[MOST_OPPONENTS];
    int count;
};

static bool fights_for(const ump_profile *profile, int side)
{
    return profile->unit->side == side && profile->arm != UMP_LEADER;
}

/* Those of a large army are taken at even steps through its roster. */
static struct opponents pick_opponents(const ump_appraisal *appraisal, int side)
{
    struct opponents opponents = {0};
    int fighters = 0;
    for (int i = 0; i < appraisal->profile_count; i++)
        fighters += fights_for(&appraisal->profiles[i], !side);
    int step = ump_max(ump_pieces(fighters, MOST_OPPONENTS), 1);
    for (int i = 0, met = 0; i < appraisal->profile_count; i++)
        if (fights_for(&appraisal->profiles[i], !side) && met++ % step == 0)
            opponents.list[opponents.count++] = &appraisal->profiles[i];
    return opponents;
}

/* At half its reach, in the open. */
static int power_of(ump_appraisal *appraisal, const ump_profile *profile,
                    const struct opponents *opponents)
{
    if (profile->arm == UMP_LEADER || !opponents->count)
        return 0;
    int contact = ump_contact_range(appraisal->position->scenario->board);
    ump_stance stance = {.range = ump_max(profile->abilities.reach / 2, contact)};
    int gain = 0;
    for (int i = 0; i < opponents->count; i++) {
        const ump_profile *enemy = opponents->list[i];
        ump_exchange exchange =
            ump_duel(&appraisal->drill, profile->abilities.in_action, enemy->kind, stance);
        gain += ump_share_of(enemy->worth, ump_max(exchange.dealt - exchange.taken, 0));
    }
    return gain / opponents->count;
}

static int percent_by_power(const ump_position *position)
{
    int limit = position->scenario->turn_limit;
    int to_come = limit ? ump_max(limit - position->turn, 0) : TURNS_OF_POWER;
    return PERCENT_BY_POWER * ump_min(to_come, TURNS_OF_POWER) / TURNS_OF_POWER;
}

/* Part of the fighting units' worth is pooled, and shared out again by their power. */
static void weigh_powers(ump_appraisal *appraisal)
{
    const struct opponents opponents[2] = {pick_opponents(appraisal, 0),
                                           pick_opponents(appraisal, 1)};
    ump_profile *end = appraisal->profiles + appraisal->profile_count;
    long long powers = 0;
    long long pool = 0;
    for (ump_profile *profile = appraisal->profiles; profile < end; profile++) {
        profile->power = power_of(appraisal, profile, &opponents[profile->unit->side]);
        powers += profile->power;
        pool += profile->arm == UMP_LEADER ? 0 : profile->worth;
    }
    int percent = percent_by_power(appraisal->position);
    for (ump_profile *profile = appraisal->profiles; powers && profile < end; profile++) {
        long long share = pool * profile->power / powers;
        profile->worth += (int)((share - profile->worth) * percent / 100);
    }
}

void ump_set_worths(ump_appraisal *appraisal)
{
    const ump_unit *units = appraisal->position->units;
    ump_profile *end = appraisal->profiles + appraisal->profile_count;
    weigh_strengths(appraisal->position, appraisal->worths);
    for (ump_profile *profile = appraisal->profiles; profile < end; profile++)
        profile->worth = appraisal->worths[profile->unit - units];
    weigh_powers(appraisal);
    for (const ump_profile *profile = appraisal->profiles; profile < end; profile++)
        appraisal->worths[profile->unit - units] = profile->worth;
}
