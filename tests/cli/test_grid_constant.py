"""Searching __grid_constant__ on the simulated GPU, where it changes machine code but not speed."""

import harness

SIGNATURE = """
template <class Selector>
__launch_bounds__(size<Selector, 2>()) __global__ void Kernel(
    [[maybe_unused]] const Pair<int, int> in, // Eligible, as is the last.
    const int* out, State state, const int& limit,
    int* const count) {}
"""


class GridConstant(harness.SimulatedCase):
    def setUp(self):
        self.write("toolkit/include/sim.hpp", SIGNATURE)
        self.words = ["--space", self.space(threads="128, 256, 512", items="2, 8, 16"), "--type", "I32"]

    def test_a_search_reports_the_effect_and_exports_only_what_needs_no_patch(self):
        self.cubtune("tune", *self.words, "--grid-constant", "--candidates", 27)
        rows = self.sql("cubtune.db", "SELECT stage, status, policy FROM results WHERE policy LIKE '%grid_constant%'")
        settings = {(stage, policy.split("grid_constant=")[1]) for stage, status, policy in rows if status == "ok"}
        self.assertLessEqual({("search", "in"), ("search", "count"), ("confirm", "all")}, settings)
        # CUB ships with none, so of each such pair one is not timed.
        query = (
            "SELECT status FROM results WHERE stage = 'search' AND (policy LIKE '%flaw=none' OR policy LIKE '%t=none')"
        )
        self.assertEqual(sorted(self.sql("cubtune.db", query)), [("duplicate",)] * 9 + [("ok",)] * 9)
        report = self.cubtune("report", *self.words).stdout
        self.assertRegex(report, r"all +CUB's default +unclear +[01]\.\d+( +[01]\.\d+){4}")
        self.assertNotIn("grid_constant", self.cubtune("export", *self.words).stdout)

    def test_what_cannot_be_applied_is_an_error(self):
        compile_ = ["compile", *self.words, "--policy"]
        self.assertIn(
            "these can be __grid_constant__: in, count", self.cubtune(*compile_, "grid_constant=out", status=2).stderr
        )
        for text, message in (
            (SIGNATURE.replace("State state", "void (*call)(int)"), "can't recognise parameter 3 of the kernel Kernel"),
            (SIGNATURE.replace("__global__", "KERNEL"), "can't recognise the signature of the kernel Kernel"),
        ):
            self.write("toolkit/include/sim.hpp", text)
            self.assertIn(message, self.cubtune(*compile_, "grid_constant=all", status=2).stderr)
            self.assertIn(
                message, self.cubtune("tune", *self.words, "--grid-constant", "--db", "bad.db", status=2).stderr
            )


if __name__ == "__main__":
    harness.main()
