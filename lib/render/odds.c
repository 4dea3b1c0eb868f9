/* The choice among the formats of odds. */
#include "render/render.h"

#include "io/csv_write.h"
#include "odds/odds_json.h"
#include "render/odds_table.h"

char *ump_odds_render(const ump_odds *odds, ump_format format, ump_error **error)
{
    if (!(odds ? ump_check_report_format(format, "odds", error) : ump_fail_null(error)))
        return NULL;
    if (format == UMP_JSON)
        return ump_json_write(ump_odds_json(odds), false, error);
    ump_text text = {0};
    if (ump_is_csv(format)) {
        ump_grid grid = {0};
        ump_tabulate_raw_odds(odds, &grid);
        ump_csv_write_file(&grid, format, &text);
        ump_grid_free(&grid);
    } else {
        (format == UMP_HTML ? ump_odds_html : ump_print_odds)(odds, &text);
    }
    return ump_text_take(&text, error);
}
