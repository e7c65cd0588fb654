"""Faults of docs/faults.md that show without a GPU."""

import harness

TREES = [harness.ROOT / ".deps" / name for name in ("cccl", "cccl-main")]


class DeterministicSum(harness.Case):
    def test_accumulators_add_up_only_if_they_were_renormalised(self):
        source = harness.ROOT / "tests" / "toolchain" / "deterministic_sum.cpp"
        for tree in TREES:
            with self.subTest(tree.name):
                include = next(tree.rglob("cub/detail/rfa.cuh")).parents[2]
                self.run_program("g++", "-std=c++17", "-D__shared__=", f"-I{include}", source, "-o", "sum")
                exact, as_in_cub, renormalised = map(float, self.run_program("./sum").stdout.split())
                self.assertEqual(renormalised, exact)
                self.assertNotEqual(as_in_cub, exact)


if __name__ == "__main__":
    harness.main(None if all(tree.is_dir() for tree in TREES) else "needs `./run setup cccl-main`")
