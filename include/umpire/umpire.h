/* Umpire adjudicates tabletop wargames. A ruling takes rules, a request and dice:
 *
 *     ump_error *error = NULL;
 *     ump_catalog *catalog = ump_catalog_builtin(&error);
 *     ump_rules *rules = ump_rules_new(catalog, "tucker", &error);
 *     ump_request *request =
 *         ump_request_parse(rules, "fire weapon=rifled attackers=4 range=12", &error);
 *     ump_dice *dice = ump_dice_parse("3,5,6,1", &error);
 *     ump_ruling *ruling = ump_ruling_new(UMP_WITH_WORKING, &error);
 *
 *     if (ump_resolve_combat(rules, request, dice, ruling, &error) == UMP_RESOLVED)
 *         puts(ump_ruling_verdict(ruling));
 *
 * These hold for every function:
 *
 * Ownership. A pointer to const is borrowed, and lives as long as the object that it came from.
 * Any other returned pointer is yours: release it with the matching _free, which accepts NULL.
 * Rules must outlive the requests, rulings, odds and reports made from them.
 *
 * Errors. A function that can fail takes `ump_error **error` last, and returns NULL, false, -1
 * or UMP_FAILED. It also fails on a NULL handle, so a chain of calls needs one check at its end.
 * The library never prints, exits or aborts.
 *
 * Threads. There is no global state. Any number of threads may share an object that they all
 * pass as const. Otherwise an object belongs to one thread at a time.
 *
 * Growth. Later versions may add values to any enum, and members at the end of any struct that
 * starts with its size. The other structs never change.
 *
 * Text is UTF-8, and does not follow the locale. Names ignore letter case, and `_` equals `-`.
 */
#ifndef UMPIRE_UMPIRE_H
#define UMPIRE_UMPIRE_H

#include <umpire/base.h>
#include <umpire/batch.h>
#include <umpire/battles.h>
#include <umpire/call.h>
#include <umpire/compare.h>
#include <umpire/describe.h>
#include <umpire/game.h>
#include <umpire/odds.h>
#include <umpire/orders.h>
#include <umpire/position.h>
#include <umpire/questions.h>
#include <umpire/report.h>
#include <umpire/resolve.h>
#include <umpire/rules.h>
#include <umpire/typing.h>

#endif
