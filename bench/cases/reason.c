#include "bench/cases/reason.h"

const pl_reason_info pl_reasons[PL_REASONS] = {
    [PL_NO_REASON] = {"", ""},
    [PL_OUT_OF_TIME] = {"out-of-time", "no round finished within --time-limit"},
    [PL_STILL_RUNNING] = {"still-running", "its first run had not ended"},
    [PL_ONLY_IN_BASE] = {"only-in-base", "only the base has it"},
    [PL_OTHER_INSTANCES] = {"other-instances", "the sides make different instances"},
    [PL_UNKNOWN_HERE] = {"unknown-here",
                         "the puzzlelab that runs this gate lacks it, so it is not measured"},
    [PL_TOO_QUICK] = {"too-quick",
                      "every run was quicker than hyperfine's shell; time it with hyperfine -N"},
    [PL_NO_CONTROL] =
        {"no-long-round",
         "--time-limit left no time to check it in a longer run, so a rare cost may be missing"},
    [PL_SLOW_FIRST_RUN] =
        {"slow-first-run",
         "its first run took far longer than the rest, so later runs may have had nothing to do; "
         "undo its work with --prepare, or warm it up with --setup"},
    [PL_REMEMBERS_ANSWERS] =
        {"remembers-answers",
         "it keeps state from call to call, as a cache does, so its time is that of a first call; "
         "it counts as faster or slower only if later calls agree"},
    [PL_WAITS] = {"waits", "it waits for something, so these are real times, not CPU times"},
    [PL_RUNS_FAILED] = {"runs-failed",
                        "some of its runs failed, and hyperfine was told to time them too"},
    [PL_TIMES_ITSELF] = {"times-itself", "it times itself, and this is the time of its whole "
                                         "process; its benchmarks have rows of their own"},
    [PL_OWN_DATA] = {"own-data", "it reads a data file that differs between the revisions, so they "
                                 "may not do the same work; --overlay gives each the same file"},
};
