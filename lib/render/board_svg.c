/* A board in SVG. */
#include "render/game.h"

#include "base/utf8.h"
#include "board/places.h"
#include "board/table.h"
#include "render/army.h"
#include "render/html.h"

#include <math.h>
#include <string.h>

enum { MARGIN = 26, CELL = 48, TABLE_WIDTH = 720, KEY_LINE = 20, KEY_COLUMN = 130 };
enum { KEY_LETTERS = 14 };

#define DEGREE (3.14159265358979323846 / 180)
#define HEX_SIDE (CELL / 1.7320508075688772)

/* Blue and orange, which hold up under colour blindness. The second is light, for print. Neutrals
 * are grey. */
static const char *const fills[] = {"#0072B2", "#FFD28A", "#BBBBBB"};
static const char *const inks[] = {"#fff", "#000", "#000"};

typedef struct point {
    double x, y;
} point;

static double table_scale(const ump_board *board)
{
    return (double)TABLE_WIDTH / ump_max(board->width, board->height);
}

static point centre_of(const ump_board *board, ump_place place)
{
    if (board->kind == UMP_TABLE)
        return (point){MARGIN + place.x * table_scale(board),
                       MARGIN + place.y * table_scale(board)};
    if (board->kind == UMP_SQUARES)
        return (point){MARGIN + (place.x - 0.5) * CELL, MARGIN + (place.y - 0.5) * CELL};
    bool low = place.x % 2 == (board->stagger == UMP_ODD_LOW);
    return (point){MARGIN + (1.5 * place.x - 0.5) * HEX_SIDE,
                   MARGIN + (place.y - (low ? 0 : 0.5)) * CELL};
}

/* The corner that is half a side anticlockwise from a facing. */
static void add_corner(ump_text *svg, const ump_board *board, point centre, int facing)
{
    bool hexes = board->kind == UMP_HEXES;
    double angle = (facing - (hexes ? 30 : 45)) * DEGREE;
    double radius = hexes ? HEX_SIDE : CELL / sqrt(2);
    ump_text_add(svg, "%.1f,%.1f ", centre.x + radius * sin(angle), centre.y - radius * cos(angle));
}

static void add_outline(ump_text *svg, const ump_board *board, point centre)
{
    ump_text_put(svg, "points=\"");
    for (int facing = 0; facing < 360; facing += board->kind == UMP_HEXES ? 60 : 90)
        add_corner(svg, board, centre, facing);
    ump_text_put(svg, "\" ");
}

static void add_label(ump_text *svg, point at, const char *attributes, const char *text)
{
    ump_text_add(svg, "<text x=\"%.1f\" y=\"%.1f\" %s>", at.x, at.y + 4, attributes);
    ump_html_text(svg, text);
    ump_text_put(svg, "</text>\n");
}

static const ump_terrain_kind *top_kind(const ump_plan *plan, unsigned terrain)
{
    for (int kind = plan->terrain_count - 1; kind >= 0; kind--)
        if (terrain >> kind & 1)
            return &plan->terrain[kind];
    return NULL;
}

static void draw_cell(const ump_battle *battle, ump_place place, ump_text *svg)
{
    const ump_board *board = &battle->board;
    const ump_cell_terrain *cell = ump_cell_at(board, place);
    const ump_terrain_kind *kind = top_kind(&battle->plan, cell->terrain);
    point centre = centre_of(board, place);
    ump_text name = {0};
    ump_write_place(board, place, &name);
    ump_text_add(svg, "<polygon data-place=\"%s\" ", ump_text_string(&name));
    add_outline(svg, board, centre);
    ump_text_add(svg, "fill=\"%s\" stroke=\"#aaa\"/>\n", kind ? kind->colour : "#f7f5ea");
    if (cell->level > 0) {
        ump_text_put(svg, "<polygon ");
        add_outline(svg, board, centre);
        ump_text_add(svg, "fill=\"#000\" opacity=\"%.2f\" pointer-events=\"none\"/>\n",
                     0.3 * cell->level / (cell->level + 2));
    }
    ump_text_cut(&name, 0);
    ump_write_ground(battle, place, "", &name);
    if (name.length)
        add_label(svg, (point){centre.x, centre.y + 17},
                  "font-size=\"10\" fill=\"#333\" pointer-events=\"none\"", name.bytes);
    ump_text_release(&name, svg);
}

static void draw_edges(const ump_battle *battle, ump_place place, ump_text *svg)
{
    const ump_board *board = &battle->board;
    int side = board->kind == UMP_HEXES ? 60 : 90;
    for (int facing = 0; facing < 180; facing += side) {
        const ump_terrain_kind *kind = top_kind(
            &battle->plan, ump_cell_at(board, place)->edges[facing / ump_facing_step(board)]);
        if (!kind)
            continue;
        ump_text_put(svg, "<polyline points=\"");
        add_corner(svg, board, centre_of(board, place), facing);
        add_corner(svg, board, centre_of(board, place), facing + side);
        ump_text_add(svg, "\" stroke=\"%s\" stroke-width=\"5\" stroke-linecap=\"round\"/>\n",
                     kind->colour);
    }
}

static void draw_grid(const ump_battle *battle, ump_text *svg)
{
    const ump_board *board = &battle->board;
    int cells = board->width * board->height;
    for (int i = 0; i < 2 * cells; i++)
        (i < cells ? draw_cell : draw_edges)(
            battle, (ump_place){i % board->width + 1, i % cells / board->width + 1}, svg);
    ump_text name = {0};
    for (int x = 1; x <= board->width; x++, ump_text_cut(&name, 0)) {
        ump_write_column(board, x, &name);
        add_label(svg, (point){centre_of(board, (ump_place){x, 1}).x, MARGIN / 2.0}, "",
                  ump_text_string(&name));
    }
    for (int y = 1; y <= board->height; y++, ump_text_cut(&name, 0)) {
        ump_text_add(&name, ump_numbers_hexes(board) ? "%02d" : "%d", y);
        add_label(svg, (point){MARGIN / 2.0, centre_of(board, (ump_place){1, y}).y}, "",
                  ump_text_string(&name));
    }
    ump_text_release(&name, svg);
}

static void draw_area(const ump_board *board, const ump_area *area, const char *colour,
                      ump_text *svg)
{
    point from = centre_of(board, area->north_west);
    point to = centre_of(board, area->south_east);
    ump_text_add(svg,
                 "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\" "
                 "stroke=\"#888\"/>\n",
                 from.x, from.y, to.x - from.x, to.y - from.y, colour);
}

static void draw_table(const ump_battle *battle, ump_text *svg)
{
    const ump_board *board = &battle->board;
    draw_area(board, &(ump_area){.south_east = {board->width, board->height}}, "#f7f5ea", svg);
    for (const ump_area *area = board->areas; area < board->areas + board->area_count; area++) {
        const ump_terrain_kind *kind = top_kind(&battle->plan, area->terrain);
        point corner = centre_of(board, area->north_west);
        draw_area(board, area, kind ? kind->colour : "none", svg);
        add_label(svg, (point){corner.x + 3, corner.y + 7},
                  "font-size=\"10\" text-anchor=\"start\"", kind ? kind->name : "");
    }
    int step = (ump_max(board->width, board->height) > 100 * UMP_INCH ? 24 : 6) * UMP_INCH;
    for (int at = 0; at <= ump_max(board->width, board->height); at += step) {
        point tick = centre_of(board, (ump_place){at, at});
        point end = centre_of(board, (ump_place){board->width, board->height});
        ump_text_add(svg,
                     "<path d=\"M%.1f %dV%.1fM%d %.1fH%.1f\" stroke=\"#000\" opacity=\".08\" "
                     "pointer-events=\"none\"/>",
                     fmin(tick.x, end.x), MARGIN, end.y, MARGIN, fmin(tick.y, end.y), end.x);
        if (at <= board->width)
            ump_text_add(svg, "<text x=\"%.1f\" y=\"17\">%g</text>", tick.x, ump_inches(at));
        if (at > 0 && at <= board->height)
            ump_text_add(svg, "<text x=\"13\" y=\"%.1f\">%g</text>", tick.y + 4, ump_inches(at));
    }
}

static void add_title(const ump_position *position, const ump_unit *unit, ump_text *svg)
{
    ump_text title = {0};
    ump_text_add(&title, "%s", unit->name);
    if (ump_is_known(position, unit, UMP_STRENGTH_VALUE) && !ump_is_dummy(unit))
        ump_text_add(&title, ": %d of %d", unit->strength, unit->full);
    if (ump_is_known(position, unit, UMP_STATE_VALUE) && !ump_is_dummy(unit))
        ump_text_add(&title, ", %s", ump_state_options[unit->state].name);
    if (ump_is_hidden(unit) && ump_is_known(position, unit, UMP_STATE_VALUE))
        ump_text_put(&title, ump_is_dummy(unit) ? ", a dummy" : ", hidden");
    ump_html_element(svg, "title", "%s", ump_text_string(&title));
    ump_text_release(&title, svg);
}

/* An empty ring, where a unit was last seen. */
static void draw_mark(const ump_battle *battle, const ump_unit *mark, ump_text *svg)
{
    point centre = centre_of(&battle->board, mark->at);
    ump_text_put(svg, "<g>");
    ump_html_element(svg, "title", "%s was last seen here", mark->name);
    ump_text_add(svg,
                 "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"14\" fill=\"none\" stroke=\"#000\" "
                 "stroke-dasharray=\"2 3\"/><text x=\"%.1f\" y=\"%.1f\" font-style=\"italic\">",
                 centre.x, centre.y, centre.x, centre.y + 4);
    ump_write_tag(&battle->position, mark, svg);
    ump_text_put(svg, "</text></g>\n");
}

/* A counter, with a heavy line along its front, and round for a general. Those in one cell are
 * fanned out. One that is hidden from its enemy is faint, and the enemy's marker has no front. */
static void draw_unit(const ump_battle *battle, const ump_unit *unit, ump_text *svg)
{
    const ump_board *board = &battle->board;
    int below = 0;
    int stacked = 0;
    UMP_EACH_UNIT_IN(other, &battle->position) {
        stacked += ump_is_drawn(other) && ump_same_place(other->at, unit->at);
        below += ump_is_drawn(other) && ump_same_place(other->at, unit->at) && other < unit;
    }
    bool on_table = board->kind == UMP_TABLE;
    double width = on_table ? unit->width * table_scale(board) : stacked > 1 ? 20 : 30;
    double depth = on_table ? unit->depth * table_scale(board) : stacked > 1 ? 15 : 24;
    point centre = centre_of(board, unit->at);
    if (!on_table && stacked > 1)
        centre = (point){centre.x + (below % 2 - 0.5) * 22,
                         centre.y + (floor(below / 2.0) / ump_max((stacked - 1) / 2, 1) -
                                     (stacked > 2 ? 0.5 : 0)) *
                                        20};

    ump_text_put(svg, "<g data-unit=\"");
    ump_html_text(svg, unit->name);
    bool has_front = ump_is_known(&battle->position, unit, UMP_FACING_VALUE);
    const char *opacity = has_front && ump_is_hidden(unit) ? ".65" : "1";
    ump_text_add(svg, "\" opacity=\"%s\">", ump_is_alive(unit) ? opacity : ".4");
    add_title(&battle->position, unit, svg);
    ump_text_add(svg,
                 "<g transform=\"translate(%.1f %.1f) rotate(%d)\" stroke=\"#000\"><rect "
                 "x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" "
                 "%sfill=\"%s\" stroke-dasharray=\"%s\"/><path d=\"M%.1f %.1fh%.1f\" "
                 "stroke-width=\"3.5\"/></g>",
                 centre.x, centre.y, unit->facing, -width / 2, -depth / 2, width, depth,
                 unit->role == UMP_GENERAL ? "rx=\"12\" " : "", fills[ump_army_of(unit)],
                 unit->state == UMP_HOLDS ? "none" : "3 2", -width / 2, -depth / 2,
                 has_front ? width : 0);
    ump_text_add(svg,
                 "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%d\" font-weight=\"600\" fill=\"%s\" "
                 "stroke=\"%s\" stroke-width=\"3\" paint-order=\"stroke\">",
                 centre.x, centre.y + 4, stacked > 1 ? 9 : 12, inks[ump_army_of(unit)],
                 fills[ump_army_of(unit)]);
    ump_write_tag(&battle->position, unit, svg);
    ump_text_put(svg, has_front ? "</text></g>\n" : "?</text></g>\n");
}

static void draw_sites(const ump_battle *battle, ump_text *svg)
{
    for (int i = 0; i < battle->board.site_count; i++) {
        const ump_site *site = &battle->board.sites[i];
        point centre = centre_of(&battle->board, site->place);
        ump_text_add(svg,
                     "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"20\" fill=\"none\" stroke=\"%s\" "
                     "stroke-width=\"3\"/>",
                     centre.x, centre.y, site->side ? "#B35806" : fills[0]);
        const char *name = battle->plan.sites[site->kind].name;
        ump_text attributes = {0};
        ump_text_add(&attributes, "font-size=\"9\" pointer-events=\"none\"%s",
                     strlen(name) > 6 ? " textLength=\"35\" lengthAdjust=\"spacingAndGlyphs\""
                                      : "");
        add_label(svg, centre, ump_text_string(&attributes), name);
        ump_text_release(&attributes, svg);
    }
}

/* Fills the next free slot under a board of this size, and returns the height reached. */
static double add_to_key(point size, int slot, const char *colour, const char *symbol,
                         const char *words, ump_text *svg)
{
    int across = ump_max((int)(size.x - MARGIN) / KEY_COLUMN, 1);
    point at = {MARGIN + slot % across * KEY_COLUMN,
                size.y + floor((double)slot / across) * KEY_LINE + 8};
    const char *end = words;
    while (*end && ump_utf8_width(words, (int)(end - words)) < KEY_LETTERS)
        ump_utf8_next(&end);
    ump_text name = {0};
    ump_text_add(&name, "%s %.*s", symbol, (int)(end - words), words);
    ump_text_add(
        svg, "<rect x=\"%.1f\" y=\"%.1f\" width=\"14\" height=\"12\" fill=\"%s\" stroke=\"#555\"/>",
        at.x, at.y - 6, colour);
    add_label(svg, (point){at.x + 20, at.y}, "text-anchor=\"start\"", ump_text_string(&name));
    ump_text_release(&name, svg);
    return at.y + KEY_LINE;
}

/* Returns the height reached. */
static double draw_key(const ump_battle *battle, point size, ump_text *svg)
{
    add_to_key(size, 0, fills[0], "A", battle->scenario.sides[0].name, svg);
    double height = add_to_key(size, 1, fills[1], "B", battle->scenario.sides[1].name, svg);
    int slot = ump_count_armies(&battle->position);
    if (slot > UMP_NEUTRALS)
        height = add_to_key(size, UMP_NEUTRALS, fills[UMP_NEUTRALS], "", UMP_NEUTRAL_SIDE, svg);
    for (int bit = 0; bit < battle->plan.terrain_count; bit++) {
        const ump_terrain_kind *kind = &battle->plan.terrain[bit];
        if (ump_terrain_places(battle, kind))
            height = add_to_key(size, slot++, kind->colour, kind->symbol, kind->name, svg);
    }
    return height;
}

/* Says whose drawing it is, if it matters, so that the wrong one is not handed over. Returns the
 * height reached. */
static double draw_caption(const ump_position *position, double height, ump_text *svg)
{
    ump_text words = {0};
    ump_write_viewer(position, &words);
    if (words.length) {
        ump_text_add(&words, "Turn %d.", position->turn);
        add_label(svg, (point){MARGIN, height}, "text-anchor=\"start\" font-weight=\"600\"",
                  ump_text_string(&words));
        add_label(svg, (point){MARGIN, height + KEY_LINE}, "text-anchor=\"start\" font-size=\"10\"",
                  position->is_view ? "Faint: hidden. ?: a marker. Ring: last seen there."
                                    : "Faint: hidden from its enemy.");
        height += 2 * KEY_LINE;
    }
    ump_text_release(&words, svg);
    return height;
}

void ump_board_svg(const ump_battle *battle, ump_text *svg)
{
    const ump_board *board = &battle->board;
    point size = centre_of(board, (ump_place){board->width, board->height});
    size.x += board->kind == UMP_TABLE ? 12 : 0.75 * CELL;
    size.y += board->kind == UMP_TABLE ? 12 : (board->kind == UMP_HEXES ? 1.2 : 0.7) * CELL;
    ump_text body = {0};
    (board->kind == UMP_TABLE ? draw_table : draw_grid)(battle, &body);
    draw_sites(battle, &body);
    for (int i = 0; i < battle->position.unit_count; i++)
        if (ump_is_mark(&battle->position, &battle->position.units[i]))
            draw_mark(battle, &battle->position.units[i], &body);
    UMP_EACH_UNIT_IN(unit, &battle->position)
        if (ump_is_drawn(unit))
            draw_unit(battle, unit, &body);
    size.y = draw_caption(&battle->position, draw_key(battle, size, &body), &body);

    ump_text_add(svg,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %.0f %.0f\" role=\"img\" "
                 "font-family=\"system-ui,sans-serif\" "
                 "font-size=\"12\" text-anchor=\"middle\">\n<title>The board</title>\n<rect "
                 "width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                 size.x, size.y);
    ump_text_put(svg, ump_text_string(&body));
    ump_text_put(svg, "</svg>\n");
    ump_text_release(&body, svg);
}
