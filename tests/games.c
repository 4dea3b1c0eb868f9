#include "games.h"

#include "mutants/mutant.h"

#include <stdio.h>
#include <stdlib.h>

static ump_rules *open_changed(void *change, const char *id, ump_error **error)
{
    ump_rules *base = open_rules(id);
    if (!change)
        return base;
    char key[128];
    const char *value = strchr(change, '=');
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(change, "="), (const char *)change);
    ump_rules *rules = value ? ump_rules_with_setting(base, key, value + 1, error)
                             : ump_rules_with_variant(base, key, NULL, 0, error);
    ump_rules_free(base);
    return rules;
}

ump_game *start_game(const char *scenario, const char *change)
{
    char *text = strdup(scenario);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    ump_error *error = NULL;
    ump_catalog *catalog = open_catalog();
    ump_game_options options = {.size = sizeof options,
                                .scenario = "scenario",
                                .text = text,
                                .text_size = strlen(text),
                                .open_rules = open_changed,
                                .context = (void *)change};
    ump_game *game = ump_game_new(catalog, &options, &error);
    ck_assert_msg(game, "%s", ump_error_render(error, UMP_TEXT));
    ump_catalog_free(catalog);
    free(text);
    return game;
}

json_t *order_json(ump_game *game, const char *order, const char *faces)
{
    ump_error *error = NULL;
    ump_dice *dice = faces ? ump_dice_parse(faces, &error) : NULL;
    ump_report *report = ump_game_order(game, order, dice, &error);
    json_t *reply = take_json(report ? ump_report_render(report, UMP_JSON, NULL)
                                     : ump_error_render(error, UMP_JSON));
    ump_report_free(report);
    ump_dice_free(dice);
    ump_error_free(error);
    return reply;
}

void expect_order(ump_game *game, const char *order, const char *faces, const char *status,
                  const char *says)
{
    size_t length = strlen(ump_game_journal(game));
    json_t *reply = order_json(game, order, faces);
    char *text = json_dumps(reply, 0);
    bool resolved = strcmp(status, "resolved") == 0;
    ck_assert_msg(strcmp(text_at(reply, "status"), status) == 0, "'%s' is not %s: %.1500s", order,
                  status, text);
    ck_assert_msg(!says || strstr(text, says), "'%s' does not say '%s': %.1500s", order, says,
                  text);
    ck_assert_msg(!resolved || !json_at(reply, "unused_dice"), "'%s' leaves dice unused: %.1500s",
                  order, text);
    ck_assert(resolved == (strlen(ump_game_journal(game)) > length));
    free(text);
    json_decref(reply);
}

void expect_cited(ump_game *game, const char *order, const char *faces, const char *says,
                  const char *rule, const char *basis)
{
    json_t *reply = order_json(game, order, faces);
    json_t *steps = json_at(reply, "steps");
    json_t *step = NULL;
    for (size_t i = 0; !step && i < json_array_size(steps); i++)
        if (strstr(text_at(json_array_get(steps, i), "text"), says))
            step = json_array_get(steps, i);
    char *text = json_dumps(step ? step : reply, 0);
    ck_assert_msg(step, "'%s' has no step that says '%s': %.1500s", order, says, text);
    ck_assert_msg(strcmp(text_at(step, "rule"), rule) == 0 &&
                      strcmp(text_at(step, "basis"), basis) == 0,
                  "'%s' should cite '%s' as %s: %s", order, rule, basis, text);
    free(text);
    json_decref(reply);
}

static void write_value(json_t *value, char *text, size_t size)
{
    if (json_is_number(value))
        (void)snprintf(text, size, "%g", json_number_value(value));
    else if (json_is_boolean(value))
        (void)snprintf(text, size, "%s", json_is_true(value) ? "yes" : "no");
    else
        (void)snprintf(text, size, "%s", json_is_string(value) ? json_string_value(value) : "none");
}

void expect_values(const ump_game *game, const char *unit, const char *values)
{
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *units = json_at(shown, "units");
    json_t *found = unit ? NULL : json_at(shown, "game");
    for (size_t i = 0; unit && i < json_array_size(units); i++)
        if (strcmp(text_at(json_array_get(units, i), "name"), unit) == 0)
            found = json_array_get(units, i);
    ck_assert_msg(found, "there is no unit '%s'", unit);

    char key[64];
    char wanted[64];
    for (int length = 0; sscanf(values, " %63[^=]=%63s%n", key, wanted, &length) == 2;
         values += length) {
        char actual[64];
        write_value(json_object_get(found, key), actual, sizeof actual);
        ck_assert_msg(strcmp(actual, wanted) == 0, "%s has %s=%s, not %s", unit ? unit : "the game",
                      key, actual, wanted);
    }
    ck_assert_str_eq(values, "");
    json_decref(shown);
}

json_t *shipped_scenario(const char *name)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = ump_game_new(
        catalog, &(ump_game_options){sizeof(ump_game_options), .scenario = name}, NULL);
    json_t *header = parse_json(ump_game_journal(game));
    json_t *scenario = json_incref(json_at(header, "scenario"));
    json_object_del(scenario, "about");
    json_object_del(scenario, "name");
    json_decref(header);
    ump_game_free(game);
    ump_catalog_free(catalog);
    return scenario;
}

void take_away_the_board(json_t *scenario)
{
    const char *const of_boards[] = {"at", "facing", "width", "depth"};
    json_t *units = json_at(scenario, "units");
    json_object_del(scenario, "board");
    for (size_t i = 0; i < json_array_size(units); i++)
        for (int key = 0; key < LENGTH(of_boards); key++)
            json_object_del(json_array_get(units, i), of_boards[key]);
}

static void expect_in(char *rendering, const char *words, bool is_there)
{
    ck_assert_ptr_nonnull(rendering);
    ck_assert_msg(!strstr(rendering, words) != is_there, "'%s' is %s:\n%.2500s", words,
                  is_there ? "not in" : "in", rendering);
    ump_free(rendering);
}

void expect_seen(const ump_game *game, const char *side, const char *words)
{
    expect_in(ump_game_render_view(game, side, UMP_TEXT, NULL), words, true);
}

void expect_unseen(const ump_game *game, const char *side, const char *words)
{
    static const ump_format formats[] = {UMP_TEXT, UMP_JSON, UMP_CSV, UMP_HTML};
    for (int i = 0; i < LENGTH(formats); i++) {
        expect_in(ump_game_render_view(game, side, formats[i], NULL), words, false);
        expect_in(ump_game_render_view_report(game, side, formats[i], NULL), words, false);
    }
}

void expect_reported(const ump_game *game, const char *side, const char *words)
{
    expect_in(ump_game_render_view_report(game, side, UMP_CSV, NULL), words, true);
}
