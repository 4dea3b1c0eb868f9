/* Shorthand and completion. */
#include <umpire/typing.h>

#include "base/hex_label.h"
#include "base/number.h"
#include "base/utf8.h"
#include "board/places.h"
#include "call/typing.h"
#include "game/labels.h"
#include "game/legal.h"
#include "journal/game.h"
#include "journal/order_text.h"
#include "resolve/request.h"

#include <string.h>

enum { LONGEST_WORD = 256 };

static int find_param(const ump_action_def *action, const char *typed)
{
    int param = ump_find_param(action, typed);
    /* What a chart has added makes no abbreviation of the action's own unclear. */
    int own = 0;
    while (own < action->param_count && !action->params[own].is_for_chart)
        own++;
    if (param < 0)
        param = ump_names_find_start(UMP_NAMES(action->params, own), typed);
    return param >= 0 ? param
                      : ump_names_find_start(UMP_NAMES(action->params, action->param_count), typed);
}

/* Sets a parameter, with the names in its value spelt out. */
static bool set_in_full(ump_request *request, int param, const char *value, ump_error **error)
{
    const ump_param *declared = &request->action->params[param];
    ump_text full = {0};
    do {
        char item[LONGEST_WORD];
        size_t length = declared->list >= 0 ? strcspn(value, ",+") : strlen(value);
        (void)snprintf(item, sizeof item, "%.*s", (int)length, value);
        int option = declared->spec.type == UMP_CHOICE
                         ? ump_names_find_start(ump_spec_options(&declared->spec), item)
                         : -1;
        ump_text_put(&full, full.length ? "+" : "");
        ump_text_put(&full, option < 0 ? item : declared->spec.options[option].name);
        value += length;
    } while (*value++);
    bool set = full.failed ? ump_fail_memory(error)
                           : ump_request_read(request, param, ump_text_string(&full), error);
    ump_text_free(&full);
    return set;
}

/* How well a bare word fits a parameter, from 0 for not at all. */
static int fit(const ump_request *request, int param, const char *word, bool alike_will_do)
{
    const ump_param *declared = &request->action->params[param];
    const ump_spec *spec = &declared->spec;
    bool open = !request->given[param] && ump_request_applies(request, param);
    int wanted = 1 + open + (open && declared->required);
    char first[LONGEST_WORD];
    (void)snprintf(first, sizeof first, "%.*s",
                   (int)(declared->list >= 0 ? strcspn(word, ",+") : strlen(word)), word);
    ump_number number;
    bool is_number = ump_scan_number(&(const char *){word}, &number);
    if (spec->type == UMP_FLAG)
        return ump_find_param(request->action, word) == param
                   ? 9
                   : !is_number && ump_name_starts(spec->name, word);
    if (spec->type != UMP_CHOICE)
        return is_number && open && !declared->rare &&
                       (spec->type != UMP_MODIFIER || number.has_sign)
                   ? 3 + wanted
                   : 0;
    if (ump_names_find_same(ump_spec_options(spec), first) >= 0)
        return 3 + wanted;
    int option = is_number ? -1 : ump_names_find_start(ump_spec_options(spec), first);
    if (option < 0)
        return 0;
    return alike_will_do || ump_name_starts(spec->options[option].name, first) ? wanted : 0;
}

static bool guess_word(ump_request *request, const char *word, ump_error **error)
{
    const ump_action_def *action = request->action;
    const char *equals = strchr(word, '=');
    if (equals) {
        char key[LONGEST_WORD];
        (void)snprintf(key, sizeof key, "%.*s", (int)(equals - word), word);
        int param = find_param(action, key);
        return param < 0 ? ump_request_set(request, key, equals + 1, error)
                         : set_in_full(request, param, equals + 1, error);
    }
    bool alike = true;
    for (int i = 0; i < action->param_count; i++)
        alike = alike && !fit(request, i, word, false);
    int best = 0;
    int ties = 0;
    for (int i = 1; i < action->param_count; i++)
        best = fit(request, i, word, alike) > fit(request, best, word, alike) ? i : best;
    int quality = action->param_count ? fit(request, best, word, alike) : 0;
    for (int i = 0; i < action->param_count; i++)
        ties += fit(request, i, word, alike) == quality &&
                action->params[i].spec.options != action->params[best].spec.options;
    bool is_flag = quality && action->params[best].spec.type == UMP_FLAG;
    for (int i = best + 1; is_flag && i < action->param_count; i++)
        ties += fit(request, i, word, alike) == quality;
    if (quality == 0 || (quality <= 3 && ties))
        return ump_fail(error, UMP_ERROR_NAME, action->name,
                        "cannot tell what '%.*s' is for. Give it as KEY=VALUE", UMP_QUOTED, word);
    return set_in_full(request, best, is_flag ? "yes" : word, error);
}

bool ump_request_guess(ump_request *request, const char *words, ump_error **error)
{
    if (!request || !words)
        return ump_fail_null(error);
    ump_request draft = *request;
    for (words = ump_skip_spaces(words); *words;) {
        char word[LONGEST_WORD];
        size_t length;
        const char *start = ump_next_word(&words, &length);
        if (length >= sizeof word)
            return ump_fail(error, UMP_ERROR_VALUE, request->action->name, "'%.*s...' is too long",
                            UMP_QUOTED, start);
        (void)snprintf(word, sizeof word, "%.*s", (int)length, start);
        ump_unquote_word(word);
        if (!guess_word(&draft, word, error))
            return false;
    }
    *request = draft;
    return true;
}

const char *ump_request_missing(const ump_request *request, const char **help)
{
    int param = request ? ump_request_first_missing(request) : -1;
    if (param >= 0 && help)
        *help = request->action->params[param].spec.help;
    return param < 0 ? NULL : request->action->params[param].spec.name;
}

char *ump_request_line(const ump_request *request, ump_error **error)
{
    if (!request) {
        ump_fail_null(error);
        return NULL;
    }
    ump_text line = {0};
    ump_text_add(&line, "%s", request->action->name);
    ump_request_write(request, &line);
    return ump_text_take(&line, error);
}

/* The word being completed. Its first `kept` bytes stay as they are. */
typedef struct completion {
    const char *word;
    int kept;
    ump_text list;
} completion;

static void offer(completion *typed, const char *name, const char *ending)
{
    if (!ump_name_starts_alike(name, typed->word + typed->kept))
        return;
    int start = typed->list.length;
    ump_text_add(&typed->list, "%.*s%s%s\n", typed->kept, typed->word, name, ending);
    for (int at = start; at < typed->list.length; at++)
        if (typed->list.bytes[at] == ' ')
            typed->list.bytes[at] = '-';
}

static void offer_all(completion *typed, ump_names names)
{
    for (int i = 0; i < names.count; i++)
        offer(typed, ump_names_at(names, i), "");
}

static void offer_params(completion *typed, const ump_action_def *action)
{
    const char *equals = strchr(typed->word, '=');
    for (int i = 0; action && !equals && i < action->param_count; i++)
        offer(typed, action->params[i].spec.name,
              action->params[i].spec.type == UMP_FLAG ? "" : "=");
    char key[LONGEST_WORD];
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(typed->word, "="), typed->word);
    int param = action && equals ? find_param(action, key) : -1;
    if (param < 0)
        return;
    for (const char *at = equals; *at; at++)
        if (at == equals || (action->params[param].list >= 0 && (*at == '+' || *at == ',')))
            typed->kept = (int)(at + 1 - typed->word);
    offer_all(typed, ump_spec_options(&action->params[param].spec));
}

/* Returns the place among `verbs` of the line's first word, or -1 if that is the word being
 * completed, or is none of them. */
static int start_completion(completion *typed, const char *line, ump_names verbs)
{
    line = ump_skip_spaces(line);
    const char *last = strrchr(line, ' ');
    *typed = (completion){.word = last ? last + 1 : line};
    if (!last)
        offer_all(typed, verbs);
    char first[LONGEST_WORD];
    (void)snprintf(first, sizeof first, "%.*s", (int)strcspn(line, " "), line);
    return last ? ump_names_find_start(verbs, first) : -1;
}

char *ump_rules_complete(const ump_rules *rules, const char *line, ump_error **error)
{
    if (!rules || !line) {
        ump_fail_null(error);
        return NULL;
    }
    completion typed;
    int found = start_completion(&typed, line, UMP_NAMES(rules->actions, rules->action_count));
    const ump_action_def *action = found < 0 ? NULL : &rules->actions[found];
    offer_params(&typed, action);
    /* A bare value is offered only where no key fits. */
    for (int i = 0;
         action && !typed.list.length && !strchr(typed.word, '=') && i < action->param_count; i++)
        offer_all(&typed, ump_spec_options(&action->params[i].spec));
    return ump_text_take(&typed.list, error);
}

/* The word before the one that is being completed. */
static bool follows(const completion *typed, const char *line, const char *word)
{
    const char *end = typed->word;
    while (end > line && end[-1] == ' ')
        end--;
    size_t length = strlen(word);
    return (size_t)(end - line) > length && end[-(int)length - 1] == ' ' &&
           strncmp(end - length, word, length) == 0;
}

static bool was_offered(const completion *typed, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = ump_text_string(&typed->list); at && *at; at += *at == '\n') {
        if (strncmp(at, name, length) == 0 && at[length] == '\n')
            return true;
        at += strcspn(at, "\n");
    }
    return false;
}

/* Whoever has begun a hex with a letter is offered labels, even where the board prints numbers. */
static ump_board board_as_typed(const ump_board *board, const char *word)
{
    ump_board as_typed = board ? *board : (ump_board){0};
    if (as_typed.labels == UMP_NUMBERED && ump_is_hex_label(board, word)) {
        bool second_differs =
            ump_starts_as_label(word + 1) && ump_lower(word[1]) != ump_lower(*word);
        as_typed.labels = second_differs ? UMP_AA_AB : UMP_AA_BB;
    }
    return as_typed;
}

/* The places that a legal order of the line's unit has after `to`, or else after `at`. */
static void offer_places(completion *typed, const ump_position *position, const char *line,
                         int verb, bool are_goals)
{
    ump_order order;
    ump_text text = {0};
    ump_text_add(&text, "%s%.*s", position->scenario->plan->verbs[verb].own.name,
                 (int)(typed->word - strchr(line, ' ')), strchr(line, ' '));
    ump_error *faults = NULL;
    ump_read_order(position, ump_text_string(&text), &order, NULL, &faults);
    ump_legal legal = {0};
    ump_board board = board_as_typed(position->scenario->board, typed->word);
    typed->list.failed |=
        ump_lacks_memory(faults) ||
        (order.unit_count && !ump_list_legal(&legal, position, order.units[0], UMP_IN_FULL, NULL));
    for (int i = 0; i < legal.list.count; i++) {
        ump_list_get(&legal.list, i, &order);
        ump_place place = are_goals ? order.to : order.at;
        if (order.verb != verb || !ump_is_place(place))
            continue;
        ump_text_cut(&text, 0);
        ump_write_place(&board, place, &text);
        if (!was_offered(typed, ump_text_string(&text)))
            offer(typed, ump_text_string(&text), "");
    }
    ump_legal_release(&legal);
    ump_error_free(faults);
    ump_text_release(&text, &typed->list);
}

static void offer_formations(completion *typed, const ump_unit *unit)
{
    for (ump_formation formation = {unit, 0}; ump_next_formation(&formation);) {
        int start = ump_formation_start(formation);
        char name[LONGEST_WORD];
        (void)snprintf(name, sizeof name, "%.*s", formation.length - start,
                       ump_path_of(unit) + start);
        for (char *space = name; (space = strchr(space, ' '));)
            *space = '-';
        if (!was_offered(typed, name))
            offer(typed, name, "");
    }
}

/* The umpire's own orders may name a unit that takes no part. */
static void offer_units(completion *typed, const ump_position *position, int verb)
{
    const ump_plan *plan = position->scenario->plan;
    bool (*may_be_named)(const ump_unit *) =
        plan->verbs[verb].by_umpire ? ump_is_alive : ump_in_play;
    UMP_EACH_UNIT_IN(unit, position)
        if (may_be_named(unit))
            offer(typed, unit->name, "");
    UMP_EACH_UNIT_IN(unit, position)
        if (may_be_named(unit) && (verb < plan->add_verb || verb >= plan->write_verb))
            offer_formations(typed, unit);
}

static void offer_traits(completion *typed, const ump_plan *plan)
{
    for (int i = 0; i < plan->traits.param_count; i++)
        if (!plan->traits.params[i].rare)
            offer(typed, plan->traits.params[i].spec.name, "=");
    if (strchr(typed->word, '='))
        offer_params(typed, &plan->traits);
}

static void offer_sides(completion *typed, const ump_position *position)
{
    if (!ump_name_starts(typed->word, "side=")) {
        offer(typed, "side", "=");
        return;
    }
    typed->kept = (int)strlen("side=");
    offer_all(typed, UMP_NAMES(position->scenario->sides, 2));
    typed->kept = 0;
}

char *ump_game_complete(const ump_game *game, const char *line, ump_error **error)
{
    if (!game || !line) {
        ump_fail_null(error);
        return NULL;
    }
    const ump_position *position = &game->battle.position;
    const ump_plan *plan = &game->battle.plan;
    completion typed;
    line = ump_skip_spaces(line);
    start_completion(&typed, line, UMP_NAMES(plan->verbs, plan->verb_count));
    char first[LONGEST_WORD];
    (void)snprintf(first, sizeof first, "%.*s", (int)strcspn(line, " "), line);
    int verb = typed.word > line ? ump_verb_meant(plan, first) : -1;
    if (verb < 0)
        return ump_text_take(&typed.list, error);
    bool wants_goal = position->scenario->board && follows(&typed, line, "to");
    if (verb == plan->add_verb)
        offer_sides(&typed, position);
    else if (!wants_goal)
        offer_units(&typed, position, verb);
    if (verb == plan->add_verb || (verb == plan->split_verb && *typed.word))
        offer_traits(&typed, plan);
    if (wants_goal || (plan->verbs[verb].varies_at && follows(&typed, line, "at")))
        offer_places(&typed, position, line, verb, wants_goal);
    if (*typed.word && !wants_goal) {
        offer_params(&typed, &plan->verbs[verb].own);
        offer_params(&typed, plan->verbs[verb].action);
    }
    return ump_text_take(&typed.list, error);
}
