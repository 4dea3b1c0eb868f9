/* A hash of the position alone: neither how it was reached nor how its scenario was written. */
#include "journal/game.h"

#include "dice/generator.h"
#include "io/json.h"

static uint64_t hash_numbers(const long long *numbers, int count)
{
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        uint64_t state = hash + (uint64_t)numbers[i];
        hash = ump_splitmix64(&state);
    }
    return hash;
}

#define HASH(...) \
    hash_numbers((const long long[]){__VA_ARGS__}, UMP_LENGTH(((const long long[]){__VA_ARGS__})))

/* The parts are added up, so their order does not count. Each kind has a length of its own. */
static uint64_t hash_board(const ump_board *board)
{
    uint64_t hash =
        HASH(board->width, board->height * 2LL + (board->kind == UMP_HEXES && board->stagger));
    for (int i = 0; board->cells && i < board->width * board->height; i++) {
        const ump_cell_terrain *cell = &board->cells[i];
        hash += HASH(i, cell->terrain, cell->level);
        for (int side = 0; side < UMP_LENGTH(cell->edges); side++)
            hash += cell->edges[side] ? HASH(i, side, cell->edges[side], 0) : 0;
    }
    for (int i = 0; i < board->area_count; i++) {
        const ump_area *area = &board->areas[i];
        hash += HASH(area->north_west.x, area->north_west.y, area->south_east.x, area->south_east.y,
                     area->terrain);
    }
    for (int i = 0; i < board->site_count; i++) {
        const ump_site *site = &board->sites[i];
        hash += HASH(site->place.x, site->place.y, site->kind, site->side, 0, 0);
    }
    return hash;
}

static json_t *hash_json(const ump_position *position)
{
    const ump_scenario *scenario = position->scenario;
    json_t *units = json_object();
    UMP_EACH_UNIT_IN(unit, position) {
        json_t *values = ump_set_values_json(position, unit);
        ump_json_set_text(&values, "side", ump_side_of(position, unit));
        ump_json_set(&units, unit->name, values);
    }
    json_t *canonical =
        json_pack("{sssososI}", "ruleset", scenario->plan->rules->id, "game",
                  ump_set_values_json(position, NULL), "units", units, "board",
                  (json_int_t)(scenario->board ? hash_board(scenario->board) >> 1 : 0));
    ump_text text = {0};
    ump_json_append(canonical, JSON_SORT_KEYS | JSON_COMPACT, &text);
    uint64_t hash = ump_hash(ump_text_string(&text), (size_t)text.length);
    ump_text_cut(&text, 0);
    ump_text_add(&text, "%016llx", (unsigned long long)hash);
    return ump_json_from_text(&text);
}

/* Places are hashed as text, so hexes are always written as numbers. */
json_t *ump_state_hash_json(const ump_position *position)
{
    if (!position->scenario->board)
        return hash_json(position);
    ump_position numbered = *position;
    ump_scenario scenario = *position->scenario;
    ump_board board = *scenario.board;
    board.labels = UMP_NUMBERED;
    scenario.board = &board;
    numbered.scenario = &scenario;
    return hash_json(&numbered);
}
