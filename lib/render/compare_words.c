/* What is said round a comparison's tables: its title, its cases and its notes. */
#include "render/compare_view.h"

#include <string.h>

enum { MOST_POINTS_LISTED = 6 };

void ump_view_title(const ump_view *view, ump_text *text)
{
    json_t *base = json_array_get(view->cases, 0);
    ump_text_add(text, "%s %s", ump_json_text(base, "ruleset"), ump_json_text(base, "request"));
}

void ump_view_units(const ump_view *view, int index, ump_text *text)
{
    json_t *units = json_object_get(json_array_get(view->cases, (size_t)index), "units");
    int listed = 0;
    for (void *at = json_object_iter(units); at; at = json_object_iter_next(units, at)) {
        const char *key = json_object_iter_key(at);
        bool matters =
            strcmp(key, "attackers") == 0 ||
            json_object_get(json_object_get(view->data, "fields"), key) ||
            json_object_get(json_object_get(ump_view_summary(view, 0, 0), "params"), key);
        if (matters)
            ump_text_add(text, "%s%s in %s", listed++ ? ", " : "", key,
                         json_string_value(json_object_iter_value(at)));
    }
}

static bool has_shares(const ump_view *view)
{
    for (int i = 0; i < view->measure_count; i++)
        if (ump_measure_is_share(view->measures[i]))
            return true;
    return false;
}

static void write_usual_unit(const ump_view *view, int index, ump_text *text)
{
    static const struct {
        const char *name, *words;
    } bases[] = {{"printed", "printed"},
                 {"reading", "our reading"},
                 {"house", "a house value"},
                 {"user", "yours"}};
    json_t *unit = json_object_get(json_array_get(view->cases, (size_t)index), "usual_unit");
    json_t *sizes = json_object_get(unit, "size");
    int basis = ump_names_find(UMP_NAMES(bases, UMP_LENGTH(bases)), ump_json_text(unit, "basis"));
    if (basis < 0) {
        ump_text_put(text, has_shares(view) ? " It has no usual unit for this action." : "");
    } else if (json_is_true(json_object_get(unit, "withheld"))) {
        ump_text_put(text, " Its usual unit is a house value, so strict rules give no share.");
    } else {
        void *first = json_object_iter(sizes);
        double size = json_number_value(json_object_iter_value(first));
        const char *counted_in = ump_view_unit_of(view, index, json_object_iter_key(first));
        const char *name = ump_json_text(unit, "name");
        ump_text_add(text, " A usual unit is %s", name);
        if (size != 1 || !*name)
            ump_text_add(text, "%s%g%s%s", *name ? ", of " : "", size, *counted_in ? " " : "",
                         counted_in);
        ump_text_add(text, " (%s).", bases[basis].words);
    }
}

/* What a case still needs, or else that it rests on house values, or else "". */
static const char *caveat(const ump_view *view, int index)
{
    const char *found = "";
    for (int row = 0; row < view->row_count; row++) {
        json_t *summary = ump_view_summary(view, row, index);
        json_t *basis = json_object_get(summary, "basis");
        if (json_object_get(summary, "needs"))
            return ump_json_text(summary, "verdict");
        for (size_t i = 0; i < json_array_size(basis); i++)
            if (strcmp(json_string_value(json_array_get(basis, i)), "house") == 0)
                found = "It uses house values, which are ours and not the author's.";
    }
    return found;
}

/* Plots have no margins, so where methods are mixed the simulated points are named. */
static void write_simulated_points(const ump_view *view, int index, ump_text *text)
{
    int count = 0;
    for (int row = 0; row < view->row_count; row++) {
        if (!ump_view_is_simulated(view, row, index) || ++count > MOST_POINTS_LISTED)
            continue;
        ump_text_put(text, count > 1           ? ","
                           : view->sweep_count ? " It is simulated at"
                                               : " It is simulated");
        for (int sweep = 0; sweep < view->sweep_count; sweep++) {
            ump_text_add(text, " %s=", ump_view_key(view, sweep));
            ump_view_point(view, row, sweep, text);
        }
    }
    if (count > MOST_POINTS_LISTED)
        ump_text_add(text, " and %d more {point|points}", count - MOST_POINTS_LISTED);
    ump_text_put(text, count ? "." : "");
}

void ump_view_case(const ump_view *view, int index, ump_text *text)
{
    json_t *described = json_array_get(view->cases, (size_t)index);
    json_t *base = json_array_get(view->cases, 0);
    const char *request = ump_json_text(described, "request");
    const char *in_force = ump_json_text(described, "in_force");
    ump_text heading = {0};
    ump_view_heading(view, index, &heading);
    const char *name = ump_text_string(&heading);
    bool mixed = ump_view_is_mixed(view);

    int start = text->length;
    ump_text_add(text, "%s:", name);
    int bare = text->length;
    if (mixed || (strcmp(request, ump_json_text(base, "request")) != 0 && !strstr(request, name)))
        ump_text_add(text, " %s.", request);
    if (!index || mixed ||
        (strcmp(in_force, ump_json_text(base, "in_force")) != 0 && !strstr(in_force, name)))
        ump_text_add(text, " %s", in_force);
    if (mixed) {
        ump_text_put(text, " Units: ");
        ump_view_units(view, index, text);
        ump_text_put(text, ".");
        write_usual_unit(view, index, text);
    }
    if (*caveat(view, index))
        ump_text_add(text, " %s", caveat(view, index));
    if (strcmp(ump_json_text(view->data, "method"), "mixed") == 0)
        write_simulated_points(view, index, text);
    if (text->length == bare)
        ump_text_cut(text, start);
    ump_text_release(&heading, text);
}

static bool has_simulated_contrast(const ump_view *view)
{
    for (int i = 0; i < view->row_count * view->case_count; i++)
        if (ump_view_contrast_is_simulated(view, i / view->case_count, i % view->case_count))
            return true;
    return false;
}

static void write_measures_note(const ump_view *view, ump_text *text)
{
    if (!view->measure_count) {
        ump_text_put(text, "No case has a ruling.");
        return;
    }
    if (view->measures[view->measure_count - 1].section)
        return;
    ump_text_put(text, "Distance is the share of outcomes that would have to change for the two to "
                       "match");
    ump_text_put(text, json_object_get(view->data, "trials")
                           ? ". Sampling alone can make it more than 0."
                           : ", from 0 to 1.");
    if (has_simulated_contrast(view))
        ump_text_put(text, " A difference or a distance with ~ rests on a simulated case.");
}

void ump_view_note(const ump_view *view, ump_text *text)
{
    write_measures_note(view, text);
    if (has_shares(view))
        ump_text_add(text,
                     "%sShares are like for like only if the requests are, as when each is the "
                     "attack of one usual unit.",
                     text->length ? " " : "");
    json_t *part = json_object_get(view->data, "part");
    int first = (int)json_integer_value(json_object_get(part, "first_point"));
    if (!ump_view_is_whole(view))
        ump_text_add(text, "%sThis part has %d of the %d points, after the first %d.",
                     text->length ? " " : "", view->row_count,
                     (int)json_integer_value(json_object_get(part, "total_points")), first);
}
