/* Orders for several units, and for units that lack a weapon, in a game that rules declare. */
#include "declared_games.h"

static const char rules[] =
    "{'format': 1, 'id': 'club', 'script': ["
    "'function actions.shoot(p, out)',"
    "'  if p.range > tables.missiles[p.missile].range then forbid([[out of range]]) end',"
    "'  out.defender_losses = pool{[[Hit]], dice = p.attackers, at_least = 5, modifier = "
    "p.modifier}',"
    "'  out.ammo = p.ammo - 1',"
    "'end'],"
    "'tables': {'missiles': 'missiles.csv'},"
    "'modifiers': {'in_woods': {'value': -1, 'applies_to': ['shoot'], 'of_target': true,"
    "                           'when': {'terrain': 'woods'}}},"
    "'actions': {'shoot': {'params': {'attackers': {}, 'missile': {'from': 'missiles'},"
    "                                 'range': {}, 'ammo': {'min': 1}, 'modifier': {}},"
    "                      'outcome': {'defender_losses': {}, 'ammo': {}}}},"
    "'game': {'board': 'squares', 'terrain': {'woods': {'blocks_sight': true}},"
    "         'traits': {'missile': {'from': 'missiles', 'optional': true}, 'ammo': {'default': "
    "3}}}}";

static const char scenario[] =
    "{'format': 1, 'sides': ['Rome', 'Gaul'],"
    "'board': {'width': 8, 'height': 8, 'terrain': {'woods': ['d3']}}, 'units': ["
    "{'name': 'Few', 'side': 'Rome', 'strength': 1, 'missile': 'sling', 'ammo': 1, 'at': 'c5'},"
    "{'name': 'Many', 'side': 'Rome', 'strength': 2, 'missile': 'sling', 'at': 'c7'},"
    "{'name': 'Horse', 'side': 'Rome', 'strength': 1, 'missile': 'javelin', 'at': 'b4'},"
    "{'name': 'Legion', 'side': 'Rome', 'strength': 1, 'at': 'b5'},"
    "{'name': 'Open', 'side': 'Gaul', 'strength': 8, 'at': 'c3'},"
    "{'name': 'Hidden', 'side': 'Gaul', 'strength': 8, 'at': 'd3'}]}";

static void start(void)
{
    scratch_file("missiles.csv", "missile,range\nsling,5\njavelin,2\n");
    json_file("club.json", rules);
    start_game(scenario, "--rules club.json", "Turn 1");
}

START_TEST(each_unit_spends_its_own_ammunition)
{
    start();
    order(_i ? "shoot Few Many at Open --dice 5,5,1" : "shoot Many Few at Open --dice 5,5,1", 0,
          _i ? "Few and Many against Open: Defender loses 2"
             : "Many and Few against Open: Defender loses 2");
    /* They had 1 and 3. */
    order("shoot Few at Open --dice 1", 2, "ammo would be 0");
    order("shoot Many at Open --dice 1,1", 0, "ammo: 1");
    expect_command("game verify game.jsonl", 0, "come out as recorded");
}
END_TEST

START_TEST(a_difference_is_the_umpires_to_settle)
{
    start();
    order("shoot Many Horse at Open", 1, "Many and Horse differ in missile (sling and javelin)");
    order("shoot Many at Open Hidden", 1, "Open and Hidden differ in in_woods (no and yes)");
    order("shoot Many Horse at Open missile=sling --dice 5,1,1", 0, "Defender loses 1");
    order("shoot Many Horse Few at Open anyway --dice 5,5,5,1", 0, "Many, Horse and Few against");
}
END_TEST

START_TEST(each_unit_has_its_own_range_and_sight)
{
    start();
    order("set Horse at=b6", 0, "resolved");
    order("shoot Many Horse at Open anyway", 1, "for Horse, out of range");
    order("set Few at=e3", 0, "resolved");
    order("shoot Many Few at Open", 1, "Few cannot see Open past the woods at d3");
}
END_TEST

START_TEST(a_unit_with_no_missile_does_not_shoot)
{
    start();
    order("shoot Legion at Open", 1, "Legion has no missile");
    order("shoot Many Legion at Open", 1, "Legion has no missile");
    struct run run = run_umpire("game legal game.jsonl Legion");
    ck_assert_int_eq(run.status, 0);
    ck_assert_ptr_null(strstr(run.out, "shoot"));
    free_run(&run);
    order("shoot Legion at Hidden missile=javelin --dice 6", 0, "In woods: modifier -1");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_unit_spends_its_own_ammunition, 0, 2);
    tcase_add_test(tests, a_difference_is_the_umpires_to_settle);
    tcase_add_test(tests, each_unit_has_its_own_range_and_sight);
    tcase_add_test(tests, a_unit_with_no_missile_does_not_shoot);
}
