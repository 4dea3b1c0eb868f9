#include "dice/reach.h"

#include <string.h>

enum { D6 = 6 };

/* Lists what one die can come to with its explosions, and returns how many values there are. */
static int list_values(const ump_term *term, int values[UMP_WIDEST_REACH])
{
    const ump_die *die = &term->die;
    int count = 0;
    for (; term->is_d66 && count < D6 * D6; count++)
        values[count] = (count / D6 + 1) * 10 + count % D6 + 1;
    for (int depth = 0; !term->is_d66 && depth <= term->explosions; depth++)
        for (int side = 0; side < die->sides && count < UMP_WIDEST_REACH; side++)
            if (depth == term->explosions || ump_die_face(die, side) != die->highest)
                values[count++] = depth * die->highest + ump_die_face(die, side);
    return count;
}

/* The dice that are dropped may always match the worst that is kept, so only the kept ones count.
 */
static void add_term(const ump_term *term, ump_reach *reach)
{
    int values[UMP_WIDEST_REACH];
    int count = list_values(term, values);
    int least = INT_MAX;
    int greatest = 0;
    for (int i = 0; i < count; i++) {
        least = ump_min(least, values[i]);
        greatest = ump_max(greatest, values[i]);
    }
    for (int dice = term->is_d66 ? 1 : term->keeps; dice > 0 && least < greatest; dice--) {
        /* Downwards, so that no total is added to twice. */
        for (int total = reach->count - 1; total >= 0; total--)
            for (int i = 0; reach->comes_up[total] && i < count; i++)
                reach->comes_up[total + (term->is_subtracted ? greatest - values[i]
                                                             : values[i] - least)] = true;
        reach->count += greatest - least;
    }
}

void ump_find_reach(const ump_expression *expression, ump_reach *reach)
{
    memset(reach, 0, sizeof *reach);
    reach->least = ump_least_total(expression);
    if (ump_greatest_total(expression) - reach->least >= UMP_WIDEST_REACH)
        return;
    reach->comes_up[reach->count++] = true;
    for (int i = 0; i < expression->term_count; i++)
        add_term(&expression->terms[i], reach);
}
