/* Melee: section 4, with the prisoners of section 6. */
#include "morschauser.h"

enum { ATTACKER_FIRST, SIMULTANEOUS };

/* What a bonus does to the throws that kill or surrender (4.5). */
enum { TOTAL, NATURAL_ONE, NATURAL, EXACT };

static const ump_throw attack_die = {.name = "Attack", .by = "the attacker", .rule = "4.3"};
static const ump_throw defence_die = {.name = "Defence", .by = "the defender", .rule = "4.4"};

struct score {
    int face, total;
    int reading; /* TOTAL unless there is a bonus to read */
};

static void check_supports(ump_turn *turn, const struct rules *rules, int supports)
{
    int most = ump_figure(turn, rules->melee_most_supports);
    if (supports > most)
        ump_forbid(turn, "4.2", "a square has room round it for %d {support|supports}, not %d",
                   most, supports);
}

static int support(ump_turn *turn, const struct rules *rules, int supports, const char *side)
{
    if (!supports)
        return 0;

    int bonus = supports * ump_figure(turn, rules->melee_support);
    UMP_SAY_READING(turn, "4.5", "%d {support adds|supports add} %d for %s", supports, bonus, side);
    return bonus;
}

static int charge(ump_turn *turn, const struct rules *rules, const struct melee *melee)
{
    if (!melee->charging)
        return 0;
    if (!ump_cell(turn, rules->units_charges, melee->attacker)) {
        UMP_SAY(turn, "Appendix 4.3", "%s gains nothing by charging",
                ump_name(turn, &melee->attacker));
        return 0;
    }
    int bonus = ump_figure(turn, rules->melee_charge);
    UMP_SAY(turn, "Appendix 4.3", "%s charging in line adds %d", ump_name(turn, &melee->attacker),
            bonus);
    return bonus;
}

static inline struct score throw_for(ump_turn *turn, const struct rules *rules, int bonus,
                                     const ump_throw *die)
{
    int face = ump_throw_total(turn, die);
    if (!bonus)
        return (struct score){face, face, TOTAL};
    int reading = ump_figure(turn, rules->melee_bonuses);
    UMP_SAY(turn, "4.5", "With %+d that makes %d%s", bonus, face + bonus,
            reading == NATURAL ? " for the comparison only" : "");
    return (struct score){face, face + bonus, reading};
}

static bool kills(struct score score, int needed)
{
    if (score.reading == NATURAL)
        return score.face >= needed;
    return score.total >= needed && (score.reading != EXACT || score.total <= 6);
}

static bool surrenders(struct score score, int on)
{
    if (score.reading == NATURAL)
        return score.face <= on;
    return score.total <= on || (score.reading == NATURAL_ONE && score.face <= on);
}

static ump_state fall_back(ump_turn *turn, const struct rules *rules, bool blocked,
                           const char *rule, const char *why)
{
    int squares = ump_figure(turn, rules->melee_falls_back);
    UMP_SAY(turn, rule, "%s falls back %d {square|squares} and faces the rear", why, squares);
    if (!blocked)
        return UMP_RETREATS;
    UMP_SAY(turn, "6.2", "Its way is barred, so it surrenders");
    return UMP_SURRENDERS;
}

static void compare_throws(ump_turn *turn, const struct rules *rules, const struct melee *melee,
                           struct score attack, struct score defence, struct fates *out)
{
    if (surrenders(defence, ump_figure(turn, rules->melee_surrenders_on))) {
        int behind = ump_figure(turn, rules->melee_falls_back);
        UMP_SAY(turn, "4.4.b", "It surrenders, and is put %d {square|squares} behind the attacker",
                behind);
        out->defender_state = UMP_SURRENDERS;
    } else if (defence.total <= attack.total) {
        out->defender_state = fall_back(turn, rules, melee->defender_blocked, "4.4.d",
                                        "That is no higher, so the defender");
    } else if (defence.reading == EXACT && defence.total > 6) {
        UMP_SAY_READING(turn, "4.4.c", "A total over 6 does nothing");
    } else {
        out->attacker_state = fall_back(turn, rules, melee->attacker_blocked, "4.4.c",
                                        "That beats the attacker, who");
    }
}

/* Whether the attacker dies on the square (4.7). */
static bool breaks_on_square(ump_turn *turn, const struct rules *rules, const struct melee *melee)
{
    if (!ump_cell(turn, rules->units_forms_square, melee->defender))
        ump_forbid(turn, ump_by_cell(turn, rules->units_forms_square, melee->defender),
                   "%s cannot form square", ump_name(turn, &melee->defender));
    if (!ump_cell(turn, rules->units_horse, melee->attacker)) {
        UMP_SAY(turn, ump_by_cell(turn, rules->units_horse, melee->attacker),
                "Only horsemen die on a square%s",
                melee->attacker_supports ? ", so count none of them as a support" : "");
        return false;
    }
    UMP_SAY(turn, ump_by_cell(turn, rules->units_horse, melee->attacker),
            "The square holds, and the horsemen die without a throw%s",
            melee->attacker_supports ? ". So do any horsemen who support them" : "");
    UMP_SAY(turn, "4.7.c", "The square cannot move on its next move");
    return true;
}

static ump_next melee(ump_turn *turn, const struct rules *rules, const struct melee *melee,
                      struct fates *out)
{
    int supports = ump_max(melee->attacker_supports, melee->defender_supports);
    if (supports)
        check_supports(turn, rules, supports);
    if (melee->square && breaks_on_square(turn, rules, melee)) {
        out->attacker_state = UMP_ELIMINATED;
        return UMP_DONE;
    }
    if (supports)
        UMP_SAY_READING(turn, "4.2", "Supports only add to the throw, and are never hurt");
    int kills_on = ump_cell(turn, rules->units_kills_on, melee->attacker);
    if (!ump_given(kills_on))
        return ump_forbid(turn, "4.3", "%s has no attack in melee",
                          ump_name(turn, &melee->attacker));
    UMP_SAY(turn, NULL, "%s kills on %d or more", ump_name(turn, &melee->attacker), kills_on);

    int bonus = charge(turn, rules, melee);
    bonus += support(turn, rules, melee->attacker_supports, "the attacker");
    bonus += ump_modifier(turn, &melee->attacker_modifier);
    struct score attack = throw_for(turn, rules, bonus, &attack_die);
    if (kills(attack, kills_on)) {
        out->defender_state = UMP_ELIMINATED;
        bool replies = ump_figure(turn, rules->melee_order) == SIMULTANEOUS;
        UMP_SAY(turn, "4.3", "That kills the defender, who %s",
                replies ? "throws all the same" : "has no throw");
        if (!replies)
            return UMP_DONE;
    }

    bonus = support(turn, rules, melee->defender_supports, "the defender");
    bonus += ump_modifier(turn, &melee->defender_modifier);
    struct score defence = throw_for(turn, rules, bonus, &defence_die);
    if (kills(defence, ump_figure(turn, rules->melee_defender_kills_on))) {
        UMP_SAY(turn, "4.4.a", "That kills the attacker");
        out->attacker_state = UMP_ELIMINATED;
    } else if (out->defender_state != UMP_ELIMINATED) {
        compare_throws(turn, rules, melee, attack, defence, out);
    }
    return UMP_DONE;
}

UMP_ACTION(ump_morschauser_melee, "melee", melee, melee, fates);
