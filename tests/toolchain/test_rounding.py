"""The bound on rounding, within which sums of data other than `standard` are checked."""

import harness


class Rounding(harness.Case):
    def test_it_admits_the_longest_chains_of_equal_terms_and_little_more(self):
        source = harness.ROOT / "tests" / "toolchain" / "rounding.cpp"
        self.run_program("g++", "-std=c++17", f"-I{harness.ROOT / 'kernels'}", source, "-o", "rounding")
        scan, warp = map(float, self.run_program("./rounding").stdout.split())
        self.assertTrue(0.2 < scan < 1, scan)
        self.assertTrue(0.2 < warp < 1, warp)


if __name__ == "__main__":
    harness.main()
