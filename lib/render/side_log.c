/* The battle as one side saw it. The journal's words are the umpire's, so none is used: each order
 * is told afresh, from the changes that the side knows of. */
#include "render/game.h"

#include "board/places.h"
#include "game/labels.h"
#include "game/victory.h"
#include "game/view.h"
#include "journal/order_text.h"
#include "render/render.h"

#include <stdlib.h>

struct teller {
    const ump_game *game;
    int side;
    ump_position before, after; /* the order at hand */
    ump_position deployed;      /* as play began */
    int deploying_orders;
    bool is_deploying;
    const char *orders_told; /* the written orders that were last told in this entry, or NULL */
    ump_text result;
};

static ump_text *next_sentence(struct teller *teller)
{
    return ump_text_next_sentence(&teller->result);
}

static void write_at(const ump_position *position, const ump_unit *unit, ump_text *text)
{
    if (!ump_is_placed(unit))
        return;
    ump_text_put(text, " at ");
    ump_write_place(position->scenario->board, unit->at, text);
}

static void tell_appearance(struct teller *teller, const ump_unit *was, const ump_unit *unit)
{
    const ump_position *after = &teller->after;
    const char *old_name = ump_name_known_to(teller->side, &teller->before, was);
    const char *name = ump_name_known_to(teller->side, after, unit);
    ump_text *text = next_sentence(teller);
    if (old_name)
        ump_text_add(text, "%s is %s%s", old_name, ump_is_hidden(unit) ? "now shown as " : "",
                     name);
    else
        ump_text_add(text, "%s %s", name,
                     ump_belongs_to(unit, teller->side) ? "joins the army" : "comes into view");
    write_at(after, unit, text);
    if (ump_side_knows(teller->side, after, unit, UMP_STRENGTH_VALUE) && ump_is_mustered(unit))
        ump_text_add(text, ", with %d of %d", unit->strength, unit->full);
    if (ump_side_knows(teller->side, after, unit, UMP_STATE_VALUE) && unit->state != UMP_HOLDS)
        ump_text_add(text, ", %s", ump_state_options[unit->state].name);
}

static void tell_going(struct teller *teller, const ump_unit *was, const ump_unit *unit)
{
    const char *fate = "drops out of sight";
    if (!ump_is_listed(unit))
        fate = ump_is_dummy(was) ? "is a dummy, and is removed" : "joins another unit";
    ump_text_add(next_sentence(teller), "%s %s",
                 ump_name_known_to(teller->side, &teller->before, was), fate);
}

static void tell_values(struct teller *teller, const ump_unit *was, const ump_unit *unit)
{
    const ump_position *after = &teller->after;
    const ump_plan *plan = after->scenario->plan;
    ump_unit shown = *was;
    shown.name = ump_name_known_to(teller->side, &teller->before, was);
    json_t *values = json_object();
    for (int index = 0; index < ump_value_count(plan, unit); index++) {
        int told = index - (index == UMP_Y_VALUE);
        if (was->values[index] != unit->values[index] &&
            ump_side_knows(teller->side, after, unit, index))
            ump_json_set(&values, ump_value_name(plan, unit, told),
                         ump_one_value_json(after, unit, told));
    }
    bool is_open = ump_guise_to(teller->side, unit) == UMP_AS_ITSELF;
    if (is_open && strcmp(was->name, unit->name) != 0)
        ump_json_set_text(&values, "name", unit->name);
    if (is_open && strcmp(ump_side_of(after, was), ump_side_of(after, unit)) != 0)
        ump_json_set_text(&values, "side", ump_side_of(after, unit));
    ump_text line = {.failed = !values};
    ump_write_changes(plan, &shown, values, &line);
    if (line.length)
        ump_text_put(next_sentence(teller), line.bytes);
    ump_text_release(&line, &teller->result);
    json_decref(values);
    int waiting = plan->waiting_losses;
    if (waiting >= 0 && unit->traits[waiting] > was->traits[waiting] &&
        ump_side_knows(teller->side, after, unit, UMP_FIRST_TRAIT + waiting))
        ump_text_add(next_sentence(teller), "%s is to lose %d", shown.name, unit->traits[waiting]);
}

static void tell_written_orders(struct teller *teller, const char *whom, const char *key,
                                const ump_label *before, const ump_label *after)
{
    const char *orders = ump_label_of(after, key);
    if (!*orders || strcmp(orders, ump_label_of(before, key)) == 0)
        return;
    if (teller->orders_told && strcmp(orders, teller->orders_told) == 0)
        ump_text_add(next_sentence(teller), "The same for %s", whom);
    else
        ump_text_add(next_sentence(teller), "Orders for %s: %s", whom, orders);
    teller->orders_told = orders;
}

static void tell_unit(struct teller *teller, int number)
{
    const ump_unit *was = &teller->before.units[number];
    const ump_unit *unit = &teller->after.units[number];
    ump_guise old_guise = ump_guise_to(teller->side, was);
    ump_guise guise = ump_guise_to(teller->side, unit);
    if (guise != old_guise)
        (guise == UMP_UNSEEN ? tell_going : tell_appearance)(teller, was, unit);
    else if (guise != UMP_UNSEEN)
        tell_values(teller, was, unit);
    if (!ump_belongs_to(unit, teller->side) || guise == UMP_UNSEEN)
        return;
    if (ump_given(was->arrives) && !ump_given(unit->arrives) && old_guise != UMP_UNSEEN)
        ump_text_add(next_sentence(teller), "%s arrives", unit->name);
    if (unit->hidden != was->hidden)
        ump_text_add(next_sentence(teller), "%s is %s", unit->name,
                     ump_is_hidden(unit) ? "hidden" : "revealed");
    tell_written_orders(teller, unit->name, UMP_ORDERS, was->labels, unit->labels);
}

/* What the umpire did to a unit as he deployed it is no secret only if it ended in the open. */
static bool is_told_of(const struct teller *teller, int number)
{
    const ump_unit *was = &teller->before.units[number];
    const ump_unit *unit = &teller->after.units[number];
    const ump_unit *deployed = &teller->deployed.units[number];
    if (teller->is_deploying && !ump_belongs_to(deployed, teller->side) &&
        (ump_is_hidden(deployed) || ump_given(deployed->arrives) ||
         deployed->sighting == UMP_NEVER_SIGHTED))
        return false;
    return (ump_guise_to(teller->side, was) != UMP_UNSEEN ||
            ump_guise_to(teller->side, unit) != UMP_UNSEEN) &&
           (memcmp(was->values, unit->values, sizeof unit->values) != 0 ||
            was->side != unit->side || was->name != unit->name || was->labels != unit->labels);
}

/* The order of the enemy's roster is a secret, so his units are told in the order of their tags. */
static long long rank_of(const struct teller *teller, int number)
{
    const ump_unit *unit = &teller->after.units[number];
    int sighting = ump_belongs_to(unit, teller->side) ? 0 : ump_max(unit->sighting, 0);
    return (sighting * 2LL + unit->side) * UMP_MOST_UNITS + number;
}

static void tell_units(struct teller *teller)
{
    for (int last = -1, next;; last = next) {
        next = -1;
        for (int i = 0; i < teller->after.unit_count; i++)
            if ((last < 0 || rank_of(teller, i) > rank_of(teller, last)) &&
                (next < 0 || rank_of(teller, i) < rank_of(teller, next)) && is_told_of(teller, i))
                next = i;
        if (next < 0)
            return;
        tell_unit(teller, next);
    }
}

static void tell_game(struct teller *teller)
{
    const ump_position *after = &teller->after;
    const ump_victory *victory = after->scenario->victory;
    char key[UMP_ORDERS_KEY];
    ump_name_sides_orders(after, teller->side, key);
    tell_written_orders(teller, ump_side_name(after, teller->side), key, teller->before.labels,
                        after->labels);
    for (int i = 0; victory && i < victory->objective_count; i++) {
        const ump_objective *objective = &victory->objectives[i];
        int holder = ump_holder_of(after, objective);
        if (holder != ump_holder_of(&teller->before, objective))
            ump_text_add(next_sentence(teller), "%s holds %s",
                         holder == UMP_NOBODY ? "Nobody" : ump_side_name(after, holder),
                         objective->name);
    }
    if (ump_given(after->winner) && after->winner != teller->before.winner)
        ump_write_standing(after, next_sentence(teller));
}

/* ---- The order itself ---- */

static bool is_open(const struct teller *teller, int unit)
{
    return ump_guise_to(teller->side, &teller->after.units[unit]) == UMP_AS_ITSELF;
}

static bool has_changed_in_sight(const struct teller *teller, int number)
{
    const ump_unit *unit = &teller->after.units[number];
    for (int index = 0; index < ump_value_count(teller->after.scenario->plan, unit); index++)
        if (unit->values[index] != teller->before.units[number].values[index] &&
            ump_side_knows(teller->side, &teller->after, unit, index))
            return true;
    return false;
}

/* An enemy counts only if it was seen to do something, as it does in any attack. */
static void keep_known_actors(const struct teller *teller, ump_order *order)
{
    const ump_position *before = &teller->before;
    ump_formation formation = {&before->units[order->units[0]], order->formation_length};
    bool attacks = order->target_count || ump_is_place(order->at);
    int count = 0;
    for (int i = 0; !formation.length && i < order->unit_count; i++) {
        int unit = order->units[i];
        if (is_open(teller, unit) && (ump_belongs_to(&before->units[unit], teller->side) ||
                                      attacks || has_changed_in_sight(teller, unit)))
            order->units[count++] = unit;
    }
    for (int i = 0; formation.length && i < before->unit_count && count < UMP_MOST_NAMED; i++)
        if (ump_is_in_formation(&before->units[i], formation) && is_open(teller, i) &&
            has_changed_in_sight(teller, i))
            order->units[count++] = i;
    order->unit_count = count;
}

/* Writes it with the names that the side knows. */
static void write_as_known(struct teller *teller, ump_order *order, ump_text *text)
{
    ump_unit *units = teller->before.units;
    const char *names[UMP_MOST_NAMED];
    bool is_all_open = !teller->after.scenario->fog.hides_strengths;
    int count = 0;
    for (int i = 0; i < order->target_count; i++) {
        int target = order->targets[i];
        const char *name =
            ump_name_known_to(teller->side, &teller->after, &teller->after.units[target]);
        name = name ? name : ump_name_known_to(teller->side, &teller->before, &units[target]);
        is_all_open &= is_open(teller, target);
        if (!name)
            continue;
        order->targets[count] = target;
        names[count++] = units[target].name;
        units[target].name = name;
    }
    order->target_count = count;
    bool is_own = ump_belongs_to(&units[order->units[0]], teller->side);
    if (!is_own) {
        order->to = UMP_NOWHERE;
        order->facing = UMP_UNSET;
    }
    if (!is_own || (!is_all_open && (count || ump_is_place(order->at))))
        order->setting_count = 0;
    order->anyway = false;
    ump_write_order(&teller->before, order, text);
    for (int i = 0; i < count; i++)
        units[order->targets[i]].name = names[i];
}

/* Returns whether the side saw its dice thrown, and could learn nothing from their number. */
static bool tell_order(struct teller *teller, ump_order *order, ump_text *text)
{
    const ump_verb *verb = ump_verb_of(order);
    bool is_single = !order->formation_length;
    if (verb->by_umpire)
        return false;
    if (!order->unit_count) {
        ump_text_put(text, verb->own.name);
        return false;
    }
    keep_known_actors(teller, order);
    if (!order->unit_count)
        return false;
    write_as_known(teller, order, text);
    return is_single && (order->target_count || ump_is_place(order->at)) &&
           !teller->after.scenario->fog.hides_strengths;
}

/* ---- The log ---- */

/* False if it is no longer an order of these rules, or for want of memory. */
static bool read_again(struct teller *teller, const ump_position *position, json_t *line,
                       ump_order *order)
{
    ump_error *fault = NULL;
    bool is_read = ump_read_order(position, ump_json_text(line, "order"), order, NULL, &fault);
    teller->result.failed |= !line || ump_lacks_memory(fault);
    ump_error_free(fault);
    return is_read;
}

static void make_changes(const ump_game *game, int order, ump_position *position)
{
    ump_value_changes changes = ump_changes_of(game, order);
    ump_make_changes(position, changes.list, changes.count);
}

/* Some rules keep no count of who has acted. */
static bool is_attack(struct teller *teller, int index)
{
    json_t *line = ump_standing_line(teller->game, index);
    ump_order order;
    bool is_read = read_again(teller, &teller->deployed, line, &order);
    json_decref(line);
    return is_read && order.target_count && !ump_verb_of(&order)->by_umpire;
}

/* Returns how many orders came before play began. */
static int deploy(struct teller *teller)
{
    int count = 0;
    for (; count < teller->game->order_count; count++) {
        make_changes(teller->game, count, &teller->after);
        if (ump_has_play_begun(&teller->after) || is_attack(teller, count))
            break;
        make_changes(teller->game, count, &teller->deployed);
    }
    ump_copy_position(&teller->after, &teller->before);
    return count;
}

static void add_entry(struct teller *teller, int index, json_t **log)
{
    json_t *line = ump_standing_line(teller->game, index);
    ump_order order;
    ump_text words = {0};
    bool is_read = read_again(teller, &teller->before, line, &order);
    bool shows_dice = is_read && tell_order(teller, &order, &words);
    bool is_umpires = is_read && ump_verb_of(&order)->by_umpire;
    teller->is_deploying = is_umpires && order.verb != teller->game->battle.plan.reveal_verb &&
                           index < teller->deploying_orders;
    teller->orders_told = NULL;
    ump_text_cut(&teller->result, 0);
    tell_units(teller);
    tell_game(teller);
    if (shows_dice && !teller->result.length && json_array_size(json_object_get(line, "dice")))
        ump_text_put(&teller->result, "No change is seen");
    if (words.length || teller->result.length) {
        json_t *entry =
            json_pack("{sssoss}", "order", ump_text_string(&words), "dice",
                      shows_dice ? json_incref(json_object_get(line, "dice")) : json_array(),
                      "verdict", ump_text_string(&teller->result));
        if (is_umpires)
            ump_json_set(&entry, "by_umpire", json_true());
        ump_date_log_entry(teller->game, index, &entry);
        ump_json_push(log, entry);
    }
    ump_text_release(&words, &teller->result);
    json_decref(line);
}

json_t *ump_side_log_json(const ump_game *game, int side)
{
    struct teller teller = {.game = game, .side = side};
    int count = game->order_count;
    json_t *log = json_array();
    if (!count)
        return log;
    teller.result.failed = !ump_position_before(game, count, &teller.before) ||
                           !ump_position_before(game, count, &teller.after) ||
                           !ump_position_before(game, count, &teller.deployed);
    teller.deploying_orders = teller.result.failed ? 0 : deploy(&teller);
    for (int i = 0; i < count && !teller.result.failed; i++) {
        make_changes(game, i, &teller.after);
        add_entry(&teller, i, &log);
        make_changes(game, i, &teller.before);
    }
    if (teller.result.failed)
        ump_json_push(&log, NULL);
    ump_text_free(&teller.result);
    free(teller.before.units);
    free(teller.after.units);
    free(teller.deployed.units);
    return log;
}
