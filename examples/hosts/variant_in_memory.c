/* A variant that the host holds as text, from its own settings or a saved game. */
#include <stdio.h>
#include <umpire/umpire.h>

static const char variant[] = "{\"format\": 1, \"set\": {\"units.infantry.move\": 8}}";

int main(void)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_rules *printed = ump_rules_new(catalog, "tucker", &error);
    ump_rules *rules =
        ump_rules_with_variant(printed, "quick march", variant, sizeof variant - 1, &error);
    ump_request *request = ump_request_parse(rules, "move unit=infantry", &error);
    ump_ruling *ruling = ump_ruling_new(0, &error);

    ump_status status = ump_resolve_move(rules, request, NULL, ruling, &error);
    if (error)
        puts(ump_error_message(error));
    else
        printf("%s, by %s figure\n", ump_ruling_verdict(ruling),
               ump_ruling_basis(ruling) & UMP_USER ? "your" : "the author's");

    ump_ruling_free(ruling);
    ump_request_free(request);
    ump_rules_free(rules);
    ump_rules_free(printed);
    ump_catalog_free(catalog);
    ump_error_free(error);
    return status != UMP_RESOLVED;
}
