#include "fuzz.h"

#include "journal/game.h"
#include "rules/catalog.h"
#include "rules/compile.h"
#include "study/situations.h"

#include <stdlib.h>
#include <string.h>

enum { SITUATIONS = 3, MOST_ORDERS = 24 };

uint64_t variety_of(const char *text, size_t size)
{
    return ump_hash(text, size);
}

/* One of `count` choices, using up that much of the variety. */
static int choose(uint64_t *variety, int count)
{
    return (int)(ump_splitmix64(variety) % (uint64_t)count);
}

static void check_odds(const ump_request *request, uint64_t variety)
{
    ump_error *error = NULL;
    ump_odds_options options = {.size = sizeof options};
    options.finish = request->action->finish.declared && choose(&variety, 2);
    options.rounds = options.finish ? choose(&variety, 3) : 0;
    options.trials = !options.finish && choose(&variety, 4) == 0 ? 3 : 0;
    ump_odds *odds = ump_odds_new(request->rules, request, &options, &error);
    if (!settle(odds, &error))
        return;
    double total = 0;
    for (size_t i = 0; i < ump_odds_count(odds); i++)
        total += ump_odds_probability(odds, i);
    require(ump_odds_status(odds) != UMP_RESOLVED || fabs(total - 1) < 1e-6, "odds sum to 1", NULL);
    ump_format format = (ump_format)choose(&variety, UMP_SVG + 1);
    char *rendering = ump_odds_render(odds, format, &error);
    if (settle(rendering, &error))
        check_rendering(rendering, format, &error);
    ump_odds_free(odds);
}

/* Nothing of a script may last from one ruling to the next, or from odds to a ruling. */
static void check_repeated(const ump_request *request, ump_ruling *ruling, uint64_t seed)
{
    ump_dice *dice = ump_dice_seeded(seed, NULL);
    char *first = ump_ruling_render(ruling, UMP_JSON, NULL);
    ump_resolve(request->rules, request, dice, ruling, NULL);
    char *second = ump_ruling_render(ruling, UMP_JSON, NULL);
    require(first && second && strcmp(first, second) == 0, "the same dice give the same ruling",
            first);
    ump_free(first);
    ump_free(second);
    ump_dice_free(dice);
}

void exercise_request(const ump_request *request, ump_dice *dice, uint64_t variety)
{
    ump_error *error = NULL;
    uint64_t seed = variety;
    ump_dice *seeded = ump_dice_seeded(seed, NULL);
    ump_ruling *ruling = ump_ruling_new(UMP_WITH_WORKING, NULL);
    ump_status status = ump_resolve(request->rules, request, dice ? dice : seeded, ruling, &error);
    if (settle(status != UMP_FAILED, &error)) {
        ump_format format = (ump_format)choose(&variety, UMP_JSON + 1);
        check_rendering(ump_ruling_render(ruling, format, &error), format, &error);
        check_odds(request, variety);
        if (!dice && request->rules->script_count)
            check_repeated(request, ruling, seed);
    }
    ump_ruling_free(ruling);
    ump_dice_free(seeded);
}

void exercise_renderings(const ump_rules *rules, uint64_t variety)
{
    static const ump_format formats[] = {UMP_TEXT, UMP_JSON, UMP_HTML};
    ump_error *error = NULL;
    int use = choose(&variety, UMP_LENGTH(formats) + 3);
    ump_format format = formats[use % UMP_LENGTH(formats)];
    if (use < UMP_LENGTH(formats))
        check_rendering(ump_rules_render(rules, format, &error), format, &error);
    else if (format == UMP_HTML)
        check_rendering(ump_rules_schema(rules, &error), UMP_JSON, &error);
    else
        check_rendering(ump_rules_describe(rules, NULL, format, &error), format, &error);
}

static void check_written_variant(const ump_rules *rules, const ump_rules *base)
{
    ump_error *error = NULL;
    char *variant = ump_rules_render(rules, UMP_JSON, &error);
    require_success(variant, &error, "rules can be written as a variant");
    ump_rules *again = ump_rules_with_variant(base, "written", variant, strlen(variant), &error);
    require_success(again, &error, "rules that are written as a variant load back");
    ump_rules_free(again);
    ump_free(variant);
}

static ump_rules *copy_rules(void *context, const char *id, ump_error **error)
{
    const ump_rules *rules = context;
    return ump_compile(rules->ruleset, rules->engine, json_deep_copy(rules->document), id, error);
}

static void play_under(const ump_rules *rules, uint64_t variety)
{
    json_t *scenarios = ump_list_files(rules->ruleset, "scenarios");
    ump_game_options options = {.size = sizeof options,
                                .scenario = json_string_value(json_array_get(scenarios, 0)),
                                .seed = variety,
                                .open_rules = copy_rules,
                                .context = (void *)rules};
    ump_error *error = NULL;
    ump_game *game = options.scenario ? ump_game_new(catalog(), &options, &error) : NULL;
    if (options.scenario && settle(game, &error))
        exercise_game(game, variety);
    ump_game_free(game);
    json_decref(scenarios);
}

void exercise_action(const ump_rules *rules, const ump_rules *base, const ump_action_def *action,
                     uint64_t variety)
{
    ump_situations situations;
    int values[UMP_MOST_PARAMS];
    ump_situations_init(&situations, rules, action, base);
    situations.complete = situations.combinations == 0; /* or else they are sampled */
    situations.generator = ump_generator_seeded(variety);
    for (int tried = 0; tried < SITUATIONS && ump_situations_next(&situations, values); tried++) {
        ump_request request;
        ump_situation_request(&situations, values, &request);
        exercise_request(&request, NULL, ump_splitmix64(&variety));
    }
    ump_situations_free(&situations);
}

void exercise_rules(const ump_rules *rules, const ump_rules *base, uint64_t variety)
{
    if (choose(&variety, 4) == 0)
        check_written_variant(rules, base);
    else if (choose(&variety, 3) == 0)
        play_under(rules, variety);
    else
        exercise_renderings(rules, variety);
    for (int i = 0; i < rules->action_count; i++)
        exercise_action(rules, base, &rules->actions[i], ump_splitmix64(&variety));
}

static void check_reopening(const ump_game *game)
{
    ump_error *error = NULL;
    const char *journal = ump_game_journal(game);
    ump_game *again = ump_game_open(catalog(), "saved", journal, strlen(journal), &error);
    require_success(again, &error, "a game's journal opens");
    json_t *hashes[] = {ump_state_hash_json(&game->battle.position),
                        ump_state_hash_json(&again->battle.position)};
    require(json_equal(hashes[0], hashes[1]), "a game opens as it stood", journal);
    json_decref(hashes[0]);
    json_decref(hashes[1]);
    ump_game_free(again);
}

/* What is given as a form is written straight into the journal, which must then read back. */
static void give_a_legal_order(ump_game *game, uint64_t variety)
{
    ump_error *error = NULL;
    const ump_position *now = ump_game_position(game);
    ump_legal *legal = ump_legal_new(&error);
    ump_events *events = ump_events_new(&error);
    bool listed = ump_legal_find(legal, now, choose(&variety, now->unit_count), &error);
    require_success(listed ? legal : NULL, &error, "a unit's legal orders are listed");
    int count = (int)ump_legal_count(legal);
    if (count)
        ump_game_give(game, ump_legal_order(legal, (size_t)choose(&variety, count)), NULL, events,
                      NULL);
    check_reopening(game);
    ump_events_free(events);
    ump_legal_free(legal);
}

void exercise_game(ump_game *game, uint64_t variety)
{
    ump_error *error = NULL;
    ump_format shown = (ump_format)choose(&variety, UMP_JSON + 1);
    if (game->battle.scenario.board && choose(&variety, 3) == 0)
        shown = UMP_SVG;
    check_rendering(ump_game_render(game, shown, &error), shown, &error);
    const char *side = game->battle.scenario.sides[choose(&variety, 2)].name;
    check_rendering(ump_game_render_view(game, side, shown, &error), shown, &error);
    ump_format told = (ump_format)choose(&variety, UMP_HTML + 1);
    switch (choose(&variety, 6)) {
    case 0:
        check_rendering(ump_game_render_report(game, told, &error), told, &error);
        check_rendering(ump_game_render_view_report(game, side, told, &error), told, &error);
        break;
    case 1:
        check_report(ump_game_verify(game, NULL, &error), &error);
        break;
    case 2:
        check_report(ump_game_undo(game, &error), &error);
        check_reopening(game);
        break;
    case 3:
        give_a_legal_order(game, variety);
        break;
    default:
        check_step(game->battle.scenario.board
                       ? ump_game_auto(game, 1 + choose(&variety, MOST_ORDERS), &error)
                       : ump_game_order(game, "next", NULL, &error),
                   &error);
        check_reopening(game);
    }
}
