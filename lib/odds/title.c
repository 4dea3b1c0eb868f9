#include "odds/title.h"

#include "odds/fight.h"

void ump_write_odds_title(const ump_odds *odds, ump_text *text)
{
    ump_text_add(text, "%s %s", odds->request.rules->id, odds->request.action->name);
    ump_request_write(&odds->request, text);
}

void ump_write_odds_method(const ump_request *request, const ump_odds_options *options,
                           ump_text *text)
{
    ump_text_put(text, options->trials            ? "Simulated odds"
                       : options->fallback_trials ? "Odds"
                                                  : "Exact odds");
    if (options->finish)
        ump_text_put(text, " of a fight to the finish");
    if (options->rounds)
        ump_text_add(text, ", in at most %d {round|rounds}", options->rounds);
    if (options->trials)
        ump_text_add(text, ", from %llu {trial|trials} with seed %llu. Margins are 95%% intervals",
                     (unsigned long long)options->trials, (unsigned long long)options->seed);
    if (options->fallback_trials)
        ump_text_add(text,
                     ", exact except where marked. Figures with a margin are simulated, from %llu "
                     "{trial|trials} with seed %llu. Margins are 95%% intervals",
                     (unsigned long long)options->fallback_trials,
                     (unsigned long long)options->seed);
    ump_text_put(text, ".");
    if (options->attacker_breaks)
        ump_text_add(text, " The attacker breaks off at a loss of %d.", options->attacker_breaks);
    if (options->defender_breaks)
        ump_text_add(text, " The defender breaks off at a loss of %d.", options->defender_breaks);
    if (options->finish)
        ump_text_add(text, " %s", ump_fight_morale_note(request));
}
