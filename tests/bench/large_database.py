"""How `query`, `report` and `merge` grow with a database of made-up measurements.

    PYTHONPATH=tests python3 tests/bench/large_database.py [MILLIONS...]
    PYTHONPATH=tests python3 tests/bench/large_database.py night [FILE]

In the first, a quarter of the measurements belong to the target that is asked about. The second has as many targets and
candidates as a night's sweep, each with the guards and audit of the shipped guarded recording, and asks about all of
them, in processor time. It keeps its database in FILE.
"""

import itertools
import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import harness


def grow(path, measurements):
    """Copies the shipped recording's search, with other scores, until there are that many."""
    with closing(sqlite3.connect(path)) as db, db:
        columns = [row[1] for row in db.execute("PRAGMA table_info(trials)") if row[1] not in ("id", "score")]
        rest = [row[1] for row in db.execute("PRAGMA table_info(measurements)") if row[1] != "trial"]
        ((last,),) = db.execute("SELECT max(id) FROM trials")
        trial, measurement, shift = ", ".join(columns), ", ".join(rest), 0
        while db.execute("SELECT max(rowid) FROM measurements").fetchone()[0] < measurements:
            shift += last
            db.execute(
                f"INSERT INTO trials(id, score, {trial}) SELECT id + {shift}, score * (1 - abs(random() % 999) / 1e4), "
                f"{trial} FROM trials WHERE id <= {last} AND +stage = 'search'"
            )
            db.execute(
                f"INSERT INTO measurements SELECT trial + {shift}, {measurement} FROM measurements "
                f"WHERE trial <= {last} AND trial + {shift} IN (SELECT id FROM trials)"
            )


def cost(case, *words, by_processor=False):
    """Seconds and megabytes."""
    start = time.monotonic()
    process = subprocess.Popen(
        [harness.CUBTUNE, *words], cwd=case.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    case.assertEqual(status, 0)
    return usage.ru_utime + usage.ru_stime if by_processor else time.monotonic() - start, usage.ru_maxrss / 1000


class Large(harness.Case):
    sizes = (1, 10)

    def test_growth(self):
        for item in ("I32", "F32", "I64", "F64"):
            path = self.write("r.jsonl", harness.RECORDING.read_text().replace('"type":"I32"', f'"type":"{item}"'))
            self.cubtune("tune", "histogram_even", "--replay", path, "--strategy", "exhaustive", "--db", "seed.db")
        for millions in self.sizes:
            db = f"{millions}.db"
            self.write(db, (self.folder / "seed.db").read_bytes())
            grow(self.folder / db, millions * 10**6)
            target = ["histogram_even", "--type", "I32", "--db", db]
            query, report = (
                min(cost(self, *words, *target) for _ in range(3)) for words in (["query", "--top", "10"], ["report"])
            )
            merge = cost(self, "merge", db, "--db", f"merged-{db}")
            ((count,),) = self.sql(db, "SELECT count(*) FROM measurements")
            print(f"\n{count} measurements, {(self.folder / db).stat().st_size / 1e6:.0f} MB:", flush=True)
            for name, (seconds, megabytes) in (("query", query), ("report", report), ("merge", merge)):
                print(f"  {name:7}{seconds:8.3f} s {megabytes:6.0f} MB", flush=True)
            self.assertGreaterEqual(count, millions * 10**6)
            self.assertTrue(query[0] < 0.1 and report[0] < 2 and max(query[1], report[1]) < 200)


class Night(harness.Case):
    path = "night.db"
    TYPES = ("I8", "I16", "I32", "I64", "F32", "F64")
    ARCHS = range(90, 103)
    CANDIDATES = 1600  # For each target: three minutes at nine a second.

    def fill(self):
        head, study, *trials = (harness.ROOT / "recordings/histogram_even_guarded_h100.jsonl").read_text().splitlines()
        searched = [json.loads(line) for line in trials if '"stage":"search"' in line]
        for number in range(self.CANDIDATES - len(searched)):
            model = searched[number % len(searched)]
            policy = f"{model['trial']['policy'].rsplit('=', 1)[0]}={number + 1}"
            fields = {**model["trial"], "policy": policy, "status": "dropped", "score": None}
            trials.append(json.dumps({"trial": fields, "measurements": model["measurements"][:4]}))
        for item, offset in itertools.product(self.TYPES, ("I32", "I64")):
            lines = [head]
            for arch in self.ARCHS:
                changed = json.loads(study)
                changed["study"].update(type=item, offset_type=offset, arch=arch)
                lines += [json.dumps(changed), *trials]
            self.cubtune("merge", self.write("part.jsonl", "\n".join(lines) + "\n"), "--db", self.path)

    def test_every_target(self):
        if not (self.folder / self.path).exists():
            self.fill()
        tables = ("studies", "trials", "measurements")
        print("\n" + ", ".join(f"{self.sql(self.path, f'SELECT count(*) FROM {t}')[0][0]} {t}" for t in tables))
        slowest = 0
        for line in ("query", "query --why", "query --by type,bins", "query --history", "query --coverage", "report"):
            seconds, megabytes = min(cost(self, *line.split(), "--db", self.path, by_processor=True) for _ in range(3))
            print(f"  {line:22}{seconds:8.3f} s {megabytes:6.0f} MB", flush=True)
            slowest = max(slowest, seconds * ("coverage" not in line))  # That counts the points of each space.
        self.assertLess(slowest, 2)


if __name__ == "__main__":
    words = sys.argv[1:]
    del sys.argv[1:]
    if words[:1] == ["night"]:
        Night.path = os.path.abspath(words[1]) if words[1:] else Night.path
        harness.main(tests="Night")
    Large.sizes = [int(word) for word in words] or Large.sizes
    harness.main(tests="Large")
