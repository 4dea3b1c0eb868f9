/* Hidden units: the face-down cards that stand for French troops in towns, or for nothing. */
#include "game.h"

static const char rule[] = "Hidden units";

static bool is_town(const ump_play *play, ump_place place)
{
    return ump_terrain(play->board, place) & (TOWN | BUILDING);
}

static bool is_french_marker(const ump_play *play, const ump_unit *unit)
{
    return ump_is_hidden(unit) && !ump_is_unknown(unit) && play->board && ump_is_placed(unit) &&
           unit->side != game_clock(play)->prussians;
}

bool ump_1870_is_card(ump_play *play, const ump_unit *unit)
{
    return is_french_marker(play, unit) && is_town(play, unit->at);
}

void ump_1870_check_card(ump_play *play, const ump_unit *card)
{
    if (!is_a(card, INFANTRY) && !is_a(card, ARTILLERY))
        ump_refuse(play, rule, "%s is a card in a town, but only infantry and guns may be",
                   card->name);
    if (!ump_is_dummy(card))
        return;
    int dummies = 0;
    UMP_EACH_UNIT(unit, play)
        dummies += ump_is_dummy(unit) && ump_1870_is_card(play, unit);
    if (dummies > UMP_FIGURE(play, hidden_dummies))
        ump_refuse(play, UMP_BY_FIGURE(play, hidden_dummies),
                   "the French have %d dummy cards, and may have %d", dummies,
                   UMP_FIGURE(play, hidden_dummies));
}

void ump_1870_move_cards(ump_play *play, const ump_group *body, ump_place to, ump_group *turned)
{
    UMP_EACH_OF(unit, body) {
        if (!is_french_marker(play, unit) || ump_same_place(unit->at, to))
            continue;
        bool is_card = ump_1870_is_card(play, unit);
        if (is_card != is_town(play, to)) {
            UMP_EXPLAIN(play, rule,
                        is_card ? "A card is turned for good when it leaves its town"
                                : "A unit that arrives in a town cannot hide");
            ump_join(turned, unit);
        } else if (is_card &&
                   ump_range(play->board, unit->at, to) > UMP_FIGURE(play, hidden_move)) {
            ump_refuse(play, UMP_BY_FIGURE(play, hidden_move),
                       "a card moves %d {sector|sectors} within its town. Reveal %s to take it "
                       "farther",
                       UMP_FIGURE(play, hidden_move), unit->name);
        }
    }
}

void ump_1870_explain_fire_at_cards(ump_play *play, const ump_group *sector)
{
    UMP_EACH_OF(unit, sector) {
        if (!ump_1870_is_card(play, unit))
            continue;
        UMP_EXPLAIN(play, rule, "Fire does not turn a card, and the hits are kept against it");
        UMP_EXPLAIN(play, ump_house_rule,
                    "The text breaks off here. The hits go with the troops under the card, and "
                    "come off once it is turned. Those on dummies are lost");
        return;
    }
}

ump_group ump_1870_turn_cards(ump_play *play, const ump_group *body)
{
    ump_group standing = {0};
    UMP_EACH_OF(unit, body) {
        if (ump_1870_is_card(play, unit))
            UMP_EXPLAIN(play, rule, "A melee turns the card of %s for good", unit->name);
        ump_reveal(play, unit);
        ump_1870_take_kills(play, unit);
        if (ump_in_play(unit))
            ump_join(&standing, unit);
    }
    return standing;
}

void ump_1870_find_sector_empty(ump_play *play, ump_place sector, bool advances)
{
    UMP_EXPLAIN(play, rule,
                "Troops who find nobody in a sector may advance into it, but not attack from it in "
                "that turn");
    UMP_EACH_OF(unit, &play->units)
        traits(unit)->attacked = true;
    if (!advances || !play->board) {
        ump_announce(play, "%s finds nobody there", play->unit->name);
        return;
    }
    struct entrants entrants = ump_1870_entrants(play, &play->units);
    ump_1870_check_entry(&entrants, sector);
    UMP_EACH_OF(unit, &play->units)
        ump_1870_arrive(play, &(ump_group){{unit}, 1}, sector, UMP_UNSET);
    ump_announce(play, "%s finds nobody there, and advances to %s", play->unit->name,
                 ump_place_name(play, sector));
}
