"""Whether a plan like a profile's gets its main functions confirmed in time, on the simulated GPU at a real one's pace.

    PYTHONPATH=tests python3 tests/bench/short_budget.py

The first target has a histogram's lattice, most of which is far slower than its tuned workloads let one expect.
"""

import harness

PLAN = """
[tune simulated]
space = simulated.ini
types = I32
axis.elements = 50000000, 100000000, 150000000, 200000000
axis.bins = 128
priority = 80

[tune simulated others]
space = simulated.ini
types = F32
axis.elements = 200000000
axis.bins = 32
priority = 15

[tune simulated minor]
space = simulated.ini
types = F64, I64
axis.elements = 10000000
axis.bins = 32
priority = 1
"""


class ShortBudget(harness.SimulatedCase):
    def functions_within(self, budget):
        probes = "2^10, 2^13, 2^16, 2^18, 2^20, 2^22, 3*2^21, 2^24, 2^26, 3*2^27"
        space = self.space(types="I32, F32, F64, I64", threads="32:1024:8", items="1:32", probes=probes)
        bins = "probes = 8, 16, 64, 128, 256, 257, 2^10, 2^12, 2^14, 2^16, 2^17, 2^19, 2^21, 3*2^20"
        space.write_text(space.read_text().replace("probes = 256, 257", bins))
        words = ["--plan", self.write("plan.ini", PLAN), "--budget", budget, "--jobs", 16, "--db", f"{budget}.db"]
        done = self.cubtune("tune", *words, env={"SIM_REAL_TIME": "60", "XDG_CACHE_HOME": str(self.folder / budget)})
        print(done.stderr, self.cubtune("status", "--db", f"{budget}.db").stdout, flush=True)
        return {item for (item,) in self.sql(f"{budget}.db", "SELECT type FROM results WHERE kind = 'dispatch'")}

    def test_three_minutes_serve_the_two_that_matter(self):
        self.assertLessEqual({"I32", "F32"}, self.functions_within("3m"))

    def test_two_minutes_serve_the_first(self):
        self.assertIn("I32", self.functions_within("2m"))


if __name__ == "__main__":
    harness.main()
