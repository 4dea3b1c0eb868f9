/* Spells out an order that is typed in shorthand. The result is read as any other order is, so a
 * journal never depends on this. */
#include <umpire/typing.h>

#include "base/utf8.h"
#include "base/words.h"
#include "call/guess_names.h"
#include "call/order_draft.h"
#include "call/typing.h"
#include "journal/game.h"
#include "journal/order_text.h"
#include "rules/compile.h"

#include <stdio.h>
#include <stdlib.h>

/* The orders that change an army came later, and make no abbreviation unclear. */
int ump_verb_meant(const ump_plan *plan, const char *word)
{
    int verb = ump_names_find(UMP_NAMES(plan->verbs, plan->verb_count), word);
    if (verb < 0)
        verb = ump_names_find_start(UMP_NAMES(plan->verbs, plan->add_verb), word);
    return verb >= 0 ? verb : ump_names_find_start(UMP_NAMES(plan->verbs, plan->verb_count), word);
}

/* The first number in the order's form that has not been given, or NULL. */
static const char *shown_number(ump_order_draft *draft, bool only_measured)
{
    const ump_verb *verb = draft->verb;
    for (const char *at = verb->own.example; at && (at = strpbrk(at, " [")); at++) {
        char key[UMP_LONGEST_NAME];
        (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(at + 1, " []="), at + 1);
        const ump_action_def *owner =
            ump_find_param(&verb->own, key) >= 0 ? &verb->own : verb->action;
        int param = owner && at[1 + strlen(key)] == '=' ? ump_find_param(owner, key) : -1;
        const ump_spec *spec = param < 0 ? NULL : &owner->params[param].spec;
        if (spec && ump_spec_numeric(spec) && !ump_order_draft_has(draft, key) &&
            (!only_measured || spec->type == UMP_DISTANCE || strcmp(key, "range") == 0))
            return spec->name;
    }
    return NULL;
}

/* The number for want of which the order would stop, or NULL. */
static const char *missing_number(ump_order_draft *draft)
{
    ump_error *fault = NULL;
    ump_text text = {0};
    ump_order order;
    ump_order_draft_write(draft, NULL, &text);
    ump_referee *referee =
        ump_read_order(draft->position, ump_text_string(&text), &order, NULL, &fault)
            ? ump_referee_new(UMP_SILENT, &fault)
            : NULL;
    const ump_spec *spec = NULL;
    order.anyway = true;
    if (referee && ump_apply(referee, draft->position, &order, NULL) == UMP_FAILED) {
        const ump_stop *stop = &referee->turn.stop;
        draft->failed |= ump_referee_lacks_memory(referee);
        if (!draft->failed && stop->param >= 0 && !stop->reason.length)
            spec = &ump_stopped_action(referee)->params[stop->param].spec;
    }
    draft->failed |= text.failed;
    ump_order_draft_went_well(draft, fault);
    ump_referee_free(referee);
    ump_text_free(&text);
    return spec && ump_spec_numeric(spec) && !ump_order_draft_has(draft, spec->name) ? spec->name
                                                                                     : NULL;
}

/* With no board, only the umpire can measure. */
static const char *needed_number(ump_order_draft *draft)
{
    const char *measured = draft->position->scenario->board ? NULL : shown_number(draft, true);
    return measured ? measured : missing_number(draft);
}

/* How many of the last numbers are dice, of no more than `most`: one word, or single digits. */
static int count_dice(const ump_order_draft *draft, int most)
{
    int count = 0;
    int last = draft->numbers.cell_count - 1;
    most = ump_min(most, draft->trailing);
    while (count < most) {
        const char *word = ump_grid_at(&draft->numbers, 0, last - count);
        if (word[1] && strcmp(word + 1, ",") != 0)
            break;
        count++;
    }
    return count ? count : most > 0;
}

/* Whether the numbers from `first` on are just the dice that the order needs without them. */
static bool are_its_dice(ump_order_draft *draft, ump_order_draft *model, int first)
{
    ump_error *fault = NULL;
    ump_text text = {0};
    ump_text faces = {0};
    ump_order order;
    for (int i = first; i < draft->numbers.cell_count; i++)
        ump_text_add(&faces, "%s ", ump_grid_at(&draft->numbers, 0, i));
    ump_order_draft_write(draft, model, &text);
    ump_dice *dice = ump_read_order(draft->position, ump_text_string(&text), &order, NULL, &fault)
                         ? ump_dice_typed(ump_text_string(&faces), 0, &fault)
                         : NULL;
    ump_referee *referee = dice ? ump_referee_new(UMP_SILENT, &fault) : NULL;
    order.anyway = true;
    bool fits = referee && ump_apply(referee, draft->position, &order, dice) == UMP_RESOLVED &&
                referee->turn.face_count && !referee->turn.spare_count;
    draft->failed |= text.failed || faces.failed || (referee && ump_referee_lacks_memory(referee));
    ump_order_draft_went_well(draft, fault);
    ump_referee_free(referee);
    ump_dice_free(dice);
    ump_text_free(&faces);
    ump_text_free(&text);
    return fits;
}

/* Two dice look like a range, but a model has a range already. */
static bool is_lone_throw(ump_order_draft *draft, ump_order_draft *model)
{
    bool is_lone = draft->has_model && draft->numbers.cell_count == 1 && draft->trailing == 1;
    const char *key = is_lone ? needed_number(draft) : NULL;
    return key && ump_order_draft_has(model, key) && are_its_dice(draft, model, 0);
}

/* One side's two dice look like a count of stands, when the other side's follow. */
static bool starts_the_dice(ump_order_draft *draft, ump_order_draft *model, int index)
{
    return draft->numbers.cell_count - index <= draft->trailing &&
           strlen(ump_grid_at(&draft->numbers, 0, index)) == 2 && are_its_dice(draft, model, index);
}

/* Returns how many are left at the end, as dice. */
static int place_numbers(ump_order_draft *draft, ump_order_draft *model)
{
    int count = draft->numbers.cell_count;
    int next = 0;
    if (is_lone_throw(draft, model))
        return 1;
    for (const char *key; next < count - draft->surely_dice && (key = needed_number(draft));)
        ump_order_draft_give(draft, key, ump_grid_at(&draft->numbers, 0, next++));
    int dice = draft->surely_dice ? draft->surely_dice : count_dice(draft, count - next);
    if (next < count - dice && starts_the_dice(draft, model, next))
        return count - next;
    for (; next < count - dice; next++) {
        const char *key = shown_number(draft, false);
        if (key)
            ump_order_draft_give(draft, key, ump_grid_at(&draft->numbers, 0, next));
        else
            ump_order_draft_put(&draft->settings, ump_grid_at(&draft->numbers, 0, next));
    }
    return dice;
}

static const char *last_words(const char *text, int count)
{
    const char *at = text + strlen(text);
    for (int i = 0; i < count; i++) {
        while (at > text && ump_is_space(at[-1]))
            at--;
        while (at > text && !ump_is_space(at[-1]))
            at--;
    }
    return count ? at : NULL;
}

/* `model` is what follows the verb in the order that is being changed. */
static void spell_out(const ump_position *position, const ump_verb *verb, const char *model,
                      const char *words, const char **faces, ump_text *order)
{
    ump_order_draft old;
    ump_order_draft draft;
    ump_order_draft_start(&old, position, verb);
    ump_order_draft_start(&draft, position, verb);
    ump_order_draft_take(&old, model);
    draft.has_model = *model;
    draft.takes_dice = faces;
    ump_order_draft_take(&draft, words);
    ump_order_draft_inherit_names(&draft, &old);
    int dice = place_numbers(&draft, &old);
    if (faces)
        *faces = last_words(words, dice + draft.after_dice);
    ump_order_draft_write(&draft, &old, order);
    ump_order_draft_end(&draft, order);
    ump_order_draft_end(&old, order);
}

static bool is_in_full(const ump_position *position, ump_text *text)
{
    ump_order order;
    ump_error *fault = NULL;
    ump_read_order(position, ump_text_string(text), &order, NULL, &fault);
    text->failed |= ump_lacks_memory(fault);
    return ump_pass_on(NULL, fault);
}

static char *guess(const ump_game *game, const char *model, const char *words, const char **faces,
                   ump_error **error)
{
    const ump_position *position = &game->battle.position;
    const char *line = ump_skip_spaces(model ? model : words);
    const char *rest = line + strcspn(line, " \t");
    char first[UMP_LONGEST_NAME];
    (void)snprintf(first, sizeof first, "%.*s", (int)(rest - line), line);
    int found = ump_verb_meant(&game->battle.plan, first);
    const ump_verb *verb = found < 0 ? NULL : &game->battle.plan.verbs[found];
    bool has_changes = model && *ump_skip_spaces(words);

    ump_text order = {0};
    ump_text_put(&order, verb ? verb->own.name : "");
    ump_text_put(&order, verb ? rest : line);
    if (!verb || verb->takes_words) {
        ump_text_put(&order, has_changes ? " " : "");
        ump_text_put(&order, has_changes ? words : "");
        if (verb)
            ump_spell_out_umpires_order(position, verb, &order);
    } else if (model ? has_changes : !is_in_full(position, &order)) {
        ump_text_cut(&order, 0);
        spell_out(position, verb, model ? rest : "", model ? words : rest, faces, &order);
    }
    return ump_text_take(&order, error);
}

static bool starts_a_flag(const ump_action_def *action, const char *word)
{
    for (int i = 0; action && i < action->param_count; i++)
        if (action->params[i].spec.type == UMP_FLAG &&
            ump_name_starts(action->params[i].spec.name, word))
            return true;
    return false;
}

/* Of a fire order, "mov 4" changes a flag and the range, but "mov 4th" is another order. */
static bool is_whole_order(const ump_game *game, const char *old, const ump_grid *words)
{
    const ump_plan *plan = &game->battle.plan;
    const char *first = ump_grid_at(words, 0, 0);
    const char *second = ump_grid_at(words, 0, 1);
    char old_verb[UMP_LONGEST_NAME];
    (void)snprintf(old_verb, sizeof old_verb, "%.*s", (int)strcspn(old, " "), old);
    int was = ump_verb_meant(plan, old_verb);
    int found = *first ? ump_verb_meant(plan, first) : -1;
    if (found < 0)
        return false;
    if (was < 0 || found == was ||
        !(starts_a_flag(&plan->verbs[was].own, first) ||
          starts_a_flag(plan->verbs[was].action, first)))
        return true;
    return second[strspn(second, "0123456789")] &&
           ump_may_name_units(&game->battle.position, second);
}

static char *guess_for_line(const ump_game *game, size_t number, const char *words,
                            const char **faces, ump_error **error)
{
    int standing = ump_find_standing(game, number, error);
    if (standing < 0)
        return NULL;
    ump_grid split = {0};
    ump_split_words(words, &split);
    json_t *line = ump_standing_line(game, standing);
    const char *old = ump_json_text(line, "order");
    char *order =
        (line && !split.text.failed) || ump_fail_memory(error)
            ? guess(game, is_whole_order(game, old, &split) ? NULL : old, words, faces, error)
            : NULL;
    json_decref(line);
    ump_grid_free(&split);
    return order;
}

char *ump_game_guess(const ump_game *game, const char *model, const char *words, const char **faces,
                     ump_error **error)
{
    if (faces)
        *faces = NULL;
    if (!(game && words ? ump_check_length("order", words, UMP_LONGEST_ORDER, error)
                        : ump_fail_null(error)))
        return NULL;
    return model && *model && !model[strspn(model, "0123456789")]
               ? guess_for_line(game, strtoul(model, NULL, 10), words, faces, error)
               : guess(game, model, words, faces, error);
}
