/* Secrecy as a property. Two games differ only in one side's secrets: its hidden units, which of
 * its markers are dummies, its notes and written orders, what those units do, and the seed. They
 * get the same open orders and dice, and must show the other side the same bytes after each.
 * UMPIRE_SEEDS asks for more games than usual. */
#include "games.h"

#include "dice/generator.h"

#include <stdio.h>
#include <stdlib.h>

enum { USUAL_SEEDS = 2, STEPS = 60, MARKERS = 2, MOST_TRIES = 500, LONGEST = 400 };

/* Every secret has this in its name or its words, and nothing else has. */
#define SECRET "Zq"

static const struct field {
    const char *scenario, *troops;
} fields[] = {{"tollhouse-road", "{\"type\": \"line-infantry\"}"},
              {"churchyard-wall", "{\"trays\": 2}"},
              {"hedgerow", "{\"type\": \"infantry\", \"weapon\": \"rifled\", \"stands\": 2}"},
              {"tanyard-ridge", "{\"strength\": 5}"},
              {"millers-run", "{\"men\": 12}"}};

struct twins {
    const struct field *field;
    ump_game *games[2];
    ump_generator random;
    json_t *scenario;
    const char *hider, *viewer;
    bool has_board, hides_strengths;
    int open_orders, secret_orders;
};

static int below(struct twins *twins, size_t count)
{
    return ump_generator_below(&twins->random, (uint32_t)count);
}

/* ---- Setting up ---- */

static void write_any_place(struct twins *twins, char place[LONGEST])
{
    int x = 1 + below(twins, (size_t)number_at(twins->scenario, "board.width"));
    int y = 1 + below(twins, (size_t)number_at(twins->scenario, "board.height"));
    if (json_at(twins->scenario, "board.stagger"))
        (void)snprintf(place, LONGEST, "%02d%02d", x, y);
    else if (number_at(twins->scenario, "board.width") < 20)
        (void)snprintf(place, LONGEST, "%c%d", 'a' + x - 1, y);
    else
        (void)snprintf(place, LONGEST, "%d,%d", x, y);
}

static void add_secret(struct twins *twins, json_t *units, const char *hidden, const char *place)
{
    char name[LONGEST];
    (void)snprintf(name, sizeof name, SECRET "%d-%d", below(twins, 1000),
                   (int)json_array_size(units));
    json_t *unit = strcmp(hidden, "dummy") == 0 ? json_object() : parse_json(twins->field->troops);
    json_object_update_new(unit, json_pack("{ssssssss}", "name", name, "side", twins->hider,
                                           "hidden", hidden, "parent", name));
    if (twins->has_board)
        json_object_set_new(unit, "at", json_string(place));
    json_array_insert_new(units, (size_t)below(twins, json_array_size(units) + 1), unit);
}

/* NULL if its units fell where they may not stand. */
static ump_game *start_twin(struct twins *twins, int twin, char markers[MARKERS][LONGEST])
{
    json_t *scenario = json_deep_copy(twins->scenario);
    json_t *units = json_at(scenario, "units");
    char place[LONGEST] = "";
    for (int i = 0; i < MARKERS; i++)
        add_secret(twins, units, i == twin ? "dummy" : "marker", markers[i]);
    for (int count = below(twins, 4); count; count--) {
        if (twins->has_board)
            write_any_place(twins, place);
        add_secret(twins, units, "yes", place);
    }
    char *text = json_dumps(scenario, 0);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = ump_game_new(catalog,
                                  &(ump_game_options){.size = sizeof(ump_game_options),
                                                      .scenario = "twin.json",
                                                      .text = text,
                                                      .text_size = strlen(text),
                                                      .seed = ump_generator_next(&twins->random)},
                                  NULL);
    ump_catalog_free(catalog);
    free(text);
    json_decref(scenario);
    return game;
}

static void start_twins(struct twins *twins)
{
    for (int tries = 0; !twins->games[0] || !twins->games[1]; tries++) {
        ck_assert_int_lt(tries, MOST_TRIES);
        char markers[MARKERS][LONGEST] = {""};
        for (int i = 0; twins->has_board && i < MARKERS; i++)
            write_any_place(twins, markers[i]);
        for (int twin = 0; twin < 2; twin++) {
            ump_game_free(twins->games[twin]);
            twins->games[twin] = start_twin(twins, twin, markers);
        }
    }
}

/* ---- Comparing ---- */

static void add_rendering(FILE *all, char *rendering)
{
    ck_assert_ptr_nonnull(rendering);
    (void)fputs(rendering, all);
    ump_free(rendering);
}

static void add_values(FILE *all, const ump_position *view, int unit)
{
    const char *name;
    for (size_t i = 0; (name = ump_position_value_name(view, unit, i)); i++) {
        ump_value value;
        ck_assert(ump_position_value(view, unit, name, &value, NULL));
        (void)fprintf(all, "%s=%g ", name, value.number);
    }
}

static void add_what_c_reads(FILE *all, const ump_position *view)
{
    add_values(all, view, UMP_NONE);
    ump_unit_info unit = {.size = sizeof unit};
    for (int i = 0; ump_position_unit(view, i, &unit, NULL); i++) {
        (void)fprintf(all, "\n%s %d/%d %d %g,%g %d %g %g,%g ", unit.name, unit.strength, unit.full,
                      unit.state, unit.at.x, unit.at.y, unit.facing, unit.width, unit.last_seen.x,
                      unit.last_seen.y);
        add_values(all, view, i);
    }
}

static char *all_that_is_shown(const struct twins *twins, const ump_game *game, bool lists_all)
{
    static const ump_format formats[] = {UMP_TEXT, UMP_JSON, UMP_CSV, UMP_HTML};
    char *text;
    size_t size;
    FILE *all = open_memstream(&text, &size);
    for (int i = 0; i < LENGTH(formats); i++) {
        add_rendering(all, ump_game_render_view(game, twins->viewer, formats[i], NULL));
        add_rendering(all, ump_game_render_view_report(game, twins->viewer, formats[i], NULL));
    }
    if (twins->has_board)
        add_rendering(all, ump_game_render_view(game, twins->viewer, UMP_SVG, NULL));
    ump_position *view = ump_position_view(ump_game_position(game), twins->viewer, NULL);
    if (lists_all)
        add_rendering(all, ump_position_render_legal(view, NULL, UMP_TEXT, NULL));
    add_what_c_reads(all, view);
    ump_position_free(view);
    ck_assert_int_eq(fclose(all), 0);
    return text;
}

static void expect_same_bytes(struct twins *twins, const char *after)
{
    bool lists_all = below(twins, 10) == 0;
    char *first = all_that_is_shown(twins, twins->games[0], lists_all);
    char *second = all_that_is_shown(twins, twins->games[1], lists_all);
    size_t same = 0;
    while (first[same] && first[same] == second[same])
        same++;
    size_t from = same < 200 ? 0 : same - 200;
    ck_assert_msg(first[same] == second[same], "after '%s', one has\n%.400s\nand the other\n%.400s",
                  after, first + from, second + from);
    ck_assert_msg(!strstr(first, SECRET), "after '%s', it has %.80s", after, strstr(first, SECRET));
    free(first);
    free(second);
}

/* ---- Playing ---- */

/* The reply, or NULL if the order was not carried out. */
static json_t *give(ump_game *game, const char *order, uint64_t seed)
{
    ump_dice *dice = ump_dice_seeded(seed, NULL);
    ump_report *report = ump_game_order(game, order, dice, NULL);
    json_t *reply = ump_report_status(report) == UMP_RESOLVED
                        ? take_json(ump_report_render(report, UMP_JSON, NULL))
                        : NULL;
    ump_report_free(report);
    ump_dice_free(dice);
    return reply;
}

static void take_back(ump_game *game)
{
    ump_report *report = ump_game_undo(game, NULL);
    ck_assert_int_eq(ump_report_status(report), UMP_RESOLVED);
    ump_report_free(report);
}

static bool reveals_a_secret(const json_t *reply)
{
    json_t *units = json_at(reply, "effects.units");
    for (void *at = json_object_iter(units); at; at = json_object_iter_next(units, at))
        if (strstr(json_object_iter_key(at), SECRET) &&
            json_is_null(json_object_get(json_object_iter_value(at), "hidden")))
            return true;
    return false;
}

static bool is_noticed(const struct twins *twins, const json_t *reply)
{
    for (size_t i = 0; i < json_array_size(json_at(reply, "events")); i++)
        if (lists(json_array_get(json_at(reply, "events"), i), "known_to", twins->viewer))
            return true;
    return false;
}

/* Any order of the list that `is_wanted`, with a number for each that the umpire must give. What is
 * due comes first in the list, and is the likeliest. */
static bool pick_order(struct twins *twins, json_t *shown, bool is_secret, char order[LONGEST])
{
    json_t *legal = json_at(shown, "legal");
    for (int tries = 0; json_array_size(legal) && tries < MOST_TRIES; tries++) {
        bool is_due = !tries && json_is_true(json_at(legal, "0.due"));
        json_t *entry =
            json_array_get(legal, is_due ? 0 : (size_t)below(twins, json_array_size(legal)));
        (void)snprintf(order, LONGEST, "%s", text_at(entry, "order"));
        if (strchr(order, '?'))
            *strchr(order, '?') = '2';
        if (is_secret ? strstr(text_at(entry, "unit"), SECRET) != NULL : !strstr(order, SECRET))
            return true;
    }
    return false;
}

static const char *any_unit(struct twins *twins, json_t *shown, bool is_secret)
{
    json_t *units = json_at(shown, "units");
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        json_t *unit = json_array_get(units, (size_t)below(twins, json_array_size(units)));
        if (strcmp(text_at(unit, "side"), twins->hider) == 0 &&
            (is_secret
                 ? json_is_true(json_at(unit, "hidden")) && strstr(text_at(unit, "name"), SECRET)
                 : !strstr(text_at(unit, "name"), SECRET)))
            return text_at(unit, "name");
    }
    return SECRET;
}

static void make_up_secret_order(struct twins *twins, json_t *shown, char order[LONGEST])
{
    static const char *const for_anyone[] = {"write \"%s\" " SECRET " at dawn",
                                             "note \"%s\" " SECRET " is near"};
    static const char *const for_the_hidden[] = {"rename %s " SECRET "-renamed",
                                                 "set %s strength=1", "set %s state=disorganized",
                                                 "split %s " SECRET "-part strength=3"};
    int kind = below(twins, 8);
    if (kind == 0)
        (void)snprintf(order, LONGEST, "write %s " SECRET " %d", twins->hider, below(twins, 99));
    else if (kind == 1)
        (void)snprintf(order, LONGEST, below(twins, 2) ? for_anyone[0] : for_anyone[1],
                       any_unit(twins, shown, false));
    else if (kind == 2 || !pick_order(twins, shown, true, order))
        (void)snprintf(order, LONGEST, for_the_hidden[below(twins, LENGTH(for_the_hidden))],
                       any_unit(twins, shown, true));
}

static bool changes_a_marker(const json_t *shown, const json_t *reply)
{
    for (size_t i = 0; i < json_array_size(json_at(shown, "units")); i++) {
        json_t *unit = json_array_get(json_at(shown, "units"), i);
        json_t *effects = json_object_get(json_at(reply, "effects.units"), text_at(unit, "name"));
        if (json_is_string(json_at(unit, "hidden")) && json_object_get(effects, "at"))
            return true;
    }
    return false;
}

/* It stands only if the game says that the other side has noticed nothing. */
static void give_secret_order(struct twins *twins)
{
    ump_game *game = twins->games[below(twins, 2)];
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    char order[LONGEST];
    make_up_secret_order(twins, shown, order);
    json_t *reply = give(game, order, ump_generator_next(&twins->random));
    if (reply &&
        (is_noticed(twins, reply) || reveals_a_secret(reply) || changes_a_marker(shown, reply)))
        take_back(game);
    else
        twins->secret_orders += reply != NULL;
    expect_same_bytes(twins, order);
    json_decref(reply);
    json_decref(shown);
}

static void change_a_strength(struct twins *twins)
{
    json_t *shown = take_json(ump_game_render(twins->games[0], UMP_JSON, NULL));
    char order[LONGEST];
    (void)snprintf(order, sizeof order, "set \"%s\" strength=30 full=31",
                   any_unit(twins, shown, false));
    json_t *reply = give(twins->games[0], order, 0);
    if (reply && !is_noticed(twins, reply))
        expect_same_bytes(twins, order);
    if (reply)
        take_back(twins->games[0]);
    json_decref(reply);
    json_decref(shown);
}

static void make_up_open_order(struct twins *twins, bool is_viewers, char order[LONGEST])
{
    json_t *shown =
        take_json(is_viewers ? ump_game_render_view(twins->games[0], twins->viewer, UMP_JSON, NULL)
                             : ump_game_render(twins->games[0], UMP_JSON, NULL));
    int kind = below(twins, 20);
    if (kind < 2 && !is_viewers)
        (void)snprintf(order, LONGEST, "%s \"%s\"", kind ? "hide" : "reveal",
                       any_unit(twins, shown, false));
    else if (kind > 15 || !pick_order(twins, shown, false, order))
        (void)snprintf(order, LONGEST, "next");
    json_decref(shown);
}

static json_t *open_effects(const json_t *reply)
{
    json_t *effects = json_object();
    json_t *units = json_at(reply, "effects.units");
    for (void *at = json_object_iter(units); at; at = json_object_iter_next(units, at))
        if (!strstr(json_object_iter_key(at), SECRET))
            json_object_set(effects, json_object_iter_key(at), json_object_iter_value(at));
    return effects;
}

/* A side's hidden units may bear on what its others do, as when a ball passes through one. */
static bool is_swayed_by_its_own(const struct twins *twins, json_t *const replies[2],
                                 const char *order)
{
    json_t *units = json_at(twins->scenario, "units");
    const char *named = order + strcspn(order, " ") + strspn(order + strcspn(order, " "), " \"");
    bool is_hiders = false;
    for (size_t i = 0; i < json_array_size(units); i++) {
        const char *name = text_at(json_array_get(units, i), "name");
        is_hiders |= strncmp(named, name, strlen(name)) == 0 &&
                     strcmp(text_at(json_array_get(units, i), "side"), twins->hider) == 0;
    }
    json_t *effects[] = {open_effects(replies[0]), open_effects(replies[1])};
    bool differs = !json_equal(effects[0], effects[1]);
    json_decref(effects[0]);
    json_decref(effects[1]);
    return is_hiders && differs && strncmp(order, "hide", strlen("hide")) != 0;
}

/* Whatever reveals a secret is taken back, and must leave no trace. A hidden unit may hold up its
 * own side, or owe something at the end of a phase, but the viewer's own orders never meet with a
 * refusal that would tell of one. */
static void give_open_order(struct twins *twins)
{
    bool is_viewers = below(twins, 2);
    char order[LONGEST];
    make_up_open_order(twins, is_viewers, order);
    uint64_t seed = ump_generator_next(&twins->random);
    json_t *replies[] = {give(twins->games[0], order, seed), give(twins->games[1], order, seed)};
    bool reveals = reveals_a_secret(replies[0]) || reveals_a_secret(replies[1]);
    bool stands =
        replies[0] && replies[1] && !reveals && !is_swayed_by_its_own(twins, replies, order);
    if (is_viewers && !reveals && strcmp(order, "next") != 0)
        ck_assert_msg(!replies[0] == !replies[1], "only one game refuses '%s'", order);
    for (int twin = 0; twin < 2; twin++) {
        if (replies[twin] && !stands)
            take_back(twins->games[twin]);
        json_decref(replies[twin]);
    }
    twins->open_orders += stands;
    expect_same_bytes(twins, order);
}

static void expect_to_verify(const ump_game *game)
{
    ump_report *report = ump_game_verify(game, NULL, NULL);
    ck_assert_msg(ump_report_status(report) == UMP_RESOLVED, "%.1500s",
                  ump_report_render(report, UMP_TEXT, NULL));
    ump_report_free(report);
}

START_TEST(a_side_is_shown_the_same_whatever_its_enemy_keeps_secret)
{
    int seed = _i / (2 * LENGTH(fields));
    struct twins twins = {.field = &fields[_i % LENGTH(fields)],
                          .random = ump_generator_seeded((uint64_t)_i),
                          .has_board = _i / LENGTH(fields) % 2,
                          .hides_strengths = (seed / 2 + _i) % 2};
    twins.scenario = shipped_scenario(twins.field->scenario);
    twins.hider = text_at(twins.scenario, seed % 2 ? "sides.0" : "sides.1");
    twins.viewer = text_at(twins.scenario, seed % 2 ? "sides.1" : "sides.0");
    if (!twins.has_board)
        take_away_the_board(twins.scenario);
    if (twins.hides_strengths)
        json_object_set_new(twins.scenario, "fog", parse_json("{\"hide_strengths\": true}"));
    if (strcmp(twins.field->scenario, "hedgerow") == 0 && seed % 3 == 1)
        json_object_set_new(twins.scenario, "set", parse_json("{\"turn.sequence\": \"optional\"}"));
    start_twins(&twins);
    expect_same_bytes(&twins, "the start");
    for (int step = 0; step < STEPS; step++) {
        (below(&twins, 4) ? give_open_order : give_secret_order)(&twins);
        if (twins.hides_strengths && below(&twins, 8) == 0)
            change_a_strength(&twins);
    }
    ck_assert_int_gt(twins.open_orders, 0);
    ck_assert_int_gt(twins.secret_orders, 0);
    for (int twin = 0; twin < 2; twin++) {
        expect_to_verify(twins.games[twin]);
        ump_game_free(twins.games[twin]);
    }
    json_decref(twins.scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *asked = getenv("UMPIRE_SEEDS");
    int seeds = asked ? (int)strtol(asked, NULL, 10) : USUAL_SEEDS;
    tcase_add_loop_test(tests, a_side_is_shown_the_same_whatever_its_enemy_keeps_secret, 0,
                        2 * LENGTH(fields) * seeds);
}
