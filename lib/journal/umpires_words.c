/* Reads the umpire's own orders. Only the first word can be a unit: in "loss 1 2", 2 is a number.
 */
#include "base/words.h"
#include "game/labels.h"
#include "journal/order_text.h"
#include "scenario/roster.h"

#include <stdio.h>
#include <string.h>

struct reader {
    const ump_position *position;
    const ump_plan *plan;
    const ump_grid *words;
    int next;
    ump_order *order;
    const char *verb;
    ump_error **faults;
};

static bool has_word(const struct reader *reader)
{
    return reader->next < reader->words->cell_count;
}

static const char *peek(const struct reader *reader)
{
    return ump_grid_at(reader->words, 0, reader->next);
}

static const char *take(struct reader *reader)
{
    return ump_grid_at(reader->words, 0, reader->next++);
}

static const ump_unit *named_unit(const struct reader *reader)
{
    const ump_order *order = reader->order;
    return order->unit_count ? &reader->position->units[order->units[0]] : NULL;
}

static bool take_unit_or_formation(struct reader *reader)
{
    bool is_named = has_word(reader) && ump_name_units(reader->position, peek(reader), false,
                                                       reader->order, reader->faults);
    reader->next += is_named;
    return is_named;
}

/* A word that is missing is left for the order itself to ask for. */
static bool take_unit(struct reader *reader, bool is_target)
{
    if (!has_word(reader))
        return false;
    const char *word = take(reader);
    int unit = ump_unit_called(reader->position, word);
    return unit < 0
               ? ump_fail_unit(reader->position, word, reader->verb, reader->faults)
               : ump_order_name(reader->order, reader->position, unit, is_target, reader->faults);
}

static void refuse_rest(struct reader *reader)
{
    if (has_word(reader) && !*reader->faults)
        ump_fail(reader->faults, UMP_ERROR_VALUE, reader->verb,
                 "has no use for '%.*s'. Its form is: %s. Put quotes round a name of several words",
                 UMP_QUOTED, peek(reader), ump_verb_of(reader->order)->own.example);
}

static int keep_text(struct reader *reader, const char *text)
{
    int place = ump_add_order_text(reader->order, text);
    if (place < 0)
        ump_fail(reader->faults, UMP_ERROR_LIMIT, reader->verb,
                 "has more than %d bytes of names and notes", UMP_ORDER_TEXT);
    return ump_max(place, 0);
}

static void add_label(struct reader *reader, const char *key, const char *text)
{
    if (strcmp(key, UMP_PARENT) == 0 &&
        !ump_check_length(key, text, UMP_LONGEST_PATH, reader->faults))
        return;
    int place = keep_text(reader, key);
    ump_add_setting(reader->order, UMP_LABEL, (size_t)place, keep_text(reader, text));
}

static void take_new_name(struct reader *reader)
{
    const char *name = peek(reader);
    if (!has_word(reader) || strchr(name, '='))
        return;
    const char *fault = ump_unit_name_fault(take(reader));
    if (fault)
        ump_fail(reader->faults, UMP_ERROR_VALUE, reader->verb, "a unit %s", fault);
    ump_add_setting(reader->order, UMP_NEW_NAME, 0, keep_text(reader, name));
}

static void read_loss(struct reader *reader)
{
    if (!take_unit_or_formation(reader) && has_word(reader))
        ump_fail_unit(reader->position, peek(reader), reader->verb, reader->faults);
    const ump_unit *unit = named_unit(reader);
    if (!unit || reader->words->cell_count != 3)
        return;
    int most = reader->order->formation_length ? UMP_MOST_COUNT : ump_max(unit->strength, 1);
    int losses = 1;
    if (!ump_is_alive(unit) ||
        ump_value_parse(&(ump_spec){.type = UMP_COUNT, .min = 1, .max = most}, take(reader),
                        &losses, "loss", reader->faults))
        ump_add_setting(reader->order, UMP_ASSIGNMENT, UMP_STRENGTH_VALUE, losses);
}

static bool assign_role(ump_order *order, int role, ump_error **error)
{
    if (order->verb != order->scenario->plan->add_verb || role != UMP_GENERAL)
        return ump_fail(
            error, UMP_ERROR_VALUE, ump_verb_of(order)->own.name,
            "only a unit that is being added can be made a general, and only side=" UMP_NEUTRAL_SIDE
            " makes one neutral");
    ump_replace_setting(order, UMP_ASSIGNMENT, UMP_ROLE_VALUE, role);
    return true;
}

bool ump_read_assignment(ump_order *order, const ump_unit *unit, const char *key, const char *text,
                         ump_error **error)
{
    ump_position game = {.scenario = order->scenario};
    ump_unit copy = unit ? *unit : (ump_unit){0};
    ump_unit *owner = unit ? &copy : NULL;
    if (unit && ump_names_general(order->scenario->plan, key, text))
        return assign_role(order, UMP_GENERAL, error);
    int index =
        ump_find_value(order->scenario->plan, unit, key, ump_verb_of(order)->own.name, error);
    if (index < 0 || !ump_set_value(&game, owner, index, text, key, error))
        return false;
    if (unit && (copy.role != unit->role || index == UMP_ROLE_VALUE))
        return assign_role(order, copy.role, error);
    ump_replace_setting(order, UMP_ASSIGNMENT, index, ump_values_of(&game, owner)[index]);
    if (unit && index == UMP_X_VALUE)
        ump_replace_setting(order, UMP_ASSIGNMENT, UMP_Y_VALUE, copy.at.y);
    return true;
}

/* A value comes before a label of the same name. */
static void assign(struct reader *reader, const ump_unit *unit, const char *key, const char *text)
{
    bool is_value = ump_find_value(reader->plan, unit, key, NULL, NULL) >= 0 ||
                    ump_names_general(reader->plan, key, text);
    const char *label = is_value ? NULL : ump_find_label_key(reader->position, key);
    int side;
    if (unit && !is_value && ump_same_name(key, "side")) {
        if (ump_parse_side(reader->position->scenario, text, &side, key, reader->faults))
            ump_replace_setting(reader->order, UMP_NEW_SIDE, 0, side);
    } else if (label && (unit || strcmp(label, UMP_NOTE) == 0)) {
        add_label(reader, label, text);
    } else if (unit && !is_value && ump_echelon_headed(key)) {
        add_label(reader, UMP_PARENT, text);
    } else {
        ump_read_assignment(reader->order, unit, key, text, reader->faults);
    }
}

/* A value may be in quotes of its own, as in parent="1st Brigade". */
static void read_assignment(struct reader *reader, const ump_unit *unit)
{
    const char *word = take(reader);
    const char *equals = word + strcspn(word, "=");
    char key[UMP_LONGEST_NAME];
    (void)snprintf(key, sizeof key, "%.*s", (int)(equals - word), word);
    ump_text value = {0};
    ump_text_put(&value, *equals ? equals + 1 : "yes");
    if (value.length > 1 && !value.failed)
        ump_unquote_word(value.bytes);
    assign(reader, unit, key, ump_text_string(&value));
    ump_text_end(&value, reader->faults);
}

static void read_assignments(struct reader *reader, const ump_unit *unit)
{
    while (has_word(reader)) {
        const char *equals = strchr(peek(reader), '=');
        if (!equals && ump_find_value(reader->plan, unit, peek(reader), NULL, NULL) < 0) {
            if (!unit) {
                ump_fail_unit(reader->position, peek(reader), reader->verb, reader->faults);
                return;
            }
            if (reader->order->verb != reader->plan->set_verb) {
                refuse_rest(reader);
                return;
            }
        }
        read_assignment(reader, unit);
    }
}

static void read_set(struct reader *reader)
{
    if (!take_unit_or_formation(reader) || named_unit(reader))
        read_assignments(reader, named_unit(reader));
}

static void read_add(struct reader *reader)
{
    ump_unit unit = {0};
    ump_reset_values(reader->plan, NULL, &unit);
    take_new_name(reader);
    read_assignments(reader, &unit);
}

static void read_split(struct reader *reader)
{
    if (!take_unit(reader, false))
        return;
    take_new_name(reader);
    read_assignments(reader, named_unit(reader));
}

static void read_merge(struct reader *reader)
{
    static const char *const joints[] = {"at", "against", "into", "with", "to"};
    if (!take_unit(reader, false))
        return;
    reader->next += ump_unit_called(reader->position, peek(reader)) < 0 &&
                    ump_names_find_same(UMP_NAMES(joints, UMP_LENGTH(joints)), peek(reader)) >= 0;
    take_unit(reader, true);
    reader->next += reader->order->anyway = ump_same_name(peek(reader), "anyway");
    refuse_rest(reader);
}

static void read_rename(struct reader *reader)
{
    if (!take_unit(reader, false))
        return;
    reader->next += ump_same_name(peek(reader), "to");
    take_new_name(reader);
    refuse_rest(reader);
}

static void take_rest_as_label(struct reader *reader, const char *key)
{
    ump_text words = {0};
    while (has_word(reader))
        ump_text_add(&words, words.length ? " %s" : "%s", take(reader));
    if (words.length)
        add_label(reader, key, ump_text_string(&words));
    ump_text_end(&words, reader->faults);
}

static void read_note(struct reader *reader)
{
    take_unit_or_formation(reader);
    take_rest_as_label(reader, UMP_NOTE);
}

static void read_write(struct reader *reader)
{
    const ump_position *position = reader->position;
    int side = ump_names_find_same(UMP_NAMES(position->scenario->sides, 2), peek(reader));
    char key[UMP_ORDERS_KEY] = UMP_ORDERS;
    if (side >= 0 && ump_unit_called(position, peek(reader)) < 0) {
        ump_name_sides_orders(position, side, key);
        reader->next++;
    } else if (!take_unit_or_formation(reader) && has_word(reader)) {
        ump_fail(reader->faults, UMP_ERROR_NAME, reader->verb,
                 "'%.*s' is no unit, formation or side. The sides are %s and %s", UMP_QUOTED,
                 peek(reader), ump_side_name(position, 0), ump_side_name(position, 1));
    }
    take_rest_as_label(reader, key);
}

void ump_read_umpires_order(const ump_position *position, const ump_grid *words, ump_order *order,
                            ump_error **faults)
{
    /* In the order in which the plan has them. */
    static void (*const readers[])(struct reader *) = {
        read_loss, read_set, read_add, read_split, read_merge, read_rename, read_note, read_write};
    const ump_plan *plan = position->scenario->plan;
    readers[order->verb - plan->loss_verb](
        &(struct reader){position, plan, words, 1, order, ump_verb_of(order)->own.name, faults});
}
