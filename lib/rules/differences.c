#include "rules/differences.h"

#include "io/value_json.h"
#include "rules/declare.h"
#include "rules/explain.h"

#include <string.h>

/* Takes over `from` and `to`. */
static json_t *change_json(const char *key, json_t *from, json_t *to, unsigned basis)
{
    json_t *change = json_pack("{ss}", "key", key);
    ump_json_set(&change, "from", from);
    ump_json_set(&change, "to", to);
    ump_json_set_text(&change, "basis", ump_basis_name(basis));
    return change;
}

/* The figure of the same key. `hint` is where it is likely to be. */
static const ump_entry *counterpart(const ump_rules *rules, const ump_entry *entry, int hint)
{
    for (int i = 0; i < rules->entry_count; i++) {
        const ump_entry *other = &rules->entries[(hint + i) % rules->entry_count];
        if (strcmp(other->name, entry->name) == 0)
            return other;
    }
    return NULL;
}

/* Either may be NULL, for a figure that is added or taken away. */
static json_t *figure_change(const ump_entry *was, const ump_entry *now)
{
    json_t *change = json_pack("{ss}", "key", (now ? now : was)->name);
    if (was)
        ump_json_set(&change, "from", ump_value_json(was->spec, was->value));
    if (now) {
        ump_json_set(&change, "to", ump_value_json(now->spec, now->value));
        ump_json_set_text(&change, "basis", ump_basis_name(now->basis));
    }
    return change;
}

static void list_figures(json_t **changes, const ump_rules *before, const ump_rules *after)
{
    for (int i = 0; i < after->entry_count; i++) {
        const ump_entry *now = &after->entries[i];
        const ump_entry *was = counterpart(before, now, i);
        if (was ? was->value != now->value : ump_given(now->value))
            ump_json_push(changes, figure_change(was, now));
    }
    /* A legend comes and goes with its chart. */
    for (int i = 0; i < before->entry_count; i++) {
        const ump_entry *was = &before->entries[i];
        if (!(was->table && was->table->charts) && !counterpart(after, was, i))
            ump_json_push(changes, figure_change(was, NULL));
    }
}

static bool same_labels(const ump_span *a, const ump_span *b, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(a[i].label, b[i].label) != 0)
            return false;
    return true;
}

static json_t *explanation(const ump_rules *rules, const ump_chart_set *set, const ump_chart *chart)
{
    ump_text text = {0};
    ump_chart_explain(rules, chart, &text);
    ump_explain_modifiers(set, chart, &text);
    return ump_json_from_text(&text);
}

/* Both are explained under the same rules, since a switch that has changed is listed by itself. */
static void list_chart(json_t **changes, const ump_rules *rules, const ump_chart_set *old,
                       const ump_chart_set *set, const ump_chart *now, const char *name)
{
    const ump_chart *was = ump_same_chart_in(old, set, now);
    if (!was) {
        json_t *change =
            json_pack("{ssss}", "key", name, "basis", ump_basis_name(set->entry.basis));
        ump_json_set(&change, "to", explanation(rules, set, now));
        ump_json_push(changes, change);
        return;
    }
    bool same_shape = was->width == now->width && was->line_count == now->line_count &&
                      was->row_count == now->row_count &&
                      same_labels(was->headings, now->headings, now->width * now->line_count) &&
                      same_labels(was->rows, now->rows, now->row_count);
    json_t *before = explanation(rules, old, was);
    json_t *after = explanation(rules, set, now);
    if (!same_shape || !json_equal(before, after))
        ump_json_push(changes,
                      change_json(name, json_incref(before), json_incref(after), set->entry.basis));
    json_decref(before);
    json_decref(after);

    for (int i = 0; same_shape && i < now->row_count * now->width; i++) {
        if (strcmp(was->cells[i].text, now->cells[i].text) == 0)
            continue;
        ump_text key = {0};
        ump_text_add(&key, "%s, row %s, column %s", name, now->rows[i / now->width].label,
                     now->headings[i % now->width].label);
        ump_json_push(changes,
                      key.failed
                          ? NULL
                          : change_json(ump_text_string(&key), json_string(was->cells[i].text),
                                        json_string(now->cells[i].text), set->entry.basis));
        ump_text_free(&key);
    }
}

static void list_charts(json_t **changes, const ump_rules *rules, const ump_chart_set *was,
                        const ump_chart_set *now)
{
    ump_text key = {0};
    UMP_EACH_CHART(chart, now) {
        ump_text_cut(&key, 0);
        ump_text_add(&key, now->count > 1 ? "%s.%s" : "%s", now->name, chart->name);
        list_chart(changes, rules, was, now, chart, ump_text_string(&key));
    }
    UMP_EACH_CHART(chart, was) {
        ump_text_cut(&key, 0);
        ump_text_add(&key, was->count > 1 ? "%s.%s" : "%s", was->name, chart->name);
        if (!ump_same_chart_in(now, was, chart))
            ump_json_push(changes,
                          json_pack("{ssss}", "key", ump_text_string(&key), "from", "a chart"));
    }
    if (key.failed)
        ump_json_push(changes, NULL);
    ump_text_free(&key);
}

static void list_new(json_t **changes, const char *owner, const char *name, const char *what)
{
    ump_text key = {0};
    ump_text_add(&key, "%s%s%s", owner, *owner ? "." : "", name);
    json_t *change = json_object();
    ump_json_set(&change, "key", ump_json_from_text(&key));
    ump_json_set_text(&change, "to", what);
    ump_json_set_text(&change, "basis", ump_basis_name(UMP_USER));
    ump_json_push(changes, change);
}

static bool has_script(const ump_rules *rules, int place, const ump_script *script)
{
    return place < rules->script_count && strcmp(rules->scripts[place].text, script->text) == 0;
}

static void list_procedures(json_t **changes, const ump_rules *before, const ump_rules *after)
{
    for (int i = 0; i < after->script_count; i++)
        if (!has_script(before, i, &after->scripts[i]))
            list_new(changes, "", after->scripts[i].name, "a script");
    for (int i = after->script_count; i < before->script_count; i++)
        ump_json_push(changes,
                      json_pack("{ssss}", "key", before->scripts[i].name, "from", "a script"));
    for (const ump_action_def *action = after->actions;
         action < after->actions + after->action_count; action++) {
        const ump_action_def *was = ump_find_action(before, action->name, NULL);
        if (!was)
            list_new(changes, "", action->name, "an action");
        for (int i = 0; was && i < action->param_count; i++)
            if (action->params[i].is_added && !action->params[i].is_for_chart &&
                ump_find_param(was, action->params[i].spec.name) < 0)
                list_new(changes, action->name, action->params[i].spec.name, "a parameter");
    }
}

/* What no user's variant gives has come with a shipped one. `name` may be NULL. */
static bool is_users_part(const ump_rules *rules, const char *key, const char *name)
{
    json_t *changes = json_object_get(rules->document, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *variant = json_object_get(json_array_get(changes, i), "variant");
        json_t *part = json_object_get(json_object_get(variant, "game"), key);
        if (name ? json_object_get(part, name) : part)
            return true;
    }
    return rules->ruleset == &ump_scripted_ruleset;
}

static json_t *game_part(const ump_rules *rules, const char *key, const char *name)
{
    json_t *part = json_object_get(json_object_get(rules->document, "game"), key);
    return name ? json_object_get(part, name) : part;
}

static void list_game_part(json_t **changes, const ump_rules *before, const ump_rules *after,
                           const char *key, const char *name)
{
    if (json_equal(game_part(before, key, name), game_part(after, key, name)))
        return;
    ump_text path = {0};
    ump_text_add(&path, "game.%s%s%s", key, name ? "." : "", name ? name : "");
    json_t *change = json_object();
    ump_json_set(&change, "key", ump_json_from_text(&path));
    ump_json_set_text(&change, "to", "a declaration");
    ump_json_set_text(&change, "basis",
                      ump_basis_name(is_users_part(after, key, name) ? UMP_USER : UMP_HOUSE));
    ump_json_push(changes, change);
}

static void list_game(json_t **changes, const ump_rules *before, const ump_rules *after)
{
    json_t *game = json_object_get(after->document, "game");
    for (void *at = json_object_iter(game); at; at = json_object_iter_next(game, at)) {
        const char *key = json_object_iter_key(at);
        json_t *part = json_object_iter_value(at);
        if (!json_is_object(part))
            list_game_part(changes, before, after, key, NULL);
        for (void *one = json_object_iter(part); one; one = json_object_iter_next(part, one))
            list_game_part(changes, before, after, key, json_object_iter_key(one));
    }
}

json_t *ump_differences_json(const ump_rules *before, const ump_rules *after)
{
    json_t *changes = json_array();
    list_procedures(&changes, before, after);
    list_game(&changes, before, after);
    for (int i = 0; i < after->chart_count; i++)
        list_charts(&changes, after, &before->charts[i], &after->charts[i]);
    list_figures(&changes, before, after);
    return changes;
}
