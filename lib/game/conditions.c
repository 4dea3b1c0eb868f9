/* Weighs a condition, and puts into words the facts that settle it. */
#include "game/declared.h"

/* In this order, "all" is the least of its parts, and "any" is the greatest. */
enum truth { NO, UNKNOWN, YES };

struct pair {
    ump_play *play;
    const ump_unit *unit, *enemy; /* either may be NULL */
};

static struct pair changed_round(struct pair pair)
{
    return (struct pair){pair.play, pair.enemy, pair.unit};
}

static enum truth truth_of(bool fact)
{
    return fact ? YES : NO;
}

static bool is_seen(const ump_play *play, const ump_unit *unit)
{
    return unit && play->board && ump_is_placed(unit);
}

/* UMP_UNSET if the trait or the figure that gives it is empty. */
static int amount_of(struct pair pair, const ump_condition *condition, int scale)
{
    const ump_spec *spec = NULL;
    int amount = condition->least;
    if (condition->trait >= 0) {
        spec = &ump_section_of(pair.play)->traits.params[condition->trait].spec;
        amount = pair.unit->traits[condition->trait];
    } else if (condition->figure) {
        spec = &condition->figure->spec;
        amount = ump_figure(pair.play->run, condition->figure);
    }
    return spec && ump_given(amount) ? ump_rescale(amount, ump_spec_scale(spec), scale) : amount;
}

static bool has_lost(struct pair pair, const ump_condition *condition)
{
    int amount = amount_of(pair, condition, 1);
    long long lost = pair.unit->full - pair.unit->strength;
    if (!ump_given(amount))
        return false;
    return condition->kind == UMP_IF_LOST
               ? lost >= amount
               : pair.unit->full && lost * 100 >= (long long)amount * pair.unit->full;
}

static const ump_unit *general_near(struct pair pair, const ump_condition *condition)
{
    const ump_unit *general = ump_nearest_general(pair.play, pair.unit);
    int reach = general ? amount_of(pair, condition, UMP_INCH) : UMP_UNSET;
    return ump_given(reach) && ump_board_inches(pair.play->board, ump_distance(pair.play, pair.unit,
                                                                               general)) <= reach
               ? general
               : NULL;
}

/* With no opponent, as in a test, any enemy in contact counts. */
static const ump_unit *enemy_at(struct pair pair, unsigned aspects)
{
    const ump_board *board = pair.play->board;
    if (pair.enemy)
        return aspects >> ump_aspect_of(board, pair.unit, pair.enemy) & 1 ? pair.enemy : NULL;
    UMP_EACH_ENEMY(enemy, pair.play, pair.unit, board->kind != UMP_TABLE)
        if (aspects >> ump_aspect_of(board, pair.unit, enemy) & 1)
            return enemy;
    return NULL;
}

static enum truth weigh_on_board(struct pair pair, const ump_condition *condition)
{
    const ump_play *play = pair.play;
    if (!is_seen(play, pair.unit))
        return UNKNOWN;
    if (condition->kind == UMP_IF_GENERAL_WITHIN)
        return truth_of(general_near(pair, condition));
    if (condition->kind == UMP_IF_TERRAIN)
        return truth_of(ump_ground(play, pair.unit) & condition->mask);
    if (!is_seen(play, pair.enemy) && (pair.enemy || condition->kind != UMP_IF_ENEMY_AT))
        return UNKNOWN;
    if (condition->kind == UMP_IF_BEHIND)
        return truth_of(ump_terrain_before(play->board, pair.unit, pair.enemy) & condition->mask);
    return truth_of(
        enemy_at(condition->kind == UMP_IF_STRIKES ? changed_round(pair) : pair, condition->mask));
}

static enum truth weigh(struct pair pair, const ump_condition *condition)
{
    bool is_all = condition->kind == UMP_IF_ALL;
    if (is_all || condition->kind == UMP_IF_ANY) {
        int truth = truth_of(is_all);
        for (int i = 0; i < condition->part_count && truth != (int)truth_of(!is_all); i++)
            truth = (is_all ? ump_min : ump_max)(truth, weigh(pair, &condition->parts[i]));
        return truth;
    }
    if (condition->kind == UMP_IF_NOT)
        return YES - weigh(pair, condition->parts);
    if (condition->kind == UMP_IF_ENEMY)
        return weigh(changed_round(pair), condition->parts);
    /* A ruleset may ask for a ruling while it is still setting a unit up. */
    if (!pair.unit || !ump_given(pair.unit->full) || !ump_given(pair.unit->strength))
        return UNKNOWN;
    if (condition->kind == UMP_IF_LOST || condition->kind == UMP_IF_LOST_PERCENT)
        return truth_of(has_lost(pair, condition));
    if (condition->kind == UMP_IF_STATE)
        return truth_of(condition->mask >> pair.unit->state & 1);
    if (condition->kind != UMP_IF_TRAIT)
        return weigh_on_board(pair, condition);
    int value = pair.unit->traits[condition->trait];
    return truth_of(value >= condition->least && value <= condition->most);
}

bool ump_condition_holds(ump_play *play, const ump_condition *condition, const ump_unit *unit,
                         const ump_unit *enemy)
{
    return weigh((struct pair){play, unit, enemy}, condition) == YES;
}

/* ---- In words ---- */

static void tell_trait(struct pair pair, int trait, ump_text *text)
{
    const ump_spec *spec = &ump_section_of(pair.play)->traits.params[trait].spec;
    int value = pair.unit->traits[trait];
    if (!ump_given(value)) {
        ump_text_add(text, "%s has no %s", pair.unit->name, spec->name);
    } else if (spec->type == UMP_FLAG) {
        ump_text_add(text, "%s is %smarked '%s'", pair.unit->name, value ? "" : "not ", spec->name);
    } else {
        ump_text_add(text, "the %s of %s is ", spec->name, pair.unit->name);
        ump_value_write(spec, value, text);
    }
}

static void tell_aspect(struct pair pair, unsigned aspects, ump_text *text)
{
    const ump_unit *enemy = pair.enemy ? pair.enemy : enemy_at(pair, aspects);
    if (enemy)
        ump_text_add(text, "%s is to the %s of %s", enemy->name,
                     ump_aspect_names[ump_aspect_of(pair.play->board, pair.unit, enemy)],
                     pair.unit->name);
    else
        ump_text_add(text, "no enemy is in contact with %s from there", pair.unit->name);
}

static void tell_terrain(struct pair pair, const ump_condition *condition, ump_text *text)
{
    bool is_in = condition->kind == UMP_IF_TERRAIN;
    unsigned found =
        condition->mask & (is_in ? ump_ground(pair.play, pair.unit)
                                 : ump_terrain_before(pair.play->board, pair.unit, pair.enemy));
    ump_text_add(text, "%s is %s%s the %s", pair.unit->name, found ? "" : "not ",
                 is_in ? "in" : "behind",
                 ump_terrain_name(pair.play, found ? found : condition->mask));
}

static void tell_fact(struct pair pair, const ump_condition *condition, ump_text *text)
{
    static const char *const states[UMP_STATES] = {"is in good order", "is retreating",
                                                   "is disorganized",  "is routed",
                                                   "has surrendered",  "is eliminated"};
    const ump_unit *unit = pair.unit;
    const ump_unit *general = NULL;
    switch (condition->kind) {
    case UMP_IF_STATE:
        ump_text_add(text, "%s %s", unit->name, states[unit->state]);
        break;
    case UMP_IF_TRAIT:
        tell_trait(pair, condition->trait, text);
        break;
    case UMP_IF_GENERAL_WITHIN:
        general = general_near(pair, condition);
        ump_text_add(text, "%s is near %s", general ? general->name : "no general", unit->name);
        break;
    case UMP_IF_TERRAIN:
    case UMP_IF_BEHIND:
        tell_terrain(pair, condition, text);
        break;
    case UMP_IF_ENEMY_AT:
    case UMP_IF_STRIKES:
        tell_aspect(condition->kind == UMP_IF_STRIKES ? changed_round(pair) : pair, condition->mask,
                    text);
        break;
    default:
        ump_text_add(text, "%s has lost %d of its %d", unit->name, unit->full - unit->strength,
                     unit->full);
    }
}

static bool asks_only_of_absent_traits(struct pair pair, const ump_condition *condition)
{
    if (condition->kind == UMP_IF_TRAIT)
        return pair.unit && !ump_given(pair.unit->traits[condition->trait]);
    for (int i = 0; i < condition->part_count; i++)
        if (!asks_only_of_absent_traits(pair, &condition->parts[i]))
            return false;
    return condition->kind == UMP_IF_ALL || condition->kind == UMP_IF_ANY;
}

/* Beside other facts, a trait that a unit lacks only chooses which of them counts. */
static bool is_aside(struct pair pair, const ump_condition *whole, const ump_condition *part)
{
    return asks_only_of_absent_traits(pair, part) && !asks_only_of_absent_traits(pair, whole);
}

/* The condition is known to have this truth. */
static void tell(struct pair pair, const ump_condition *condition, enum truth truth, ump_text *text)
{
    if (condition->kind == UMP_IF_NOT) {
        tell(pair, condition->parts, YES - truth, text);
    } else if (condition->kind == UMP_IF_ENEMY) {
        tell(changed_round(pair), condition->parts, truth, text);
    } else if (condition->parts) {
        bool takes_all = (condition->kind == UMP_IF_ALL) == (truth == YES);
        int told_trait = -1; /* its values would each give the same fact */
        for (int i = 0, told = 0; i < condition->part_count && (takes_all || !told); i++) {
            const ump_condition *part = &condition->parts[i];
            if (weigh(pair, part) != truth || (takes_all && is_aside(pair, condition, part)) ||
                (part->kind == UMP_IF_TRAIT && part->trait == told_trait))
                continue;
            told_trait = part->kind == UMP_IF_TRAIT ? part->trait : -1;
            ump_text_put(text, told++ ? ", and " : "");
            tell(pair, part, truth, text);
        }
    } else if (pair.unit) {
        tell_fact(pair, condition, text);
    }
}

const char *ump_why_it_holds(ump_play *play, const ump_condition *condition, const ump_unit *unit,
                             const ump_unit *enemy)
{
    ump_referee *referee = ump_referee_of(play);
    ump_text *text = ump_scratch(referee);
    if (referee->commentary != UMP_SILENT)
        tell((struct pair){play, unit, enemy}, condition, YES, text);
    return ump_scratch_words(referee, text);
}
