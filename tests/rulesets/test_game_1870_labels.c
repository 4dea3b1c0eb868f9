/* What each refusal and step in a game of 1870 says that it rests on. */
#include "1870_games.h"

#define PRINTED(rule) rule, "printed"
#define READING(rule) rule, "reading"
#define HOUSE(key) key, "house"
#define OURS "House rule", "house"
#define GRANTED "", "reading"
#define SEQUENCE "Sequence of a turn"
#define MARCHING "Marching formation"
#define CAPACITY "Sector capacity"
#define RIFLES "Rifle fire"

/* clang-format off */
static const char units[] =
    PRUSSIAN("Line", "e6", "") PRUSSIAN("Head", "f6", COLUMN TRAYS(2))
    PRUSSIAN("Tail", "f6", COLUMN TRAYS(2)) PRUSSIAN("One", "g6", TRAYS(1))
    PRUSSIAN("Pair", "h6", TRAYS(2)) PRUSSIAN("Horse", "g7", CAVALRY TRAYS(1))
    PRUSSIAN("Krupp", "e8", GUN) PRUSSIAN("Moltke", "a9", GENERAL)
    FRENCH("Ligne", "e5", "") FRENCH("Turcos", "f5", "") FRENCH("Rear", "e4", "")
    FRENCH("Slant", "d4", "") FRENCH("Far", "e1", "") FRENCH("Bazaine", "g5", GENERAL);

static const struct {
    const char *phase, *first[2]; /* orders that lead up to it */
    const char *order, *says, *rule, *basis;
} labels[] = {
    {"move", {0}, "fire Line at Ligne", "not an order of", PRINTED(SEQUENCE)},
    {"move", {0}, "move Far to d1", "for Prussians to move", PRINTED(SEQUENCE)},
    {"move", {"set One moved=yes"}, "move One to h7", "moved already", PRINTED(SEQUENCE)},
    {"move", {0}, "move Line One to f7", "start in one sector", OURS},
    {"move", {0}, "move Line to e5", "enemy holds", GRANTED},
    {"move", {0}, "move Line to c6", "more than its move", HOUSE("movers.infantry.line")},
    {"move", {0}, "move One to f6", "holds 4 items", PRINTED(CAPACITY)},
    {"move", {0}, "move Horse to g6", "cannot share", PRINTED(CAPACITY)},
    {"move", {0}, "move Horse to h8", "admits no horses", PRINTED(CAPACITY)},
    {"move", {0}, "move Head to f4", "is barred", READING(CAPACITY)},
    {"move", {0}, "move One to h6 facing=east", "takes its facing", OURS},
    {"move", {0}, "move One facing=ne", "not a corner", READING("Part IV")},
    {"move", {0}, "move Horse formation=column", "always in line", PRINTED(MARCHING)},
    {"move", {"move One to h6"}, "move Pair formation=column", "cannot re-form", READING(MARCHING)},
    {"move", {"move Head to f8"}, "move Tail formation=line", "at column speed", PRINTED(MARCHING)},
    {"move", {0}, "move Krupp to d8", "must limber up", OURS},
    {"move", {"set Krupp gun=abandoned"}, "move Krupp gun=limbered", "abandoned its gun", READING("Part IV")},
    {"move", {"set Krupp gun=detached"}, "move Krupp gun=limbered", "another sector", OURS},

    {"rifle-fire", {0}, "aim Horse at Ligne", "infantry fires", PRINTED(RIFLES)},
    {"rifle-fire", {0}, "aim Tail at Turcos", "0 dice left", PRINTED(RIFLES)},
    {"rifle-fire", {0}, "aim Line at Ligne troops=3", "2 dice left", READING("Formations")},
    {"rifle-fire", {0}, "aim Line at Far", "cannot fire at 5", PRINTED(RIFLES)},
    {"rifle-fire", {0}, "aim Pair at Turcos", "not in front", READING(RIFLES)},
    {"rifle-fire", {0}, "aim Line at Rear", "blocked at e5", PRINTED(RIFLES)},
    {"rifle-fire", {0}, "aim Line at Slant", "blocked at e5", READING(RIFLES)},
    {"rifle-fire", {"set Ligne fired_at=yes"}, "aim Line at Ligne", "may be added", PRINTED(RIFLES)},
    {"rifle-fire", {"set Ligne fired_at=yes"}, "aim Line at Turcos", "before any is", READING(RIFLES)},
    {"rifle-fire", {"aim Line at Ligne"}, "fire Line at Ligne troops=1", "declared 2 dice", PRINTED(RIFLES)},
    {"rifle-fire", {0}, "aim One at Bazaine", "harm a general", OURS},
    {"rifle-fire", {0}, "aim One at h5", "no enemy troops", GRANTED},
    {"rifle-fire", {0}, "assign Head at Line", "stay among", READING(RIFLES)},
    {"rifle-fire", {0}, "assign Head at Tail", "can take 0", GRANTED},
    {"rifle-fire", {0}, "fire Line at Ligne", "is simultaneous", PRINTED(SEQUENCE)},
    {"artillery-fire", {"set Krupp gun=limbered"}, "aim Krupp at Ligne", "no deployed gun", OURS},
    {"artillery-fire", {0}, "aim Krupp at Far", "cannot fire at 7", HOUSE("gun_ranges.long.up_to")},
    {"artillery-fire", {0}, "aim Krupp at Ligne", "blocked at e6", READING(RIFLES)},
    {"artillery-fire", {"set Krupp fired=1"}, "aim Krupp at Ligne", "0 dice left", OURS},

    {"melee", {0}, "melee Ligne at Line", "option to charge", PRINTED(SEQUENCE)},
    {"melee", {"set Line attacked=yes"}, "melee Line at Ligne", "attacked once", PRINTED("Part IV")},
    {"melee", {"set Line state=routed"}, "melee Line at Ligne", "has routed", OURS},
    {"melee", {0}, "melee Line Moltke at Ligne", "none of the troops", READING("Part IV")},
    {"melee", {0}, "melee Line at Turcos", "that it faces", PRINTED("Part IV")},
    {"melee", {0}, "melee Line at Ligne Turcos", "one sector", PRINTED("Part IV")},
    {"melee", {0}, "melee Tail at Turcos", "ranks that fight", PRINTED("Formations")},
    {"melee", {0}, "melee Line at Ligne", "worth 12", PRINTED("Formations")},
    {"melee", {0}, "melee Line at Ligne", "falls on the front", PRINTED("Formations")},
    {"melee", {"set Horse at=d5"}, "melee Horse at Slant", "worth 4", HOUSE("troops.cavalry.attack")},
    {"melee", {"set Ligne type=cavalry"}, "melee Line at Ligne", "only in towns", PRINTED("Part IV")},
    {"melee", {0}, "retreat Line", "no retreat to make", PRINTED("Part IV")},
    {"melee", {"set Line goes_back=1"}, "next", "must retreat first", PRINTED("Part IV")},
    {"melee", {"set Line goes_back=2 state=routed"}, "retreat Line formation=column", "do not re-form", READING("Part IV")},
};
/* clang-format on */

START_TEST(a_step_cites_what_it_rests_on)
{
    start(labels[_i].phase, "'small-building':['h8']", units, NULL);
    for (int i = 0; i < LENGTH(labels[_i].first) && labels[_i].first[i]; i++)
        carry_out(game, labels[_i].first[i], "");
    expect_cited(game, labels[_i].order, NULL, labels[_i].says, labels[_i].rule, labels[_i].basis);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_game);
    tcase_add_loop_test(tests, a_step_cites_what_it_rests_on, 0, LENGTH(labels));
}
