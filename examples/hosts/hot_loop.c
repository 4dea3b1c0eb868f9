/* Names are looked up once. The loop then allocates nothing, and records no working. */
#include <stdio.h>
#include <umpire/umpire.h>

enum { MELEES = 600000 };

int main(void)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_rules *rules = ump_rules_new(catalog, "morschauser", &error);
    ump_request *request =
        ump_request_parse(rules, "melee attacker=line-infantry defender=command", &error);
    ump_dice *dice = ump_dice_seeded(1, &error);
    ump_ruling *ruling = ump_ruling_new(0, &error);
    int supports = ump_request_param(request, "attacker_supports", &error);
    int state = ump_request_field(request, "defender_state", &error);

    for (int count = 0; !error && count <= 1; count++) {
        int killed = 0;
        ump_request_put(request, supports, count, &error);
        for (int i = 0;
             i < MELEES && ump_resolve_combat(rules, request, dice, ruling, &error) == UMP_RESOLVED;
             i++)
            killed += ump_ruling_number(ruling, state) == UMP_ELIMINATED;
        printf("Supports %d: %.0f%% killed\n", count, 100.0 * killed / MELEES);
    }
    int failed = error && puts(ump_error_message(error)) >= 0;

    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    ump_rules_free(rules);
    ump_catalog_free(catalog);
    ump_error_free(error);
    return failed;
}
