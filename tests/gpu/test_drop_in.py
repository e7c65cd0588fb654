"""On a real sm_90 GPU: calls of many kinds give the same outputs with a drop-in of unusual policies as without."""

from concurrent.futures import ThreadPoolExecutor

import harness
import real_calls

BUILDS = {"plain": [], "folder": ["-Ituned"], "header": ["-include", "tuned.cuh"]}


class RealCalls(harness.Case):
    def test_outputs_stay_the_same(self):
        if not any(row["part"] == "gpu" and "sm_90," in row["detail"] for row in self.table("doctor")):
            self.skipTest("the made-up results are of sm_90")
        nvcc, *arguments = real_calls.export(self)
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda name: self.run_program(nvcc, *BUILDS[name], *arguments, "-o", name), BUILDS))
        plain = self.run_program("./plain").stdout.splitlines()
        self.assertEqual(len(plain), len(real_calls.EXPECTED))
        for name in ("folder", "header"):
            with self.subTest(name):
                done = self.run_program(f"./{name}")
                self.assertEqual(real_calls.reached(done.stderr), real_calls.EXPECTED)
                self.assertEqual(done.stdout.splitlines(), plain)


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
