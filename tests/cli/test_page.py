"""The HTML report, as Chromium lays it out."""

import html
import json
import re
import shutil

import harness

PROBE = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
all("details").forEach((part) => (part.open = true));
const outside = (shape) => {
  const box = shape.getBoundingClientRect(), frame = shape.closest("svg").getBoundingClientRect();
  return Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom) > 9;
};
document.title = JSON.stringify({
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  scrolled: all(".scroll, pre").filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.innerText),
  picture: document.querySelector("h1 + svg").textContent,
  first: document.querySelector(".verdict").innerText,
  headings: all("h3, h4, summary").map((heading) => heading.innerText),
  cells: all(".heat td[title]").map((cell) => [cell.classList[0], cell.innerText[0]]),
  clipped: all("svg text, svg circle, svg rect").filter(outside).map((shape) => shape.outerHTML),
  shapes: all("svg:not(.sweep)").map((figure) => figure.querySelectorAll("circle, rect").length),
  text: document.body.innerText,
});
</script>"""


class Page(harness.Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.cubtune("tune", *harness.WITHOUT_SAFETY, "--replay", harness.RECORDING, "--strategy", "exhaustive")
        cls.page = cls.cubtune("report", *harness.WITHOUT_SAFETY, "--format", "html").stdout
        cls.seen = cls.lay_out(1280)

    @classmethod
    def lay_out(cls, width):
        """The page forbids scripts, so the probe runs in a copy without that rule."""
        path = cls.write("probed.html", re.sub("<meta http-equiv[^>]*>", "", cls.page) + PROBE)
        words = ["--headless", "--no-sandbox", "--disable-background-networking", f"--window-size={width},900"]
        dump = cls.run_program("chromium", *words, f"--user-data-dir={cls.folder}/profile", "--dump-dom", path).stdout
        return json.loads(html.unescape(re.search("<title>(.*?)</title>", dump, re.DOTALL)[1]))

    def test_it_leads_with_a_picture_and_the_verdict(self):
        self.assertRegex(self.seen["picture"], "(?s)histogram_even I32.*1.449x function")
        self.assertRegex(self.seen["first"], "(?s)REPLAYED.*1.449x as fast.*With --max-regression 18.2%")

    def test_it_has_every_part(self):
        for part in ("Speed-up", "Trade-off front", "distributions", "parameters matter", "bandwidth", "Rejected"):
            self.assertTrue(any(part in heading for heading in self.seen["headings"]), part)
        self.assertTrue(all(count > 20 for count in self.seen["shapes"]), self.seen["shapes"])
        self.assertIn("gave wrong output", self.seen["text"])
        self.assertNotRegex(self.seen["text"], r"(?i)\b(nan|inf|null)\b|\{\{")

    def test_it_reads_without_colour(self):
        self.assertEqual({tuple(cell) for cell in self.seen["cells"]}, {("gain", "▲"), ("loss", "▼"), ("same", "≈")})

    def test_nothing_is_cut_off(self):
        self.assertEqual(self.seen["scrolled"], [])
        for seen in (self.seen, self.lay_out(500)):
            self.assertEqual((seen["overflow"], seen["clipped"]), (0, []))

    def test_it_is_self_contained(self):
        self.assertNotRegex(self.page, r"<script|<link|src=|url\(|href=\"[^#]")


if __name__ == "__main__":
    harness.main(skip_because=not shutil.which("chromium") and "there is no Chromium")
