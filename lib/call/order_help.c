/* Help on one of a game's orders. */
#include <umpire/typing.h>

#include "call/typing.h"
#include "journal/game.h"
#include "journal/order_text.h"
#include "render/render.h"

static void print_params(const ump_action_def *own, ump_text *text)
{
    for (int i = 0; i < own->param_count; i++) {
        const ump_spec *spec = &own->params[i].spec;
        ump_text words = {0};
        if (!spec->help || !*spec->help)
            continue;
        ump_text_add(&words, "%s: %s", spec->name, spec->help);
        ump_print_paragraph(&words, 2, text);
    }
}

char *ump_game_describe_order(const ump_game *game, const char *name, ump_error **error)
{
    if (!game || !name) {
        ump_fail_null(error);
        return NULL;
    }
    const ump_plan *plan = &game->battle.plan;
    int found = *name ? ump_verb_meant(plan, name) : -1;
    if (found < 0) {
        ump_find_verb(plan, name, error);
        return NULL;
    }
    const ump_action_def *own = &plan->verbs[found].own;
    ump_text text = {0};
    ump_text words = {0};
    ump_text_wrap(&text, own->example, 4, UMP_PAGE_WIDTH);
    if (*own->help) {
        ump_text_put(&words, own->help);
        ump_print_paragraph(&words, 2, &text);
    }
    print_params(own, &text);
    return ump_text_take(&text, error);
}
