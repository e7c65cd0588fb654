"""Databases of the first schema."""

import lzma
import sqlite3
import unittest
from contextlib import closing

import harness

TEN_TARGETS = harness.SHARED / "data" / "databases" / "ten_targets_h100.db.xz"


class Migration(harness.Case):
    def first(self, more=""):
        self.db = f"{self._testMethodName}.db"
        with closing(sqlite3.connect(self.folder / self.db)) as connection:
            connection.executescript((harness.ROOT / "tests" / "cli" / "schema_1.sql").read_text() + more)

    def contents(self):
        columns = "SELECT name FROM pragma_table_info(?)"
        return [
            (self.sql(self.db, columns, name), self.sql(self.db, f"SELECT * FROM {name}"))
            for name in ("results", "timings", "acceptances")
        ]

    def version(self):
        return self.sql(self.db, "PRAGMA user_version")[0][0]

    def migrate(self):
        self.cubtune("merge", self.db, "--db", self.db)

    def test_a_reader_leaves_the_file_as_it_is(self):
        self.first()
        path = self.folder / self.db
        path.chmod(0o444)
        before = path.read_bytes()
        self.assertIn("// Loss accepted: a made-up reason", self.cubtune("export", "--db", self.db).stdout)
        self.assertEqual(self.table("query", "--db", self.db, "--sql", "SELECT count(*) AS n FROM lifts"), [{"n": 0}])
        self.assertEqual(path.read_bytes(), before)

    def test_a_killed_migration_changes_nothing_and_runs_again(self):
        self.first(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60000) "
            "INSERT INTO trials(study, run, stage, kind, route, policy, status, measured_at) "
            "SELECT 1, 1, 'search', 'policy', 'nvrtc', hex(randomblob(100)), 'dropped', '2026' FROM n;"
        )
        path = self.folder / self.db
        before, size = self.contents(), path.stat().st_size
        with self.start("merge", self.db, "--db", self.db) as process:
            while path.stat().st_size == size:
                self.assertIsNone(process.poll())
        self.assertTrue(path.with_name(path.name + "-journal").exists())
        self.cubtune("query", "--db", self.db)
        self.assertEqual(self.version(), 1)
        self.migrate()
        self.assertEqual(self.version(), 2)
        self.assertTrue(self.contents() == before)

    def test_only_the_latest_acceptance_of_a_study_stays_in_force(self):
        self.first("INSERT INTO acceptances VALUES (2, 1, '', 0.03, 'thought better of it', '2099-01-01');")
        self.migrate()
        self.assertEqual(self.sql(self.db, "SELECT acceptance FROM lifts"), [(1,)])
        self.cubtune("export", "--db", self.db, status=1)

    @unittest.skipUnless(TEN_TARGETS.exists(), "the shared data is absent")
    def test_a_real_sweep_keeps_every_result_and_timing(self):
        self.db = self.write("ten.db", lzma.decompress(TEN_TARGETS.read_bytes())).name
        before = self.contents()
        self.migrate()
        self.assertEqual(self.version(), 2)
        self.assertTrue(self.contents() == before)


if __name__ == "__main__":
    harness.main()
