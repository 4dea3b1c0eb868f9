/* How a battle stands on objectives and break points, and how the dice have treated each side. */
#ifndef UMP_RENDER_VICTORY_H
#define UMP_RENDER_VICTORY_H

#include "game/position.h"
#include "io/json.h"

/* victory.c. If the scenario sets no objective or break point, these append nothing, or give null.
 */

/* Each part comes after a blank line. */
void ump_print_victory(const ump_position *position, ump_text *text);
void ump_victory_html(const ump_position *position, ump_text *html);
json_t *ump_victory_json(const ump_position *position);

/* luck.c: from what ump_luck_json gives. They append nothing until there have been losses to tell
 * of. */
void ump_print_luck(json_t *luck, ump_text *text);
void ump_luck_html(json_t *luck, ump_text *html);

#endif
