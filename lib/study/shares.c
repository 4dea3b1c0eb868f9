#include "study/shares.h"

#include "io/value_json.h"
#include "rules/usual_unit.h"

/* Strict rules use no house value. They leave out the share, and the rest of a comparison stands.
 */
static bool is_withheld(const ump_rules *rules, unsigned basis)
{
    return rules->strict && basis & UMP_HOUSE;
}

json_t *ump_shares_json(const ump_odds *odds)
{
    const ump_rules *rules = odds->request.rules;
    json_t *shares = json_object();
    for (int i = 0; i < odds->field_count; i++) {
        const ump_usual_size *size = ump_usual_size_for(rules, &odds->fields[i].spec);
        if (size && !is_withheld(rules, size->basis) && ump_odds_has_mean(odds, i))
            ump_json_set(&shares, odds->fields[i].spec.name,
                         json_real(ump_odds_mean(odds, i) / size->size));
    }
    return shares;
}

json_t *ump_usual_unit_json(const ump_request *request)
{
    const ump_action_def *action = request->action;
    json_t *sizes = json_object();
    unsigned basis = 0;
    for (const ump_field *field = action->fields; field < action->fields + action->field_count;
         field++) {
        const ump_usual_size *size = ump_usual_size_for(request->rules, &field->spec);
        if (size) {
            ump_json_set(&sizes, field->spec.name, ump_json_number(size->size));
            basis |= size->basis;
        }
    }
    if (!basis) {
        json_decref(sizes);
        return json_null();
    }
    const ump_usual_unit *unit = request->rules->usual_unit;
    json_t *object = json_object();
    ump_json_set_text(&object, "name", unit->name);
    ump_json_set(&object, "size", sizes);
    ump_json_set_text(&object, "basis", ump_basis_name(basis));
    ump_json_set_text(&object, "rule", unit->source.rule);
    ump_json_set_text(&object, "why", unit->source.why);
    ump_json_set(&object, "withheld", json_boolean(is_withheld(request->rules, basis)));
    return object;
}
