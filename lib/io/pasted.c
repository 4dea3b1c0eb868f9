/* Blank lines and indentation are gone by now, so a table is known only by the look of its lines.
 * Each test reads a few lines at most, which keeps the time linear. */
#include "io/pasted.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

/* One more than a sheet may have, so that a wider line is refused. */
enum { MOST_CELLS = UMP_WIDEST_SHEET + 1 };
enum { SHORT_PHRASE = 3 /* words */, LONGEST_CODE = 3 /* bytes, as in NE */ };

/* The least run of spaces that parts two cells. */
typedef enum gap { WORD_GAP = 1, COLUMN_GAP = 2 } gap;

typedef struct cell {
    const char *start, *end;
    int left, right; /* as it is shown, in columns from the start of its line */
} cell;

typedef struct line {
    int count;
    cell cells[MOST_CELLS];
} line;

typedef struct parting {
    const ump_grid *from;
    ump_grid lines; /* each row of `from`, as one cell */
    ump_grid parted;
    bool has_markdown;
    bool has_table;
    bool has_figures; /* in the rows of a table that is not Markdown */
} parting;

/* What a cell looks like. */

static cell whole(const char *text)
{
    return (cell){.start = text, .end = text + strlen(text)};
}

static bool is_capital(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static bool is_letter(char byte)
{
    return (byte >= 'a' && byte <= 'z') || is_capital(byte);
}

static bool is_one_of(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static bool starts_with(cell text, const char *prefix)
{
    size_t length = strlen(prefix);
    return (size_t)(text.end - text.start) >= length && memcmp(text.start, prefix, length) == 0;
}

static bool ends_in(cell text, const char *set)
{
    return text.start < text.end && is_one_of(text.end[-1], set);
}

static bool has_any(cell text, const char *set)
{
    while (text.start < text.end && !is_one_of(*text.start, set))
        text.start++;
    return text.start < text.end;
}

static bool has_digit(cell text)
{
    return has_any(text, "0123456789");
}

static bool has_letter(cell text)
{
    while (text.start < text.end && !is_letter(*text.start))
        text.start++;
    return text.start < text.end;
}

static bool has_part(cell text, const char *part)
{
    while (text.start < text.end && !starts_with(text, part))
        text.start++;
    return text.start < text.end;
}

static bool opens_with_word(cell text, const char *word)
{
    return ump_skip_word(&text.start, word) && !is_letter(*text.start);
}

static bool is_short(cell text)
{
    int words = 1;
    for (const char *at = text.start; at < text.end; at++)
        words += *at == ' ' && at[1] != ' ';
    return words <= SHORT_PHRASE;
}

static bool is_figure(cell text)
{
    return has_digit(text) && !has_letter(text) && !ends_in(text, ".");
}

static bool has_footnote_mark(cell text)
{
    return starts_with(text, "*") || starts_with(text, "†") || starts_with(text, "‡");
}

static bool is_roll(cell text)
{
    if (has_footnote_mark(text) || has_any(text, ":)"))
        return false;
    bool is_range = has_part(text, " or ") || has_part(text, " to ") || has_part(text, " and ");
    return is_figure(text) || (is_range && has_digit(text) && is_short(text));
}

static bool names_dice(cell text)
{
    const char *at = text.start + strspn(text.start, "0123456789");
    return (is_one_of(*at, "dD") && ump_is_digit(at[1])) || opens_with_word(text, "die") ||
           opens_with_word(text, "dice") || opens_with_word(text, "roll");
}

static cell trimmed(cell text)
{
    cell inner = {.start = text.end, .end = text.end};
    for (const char *at = text.start; at < text.end;) {
        const char *start = at;
        if (ump_is_space(ump_utf8_next(&at)))
            continue;
        inner.start = start < inner.start ? start : inner.start;
        inner.end = at;
    }
    return inner;
}

/* Lines, and the cells in them. */

static const char *text_of(const parting *file, int row)
{
    return ump_skip_spaces(ump_grid_at(&file->lines, row, 0));
}

/* The CSV reader took the spaces with the delimiter. A comma between digits had none, and what
 * stands beside a pipe was a tab. */
static const char *lost_delimiter(char before, char after)
{
    if (before == '|' || after == '|')
        return " ";
    return ump_is_digit(before) && ump_is_digit(after) ? "," : ", ";
}

static void rejoin(const ump_grid *from, int row, ump_text *text)
{
    char last = '\0';
    for (int column = 0; column < from->rows[row].count; column++) {
        const char *part = ump_grid_at(from, row, column);
        if (!*part)
            continue;
        ump_text_put(text, last ? lost_delimiter(last, *part) : "");
        ump_text_put(text, part);
        last = part[strlen(part) - 1];
    }
}

static int width_between(const char *start, const char *end)
{
    return ump_utf8_width(start, (int)(end - start));
}

static const char *end_of_cell(const char *at, gap least)
{
    for (;;) {
        const char *next = ump_skip_spaces(at);
        if (!*next || *at == '\t' || width_between(at, next) >= (int)least)
            return at;
        at = next;
        ump_utf8_next(&at);
    }
}

static void split(const char *text, gap least, line *into)
{
    into->count = 0;
    into->cells[0] = into->cells[1] = whole("");
    int column = 0;
    for (const char *at = ump_skip_spaces(text); *at;) {
        const char *end = into->count == MOST_CELLS - 1 ? at + strlen(at) : end_of_cell(at, least);
        const char *next = ump_skip_spaces(end);
        into->cells[into->count++] = (cell){at, end, column, column + width_between(at, end)};
        column += width_between(at, next);
        at = next;
    }
}

static int count_cells(const char *text, gap least)
{
    line cells;
    split(text, least, &cells);
    return cells.count;
}

static int count_figures(const line *row)
{
    int figures = 0;
    for (int i = 1; i < row->count; i++)
        figures += is_figure(row->cells[i]);
    return figures;
}

static bool is_data(const line *row)
{
    return is_roll(row->cells[0]) || count_figures(row);
}

static void start_row(parting *file, int row)
{
    ump_grid_add_row(&file->parted, file->from->rows[row].line);
}

/* Closes up its spaces, so that the cell is not parted again. */
static void put_cell(parting *file, cell text, bool is_markdown)
{
    ump_text *out = ump_grid_open(&file->parted);
    for (const char *at = text.start; at < text.end;) {
        const char *next = ump_skip_spaces(at);
        at += is_markdown && starts_with((cell){.start = at, .end = text.end}, "\\|");
        ump_text_write(out, next > at ? " " : at, 1);
        at = next > at ? next : at + 1;
    }
}

static void put_empty_cells(parting *file, int count)
{
    for (int i = 0; i < count; i++)
        ump_grid_open(&file->parted);
}

static void put_line(parting *file, int row, int indent, const line *cells)
{
    start_row(file, row);
    put_empty_cells(file, indent);
    for (int i = 0; i < cells->count; i++)
        put_cell(file, cells->cells[i], false);
}

/* A line of one cell would be passed over as a footnote, and a short row is good in a legend. But
 * every reader refuses a cell that has no heading. */
static void put_unplaced(parting *file, int row, const line *cells, int width)
{
    start_row(file, row);
    put_cell(file, cells->cells[0], false);
    put_empty_cells(file, width - 1);
    for (int i = 1; i < cells->count; i++)
        put_cell(file, cells->cells[i], false);
}

static void copy_row(const ump_grid *from, int row, ump_grid *to)
{
    ump_grid_add_row(to, from->rows[row].line);
    for (int column = 0; column < from->rows[row].count; column++)
        ump_text_put(ump_grid_open(to), ump_grid_at(from, row, column));
}

/* Whether it is a line such as |---|:-:| or ---- ----. */
static bool is_rule(const char *text)
{
    bool has_dash = false;
    for (int character; (character = ump_utf8_next(&text));) {
        if (ump_is_dash(character) || character == '=' || character == 0x2500)
            has_dash = true;
        else if (!ump_is_space(character) && character != '|' && character != ':' &&
                 character != '+')
            return false;
    }
    return has_dash;
}

/* Whether it is a rule that cannot be a row of `-` results. */
static bool is_long_rule(const char *text)
{
    static const char *const signs[] = {"---", "===", "───", "———", ":-", "-:", "-|-", "--|"};
    for (int i = 0; i < UMP_LENGTH(signs); i++)
        if (strstr(text, signs[i]))
            return is_rule(text);
    return false;
}

/* Markdown. */

static const char *next_pipe(const char *at)
{
    while (*at && *at != '|')
        at += at[0] == '\\' && at[1] == '|' ? 2 : 1;
    return at;
}

static const char *after_pipe(const char *at)
{
    return ump_skip_spaces(at + (*at == '|'));
}

static int count_piped(const char *text)
{
    int count = 0;
    for (const char *at = after_pipe(text); *at; at = after_pipe(next_pipe(at)))
        count++;
    return count;
}

static bool is_boxed(const char *text)
{
    return *text == '|' && ends_in(whole(text), "|") && count_piped(text) > 1;
}

static bool starts_markdown(const parting *file, int row)
{
    const char *text = text_of(file, row);
    const char *below = text_of(file, row + 1);
    return *next_pipe(text) && *next_pipe(below) &&
           (is_rule(below) || (is_boxed(text) && is_boxed(below)));
}

/* A mark that comes again inside, as in **A** or **B**, is not round the whole. */
static cell without_mark(cell text, const char *mark)
{
    int length = (int)strlen(mark);
    if (text.end - text.start <= length + length || !starts_with(text, mark) ||
        memcmp(text.end - length, mark, (size_t)length) != 0)
        return text;
    cell inner = {.start = text.start + length, .end = text.end - length};
    bool is_only_marks = strspn(text.start, mark) >= (size_t)(text.end - text.start);
    return is_only_marks || has_part(inner, mark) ? text : trimmed(inner);
}

static cell without_emphasis(cell text)
{
    return without_mark(without_mark(without_mark(trimmed(text), "**"), "__"), "`");
}

static cell without_title_marks(const char *text)
{
    cell title = whole(text);
    const char *after = text + strspn(text, "#");
    if (after > text && *after == ' ') {
        title.start = after;
        while (ends_in(title, "#") && title.end > after + 1)
            title.end--;
        title.end = ends_in(title, " ") ? title.end : text + strlen(text);
    }
    return without_emphasis(title);
}

static void put_piped(parting *file, int row, bool lacks_corner)
{
    start_row(file, row);
    put_empty_cells(file, lacks_corner);
    for (const char *at = after_pipe(text_of(file, row)); *at; at = after_pipe(next_pipe(at)))
        put_cell(file, without_emphasis((cell){.start = at, .end = next_pipe(at)}), true);
}

/* Each part_ function parts the table that starts at `first`, and returns the row after it. */
static int part_markdown(parting *file, int first)
{
    const char *header = text_of(file, first);
    const char *below = text_of(file, first + 1);
    int width = count_piped(below);
    /* With no outer pipes, the pipe after an empty corner looks like an outer one. */
    put_piped(file, first, *header == '|' && *below != '|' && count_piped(header) == width - 1);
    int row = first + 1 + is_rule(below);
    for (const char *text; *next_pipe(text = text_of(file, row)); row++) {
        bool is_footnote = *below == '|' && *text != '|' && !ends_in(whole(text), "|") &&
                           count_piped(text) < width;
        if (is_footnote || (is_long_rule(text_of(file, row + 1)) && starts_markdown(file, row)))
            break;
        if (!is_long_rule(text))
            put_piped(file, row, false);
    }
    file->has_table = true;
    return row;
}

/* Cells of one word, parted by single spaces. */

static int row_under(const parting *file, int row)
{
    const char *below = text_of(file, row + 1);
    return row + 1 + (is_rule(below) && (is_long_rule(below) || strstr(below, "--")));
}

static bool reads_as_sentence(const char *text)
{
    return has_footnote_mark(whole(text)) || ends_in(whole(text), ".:") || strstr(text, ", ");
}

/* Splits a line into words. True if they are a roll and its results, or a name and its figures. */
static bool split_data(const parting *file, int row, line *words)
{
    split(text_of(file, row), WORD_GAP, words);
    if (words->count < 2 || reads_as_sentence(text_of(file, row)) || names_dice(words->cells[0]))
        return false;
    bool has_only_figures = count_figures(words) > 0;
    for (int i = 1; i < words->count; i++)
        has_only_figures &= !has_letter(words->cells[i]);
    return has_only_figures || is_roll(words->cells[0]);
}

static bool heads_legend(const line *header)
{
    return opens_with_word(header->cells[0], "legend") && has_letter(header->cells[1]) &&
           (header->count > 2 || has_any(header->cells[1], "_"));
}

/* The width of the table of words that starts here, or 0. It takes two rows to tell one from prose.
 */
static int width_in_words(const parting *file, int row)
{
    line header;
    line first;
    line second;
    split(text_of(file, row), WORD_GAP, &header);
    if (header.count < 2 || reads_as_sentence(text_of(file, row)))
        return 0;
    if (heads_legend(&header) && has_any(header.cells[1], "_"))
        return header.count;
    int body = row_under(file, row);
    if (!split_data(file, body, &first) || !split_data(file, body + 1, &second) ||
        first.count != second.count)
        return 0;
    bool lacks_corner = first.count == header.count + 1 && !names_dice(header.cells[0]);
    return first.count == header.count || lacks_corner ? first.count : 0;
}

/* A row with a few words too many is still a row, so that it is refused and not passed over. */
static bool is_row_of_words(const parting *file, int row, int width, line *words)
{
    return split_data(file, row, words) && words->count < width + SHORT_PHRASE;
}

static void put_words(parting *file, int row, const line *words, int width)
{
    if (words->count == width)
        put_line(file, row, 0, words);
    else
        put_unplaced(file, row, words, width);
}

static int part_words(parting *file, int first, int width)
{
    line words;
    split(text_of(file, first), WORD_GAP, &words);
    put_line(file, first, width - words.count, &words);
    bool is_legend = heads_legend(&words);
    int row = row_under(file, first);
    for (; row < file->lines.row_count; row++) {
        if (is_row_of_words(file, row, width, &words)) {
            put_words(file, row, &words, width);
            continue;
        }
        if (reads_as_sentence(text_of(file, row)) || width_in_words(file, row))
            break;
        if (words.count == 1)
            put_line(file, row, 0, &words);
        else if (words.count <= width && (is_legend || is_figure(words.cells[1])))
            put_words(file, row, &words, width);
        else
            break;
    }
    file->has_table = file->has_figures = true;
    return row;
}

/* Cells aligned with spaces. */

typedef enum fit { NO_FIT, LOOSE_FIT, EXACT_FIT } fit;

/* How the first cells are set. If to the right, each line has lost a different indent. */
typedef enum alignment { SET_LEFT, SET_RIGHT, ALIGNMENTS } alignment;

typedef struct placing {
    fit fit;
    int columns[MOST_CELLS];
} placing;

typedef struct aligned_table {
    line guide; /* the header, or the first row if the header has no corner */
    bool is_chart, has_rolls;
    int fits[ALIGNMENTS]; /* summed over its rows */
} aligned_table;

/* Splits a line at its gaps. False if it has none, or only those that follow a sentence. */
static bool split_aligned(const parting *file, int row, line *cells)
{
    const char *text = text_of(file, row);
    split(text, COLUMN_GAP, cells);
    if (cells->count < 2 || is_long_rule(text) || has_footnote_mark(cells->cells[0]) ||
        starts_markdown(file, row))
        return false;
    cell first = cells->cells[0];
    bool is_wordy = ends_in(whole(text), ".") || !is_short(first) || !is_short(cells->cells[1]);
    return !(ends_in(first, ".:!?") && is_wordy && !count_figures(cells));
}

static fit fit_under(cell heading, int left, int right)
{
    bool is_centred = abs(left + right - heading.left - heading.right) <= 1;
    return left == heading.left || right == heading.right || is_centred ? EXACT_FIT : LOOSE_FIT;
}

/* Each cell must lie under one heading, and under no other. */
static placing place(const line *guide, const line *row, alignment set)
{
    int indent = set == SET_RIGHT ? guide->cells[0].right - row->cells[0].right : 0;
    placing found = {.fit = EXACT_FIT};
    int column = 0;
    for (int i = 0; i < row->count; i++, column++) {
        int left = row->cells[i].left + indent;
        int right = row->cells[i].right + indent;
        while (i && column < guide->count && guide->cells[column].right <= left)
            column++;
        if (column == guide->count || guide->cells[column].left >= right ||
            (column + 1 < guide->count && guide->cells[column + 1].left < right))
            return (placing){.fit = NO_FIT};
        found.fit = ump_min(found.fit, fit_under(guide->cells[column], left, right));
        found.columns[i] = column;
    }
    /* An indent is a guess, which only an exact fit bears out. */
    return indent && found.fit != EXACT_FIT ? (placing){.fit = NO_FIT} : found;
}

static placing best_place(const line *guide, const line *row)
{
    placing left = place(guide, row, SET_LEFT);
    placing right = place(guide, row, SET_RIGHT);
    return right.fit > left.fit ? right : left;
}

/* The table's rows together show how it is set. If they do not, the two ways must agree. */
static placing place_in_table(const aligned_table *table, const line *row)
{
    placing left = place(&table->guide, row, SET_LEFT);
    placing right = place(&table->guide, row, SET_RIGHT);
    if (table->fits[SET_LEFT] != table->fits[SET_RIGHT])
        return table->fits[SET_LEFT] > table->fits[SET_RIGHT] ? left : right;
    return memcmp(left.columns, right.columns, sizeof left.columns) == 0 ? left
                                                                         : (placing){.fit = NO_FIT};
}

/* A setting over a header may also be one cell short of it, so the line below must be a row. */
static bool lacks_corner(const parting *file, int row, const line *header)
{
    line first;
    line second;
    int body = row_under(file, row);
    if (names_dice(header->cells[0]) || !split_aligned(file, body, &first) ||
        first.count != header->count + 1 || names_dice(first.cells[0]))
        return false;
    bool is_header_too =
        split_aligned(file, row_under(file, body), &second) &&
        (second.count > first.count || (is_roll(second.cells[0]) && !is_roll(first.cells[0])));
    return !is_header_too && is_data(&first);
}

static bool follows_title(const parting *file, int row)
{
    line above;
    const char *text = text_of(file, row - 1);
    return !split_aligned(file, row - 1, &above) && !is_rule(text) && strlen(text) > LONGEST_CODE;
}

static bool heads_chart(const line *header, const line *below)
{
    return is_roll(below->cells[0]) && below->count == header->count &&
           (names_dice(header->cells[0]) || count_figures(header) == header->count - 1);
}

/* Whether a line is the header of another table, or a setting above one. */
static bool ends_table(const parting *file, const aligned_table *table, int row, const line *cells)
{
    line below;
    bool has_below = split_aligned(file, row_under(file, row), &below);
    bool is_set_off = follows_title(file, row) || (has_below && row_under(file, row) > row + 1);
    int width = table->guide.count;
    if (heads_legend(cells) ||
        ((is_set_off || below.count > width) && lacks_corner(file, row, cells)))
        return true;
    if (is_roll(cells->cells[0]))
        return false;
    if (cells->count > width || (table->is_chart && table->has_rolls))
        return true;
    placing found = best_place(&table->guide, cells);
    bool skips_a_column = found.columns[cells->count - 1] >= cells->count;
    if (skips_a_column)
        return false;
    if (has_below && heads_chart(cells, &below))
        return true;
    return found.fit != EXACT_FIT && !count_figures(cells) && (is_set_off || cells->count == width);
}

/* A row of a chart whose cells are so wide that they leave no gaps. */
static bool split_tight(const parting *file, int row, const aligned_table *table, line *words)
{
    return table->has_rolls && is_row_of_words(file, row, table->guide.count, words) &&
           is_roll(words->cells[0]);
}

/* Finds how the table is set, and returns the row after its last. Lines of one cell between its
 * rows are headings, or results that have no effect. */
static int survey(const parting *file, int body, aligned_table *table)
{
    int end = body;
    line cells;
    for (int row = body; row < file->lines.row_count && !starts_markdown(file, row); row++) {
        if (split_aligned(file, row, &cells)) {
            if (ends_table(file, table, row, &cells))
                break;
            table->has_rolls |= is_roll(cells.cells[0]);
            for (alignment set = SET_LEFT; set < ALIGNMENTS; set++)
                table->fits[set] += (int)place(&table->guide, &cells, set).fit;
            end = row + 1;
        } else if (width_in_words(file, row) && !split_data(file, row, &cells) &&
                   !split_aligned(file, row_under(file, row), &cells)) {
            break;
        } else if (split_tight(file, row, table, &cells)) {
            end = row + 1;
        }
    }
    return end;
}

static void put_aligned(parting *file, int row, const aligned_table *table, const line *cells)
{
    file->has_figures |= is_data(cells);
    if (cells->count >= table->guide.count) {
        put_line(file, row, 0, cells);
        return;
    }
    placing found = place_in_table(table, cells);
    if (!found.fit) {
        put_unplaced(file, row, cells, table->guide.count);
        return;
    }
    start_row(file, row);
    for (int column = 0, i = 0; column < table->guide.count; column++)
        put_cell(file,
                 i < cells->count && found.columns[i] == column ? cells->cells[i++] : whole(""),
                 false);
}

/* Titles, settings and footnotes. */

static bool is_setting(cell key, cell value)
{
    return is_letter(*key.start) && is_short(key) && is_short(value) && !ends_in(value, ".");
}

/* The first two cells of a row that are not empty. Returns how many it has in all. */
static int first_two(const ump_grid *grid, int row, cell two[2])
{
    int filled = 0;
    two[0] = two[1] = whole("");
    for (int column = 0; column < grid->rows[row].count; column++)
        if (*ump_grid_at(grid, row, column) && filled++ < 2)
            two[filled - 1] = whole(ump_grid_at(grid, row, column));
    return filled;
}

/* A setting keeps its cells, and so does a stray row, which must not pass for a footnote. */
static bool keeps_cells(const parting *file, int row)
{
    cell two[2];
    int filled = first_two(file->from, row, two);
    if (filled < 2)
        return !filled;
    bool is_word = !has_any(two[0], " ");
    return is_roll(two[0]) || (is_word && is_letter(*two[0].start) && is_figure(two[1])) ||
           (filled == 2 && is_setting(two[0], two[1]) &&
            (has_any(two[0], "_") || !has_any(two[1], " ") || names_dice(two[1])));
}

static void put_other(parting *file, int row)
{
    const char *text = text_of(file, row);
    if (file->has_markdown && is_boxed(text)) {
        put_piped(file, row, false);
    } else if (keeps_cells(file, row)) {
        copy_row(file->from, row, &file->parted);
    } else {
        cell prose = file->has_markdown ? without_title_marks(text) : whole(text);
        start_row(file, row);
        put_cell(file, prose, false);
    }
}

/* A line with gaps and no rows under it is a setting, a header with faults, or a title. */
static void put_alone(parting *file, int row, const line *cells)
{
    bool is_capitalized = is_capital(*cells->cells[0].start) && is_capital(*cells->cells[1].start);
    if (cells->count > 2 ? !ends_in(cells->cells[cells->count - 1], ".")
                         : is_setting(cells->cells[0], cells->cells[1]) && !is_capitalized)
        put_line(file, row, 0, cells);
    else
        put_other(file, row);
}

static int part_aligned(parting *file, int first, const line *header)
{
    int body = row_under(file, first);
    bool needs_corner = lacks_corner(file, first, header);
    aligned_table table = {.is_chart = needs_corner || names_dice(header->cells[0]) ||
                                       has_digit(header->cells[1])};
    split_aligned(file, needs_corner ? body : first, &table.guide);
    int end = survey(file, body, &table);
    if (end == body) {
        put_alone(file, first, header);
        return first + 1;
    }
    put_line(file, first, needs_corner, header);
    line cells;
    for (int row = body; row < end; row++) {
        if (split_aligned(file, row, &cells))
            put_aligned(file, row, &table, &cells);
        else if (split_tight(file, row, &table, &cells))
            put_words(file, row, &cells, table.guide.count);
        else if (!is_long_rule(text_of(file, row)))
            put_other(file, row);
    }
    file->has_table = true;
    return end;
}

/* The whole file. */

static int part_next(parting *file, int row)
{
    line cells;
    if (starts_markdown(file, row))
        return part_markdown(file, row);
    bool is_over_gaps = split_aligned(file, row_under(file, row), &cells);
    bool has_gaps = split_aligned(file, row, &cells);
    int width = is_over_gaps ? 0 : width_in_words(file, row);
    if (width)
        return part_words(file, row, width);
    if (has_gaps)
        return part_aligned(file, row, &cells);
    put_other(file, row);
    return row + 1;
}

static bool is_unparted(cell text)
{
    return has_any(text, "|") || count_cells(text.start, COLUMN_GAP) > 1;
}

typedef enum delimited { NOT_DELIMITED, PAIRS_OF_WORDS, DELIMITED } delimited;

/* Looks for a row of cells under another. Pairs of words may be a table, or only settings. */
static delimited find_delimited(const ump_grid *grid)
{
    delimited found = NOT_DELIMITED;
    int widest_above = 0;
    for (int row = 0; row < grid->row_count; row++) {
        cell two[2];
        int filled = first_two(grid, row, two);
        if (filled < 2 || is_unparted(two[0]) || has_footnote_mark(two[0]))
            continue;
        bool is_terse = is_short(two[0]) && is_short(two[1]) && !is_unparted(two[1]) &&
                        !ends_in(whole(ump_grid_at(grid, row, grid->rows[row].count - 1)), ".");
        if (widest_above && (is_roll(two[0]) || (is_figure(two[1]) && !is_unparted(two[1]) &&
                                                 (is_terse || filled <= widest_above))))
            return DELIMITED;
        if (is_terse && filled > 2 && widest_above > 2)
            return DELIMITED;
        if (widest_above)
            found = is_terse || filled <= widest_above ? PAIRS_OF_WORDS : found;
        if (is_terse || is_roll(two[0]) || names_dice(two[0]))
            widest_above = ump_max(widest_above, filled);
    }
    return found;
}

static void part_file(parting *file)
{
    int rows = file->from->row_count;
    for (int row = 0; row < rows; row++) {
        ump_grid_add_row(&file->lines, 0);
        rejoin(file->from, row, ump_grid_open(&file->lines));
    }
    if (file->lines.text.failed)
        return;
    for (int row = 0; row < rows; row++)
        file->has_markdown |= starts_markdown(file, row);
    for (int row = 0; row < rows;)
        row = part_next(file, row);
}

/* False if the grid has nothing to part. Either way, `parted` is the caller's to free. */
static bool part_grid(const ump_grid *from, ump_grid *parted)
{
    parting file = {.from = from};
    delimited found = from->text.failed ? DELIMITED : find_delimited(from);
    if (found != DELIMITED)
        part_file(&file);
    *parted = file.parted;
    parted->text.failed |= from->text.failed || file.lines.text.failed;
    ump_grid_free(&file.lines);
    return found == PAIRS_OF_WORDS ? file.has_markdown || file.has_figures : file.has_table;
}

void ump_grid_part_pasted(const ump_grid *from, ump_grid *to)
{
    ump_grid parted = {0};
    ump_grid again = {0};
    /* A stored grid is read again, so a reading that would not last is not taken. */
    bool is_pasted = part_grid(from, &parted) && !part_grid(&parted, &again);
    to->text.failed |= parted.text.failed || again.text.failed;
    const ump_grid *result = is_pasted ? &parted : from;
    for (int row = 0; !to->text.failed && row < result->row_count; row++)
        copy_row(result, row, to);
    ump_grid_free(&parted);
    ump_grid_free(&again);
}
