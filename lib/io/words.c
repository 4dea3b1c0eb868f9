#include "io/words.h"

#include "base/utf8.h"

#include <stddef.h>

bool ump_is_letter(char character)
{
    return (ump_lower(character) >= 'a' && ump_lower(character) <= 'z') ||
           (unsigned char)character > 0x7F;
}

/* The end of the word, if it is one of these, or NULL. */
static const char *after_word(const char *start, const char *const *words)
{
    for (; *words; words++) {
        const char *at = start;
        if (ump_skip_word(&at, *words) && !ump_is_letter(*at))
            return at;
    }
    return NULL;
}

const char *ump_find_word(const char *text, const char *const *words)
{
    for (const char *at = text; *at; at++)
        if (ump_is_letter(*at) && (at == text || !ump_is_letter(at[-1])) && after_word(at, words))
            return at;
    return NULL;
}

#define TOTALS \
    "total", "totals", "subtotal", "subtotals", "sum", "summe", "gesamt", "totale", "totaal"

ump_total ump_names_total(const char *name)
{
    static const char *const totals[] = {TOTALS, NULL};
    static const char *const of_a_total[] = {TOTALS, "grand", "sub", "overall", NULL};
    if (!ump_find_word(name, totals))
        return UMP_NO_TOTAL;
    for (const char *at = name; *at;) {
        at = ump_is_letter(*at) || ump_is_digit(*at) ? after_word(at, of_a_total) : at + 1;
        if (!at)
            return UMP_MAY_BE_TOTAL;
    }
    return UMP_BARE_TOTAL;
}
