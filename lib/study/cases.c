#include "study/cases.h"

#include "base/number.h"
#include "base/utf8.h"
#include "odds/odds.h"
#include "resolve/ruling.h"

#include <math.h>

/* One line of expectation, under the request that it is for. */
struct expectation {
    const ump_request *request;
    bool to_finish;
    char *rest;       /* after its first word. It is cut up as it is read */
    ump_error *fault; /* why it is not met */
};

static char *cut_at(char *text, int mark)
{
    char *found = strchr(text, mark);
    if (found)
        *found = '\0';
    return found ? found + 1 : text + strlen(text);
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && strchr(" \t", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* Reads "FIELD=VALUE", or just "FIELD" if `value` is NULL. Returns the field, or -1. */
static int read_field(struct expectation *expected, char *word, int *value)
{
    const ump_action_def *action = expected->request->action;
    const char *given = value ? cut_at(word, '=') : NULL;
    int field = ump_find_field(ump_action_fields(action), trimmed(word), &expected->fault);
    if (field < 0 || !value)
        return field;
    ump_spec spec = action->fields[field].spec;
    spec.may_be_empty = given && *given;
    return ump_value_parse(&spec, given, value, spec.name, &expected->fault) ? field : -1;
}

static void compare_fields(struct expectation *expected, char *fields, const ump_turn *turn)
{
    if (!*trimmed(fields))
        ump_fail(&expected->fault, UMP_ERROR_VALUE, NULL,
                 "expects nothing. Add such as defender_losses=1");
    for (char *next; *(fields = trimmed(fields)) && !expected->fault; fields = next) {
        next = cut_at(fields, ' ');
        int value;
        int place = read_field(expected, fields, &value);
        if (place < 0)
            return;
        const ump_field *field = &expected->request->action->fields[place];
        if (turn->state[field->slot] == value)
            continue;
        ump_text words = {0};
        ump_value_write(&field->spec, turn->state[field->slot], &words);
        ump_text_put(&words, ", and not ");
        ump_value_write(&field->spec, value, &words);
        ump_fail(&expected->fault, UMP_ERROR_VALUE, NULL, "%s is %s", field->spec.name,
                 ump_text_string(&words));
        ump_text_end(&words, &expected->fault);
    }
}

static void expect_ruling(struct expectation *expected, const char *faces, char *fields,
                          ump_status wanted)
{
    const ump_request *request = expected->request;
    if (expected->to_finish) {
        ump_fail(&expected->fault, UMP_ERROR_VALUE, NULL,
                 "a fight to the finish has only odds. Expect a mean or a chance");
        return;
    }
    ump_dice *dice = ump_dice_typed(faces, UMP_NO_SPARE_DICE, &expected->fault);
    ump_ruling *ruling = ump_ruling_new(0, &expected->fault);
    ump_status status = ump_resolve(request->rules, request, dice, ruling, &expected->fault);
    if (status != wanted && status != UMP_FAILED)
        ump_fail(&expected->fault, UMP_ERROR_VALUE, NULL, "the ruling is: %s",
                 ump_ruling_verdict(ruling));
    else if (status == UMP_RESOLVED)
        compare_fields(expected, fields, &ruling->turn);
    ump_ruling_free(ruling);
    ump_dice_free(dice);
}

static void expect_dice(struct expectation *expected)
{
    char *fields = cut_at(expected->rest, ':');
    expect_ruling(expected, expected->rest, fields, UMP_RESOLVED);
}

static void expect_gives(struct expectation *expected)
{
    expect_ruling(expected, "", expected->rest, UMP_RESOLVED);
}

static void expect_forbidden(struct expectation *expected)
{
    if (*trimmed(expected->rest))
        ump_fail(&expected->fault, UMP_ERROR_VALUE, NULL, "'forbidden' takes nothing after it");
    else
        expect_ruling(expected, "", expected->rest, UMP_NOT_ALLOWED);
}

/* A decimal need only be right to the places that it gives. */
static void compare_numbers(struct expectation *expected, const char *given, double found)
{
    const char *at = given;
    ump_number number = {0};
    bool is_number = ump_scan_number(&at, &number);
    const char *point = given + strcspn(given, ".,");
    double slack = point < at ? 0.5 * pow(0.1, (double)(at - point - 1)) : 0;
    double scale = ump_skip_word(&at, "%") ? 100 : 1;
    slack = scale == 100 && slack == 0 ? 0.5 : slack;
    if (!is_number || *ump_skip_spaces(at))
        ump_fail(&expected->fault, UMP_ERROR_VALUE, NULL,
                 "needs a number after its colon, such as 0.5, 1/2 or 50%%");
    else if (!(fabs(found * scale - number.value) <= slack + 1e-9))
        ump_fail(&expected->fault, UMP_ERROR_VALUE, NULL, "it is %g%s, and not %.*s", found * scale,
                 scale == 100 ? "%" : "", UMP_QUOTED, given);
}

static void expect_odds(struct expectation *expected, bool of_mean)
{
    const char *number = trimmed(cut_at(expected->rest, ':'));
    int value = 0;
    int field = read_field(expected, trimmed(expected->rest), of_mean ? NULL : &value);
    ump_odds_options options = {.size = sizeof options, .finish = expected->to_finish};
    ump_odds *odds = field < 0 ? NULL
                               : ump_odds_new(expected->request->rules, expected->request, &options,
                                              &expected->fault);
    double found = of_mean ? ump_odds_mean(odds, field) : 0;
    for (int i = 0; odds && !of_mean && i < odds->outcomes.count; i++)
        found += ump_odds_value(odds, i, field) == value ? odds->outcomes.chances[i].p : 0;
    if (odds && ump_odds_status(odds) != UMP_RESOLVED)
        ump_fail(&expected->fault, UMP_ERROR_VALUE, NULL,
                 "has no odds, as it is forbidden or needs a choice");
    else if (odds)
        compare_numbers(expected, number, found);
    ump_odds_free(odds);
}

static void expect_mean(struct expectation *expected)
{
    expect_odds(expected, true);
}

static void expect_chance(struct expectation *expected)
{
    expect_odds(expected, false);
}

static const struct {
    const char *name;
    void (*check)(struct expectation *);
} kinds[] = {{"dice", expect_dice},
             {"gives", expect_gives},
             {"forbidden", expect_forbidden},
             {"mean", expect_mean},
             {"chance", expect_chance}};

static ump_error *check_line(const ump_request *request, bool to_finish, char *line)
{
    struct expectation expected = {request, to_finish, cut_at(line, ' '), NULL};
    int kind = ump_names_find(UMP_NAMES(kinds, UMP_LENGTH(kinds)), line);
    if (kind < 0)
        ump_fail_unknown(&expected.fault, UMP_ERROR_NAME, NULL, "expectation", line,
                         UMP_NAMES(kinds, UMP_LENGTH(kinds)));
    else
        kinds[kind].check(&expected);
    return expected.fault;
}

static bool take_finish(char *request)
{
    static const char option[] = " --finish";
    char *found = strstr(request, option);
    if (found)
        memset(found, ' ', strlen(option));
    return found != NULL;
}

struct run {
    const char *name;
    json_t **failures;
    ump_error **error;
};

/* Takes over the fault, which may be NULL. */
static void note(const struct run *run, int line, ump_error *fault)
{
    const char *where = fault ? ump_error_where(fault) : "";
    ump_text text = {0};
    if (ump_lacks_memory(fault)) {
        ump_fail_memory(run->error);
    } else if (fault) {
        ump_text_add(&text, "%s, line %d: %s%s%s", run->name, line, where, *where ? ": " : "",
                     ump_error_message(fault));
        ump_json_push(run->failures, ump_json_from_text(&text));
    }
    ump_error_free(fault);
}

static void note_if_bare(const struct run *run, int line)
{
    ump_error *fault = NULL;
    if (line)
        ump_fail(&fault, UMP_ERROR_VALUE, NULL,
                 "expects nothing. Indent a line under it, such as: dice 4,6: defender_losses=1");
    note(run, line, fault);
}

int ump_run_cases(const ump_rules *rules, json_t **failures, ump_error **error)
{
    json_t *cases = json_object_get(rules->document, "cases");
    const struct run run = {ump_json_text(cases, "name"), failures, error};
    ump_text copy = {0};
    ump_text_put(&copy, ump_json_text(cases, "text"));
    ump_request *request = NULL;
    int bare = 0; /* the line of a request that has no expectation yet */
    int count = 0;
    bool has_begun = false;
    bool to_finish = false;
    char *next = copy.failed ? NULL : copy.bytes;
    for (int number = 1; next && *next; number++) {
        char *line = next;
        next = cut_at(line, '\n');
        bool is_indented = *line == ' ' || *line == '\t';
        line = trimmed(line);
        ump_error *fault = NULL;
        if (!*line || *line == '#')
            continue;
        if (is_indented && has_begun) {
            fault = request ? check_line(request, to_finish, line) : NULL;
            count++;
        } else {
            note_if_bare(&run, bare);
            ump_request_free(request);
            to_finish = take_finish(line);
            request = ump_request_parse(rules, line, &fault);
        }
        bare = request && !(is_indented && has_begun) ? number : 0;
        has_begun = true;
        note(&run, number, fault);
    }
    note_if_bare(&run, bare);
    ump_request_free(request);
    ump_text_end(&copy, error);
    return count;
}
