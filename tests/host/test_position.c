/* A game read and played through the typed API. */
#include "games.h"

#include <limits.h>
#include <math.h>

/* Two battalions, 6 inches by 1, face each other across 7 inches, with a third behind one. */
static const char table[] =
    "{'format':1,'ruleset':'tucker','sides':['Red','Blue'],'turns':5,"
    "'board':{'width':40,'height':30,'terrain':{'woods':['30,0:40,12']}},'units':["
    "{'name':'Rifles','side':'Red','type':'infantry','weapon':'rifled','at':'10,20'},"
    "{'name':'Line','side':'Blue','type':'infantry','at':'10,12','facing':'south'},"
    "{'name':'Reserve','side':'Blue','type':'infantry','at':'10,4','facing':'south'},"
    "{'name':'Guns','side':'Red','type':'foot-artillery','at':'20,20'}]}";

static const char grid[] =
    "{'format':1,'ruleset':'morschauser','sides':['Blue','Red'],'game':{'phase':'move'},"
    "'board':{'width':9,'height':9,'terrain':{'forest':['a5','b5','c5','d5','e5'],'hill':['h8']},'"
    "levels':{'2':['h8']}},'"
    "units':["
    "{'name':'Foot','side':'Blue','type':'line-infantry','at':'c7'},"
    "{'name':'Foe','side':'Red','type':'line-infantry','at':'c2','facing':'south'}]}";

enum { RIFLES, LINE, RESERVE, GUNS };

static ump_game *game;
static const ump_position *now;
static ump_position *clone;
static ump_events *events;
static ump_error *error;

static void start(const char *scenario)
{
    game = start_game(scenario, NULL);
    now = ump_game_position(game);
    clone = ump_position_clone(now, NULL);
    events = ump_events_new(NULL);
}

/* The clone outlives its game, as it may in a host with a garbage collector. */
static void tear_down(void)
{
    ump_game_free(game);
    ump_position_free(clone);
    ump_events_free(events);
    ump_error_free(error);
    error = NULL;
}

static void expect_fault(bool succeeded, const char *says)
{
    ck_assert_msg(!succeeded && error, "no fault that says '%s'", says);
    assert_contains(ump_error_message(error), says);
    ump_error_free(error);
    error = NULL;
}

static ump_unit_info unit_of(const ump_position *position, int unit)
{
    ump_unit_info info = {.size = sizeof info};
    ck_assert(ump_position_unit(position, unit, &info, NULL));
    return info;
}

static const ump_event *event_of(ump_event_kind kind, const char *name)
{
    const ump_event *event;
    for (size_t i = 0; (event = ump_events_at(events, i)); i++)
        if (event->kind == kind && strcmp(event->name, name) == 0)
            return event;
    ck_abort_msg("no event of kind %d for '%s'", kind, name);
    return NULL;
}

#define FORM(name, ...) \
    (&(ump_order_form){.size = sizeof(ump_order_form), .verb = name, __VA_ARGS__})
#define BY(unit) .units = (const int[]){unit}, .unit_count = 1
#define AT(unit) .targets = (const int[]){unit}, .target_count = 1
#define TO(x, y) .to = (&(ump_point){x, y})
#define WITH(...) .values = (const ump_value[]){{__VA_ARGS__}}, .value_count = 1

static ump_status give(const ump_order_form *form, const char *faces)
{
    ump_dice *dice = faces ? ump_dice_parse(faces, NULL) : NULL;
    ump_status status = ump_position_give(clone, form, dice, events, &error);
    ump_dice_free(dice);
    return status;
}

START_TEST(a_position_is_read_as_its_scenario_gives_it)
{
    start(table);
    ump_position_info info = {.size = sizeof info};
    ck_assert(ump_position_read(now, &info, NULL));
    ck_assert(info.turn == 1 && info.turn_limit == 5 && info.active == 0 && info.unit_count == 4);
    ck_assert(!info.is_over && info.winner == UMP_NONE && info.width == 40 && info.height == 30);
    ck_assert_str_eq(info.phase, "move");
    ck_assert_str_eq(info.sides[1], "Blue");
    ck_assert_str_eq(info.board, "table");

    ump_unit_info line = unit_of(now, ump_position_find_unit(now, "line", NULL));
    ck_assert_str_eq(line.name, "Line");
    ck_assert(line.side == 1 && line.strength == 12 && line.full == 12 && line.facing == 180);
    ck_assert(line.at.x == 10 && line.at.y == 12 && line.width == 6 && line.depth == 1);

    ump_value value;
    ck_assert(ump_position_value(now, RIFLES, "weapon", &value, NULL));
    ck_assert_str_eq(value.word, "rifled");
    ck_assert(ump_position_value(now, LINE, "weapon", &value, NULL));
    ck_assert(isnan(value.number) && !value.word);
    for (int unit = UMP_NONE; unit <= RIFLES; unit++)
        for (size_t i = 0; ump_position_value_name(now, unit, i); i++)
            ck_assert(
                ump_position_value(now, unit, ump_position_value_name(now, unit, i), &value, NULL));
    ck_assert_str_eq(ump_position_value_name(now, UMP_NONE, 0), "turn");

    carry_out(game, "set winner=Blue", NULL);
    ck_assert(ump_position_read(now, &info, NULL) && info.is_over && info.winner == 1);
}
END_TEST

START_TEST(a_struct_of_an_older_size_gets_only_its_own_members)
{
    start(table);
    ump_unit_info info = {.size = offsetof(ump_unit_info, strength), .strength = -7};
    ck_assert(ump_position_unit(now, LINE, &info, NULL));
    ck_assert(info.side == 1 && info.strength == -7);
    info.size = 0;
    expect_fault(ump_position_unit(now, LINE, &info, &error), "size of the struct");
}
END_TEST

static ump_sight sight_of(ump_spot from, ump_spot to)
{
    ump_sight sight = {.size = sizeof sight};
    ck_assert(ump_position_sight(now, &from, &to, &sight, NULL));
    return sight;
}

#define UNIT(number) ((ump_spot){.unit = (number)})
#define PLACE(x, y, facing) ((ump_spot){UMP_NONE, {x, y}, facing})

START_TEST(a_line_on_a_table_is_stopped_by_units_and_woods)
{
    start(table);
    ump_sight sight = sight_of(UNIT(RIFLES), UNIT(LINE));
    ck_assert(sight.range == 7 && sight.is_in_arc && sight.is_clear && !sight.blocker);
    sight = sight_of(UNIT(RIFLES), UNIT(RESERVE));
    ck_assert(sight.range == 15 && !sight.is_clear && sight.blocking_unit == LINE);
    ck_assert_str_eq(sight.blocker, "Line");
    ck_assert(sight_of(PLACE(10, 20, 0), PLACE(10, 12, 0)).is_clear);
    ck_assert(!sight_of(UNIT(LINE), UNIT(RESERVE)).is_in_arc);
    sight = sight_of(PLACE(35, 20, 0), PLACE(35, 2, 0));
    ck_assert(sight.range == 18 && sight.is_in_arc && sight.blocking_unit == UMP_NONE);
    ck_assert_pstr_eq(sight.blocker, "woods");
    sight = sight_of(PLACE(22, 25, 0), PLACE(25, 29, 0));
    ck_assert(sight.range == 5 && !sight.is_in_arc && sight.is_clear);
}
END_TEST

START_TEST(a_line_on_a_grid_is_stopped_by_a_forest)
{
    start(grid);
    ump_sight sight = sight_of(UNIT(0), UNIT(1));
    ck_assert(sight.range == 5 && sight.is_in_arc && !sight.is_clear);
    ck_assert(sight.blocked_at.x == 3 && sight.blocked_at.y == 5);
    ck_assert_str_eq(sight.blocker, "forest");
    ck_assert(sight_of(PLACE(9, 7, 0), PLACE(9, 2, 0)).is_clear);

    ump_point hill;
    ump_place_info place = {.size = sizeof place};
    ck_assert(ump_position_find_place(now, "H8", &hill, NULL) && hill.x == 8 && hill.y == 8);
    ck_assert(ump_position_place(now, &hill, &place, NULL) && place.level == 2);
    ck_assert_str_eq(place.name, "h8");
    ck_assert_str_eq(place.terrain[0], "hill");
    ck_assert_ptr_null(place.terrain[1]);
}
END_TEST

/* At short range the faces 3, 5, 6 and 1 cost 1, 2, 2 and 0 figures. */
START_TEST(an_order_on_a_clone_has_events_and_leaves_the_game_alone)
{
    start(table);
    ck_assert_int_eq(give(FORM("fire", BY(RIFLES), AT(LINE)), "3 5 6 1"), UMP_RESOLVED);
    const ump_event *ruling = ump_events_at(events, 0);
    ck_assert(ruling == event_of(UMP_EVENT_RULING, "fire"));
    ck_assert(ruling->unit == RIFLES && ruling->target == LINE);
    ck_assert_double_eq(event_of(UMP_EVENT_OUTCOME, "defender_losses")->after.number, 5);
    const ump_event *loss = event_of(UMP_EVENT_LOSS, "strength");
    ck_assert(loss->unit == LINE && loss->before.number == 12 && loss->after.number == 7);
    ck_assert_double_eq(event_of(UMP_EVENT_CHANGE, "owes_test")->after.number, 1);
    assert_contains(ump_events_verdict(events), "5 figures lost");
    size_t count;
    const int *faces = ump_events_dice(events, &count);
    ck_assert(count == 4 && faces[2] == 6);
    ck_assert_int_eq(unit_of(clone, LINE).strength, 7);
    ck_assert_int_eq(unit_of(now, LINE).strength, 12);

    ck_assert(ump_position_copy(clone, now, NULL));
    ck_assert_int_eq(give(FORM("move", BY(RIFLES), TO(10, 16.5)), NULL), UMP_RESOLVED);
    const ump_event *move = event_of(UMP_EVENT_MOVE, "at");
    ck_assert(move->from.x == 10 && move->from.y == 20 && move->to.x == 10 && move->to.y == 16.5);
    ck_assert_int_eq(give(FORM("next", .anyway = false), NULL), UMP_RESOLVED);
    ck_assert_str_eq(event_of(UMP_EVENT_CHANGE, "phase")->after.word, "defensive-fire");
}
END_TEST

START_TEST(a_stopped_order_says_what_it_needs_and_changes_nothing)
{
    start(table);
    ump_needs needs = {.size = sizeof needs};
    expect_fault(ump_events_needs(events, &needs, &error), "nothing is waiting");
    /* A clone has no dice of its own, so it cannot throw the game's. */
    ck_assert_int_eq(give(FORM("fire", BY(RIFLES), AT(LINE)), NULL), UMP_NEEDS_DICE);
    ck_assert(ump_events_needs(events, &needs, NULL));
    ck_assert(needs.dice == 4 && needs.lowest == 1 && needs.highest == 6 && !needs.key);
    ck_assert_int_eq(give(FORM("artillery", BY(GUNS), AT(LINE)), NULL), UMP_NEEDS_CHOICE);
    ck_assert(ump_events_needs(events, &needs, NULL));
    ck_assert_str_eq(needs.key, "shot");
    ck_assert_str_eq(needs.options[2].name, "shell");
    ck_assert_uint_eq(needs.allowed, 3);
    ck_assert_int_eq(give(FORM("move", BY(RIFLES), TO(17, 28)), NULL), UMP_NOT_ALLOWED);
    assert_contains(ump_events_verdict(events), "Not allowed");
    ck_assert_ptr_null(ump_events_at(events, 0));
    ck_assert_double_eq(unit_of(clone, RIFLES).at.x, 10);
}
END_TEST

static void expect_recorded(const ump_order_form *form, const char *line)
{
    ck_assert_int_eq(ump_game_give(game, form, NULL, events, NULL), UMP_RESOLVED);
    json_t *report = take_json(ump_game_render_report(game, UMP_JSON, NULL));
    json_t *log = json_at(report, "log");
    ck_assert_str_eq(text_at(json_array_get(log, json_array_size(log) - 1), "order"), line);
    json_decref(report);
}

START_TEST(a_form_is_recorded_as_it_would_be_typed)
{
    start(table);
    expect_recorded(
        FORM("move", BY(RIFLES), TO(10, 18.25), .facing = &(int){10}, WITH("combined", 1, NULL)),
        "move Rifles to 10,18.25 facing=10 fires");
    expect_recorded(
        FORM("fire", BY(RIFLES), AT(LINE), WITH("defender_losses", 2, NULL), .anyway = true),
        "fire Rifles at Line defender_losses=2 anyway");
    expect_recorded(FORM("loss", BY(LINE), WITH("losses", 3, NULL)), "loss Line 3");
    expect_recorded(FORM("set", BY(LINE), WITH("at", 0, "20,5")), "set Line at=20,5");
    expect_recorded(FORM("set", BY(RIFLES), WITH("weapon", NAN, NULL)), "set Rifles weapon=");
    expect_recorded(FORM("set", WITH("turn", 3, NULL)), "set turn=3");
    expect_recorded(FORM("set", BY(LINE), WITH("strength", 14, NULL)), "set Line strength=14");
    assert_contains(ump_events_warning(events), "more than the full strength");
    expect_values(game, "Line", "strength=14 at=20,5");
    ump_report *report = ump_game_verify(game, NULL, NULL);
    ck_assert_int_eq(ump_report_status(report), UMP_RESOLVED);
    ump_report_free(report);
}
END_TEST

static void expect_bad_form(const ump_order_form *form, const char *says)
{
    size_t length = strlen(ump_game_journal(game));
    expect_fault(give(form, NULL) != UMP_FAILED, says);
    expect_fault(ump_game_give(game, form, NULL, events, &error) != UMP_FAILED, says);
    ck_assert_uint_eq(strlen(ump_game_journal(game)), length);
    ck_assert(unit_of(clone, 0).at.x == 3 && unit_of(clone, 0).at.y == 7);
    ck_assert_ptr_null(ump_events_at(events, 0));
}

START_TEST(a_place_or_facing_that_has_no_use_gets_a_warning)
{
    start(table);
    ck_assert_int_eq(give(FORM("fire", BY(RIFLES), AT(LINE), TO(1, 1)), "1 1 1 1"), UMP_RESOLVED);
    assert_contains(ump_events_warning(events), "The place after 'to' is ignored");
    expect_order(game, "move Guns facing=east", NULL, "resolved", NULL);
    json_t *reply = order_json(game, "fire Rifles at 1,1 Line facing=east", NULL);
    assert_contains(text_at(reply, "warning"), "The place after 'at' is ignored");
    assert_contains(text_at(reply, "warning"), "The facing is ignored");
    json_decref(reply);
}
END_TEST

START_TEST(a_hex_has_its_streams_and_its_site)
{
    start("{'format':1,'ruleset':'1863','sides':['Union','Rebel'],'board':{'width':4,'height':4,"
          "'stagger':'odd-low','terrain':{'stream':['0202/0203']},"
          "'sites':[{'kind':'entrance','side':'Rebel','at':'0203'}]},'units':["
          "{'name':'A','side':'Union','type':'infantry','at':'0101'},"
          "{'name':'B','side':'Rebel','type':'infantry','at':'0404'}]}");
    ump_place_info place = {.size = sizeof place};
    ck_assert(ump_position_place(now, &(ump_point){2, 2}, &place, NULL));
    ck_assert(!place.edges[0] && !place.site && place.site_side == UMP_NONE);
    ck_assert_pstr_eq(place.edges[3], "stream");
    ck_assert(ump_position_place(now, &(ump_point){2, 3}, &place, NULL) && place.site_side == 1);
    ck_assert_pstr_eq(place.edges[0], "stream");
    ck_assert_pstr_eq(place.site, "entrance");
}
END_TEST

START_TEST(a_listed_form_stays_as_it_is_while_others_are_read)
{
    start(grid);
    ump_legal *legal = ump_legal_new(NULL);
    ck_assert(ump_legal_find(legal, now, 0, NULL));
    const ump_order_form *first = ump_legal_order(legal, 0);
    char *lines[] = {ump_order_line(now, first, NULL),
                     ump_order_line(now, ump_legal_order(legal, ump_legal_count(legal) - 1), NULL),
                     ump_order_line(now, first, NULL)};
    ck_assert_str_ne(lines[0], lines[1]);
    ck_assert_str_eq(lines[0], lines[2]);
    for (int i = 0; i < LENGTH(lines); i++)
        ump_free(lines[i]);
    ump_legal_free(legal);
}
END_TEST

START_TEST(a_bad_form_gets_an_error_and_changes_nothing)
{
    start(grid);
    expect_bad_form(NULL, "NULL");
    expect_bad_form(FORM(NULL, BY(0)), "NULL");
    expect_bad_form(FORM("march", BY(0)), "move");
    expect_bad_form(FORM("move", BY(2)), "no unit 2. They run from 0 to 1");
    expect_bad_form(FORM("move", BY(INT_MIN)), "no unit");
    expect_bad_form(FORM("move", .unit_count = 1), "NULL");
    expect_bad_form(FORM("move", TO(3, 6)), "wrong number of units");
    expect_bad_form(FORM("fire", BY(0), AT(0)), "twice");
    const ump_point places[] = {{0, 1}, {10, 1}, {3, 6.5}, {NAN, 1}, {1, INFINITY}, {-1e300, 1}};
    for (int i = 0; i < LENGTH(places); i++)
        expect_bad_form(FORM("move", BY(0), .to = &places[i]), "runs from 1,1 to 9,9");
    expect_bad_form(FORM("move", BY(0), .facing = &(int){30}), "steps of 45");
    expect_bad_form(FORM("move", BY(0), .facing = &(int){360}), "not a facing");
    expect_bad_form(FORM("move", BY(0), WITH("speed", 1, NULL)), "speed");
    expect_bad_form(FORM("move", BY(0), WITH(NULL, 1, NULL)), "NULL");
    expect_bad_form(FORM("move", BY(0), .value_count = SIZE_MAX), "more than");
    expect_bad_form(FORM("fire", BY(0), AT(1), WITH("range", NAN, NULL)), "nan");
    expect_bad_form(FORM("loss", BY(0), WITH("losses", 99, NULL)), "99");
    expect_bad_form(FORM("set", BY(0), TO(3, 6)), "only a unit and values");
    expect_bad_form(FORM("set", BY(0), WITH("facing", 10, NULL)), "not a facing");
    expect_bad_form(FORM("set", WITH("phase", 40, NULL)), "40");
}
END_TEST

START_TEST(a_bad_handle_or_number_gets_an_error)
{
    start(grid);
    ump_game *other = start_game(grid, NULL);
    ump_unit_info unit = {.size = sizeof unit};
    ump_sight sight = {.size = sizeof sight};
    ump_value value;
    const ump_order_form *next = FORM("next", .anyway = false);
    expect_fault(ump_position_copy(clone, ump_game_position(other), &error), "another game");
    expect_fault(ump_position_copy((ump_position *)now, clone, &error), "Only a clone");
    expect_fault(ump_position_give((ump_position *)now, next, NULL, events, &error) != UMP_FAILED,
                 "Only a clone");
    ump_position_free((ump_position *)now);
    expect_fault(ump_position_give(clone, next, NULL, NULL, &error) != UMP_FAILED, "NULL");
    expect_fault(ump_game_give(NULL, next, NULL, events, &error) != UMP_FAILED, "NULL");
    expect_fault(ump_position_clone(NULL, &error), "NULL");
    expect_fault(ump_position_unit(now, UMP_NONE, &unit, &error), "no unit -1");
    expect_fault(ump_position_unit(now, 0, NULL, &error), "NULL");
    expect_fault(ump_position_value(now, -2, "turn", &value, &error), "no unit -2");
    expect_fault(ump_position_value(now, 0, "colour", &value, &error), "strength");
    expect_fault(ump_position_value(now, 0, "at", &value, &error), "is a place");
    expect_fault(ump_position_find_unit(now, "Horse", &error) >= 0, "Foot");
    expect_fault(ump_position_sight(now, &UNIT(0), &UNIT(7), &sight, &error), "no unit 7");
    expect_fault(ump_position_sight(now, &PLACE(0, 0, 0), &UNIT(1), &sight, &error), "not a place");
    expect_fault(ump_legal_find(NULL, now, 0, &error), "NULL");
    ck_assert_ptr_null(ump_position_value_name(now, 9, 0));
    ck_assert_ptr_null(ump_legal_order(NULL, 0));
    ump_game_free(other);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, a_position_is_read_as_its_scenario_gives_it);
    tcase_add_test(tests, a_struct_of_an_older_size_gets_only_its_own_members);
    tcase_add_test(tests, a_line_on_a_table_is_stopped_by_units_and_woods);
    tcase_add_test(tests, a_line_on_a_grid_is_stopped_by_a_forest);
    tcase_add_test(tests, an_order_on_a_clone_has_events_and_leaves_the_game_alone);
    tcase_add_test(tests, a_stopped_order_says_what_it_needs_and_changes_nothing);
    tcase_add_test(tests, a_form_is_recorded_as_it_would_be_typed);
    tcase_add_test(tests, a_place_or_facing_that_has_no_use_gets_a_warning);
    tcase_add_test(tests, a_hex_has_its_streams_and_its_site);
    tcase_add_test(tests, a_listed_form_stays_as_it_is_while_others_are_read);
    tcase_add_test(tests, a_bad_form_gets_an_error_and_changes_nothing);
    tcase_add_test(tests, a_bad_handle_or_number_gets_an_error);
}
