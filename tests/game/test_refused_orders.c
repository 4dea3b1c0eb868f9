/* Orders that each ruleset's game must refuse, with the reason, leaving the position as it was. */
#include "games.h"

#include <stdio.h>

#define BLUE(name, more) "{'name':'" name "','side':'Blue'," more "},"
#define GREY(name, more) "{'name':'" name "','side':'Grey','facing':'south'," more "},"
#define AT(place) "'at':'" place "'"
#define TYPE(type) ",'type':'" type "'"

struct field {
    const char *ruleset, *board, *units;
};

/* clang-format off */
static const struct field grid = {"morschauser", "'width':12,'height':12,'terrain':{'river':['a12']}",
    BLUE("A", AT("e10")) BLUE("B", AT("d9")) BLUE("L", AT("g10") TYPE("light-infantry"))
    BLUE("G", AT("e11") TYPE("field-gun")) BLUE("R", "'reserve':true")
    GREY("X", AT("e9")) GREY("Y", AT("k2")) GREY("Z", AT("l2"))};

static const struct field grid_roster = {"morschauser", NULL,
    BLUE("A", "'moved':false") BLUE("G", "'type':'field-gun'")
    "{'name':'X','side':'Grey'},"};

static const struct field sectors = {"1870", "'width':12,'height':9",
    BLUE("Head", AT("e6") ",'formation':'column','trays':2")
    BLUE("Tail", AT("e6") ",'formation':'column','trays':2")
    BLUE("Pair", AT("g6") ",'trays':2") BLUE("One", AT("h6") ",'trays':1")
    BLUE("Moltke", AT("a9") TYPE("general"))
    BLUE("Crew", AT("c6") TYPE("artillery") ",'gun':'abandoned'")
    GREY("X", AT("e5")) GREY("Y", AT("f5"))};

static const struct field hexes = {"1863", "'width':20,'height':20,'stagger':'even-low'",
    BLUE("A", AT("0510")) BLUE("Meade", AT("0512") TYPE("leader"))
    GREY("X", AT("0509")) GREY("Lee", AT("0509") TYPE("leader"))};

static const struct field hex_roster = {"1863", NULL,
    BLUE("A", "'steps':4") BLUE("G", "'type':'artillery'") "{'name':'X','side':'Grey'},"};

static const struct field stands = {"tucker", "'width':60,'height':60",
    BLUE("A", AT("30,57") TYPE("infantry") ",'weapon':'smoothbore','detached':true")
    BLUE("H", AT("10,50") TYPE("heavy-cavalry")) BLUE("G", AT("45,50") TYPE("foot-artillery"))
    GREY("X", AT("30,50") TYPE("infantry")) GREY("Y", AT("45,40") TYPE("infantry"))};

static const struct field lines = {"grant", "'width':60,'height':60,'terrain':{'river':['0,20:60,23']}",
    BLUE("A", AT("30,24")) BLUE("H", AT("10,55") TYPE("cavalry"))
    BLUE("G", AT("50,40") TYPE("artillery")) BLUE("Barge", AT("5,21.5") TYPE("barge"))
    GREY("X", AT("30,19"))};
/* clang-format on */

struct refusal {
    const struct field *field;
    const char *phase;
    const char *first; /* an order that leads up to it, or NULL */
    const char *order, *says;
};

/* The rules forbid these. */
static const struct refusal forbidden[] = {
    {&grid, "move", NULL, "place A to e12", "has come on already"},
    {&grid, "move", "set to_place=1", "place R to a12", "not an open square"},
    {&grid, "move", "set to_place=1", "place R to e11", "not an open square"},
    {&grid, "guns", NULL, "shoot G at X shot=canister", "A is in the way"},
    {&grid, "guns", NULL, "shoot G at g11 shot=canister", "no enemy on that square"},
    {&grid, "muskets", NULL, "fire A L at X", "of one type"},
    {&grid, "muskets", NULL, "fire A Y at X", "on different sides"},
    {&grid, "muskets", "set X at=none", "fire A at X", "X is not on the board"},
    {&grid, "melee", NULL, "melee X at A", "it is for Blue to attack"},
    {&grid_roster, "move", NULL, "move A distance=4", "more than its move of 3"},
    {&grid_roster, "melee", NULL, "melee A G at X", "G has no support to give"},

    {&sectors, "move", NULL, "move Crew gun=limbered", "has abandoned its gun"},
    {&sectors, "move", NULL, "move Head Pair to f7", "must start in one sector"},
    {&sectors, "move", NULL, "move One to g6 facing=east", "takes its facing and formation"},
    {&sectors, "move", "move One to g6", "move Pair formation=column", "One has moved already"},
    {&sectors, "rifle-fire", NULL, "assign Head at Tail", "can take 0 of the losses"},
    {&sectors, "artillery-fire", NULL, "bombard Crew at X", "no deployed gun"},
    {&sectors, "melee", NULL, "melee Head Moltke at X", "with none of the troops"},
    {&sectors, "melee", NULL, "melee Tail at X", "ranks that fight"},
    {&sectors, "melee", NULL, "melee Head at X Y", "against one sector"},
    {&sectors, "melee", NULL, "melee Head at a1", "no enemy troops"},
    {&sectors, "melee", NULL, "retreat Head", "no retreat to make"},

    {&hexes, "movement", NULL, "move X to 0508", "this phase is for Blue"},
    {&hexes, "movement", "move A to 0511", "reserve Meade", "not at rest"},
    {&hexes, "fire", NULL, "fire A at Lee", "Lee is not a combat unit"},
    {&hexes, "recovery", "recover Meade", "recover Meade", "has had his recovery"},
    {&hex_roster, "movement", "move G", "move G", "G has moved"},
    {&hex_roster, "fire", NULL, "fire A G at X range=7", "the range is 7"},
    {&hex_roster, "melee", NULL, "advance A", "needs no order"},

    {&stands, "move", NULL, "move X to 30,49", "only the active side moves"},
    {&stands, "move", NULL, "deploy A ranks=5", "has only 4 stands"},
    {&stands, "move", "set A state=routed", "deploy A", "cannot deploy"},
    {&stands, "move", NULL, "fire H at X", "no small arms on the roster"},
    {&stands, "move", NULL, "fire G at Y", "its order is 'artillery'"},
    {&stands, "move", NULL, "artillery G at H shot=solid", "H is a friend"},
    {&stands, "melee", "set A at=30,51", "melee A at X attackers=5", "has 4 stands to throw for"},

    {&lines, "move", NULL, "move H to 10,40 mode=charge", "only for the order 'charge'"},
    {&lines, "move", NULL, "move A to 30,31 mode=column", "not formed to move so"},
    {&lines, "move", NULL, "form H formation=column", "only infantry has formations"},
    {&lines, "move", "set A fired=yes", "form A formation=skirmish", "no whole move left"},
    {&lines, "move", NULL, "ford A", "barred by X"},
    {&lines, "move", NULL, "close H", "has not made the first move"},
    {&lines, "move", NULL, "rally A", "has not retired"},
    {&lines, "first-fire", NULL, "fire G at X", "Use 'bombard'"},
    {&lines, "first-fire", NULL, "bombard A at X", "has no guns"},
    {&lines, "first-fire", NULL, "fire A at X men=25", "has only 24 men"},
    {&lines, "melee", NULL, "melee A at X", "not in contact"},
    {&lines, "melee", "set A at=30,17.5", "melee A at X attackers=25", "more men than the unit"},
};

/* These make no sense as they are written. */
static const struct refusal malformed[] = {
    {&grid, "move", NULL, "move L", "needs a square or a facing"},
    {&grid, "move", NULL, "place R", "needs a square"},
    {&grid, "guns", NULL, "shoot G", "needs a unit or a square"},
    {&grid, "melee", NULL, "melee A B at X", "the game finds the supports"},
    {&grid_roster, "guns", NULL, "shoot G range=5", "needs one target"},
    {&sectors, "move", NULL, "move Pair gun=limbered", "names no artillery"},
    {&sectors, "rifle-fire", NULL, "fire Head", "needs a target"},
    {&sectors, "melee", "set X goes_back=1", "retreat X to e4", "takes a way, not a place"},
    {&hexes, "movement", NULL, "move A", "needs a hex or a facing"},
    {&hexes, "movement", NULL, "rout A off", "only in a game with no board"},
    {&hexes, "movement", NULL, "killed Meade at A", "only in a game with no board"},
    {&stands, "move", NULL, "move A", "either a place to go to or a unit"},
    {&stands, "move", NULL, "fire A at X pick=1 morale", "morale of one stand"},
    {&stands, "move", NULL, "artillery G at X Y shot=grape", "several targets only for solid"},
    {&lines, "move", NULL, "move A", "needs a new place, a facing or an enemy"},
    {&lines, "move", NULL, "move Barge to 9,21.5", "needs mode=upriver"},
};

/* No author wrote the rules that forbid these, and the refusal must say so. */
static const struct refusal by_house_rules[] = {
    {&sectors, "melee", "set Head state=routed", "melee Head at X", "has routed this turn"},
    {&hexes, "melee", NULL, "melee Meade at X", "not a combat unit"},
    {&stands, "move", "set A at=30,51", "move A to 30,55", "held in a melee"},
    {&lines, "move", NULL, "move X to 30,15", "not the move of"},
};

static ump_game *lead_up_to(const struct refusal *refusal)
{
    const struct field *field = refusal->field;
    char board[256] = "";
    char text[2048];
    if (field->board)
        (void)snprintf(board, sizeof board, "'board':{%s},", field->board);
    (void)snprintf(text, sizeof text,
                   "{'format':1,'ruleset':'%s','sides':['Blue','Grey'],'game':{'phase':'%s'},"
                   "%s'units':[%.*s]}",
                   field->ruleset, refusal->phase, board, (int)strlen(field->units) - 1,
                   field->units);
    ump_game *game = start_game(text, NULL);
    if (refusal->first)
        carry_out(game, refusal->first, "");
    return game;
}

START_TEST(a_forbidden_order_is_refused_with_its_reason)
{
    ump_game *game = lead_up_to(&forbidden[_i]);
    expect_refusal(game, forbidden[_i].order, forbidden[_i].says);
    ump_game_free(game);
}
END_TEST

START_TEST(a_malformed_order_is_shown_its_form)
{
    ump_game *game = lead_up_to(&malformed[_i]);
    expect_order(game, malformed[_i].order, "", "error", malformed[_i].says);
    expect_order(game, malformed[_i].order, "", "error", "Its form is: ");
    ump_game_free(game);
}
END_TEST

START_TEST(a_house_rule_is_not_passed_off_as_printed)
{
    ump_game *game = lead_up_to(&by_house_rules[_i]);
    json_t *reply = order_json(game, by_house_rules[_i].order, "");
    assert_contains(text_at(reply, "verdict"), by_house_rules[_i].says);
    ck_assert_str_eq(text_at(reply, "rule"), "House rule");
    json_t *steps = json_at(reply, "steps");
    ck_assert_str_eq(text_at(json_array_get(steps, json_array_size(steps) - 1), "basis"), "house");
    ck_assert(lists(reply, "basis", "house"));
    json_decref(reply);
    ump_game_free(game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_forbidden_order_is_refused_with_its_reason, 0, LENGTH(forbidden));
    tcase_add_loop_test(tests, a_malformed_order_is_shown_its_form, 0, LENGTH(malformed));
    tcase_add_loop_test(tests, a_house_rule_is_not_passed_off_as_printed, 0,
                        LENGTH(by_house_rules));
}
