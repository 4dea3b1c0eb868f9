/* Phrases that are good Lua, but cannot mean what their writer thinks. */
#include "script/lint.h"

#include "base/utf8.h"
#include "script/tokens.h"

#include <stdio.h>

enum { LONGEST_WORD = 100, LONGEST_PHRASE = 500 };

/* Past the next token if it is `word`, or else NULL, as it is if `at` is. */
static const char *past(const char *at, const char *word)
{
    at = at ? ump_skip_spaces(at) : NULL;
    size_t length = strlen(word);
    return at && strncmp(at, word, length) == 0 &&
                   !(ump_is_in_name(*word) && ump_is_in_name(at[length]))
               ? at + length
               : NULL;
}

static const char *past_text(const char *at)
{
    at = at ? ump_skip_spaces(at) : NULL;
    return at && (*at == '"' || *at == '\'') ? ump_past_token(at) : NULL;
}

static const char *past_brackets(const char *at)
{
    at = at ? ump_skip_spaces(at) : NULL;
    if (!at || (*at != '{' && *at != '('))
        return NULL;
    const char *start = at;
    int depth = 0;
    do {
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        at = ump_past_token(at);
    } while (*at && depth && at - start < LONGEST_PHRASE);
    return depth ? NULL : at;
}

static const char *past_counted_throw(const char *at)
{
    return past_brackets(past(at, "roll") ? past(at, "roll") : past(at, "pool"));
}

static bool ends_a_test(const char *at)
{
    return past(at, "then") || past(at, "and") || past(at, "or");
}

static bool tests_a_number(const char *at)
{
    return past_counted_throw(past(at, "not")) ||
           ends_a_test(past_counted_throw(past(at, "if") ? past(at, "if") : past(at, "elseif")));
}

/* As in: if cover then local needed = needed + 1 end */
static bool changes_a_copy(const char *at)
{
    const char *name = past(past(at, "then") ? past(at, "then") : past(at, "else"), "local");
    char word[LONGEST_WORD];
    if (!name || !ump_is_in_name(*(name = ump_skip_spaces(name))))
        return false;
    (void)snprintf(word, sizeof word, "%.*s", (int)(ump_past_token(name) - name), name);
    const char *rest = past(past(ump_past_token(name), "="), word);
    while (rest && *rest && *rest != '\n' && rest - at < LONGEST_PHRASE && !past(rest, "end"))
        rest = ump_past_token(rest);
    return past(rest, "end") || past(rest, "else") || past(rest, "elseif");
}

static bool compares_flag_with_number(const ump_rules *rules, const char *at)
{
    const char *name = past(past(at, "p"), ".");
    char word[LONGEST_WORD];
    if (!name || !ump_is_in_name(*name))
        return false;
    const char *end = ump_past_token(name);
    const char *number = past(end, "==") ? past(end, "==") : past(end, "~=");
    (void)snprintf(word, sizeof word, "%.*s", (int)(end - name), name);
    bool is_flag = false;
    for (int i = 0; number && ump_is_digit(*ump_skip_spaces(number)) && i < rules->action_count;
         i++) {
        int param = ump_find_param(&rules->actions[i], word);
        if (param >= 0 && rules->actions[i].params[param].spec.type != UMP_FLAG)
            return false;
        is_flag |= param >= 0;
    }
    return is_flag;
}

const char *ump_doubt_phrase(const ump_rules *rules, const char *at)
{
    if (*at == '=' && ends_a_test(past_text(past(past_text(past(at, "==")), "or"))))
        return "this is always true. Repeat the comparison, as in: x == \"a\" or x == \"b\"";
    if (!ump_is_in_name(*at))
        return NULL;
    if (tests_a_number(at))
        return "this throw gives a number, and even 0 counts as true. Compare it, as with > 0";
    if (changes_a_copy(at))
        return "'local' makes a copy here, which is lost at the 'end'. Leave 'local' out";
    return compares_flag_with_number(rules, at)
               ? "a flag is true or false, and never a number. Test it as in: if p.NAME then"
               : NULL;
}
