/* The three ways of rolling, each with real dice or along a path of exact odds. */
#include "resolve/turn.h"

enum { D6 = 6, BEST_SCORE = 100, LONGEST_LISTED = 30 };

static void need_dice(ump_turn *turn, int count, const char *thrower)
{
    ump_turn_stop(turn, UMP_NEEDS_DICE);
    turn->stop.dice = count;
    turn->stop.thrower = thrower;
}

static bool make_room(ump_turn *turn, int count)
{
    if (count > UMP_MOST_DICE - turn->face_count)
        ump_turn_fail(turn, UMP_ERROR_LIMIT, "would throw more than the limit of %d dice",
                      UMP_MOST_DICE);
    else if (!UMP_RESERVE(turn->faces, turn->face_capacity, turn->face_count + count))
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    return turn->status == UMP_RESOLVED;
}

/* False if the source has no more. */
static bool next_face(const ump_turn *turn, const char *thrower, int *face)
{
    ump_dice *dice = turn->dice;
    int lowest = turn->lowest_face;
    if (dice && dice->source == UMP_SEEDED) {
        *face = lowest + ump_generator_below(&dice->generator, turn->highest_face - lowest + 1);
        return true;
    }
    if (dice && dice->source == UMP_CALLBACK) {
        *face = dice->throw_die(dice->context, lowest, turn->highest_face, thrower);
        return *face >= 0;
    }
    if (!dice || turn->face_count == dice->count)
        return false;
    *face = dice->faces[turn->face_count];
    return true;
}

bool ump_turn_check_face(ump_turn *turn, int face, int place)
{
    if (face >= turn->lowest_face && face <= turn->highest_face)
        return true;
    ump_turn_fail(turn, UMP_ERROR_VALUE, "die %d shows %d, but its faces are %d to %d", place + 1,
                  face, turn->lowest_face, turn->highest_face);
    return false;
}

/* Adds `count` faces to the turn's log. False if the turn stops. */
UMP_RARE static bool draw(ump_turn *turn, int count, int lowest, int highest, const char *thrower)
{
    if (turn->status != UMP_RESOLVED || !make_room(turn, count))
        return false;
    turn->lowest_face = lowest;
    turn->highest_face = highest;
    for (; count > 0; count--) {
        int face;
        if (!next_face(turn, thrower, &face)) {
            need_dice(turn, count, thrower);
            return false;
        }
        if (!ump_turn_check_face(turn, face, turn->face_count))
            return false;
        turn->faces[turn->face_count++] = face;
    }
    return true;
}

/* Whether `count` seeded dice can go straight into the log. This is the path of hot loops. */
static bool can_draw_fast(ump_turn *turn, int count)
{
    return turn->status == UMP_RESOLVED && turn->dice && turn->dice->source == UMP_SEEDED &&
           count <= turn->face_capacity - turn->face_count;
}

static int fork_on(ump_turn *turn, int count, const ump_spread *spread)
{
    int taken = turn->status == UMP_RESOLVED ? ump_path_fork(turn->path, count, spread) : 0;
    if (taken < 0)
        ump_turn_fail(turn, UMP_ERROR_LIMIT, "throws more than %d times in one stage",
                      UMP_MOST_FORKS);
    return ump_max(taken, 0);
}

void ump_turn_throw(ump_turn *turn, int count, int lowest, int highest, int *faces,
                    const char *thrower)
{
    bool drawn = !turn->path && draw(turn, count, lowest, highest, thrower);
    for (int i = 0; i < count; i++) {
        if (drawn)
            faces[i] = turn->faces[turn->face_count - count + i];
        else
            faces[i] = lowest + (turn->path ? fork_on(turn, highest - lowest + 1, NULL) : 0);
    }
}

void ump_roll_each(ump_turn *turn, int count, int *faces, const char *thrower)
{
    ump_turn_throw(turn, count, 1, D6, faces, thrower);
}

UMP_RARE static int roll_slowly(ump_turn *turn, const char *thrower)
{
    int face;
    ump_roll_each(turn, 1, &face, thrower);
    return face;
}

int ump_roll(ump_turn *turn, const char *thrower)
{
    if (can_draw_fast(turn, 1))
        return turn->faces[turn->face_count++] =
                   1 + ump_generator_below(&turn->dice->generator, D6);
    return roll_slowly(turn, thrower);
}

/* Face by face, because a wide load of scores that were only just stored stalls the processor. */
static inline bool check_pool(ump_turn *turn, int count, const ump_scores *scores)
{
    int face = 1;
    while (face <= D6 && scores->of[face] >= 0 && scores->of[face] <= BEST_SCORE)
        face++;
    if (count < 0 || face <= D6)
        ump_turn_fail(turn, UMP_ERROR_RULESET,
                      "threw a negative pool, or scored a face outside 0 to %d", BEST_SCORE);
    return turn->status == UMP_RESOLVED && count > 0;
}

UMP_RARE static void say_pool(ump_turn *turn, int count, const ump_scores *scores, int total)
{
    const int *faces = turn->faces + turn->face_count - count;
    if (count > LONGEST_LISTED) {
        ump_step(turn, "Thrown %d dice: %d in all", count, total);
        return;
    }
    for (int i = 0; i < count; i++)
        ump_step(turn, "%s %d", i ? "," : "Thrown", faces[i]);
    for (int i = 0; i < count; i++)
        ump_step(turn, "%s %d", i ? " +" : ":", scores->of[faces[i]]);
    if (count > 2)
        ump_step(turn, " = %d", total);
}

static int throw_pool(ump_turn *turn, int count, const ump_scores *scores, const char *thrower)
{
    int total = 0;
    if (can_draw_fast(turn, count)) {
        /* A local copy stays in registers. */
        ump_generator generator = turn->dice->generator;
        int *faces = turn->faces + turn->face_count;
        for (const int *end = faces + count; faces < end; faces++) {
            size_t face = 1 + (size_t)ump_generator_below(&generator, D6);
            total += scores->of[face];
            *faces = (int)face;
        }
        turn->dice->generator = generator;
        turn->face_count += count;
    } else if (draw(turn, count, 1, D6, thrower)) {
        for (int i = turn->face_count - count; i < turn->face_count; i++)
            total += scores->of[turn->faces[i]];
    }
    if (turn->working && ump_cite(turn, NULL, 0))
        say_pool(turn, count, scores, total);
    return total;
}

static const ump_spread *spread_of(ump_turn *turn, int count, const ump_scores *scores)
{
    ump_path *path = turn->path;
    const ump_spread *spread = ump_spread_of(&path->spreads, scores, count, &path->budget);
    if (!spread)
        ump_turn_fail(turn, path->budget < 0 ? UMP_ERROR_LIMIT : UMP_ERROR_MEMORY, "too much work");
    return spread;
}

int ump_pool(ump_turn *turn, int count, const ump_scores *scores, const char *thrower)
{
    if (!check_pool(turn, count, scores))
        return 0;
    if (!turn->path)
        return throw_pool(turn, count, scores, thrower);
    const ump_spread *spread = spread_of(turn, count, scores);
    return spread ? fork_on(turn, spread->highest + 1, spread) : 0;
}

/* A field holds one open tally at a time. Any that is in the way becomes an ordinary fork. */
static void open_tally(ump_turn *turn, ump_open_tally tally)
{
    ump_path *path = turn->path;
    int place = 0;
    while (place < path->tally_count && path->tallies[place].slot != tally.slot)
        place++;
    place = ump_min(place, UMP_MOST_TALLIES - 1);
    if (place < path->tally_count) {
        const ump_open_tally *old = &path->tallies[place];
        int total = fork_on(turn, old->spread->highest + 1, old->spread);
        turn->state[old->slot] = ump_min(turn->state[old->slot] + total, old->cap);
    } else {
        path->tally_count++;
    }
    turn->state[tally.slot] = ump_min(turn->state[tally.slot], tally.cap);
    path->tallies[place] = tally;
}

void ump_tally(ump_turn *turn, int *field, int cap, int count, const ump_scores *scores,
               const char *thrower)
{
    bool throws = check_pool(turn, count, scores);
    if (throws && turn->path) {
        const ump_spread *spread = spread_of(turn, count, scores);
        if (spread)
            open_tally(turn, (ump_open_tally){spread, (int)(field - turn->state), cap});
        return;
    }
    if (turn->tally_log)
        ump_tally_log_add(turn->tally_log, (ump_logged_tally){(int)(field - turn->state), *field,
                                                              cap, count, *scores});
    if (throws)
        *field += throw_pool(turn, count, scores, thrower);
    if (*field > cap) {
        *field = cap;
        if (turn->working)
            UMP_SAY(turn, NULL, "No more than %d can be lost", cap);
    }
}
