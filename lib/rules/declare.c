#include "rules/declare.h"

#include "rules/overlay.h"

static const ump_file no_files[] = {{NULL, NULL}};
static const ump_action *const no_actions[] = {NULL};

const ump_ruleset ump_scripted_ruleset = {sizeof(ump_ruleset), UMP_INTERFACE, "", no_files, "",
                                          no_actions,          NULL};

void ump_declare_put(const ump_declaring *declaring, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0)
        ump_fail_memory(declaring->root->faults);
}

void ump_declare_default(const ump_declaring *declaring, json_t *object, const char *key,
                         const char *text)
{
    if (json_is_object(object) && !json_object_get(object, key))
        ump_declare_put(declaring, object, key, json_string(text));
}

bool ump_is_declared(json_t *section, const char *name)
{
    for (void *at = json_object_iter(section); at; at = json_object_iter_next(section, at))
        if (ump_same_name(json_object_iter_key(at), name))
            return true;
    return false;
}

static json_t *section_of(const ump_declaring *declaring, json_t *owner, const char *section)
{
    if (!json_object_get(owner, section))
        ump_declare_put(declaring, owner, section, json_object());
    return json_object_get(owner, section);
}

/* Takes over `declaration`. */
static json_t *add_to(const ump_declaring *declaring, json_t *section, const ump_node *node,
                      json_t *declaration)
{
    const char *fault = ump_name_fault(node->key);
    if (fault)
        ump_node_fail(node, "the name %s", fault);
    else if (ump_is_declared(section, node->key))
        ump_node_fail(node, "is declared already. Give it another name");
    else if (declaration && !json_is_object(declaration))
        ump_node_fail(node, "must be an object, in { }");
    else if (ump_node_within(node, json_object_size(section) + 1, UMP_MOST_DECLARED, "of its kind"))
        ump_declare_put(declaring, section, node->key, json_incref(declaration));
    json_t *added = json_object_get(section, node->key) == declaration ? declaration : NULL;
    json_decref(declaration);
    return added;
}

void ump_declare_check_names(const ump_node *owner, const char *section)
{
    ump_node members = ump_node_member(owner, section);
    for (ump_node node = {0}; json_is_object(members.json) && !ump_is_full(members.faults) &&
                              ump_node_next(&members, &node);) {
        const char *fault = ump_name_fault(node.key);
        void *first = json_object_iter(members.json);
        while (!fault && !ump_same_name(json_object_iter_key(first), node.key))
            first = json_object_iter_next(members.json, first);
        if (fault)
            ump_node_fail(&node, "the name %s", fault);
        else if (strcmp(json_object_iter_key(first), node.key) != 0)
            ump_node_fail(&node, "is declared already. Give it another name");
    }
}

json_t *ump_declare_member(const ump_declaring *declaring, const char *section,
                           const ump_node *node, json_t *declaration)
{
    json_t *added =
        add_to(declaring, section_of(declaring, declaring->document, section), node, declaration);
    ump_declare_default(declaring, added, "basis", "user");
    return added;
}

static bool has_type(json_t *declaration)
{
    return json_object_get(declaration, "type") || json_object_get(declaration, "options") ||
           json_object_get(declaration, "from") || json_object_get(declaration, "like");
}

/* A figure, or a parameter with a default, is of the type that its value shows. */
static void take_type_from(const ump_declaring *declaring, json_t *declaration, json_t *value)
{
    if (has_type(declaration))
        return;
    if (json_is_boolean(value))
        ump_declare_default(declaring, declaration, "type", "flag");
    else if (json_is_real(value))
        ump_declare_default(declaring, declaration, "type", "number");
    else if (json_integer_value(value) < 0)
        ump_declare_default(declaring, declaration, "type", "modifier");
    if (json_is_real(value) && json_real_value(value) < 0 && !json_object_get(declaration, "min"))
        ump_declare_put(declaring, declaration, "min", json_integer(-UMP_MOST_COUNT));
}

void ump_declare_figures(const ump_declaring *declaring)
{
    ump_node figures = ump_node_member(declaring->root, "figures");
    for (ump_node node = {0}; !ump_is_full(figures.faults) && ump_node_next(&figures, &node);) {
        json_t *figure =
            ump_declare_member(declaring, "figures", &node,
                               json_is_object(node.json) ? json_deep_copy(node.json)
                                                         : json_pack("{sO}", "value", node.json));
        json_t *value = json_object_get(figure, "value");
        if (json_is_string(value) && !has_type(figure))
            ump_declare_put(declaring, figure, "options", json_pack("[O]", value));
        take_type_from(declaring, figure, value);
    }
}

void ump_declare_modifiers(const ump_declaring *declaring)
{
    ump_node modifiers = ump_node_member(declaring->root, "modifiers");
    for (ump_node node = {0}; !ump_is_full(modifiers.faults) && ump_node_next(&modifiers, &node);)
        ump_declare_member(declaring, "modifiers", &node, json_deep_copy(node.json));
}

static void complete_type(const ump_declaring *declaring, const char *name, json_t *declaration)
{
    static const char *const distances[] = {"range", "distance", "allowance"};
    if (!has_type(declaration) &&
        ump_names_find_same(UMP_NAMES(distances, UMP_LENGTH(distances)), name) >= 0)
        ump_declare_default(declaring, declaration, "type", "distance");
    take_type_from(declaring, declaration, json_object_get(declaration, "default"));
}

static void add_params(const ump_declaring *declaring, const ump_node *given, json_t *action,
                       bool are_added)
{
    ump_node params = ump_node_member(given, "params");
    json_t *section = section_of(declaring, action, "params");
    for (ump_node node = {0}; !ump_is_full(params.faults) && ump_node_next(&params, &node);) {
        json_t *param = add_to(declaring, section, &node, json_deep_copy(node.json));
        complete_type(declaring, node.key, param);
        if (param && are_added)
            ump_declare_put(declaring, param, "added", json_true());
    }
}

/* The common names come with their wording, which is filled in later. */
static void word_field(const ump_declaring *declaring, const char *name, json_t *field)
{
    bool is_worded = strcmp(name, "state") == 0 || json_object_get(field, "like");
    for (int side = 0; side < UMP_SIDES; side++)
        is_worded |=
            strcmp(name, ump_losses_names[side]) == 0 || strcmp(name, ump_state_names[side]) == 0;
    if (is_worded)
        return;
    ump_text says = {0};
    if (strcmp(name, "allowance") == 0)
        ump_text_put(&says, strcmp(ump_json_text(field, "type"), "distance") == 0
                                ? "may move {} {inch|inches}"
                                : "may move {}");
    else
        ump_text_add(&says, "%s%s", name, ": {}");
    for (int i = 0; !says.failed && i < says.length; i++)
        if (says.bytes[i] == '_')
            says.bytes[i] = ' ';
    ump_declare_default(declaring, field, "says", ump_text_string(&says));
    ump_text_end(&says, declaring->root->faults);
}

/* Games and fights act on these by their numbers. */
static void check_common_fields(const ump_node *action)
{
    static const char *const states[] = {"state", "attacker_state", "defender_state"};
    static const char *const losses[] = {"losses", "attacker_losses", "defender_losses"};
    ump_node outcome = ump_node_member(action, "outcome");
    for (ump_node field = {0}; json_is_object(outcome.json) && ump_node_next(&outcome, &field);) {
        bool is_own = json_object_get(field.json, "options") || json_object_get(field.json, "type");
        const char *from = ump_json_text(field.json, "from");
        if (ump_names_find_same(UMP_NAMES(states, UMP_LENGTH(states)), field.key) >= 0 &&
            (is_own || (*from && strcmp(from, "states") != 0)))
            ump_node_fail(&field,
                          "is always one of holds, retreats, disorganized, routed, surrenders and "
                          "eliminated, which games act on. Give a field with words of your own "
                          "another name, such as \"effect\"");
        if (ump_names_find_same(UMP_NAMES(losses, UMP_LENGTH(losses)), field.key) >= 0 &&
            (is_own || *from) && strcmp(ump_json_text(field.json, "type"), "count") != 0)
            ump_node_fail(&field, "is always a whole number, which games take off. Give a field of "
                                  "another kind another name");
    }
}

static void add_action(const ump_declaring *declaring, const ump_node *node, json_t *actions)
{
    json_t *action = add_to(declaring, actions, node, json_deep_copy(node->json));
    if (!action)
        return;
    check_common_fields(node);
    json_object_del(action, "params");
    add_params(declaring, node, action, false);
    ump_declare_put(declaring, action, "scripted", json_true());
    json_t *outcome = json_object_get(action, "outcome");
    for (void *at = json_object_iter(outcome); at; at = json_object_iter_next(outcome, at)) {
        complete_type(declaring, json_object_iter_key(at), json_object_iter_value(at));
        word_field(declaring, json_object_iter_key(at), json_object_iter_value(at));
    }
    if (json_object_get(outcome, ump_losses_names[UMP_DEFENDER]) ||
        json_object_get(outcome, ump_state_names[UMP_DEFENDER]))
        ump_declare_default(declaring, action, "kind", "combat");
    if (json_object_get(outcome, "allowance"))
        ump_declare_default(declaring, action, "kind", "move");

    json_t *finish = json_object_get(action, "finish");
    json_t *keeps = json_object_get(action, "keeps");
    if (json_is_object(finish) && keeps && !json_object_get(finish, "carries"))
        ump_declare_put(declaring, finish, "carries", json_deep_copy(keeps));

    static const char *const strengths[] = {"attacker_strength", "defender_strength"};
    for (int side = 0; json_object_get(action, "finish") && side < UMP_SIDES; side++)
        section_of(declaring, json_object_get(action, "params"), strengths[side]);
    if (json_object_get(action, "finish") &&
        !(json_object_get(outcome, ump_losses_names[UMP_ATTACKER]) &&
          json_object_get(outcome, ump_losses_names[UMP_DEFENDER])))
        ump_node_fail(node,
                      "has \"finish\", so its outcome needs attacker_losses and defender_losses");
}

void ump_declare_actions(const ump_declaring *declaring)
{
    static const char *const changeable[] = {"params", NULL};
    ump_node given = ump_node_member(declaring->root, "actions");
    json_t *actions = section_of(declaring, declaring->document, "actions");
    for (ump_node node = {0};
         actions && !ump_is_full(given.faults) && ump_node_next(&given, &node);) {
        json_t *known = json_object_get(actions, node.key);
        if (!known)
            add_action(declaring, &node, actions);
        else if (ump_node_only(&node, changeable))
            add_params(declaring, &node, known, true);
    }
    ump_node_within(&given, json_object_size(actions), UMP_MOST_ACTIONS, "actions");
    if (!*given.faults)
        ump_expand_actions(declaring->document, declaring->root->key, given.faults);
}
