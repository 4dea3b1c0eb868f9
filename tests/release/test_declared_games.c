/* Games that rules declare in data. The samples are never edited, so their format keeps working. */
#include "support.h"

#include <stdio.h>

#define SAMPLES SOURCE_DIR "/tests/release/format-1/declared"

enum { LONGEST = 2048 };

static void start(const char *scenario, const char *options)
{
    char line[LONGEST];
    (void)remove("game.jsonl");
    (void)snprintf(line, sizeof line,
                   "game new game.jsonl --seed 3 --rules " SAMPLES " --scenario %s %s",
                   scenario ? scenario : SAMPLES "/scenario.json", options);
    expect_command(line, 0, "Turn 1");
}

/* JSON is not wrapped, so a whole phrase can be looked for. */
static void order(const char *words, int status, const char *says)
{
    char line[LONGEST];
    (void)snprintf(line, sizeof line, "game order game.jsonl %s --json", words);
    expect_command(line, status, says);
}

START_TEST(a_recorded_game_opens_and_verifies)
{
    expect_command("game verify " SAMPLES "/game.jsonl", 0, "come out as recorded");
}
END_TEST

START_TEST(a_move_is_held_to_its_allowance)
{
    start(NULL, "");
    order("move Rangers to a5", 1, "costs 3, and Rangers may move 2"); /* through the mud */
    order("move Guards to h6", 1, "cannot stand in the lake");
    order("move Guards to e4", 1, "Pickets is there");
    order("move Guards to d3", 1, "costs 5, and Guards may move 4");
    order("move Pickets to e5", 1, "only Blue acts");
    order("move Guards to d4", 0, "costs 4 of the 4");
    order("move Guards to d5", 1, "has had its order");
    order("rally Guards --dice 1", 0, "holds");
    order("fire Rangers at Pickets", 1, "not an order of the phase");
    expect_command("game legal game.jsonl Rangers", 0, "move Rangers to b6");
}
END_TEST

START_TEST(traits_and_ground_reach_the_script)
{
    start(NULL, "");
    order("move Guards to e7", 0, "moves to e7");
    order("next", 0, "fire");
    order("fire Guards at Reserve", 1, "cannot see Reserve");
    /* Moving and cover leave only sixes. */
    order("fire Guards at Pickets --dice 5,5,6,6", 0, "Defender loses 2, volleys: 1");
    order("fire Guards at Pickets anyway cover=no --dice 4,4,4,5", 0, "loses 1, volleys: 0");
    order("fire Guards at Pickets", 1, "had its order");
    expect_command("game show game.jsonl", 0, "morale Pickets");
    /* Three are lost, so it needs 4, and its general adds 1. */
    order("next --dice 3", 0, "Pickets: Unit holds");
    order("set phase=fire", 0, "resolved");
    order("fire Guards at Pickets", 1, "the volleys of Guards is 0");
    expect_command("game verify game.jsonl", 0, "come out as recorded");
}
END_TEST

START_TEST(a_rout_lasts_until_a_rally)
{
    start(NULL, "");
    order("loss Guards 1", 0, "\"due\": []");
    order("loss Guards 2", 0, "morale Guards");
    order("split Guards Rest strength=1", 1, "cannot be split or merged until");
    order("next --dice 2", 0, "Unit routed");
    order("fire Guards at Pickets", 1, "Guards is routed");
    order("morale Guards --dice 6", 0, "resolved");
    order("rally Guards anyway --dice 3", 0, "routed");
    order("rally Guards anyway --dice 4", 0, "resolved");
    order("fire Guards at Pickets defender_losses=1", 0, "resolved");
    order("fire Guards at Pickets anyway --dice 1", 0, "volleys: 1");
}
END_TEST

START_TEST(a_flank_is_seen)
{
    start(NULL, "");
    order("move Guards to d4", 0, "resolved");
    order("set phase=melee", 0, "resolved");
    order("set Guards acted=no", 0, "resolved");
    order("melee Rangers at Pickets", 1, "not in contact");
    order("melee Guards at Pickets --dice 3,4,4,5", 0, "Defender loses 3");
    expect_command("game undo game.jsonl", 0, "Taken back");
    order("melee Guards at Pickets --dice 1,1,1,1", 0, "Guards is to the flank of Pickets");
}
END_TEST

START_TEST(a_variant_adds_to_the_game_and_is_written_out)
{
    scratch_file("river.json",
                 "{\"format\": 1, \"sides\": [\"Blue\", \"Red\"], \"board\": {\"width\": 1,"
                 "\"height\": 6, \"terrain\": {\"river\": [\"a5/a4\"]}}, \"units\": ["
                 "{\"name\": \"One\", \"side\": \"Blue\", \"strength\": 1, \"at\": \"a6\"},"
                 "{\"name\": \"Two\", \"side\": \"Blue\", \"strength\": 1, \"at\": \"a4\"},"
                 "{\"name\": \"Foe\", \"side\": \"Red\", \"strength\": 1, \"at\": \"a1\"}]}");
    expect_command("rules declared --rules " SAMPLES " --variant " SAMPLES
                   "/variant.json --json > saved.json",
                   0, "");
    expect_command("check saved.json --rules " SAMPLES, 0, "game.terrain.river: new");
    start("river.json", "--variant saved.json");
    order("move One to a3", 1, "costs 5");
    order("move One to a4", 0, "costs 4");
    order("move Foe to a2", 0, "resolved");
    expect_command("pack " SAMPLES, 0, "untested_losses");
}
END_TEST

static const struct {
    const char *kind, *board, *places[4];
} boards[] = {
    {"squares", "'terrain': {'woods': ['c5:d6'], 'lake': ['f6']}", {"c11", "g11", "c1", "h2"}},
    {"hexes",
     "'stagger': 'odd-low', 'terrain': {'mud': ['0305:0406'], 'lake': ['0606']}",
     {"0311", "0711", "0301", "0802"}},
    {"table",
     "'terrain': {'woods': ['0,5:3,7'], 'mud': ['9,5:12,6']}",
     {"3,11", "8,11", "3,1", "9,2"}}};

static const char *json_file(const char *name, char *text)
{
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return scratch_file(name, text);
}

static void start_on_board(int board)
{
    char text[LONGEST];
    const char *const *at = boards[board].places;
    (void)snprintf(text, sizeof text, "{'format': 1, 'game': {'board': '%s'}}", boards[board].kind);
    json_file("board.json", text);
    (void)snprintf(text, sizeof text,
                   "{'format': 1, 'sides': ['Blue', 'Red'], 'turns': 5,"
                   "'board': {'width': 12, 'height': 12, %s}, 'units': ["
                   "{'name': 'One', 'side': 'Blue', 'strength': 6, 'at': '%s'},"
                   "{'name': 'Two', 'side': 'Blue', 'strength': 6, 'at': '%s', 'arrives': 2},"
                   "{'name': 'Foe', 'side': 'Red', 'strength': 6, 'at': '%s'},"
                   "{'name': 'Depot', 'side': 'Red', 'strength': 0, 'full': 0, 'at': '%s'}]}",
                   boards[board].board, at[0], at[1], at[2], at[3]);
    start(json_file("field.json", text), "--variant board.json");
}

START_TEST(a_random_game_verifies)
{
    start_on_board(_i);
    for (unsigned i = 0, state = 16; i < 30; i++) {
        struct run run = run_umpire("game legal game.jsonl --json");
        json_t *listing = parse_json(run.out);
        json_t *legal = json_at(listing, "legal");
        state = state * 1103515245U + 12345U;
        if (json_array_size(legal))
            order(text_at(json_array_get(legal, (state >> 16) % json_array_size(legal)), "order"),
                  0, "resolved");
        json_decref(listing);
        free_run(&run);
    }
    expect_command("game verify game.jsonl", 0, "come out as recorded");
}
END_TEST

START_TEST(an_automatic_game_verifies)
{
    start_on_board(_i);
    expect_command("game auto game.jsonl", 0, "The game is over");
    expect_command("game report game.jsonl", 0, " against ");
    expect_command("game verify game.jsonl", 0, "come out as recorded");
}
END_TEST

static const char *const faults[][2] = {
    {"'game': []", "must be an object"},
    {"'game': {'phase': {}}", "Did you mean 'phases'"},
    {"'game': {'phases': {}}", "from 1 to 12 phases"},
    {"'game': {'phases': {'a': {'orders': ['fier']}}}", "unknown action 'fier'"},
    {"'game': {'traits': {'state': {}}}", "every unit has"},
    {"'game': {'traits': {'acted': {}}}", "called 'acted' already"},
    {"'game': {'traits': {'x': {'options': []}}}", "allows no value"},
    {"'game': {'traits': {'range': {'type': 'flag'}}}", "fire.range is a distance"},
    {"'game': {'traits': {'moved': {}}}", "is a flag"},
    {"'game': {'tests': {'fire': {}}}", "is a combat"},
    {"'game': {'terrain': {'bog': {'colour': 'red'}}}", "must be a colour"},
    {"'game': {'terrain': {'bog': {'cost': 0}}}", "bog.cost"},
    {"'game': {'orders': {'fire': {'takes': {'range': 'moved'}}}}", "which 'moved' is not"},
    {"'game': {'orders': {'fire': {'unless': {}}}}", "is empty"},
    {"'game': {'orders': {'fire': {'unless': {'terrain': 'wood'}}}}", "Did you mean 'woods'"},
    {"'game': {'orders': {'fire': {'unless': {'lost': 'lots'}}}}", "must be a number"}};

START_TEST(a_fault_is_named)
{
    char text[LONGEST];
    (void)snprintf(text, sizeof text, "{'format': 1, 'ruleset': 'declared', %s}", faults[_i][0]);
    json_file("bad.json", text);
    expect_command("check bad.json --json --rules " SAMPLES, 2, faults[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_recorded_game_opens_and_verifies);
    tcase_add_test(tests, a_move_is_held_to_its_allowance);
    tcase_add_test(tests, traits_and_ground_reach_the_script);
    tcase_add_test(tests, a_rout_lasts_until_a_rally);
    tcase_add_test(tests, a_flank_is_seen);
    tcase_add_test(tests, a_variant_adds_to_the_game_and_is_written_out);
    tcase_add_loop_test(tests, a_random_game_verifies, 0, LENGTH(boards));
    tcase_add_loop_test(tests, an_automatic_game_verifies, 0, LENGTH(boards));
    tcase_add_loop_test(tests, a_fault_is_named, 0, LENGTH(faults));
}
