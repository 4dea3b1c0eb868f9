/* Ranking the figures, against sums done by hand. */
#include "questions.h"

#define VOLLEY "rank tucker fire weapon=rifled attackers=4 "

/* A chassepot at one sector kills the face thrown on 1-4, less one in woods: 6/6. On 1-3 that is
 * 3/6, and on 1-5 it is 10/6. With no pip off it is 10/6, and with two 3/6. */
START_TEST(faces_and_counts_step_both_ways)
{
    json_t *reply = ask("rank 1870 fire weapon=chassepot attackers=1 range=1 cover=woods "
                        "--only weapons,covers");
    assert_number(reply, "base.outcome", 1);
    assert_text(reply, "figures.0.key", "weapons.chassepot.short");
    assert_text(reply, "figures.0.steps.0.value", "1-3");
    assert_number(reply, "figures.0.steps.0.change", -3.0 / 6);
    assert_text(reply, "figures.0.steps.1.value", "1-5");
    assert_number(reply, "figures.0.steps.1.change", 4.0 / 6);
    assert_text(reply, "figures.1.key", "covers.woods.pips");
    assert_number(reply, "figures.1.effect", 4.0 / 6);
    assert_number(reply, "figures.1.steps.1.outcome", 3.0 / 6);
    ck_assert(lists(reply, "unmoved", "covers.wall.pips"));
    ck_assert(lists(reply, "not_stepped", "weapons.needle-gun.long"));
    ck_assert(lists(reply, "charts_not_stepped", "melee"));
    json_decref(reply);
}
END_TEST

START_TEST(faces_at_the_top_of_the_die_grow_downwards)
{
    json_t *reply = ask("rank 1870 fire weapon=chassepot attackers=1 range=1 "
                        "--set weapons.chassepot.short=5-6 --only weapons");
    assert_text(reply, "figures.0.basis", "user");
    assert_number(reply, "figures.0.steps.0.outcome", 6.0 / 6);
    assert_number(reply, "figures.0.steps.1.outcome", 15.0 / 6);
    ck_assert_int_eq(json_array_size(json_at(reply, "params")), 0);
    json_decref(reply);
}
END_TEST

/* One die each wins 5/11. If both kill on 1 or 2 it is 8 of the 20 throws that end it. */
START_TEST(a_fight_is_ranked_by_the_chance_of_winning)
{
    json_t *reply = ask("rank morschauser firefight attackers=1 defenders=1");
    assert_text(reply, "outcome.name", "attacker_wins");
    assert_number(reply, "base.outcome", 5.0 / 11);
    assert_text(reply, "figures.0.key", "musket.kills_on");
    assert_number(reply, "figures.0.steps.1.change", 8.0 / 20 - 5.0 / 11);
    json_decref(reply);
}
END_TEST

/* Four dice lose 4 figures, or 12 if a casualty is a stand of 3. The range is the rifle's last. */
START_TEST(switches_and_blocked_steps_are_reported)
{
    json_t *reply = ask(VOLLEY "range=16 --only weapons.rifled,casualty,casualties.low.lost");
    ck_assert_int_eq(json_array_size(json_at(reply, "figures")), 3);
    assert_text(reply, "figures.0.steps.0.value", "stand");
    assert_number(reply, "figures.0.effect", 8);
    assert_text(reply, "figures.1.steps.0.status", "out_of_range");
    assert_number(reply, "figures.1.steps.1.change", 4.0 / 3);
    assert_text(reply, "figures.2.key", "weapons.rifled.long");
    assert_text(reply, "figures.2.steps.0.status", "not_allowed");
    assert_number(reply, "figures.2.effect", 0);
    json_decref(reply);
}
END_TEST

/* Ten attackers throw 15 dice that hit on 5 or 6. A tenth more on the scale is one die more. */
START_TEST(own_rules_are_ranked_and_a_step_may_upset_their_script)
{
    write_own_rules("club", "");
    json_t *reply = ask("rank club fire attackers=10 --rules own.json");
    assert_text(reply, "figures.0.key", "hit_on");
    assert_number(reply, "figures.0.effect", 15.0 / 6);
    assert_number(reply, "figures.1.steps.1.value", 1.6);
    assert_number(reply, "figures.1.steps.1.change", 2.0 / 6);
    assert_text(reply, "figures.2.steps.0.status", "refused");
    assert_contains(text_at(reply, "figures.2.steps.0.reason"), "too few files");
    assert_text(reply, "params.0.key", "attackers");
    json_decref(reply);
}
END_TEST

START_TEST(a_ruleset_keeps_the_name_of_a_command)
{
    write_own_rules(_i ? "rank" : "solve", "");
    expect_command(_i ? "rank fire attackers=2 --dice 5,6,1 --rules own.json"
                      : "solve fire attackers=2 --dice 5,6,1 --rules own.json",
                   0, "loses 2");
}
END_TEST

static const struct said sayings[] = {
    {VOLLEY "range=80", 1, "out of range"},
    {VOLLEY "range=16", 0, "At range=17 there is no outcome"},
    {VOLLEY "range=8 --only scale", 0, "No single step"},
    {VOLLEY "range=8 --csv", 0,
     "\nfigure,casualty.unit,reading,figure,8,other,stand,resolved,12,8,"},
    {VOLLEY "range=8 --only weapons.rifld", 2, "Did you mean 'rifled'"},
    {VOLLEY "range=8 --only weapons,", 2, "unknown key"},
    {VOLLEY "range=8 --outcome defender_state", 2, "routed"},
    {VOLLEY "range=8 --finish", 2, "cannot be fought to a finish"},
    {VOLLEY, 2, "range: is missing"},
    {"rank 1863 melee attackers=9 defenders=4", 0, "rests on house values"},
    {"rank 1863 melee attackers=9 defenders=4 --strict", 3, "Give your own"},
    {"rank morschauser firefight attackers=1500 defenders=1500", 2, "does not simulate"},
    {"rank morschauser firefight attackers=220 defenders=220", 2, "--only"},
};

START_TEST(the_command_says_what_stands_in_the_way)
{
    expect_command(sayings[_i].arguments, sayings[_i].status, sayings[_i].words);
}
END_TEST

struct watcher {
    double done, stops_at;
};

static bool watch(void *context, double done)
{
    struct watcher *watcher = context;
    watcher->done = done;
    return done < watcher->stops_at;
}

static const char *const calls[] = {
    "{'call':'rank','ruleset':'morschauser','request':'firefight attackers=1 defenders=1'}",
    "{'call':'solve','ruleset':'morschauser','request':'firefight defenders=1','for':'attackers',"
    "'outcome':'attacker_wins','target':0.75}"};

START_TEST(a_call_tells_its_progress_and_can_be_cancelled)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    struct watcher watcher = {.stops_at = 0.25};
    ump_context_set_progress(context, watch, &watcher);
    json_t *reply = call_json(context, calls[_i]);
    assert_text(reply, "error.code", "cancelled");
    ck_assert_double_lt(watcher.done, 0.5);
    json_decref(reply);

    watcher.stops_at = 2;
    reply = call_json(context, calls[_i]);
    assert_number(reply, _i ? "tried.0.outcome" : "base.outcome", 5.0 / 11);
    ck_assert_double_eq(watcher.done, 1);
    ck_assert_ptr_null(json_at(reply, "warning"));
    json_decref(reply);

    reply = call_json(context, "{'call':'rank','ruleset':'tucker','request':'morale',"
                               "'seconds':1e-9,'simulate':5}");
    assert_contains(text_at(reply, "error.message"), "time ran out");
    assert_contains(text_at(reply, "warning"), "simulate");
    json_decref(reply);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, faces_and_counts_step_both_ways);
    tcase_add_test(tests, faces_at_the_top_of_the_die_grow_downwards);
    tcase_add_test(tests, a_fight_is_ranked_by_the_chance_of_winning);
    tcase_add_test(tests, switches_and_blocked_steps_are_reported);
    tcase_add_test(tests, own_rules_are_ranked_and_a_step_may_upset_their_script);
    tcase_add_loop_test(tests, a_ruleset_keeps_the_name_of_a_command, 0, 2);
    tcase_add_loop_test(tests, the_command_says_what_stands_in_the_way, 0, LENGTH(sayings));
    tcase_add_loop_test(tests, a_call_tells_its_progress_and_can_be_cancelled, 0, LENGTH(calls));
}
