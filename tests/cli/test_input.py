"""Spaces, options and databases, as people save and type them."""

import sqlite3
from contextlib import closing

import harness

SCAN = (harness.ROOT / "search_spaces" / "scan_exclusive_sum.ini").read_text()
HISTOGRAM = (harness.ROOT / "search_spaces" / "histogram_even.ini").read_text()


class Spaces(harness.Case):
    def test_the_ways_of_saving_give_one_result(self):
        expected = self.table("list", "scan_exclusive_sum")
        variants = {
            "crlf": SCAN.replace("\n", "\r\n"),
            "cr": SCAN.replace("\n", "\r"),
            "mark": "\ufeff" + SCAN,
            "tabs": SCAN.replace(" = ", "\t=\t"),
            "indented": SCAN.replace("\n", "\n   "),
            "case": SCAN.replace("[parameters", "[Parameters").replace("values =", "VALUES ="),
            "comments": SCAN.replace("64:1024:32", "64:1024:32 ; a warp at a time"),
            "long": SCAN.replace("= 3:40", "= " + ",      ".join(map(str, range(3, 41)))),
            "quoted": SCAN.replace("= 3:40", '= "3:40"').replace(
                "= scan_exclusive_sum.cu", "= 'scan_exclusive_sum.cu'"
            ),
            "no last newline": SCAN.rstrip(),
        }
        for name, text in variants.items():
            with self.subTest(name):
                self.assertEqual(self.table("list", "--space", self.write("a space's.ini", text)), expected)

    def test_a_mistake_gets_its_line_and_cause(self):
        mistakes = [
            ("[constraints]", "[constriants]", "did you mean 'constraints'"),
            ("operator = count", "operater = count", "did you mean 'operator'"),
            ("= pixels_per_thread % vec", "= pixel_per_thread % vec", "did you mean 'pixels_per_thread'"),
            ("= 1:28", "= 28:1", "is empty"),
            ("= 1:28", "= 1:28:0", "must be positive"),
            ("= 1:28", "= 1:2000000000", "at most 65536 values"),
            ("vec_size = 1, 2, 4", "pixels_per_thread = 1", "already set on line"),
            ("vec_size = 1, 2, 4", "vec_size", "expected 'name = value'"),
            ("% vec_size == 0", "> 99", "the constraints exclude"),
            ("% vec_size == 0", "% (vec_size - 1) == 0", "divides by zero"),
            ("types = I8", "types = I7", "unknown type 'I7'"),
        ]
        for right, wrong, cause in mistakes:
            with self.subTest(wrong):
                line = HISTOGRAM[: HISTOGRAM.index(right)].count("\n") + 1
                self.write("bad.ini", HISTOGRAM.replace(right, wrong, 1))
                message = self.cubtune("list", "--space", "bad.ini", status=2).stderr
                self.assertIn(f"bad.ini:{line}: ", message)
                self.assertIn(cause, message)

    def test_a_copy_can_list_fewer_enumerators(self):
        text = SCAN.replace("lookback, lookahead", "lookahead").replace("= LOAD_DEFAULT, LOAD_CA", "= LOAD_DEFAULT")
        rows = {row["name"]: row["values"] for row in self.table("list", "--space", self.write("few.ini", text))}
        self.assertEqual(rows["points"], str(8 * 249 * 12 * 5 * 5))
        self.write("few.ini", text + "[hints]\ncached = lookback.load_modifier == LOAD_AC\n")
        self.assertIn("unknown name 'LOAD_AC'", self.cubtune("list", "--space", "few.ini", status=2).stderr)

    def test_utf16_is_named(self):
        path = self.write("wide.ini", SCAN.encode("utf-16"))
        self.assertIn("save it as UTF-8", self.cubtune("list", "--space", path, status=2).stderr)


class Options(harness.Case):
    def test_bad_input_exits_2_before_any_work(self):
        cases = {
            "tnue": "did you mean 'tune'",
            "tune histgram_even": "did you mean 'histogram_even'",
            "tune reduce_sum --budgte 1m": "did you mean '--budget'",
            "tune reduce_sum --budget soon": "not a duration",
            "tune reduce_sum --axis elemnts=5": "did you mean 'elements'",
            "tune reduce_sum --weight elements=5:2": "matches no workload",
            "bench histogram_even --type int --policy vec_sise=2": "did you mean 'vec_size'",
            "export --reason why": "needs --max-regression",
            "report": "no such database",
            "list --format xml": "has no format 'xml'",
        }
        for line, cause in cases.items():
            with self.subTest(line):
                self.assertIn(cause, self.cubtune(*line.split(), status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_every_command_has_examples(self):
        commands = [line.split()[0] for line in self.cubtune("--help").stdout.split("\n\n")[2].splitlines()]
        self.assertIn("export", commands)
        for command in commands:
            self.assertIn(f"Examples:\n  cubtune {command}", self.cubtune(command, "--help").stdout)


class Databases(harness.Case):
    REPLAY = ("tune", "histogram_even", "--replay", harness.RECORDING, "--candidates", 5)

    def test_files_that_are_not_ours_are_left_alone(self):
        self.write("text.db", "not a database\n" * 100)
        self.sql("foreign.db", "CREATE TABLE precious(x)")
        self.cubtune(*self.REPLAY, "--db", "newer.db")
        self.write("cut.db", (self.folder / "newer.db").read_bytes()[:9000])
        self.sql("newer.db", "PRAGMA user_version = 99")
        causes = {"text": "not a database", "foreign": "not made by cubtune", "newer": "upgrade", "cut": "malformed"}
        for name, cause in causes.items():
            with self.subTest(name):
                before = (self.folder / f"{name}.db").read_bytes()
                self.assertIn(cause, self.cubtune(*self.REPLAY, "--db", f"{name}.db", status=2).stderr)
                self.assertEqual((self.folder / f"{name}.db").read_bytes(), before)

    def test_queries_only_read(self):
        self.cubtune(*self.REPLAY)
        for query in (
            "DELETE FROM trials",
            "SELECT 1; DELETE FROM trials",
            "ATTACH 'x.db' AS x",
            "PRAGMA user_version=5",
        ):
            self.cubtune("query", "--sql", query, status=2)
        self.assertIn("is the database", self.cubtune("query", "-o", "cubtune.db", status=2).stderr)
        self.assertEqual(len(self.table("query", "--top", 3, "--where", "stage = 'search'")), 3)
        with closing(sqlite3.connect(self.folder / "cubtune.db")) as writer:
            writer.executescript("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; DELETE FROM measurements")
            self.assertTrue(self.table("query", "--sql", "SELECT * FROM timings LIMIT 1"))

    def test_a_database_of_the_first_schema_opens_whole(self):
        with closing(sqlite3.connect(self.folder / "first.db")) as connection:
            connection.executescript((harness.ROOT / "tests" / "cli" / "schema_1.sql").read_text())
        figures = "SELECT stage, count(*) AS n, round(sum(speedup), 2) AS sum FROM timings GROUP BY 1"
        for db, written in (("first.db", ()), ("first.db", ("merge", "first.db")), ("copy.db", ("merge", "first.db"))):
            if written:
                self.cubtune(*written, "--db", db)
            rows = [tuple(row.values()) for row in self.table("query", "--db", db, "--sql", figures)]
            self.assertEqual(rows, [("confirm", 8, 11.45), ("search", 8, 11.45)])
            self.assertIn("// Loss accepted: a made-up reason", self.cubtune("export", "--db", db).stdout)
        self.assertEqual(self.table("status", "--db", "first.db")[0]["state"], "done")

    def test_a_damaged_recording_gets_its_line(self):
        lines = harness.RECORDING.read_text().splitlines()[:5]
        path = self.write("cut.jsonl", "\n".join(lines)[:-20])
        self.assertIn("cut.jsonl:5: ", self.cubtune("tune", "histogram_even", "--replay", path, status=2).stderr)


if __name__ == "__main__":
    harness.main()
