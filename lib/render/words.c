/* Paragraphs, headings and numbers as text. */
#include "render/render.h"

#include <math.h>

void ump_print_paragraph(ump_text *words, int indent, ump_text *text)
{
    ump_text_pad(text, indent);
    ump_text_wrap(text, ump_text_string(words), indent, UMP_PAGE_WIDTH);
    ump_text_release(words, text);
}

void ump_write_percent(double p, ump_text *text)
{
    if (p > 0 && p < 0.00005)
        ump_text_put(text, "<0.01%");
    else if (p < 1 - 1e-12 && p >= 0.99995)
        ump_text_put(text, ">99.99%");
    else
        ump_text_add(text, "%.2f%%", 100 * fmax(p, 0));
}

void ump_write_rounded(double value, int digits, ump_text *text)
{
    double size = fabs(value);
    double scale = size > 1e-100 ? pow(10, fmax(digits - 1 - floor(log10(size)), 0)) : 1;
    ump_text_add(text, "%.12g", round(value * scale) / scale);
}

void ump_add_headings(ump_grid *grid, ump_names headings)
{
    for (int i = 0; i < headings.count; i++)
        ump_grid_add(grid, "%s", ump_names_at(headings, i));
}
