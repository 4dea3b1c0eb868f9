/* Bars, curves and heat maps in SVG. Series differ in more than colour, so that they print. */
#include "render/html.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"
#include "render/render.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 680,
    LEFT = 70,
    RIGHT = 660,
    TOP = 14,
    BOTTOM = 254,
    LINE = 20,
    LETTER = 7,
    LONGEST_LABEL = 18,
    LONGEST_SIDE_LABEL = 36,
    MOST_MARKED = 60 /* points of a curve */
};

/* Okabe and Ito's palette, which holds up under colour blindness. */
static const char *const colours[] = {"#0072B2", "#E69F00", "#009E73", "#CC79A7",
                                      "#000000", "#56B4E9", "#D55E00", "#777777"};
static const char *const dashes[] = {"none", "8 4", "2 3", "10 3 2 3", "4 4", "14 4", "1 5", "6 2"};

/* A circle, a square, a triangle and a diamond, each drawn from its centre. */
static const char *const marks[] = {"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
                                    "m-5-5h10v10h-10z", "m0-4.5l4.5 8h-9z", "m0-7l7 7l-7 7l-7-7z"};

typedef struct scale {
    double low, high, step;
} scale;

/* The ends of any intervals follow the values. */
static int count_numbers(const ump_plot *plot)
{
    return plot->series.cell_count * ump_plot_places(plot) * (plot->has_intervals ? 3 : 1);
}

bool ump_plot_start(ump_plot *plot)
{
    if (plot->places.text.failed || plot->series.text.failed)
        return false;
    size_t count = (size_t)count_numbers(plot);
    plot->values = malloc((count + 1) * sizeof *plot->values);
    for (size_t i = 0; plot->values && i < count; i++)
        plot->values[i] = NAN;
    return plot->values != NULL;
}

/* From zero, in round steps. */
static scale scale_for(const ump_plot *plot)
{
    scale range = {0, 0, 1};
    for (int i = 0; i < count_numbers(plot); i++) {
        range.low = fmin(range.low, plot->values[i]);
        range.high = fmax(range.high, plot->values[i]);
    }
    if (range.high - range.low < 1e-9)
        range.high = 1;
    double rough = (range.high - range.low) / 5;
    range.step = pow(10, floor(log10(rough)));
    for (int i = 0; range.step < rough; i++)
        range.step *= i == 1 ? 2.5 : 2;
    range.low = floor(range.low / range.step + 1e-9) * range.step;
    range.high = ceil(range.high / range.step - 1e-9) * range.step;
    return range;
}

static double y_of(scale range, double value)
{
    return BOTTOM - (value - range.low) / (range.high - range.low) * (BOTTOM - TOP);
}

static void label(ump_text *svg, double x, double y, const char *attributes, const char *text)
{
    ump_text_add(svg, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
    ump_html_text(svg, text);
    ump_text_put(svg, "</text>\n");
}

/* The same, cut short after `most` letters. */
static void short_label(ump_text *svg, double x, double y, const char *attributes, const char *text,
                        int most)
{
    int length = 0;
    for (int letters = 0; text[length]; length++)
        if ((text[length] & 0xC0) != 0x80 && ++letters > most)
            break;
    ump_text cut = {0};
    ump_text_add(&cut, "%.*s%s", length, text, text[length] ? "…" : "");
    label(svg, x, y, attributes, ump_text_string(&cut));
    ump_text_release(&cut, svg);
}

static void number_label(ump_text *svg, const ump_plot *plot, double x, double y,
                         const char *attributes, double value)
{
    ump_text_add(svg, "<text x=\"%.1f\" y=\"%.1f\" %s>%s", x, y, attributes,
                 plot->differences && value >= 1e-9 ? "+" : "");
    ump_write_rounded((plot->chances ? 100 : 1) * (fabs(value) < 1e-9 ? 0 : value), 3, svg);
    ump_text_add(svg, "%s</text>\n", plot->chances ? "%" : "");
}

/* A chance is never rounded to impossible or certain. */
static void cell_label(ump_text *svg, const ump_plot *plot, double x, double y, bool on_dark,
                       double value)
{
    const char *attributes =
        on_dark ? "text-anchor=\"middle\" fill=\"#fff\"" : "text-anchor=\"middle\"";
    double from_sure = fmin(value, 1 - value);
    if (plot->chances && !plot->differences && from_sure > 1e-12 && from_sure < 0.0005)
        label(svg, x, y, attributes, value < 0.5 ? "<0.1%" : ">99.9%");
    else
        number_label(svg, plot, x, y, attributes, round(value * 1000) / 1000);
}

static void side_label(ump_text *svg, const char *text)
{
    short_label(svg, -(TOP + BOTTOM) / 2.0, 14, "text-anchor=\"middle\" transform=\"rotate(-90)\"",
                text, LONGEST_SIDE_LABEL);
}

static bool number_at(const ump_plot *plot, int place, double *value)
{
    const char *text = ump_grid_at(&plot->places, 0, place);
    ump_number number;
    bool is_number = ump_scan_number(&text, &number) && !*text;
    *value = is_number ? number.value : 0;
    return is_number;
}

/* Curves over rising numbers are drawn to scale. Anything else is evenly spaced. */
static void find_places(const ump_plot *plot, bool to_scale, double left, double *x)
{
    int count = ump_plot_places(plot);
    for (int i = 0; to_scale && i < count; i++)
        to_scale = count > 1 && number_at(plot, i, &x[i]) && (i == 0 || x[i] > x[i - 1]);
    double first = to_scale ? x[0] : 0;
    double span = to_scale ? x[count - 1] - first : 1;
    for (int i = 0; i < count; i++)
        x[i] = to_scale ? left + LINE + (x[i] - first) / span * (RIGHT - left - 2 * LINE)
                        : left + (i + 0.5) * (RIGHT - left) / count;
}

static int widest(const ump_grid *labels)
{
    int most = 0;
    for (int i = 0; i < labels->cell_count; i++)
        most = ump_max(most, ump_utf8_width(ump_grid_at(labels, 0, i),
                                            (int)strlen(ump_grid_at(labels, 0, i))));
    return ump_min(most, LONGEST_LABEL) * LETTER;
}

/* Returns the height reached. Numbers are thinned out where they crowd, and names are slanted. */
static int draw_places(ump_text *svg, const ump_plot *plot, const double *x)
{
    int count = ump_plot_places(plot);
    int room = widest(&plot->places) * 5 / 4 + LETTER;
    double unused;
    bool slanted = count > 1 && x[1] - x[0] < room && !number_at(plot, count - 1, &unused);
    double last = -WIDTH;
    for (int i = 0; i < count; i++) {
        if (x[i] - last < (slanted ? 2 * LETTER : room))
            continue;
        last = x[i];
        ump_text_add(svg, "<g transform=\"translate(%.1f %d)%s\">", x[i], BOTTOM + 16,
                     slanted ? " rotate(-35)" : "");
        short_label(svg, 0, 0, slanted ? "text-anchor=\"end\"" : "text-anchor=\"middle\"",
                    ump_grid_at(&plot->places, 0, i), LONGEST_LABEL);
        ump_text_put(svg, "</g>");
    }
    int y = BOTTOM + 2 * LINE + (slanted ? room * 3 / 5 : 0);
    label(svg, (LEFT + RIGHT) / 2.0, y, "text-anchor=\"middle\"", plot->x_label);
    return y;
}

static void draw_axis(ump_text *svg, const ump_plot *plot, scale range)
{
    for (int tick = 0; tick <= (int)lround((range.high - range.low) / range.step); tick++) {
        double value = range.low + tick * range.step;
        double y = y_of(range, value);
        ump_text_add(svg, "<path d=\"M%d %.1fH%d\" stroke=\"%s\"/>", LEFT, y, RIGHT,
                     fabs(value) < 1e-9 ? "#555" : "#ddd");
        number_label(svg, plot, LEFT - 6, y + 4, "text-anchor=\"end\"", value);
    }
    side_label(svg, plot->y_label);
}

/* Every other series is drawn open, which tells neighbours apart in grey. */
static void paint(ump_text *svg, int series)
{
    const char *colour = colours[series % UMP_LENGTH(colours)];
    ump_text_add(svg, " fill=\"%s\" fill-opacity=\"%s\" stroke=\"%s\"/>\n", colour,
                 series % 2 ? ".35" : "1", colour);
}

/* After the first pair, each pair of series is also striped, more closely than the last. */
static void draw_bar(ump_text *svg, double x, double y, double width, double height, int series)
{
    ump_text_add(svg, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"", x, y, width,
                 height);
    paint(svg, series);
    int pair = series / 2 % 4;
    if (pair)
        ump_text_add(svg,
                     "<path d=\"M%.1f %.1fv%.1f\" stroke=\"%s\" stroke-width=\"%.1f\" "
                     "stroke-dasharray=\"0 %d 1.5 0\"/>\n",
                     x + width / 2, y, height, series % 2 ? "#444" : "#fff", width, 8 - 2 * pair);
}

static void draw_mark(ump_text *svg, double x, double y, int series)
{
    ump_text_add(svg, "<path d=\"M%.1f %.1f%s\"", x, y, marks[series % UMP_LENGTH(marks)]);
    paint(svg, series);
}

static void draw_whisker(ump_text *svg, double x, scale range, const double interval[2],
                         const char *colour)
{
    ump_text_add(svg, "<path d=\"M%.1f %.1fh6m-3 0V%.1fm-3 0h6\" fill=\"none\" stroke=\"%s\"/>\n",
                 x - 3, y_of(range, interval[0]), y_of(range, interval[1]), colour);
}

static void draw_bars(ump_text *svg, const ump_plot *plot, scale range, const double *x, int series)
{
    int count = plot->series.cell_count;
    double width = fmin(0.8 * (RIGHT - LEFT) / ump_plot_places(plot) / count, 60);
    for (int i = 0; i < ump_plot_places(plot); i++) {
        double value = *ump_plot_value(plot, series, i);
        if (isnan(value) || value == 0)
            continue;
        draw_bar(svg, x[i] + (series - count / 2.0) * width, y_of(range, fmax(value, 0)),
                 fmax(width - 1.5, 0.5), fabs(y_of(range, value) - y_of(range, 0)), series);
    }
    for (int i = 0; plot->has_intervals && i < ump_plot_places(plot); i++)
        draw_whisker(svg, x[i] + (series + 0.5 - count / 2.0) * width - 0.75, range,
                     ump_plot_interval(plot, series, i), "#1a1a1a");
}

static void stroke(ump_text *svg, int series)
{
    ump_text_add(svg,
                 "\" fill=\"none\" stroke=\"%s\" stroke-width=\"2.2\" stroke-dasharray=\"%s\"/>\n",
                 colours[series % UMP_LENGTH(colours)], dashes[series % UMP_LENGTH(dashes)]);
}

static void draw_curve(ump_text *svg, const ump_plot *plot, scale range, const double *x,
                       int series)
{
    const double *values = ump_plot_value(plot, series, 0);
    ump_text_put(svg, "<path d=\"");
    for (int i = 0; i < ump_plot_places(plot); i++)
        if (!isnan(values[i]))
            ump_text_add(svg, "%s%.1f %.1f", i && !isnan(values[i - 1]) ? "L" : "M", x[i],
                         y_of(range, values[i]));
    stroke(svg, series);
    for (int i = 0; i < ump_plot_places(plot) && ump_plot_places(plot) <= MOST_MARKED; i++)
        if (!isnan(values[i]))
            draw_mark(svg, x[i], y_of(range, values[i]), series);
    for (int i = 0; plot->has_intervals && i < ump_plot_places(plot); i++)
        draw_whisker(svg, x[i], range, ump_plot_interval(plot, series, i),
                     colours[series % UMP_LENGTH(colours)]);
}

static bool has_values(const ump_plot *plot, int series)
{
    for (int i = 0; i < ump_plot_places(plot); i++)
        if (!isnan(*ump_plot_value(plot, series, i)))
            return true;
    return false;
}

static int draw_key(ump_text *svg, const ump_plot *plot, ump_plot_kind kind, int y)
{
    enum { SAMPLE = 44, TEXT = LEFT + SAMPLE + 8 };
    for (int series = 0; plot->series.cell_count > 1 && series < plot->series.cell_count;
         series++) {
        if (!has_values(plot, series))
            continue;
        y += LINE;
        if (kind == UMP_CURVES) {
            ump_text_add(svg, "<path d=\"M%d %dh%d", LEFT, y - 4, SAMPLE);
            stroke(svg, series);
            draw_mark(svg, LEFT + SAMPLE / 2.0, y - 4, series);
        } else {
            draw_bar(svg, LEFT, y - 12, SAMPLE, 15, series);
        }
        short_label(svg, TEXT, y, "", ump_grid_at(&plot->series, 0, series),
                    (WIDTH - TEXT) / LETTER);
    }
    return y;
}

/* From white to blue, or to orange below zero. Darker is always larger. */
static void draw_cell(ump_text *svg, double x, double y, double width, double height, double share)
{
    static const int ends[2][3] = {{0, 84, 147}, {179, 88, 6}};
    const int *end = ends[share < 0];
    ump_text_add(svg, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"#", x, y,
                 width + 0.3, height + 0.3);
    for (int i = 0; i < 3; i++)
        ump_text_add(svg, "%02x", (unsigned)lround(247 + (end[i] - 247) * fmin(fabs(share), 1)));
    ump_text_put(svg, "\"/>\n");
}

static int draw_heat_key(ump_text *svg, const ump_plot *plot, double most, int y)
{
    enum { STEPS = 5, STEP_WIDTH = 66 };
    for (int i = 0; i < STEPS; i++) {
        double share = plot->differences ? 2.0 * i / (STEPS - 1) - 1 : (double)i / (STEPS - 1);
        draw_cell(svg, LEFT + i * STEP_WIDTH, y + 12, STEP_WIDTH, 12, share);
        number_label(svg, plot, LEFT + (i + 0.5) * STEP_WIDTH, y + 40, "text-anchor=\"middle\"",
                     share * most);
    }
    label(svg, LEFT + STEPS * STEP_WIDTH + 10, y + 23, "", plot->y_label);
    return y + 40;
}

static int draw_heat_map(ump_text *svg, const ump_plot *plot, double *x)
{
    int rows = plot->series.cell_count;
    double left = ump_max(LEFT, widest(&plot->series) + 2 * LINE);
    double width = (RIGHT - left) / ump_plot_places(plot);
    double height = (double)(BOTTOM - TOP) / rows;
    double most = 0;
    for (int i = 0; i < rows * ump_plot_places(plot); i++)
        most = fmax(most, fabs(plot->values[i]));
    most = most < 1e-9 ? 1 : most;
    find_places(plot, false, left, x);
    for (int row = 0; row < rows; row++) {
        double y = BOTTOM - (row + 1) * height;
        if (row % (int)ceil(15 / height) == 0)
            short_label(svg, left - 6, y + height / 2 + 4, "text-anchor=\"end\"",
                        ump_grid_at(&plot->series, 0, row), LONGEST_LABEL);
        for (int i = 0; i < ump_plot_places(plot); i++) {
            double value = *ump_plot_value(plot, row, i);
            if (!isnan(value))
                draw_cell(svg, x[i] - width / 2, y, width, height, value / most);
            if (!isnan(value) && width > 46 && height > 15)
                cell_label(svg, plot, x[i], y + height / 2 + 4, fabs(value) > 0.76 * most, value);
        }
    }
    side_label(svg, plot->series_label);
    return draw_heat_key(svg, plot, most, draw_places(svg, plot, x));
}

/* Returns the height reached. */
static int draw(ump_text *svg, const ump_plot *plot, ump_plot_kind kind, double *x)
{
    if (kind == UMP_HEAT_MAP)
        return draw_heat_map(svg, plot, x);
    scale range = scale_for(plot);
    find_places(plot, kind == UMP_CURVES, LEFT, x);
    draw_axis(svg, plot, range);
    for (int series = 0; series < plot->series.cell_count; series++)
        (kind == UMP_CURVES ? draw_curve : draw_bars)(svg, plot, range, x, series);
    return draw_key(svg, plot, kind, draw_places(svg, plot, x));
}

void ump_html_plot(ump_text *html, ump_plot *plot, ump_plot_kind kind)
{
    double *x = calloc((size_t)ump_plot_places(plot) + 1, sizeof *x);
    if (!x || !plot->values || plot->places.text.failed || plot->series.text.failed) {
        html->failed = true;
    } else if (ump_plot_places(plot) && plot->series.cell_count) {
        ump_text svg = {0};
        int height = draw(&svg, plot, kind, x) + LINE / 2;
        ump_text_put(html, "<figure>\n");
        ump_html_element(html, "figcaption", "%s", plot->title);
        ump_text_add(html, "<svg viewBox=\"0 0 %d %d\" role=\"img\">\n", WIDTH, height);
        ump_html_element(html, "title", "%s", plot->title);
        ump_text_put(html, ump_text_string(&svg));
        ump_text_put(html, "</svg>\n</figure>\n");
        ump_text_release(&svg, html);
    }
    free(x);
    free(plot->values);
    ump_grid_free(&plot->places);
    ump_grid_free(&plot->series);
}
