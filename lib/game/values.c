/* The values of a unit, and of the position as a whole, by name. The core's own come first, and
 * then those that the ruleset declares. */
#include "game/game.h"

#include "board/places.h"
#include "render/render.h"

#include <string.h>

enum { STRENGTH, FULL, STATE, X, Y, FACING, WIDTH, DEPTH, UNIT_VALUES };
enum { TURN, PHASE, ACTIVE, WINNER, POSITION_VALUES };

static const char *const unit_names[UNIT_VALUES] = {"strength", "full",   "state", "at",
                                                    NULL,       "facing", "width", "depth"};
static const char *const position_names[POSITION_VALUES] = {"turn", "phase", "active", "winner"};

static const ump_param *declared(const ump_game *game, const ump_unit *unit, int index)
{
    int first = unit ? UNIT_VALUES : POSITION_VALUES;
    return index < first ? NULL
                         : &(unit ? game->plan.traits : game->plan.clock).params[index - first];
}

int ump_value_count(const ump_game *game, const ump_unit *unit)
{
    return unit ? UNIT_VALUES + game->plan.traits.param_count
                : POSITION_VALUES + game->plan.clock.param_count;
}

const char *ump_value_name(const ump_game *game, const ump_unit *unit, int index)
{
    const ump_param *param = declared(game, unit, index);
    if (param)
        return param->spec.name;
    return unit ? unit_names[index] : position_names[index];
}

int ump_value_default(const ump_game *game, const ump_unit *unit, int index)
{
    const ump_param *param = declared(game, unit, index);
    if (param)
        return param->fallback;
    if (unit)
        return index == STATE || index == FACING ? 0 : UMP_UNSET;
    return index == WINNER ? UMP_UNSET : index == TURN;
}

static ump_spec choice(const ump_option *options, int count, bool may_be_empty)
{
    return (ump_spec){.type = UMP_CHOICE,
                      .options = options,
                      .option_count = count,
                      .may_be_empty = may_be_empty};
}

static ump_spec spec_of(const ump_game *game, const ump_unit *unit, int index)
{
    const ump_param *param = declared(game, unit, index);
    if (param) {
        ump_spec spec = param->spec;
        spec.may_be_empty = !ump_given(param->fallback) && !param->required;
        return spec;
    }
    if (unit && index == STATE)
        return choice(ump_state_options, UMP_STATES, false);
    if (unit && index >= WIDTH)
        return (ump_spec){.type = UMP_DISTANCE,
                          .min = UMP_INCH / 10,
                          .max = 200 * UMP_INCH,
                          .may_be_empty = true};
    if (unit || index == TURN)
        return (ump_spec){.type = UMP_COUNT, .min = !unit || index == FULL, .max = UMP_MOST_COUNT};
    if (index == PHASE)
        return choice(game->plan.phases, game->plan.phase_count, false);
    return choice(game->side_options, 2 + (index == WINNER), index == WINNER);
}

int ump_find_value(const ump_game *game, const ump_unit *unit, const char *name, const char *where,
                   ump_error **error)
{
    const char *valid[UNIT_VALUES + UMP_MOST_TRAITS];
    int count = 0;
    for (int index = 0; index < ump_value_count(game, unit); index++) {
        const char *known = ump_value_name(game, unit, index);
        if (known && (strcmp(known, name) == 0 ||
                      (known[0] == (name[0] | 0x20) && ump_same_name(known, name))))
            return index;
        if (known)
            valid[count++] = known;
    }
    int alias = ump_find_param(unit ? &game->plan.traits : &game->plan.clock, name);
    if (alias >= 0)
        return alias + (unit ? UNIT_VALUES : POSITION_VALUES);
    if (unit && ump_same_name(name, game->plan.strength_unit))
        return STRENGTH;
    ump_fail_unknown(error, UMP_ERROR_NAME, where, "key", name, UMP_NAMES(valid, count));
    return -1;
}

bool ump_set_value(const ump_game *game, ump_position *position, ump_unit *unit, int index,
                   const char *text, const char *where, ump_error **error)
{
    if (unit && index == X) {
        unit->at = UMP_NOWHERE;
        return !*text || ump_same_name(text, "none") ||
               ump_parse_place(position->board, text, &unit->at, where, error);
    }
    if (unit && index == FACING)
        return ump_parse_facing(position->board, text, &unit->facing, where, error);
    ump_spec spec = spec_of(game, unit, index);
    return ump_value_parse(&spec, text, &(unit ? unit->values : position->values)[index], where,
                           error);
}

json_t *ump_one_value_json(const ump_game *game, const ump_position *position, const ump_unit *unit,
                           int index)
{
    if (!unit || (index != X && index != FACING)) {
        ump_spec spec = spec_of(game, unit, index);
        return ump_value_json(&spec, (unit ? unit->values : position->values)[index]);
    }
    if (index == X && !ump_is_placed(unit))
        return json_null();
    ump_text text = {0};
    if (index == X)
        ump_write_place(position->board, unit->at, &text);
    else
        ump_write_facing(position->board, unit->facing, &text);
    return ump_json_from_text(&text);
}

json_t *ump_values_json(const ump_game *game, const ump_position *position, const ump_unit *unit,
                        const int *before)
{
    const int *values = unit ? unit->values : position->values;
    json_t *object = json_object();
    for (int index = 0; index < ump_value_count(game, unit); index++) {
        bool differs =
            values[index] != (before ? before[index] : ump_value_default(game, unit, index));
        int named = unit && index == Y ? X : index;
        if (differs)
            ump_json_set(&object, ump_value_name(game, unit, named),
                         ump_one_value_json(game, position, unit, named));
    }
    return object;
}

/* A value that another version recorded stands even outside today's range, and one that is no
 * longer declared is passed over. */
static bool read_stray(const ump_game *game, ump_position *position, ump_unit *unit, int index,
                       const char *text)
{
    const ump_param *param = declared(game, unit, index);
    if (!param || !ump_spec_numeric(&param->spec))
        return index < 0;
    ump_spec widest = param->spec;
    widest.min = -INT_MAX;
    widest.max = INT_MAX;
    return ump_value_parse(&widest, text, &(unit ? unit->values : position->values)[index], NULL,
                           NULL);
}

static void warn_of_stray(ump_game *game, const char *key, const char *text)
{
    if (game->has_strays)
        return;
    game->has_strays = true;
    ump_text sentence = {0};
    ump_text_add(&sentence,
                 "%s: records %s=%s, which this version does not take. New orders use the nearest "
                 "that it does",
                 game->name, key, text);
    ump_game_warn(game, ump_text_string(&sentence));
    ump_text_release(&sentence, &game->warning);
}

static void clamp(const ump_action_def *record, int *values)
{
    for (int i = 0; i < record->param_count; i++) {
        const ump_spec *spec = &record->params[i].spec;
        if (ump_spec_numeric(spec) && ump_given(values[i]) && !ump_value_word(spec, values[i]))
            values[i] = ump_max(spec->min, ump_min(values[i], spec->max));
    }
}

void ump_clamp_values(const ump_game *game, ump_position *position)
{
    clamp(&game->plan.clock, position->clock);
    for (int i = 0; i < position->unit_count; i++)
        clamp(&game->plan.traits, position->units[i].traits);
}

static void read_value(ump_game *game, ump_position *position, ump_unit *unit, const ump_node *node,
                       const char *text)
{
    int index = ump_find_value(game, unit, node->key, NULL, NULL);
    if (index >= 0 && ump_set_value(game, position, unit, index, text, NULL, NULL))
        return;
    if (game->reads_record && read_stray(game, position, unit, index, text)) {
        warn_of_stray(game, node->key, text);
        return;
    }
    ump_text where = {0};
    ump_node_where(node, &where);
    if (index < 0)
        ump_find_value(game, unit, node->key, ump_text_string(&where), node->faults);
    else
        ump_set_value(game, position, unit, index, text, ump_text_string(&where), node->faults);
    ump_text_end(&where, node->faults);
}

void ump_read_values(ump_game *game, ump_position *position, ump_unit *unit, const ump_node *object,
                     const char *const *others)
{
    ump_text text = {0};
    for (ump_node node = {0}; !ump_is_full(object->faults) && ump_node_next(object, &node);
         ump_text_cut(&text, 0)) {
        const char *const *other = others;
        while (other && *other && strcmp(*other, node.key) != 0)
            other++;
        if (!(other && *other) && (json_is_null(node.json) || ump_node_scalar(&node, &text)))
            read_value(game, position, unit, &node, ump_text_string(&text));
    }
    ump_text_end(&text, object->faults);
}

json_t *ump_effects_json(const ump_game *game, const ump_position *after)
{
    const ump_position *before = &game->position;
    json_t *units = json_object();
    for (int i = 0; i < after->unit_count; i++)
        if (memcmp(after->units[i].values, before->units[i].values,
                   sizeof after->units[i].values) != 0)
            ump_json_set(&units, after->units[i].name,
                         ump_values_json(game, after, &after->units[i], before->units[i].values));
    json_t *effects = json_object();
    ump_json_set(&effects, "game", ump_values_json(game, after, NULL, before->values));
    ump_json_set(&effects, "units", units);
    return effects;
}

/* Values at their defaults are left out, so that a trait added later changes no old hash. */
