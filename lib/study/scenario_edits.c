#include "study/scenario_edits.h"

#include "game/labels.h"
#include "journal/game.h"
#include "rules/compile.h"
#include "scenario/victory.h"

#include <stdlib.h>
#include <string.h>

/* Any key may start with this, for rules that have a figure of the same name. */
static const char prefix[] = "scenario.";

static bool has_roster(json_t *scenario)
{
    return json_is_string(json_object_get(scenario, "units"));
}

static bool make_standalone(json_t *scenario, const ump_rules *rules, const char *path,
                            ump_error **error)
{
    static const char *const carried[] = {"variants", UMP_CARRIED_KEYS};
    for (int i = 0; i < UMP_LENGTH(carried); i++)
        json_object_del(scenario, carried[i]);
    if (!has_roster(scenario))
        return true;
    ump_error *faults = NULL;
    ump_node root = ump_node_root(scenario, path, &faults);
    ump_battle *reader = calloc(1, sizeof *reader);
    if (!reader)
        return ump_fail_memory(error);
    if (ump_battle_init(reader, rules, path, &faults))
        ump_take_roster(reader, &root, path);
    ump_battle_free(reader);
    free(reader);
    return ump_pass_on(error, faults);
}

/* A pipe can be read only once, so the game gets the text unless that may lead to other files. */
ump_game *ump_start_with_scenario(const ump_catalog *catalog, const ump_game_options *options,
                                  json_t **written, ump_error **error)
{
    char *text = ump_scenario_text(catalog, options, error);
    if (!text)
        return NULL;
    ump_error *faults = NULL;
    *written = ump_json_read(options->scenario, text, &faults);
    ump_game_options own = *options;
    if (!has_roster(*written) && !ump_carries_variants(*written)) {
        own.text = text;
        own.text_size = strlen(text);
    }
    ump_game *game = NULL;
    if (!ump_lacks_memory(faults) || ump_fail_memory(error))
        game = ump_game_new(catalog, &own, error);
    ump_error_free(faults);
    free(text);
    if (!game || make_standalone(*written, game->rules, options->scenario, error))
        return game;
    ump_game_free(game);
    return NULL;
}

static ump_names unit_names(const ump_position *start)
{
    return UMP_NAMES(start->units, start->unit_count);
}

/* What a key starts with. */
struct subject {
    char name[UMP_LONGEST_PATH + 2];
    ump_formation units; /* a formation, or with no length its one member. That is NULL for none */
};

/* From the first `length` bytes. A unit's name comes before a formation's. */
static struct subject find_subject(const ump_position *start, const char *words, size_t length)
{
    struct subject subject;
    (void)snprintf(subject.name, sizeof subject.name, "%.*s", (int)length, words);
    int unit = ump_names_find(unit_names(start), subject.name);
    ump_formation found[2];
    subject.units = (ump_formation){unit < 0 ? NULL : &start->units[unit], 0};
    if (unit < 0 && ump_find_formations(start, subject.name, UMP_UNSET, found) == 1)
        subject.units = found[0];
    return subject;
}

static bool check_units(const ump_position *start, const struct subject *subject, const char *where,
                        ump_error **error)
{
    ump_formation found[2];
    if (subject->units.member)
        return true;
    if (ump_find_formations(start, subject->name, UMP_UNSET, found))
        return ump_fail(
            error, UMP_ERROR_NAME, where,
            "'%s' may be more than one formation. Give more of its name, as in '%s" UMP_WITHIN
            "%.*s'",
            subject->name, ump_side_of(start, found->member), found->length,
            ump_path_of(found->member));
    ump_fail_unknown(error, UMP_ERROR_NAME, where, "unit", subject->name, unit_names(start));
    ump_offer_scenario_keys(error);
    return false;
}

static bool is_among(const struct subject *subject, const ump_unit *unit)
{
    return subject->units.length ? ump_is_in_formation(unit, subject->units)
                                 : unit == subject->units.member;
}

static bool is_of_victory(const ump_position *start, const struct subject *subject)
{
    return !subject->units.member && ump_is_term_of_victory(start, subject->name);
}

static const char *without_prefix(const char *key)
{
    return ump_name_starts(key, prefix) ? key + strlen(prefix) : key;
}

/* Whether a figure starts as the key does, as far as its first full stop. */
static bool starts_like_figure(const ump_rules *rules, const char *key)
{
    char start[UMP_C_NAME];
    (void)snprintf(start, sizeof start, "%.*s.", (int)strcspn(key, "."), key);
    for (int i = 0; i < rules->entry_count; i++)
        if (ump_name_starts(rules->entries[i].name, start))
            return true;
    return false;
}

bool ump_is_scenario_key(const ump_rules *rules, const ump_position *start, const char *key)
{
    if (ump_names_find(UMP_NAMES(rules->entries, rules->entry_count), key) >= 0)
        return false;
    const char *stop = strrchr(key, '.');
    if (!stop)
        return ump_same_name(key, "turns") || ump_same_name(key, "without");
    struct subject subject = find_subject(start, key, (size_t)(stop - key));
    return subject.units.member || is_of_victory(start, &subject) ||
           !starts_like_figure(rules, key);
}

void ump_offer_scenario_keys(ump_error **error)
{
    ump_fail(error, UMP_ERROR_NAME, NULL,
             "to change the scenario, give turns=N, without=UNIT, UNIT.KEY=VALUE, "
             "OBJECTIVE.points=N or SIDE.breaks_at=N");
}

/* A unit, and one of its values. Its side and its labels have a name but no index. */
struct unit_value {
    int unit, index;
    const char *name;
};

/* For a key of the form NAME.KEY. */
static bool read_subject(const ump_position *start, const char *key, struct subject *subject,
                         ump_error **error)
{
    const char *stop = strrchr(key, '.');
    if (!stop) {
        ump_fail(error, UMP_ERROR_NAME, key, "is not a key of the scenario");
        ump_offer_scenario_keys(error);
        return false;
    }
    *subject = find_subject(start, key, (size_t)(stop - key));
    return is_of_victory(start, subject) || check_units(start, subject, key, error);
}

static bool find_unit_value(const ump_position *start, const ump_unit *unit, const char *key,
                            struct unit_value *value, ump_error **error)
{
    static const char *const words[] = {"side", UMP_NOTE, UMP_PARENT, UMP_PLAYER};
    const char *stop = strrchr(key, '.');
    const ump_plan *plan = start->scenario->plan;
    value->unit = (int)(unit - start->units);
    int word = ump_names_find(UMP_NAMES(words, UMP_LENGTH(words)), stop + 1);
    value->index = ump_find_value(plan, unit, stop + 1, key, word < 0 ? error : NULL);
    value->name = value->index >= 0 ? ump_value_name(plan, unit, value->index)
                  : word >= 0       ? words[word]
                                    : NULL;
    return value->name != NULL;
}

bool ump_begin_edit(ump_scenario_edit *edit, const ump_position *start, json_t *written,
                    ump_error **error)
{
    *edit = (ump_scenario_edit){start, json_deep_copy(written), json_object()};
    return (edit->scenario && edit->given_full) || ump_fail_memory(error);
}

/* The author may have called the value by another of its names. */
static bool put_value(const ump_scenario_edit *edit, struct unit_value value, const char *text)
{
    const ump_plan *plan = edit->start->scenario->plan;
    const ump_unit *unit = &edit->start->units[value.unit];
    json_t *entry = json_array_get(json_object_get(edit->scenario, "units"), (size_t)value.unit);
    if (json_is_null(entry))
        return true;
    for (void *at = json_object_iter(entry), *next; at && value.index >= 0; at = next) {
        next = json_object_iter_next(entry, at);
        if (ump_find_value(plan, unit, json_object_iter_key(at), NULL, NULL) == value.index)
            json_object_del(entry, json_object_iter_key(at));
    }
    ump_text plain = {0};
    ump_text_add(&plain, "%s", text);
    return json_object_set_new(entry, value.name, ump_json_from_text(&plain)) == 0;
}

/* A strength makes the unit that size, unless a full strength is given too. Otherwise the rules
 * would take a smaller unit for one that has been mauled. */
static bool set_unit_value(const ump_scenario_edit *edit, const ump_unit *unit, const char *key,
                           const char *text, ump_error **error)
{
    struct unit_value value;
    if (!find_unit_value(edit->start, unit, key, &value, error))
        return false;
    if (value.index == UMP_FULL_VALUE &&
        json_object_set_new(edit->given_full, unit->name, json_true()) != 0)
        return ump_fail_memory(error);
    if (value.index != UMP_STRENGTH_VALUE || json_object_get(edit->given_full, unit->name))
        return put_value(edit, value, text) || ump_fail_memory(error);
    struct unit_value full = {value.unit, UMP_FULL_VALUE,
                              ump_value_name(edit->start->scenario->plan, unit, UMP_FULL_VALUE)};
    ump_spec spec = ump_value_spec(edit->start->scenario, unit, UMP_FULL_VALUE);
    int size;
    return ump_value_parse(&spec, text, &size, key, error) &&
           ((put_value(edit, value, text) && put_value(edit, full, text)) ||
            ump_fail_memory(error));
}

/* Each leaves a null until the edit ends, so that the others keep their numbers. */
static bool leave_out(const ump_scenario_edit *edit, const char *names, ump_error **error)
{
    json_t *units = json_object_get(edit->scenario, "units");
    for (size_t length;; names += length + 1) {
        bool is_one_name = find_subject(edit->start, names, strlen(names)).units.member != NULL;
        length = is_one_name ? strlen(names) : strcspn(names, "+,");
        struct subject subject = find_subject(edit->start, names, length);
        if (!check_units(edit->start, &subject, "without", error))
            return false;
        UMP_EACH_UNIT_IN(unit, edit->start)
            if (is_among(&subject, unit))
                json_array_set_new(units, (size_t)(unit - edit->start->units), json_null());
        if (!names[length])
            return true;
    }
}

static bool set_turns(const ump_scenario_edit *edit, const char *text, ump_error **error)
{
    static const ump_spec spec = {.type = UMP_COUNT, .min = 1, .max = UMP_MOST_BATTLE_TURNS};
    int turns;
    return ump_value_parse(&spec, text, &turns, "turns", error) &&
           (json_object_set_new(edit->scenario, "turns", json_integer(turns)) == 0 ||
            ump_fail_memory(error));
}

bool ump_edit_scenario(ump_scenario_edit *edit, const char *key, const char *value,
                       ump_error **error)
{
    key = without_prefix(key);
    if (ump_same_name(key, "turns"))
        return set_turns(edit, value, error);
    if (ump_same_name(key, "without"))
        return leave_out(edit, value, error);
    struct subject subject;
    if (!read_subject(edit->start, key, &subject, error))
        return false;
    if (!subject.units.member)
        return ump_edit_victory(edit, subject.name, strrchr(key, '.') + 1, value, error);
    UMP_EACH_UNIT_IN(unit, edit->start)
        if (is_among(&subject, unit) && !set_unit_value(edit, unit, key, value, error))
            return false;
    return true;
}

char *ump_end_edit(ump_scenario_edit *edit, ump_error **error)
{
    json_t *units = json_object_get(edit->scenario, "units");
    for (size_t i = json_array_size(units); i-- > 0;)
        if (json_is_null(json_array_get(units, i)))
            json_array_remove(units, i);
    json_decref(edit->given_full);
    return ump_json_write(edit->scenario, false, error);
}

void ump_list_options(const ump_spec *spec, ump_grid *grid)
{
    bool has_options = spec->type == UMP_CHOICE || spec->type == UMP_FLAG;
    for (int value = 0; has_options && value <= spec->max; value++)
        ump_value_write(spec, value, ump_grid_open(grid));
}

bool ump_list_scenario_options(const ump_position *start, const char *key, ump_grid *grid,
                               ump_error **error)
{
    key = without_prefix(key);
    if (ump_same_name(key, "turns"))
        return true;
    if (ump_same_name(key, "without")) {
        UMP_EACH_UNIT_IN(unit, start)
            ump_grid_add(grid, "%s", unit->name);
        return true;
    }
    struct subject subject;
    struct unit_value value = {.index = -1};
    if (!read_subject(start, key, &subject, error) ||
        (subject.units.member && !find_unit_value(start, subject.units.member, key, &value, error)))
        return false;
    if (value.index < 0)
        return true;
    ump_spec spec = ump_value_spec(start->scenario, &start->units[value.unit], value.index);
    ump_list_options(&spec, grid);
    return true;
}
