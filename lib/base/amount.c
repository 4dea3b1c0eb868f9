#include "base/amount.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/utf8.h"

#include <math.h>
#include <stdio.h>

/* A kind stands above its count, and the count of dice above a byte each for sides and addition. */
enum { KIND = 1 << 24, BYTE = 1 << 8, MOST_DICE = 20, MOST_SIDES = 100, MOST_ADDED = 100 };

static int pack(ump_amount_kind kind, int count)
{
    return -((int)kind * KIND + count);
}

ump_amount ump_unpack_amount(int value)
{
    if (!ump_given(value) || value > -KIND)
        return (ump_amount){.count = value};
    ump_amount amount = {.kind = -value / KIND, .count = -value % KIND};
    if (amount.kind == UMP_OF_DICE) {
        amount.added = amount.count % BYTE - MOST_ADDED;
        amount.sides = amount.count / BYTE % BYTE;
        amount.count /= BYTE * BYTE;
    }
    return amount;
}

static bool scan_whole(const char **text, int least, int most, int *value)
{
    ump_number number;
    if (!ump_scan_number(text, &number) || !number.whole || number.value < least ||
        number.value > most)
        return false;
    *value = (int)number.value;
    return true;
}

static bool parse_dice(const char *text, int *value)
{
    int count = 1;
    int sides;
    int added = 0;
    if ((ump_is_digit(*text) && !scan_whole(&text, 1, MOST_DICE, &count)) ||
        !ump_skip_word(&text, "d") || !ump_is_digit(*text) ||
        !scan_whole(&text, 2, MOST_SIDES, &sides) || sides == 66)
        return false;
    int sign = ump_skip_word(&text, "+") ? 1 : -ump_skip_word(&text, "-");
    if ((sign && !scan_whole(&text, 0, MOST_ADDED, &added)) || *ump_skip_spaces(text))
        return false;
    *value = pack(UMP_OF_DICE, (count * BYTE + sides) * BYTE + sign * added + MOST_ADDED);
    return true;
}

bool ump_parse_amount(const char *text, ump_amount_kind richest, int *value)
{
    if (richest >= UMP_OF_DICE && parse_dice(text, value))
        return true;
    bool is_decimal = text[strspn(text, "0123456789., ")] == '\0';
    ump_number number;
    if (!ump_scan_number(&text, &number) || number.value <= 0 || number.thousands_mark)
        return false;
    ump_amount_kind kind = ump_skip_word(&text, "%") ? UMP_SHARE : UMP_HALVES;
    double count = number.value * (kind == UMP_SHARE ? 10 : 2);
    /* A bare 1/2 may as well mean half of the strength. */
    bool is_clear = kind == UMP_SHARE || (!number.whole && (is_decimal || number.value > 1));
    if (kind > richest || !is_clear || *ump_skip_spaces(text) ||
        fabs(count - round(count)) > 1e-6 || count < 0.5 ||
        count > (kind == UMP_SHARE ? UMP_WHOLE_SHARE : UMP_MOST_COUNT))
        return false;
    *value = pack(kind, (int)round(count));
    return true;
}

const char *ump_write_amount(int value, char text[UMP_AMOUNT_TEXT])
{
    ump_amount amount = ump_unpack_amount(value);
    int count = amount.count;
    if (amount.kind == UMP_HALVES) {
        (void)snprintf(text, UMP_AMOUNT_TEXT, "%d.5", count / 2);
    } else if (amount.kind == UMP_SHARE) {
        (void)snprintf(text, UMP_AMOUNT_TEXT, count % 10 ? "%d.%d%%" : "%d%.0d%%", count / 10,
                       count % 10);
    } else {
        /* A precision of 0 prints nothing for a 0. */
        (void)snprintf(text, UMP_AMOUNT_TEXT, "%.0dd%d%s%.0d", count > 1 ? count : 0, amount.sides,
                       amount.added > 0 ? "+" : "", amount.added);
    }
    return text;
}
