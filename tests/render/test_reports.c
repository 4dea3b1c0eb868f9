/* Odds, comparisons and diffs as text, CSV and HTML. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

#define MARKUP "<b>our club's very own reading of the rule on cover & walls.json"
#define AGAINST_MARKUP " --against \"" MARKUP "\""
#define MUSKET "morschauser fire unit=line-infantry range=1 "

static const struct {
    const char *arguments;
    const char *labels[2]; /* that a plot must have */
} reports[] = {
    {"odds tucker firefight attackers=5 defenders=4 --finish",
     {"Attacker losses (figures)", "Chance"}},
    {"odds tucker melee attackers=5 defenders=4 morale --finish --rounds 2 --simulate 99 --seed 1",
     {"Defender losses (stands)", "Chance"}},
    {"odds grant charge attackers=6 defenders=6 ranks=2 distance=12", {"Breakthroughs", "Chance"}},
    {"odds " MUSKET "attackers=9000", {"Defender losses (units)", "Chance"}},
    {"compare " MUSKET "attackers=9000 --against modifier=1", {"modifier=1", "Chance"}},
    {"compare morschauser melee attacker=line-infantry defender=line-infantry --simulate 99 --seed "
     "1 "
     "--against melee.order=simultaneous --against melee.defender_kills_on=5 --against square",
     {"Defender state", "square"}},
    {"compare 1870 fire weapon=chassepot attackers=4 cover=woods --vary range=1..4 "
     "--against literal-cover --against cover.reading=reduces-hit" AGAINST_MARKUP,
     {"range (sectors)", "Defender losses (men)"}},
    {"compare 1870 firefight range=2 --finish --vary attackers=2..4 --vary defenders=1..12",
     {"attackers", "defenders"}},
    {"compare 1870 firefight range=2 defender_cover=woods --vary attackers=2..4 --vary "
     "defenders=1,2" AGAINST_MARKUP,
     {"Difference", "Distance"}},
    {"odds crt combat attackers=1 defenders=1 --chart results=wordy.csv", {"Result", "Chance"}},
    {"compare crt combat defenders=2 --vary attackers=1..8", {"attackers", "Chance"}},
    {"compare tucker fire weapon=rifled attackers=4 --vary range=1..4 "
     "--against '1870 fire weapon=chassepot attackers=4'",
     {"range in inches", "range in sectors"}},
    {"diff 1870 fire" AGAINST_MARKUP, {"Action", "Defender losses (men)"}},
};

static struct run run_with(const char *arguments, const char *more)
{
    char line[1024];
    scratch_file(MARKUP, "{\"format\": 1, \"set\": {\"cover.reading\": \"literal\"}}");
    scratch_file("wordy.csv", "d6,1:1,2:1\n1-2,-,-\n"
                              "3-6,Defender retreats two hexes and is left in disorder,-\n");
    (void)snprintf(line, sizeof line, "%s %s", arguments, more);
    return run_umpire(line);
}

START_TEST(text_fits_the_page)
{
    struct run run = run_with(reports[_i].arguments, "");
    ck_assert_msg(run.status == 0, "%s", run.err);
    ck_assert_ptr_null(strstr(run.out, "e+0"));
    int lines = 0;
    for (char *line = strtok(run.out, "\n"); line; line = strtok(NULL, "\n"), lines++) {
        int width = 0;
        for (const char *at = line; *at; at++)
            width += (*at & 0xC0) != 0x80;
        ck_assert_msg(width <= 80 || strstr(line, "umpire compare"), "too wide: %s", line);
    }
    ck_assert(lines > 4 && lines < 100);
    free_run(&run);
}
END_TEST

static bool is_in_a_plot(const char *page, const char *label)
{
    for (const char *plot = strstr(page, "<svg"); plot; plot = strstr(plot + 1, "<svg")) {
        const char *found = strstr(strstr(plot, "</title>"), label);
        if (found && found < strstr(plot, "</svg>"))
            return true;
    }
    return false;
}

START_TEST(a_page_stands_alone_with_labelled_plots)
{
    static const char *const banned[] = {
        "<b>", "<script", "src=", "href=", "url(", "\"nan", " nan", "-nan"};
    struct run run = run_with(reports[_i].arguments, "--html page.html");
    ck_assert_int_eq(run.status, 0);
    char *page = read_file("page.html");
    for (int i = 0; i < LENGTH(banned); i++)
        ck_assert_msg(!strstr(page, banned[i]), "the page holds %s", banned[i]);
    for (int i = 0; i < LENGTH(reports[_i].labels); i++)
        ck_assert_msg(is_in_a_plot(page, reports[_i].labels[i]), "no plot has the label %s",
                      reports[_i].labels[i]);
    if (strstr(reports[_i].arguments, MARKUP))
        assert_contains(page, "&lt;b&gt;our club&#39;s");
    free(page);
    free_run(&run);
}
END_TEST

START_TEST(csv_does_not_go_with_json)
{
    struct run run = run_with(reports[_i].arguments, "--csv --json");
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, "--json");
    free_run(&run);
}
END_TEST

static const struct {
    const char *arguments, *part;
} excerpts[] = {
    {"odds " MUSKET "attackers=1 --csv", "defender_losses,probability,fraction,method"},
    {"odds " MUSKET "attackers=1 --csv", "1,0.166666666666667,"},
    {"odds " MUSKET "attackers=1 --csv --simulate 9", "probability,low_95,high_95,method"},
    {"compare " MUSKET "--vary attackers=3,6 --csv", "3,base,resolved,0.5,exact"},
    {"compare " MUSKET "attackers=1 --against modifier=3 --csv", "0.666666666666667,0.5,exact"},
    {"compare " MUSKET "--vary attackers=3,6 --csv --simulate 9", "mean_defender_losses_margin_95"},
    {"compare crt combat attackers=2 defenders=1 --simulate 9", "% ±"},
    {"diff 1870 fire --against literal-cover --csv", "action,distance,base,variant,command"},
    /* Killing on 1 to 4, a single shot kills with a chance of 2/3 and not 1/6. */
    {"compare " MUSKET "attackers=1 --against modifier=3", "0.667 (+0.500)"},
    /* 1 - (5/6)^60 is 0.99998, which is not certain. */
    {"odds " MUSKET "attackers=60 defenders=1", ">99.99%"},
    {"compare morschauser firefight --finish --vary attackers=1,9 --vary defenders=1,2 --html "
     "/dev/stdout",
     "&gt;99.9%</text>"},
};

START_TEST(reports_hold_the_right_figures)
{
    struct run run = run_with(excerpts[_i].arguments, "| cat");
    assert_contains(run.out, excerpts[_i].part);
    free_run(&run);
}
END_TEST

START_TEST(a_page_that_cannot_be_written_is_an_error)
{
    struct run run = run_with(reports[0].arguments, "--html no/such/folder.html");
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, "cannot be written");
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, text_fits_the_page, 0, LENGTH(reports));
    tcase_add_loop_test(tests, a_page_stands_alone_with_labelled_plots, 0, LENGTH(reports));
    tcase_add_loop_test(tests, csv_does_not_go_with_json, 0, LENGTH(reports));
    tcase_add_loop_test(tests, reports_hold_the_right_figures, 0, LENGTH(excerpts));
    tcase_add_test(tests, a_page_that_cannot_be_written_is_an_error);
}
