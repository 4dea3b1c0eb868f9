/* Where a side last saw each enemy that has dropped out of its sight. */
#include "render/game.h"

#include "board/places.h"
#include "render/html.h"
#include "render/render.h"

static void write_mark(const ump_position *position, const ump_unit *mark, ump_text *text)
{
    ump_write_tag(position, mark, text);
    ump_text_add(text, " %s was last seen at ", mark->name);
    ump_write_place(position->scenario->board, mark->at, text);
    if (ump_given(mark->last_seen_turn))
        ump_text_add(text, ", in turn %d", mark->last_seen_turn);
}

void ump_write_marks(const ump_position *position, ump_text *text)
{
    for (int i = 0; i < position->unit_count; i++)
        if (ump_is_mark(position, &position->units[i]))
            write_mark(position, &position->units[i], ump_text_next_sentence(text));
}

void ump_marks_html(const ump_position *position, ump_text *html)
{
    ump_text words = {0};
    ump_write_marks(position, &words);
    if (words.length)
        ump_html_element(html, "p", "%s", ump_text_string(&words));
    ump_text_release(&words, html);
}

json_t *ump_marks_json(const ump_position *position)
{
    json_t *marks = json_array();
    for (int i = 0; i < position->unit_count; i++) {
        const ump_unit *mark = &position->units[i];
        if (!ump_is_mark(position, mark))
            continue;
        json_t *object =
            json_pack("{ssssso}", "name", mark->name, "side", ump_side_of(position, mark), "at",
                      ump_place_json(position->scenario->board, mark->at));
        if (ump_given(mark->last_seen_turn))
            ump_json_set(&object, "turn", json_integer(mark->last_seen_turn));
        ump_json_push(&marks, object);
    }
    return marks;
}
