/* The legal orders, as text and as JSON. */
#include "render/game.h"

#include "journal/order_text.h"
#include "render/render.h"

static json_t *entry_json(const ump_position *position, const ump_order *order,
                          const ump_listed *entry)
{
    const ump_board *board = position->scenario->board;
    ump_text words = {0};
    ump_write_order(position, order, &words);
    if (entry->needs)
        ump_text_add(&words, " %s=?", entry->needs->name);
    json_t *object = json_pack(
        "{sosssssbss?}", "order", ump_json_from_text(&words), "verb", ump_verb_of(order)->own.name,
        "unit", order->unit_count ? position->units[order->units[0]].name : "", "due",
        entry->score >= UMP_DUE, "target",
        order->target_count ? position->units[order->targets[0]].name : NULL);
    ump_json_set(&object, "to", ump_place_json(board, order->to));
    ump_json_set(&object, "at", ump_place_json(board, order->at));
    ump_json_set(&object, "facing", ump_facing_json(board, entry->facing));
    if (ump_given(entry->reach))
        ump_json_set(&object, "reach", ump_json_number(ump_inches(entry->reach)));
    ump_json_set_text(&object, "needs", entry->needs ? entry->needs->name : NULL);
    return object;
}

json_t *ump_legal_json(const ump_position *position, int unit, ump_listing_depth depth,
                       ump_error **error)
{
    ump_legal legal = {0};
    bool listed = ump_list_legal(&legal, position, unit, depth, error);
    json_t *orders = listed ? json_array() : NULL;
    for (int i = 0; orders && i < legal.list.count; i++) {
        ump_order order;
        ump_list_get(&legal.list, i, &order);
        ump_json_push(&orders, entry_json(position, &order, &legal.list.entries[i]));
    }
    json_t *reply =
        json_pack("{sosbsb}", "legal", orders, "complete", legal.is_complete, "cut", legal.is_cut);
    if (listed && !reply)
        ump_fail_memory(error);
    ump_legal_release(&legal);
    return reply;
}

static void print_entry(json_t *entry, ump_text *text)
{
    json_t *reach = json_object_get(entry, "reach");
    ump_text_add(text, "%s%s", json_is_true(json_object_get(entry, "due")) ? "Due: " : "",
                 ump_json_text(entry, "order"));
    if (reach)
        ump_text_add(text, "  (or to another place within %g {inch|inches})",
                     json_number_value(reach));
    ump_text_put(text, "\n");
}

static void print_legal(const ump_position *position, json_t *listing, const char *unit,
                        ump_text *text)
{
    json_t *orders = json_object_get(listing, "legal");
    int count = (int)json_array_size(orders);
    for (int i = 0; i < count; i++)
        print_entry(json_array_get(orders, (size_t)i), text);
    ump_text words = {0};
    ump_write_viewer(position, &words);
    ump_write_standing(position, &words);
    ump_text_add(&words, ". %d legal {order|orders}%s%s", count, unit ? " for " : "",
                 unit ? unit : "");
    if (json_is_true(json_object_get(listing, "cut")))
        ump_text_add(&words, ", and the list stops there.%s",
                     unit ? "" : " Name a unit to see all of its own.");
    else if (!json_is_true(json_object_get(listing, "complete")))
        ump_text_put(&words, ". On a table, the places are only examples, and the ground or other "
                             "units may shorten a move.");
    ump_text_put(text, count ? "\n" : "");
    ump_print_paragraph(&words, 0, text);
}

char *ump_position_render_legal(const ump_position *position, const char *name, ump_format format,
                                ump_error **error)
{
    if (!(position ? ump_check_plain_format(format, "the legal orders", error)
                   : ump_fail_null(error)))
        return NULL;
    int unit = name ? ump_position_find_unit(position, name, error) : UMP_EVERY_UNIT;
    if (unit >= 0 && position->is_view && position->units[unit].side != position->viewer) {
        ump_fail(error, UMP_ERROR_VALUE, "unit", "%s is not a unit of %s, whose view this is",
                 position->units[unit].name, ump_side_name(position, position->viewer));
        return NULL;
    }
    json_t *listing = name && unit < 0 ? NULL : ump_legal_json(position, unit, UMP_IN_FULL, error);
    if (!listing || format == UMP_JSON)
        return listing ? ump_json_write(listing, false, error) : NULL;
    ump_text text = {0};
    print_legal(position, listing, name ? position->units[unit].name : NULL, &text);
    json_decref(listing);
    return ump_text_take(&text, error);
}
