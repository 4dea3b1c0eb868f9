/* A status sheet to print: each army by formation, with boxes to cross off. */
#include "render/army.h"

#include "render/html.h"

#include <stdlib.h>

enum { MOST_BOXES = 60, BOXES_IN_A_GROUP = 5 };

/* A lost box has a cross in it, since a printer may leave out backgrounds. */
static const char style[] =
    "table{width:100%}td:nth-child(2){text-align:right;white-space:nowrap}"
    "td:nth-child(3){width:17.5em}.formation th,.formation td{font-weight:600}"
    ".formation{break-after:avoid}.group{display:inline-block;margin-right:.45em}"
    ".box,.lost{display:inline-block;width:.95em;height:.95em;margin:1px;border:1px solid #000;"
    "line-height:.9;text-align:center;vertical-align:middle}.lost{background:#ccc}"
    "@media print{.army+.army{break-before:page}}";

/* A box is crossed off once all that it stands for is lost. */
static void add_boxes(const ump_unit *unit, ump_text *html)
{
    int each = 1;
    for (int step = 0; ump_pieces(unit->full, each) > MOST_BOXES; step++)
        each = step % 3 == 1 ? each / 2 * 5 : each * 2; /* 2, 5, 10, 20, 50 */
    int boxes = ump_pieces(unit->full, each);
    int left = ump_is_alive(unit) ? ump_pieces(unit->strength, each) : 0;
    for (int box = 0; box < boxes; box++) {
        ump_text_put(html, box % BOXES_IN_A_GROUP ? "" : "<span class=\"group\">");
        ump_text_put(html,
                     box < left ? "<span class=\"box\"></span>" : "<span class=\"lost\">×</span>");
        ump_text_put(html, (box + 1) % BOXES_IN_A_GROUP && box + 1 < boxes ? "" : "</span>");
    }
    if (each > 1)
        ump_html_element(html, "small", "%d to a box", each);
}

static void add_line(const ump_position *position, const ump_army_line *line, ump_text *html)
{
    const ump_unit *unit = line->unit;
    ump_text words = {0};
    if (unit)
        ump_text_put(&words, unit->name);
    else if (line->formation.member)
        ump_write_formation(line->formation, &words);
    else
        ump_text_put(&words, "In all");
    ump_text_add(html, "<tr%s><th style=\"padding-left:%dem\">", unit ? "" : " class=\"formation\"",
                 line->depth);
    ump_html_text(html, ump_text_string(&words));
    ump_text_put(html, "</th><td>");
    if (unit)
        ump_write_strength(position, unit, html);
    else
        ump_text_add(html, "%lld/%lld", line->totals.strength, line->totals.full);
    ump_text_put(html, "</td><td>");
    if (unit && !ump_is_dummy(unit) && ump_is_known(position, unit, UMP_STRENGTH_VALUE))
        add_boxes(unit, html);
    ump_text_put(html, "</td>");
    ump_text_cut(&words, 0);
    ump_write_remarks(position, line, &words);
    ump_html_element(html, "td", "%s", ump_text_string(&words));
    ump_text_put(html, "</tr>\n");
    ump_text_release(&words, html);
}

static void add_written_orders(const ump_position *position, int side, ump_text *html)
{
    char key[UMP_ORDERS_KEY];
    ump_name_sides_orders(position, side, key);
    if (*ump_label_of(position->labels, key))
        ump_html_element(html, "p", "Orders: %s", ump_label_of(position->labels, key));
}

/* Each side starts a page, to be handed to its players. */
static void add_army(const ump_battle *battle, int side, ump_text *html)
{
    const ump_plan *plan = &battle->plan;
    ump_army army = ump_muster(&battle->position, side);
    ump_text_put(html, side == UMP_NEUTRALS ? "<div>\n" : "<div class=\"army\">\n");
    ump_html_element(html, "h2", "%s", army.name);
    if (side != UMP_NEUTRALS)
        add_written_orders(&battle->position, side, html);
    ump_text_put(html, "<div class=\"wide\"><table>\n<thead><tr><th>unit</th>");
    ump_html_element(html, "th", "%s", *plan->strength_unit ? plan->strength_unit : "strength");
    ump_text_put(html, "<th>losses</th><th>notes</th></tr></thead>\n<tbody>");
    for (int i = 0; i < army.count; i++)
        add_line(&battle->position, &army.lines[i], html);
    if (army.totals.units > 1 && side != UMP_NEUTRALS && ump_has_totals(&battle->position, side))
        add_line(&battle->position, &(ump_army_line){.totals = army.totals, .player = ""}, html);
    ump_text_put(html, "</tbody></table></div>\n</div>\n");
    html->failed |= army.failed;
    free(army.lines);
}

void ump_write_status_sheet(const ump_battle *battle, ump_text *html)
{
    const ump_position *position = &battle->position;
    ump_text words = {0};
    ump_text_put(&words, ump_json_text(battle->document, "name"));
    if (!words.length)
        ump_text_add(&words, "%s against %s", ump_side_name(position, 0),
                     ump_side_name(position, 1));
    ump_html_open(html, ump_text_string(&words), style);
    ump_text_cut(&words, 0);
    ump_write_viewer(position, &words);
    ump_write_standing(position, &words);
    ump_html_element(html, "p", "%s", ump_text_string(&words));
    for (const ump_label *label = position->labels; label && label->key; label++)
        if (!ump_is_sides_orders(label))
            ump_html_element(html, "p", "%s", label->text);
    for (int side = 0; side < ump_count_armies(position); side++)
        add_army(battle, side, html);
    ump_marks_html(position, html);
    ump_html_close(html);
    ump_text_release(&words, html);
}
