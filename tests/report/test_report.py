"""What a report says and which files it leaves."""
import math
import re
import subprocess
from pathlib import Path

from runs import PROGRAM, ReportTest, case

COUNTS = ("instructions", "branch_misses", "cache_misses", "allocations",
          "allocated_bytes")
FUNCTION = {"puzzle": "f", "family": "random"}


def race(times_by_size, counter="bytes_per_second", **identity):
    """Functions that each take a list of the size."""
    rows = [row for size, times in times_by_size.items() for row in
            case(times, size=size, **{**FUNCTION, **identity})]
    for row in rows:
        if row["status"] == "ok":
            row["counters"] = {counter: 1e9 * row["size"] / row["median_ns"]}
    return rows


def explained(family, **variants):
    """Each variant is its time and then its counts."""
    rows = case({name: figures[0] for name, figures in variants.items()},
                puzzle="f", family=family)
    for row in rows:
        row["counters"] = dict(zip(COUNTS, variants[row["solver"]][1:]))
        row["explained"] = "yes"
    return rows


class Report(ReportTest):
    def test_findings_come_from_the_figures(self):
        paired = case({"base": 900, "one": 100, "two": 110}, size=30)
        paired[1]["tied_with"] = "two/portable"
        apart = case({"base": 1000, "one": 500, "two": 502}, family="other")
        text = self.report(self.save(
            case({"base": 9000, "quick": 300, "slow": 2e6, "bad": "wrong"})
            + apart + paired))
        self.assertIn("Failed: bad gave a wrong answer on conveyor uniform, "
                      "size 100.", text)
        self.assertIn("quick is fastest at 300 ns a solve, 30.0× the speed of "
                      "the baseline base (95% interval 29.7–30.3)", text)
        self.assertIn("size 30, it is a tie: one and two", text)
        self.assertIn("other, size 100, one is fastest", text)
        self.assertNotIn("was right", text)
        self.assertNotIn("Warnings", text)
        self.assertNotIn("floor", text)
        self.assertIn("    puzzlelab bench --set 'a;b'\n", text)

    def test_the_floor_the_peers_and_mixed_machines_are_told(self):
        first = case({"base": 900, "quick": 30, "lib": 2000}, machine="Abacus")
        for row in first:
            row.update(floor_ns=10, over_floor=row["median_ns"] / 10)
        first[2]["role"] = "peer"
        text = self.report(self.save(
            first + case({"base": 90}, size=20, machine="Loom")))
        self.assertIn("the fastest solver takes 3.00× as long as the floor",
                      text)
        self.assertRegex(text, r"lib .*10\.0 ns *\| *200×")
        self.assertIn("For lib, the graph is built outside the timed", text)
        self.assertIn("2 kinds of machine: Loom for 1 of 2 cases", text)

    def test_a_cache_has_two_times(self):
        rows = case({"plain": 900, "memo": 1000})
        rows[1]["later_call_ns"] = 950
        text = self.report(self.save(rows))
        self.assertRegex(text, r"time *\| *later calls")
        self.assertRegex(text, r"memo .*1\.00 µs .*\| *950 ns")

    def test_a_merged_run_is_repeated_as_one_bench(self):
        line = "lab bench --shard 1/2 --size 9 --resume --out=a".split()
        text = self.report(self.save(
            case({"base": 90}), command_line=["lab", "merge", "a", "b"],
            shards=[{"command_line": line}]))
        self.assertIn("    puzzlelab bench --size 9\n", text)

    def test_a_sweep_gives_exponents_crossings_and_caches(self):
        text = self.report(self.save([
            row for side in (10, 100, 1000, 10000) for row in
            case({"linear": side ** 2, "root": 300 * side}, size=side)]))
        self.assertIn("root overtakes linear between size 100 and 1000.", text)
        self.assertIn("linear wins on uniform 10 and uniform 100.", text)
        chart = self.chart("scaling-conveyor-uniform-by-size")
        for label in "linear: n^1.00", "root: n^0.50", "L1":
            self.assertIn(label, chart)

    def test_a_quadratic_solution_stands_out(self):
        text = self.report(self.save([
            row for n in (100, 1000) for row in
            case({"hash": 50 * n, "pairs": n * n}, size=n, puzzle="f")]))
        self.assertIn("faster than the size for pairs (n^2.00).", text)

    def test_a_parameter_sweeps_too_even_from_zero(self):
        text = self.report(self.save([
            row for share in (0, 0.1, 0.5) for row in
            case({"flat": 100, "rising": 50 + 200 * share}, family="headwind",
                 params=f"against={share}")]))
        self.assertIn("flat overtakes rising between against 0.1 and 0.5",
                      text)
        self.assertNotIn("^", self.chart(
            "scaling-conveyor-headwind-size-100-by-against"))

    def test_runs_stand_side_by_side_unless_their_workloads_differ(self):
        old = case({"a": 100, "b": 400}) + case({"a": 5}, size=7)
        new = case({"a": 50, "b": 800}) + case({"a": 9}, size=7, workload="x")
        text = self.report(self.save(old, "x/run"),
                           self.save(new, "y/run", compiler="Clang 14"))
        self.assertIn("run #2 (compiler Clang 14) takes 1.00× the time of "
                      "run #1 (compiler GNU 12): the geometric mean of 2 "
                      "shared rows, from 0.500× to 2.00×", text)
        self.assertIn("| b | 400 ns (396–404) | 800 ns (792–808) |", text)
        self.assertIn("different workloads under the same name for conveyor "
                      "uniform, size 7", text)

    def test_another_instruction_set_is_named(self):
        text = self.report(self.save(case({"a": 90}, isa="avx2"), "x"),
                           self.save(case({"a": 99}), "y"))
        self.assertIn("y (portable code) takes 1.10× the time of x (avx2 "
                      "code)", text)
        self.assertIn("a (avx2)", self.chart("case-conveyor-uniform-100"))

    def test_one_noisy_unfinished_row(self):
        text = self.report(self.save(case({"a": 100}, width=0.2), lost=0.5,
                                     complete=False, cases_planned=3))
        for sentence in ("a takes 100 ns a solve", "The machine was noisy",
                         "Other processes took", "1 of the 3 cases"):
            self.assertIn(sentence, text)

    def test_nothing_but_failures_and_a_bare_meta(self):
        text = self.report(self.save(
            case({"a": "crash", "b": "skipped"}, puzzle="unheard-of"),
            machine=7, command_line=None, libraries=[], began="then"))
        self.assertIn("Failed: a crashed", text)
        self.assertIn("b skipped 1 case.", text)
        self.assertNotIn("was right", text)

    def test_a_skip_is_no_failure_and_follows_the_winners(self):
        text = self.report(self.save(case({"a": 90, "b": "skipped"})))
        self.assertRegex(text, r"(?s)a takes 90.*was right.*b skipped 1 case")

    def test_names_stay_text(self):
        name = "_<script>$x^$</script>|[a](b)&数\x1b"
        text = self.report(self.save(case({name: 9, "=1+1": 5}, family=name)))
        self.assertIn(r"\_&lt;script&gt;\$x^\$&lt;/script&gt;\|\[a\](b)", text)
        page = (self.out / "index.html").read_text(encoding="utf-8")
        self.assertEqual(page.count("<script"), 1)
        self.assertIn("_<scr", "".join(
            self.chart(path.stem) for path in self.out.glob("*/case*.svg")))

    def test_a_real_run_with_a_profile(self):
        cases = "--family", "headwind", "--solver", "deque01,tiles"
        self.lab("bench", *cases, "--budget", "0.01", "--out", "run")
        self.lab("profile", *cases, "--samples", "20", "--out", "run")
        text = self.report("run")
        linked = re.findall(r"\]\(charts/(.*)\.svg\)", text)
        self.assertEqual(linked, [
            "case-conveyor-headwind-100", "flame-profile-deque01",
            "flame-profile-tiles", "family-conveyor-headwind"])
        for name in linked:
            self.assertTrue(self.chart(name).strip())
        png = (self.out / "charts" / f"{linked[0]}.png").read_bytes()
        self.assertTrue(png.startswith(b"\x89PNG"))
        self.assertNotIn(str(self.folder), text)

        (self.folder / "run/profile/tiles.svg").write_text("<svg")
        self.assertIn("tiles.svg:1: this is not a whole flame graph",
                      self.lab("report", "run", status=2).stderr)

    def test_only_an_earlier_report_is_replaced_and_only_by_a_whole_one(self):
        self.report(self.save(case({"a": 9}, size=3), "first"))
        run = self.save(case({"a": 9}, size=4))
        (self.out / "charts/mine.png").touch()
        before = self.report(run)
        self.assertTrue((self.out / "charts/mine.png").exists())
        self.assertEqual([path.stem for path in self.out.glob("*/case*.svg")],
                         ["case-conveyor-uniform-4"])
        full = subprocess.run(
            ["bash", "-c", 'ulimit -f 16; exec "$@"', "-", PROGRAM, "report",
             self.folder / "first", "--out", self.out], capture_output=True)
        self.assertEqual(full.returncode, 3)
        self.assertEqual((self.out / "report.md").read_text("utf-8"), before)
        self.assertEqual(len(list(self.out.iterdir())), 3)

        (self.out / "index.html").write_text("mine")
        self.lab("report", run, "--out", self.out, status=2)
        self.assertEqual((self.out / "index.html").read_text(), "mine")

    def draw_real(self, *words):
        folder = self.folder / words[0]
        subprocess.run([PROGRAM, *words, "--budget", "0.001", "--out", folder],
                       capture_output=True)
        return self.report(folder)

    def test_commands_read_as_commands_and_their_text_stays_text(self):
        text = self.draw_real("bench", "--command", "echo '<b>${a}$'", "false")
        page = (self.out / "index.html").read_text()
        self.assertIn("output", text)
        self.assertIn("Failed: false", text)
        self.assertIn("&lt;b&gt;", page)
        self.assertNotIn("<b>", page)
        self.assertNotIn("was right", text)
        self.assertNotRegex(text, r"(?i)puzzle\b|solve|instance|floor|isa\b")

    def test_a_baseline_that_wins_says_by_how_much(self):
        text = self.report(self.save(case({"base": 100, "b": 400})))
        self.assertIn("Next is b, at 400 ns, which is 4.00× as long", text)

    def test_a_report_without_its_page_is_still_replaced(self):
        run = self.save(case({"a": 9}))
        before = self.report(run)
        (self.out / "index.html").unlink()
        self.assertEqual(self.report(run), before)

    def test_a_gate_opens_with_its_verdicts(self):
        tunable = str(Path(PROGRAM).with_name("tunable"))
        text = self.draw_real("gate", "--gbench", f"'{tunable}' a=1 b=1",
                              f"'{tunable}' a=2 b=1")
        self.assertIn("## Verdict\n\nThe gate failed on 1 of 2", text)
        self.assertRegex(text, r"a/manual.*\+100.*slower.*\n.*b/manual.*same")


class Throughput(ReportTest):
    def test_it_is_drawn_and_tabled_with_each_change_of_the_fastest(self):
        text = self.report(self.save(race({
            16: {"a": 8, "b": 16, "c": 90, "d": 80},
            1000: {"a": 500, "b": 200, "c": 300, "d": 900},
            10 ** 6: {"a": 5e5, "b": 2e5, "c": 1e5, "d": 9e5}})))
        self.assertIn("- f: the fastest changes with the size. "
                      "b overtakes a between size 16 and 1000. "
                      "c overtakes b between size 1000 and 1000000.\n", text)
        self.assertIn("c is fastest at 100 µs a call, or 10.0 GB/s,", text)
        self.assertIn("| 80.0 ns (79.2–80.8) | 200 MB/s (198–203) |", text)
        self.assertNotIn("second", text)
        self.assertNotIn("different numbers", text)
        self.assertIn("10 GB/s", self.chart("throughput-f-by-size"))

    def test_a_lead_that_is_a_tie_or_a_failure_is_no_crossover(self):
        tied = race({10: {"a": 10, "b": 20}, 100: {"a": 130, "b": 100}})
        tied[3]["tied_with"] = "a/portable"
        shared = race({10: {"c": 10, "a": 11, "b": 20},
                       100: {"c": 100, "a": 200, "b": 99}}, family="shared")
        shared[0]["tied_with"] = "a/portable"
        shared[5]["tied_with"] = "c/portable"
        failed = race({10: {"a": 10, "b": 20},
                       100: {"b": 100, "a": "timeout"}}, family="failed")
        text = self.report(self.save(tied + shared + failed))
        self.assertIn("charts/throughput-f-on-shared-input-by-size", text)
        self.assertNotIn("the fastest changes", text)

    def test_a_gradual_crossover_spans_the_sizes_that_tie(self):
        rows = race({size: {"a": size * 10, "b": size * pace}
                     for size, pace in {1: 20, 2: 10.3, 3: 9.9, 4: 9.7,
                                        5: 5}.items()}, "items_per_second")
        rows[5]["tied_with"] = "a/portable"
        text = self.report(self.save(rows))
        self.assertIn("size. b overtakes a between size 2 and 4.\n", text)
        self.assertIn("| 200 M items/s (198–203) |", text)

    def test_rates_of_different_amounts_are_not_a_ranking(self):
        rows = race({size: {"a": size, "b": 2 * size} for size in (10, 100)})
        for row in rows[1::2]:
            row["counters"]["bytes_per_second"] *= 4
        self.assertIn("different numbers of bytes",
                      self.report(self.save(rows)))


class Exponents(ReportTest):
    def exponents(self, sizes, **laws):
        self.report(self.save(
            [row for size in sizes for row in
             case({name: law(size) for name, law in laws.items()},
                  size=size, **FUNCTION)], name=str(sizes)))
        return dict(re.findall(r" (\w+): n\^(-?\d\.\d\d)",
                               self.chart("scaling-f-by-size")))

    def test_the_fixed_cost_is_left_out(self):
        self.assertEqual(self.exponents(
            (16, 1024, 2 ** 20), linear=lambda n: 20 + n / 20,
            sort=lambda n: 20 + n * math.log2(n), pairs=lambda n: 900 + n * n,
            root=lambda n: 2 + math.sqrt(n), lookup=lambda n: 5 + n % 3 / 10,
            short_cut=lambda n: n / 5 if n < 32 else n,
            set_up=lambda n: 5000 + n),
            {"linear": "1.00", "sort": "1.10", "pairs": "2.00", "root": "0.50",
             "lookup": "0.00", "short_cut": "1.00"})

    def test_few_or_close_sizes_cannot_show_slow_growth(self):
        laws = {"hash": lambda n: 20 + n / 4, "pairs": lambda n: n * n}
        for sizes in (16, 1024), (4, 8, 16):
            self.assertEqual(self.exponents(sizes, **laws), {"pairs": "2.00"})


class Explanations(ReportTest):
    def test_the_difference_that_costs_most_is_named(self):
        text = self.report(self.save(
            explained("a", base=(200, 1000, 0.2, 0, 2, 2048),
                      quick=(100, 500, 0.01, 0, 0, 0))
            + explained("b", base=(900, 1000, 250, 1, 0, 0),
                        quick=(300, 3000, 2, 1, 0, 0))
            + explained("c", base=(100, 1000, 0, 3, 0, 0),
                        slow=(900, 1100, 0, 400, 0, 0))))
        for sentence in (
                "On a input, size 100, the largest difference in favour of "
                "quick over base is fewer instructions (500 against 1k).\n",
                "is fewer simulated branch misses (2 against 250). It wins "
                "despite more instructions (3k against 1k).",
                "base over slow is fewer simulated cache misses (3 against",
                "| time | instructions | branch misses | cache misses | "
                "allocations | allocated bytes |",
                "| 200 ns (198–202) | 1k | 0.2 | 0 | 2 | 2 KiB |",
                "simulated by callgrind", "first-level data cache"):
            self.assertIn(sentence, text)

    def test_a_win_that_the_counts_do_not_explain(self):
        base = (300, 1000, 5, 5, 0, 0)
        tie = explained("tie", base=base, quick=(290, 10, 0, 0, 0, 0))
        tie[1]["tied_with"] = "base/portable"
        text = self.report(self.save(
            explained("a", base=base, quick=(100, 970, 5, 5, 0, 0))
            + explained("b", base=base, quick=(100, 2000, 6, 5, 0, 0))
            + explained("c", base=base, quick=(100, *base[1:])) + tie))
        for ending in (
                ". The largest difference is fewer instructions (970 against",
                ": none of them is lower. The largest difference is more "
                "instructions (2k against 1k).", ": they are the same."):
            self.assertIn("the counts do not explain why quick beats base"
                          + ending, text)
        self.assertNotIn("in favour", text)

    def test_rows_and_sizes_without_counts_are_passed_over(self):
        rows = explained("a", base=(200, 1000, 0, 0, 0, 0), best=(10,),
                         quick=(100, 500, 0, 0, 0, 0))
        larger = case({"base": 900, "quick": 300}, puzzle="f", family="a",
                      size=1000)
        self.assertIn("in favour of quick over base is fewer instructions",
                      self.report(self.save(rows + larger)))

    def test_a_benchmarks_own_counter_is_not_called_simulated(self):
        rows = explained("a", base=(200, 90, 9), quick=(100, 40, 1))
        for row in rows:
            row["explained"] = "no"
        text = self.report(self.save(rows))
        self.assertIn(r"| instructions | branch\_misses |", text)
        self.assertNotRegex(text, "simulated|difference")


class Checks(ReportTest):
    def test_nothing_checked_is_said_even_beside_a_crash(self):
        for third in 300, "crash":
            text = self.report(self.save(case(
                {"a": 90, "b": 50, "c": third}, checked="no"), str(third)))
            self.assertIn("- Nothing was checked", text)
            self.assertNotRegex(text, "(was|were) right")

    def test_unchecked_rows_among_checked_ones_are_named(self):
        text = self.report(self.save(
            case({"a": 90}, checked="yes")
            + case({"b": 90}, puzzle="f", checked="no")))
        self.assertIn("Answers of b went unchecked", text)
        self.assertNotRegex(text, "Nothing was checked|Every answer")
