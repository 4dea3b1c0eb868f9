#include "render/html.h"

#include "base/utf8.h"

#include <string.h>

static const char page_style[] =
    "body{font:16px/1.45 system-ui,sans-serif;color:#1a1a1a;background:#fff;max-width:46rem;"
    "margin:2rem auto;padding:0 1rem}"
    "h1{font-size:1.4rem;overflow-wrap:anywhere}h2{font-size:1.1rem;margin:1.8rem 0 .5rem}"
    "table{border-collapse:collapse;margin:.6rem 0;font-variant-numeric:tabular-nums}"
    "table{font-size:.9rem}"
    "th,td{padding:.2rem .7rem;border-bottom:1px solid #ccc;text-align:left;vertical-align:top}"
    "thead th{border-bottom:2px solid #555}tbody th{font-weight:normal}.wide{overflow-x:auto}"
    "code span{white-space:nowrap}"
    "code{font-size:.85rem;overflow-wrap:anywhere}figure{margin:1.2rem 0}"
    "figcaption{font-weight:600}svg{width:100%;height:auto;font:13px system-ui,sans-serif}"
    "thead td{border-bottom:2px solid #555}summary{color:#555}p{overflow-wrap:anywhere}"
    "@media print{body{margin:0 auto;font-size:11pt}figure,section,tr,p{break-inside:avoid}"
    "h2,summary{break-after:avoid}details:not([open]){display:none}"
    ".wide{overflow:visible}table{font-size:9pt}th,td{padding:.15rem .4rem}}";

void ump_html_text(ump_text *html, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    ump_text safe = {0};
    ump_text_add(&safe, "%s", text);
    for (const char *at = ump_text_string(&safe); *at;) {
        const char *start = at;
        int character = ump_utf8_next(&at);
        const char *found = strchr(special, *start);
        if (found)
            ump_text_put(html, entities[found - special]);
        else if (character == 0xFFFE ||
                 character == 0xFFFF) /* XML forbids them, as it does controls */
            ump_text_add(html, "&lt;%X&gt;", (unsigned)character);
        else
            ump_text_write(html, start, (size_t)(at - start));
    }
    ump_text_release(&safe, html);
}

void ump_html_element(ump_text *html, const char *tag, const char *format, ...)
{
    ump_text content = {0};
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&content, format, arguments);
    va_end(arguments);
    ump_text_add(html, "<%s>", tag);
    ump_html_text(html, ump_text_string(&content));
    ump_text_add(html, "</%.*s>\n", (int)strcspn(tag, " "), tag);
    ump_text_release(&content, html);
}

void ump_html_open(ump_text *html, const char *title, const char *style)
{
    ump_text_put(html,
                 "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    ump_html_element(html, "title", "%s", title);
    ump_text_add(html, "<style>%s%s</style>\n</head>\n<body>\n<main>\n", page_style, style);
    ump_html_element(html, "h1", "%s", title);
}

void ump_html_close(ump_text *html)
{
    ump_text_put(html, "</main>\n</body>\n</html>\n");
}

void ump_html_table(ump_text *html, ump_grid *grid)
{
    html->failed |= grid->text.failed;
    ump_text_put(html, "<div class=\"wide\"><table>\n<thead>");
    for (int row = 0; row < grid->row_count; row++) {
        ump_text_put(html, "<tr>");
        for (int column = 0; column < grid->rows[row].count; column++) {
            const char *cell = ump_grid_at(grid, row, column);
            ump_html_element(html, (row == 0 || column == 0) && *cell ? "th" : "td", "%s", cell);
        }
        ump_text_put(html, row == 0 ? "</tr></thead>\n<tbody>" : "</tr>\n");
    }
    ump_text_put(html, "</tbody></table></div>\n");
    ump_grid_free(grid);
}
