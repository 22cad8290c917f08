#include "bench/engines/command/formats.h"

/* clang-format off */
#define TIME "(?<time>[\\d.e+-]+) (?<unit>[mnu]?s|m)\\b"
#define ANY_TIME "[\\d.e+-]+ (?:[mnu]?s|m)\\b"

/* Catch2 wraps a long name, and puts the figures beside its last line. What the benchmark itself
 * prints comes after the name's column, and after the counts. After a WARN, the table's head comes
 * again in the middle of the row. */
#define WRAPPED "(?:.*\\S {30,}\\n)*"
#define NAME_AND_COUNTS "^(?<name>" WRAPPED " *\\S.*?) {2,}\\d+ {2,}\\d+ +"
#define NAME_AND_TALK "^(?<name>" WRAPPED "\\S.{0,34}?) {2,}(?<=^.{37})" TALK
#define HEAD_AGAIN "^benchmark name .*\\n(?: .*\\n){0,2}-{20,} *(?=\\n\\s)"
#define TALK "(?:" HEAD_AGAIN "|(?!^-{20}|^ {70})[\\s\\S])*?"
#define MEAN_AND_DEVIATION "\\n {20,}" TIME " +" ANY_TIME " +" ANY_TIME " *\\n.*"

/* With -json, Go's output is in strings. */
#define GO_LINE "(?:^|\"Output\":\")"
#define GO_NAME "Benchmark(?![a-z])(?:(?!\",\")\\S)*?"
#define GO_TAB "(?:\\t|\\\\t)"

const pl_figure_format pl_figure_formats[] = {
    {"catch2", {"\nbenchmark name  ", "<BenchmarkResults"}, .pattern =
        "^-{20,} *\\n(?<group>(?:(?!-| *$).*\\n){1,20})-{20,} *\\n"
            "(?=(?:.+\\n){1,3}\\.{20})"
        "|^benchmark name .*"
        "|" NAME_AND_COUNTS ANY_TIME " *" MEAN_AND_DEVIATION
        "|" NAME_AND_TALK MEAN_AND_DEVIATION
        /* With --benchmark-no-analysis. */
        "|" NAME_AND_COUNTS TIME
        "|" NAME_AND_TALK "  \\d+ {2,}\\d+" TALK "  " TIME
        /* One whose name cannot be found is an error, and is not passed over. */
        "|" MEAN_AND_DEVIATION
        "|^-{20,} *\\n" TIME " {20,}(?![\\d ])"
        "|(?<failure>^test cases:.* \\d+ failed(?! as)|<OverallResults .* failures=\"[1-9].*)"
        "|<TestCase name=\"(?<group>[^\"]*)\""
        "|<Section name=\"(?<subgroup>[^\"]*)\""
        "|(?<end></Section>)"
        "|<BenchmarkResults name=\"(?<name>[^\"]*)\"(?:(?!</BenchmarkResults)[\\s\\S])*?"
            "<mean value=\"(?<time>[^\"]*)\""},
    /* Both the time and the rate have two decimals, so the rate is the finer unless it is small. */
    {"nanobench", {"err% |"}, .pattern =
        "\\| +(?<unit>[^ /|]+)/.* (?:total|err%) \\| (?<group>[^|\\n]*)$"
        "|\\| +(?:[\\d,.]+ \\| +(?<rate>[\\d,]{3,}\\.\\d+)|(?<time>[\\d,.]+) \\| +[\\d.]+) \\| +[\\d.]+% \\|"
            "[^`\\n]*`(?<name>.*?)`(?: \\(Unstable .*)? *$"},
    /* What a benchmark prints comes before its name, and between that and its figures. */
    {"go", {" ns/op"}, .repeats = true, .pattern =
        GO_LINE "pkg: (?<group>[^\\s\\\\]+)(?: *$|\\\\n)"
        "|(?<failure>--- FAIL: [^\\s\\\\]+)"
        "|" GO_LINE "(?<failure>(?:panic: |FAIL" GO_TAB ")[^\\n\\\\]*)"
        "|(?<name>" GO_NAME ")(?: +| *" GO_TAB "(?:(?!" GO_NAME " *" GO_TAB ")[\\s\\S])*?)"
            "\\d+(?: |" GO_TAB ")+(?<time>[\\d.]+) ns/op"},
    {"criterion", {"time:   ["}, .pattern =
        "^(?<name>\\S.*?)\\s+time: +\\[[\\d.]+ \\S+ (?<time>[\\d.]+) (?<unit>\\S+) [\\d.]+ \\S+\\]"},
    {0},
};
/* clang-format on */
