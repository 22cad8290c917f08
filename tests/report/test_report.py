"""What a report says and which files it leaves."""
import re
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from runs import PROGRAM, ReportTest, case


class Report(ReportTest):
    def chart(self, name):
        root = ElementTree.parse(self.out / "charts" / f"{name}.svg").getroot()
        return "".join(root.itertext())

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
                         "Noisy neighbours", "1 of the 3 cases"):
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
        self.assertRegex(text, r"\n- .*a/manual.*: slower, by \+100")
        self.assertRegex(text, r"a/manual.*slower.*\+100.*\n.*b/manual.*same")
