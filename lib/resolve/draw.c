/* Real dice: taking faces from their source into the turn's log. */
#include "resolve/throw.h"

static bool make_room(ump_turn *turn, int count)
{
    int held = turn->face_count + turn->spare_count;
    if (count > UMP_MOST_DICE - held)
        ump_turn_fail(turn, UMP_ERROR_LIMIT, "would throw more than the limit of %d dice",
                      UMP_MOST_DICE);
    else if (!UMP_RESERVE(turn->faces, turn->face_capacity, held + count))
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    return turn->status == UMP_RESOLVED;
}

/* The die is asked about after the resolver has returned, and its notation may be gone by then. */
static void remember_die(ump_turn *turn, const ump_die *die)
{
    turn->die = *die;
    if (!die->list)
        return;
    size_t length = strcspn(die->list, "}");
    ump_text *copy = &turn->die_list;
    *copy = (ump_text){.bytes = copy->bytes, .capacity = copy->capacity};
    ump_text_write(copy, die->list, length + 1);
    ump_text_write(copy, die->list, length);
    turn->die.list = copy->failed ? NULL : copy->bytes;
    if (copy->failed)
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
}

const char *ump_turn_die_list(const ump_turn *turn)
{
    return turn->die.list ? strchr(turn->die.list, '}') + 1 : NULL;
}

bool ump_stop_at_throw(ump_turn *turn, const ump_throw *dice, ump_code code)
{
    if (!ump_turn_stop(turn, UMP_FAILED))
        return false;
    turn->stop.code = code;
    if (dice && dice->name)
        ump_text_add(&turn->stop.reason, "in the throw '%s', ", dice->name);
    return true;
}

void ump_refuse_throw(ump_turn *turn, const ump_throw *dice, const char *format, ...)
{
    if (!ump_stop_at_throw(turn, dice, UMP_ERROR_RULESET))
        return;
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&turn->stop.reason, format, arguments);
    va_end(arguments);
}

/* A real d10 has a 0 for its 10, and a pair of them show 00 for 100. */
static void hint_at_zero(const ump_die *die, ump_text *reason)
{
    if (!die->list && (die->highest == 10 || die->highest == 100))
        ump_text_add(reason, ". Type %d for a throw of %s", die->highest,
                     die->highest == 10 ? "0" : "00");
}

/* `dice` is NULL for a face that is left over. */
static void refuse_face(ump_turn *turn, const ump_throw *dice, ump_draw fault, int face,
                        ump_piece word)
{
    if (!ump_stop_at_throw(turn, dice, UMP_ERROR_VALUE))
        return;
    ump_text *reason = &turn->stop.reason;
    int place = turn->face_count + turn->spare_count + 1;
    int quoted = ump_min(word.length, UMP_QUOTED);
    bool is_word = word.length && face < 0;
    if (is_word || word.length > 2)
        ump_text_put(&turn->stop.place, "dice");
    if (is_word && !turn->die.has_symbols) {
        ump_text_add(reason, "'%.*s' " UMP_NOT_A_FACE_ADVICE, quoted, word.start);
        return;
    }
    if (fault == UMP_RUN_TOO_LONG)
        ump_text_add(reason, "die %d is part of '%.*s'", place, quoted, word.start);
    else if (is_word || face > UMP_MOST_SIDES)
        ump_text_add(reason, "die %d shows '%.*s'", place, quoted, word.start);
    else
        ump_text_add(reason, "die %d shows %d", place, face);
    if (fault == UMP_NOT_A_FACE && word.length > 1 && face >= 0 && face <= 9)
        ump_text_add(reason, " in '%.*s'", quoted, word.start);
    ump_text_put(reason, ", but its faces are ");
    ump_write_die_faces(&turn->die, reason);
    if (turn->die.highest > 9 && (fault == UMP_RUN_TOO_LONG || face > 99))
        ump_text_put(reason, ". Such dice need commas or spaces between them");
    else if (face == 0)
        hint_at_zero(&turn->die, reason);
}

static ump_draw ask_host(const ump_turn *turn, const char *thrower, int *face)
{
    const ump_die *die = &turn->die;
    int lowest = die->list ? 1 : die->lowest;
    *face = turn->dice->throw_die(turn->dice->context, lowest, lowest + die->sides - 1, thrower);
    if (*face < lowest || *face - lowest >= die->sides)
        return *face < 0 ? UMP_NONE_LEFT : UMP_NOT_A_FACE;
    *face = ump_die_face(die, *face - lowest);
    return UMP_DRAWN;
}

static ump_draw next_face(ump_turn *turn, const ump_throw *thrown, int *face)
{
    ump_dice *dice = turn->dice;
    const ump_die *die = &turn->die;
    ump_piece word = {"", 0};
    ump_draw result = UMP_DRAWN;
    if (!dice)
        return UMP_NONE_LEFT;
    if (dice->source == UMP_CALLBACK)
        result = ask_host(turn, ump_thrower_of(thrown), face);
    else if (dice->source != UMP_SEEDED)
        result = ump_next_given_face(dice, &turn->given_so_far, die, face, &word);
    if (dice->source == UMP_SEEDED ||
        (result == UMP_NONE_LEFT && dice->flags & UMP_THROWS_THE_REST)) {
        *face = ump_die_face(die, ump_generator_below(&dice->generator, (uint32_t)die->sides));
        return UMP_DRAWN;
    }
    if (result > UMP_NONE_LEFT)
        refuse_face(turn, thrown, result, *face, word);
    return result;
}

/* A script's phrases go with its run. */
static void remember_phrases(ump_turn *turn, const ump_throw *dice)
{
    ump_text *kept = &turn->stop.phrases;
    *kept = (ump_text){.bytes = kept->bytes, .capacity = kept->capacity};
    ump_text_add(kept, "%s", ump_thrower_of(dice));
    int second = kept->length + 1;
    ump_text_write(kept, "", 1);
    ump_text_add(kept, "%s", dice->name ? dice->name : turn->request->action->name);
    turn->stop.thrower = kept->failed ? "" : kept->bytes;
    turn->stop.throw_name = kept->failed ? "" : kept->bytes + second;
    if (kept->failed) {
        turn->status = UMP_FAILED;
        turn->stop.code = UMP_ERROR_MEMORY;
    }
}

static void refuse_faces_ahead(ump_turn *turn, const ump_throw *dice)
{
    const char *surplus = ump_faces_beyond_answer(turn->dice, turn->given_so_far);
    if (!surplus || turn->status != UMP_RESOLVED)
        return;
    ump_turn_fail(turn, UMP_ERROR_VALUE,
                  "'%.*s' is more than was asked for, and would go to %s in the throw '%s'",
                  UMP_QUOTED, surplus, ump_thrower_of(dice),
                  dice->name ? dice->name : turn->request->action->name);
    ump_text_put(&turn->stop.place, "dice ahead");
}

bool ump_draw_faces(ump_turn *turn, const ump_throw *dice, const ump_die *die, int count,
                    ump_asking asking)
{
    if (turn->status != UMP_RESOLVED || !make_room(turn, count))
        return false;
    remember_die(turn, die);
    if (count > 0)
        refuse_faces_ahead(turn, dice);
    turn->given_so_far.is_lone_die = count == 1;
    for (int left = count; left > 0 && turn->status == UMP_RESOLVED; left--) {
        ump_draw result = next_face(turn, dice, &turn->faces[turn->face_count]);
        turn->face_count += result == UMP_DRAWN;
        if (result != UMP_NONE_LEFT)
            continue;
        ump_turn_stop(turn, UMP_NEEDS_DICE);
        turn->stop.dice = left;
        turn->stop.asking = left < count && asking == UMP_FIRST_DICE ? UMP_MORE_DICE : asking;
        remember_phrases(turn, dice);
    }
    return turn->status == UMP_RESOLVED;
}

static void refuse_spare_faces(ump_turn *turn)
{
    ump_turn_fail(turn, UMP_ERROR_VALUE, "%d {die is|dice are} left over:", turn->spare_count);
    ump_text_put(&turn->stop.place, "spare dice");
    for (int i = 0; i < ump_min(turn->spare_count, UMP_MOST_LISTED_DICE); i++) {
        ump_text_put(&turn->stop.reason, i ? ", " : " ");
        ump_write_face(&turn->die, turn->faces[turn->face_count + i], &turn->stop.reason);
    }
}

/* A slip among the spare faces may well mean a slip in the others, so they are read as more of the
 * last die. With no die to go by, any number will do. */
static void read_spare_faces(ump_turn *turn)
{
    ump_piece word;
    for (int face; turn->status == UMP_RESOLVED;) {
        ump_draw result =
            ump_next_given_face(turn->dice, &turn->given_so_far, &turn->die, &face, &word);
        if (result == UMP_NONE_LEFT)
            return;
        if (result != UMP_DRAWN && (turn->face_count || (word.length && face < 0)))
            refuse_face(turn, NULL, result, face, word);
        else if (make_room(turn, 1))
            turn->faces[turn->face_count + turn->spare_count++] = face;
    }
}

void ump_turn_keep_spare_faces(ump_turn *turn)
{
    const ump_dice *dice = turn->dice;
    ump_status status = turn->status;
    if (!dice || dice->source == UMP_SEEDED || dice->source == UMP_CALLBACK ||
        status == UMP_FAILED || status == UMP_NEEDS_DICE)
        return;
    if (!turn->face_count)
        turn->die = (ump_die){.highest = UMP_MOST_SIDES};
    /* A fault here comes before whatever else stopped the turn. */
    turn->status = UMP_RESOLVED;
    read_spare_faces(turn);
    if (turn->status != UMP_RESOLVED)
        return;
    turn->status = status;
    if (status == UMP_RESOLVED && turn->spare_count && dice->flags & UMP_NO_SPARE_DICE)
        refuse_spare_faces(turn);
}

UMP_RARE static void refuse_notation(ump_turn *turn, const ump_throw *dice)
{
    ump_expression unused;
    if (ump_stop_at_throw(turn, dice, UMP_ERROR_RULESET))
        ump_read_expression(dice->dice, &unused, &turn->stop.reason);
}

bool ump_turn_read_dice(ump_turn *turn, const ump_throw *dice, ump_expression *expression)
{
    bool read = ump_read_expression(dice->dice, expression, NULL);
    if (!read)
        refuse_notation(turn, dice);
    return read && turn->status == UMP_RESOLVED;
}

ump_text *ump_begin_throw_step(ump_turn *turn, const ump_throw *dice)
{
    ump_text *words = &turn->thrown;
    *words = (ump_text){.bytes = words->bytes, .capacity = words->capacity};
    if (dice->name)
        ump_text_add(words, "%s: ", dice->name);
    ump_text_add(words, "%s throws ", ump_thrower_of(dice));
    return words;
}

void ump_say_thrown(ump_turn *turn)
{
    if (turn->thrown.failed)
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    else
        ump_step(turn, "%s", ump_text_string(&turn->thrown));
}
