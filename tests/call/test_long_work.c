/* Long work in the JSON call: watched, cancelled, and done in parts. */
#include "support.h"

#include <stdio.h>

#define FIGHT "'ruleset':'morschauser','request':'firefight defenders=1500','finish':true"
#define LARGE \
    "'ruleset':'morschauser','request':'firefight attackers=1500 defenders=1500','finish':true"
#define ROWS "'call':'batch','ruleset':'morschauser','action':'firefight'"
#define GRID                                                                                \
    "'call':'compare','ruleset':'morschauser','request':'fire unit=line-infantry range=1'," \
    "'vary':['attackers=1..4','musket.kills_on=1..3']"

static ump_catalog *catalog;
static ump_context *context;

static struct watcher {
    int calls, cancels_at; /* 0 never to cancel */
    double done;
} watcher;

static bool watch(void *data, double done)
{
    struct watcher *seen = data;
    ck_assert(done >= seen->done && done <= 1);
    seen->done = done;
    return ++seen->calls != seen->cancels_at;
}

static void open_context(void)
{
    catalog = ump_catalog_builtin(NULL);
    context = ump_context_new(catalog, 1, NULL);
    watcher = (struct watcher){0};
    json_decref(call_json(context, "{'call':'game.new','scenario':'hedgerow','seed':1}"));
}

static void close_context(void)
{
    ump_context_free(context);
    ump_catalog_free(catalog);
}

static void expect_error(const char *request, const char *code, const char *says)
{
    json_t *reply = call_json(context, request);
    ck_assert_str_eq(text_at(reply, "error.code"), code);
    assert_contains(text_at(reply, "error.message"), says);
    ck_assert_int_eq(json_array_size(json_at(reply, "errors")), 1);
    json_decref(reply);
}

static const char *const jobs[] = {
    "{'call':'odds','ruleset':'morschauser','request':'firefight attackers=40 "
    "defenders=40','finish':true}",
    "{" GRID "}",
    "{'call':'diff','ruleset':'1870','against':'literal-cover','action':'fire'}",
    "{" ROWS ",'text':'attackers,defenders\\n1,1\\n2,2\\n3,3'}",
    "{" ROWS ",'text':'attackers,defenders\\n9,9\\n9,9\\n','odds':true,'finish':true}",
    "{'call':'game.auto','game':1,'orders':5}",
};

START_TEST(progress_rises_to_the_end)
{
    ump_context_set_progress(context, watch, &watcher);
    json_t *reply = call_json(context, jobs[_i]);
    ck_assert_ptr_null(json_at(reply, "error"));
    ck_assert(watcher.calls > 1 && watcher.done == 1);
    json_decref(reply);
}
END_TEST

START_TEST(a_host_cancels_and_the_next_call_works)
{
    watcher.cancels_at = 1;
    ump_context_set_progress(context, watch, &watcher);
    expect_error(jobs[_i], "cancelled", "was cancelled");
    ump_context_set_progress(context, NULL, NULL);
    json_t *reply = call_json(context, jobs[_i]);
    ck_assert_ptr_null(json_at(reply, "error"));
    ck_assert_int_eq(watcher.calls, 1);
    json_decref(reply);
}
END_TEST

START_TEST(cancelled_play_keeps_its_orders)
{
    watcher.cancels_at = 3;
    ump_context_set_progress(context, watch, &watcher);
    expect_error("{'call':'game.auto','game':1}", "cancelled", "keeps the 3 orders");
    json_t *reply = call_json(context, "{'call':'game.position','game':1}");
    ck_assert(number_at(reply, "orders") == 3);
    json_decref(reply);
}
END_TEST

/* The first point or row of each throws some tens of billions of dice. */
static const char *const endless[] = {
    "'call':'odds'," LARGE ",'simulate':2000000",
    "'call':'odds'," LARGE ",'or_simulate':2000000",
    "'call':'compare'," FIGHT ",'vary':['attackers=1500,1'],'simulate':2000000",
    "'call':'compare'," FIGHT ",'vary':['attackers=1500,1'],'or_simulate':2000000",
    ROWS ",'text':'attackers,defenders\\n1500,1500\\n1,1\\n','odds':true,'finish':true,'or_"
         "simulate':2000000",
};

START_TEST(work_is_cancelled_inside_a_point)
{
    char request[512];
    (void)snprintf(request, sizeof request, "{%s,'seconds':0.01}", endless[_i]);
    expect_error(request, "cancelled", "its time ran out");

    watcher.cancels_at = 6;
    ump_context_set_progress(context, watch, &watcher);
    (void)snprintf(request, sizeof request, "{%s}", endless[_i]);
    expect_error(request, "cancelled", "was cancelled");
    ck_assert(watcher.calls == 6 && watcher.done > 0 && watcher.done < 0.5);
}
END_TEST

START_TEST(time_to_spare_changes_nothing)
{
    json_t *plain = call_json(context, "{" GRID "}");
    json_t *timed = call_json(context, "{" GRID ",'seconds':100000}");
    ck_assert(json_at(plain, "rows") && json_equal(plain, timed));
    json_decref(plain);
    json_decref(timed);
}
END_TEST

static const struct {
    const char *members;
    int total, step;
} sweeps[] = {
    {GRID ",'against':['modifier=1']", 12, 5},
    {GRID ",'simulate':20,'seed':3", 12, 1},
    {GRID, 12, 12},
    {"'call':'compare'," FIGHT ",'vary':['attackers=1,1500,2'],'or_simulate':5,'seed':3", 3, 2},
    /* Any few of these are within the limit, but all together are not. */
    {"'call':'compare','ruleset':'morschauser','request':'firefight','finish':true,'vary':"
     "['attackers=291..300','defenders=281..300'],'or_simulate':2,'seed':3",
     200, 2},
};

START_TEST(the_parts_make_the_whole)
{
    char request[512];
    (void)snprintf(request, sizeof request, "{%s}", sweeps[_i].members);
    json_t *whole = call_json(context, request);
    json_t *rows = json_array();
    for (int first = 0; first >= 0;) {
        (void)snprintf(request, sizeof request, "{%s,'first_point':%d,'points':%d}",
                       sweeps[_i].members, first, sweeps[_i].step);
        json_t *reply = call_json(context, request);
        ck_assert(number_at(reply, "part.total_points") == sweeps[_i].total);
        json_array_extend(rows, json_at(reply, "rows"));
        first = json_is_null(json_at(reply, "part.next_point"))
                    ? -1
                    : (int)number_at(reply, "part.next_point");
        json_decref(reply);
    }
    ck_assert_ptr_null(json_at(whole, "part"));
    ck_assert_int_eq(json_array_size(rows), sweeps[_i].total);
    ck_assert(json_equal(rows, json_at(whole, "rows")));
    json_decref(rows);
    json_decref(whole);
}
END_TEST

START_TEST(the_limit_is_on_the_part)
{
    expect_error("{'call':'compare'," FIGHT ",'vary':['attackers=1,2,1500'],'first_point':1}",
                 "over_limit", "at attackers=1500");
    /* A million points, of which the first is one die each: 5 of the 11 throws that kill. */
    json_t *reply = call_json(
        context, "{'call':'compare','ruleset':'morschauser','request':'firefight',"
                 "'finish':true,'vary':['attackers=1..1000','defenders=1..1000'],'points':2}");
    ck_assert_double_eq_tol(number_at(reply, "rows.0.finish.attacker_wins"), 5.0 / 11, 1e-12);
    ck_assert(number_at(reply, "part.total_points") == 1e6 &&
              number_at(reply, "part.next_point") == 2);
    json_decref(reply);
}
END_TEST

/* Points 5 and 6 are two dice that kill on 1 to 3, and three that kill on 1. */
static const struct {
    const char *format, *says;
} formats[] = {{"csv", "\n2,3,base,resolved,1,exact\n3,1,base,resolved,0.5,exact\n"},
               {"text", "This part has 2 of the 12 points, after the first 5."},
               {"html", "This part has 2 of the 12 points, after the first 5."}};

START_TEST(a_part_comes_in_any_format)
{
    char request[512];
    (void)snprintf(request, sizeof request, "{" GRID ",'first_point':5,'points':2,'format':'%s'}",
                   formats[_i].format);
    json_t *reply = call_json(context, request);
    assert_contains(text_at(reply, "text"), formats[_i].says);
    ck_assert(number_at(reply, "part.next_point") == 7);
    json_decref(reply);
}
END_TEST

START_TEST(bad_members_are_refused_and_idle_ones_named)
{
    expect_error("{" GRID ",'first_point':12}", "bad_value", "0 to 11");
    expect_error("{" GRID ",'points':0}", "bad_value", "at least 1");
    expect_error("{" GRID ",'seconds':0}", "bad_value", "above 0");
    expect_error("{" GRID ",'seconds':'soon'}", "bad_value", "above 0");
    json_t *reply = call_json(context, "{" GRID ",'simulate':5,'or_simulate':5}");
    assert_contains(text_at(reply, "error.message"), "not both");
    json_decref(reply);
    reply = call_json(context, "{'call':'version','seconds':1,'points':2}");
    assert_contains(text_at(reply, "warning"), "\"seconds\" is ignored");
    assert_contains(text_at(reply, "warning"), "\"points\" is ignored");
    json_decref(reply);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_context, close_context);
    tcase_add_loop_test(tests, progress_rises_to_the_end, 0, LENGTH(jobs));
    tcase_add_loop_test(tests, a_host_cancels_and_the_next_call_works, 0, LENGTH(jobs));
    tcase_add_test(tests, cancelled_play_keeps_its_orders);
    tcase_add_loop_test(tests, work_is_cancelled_inside_a_point, 0, LENGTH(endless));
    tcase_add_test(tests, time_to_spare_changes_nothing);
    tcase_add_loop_test(tests, the_parts_make_the_whole, 0, LENGTH(sweeps));
    tcase_add_test(tests, the_limit_is_on_the_part);
    tcase_add_loop_test(tests, a_part_comes_in_any_format, 0, LENGTH(formats));
    tcase_add_test(tests, bad_members_are_refused_and_idle_ones_named);
}
