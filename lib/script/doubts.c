/* Words that a script compares with but the rules never give, and parameters that it never reads.
 */
#include "script/lint.h"

#include "base/utf8.h"
#include "chart/set.h"
#include "script/tokens.h"

#include <stdio.h>

enum { LONGEST_WORD = 100, MOST_WORDS = 1024 };

struct words {
    const char *items[MOST_WORDS];
    int count;
    const char *wanted;
    bool is_found;
};

static void add_words(struct words *words, ump_names names)
{
    for (int i = 0; i < names.count; i++) {
        const char *name = ump_names_at(names, i);
        words->is_found |= strcmp(name, words->wanted) == 0;
        if (words->count < MOST_WORDS &&
            ump_names_find_same(UMP_NAMES(words->items, words->count), name) < 0)
            words->items[words->count++] = name;
    }
}

/* Every word that the rules can hand to a script. Keys come only from `pairs`. */
static void gather_words(const ump_rules *rules, bool with_keys, struct words *words)
{
    static const char *const own[] = {"attacker", "defender", "tie",     "number",  "string",
                                      "table",    "nil",      "boolean", "function"};
    add_words(words, UMP_NAMES(own, UMP_LENGTH(own)));
    add_words(words, UMP_NAMES(rules->figures, with_keys ? rules->figure_count : 0));
    for (int i = 0; i < rules->figure_count; i++)
        add_words(words, ump_spec_options(&rules->figures[i].spec));
    for (const ump_table *table = rules->tables; table < rules->tables + rules->table_count;
         table++) {
        add_words(words, ump_table_rows(table));
        if (with_keys)
            add_words(words, ump_table_columns(table));
        for (int i = 0; i < table->column_count; i++)
            add_words(words, ump_spec_options(&table->columns[i].spec));
    }
    for (const ump_action_def *action = rules->actions;
         action < rules->actions + rules->action_count; action++) {
        if (with_keys) {
            add_words(words, UMP_NAMES(action->params, action->param_count));
            add_words(words, ump_action_fields(action));
        }
        for (int i = 0; i < action->param_count; i++)
            add_words(words, ump_spec_options(&action->params[i].spec));
        for (int i = 0; i < action->field_count; i++)
            add_words(words, ump_spec_options(&action->fields[i].spec));
    }
}

/* Gathers the options of each parameter of that name. False if there is no such parameter. */
static bool gather_options(const ump_rules *rules, const char *name, struct words *words)
{
    bool is_param = false;
    for (const ump_action_def *action = rules->actions;
         action < rules->actions + rules->action_count; action++) {
        int param = ump_find_param(action, name);
        is_param |= param >= 0;
        if (param >= 0)
            add_words(words, ump_spec_options(&action->params[param].spec));
    }
    return is_param;
}

/* Where == or ~= starts, if one stands just before `at`. */
static const char *comparison_before(const char *text, const char *at)
{
    while (at > text && at[-1] == ' ')
        at--;
    return at - text >= 2 && at[-1] == '=' && strchr("=~", at[-2]) ? at - 2 : NULL;
}

/* Whether the word is a name or a text in that part of a script, other than one it compares with.
 */
static bool mentions(const char *start, const char *end, const char *word)
{
    for (const char *at = start, *next; at < end; at = next) {
        next = ump_past_token(at);
        bool is_text = next - at > 1 && (*at == '"' || *at == '\'');
        char token[LONGEST_WORD];
        if (is_text ? comparison_before(start, at) != NULL : !ump_is_in_name(*at))
            continue;
        (void)snprintf(token, sizeof token, "%.*s", (int)(next - at) - 2 * is_text, at + is_text);
        if (ump_same_name(token, word))
            return true;
    }
    return false;
}

/* Whether the script has the word in quotes, other than to compare with. */
static bool makes_text(const char *text, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = text; *at; at = ump_past_token(at))
        if ((*at == '"' || *at == '\'') && strncmp(at + 1, word, length) == 0 &&
            at[length + 1] == *at && !comparison_before(text, at))
            return true;
    return false;
}

/* The NAME of a `p.NAME` that ends before `at`, or else nothing. */
static void param_before(const char *text, const char *at, char name[LONGEST_WORD])
{
    while (at > text && at[-1] == ' ')
        at--;
    const char *start = at;
    while (start > text && ump_is_in_name(start[-1]))
        start--;
    bool is_param = start - text > 2 && strncmp(start - 2, "p.", 2) == 0 &&
                    !ump_is_in_name(start[-3]) && start[-3] != '.';
    (void)snprintf(name, LONGEST_WORD, "%.*s", is_param ? (int)(at - start) : 0, start);
}

static bool is_numeric_result(const ump_rules *rules, const char *word)
{
    for (int i = 0; !word[strspn(word, "0123456789")] && i < rules->chart_count; i++)
        if (ump_names_find_same(ump_table_rows(rules->charts[i].legend), word) >= 0)
            return true;
    return false;
}

static void doubt_comparison(const ump_rules *rules, const char *text, const char *comparison,
                             const char *word, const char *place, ump_error **error)
{
    char param[LONGEST_WORD];
    struct words words = {.wanted = word};
    param_before(text, comparison, param);
    bool is_param = *param && gather_options(rules, param, &words);
    const char *end = text + strlen(text);
    if (!is_param)
        gather_words(rules, mentions(text, end, "pairs"), &words);
    if (!is_param && is_numeric_result(rules, word))
        ump_fail(error, UMP_ERROR_RULESET, place,
                 "a chart gives the number %s, and not text. Write it without quotes", word);
    if (words.is_found)
        return;
    ump_names names = UMP_NAMES(words.items, words.count);
    const char *nearest = ump_names_nearest(names, word);
    if (is_param && !words.count)
        ump_fail(error, UMP_ERROR_RULESET, place,
                 "p.%s is never a word such as \"%s\". A flag is tested as in: if p.%s then", param,
                 word, param);
    else if (nearest && ump_same_name(nearest, word) && !mentions(text, end, "lower") &&
             !mentions(text, end, "upper") && (is_param || !makes_text(text, word)))
        ump_fail(error, UMP_ERROR_RULESET, place,
                 "\"%s\" will never match. A script must spell it just as the rules do: \"%s\"",
                 word, nearest);
    else if (is_param)
        ump_fail_unknown(error, UMP_ERROR_RULESET, place, "value", word, names);
    else if (nearest && !ump_same_name(nearest, word) && !makes_text(text, word) &&
             !mentions(text, end, "sub"))
        ump_fail(error, UMP_ERROR_RULESET, place,
                 "\"%s\" will never match anything in these rules. Did you mean \"%s\"?", word,
                 nearest);
}

void ump_doubt_text(const ump_rules *rules, const ump_script *script, const char *at, int line,
                    ump_error **error)
{
    const char *end = ump_past_token(at);
    const char *comparison = comparison_before(script->text, at);
    char word[LONGEST_WORD];
    if (!comparison || end - at < 3 || end - at > LONGEST_WORD ||
        memchr(at, '\\', (size_t)(end - at)) || strncmp(ump_skip_spaces(end), "..", 2) == 0)
        return;
    (void)snprintf(word, sizeof word, "%.*s", (int)(end - at) - 2, at + 1);
    ump_text place = {0};
    ump_text_add(&place, "%s, line %d", script->name, line);
    doubt_comparison(rules, script->text, comparison, word, ump_text_string(&place), error);
    ump_text_end(&place, error);
}

/* The core reads these for itself. */
static bool needs_reading(const ump_rules *rules, const ump_action_def *action, int place)
{
    const ump_param *param = &action->params[place];
    const char *name = param->spec.name;
    bool is_for_chart = param->is_for_chart;
    for (int i = 0; i < rules->chart_count; i++) {
        const ump_chart_params *charts = &action->charts[i];
        is_for_chart |= place == charts->line[UMP_ATTACKER] || place == charts->table;
        for (int flag = 0; flag < rules->charts[i].modifier_count; flag++)
            is_for_chart |= place == charts->flags[flag];
    }
    for (int side = 0; side < UMP_SIDES; side++)
        if (action->strengths[side] >= 0 &&
            (place == action->strengths[side] ||
             strcmp(name, side == UMP_ATTACKER ? "attackers" : "defenders") == 0))
            return false;
    return !param->modifier && !is_for_chart && (!action->native || param->is_added);
}

static bool is_mentioned_anywhere(const ump_rules *rules, const char *word)
{
    for (const ump_script *script = rules->scripts; script < rules->scripts + rules->script_count;
         script++)
        if (mentions(script->text, script->text + strlen(script->text), word))
            return true;
    return false;
}

void ump_doubt_params(const ump_rules *rules, const ump_script *script,
                      const ump_action_def *action, const char *body, int line, ump_error **error)
{
    /* It may build a name, as in p[side .. "_weapon"]. */
    if (strstr(script->text, "p[") || strstr(script->text, "pairs(p)"))
        return;
    const char *end = strstr(body, "\nfunction actions.");
    end = end ? end : body + strlen(body);
    bool passes_on = false;
    for (const char *at = body, *next; at < end; at = next) {
        next = ump_past_token(at);
        if (*at == 'p' && next == at + 1 && *next != '.')
            passes_on = true;
    }
    ump_text place = {0};
    ump_text_add(&place, "%s, line %d", script->name, line);
    for (int i = 0; i < action->param_count; i++) {
        const char *name = action->params[i].spec.name;
        bool is_read = passes_on || rules->script_count > 1 ? is_mentioned_anywhere(rules, name)
                                                            : mentions(body, end, name);
        for (int alias = 0; alias < action->params[i].alias_count; alias++)
            is_read |= is_mentioned_anywhere(rules, action->params[i].aliases[alias]);
        if (needs_reading(rules, action, i) && !is_read)
            ump_fail(error, UMP_ERROR_RULESET, ump_text_string(&place),
                     "%s never reads p.%s, so to give it would change nothing. Use it, or take it "
                     "out of the action's params",
                     action->name, name);
    }
    ump_text_end(&place, error);
}
