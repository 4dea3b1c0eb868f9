/* The host supplies the dice: from its own generator, a dice server, or a camera over the tray. */
#include <stdio.h>
#include <umpire/umpire.h>

/* These count down from the highest face. */
static int throw_die(void *context, int lowest, int highest, const char *thrower)
{
    int *thrown = context;
    int face = highest - (*thrown)++ % (highest - lowest + 1);
    printf("%d for %s\n", face, thrower);
    return face;
}

int main(void)
{
    int thrown = 0;
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_rules *rules = ump_rules_new(catalog, "tucker", &error);
    ump_request *request =
        ump_request_parse(rules, "fire weapon=rifled attackers=3 range=7", &error);
    ump_dice *dice = ump_dice_callback(throw_die, &thrown, &error);
    ump_ruling *ruling = ump_ruling_new(0, &error);

    ump_status status = ump_resolve_combat(rules, request, dice, ruling, &error);
    puts(error ? ump_error_message(error) : ump_ruling_verdict(ruling));

    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    ump_rules_free(rules);
    ump_catalog_free(catalog);
    ump_error_free(error);
    return status != UMP_RESOLVED;
}
