/* Each side's luck, in words and as a table. */
#include "render/victory.h"

#include "render/html.h"
#include "render/render.h"

static double number_in(json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static json_t *side_of(json_t *luck, int side)
{
    return json_array_get(json_object_get(luck, "sides"), (size_t)side);
}

static void tabulate(json_t *luck, ump_grid *grid)
{
    static const char *const headings[] = {"Luck", "inflicted", "expected", "suffered", "expected"};
    static const char *const totals[] = {"inflicted", "suffered"};
    ump_grid_add_row(grid, 0);
    ump_add_headings(grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
    for (int side = 0; side < 2; side++) {
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", ump_json_text(side_of(luck, side), "side"));
        for (int i = 0; i < UMP_LENGTH(totals); i++) {
            json_t *total = json_object_get(side_of(luck, side), totals[i]);
            ump_grid_add(grid, "%.0f", number_in(total, "actual"));
            ump_grid_add(grid, "%.1f", number_in(total, "expected"));
        }
    }
}

static void write_balance(json_t *luck, ump_text *text)
{
    static const double least_shown = 0.05;
    json_t *balance = json_object_get(side_of(luck, 0), "balance");
    double gap = number_in(balance, "actual") - number_in(balance, "expected");
    ump_text_add(text, "Over %d {order|orders} the dice favoured ", (int)number_in(luck, "orders"));
    if (fabs(gap) < least_shown) {
        ump_text_put(text, "neither side");
        return;
    }
    ump_text_add(text, "%s by %.1f, which is %s chance: fair dice give so wide a gap in ",
                 ump_json_text(side_of(luck, gap < 0), "side"), fabs(gap),
                 json_is_true(json_object_get(balance, "beyond_chance")) ? "more than ordinary"
                                                                         : "no more than");
    ump_write_percent(fmax(number_in(balance, "chance"), UMP_LEAST_CHANCE_SHOWN / 2), text);
    ump_text_put(text, " of games");
}

static void write_comment(json_t *luck, ump_text *text)
{
    static const struct {
        const char *key, *words;
    } reasons[] = {{"by_umpire", "that the umpire settled"},
                   {"too_large", "with odds too large to work out"},
                   {"no_ruling", "with no odds between the two sides"},
                   {"differs", "that the rules no longer give as recorded"}};
    if (number_in(luck, "orders") > 0)
        write_balance(luck, text);
    bool is_first = true;
    for (int i = 0; i < UMP_LENGTH(reasons); i++) {
        int count = (int)number_in(json_object_get(luck, "left_out"), reasons[i].key);
        if (!count)
            continue;
        ump_text_put(is_first ? ump_text_next_sentence(text) : text,
                     is_first ? "The count of luck leaves out " : ", and ");
        ump_text_add(text, "%d {order|orders} %s", count, reasons[i].words);
        is_first = false;
    }
    ump_text_put(text, text->length ? "." : "");
}

void ump_print_luck(json_t *luck, ump_text *text)
{
    ump_text words = {0};
    write_comment(luck, &words);
    text->failed |= !luck || words.failed;
    ump_text_put(text, words.length ? "\n" : "");
    if (number_in(luck, "orders") > 0) {
        ump_grid grid = {0};
        tabulate(luck, &grid);
        ump_grid_print(&grid, 0, "lr", text);
    }
    if (words.length)
        ump_print_paragraph(&words, 0, text);
    ump_text_free(&words);
}

void ump_luck_html(json_t *luck, ump_text *html)
{
    ump_text words = {0};
    write_comment(luck, &words);
    html->failed |= !luck;
    if (words.length)
        ump_html_element(html, "h2", "Luck");
    if (number_in(luck, "orders") > 0) {
        ump_grid grid = {0};
        tabulate(luck, &grid);
        ump_html_table(html, &grid);
    }
    if (words.length)
        ump_html_element(html, "p", "%s", ump_text_string(&words));
    ump_text_release(&words, html);
}
