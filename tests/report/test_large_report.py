"""A report that is too slow to draw in every run of the tests."""
from runs import ReportTest, case


class LargeReport(ReportTest):
    def test_thousands_of_rows(self):
        wide = case({f"s{n}": 100 + 9 * n for n in range(500)}, size=1)
        text = self.report(self.save(wide + [
            row for size in range(2, 502) for row in
            case({"a": size, "b": 2 * size, "c": 300}, size=size)]))
        self.assertEqual(text.count("| portable | ok |"), 2000)
        self.assertIn("The first 20 of 500 rows", text)
        self.assertLess(text.count("!["), 10)
        self.assertLess(text.index("## Scaling"), 3000)
