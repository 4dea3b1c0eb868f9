#include <stdio.h>
#include <umpire/umpire.h>

int main(void)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_rules *rules = ump_rules_new(catalog, "tucker", &error);
    ump_request *request =
        ump_request_parse(rules, "fire weapon=rifled attackers=4 range=7", &error);
    ump_dice *dice = ump_dice_parse("3,5,6,1", &error);
    ump_ruling *ruling = ump_ruling_new(UMP_WITH_WORKING, &error);

    ump_status status = ump_resolve_combat(rules, request, dice, ruling, &error);
    puts(error ? ump_error_message(error) : ump_ruling_verdict(ruling)); /* 5 figures lost */

    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    ump_rules_free(rules);
    ump_catalog_free(catalog);
    ump_error_free(error);
    return status != UMP_RESOLVED;
}
