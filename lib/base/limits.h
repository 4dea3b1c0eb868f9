/* The limits that a user can meet, as docs/limits.md lists them. Those of boards, and of the units
 * that an order names, are in include/umpire/internal/, where the rulesets see them. */
#ifndef UMP_BASE_LIMITS_H
#define UMP_BASE_LIMITS_H

/* Input, in bytes. */
enum {
    UMP_LARGEST_FILE = 4 << 20, /* a variant, a chart, a scenario or a roster */
    UMP_LARGEST_JOURNAL = 64 << 20,
    UMP_LARGEST_CALL = 80 << 20, /* room for a journal as text */
    UMP_LONGEST_CSV_ROW = 65536,
    UMP_LONGEST_ORDER = 16384
};

/* The faults that are reported at once. */
enum { UMP_MOST_FAULTS = 100 };

/* Requests. */
enum {
    UMP_MOST_COUNT = 1000000,
    UMP_MOST_INCHES = 1000,
    UMP_LARGEST_MODIFIER = 100,
    UMP_MOST_ITEMS = 64,    /* in one list */
    UMP_MOST_DICE = 4000000 /* in one ruling */
};

/* Variants and charts. */
enum {
    UMP_MOST_PARAMS = 128,      /* of one action, with its named modifiers */
    UMP_LONGEST_NEW_NAME = 60,  /* of a row or a modifier */
    UMP_MOST_TABLE_ROWS = 2000, /* with its header */
    UMP_WIDEST_SHEET = 256,     /* with the column of rolls or names */
    UMP_MOST_CHART_ROWS = 500,
    UMP_MOST_HEADER_LINES = 64,
    UMP_LONGEST_RESULT = 200,
    UMP_MOST_CHART_DICE = 4,
    UMP_MOST_CHART_THROWS = 200000
};

/* Games. */
enum {
    UMP_MOST_UNITS = 2000,
    UMP_LONGEST_NAME = 200, /* of a unit or a side */
    UMP_WIDEST_TABLE = 240, /* in inches */
    UMP_MOST_GAMES = 64     /* open in one context */
};

/* Odds and comparisons. */
enum {
    UMP_MOST_OUTCOMES = 250000,
    UMP_MOST_CASES = 8,
    UMP_MOST_SWEEPS = 2,
    UMP_LONGEST_SWEEP = 1000,
    UMP_MOST_POINTS = 10000 /* of the sweeps together */
};

/* A fuzzer must meet the limits on work in milliseconds. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define UMP_WORK(amount) ((amount) / 2000)
#define UMP_MOST_TRIALS 20
#else
#define UMP_WORK(amount) (amount)
#define UMP_MOST_TRIALS 1000000000
#endif

/* Work is counted in operations, each about one multiplication and addition in a tight loop. One
 * action is refused only once its budget is spent, so that budget is a fraction of a second. A
 * fight or a sweep is estimated beforehand, and may take a few seconds. */
#define UMP_ACTION_BUDGET UMP_WORK(1.5e9)
#define UMP_STUDY_BUDGET UMP_WORK(2e10)

#endif
