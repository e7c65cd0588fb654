"""Full disks, locks and damage: each gets a clear message, and loses nothing."""

import os
import pty
import resource
import sqlite3
import subprocess
from contextlib import closing

import harness

REPLAY = ["tune", "histogram_even", "--replay", harness.RECORDING, "--strategy", "exhaustive"]
SAFE_CANDIDATES = 734  # Of the recording's 871.


class Troubles(harness.Case):
    def searched(self, db):
        self.assertEqual(self.sql(db, "PRAGMA integrity_check"), [("ok",)])
        return self.sql(db, "SELECT count(*), count(DISTINCT policy) FROM results WHERE stage = 'search'")[0]

    def test_a_full_disk_keeps_what_was_stored_and_the_sweep_resumes(self):
        done = subprocess.run(
            [harness.CUBTUNE, *REPLAY, "--db", "full.db"],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (900_000, 900_000)),
        )
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assertIn("what was stored before is safe", done.stderr)
        self.assertGreater(self.searched("full.db")[0], 0)
        self.cubtune(*REPLAY, "--db", "full.db")
        self.assertEqual(self.searched("full.db"), (SAFE_CANDIDATES, SAFE_CANDIDATES))
        self.assertIn("No space left", self.cubtune("export", "--db", "full.db", "-o", "/dev/full", status=3).stderr)

    def test_a_locked_database_can_be_read_and_is_not_written(self):
        self.cubtune(*REPLAY, "--candidates", 5, "--db", "locked.db")
        with closing(sqlite3.connect(self.folder / "locked.db", isolation_level=None)) as holder:
            holder.execute("PRAGMA journal_mode = WAL")
            holder.execute("BEGIN IMMEDIATE")
            self.assertEqual(len(self.table("query", "--stage", "search", "--db", "locked.db")), 5)
            self.assertIn("another program holds it", self.cubtune(*REPLAY, "--db", "locked.db", status=3).stderr)
        self.assertEqual(self.searched("locked.db"), (5, 5))

    def test_a_truncated_database_is_left_as_it_is(self):
        self.cubtune(*REPLAY, "--candidates", 200, "--db", "whole.db")
        whole = (self.folder / "whole.db").read_bytes()
        path = self.write("cut.db", whole[: len(whole) // 2])
        for words in (["query"], REPLAY, ["merge", "whole.db"]):
            self.assertIn("damaged or cut short", self.cubtune(*words, "--db", "cut.db", status=2).stderr)
            self.assertEqual(path.read_bytes(), whole[: len(whole) // 2])

    def test_two_sweeps_can_share_a_database(self):
        with self.start(*REPLAY, "--shard", "1/2", "--db", "two.db") as other:
            self.cubtune(*REPLAY, "--shard", "2/2", "--db", "two.db")
            self.assertEqual(other.wait(), 0)
        self.assertEqual(self.searched("two.db"), (SAFE_CANDIDATES, SAFE_CANDIDATES))

    def test_a_read_only_file_in_a_read_only_folder_can_be_queried(self):
        (self.folder / "shelf").mkdir()
        self.cubtune(*REPLAY, "--candidates", 5, "--db", "shelf/old.db")
        for path in ("shelf/old.db", "shelf"):
            (self.folder / path).chmod(0o555)
        self.addCleanup((self.folder / "shelf").chmod, 0o755)
        unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        self.assertIn(
            "replayed", self.run_program(*unprivileged, harness.CUBTUNE, "query", "--db", "shelf/old.db").stdout
        )

    def test_colour_follows_the_terminal_and_no_color(self):
        for setting, expected in (("", True), ("1", False)):
            ours, theirs = pty.openpty()
            env = {**self.env, "TERM": "xterm", "NO_COLOR": setting}
            subprocess.run([harness.CUBTUNE, "nonsense"], stderr=theirs, env=env, check=False)
            self.assertEqual(b"\x1b[31m" in os.read(ours, 999), expected)
            os.close(ours)
            os.close(theirs)
        self.assertNotIn("\x1b", self.cubtune("nonsense", status=2).stderr)


class BrokenNvrtc(harness.SimulatedCase):
    def test_no_policy_is_blamed(self):
        words = ["--space", self.space(), "--type", "I32"]
        for name, damage in (("libnvrtc-builtins.so.13.5", "builtins"), ("libnvrtc.so.13", "too short")):
            (self.folder / "toolkit" / "lib" / name).unlink()
            self.write(f"toolkit/lib/{name}", "")
            for command in (["compile"], ["tune", "--candidates", 20]):
                message = self.cubtune(*command, *words, status=3).stderr
                self.assertRegex(message, f"libnvrtc.so.13 does not work.*\n.*{damage}")
        self.assertEqual(self.sql("cubtune.db", "SELECT * FROM trials WHERE status = 'compile_error'"), [])


if __name__ == "__main__":
    harness.main()
