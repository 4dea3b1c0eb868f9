/* The template of a roster, for a user to fill in. */
#include "scenario/battle.h"

#include "game/labels.h"
#include "io/csv.h"

#include <umpire/game.h>

static void add_example(const ump_param *trait, ump_text *cell)
{
    int value = trait->fallback;
    if (trait->required)
        value = trait->spec.type == UMP_CHOICE
                    ? 0
                    : ump_max(trait->usual_min, ump_spec_scale(&trait->spec));
    if (ump_given(value))
        ump_value_write(&trait->spec, value, cell);
}

static bool has_own_strengths(const ump_plan *plan)
{
    return plan->hooks != &ump_free_play_hooks;
}

/* It has a row to itself, or it would become a unit's note. */
static void add_help(const ump_plan *plan, ump_grid *grid)
{
    int width = ump_grid_width(grid);
    ump_grid_add_row(grid, 0);
    for (int i = 1; i < width; i++)
        ump_grid_open(grid);
    ump_text *note = ump_grid_open(grid);
    if (has_own_strengths(plan))
        ump_text_add(note, "strength: %s left, if not full.", plan->strength_unit);
    else
        ump_text_put(note, "strength: the unit's points, in which it takes its losses.");
    for (const ump_param *trait = plan->traits.params;
         trait < plan->traits.params + plan->traits.param_count; trait++) {
        if (trait->rare)
            continue;
        ump_text_add(note, " %s: ", trait->spec.name);
        if (trait->spec.type == UMP_CHOICE)
            ump_names_list(ump_spec_options(&trait->spec), note);
        else
            ump_text_add(note, "%s", trait->spec.help);
        ump_text_put(note, ".");
    }
    ump_text_put(note, " arrives: the turn on which it comes on, if it is not there at the start.");
}

char *ump_rules_roster_template(const ump_rules *rules, ump_error **error)
{
    static const char *const cells[][2] = {
        {"name", "side"}, {"1st Blue", "Blue"}, {"1st Red", "Red"}};
    static const char *const optional[] = {"brigade", UMP_PLAYER, "arrives"};
    if (!rules) {
        ump_fail_null(error);
        return NULL;
    }
    ump_battle battle = {0};
    const ump_plan *plan = &battle.plan;
    ump_grid grid = {0};
    bool planned = ump_battle_init(&battle, rules, "template", error);
    for (int row = 0; planned && row < UMP_LENGTH(cells); row++) {
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid, "%s", cells[row][0]);
        ump_grid_add(&grid, "%s", cells[row][1]);
        for (int i = 0; i < plan->traits.param_count; i++) {
            const ump_param *trait = &plan->traits.params[i];
            if (!trait->rare && row == 0)
                ump_grid_add(&grid, "%s", trait->spec.name);
            else if (!trait->rare)
                add_example(trait, ump_grid_open(&grid));
        }
        ump_grid_add(&grid, "%s", row == 0 ? "strength" : has_own_strengths(plan) ? "" : "6");
        for (int i = 0; i < UMP_LENGTH(optional); i++)
            if (ump_find_param(&plan->traits, optional[i]) < 0)
                ump_grid_add(&grid, "%s", row == 0 ? optional[i] : "");
        ump_grid_add(&grid, "%s", row == 0 ? "notes" : "");
    }
    if (planned)
        add_help(plan, &grid);
    ump_text text = {0};
    ump_csv_write(&grid, &text);
    ump_grid_free(&grid);
    ump_battle_free(&battle);
    if (planned)
        return ump_text_take(&text, error);
    ump_text_free(&text);
    return NULL;
}
