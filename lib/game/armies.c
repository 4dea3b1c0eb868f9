/* Armies that change: units that arrive, are added, split, merged or renamed, and notes on them. */
#include "game/hiding.h"
#include "game/labels.h"

#include <string.h>

/* NULL if the order has none, and has then stopped. */
static const char *new_name(ump_play *play)
{
    const char *name = ump_name_given_by(ump_referee_of(play)->order);
    if (!name)
        ump_malformed(play, "needs a name");
    return name;
}

/* The number of the unit that has this name or had it, or -1. */
static int holder_of(const ump_play *play, const char *name)
{
    return ump_names_find_same(UMP_NAMES(play->now.units, play->now.unit_count), name);
}

static void refuse_taken_name(ump_play *play, const ump_unit *holder)
{
    ump_turn_fail(play->run, UMP_ERROR_NAME, "there %s a unit called '%s'. Give another name",
                  ump_is_listed(holder) ? "is already" : "has been", holder->name);
}

/* Makes a copy of `model` under the order's name, in the place of any unit that is gone and had it.
 * NULL if the order has stopped. */
static ump_unit *enrol(ump_play *play, ump_unit model)
{
    const char *name = new_name(play);
    if (!name)
        return NULL;
    int number = holder_of(play, name);
    bool is_new = number < 0;
    ump_unit *unit = &play->now.units[is_new ? play->now.unit_count : number];
    if (!is_new && ump_is_listed(unit))
        refuse_taken_name(play, unit);
    if (is_new && play->now.unit_count == UMP_MOST_UNITS)
        ump_turn_fail(play->run, UMP_ERROR_LIMIT, "a game has at most %d units", UMP_MOST_UNITS);
    if (ump_stopped(play))
        return NULL;
    model.name = !is_new && strcmp(unit->name, name) == 0 ? unit->name : name;
    play->now.unit_count += is_new;
    *unit = model;
    ump_referee_of(play)->occupancy.is_current = false;
    return unit;
}

ump_unit *ump_newcomer(ump_referee *referee)
{
    const char *name = ump_name_given_by(referee->order);
    if (!name)
        return NULL;
    UMP_EACH_UNIT_IN(unit, &referee->play.now)
        if (strcmp(unit->name, name) == 0)
            return unit;
    return NULL;
}

/* A unit with no room waits off the board, where the umpire's word would only have a warning. */
static void find_room(ump_play *play, ump_unit *unit)
{
    ump_text why = {0};
    if (ump_is_placed(unit) && !ump_is_allowed(ump_referee_of(play), unit, &why)) {
        ump_warn(play, "%s is off the board for now: %s. Give it a place with 'set'", unit->name,
                 ump_text_string(&why));
        ump_put(play, unit, UMP_NOWHERE);
    }
    ump_text_release(&why, &ump_referee_of(play)->warning);
}

void ump_bring_on(ump_play *play)
{
    UMP_EACH_UNIT_IN(unit, &play->now) {
        if (!ump_given(unit->arrives) || unit->arrives == UMP_ARRIVES_LATER ||
            unit->arrives > play->now.turn)
            continue;
        unit->arrives = UMP_UNSET;
        ump_referee_of(play)->occupancy.is_current = false;
        find_room(play, unit);
        if (ump_is_placed(unit))
            ump_announce(play, "%s arrives at %s", unit->name, ump_place_name(play, unit->at));
        else
            ump_announce(play, "%s arrives", unit->name);
    }
}

static void require_allowed(ump_play *play, const ump_unit *unit)
{
    ump_text why = {0};
    if (!ump_is_allowed(ump_referee_of(play), unit, &why))
        ump_refuse(play, NULL, "%s", ump_text_string(&why));
    ump_text_release(&why, &ump_referee_of(play)->verdict);
}

static void require_traits(ump_play *play, const ump_unit *unit)
{
    const ump_action_def *traits = &ump_referee_of(play)->plan->traits;
    for (int i = 0; unit->role != UMP_GENERAL && !ump_is_dummy(unit) && i < traits->param_count;
         i++) {
        if (!traits->params[i].required || ump_given(unit->traits[i]))
            continue;
        ump_text valid = {0};
        ump_spec_write(&traits->params[i].spec, &valid);
        ump_turn_fail(play->run, UMP_ERROR_VALUE, "%s needs its %s: %s", unit->name,
                      traits->params[i].spec.name, ump_text_string(&valid));
        ump_text_release(&valid, &ump_referee_of(play)->verdict);
    }
}

ump_next ump_add_unit(ump_play *play)
{
    ump_referee *referee = ump_referee_of(play);
    if (!ump_find_setting(referee->order, UMP_NEW_SIDE, 0))
        return ump_malformed(play, "needs the side, as in side=%s", play->sides[0]);
    ump_unit model = {0};
    ump_reset_values(referee->plan, &play->now, &model);
    ump_unit *unit = enrol(play, model);
    if (!unit)
        return UMP_DONE;
    ump_assign(play, unit);
    require_traits(play, unit);
    ump_complete_unit(referee, unit);
    require_allowed(play, unit);
    ump_say_by_umpire(play);
    if (unit->role == UMP_NEUTRAL)
        ump_announce(play, "%s is added as a neutral", unit->name);
    else
        ump_announce(play, "%s joins %s", unit->name, play->sides[unit->side]);
    return UMP_DONE;
}

/* What a game counts for a unit, such as the losses that wait for it, cannot be shared out. */
static void require_at_rest(ump_play *play, const ump_unit *unit)
{
    const ump_action_def *traits = &ump_referee_of(play)->plan->traits;
    if (!ump_is_alive(unit))
        ump_refuse(play, NULL, "%s is out of the battle", unit->name);
    if (unit->role == UMP_GENERAL)
        ump_refuse(play, NULL, "%s is a general", unit->name);
    if (ump_is_dummy(unit))
        ump_refuse(play, NULL, "%s is a dummy", unit->name);
    for (int i = 0; i < traits->param_count; i++) {
        const ump_param *trait = &traits->params[i];
        if (trait->rare && ump_spec_numeric(&trait->spec) && unit->traits[i] != trait->fallback)
            ump_refuse(play, NULL,
                       "%s cannot be split or merged until the game has done with this count. %s",
                       unit->name, *trait->spec.help ? trait->spec.help : trait->spec.name);
    }
}

static void regroup(ump_play *play, ump_unit *unit)
{
    ump_unit_hook *hook = ump_referee_of(play)->plan->hooks->regroup;
    if (hook && !ump_stopped(play))
        hook(play, unit);
}

static int share_of(int whole, int part, int parts)
{
    return (int)((long long)whole * part / parts);
}

/* On a table the two stand side by side on the ground that the one had, the new unit on the right.
 */
static void share_ground(ump_play *play, ump_unit *unit, ump_unit *part)
{
    ump_footprint ground = ump_footprint_of(unit);
    int whole = unit->width;
    part->width =
        ump_max(share_of(whole, part->strength, unit->strength + part->strength), UMP_INCH / 10);
    unit->width = ump_max(whole - part->width, UMP_INCH / 10);
    if (!ump_is_placed(unit))
        return;
    ump_place corners[4];
    ump_corners(ground, corners);
    ump_place across = {corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    ump_place left = {unit->at.x - share_of(across.x, part->width, 2 * whole),
                      unit->at.y - share_of(across.y, part->width, 2 * whole)};
    ump_place right = {left.x + across.x / 2, left.y + across.y / 2};
    if (ump_on_board(play->board, left) && ump_on_board(play->board, right)) {
        ump_put(play, unit, left);
        ump_put(play, part, right);
    }
}

/* The strength that the order gives, or else that of the traits which it gives, as stands=1. */
static int strength_to_split(ump_play *play, const ump_unit *unit, ump_unit *part)
{
    const ump_setting *strength =
        ump_find_setting(ump_referee_of(play)->order, UMP_ASSIGNMENT, UMP_STRENGTH_VALUE);
    if (strength)
        return strength->value;
    part->strength = part->full = UMP_UNSET;
    ump_assign(play, part);
    ump_complete_unit(ump_referee_of(play), part);
    int full = part->full;
    const char *name = part->name;
    *part = *unit;
    part->name = name;
    return full;
}

static void require_fair_split(ump_play *play, const ump_unit *unit, int strength)
{
    const struct ump_game_hooks *hooks = ump_referee_of(play)->plan->hooks;
    int piece = hooks->piece ? hooks->piece(play, unit) : 1;
    if (strength < 1 || strength >= unit->strength)
        ump_turn_fail(play->run, UMP_ERROR_VALUE,
                      "needs the strength that is to go. %s has %d, so give one from 1 to %d",
                      unit->name, unit->strength, unit->strength - 1);
    else if (ump_pieces(strength, piece) + ump_pieces(unit->strength - strength, piece) >
             ump_pieces(unit->strength, piece))
        ump_refuse(play, ump_house_rule,
                   "%s fights in groups of %d, and splitting one would give it another throw. "
                   "Give a multiple of %d",
                   unit->name, piece, piece);
}

ump_next ump_split_unit(ump_play *play)
{
    const ump_order *order = ump_referee_of(play)->order;
    ump_unit *unit = play->unit;
    if (!unit)
        return ump_malformed(play, "needs a unit, a name and the strength that is to go");
    require_at_rest(play, unit);
    if (ump_assigns(order, UMP_FULL_VALUE) || ump_assigns(order, UMP_STATE_VALUE))
        return ump_malformed(play,
                             "makes and loses no figure, so it takes no full strength or state");
    if (unit->strength < 2)
        return ump_refuse(play, NULL, "%s has a strength of %d, which cannot be split", unit->name,
                          unit->strength);
    ump_unit *part = ump_stopped(play) ? NULL : enrol(play, *unit);
    if (!part)
        return UMP_DONE;
    int strength = strength_to_split(play, unit, part);
    require_fair_split(play, unit, strength);
    if (ump_stopped(play))
        return UMP_DONE;
    /* Each keeps its share of the losses so far, so neither seems fresher than it is. */
    part->strength = strength;
    part->full = share_of(unit->full, part->strength, unit->strength);
    unit->strength -= part->strength;
    unit->full -= part->full;
    ump_label_with(play, &part->labels, UMP_NOTE, "");
    if (play->board && play->board->kind == UMP_TABLE)
        share_ground(play, unit, part);
    ump_assign(play, part);
    ump_settle_hiding(play, part, unit);
    regroup(play, unit);
    regroup(play, part);
    if (!ump_assigns(order, UMP_X_VALUE))
        find_room(play, part);
    require_allowed(play, part);
    ump_say_by_umpire(play);
    ump_announce(play, "%s is split from %s with %d, which leaves %d", part->name, unit->name,
                 part->strength, unit->strength);
    return UMP_DONE;
}

static void require_alike(ump_play *play, const ump_unit *unit, const ump_unit *host)
{
    const ump_action_def *traits = &ump_referee_of(play)->plan->traits;
    if (unit->side != host->side || unit->role != host->role)
        ump_refuse(play, NULL, "%s and %s are on different sides", unit->name, host->name);
    if (unit->arrives != host->arrives)
        ump_refuse(play, NULL, "%s has not arrived",
                   (unit->arrives > host->arrives ? unit : host)->name);
    if (unit->state != host->state)
        ump_out_of_turn(play, NULL, "%s and %s are not in the same state", unit->name, host->name);
    for (int i = 0; i < traits->param_count; i++)
        if (!traits->params[i].rare && traits->params[i].spec.type == UMP_CHOICE &&
            unit->traits[i] != host->traits[i])
            ump_out_of_turn(play, NULL, "%s and %s differ in their %s", unit->name, host->name,
                            traits->params[i].spec.name);
}

/* What either has done, or owes, holds for the two together. */
static void join_markers(const ump_action_def *traits, const ump_unit *unit, ump_unit *host)
{
    for (int i = 0; i < traits->param_count; i++)
        if (traits->params[i].rare && host->traits[i] == traits->params[i].fallback)
            host->traits[i] = unit->traits[i];
}

static void add_note(ump_play *play, const ump_label **labels, const char *note)
{
    ump_text notes = {0};
    ump_text_put(&notes, ump_label_of(*labels, UMP_NOTE));
    ump_text_add(&notes, "%s%s", notes.length && *note ? "; " : "", note);
    if (notes.length > UMP_LONGEST_ORDER)
        ump_turn_fail(play->run, UMP_ERROR_LIMIT,
                      "would make more than %d bytes of notes. Clear them with 'set' and note=",
                      UMP_LONGEST_ORDER);
    ump_label_with(play, labels, UMP_NOTE, ump_text_string(&notes));
    ump_text_release(&notes, &ump_referee_of(play)->verdict);
}

ump_next ump_merge_units(ump_play *play)
{
    ump_referee *referee = ump_referee_of(play);
    ump_unit *unit = play->unit;
    ump_unit *host = play->target;
    if (!unit || !host)
        return ump_malformed(play, "needs two units");
    require_at_rest(play, unit);
    require_at_rest(play, host);
    require_alike(play, unit, host);
    if (ump_stopped(play))
        return UMP_DONE;
    host->strength += unit->strength;
    host->full += unit->full;
    join_markers(&referee->plan->traits, unit, host);
    add_note(play, &host->labels, ump_label_of(unit->labels, UMP_NOTE));
    unit->role = UMP_GONE;
    ump_lose(play, unit, UMP_NO_CAP);
    regroup(play, host);
    if (ump_given(host->width) && ump_given(unit->width)) {
        host->width += unit->width;
        if (!ump_is_sound_value(&play->now, host, UMP_WIDTH_VALUE) ||
            !ump_is_allowed(referee, host, NULL))
            host->width -= unit->width;
    }
    require_allowed(play, host);
    ump_say_by_umpire(play);
    ump_announce(play, "%s joins %s, which now has %d", unit->name, host->name, host->strength);
    return UMP_DONE;
}

ump_next ump_rename_unit(ump_play *play)
{
    const char *name = play->unit ? new_name(play) : NULL;
    if (!name)
        return ump_malformed(play, "needs a unit and its new name");
    int number = holder_of(play, name);
    const ump_unit *holder = number < 0 ? NULL : &play->now.units[number];
    if (holder && (holder != play->unit || strcmp(holder->name, name) == 0))
        refuse_taken_name(play, holder);
    if (ump_given(play->unit->last_seen) && !ump_given(play->unit->last_seen_as))
        ump_refuse(play, NULL,
                   "the enemy has %s marked by name, and would learn the new one. Reveal it first, "
                   "or take away the mark with 'set' and last_seen=none",
                   play->unit->name);
    ump_say_by_umpire(play);
    ump_announce(play, "%s is now called %s", play->unit->name, name);
    play->unit->name = name;
    return UMP_DONE;
}

ump_next ump_add_note(ump_play *play)
{
    const ump_order *order = ump_referee_of(play)->order;
    if (order->setting_count != 1 || order->settings->kind != UMP_LABEL)
        return ump_malformed(play, "needs the words to note");
    add_note(play, play->unit ? &play->unit->labels : &play->now.labels,
             order->text + order->settings->value);
    ump_say_by_umpire(play);
    ump_announce(play, "Noted on %s", play->unit ? play->unit->name : "the game");
    return UMP_DONE;
}

/* New orders replace the old, which the journal still has. */
ump_next ump_write_orders(ump_play *play)
{
    const ump_order *order = ump_referee_of(play)->order;
    if (order->setting_count != 1 || order->settings->kind != UMP_LABEL)
        return ump_malformed(play, "needs a unit, a formation or a side, and then its orders");
    const char *key = order->text + order->settings->index;
    ump_label_with(play, play->unit ? &play->unit->labels : &play->now.labels, key,
                   order->text + order->settings->value);
    if (play->unit)
        ump_announce(play, "%s has its orders", play->unit->name);
    else
        ump_announce(play, "The %s are written down", key);
    return UMP_DONE;
}
