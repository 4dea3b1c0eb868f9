/* Whatever the umpire sets, and however he changes or hides the armies, the game has a way on: what
 * is listed as due can be done, the phase can then end, and automatic play carries on. UMPIRE_SEEDS
 * asks for more games than usual. */
#include "games.h"

#include "dice/generator.h"

#include <stdio.h>
#include <stdlib.h>

enum { USUAL_SEEDS = 6, ROUNDS = 25, MOST_DUE = 200, LONGEST = 400 };

static const char *const scenarios[] = {"tollhouse-road", "churchyard-wall", "hedgerow",
                                        "tanyard-ridge", "millers-run"};

struct trial {
    ump_game *game;
    ump_generator random;
    json_t *unit_settings, *game_settings; /* for each key, a list of values */
    bool has_board;
    char name[64];
};

static size_t below(struct trial *trial, size_t count)
{
    return ump_generator_below(&trial->random, (uint32_t)count);
}

static json_t *position(const struct trial *trial)
{
    return take_json(ump_game_render(trial->game, UMP_JSON, NULL));
}

static void give_up(const struct trial *trial, const char *why, json_t *reply)
{
    char path[LONGEST];
    const char *folder = getenv("UMPIRE_KEEP_IN");
    (void)snprintf(path, sizeof path, "%s/%s.jsonl", folder ? folder : ".", trial->name);
    scratch_file(path, ump_game_journal(trial->game));
    json_t *says = json_at(reply, "verdict") ? json_at(reply, "verdict") : json_at(reply, "errors");
    ck_abort_msg("%s: %s: %.600s. UMPIRE_KEEP_IN=FOLDER keeps the journal", trial->name, why,
                 json_dumps(says, JSON_ENCODE_ANY));
}

static void note_settings(json_t *settings, json_t *values)
{
    for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
        json_t *value = json_object_iter_value(at);
        char *written = json_dumps(value, JSON_ENCODE_ANY);
        char setting[LONGEST];
        (void)snprintf(setting, sizeof setting, "%s",
                       json_is_null(value)     ? "none"
                       : json_is_string(value) ? json_string_value(value)
                                               : written);
        const char *key = json_object_iter_key(at);
        if (!json_object_get(settings, key))
            json_object_set_new(settings, key, json_array());
        json_array_append_new(json_object_get(settings, key), json_string(setting));
        free(written);
    }
}

/* The umpire sets values that some unit had in a whole game, and any state. */
static void learn_settings(struct trial *trial, const char *scenario)
{
    ump_game *game = start_game(scenario, NULL);
    ump_report_free(ump_game_auto(game, 0, NULL));
    char *journal = strdup(ump_game_journal(game));
    trial->unit_settings = parse_json(
        "{\"state\": [\"holds\", \"retreats\", \"disorganized\", \"routed\", \"surrenders\"]}");
    trial->game_settings = json_object();
    for (char *text = strtok(journal, "\n"); text; text = strtok(NULL, "\n")) {
        json_t *line = parse_json(text);
        json_t *units = json_at(line, "effects.units");
        for (void *at = json_object_iter(units); at; at = json_object_iter_next(units, at))
            note_settings(trial->unit_settings, json_object_iter_value(at));
        for (size_t i = 0; i < json_array_size(json_at(line, "scenario.units")); i++)
            note_settings(trial->unit_settings, json_array_get(json_at(line, "scenario.units"), i));
        note_settings(trial->game_settings, json_at(line, "effects.game"));
        json_decref(line);
    }
    json_object_del(trial->unit_settings, "name");
    json_object_del(trial->unit_settings, "side");
    json_object_del(trial->unit_settings, "note");
    json_object_del(trial->game_settings, "winner");
    json_object_del(trial->game_settings, "turn");
    free(journal);
    ump_game_free(game);
}

static const char *any_key(struct trial *trial, json_t *settings)
{
    void *at = json_object_iter(settings);
    for (size_t skipped = below(trial, json_object_size(settings)); skipped; skipped--)
        at = json_object_iter_next(settings, at);
    return json_object_iter_key(at);
}

static const char *any_value(struct trial *trial, json_t *settings, const char *key)
{
    json_t *values = json_object_get(settings, key);
    return json_string_value(json_array_get(values, below(trial, json_array_size(values))));
}

/* A setting that is refused does no harm, so its reply is not looked at. */
static void meddle(struct trial *trial)
{
    json_t *shown = position(trial);
    json_t *units = json_at(shown, "units");
    const char *unit = text_at(json_array_get(units, below(trial, json_array_size(units))), "name");
    size_t kind = below(trial, 10);
    json_t *settings = kind == 0 ? trial->game_settings : trial->unit_settings;
    const char *key = kind == 1 ? "state" : kind == 2 ? "at" : any_key(trial, settings);
    char order[LONGEST];
    if (kind == 0)
        (void)snprintf(order, sizeof order, "set \"%s=%s\"", key, any_value(trial, settings, key));
    else if (kind == 3)
        (void)snprintf(order, sizeof order, "set \"%s\" at=none", unit);
    else if (kind == 4)
        (void)snprintf(order, sizeof order, "loss \"%s\" 1", unit);
    else
        (void)snprintf(order, sizeof order, "set \"%s\" \"%s=%s\"", unit, key,
                       any_value(trial, settings, key));
    json_decref(order_json(trial->game, order, NULL));
    json_decref(shown);
}

/* Both sides' views are made too, since nothing else here would look at them. */
static void hide_or_reveal(struct trial *trial)
{
    static const char *const orders[][2] = {{"hide", ""}, {"hide", "marker"}, {"reveal", ""}};
    json_t *shown = position(trial);
    json_t *units = json_at(shown, "units");
    json_t *unit = json_array_get(units, below(trial, json_array_size(units)));
    size_t kind = below(trial, LENGTH(orders) + 1);
    char order[LONGEST];
    if (kind < LENGTH(orders))
        (void)snprintf(order, sizeof order, "%s \"%s\" %s", orders[kind][0], text_at(unit, "name"),
                       orders[kind][1]);
    else
        (void)snprintf(order, sizeof order, "add Decoy-%zu \"side=%s\" hidden=dummy at=%s",
                       below(trial, 4), text_at(unit, "side"),
                       trial->has_board ? any_value(trial, trial->unit_settings, "at") : "none");
    json_decref(order_json(trial->game, order, NULL));
    const char *side = text_at(shown, below(trial, 2) ? "sides.0" : "sides.1");
    json_decref(take_json(ump_game_render_view(trial->game, side, UMP_JSON, NULL)));
    if (below(trial, 8) == 0)
        json_decref(take_json(ump_game_render_view_report(trial->game, side, UMP_JSON, NULL)));
    json_decref(shown);
}

static bool has_status(json_t *reply, const char *status)
{
    return strcmp(text_at(reply, "status"), status) == 0;
}

static json_int_t strength_of_all(json_t *shown)
{
    json_int_t strength = 0;
    for (size_t i = 0; i < json_array_size(json_at(shown, "units")); i++)
        strength +=
            json_integer_value(json_at(json_array_get(json_at(shown, "units"), i), "strength"));
    return strength;
}

enum { SPLIT, MERGE, RENAME, NOTE, FORM, ADD, DELAY, BRING_ON, CHANGE_SIDES, ARMY_CHANGES };

static void write_army_change(struct trial *trial, json_t *units, size_t change, char *order)
{
    json_t *one = json_array_get(units, below(trial, json_array_size(units)));
    json_t *other = json_array_get(units, below(trial, json_array_size(units)));
    const char *name = text_at(one, "name");
    size_t number = below(trial, 4);
    if (change == SPLIT)
        (void)snprintf(order, LONGEST, "split \"%s\" Wing-%zu strength=%zu", name, number,
                       1 + below(trial, 3));
    else if (change == MERGE)
        (void)snprintf(order, LONGEST, "merge \"%s\" at \"%s\"%s", name, text_at(other, "name"),
                       number ? " anyway" : "");
    else if (change == RENAME)
        (void)snprintf(order, LONGEST, "rename \"%s\" Wing-%zu", name, below(trial, 20));
    else if (change == NOTE)
        (void)snprintf(order, LONGEST, "note \"%s\" tired", name);
    else if (change == FORM)
        (void)snprintf(order, LONGEST, "set \"%s\" parent=Brigade-%zu", name, number);
    else if (change == ADD)
        (void)snprintf(order, LONGEST, "add Wing-%zu \"side=%s\" type=%s %s", number,
                       text_at(one, "side"),
                       number && json_at(one, "type") ? text_at(one, "type") : "general",
                       below(trial, 2) ? "arrives=3" : "");
    else if (change == CHANGE_SIDES)
        (void)snprintf(order, LONGEST, "set \"%s\" \"side=%s\"", name,
                       number ? text_at(other, "side") : "Neutral");
    else
        (void)snprintf(order, LONGEST, "set \"%s\" arrives=%s", name,
                       change == BRING_ON ? "now"
                       : number           ? "3"
                                          : "later");
}

static void expect_position(struct trial *trial, const ump_game *game, json_t *wanted,
                            const char *why)
{
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    if (strcmp(text_at(shown, "state_hash"), text_at(wanted, "state_hash")) != 0)
        give_up(trial, why, shown);
    json_decref(shown);
}

static void change_an_army(struct trial *trial)
{
    json_t *before = position(trial);
    size_t change = below(trial, ARMY_CHANGES);
    char order[LONGEST];
    write_army_change(trial, json_at(before, "units"), change, order);
    json_t *reply = order_json(trial->game, order, NULL);
    json_t *after = position(trial);
    if (change < ADD && strength_of_all(after) != strength_of_all(before))
        give_up(trial, "a figure is made or lost", reply);
    if (has_status(reply, "resolved") && below(trial, 4) == 0) {
        ump_report_free(ump_game_undo(trial->game, NULL));
        expect_position(trial, trial->game, before, "undo leaves another position");
    }
    json_decref(before);
    json_decref(reply);
    json_decref(after);
}

static void reopen_and_verify(struct trial *trial)
{
    const char *journal = ump_game_journal(trial->game);
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = ump_game_open(catalog, trial->name, journal, strlen(journal), &error);
    if (!game)
        give_up(trial, "the journal does not open", take_json(ump_error_render(error, UMP_JSON)));
    json_t *shown = position(trial);
    expect_position(trial, game, shown, "the journal opens as another position");
    ump_report *report = ump_game_verify(game, NULL, NULL);
    if (ump_report_status(report) != UMP_RESOLVED)
        give_up(trial, "it does not verify", take_json(ump_report_render(report, UMP_JSON, NULL)));
    ump_report_free(report);
    json_decref(shown);
    ump_game_free(game);
    ump_catalog_free(catalog);
}

/* Gives an order as it is listed, with the first option of each choice, another unit's value for
 * a trait that is lacking, and 1 for any number that only the umpire knows. */
static json_t *follow(struct trial *trial, const char *listed)
{
    char order[LONGEST];
    (void)snprintf(order, sizeof order, "%s", listed);
    if (strstr(order, "=?"))
        *strrchr(order, ' ') = '\0';
    for (int answers = 0;; answers++) {
        json_t *reply = order_json(trial->game, order, NULL);
        bool lacks = has_status(reply, "error") &&
                     strncmp(text_at(reply, "error.message"), "is missing", 10) == 0;
        if (answers == 8 || !(lacks || has_status(reply, "needs_choice")))
            return reply;
        const char *key = text_at(reply, lacks ? "error.where" : "needs.key");
        json_t *options =
            lacks ? json_object_get(trial->unit_settings, key) : json_at(reply, "needs.options");
        const char *answer = json_string_value(json_array_get(options, 0));
        size_t length = strlen(order);
        (void)snprintf(order + length, sizeof order - length, " %s=%s", key, answer ? answer : "1");
        json_decref(reply);
    }
}

static bool follows_one_due(struct trial *trial, json_t *due)
{
    bool followed = false;
    for (size_t i = 0; !followed && i < json_array_size(due); i++) {
        json_t *reply = follow(trial, text_at(json_array_get(due, i), "order"));
        followed = has_status(reply, "resolved");
        json_decref(reply);
    }
    return followed;
}

static void end_the_phase(struct trial *trial)
{
    for (int followed = 0;; followed++) {
        json_t *reply = follow(trial, "next");
        bool ended = has_status(reply, "resolved") || json_is_true(json_at(reply, "finished"));
        if (!ended && followed == MOST_DUE)
            give_up(trial, "what is due never ends", reply);
        if (!ended && !follows_one_due(trial, json_at(reply, "due")))
            give_up(trial, "nothing that is due can be done, and 'next' is refused", reply);
        json_decref(reply);
        if (ended)
            return;
    }
}

static void play_on_a_board(struct trial *trial, size_t orders)
{
    ump_error *error = NULL;
    ump_report *report = ump_game_auto(trial->game, orders, &error);
    if (ump_report_status(report) != UMP_RESOLVED)
        give_up(trial, "automatic play stops",
                take_json(report ? ump_report_render(report, UMP_JSON, NULL)
                                 : ump_error_render(error, UMP_JSON)));
    ump_report_free(report);
}

static void play_on_a_roster(struct trial *trial, size_t orders)
{
    for (; orders; orders--) {
        json_t *shown = position(trial);
        json_t *legal = json_at(shown, "legal");
        if (json_array_size(legal))
            json_decref(
                follow(trial, text_at(json_array_get(legal, below(trial, json_array_size(legal))),
                                      "order")));
        json_decref(shown);
    }
}

static bool is_over(const struct trial *trial)
{
    json_t *shown = position(trial);
    bool over = json_is_true(json_at(shown, "finished"));
    json_decref(shown);
    return over;
}

/* start_game takes an apostrophe for a quotation mark. */
static char *scenario_text(json_t *scenario)
{
    char *text = json_dumps(scenario, 0);
    for (char *mark = text; (mark = strchr(mark, '\''));)
        *mark = '-';
    return text;
}

START_TEST(no_setting_leaves_a_game_with_no_way_on)
{
    int seed = _i / (2 * LENGTH(scenarios));
    const char *name = scenarios[_i % LENGTH(scenarios)];
    struct trial trial = {.random = ump_generator_seeded((uint64_t)_i),
                          .has_board = _i / LENGTH(scenarios) % 2 == 0};
    (void)snprintf(trial.name, sizeof trial.name, "%s-%s-%d", name,
                   trial.has_board ? "board" : "roster", seed);
    json_t *scenario = shipped_scenario(name);
    char *text = scenario_text(scenario);
    learn_settings(&trial, text);
    free(text);
    if (!trial.has_board)
        take_away_the_board(scenario);
    json_object_del(scenario, "game");
    if (trial.has_board && seed % 3 == 2)
        json_object_set_new(
            scenario, "fog",
            json_pack("{sisbsb}", "sight", 4, "lose_sight", seed % 2, "hide_strengths", true));
    text = scenario_text(scenario);
    bool is_optional = strcmp(name, "hedgerow") == 0 && seed % 2;
    trial.game = start_game(text, is_optional ? "turn.sequence=optional" : NULL);

    for (int round = 0; round < ROUNDS && !is_over(&trial); round++) {
        (trial.has_board ? play_on_a_board : play_on_a_roster)(&trial, 1 + below(&trial, 12));
        for (size_t settings = 1 + below(&trial, 3); settings; settings--)
            (below(&trial, 2) ? meddle : change_an_army)(&trial);
        if (seed % 3)
            hide_or_reveal(&trial);
        if (!trial.has_board || below(&trial, 2))
            end_the_phase(&trial);
    }
    reopen_and_verify(&trial);
    free(text);
    json_decref(scenario);
    json_decref(trial.unit_settings);
    json_decref(trial.game_settings);
    ump_game_free(trial.game);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *asked = getenv("UMPIRE_SEEDS");
    int seeds = asked ? (int)strtol(asked, NULL, 10) : USUAL_SEEDS;
    tcase_add_loop_test(tests, no_setting_leaves_a_game_with_no_way_on, 0,
                        2 * LENGTH(scenarios) * seeds);
}
