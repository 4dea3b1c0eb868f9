/* Users' text stays text in every output, wherever it came in. */
#include "support.h"

#include <csv.h>
#include <stdio.h>
#include <stdlib.h>

/* Each holds "Zq", by which it is found again. None has a comma, + or =, except at the start. */
static const char *const names[] = {
    "Zq<script>alert(1)</script>",
    "Zq\"onload'x &amp; ]]> \\",
    "=Zq(1)",
    "+Zq(1)",
    "-Zq(1)",
    "@Zq(1)",
    "Zq\x1B[2J\x1B]0;title\a\r",
    "Zq\302\2332J \xE2\x80\xAE", // NOLINT(misc-misleading-bidirectional)
    "Zq \xEF\xBF\xBF \xEF\xBF\xBE",
    "Zq %s%n {a|b}",
    "Zq Гвардия 近衛 حرس",
};

static ump_catalog *catalog;
static ump_context *context;

/* A side or a row must be typed, so one with a control character in its name is refused. */
static const char *typable(const char *name)
{
    return strstr(name, "2J") ? "Zq" : name + (strchr("=+", *name) != NULL);
}

static void check_terminal(const char *text)
{
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' && *at != '\n')
            ck_abort_msg("a control character in:\n%.1500s", text);
    ck_assert_msg(!strstr(text, "\xC2\x9B") && !strstr(text, "\xE2\x80\xAE"),
                  "a terminal's command in:\n%.1500s", text);
}

static void check_markup(const char *text)
{
    check_terminal(text);
    ck_assert_msg(!strstr(text, "<script") && !strstr(text, "Zq\"") && !strstr(text, " &amp; ") &&
                      !strstr(text, "]]>"),
                  "markup in:\n%.300s", strstr(text, "Zq"));
    ck_assert_msg(!strstr(text, "\xEF\xBF\xBF") && !strstr(text, "\xEF\xBF\xBE"),
                  "a character that XML forbids in:\n%.300s", strstr(text, "Zq"));
}

static void check_cell(void *cell, size_t length, void *unused)
{
    (void)unused;
    const char *text = cell;
    if (length && strchr("=+-@", *text) && strstr(text, "Zq"))
        ck_abort_msg("a formula: %s", text);
}

static void check_csv(const char *text)
{
    struct csv_parser parser;
    check_terminal(text);
    ck_assert_int_eq(csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL), 0);
    ck_assert_int_eq(csv_parse(&parser, text, strlen(text), check_cell, NULL, NULL), strlen(text));
    ck_assert_int_eq(csv_fini(&parser, check_cell, NULL, NULL), 0);
    csv_free(&parser);
}

/* Makes the call in each format, whose reply must show the name harmlessly. Takes over `call`. */
static void expect_text_only(json_t *call, const char *formats)
{
    ck_assert_ptr_nonnull(call);
    char format[8];
    for (int used; sscanf(formats, "%7s%n", format, &used) == 1; formats += used) {
        json_object_set_new(call, "format", json_string(format));
        char *request = json_dumps(call, 0);
        const char *line = ump_call(context, request);
        json_t *reply = parse_json(line);
        ck_assert_msg(strstr(line, "Zq") && !json_at(reply, "error"), "%.60s gives %.600s", request,
                      line);
        if (strcmp(format, "json") == 0)
            check_terminal(line);
        else if (strcmp(format, "text") == 0)
            check_terminal(text_at(reply, "text"));
        else if (strcmp(format, "csv") == 0)
            check_csv(text_at(reply, "text"));
        else
            check_markup(text_at(reply, "text"));
        json_decref(reply);
        free(request);
    }
    json_decref(call);
}

static void open_context(void)
{
    catalog = ump_catalog_builtin(NULL);
    context = ump_context_new(catalog, 1, NULL);
}

static void close_context(void)
{
    ump_context_free(context);
    ump_catalog_free(catalog);
}

static json_t *game_call(const char *name)
{
    return json_pack("{sssi}", "call", name, "game", 1);
}

START_TEST(in_a_scenario)
{
    const char *name = names[_i];
    json_t *scenario =
        json_pack("{sisssssss[ss]s{sisi}s[{ssssssssssss}{ssssssssssss}]}", "format", 1, "ruleset",
                  "tucker", "name", name, "about", name, "sides", typable(name), "Blue", "board",
                  "width", 12, "height", 12, "units", "name", name, "side", typable(name), "note",
                  name, "type", "infantry", "weapon", "rifled", "at", "6,9", "name", "Foe", "side",
                  "Blue", "facing", "south", "type", "infantry", "weapon", "rifled", "at", "6,3");
    char *text = json_dumps(scenario, 0);
    expect_text_only(json_pack("{sssssi}", "call", "game.new", "text", text, "seed", 1), "text");
    expect_text_only(game_call("game.show"), "text json svg");
    json_t *fire = game_call("game.order");
    json_object_set_new(fire, "order", json_string("fire Foe at ?"));
    char *request = json_dumps(fire, 0);
    const char *refusal = ump_call(context, request);
    assert_contains(refusal, "Zq");
    check_terminal(refusal);

    ump_call(context, "{\"call\":\"game.auto\",\"game\":1}");
    expect_text_only(game_call("game.report"), "text json csv html");
    expect_text_only(
        json_pack("{sssis{ss}}", "call", "game.verify", "game", 1, "set", "casualty.unit", "stand"),
        "text json");
    free(request);
    free(text);
    json_decref(fire);
    json_decref(scenario);
}
END_TEST

static json_t *under_chart(const char *name, const char *call)
{
    return json_pack("{sssssss[{sisssss{s[[sss][sss][sss]]}}]}", "call", call, "ruleset", "crt",
                     "request", "combat attackers=2 defenders=1", "variants", "format", 1, "name",
                     name, "about", name, "charts", "results", "d6", "1:1", "2:1", "1-3", "x", name,
                     "4-6", name, name);
}

static json_t *with(json_t *call, const char *key, json_t *value)
{
    json_object_set_new(call, key, value);
    return call;
}

START_TEST(in_a_chart)
{
    const char *name = names[_i];
    expect_text_only(under_chart(name, "resolve"), "text json");
    expect_text_only(under_chart(name, "odds"), "text json csv html");
    expect_text_only(under_chart(name, "rules"), "text json html");
    expect_text_only(with(under_chart(name, "chart"), "slot", json_string("results")), "text csv");
    expect_text_only(
        with(under_chart(name, "compare"), "against",
             json_pack("[{sss{ss}}]", "name", name, "charts", "results", "d6,1:1,2:1\n1-6,a,b\n")),
        "text json csv html");
    expect_text_only(with(under_chart(name, "batch"), "text",
                          json_string("action,attackers,defenders\ncombat,2,1\n")),
                     "csv");
}
END_TEST

static json_t *under_variant(const char *name, const char *call)
{

    return json_pack("{sssss[{sisss{s{s{ssssss}}}s{s{sis[s]ss}}s{s{siss}}}]}", "call", call,
                     "ruleset", "tucker", "variants", "format", 1, "name", name, "add", "weapons",
                     typable(name), "like", "rifled", "help", name, "why", name, "modifiers",
                     "smoke", "value", -1, "applies_to", "fire", "help", name, "set",
                     "morale.routed_up_to", "value", 1, "why", name);
}

START_TEST(in_a_variant)
{
    const char *name = names[_i];
    expect_text_only(with(under_variant(name, "describe"), "action", json_string("fire")),
                     "text json");
    expect_text_only(under_variant(name, "rules"), "text json html");
    expect_text_only(with(under_variant(name, "chart"), "slot", json_string("weapons")),
                     "text csv");

    expect_text_only(with(with(under_variant(name, "compare"), "request",
                               json_string("fire attackers=1 range=1")),
                          "vary", json_pack("[s]", "weapon")),
                     "text json csv html");
    expect_text_only(json_pack("{sssssss{sss{si}}}", "call", "diff", "ruleset", "tucker", "action",
                               "morale", "against", "name", name, "set", "morale.routed_up_to", 1),
                     "text json html");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_context, close_context);
    tcase_add_loop_test(tests, in_a_scenario, 0, LENGTH(names));
    tcase_add_loop_test(tests, in_a_chart, 0, LENGTH(names));
    tcase_add_loop_test(tests, in_a_variant, 0, LENGTH(names));
}
