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
    UMP_LONGEST_REQUEST = 65536,
    UMP_LONGEST_ORDER = 16384
};

/* Input, in parts. A value of JSON may take a hundred times its bytes in memory. */
enum {
    UMP_DEEPEST_JSON = 100,
    UMP_MOST_JSON_VALUES = 500000,
    UMP_MOST_CSV_ROWS = 5000,    /* of any file but a batch */
    UMP_MOST_CALL_LINES = 100000 /* of a batch in a JSON call, whose reply is held whole */
};

/* Errors. */
enum {
    UMP_MOST_FAULTS = 100,   /* a list that has so many takes no more */
    UMP_LONGEST_PLACE = 4096 /* a file's name is cut short at this */
};

/* Requests. */
enum {
    UMP_MOST_COUNT = 1000000,
    UMP_MOST_INCHES = 1000,
    UMP_LARGEST_MODIFIER = 100,
    UMP_MOST_ITEMS = 64,    /* in one list */
    UMP_MOST_DICE = 4000000 /* in one ruling */
};

/* Dice, as a ruleset or a chart writes them. */
enum {
    UMP_MOST_TERMS = 8, /* kinds of dice in one expression */
    UMP_MOST_TERM_DICE = 1000,
    UMP_MOST_SIDES = 1000,
    UMP_MOST_EXPLOSIONS = 20,
    UMP_LONGEST_SYMBOL = 40,
    UMP_LONGEST_CHAIN = 8, /* of pools */
    UMP_BEST_SCORE = 100,  /* of one die of a pool, or one bout of a series */
    UMP_MOST_SYMBOLS = 16  /* that are counted at once */
};

/* Variants and charts. */
enum {
    UMP_MOST_CHANGES = 200, /* variants, charts and settings, each of which compiles the rules */
    UMP_MOST_MODIFIERS = 500,
    UMP_MOST_PARAMS = 128,      /* of one action, with its named modifiers */
    UMP_LONGEST_NEW_NAME = 60,  /* of a row or a modifier */
    UMP_MOST_TABLE_ROWS = 2000, /* with its header */
    UMP_WIDEST_SHEET = 256,     /* with the column of rolls or names */
    UMP_MOST_CHART_ROWS = 500,
    UMP_MOST_HEADER_LINES = 64,
    UMP_MOST_CHARTS = 32,          /* in one slot */
    UMP_MOST_CHART_MODIFIERS = 64, /* names of them, in one slot */
    UMP_MOST_CHART_THROWS = 16,    /* one after another, for one side */
    UMP_LONGEST_RESULT = 200,
    UMP_LONGEST_CHART_DICE = 100 /* as they are written, with the closing NUL */
};

/* A user's own ruleset, and scripts. */
enum {
    UMP_MOST_ACTIONS = 36,
    UMP_MOST_STATE = 16,     /* outcome fields and kept integers of one action */
    UMP_MOST_TABLES = 50,    /* and as many charts */
    UMP_MOST_DECLARED = 500, /* figures, or members of any other one section */
    UMP_MOST_SCRIPTS = 16,   /* in force at once */
    UMP_LONGEST_SCRIPT = 200000,
    UMP_LONGEST_SCRIPT_TEXT = 10000,
    UMP_DEEPEST_CALL = 200,
    UMP_DEEPEST_ACTION = 24 /* that calls another, or its base */
};

/* Games. */
enum {
    UMP_MOST_UNITS = 2000,
    UMP_LONGEST_NAME = 200,         /* of a unit or a side */
    UMP_MOST_LABELS = 32,           /* of one unit */
    UMP_LONGEST_PATH = 1000,        /* of the formations that a unit is in */
    UMP_WIDEST_TABLE = 240,         /* in inches */
    UMP_MOST_LISTED_PLACES = 20000, /* the cells and blocks in a board's terrain and levels */
    UMP_MOST_SITES = 200,
    UMP_MOST_GAMES = 64 /* open in one context */
};

/* A list of legal orders stops at these, and says so. The brief one comes with a position. */
enum {
    UMP_MOST_LEGAL = 200000,
    UMP_MOST_ORDERS_TRIED = 2000000,
    UMP_MOST_LEGAL_IN_BRIEF = 2000,
    UMP_MOST_TRIED_IN_BRIEF = 25000
};

/* Odds and comparisons. */
enum {
    UMP_MOST_OUTCOMES = 250000,
    UMP_MOST_LOSS_PAIRS = 2000000, /* of a fight to the finish */
    UMP_MOST_CASES = 8,
    UMP_MOST_SWEEPS = 2,
    UMP_LONGEST_SWEEP = 1000,
    UMP_MOST_POINTS = 10000 /* of the sweeps together */
};

/* Battles. A lineup is one case at one point of the sweeps. */
enum {
    UMP_MOST_BATTLE_GAMES = 1000000, /* of each lineup */
    UMP_MOST_BATTLE_TURNS = 1000,
    UMP_MOST_LINEUPS = 256,
    UMP_MOST_LINEUP_UNITS = 20000, /* in all of them together */
    UMP_MOST_THREADS = 256
};

/* A fuzzer must meet the limits on work in milliseconds. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define UMP_WORK(amount) ((amount) / 2000)
#define UMP_MOST_TRIALS 20
#define UMP_MOST_INSTRUCTIONS 20000
#define UMP_MOST_SCRIPT_BYTES (1 << 20)
#else
#define UMP_WORK(amount) (amount)
#define UMP_MOST_TRIALS 1000000000
/* A script's, in one ruling or one run of exact odds. Bytes count whether or not they are freed. */
#define UMP_MOST_INSTRUCTIONS 2000000
#define UMP_MOST_SCRIPT_BYTES (16 << 20)
#endif

/* Work is counted in operations, each about one multiplication and addition in a tight loop. One
 * action is refused only once its budget is spent, so that budget is a fraction of a second. A
 * fight or a sweep is estimated beforehand, and may take a few seconds. */
#define UMP_ACTION_BUDGET UMP_WORK(1.5e9)
#define UMP_STUDY_BUDGET UMP_WORK(2e10)

/* `solve` and `rank` work the same odds out again for each of many values. */
#define UMP_INQUIRY_BUDGET UMP_WORK(1e11)

/* Of all the trials of one simulation, going by those made so far. */
#define UMP_MOST_SIMULATED_DICE 1e12

#endif
