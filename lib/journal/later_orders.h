/* Reading an order again after an earlier one has been amended, so that it means the same units. */
#ifndef UMP_JOURNAL_LATER_ORDERS_H
#define UMP_JOURNAL_LATER_ORDERS_H

#include "journal/game.h"

/* A name that an order gave before it was amended, and the one that has taken its place. */
typedef struct ump_respelling {
    ump_text was, now;
} ump_respelling;

/* For an order that is about to be given in place of the one whose text is `old`. False for want of
 * memory. */
bool ump_find_respelling(const ump_position *position, const char *old, const ump_order *order,
                         ump_respelling *respelling);
void ump_respelling_free(ump_respelling *respelling);

/* As ump_read_order, for a line of the journal. Fails if it would now mean another unit. */
bool ump_read_later_order(const ump_position *position, json_t *line,
                          const ump_respelling *respelling, ump_order *order, ump_text *words,
                          ump_error **error);

#endif
