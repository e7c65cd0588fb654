"""SIGKILL at random moments."""

import random
import sqlite3
import time
from contextlib import suppress

import harness
from fabricate import finalist, histogram_policy, landscape, recording, speedups

TRIALS = "SELECT study, policy, (SELECT count(*) FROM measurements WHERE trial = id) FROM trials WHERE stage = 'search'"


class Kills(harness.SimulatedCase):
    def count(self, db):
        with suppress(sqlite3.Error):
            return len(self.sql(db, TRIALS)) if (self.folder / db).exists() else 0
        return 0

    def kill_repeatedly(self, words, db, times):
        """A quarter of the kills fall while it starts, and the rest while it searches."""
        rng = random.Random(1)
        before = []
        startup = 0.1
        for kill in range(times):
            with self.start(*words, "--db", db) as process:
                start = time.monotonic()
                while kill % 4 and self.count(db) <= len(before) and process.poll() is None:
                    time.sleep(0.01)
                    startup = time.monotonic() - start
                seen = self.count(db)
                time.sleep(rng.random() * (0.03 if kill % 4 else startup))
                self.assertIsNone(process.poll())
            self.assertEqual(self.leftovers(), [])
            if not (self.folder / db).exists():
                continue
            trials = [tuple(row.values()) for row in self.table("query", "--db", db, "--sql", f"{TRIALS} ORDER BY id")]
            self.assertEqual(trials[: len(before)], before)
            self.assertEqual(self.sql(db, "PRAGMA integrity_check"), [("ok",)])
            self.assertEqual(self.sql(db, "PRAGMA foreign_key_check"), [])
            self.assertGreaterEqual(len(trials), seen)
            before = trials
        self.assertEqual(len(set(before)), len(before))

    def test_a_replayed_sweep_loses_and_repeats_nothing(self):
        rng = random.Random(2)
        trials = landscape(4000, lambda _: 0.8 + 0.2 * rng.random()) + finalist(histogram_policy(512), speedups(1.3))
        words = ["tune", "histogram_even", "--replay", self.write("r.jsonl", recording(trials)), "--search-time", "1h"]
        self.kill_repeatedly(words, "replay.db", 100)
        self.cubtune(*words, "--strategy", "random", "--db", "replay.db")
        stored = self.sql("replay.db", TRIALS)
        self.assertEqual(sorted(row[1] for row in stored), sorted(row[0]["policy"] for row in trials[:-1]))
        self.assertEqual({row[2] for row in stored}, {8})
        self.assertEqual(self.sql("replay.db", "SELECT count(*) FROM trials WHERE stage = 'confirm'"), [(1,)])

    def test_no_worker_or_compiler_outlives_a_sweep(self):
        words = ["tune", "--space", self.space(threads="32:4096"), "--device", "all", "--finalists", 0]
        self.env["SIM_DEVICES"] = "2"
        self.kill_repeatedly(words, "live.db", 16)


if __name__ == "__main__":
    harness.main()
