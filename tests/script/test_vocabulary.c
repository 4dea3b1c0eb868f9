/* Each of a script's calls, in a ruling and in exact odds. The figures are worked by hand. */
#include "club.h"

#define DUEL                                                         \
    "function() local w = contest{} if w == 'tie' then again() end " \
    "if w == 'attacker' then return 0, 1 end return 1, 0 end"

static const struct {
    const char *body, *params, *faces, *field;
    double ruled, mean;
} cases[] = {
    {"out.score = roll('2d6')", "", "3,5", "score", 8, 7},
    {"out.score = roll{'Charge', dice = 'd8', modifier = p.modifier}", "modifier=2", "8", "score",
     10, 6.5},
    {"out.score = test{dice = '2d6', at_least = 7} and 36 or 0", "", "3,4", "score", 36, 21},
    {"out.score = test{dice = '2d6', at_most = 4} and 36 or 0", "", "3,2", "score", 0, 6},
    {"out.score = test{thresholds = {3, 6}}", "", "5", "score", 1, 5.0 / 6},
    {"out.score = contest{} == 'attacker' and 36 or 0", "", "4,4", "score", 0, 15},
    /* The attacker wins 21 of 36, and ties 5. */
    {"out.score = contest{attacker = {modifier = 1}, ties = 'again'} == 'attacker' and 31 or 0", "",
     "3,4,4,4", "score", 31, 21},
    /* 12 throws differ by 3 or more, and 2 of those by 5. */
    {"local _, by = contest{margins = {3, 5}} out.score = by", "", "1,6", "score", 2, 14.0 / 36},
    {"out.score = pool{dice = 3, at_least = tables.weapons[p.weapon].hit_on}", "weapon=musket",
     "4,5,6", "score", 2, 1},
    {"out.score = pool{dice = 0, at_least = 4}", "", "", "score", 0, 0},
    {"out.score = pool{dice = 2, sides = 10, at_most = 3}", "", "3,10", "score", 1, 0.6},
    {"out.score = pool{dice = 2, pips = true}", "", "3,6", "score", 9, 7},
    {"out.score = pool{dice = 1, scores = {0, 0, 1, 1, 2, 2}}", "", "5", "score", 2, 1},
    {"out.score = pool{dice = 1, at_least = 4, reroll = 'ones'}", "", "1,4", "score", 1, 7.0 / 12},
    {"out.score = pool{dice = 1, at_least = 9, always_hits = 6}", "", "6", "score", 1, 1.0 / 6},
    {"out.score = pool{dice = 1, at_least = 1, always_misses = 1}", "", "1", "score", 0, 5.0 / 6},
    {"out.score = pool{dice = 1, at_least = 5, count = 'failures'}", "", "4", "score", 1, 2.0 / 3},
    {"out.score = pool{dice = 2, at_least = 4, up_to = 1}", "", "4,4", "score", 1, 0.75},
    {"out.score = pool{dice = 2, at_least = 4, next = {at_least = 3}, saves = {at_least = 5}}", "",
     "4,6,3,2,4", "score", 1, 2 * (1.0 / 2) * (2.0 / 3) * (2.0 / 3)},
    /* Two are all that the defender has. */
    {"pool{dice = 3, at_least = 4, into = 'defender_losses'}", "", "4,5,6", "defender_losses", 2,
     11.0 / 8},
    {"pool{dice = 2, at_least = 4, into = 'defender_losses'} out.score = 2 * out.defender_losses",
     "", "4,1", "score", 2, 2},
    {"charts.crt{attack = 4, defence = 2, apply = true}", "", "3", "defender_losses", 1, 1.0 / 3},
    {"local result, row = charts.crt{column = '1:1', shift = -1} "
     "out.score = result == 'A1' and row.attacker_losses or 0",
     "", "4", "score", 1, 2.0 / 3},
    {"out.score = roll('d6') if out.score < 3 then again() end", "", "1,2,5", "score", 5, 4.5},
    {"local _, lost = series{bouts = 3, " DUEL "} out.score = lost", "", "2,1,3,3,6,1,1,2", "score",
     2, 1.5},
    /* It ends at two losses: 2 in half of all series, and 1 in a quarter. */
    {"series{bouts = 9, apply = true, " DUEL "}", "", "2,1,2,1", "defender_losses", 2, 1.25},
    {"times(3, function(time) out.score = out.score + time * roll('d2') end)", "", "1,2,1", "score",
     8, 9},
    /* A plain loop would take 6 to the power of 20 runs. */
    {"times(20, function() out.score = out.score + roll('d6') // 6 end)", "",
     "6,6,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", "score", 2, 20.0 / 6},
    /* It stops at the first 2, so the score counts the 1s before it. */
    {"times(2, function() if out.defender_state == 'holds' then "
     "if roll('d2') == 2 then out.defender_state = 'routed' else out.score = out.score + 1 end "
     "end end)",
     "", "1,2", "score", 1, 0.75},
    {"pool{dice = 1, at_least = 4, into = 'score'} times(2, function() times(2, function() "
     "pool{dice = 1, at_least = 5, into = 'score'} end) end)",
     "", "4,5,5,1,1", "score", 3, 0.5 + 4.0 / 3},
    {"if p.attackers == 1 then out.score = roll('d4') return end "
     "times(roll('d2'), function() out.score = out.score + actions.fight{attackers = 1}.score end)",
     "", "2,3,4", "score", 7, 1.5 * 2.5},
    {"out.score = choose('reply') == 'run' and 4 or 0", "reply=run", "", "score", 4, 4},
    {"if p.attackers > 1 then out.score = 1 + actions.fight{attackers = 1}.score "
     "else out.score = roll('d4') end",
     "", "3", "score", 4, 3.5},
    {"for _, weapon in ipairs(tables.weapons) do out.score = out.score + weapon.range end", "", "",
     "score", 30, 30},
    {"local w = tables.weapons.musket "
     "if w.heavy == true and w.kind == nil and figures.veterans then out.score = figures.save_on "
     "end",
     "", "", "score", 5, 5}};

START_TEST(a_call_gives_what_its_rule_does)
{
    char line[64];
    (void)snprintf(line, sizeof line, "fight %s", cases[_i].params);
    write_fight(cases[_i].body);
    ump_rules *rules = open_club();
    json_t *ruling = ruling_json(rules, line, cases[_i].faces);
    json_t *odds = odds_json(rules, line, NULL);
    ck_assert_str_eq(text_at(ruling, "status"), "resolved");
    ck_assert_uint_eq(json_array_size(json_at(ruling, "unused_dice")), 0);
    ck_assert_double_eq(number_at(json_at(ruling, "outcome"), cases[_i].field), cases[_i].ruled);
    ck_assert_double_eq_tol(number_at(json_at(odds, "mean"), cases[_i].field), cases[_i].mean,
                            1e-12);
    for (size_t i = 0; i == 0 || i < json_array_size(json_at(ruling, "steps")); i++)
        ck_assert_str_eq(text_at(json_array_get(json_at(ruling, "steps"), i), "basis"), "user");
    json_decref(ruling);
    json_decref(odds);
    ump_rules_free(rules);
}
END_TEST

START_TEST(symbols_are_counted_apart)
{
    write_fight("local hits, flags =\n"
                "  symbols{dice = 2, die = 'd{hit,hit,flag,blank}', count = {'hit', 'flag'}}\n"
                "out.score = 10 * hits + flags");
    expect_command("club fight --rules club --dice flag,hit", 0, "score: 11");
    expect_command("odds club fight --rules club", 0, "mean 10.5");
}
END_TEST

static const char *const morale[] = {
    "pool{dice = p.attacker_strength, at_least = 4, into = 'defender_losses'}\n"
    "pool{dice = p.defender_strength, at_least = 5, into = 'attacker_losses'}\n"
    "after_losses('defender', function(lost)\n"
    "  if lost > 0 and not test{at_least = 2 + lost} then return 'routed' end\n"
    "end)",
    "times(p.attacker_strength, function()\n"
    "  if roll('d6') >= 4 then out.defender_losses = out.defender_losses + 1 end\n"
    "end)\n"
    "out.attacker_losses = pool{dice = p.defender_strength, at_least = 5}\n"
    "local hits = math.min(out.defender_losses, p.defender_strength)\n"
    "if hits > 0 and roll('d6') < 2 + hits then out.defender_state = 'routed' end",
    "local hits = math.min(pool{dice = p.attacker_strength, at_least = 4}, p.defender_strength)\n"
    "out.attacker_losses = pool{dice = p.defender_strength, at_least = 5}\n"
    "out.defender_losses = hits\n"
    "if hits > 0 and roll('d6') < 2 + hits then out.defender_state = 'routed' end"};

START_TEST(the_fast_way_and_the_plain_way_agree_to_the_finish)
{
    json_t *odds[2];
    for (int way = 0; way < 2; way++) {
        write_fight(morale[way ? _i : LENGTH(morale) - 1]);
        ump_rules *rules = open_club();
        odds[way] =
            odds_json(rules, "fight attackers=5 defenders=4",
                      &(ump_odds_options){.size = sizeof(ump_odds_options), .finish = true});
        ump_rules_free(rules);
    }
    for (int side = 0; side < 2; side++) {
        const char *mean = side ? "mean.attacker_losses" : "mean.defender_losses";
        ck_assert_double_eq_tol(number_at(odds[0], mean), number_at(odds[1], mean), 1e-12);
    }
    json_decref(odds[0]);
    json_decref(odds[1]);
}
END_TEST

/* 2/3 of all rounds end it. The defender falls in 1/2 of all rounds, and the attacker in 1/3. */
START_TEST(a_fight_of_one_against_one_is_as_worked_by_hand)
{
    write_fight(morale[_i]);
    ump_rules *rules = open_club();
    json_t *odds = odds_json(rules, "fight attackers=1 defenders=1",
                             &(ump_odds_options){.size = sizeof(ump_odds_options), .finish = true});
    ck_assert_double_eq_tol(number_at(odds, "mean.defender_losses"), 0.75, 1e-12);
    ck_assert_double_eq_tol(number_at(odds, "mean.attacker_losses"), 0.5, 1e-12);
    json_decref(odds);
    ump_rules_free(rules);
}
END_TEST

START_TEST(a_ruling_stops_for_a_player_or_a_rule)
{
    write_fight("if p.attackers > 5 then forbid('too many: ', p.attackers) end\n"
                "choose('reply', {'stand', 'yield'})\n"
                "out.score = pool{'To hit', dice = 3, at_least = 4}");
    ump_rules *rules = open_club();
    json_t *replies[] = {ruling_json(rules, "fight attackers=6", ""),
                         ruling_json(rules, "fight", ""),
                         ruling_json(rules, "fight reply=stand", "4")};
    ck_assert_str_eq(text_at(replies[0], "status"), "not_allowed");
    assert_contains(text_at(replies[0], "verdict"), "too many: 6");
    ck_assert(lists(replies[1], "needs.options", "yield"));
    ck_assert(!lists(replies[1], "needs.options", "run"));
    ck_assert_str_eq(text_at(replies[2], "needs.throw"), "To hit");
    ck_assert_double_eq(number_at(replies[2], "needs.dice"), 2);
    for (int i = 0; i < 3; i++)
        json_decref(replies[i]);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_call_gives_what_its_rule_does, 0, LENGTH(cases));
    tcase_add_test(tests, symbols_are_counted_apart);
    tcase_add_loop_test(tests, the_fast_way_and_the_plain_way_agree_to_the_finish, 0,
                        LENGTH(morale) - 1);
    tcase_add_loop_test(tests, a_fight_of_one_against_one_is_as_worked_by_hand, 0, LENGTH(morale));
    tcase_add_test(tests, a_ruling_stops_for_a_player_or_a_rule);
}
