/* The JSON calls for hosts that draw a game or search it. */
#include "support.h"

static ump_catalog *catalog;
static ump_context *context;
static json_t *reply;

static json_t *ask(const char *request)
{
    json_decref(reply);
    return reply = call_json(context, request);
}

static void set_up(void)
{
    catalog = ump_catalog_builtin(NULL);
    context = ump_context_new(catalog, 1, NULL);
    reply = NULL;
    ask("{'call':'game.new','scenario':'hedgerow','seed':1}");
}

static void tear_down(void)
{
    json_decref(reply);
    ump_context_free(context);
    ump_catalog_free(catalog);
}

static void expect_error(const char *request, const char *says)
{
    assert_contains(text_at(ask(request), "error.message"), says);
}

START_TEST(the_version_is_the_librarys)
{
    ck_assert_str_eq(text_at(ask("{'call':'version'}"), "version"), UMP_VERSION);
}
END_TEST

START_TEST(a_position_is_what_show_gives_less_the_legal_orders)
{
    json_t *shown = json_incref(ask("{'call':'game.show','game':1}"));
    ck_assert_int_eq(json_object_del(shown, "legal") + json_object_del(shown, "legal_cut"), 0);
    ck_assert(json_equal(shown, ask("{'call':'game.position','game':1}")));
    json_decref(shown);
    ask("{'call':'game.legal','game':1,'unit':'militia'}");
    ck_assert_str_eq(text_at(reply, "legal.0.unit"), "Militia");
    expect_error("{'call':'game.legal','game':1,'unit':'Milita'}", "Militia");
    expect_error("{'call':'game.position','game':1,'format':'csv'}", "must be json");
}
END_TEST

/* The woods run from 0,10 to 7,18. */
START_TEST(a_line_is_between_units_or_places)
{
    ask("{'call':'game.sight','game':1,'from':'3,25','facing':'north','to':'3,5'}");
    ck_assert_double_eq(number_at(reply, "range"), 20);
    ck_assert(json_is_true(json_at(reply, "in_arc")) && json_is_false(json_at(reply, "clear")));
    ck_assert_str_eq(text_at(reply, "blocker"), "woods");
    ask("{'call':'game.sight','game':1,'from':'42nd Foot','to':'1st Ligne'}");
    ck_assert_double_eq(number_at(reply, "range"), 21);
    ck_assert(json_is_true(json_at(reply, "clear")) && json_is_null(json_at(reply, "blocker")));
    expect_error("{'call':'game.sight','game':1,'from':'Milita','to':'3,5'}", "Militia");
    expect_error("{'call':'game.sight','game':1,'from':'Militia','to':'99,5'}", "not a place");
    expect_error("{'call':'game.sight','game':1,'from':'Militia','to':'3,5','facing':90}",
                 "only for a line from a place");
}
END_TEST

START_TEST(an_order_has_events)
{
    ask("{'call':'game.order','game':1,'order':'loss Militia 2'}");
    json_t *expected = parse_json("{\"kind\":\"loss\",\"name\":\"strength\",\"unit\":\"Militia\","
                                  "\"before\":12,\"after\":10,"
                                  "\"known_to\":[\"British\",\"French\"]}");
    ck_assert(json_equal(json_at(reply, "events.0"), expected));
    ck_assert(json_is_true(json_at(reply, "events.1.after")));
    json_decref(expected);
    ask("{'call':'game.order','game':1,'order':'move 42nd to 18,22 facing=45'}");
    ck_assert_str_eq(text_at(reply, "events.0.kind"), "ruling");
    ck_assert_double_eq(number_at(reply, "events.1.after"), 6);
    ck_assert_str_eq(text_at(reply, "events.2.from"), "18,26");
    ck_assert_str_eq(text_at(reply, "events.2.to"), "18,22");
    ck_assert_str_eq(text_at(reply, "events.3.after"), "north-east");
}
END_TEST

/* Twenty dice agree by chance once in 6^20 times. */
START_TEST(a_clone_stands_where_the_game_does_and_has_other_dice)
{
    json_t *before = json_incref(ask("{'call':'game.order','game':1,'order':'loss Militia 2'}"));
    ck_assert_int_eq(number_at(ask("{'call':'game.clone','game':1}"), "game_id"), 2);
    ck_assert_str_eq(text_at(reply, "state_hash"), text_at(before, "state_hash"));
#define VOLLEY "'order':'fire 95th at 1st stands=20 range=2 anyway'}"
    json_t *foreseen = json_incref(ask("{'call':'game.order','game':2," VOLLEY));
    ck_assert_int_eq(json_array_size(json_at(foreseen, "dice")), 20);
    ask("{'call':'game.position','game':1}");
    ck_assert_str_eq(text_at(reply, "state_hash"), text_at(before, "state_hash"));
    ask("{'call':'game.order','game':1," VOLLEY);
    ck_assert(!json_equal(json_at(reply, "dice"), json_at(foreseen, "dice")));
    expect_error("{'call':'game.clone','game':1,'seed':1}", "foretell");
    json_decref(foreseen);
    json_decref(before);
}
END_TEST

/* The expected values are those of each ruleset's game.json. */
START_TEST(a_game_is_described_for_forms)
{
    ask("{'call':'game.describe','ruleset':'1870'}");
    ck_assert_str_eq(text_at(reply, "board"), "squares");
    ck_assert_str_eq(text_at(reply, "strength"), "men");
    ck_assert_str_eq(text_at(reply, "terrain.5.name"), "wall");
    ck_assert(json_is_true(json_at(reply, "terrain.5.edge")));
    /* It is the last of 21, of which five are codes. */
    ck_assert_str_eq(text_at(reply, "traits.15.name"), "keeps_file");

    ask("{'call':'game.describe','ruleset':'tucker','variants':[{'format':1,"
        "'add':{'weapons':{'jaeger':{'like':'rifled'}}}}]}");
    ck_assert_str_eq(text_at(reply, "traits.2.options.3.name"), "jaeger");
    ck_assert_ptr_null(json_at(ask("{'call':'game.describe','ruleset':'crt'}"), "board"));
    expect_error("{'call':'game.describe','ruleset':'tuker'}", "tucker");
}
END_TEST

START_TEST(an_action_has_a_title_only_if_it_is_given_one)
{
    ask("{'call':'describe','ruleset':'1863'}");
    ck_assert_ptr_null(json_at(reply, "actions.0.title"));
    ck_assert_str_eq(text_at(reply, "actions.1.title"), "Leave a zone of control");
}
END_TEST

START_TEST(a_nul_is_refused_in_our_own_words)
{
    expect_error("{'call':'version','id':'\\u0000'}", "may not hold the character");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_version_is_the_librarys);
    tcase_add_test(tests, a_position_is_what_show_gives_less_the_legal_orders);
    tcase_add_test(tests, a_line_is_between_units_or_places);
    tcase_add_test(tests, an_order_has_events);
    tcase_add_test(tests, a_game_is_described_for_forms);
    tcase_add_test(tests, an_action_has_a_title_only_if_it_is_given_one);
    tcase_add_test(tests, a_nul_is_refused_in_our_own_words);
    tcase_add_test(tests, a_clone_stands_where_the_game_does_and_has_other_dice);
}
