/* Reads an order: VERB UNIT... at UNIT...|PLACE to PLACE KEY=VALUE... */
#include "game/play.h"

#include "base/utf8.h"
#include "board/places.h"
#include "rules/compile.h"

#include <string.h>

static const char opening_quote[] = "\xE2\x80\x9C";
static const char closing_quote[] = "\xE2\x80\x9D";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A quote counts only at the start of a word, since elsewhere it is an inch mark. */
static const char *read_word(const char *text, ump_text *word)
{
    bool curly = starts_with(text, opening_quote);
    if (*text != '"' && !curly) {
        size_t length;
        const char *start = ump_next_word(&text, &length);
        ump_text_write(word, start, length);
        return text;
    }
    const char *end = curly ? closing_quote : "\"";
    for (text += strlen(end); *text && !starts_with(text, end); text++) {
        text += text[0] == '\\' && (text[1] == '"' || text[1] == '\\');
        ump_text_write(word, text, 1);
    }
    return *text ? text + strlen(end) : text;
}

/* Control characters are spelt out, as they are in the units' names. */
static void split(const char *text, ump_grid *words)
{
    ump_text word = {0};
    ump_grid_clear(words);
    ump_grid_add_row(words, 0);
    for (text = ump_skip_spaces(text); *text; text = ump_skip_spaces(text)) {
        ump_text_cut(&word, 0);
        text = read_word(text, &word);
        ump_grid_add(words, "%s", ump_text_string(&word));
    }
    ump_text_release(&word, &words->text);
}

void ump_write_word(const char *word, ump_text *text)
{
    bool plain = *word && *word != '"' && !starts_with(word, opening_quote);
    for (const char *at = word; *at;)
        plain &= !ump_is_space(ump_utf8_next(&at));
    ump_text_put(text, plain ? "" : "\"");
    for (; *word; word++) {
        ump_text_put(text, !plain && (*word == '"' || *word == '\\') ? "\\" : "");
        ump_text_write(text, word, 1);
    }
    ump_text_put(text, plain ? "" : "\"");
}

void ump_write_order(const ump_play *play, ump_text *text)
{
    for (int i = 0; i < play->words.cell_count; i++) {
        ump_text_put(text, i ? " " : "");
        ump_write_word(ump_grid_at(&play->words, 0, i), text);
    }
}

static ump_names unit_names(const ump_play *play)
{
    return UMP_NAMES(play->position.units, play->position.unit_count);
}

static ump_unit *find_unit(const ump_play *play, const char *name)
{
    json_t *number = json_object_get(play->game->unit_numbers, name);
    int found =
        number ? (int)json_integer_value(number) : ump_names_find_same(unit_names(play), name);
    return found < 0 ? NULL : &play->position.units[found];
}

static void add_unit(ump_play *play, ump_unit *unit, bool is_target)
{
    ump_order *order = &play->order;
    int *count = is_target ? &order->target_count : &order->unit_count;
    bool repeated = false;
    for (int i = 0; i < ump_max(order->unit_count, order->target_count); i++)
        repeated |= order->units[i] == unit || order->targets[i] == unit;
    if (repeated)
        ump_fail(&play->faults, UMP_ERROR_VALUE, play->verb->own.name, "names '%s' twice",
                 unit->name);
    else if (*count == UMP_MOST_NAMED)
        ump_fail(&play->faults, UMP_ERROR_LIMIT, play->verb->own.name, "names more than %d units",
                 UMP_MOST_NAMED);
    else
        (is_target ? order->targets : order->units)[(*count)++] = unit;
}

static bool is_chart_result(const ump_rules *rules, const ump_field *field)
{
    for (int i = 0; i < rules->table_count; i++)
        if (rules->tables[i].chart && rules->tables[i].rows == field->spec.options)
            return true;
    return false;
}

static void give_outcome(ump_play *play, const ump_field *field, const char *value)
{
    /* A count that he leaves out is 0, but a chart's first result would be a result all the same.
     */
    const ump_action_def *action = play->verb->action;
    for (const ump_field *other = action->fields;
         !play->outcome_count && other < action->fields + action->field_count; other++)
        if (other->spec.type == UMP_CHOICE && other->spec.options != ump_state_options)
            play->outcome[other->slot] = UMP_UNSET;
    play->outcome_count++;
    if (is_chart_result(play->game->plan.rules, field))
        play->chart_result = &play->outcome[field->slot];
    ump_value_parse(&field->spec, value, &play->outcome[field->slot], field->spec.name,
                    &play->faults);
}

static void fail_key(ump_play *play, const char *key, bool may_be_unit)
{
    const ump_verb *verb = play->verb;
    const char *valid[2 * UMP_MOST_PARAMS + UMP_MOST_STATE + 1];
    int count = 0;
    for (int i = 0; i < verb->own.param_count; i++)
        valid[count++] = verb->own.params[i].spec.name;
    for (int i = 0; verb->action && i < verb->action->param_count; i++)
        valid[count++] = verb->action->params[i].spec.name;
    for (int i = 0; verb->action && i < verb->action->field_count; i++)
        valid[count++] = verb->action->fields[i].spec.name;
    valid[count++] = "anyway";
    if (may_be_unit && (ump_names_nearest(unit_names(play), key) ||
                        !ump_names_nearest(UMP_NAMES(valid, count), key)))
        ump_fail_unknown(&play->faults, UMP_ERROR_NAME, verb->own.name, "unit", key,
                         unit_names(play));
    else
        ump_fail_unknown(&play->faults, UMP_ERROR_NAME, verb->own.name, "parameter", key,
                         UMP_NAMES(valid, count));
}

/* A word is the order's own, or else its action's, or else part of the outcome. */
static void read_setting(ump_play *play, const char *word)
{
    const ump_verb *verb = play->verb;
    const char *equals = word + strcspn(word, "=");
    char key[UMP_LONGEST_NAME];
    (void)snprintf(key, sizeof key, "%.*s", (int)(equals - word), word);
    int field = verb->action && *equals ? ump_names_find(ump_action_fields(verb->action), key) : -1;
    if (ump_same_name(word, "anyway"))
        play->anyway = true;
    else if (ump_find_param(&verb->own, key) >= 0)
        ump_request_add(&play->own, word, &play->faults);
    else if (verb->action && ump_find_param(verb->action, key) >= 0)
        ump_request_add(&play->passed, word, &play->faults);
    else if (verb->action && field >= 0)
        give_outcome(play, &verb->action->fields[field], equals + 1);
    else if (*equals && ump_same_name(key, "facing"))
        ump_parse_facing(play->position.board, equals + 1, &play->order.facing, key, &play->faults);
    else
        fail_key(play, key, !*equals);
}

static void read_words(ump_play *play)
{
    const ump_board *board = play->position.board;
    bool at_targets = false;
    for (int i = 1; i < play->words.cell_count; i++) {
        const char *word = ump_grid_at(&play->words, 0, i);
        const char *next = ump_grid_at(&play->words, 0, i + 1);
        /* In "loss 1 2", 2 is a number even if it is also a unit's name. */
        ump_unit *unit = play->verb->by_umpire && i > 1 ? NULL : find_unit(play, word);
        if (unit) {
            add_unit(play, unit, at_targets);
        } else if (play->verb->by_umpire) {
            continue; /* its function reads the rest */
        } else if (ump_same_name(word, "to")) {
            ump_parse_place(board, next, &play->order.to, "to", &play->faults);
            i++;
        } else if (ump_same_name(word, "at") || ump_same_name(word, "against")) {
            at_targets = true;
            if (board && !find_unit(play, next) &&
                ump_parse_place(board, next, &play->order.at, NULL, NULL))
                i++;
            else
                play->order.at = UMP_NOWHERE;
        } else {
            read_setting(play, word);
        }
    }
}

void ump_read_order(ump_play *play, const char *text)
{
    const ump_plan *plan = &play->game->plan;
    if (!ump_check_length("order", text, UMP_LONGEST_ORDER, &play->faults))
        return;
    split(text, &play->words);
    if (play->words.text.failed) {
        ump_fail_memory(&play->faults);
        return;
    }
    const char *name = ump_grid_at(&play->words, 0, 0);
    int found = ump_names_find(UMP_NAMES(plan->verbs, plan->verb_count), name);
    if (found < 0) {
        ump_fail_unknown(&play->faults, UMP_ERROR_NAME, NULL, "order", name,
                         UMP_NAMES(plan->verbs, plan->verb_count));
        return;
    }
    const ump_verb *verb = play->verb = &plan->verbs[found];
    ump_request_init(&play->own, plan->rules, &verb->own);
    if (verb->action)
        ump_request_init(&play->passed, plan->rules, verb->action);
    ump_spell_out_units(play);
    read_words(play);

    const ump_order *order = &play->order;
    if (!play->faults &&
        (order->unit_count < verb->units[0] || order->unit_count > verb->units[1] ||
         order->target_count < verb->targets[0] || order->target_count > verb->targets[1]))
        ump_fail(&play->faults, UMP_ERROR_VALUE, verb->own.name,
                 "names the wrong number of units. Its form is: %s", verb->own.example);
    if (!play->faults)
        ump_request_check(&play->own, plan->rules, &play->faults);
}
