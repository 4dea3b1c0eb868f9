/* What must hold of any action. This knows no ruleset: it starts from each action's example, and
 * varies the parameters that the action declares. */
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE = 1024, MOST_VALUES = 32, PAGE_WIDTH = 80 };
enum { EXAMPLE_TRIALS = 5000, TRIALS = 200, RULINGS_READ = 3 };

/* One action under the default rules or a shipped variant. The seeds are fixed, so a run that
 * passes always passes. */
struct walk {
    const char *id, *variant;
    const ump_rules *rules;
    const json_t *action;
    uint64_t seed;
    char line[LINE]; /* the request in hand */
};

/* Check's own assertions each write to a file, which is too slow for these loops. */
#define REQUIRE(walk, condition)                                                          \
    ((condition) ? (void)0                                                                \
                 : ck_abort_msg("%s %s (variant '%s'): not %s", (walk)->id, (walk)->line, \
                                (walk)->variant, #condition))

static bool is(const json_t *json, const char *path, const char *text)
{
    return strcmp(text_at(json, path), text) == 0;
}

static bool same_at(const json_t *a, const json_t *b, const char *path)
{
    return json_equal(json_at(a, path), json_at(b, path));
}

static void check_page(const struct walk *walk, char *text)
{
    REQUIRE(walk, text && *text);
    int column = 0;
    for (const char *at = text; at && *at; at++) {
        bool starts_character = (*at & 0xC0) != 0x80;
        column = *at == '\n' ? 0 : column + starts_character;
        if (column > PAGE_WIDTH)
            ck_abort_msg("%s %s is too wide:\n%.3000s", walk->id, walk->line, text);
    }
    ump_free(text);
}

static void check_working(const struct walk *walk, const json_t *ruling)
{
    const json_t *steps = json_at(ruling, "steps");
    bool has_house_step = false;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        REQUIRE(walk, !is(step, "text", ""));
        REQUIRE(walk, !is(step, "basis", "printed") || !is(step, "rule", ""));
        REQUIRE(walk, lists(ruling, "basis", text_at(step, "basis")));
        has_house_step |= is(step, "basis", "house");
    }
    bool rests_on_house = lists(ruling, "basis", "house");
    REQUIRE(walk, rests_on_house == (json_array_size(json_at(ruling, "house_values")) > 0));
    if (is(ruling, "status", "resolved")) {
        REQUIRE(walk, json_array_size(steps) > 0);
        REQUIRE(walk, rests_on_house == has_house_step);
    }
}

/* The verdict and the outcome must not depend on the working, nor on where the dice came from. */
static void check_ruling(struct walk *walk, const ump_request *request)
{
    enum { FULL, BARE, REPLAYED, RUNS };
    ump_ruling *rulings[RUNS] = {ump_ruling_new(UMP_WITH_WORKING, NULL), ump_ruling_new(0, NULL),
                                 ump_ruling_new(UMP_WITH_WORKING, NULL)};
    json_t *json[RUNS];
    walk->seed++;
    for (int i = 0; i < RUNS; i++) {
        size_t count = 0;
        const int *faces = i == REPLAYED ? ump_ruling_dice(rulings[FULL], &count) : NULL;
        ump_dice *dice =
            i == REPLAYED ? ump_dice_thrown(faces, count, NULL) : ump_dice_seeded(walk->seed, NULL);
        REQUIRE(walk, ump_resolve(walk->rules, request, dice, rulings[i], NULL) != UMP_FAILED);
        json[i] = take_json(ump_ruling_render(rulings[i], UMP_JSON, NULL));
        ump_dice_free(dice);
    }
    check_working(walk, json[FULL]);
    check_page(walk, ump_ruling_render(rulings[FULL], UMP_TEXT, NULL));

    REQUIRE(walk, same_at(json[FULL], json[BARE], "status"));
    REQUIRE(walk, same_at(json[FULL], json[BARE], "outcome"));
    REQUIRE(walk, same_at(json[FULL], json[BARE], "dice"));
    REQUIRE(walk, ump_ruling_basis(rulings[FULL]) == ump_ruling_basis(rulings[BARE]));
    json_object_del(json[FULL], "seed");
    REQUIRE(walk, json_equal(json[FULL], json[REPLAYED]));
    for (int i = 0; i < RUNS; i++) {
        json_decref(json[i]);
        ump_ruling_free(rulings[i]);
    }
}

static bool same_number(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* The row of the odds that holds this ruling's outcome, or their count if none does. */
static size_t find_outcome(const ump_odds *odds, const ump_ruling *ruling, int fields)
{
    size_t row = 0;
    for (; row < ump_odds_count(odds); row++) {
        int field = 0;
        while (field < fields &&
               same_number(ump_odds_number(odds, row, field), ump_ruling_number(ruling, field)))
            field++;
        if (field == fields)
            break;
    }
    return row;
}

/* By Chernoff's bound, sound dice fail this less than once in ten thousand million times. */
static bool is_plausible(int count, int trials, double chance)
{
    double seen = (double)count / trials;
    double p = fmin(chance, 1 - 1e-15);
    double divergence = (count > 0 ? seen * log(seen / p) : 0) +
                        (count < trials ? (1 - seen) * log((1 - seen) / (1 - p)) : 0);
    return trials * divergence < 24;
}

static void check_sample(struct walk *walk, const ump_request *request, const ump_odds *odds,
                         int trials)
{
    size_t rows = ump_odds_count(odds);
    int fields = (int)json_array_size(json_at(walk->action, "outcome"));
    int *counts = calloc(rows + 1, sizeof *counts);
    ump_dice *dice = ump_dice_seeded(++walk->seed, NULL);
    ump_ruling *ruling = ump_ruling_new(0, NULL);
    REQUIRE(walk, counts);
    for (int trial = 0; trial < trials; trial++) {
        REQUIRE(walk, ump_resolve(walk->rules, request, dice, ruling, NULL) == UMP_RESOLVED);
        REQUIRE(walk, (ump_ruling_basis(ruling) & ~ump_odds_basis(odds)) == 0);
        counts[find_outcome(odds, ruling, fields)]++;
    }
    REQUIRE(walk, counts[rows] == 0);

    /* The running totals catch a drift that is spread over many small outcomes. */
    int count_so_far = 0;
    double chance_so_far = 0;
    for (size_t row = 0; row < rows; row++) {
        double chance = ump_odds_probability(odds, row);
        count_so_far += counts[row];
        chance_so_far += chance;
        REQUIRE(walk, chance > 0);
        REQUIRE(walk, is_plausible(counts[row], trials, chance));
        REQUIRE(walk, is_plausible(count_so_far, trials, chance_so_far));
    }
    REQUIRE(walk, fabs(chance_so_far - 1) < 1e-12);
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    free(counts);
}

static void check_fractions(const struct walk *walk, const ump_odds *odds)
{
    json_t *json = take_json(ump_odds_render(odds, UMP_JSON, NULL));
    const json_t *rows = json_at(json, "outcomes");
    REQUIRE(walk, json_array_size(rows) == ump_odds_count(odds));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (!json_at(row, "fraction"))
            continue;
        char *end = NULL;
        double fraction = strtod(text_at(row, "fraction"), &end);
        fraction /= *end == '/' ? strtod(end + 1, NULL) : 1;
        REQUIRE(walk, fabs(fraction / number_at(row, "probability") - 1) < 1e-12);
    }
    json_decref(json);
}

static ump_status check_request(struct walk *walk, const ump_request *request, int trials)
{
    ump_error *error = NULL;
    ump_odds *odds = ump_odds_new(walk->rules, request, NULL, &error);
    ump_status status = ump_odds_status(odds);
    if (odds) {
        for (int i = 0; i < RULINGS_READ; i++)
            check_ruling(walk, request);
        check_page(walk, ump_odds_render(odds, UMP_TEXT, NULL));
        check_fractions(walk, odds);
    } else {
        /* Values that are each in range may still make no sense together. */
        REQUIRE(walk, ump_error_code(error) == UMP_ERROR_VALUE && *ump_error_where(error));
    }
    if (status == UMP_RESOLVED)
        check_sample(walk, request, odds, trials);
    ump_odds_free(odds);
    ump_error_free(error);
    return status;
}

struct values {
    int count;
    char text[MOST_VALUES][128];
};

static void add_value(struct values *values, const char *first, const char *second)
{
    if (values->count < MOST_VALUES)
        (void)snprintf(values->text[values->count++], sizeof *values->text, "%s%s%s", first,
                       second ? "+" : "", second ? second : "");
}

/* Every option, or a spread of numbers that are small enough for exact odds. */
static struct values values_of(const json_t *param)
{
    static const char *const numbers[] = {"-7", "-2", "-1", "0", "1", "2", "3", "5", "7", "13"};
    static const char *const distances[] = {"0", "0.5", "4", "7.5", "12", "19", "36", "61"};
    static const char *const hexes[] = {"0101", "2915", "2919", "2920", "3018"};
    struct values values = {0};
    const json_t *options = json_at(param, "options");
    for (size_t i = 0; i < json_array_size(options); i++) {
        const char *name = text_at(json_array_get(options, i), "name");
        add_value(&values, name, NULL);
        if (i > 0 && json_is_true(json_at(param, "list")))
            add_value(&values, text_at(json_array_get(options, i - 1), "name"), name);
    }
    if (is(param, "type", "flag")) {
        add_value(&values, "yes", NULL);
        add_value(&values, "no", NULL);
    } else if (is(param, "type", "hex")) {
        for (int i = 0; i < LENGTH(hexes); i++)
            add_value(&values, hexes[i], NULL);
    } else if (json_at(param, "min")) {
        bool is_distance = is(param, "type", "distance");
        for (int i = 0; i < (is_distance ? LENGTH(distances) : LENGTH(numbers)); i++) {
            const char *text = is_distance ? distances[i] : numbers[i];
            double number = strtod(text, NULL);
            if (number >= number_at(param, "min") && number <= number_at(param, "max"))
                add_value(&values, text, NULL);
        }
    }
    return values;
}

static ump_request *start_from_example(struct walk *walk)
{
    (void)snprintf(walk->line, LINE, "%s %s", text_at(walk->action, "name"),
                   text_at(walk->action, "example"));
    ump_request *request = ump_request_parse(walk->rules, walk->line, NULL);
    REQUIRE(walk, request);
    return request;
}

static void vary(struct walk *walk, ump_request *request, const json_t *param, const char *value)
{
    size_t length = strlen(walk->line);
    const char *name = text_at(param, "name");
    (void)snprintf(walk->line + length, LINE - length, ", then %s=%s", name, value);
    REQUIRE(walk, ump_request_set(request, name, value, NULL));
}

static void vary_one(struct walk *walk, const json_t *param)
{
    struct values values = values_of(param);
    REQUIRE(walk, values.count > 0 || json_at(param, "options"));
    for (int i = 0; i < values.count; i++) {
        ump_request *request = start_from_example(walk);
        vary(walk, request, param, values.text[i]);
        check_request(walk, request, TRIALS);
        ump_request_free(request);
    }
}

/* One pair of values for each pair of parameters, since all of them would take minutes. */
static void vary_two(struct walk *walk, const json_t *first, const json_t *second)
{
    struct values firsts = values_of(first);
    struct values seconds = values_of(second);
    if (!firsts.count || !seconds.count)
        return;
    uint64_t pick = ++walk->seed * 2654435761U >> 8;
    ump_request *request = start_from_example(walk);
    vary(walk, request, first, firsts.text[pick % firsts.count]);
    vary(walk, request, second, seconds.text[pick / MOST_VALUES % seconds.count]);
    check_request(walk, request, TRIALS);
    ump_request_free(request);
}

static void walk_action(struct walk *walk)
{
    ump_request *example = start_from_example(walk);
    REQUIRE(walk, check_request(walk, example, EXAMPLE_TRIALS) == UMP_RESOLVED);
    ump_request_free(example);

    const json_t *params = json_at(walk->action, "params");
    for (size_t i = 0; i < json_array_size(params); i++) {
        vary_one(walk, json_array_get(params, i));
        for (size_t j = 0; j < i && !*walk->variant; j++)
            vary_two(walk, json_array_get(params, j), json_array_get(params, i));
    }
}

static void walk_rules(const char *id, const char *variant, const ump_rules *rules)
{
    json_t *description = take_json(ump_rules_describe(rules, NULL, UMP_JSON, NULL));
    const json_t *actions = json_at(description, "actions");
    ck_assert_uint_gt(json_array_size(actions), 0);
    for (size_t i = 0; i < json_array_size(actions); i++)
        walk_action(&(struct walk){
            .id = id, .variant = variant, .rules = rules, .action = json_array_get(actions, i)});
    json_decref(description);
}

static json_t *list_rulesets(void)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    json_t *listing = take_json(ump_catalog_render(catalog, UMP_JSON, NULL));
    json_t *rulesets = json_incref(json_at(listing, "rulesets"));
    json_decref(listing);
    ump_catalog_free(catalog);
    return rulesets;
}

START_TEST(every_action_of_a_ruleset_is_sound)
{
    json_t *rulesets = list_rulesets();
    const char *id = text_at(json_array_get(rulesets, _i), "id");
    const json_t *variants = json_at(json_array_get(rulesets, _i), "variants");
    ump_rules *rules = open_rules(id);
    walk_rules(id, "", rules);
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const char *name = json_string_value(json_array_get(variants, i));
        ump_rules *varied = ump_rules_with_variant(rules, name, NULL, 0, NULL);
        walk_rules(id, name, varied);
        ump_rules_free(varied);
    }
    ump_rules_free(rules);
    json_decref(rulesets);
}
END_TEST

void add_tests(TCase *tests)
{
    json_t *rulesets = list_rulesets();
    int count = (int)json_array_size(rulesets);
    tcase_add_loop_test(tests, every_action_of_a_ruleset_is_sound, 0, count);
    json_decref(rulesets);
}
