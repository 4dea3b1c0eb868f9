/* Reads what a row or a column covers: "3", "1-2", "9+", "0 or less", "3:1". */
#include "chart/chart.h"

#include "base/number.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

enum { FARTHEST_ROLL = 1000 };

/* Dates from 2000 to 2064, as a spreadsheet stores them. */
enum { FIRST_SERIAL_DATE = 36526, LAST_SERIAL_DATE = 60000 };

enum reach { EXACT, OR_LESS, OR_MORE, UNDER, OVER };

struct mark {
    const char *text;
    enum reach reach;
};

/* Longer spellings come first, since the first match wins. */
static const struct mark prefixes[] = {{"<=", OR_LESS},    {"≤", OR_LESS},   {"=<", OR_LESS},
                                       {"up to", OR_LESS}, {">=", OR_MORE},  {"≥", OR_MORE},
                                       {"<", UNDER},       {"under", UNDER}, {"less than", UNDER},
                                       {">", OVER},        {"over", OVER},   {"more than", OVER}};
static const struct mark suffixes[] = {
    {"or less", OR_LESS},  {"or fewer", OR_LESS}, {"or lower", OR_LESS},  {"or below", OR_LESS},
    {"-", OR_LESS},        {"or more", OR_MORE},  {"or higher", OR_MORE}, {"or greater", OR_MORE},
    {"or above", OR_MORE}, {"and up", OR_MORE},   {"+", OR_MORE}};

static enum reach scan_mark(const char **text, const struct mark *marks, int count)
{
    for (int i = 0; i < count; i++)
        if (ump_skip_word(text, marks[i].text))
            return marks[i].reach;
    return EXACT;
}

typedef bool scan_fn(const char **text, ump_span *span);

/* `step` is how far beyond its figure "over" or "under" starts. */
static bool parse_span(const char *text, scan_fn *scan, double step, ump_span *span)
{
    span->label = text;
    enum reach reach = scan_mark(&text, prefixes, UMP_LENGTH(prefixes));
    if (!scan(&text, span))
        return false;
    if (reach == EXACT)
        reach = scan_mark(&text, suffixes, UMP_LENGTH(suffixes));
    span->high -= reach == UNDER ? step : 0;
    span->low += reach == OVER ? step : 0;
    if (reach == OR_LESS || reach == UNDER)
        span->low = -INFINITY;
    if (reach == OR_MORE || reach == OVER)
        span->high = INFINITY;
    return !*ump_skip_spaces(text) && span->low <= span->high;
}

static bool scan_range(const char **text, ump_span *span)
{
    ump_number number;
    if (!ump_scan_number(text, &number))
        return false;
    span->low = span->high = number.value;
    const char *rest = *text;
    if ((ump_skip_word(&rest, "-") || ump_skip_word(&rest, "to") || ump_skip_word(&rest, "..")) &&
        ump_scan_number(&rest, &number)) {
        span->high = number.value;
        *text = rest;
    }
    return true;
}

/* Differences in either order, each with its sign: "-3,-2", "+1/+2" or "-1 to -2". */
static bool scan_band(const char **text, ump_span *span)
{
    static const char *const joints[] = {",", "/", "to", "or", "&", ""};
    const char *at = *text;
    ump_number first;
    ump_number second;
    if (ump_skip_word(&at, "±") && ump_skip_word(&at, "0")) {
        span->low = span->high = 0;
        *text = at;
        return true;
    }
    at = *text;
    if (!ump_scan_number(&at, &first) || (!first.has_sign && first.value != 0))
        return scan_range(text, span);
    for (int i = 0; i < UMP_LENGTH(joints); i++) {
        const char *rest = at;
        /* With no joint, "0-2" is a range. */
        if (ump_skip_word(&rest, joints[i]) && (*joints[i] || (*at == ' ' && first.has_sign)) &&
            ump_scan_number(&rest, &second) && second.has_sign &&
            (*joints[i] || first.value * second.value > 0)) {
            span->low = fmin(first.value, second.value);
            span->high = fmax(first.value, second.value);
            *text = rest;
            return true;
        }
    }
    return scan_range(text, span);
}

static bool scan_digits(const char **text, double *value)
{
    const char *start = *text = ump_skip_spaces(*text);
    for (*value = 0; ump_is_digit(**text); ++*text)
        *value = *value * 10 + (**text - '0');
    return *text > start;
}

bool ump_parse_pair(const char *text, ump_span *span)
{
    double sign = ump_skip_word(&text, "+") ? 1 : -ump_skip_word(&text, "-");
    double first;
    double second;
    if (sign == 0 || !scan_digits(&text, &first) ||
        !(ump_skip_word(&text, ",") || ump_skip_word(&text, "/")) || !scan_digits(&text, &second) ||
        *text || first == 0 || second == 0 || (sign > 0 && second <= first))
        return false;
    span->low = fmin(sign * first, sign * second);
    span->high = fmax(sign * first, sign * second);
    return true;
}

/* Rolls that follow one another: "1,2,3" or "5 or 6". */
static bool scan_run(const char **text, ump_span *span)
{
    const char *at = *text;
    double next;
    if (!scan_digits(&at, &span->low))
        return false;
    span->high = span->low;
    for (const char *rest = at;
         (ump_skip_word(&rest, ",") || ump_skip_word(&rest, "or") || ump_skip_word(&rest, "&")) &&
         scan_digits(&rest, &next) && next == span->high + 1;
         at = rest)
        span->high = next;
    if (span->high > span->low)
        *text = at;
    return span->high > span->low;
}

/* Percentile dice read 00 as 100 at the end of a range. */
static bool scan_rolls(const char **text, ump_span *span)
{
    if (scan_run(text, span))
        return true;
    if (!scan_range(text, span))
        return false;
    if (span->low > 0 && span->high == 0 && (*text)[-2] == '0')
        span->high = 100;
    return true;
}

static bool scan_percentage(const char **text, ump_span *span)
{
    const char *at = *text;
    if (!scan_range(&at, span) || !ump_skip_word(&at, "%") || span->low < 0)
        return false;
    span->low /= 100;
    span->high /= 100;
    *text = at;
    return true;
}

static bool scan_odds(const char **text, ump_span *span)
{
    if (scan_percentage(text, span))
        return true;
    const char *start = *text;
    ump_number attack;
    ump_number defence = {.value = 1};
    if (!ump_scan_number(text, &attack))
        return false;
    if (ump_skip_word(text, ":") || ump_skip_word(text, "-") || ump_skip_word(text, "to") ||
        (!attack.has_sign && ump_skip_word(text, "/"))) {
        if (!ump_scan_number(text, &defence))
            return false;
    } else if (!memchr(start, '/', (size_t)(*text - start))) { /* 3/2 was read as one number */
        return false;
    }
    if (attack.value <= 0 || defence.value <= 0)
        return false;
    /* A spreadsheet gives 3:1 back as a time, such as 03:01:00 AM. */
    ump_skip_word(text, ":00");
    ump_skip_word(text, attack.value >= 12 ? "pm" : "am");
    span->low = span->high = attack.value / defence.value;
    return isfinite(span->low);
}

static bool is_roll(double end)
{
    return isinf(end) || (end == floor(end) && fabs(end) <= FARTHEST_ROLL);
}

bool ump_parse_rolls(const char *text, ump_span *span)
{
    return parse_span(text, scan_rolls, 1, span) && is_roll(span->low) && is_roll(span->high) &&
           (isfinite(span->low) || isfinite(span->high));
}

bool ump_parse_band(const char *text, ump_span *span)
{
    return parse_span(text, scan_band, 1e-6, span);
}

bool ump_parse_odds(const char *text, ump_span *span)
{
    return parse_span(text, scan_odds, 1e-6, span);
}

bool ump_is_serial_date(const char *text)
{
    ump_number number;
    return ump_scan_number(&text, &number) && !*text && number.whole &&
           number.value >= FIRST_SERIAL_DATE && number.value <= LAST_SERIAL_DATE;
}

bool ump_is_serial_time(const char *text)
{
    return text[0] == '0' && (text[1] == '.' || text[1] == ',') &&
           strspn(text + 2, "0123456789") > 4;
}
