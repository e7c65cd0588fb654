"""The example that times a header on untuned inputs builds, and reads its arguments. It needs a GPU for more."""

import subprocess

import harness

BUILD_EXAMPLE = [harness.ROOT / "scripts" / "build-example.sh", "untuned_inputs", "--cubtune", harness.CUBTUNE]


class UntunedInputs(harness.Case):
    def attempt(self, *words):
        return subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=False)

    def test_it_is_built_for_the_algorithms_of_a_header_and_calls_their_policies(self):
        self.cubtune("tune", *harness.WITHOUT_SAFETY, "--replay", harness.RECORDING, "--strategy", "exhaustive")
        self.cubtune("export", *harness.WITHOUT_SAFETY, "-o", "tuning.cuh")
        log = self.run_program(*BUILD_EXAMPLE, "--header", "tuning.cuh", "example", "-Xptxas", "-v").stderr
        self.assertIn("leaving out segmented_reduce, which the header lacks", log)
        self.assertRegex(log, "Compiling entry function '[^']*histogram_even_i32_i32_sm90_1")
        self.assertRegex(log, "Compiling entry function '[^']*cubtune14histogram_evenI")

        self.assertIn("Algorithms: histogram_even\n", self.run_program("./example", "--help").stdout)
        for words in (["scan_inclusive"], ["--scale"], ["--scale", "0"], ["--scale", "11"], ["--effort", "2x"]):
            with self.subTest(words):
                self.assertEqual(self.attempt("./example", *words).returncode, 2)

    def test_an_unknown_algorithm_is_refused_before_anything_is_built(self):
        done = self.attempt(*BUILD_EXAMPLE, "--only", "scan_inclusive,bubble_sort", "refused")
        self.assertEqual(done.returncode, 2)
        self.assertIn("'bubble_sort' is not among", done.stderr)


if __name__ == "__main__":
    harness.main()
