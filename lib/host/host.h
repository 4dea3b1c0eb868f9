/* A game as a host sees it: the kernel's values in whole units, and each of the host's checked. */
#ifndef UMP_HOST_HOST_H
#define UMP_HOST_HOST_H

#include "game/view.h"
#include "journal/game.h"

#include <umpire/orders.h>

/* position.c */

/* Fails for a position that is NULL, or is a game's own. */
bool ump_check_clone(const ump_position *position, ump_error **error);

/* The side of that name, or -1 with an error. */
int ump_find_viewer(const ump_position *position, const char *side, ump_error **error);

bool ump_check_unit(const ump_position *position, int unit, ump_error **error);

static inline ump_value ump_named_value(const char *name, const ump_spec *spec, int value)
{
    return (ump_value){name, ump_value_number(spec, value), ump_value_word(spec, value)};
}

/* geometry.c. `board` may be NULL. */

/* Cells as they are, and distances on a table in inches. */
double ump_shown_length(const ump_board *board, int length);
ump_point ump_point_of(const ump_board *board, ump_place place);

bool ump_read_point(const ump_board *board, const ump_point *point, ump_place *place,
                    const char *where, ump_error **error);
bool ump_check_facing(const ump_board *board, int facing, ump_error **error);

/* forms.c */

bool ump_read_form(const ump_position *position, const ump_order_form *form, ump_order *order,
                   ump_error **error);

/* events.c */

typedef struct ump_listed_event {
    ump_event event;
    bool is_flag; /* its values are yes or no */
} ump_listed_event;

typedef struct ump_event_list {
    ump_listed_event *list;
    int count, capacity;
} ump_event_list;

/* Those of the order that the referee has just carried out. False for want of memory. */
bool ump_list_events(const ump_referee *referee, ump_event_list *events);

#endif
