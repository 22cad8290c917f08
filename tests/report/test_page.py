"""The page in headless Chromium."""
import base64
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from runs import ReportTest, case

HOSTILE = "<img src=x onerror=document.title=1>" + "x" * 80


class Page(ReportTest):
    def setUp(self):
        super().setUp()
        self.report(self.save(
            case({"base": 9000, "b": 20, HOSTILE: 1e6, "bad": "crash"})
            + case({"base": 100, "b": 3}, size=9)))
        # Alone in a folder, to show that it needs nothing beside it.
        page = shutil.copy(self.out / "index.html", self.folder)

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run",
                     "disable-background-networking", "disable-sync",
                     "disable-component-update",
                     f"user-data-dir={self.folder / 'browser'}",
                     *["no-sandbox"] * (os.geteuid() == 0)):
            options.add_argument("--" + flag)
        self.browser = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.browser.get(f"file://{page}")

    def ask(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def column(self, number):
        return self.ask("[...document.querySelectorAll('#all-results tbody "
                        f"tr')].map(row => row.cells[{number}].textContent)")

    def test_it_stands_alone_and_runs_no_names(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertRegex(self.browser.title, "^conveyor: base, b, <img src")
        self.assertIn(HOSTILE, self.column(2))
        self.assertGreater(self.ask("document.images.length"), 2)
        self.assertTrue(self.ask(
            "[...document.images].every(image => image.naturalWidth > 0 "
            "&& image.src.startsWith('data:'))"))

    def test_times_sort_by_value_with_failures_last(self):
        heading = self.browser.find_elements(
            "css selector", "#all-results th button")[5]
        rising = ["b", "b", "base", "base", HOSTILE]
        for order in rising, rising[::-1]:
            heading.click()
            self.assertEqual(self.column(2), [*order, "bad"])

    def test_a_link_opens_the_fold_that_it_leads_to(self):
        rows = case({"a": 9})
        rows[0]["counters"] = {f"c{n}": n for n in range(8)}
        self.report(self.save(rows, "counted"))
        self.browser.get(f"file://{self.out / 'index.html'}")
        self.assertNotIn("c7", self.ask("document.body.innerText"))
        self.browser.get("about:blank")
        self.browser.get(f"file://{self.out / 'index.html'}#more-counters")
        self.assertIn("c7", self.ask("document.body.innerText"))

    def test_it_fits_a_phone_and_a_sheet_of_paper(self):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 360, "height": 740, "deviceScaleFactor": 1,
            "mobile": True})
        self.assertEqual(self.ask("document.documentElement.scrollWidth"), 360)
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 700, "height": 990, "deviceScaleFactor": 1,
            "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                     {"media": "print"})
        self.assertLessEqual(self.ask("document.documentElement.scrollWidth"),
                             700)
        self.assertTrue(
            base64.b64decode(self.browser.print_page()).startswith(b"%PDF"))
