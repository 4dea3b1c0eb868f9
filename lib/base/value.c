#include "base/value.h"

#include "base/hex_label.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"

#include <math.h>

const char *const ump_type_names[UMP_TYPES] = {"count",  "modifier", "flag", "distance",
                                               "number", "faces",    "hex",  "choice"};

/* Longer spellings come first, since the first match wins. */
static const struct {
    const char *mark;
    double per_inch;
} distance_units[] = {{"inches", 1}, {"inch", 1}, {"ins", 1},   {"in", 1},
                      {"\"", 1},     {"”", 1},    {"“", 1},     {"″", 1},
                      {"''", 1},     {"’’", 1},   {"cm", 2.54}, {"mm", 25.4}};

static const ump_option flag_words[] = {
    {"yes", "", 1}, {"no", "", 0}, {"true", "", 1}, {"false", "", 0}, {"on", "", 1},
    {"off", "", 0}, {"y", "", 1},  {"n", "", 0},    {"1", "", 1},     {"0", "", 0}};

void ump_spec_write(const ump_spec *spec, ump_text *text)
{
    double min = ump_value_number(spec, spec->min);
    double max = ump_value_number(spec, spec->max);
    switch (spec->type) {
    case UMP_FLAG:
        ump_text_put(text, "yes or no");
        return;
    case UMP_FACES:
        ump_text_put(text, "faces of a die, such as 3-4 or 1+6");
        return;
    case UMP_HEX:
        ump_text_put(text, "a hex, column then row, such as 0203 or B3");
        return;
    case UMP_CHOICE:
        ump_text_put(text, "one of: ");
        ump_names_list(ump_spec_options(spec), text);
        return;
    case UMP_DISTANCE:
        ump_text_add(text, "a distance from %g to %g inches, such as 7.5, 7 1/2 or 19cm", min, max);
        return;
    default:
        ump_text_add(text, "a %snumber from %g to %g", spec->type == UMP_NUMBER ? "" : "whole ",
                     min, max);
        for (int i = 0; i < spec->option_count; i++)
            ump_text_add(text, ", or %s", spec->options[i].name);
        if (spec->amounts)
            ump_text_put(text, ", or dice such as d3 or 2d6-1");
        if (spec->amounts == UMP_SHARE)
            ump_text_put(text, ", or halves of a point such as 0.5, or a share such as 50%");
    }
}

static bool refuse(const ump_spec *spec, const char *given, const char *cause, const char *where,
                   ump_error **error)
{
    if (!error)
        return false;
    ump_text valid = {0};
    ump_spec_write(spec, &valid);
    if (*given)
        ump_fail(error, UMP_ERROR_VALUE, where, "'%.*s' %s. Give %s", UMP_QUOTED, given, cause,
                 ump_text_string(&valid));
    else
        ump_fail(error, UMP_ERROR_VALUE, where, "has no value. Give %s", ump_text_string(&valid));
    ump_text_end(&valid, error);
    return false;
}

/* Returns what is wrong with the number, or NULL once it is stored. */
static const char *store(const ump_spec *spec, double number, int *value)
{
    int scale = ump_spec_scale(spec);
    double scaled = number * scale;
    /* What is finer than the scale rounds up, so that "just beyond 7" stays beyond it. */
    if (scale > 1)
        scaled = ceil(scaled - 1e-3);
    if (isnan(scaled))
        return "is not a number";
    if (scaled < spec->min)
        return scaled < 0 && spec->min >= 0 ? "is negative" : "is too small";
    if (scaled > spec->max)
        return "is too large";
    if ((int)scaled != scaled)
        return "is not a whole number";
    *value = (int)scaled;
    return NULL;
}

bool ump_value_convert(const ump_spec *spec, double number, int *value, const char *where,
                       ump_error **error)
{
    const char *cause = store(spec, number, value);
    if (!cause)
        return true;
    ump_text given = {0};
    ump_text_add(&given, "%g", number);
    refuse(spec, ump_text_string(&given), cause, where, error);
    ump_text_end(&given, error);
    return false;
}

static const char *parse_number(const ump_spec *spec, const char *text, int *value)
{
    ump_number number;
    if (!ump_scan_number(&text, &number))
        return "is not a number";
    for (int i = 0; spec->type == UMP_DISTANCE && i < UMP_LENGTH(distance_units); i++) {
        if (ump_skip_word(&text, distance_units[i].mark)) {
            number.value /= distance_units[i].per_inch;
            break;
        }
    }
    if (*ump_skip_spaces(text))
        return spec->type == UMP_DISTANCE ? "is not a distance" : "is not a number";
    bool decimals =
        spec->type == UMP_DISTANCE || (spec->type == UMP_NUMBER && number.thousands_mark == '.');
    if (number.thousands_mark && !decimals)
        return "could mean thousands or a fraction";
    return store(spec, number.value, value);
}

static bool scan_face(const char **text, int *face)
{
    *text = ump_skip_spaces(*text);
    *face = **text - '0';
    return *face >= 1 && *face <= 6 && !ump_is_digit(*++*text);
}

static const char *parse_faces(const char *text, int *value)
{
    int faces = 0;
    do {
        int low;
        if (!scan_face(&text, &low))
            return "is not a set of faces";
        int high = low;
        if (ump_skip_word(&text, "-") && (!scan_face(&text, &high) || high < low))
            return "is not a set of faces";
        if (low == high && ump_same_name(text, "+")) {
            high = 6;
            text++;
        }
        faces |= (2 << high) - (1 << low);
    } while (ump_skip_word(&text, "+") || ump_skip_word(&text, ","));
    if (*ump_skip_spaces(text))
        return "is not a set of faces";
    *value = faces;
    return NULL;
}

static bool parse_label(const ump_spec *spec, const char *text, int *value, const char *where,
                        ump_error **error)
{
    int hexes[2];
    int count = ump_read_hex_label(text, UMP_NUMBERED, UMP_LAST_HEX_COLUMN, hexes);
    if (count == 2)
        return ump_fail_two_hexes(text, hexes, "", where, error);
    const char *cause = count ? store(spec, hexes[0], value) : "is not a hex";
    return !cause || refuse(spec, text, cause, where, error);
}

bool ump_value_parse(const ump_spec *spec, const char *text, int *value, const char *where,
                     ump_error **error)
{
    text = ump_skip_spaces(text);
    bool is_flag = spec->type == UMP_FLAG;
    const ump_option *words = is_flag ? flag_words : spec->options;
    ump_names names = UMP_NAMES(words, is_flag ? UMP_LENGTH(flag_words) : spec->option_count);
    int word = ump_names_find(names, text);
    if (word >= 0) {
        *value = words[word].value;
        return true;
    }
    if (spec->may_be_empty && (!*text || ump_same_name(text, "-") || ump_same_name(text, "none"))) {
        *value = UMP_UNSET;
        return true;
    }
    if (spec->amounts && ump_parse_amount(text, spec->amounts, value))
        return true;
    if (spec->type == UMP_CHOICE && *text)
        return ump_fail_unknown(error, UMP_ERROR_VALUE, where, "value", text, names);
    if (spec->type == UMP_HEX && ump_starts_as_label(text))
        return parse_label(spec, text, value, where, error);

    const char *cause = "is neither";
    if (spec->type == UMP_FACES)
        cause = parse_faces(text, value);
    else if (!is_flag && spec->type != UMP_CHOICE)
        cause = parse_number(spec, text, value);
    return !cause || refuse(spec, text, cause, where, error);
}

const char *ump_value_word(const ump_spec *spec, int value)
{
    if (spec->type == UMP_CHOICE)
        return value >= 0 && value < spec->option_count ? spec->options[value].name : NULL;
    for (int i = 0; i < spec->option_count; i++)
        if (spec->options[i].value == value)
            return spec->options[i].name;
    return NULL;
}

const char *ump_write_faces(int faces, char text[UMP_FACES_TEXT])
{
    char *at = text;
    for (int face = 1; face <= 6; face++) {
        bool continues = ump_has_face(faces, face - 1);
        if (!ump_has_face(faces, face) || (continues && ump_has_face(faces, face + 1)))
            continue;
        if (at > text)
            *at++ = continues ? '-' : '+';
        *at++ = (char)('0' + face);
    }
    *at = '\0';
    return text;
}

void ump_value_write(const ump_spec *spec, int value, ump_text *text)
{
    char faces[UMP_FACES_TEXT];
    const char *word = ump_given(value) ? ump_value_word(spec, value) : "none";
    char amount[UMP_AMOUNT_TEXT];
    if (word || ump_is_amount(spec, value))
        ump_text_add(text, "%s", word ? word : ump_write_amount(value, amount));
    else if (spec->type == UMP_FLAG)
        ump_text_put(text, value ? "yes" : "no");
    else if (spec->type == UMP_FACES)
        ump_text_put(text, ump_write_faces(value, faces));
    else if (spec->type == UMP_HEX)
        ump_text_add(text, "%04d", value);
    else
        ump_text_add(text, "%.13g", ump_value_number(spec, value));
}

ump_basis ump_basis_weakest(unsigned basis)
{
    if (basis & UMP_HOUSE)
        return UMP_HOUSE;
    if (basis & UMP_USER)
        return UMP_USER;
    return basis & UMP_READING ? UMP_READING : UMP_PRINTED;
}

const char *ump_basis_name(unsigned basis)
{
    static const char *const names[] = {[UMP_PRINTED] = "printed",
                                        [UMP_READING] = "reading",
                                        [UMP_HOUSE] = "house",
                                        [UMP_USER] = "user"};
    return names[ump_basis_weakest(basis)];
}

void ump_write_basis(unsigned basis, ump_text *text)
{
    for (unsigned bit = UMP_PRINTED; bit <= UMP_USER; bit <<= 1)
        if (basis & bit)
            ump_text_add(text, "%s%s", basis & (bit - 1) ? " " : "", ump_basis_name(bit));
}

void ump_write_label(const ump_spec *spec, ump_text *text)
{
    int start = text->length;
    ump_text_add(text, "%s", spec->name);
    for (int at = start; at < text->length; at++)
        if (text->bytes[at] == '_')
            text->bytes[at] = ' ';
    ump_text_capitalize(text, start);
    if (*spec->unit)
        ump_text_add(text, " (%s)", spec->unit);
}
