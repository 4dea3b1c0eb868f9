/* The slips in a ruleset that `umpire test` must find, each told once. */
#include "throws.h"

static const ump_pool_rule hits = {{.name = "To hit"}, .needs = 4};

static ump_next reads_early(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    (void)sides;
    ump_count_into(turn, &out->defender_losses, UMP_NO_CAP, 12, &hits);
    out->other = out->defender_losses == 12; /* too rare for seeded rulings to show */
    return UMP_DONE;
}

static ump_next changes_early(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    (void)sides;
    ump_count_into(turn, &out->defender_losses, UMP_NO_CAP, 4, &hits);
    out->defender_losses = ump_min(out->defender_losses, 3);
    return UMP_DONE;
}

/* Only the seeded rulings can show it, as the odds are too large to find a second time. */
static ump_next reads_among_many(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    (void)sides;
    ump_count_into(turn, &out->attacker_losses, UMP_NO_CAP, 250, &hits);
    ump_count_into(turn, &out->defender_losses, UMP_NO_CAP, 250, &hits);
    out->other = out->defender_losses > 0;
    return UMP_DONE;
}

static ump_next bout(ump_turn *turn, const void *context, int *attacker_loses, int *defender_loses)
{
    (void)context;
    *(ump_passes(turn, &hits.each, 4) ? defender_loses : attacker_loses) = 1;
    return UMP_DONE;
}

static ump_next has_no_cap(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    (void)sides;
    ump_repeat(turn, &(ump_series){.bouts = 2,
                                   .bout = bout,
                                   .attacker_losses = &out->attacker_losses,
                                   .defender_losses = &out->defender_losses,
                                   .attacker_cap = 2});
    return UMP_DONE;
}

static ump_next has_bad_dice(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    (void)sides;
    out->other = ump_throw_total(turn, &(ump_throw){.name = "Morale", .dice = "2d"});
    return UMP_DONE;
}

static const struct {
    procedure *run;
    const char *says, *and_says;
} slips[] = {{reads_early, "wrong exact odds for other", "defender_losses is read or changed"},
             {changes_early, "wrong exact odds for defender_losses", "UMP_AGAIN"},
             {reads_among_many, "call impossible, in its other", "after ump_count_into"},
             {has_no_cap, "defender_cap is 0", "UMP_NO_CAP"},
             {has_bad_dice, "in the throw 'Morale'", "'2d' cannot be read"}};

START_TEST(a_slip_is_told_once_with_its_cause)
{
    ump_report *report = ump_rules_test(rules_that_run(slips[_i].run), NULL);
    json_t *reply = take_json(ump_report_render(report, UMP_JSON, NULL));
    assert_contains(text_at(reply, "failures.0"), slips[_i].says);
    assert_contains(text_at(reply, "failures.0"), slips[_i].and_says);
    ck_assert_ptr_null(json_at(reply, "failures.1"));
    json_decref(reply);
    ump_report_free(report);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_slip_is_told_once_with_its_cause, 0, LENGTH(slips));
}
