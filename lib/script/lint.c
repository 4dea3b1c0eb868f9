#include "script/lint.h"

#include "base/utf8.h"
#include "chart/set.h"
#include "script/tokens.h"

#include <stdio.h>

enum { LONGEST_WORD = 100, MOST_NAMES = 512 };

/* Each of these doubts reads the whole script again, so they are given this many bytes in all. */
enum { MOST_READ_AGAIN = 20000000 };

const char *ump_after_script_name(const char *key, const char *name)
{
    for (; *name; key++, name++)
        if (*key != *name && !(*name == '_' && (*key == '.' || *key == '-')))
            return NULL;
    return key;
}

/* Every action's names, since a function may serve several. */
static ump_names of_any_action(const ump_rules *rules, bool are_params, const char *wanted,
                               const char **names)
{
    int count = 0;
    for (const ump_action_def *action = rules->actions;
         action < rules->actions + rules->action_count; action++) {
        ump_names own =
            are_params ? UMP_NAMES(action->params, action->param_count) : ump_action_fields(action);
        ump_names kept = UMP_NAMES(action->kept, action->state_width - action->outcome_width);
        if (are_params ? ump_find_param(action, wanted) >= 0
                       : ump_names_find(own, wanted) >= 0 || ump_names_find(kept, wanted) >= 0) {
            *names = wanted;
            return UMP_NAMES(names, 1);
        }
        for (int i = 0; i < own.count && count < MOST_NAMES; i++)
            if (ump_names_find_same(UMP_NAMES(names, count), ump_names_at(own, i)) < 0)
                names[count++] = ump_names_at(own, i);
    }
    return UMP_NAMES(names, count);
}

static bool starts_a_figure(const ump_rules *rules, const char *name)
{
    for (int i = 0; i < rules->figure_count; i++) {
        const char *rest = ump_after_script_name(rules->figures[i].spec.name, name);
        if (rest && (!*rest || *rest == '.'))
            return true;
    }
    return false;
}

static bool is_any_column(const ump_rules *rules, const char *name, const char **names, int *count)
{
    for (const ump_table *table = rules->tables; table < rules->tables + rules->table_count;
         table++) {
        if (ump_names_find(ump_table_columns(table), name) >= 0)
            return true;
        for (int i = 0; i < table->column_count && *count < MOST_NAMES; i++)
            if (ump_names_find_same(UMP_NAMES(names, *count), table->columns[i].spec.name) < 0)
                names[(*count)++] = table->columns[i].spec.name;
    }
    return strcmp(name, "name") == 0;
}

/* The names that `owner.name` may have, and what they are called. NULL if that cannot be told. */
static const char *names_for(const ump_rules *rules, const char *owner, bool is_row,
                             const char *name, const char **room, ump_names *names)
{
    int count = 0;
    if (is_row) {
        bool is_known = is_any_column(rules, name, room, &count);
        *names = UMP_NAMES(room, count);
        return is_known ? NULL : "column";
    }
    const struct {
        const char *owner, *kind;
        ump_names names;
    } lists[] = {{"figures", starts_a_figure(rules, name) ? NULL : "figure",
                  UMP_NAMES(rules->figures, rules->figure_count)},
                 {"tables", "table", UMP_NAMES(rules->tables, rules->table_count)},
                 {"charts", "chart", UMP_NAMES(rules->charts, rules->chart_count)},
                 {"actions", "action", UMP_NAMES(rules->actions, rules->action_count)}};
    for (int i = 0; i < UMP_LENGTH(lists); i++) {
        *names = lists[i].names;
        if (strcmp(owner, lists[i].owner) == 0)
            return lists[i].kind;
    }
    if (strcmp(owner, "p") != 0 && strcmp(owner, "out") != 0)
        return NULL;
    *names = of_any_action(rules, *owner == 'p', name, room);
    return *owner == 'p' ? "parameter" : "outcome";
}

/* Whether the latest "NAME =" before `use` gives it a row, as in `weapon =
 * tables.weapons[p.weapon]`. */
static bool holds_a_row(const char *text, const char *use, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = use - 1; at >= text; at--) {
        if (strncmp(at, name, length) != 0 ||
            (at > text && (ump_is_in_name(at[-1]) || at[-1] == '.')) || ump_is_in_name(at[length]))
            continue;
        const char *rest = ump_skip_spaces(at + length);
        if (*rest == '.')
            continue;
        if (*rest != '=' || rest[1] == '=' ||
            strncmp(rest = ump_skip_spaces(rest + 1), "tables.", strlen("tables.")) != 0)
            return false;
        rest = ump_past_token(rest + strlen("tables."));
        const char *close = rest + strcspn(rest, "]\n");
        return *rest == '[' && *close == ']' && strchr("\n-", close[1 + strspn(close + 1, " ")]);
    }
    return false;
}

/* `rest` follows the name in "actions.NAME", which may be a call and not a definition. */
static void look_at_definition(const ump_rules *rules, const ump_script *script, const char *name,
                               const char *rest, int line, ump_error **error)
{
    static const char start[] = "function actions.";
    size_t length = strlen(start) + strlen(name);
    int action = ump_names_find(UMP_NAMES(rules->actions, rules->action_count), name);
    if (action >= 0 && (size_t)(rest - script->text) >= length &&
        strncmp(rest - length, start, strlen(start)) == 0 && strncmp(rest, "(p", 2) == 0 &&
        !ump_is_in_name(rest[2]))
        ump_doubt_params(rules, script, &rules->actions[action], rest + 2, line, error);
}

static void report_phrase(const ump_script *script, const char *doubt, int line, ump_error **error)
{
    if (!doubt)
        return;
    ump_text place = {0};
    ump_text_add(&place, "%s, line %d", script->name, line);
    ump_fail(error, UMP_ERROR_RULESET, ump_text_string(&place), "%s", doubt);
    ump_text_end(&place, error);
}

static void lint(const ump_rules *rules, const ump_script *script, ump_error **error)
{
    int line = 1;
    int doubts_left = MOST_READ_AGAIN / ((int)strlen(script->text) + 20 * rules->entry_count + 1);
    for (const char *at = script->text, *end; *at && !ump_is_full(error); at = end) {
        end = ump_past_token(at);
        bool is_member =
            at > script->text && at[-1] == '.' && (at - 1 == script->text || at[-2] != '.');
        if (ump_is_in_name(*at) && !ump_is_digit(*at) && !is_member && *end == '.' &&
            ump_is_in_name(end[1])) {
            char owner[LONGEST_WORD];
            char name[LONGEST_WORD];
            const char *room[MOST_NAMES];
            ump_names names;
            (void)snprintf(owner, sizeof owner, "%.*s", (int)(end - at), at);
            (void)snprintf(name, sizeof name, "%.*s", (int)(ump_past_token(end + 1) - end - 1),
                           end + 1);
            const char *near = at - script->text > UMP_LONGEST_SCRIPT_TEXT
                                   ? at - UMP_LONGEST_SCRIPT_TEXT
                                   : script->text;
            const char *kind =
                names_for(rules, owner, holds_a_row(near, at, owner), name, room, &names);
            ump_text place = {0};
            if (kind && ump_names_find(names, name) < 0) {
                ump_text_add(&place, "%s, line %d", script->name, line);
                ump_fail_unknown(error, UMP_ERROR_RULESET, ump_text_string(&place), kind, name,
                                 names);
            }
            ump_text_end(&place, error);
            if (kind && strcmp(owner, "actions") == 0 && doubts_left-- > 0)
                look_at_definition(rules, script, name, ump_past_token(end + 1), line, error);
        }
        if (!is_member)
            report_phrase(script, ump_doubt_phrase(rules, at), line, error);
        if ((*at == '"' || *at == '\'') && doubts_left-- > 0)
            ump_doubt_text(rules, script, at, line, error);
        for (; at < end; at++)
            line += *at == '\n';
    }
}

void ump_lint_scripts(const ump_rules *rules, int first, ump_error **error)
{
    for (int i = first; i < rules->script_count; i++)
        lint(rules, &rules->scripts[i], error);
}
