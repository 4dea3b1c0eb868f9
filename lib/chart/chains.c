/* How the charts of a set lead to each other: by a result's `then`, and by the settings `first` and
 * `return_fire`. */
#include "chart/set.h"
#include "io/sheet.h"

struct linker {
    const ump_sheet *sheet;
    ump_chart_set *set;
    uint32_t followed, preceding; /* the charts that a result leads to, and those thrown first */
    uint32_t turned;              /* of the first, those that are thrown against the attacker */
    uint32_t on_the_way;          /* of the walk at hand */
    int throws[UMP_MOST_CHARTS];  /* the most that a throw on each comes to, or 0 until known */
    bool good;
};

/* Returns the bit of the chart that is named. */
static uint32_t tie(struct linker *linker, const ump_chart *from, ump_link *link, bool *has_doubt)
{
    ump_chart_set *set = linker->set;
    if (!link->name)
        return 0;
    link->chart = ump_chart_named(set, link->name);
    if (!link->chart && ump_same_name(link->name, UMP_THROW_AGAIN))
        link->chart = from;
    if (link->chart || *has_doubt)
        return link->chart ? ump_chart_bit(set, link->chart) : 0;
    *has_doubt = true;
    ump_text names = {0};
    ump_names_list(UMP_NAMES(set->charts, set->count), &names);
    ump_sheet_doubt(linker->sheet, link->place.row, link->place.column,
                    "leads to the chart '%.*s', but the charts are: %s. Put it in this file under "
                    "that title, or load it as well, with --chart \"%s.%.*s=FILE\"",
                    UMP_QUOTED, link->name, ump_text_string(&names), set->name, UMP_QUOTED,
                    link->name);
    ump_text_end(&names, linker->sheet->faults);
    return 0;
}

static void tie_chart(struct linker *linker, ump_chart *chart)
{
    bool has_doubt = false;
    linker->preceding |= tie(linker, chart, &chart->first, &has_doubt);
    tie(linker, chart, &chart->return_fire, &has_doubt);
    ump_result *result;
    for (int i = 0; (result = ump_chart_result(chart, i)); i++) {
        linker->followed |=
            tie(linker, chart, &result->then, &has_doubt) & ~ump_chart_bit(linker->set, chart);
        linker->turned |= tie(linker, chart, &result->attacker_then, &has_doubt);
    }
    linker->followed |= linker->turned;
}

static int count_throws(struct linker *linker, ump_chart *chart);

/* The throws that come of following a link. */
static int follow(struct linker *linker, ump_chart *from, const ump_link *link)
{
    ump_chart_set *set = linker->set;
    if (!link->chart || !linker->good)
        return 0;
    ump_chart *to = &set->charts[link->chart - set->charts];
    if (linker->on_the_way & ump_chart_bit(set, to)) {
        linker->good = ump_sheet_fail(
            linker->sheet, link->place.row, link->place.column,
            "leads from '%s' back to '%s', so the chain could go on for ever. A chain must come to "
            "an end. For a result that is only thrown again, give '" UMP_THROW_AGAIN
            "' as its 'then', and no other effect",
            from->name, to->name);
        return 0;
    }
    int throws = count_throws(linker, to);
    from->reach |= to->reach;
    return throws;
}

static int count_throws(struct linker *linker, ump_chart *chart)
{
    ump_chart_set *set = linker->set;
    int *known = &linker->throws[chart - set->charts];
    if (*known)
        return *known;
    linker->on_the_way |= chart->reach = ump_chart_bit(set, chart);
    int before = follow(linker, chart, &chart->first);
    int after = 0;
    const ump_result *result;
    for (int i = 0; (result = ump_chart_result(chart, i)); i++)
        if (!ump_is_thrown_again(chart, result) || result->does_more)
            after = ump_max(after, follow(linker, chart, &result->then) +
                                       follow(linker, chart, &result->attacker_then));
    linker->on_the_way &= ~ump_chart_bit(set, chart);
    *known = before + 1 + after;
    if (*known > UMP_MOST_CHART_THROWS && linker->good)
        linker->good = ump_sheet_fail_limit(linker->sheet, -1, -1, UMP_MOST_CHART_THROWS,
                                            "throws in one chain");
    return *known;
}

static void check_columns_end(struct linker *linker, const ump_chart *chart)
{
    for (int column = 0; column < chart->width && linker->good; column++) {
        int row = 0;
        while (row < chart->row_count &&
               ump_is_thrown_again(chart, &chart->cells[row * chart->width + column]))
            row++;
        if (row == chart->row_count)
            linker->good = ump_sheet_fail(
                linker->sheet, chart->cells[column].place.row, chart->cells[column].place.column,
                "every result in this column is thrown again, so the chain could never end");
    }
    for (int edge = UMP_BELOW_COLUMNS; edge <= UMP_ABOVE_COLUMNS; edge++)
        if (ump_is_thrown_again(chart, &chart->edges[edge]))
            linker->good =
                ump_sheet_fail(linker->sheet, chart->edges[edge].place.row, -1,
                               "gives a result that is thrown again, so the chain could never end");
}

/* What would otherwise be passed over in silence. */
static void check_all_is_used(struct linker *linker, const ump_chart *chart, uint32_t thrown_first)
{
    uint32_t bit = ump_chart_bit(linker->set, chart);
    if (chart->fire != UMP_ATTACKER_ALONE && ((linker->followed | linker->preceding) & bit))
        linker->good = ump_sheet_fail(
            linker->sheet, -1, -1,
            "both sides fire on '%s', so the combat must start there, and no chart may lead to it. "
            "For a throw that comes before, give it a line such as 'first,Surprise'",
            chart->name);
    if (chart->fire == UMP_ATTACKER_ALONE && chart->return_fire.name)
        linker->good = ump_sheet_fail(linker->sheet, chart->return_fire.place.row, -1,
                                      "names a chart for return fire, but 'fire' is 'attacker'");
    const ump_result *result;
    for (int i = 0; !(thrown_first & bit) && (result = ump_chart_result(chart, i)); i++) {
        if (result->carries && !result->then.name && !result->attacker_then.name) {
            ump_sheet_doubt(
                linker->sheet, result->place.row, result->place.column,
                "'%s' has a shift or a modifier for the next throw, but none follows. Give it a "
                "'then' in the legend, or add the line 'first,%s' to the chart that it is for",
                result->text, chart->name);
            return;
        }
    }
}

bool ump_link_charts(const ump_sheet *sheet, ump_chart_set *set)
{
    struct linker linker = {.sheet = sheet, .set = set, .good = true};
    UMP_EACH_CHART(chart, set)
        tie_chart(&linker, chart);
    UMP_EACH_CHART(chart, set)
        count_throws(&linker, chart);
    uint32_t thrown_first = 0;
    uint32_t for_returns = 0;
    set->replies = set->starts = 0;
    set->has_return_fire = false;
    UMP_EACH_CHART(chart, set) {
        const ump_chart *reply = chart->return_fire.chart ? chart->return_fire.chart : chart;
        thrown_first |= chart->first.chart ? chart->first.chart->reach : 0;
        set->has_return_fire |= chart->fire != UMP_ATTACKER_ALONE;
        set->replies |= linker.turned & ump_chart_bit(set, chart) ? chart->reach : 0;
        for_returns |= reply == chart ? 0 : ump_chart_bit(set, reply);
    }
    UMP_EACH_CHART(chart, set) {
        check_columns_end(&linker, chart);
        check_all_is_used(&linker, chart, thrown_first);
        uint32_t led_to = linker.followed | linker.preceding |
                          (chart->fire == UMP_ATTACKER_ALONE ? for_returns : 0);
        set->starts |= ump_chart_bit(set, chart) & ~led_to;
    }
    set->replies = set->has_return_fire ? UINT32_MAX : set->replies;
    return linker.good;
}
