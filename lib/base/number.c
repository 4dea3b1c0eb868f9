#include "base/number.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <float.h>
#include <math.h>

static const struct {
    int character, numerator, denominator;
} fraction_signs[] = {{0xBC, 1, 4},   {0xBD, 1, 2},   {0xBE, 3, 4},
                      {0x2153, 1, 3}, {0x2154, 2, 3}, {0x215B, 1, 8},
                      {0x215C, 3, 8}, {0x215D, 5, 8}, {0x215E, 7, 8}};

/* Returns how many digits there were. */
static int scan_digits(const char **text, double *value)
{
    int count = 0;
    for (*value = 0; ump_is_digit(**text); ++*text, count++)
        *value = *value * 10 + (**text - '0');
    return count;
}

static bool scan_fraction(const char **text, double *value)
{
    const char *at = *text;
    int character = ump_utf8_next(&at);
    for (int i = 0; i < UMP_LENGTH(fraction_signs); i++) {
        if (character == fraction_signs[i].character) {
            *value = (double)fraction_signs[i].numerator / fraction_signs[i].denominator;
            *text = at;
            return true;
        }
    }
    at = *text;
    double numerator;
    double denominator;
    if (!scan_digits(&at, &numerator) || *at++ != '/' || !scan_digits(&at, &denominator) ||
        denominator == 0 || isinf(denominator))
        return false;
    *value = numerator / denominator;
    *text = at;
    return true;
}

/* Only with a sign, as programs and spreadsheets write it: "1e2" may be a slip or a name. */
static void scan_exponent(const char **text, ump_number *number)
{
    const char *at = *text;
    if (ump_lower(at[0]) != 'e' || (at[1] != '+' && at[1] != '-') || !ump_is_digit(at[2]))
        return;
    double power;
    *text += 2;
    scan_digits(text, &power);
    double scale = pow(10, fmin(power, DBL_MAX_10_EXP));
    number->value = at[1] == '+' ? number->value * scale : number->value / scale;
    number->thousands_mark = '\0';
}

static bool scan_unsigned(const char **text, ump_number *number)
{
    if (scan_fraction(text, &number->value))
        return true;
    int digits = scan_digits(text, &number->value);
    char mark = **text;
    if ((mark == '.' || mark == ',') && ump_is_digit((*text)[1])) {
        bool may_be_thousands = number->value > 0 && digits <= 3;
        double place = 1;
        int decimals = 0;
        for (++*text; ump_is_digit(**text); ++*text, decimals++) {
            place /= 10;
            number->value += place * (**text - '0');
        }
        if (may_be_thousands && decimals == 3)
            number->thousands_mark = mark;
        scan_exponent(text, number);
        return true;
    }
    const char *rest = ump_skip_spaces(*text);
    double part;
    if (digits && scan_fraction(&rest, &part)) {
        number->value += part;
        *text = rest;
    } else if (digits) {
        scan_exponent(text, number);
    }
    return digits > 0;
}

bool ump_scan_number(const char **text, ump_number *number)
{
    const char *at = ump_skip_spaces(*text);
    bool negative = ump_skip_word(&at, "-");
    *number = (ump_number){.has_sign = negative || ump_skip_word(&at, "+")};
    if (!scan_unsigned(&at, number))
        return false;
    number->whole = number->value == floor(number->value);
    if (negative)
        number->value = -number->value;
    *text = at;
    return true;
}
