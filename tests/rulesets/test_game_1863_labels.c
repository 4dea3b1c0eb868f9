/* The rule and basis of each refusal and step in a game of 1863, checked against the errata. */
#include "game_1863.h"

#define HOUSE "House rule", "house"

/* clang-format off */
static const char ground[] =
    ",'levels':{'1':['2020']},'terrain':{'woods':['2018']},'sites':[" ENTRANCE("0501") "]";

static const char armies[] =
    BLUE("A", "0510", "") BLUE("B", "0510", "") BLUE("C", "0511", "") BLUE("H", "0812", HORSE)
    BLUE("G", "2020", GUNS) BLUE("L", "0511", LEADER) BLUE("S", "0513", SUPERIOR)
    GREY("X", "0509", "") GREY("Y", "2017", "") GREY("Z", "2010", "") GREY("M", "0505", LEADER);

/* `before` is any number of orders, each ended by a semicolon. */
static const struct label {
    const char *phase, *before, *order, *faces, *says, *rule, *basis;
} refusals[] = {
    {"movement", "", "move A B to 0410", "", "never as a stack", "7.21", "printed"},
    {"movement", "", "move A to 0514", "", "a friend holds", "7.21", "printed"},
    {"movement", "", "move A to 0509", "", "enemy holds", HOUSE},
    {"movement", "set C at=0611;", "move C to 0607", "", "zone of control", HOUSE},
    {"movement", "", "move A to 0525", "", "too few MP", "units.infantry.mp", "house"},
    {"movement", "", "move C to 0510", "", "stacking limit", "game.stacking", "house"},
    {"movement", "", "move X to 0508", "", "phase is for Blue", HOUSE},
    {"movement", "move C to 0512;", "move C to 0511", "", "has moved", HOUSE},
    {"movement", "set C state=routed;", "move C to 0512", "", "is routed", HOUSE},
    {"movement", "screen H;", "move C to 0512", "", "one has been announced", "3.0", "printed"},
    {"movement", "", "screen A", "", "nly cavalry", HOUSE},
    {"movement", "screen H;", "screen H", "", "a screen already", "", "reading"},
    {"movement", "", "reserve A", "", "only on the leader", "9.4", "printed"},
    {"movement", "", "reserve S", "", "only on the leader", "9.4", "reading"},
    {"movement", "reserve L;", "reserve L", "", "in reserve already", "", "reading"},
    {"movement", "move C to 0512;", "reserve L", "", "not at rest", HOUSE},
    {"movement", "", "fire A at X", "", "not an order of the phase", HOUSE},
    {"movement", "", "loss S 1", "", "enter it with", "10.34", "printed"},
    {"movement", "", "loss L 1", "", "enter it with", HOUSE},
    {"fire", "", "fire L at X", "", "L is not a combat unit", HOUSE},
    {"fire", "", "fire A at M", "", "M is not a combat unit", HOUSE},
    {"fire", "", "fire G at Y Z", "", "cannot be split", "8.12", "printed"},
    {"fire", "set A acted;", "fire A at X", "", "already chosen", "8.12", "reading"},
    {"fire", "set A state=disorganized;", "fire A at X", "", "not in good order", HOUSE},
    {"fire", "", "fire C at X", "", "range is 2", "game.small_arms_range", "house"},
    {"fire", "", "fire G at Z", "", "range is 10", "game.artillery_range", "house"},
    {"fire", "set A facing=south;", "fire A at X", "", "not in front", HOUSE},
    {"fire", "", "fire G at Y", "", "no line of sight", "8.2", "printed"},
    {"fire", "set G marker=arty-moved;", "fire G at Y", "", "cannot fire", HOUSE},
    {"fire", "", "fire X at A", "", "eturn fire is by", HOUSE},
    {"defensive-fire", "", "fire A at X", "", "fire is for Grey", HOUSE},
    {"defensive-fire", "", "fire X at C", "", "range is 2", HOUSE},
    {"melee", "", "melee A at X Y", "", "cannot be split", HOUSE},
    {"melee", "set A acted;", "melee A at X", "", "already chosen", HOUSE},
    {"melee", "", "melee G at Y", "", "do not attack", HOUSE},
    {"melee", "", "melee C at X", "", "not adjacent", HOUSE},
    {"melee", "set L boxes=6;", "melee A at X", "", "lowest morale", HOUSE},
    {"melee", "set X state=retreats;", "next", "", "must retreat first", HOUSE},
    {"melee", "set X state=routed must_rout;", "melee A at X", "", "must rout first", HOUSE},
    {"melee", "", "retreat X to 0508", "", "owes no retreat", HOUSE},
    {"melee", "set X state=retreats;", "retreat X to 0505", "", "an adjacent hex", HOUSE},
    {"melee", "", "rout X", "", "owes no rout", HOUSE},
    {"melee", "", "rout G", "", "cavalry rout", "Unit morale", "reading"},
    {"melee", "", "rout L", "", "cavalry rout", HOUSE},
    {"melee", "set X state=routed must_rout;", "rout X to 0508", "", "easiest way", "8.74", "reading"},
    {"melee", "", "advance A", "", "not just won", "8.54", "reading"},
    {"melee", "melee A at X may_advance=yes;", "advance A", "", "cannot enter", HOUSE},
    {"recovery", "", "rally A", "", "not routed", HOUSE},
    {"recovery", "set A state=routed;", "rally A", "", "clear of enemy zones", HOUSE},
    {"recovery", "set C state=routed at=0520;", "rally C", "", "in command", "game.command_range", "house"},
    {"recovery", "recover L;", "recover L", "", "has had his recovery", "9.44", "printed"},
}, steps[] = {
    {"movement", "", "move G to 2021", "", "ARTY MOVED", "5.32", "printed"},
    {"movement", "", "move G to 2021", "", "has 4 MP", "units.artillery.mp", "house"},
    {"movement", "", "screen H", "", "end of movement", "3.0", "printed"},
    {"movement", "", "killed S", "", "in the range of S", "game.command_range", "house"},
    {"movement", "", "killed S", "", "costs 2 boxes", "10.34", "printed"},
    {"movement", "", "killed L", "", "as a starred event", "game.setback_boxes", "house"},
    {"movement", "killed S;loss C 6;", "next", "", "lifts the limit", "10.34", "printed"},
    {"movement", "loss C 6;", "next", "", "at most 2", "Command morale", "reading"},
    {"movement", "", "loss C 6", "", "when the phase ends", "game.setback_boxes", "house"},
    {"fire", "set Y at=2016;", "fire G at Y", "4", "top of the woods", "game.obstacle_levels", "house"},
    {"fire", "set Y at=2016;", "fire G at Y", "4", "nearer the lower", "8.2", "printed"},
    {"fire", "set Y at=2016;", "fire G at Y", "4", "ARTY FIRED", "5.32", "printed"},
    {"fire", "set Y at=2016;", "fire G at Y", "4", "inflicts the D", "8.41", "printed"},
    {"fire", "set Y at=2016;", "fire G at Y", "4", "disorganizes", HOUSE},
    {"fire", "", "fire A at X", "5", "inflicts 1 step", "Fire CRT", "printed"},
    {"defensive-fire", "", "fire X at A", "1", "massed target", HOUSE},
    {"melee", "set X state=retreats;", "retreat X to 0508", "", "faces the way", "8.51", "printed"},
    {"melee", "set X state=routed must_rout;", "rout X", "", "counted in hexes", "8.74", "reading"},
    {"melee", "set C state=routed must_rout;", "rout C", "", "no Entrance Hex", HOUSE},
    {"melee", "melee A at X defender_losses=6;", "advance A", "", "from one hex", "8.54", "printed"},
    {"recovery", "", "recover L", "", "A is in an enemy zone", HOUSE},
    {"recovery", "set C at=0520;", "recover L", "", "C is out of command", "game.command_range", "house"},
};
/* clang-format on */

static void prepare(const struct label *label)
{
    start(label->phase, ground, armies);
    char text[64];
    int length = 0;
    for (const char *at = label->before; sscanf(at, "%63[^;];%n", text, &length) == 1; at += length)
        order(text);
}

static void expect_label(const struct label *label)
{
    expect_cited(game, label->order, label->faces, label->says, label->rule, label->basis);
}

START_TEST(each_refusal_has_its_own_label)
{
    prepare(&refusals[_i]);
    expect_refusal(game, refusals[_i].order, refusals[_i].says);
    expect_label(&refusals[_i]);
}
END_TEST

START_TEST(each_step_has_its_own_label)
{
    prepare(&steps[_i]);
    expect_label(&steps[_i]);
}
END_TEST

START_TEST(a_refusal_by_a_changed_figure_is_the_users)
{
    start_on("even-low", "fire", ground, armies, "game.artillery_range=2");
    expect_cited(game, "fire G at Y", "", "range is 3", "game.artillery_range", "user");
    start_on("even-low", "movement", ground, armies, "units.infantry.mp=1");
    expect_cited(game, "move C to 0514", "", "too few MP", "units.infantry.mp", "user");
    start_on("even-low", "fire", ground, armies, "shifts.order=no-attack-off-left");
    expect_cited(game, "fire A at X left=3", "", "means no attack", "8.17", "user");
}
END_TEST

START_TEST(a_printed_refusal_uses_no_house_value)
{
    start("movement", ground, armies);
    json_t *reply = order_json(game, _i ? "reserve A" : "move A B to 0410", "");
    ck_assert(lists(reply, "basis", "printed") && !lists(reply, "basis", "house"));
    json_decref(reply);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_loop_test(tests, each_refusal_has_its_own_label, 0, LENGTH(refusals));
    tcase_add_loop_test(tests, each_step_has_its_own_label, 0, LENGTH(steps));
    tcase_add_test(tests, a_refusal_by_a_changed_figure_is_the_users);
    tcase_add_loop_test(tests, a_printed_refusal_uses_no_house_value, 0, 2);
}
