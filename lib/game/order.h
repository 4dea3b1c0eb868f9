/* Making and checking orders, and keeping many of them in little room. */
#ifndef UMP_GAME_ORDER_H
#define UMP_GAME_ORDER_H

#include "game/position.h"

/* Readies an order that names nothing. */
void ump_order_init(ump_order *order, const ump_scenario *scenario, int verb);

static inline const ump_verb *ump_verb_of(const ump_order *order)
{
    return &order->scenario->plan->verbs[order->verb];
}

/* Names one more unit or target. Fails for one that is named already, or is one too many. */
bool ump_order_name(ump_order *order, const ump_position *position, int unit, bool is_target,
                    ump_error **error);

/* Fails unless the order names as many units as its verb takes. */
bool ump_check_unit_counts(const ump_order *order, ump_error **error);

/* Whether the form of an order, as its help gives it, has this word in it. */
bool ump_form_shows(const ump_verb *verb, const char *word);

/* NULL if the order has none. */
const ump_setting *ump_find_setting(const ump_order *order, ump_setting_kind kind, int index);

/* Whether the order gives that value of its unit, or of the game if it names none. */
static inline bool ump_assigns(const ump_order *order, int index)
{
    return ump_find_setting(order, UMP_ASSIGNMENT, index) != NULL;
}

/* NULL if the order names no unit anew. */
const char *ump_name_given_by(const ump_order *order);

/* The place of a copy in the order's text, or -1 if there is no room. */
int ump_add_order_text(ump_order *order, const char *text);

/* As ump_add_setting, in place of any earlier one for the same thing. */
void ump_replace_setting(ump_order *order, ump_setting_kind kind, int index, int value);

/* Adds a setting for each parameter that a request gives, or for each of its items. */
void ump_order_take_params(ump_order *order, ump_setting_kind kind, const ump_request *request);

/* The names of all that a verb's settings may be for. Returns how many. */
enum { UMP_MOST_KEYS = 2 * UMP_MOST_PARAMS + UMP_MOST_STATE };
int ump_list_keys(const ump_verb *verb, const char *keys[UMP_MOST_KEYS]);

/* The parameter that a setting of the first two kinds is for. */
const ump_param *ump_param_set_by(const ump_verb *verb, const ump_setting *setting);

/* What a setting of any kind but the last may be. */
const ump_spec *ump_spec_set_by(const ump_verb *verb, const ump_setting *setting);

/* An order that is owed scores this or more. */
enum { UMP_DUE = 1000000 };

/* What is known of an order in a list. */
typedef struct ump_listed {
    int start; /* in the list's pool */
    int score;
    ump_finish_fn *finish; /* from ump_suggest_unfinished, or NULL */
    bool comes_last;       /* from ump_suggest_last */
    int facing;            /* that it leaves its unit with, if it takes one, or UMP_UNSET */
    int reach;             /* from ump_reaches, or UMP_UNSET */
    const ump_spec *needs; /* what the umpire must still give, or NULL */
} ump_listed;

typedef struct ump_order_list {
    const ump_scenario *scenario;
    ump_listed *entries;
    int count, capacity;
    int setting_count; /* of them all */
    int *pool;
    int pool_size, pool_capacity;
    bool failed; /* for want of memory */
} ump_order_list;

void ump_list_clear(ump_order_list *list, const ump_scenario *scenario);
void ump_list_add(ump_order_list *list, const ump_order *order, ump_listed entry);
void ump_list_get(const ump_order_list *list, int index, ump_order *order);

/* An order's units, followed by its targets. They last until the list changes. */
const int *ump_list_units(const ump_order_list *list, int index);

void ump_list_free(ump_order_list *list);

#endif
