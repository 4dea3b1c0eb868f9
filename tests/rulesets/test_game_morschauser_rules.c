/* Under Haskell's rules: horse against a square, our readings, added types, verdicts, and what each
 * refusal rests on. */
#include "games.h"

#include <stdio.h>

#define UNIT(name, side, type, at, facing) \
    "{'name':'" name "','side':'" side "','type':'" type "','at':'" at "','facing':'" facing "'},"
#define BLUE(name, type, at) UNIT(name, "Blue", type, at, "north")
#define RED(name, type, at) UNIT(name, "Red", type, at, "south")
#define FOOT "line-infantry"
#define HORSE "line-cavalry"
#define SCENARIO "{'format':1,'ruleset':'morschauser','sides':['Blue','Red'],"

/* Reserves, so that a few losses do not end the game. */
#define RESERVES                                                                             \
    "{'name':'B1','side':'Blue','reserve':true},{'name':'B2','side':'Blue','reserve':true}," \
    "{'name':'B3','side':'Blue','reserve':true},{'name':'R1','side':'Red','reserve':true},"  \
    "{'name':'R2','side':'Red','reserve':true}"

static ump_game *lay_out(const char *phase, const char *units, const char *change)
{
    char text[4096];
    (void)snprintf(text, sizeof text,
                   SCENARIO "'game':{'phase':'%s','mustered':true},'board':{'width':16,'height':16,"
                            "'terrain':{'hill':['m5:o9'],'river':['a16']}},'units':[%s" RESERVES
                            "]}",
                   phase, units);
    return start_game(text, change);
}

/* A and B both touch W, at the corner of a square. */
static ump_game *at_a_square(const char *a, const char *b, bool has_board)
{
    char text[2048];
    if (has_board) {
        (void)snprintf(text, sizeof text,
                       BLUE("A", "%s", "e10") BLUE("B", "%s", "d9") RED("W", FOOT, "e9")
                           RED("X", FOOT, "f9") RED("Y", FOOT, "e8") RED("Z", FOOT, "f8"),
                       a, b);
        return lay_out("melee", text, NULL);
    }
    (void)snprintf(text, sizeof text,
                   SCENARIO
                   "'game':{'phase':'melee'},'units':[{'name':'A','side':'Blue','type':'%s'},"
                   "{'name':'B','side':'Blue','type':'%s'},{'name':'W','side':'Red'},"
                   "{'name':'Z','side':'Red'}," RESERVES "]}",
                   a, b);
    return start_game(text, NULL);
}

/* Alone, line infantry's 4 does not kill, and the defender's 5 beats it. */
static const struct {
    const char *a, *b, *faces, *a_is, *b_is, *z_is;
} attacks[] = {
    {HORSE, HORSE, "", "state=eliminated", "state=eliminated", "pinned=yes"},
    {"light-cavalry", "command", "", "state=eliminated", "state=eliminated", "pinned=yes"},
    {FOOT, HORSE, "4,5", "state=retreats", "state=eliminated", "pinned=yes"},
    {FOOT, "light-cavalry", "5", "state=holds", "state=eliminated", "pinned=yes"},
    {HORSE, FOOT, "", "state=eliminated", "state=holds fought=no", "pinned=yes"},
    {FOOT, FOOT, "4", "state=holds", "state=holds fought=yes", "pinned=no"},
};

START_TEST(every_horseman_who_charges_a_square_dies)
{
    bool has_board = _i % 2;
    ump_game *game = at_a_square(attacks[_i / 2].a, attacks[_i / 2].b, has_board);
    bool any_horse = strcmp(attacks[_i / 2].z_is, "pinned=yes") == 0;
    const char *named = any_horse ? "melee A B at W Z square" : "melee A B at W square";
    carry_out(game, has_board ? "melee A at W" : named, attacks[_i / 2].faces);
    expect_values(game, "A", attacks[_i / 2].a_is);
    expect_values(game, "B", attacks[_i / 2].b_is);
    expect_values(game, "Z", attacks[_i / 2].z_is);
    ump_game_free(game);
}

START_TEST(horse_supports_as_usual_against_a_broken_square)
{
    ump_game *game = at_a_square(FOOT, HORSE, true);
    carry_out(game, "loss Z 1", "");
    carry_out(game, "melee A at W", "4");
    expect_values(game, "W", "state=eliminated");
    expect_values(game, "B", "state=holds");
    ump_game_free(game);
}

START_TEST(the_game_brings_no_more_supports_than_the_rules_allow)
{
    ump_game *game = lay_out("melee",
                             BLUE("A", FOOT, "e10") BLUE("B", FOOT, "d9") BLUE("C", FOOT, "f9")
                                 RED("X", FOOT, "e9"),
                             "melee.most_supports=1");
    expect_order(game, "melee A at X", "4", "resolved", "A has 1 support");
    ump_game_free(game);
}

static void end_phases(ump_game *game, int count)
{
    while (count--)
        carry_out(game, "next", "");
}

START_TEST(light_horse_that_has_only_turned_cannot_fire)
{
    ump_game *game = lay_out("move", BLUE("L", "light-cavalry", "e10") RED("X", FOOT, "h10"), NULL);
    expect_cited(game, "move L facing=east", "", "To turn is to move", "3.7", "reading");
    end_phases(game, 2);
    expect_cited(game, "fire L at X", "", "if only to turn", "3.7", "reading");
    end_phases(game, 2);
    expect_values(game, "L", "moved=no turned=no");
    ump_game_free(game);
}

/* A 3 kills only with the charge's bonus. */
START_TEST(a_turn_on_the_spot_is_no_part_of_a_charge)
{
    ump_game *game = lay_out("move",
                             BLUE("A", HORSE, "c10") BLUE("B", HORSE, "d10") BLUE("C", HORSE, "e10")
                                 UNIT("D", "Blue", HORSE, "f9", "east") RED("X", FOOT, "c8"),
                             NULL);
    carry_out(game, "move A to c9", "");
    carry_out(game, "move B to d9", "");
    carry_out(game, "move C to e9", "");
    carry_out(game, "move D facing=north", "");
    end_phases(game, 3);
    carry_out(game, "melee A at X", "3,2");
    expect_values(game, "X", "state=retreats");
    ump_game_free(game);
}

static const char copies[] = "{\"format\": 1, \"ruleset\": \"morschauser\", \"add\": {\"units\": {"
                             "\"guards\": {\"like\": \"line-infantry\"},"
                             "\"lancers\": {\"like\": \"line-cavalry\"}}}}";

START_TEST(an_added_type_stands_in_line_with_its_model)
{
    const char *variant = scratch_file("copies.json", copies);
    ump_game *game =
        lay_out("muskets",
                BLUE("A", FOOT, "c10") BLUE("B", "guards", "d10") BLUE("C", FOOT, "e10")
                    BLUE("D", "guards", "f10") RED("X", FOOT, "c8"),
                variant);
    carry_out(game, "volley A B C D at X", "");
    expect_values(game, "X", "hit=yes");
    ump_game_free(game);

    game = lay_out("move",
                   BLUE("A", HORSE, "c10") BLUE("B", "lancers", "d10") BLUE("C", HORSE, "e10")
                       BLUE("D", "lancers", "f10") RED("X", FOOT, "c8"),
                   variant);
    carry_out(game, "move A to c9", "");
    carry_out(game, "move B to d9", "");
    carry_out(game, "move C to e9", "");
    carry_out(game, "move D to f9", "");
    end_phases(game, 3);
    carry_out(game, "melee A at X", "3");
    expect_values(game, "X", "state=eliminated");
    ump_game_free(game);
}

static const struct {
    const char *first, *order, *faces, *verdict;
} verdicts[] = {
    {"set phase=move", "challenge", "", "Neither side is beaten"},
    {"loss Y 1", "loss X 1", "", "X loses 1. Blue wins, since Red has lost 2 of its 4 units"},
    {"set phase=melee second_side_holds=yes", "next", "", "Red wins by holding both objectives"},
    {"set phase=deploy", "muster", "1,6,1", "Red is to place 1"},
};

START_TEST(a_verdict_names_the_side)
{
    ump_game *game =
        start_game(SCENARIO "'units':[{'name':'A','side':'Blue'},{'name':'X','side':'Red'},"
                            "{'name':'Y','side':'Red'}," RESERVES "]}",
                   NULL);
    carry_out(game, verdicts[_i].first, "");
    json_t *reply = order_json(game, verdicts[_i].order, verdicts[_i].faces);
    const char *verdict = text_at(reply, "verdict");
    assert_contains(verdict, verdicts[_i].verdict);
    ck_assert_msg(!strstr(verdict, "ttacker") && !strstr(verdict, "efender"), "%s", verdict);
    json_decref(reply);
    ump_game_free(game);
}

#define PRINTED(rule) rule, "printed"
#define READING(rule) rule, "reading"

static const struct label {
    const char *phase, *setting, *order, *says, *rule, *basis;
} labels[] = {
    /* clang-format off */
    {"move", NULL, "fire A at X", "not an order of the phase", READING("7.4")},
    {"deploy", NULL, "move L to g9", "not an order of the phase", PRINTED("7.3")},
    {"move", NULL, "move X to e8", "the move of Blue", PRINTED("7.4")},
    {"move", "set L moved=yes", "move L to g9", "has moved already", READING("7.4")},
    {"move", "set L pinned=yes", "move L to g9", "misses this move", PRINTED("4.7.c")},
    {"move", NULL, "move B1 to g9", "has not come on", READING("7.4")},
    {"move", NULL, "move L facing=north-east", "along a rank or file", READING("2.3")},
    {"move", NULL, "move A to f10", "without a fight", PRINTED("4.6")},
    {"move", NULL, "move L to e11", "G stands on", PRINTED("2.6")},
    {"move", NULL, "move L to a16", "is an obstacle", READING("6.2")},
    {"move", NULL, "move G to f9", "cannot attack", READING("4.6")},
    {"move", NULL, "move L to a1", "has no way to", READING("2.3-2.6")},
    {"move", NULL, "move L to g6", "more than its move", PRINTED("2.5")},
    {"move", NULL, "move G to h11", "more than its move", "move.quarter_turn", "house"},
    {"move", "set G cut_off=yes", "move G to e13", "chain of command", "command.cut_off_move", "house"},
    {"move", NULL, "muster", "throw for units is due", PRINTED("7.4")},
    {"move", NULL, "place A to e16", "come on already", READING("")},
    {"move", NULL, "place B1 to e16", "throw lets Blue", PRINTED("7.4")},
    {"move", "set to_place=1", "place B1 to e3", "south edge", "deployment.rows", "house"},
    {"move", "set to_place=1", "place B1 to a16", "not an open square", READING("6.2")},
    {"move", "set to_place=1", "next", "more to place", PRINTED("7.4")},
    {"guns", NULL, "shoot A at X", "not a gun", PRINTED("5.1")},
    {"guns", "set active=Red", "shoot G at X", "their own side's move", PRINTED("5.2")},
    {"guns", "set G fired=yes", "shoot G at X", "has fired already", READING("5.2")},
    {"guns", NULL, "shoot G at f8", "no rank, file or diagonal", PRINTED("5.1")},
    {"guns", NULL, "shoot G at X aim=13", "point of aim must be", PRINTED("5.3")},
    {"guns", NULL, "shoot G at X aim=2", "is bound for", READING("5.5")},
    {"guns", NULL, "shoot G at X shot=canister", "is in the way", READING("5.8")},
    {"guns", NULL, "shoot G at h11 shot=grape", "no enemy on that square", READING("5.7")},
    {"muskets", NULL, "fire A L at X", "of one type", "House rule", "house"},
    {"muskets", "set A fired=yes", "fire A at X", "has fired already", READING("3.5")},
    {"muskets", NULL, "fire L at X", "outside the arc", PRINTED("3.3")},
    {"muskets", NULL, "fire H at Y", "terrain hide Y", READING("3.3")},
    {"muskets", "set X at=g5", "fire L at X", "reach 4 squares", PRINTED("3.2")},
    {"muskets", NULL, "volley A B at X", "volley takes 4", PRINTED("3.4")},
    {"muskets", NULL, "volley A B H C at X", "side by side", READING("3.4")},
    {"melee", NULL, "next", "must attack", READING("4.6")},
    {"melee", NULL, "melee X at A", "for Blue to attack", READING("7.4")},
    {"melee", "set A fought=yes", "melee A at X", "has fought", READING("4.2")},
    {"melee", NULL, "melee L at X", "does not touch", PRINTED("4.1")},
    {"melee", NULL, "melee A at X", "A has 1 support", PRINTED("4.2")},
    {"melee", "set Y at=f10", "melee A at X", "X has 1 support", READING("4.5")},
    {"melee", "set G at=f9", "melee G at X", "has no attack", READING("4.3")},
    {"melee", "set A type=command", "melee A at X", "kills on 6", PRINTED("Appendix 4.3.d")},
    /* clang-format on */
};

/* H and Y stand on one hill, with a square of it between them. */
START_TEST(a_step_cites_what_it_rests_on)
{
    const struct label *label = &labels[_i];
    ump_game *game =
        lay_out(label->phase,
                BLUE("A", FOOT, "e10") BLUE("B", FOOT, "d9") BLUE("C", FOOT, "b14")
                    BLUE("L", "light-infantry", "g10") BLUE("G", "field-gun", "e11")
                        BLUE("H", FOOT, "n8") RED("X", FOOT, "e9") RED("Y", FOOT, "n6"),
                NULL);
    if (label->setting)
        carry_out(game, label->setting, "");
    expect_cited(game, label->order, NULL, label->says, label->rule, label->basis);
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_horseman_who_charges_a_square_dies, 0, 2 * LENGTH(attacks));
    tcase_add_test(tests, horse_supports_as_usual_against_a_broken_square);
    tcase_add_test(tests, the_game_brings_no_more_supports_than_the_rules_allow);
    tcase_add_test(tests, light_horse_that_has_only_turned_cannot_fire);
    tcase_add_test(tests, a_turn_on_the_spot_is_no_part_of_a_charge);
    tcase_add_test(tests, an_added_type_stands_in_line_with_its_model);
    tcase_add_loop_test(tests, a_verdict_names_the_side, 0, LENGTH(verdicts));
    tcase_add_loop_test(tests, a_step_cites_what_it_rests_on, 0, LENGTH(labels));
}
