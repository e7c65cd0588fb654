"""On a real GPU: noise gives no verdict and no export, a small real difference does, and twins are timed once."""

import re

import harness

GPU = harness.ROOT / "tests" / "gpu"
REDUCE = (harness.ROOT / "search_spaces" / "reduce_sum.ini").read_text()
HISTOGRAM = (harness.ROOT / "search_spaces" / "histogram_even.ini").read_text()


def narrowed(space, policy, **free):
    """The space with every parameter at the policy's value, except those given."""
    for name, value in {**dict(pair.split("=") for pair in policy.split(",")), **free}.items():
        space = re.sub(rf"(?m)^{re.escape(name)} = .*", f"{name} = {value}", space, count=1)
    return space


class Noise(harness.Case):
    def default_of(self, algorithm):
        return self.table("compile", algorithm, "--type", "I32")[0]["policy"]

    def test_the_default_against_itself_is_rarely_faster_or_slower(self):
        rows = [
            row
            for seed in range(10)
            for row in self.table("bench", "histogram_even", "--type", "I32", "--seed", seed, "--guard", "off")
        ]
        verdicts = [row for row in rows if row["verdict"] != "unclear"]
        print(f"\n{len(verdicts)} verdicts in {len(rows)} comparisons: {verdicts}")
        self.assertGreaterEqual(len(rows), 300)
        self.assertLess(len(verdicts), len(rows) / 100)

    def test_three_percent_more_work_is_found(self):
        space = self.write("padded.ini", REDUCE.replace("= reduce_sum.cu", f"= {GPU / 'padded.cu'}"))
        for seed in range(3):
            (row,) = self.table(
                "bench", "--space", space, "--type", "I32", "--axis", "elements=2^28", "--seed", seed, "--guard", "off"
            )
            self.assertEqual(row["verdict"], "slower", row)
            self.assertAlmostEqual(1 / row["speedup"], 1.03, delta=0.01)

    def test_a_space_of_pure_noise_exports_nothing(self):
        """The copy of CUB's default differs from it only in a threshold that these bin counts never reach."""
        text = narrowed(HISTOGRAM, self.default_of("histogram_even"), init_kernel_pdl_trigger_max_bins="0:31")
        words = ["--space", self.write("noise.ini", text), "--type", "I32", "--db", "noise.db"]
        self.cubtune("tune", *words, "--axis", "bins=32,128", "--max-policies", 1)
        self.assertIn("nothing to export", self.cubtune("export", *words, status=1).stderr)

    def test_twins_are_timed_once(self):
        """With one item a thread, striped and direct loads are the same."""
        free = {"load_algorithm": "BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED", "threads_per_block": "256, 512"}
        text = narrowed(HISTOGRAM, self.default_of("histogram_even"), pixels_per_thread=1, vec_size=1, **free)
        words = ["--space", self.write("twins.ini", text), "--type", "I32", "--db", "twins.db"]
        self.cubtune("tune", *words, "--finalists", 0, "--axis", "elements=2^20")
        query = "SELECT count(*), sum(status = 'duplicate') FROM trials WHERE stage = 'search' GROUP BY code"
        self.assertEqual(self.sql("twins.db", query), [(2, 1), (2, 1)])


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
