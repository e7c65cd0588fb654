"""What `compile` tells of real candidates."""

import harness


class Compile(harness.Case):
    def compile(self, algorithm, *words, **options):
        return self.table("compile", algorithm, "--type", "I32", "--arch", "sm_90", *words, **options)

    def test_both_routes_build_the_same_kernels(self):
        policy = "threads_per_block=512,pixels_per_thread=8,load_algorithm=BLOCK_LOAD_WARP_TRANSPOSE"
        builds = [self.compile("histogram_even", "--policy", policy, "--route", route) for route in ("nvrtc", "nvcc")]
        shapes = [sorted((row["kernel"], row["shared_bytes"]) for row in rows) for rows in builds]
        self.assertEqual(shapes[0], shapes[1])
        self.assertEqual(max(shared for _, shared in shapes[0]) // 1024, 512 * 8 * 4 // 1024 + 1)

    def test_a_silent_fallback_is_named(self):
        self.write("roomy.ini", "[include merge_sort_keys]\n[constraints]\ntile_fits = true\n")
        words = ["--space", "roomy.ini", "--type", "I32", "--arch", 90, "--policy", "threads_per_block=1024"]
        self.assertIn("falls back to 64 threads by 1 item", self.cubtune("compile", *words, status=1).stderr)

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
