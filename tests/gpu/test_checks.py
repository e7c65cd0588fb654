"""On a real GPU: flawed candidates are caught, and cost nothing but themselves."""

from concurrent.futures import ThreadPoolExecutor

import harness

FLAWED = ["--space", harness.ROOT / "tests" / "gpu" / "flawed.ini", "--type", "F32"]
RACY = "threads_per_block=704,pixels_per_thread=8,vec_size=4,load_algorithm=BLOCK_LOAD_WARP_TRANSPOSE"

# It counts correctly while its warps stay converged, and races only on partial or misaligned tiles.
SUBTLY_RACY = "threads_per_block=672,pixels_per_thread=2,vec_size=2,load_algorithm=BLOCK_LOAD_WARP_TRANSPOSE"


class Checks(harness.Case):
    def bench_flaw(self, threads):
        policy = f"multi_tile.threads_per_block={threads}"
        words = ["bench", *FLAWED, "--axis", "elements=2^20", "--policy", policy, "--db", f"{threads}.db"]
        return self.cubtune(*words, status=1).stderr

    def test_each_flaw_is_recorded_and_the_next_candidate_is_measured(self):
        self.cubtune("tune", *FLAWED, "--strategy", "exhaustive", "--finalists", 0, "--jobs", 4)
        rows = self.sql("cubtune.db", "SELECT policy, status, reason, score FROM results WHERE stage = 'search'")
        by_threads = {int(policy.split(",")[0].split("=")[1]): rest for policy, *rest in rows}
        flaws = {
            64: ("wrong", "left its output unwritten"),
            128: ("fault", "illegal memory access"),
            192: ("hang", "still running"),
            320: ("wrong", "wrote outside its output"),
            384: ("wrong", "gave wrong output"),  # One tile of 2^28 floats is missing from the sum.
        }
        self.assertEqual(sorted(by_threads), list(range(64, 417, 32)))
        for threads, (status, reason, score) in by_threads.items():
            with self.subTest(threads=threads):
                if threads in flaws:
                    self.assertEqual(status, flaws[threads][0])
                    self.assertIn(flaws[threads][1], reason)
                else:
                    self.assertEqual(status, "ok")
                    self.assertAlmostEqual(score, 1, delta=0.1)  # This sum is bound by memory at any block size.

    def test_confirmation_catches_what_one_run_does_not(self):
        expected = {448: "(wrong): gave wrong output"}
        if any(row["part"] == "compute-sanitizer" and row["state"] == "ok" for row in self.table("doctor")):
            expected |= {512: "(unsafe): racecheck", 576: "(unsafe): memcheck"}
        with ThreadPoolExecutor() as threads:
            for message, stderr in zip(expected.values(), threads.map(self.bench_flaw, expected), strict=True):
                self.assertIn(f"the policy failed {message}", stderr)

    def test_rounding_in_a_long_chain_of_equal_terms_is_no_fault(self):
        policy = "algorithm=lookahead,lookahead.reduce_and_scan_warps=2,lookahead.items_per_thread=183"
        sizes = ",".join(map(str, range(940, 1000)))
        words = ["--axis", f"elements={sizes}", "--axis", "data=single_bin", "--guard", "off", "--db", "chain.db"]
        self.cubtune("bench", "scan_inclusive", "--type", "F32", *words, "--policy", policy)
        self.assertEqual(self.sql("chain.db", "SELECT status FROM results WHERE stage = 'confirm'"), [("ok",)])

    def test_the_racy_histogram_policy_fails_ten_times_out_of_ten(self):
        for seed in range(10):
            words = ["bench", "histogram_even", "--type", "I32", "--policy", RACY, "--seed", seed]
            stderr = self.cubtune(*words, "--db", f"racy{seed}.db", status=1).stderr
            self.assertRegex(stderr, r"the policy failed \((wrong|unsafe)\)")
            print(stderr.splitlines()[-1][:140])

    def test_a_race_between_tiles_is_found_without_the_safety_rule(self):
        if not any(row["part"] == "compute-sanitizer" and row["state"] == "ok" for row in self.table("doctor")):
            self.skipTest("only racecheck sees this race")
        words = ["bench", *harness.WITHOUT_SAFETY, "--type", "I32", "--axis", "elements=2^20", "--axis", "bins=128"]
        words += ["--axis", "entropy=1.000", "--guard", "off", "--db", "tiles.db", "--policy"]
        stderr = self.cubtune(*words, f"{SUBTLY_RACY},use_work_stealing=false", status=1).stderr
        self.assertNotIn("safety rule", stderr)
        self.assertRegex(stderr, r"the policy failed \((wrong\)|unsafe\): racecheck)")
        self.cubtune(*words, f"{SUBTLY_RACY},use_work_stealing=true")
        ((checks,),) = self.sql("tiles.db", "SELECT checks FROM results WHERE stage = 'confirm' AND status = 'ok'")
        self.assertIn("racecheck clean", checks)


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
