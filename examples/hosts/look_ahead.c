/* Draws a board, and plays each unit by trying every one of its orders on a clone. */
#include <math.h>
#include <stdio.h>
#include <umpire/umpire.h>

enum { TRIALS = 4, TURNS = 3 };

static ump_unit_info unit_of(const ump_position *position, int unit)
{
    ump_unit_info info = {.size = sizeof info};
    ump_position_unit(position, unit, &info, NULL);
    return info;
}

static ump_position_info read_position(const ump_position *position)
{
    ump_position_info info = {.size = sizeof info};
    ump_position_read(position, &info, NULL);
    return info;
}

/* A side's initial for a unit, and otherwise that of the terrain. */
static char mark_at(const ump_position *position, ump_point cell)
{
    ump_position_info game = read_position(position);
    for (int i = 0; i < game.unit_count; i++) {
        ump_unit_info unit = unit_of(position, i);
        if (unit.at.x == cell.x && unit.at.y == cell.y)
            return game.sides[unit.side][0];
    }
    ump_place_info place = {.size = sizeof place};
    ump_position_place(position, &cell, &place, NULL);
    return *(place.terrain[0] ? place.terrain[0] : ".");
}

static void draw(const ump_position *position)
{
    ump_position_info game = read_position(position);
    printf("Turn %d\n", game.turn);
    for (int y = 1; y <= (int)game.height; y++)
        for (int x = 1; x <= (int)game.width; x++)
            printf("%c%c", mark_at(position, (ump_point){x, y}), x < game.width ? ' ' : '\n');
}

/* Strength counts most, and then being on the board and near its middle row. */
static double worth(const ump_position *position, int side)
{
    ump_position_info game = read_position(position);
    double total = 0;
    for (int i = 0; i < game.unit_count; i++) {
        ump_unit_info unit = unit_of(position, i);
        double nearness = unit.is_on_board ? game.height - fabs(unit.at.y - game.height / 2) : 0;
        total += (unit.side == side ? 1 : -1) * (100.0 * unit.strength + nearness);
    }
    return total;
}

struct search {
    ump_position *clone;
    ump_legal *legal;
    ump_events *events;
    ump_dice *dice; /* our own, so the game's stay unknown */
};

/* The unit's order that does best on average, or NULL if none beats doing nothing. */
static const ump_order_form *best_order(struct search *search, const ump_position *now, int unit)
{
    int side = unit_of(now, unit).side;
    double most = TRIALS * worth(now, side);
    const ump_order_form *best = NULL;
    ump_legal_find(search->legal, now, unit, NULL);
    for (size_t i = 0; i < ump_legal_count(search->legal); i++) {
        const ump_order_form *order = ump_legal_order(search->legal, i);
        double total = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            ump_position_copy(search->clone, now, NULL);
            ump_position_give(search->clone, order, search->dice, search->events, NULL);
            total += worth(search->clone, side);
        }
        if (total > most) {
            most = total;
            best = order;
        }
    }
    return best;
}

static void give(ump_game *game, const ump_order_form *order, ump_events *events, ump_error **error)
{
    const ump_position *now = ump_game_position(game);
    if (read_position(now).is_over)
        return;
    char *line = ump_order_line(now, order, error);
    if (ump_game_give(game, order, NULL, events, error) == UMP_RESOLVED)
        puts(line);
    else if (!*error)
        ump_error_add(error, UMP_ERROR_USAGE, line, ump_events_verdict(events));
    ump_free(line);
    const ump_event *event;
    for (size_t i = 0; (event = ump_events_at(events, i)); i++)
        if (event->kind == UMP_EVENT_LOSS)
            printf("  %s loses %g\n", unit_of(now, event->unit).name,
                   event->before.number - event->after.number);
}

/* What is owed comes first in the list. */
static void give_what_is_due(ump_game *game, struct search *search, ump_error **error)
{
    while (!*error && ump_legal_find(search->legal, ump_game_position(game), UMP_NONE, error)) {
        const ump_order_form *first = ump_legal_order(search->legal, 0);
        if (!first || !first->is_due)
            return;
        give(game, first, search->events, error);
    }
}

int main(void)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_game_options options = {.size = sizeof options, .scenario = "tollhouse-road", .seed = 1};
    ump_game *game = ump_game_new(catalog, &options, &error);
    const ump_position *now = ump_game_position(game);
    struct search search = {ump_position_clone(now, &error), ump_legal_new(&error),
                            ump_events_new(&error), ump_dice_seeded(2, &error)};

    for (int drawn = 0; !error && !read_position(now).is_over && drawn <= TURNS;) {
        if (read_position(now).turn > drawn) {
            drawn++;
            draw(now);
        }
        give_what_is_due(game, &search, &error);
        for (int unit = 0; unit < read_position(now).unit_count; unit++) {
            const ump_order_form *order = best_order(&search, now, unit);
            if (order)
                give(game, order, search.events, &error);
        }
        give_what_is_due(game, &search, &error);
        ump_order_form next = {.size = sizeof next, .verb = "next"};
        give(game, &next, search.events, &error);
    }
    int failed = error && puts(ump_error_message(error)) >= 0;

    ump_dice_free(search.dice);
    ump_events_free(search.events);
    ump_legal_free(search.legal);
    ump_position_free(search.clone);
    ump_game_free(game);
    ump_catalog_free(catalog);
    ump_error_free(error);
    return failed;
}
