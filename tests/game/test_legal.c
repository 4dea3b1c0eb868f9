/* The legal orders, against every order that could be made up of a verb, a unit and a place. */
#include "games.h"

#include <math.h>
#include <stdio.h>

static ump_catalog *catalog;
static ump_game *game;
static ump_position *clone;
static ump_legal *legal;
static ump_events *events;

static void start(const char *scenario, uint64_t seed)
{
    catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {.size = sizeof options, .scenario = scenario, .seed = seed};
    game = ump_game_new(catalog, &options, NULL);
    ck_assert_ptr_nonnull(game);
    clone = ump_position_clone(ump_game_position(game), NULL);
    legal = ump_legal_new(NULL);
    events = ump_events_new(NULL);
}

static void tear_down(void)
{
    ump_events_free(events);
    ump_legal_free(legal);
    ump_position_free(clone);
    ump_game_free(game);
    ump_catalog_free(catalog);
}

static ump_position_info standing(void)
{
    ump_position_info info = {.size = sizeof info};
    ck_assert(ump_position_read(ump_game_position(game), &info, NULL));
    return info;
}

static ump_status try_order(const ump_order_form *form)
{
    ump_position_copy(clone, ump_game_position(game), NULL);
    return ump_position_give(clone, form, NULL, events, NULL);
}

static bool same_point(const ump_point *a, const ump_point *b)
{
    return a && b ? a->x == b->x && a->y == b->y : a == b;
}

static bool is_listed(const ump_order_form *form, int facing)
{
    for (size_t i = 0; i < ump_legal_count(legal); i++) {
        const ump_order_form *listed = ump_legal_order(legal, i);
        if (strcmp(listed->verb, form->verb) == 0 && listed->unit_count == 1 &&
            same_point(listed->to, form->to) && same_point(listed->at, form->at) &&
            listed->target_count == form->target_count &&
            (!form->target_count || listed->targets[0] == form->targets[0]) &&
            (facing < 0 || listed->ends_facing == facing))
            return true;
    }
    return false;
}

/* An order that stops for a choice may yet be refused, whatever is chosen. */
static bool has_an_option(const ump_order_form *form)
{
    ump_needs needs = {.size = sizeof needs};
    ck_assert(ump_events_needs(events, &needs, NULL));
    for (size_t i = 0; i < needs.option_count; i++) {
        ump_value value = {.name = needs.key, .word = needs.options[i].name};
        ump_order_form chosen = *form;
        chosen.values = &value;
        chosen.value_count = 1;
        ump_status status = try_order(&chosen);
        if (status != UMP_FAILED && status != UMP_NOT_ALLOWED)
            return true;
    }
    return needs.option_count == 0;
}

static int accepted;

/* Fails if the order is accepted but is not in the list. */
static void check(const ump_order_form *form)
{
    ump_status status = try_order(form);
    if (status == UMP_FAILED || status == UMP_NOT_ALLOWED ||
        (status == UMP_NEEDS_CHOICE && !has_an_option(form)))
        return;
    ump_unit_info unit = {.size = sizeof unit};
    ump_position_unit(clone, form->units[0], &unit, NULL);
    bool turns =
        form->facing && status == UMP_RESOLVED && unit.is_on_board && unit.facing == *form->facing;
    accepted++;
    if (!is_listed(form, turns ? unit.facing : -1))
        ck_abort_msg("turn %d, %s: '%s' is accepted but not listed", standing().turn,
                     standing().phase, ump_order_line(clone, form, NULL));
}

/* A verb that takes a place or a facing says so in its form. */
static void check_verb(json_t *verb, int unit, const ump_position_info *info)
{
    const char *usage = text_at(verb, "usage");
    int step = strcmp(info->board, "hexes") == 0 ? 60 : 45;
    ump_order_form form = {
        .size = sizeof form, .verb = text_at(verb, "name"), .units = &unit, .unit_count = 1};
    check(&form);
    ump_order_form aimed = form;
    aimed.target_count = 1;
    for (int target = 0; target < info->unit_count; target++) {
        aimed.targets = &target;
        check(&aimed);
    }
    if (strcmp(info->board, "table") == 0)
        return;
    for (int facing = 0; strstr(usage, "facing") && facing < 360; facing += step) {
        ump_order_form turned = form;
        turned.facing = &facing;
        check(&turned);
    }
    for (int i = 0; i < (int)(info->width * info->height); i++) {
        int row = i / (int)info->width;
        ump_point cell = {i % (int)info->width + 1, row + 1};
        ump_order_form placed = form;
        placed.at = &cell;
        if (strstr(usage, "|PLACE") || strstr(usage, "at PLACE"))
            check(&placed);
        placed.at = NULL;
        placed.to = &cell;
        if (!strstr(usage, "to "))
            continue;
        check(&placed);
        for (int facing = 0; strstr(usage, "facing") && facing < 360; facing += step) {
            placed.facing = &facing;
            check(&placed);
        }
    }
}

static bool is_umpires(const char *verb)
{
    return strcmp(verb, "loss") == 0 || strcmp(verb, "set") == 0 || strcmp(verb, "killed") == 0 ||
           strcmp(verb, "hide") == 0 || strcmp(verb, "reveal") == 0;
}

static void check_unit(json_t *verbs, int unit, const ump_position_info *info)
{
    ck_assert(ump_legal_find(legal, ump_game_position(game), unit, NULL));
    ck_assert(ump_legal_is_complete(legal) || strcmp(info->board, "table") == 0);
    for (size_t i = 0; i < ump_legal_count(legal); i++) {
        const ump_order_form *form = ump_legal_order(legal, i);
        ump_status status = try_order(form);
        if (status == UMP_NOT_ALLOWED || (status == UMP_FAILED && !form->needs) ||
            is_umpires(form->verb))
            ck_abort_msg("'%s' is listed, but is no legal order",
                         ump_order_line(clone, form, NULL));
    }
    for (size_t i = 0; i < json_array_size(verbs); i++) {
        json_t *verb = json_array_get(verbs, i);
        if (json_is_true(json_object_get(verb, "open")) && !is_umpires(text_at(verb, "name")))
            check_verb(verb, unit, info);
    }
}

static const char *const scenarios[] = {"tollhouse-road", "churchyard-wall", "tanyard-ridge",
                                        "hedgerow", "millers-run"};

START_TEST(an_order_is_listed_if_and_only_if_it_is_accepted)
{
    enum { STOPS = 30, ORDERS_BETWEEN = 7, EVERY = 2 };
    start(scenarios[_i], 1);
    accepted = 0;
    for (int stop = 0; stop < STOPS && !standing().is_over; stop++) {
        ump_position_info info = standing();
        json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
        for (int unit = stop % EVERY; unit < info.unit_count; unit += EVERY)
            check_unit(json_at(shown, "verbs"), unit, &info);
        json_decref(shown);
        ump_report_free(ump_game_auto(game, ORDERS_BETWEEN, NULL));
    }
    ck_assert_int_gt(accepted, 0);
}
END_TEST

/* What is listed in words is the same order when it is typed. */
START_TEST(a_listed_order_reads_back)
{
    start(scenarios[_i], 2);
    for (int stop = 0; stop < 10 && !standing().is_over; stop++) {
        ck_assert(ump_legal_find(legal, ump_game_position(game), UMP_NONE, NULL));
        size_t count = ump_legal_count(legal);
        for (size_t i = 0; i < count; i += 1 + count / 5) {
            const ump_order_form *form = ump_legal_order(legal, i);
            if (!form->needs && ump_game_give(game, form, NULL, events, NULL) == UMP_RESOLVED) {
                ump_report *report = ump_game_verify(game, NULL, NULL);
                ck_assert_int_eq(ump_report_status(report), UMP_RESOLVED);
                ump_report_free(report);
                ump_report_free(ump_game_undo(game, NULL));
            } else {
                ck_assert_ptr_nonnull(form->needs);
            }
        }
        ump_report_free(ump_game_auto(game, 11, NULL));
    }
}
END_TEST

static json_t *listing(const char *unit)
{
    return take_json(ump_position_render_legal(ump_game_position(game), unit, UMP_JSON, NULL));
}

static void end_phase(void)
{
    json_decref(order_json(game, "next", NULL));
}

START_TEST(the_hussars_have_31_places_to_go_to)
{
    start("tollhouse-road", 1);
    json_t *reply = listing("Blue-Hussars");
    json_t *places = json_object();
    for (size_t i = 0; i < json_array_size(json_at(reply, "legal")); i++) {
        json_t *entry = json_array_get(json_at(reply, "legal"), i);
        ck_assert_str_eq(text_at(entry, "unit"), "Blue-Hussars");
        ck_assert(json_is_null(json_object_get(entry, "target")));
        if (json_is_string(json_object_get(entry, "to")))
            json_object_set(places, text_at(entry, "to"), json_object_get(entry, "facing"));
    }
    ck_assert_int_eq(json_object_size(places), 31);
    ck_assert(json_is_true(json_object_get(reply, "complete")));

    char *offered = ump_game_complete(game, "move Blue-Hussars to ", NULL);
    int count = 0;
    char *rest;
    for (char *place = strtok_r(offered, "\n", &rest); place; place = strtok_r(NULL, "\n", &rest))
        count += json_object_get(places, place) ? 1 : 1000;
    ck_assert_int_eq(count, 31);
    ump_free(offered);
    json_decref(places);
    json_decref(reply);
}
END_TEST

/* Tucker's infantry moves 6 inches. */
START_TEST(a_table_gives_the_reach)
{
    start("hedgerow", 1);
    ump_value type;
    ck_assert(ump_position_value(ump_game_position(game), 0, "type", &type, NULL));
    ck_assert_str_eq(type.word, "infantry");
    ck_assert(ump_legal_find(legal, ump_game_position(game), 0, NULL));
    double farthest = 0;
    for (size_t i = 0; i < ump_legal_count(legal); i++)
        farthest = fmax(farthest, ump_legal_order(legal, i)->reach);
    ck_assert_double_eq(farthest, 6);
    ck_assert(!ump_legal_is_complete(legal));
    end_phase();
    ck_assert(ump_legal_find(legal, ump_game_position(game), 0, NULL));
    ck_assert(ump_legal_is_complete(legal));
}
END_TEST

/* Grant's guns are drawn 6 inches or manhandled 1, and an order with no mode may do either. */
START_TEST(a_guns_reach_is_that_of_its_fastest_pace)
{
    start("millers-run", 1);
    const ump_position *now = ump_game_position(game);
    ck_assert(ump_legal_find(legal, now, ump_position_find_unit(now, "Battery B", NULL), NULL));
    double reaches[2] = {0, 0};
    for (size_t i = 0; i < ump_legal_count(legal); i++) {
        const ump_order_form *form = ump_legal_order(legal, i);
        if (!isnan(form->reach))
            reaches[form->value_count > 0] += form->reach;
    }
    ck_assert_double_eq(reaches[0], 6);
    ck_assert_double_eq(reaches[1], 1);
}
END_TEST

/* 60 units, each with some dozens of places to go to, have more than the 2,000 that `show` lists.
 */
START_TEST(a_list_that_stops_short_says_so)
{
    char text[16384] = "{'format':1,'ruleset':'morschauser','sides':['Blue','Red'],"
                       "'board':{'width':26,'height':99},'units':[";
    for (int i = 0; i < 60; i++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "{'name':'Horse%d','side':'Blue','type':'light-cavalry','at':'%c%d'},", i,
                       'e' + i % 4 * 6, 8 + i / 4 * 6);
    (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                   "{'name':'Foot','side':'Red','type':'line-infantry','at':'a1'}]}");
    ump_game *large = start_game(text, NULL);
    json_t *shown = take_json(ump_game_render(large, UMP_JSON, NULL));
    ck_assert_int_eq(json_array_size(json_at(shown, "legal")), 2000);
    ck_assert(json_is_true(json_object_get(shown, "legal_cut")));
    start("hedgerow", 1);
    ck_assert(ump_legal_find(legal, ump_game_position(large), UMP_NONE, NULL));
    ck_assert(ump_legal_is_complete(legal));
    ck_assert_int_gt(ump_legal_count(legal), 2000);
    json_decref(shown);
    ump_game_free(large);
}
END_TEST

START_TEST(the_command_lists_orders)
{
    start("hedgerow", 1);
    expect_command("game new listed --scenario tollhouse-road --seed 1", 0, "Turn 1");
    expect_command("game legal listed Blue-Hussars", 0, "move Blue-Hussars to a8");
    expect_command("game legal listed --json", 0, "\"complete\": true");
    expect_command("game legal listed Blue-Husars", 2, "Blue-Hussars");
    scratch_file("typed", "legal \"blue-hussars\"\n");
    expect_command("game play listed <typed", 0, "legal orders for Blue-Hussars");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, an_order_is_listed_if_and_only_if_it_is_accepted, 0,
                        LENGTH(scenarios));
    tcase_add_loop_test(tests, a_listed_order_reads_back, 0, LENGTH(scenarios));
    tcase_add_test(tests, the_hussars_have_31_places_to_go_to);
    tcase_add_test(tests, a_table_gives_the_reach);
    tcase_add_test(tests, a_guns_reach_is_that_of_its_fastest_pace);
    tcase_add_test(tests, a_list_that_stops_short_says_so);
    tcase_add_test(tests, the_command_lists_orders);
}
