-- What a ruleset's script can reach. See docs/scripts.md.
std = {
  read_globals = {
    "assert", "error", "ipairs", "pairs", "tonumber", "tostring", "type",
    math = {fields = {"abs", "ceil", "floor", "huge", "max", "min", "sqrt"}},
    string = {fields = {"format", "len", "lower", "sub", "upper"}},
    table = {fields = {"concat", "insert", "remove", "sort"}},

    "figures", "tables", "charts",
    "roll", "test", "contest", "pool", "symbols", "series", "times", "after_losses",
    "say", "forbid", "choose", "again",
  },
  globals = {"actions"},
}
max_line_length = 100
exclude_files = {"build*/"}
