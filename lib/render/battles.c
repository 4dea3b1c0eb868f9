/* A report on battles, as text or as a page. Both have the same words, and the page has plots. */
#include "render/battles.h"

#include "render/html.h"
#include "render/render.h"

#include <string.h>

enum { TABLE_INDENT = 2 };

struct page {
    json_t *data;
    ump_text *text;
    bool is_html;
    ump_text words; /* of the next paragraph or heading */
    ump_grid grid;  /* the next table */
};

static void put_words(struct page *page, const char *tag)
{
    if (page->is_html) {
        ump_html_element(page->text, tag, "%s", ump_text_string(&page->words));
        ump_text_release(&page->words, page->text);
    } else {
        ump_text_put(page->text, "\n");
        ump_print_paragraph(&page->words, 0, page->text);
    }
}

static void put_table(struct page *page, const char *align)
{
    if (page->is_html) {
        ump_html_table(page->text, &page->grid);
    } else {
        ump_text_put(page->text, "\n");
        ump_grid_print(&page->grid, TABLE_INDENT, align, page->text);
    }
}

static void put_plot(const struct page *page, void (*plot)(json_t *data, ump_text *html))
{
    if (page->is_html)
        plot(page->data, page->text);
}

static int count_in(json_t *object, const char *key)
{
    return (int)ump_number_in(object, key);
}

static json_t *found_by_number(json_t *data, int lineup)
{
    return ump_found_at(data, lineup / ump_found_cases(data), lineup % ump_found_cases(data));
}

static int count_lineups(json_t *data)
{
    return ump_found_cases(data) * ump_found_points(data);
}

static bool uses_house_values(json_t *data)
{
    for (int lineup = 0; lineup < count_lineups(data); lineup++) {
        json_t *basis;
        for (int i = 0; (basis = ump_item_in(found_by_number(data, lineup), "basis", i)); i++)
            if (strcmp(json_string_value(basis), ump_basis_name(UMP_HOUSE)) == 0)
                return true;
    }
    return false;
}

static void put_introduction(struct page *page)
{
    json_t *data = page->data;
    ump_text *words = &page->words;
    if (json_is_true(json_object_get(data, "cancelled")))
        ump_text_add(words, "Play was stopped after %d of the %d games. ", count_in(data, "games"),
                     count_in(data, "games_asked"));
    ump_text_add(words, "%s %s", ump_json_text(data, "players_note"),
                 ump_json_text(data, "in_force"));
    if (uses_house_values(data))
        ump_text_put(words, " The games use house values, which are ours and not the author's.");
    for (int lineup = 0; lineup < count_lineups(data); lineup++) {
        const char *warning = ump_json_text(found_by_number(data, lineup), "warning");
        if (!strstr(ump_text_string(words), warning))
            ump_text_add(words, " Warning: %s.", warning);
    }
    put_words(page, "p");
}

static void write_length(json_t *length, ump_text *text)
{
    ump_text_add(text, "%d {turn|turns} (game %d)", count_in(length, "turns"),
                 count_in(length, "first_game"));
}

static void put_results(struct page *page)
{
    json_t *lengths = json_object_get(page->data, "lengths");
    size_t count = json_array_size(lengths);
    ump_results_table(page->data, &page->grid);
    put_table(page, "lr");
    ump_text_put(&page->words, "Losses are shares of a side's strength. ");
    if (count == 1) {
        ump_text_add(&page->words, "Every game lasted %d {turn|turns}.",
                     count_in(json_array_get(lengths, 0), "turns"));
    } else {
        ump_text_put(&page->words, "The games lasted from ");
        write_length(json_array_get(lengths, 0), &page->words);
        ump_text_put(&page->words, " to ");
        write_length(json_array_get(lengths, count - 1), &page->words);
        ump_text_put(&page->words, ".");
    }
    put_words(page, "p");
    put_plot(page, ump_plot_results);
    ump_endings_table(page->data, &page->grid);
    put_table(page, "llr");
    put_plot(page, ump_plot_lengths);
}

static void put_units(struct page *page)
{
    const char *unit = ump_json_text(page->data, "strength_unit");
    ump_text_add(&page->words, "Each unit in an average game%s%s", *unit ? ", in " : "", unit);
    put_words(page, "h2");
    ump_deeds_table(page->data, &page->grid);
    put_table(page, "llr");
    put_plot(page, ump_plot_deeds);
}

static void put_case(struct page *page, int index)
{
    json_t *found = ump_found_at(page->data, 0, index);
    json_t *changed = json_object_get(found, "changed");
    ump_text_add(&page->words, "Against %s", ump_found_case_name(page->data, index));
    put_words(page, "h2");
    ump_contrast_table(page->data, found, &page->grid);
    put_table(page, "lr");
    if (count_in(changed, "games"))
        ump_text_add(&page->words,
                     "With the same seeds, %d of the %d {game|games} went differently. The first "
                     "is game %d.",
                     count_in(changed, "games"), count_in(page->data, "games"),
                     count_in(changed, "first_game"));
    else
        ump_text_put(&page->words, "With the same seeds, every game went just as in the base.");
    put_words(page, "p");
    if (!page->is_html)
        return;
    ump_text_put(page->text, "<details><summary>Its endings and units</summary>\n");
    ump_endings_table(found, &page->grid);
    put_table(page, "");
    ump_deeds_table(found, &page->grid);
    put_table(page, "");
    ump_text_put(page->text, "</details>\n");
}

static void put_sweep_table(struct page *page, int index, bool differences)
{
    const char *name = ump_found_case_name(page->data, index);
    if (!differences)
        ump_text_add(&page->words, "The sweep%s%s", index ? " under " : "", index ? name : "");
    else if (index)
        ump_text_add(&page->words, "The change that %s makes at each point", name);
    else
        ump_text_put(&page->words, "The change from the scenario as it stands");
    put_words(page, "h2");
    ump_battle_sweep_headings(page->data, !page->is_html, &page->grid);
    ump_battle_sweep_rows(page->data, index, differences, &page->grid);
    put_table(page, ump_found_sweeps(page->data) == 1 ? "lr" : "llr");
}

static void put_sweeps(struct page *page)
{
    if (page->is_html) {
        ump_html_element(page->text, "h2", "Plots of the sweep");
        ump_plot_battle_sweeps(page->data, page->text);
    }
    for (int index = 0; index < ump_found_cases(page->data); index++) {
        put_sweep_table(page, index, false);
        put_sweep_table(page, index, true);
    }
    ump_text_put(&page->words, "A change with * is more than chance. Each ± is the longer side of "
                               "a 95% interval.");
    put_words(page, "p");
}

static void write_title(json_t *data, ump_text *text)
{
    ump_text_add(text, "%s (%s): %d {game|games}%s from seed %s", ump_json_text(data, "scenario"),
                 ump_json_text(data, "ruleset"), count_in(data, "games"),
                 count_lineups(data) > 1 ? " of each case" : "", ump_json_text(data, "seed"));
}

/* What was asked about comes last, where it is still in sight on a terminal. */
static void put_report(struct page *page)
{
    put_introduction(page);
    put_results(page);
    put_units(page);
    for (int index = 1; index < ump_found_cases(page->data); index++)
        put_case(page, index);
    if (ump_found_sweeps(page->data))
        put_sweeps(page);
}

static void write_text(json_t *data, ump_text *text)
{
    struct page page = {.data = data, .text = text};
    write_title(data, &page.words);
    ump_print_paragraph(&page.words, 0, text);
    put_report(&page);
}

static void write_html(json_t *data, ump_text *html)
{
    struct page page = {.data = data, .text = html, .is_html = true};
    write_title(data, &page.words);
    ump_html_open(html, ump_text_string(&page.words),
                  "body{max-width:54rem}figure{max-width:46rem}td{white-space:nowrap}");
    ump_text_release(&page.words, html);
    put_report(&page);
    ump_html_close(html);
}

const ump_report_forms ump_battles_forms = {write_text, ump_battles_csv, write_html};
