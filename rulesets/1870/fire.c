/* Rifle fire and protective cover, and artillery modelled on them. */
#include "1870.h"

enum { REDUCES_KILLS, LITERAL, REDUCES_BOTH, REDUCES_HIT };
enum { LARGEST_ONLY, ALL_COUNT };

UMP_RECORD(firefight, attackers, defenders, range, attacker_weapon, defender_weapon, attacker_cover,
           defender_cover, attacker_modifier, defender_modifier, attacker_strength,
           defender_strength);
UMP_RECORD(exchange, attacker_losses, defender_losses);

/* One side's dice at one target. */
struct volley {
    const char *name, *side;
    int dice, hits, range;
    int target; /* a row of the troops table, or UMP_UNSET for infantry */
    const int *cover, *modifier;
};

ump_key ump_1870_rifle_band(const struct rules *rules, int range)
{
    if (range <= 1)
        return rules->weapons_short;
    return range == 2 ? rules->weapons_medium : rules->weapons_long;
}

int ump_1870_rifle_faces(ump_turn *turn, const struct rules *rules, int weapon, int range)
{
    return range >= 1 && range <= 3 ? ump_cell(turn, ump_1870_rifle_band(rules, range), weapon)
                                    : UMP_UNSET;
}

static int rifle_hits(ump_turn *turn, const struct rules *rules, const int *weapon, int range)
{
    int hits = ump_1870_rifle_faces(turn, rules, *weapon, range);
    if (ump_given(hits))
        UMP_SAY(turn, "Rifle fire",
                "A %s at %d {sector|sectors} hits on %s, and kills the number thrown",
                ump_name(turn, weapon), range, ump_faces_text(turn, hits));
    return hits;
}

/* A wall that borders the firer deducts nothing, and at range 1 every wall does. */
static int pips_for(ump_turn *turn, const struct rules *rules, const struct volley *volley,
                    int item)
{
    int cover = ump_item(turn, volley->cover, item);
    if (volley->range > 1 || !ump_cell(turn, rules->covers_crossed, cover))
        return ump_cell(turn, rules->covers_pips, cover);
    UMP_SAY_READING(turn, "Protective cover", "A %s beside the firer deducts nothing",
                    ump_item_name(turn, volley->cover, item));
    return 0;
}

/* Sets `reading` if any cover counts. */
static int cover_pips(ump_turn *turn, const struct rules *rules, const struct volley *volley,
                      int *reading)
{
    static const char *const effects[] = {"each hit's kills", "each die",
                                          "each hit, which must still hit",
                                          "each die, for the hit alone"};
    int largest = 0;
    int sum = 0;
    for (int item = 0; item < *volley->cover; item++) {
        int pips = pips_for(turn, rules, volley, item);
        if (!pips)
            continue;
        *reading = ump_figure(turn, rules->cover_reading);
        UMP_SAY(turn, "Protective cover", "%s: %d off %s", ump_item_name(turn, volley->cover, item),
                pips, effects[*reading]);
        largest = ump_max(largest, pips);
        sum += pips;
    }
    if (sum == largest)
        return sum;
    bool stacks = ump_figure(turn, rules->cover_stacking) == ALL_COUNT;
    UMP_SAY(turn, "Protective cover", "%s: %d",
            stacks ? "All of it counts" : "Only the best cover counts", stacks ? sum : largest);
    return stacks ? sum : largest;
}

static int men_killed(int reading, int hits, int face, int pips)
{
    bool face_hits = ump_has_face(hits, face);
    bool reduced_hits = ump_has_face(hits, face - pips);
    switch (reading) {
    case LITERAL:
        return reduced_hits ? face - pips : 0;
    case REDUCES_BOTH:
        return face_hits && reduced_hits ? face - pips : 0;
    case REDUCES_HIT:
        return reduced_hits ? face : 0;
    default:
        return face_hits ? ump_min(ump_max(face - pips, 0), 100) : 0;
    }
}

static void shoot(ump_turn *turn, const struct rules *rules, const struct volley *volley,
                  int *losses, int men)
{
    int hits_to_kill =
        ump_given(volley->target) ? ump_cell(turn, rules->troops_hits_to_kill, volley->target) : 1;
    if (hits_to_kill > 1)
        UMP_SAY(turn, "Rifle fire", "%s loses 1 man for each %d of a die's kills",
                ump_row_name(rules->troops_hits_to_kill, volley->target), hits_to_kill);

    int reading = UMP_UNSET;
    int pips = cover_pips(turn, rules, volley, &reading);
    pips -= ump_modifier(turn, volley->modifier);
    if (pips && !ump_given(reading)) {
        reading = ump_figure(turn, rules->cover_reading);
        UMP_SAY(turn, "Protective cover", "The modifier is read as pips of cover are");
    }

    ump_scores scores = {{0}};
    for (int face = 1; face <= 6; face++)
        scores.of[face] = men_killed(reading, volley->hits, face, pips) / hits_to_kill;
    ump_pool_rule kills = {{.name = volley->name, .by = volley->side}, .scores = &scores};
    ump_count_into(turn, losses, men, volley->dice, &kills);
}

/* A troop keeps its die down to its last man. Men are counted only when they must be, since
 * the text does not say how many stand on a tray. */
int ump_1870_count_men(ump_turn *turn, const struct rules *rules, const int *strength, int *troops)
{
    int each = ump_figure(turn, rules->troop_men);
    int men = ump_strength(turn, strength, *troops * each);
    *troops = ump_pieces(men, each);
    UMP_SAY(turn, NULL, "%d {man stands|men stand} on %d {tray|trays}", men, *troops);
    return men;
}

static ump_next fire(ump_turn *turn, const struct rules *rules, const struct fire *fire,
                     struct kills *out)
{
    struct volley volley = {"Rifle fire", "the firer",  fire->attackers, 0,
                            fire->range,  fire->target, &fire->cover,    &fire->modifier};
    volley.hits = rifle_hits(turn, rules, &fire->weapon, fire->range);
    if (!ump_given(volley.hits))
        return ump_forbid(turn, "Rifle fire", "a %s cannot fire at %d {sector|sectors}",
                          ump_name(turn, &fire->weapon), fire->range);
    if (ump_given(fire->attacker_strength))
        ump_1870_count_men(turn, rules, &fire->attacker_strength, &volley.dice);
    int targets = fire->defenders;
    int men = ump_given(targets)
                  ? ump_1870_count_men(turn, rules, &fire->defender_strength, &targets)
                  : ump_strength(turn, &fire->defender_strength, UMP_NO_CAP);
    shoot(turn, rules, &volley, &out->defender_losses, men);
    return UMP_DONE;
}

/* False if the target is out of range. */
static bool exchange_fire(ump_turn *turn, const struct rules *rules, struct volley volley,
                          const int *weapon, int *losses, int men)
{
    volley.hits = rifle_hits(turn, rules, weapon, volley.range);
    if (ump_given(volley.hits))
        shoot(turn, rules, &volley, losses, men);
    else
        UMP_SAY(turn, "Rifle fire", "A %s cannot fire at %d {sector|sectors}",
                ump_name(turn, weapon), volley.range);
    return ump_given(volley.hits);
}

/* Both sides fire before any loss comes off (Sequence of a turn). */
static ump_next firefight(ump_turn *turn, const struct rules *rules, const struct firefight *fight,
                          struct exchange *out)
{
    struct volley attack = {
        "Rifle fire", "the attacker", fight->attackers,       0,
        fight->range, UMP_UNSET,      &fight->defender_cover, &fight->attacker_modifier};
    struct volley reply = {
        "Rifle fire", "the defender", fight->defenders,       0,
        fight->range, UMP_UNSET,      &fight->attacker_cover, &fight->defender_modifier};
    int attackers = UMP_NO_CAP;
    int defenders = UMP_NO_CAP;
    if (ump_to_finish(turn) || ump_given(fight->attacker_strength))
        attackers = ump_1870_count_men(turn, rules, &fight->attacker_strength, &attack.dice);
    if (ump_to_finish(turn) || ump_given(fight->defender_strength))
        defenders = ump_1870_count_men(turn, rules, &fight->defender_strength, &reply.dice);

    bool attacks = exchange_fire(turn, rules, attack, &fight->attacker_weapon,
                                 &out->defender_losses, defenders);
    bool replies = exchange_fire(turn, rules, reply, &fight->defender_weapon, &out->attacker_losses,
                                 attackers);
    return attacks || replies ? UMP_DONE
                              : ump_forbid(turn, "Rifle fire", "neither side is in range");
}

static ump_next artillery(ump_turn *turn, const struct rules *rules, const struct guns *guns,
                          struct kills *out)
{
    struct volley volley = {"Artillery fire", "the gunner", guns->attackers, 0,
                            guns->range,      guns->target, &guns->cover,    &guns->modifier};
    if (guns->crews == 0)
        return ump_forbid(turn, "Sequence of a turn", "a gun whose crew is wiped out cannot fire");
    if (ump_given(guns->crews))
        volley.dice = ump_min(volley.dice, guns->crews);

    int band = ump_band(turn, rules->gun_ranges_up_to, guns->range);
    if (band < 0)
        return ump_forbid(turn, NULL, "a gun cannot reach %d sectors", guns->range);
    volley.hits = ump_cell(turn, rules->gun_ranges_hits, band);
    UMP_SAY(turn, NULL, "A gun at %d {sector|sectors} hits on %s, and kills the number thrown",
            guns->range, ump_faces_text(turn, volley.hits));
    UMP_SAY(turn, ump_house_rule, "Cover and the type of target count as they do against rifles");
    shoot(turn, rules, &volley, &out->defender_losses,
          ump_strength(turn, &guns->defender_strength, UMP_NO_CAP));
    return UMP_DONE;
}

UMP_ACTION(ump_1870_fire, "fire", fire, fire, kills);
UMP_ACTION(ump_1870_firefight, "firefight", firefight, firefight, exchange);
UMP_ACTION(ump_1870_artillery, "artillery", artillery, guns, kills);
