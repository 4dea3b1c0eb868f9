/* Pages that need no other file, and the SVG plots in them. */
#ifndef UMP_RENDER_HTML_H
#define UMP_RENDER_HTML_H

#include "base/grid.h"
#include "io/json.h"

/* Appends text, which stays text. */
void ump_html_text(ump_text *html, const char *text);

/* Appends an element that holds text. `tag` may go on with attributes. */
void ump_html_element(ump_text *html, const char *tag, const char *format, ...) UMP_PRINTF(3);

/* `style` is added to the page's own. */
void ump_html_open(ump_text *html, const char *title, const char *style);
void ump_html_close(ump_text *html);

/* Appends a grid as a table whose first row and column are headings, and frees it. */
void ump_html_table(ump_text *html, ump_grid *grid);

/* Values against labelled places along the bottom, for each of several series. */
typedef struct ump_plot {
    const char *title, *x_label, *y_label;
    const char *series_label; /* in a heat map, where the series are its rows */
    ump_grid places;          /* one row */
    ump_grid series;          /* one row */
    double *values;           /* series by series; NaN for none */
    bool chances;             /* shown as percentages */
    bool differences;         /* in a heat map, coloured both ways from zero */
    bool has_intervals;       /* each value has one, and it is drawn as a whisker */
} ump_plot;

/* Makes room for the values once the places and series are listed. They start as NaN. */
bool ump_plot_start(ump_plot *plot);

static inline int ump_plot_places(const ump_plot *plot)
{
    return plot->places.cell_count;
}

static inline double *ump_plot_value(const ump_plot *plot, int series, int place)
{
    return &plot->values[series * ump_plot_places(plot) + place];
}

/* Its low end and then its high end. */
static inline double *ump_plot_interval(const ump_plot *plot, int series, int place)
{
    int places = ump_plot_places(plot);
    return &plot->values[plot->series.cell_count * places + 2 * (series * places + place)];
}

typedef enum ump_plot_kind { UMP_BARS, UMP_CURVES, UMP_HEAT_MAP } ump_plot_kind;

/* Appends the plot as a figure, and frees it. */
void ump_html_plot(ump_text *html, ump_plot *plot, ump_plot_kind kind);

/* Appends a plot of one field's distribution under each of several summaries, made in full. */
void ump_plot_summaries(json_t *summaries, json_t *names, const char *field, const char *label,
                        ump_text *text);

#endif
