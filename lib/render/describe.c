/* What a ruleset says about its actions, as text and as JSON. */
#include "render/render.h"

#include "base/grid.h"
#include "base/utf8.h"
#include "study/command_line.h"

enum { INDENT = 2 };

static json_t *condition_json(const ump_action_def *action, const ump_param *param)
{
    const ump_spec *choice = &action->params[param->deciding_choice].spec;
    json_t *when = json_object();
    ump_json_set(&when, choice->name, ump_options_json(choice, param->deciding_options));
    return when;
}

static json_t *param_json(const ump_action_def *action, const ump_param *param)
{
    json_t *object = json_object();
    ump_json_set_text(&object, "name", param->spec.name);
    ump_spec_json(&object, &param->spec);
    ump_json_set(&object, "required", json_boolean(param->required));
    ump_json_set(&object, "list", json_boolean(param->list >= 0));
    ump_json_set(&object, "rare", json_boolean(param->rare));
    ump_json_set(&object, "aliases", ump_json_names(UMP_NAMES(param->aliases, param->alias_count)));
    if (ump_given(param->fallback) && param->list < 0)
        ump_json_set(&object, "default", ump_value_json(&param->spec, param->fallback));
    if (param->deciding_choice >= 0)
        ump_json_set(&object, "when", condition_json(action, param));
    if (param->modifier) {
        const ump_entry *entry = param->modifier->figure.entries;
        ump_json_set(
            &object, "modifier",
            json_pack("{siss}", "value", entry->value, "basis", ump_basis_name(entry->basis)));
        if (param->modifier->when)
            ump_json_set(&object, "automatic", json_true());
    }
    return object;
}

json_t *ump_params_json(const ump_action_def *action)
{
    json_t *params = json_array();
    for (int i = 0; i < action->param_count; i++)
        ump_json_push(&params, param_json(action, &action->params[i]));
    return params;
}

static json_t *action_json(const ump_action_def *action)
{
    json_t *fields = json_array();
    for (int i = 0; i < action->field_count; i++) {
        json_t *field = json_object();
        ump_json_set_text(&field, "name", action->fields[i].spec.name);
        ump_spec_json(&field, &action->fields[i].spec);
        ump_json_push(&fields, field);
    }
    json_t *object = json_pack("{sssssssssb}", "name", action->name, "kind",
                               ump_kind_names[action->kind], "help", action->help, "example",
                               action->example, "finish", action->finish.declared);
    ump_json_set_text(&object, "title", action->title);
    ump_json_set(&object, "params", ump_params_json(action));
    ump_json_set(&object, "outcome", fields);
    return object;
}

json_t *ump_describe_json(const ump_rules *rules, const ump_action_def *only)
{
    json_t *actions = json_array();
    for (int i = 0; i < rules->action_count; i++)
        if (!only || only == &rules->actions[i])
            ump_json_push(&actions, action_json(&rules->actions[i]));
    json_t *reply =
        json_pack("{ssssss}", "ruleset", rules->id, "title", rules->title, "author", rules->author);
    ump_json_set(&reply, "actions", actions);
    return reply;
}

static void write_values(const ump_param *param, ump_text *text)
{
    const ump_spec *spec = &param->spec;
    if (param->modifier) {
        const ump_entry *entry = param->modifier->figure.entries;
        ump_text_add(text, " Worth %+d (%s).", entry->value, ump_basis_name(entry->basis));
        ump_text_put(text, param->modifier->when ? " A game applies it by itself." : "");
    } else if (spec->type == UMP_CHOICE) {
        ump_text_put(text, param->list >= 0 ? " A list of: " : " One of: ");
        ump_names_list(ump_spec_options(spec), text);
        ump_text_put(text, spec->option_count ? "." : "none here.");
    } else if (*spec->unit) {
        ump_text_add(text, " In %s.", spec->unit);
    }
    if (ump_given(param->fallback) && (param->fallback || spec->type == UMP_CHOICE) &&
        param->list < 0) {
        ump_text_put(text, " Default: ");
        ump_value_write(spec, param->fallback, text);
        ump_text_put(text, ".");
    }
    for (int i = 0; i < param->alias_count; i++)
        ump_text_add(text, "%s %s%s", i ? "," : " Also called", param->aliases[i],
                     i + 1 == param->alias_count ? "." : "");
}

static void print_params(const ump_action_def *action, bool required, ump_text *text)
{
    ump_grid grid = {0};
    for (const ump_param *param = action->params; param < action->params + action->param_count;
         param++) {
        if (param->required != required)
            continue;
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid, "%s%s", param->spec.name, param->spec.type == UMP_FLAG ? "" : "=");
        ump_text words = {0};
        ump_text_add(&words, "%s%s", param->spec.help, *param->spec.help ? "." : "");
        write_values(param, &words);
        ump_grid_add(&grid, "%s", ump_skip_spaces(ump_text_string(&words)));
        ump_text_release(&words, &grid.text);
    }
    if (grid.row_count)
        ump_text_put(text, required ? "\nParameters\n" : "\nOptional\n");
    ump_grid_print(&grid, INDENT, "lw", text);
}

static void write_required(const ump_action_def *action, ump_text *text)
{
    for (const ump_param *param = action->params; param < action->params + action->param_count;
         param++) {
        const ump_spec *spec = &param->spec;
        if (!param->required || (spec->type == UMP_CHOICE && !spec->option_count))
            continue;
        int one = ump_min(ump_max(ump_spec_scale(spec), spec->min), spec->max);
        ump_text word = {0};
        ump_text_add(&word, "%s=", spec->name);
        ump_value_write(spec, spec->type == UMP_CHOICE ? 0 : one, &word);
        for (int i = 0; i < word.length; i++)
            if (word.bytes[i] == ' ')
                word.bytes[i] = '-';
        ump_write_shell_words(ump_text_string(&word), text);
        ump_text_release(&word, text);
    }
}

/* Never wrapped, so that it can be copied and run. */
static void print_example(const ump_rules *rules, const ump_action_def *action, ump_text *text)
{
    ump_text_add(text, "  umpire %s %s%s%s", rules->id, action->name, *action->example ? " " : "",
                 action->example);
    if (!*action->example)
        write_required(action, text);
    ump_write_rules_option(rules, text);
    ump_text_put(text, "\n");
}

static void print_summary(const ump_rules *rules, const ump_action_def *action, ump_text *text)
{
    ump_text_add(text, "\n%s%s", action->name, *action->help ? ": " : "");
    ump_text_wrap(text, action->help, 2 * INDENT, UMP_PAGE_WIDTH);
    print_example(rules, action, text);
}

static void print_action(const ump_rules *rules, const ump_action_def *action, ump_text *text)
{
    print_summary(rules, action, text);
    print_params(action, true, text);
    print_params(action, false, text);
    ump_text_put(text, "\nOutcome\n");
    ump_grid grid = {0};
    for (int i = 0; i < action->field_count; i++) {
        const ump_spec *spec = &action->fields[i].spec;
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid, "%s", spec->name);
        if (*spec->help)
            ump_grid_add(&grid, "%s%s%s.", spec->help, *spec->unit ? ", in " : "", spec->unit);
        else if (*spec->unit)
            ump_grid_add(&grid, "In %s.", spec->unit);
    }
    ump_grid_print(&grid, INDENT, "lw", text);
    if (action->finish.declared)
        ump_text_put(text, "\nIt can be fought to the end, with odds --finish.\n");
}

char *ump_rules_describe(const ump_rules *rules, const char *action, ump_format format,
                         ump_error **error)
{
    if (!rules) {
        ump_fail_null(error);
        return NULL;
    }
    const ump_action_def *only = action ? ump_find_action(rules, action, error) : NULL;
    if ((action && !only) || !ump_check_plain_format(format, "a description", error))
        return NULL;
    if (format == UMP_JSON)
        return ump_json_write(ump_describe_json(rules, only), false, error);

    ump_text text = {0};
    ump_text heading = {0};
    ump_text_add(&heading, "%s: %s (%s)", rules->id, rules->title, rules->author);
    ump_print_paragraph(&heading, 0, &text);
    if (only)
        print_action(rules, only, &text);
    for (int i = 0; !only && i < rules->action_count; i++)
        print_summary(rules, &rules->actions[i], &text);
    if (!only) {
        ump_text_add(&text, "\nFor an action's parameters: umpire describe %s ACTION", rules->id);
        ump_write_rules_option(rules, &text);
        ump_text_put(&text, "\n");
    }
    return ump_text_take(&text, error);
}
