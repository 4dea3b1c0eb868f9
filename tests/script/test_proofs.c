/* Two actions of the built-in rulesets are written again as scripts, in the files beside this one.
 * Each must agree with its C in every situation, under every setting. */
#include "support.h"
#include "throws.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SETTINGS = 40, SITUATIONS = 25, THROWS = 4, FACES = 12, LONGEST = 512 };

/* A key and its values, between spaces. One is drawn, and "-" leaves the key out. */
struct draw {
    const char *key, *values;
};

struct proof {
    const char *ruleset, *action, *variant;
    const struct draw *settings, *params;
    const char *fields[2];
};

static const struct draw tucker_settings[] = {
    {"stand.figures", "- 2 4"},
    {"casualty.unit", "- stand"},
    {"long_range.musket", "- -1 -2"},
    {"morale.routed_up_to", "- 1 3"},
    {"morale.disorganized_up_to", "- 1 4"},
    {"casualties.low.up_to", "- 1 5"},
    {"casualties.high.up_to", "- - 5"},
    {"casualties.high.lost", "- 3"},
    {"conditions.routed.fights", "- yes"},
    {NULL, NULL},
};

/* No strength is more than its stands can hold, which would be bad input. */
static const struct draw tucker_params[] = {
    {"weapon", "carbine smoothbore rifled rifled"},
    {"attackers", "3 4 5 8"},
    {"range", "1 3 3.5 5 6 8 8.5 10 16 17"},
    {"modifier", "- - -3 -1 1 4"},
    {"attacker_state", "- - - disorganized routed"},
    {"morale", "- yes"},
    {"defender_morale", "- -2 1"},
    {"defenders", "- 2 4"},
    {"attacker_strength", "- - 1 4 5"},
    {"defender_strength", "- - 1 3"},
    {"attacker_figures", "- 2 5"},
    {"defender_figures", "- 2 5"},
    {NULL, NULL},
};

static const struct draw morschauser_settings[] = {
    {"melee.order", "- simultaneous"}, {"melee.bonuses", "- natural-one natural exact"},
    {"melee.support", "- 2 -1"},       {"melee.most_supports", "- 2"},
    {"melee.charge", "- 2"},           {"melee.defender_kills_on", "- 5 8"},
    {"melee.surrenders_on", "- 0 2"},  {NULL, NULL},
};

#define UNITS "line-infantry line-infantry light-infantry light-cavalry line-cavalry field-gun"

static const struct draw morschauser_params[] = {
    {"attacker", UNITS},
    {"defender", UNITS},
    {"attacker_supports", "- - 1 2 3"},
    {"defender_supports", "- - - 1 2 4"},
    {"charging", "- yes"},
    {"square", "- - - yes"},
    {"attacker_blocked", "- yes"},
    {"defender_blocked", "- yes"},
    {"attacker_modifier", "- - -2 1"},
    {"defender_modifier", "- - -1 2"},
    {NULL, NULL},
};

static const struct proof proofs[] = {
    {"tucker",
     "fire",
     SOURCE_DIR "/tests/script/tucker_fire.json",
     tucker_settings,
     tucker_params,
     {"defender_losses", "defender_state"}},
    {"morschauser",
     "melee",
     SOURCE_DIR "/tests/script/morschauser_melee.json",
     morschauser_settings,
     morschauser_params,
     {"attacker_state", "defender_state"}},
};

/* False if the key is to be left out. */
static bool draw_value(uint64_t *seed, const char *values, char value[LONGEST])
{
    int count = 1;
    for (const char *at = values; *at; at++)
        count += *at == ' ';
    for (int skipped = random_between(seed, 0, count - 1); skipped > 0; skipped--)
        values += strcspn(values, " ") + 1;
    (void)snprintf(value, LONGEST, "%.*s", (int)strcspn(values, " "), values);
    return strcmp(value, "-") != 0;
}

static void check_no_error(const ump_error *error)
{
    if (error)
        ck_abort_msg("%s: %s", ump_error_where(error), ump_error_message(error));
}

static ump_rules *draw_rules(uint64_t *seed, const struct proof *proof)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_catalog_allow_scripts(catalog);
    ump_rules *rules = ump_rules_new(catalog, proof->ruleset, &error);
    ump_catalog_free(catalog);
    for (const struct draw *setting = proof->settings; setting->key; setting++) {
        char value[LONGEST];
        if (!draw_value(seed, setting->values, value))
            continue;
        ump_rules *changed = ump_rules_with_setting(rules, setting->key, value, &error);
        ump_rules_free(rules);
        rules = changed;
        check_no_error(error);
    }
    return rules;
}

static void draw_request(uint64_t *seed, const struct proof *proof, char line[LONGEST])
{
    int length = snprintf(line, LONGEST, "%s", proof->action);
    for (const struct draw *param = proof->params; param->key; param++) {
        char value[LONGEST];
        if (draw_value(seed, param->values, value))
            length +=
                snprintf(line + length, (size_t)(LONGEST - length), " %s=%s", param->key, value);
        ck_assert_int_lt(length, LONGEST);
    }
}

/* Tucker's C gives no state unless morale is asked for. A script's state is then "holds". */
static bool same_outcome(const struct proof *proof, const json_t *native, const json_t *scripted)
{
    for (int i = 0; i < LENGTH(proof->fields); i++) {
        const json_t *expected = json_at(native, proof->fields[i]);
        if (!expected ? strcmp(text_at(scripted, proof->fields[i]), "holds") != 0
                      : !json_equal(expected, json_at(scripted, proof->fields[i])))
            return false;
    }
    return true;
}

static void check_same_status(const json_t *native, const json_t *scripted, const char *line)
{
    const char *status = text_at(native, "status");
    if (strcmp(status, "error") == 0 || strcmp(status, text_at(scripted, "status")) != 0)
        ck_abort_msg("%s:\n%.1500s\n%.1500s", line, json_dumps(native, 0), json_dumps(scripted, 0));
}

/* False if the rules forbid it. */
static bool compare_odds(const struct proof *proof, ump_rules *const rules[2], const char *line)
{
    json_t *native = odds_json(rules[0], line, NULL);
    json_t *scripted = odds_json(rules[1], line, NULL);
    check_same_status(native, scripted, line);
    size_t count = json_array_size(json_at(native, "outcomes"));
    ck_assert_msg(count == json_array_size(json_at(scripted, "outcomes")), "%s", line);
    for (size_t i = 0; i < count; i++) {
        const json_t *expected = json_array_get(json_at(native, "outcomes"), i);
        const json_t *found = json_array_get(json_at(scripted, "outcomes"), i);
        if (!same_outcome(proof, json_at(expected, "outcome"), json_at(found, "outcome")) ||
            fabs(number_at(expected, "probability") - number_at(found, "probability")) > 1e-14)
            ck_abort_msg("%s:\n%s\n%s", line, json_dumps(expected, 0), json_dumps(found, 0));
    }
    json_decref(native);
    json_decref(scripted);
    return count > 0;
}

static void compare_rulings(uint64_t *seed, const struct proof *proof, ump_rules *const rules[2],
                            const char *line)
{
    char faces[FACES + 1] = "";
    for (int i = 0; i < FACES; i++)
        faces[i] = (char)('0' + random_between(seed, 1, 6));
    json_t *native = ruling_json(rules[0], line, faces);
    json_t *scripted = ruling_json(rules[1], line, faces);
    check_same_status(native, scripted, line);
    ck_assert_msg(same_outcome(proof, json_at(native, "outcome"), json_at(scripted, "outcome")) &&
                      json_equal(json_at(native, "dice"), json_at(scripted, "dice")),
                  "%s --dice %s: '%s', but the script gives '%s'", line, faces,
                  text_at(native, "verdict"), text_at(scripted, "verdict"));
    /* The wording differs, which shows that the script ruled and not the C. */
    ck_assert(!json_equal(json_at(native, "steps"), json_at(scripted, "steps")));
    json_decref(native);
    json_decref(scripted);
}

START_TEST(a_script_agrees_with_the_c)
{
    const struct proof *proof = &proofs[_i];
    uint64_t seed = 1;
    int allowed = 0;
    for (int i = 0; i < SETTINGS; i++) {
        ump_error *error = NULL;
        ump_rules *rules[2] = {draw_rules(&seed, proof)};
        rules[1] = ump_rules_with_variant(rules[0], proof->variant, NULL, 0, &error);
        check_no_error(error);
        for (int j = 0; j < SITUATIONS; j++) {
            char line[LONGEST];
            draw_request(&seed, proof, line);
            if (!compare_odds(proof, rules, line))
                continue;
            allowed++;
            for (int k = 0; k < THROWS; k++)
                compare_rulings(&seed, proof, rules, line);
        }
        ump_rules_free(rules[0]);
        ump_rules_free(rules[1]);
    }
    const int tried = SETTINGS * SITUATIONS;
    ck_assert_int_gt(allowed, tried / 3);
    ck_assert_int_lt(allowed, tried);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_script_agrees_with_the_c, 0, LENGTH(proofs));
}
