/* Runs the worked cases in cases/, whose README gives the format. */
#include "support.h"

#include "mutants/mutant.h"

#include <glob.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_LINE = 2048, MOST_WORDS = 64 };

static const double tolerance = 1e-12;

struct reader {
    const char *file;
    int line;
    FILE *report;
    int cases, failures;

    /* The last ruleset that was named, which is compiled once for all its cases. */
    char id[LONGEST_LINE];
    ump_rules *unchanged;

    /* The case in hand. */
    ump_rules *rules;
    char request[LONGEST_LINE];
    ump_odds_options options;
    json_t *ruling, *odds;
    int expectations;
};

struct words {
    int count;
    char *at[MOST_WORDS];
};

__attribute__((format(printf, 2, 3))) static bool wrong(struct reader *reader, const char *format,
                                                        ...)
{
    (void)fprintf(reader->report, "%s:%d: ", reader->file, reader->line);
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(reader->report, format, arguments);
    va_end(arguments);
    (void)fputs("\n", reader->report);
    reader->failures++;
    return false;
}

static bool unexpected(struct reader *reader, const char *wanted, const json_t *found)
{
    char *text = json_dumps(found, JSON_ENCODE_ANY);
    wrong(reader, "expected %s, but found %.1200s", wanted, text ? text : "nothing");
    free(text);
    return false;
}

static struct words split(char *text, const char *separators)
{
    struct words words = {0};
    char *rest = NULL;
    for (char *word = strtok_r(text, separators, &rest); word;
         word = strtok_r(NULL, separators, &rest)) {
        if (words.count == MOST_WORDS)
            ck_abort_msg("too many words at '%s'", word);
        words.at[words.count++] = word;
    }
    return words;
}

/* Ends `text` at `mark`, and returns what follows it, which may be nothing. */
static char *cut(char *text, const char *mark)
{
    char *rest = strstr(text, mark);
    if (!rest)
        return text + strlen(text);
    *rest = '\0';
    rest += strlen(mark);
    return rest + strspn(rest, " ");
}

/* NaN, which equals nothing, unless the text is a number or a fraction. */
static double number(const char *text)
{
    char *end = NULL;
    double value = strtod(text, &end);
    if (end != text && *end == '/')
        value /= strtod(end + 1, &end);
    return end == text || *end ? NAN : value;
}

static bool is_near(double a, double b)
{
    return fabs(a - b) <= tolerance * fmax(1, fabs(b));
}

static bool equals(const json_t *value, const char *text)
{
    if (json_is_boolean(value))
        return strcmp(text, json_is_true(value) ? "yes" : "no") == 0;
    if (json_is_string(value))
        return strcmp(text, json_string_value(value)) == 0;
    return json_is_number(value) && is_near(json_number_value(value), number(text));
}

static bool has(struct reader *reader, const json_t *reply, const char *path, const char *text)
{
    return equals(json_at(reply, path), text) || unexpected(reader, text, reply);
}

/* ---- Expectations of a ruling ---- */

static const json_t *rule_with(struct reader *reader, const char *faces)
{
    json_decref(reader->ruling);
    reader->ruling = ruling_json(reader->rules, reader->request, faces);
    return reader->ruling;
}

static const json_t *last_ruling(struct reader *reader)
{
    return reader->ruling ? reader->ruling : rule_with(reader, NULL);
}

static void check_field(struct reader *reader, const char *faces, const char *field,
                        const char *value)
{
    const json_t *ruling = rule_with(reader, faces);
    if (!equals(json_object_get(json_at(ruling, "outcome"), field), value)) {
        char wanted[LONGEST_LINE];
        (void)snprintf(wanted, sizeof wanted, "%s=%s", field, value);
        unexpected(reader, wanted, ruling);
    } else if (json_at(ruling, "unused_dice")) {
        unexpected(reader, "every die to be used", ruling);
    }
}

static void check_fields(struct reader *reader, const char *faces, char *text)
{
    struct words fields = split(text, " ");
    if (!fields.count)
        wrong(reader, "no field is named");
    for (int i = 0; i < fields.count; i++)
        check_field(reader, faces, fields.at[i], cut(fields.at[i], "="));
}

static void expect_dice(struct reader *reader, char *text)
{
    check_fields(reader, text, cut(text, ":"));
}

static void expect_gives(struct reader *reader, char *text)
{
    check_fields(reader, NULL, text);
}

static void expect_faces(struct reader *reader, char *text)
{
    struct words values = split(cut(text, ":"), " ");
    if (values.count != 6)
        wrong(reader, "a die has 6 faces, not %d", values.count);
    for (int i = 0; i < values.count; i++)
        check_field(reader, (char[]){(char)('1' + i), '\0'}, text, values.at[i]);
}

static void expect_forbidden(struct reader *reader, char *rule)
{
    const json_t *ruling = rule_with(reader, NULL);
    if (has(reader, ruling, "status", "not_allowed") && *rule)
        has(reader, ruling, "rule", rule);
}

static void expect_needs(struct reader *reader, char *key)
{
    has(reader, rule_with(reader, NULL), "needs.key", key);
}

static void expect_refused(struct reader *reader, char *key)
{
    has(reader, rule_with(reader, NULL), "error.where", key);
}

static void expect_says(struct reader *reader, char *text)
{
    const json_t *ruling = last_ruling(reader);
    const json_t *steps = json_at(ruling, "steps");
    bool said = json_at(ruling, "verdict") && strstr(text_at(ruling, "verdict"), text);
    for (size_t i = 0; i < json_array_size(steps); i++)
        said |= strstr(text_at(json_array_get(steps, i), "text"), text) != NULL;
    if (!said || !*text)
        unexpected(reader, text, ruling);
}

static void expect_basis(struct reader *reader, char *text)
{
    const json_t *ruling = last_ruling(reader);
    struct words names = split(text, " ");
    bool same = json_array_size(json_at(ruling, "basis")) == (size_t)names.count;
    for (int i = 0; i < names.count; i++)
        same &= lists(ruling, "basis", names.at[i]);
    if (!same)
        unexpected(reader, "another basis", ruling);
}

/* ---- Expectations of the odds ---- */

static const json_t *odds(struct reader *reader)
{
    if (!reader->odds)
        reader->odds = odds_json(reader->rules, reader->request, &reader->options);
    has(reader, reader->odds, "status", "resolved");
    return reader->odds;
}

static const json_t *field_of(const json_t *row, const char *field)
{
    return json_object_get(json_object_get(row, "outcome"), field);
}

static double chance_of(const json_t *rows, const struct words *fields, const struct words *values)
{
    double chance = 0;
    for (size_t row = 0; row < json_array_size(rows); row++) {
        bool matches = fields->count == values->count;
        for (int i = 0; matches && i < fields->count; i++)
            matches = equals(field_of(json_array_get(rows, row), fields->at[i]), values->at[i]);
        chance += matches ? number_at(json_array_get(rows, row), "probability") : 0;
    }
    return chance;
}

static void expect_odds(struct reader *reader, char *text)
{
    const json_t *rows = json_at(odds(reader), "outcomes");
    struct words entries = split(cut(text, ":"), ",");
    struct words fields = split(text, " ");
    double total = 0;
    for (int i = 0; i < entries.count; i++) {
        const char *expected = cut(entries.at[i], "=");
        struct words values = split(entries.at[i], " ");
        double chance = chance_of(rows, &fields, &values);
        if (!is_near(chance, number(expected)))
            wrong(reader, "entry %d has a chance of %.12g, not %s", i + 1, chance, expected);
        total += number(expected);
    }
    if (!is_near(total, 1))
        wrong(reader, "the chances that are listed add up to %.12g", total);
}

static void expect_mean(struct reader *reader, char *text)
{
    const char *expected = cut(text, ":");
    has(reader, json_at(odds(reader), "mean"), text, expected);
}

static void expect_chance(struct reader *reader, char *text)
{
    const json_t *rows = json_at(odds(reader), "outcomes");
    const char *expected = cut(text, ":");
    struct words terms = split(text, " ");
    if (terms.count != 3 || !field_of(json_array_get(rows, 0), terms.at[0])) {
        wrong(reader, "write a field, a comparison, and a field or a value");
        return;
    }
    double chance = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *left = field_of(json_array_get(rows, i), terms.at[0]);
        const json_t *other = field_of(json_array_get(rows, i), terms.at[2]);
        bool same = other ? json_equal(left, other) : equals(left, terms.at[2]);
        double right = other ? json_number_value(other) : number(terms.at[2]);
        char order = json_number_value(left) < right ? '<' : '>';
        if (strchr(terms.at[1], same ? '=' : order))
            chance += number_at(json_array_get(rows, i), "probability");
    }
    if (!is_near(chance, number(expected)))
        wrong(reader, "the chance is %.12g, not %s", chance, expected);
}

/* ---- Reading a file ---- */

static void expect(struct reader *reader, char *text)
{
    static const struct {
        const char *word;
        void (*check)(struct reader *, char *);
    } kinds[] = {
        {"dice", expect_dice},       {"gives", expect_gives},         {"faces", expect_faces},
        {"needs", expect_needs},     {"forbidden", expect_forbidden}, {"says", expect_says},
        {"refused", expect_refused}, {"basis", expect_basis},         {"odds", expect_odds},
        {"mean", expect_mean},       {"chance", expect_chance},
    };
    char *rest = cut(text, " ");
    reader->expectations++;
    for (int i = 0; reader->rules && i < LENGTH(kinds); i++) {
        if (strcmp(kinds[i].word, text) == 0) {
            kinds[i].check(reader, rest);
            return;
        }
    }
    wrong(reader, reader->rules ? "'%s' is not an expectation" : "'%s' has no request", text);
}

static void change_rules(struct reader *reader, ump_rules *changed)
{
    if (reader->rules != reader->unchanged)
        ump_rules_free(reader->rules);
    reader->rules = changed;
}

static void close_case(struct reader *reader)
{
    if (reader->rules && !reader->expectations)
        wrong(reader, "the case before this line expects nothing");
    json_decref(reader->ruling);
    json_decref(reader->odds);
    change_rules(reader, NULL);
    reader->ruling = reader->odds = NULL;
    reader->expectations = 0;
}

static void choose_ruleset(struct reader *reader, const ump_catalog *catalog, const char *id,
                           ump_error **error)
{
    if (!reader->unchanged || strcmp(id, reader->id) != 0) {
        ump_rules_free(reader->unchanged);
        reader->unchanged = ump_rules_new(catalog, id, error);
        (void)snprintf(reader->id, sizeof reader->id, "%s", id);
    }
    reader->rules = reader->unchanged;
}

static void open_case(struct reader *reader, const ump_catalog *catalog, char *text)
{
    close_case(reader);
    reader->cases++;
    reader->request[0] = '\0';
    reader->options = (ump_odds_options){.size = sizeof reader->options};
    ump_error *error = NULL;
    struct words words = split(text, " ");
    choose_ruleset(reader, catalog, words.count ? words.at[0] : "", &error);
    for (int i = 1; i < words.count; i++) {
        const char *word = words.at[i];
        const ump_rules *rules = reader->rules;
        size_t length = strlen(reader->request);
        if (strcmp(word, "--set") == 0 && i + 1 < words.count) {
            char *key = words.at[++i];
            change_rules(reader, ump_rules_with_setting(rules, key, cut(key, "="), &error));
        } else if (strcmp(word, "--variant") == 0 && i + 1 < words.count) {
            change_rules(reader, ump_rules_with_variant(rules, words.at[++i], NULL, 0, &error));
        } else if (strcmp(word, "--strict") == 0) {
            change_rules(reader, ump_rules_with_strict(rules, &error));
        } else if (strcmp(word, "--finish") == 0) {
            reader->options.finish = true;
        } else {
            (void)snprintf(reader->request + length, LONGEST_LINE - length, "%s ", word);
        }
    }
    if (error)
        wrong(reader, "%s: %s", ump_error_where(error), ump_error_message(error));
    ump_error_free(error);
}

/* Takes the next line from `*text`, with any that continue it. Returns how many it took. */
static int take_line(char **text)
{
    int lines = 1;
    char *start = *text;
    char *end = start + strcspn(start, "\n");
    for (; *end && end > start && end[-1] == ',' && *start != '#'; end += strcspn(end, "\n")) {
        *end = ' ';
        lines++;
    }
    *text = *end ? end + 1 : end;
    while (end > start && strchr(" \t\r", end[-1]))
        end--;
    *end = '\0';
    return lines;
}

static struct reader run_cases(const char *file, FILE *report)
{
    struct reader reader = {.file = file, .line = 1, .report = report};
    ump_catalog *catalog = open_catalog();
    char *text = read_file(file);
    /* One failure is enough to kill a mutant. */
    for (char *rest = text; *rest && !(reader.failures && mutated_ruleset());) {
        char *line = rest;
        int lines = take_line(&rest);
        char *first = line + strspn(line, " \t");
        if (*first && *first != '#') {
            char *expectation = first == line ? cut(line, " -> ") : first;
            if (first == line)
                open_case(&reader, catalog, line);
            if (*expectation)
                expect(&reader, expectation);
        }
        reader.line += lines;
    }
    close_case(&reader);
    ump_rules_free(reader.unchanged);
    free(text);
    ump_catalog_free(catalog);
    return reader;
}

START_TEST(every_worked_case_holds)
{
    char pattern[LONGEST_LINE];
    (void)snprintf(pattern, sizeof pattern, "%s/tests/cases/%s*.txt", SOURCE_DIR,
                   mutated_ruleset() ? mutated_ruleset() : "");
    glob_t files;
    ck_assert_int_eq(glob(pattern, 0, NULL, &files), 0);
    int failures = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        struct reader reader = run_cases(files.gl_pathv[i], stderr);
        printf("%s: %d cases\n", reader.file, reader.cases);
        failures += reader.failures + !reader.cases;
    }
    globfree(&files);
    ck_assert_int_eq(failures, 0);
}
END_TEST

/* Of one stand's fire. */
static const char *const mistakes[] = {
    "dice 3: defender_losses=2",
    "dice 3,3: defender_losses=1",
    "dice 3: losses=1",
    "dice 3",
    "gives defender_losses=0",
    "faces defender_losses: 0 0 1 1 2 1",
    "faces defender_losses: 0 0 1",
    "forbidden",
    "needs range",
    "refused range",
    "says long range",
    "basis house",
    "odds defender_losses: 0=1/3, 1=1/3",
    "odds defender_losses: 0=1/3, 1=1/2, 2=1/6",
    "mean defender_losses: 1.001",
    "chance defender_losses > 1: 2/3",
    "chance losses = 1: 0",
    "perhaps",
};

START_TEST(a_wrong_expectation_is_reported_with_its_line)
{
    char text[LONGEST_LINE];
    (void)snprintf(text, sizeof text,
                   "# One\ntucker fire weapon=rifled attackers=1 range=1\n  %s\n", mistakes[_i]);
    FILE *report = fopen("report", "w");
    ck_assert_ptr_nonnull(report);
    struct reader reader = run_cases(scratch_file("wrong.txt", text), report);
    ck_assert_int_eq(fclose(report), 0);
    ck_assert_int_gt(reader.failures, 0);
    char *reported = read_file("report");
    assert_contains(reported, "wrong.txt:3: ");
    free(reported);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_worked_case_holds);
    if (!mutated_ruleset())
        tcase_add_loop_test(tests, a_wrong_expectation_is_reported_with_its_line, 0,
                            LENGTH(mistakes));
}
