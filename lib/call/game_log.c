/* Looking back over the orders that stand: their lines, and the working of any one. */
#include "journal/order_text.h"
#include "render/game.h"
#include "render/render.h"

#include <stdlib.h>

enum { NUMBER_WIDTH = 6 };

/* Takes over both forms, and returns the one that is wanted. */
static char *in_format(json_t *data, ump_text *text, ump_format format, ump_error **error)
{
    text->failed |= !data;
    if (format == UMP_JSON && !text->failed) {
        ump_text_free(text);
        return ump_json_write(data, false, error);
    }
    json_decref(data);
    return ump_text_take(text, error);
}

static void print_order(json_t *line, ump_text *text)
{
    json_t *dice = json_object_get(line, "dice");
    ump_text words = {0};
    ump_text_add(&words, "%s", ump_json_text(line, "order"));
    for (size_t i = 0; i < json_array_size(dice); i++)
        ump_text_add(&words, "%s%d", i ? "," : " dice ",
                     (int)json_integer_value(json_array_get(dice, i)));
    ump_text_wrap(text, ump_text_string(&words), NUMBER_WIDTH + 2, UMP_PAGE_WIDTH);
    ump_text_release(&words, text);
}

char *ump_game_render_log(const ump_game *game, size_t count, ump_format format, ump_error **error)
{
    if (!(game ? ump_check_plain_format(format, "the log", error) : ump_fail_null(error)))
        return NULL;
    int first = count && count < (size_t)game->order_count ? game->order_count - (int)count : 0;
    json_t *orders = json_array();
    ump_text text = {0};
    ump_text_put(&text, game->order_count ? "" : "No order stands\n");
    for (int i = first; i < game->order_count; i++) {
        const ump_standing *order = &game->orders[i];
        json_t *line = ump_standing_line(game, i);
        if (i == first || order->turn != order[-1].turn)
            ump_text_add(&text, "Turn %d\n", order->turn);
        ump_text_add(&text, "  %d ", order->line);
        ump_text_pad(&text, NUMBER_WIDTH);
        print_order(line, &text);
        ump_json_push(&orders,
                      json_pack("{sisisssOss}", "line", order->line, "turn", order->turn, "order",
                                ump_json_text(line, "order"), "dice", json_object_get(line, "dice"),
                                "verdict", ump_json_text(line, "verdict")));
        json_decref(line);
    }
    return in_format(json_pack("{so}", "log", orders), &text, format, error);
}

static char *tell_working(const ump_referee *referee, json_t *line, ump_format format,
                          ump_error **error)
{
    const ump_turn *turn = &referee->turn;
    ump_text verdict = {0};
    if (turn->status == UMP_RESOLVED)
        ump_text_put(&verdict, referee->verdict.length ? referee->verdict.bytes : "Done");
    else
        ump_write_verdict(turn, ump_stopped_action(referee), &verdict);
    json_t *data = json_pack("{sOsOssso}", "line", json_object_get(line, "line"), "order",
                             json_object_get(line, "order"), "verdict", ump_text_string(&verdict),
                             "steps", ump_steps_json(turn));
    ump_text text = {0};
    ump_text_add(&text, "Line %d: ", (int)json_integer_value(json_object_get(line, "line")));
    print_order(line, &text);
    ump_print_paragraph(&verdict, 0, &text);
    ump_print_steps(turn, &text);
    ump_print_house_values(turn, &text);
    return in_format(data, &text, format, error);
}

static char *rule_again(const ump_position *before, json_t *line, ump_format format,
                        ump_error **error)
{
    ump_order order;
    if (!ump_read_order(before, ump_json_text(line, "order"), &order, NULL, error))
        return NULL;
    ump_dice *dice = ump_recorded_dice(line, error);
    ump_referee *referee = dice ? ump_referee_new(UMP_TELL_WORKING, error) : NULL;
    char *working = referee && (ump_apply(referee, before, &order, dice) != UMP_FAILED ||
                                ump_referee_report(referee, error))
                        ? tell_working(referee, line, format, error)
                        : NULL;
    ump_referee_free(referee);
    ump_dice_free(dice);
    return working;
}

char *ump_game_render_working(const ump_game *game, size_t line, ump_format format,
                              ump_error **error)
{
    if (!(game ? ump_check_plain_format(format, "the working", error) : ump_fail_null(error)))
        return NULL;
    int order =
        !line && game->order_count ? game->order_count - 1 : ump_find_standing(game, line, error);
    if (order < 0)
        return NULL;
    ump_position before;
    json_t *recorded = ump_standing_line(game, order);
    char *working = (ump_position_before(game, game->order_count - order, &before) && recorded) ||
                            ump_fail_memory(error)
                        ? rule_again(&before, recorded, format, error)
                        : NULL;
    json_decref(recorded);
    free(before.units);
    return working;
}
