#include "play/appraisal.h"

#include "game/declared.h"

#include <stdlib.h>

enum { VICTORY = 3 * UMP_ALL };

bool ump_appraisal_init(ump_appraisal *appraisal)
{
    *appraisal = (ump_appraisal){0};
    return ump_drill_init(&appraisal->drill);
}

void ump_appraisal_free(ump_appraisal *appraisal)
{
    ump_drill_free(&appraisal->drill);
    free(appraisal->worths);
    free(appraisal->profiles);
    free(appraisal->foes);
}

/* Guns are whatever reaches twice as far as most units do. */
static void find_guns(ump_appraisal *appraisal)
{
    ump_profile *end = appraisal->profiles + appraisal->profile_count;
    int step = ump_step_of(appraisal->position->scenario->board);
    for (ump_profile *profile = appraisal->profiles; profile < end; profile++) {
        if (profile->arm == UMP_LEADER || profile->abilities.reach <= 2 * step)
            continue;
        int votes = 0;
        for (const ump_profile *other = appraisal->profiles; other < end; other++)
            if (other->arm != UMP_LEADER)
                votes += 2 * other->abilities.reach <= profile->abilities.reach ? 1 : -1;
        profile->arm = votes > 0 ? UMP_GUNS : UMP_TROOPS;
    }
}

static void make_profiles(ump_appraisal *appraisal)
{
    const ump_position *position = appraisal->position;
    ump_drill *drill = &appraisal->drill;
    ump_drill_for(drill, position);
    appraisal->profile_count = 0;
    UMP_EACH_UNIT_THAT(ump_on_map, unit, position) {
        if (ump_is_dummy(unit))
            continue;
        int kind = ump_kind_number(drill, unit, NULL);
        ump_abilities abilities = ump_abilities_of(drill, kind);
        bool leads =
            !ump_given(abilities.reach) || ump_counts_as_general(position->scenario->plan, unit);
        appraisal->profiles[appraisal->profile_count++] =
            (ump_profile){.unit = unit,
                          .fitness = ump_fitness(position, unit),
                          .kind = kind,
                          .abilities = abilities,
                          .arm = leads ? UMP_LEADER : UMP_TROOPS};
    }
    find_guns(appraisal);
}

bool ump_appraise(ump_appraisal *appraisal, const ump_position *position, int side)
{
    appraisal->position = position;
    appraisal->side = side;
    if (!UMP_RESERVE(appraisal->worths, appraisal->worth_capacity, position->unit_count) ||
        !UMP_RESERVE(appraisal->profiles, appraisal->profile_capacity, position->unit_count) ||
        !UMP_RESERVE(appraisal->foes, appraisal->foe_capacity, position->unit_count))
        return false;
    make_profiles(appraisal);
    ump_set_worths(appraisal);
    appraisal->scales = (ump_scales){appraisal->worths, VICTORY};
    return true;
}

static void find_comrades(const ump_appraisal *appraisal, ump_foe *foe)
{
    const ump_board *board = appraisal->position->scenario->board;
    for (int i = 0; i < UMP_MOST_COMRADES; i++)
        foe->comrades[i] = INT_MAX;
    for (int i = 0; i < appraisal->profile_count; i++) {
        const ump_profile *other = &appraisal->profiles[i];
        if (other == appraisal->own || other->unit->side != appraisal->side ||
            other->arm == UMP_LEADER)
            continue;
        int range = ump_range(board, foe->profile->unit->at, other->unit->at);
        for (int place = 0; place < UMP_MOST_COMRADES; place++) {
            int farther = ump_max(range, foe->comrades[place]);
            foe->comrades[place] = ump_min(range, foe->comrades[place]);
            range = farther;
        }
    }
}

static void find_foes(ump_appraisal *appraisal)
{
    const ump_board *board = appraisal->position->scenario->board;
    const ump_profile *own = appraisal->own;
    appraisal->foe_count = 0;
    for (int i = 0; i < appraisal->profile_count; i++) {
        const ump_profile *other = &appraisal->profiles[i];
        if (other->unit->side == appraisal->side)
            continue;
        int range = ump_range(board, own->unit->at, other->unit->at) - own->abilities.pace;
        if (range > ump_sweep_of(board, own) && range > ump_sweep_of(board, other))
            continue;
        ump_foe *foe = &appraisal->foes[appraisal->foe_count++];
        foe->profile = other;
        foe->ground = ump_terrain(board, other->unit->at);
        find_comrades(appraisal, foe);
    }
}

bool ump_take_in_hand(ump_appraisal *appraisal, const ump_unit *unit)
{
    for (int i = 0; i < appraisal->profile_count; i++) {
        if (appraisal->profiles[i].unit == unit) {
            appraisal->own = &appraisal->profiles[i];
            find_foes(appraisal);
            ump_choose_goal(appraisal);
            return true;
        }
    }
    return false;
}

const ump_unit *ump_nearest_foe(const ump_appraisal *appraisal, ump_place from)
{
    const ump_board *board = appraisal->position->scenario->board;
    const ump_unit *nearest = NULL;
    int least = INT_MAX;
    for (int i = 0; i < appraisal->profile_count; i++) {
        const ump_profile *other = &appraisal->profiles[i];
        if (other->unit->side == appraisal->side)
            continue;
        int range =
            other->arm == UMP_LEADER ? INT_MAX - 1 : ump_range(board, from, other->unit->at);
        nearest = range < least ? other->unit : nearest;
        least = ump_min(least, range);
    }
    return nearest;
}
