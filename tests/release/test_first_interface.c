/* A ruleset as release 1.0 had them written: unnamed dice, and a stage for each step. */
#include "support.h"

#include <umpire/ruleset.h>

UMP_FIGURES(figures, hit_on);
UMP_RECORD(volley, attackers);
UMP_RECORD(effect, defender_losses, shaken, fired);

static ump_next fire(ump_turn *turn, const struct figures *figures, const struct volley *volley,
                     struct effect *out)
{
    ump_scores hits = ump_scores_from(ump_figure(turn, figures->hit_on));
    if (!out->fired) {
        int ready = ump_pool(turn, volley->attackers, &hits, "the loaders");
        ump_tally(turn, &out->defender_losses, UMP_NO_CAP, ready, &hits, "the firer");
        out->fired = true;
        return UMP_AGAIN;
    }
    int faces[2];
    ump_roll_each(turn, 2, faces, "the target");
    if (faces[0] == faces[1])
        return UMP_AGAIN;
    out->shaken = faces[0] > faces[1] && ump_roll(turn, "the target") <= out->defender_losses;
    return UMP_DONE;
}

UMP_ACTION(fire_action, "fire", fire, volley, effect);

static const ump_file files[] = {
    {"rules.json",
     "{\"format\": 1, \"figures\": {\"hit_on\": {\"value\": 4, \"basis\": \"printed\","
     " \"rule\": \"1\"}}, \"actions\": {\"fire\": {\"params\": {\"attackers\": {}},"
     " \"outcome\": {\"defender_losses\": {}, \"shaken\": {}}, \"keeps\": [\"fired\"]}}}"},
    {NULL, NULL}};
static const ump_action *const actions[] = {&fire_action, NULL};
static const ump_ruleset ruleset = {sizeof ruleset, 1,       "first", files,
                                    figures_names,  actions, NULL};

/* One die kills 1 time in 4. The target then loses half the contests, and throws a 1 in a sixth. */
START_TEST(it_loads_and_rules_and_has_exact_odds)
{
    ump_catalog *catalog = ump_catalog_new(NULL);
    ck_assert(ump_catalog_add(catalog, &ruleset, NULL));
    ump_rules *rules = ump_rules_new(catalog, "first", NULL);
    json_t *odds = odds_json(rules, "fire attackers=1", NULL);
    ck_assert_str_eq(text_at(odds, "outcomes.2.fraction"), "1/48");
    json_t *ruling = ruling_json(rules, "fire attackers=2", "4,1, 6, 3,3, 5,2, 1");
    ck_assert_double_eq(number_at(ruling, "outcome.shaken"), 1);
    json_t *stopped = ruling_json(rules, "fire attackers=2", "4,1");
    ck_assert_str_eq(text_at(stopped, "needs.for"), "the firer");
    ck_assert_str_eq(text_at(stopped, "needs.throw"), "fire");
    json_decref(odds);
    json_decref(ruling);
    json_decref(stopped);
    ump_rules_free(rules);
    ump_catalog_free(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_loads_and_rules_and_has_exact_odds);
}
