/* The roster to fill in, in either format of CSV. */
#include "render/render.h"

#include "io/csv.h"
#include "io/csv_write.h"

#include <stdlib.h>
#include <string.h>
#include <umpire/game.h>

char *ump_render_roster_template(const ump_rules *rules, ump_format format, ump_error **error)
{
    char *plain = ump_rules_roster_template(rules, error);
    ump_grid grid = {0};
    ump_text text = {0};
    bool read = plain && ump_csv_read("template", plain, strlen(plain), &grid, error);
    if (read)
        ump_csv_write_file(&grid, format, &text);
    ump_grid_free(&grid);
    free(plain);
    return read ? ump_text_take(&text, error) : NULL;
}
