/* How well a unit stands: what it could do to the enemy from there, what he could do to it, and how
 * far it has yet to go. The numbers are the player's tastes, in percent. */
#include "play/appraisal.h"

#include <stdlib.h>

enum {
    NEXT_TURN = 40,        /* of an attack that must wait */
    AFTER_CLOSING = 55,    /* of an attack of its own that needs a move first */
    PICKS_HIS_TARGET = 75, /* how surely an enemy attacks where he gains most */
    CAUTION = 85,          /* of the harm that the enemy could do */
    GUNS_CAUTION = 100,
    WORST_FEAR = 150, /* of the unit's worth, as are the last two */
    LEADERS_CAUTION = 60,
    TO_FACE_THE_ENEMY = 10
};

/* A unit as it would stand. */
struct post {
    ump_appraisal *appraisal;
    const ump_board *board;
    ump_unit *unit;
    ump_profile now, rested; /* for the rest of this turn, and from the next */
    ump_referee *referee;    /* whose position it is in, or NULL if it is taken to see all round */
    const ump_unit *target;
};

static int percent_of(int amount, int percent)
{
    return (int)((long long)amount * percent / 100);
}

static int worth_left(const ump_profile *profile)
{
    return ump_share_of(profile->worth, profile->fitness);
}

static ump_stance stance_between(const ump_board *board, const ump_unit *a, const ump_unit *b)
{
    if (board->kind == UMP_TABLE)
        return (ump_stance){.range = ump_gap_between(a, b)};
    int across = abs(a->at.x - b->at.x);
    int down = abs(a->at.y - b->at.y);
    return (ump_stance){.range = ump_range(board, a->at, b->at),
                        .is_askew = board->kind == UMP_SQUARES && across && down &&
                                    (across != down || across == 1)};
}

/* What a turn's attacks gain, less what they cost. */
static int profit(const struct post *post, const ump_profile *attacker, const ump_profile *defender,
                  ump_stance stance)
{
    if (stance.range > attacker->abilities.reach)
        return 0;
    ump_exchange exchange =
        ump_duel(&post->appraisal->drill, attacker->kind, defender->kind, stance);
    int dealt = ump_min(ump_share_of(exchange.dealt, attacker->fitness), defender->fitness);
    int taken = ump_min(ump_share_of(exchange.taken, defender->fitness), attacker->fitness);
    return ump_share_of(defender->worth, dealt) - ump_share_of(attacker->worth, taken);
}

/* The same if the attacker may move first. The enemy is taken to be sure of getting there. */
static int threat(const struct post *post, const ump_profile *attacker, const ump_profile *defender,
                  ump_stance stance)
{
    int standing = ump_max(profit(post, attacker, defender, stance), 0);
    if (attacker->arm == UMP_LEADER)
        return standing;
    ump_profile mover = *attacker;
    mover.kind = ump_abilities_of(&post->appraisal->drill, attacker->kind).on_the_move;
    stance.range = ump_max(stance.range - attacker->abilities.pace, ump_contact_range(post->board));
    stance.is_askew = false;
    int percent = attacker->unit->side == post->appraisal->side ? AFTER_CLOSING : 100;
    return ump_max(standing, percent_of(profit(post, &mover, defender, stance), percent));
}

/* What the unit could do this turn to an enemy who comes on, if the rules let it wait for him. */
static int reply(const struct post *post, const ump_profile *enemy, ump_stance stance)
{
    if (enemy->arm != UMP_TROOPS || stance.range <= ump_contact_range(post->board))
        return 0;
    stance.range = ump_max(stance.range - enemy->abilities.pace,
                           ump_contact_range(post->board) + ump_step_of(post->board));
    int gain = profit(post, &post->now, enemy, stance);
    return gain && ump_duel(&post->appraisal->drill, post->now.kind, enemy->kind, stance).can_wait
               ? gain
               : 0;
}

/* An enemy has only so much fire, and shares it among those who are as near to him. */
static int count_sharers(const struct post *post, const ump_foe *foe)
{
    int range = ump_range(post->board, post->unit->at, foe->profile->unit->at);
    if (foe->profile->arm == UMP_GUNS)
        range = ump_max(range, foe->profile->abilities.reach);
    int count = 0;
    while (count < UMP_MOST_COMRADES && foe->comrades[count] <= range)
        count++;
    return count + 1;
}

static bool bears_on(const struct post *post, const ump_unit *enemy)
{
    if (!post->referee)
        return true;
    ump_unit *seen = &post->referee->play.now.units[enemy - post->appraisal->position->units];
    if (!ump_on_map(seen))
        return false;
    ump_line line = ump_line_between(post->referee, post->unit, seen);
    return line.in_arc && !line.is_blocked;
}

/* How a unit stands with one enemy, or with them all. */
struct terms {
    int strike;   /* this turn. It is below 0 for a bad fight that it cannot refuse */
    int prospect; /* next turn */
    int danger;
};

static struct terms terms_with(const struct post *post, const ump_foe *foe,
                               const struct terms *best)
{
    const ump_profile *enemy = foe->profile;
    ump_stance stance = stance_between(post->board, post->unit, enemy->unit);
    int sharers = count_sharers(post, foe);
    stance.ground = foe->ground;
    struct terms terms = {profit(post, &post->now, enemy, stance),
                          threat(post, &post->rested, enemy, stance), 0};
    if (terms.strike >= 0)
        terms.strike = ump_max(terms.strike, reply(post, enemy, stance) / sharers);
    /* Sight is slow to trace, so only what would count is checked. */
    if ((terms.strike > best->strike || terms.prospect > best->prospect) &&
        !bears_on(post, enemy->unit)) {
        terms.strike = ump_min(terms.strike, 0);
        terms.prospect /= 2;
    }
    stance.ground = ump_terrain(post->board, post->unit->at);
    /* What the unit dodges would fall on a friend, so mostly it is the excess that counts. */
    int harm = threat(post, enemy, &post->rested, stance);
    terms.danger = percent_of(ump_max(harm - foe->elsewhere, 0), PICKS_HIS_TARGET) +
                   percent_of(harm / sharers, 100 - PICKS_HIS_TARGET);
    return terms;
}

static int weigh_fighting(struct post *post)
{
    const ump_appraisal *appraisal = post->appraisal;
    struct terms all = {0};
    int forced = 0;
    int forestalled = 0; /* the danger from those of the target's men who will fall first */
    for (int i = 0; i < appraisal->foe_count; i++) {
        const ump_profile *enemy = appraisal->foes[i].profile;
        struct terms terms = terms_with(post, &appraisal->foes[i], &all);
        if (terms.strike > all.strike) {
            all.strike = terms.strike;
            post->target = enemy->unit;
            forestalled = (int)((long long)terms.danger * terms.strike / (worth_left(enemy) + 1));
        }
        forced += ump_min(terms.strike, 0);
        all.prospect = ump_max(all.prospect, terms.prospect);
        all.danger += terms.danger;
    }
    int danger = ump_min(all.danger - forestalled, percent_of(worth_left(&post->now), WORST_FEAR));
    return all.strike + forced + percent_of(all.prospect, NEXT_TURN) -
           percent_of(danger, post->now.arm == UMP_GUNS ? GUNS_CAUTION : CAUTION);
}

/* Rules seldom let a leader be attacked as troops are, so he goes by how near the enemy is. */
static int weigh_exposure(const struct post *post)
{
    const ump_appraisal *appraisal = post->appraisal;
    int worst = 0;
    for (const ump_foe *foe = appraisal->foes; foe < appraisal->foes + appraisal->foe_count;
         foe++) {
        const ump_profile *enemy = foe->profile;
        if (enemy->arm != UMP_TROOPS)
            continue;
        int safe = enemy->abilities.pace + enemy->abilities.reach + ump_step_of(post->board);
        long long short_by = safe - stance_between(post->board, post->unit, enemy->unit).range;
        worst = ump_max(worst,
                        (int)(short_by * appraisal->own->worth / safe) / count_sharers(post, foe));
    }
    return -percent_of(worst, LEADERS_CAUTION);
}

static int weigh(struct post *post)
{
    const ump_profile *own = post->appraisal->own;
    bool leads = own->arm == UMP_LEADER && !ump_is_fugitive(own);
    int merit = leads ? weigh_exposure(post) : weigh_fighting(post);
    post->target = post->target ? post->target : ump_nearest_foe(post->appraisal, post->unit->at);
    bool faces = !post->referee || !post->target ||
                 ump_in_arc(post->board, post->unit->at, post->unit->facing, post->target->at);
    return merit + (faces ? percent_of(own->worth, TO_FACE_THE_ENEMY) : 0) -
           ump_cost_of_way(post->appraisal, post->unit);
}

static struct post post_of(ump_appraisal *appraisal, ump_unit *unit, int kind, int rested_kind)
{
    struct post post = {.appraisal = appraisal,
                        .board = appraisal->position->scenario->board,
                        .unit = unit,
                        .now = *appraisal->own,
                        .rested = *appraisal->own};
    post.now.kind = kind;
    post.rested.kind = rested_kind;
    return post;
}

static int harm_elsewhere(const struct post *post, const ump_profile *enemy)
{
    const ump_appraisal *appraisal = post->appraisal;
    int worst = 0;
    for (int i = 0; i < appraisal->profile_count; i++) {
        const ump_profile *other = &appraisal->profiles[i];
        if (other == appraisal->own || other->unit->side != appraisal->side ||
            (other->arm == UMP_LEADER && !ump_is_fugitive(other)) ||
            ump_range(post->board, other->unit->at, enemy->unit->at) >
                ump_sweep_of(post->board, enemy))
            continue;
        ump_stance stance = stance_between(post->board, other->unit, enemy->unit);
        stance.ground = ump_terrain(post->board, other->unit->at);
        worst = ump_max(worst, threat(post, enemy, other, stance));
    }
    return worst;
}

void ump_size_up_foes(ump_appraisal *appraisal)
{
    const struct post post = {.appraisal = appraisal,
                              .board = appraisal->position->scenario->board};
    for (int i = 0; i < appraisal->foe_count; i++)
        appraisal->foes[i].elsewhere = harm_elsewhere(&post, appraisal->foes[i].profile);
}

int ump_promise_of(ump_appraisal *appraisal, ump_place place, int *facing)
{
    const ump_abilities *abilities = &appraisal->own->abilities;
    ump_unit unit = *appraisal->own->unit;
    unit.at = place;
    struct post post = post_of(appraisal, &unit, abilities->in_action, abilities->in_action);
    int promise = weigh(&post);
    *facing = post.target && !ump_same_place(place, post.target->at)
                  ? ump_bearing(post.board, place, post.target->at, abilities->facing_step)
                  : UMP_UNSET;
    return promise;
}

int ump_merit_of(ump_appraisal *appraisal, ump_referee *referee)
{
    const ump_unit *before = appraisal->own->unit;
    ump_unit *unit = &referee->play.now.units[before - appraisal->position->units];
    if (!ump_on_map(unit))
        return INT_MIN / 2;
    int kind = ump_kind_number(&appraisal->drill, unit, before);
    struct post post =
        post_of(appraisal, unit, kind, ump_kind_number(&appraisal->drill, unit, NULL));
    post.referee = referee;
    return weigh(&post);
}
