"""The user's own spaces and data files."""

import struct

import harness


def npy(descr="<i4", shape="(1000,)", data=bytes(4000), version=1, order="False"):
    header = f"{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}".encode() + b"  \n"
    return b"\x93NUMPY" + bytes([version, 0]) + struct.pack("<H" if version == 1 else "<I", len(header)) + header + data


class Includes(harness.Case):
    def rows(self, text):
        return {row["name"]: row for row in self.table("list", "--space", self.write("mine.ini", text))}

    def test_an_entry_takes_the_place_of_an_included_one(self):
        rows = self.rows(
            "[Include scan_inclusive]\n[algorithm]\nname = mine\n[parameters]\nlookback.items_per_thread = 5, 7\n"
        )
        self.assertEqual(
            (rows["lookback.items_per_thread"]["values"], rows["lookback.items_per_thread"]["when"]),
            ("5, 7", "algorithm == lookback"),
        )
        self.assertEqual(rows["calls"]["values"], "cub::DeviceScan::InclusiveSum")

    def test_a_mistake_gets_its_own_file_and_line(self):
        self.write("loop.ini", "[include mine]\n")
        self.write("part.ini", "[include for_each]\n[parameters]\nitems_per_thread = 9:1\n")
        for text, cause in (
            ("\n[include nowhere]\n", "mine.ini:2: there is no nowhere.ini"),
            ("[include loop]\n", "do they include each other?"),
            ("[include part]\n", "part.ini:3: the range '9:1' is empty"),
            ("[include for_each]\nname = x\n", "mine.ini:2: [include] takes no entries"),
            ("[include own/scan]\n[algorithm]\ntypes = mine\n[type mine]\ncpp = x\n", "[type mine] lacks 'size'"),
            ("[include for_each]\n[kept]\nother =\n", "mine.ini:3: say why"),
        ):
            with self.subTest(text):
                self.assertIn(cause, self.cubtune("list", "--space", self.write("mine.ini", text), status=2).stderr)


class Data(harness.SimulatedCase):
    def tune(self, data, *words, **options):
        return self.cubtune(
            "tune",
            "--space",
            self.space(),
            "--type",
            "I32",
            "--axis",
            f"data={data}",
            "--candidates",
            1,
            "--finalists",
            0,
            *words,
            **options,
        )

    def test_files_give_their_lengths_and_their_contents_make_the_study(self):
        for name, contents in (
            ("a.npy", npy()),
            ("v2.NPY", npy(version=2, shape="(10, 100)")),
            ("raw.bin", bytes(4000)),
        ):
            self.tune(self.write(name, contents).name)
        self.write("raw.bin", bytes([1]) * 4000)
        self.tune("raw.bin")
        self.tune("Single-Bin,standard", "--axis", "elements=9")
        studies = self.sql("cubtune.db", "SELECT axes, adapter_hash FROM studies ORDER BY id")
        self.assertEqual(studies[0][0], "elements=1000;bins=32,2048;data=a.npy")
        self.assertEqual([digest == studies[0][1] for _, digest in studies], [True, True, True, False, False])
        workloads = self.sql(
            "cubtune.db", "SELECT DISTINCT workload FROM timings WHERE workload LIKE 'elements=9,bins=32%'"
        )
        self.assertEqual(sorted(workloads), [("elements=9,bins=32",), ("elements=9,bins=32,data=single_bin",)])
        (self.folder / "raw.bin").unlink()
        self.cubtune("report", "--space", self.space())

    def test_unsuitable_data_is_refused_before_any_work(self):
        for name, contents, cause in (
            ("f.npy", npy("<f4"), "NumPy's type '<f4', not I32"),
            ("big.npy", npy(">i4"), "big-endian"),
            ("short.npy", npy()[:-1], "is it cut short?"),
            ("columns.npy", npy(shape="(10, 100)", order="True"), "Fortran order"),
            ("objects.npy", npy("|O"), "objects or text"),
            ("plain.npy", bytes(4000), "no .npy file"),
            ("odd.bin", bytes(4001), "not one or more items of I32"),
            ("empty.bin", b"", "it is empty"),
            ("many.npz", b"PK", "numpy.save()"),
        ):
            with self.subTest(name):
                self.assertRegex(
                    self.tune(self.write(name, contents).name, "--db", "no.db", status=2).stderr.replace(
                        cause, "CAUSE"
                    ),
                    f"{name}: .*CAUSE",
                )
        self.assertIn("did you mean 'skewed'", self.tune("skewd", "--db", "no.db", status=2).stderr)
        self.assertFalse((self.folder / "no.db").exists())

    def test_a_check_that_cannot_fail_is_refused(self):
        self.assertIn(
            "passes a corrupted output",
            self.tune("standard", "--db", "blind.db", env={"SIM_BLIND": "1"}, status=2).stderr,
        )


if __name__ == "__main__":
    harness.main()
