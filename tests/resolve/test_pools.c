/* Pools, chains and symbols, against brute force over every face. */
#include "throws.h"

enum { CASES = 150 };

static ump_pool_rule pools[9];
static int dice, cap;
static bool into_field;

static ump_next count_pool(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    (void)sides;
    if (into_field)
        ump_count_into(turn, &out->other, cap, dice, pools);
    else
        out->other = ump_min(ump_count(turn, dice, pools), cap);
    return UMP_DONE;
}

static int worth_of(const ump_pool_rule *pool, int face)
{
    int total = face + pool->each.modifier;
    int worth = total >= pool->needs;
    if (pool->counting != UMP_OR_MORE)
        worth = pool->counting == UMP_PIPS ? ump_max(total, 0) : total <= pool->needs;
    if (face == pool->natural_failure)
        return 0;
    return face == pool->natural_success && !worth ? 1 : worth;
}

static bool is_rerolled(const ump_pool_rule *pool, int face)
{
    return (pool->rerolls == UMP_REROLL_ONES && face == 1) ||
           (pool->rerolls == UMP_REROLL_FAILURES && !worth_of(pool, face)) ||
           (pool->rerolls == UMP_REROLL_SUCCESSES && worth_of(pool, face));
}

static struct thrown by_the_rule(const int *faces, size_t count)
{
    const int *face = faces;
    int left = dice;
    for (const ump_pool_rule *pool = pools; pool; pool = pool->then) {
        const int *again = face + left;
        int total = 0;
        for (; left > 0; left--, face++) {
            int worth = worth_of(pool, is_rerolled(pool, *face) ? *again++ : *face);
            total += pool->counts_failures ? !worth : worth;
        }
        face = again;
        left = total;
    }
    return (struct thrown){.other = face == faces + count ? ump_min(left, cap) : UMP_UNSET};
}

START_TEST(a_chain_agrees_with_every_face)
{
    static const char *const kinds[] = {"d2", "d3", "d{1,1,4}", NULL};
    uint64_t seed = (uint64_t)_i;
    int length = 1 + _i % 3;
    dice = random_between(&seed, length == 1 ? 0 : 1, 4 - length);
    cap = random_between(&seed, 1, 5);
    into_field = _i % 2;
    for (int i = 0; i < length; i++) {
        ump_pool_rule *pool = &pools[i];
        *pool = (ump_pool_rule){.each.name = "Pool", .then = i + 1 < length ? pool + 1 : NULL};
        pool->each.dice = kinds[random_between(&seed, 0, length == 2 ? 2 : 3)];
        pool->each.modifier = random_between(&seed, -1, 1);
        pool->needs = random_between(&seed, 1, 3);
        pool->counting =
            (ump_counting)random_between(&seed, 0, pool->then ? UMP_OR_LESS : UMP_PIPS);
        pool->rerolls = (ump_rerolls)random_between(&seed, 0, UMP_REROLL_SUCCESSES);
        int naturals[] = {0, 1, pool->each.dice == kinds[2] ? 4 : 2};
        pool->natural_success = naturals[random_between(&seed, 0, 2)];
        pool->natural_failure = random_between(&seed, 0, pool->natural_success != 1);
        pool->counts_failures = !random_between(&seed, 0, 2);
    }
    expect_odds_of_every_face(count_pool, by_the_rule);
}
END_TEST

START_TEST(a_die_that_scores_several_throws_as_many)
{
    pools[0] = (ump_pool_rule){{.dice = "d3"}, .counting = UMP_PIPS, .then = &pools[1]};
    pools[1] = (ump_pool_rule){{.dice = "d3"}, .needs = 3, .counts_failures = true};
    dice = 2;
    cap = UMP_NO_CAP;
    expect_odds_of_every_face(count_pool, by_the_rule);
}
END_TEST

static void hit_and_save(int count)
{
    pools[0] = (ump_pool_rule){{.name = "To hit", .by = "the attacker"},
                               .needs = 4,
                               .rerolls = UMP_REROLL_ONES,
                               .then = &pools[1]};
    pools[1] = (ump_pool_rule){
        {.name = "Saves", .by = "the defender"}, .needs = 5, .counts_failures = true};
    dice = count;
    cap = UMP_NO_CAP;
    into_field = true;
}

/* A die hits 1/2 + 1/12 of the time, and 2/3 of the hits are not saved. */
START_TEST(forty_dice_with_rerolls_and_saves_have_the_known_mean)
{
    hit_and_save(40);
    const ump_rules *rules = rules_that_run(count_pool);
    json_t *exact = odds_json(rules, "try", NULL);
    json_t *tried =
        odds_json(rules, "try", &(ump_odds_options){sizeof(ump_odds_options), .trials = 20000});
    ck_assert_double_eq_tol(number_at(exact, "mean.other"), 140.0 / 9, 1e-12);
    ck_assert_double_eq_tol(number_at(tried, "mean.other"), 140.0 / 9, 0.1);
    json_decref(exact);
    json_decref(tried);
}
END_TEST

static const struct {
    const char *faces, *path, *says;
} chain_replies[] = {
    {"", "verdict", "To hit: throw 3 dice for the attacker"},
    {"141", "verdict", "To hit: throw 2 dice again for the attacker"},
    {"141 62", "verdict", "Saves: throw 2 dice for the defender"},
    {"141 62 54", "steps.0.text", "To hit: the attacker throws 1, 4, 1, needing 4 or more"},
    {"141 62 54", "steps.1.text", "To hit: the attacker throws ones again: 6, 2. 2 succeed"},
    {"141 62 54", "steps.2.text", "Saves: the defender throws 5, 4, needing 5 or more. 1 fails"}};

START_TEST(a_chain_is_thrown_and_told_pool_by_pool)
{
    hit_and_save(3);
    json_t *ruling = try_with(count_pool, chain_replies[_i].faces);
    ck_assert_str_eq(text_at(ruling, chain_replies[_i].path), chain_replies[_i].says);
    json_decref(ruling);
}
END_TEST

static const char battle_die[] = "d{hit, hit, hit&hit, flag&hit, flag, blank}";

static ump_next count_symbols(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    static const char *const symbols[] = {"hit", "flag", NULL};
    const ump_throw each = {.name = "Battle dice", .by = "the attacker", .dice = battle_die};
    int counts[2];
    (void)sides;
    ump_count_symbols(turn, dice, &each, symbols, counts);
    out->defender_losses = counts[0];
    out->other = counts[1];
    out->attacker_losses = ump_count(turn, 1, &(ump_pool_rule){each, .symbol = "hit"});
    return UMP_DONE;
}

static struct thrown symbols_by_the_rule(const int *faces, size_t count)
{
    static const int hits[] = {0, 1, 1, 2, 1, 0, 0};
    struct thrown out = {.attacker_losses = hits[faces[count - 1]]};
    for (int i = 0; i < dice; i++) {
        out.defender_losses += hits[faces[i]];
        out.other += faces[i] == 4 || faces[i] == 5;
    }
    return out;
}

START_TEST(symbols_agree_with_every_face)
{
    dice = _i;
    expect_odds_of_every_face(count_symbols, symbols_by_the_rule);
}
END_TEST

static const struct {
    const char *faces, *path, *says;
} symbol_replies[] = {
    {"Hit&Hit flag 4 b", "steps.0.text",
     "throws hit&hit, flag, flag&hit. That makes 3 of hit, 2 of flag"},
    {"", "verdict", "(faces hit, hit&hit, flag&hit, flag or blank)"},
    {"hit, sword", "error.message", "die 2 shows 'sword', but its faces are hit, hit&hit"},
    {"hit+flag, hit & flag f +h b", "steps.0.text", "throws flag&hit, flag&hit, flag&hit."},
    {"hit& hit 1+5 b", "steps.0.text", "throws hit&hit, hit, flag."},
    {"flag + flag", "error.message", "shows 'flag + flag'"},
    {"hit&", "error.message", "shows 'hit&'"},
    {"fl", "error.message", "shows 'fl'"}};

START_TEST(a_symbol_is_given_by_its_name_or_its_side)
{
    dice = 3;
    json_t *ruling = try_with(count_symbols, symbol_replies[_i].faces);
    assert_contains(text_at(ruling, symbol_replies[_i].path), symbol_replies[_i].says);
    json_decref(ruling);
}
END_TEST

static const ump_scores ten_each = {{0, 10, 10, 10, 10, 10, 11}};
static const ump_pool_rule tens = {.scores = &ten_each};

static const struct {
    ump_pool_rule pool;
    const char *says;
} slips[] = {
    {{.each.dice = "2d6"}, "single dice"},
    {{.each.dice = battle_die}, "names no symbol"},
    {{.each.dice = battle_die, .symbol = "hti"}, "'hti' on a die whose faces are hit,"},
    {{.symbol = "hit"}, "faces are 1 to 6"},
    {{.each.dice = "d8", .scores = &ten_each}, "faces 1 to 6"},
    {{.scores = &ten_each, .then = &tens}, "outside 0 to 100"},
    {{.each.name = "Saves", .natural_success = 7}, "'Saves', natural_success needs a face of 7"},
    {{.each.dice = "dAv", .natural_failure = 1}, "faces are 2, 3, 4 or 5"},
    {{.each.dice = "dAv", .rerolls = UMP_REROLL_ONES}, "UMP_REROLL_ONES needs"},
    {{.each.dice = battle_die, .symbol = "hit", .natural_success = 1}, "needs a face"},
    {{.natural_success = 6, .natural_failure = 6}, "is both"},
    {{.then = pools}, "more than 8 pools"}};

START_TEST(a_pool_that_makes_no_sense_is_the_rulesets_fault)
{
    pools[0] = slips[_i].pool;
    json_t *ruling = try_with(count_pool, "1");
    assert_contains(text_at(ruling, "error.message"), slips[_i].says);
    json_decref(ruling);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_chain_agrees_with_every_face, 0, CASES);
    tcase_add_test(tests, a_die_that_scores_several_throws_as_many);
    tcase_add_test(tests, forty_dice_with_rerolls_and_saves_have_the_known_mean);
    tcase_add_loop_test(tests, a_chain_is_thrown_and_told_pool_by_pool, 0, LENGTH(chain_replies));
    tcase_add_loop_test(tests, symbols_agree_with_every_face, 0, 6);
    tcase_add_loop_test(tests, a_symbol_is_given_by_its_name_or_its_side, 0,
                        LENGTH(symbol_replies));
    tcase_add_loop_test(tests, a_pool_that_makes_no_sense_is_the_rulesets_fault, 0, LENGTH(slips));
}
