/* Reads an order: VERB UNIT... at UNIT...|PLACE to PLACE KEY=VALUE... */
#include "journal/order_text.h"

#include "base/words.h"
#include "board/places.h"
#include "rules/compile.h"
#include "scenario/values.h"

#include <stdio.h>
#include <string.h>

struct reader {
    const ump_position *position;
    const ump_verb *verb;
    ump_order *order;
    ump_grid words;          /* in one row */
    ump_request own, passed; /* the order's own parameters, and those for its action */
    ump_error *faults;
};

static const char *word_at(const struct reader *reader, int index)
{
    return ump_grid_at(&reader->words, 0, index);
}

static ump_names unit_names(const struct reader *reader)
{
    return UMP_NAMES(reader->position->units, reader->position->unit_count);
}

static void fail_unit(struct reader *reader, const char *word)
{
    ump_fail_unknown(&reader->faults, UMP_ERROR_NAME, reader->verb->own.name, "unit", word,
                     unit_names(reader));
}

/* ---- A ruleset's orders ---- */

static void give_outcome(struct reader *reader, int field, const char *text)
{
    const ump_spec *spec = &reader->verb->action->fields[field].spec;
    int value;
    if (ump_value_parse(spec, text, &value, spec->name, &reader->faults))
        ump_replace_setting(reader->order, UMP_GIVEN_OUTCOME, field, value);
}

static void fail_key(struct reader *reader, const char *key, bool may_be_unit)
{
    const ump_verb *verb = reader->verb;
    const char *valid[UMP_MOST_KEYS + 1];
    int count = ump_list_keys(verb, valid);
    valid[count++] = "anyway";
    if (may_be_unit && (ump_names_nearest(unit_names(reader), key) ||
                        !ump_names_nearest(UMP_NAMES(valid, count), key)))
        fail_unit(reader, key);
    else
        ump_fail_unknown(&reader->faults, UMP_ERROR_NAME, verb->own.name, "parameter", key,
                         UMP_NAMES(valid, count));
}

/* A word is the order's own, or else its action's, or else part of the outcome. */
static void read_setting(struct reader *reader, const char *word)
{
    const ump_verb *verb = reader->verb;
    const char *equals = word + strcspn(word, "=");
    char key[UMP_LONGEST_NAME];
    (void)snprintf(key, sizeof key, "%.*s", (int)(equals - word), word);
    int field = verb->action && *equals ? ump_names_find(ump_action_fields(verb->action), key) : -1;
    if (ump_same_name(word, "anyway"))
        reader->order->anyway = true;
    else if (ump_find_param(&verb->own, key) >= 0)
        ump_request_add(&reader->own, word, &reader->faults);
    else if (verb->action && ump_find_param(verb->action, key) >= 0)
        ump_request_add(&reader->passed, word, &reader->faults);
    else if (field >= 0)
        give_outcome(reader, field, equals + 1);
    else if (*equals && ump_same_name(key, "facing"))
        ump_parse_facing(reader->position->scenario->board, equals + 1, &reader->order->facing, key,
                         &reader->faults);
    else
        fail_key(reader, key, !*equals);
}

static void read_words(struct reader *reader)
{
    const ump_board *board = reader->position->scenario->board;
    ump_order *order = reader->order;
    bool at_targets = false;
    for (int i = 1; i < reader->words.cell_count; i++) {
        const char *word = word_at(reader, i);
        const char *next = word_at(reader, i + 1);
        int unit = ump_unit_called(reader->position, word);
        if (unit >= 0) {
            ump_order_name(order, reader->position, unit, at_targets, &reader->faults);
        } else if (ump_same_name(word, "to")) {
            ump_parse_place(board, next, &order->to, "to", &reader->faults);
            i++;
        } else if (ump_same_name(word, "at") || ump_same_name(word, "against")) {
            at_targets = true;
            if (board && ump_unit_called(reader->position, next) < 0 &&
                ump_parse_place(board, next, &order->at, NULL, NULL))
                i++;
            else
                order->at = UMP_NOWHERE;
        } else {
            read_setting(reader, word);
        }
    }
}

static void read_players_order(struct reader *reader)
{
    const ump_rules *rules = reader->position->scenario->plan->rules;
    const ump_verb *verb = reader->verb;
    ump_request_init(&reader->own, rules, &verb->own);
    if (verb->action)
        ump_request_init(&reader->passed, rules, verb->action);
    read_words(reader);
    if (reader->faults || !ump_check_unit_counts(reader->order, &reader->faults) ||
        !ump_request_check(&reader->own, rules, &reader->faults))
        return;
    ump_order_take_params(reader->order, UMP_OWN_PARAM, &reader->own);
    if (verb->action)
        ump_order_take_params(reader->order, UMP_ACTION_PARAM, &reader->passed);
}

/* ---- The umpire's own. Only the first word can be a unit: in "loss 1 2", 2 is a number. ---- */

static void read_loss(struct reader *reader, const ump_unit *unit)
{
    if (!unit && reader->words.cell_count > 1)
        fail_unit(reader, word_at(reader, 1));
    if (!unit || reader->words.cell_count != 3)
        return;
    ump_spec spec = {.type = UMP_COUNT, .min = 1, .max = unit->strength};
    int losses = 1;
    if (!ump_in_play(unit) ||
        ump_value_parse(&spec, word_at(reader, 2), &losses, "loss", &reader->faults))
        ump_add_setting(reader->order, UMP_ASSIGNMENT, UMP_STRENGTH_VALUE, losses);
}

static void read_assignments(struct reader *reader, const ump_unit *unit)
{
    const ump_plan *plan = reader->position->scenario->plan;
    for (int i = unit ? 2 : 1; i < reader->words.cell_count; i++) {
        const char *word = word_at(reader, i);
        const char *equals = strchr(word, '=');
        if (!equals && !unit && ump_find_value(plan, NULL, word, NULL, NULL) < 0) {
            fail_unit(reader, word);
            return;
        }
        char key[UMP_LONGEST_NAME];
        (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(word, "="), word);
        ump_read_assignment(reader->order, unit, key, equals ? equals + 1 : "yes", &reader->faults);
    }
}

bool ump_read_assignment(ump_order *order, const ump_unit *unit, const char *key, const char *text,
                         ump_error **error)
{
    ump_position game = {.scenario = order->scenario};
    ump_unit copy = unit ? *unit : (ump_unit){0};
    ump_unit *owner = unit ? &copy : NULL;
    int index = ump_find_value(order->scenario->plan, unit, key, "set", error);
    if (index < 0 || !ump_set_value(&game, owner, index, text, key, error))
        return false;
    ump_replace_setting(order, UMP_ASSIGNMENT, index, ump_values_of(&game, owner)[index]);
    if (unit && index == UMP_X_VALUE)
        ump_replace_setting(order, UMP_ASSIGNMENT, UMP_Y_VALUE, copy.at.y);
    return true;
}

static void read_umpires_order(struct reader *reader)
{
    const ump_position *position = reader->position;
    int named = ump_unit_called(reader->position, word_at(reader, 1));
    if (named >= 0)
        ump_order_name(reader->order, position, named, false, NULL);
    (reader->order->verb == position->scenario->plan->loss_verb ? read_loss : read_assignments)(
        reader, named < 0 ? NULL : &position->units[named]);
}

/* ---- Any order ---- */

int ump_find_verb(const ump_plan *plan, const char *name, ump_error **error)
{
    ump_names verbs = UMP_NAMES(plan->verbs, plan->verb_count);
    int verb = ump_names_find(verbs, name);
    if (verb < 0)
        ump_fail_unknown(error, UMP_ERROR_NAME, NULL, "order", name, verbs);
    return verb;
}

static void read_order(struct reader *reader)
{
    const ump_scenario *scenario = reader->position->scenario;
    int verb = ump_find_verb(scenario->plan, word_at(reader, 0), &reader->faults);
    if (verb < 0)
        return;
    ump_order_init(reader->order, scenario, verb);
    reader->verb = ump_verb_of(reader->order);
    ump_spell_out_units(reader->position, reader->verb, &reader->words);
    if (!reader->words.text.failed)
        (reader->verb->by_umpire ? read_umpires_order : read_players_order)(reader);
}

bool ump_read_order(const ump_position *position, const char *text, ump_order *order,
                    ump_text *spelt, ump_error **error)
{
    struct reader reader = {.position = position, .order = order};
    ump_order_init(order, position->scenario, -1);
    if (!ump_check_length("order", text, UMP_LONGEST_ORDER, error))
        return false;
    ump_split_words(text, &reader.words);
    if (!reader.words.text.failed)
        read_order(&reader);
    for (int i = 0; spelt && i < reader.words.cell_count; i++) {
        ump_text_put(spelt, i ? " " : "");
        ump_write_word(word_at(&reader, i), spelt);
    }
    if (reader.words.text.failed || (spelt && spelt->failed))
        ump_fail_memory(&reader.faults);
    ump_grid_free(&reader.words);
    return ump_pass_on(error, reader.faults);
}
