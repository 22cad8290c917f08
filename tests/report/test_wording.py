"""Pages that are fit to send: gates, functions and histories."""
import os
import re
import subprocess
from pathlib import Path

from runs import PROGRAM, ReportTest, case

TUNABLE = str(Path(PROGRAM).with_name("tunable"))
PUZZLE_WORDS = r"(?i)puzzle\b|solve|states|portable|generated \d"


class Gate(ReportTest):
    def gate(self, base, new):
        """Each side is the words for the benchmark that states its times."""
        self.lab("gate", "--gbench", f"'{TUNABLE}' {base}",
                 f"'{TUNABLE}' {new}", "--budget", "0.001", "--brief",
                 "--out", "gate", status=1)

    def test_a_large_one_has_one_chart_and_folds_the_rest(self):
        names = [f"b{n}x" for n in range(32)]
        self.gate(" ".join(f"{name}=1" for name in names),
                  " ".join(f"{name}={1 + n // 30 * n}"
                           for n, name in enumerate(names)))
        text = self.report("gate")
        shown = text.partition("<details>")[0]
        self.assertIn("failed on 2 of 32 benchmarks: 2 slower, 30 same. "
                      "Geometric mean of 32 changes: +24.1%.", shown)
        self.assertRegex(shown, r"---:\|\n\| b31x.*3100.*\n\| b30x")
        self.assertLessEqual(len(shown.splitlines()), 40)
        self.assertEqual(re.findall(r"!\[.*\]\((.*)\)", text),
                         ["charts/changes.svg"])
        for name in names:
            self.assertIn(name, self.chart("changes"))
        self.assertRegex(text, r"compiled by \| .*(GCC|clang).*\d+\.\d")

    def test_labels_counters_and_flame_graphs_reach_the_page(self):
        self.gate("a=1:500", "a=2:1000")
        comparison = self.folder / "gate/comparison.csv"
        self.assertIn(",500 <bytes> → 1000 <bytes>,,"
                      "size went from 500 to 1.00k (+100.0%)\n",
                      comparison.read_text("utf-8"))
        graph = "1-a-manual_time.svg"
        comparison.write_text(re.sub(r"(slower,\d+,)", rf"\1see {graph}",
                                     comparison.read_text("utf-8")), "utf-8")
        (self.folder / "gate" / graph).write_text(
            '<svg xmlns="a" width="9" height="9"></svg>')
        text = self.report("gate")
        self.assertIn("size went from 500 to 1.00k (+100.0%)", text)
        self.assertIn("| 500 &lt;bytes&gt; → 1000 &lt;bytes&gt; |", text)
        self.assertIn("svg](charts/flame-gate-1-a-manual-time.svg)", text)
        page = (self.out / "index.html").read_text("utf-8")
        link = f'<a href="#flame-gate-1-a-manual-time">{graph}</a>'
        self.assertEqual(page.count(graph), page.count(link))
        self.assertIn('<figure id="flame-gate-1-a-manual-time"', page)
        self.assertNotIn("<bytes>", page)


class Functions(ReportTest):
    def hashes(self):
        return self.save([
            {**row, "states": ""}
            for size, times in ((1, (9, 5)), (100, (90, 200)))
            for row in case(dict(zip(("crc", "fnv"), times)), puzzle="crc",
                            family="generated", size=size, role="guest")])

    def test_their_page_has_no_word_of_the_puzzles(self):
        text = self.report(self.hashes())
        self.assertTrue(text.startswith("# crc and fnv compared\n"))
        self.assertIn("At size 100, crc is fastest at 90.0 ns a call", text)
        self.assertIn("fnv wins at size 1.", text)
        charts = [self.chart(path.stem) for path in self.out.glob("*/*.svg")]
        self.assertNotRegex("".join([text, *charts]), PUZZLE_WORDS)

    def test_a_baseline_that_always_wins_says_by_how_much(self):
        self.assertIn(
            "- a is fastest in 4 of 4 cases, where the next takes 2.00× to "
            "5.00× as long.", self.report(self.save([
                row for n in range(2, 6) for row in
                case({"a": 10, "b": 10 * n}, puzzle="f", family=f"k{n}")])))

    def test_a_benchmark_meets_itself_in_another_program(self):
        runs = [self.save(case({f"{name}/speed": ns}, puzzle="gbench"), name)
                for name, ns in (("old", 10), ("new", 20))]
        self.assertIn("new takes 2.00× the time of old", self.report(*runs))

    def test_a_generator_of_numbers_is_swept_by_its_parameter(self):
        text = self.report(self.save([
            row for n in (10, 100) for row in
            case({"a": n, "b": 30}, puzzle="f", family="generated", size=1,
                 params=f"n={n}")]))
        self.assertIn("With n=100, b is fastest", text)
        self.assertIn("b overtakes a between n 10 and 100", text)
        self.assertNotIn("size 1", text)

    def test_a_title_that_is_given_stays_text(self):
        self.report(self.hashes(), "--title", "<i>Hashes</i> & more")
        self.assertIn("<title>&lt;i&gt;Hashes&lt;/i&gt; &amp; more</title>",
                      (self.out / "index.html").read_text("utf-8"))

    def test_counters_beyond_the_columns_are_on_the_page(self):
        rows = case({"a": 9}, puzzle="f")
        rows[0]["counters"] = {f"c{n}": n for n in range(8)}
        text = self.report(self.save(rows))
        self.assertIn("| a | c7 | 7 |", text)
        self.assertNotIn(".csv", text)

    def test_of_many_cases_the_one_that_differs_is_drawn_first(self):
        self.report(self.save([
            row for n in range(40) for row in
            case({"a": 90, "b": 9 if n == 39 else 90}, puzzle="gbench",
                 family=f"case{n}x", isa="")]))
        self.assertIn("case39x", self.chart("speed-up-benchmarks"))


class History(ReportTest):
    def git(self, *words, date="2020-02-03"):
        subprocess.run(
            ["git", "-c", "user.name=a", "-c", "user.email=a@example.invalid",
             *words], cwd=self.folder, check=True, capture_output=True,
            env={**os.environ, "GIT_COMMITTER_DATE": f"{date}T12:00:00Z"})

    def test_its_axis_has_dates_and_tags_from_before_and_after(self):
        self.git("init")
        for number, date in enumerate(("2020-02-03", "2021-04-05")):
            self.git("commit", "--allow-empty", "-m", "a", date=date)
            if number == 0:
                self.git("tag", "-a", "-m", "a", "early/1")
            self.lab("history", "add", self.save(case({"a": 9}), date),
                     "--commit", "HEAD", "--store", "store")
        self.git("tag", "-d", "early/1")
        self.git("tag", "late")
        text = self.report("store")
        self.assertIn(", from early/1 to late\n", text)
        chart = self.chart("history-conveyor-uniform-100-a")
        for part in "early/1", "2020-02-03", "late", "2021-04-05":
            self.assertIn(part, chart)
