#include "study/battles.h"

#include "io/threads.h"
#include "play/auto.h"
#include "study/players.h"

#include <stdlib.h>
#include <string.h>

/* With so many slots for each thread, one long game seldom keeps the others waiting. */
enum { USUAL_GAMES = 400, SLOTS_FOR_A_THREAD = 16 };

enum { CACHE_LINES = 128 }; /* in bytes: two, since a processor may fetch them in pairs */

static bool check_options(const ump_battles_options *options, const ump_game_options *game,
                          ump_error **error)
{
    if (game->path)
        return ump_fail(error, UMP_ERROR_USAGE, "path", "must be NULL, as battles keep no journal");
    if (game->system_dice)
        return ump_fail(error, UMP_ERROR_USAGE, "system_dice",
                        "does not go with battles, whose cases must share their seeds");
    if (options->games > UMP_MOST_BATTLE_GAMES)
        return ump_fail(error, UMP_ERROR_LIMIT, "games", "is %llu, and the limit is %d",
                        (unsigned long long)options->games, UMP_MOST_BATTLE_GAMES);
    return options->threads <= UMP_MOST_THREADS ||
           ump_fail(error, UMP_ERROR_LIMIT, "threads", "is %llu, and the limit is %d",
                    (unsigned long long)options->threads, UMP_MOST_THREADS);
}

static bool read_cases(ump_battle_run *run, ump_error **error)
{
    for (const char *const *typed = run->options.against; typed && *typed; typed++) {
        ump_against *against = ump_add_lineup_case(&run->lineups, error);
        if (!against || !ump_read_lineup_case(&run->lineups, against, *typed, true, error))
            return false;
    }
    for (const char *const *typed = run->options.vary; typed && *typed; typed++)
        if (!ump_add_lineup_sweep(&run->lineups, *typed, error))
            return false;
    return true;
}

static bool read_question(ump_battle_run *run, const ump_catalog *catalog,
                          const ump_battles_options *options, ump_error **error)
{
    ump_game_options game;
    if (!ump_read_options(&run->options, sizeof run->options, options, error) ||
        !ump_read_options(&game, sizeof game, run->options.game, error))
        return false;
    if (!catalog || !game.scenario)
        return ump_fail_null(error);
    if (!check_options(&run->options, &game, error))
        return false;
    run->seed = game.seed;
    run->games = run->options.games ? (int)run->options.games : USUAL_GAMES;
    run->kinds[0] = run->kinds[1] = UMP_CAREFUL_PLAYER;
    return ump_lineups_init(&run->lineups, catalog, &game, error) &&
           ump_read_players(ump_lineup_start(&run->lineups, 0)->scenario, run->options.players,
                            run->kinds, error) &&
           read_cases(run, error);
}

ump_battle_run *ump_battle_run_new(const ump_catalog *catalog, const ump_battles_options *options,
                                   ump_error **error)
{
    ump_battle_run *run = calloc(1, sizeof *run);
    if (run ? read_question(run, catalog, options, error) : ump_fail_memory(error))
        return run;
    ump_battle_run_free(run);
    return NULL;
}

void ump_battle_run_free(ump_battle_run *run)
{
    if (!run)
        return;
    for (int i = 0; i < run->lineups.count; i++)
        ump_battle_totals_free(&run->totals[i]);
    ump_lineups_free(&run->lineups);
    free(run);
}

/* The run's seed is mixed before the game's number is added, so that runs from neighbouring seeds
 * have no game in common. `game` counts from 0. */
static uint64_t seed_of_game(const ump_battle_run *run, int game)
{
    uint64_t state = run->seed;
    state = ump_splitmix64(&state) + (uint64_t)game;
    return ump_splitmix64(&state);
}

/* One game under every lineup, as it waits to be counted. */
struct slot {
    ump_playout *playouts;
    ump_error *faults; /* of the lineup that could not finish it */
    int failed_lineup;
};

struct sitting {
    ump_battle_run *run;
    ump_jobs jobs;
    ump_seat *seats;
    struct slot *slots;
    ump_arena memory;
    ump_error *faults;
};

static void play_game(void *context, const ump_worker *worker, int game)
{
    const struct sitting *sitting = context;
    const ump_lineups *lineups = &sitting->run->lineups;
    struct slot *slot = &sitting->slots[game % sitting->jobs.slots];
    ump_seat *seat = &sitting->seats[worker->number];
    /* A thread takes its own memory, which is then not beside another's. No lineup has more units
     * than the first. */
    if (!seat->worker) {
        seat->worker = worker;
        seat->is_ready = ump_seat_init(seat, sitting->run->kinds,
                                       ump_lineup_start(lineups, 0)->unit_count, NULL);
    }
    if (!seat->is_ready) {
        ump_fail_memory(&slot->faults);
        return;
    }
    for (int i = 0; i < lineups->count; i++) {
        if (!ump_play_out(seat, ump_lineup_start(lineups, i), seed_of_game(sitting->run, game),
                          &slot->playouts[i], &slot->faults)) {
            slot->failed_lineup = i;
            return;
        }
    }
}

static bool fail_game(struct sitting *sitting, const struct slot *slot, int game)
{
    if (ump_lacks_memory(slot->faults))
        return ump_fail_memory(&sitting->faults);
    ump_text place = {0};
    ump_write_lineup(&sitting->run->lineups, slot->failed_lineup, &place);
    ump_text_add(&place, ", game %d from seed %llu", game + 1,
                 (unsigned long long)sitting->run->seed);
    for (const ump_error *fault = slot->faults; fault; fault = ump_error_next(fault)) {
        const char *where = ump_error_where(fault);
        ump_fail(&sitting->faults, ump_error_code(fault), ump_text_string(&place), "%s%s%s", where,
                 *where ? ": " : "", ump_error_message(fault));
    }
    ump_text_end(&place, &sitting->faults);
    return false;
}

static bool count_game(void *context, int game)
{
    struct sitting *sitting = context;
    ump_battle_run *run = sitting->run;
    const struct slot *slot = &sitting->slots[game % sitting->jobs.slots];
    if (slot->faults)
        return fail_game(sitting, slot, game);
    for (int i = 0; i < run->lineups.count; i++)
        ump_count_playout(&run->totals[i], &slot->playouts[i],
                          &slot->playouts[ump_lineup_base(&run->lineups, i)]);
    run->played++;
    return true;
}

static bool tell_progress(void *context)
{
    const ump_battle_run *run = ((const struct sitting *)context)->run;
    return !run->options.progress ||
           run->options.progress(run->options.context, (double)run->played / run->games);
}

static bool make_slot(struct sitting *sitting, struct slot *slot)
{
    const ump_lineups *lineups = &sitting->run->lineups;
    slot->playouts =
        ump_arena_take(&sitting->memory, (size_t)lineups->count, sizeof *slot->playouts);
    for (int i = 0; slot->playouts && i < lineups->count; i++) {
        ump_playout *playout = &slot->playouts[i];
        playout->units =
            ump_arena_take(&sitting->memory, (size_t)ump_lineup_start(lineups, i)->unit_count,
                           sizeof *playout->units);
        if (!playout->units)
            return false;
    }
    /* Two threads fill neighbouring slots at once, so a gap keeps them out of one line of cache. */
    return slot->playouts && ump_arena_take(&sitting->memory, CACHE_LINES, 1);
}

static bool sit_down(struct sitting *sitting)
{
    ump_battle_run *run = sitting->run;
    const ump_jobs *jobs = &sitting->jobs;
    sitting->seats = ump_arena_take(&sitting->memory, (size_t)jobs->workers, sizeof(ump_seat));
    sitting->slots = ump_arena_take(&sitting->memory, (size_t)jobs->slots, sizeof(struct slot));
    bool fits = sitting->seats && sitting->slots;
    for (int i = 0; fits && i < jobs->slots; i++)
        fits = make_slot(sitting, &sitting->slots[i]);
    for (int i = 0; fits && i < run->lineups.count; i++)
        fits = ump_battle_totals_init(&run->totals[i], ump_lineup_start(&run->lineups, i));
    return fits || ump_fail_memory(&sitting->faults);
}

static void get_up(struct sitting *sitting)
{
    for (int i = 0; sitting->seats && i < sitting->jobs.workers; i++)
        ump_seat_free(&sitting->seats[i]);
    for (int i = 0; sitting->slots && i < sitting->jobs.slots; i++)
        ump_error_free(sitting->slots[i].faults);
    ump_arena_free(&sitting->memory);
}

bool ump_play_battles(ump_battle_run *run, ump_error **error)
{
    if (!ump_make_lineups(&run->lineups, error))
        return false;
    int threads = run->options.threads ? (int)run->options.threads
                                       : ump_min(ump_count_cores(), UMP_MOST_THREADS);
    struct sitting sitting = {.run = run};
    sitting.jobs = (ump_jobs){.count = run->games,
                              .workers = ump_min(threads, run->games),
                              .slots = ump_min(threads * SLOTS_FOR_A_THREAD, run->games),
                              .work = play_game,
                              .collect = count_game,
                              .watch = tell_progress,
                              .context = &sitting};
    if (sit_down(&sitting))
        ump_do_jobs(&sitting.jobs, &sitting.faults);
    get_up(&sitting);
    return ump_pass_on(error, sitting.faults) &&
           (run->played ||
            ump_fail(error, UMP_ERROR_CANCELLED, "battles", "was cancelled before any game ended"));
}

static bool check_one_game(const ump_battle_run *run, size_t number, ump_error **error)
{
    const ump_lineups *lineups = &run->lineups;
    size_t most = run->options.games ? run->options.games : UMP_MOST_BATTLE_GAMES;
    if (number < 1 || number > most)
        return ump_fail(error, UMP_ERROR_VALUE, "game", "is %llu, but the games go from 1 to %llu",
                        (unsigned long long)number, (unsigned long long)most);
    if (lineups->case_count > 2)
        return ump_fail(error, UMP_ERROR_USAGE, "against",
                        "must be only the case whose game is wanted, or none for the base's");
    for (int sweep = 0; sweep < lineups->sweeps.row_count; sweep++)
        if (lineups->sweeps.rows[sweep].count > 2)
            return ump_fail(error, UMP_ERROR_USAGE, "vary",
                            "must have only the value whose game is wanted, as in %s=%s",
                            ump_grid_at(&lineups->sweeps, sweep, 0),
                            ump_grid_at(&lineups->sweeps, sweep, 1));
    return true;
}

static bool play_to_the_end(const ump_battle_run *run, ump_game *game, ump_error **error)
{
    ump_player player;
    ump_status status = UMP_FAILED;
    if (ump_player_init(&player, error)) {
        size_t played;
        memcpy(player.kinds, run->kinds, sizeof player.kinds);
        status = ump_play_on(game, &player, &(ump_auto_options){0}, &played, error);
    }
    if (status != UMP_RESOLVED && status != UMP_FAILED)
        ump_fail_stopped_play(&player, &game->battle.position, error);
    ump_player_free(&player);
    return status == UMP_RESOLVED;
}

ump_game *ump_record_battle(ump_battle_run *run, size_t number, const char *path, ump_error **error)
{
    if (!check_one_game(run, number, error) || !ump_make_lineups(&run->lineups, error))
        return NULL;
    ump_game *game = ump_start_lineup(&run->lineups, run->lineups.count - 1,
                                      seed_of_game(run, (int)number - 1), path, error);
    if (!game || play_to_the_end(run, game, error))
        return game;
    ump_game_free(game);
    return NULL;
}
