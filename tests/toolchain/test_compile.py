"""Real candidates of every algorithm, by both routes."""

import harness

POLICIES = {
    "histogram_even": ["threads_per_block=512,pixels_per_thread=8,load_algorithm=BLOCK_LOAD_WARP_TRANSPOSE"],
    "reduce_sum": ["multi_tile.threads_per_block=512,multi_tile.reduce_algorithm=BLOCK_REDUCE_RAKING"],
    "scan_exclusive_sum": ["threads_per_block=512,items_per_thread=9", "algorithm=lookahead"],
}


class Compile(harness.Case):
    def compile(self, algorithm, *words, **options):
        return self.table("compile", algorithm, "--type", "I32", "--arch", "sm_90", *words, **options)

    def test_both_routes_build_the_same_kernels(self):
        self.assertEqual(sorted(row["algorithm"] for row in self.table("list")), sorted(POLICIES))
        for algorithm, policies in POLICIES.items():
            for policy in policies:
                with self.subTest(algorithm=algorithm, policy=policy):
                    default = self.compile(algorithm)
                    builds = [
                        self.compile(algorithm, "--policy", policy, "--route", route) for route in ("nvrtc", "nvcc")
                    ]
                    shapes = [
                        sorted((row["kernel"], row["shared_bytes"]) for row in rows) for rows in (default, *builds)
                    ]
                    self.assertEqual(shapes[1], shapes[2])
                    self.assertNotEqual(shapes[0], shapes[1])
                    self.assertTrue(all(row["registers"] > 0 for rows in builds for row in rows))

    def test_the_default_is_read_from_compiled_code(self):
        self.assertIn("threads_per_block=384,pixels_per_thread=16", self.compile("histogram_even")[0]["policy"])

    def test_the_same_machine_code_has_the_same_digest(self):
        changes = ("load_algorithm=BLOCK_LOAD_DIRECT", "load_algorithm=BLOCK_LOAD_STRIPED", "load_modifier=LOAD_CA")
        policies = [f"pixels_per_thread=1,vec_size=1,{change}" for change in changes]
        direct, striped, cached = (self.compile("histogram_even", "--policy", policy)[0]["code"] for policy in policies)
        self.assertEqual(direct, striped)
        self.assertNotEqual(direct, cached)

    def test_a_policy_that_cannot_be_built_is_a_finding(self):
        words = ["compile", "histogram_even", "--type", "I32", "--arch", 90, "--policy"]
        self.assertIn("does not compile", self.cubtune(*words, "vec_size=3,pixels_per_thread=3", status=1).stderr)
        self.assertIn("whole_vectors", self.cubtune(*words, "pixels_per_thread=3", status=2).stderr)


if __name__ == "__main__":
    harness.main()
