/* Reads an order: VERB UNIT... at UNIT...|PLACE to PLACE KEY=VALUE... */
#include "journal/order_text.h"

#include "base/words.h"
#include "board/places.h"
#include "game/labels.h"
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

/* An order for one unit is given to each in turn. An attack on a formation falls on
 * those of it that can be seen. Returns how many there are. */
static int name_formation(const ump_position *position, ump_formation formation, bool are_targets,
                          ump_order *order, ump_error **faults)
{
    const ump_verb *verb = ump_verb_of(order);
    bool is_in_turn = !are_targets && verb->units[1] == 1;
    bool (*is_meant)(const ump_unit *) = verb->by_umpire ? ump_is_alive : ump_in_play;
    int count = 0;
    UMP_EACH_UNIT_IN(unit, position) {
        if (!ump_is_in_formation(unit, formation) || !is_meant(unit) ||
            (are_targets && ump_is_hidden(unit)))
            continue;
        if ((!is_in_turn || !count) &&
            !ump_order_name(order, position, (int)(unit - position->units), are_targets, faults))
            return 1;
        count++;
    }
    order->formation_length = is_in_turn ? formation.length : order->formation_length;
    return count;
}

bool ump_name_units(const ump_position *position, const char *word, bool are_targets,
                    ump_order *order, ump_error **faults)
{
    int unit = ump_unit_called(position, word);
    if (unit >= 0) {
        ump_order_name(order, position, unit, are_targets, faults);
        return true;
    }
    /* Where both sides have a formation of the name, it is one of the side that would be meant. */
    int side = order->unit_count && position->units[order->units[0]].side != are_targets;
    ump_formation found[2];
    int count = ump_find_formations(position, word, UMP_UNSET, found);
    bool is_clear = count == 1 || (count && order->unit_count &&
                                   ump_find_formations(position, word, side, found) == 1);
    const char *verb = ump_verb_of(order)->own.name;
    if (count && !is_clear) {
        ump_find_formations(position, word, UMP_UNSET, found);
        ump_fail(faults, UMP_ERROR_NAME, verb,
                 "'%s' may be \"%s" UMP_WITHIN "%.*s\" or \"%s" UMP_WITHIN
                 "%.*s\". Give more of its name",
                 word, ump_side_of(position, found[0].member), found[0].length,
                 ump_path_of(found[0].member), ump_side_of(position, found[1].member),
                 found[1].length, ump_path_of(found[1].member));
    } else if (count && !name_formation(position, found[0], are_targets, order, faults)) {
        ump_fail(faults, UMP_ERROR_VALUE, verb, "%s has no unit in the battle%s", word,
                 are_targets ? " that its enemy can see" : "");
    }
    return count > 0;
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
                        ump_count_fitting(reader->position, key, ump_shortens, &(int){0}) > 1 ||
                        !ump_names_nearest(UMP_NAMES(valid, count), key)))
        ump_fail_unit(reader->position, key, verb->own.name, &reader->faults);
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

/* A unit's name comes before these, but a formation's does not. */
static bool is_word_of_order(const ump_verb *verb, const char *word)
{
    return ump_unit_name_fault(word) || ump_find_param(&verb->own, word) >= 0 ||
           (verb->action && ump_find_param(verb->action, word) >= 0);
}

static void read_words(struct reader *reader)
{
    const ump_board *board = reader->position->scenario->board;
    ump_order *order = reader->order;
    bool at_targets = false;
    for (int i = 1; i < reader->words.cell_count; i++) {
        const char *word = word_at(reader, i);
        const char *next = word_at(reader, i + 1);
        bool is_word =
            ump_unit_called(reader->position, word) < 0 && is_word_of_order(reader->verb, word);
        if (!is_word && ump_name_units(reader->position, word, at_targets, order, &reader->faults))
            continue;
        if (ump_same_name(word, "to")) {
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
    if (reader->words.text.failed)
        return;
    if (reader->verb->takes_words)
        ump_read_umpires_order(reader->position, &reader->words, reader->order, &reader->faults);
    else
        read_players_order(reader);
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
