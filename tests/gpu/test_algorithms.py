"""On a real GPU: every algorithm and type agrees with its reference, by default and through the NVRTC route."""

import os
from concurrent.futures import ThreadPoolExecutor

import harness


class Algorithms(harness.Case):
    def search(self, target):
        algorithm, item, offset = target
        db = f"{algorithm}-{item}-{offset}.db"
        words = ["tune", algorithm, "--type", item, "--offset", offset, "--axis", "elements=1000,3000001"]
        if algorithm == "histogram_even":
            words += ["--axis", "bins=7,127,257"]
        self.cubtune(*words, "--candidates", 2, "--finalists", 0, "--jobs", 2, "--db", db)
        return self.sql(db, "SELECT stage, route, status, reason FROM results")

    def test_all_types(self):
        algorithms = self.table("list")
        targets = [(row["algorithm"], item, "I32") for row in algorithms for item in row["types"].split()]
        targets += [(row["algorithm"], "I32", "I64") for row in algorithms]
        with ThreadPoolExecutor(max(1, (os.cpu_count() or 2) * 3 // 4)) as threads:
            for target, rows in zip(targets, threads.map(self.search, targets), strict=True):
                with self.subTest(target=target, rows=rows):
                    self.assertEqual(rows[0][:3], ("baseline", "nvcc", "ok"))
                    self.assertIn(("search", "nvrtc", "ok", None), rows)
                    self.assertFalse([row for row in rows if row[2] in ("fault", "hang", "launch_error")])


if __name__ == "__main__":
    harness.main(skip_because=not harness.has_gpu() and "there is no GPU")
