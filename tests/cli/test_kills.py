"""SIGKILL at random moments."""

import random
import time

import harness
from fabricate import finalist, histogram_policy, landscape, recording, speedups

TRIALS = "SELECT id, policy, (SELECT count(*) FROM measurements WHERE trial = id) FROM trials WHERE stage = 'search'"


class Kills(harness.SimulatedCase):
    def kill_repeatedly(self, words, db, times, longest):
        """Returns the searched trials. cubtune itself is the first to open what each kill has left."""
        rng = random.Random(1)
        before = []
        gains = 0
        for _ in range(times):
            with self.start(*words, "--db", db) as process:
                time.sleep(longest * rng.random())
                self.assertIsNone(process.poll())
            self.assertEqual(self.leftovers(), [])
            if not (self.folder / db).exists():
                continue
            trials = [tuple(row.values()) for row in self.table("query", "--db", db, "--sql", f"{TRIALS} ORDER BY id")]
            self.assertEqual(trials[: len(before)], before)
            self.assertEqual(self.sql(db, "PRAGMA integrity_check"), [("ok",)])
            self.assertEqual(self.sql(db, "PRAGMA foreign_key_check"), [])
            gains += len(trials) > len(before)
            before = trials
        self.assertGreater(gains, times / 10)  # Or the kills fell only on its start.
        self.assertEqual(len({policy for _, policy, _ in before}), len(before))
        return before

    def test_a_replayed_sweep_loses_and_repeats_nothing(self):
        rng = random.Random(2)
        trials = landscape(4000, lambda _: 0.8 + 0.2 * rng.random()) + finalist(histogram_policy(512), speedups(1.3))
        words = ["tune", "--all", "--replay", self.write("r.jsonl", recording(trials)), "--search-time", "1h"]
        start = time.monotonic()
        self.cubtune(*words, "--candidates", 30, "--db", "pace.db")
        self.kill_repeatedly(words, "replay.db", 100, 1.3 * (time.monotonic() - start))
        self.cubtune(*words, "--strategy", "random", "--db", "replay.db")
        stored = self.sql("replay.db", TRIALS)
        self.assertEqual(sorted(row[1] for row in stored), sorted(row[0]["policy"] for row in trials[:-1]))
        self.assertEqual({row[2] for row in stored}, {8})
        self.assertEqual(self.sql("replay.db", "SELECT count(*) FROM trials WHERE stage = 'confirm'"), [(1,)])

    def test_no_worker_or_compiler_outlives_a_sweep(self):
        words = ["tune", "--space", self.space(threads="32:4096"), "--device", "all", "--finalists", 0]
        self.env["SIM_DEVICES"] = "2"
        self.cubtune(*words, "--candidates", 1, "--db", "warm.db")
        self.kill_repeatedly(words, "live.db", 15, 1.2)


if __name__ == "__main__":
    harness.main()
