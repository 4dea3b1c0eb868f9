#include "journal/own_dice.h"

#include "journal/order_text.h"

#include <stdlib.h>
#include <string.h>

struct party {
    const char *name; /* NULL for none */
    int number;
};

struct owner {
    const ump_action_def *action; /* NULL for a throw that the game makes outside any ruling */
    struct party unit, target;
    uint64_t thrower; /* the hash of what the ruling calls him */
};

struct ump_owned_face {
    int line, face;
    struct owner owner;
    bool is_dealt;
};

/* One run of an order, with the faces of its line. */
struct run {
    ump_referee *referee;
    struct ump_owned_face *faces;
    int count, used;
    int *dealt;
};

static struct party party_of(const ump_position *position, const ump_unit *unit)
{
    int number = unit ? ump_unit_named(position, unit->name) : -1;
    return (struct party){unit ? unit->name : NULL, number};
}

static struct owner owner_now(const ump_referee *referee, const char *thrower)
{
    const ump_position *now = &referee->play.now;
    const char *name = thrower ? thrower : "";
    uint64_t hash = ump_hash(name, strlen(name));
    if (!referee->turn.in_game_code)
        return (struct owner){referee->asked.action, party_of(now, referee->asked_unit),
                              party_of(now, referee->asked_target), hash};
    int unit = ump_unit_named(now, name);
    return unit < 0 ? (struct owner){.thrower = hash}
                    : (struct owner){.unit = party_of(now, &now->units[unit])};
}

/* An amendment may change a unit's name or its number, but hardly both. */
static bool is_same_party(const ump_position *now, struct party old, struct party party)
{
    if (!old.name || !party.name)
        return old.name == party.name;
    return strcmp(old.name, party.name) == 0 ||
           (old.number == party.number && ump_unit_called(now, old.name) < 0);
}

static bool is_same_owner(const ump_position *now, const struct owner *old,
                          const struct owner *owner)
{
    return old->action == owner->action && old->thrower == owner->thrower &&
           is_same_party(now, old->unit, owner->unit) &&
           is_same_party(now, old->target, owner->target);
}

/* A callback answers with a side, which is not the face if the die has faces of its own. */
static int as_answer(const struct run *run, int lowest, int face)
{
    int side = ump_die_side(&run->referee->turn.die, face);
    return side < 0 ? -1 : lowest + side;
}

static int trace_face(void *context, int lowest, int highest, const char *thrower)
{
    struct run *run = context;
    (void)highest;
    if (run->used == run->count)
        return -1;
    struct ump_owned_face *face = &run->faces[run->used++];
    face->owner = owner_now(run->referee, thrower);
    return as_answer(run, lowest, face->face);
}

static int deal_face(void *context, int lowest, int highest, const char *thrower)
{
    struct run *run = context;
    struct owner owner = owner_now(run->referee, thrower);
    (void)highest;
    for (struct ump_owned_face *face = run->faces; face < run->faces + run->count; face++) {
        if (face->is_dealt || !is_same_owner(&run->referee->play.now, &face->owner, &owner))
            continue;
        face->is_dealt = true;
        run->dealt[run->used++] = face->face;
        return as_answer(run, lowest, face->face);
    }
    return -1;
}

static ump_status apply(struct run *run, const ump_position *position, const ump_order *order,
                        ump_throw_fn *throw_die)
{
    ump_dice dice = {.source = UMP_CALLBACK, .throw_die = throw_die, .context = run};
    ump_status status = ump_apply(run->referee, position, order, &dice);
    run->referee->turn.dice = NULL;
    return status;
}

/* False for want of memory. */
static bool trace_line(ump_own_dice *own, ump_referee *referee, const ump_position *before,
                       json_t *line)
{
    json_t *dice = json_object_get(line, "dice");
    int number = (int)json_integer_value(json_object_get(line, "line"));
    struct run run = {.referee = referee, .count = (int)json_array_size(dice)};
    if (!run.count)
        return true;
    if (!UMP_RESERVE(own->faces, own->capacity, own->count + run.count))
        return false;
    run.faces = own->faces + own->count;
    for (int i = 0; i < run.count; i++)
        run.faces[i] = (struct ump_owned_face){
            .line = number, .face = (int)json_integer_value(json_array_get(dice, (size_t)i))};
    ump_order order;
    ump_error *unread = NULL;
    if (ump_read_order(before, ump_json_text(line, "order"), &order, NULL, &unread) &&
        apply(&run, before, &order, trace_face) == UMP_RESOLVED && run.used == run.count)
        own->count += run.count;
    bool lacks_memory = ump_lacks_memory(unread) || ump_referee_lacks_memory(referee);
    ump_error_free(unread);
    return !lacks_memory;
}

bool ump_trace_dice(const ump_game *game, int first, ump_own_dice *own, ump_error **error)
{
    ump_position before = {0};
    ump_referee *referee = ump_referee_new(UMP_TELL_REASONS, NULL);
    bool going = referee && ump_position_before(game, 1, &before);
    for (int i = game->order_count - 1; going && i >= first; i--) {
        json_t *line = ump_standing_line(game, i);
        going = line && trace_line(own, referee, &before, line);
        json_decref(line);
        int start = game->orders[ump_max(i - 1, first)].first_change;
        if (start < game->orders[i].first_change)
            ump_unmake_changes(&before, game->history.list + start,
                               game->orders[i].first_change - start);
    }
    free(before.units);
    ump_referee_free(referee);
    return going || ump_fail_memory(error);
}

static struct run faces_of_line(const ump_own_dice *own, int line)
{
    struct run run = {0};
    for (int i = 0; i < own->count; i++)
        if (own->faces[i].line == line && !run.count++)
            run.faces = &own->faces[i];
    return run;
}

bool ump_is_traced(const ump_own_dice *own, int line)
{
    return faces_of_line(own, line).count > 0;
}

ump_dice *ump_deal_own_dice(ump_own_dice *own, int line, const ump_position *position,
                            const ump_order *order, ump_error **error)
{
    struct run run = faces_of_line(own, line);
    run.dealt = calloc((size_t)run.count + 1, sizeof *run.dealt);
    run.referee = run.dealt ? ump_referee_new(UMP_TELL_REASONS, NULL) : NULL;
    if (run.referee && apply(&run, position, order, deal_face) != UMP_NEEDS_DICE)
        for (int i = 0; i < run.count; i++)
            if (!run.faces[i].is_dealt)
                run.dealt[run.used++] = run.faces[i].face;
    ump_dice *dice =
        (run.referee && !ump_referee_lacks_memory(run.referee)) || ump_fail_memory(error)
            ? ump_dice_thrown(run.dealt, (size_t)run.used, error)
            : NULL;
    ump_referee_free(run.referee);
    free(run.dealt);
    return dice;
}

void ump_own_dice_free(ump_own_dice *own)
{
    free(own->faces);
}
