#include "study/dial.h"

#include "rules/overlay.h"

enum { FACES = 6 };

ump_dial ump_figure_dial(const ump_entry *figure)
{
    return (ump_dial){figure->name, figure->spec, true, figure->value};
}

ump_dial ump_param_dial(const ump_request *request, int param)
{
    const ump_param *declared = &request->action->params[param];
    int value = request->values[param];
    if (declared->list >= 0)
        value = value == 1 ? request->items[declared->list][0] : UMP_UNSET;
    return (ump_dial){declared->spec.name, &declared->spec, false, value};
}

bool ump_find_dial(ump_dial *dial, const ump_request *request, const char *key, ump_error **error)
{
    const ump_action_def *action = request->action;
    int param = ump_find_param(action, key);
    if (param >= 0) {
        *dial = ump_param_dial(request, param);
        return true;
    }
    ump_names figures = UMP_NAMES(request->rules->entries, request->rules->entry_count);
    bool means_figure = strchr(key, '.') || ump_names_nearest(figures, key);
    const ump_entry *figure =
        ump_find_entry(request->rules, key, "for", means_figure ? error : NULL);
    if (figure)
        *dial = ump_figure_dial(figure);
    else if (!means_figure)
        ump_fail_unknown(error, UMP_ERROR_NAME, "for", "parameter", key,
                         UMP_NAMES(action->params, action->param_count));
    return figure != NULL;
}

bool ump_is_plain_number(const ump_spec *spec, int value)
{
    return ump_spec_numeric(spec) && ump_given(value) && !ump_value_word(spec, value) &&
           !ump_is_amount(spec, value);
}

bool ump_has_steps(const ump_spec *spec, int value)
{
    return ump_is_plain_number(spec, value) ||
           (spec->type == UMP_FACES && ump_given(value) && value > 0);
}

/* Faces grow upwards, as from 1-3 to 1-4, unless they are the top of the die, as 5-6 is. */
static int step_faces(int faces, int way)
{
    bool from_top = ump_has_face(faces, FACES) && !ump_has_face(faces, 1);
    int onwards = from_top ? -1 : 1;
    int edge = from_top ? 1 : FACES;
    while (edge > 0 && !ump_has_face(faces, edge))
        edge -= onwards;
    int face = way > 0 ? edge + onwards : edge;
    int stepped = face <= FACES ? faces ^ 1 << face : 0;
    return stepped ? stepped : UMP_UNSET;
}

int ump_step_from(const ump_spec *spec, int value, int way)
{
    if (spec->type == UMP_FACES)
        return step_faces(value, way);
    int step =
        spec->type == UMP_NUMBER && value % UMP_WHOLE ? UMP_WHOLE / 10 : ump_spec_scale(spec);
    int next = value + way * step;
    return next >= spec->min && next <= spec->max ? next : UMP_UNSET;
}
