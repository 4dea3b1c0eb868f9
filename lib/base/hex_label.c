#include "base/hex_label.h"

#include "base/utf8.h"

enum { LETTERS = 26, MOST_LETTERS = 4 }; /* column 99 is UUUU */

/* From 1 for A, or 0 for what is no letter. */
static int letter_at(const char *text)
{
    int lower = ump_lower((unsigned char)*text);
    return lower >= 'a' && lower <= 'z' ? lower - 'a' + 1 : 0;
}

bool ump_starts_as_label(const char *text)
{
    return letter_at(ump_skip_spaces(text)) != 0;
}

/* 0 if no column has these letters. */
static int column_of(ump_hex_labels labels, const char *letters, int count)
{
    int column = 0;
    for (int i = 0; i < count; i++) {
        if (labels == UMP_AA_AB)
            column = column * LETTERS + letter_at(letters + i);
        else if (letter_at(letters + i) == letter_at(letters))
            column = i * LETTERS + letter_at(letters);
        else
            return 0;
    }
    return column;
}

/* -1 unless one or two digits are all that is left. */
static int row_of(const char *text)
{
    int row = 0;
    int digits = 0;
    for (; digits < 2 && ump_is_digit(text[digits]); digits++)
        row = row * 10 + text[digits] - '0';
    return digits && !*ump_skip_spaces(text + digits) ? row : -1;
}

int ump_read_hex_label(const char *text, ump_hex_labels labels, int width, int hexes[2])
{
    text = ump_skip_spaces(text);
    int letters = 0;
    while (letters < MOST_LETTERS && letter_at(text + letters))
        letters++;
    int row = row_of(text + letters);
    int count = 0;
    for (ump_hex_labels style = UMP_AA_BB; row >= 0 && style <= UMP_AA_AB; style++) {
        int column =
            labels == UMP_NUMBERED || labels == style ? column_of(style, text, letters) : 0;
        int hex = column * 100 + row;
        if (column >= 1 && column <= width && !(count && hexes[0] == hex))
            hexes[count++] = hex;
    }
    return count;
}

bool ump_fail_two_hexes(const char *text, const int hexes[2], const char *advice, const char *where,
                        ump_error **error)
{
    return ump_fail(error, UMP_ERROR_VALUE, where,
                    "'%.*s' could be two hexes. Give %04d if the map's columns run AA, BB, CC, or "
                    "%04d if they run AA, AB, AC%s%s",
                    UMP_QUOTED, text, hexes[0], hexes[1], *advice ? ". " : "", advice);
}

void ump_write_hex_column(ump_hex_labels labels, int column, ump_text *text)
{
    if (labels == UMP_NUMBERED) {
        ump_text_add(text, "%02d", column);
        return;
    }
    int rounds = (column - 1) / LETTERS;
    const char letter[] = {(char)('A' + (column - 1) % LETTERS), '\0'};
    if (labels == UMP_AA_AB && rounds)
        ump_text_put(text, (const char[]){(char)('A' + rounds - 1), '\0'});
    for (int i = 0; i <= (labels == UMP_AA_BB ? rounds : 0); i++)
        ump_text_put(text, letter);
}
