"""The installed CCCL's public policy structs, against the shipped spaces."""

import re
from pathlib import Path

import harness


def policy_structs(include):
    """For each struct of CUB's tuning headers, its fields and their types. Public ones are in camel case."""
    structs = {}
    for path in (include / "cub" / "device" / "dispatch" / "tuning").glob("*.cuh"):
        code = re.sub(r"//[^\n]*|/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)
        for template, name, body in re.findall(r"(?ms)(>\n)?^struct ([A-Z]\w*Policy)\s*\{(.*?)^\};", code):
            fields = re.findall(r"(?m)^  ((?:unsigned )?[\w:]+) +(\w+)\s*(?:=[^;]*|\{[^;]*\})?;", body)
            if not template:
                structs[name] = {field: kind for kind, field in fields}
    return structs


def leaves(structs, name, prefix=""):
    for field, kind in structs[name].items():
        yield from leaves(structs, kind, f"{prefix}{field}.") if kind in structs else [prefix + field]


class Coverage(harness.Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (detail,) = (row["detail"] for row in cls.table("doctor", status=None) if row["part"] == "cccl")
        cls.structs = policy_structs(Path(detail.split(" in ", 1)[1]))
        cls.policies = {row["algorithm"]: row["policy"].removeprefix("cub::") for row in cls.table("list")}

    def uncovered(self, structs, algorithm):
        rows = self.table("list", algorithm)
        tuned = {row["name"] for row in rows if row["kind"] in ("parameter", "derived")}
        kept = tuple(row["name"] + "." for row in rows if row["kind"] == "kept" and row["values"])
        fields = set(leaves(structs, self.policies[algorithm]))
        self.assertLessEqual(tuned, fields)
        return {field for field in fields - tuned if not (field + ".").startswith(kept)}

    def test_every_struct_that_is_no_part_of_another_has_an_algorithm(self):
        parts = {kind for fields in self.structs.values() for kind in fields.values()}
        # A ScanPolicy is also a part of a RadixSortPolicy.
        self.assertEqual(set(self.structs) - parts | {"ScanPolicy"}, set(self.policies.values()))

    def test_every_field_is_tuned_or_kept_for_a_reason(self):
        for algorithm in self.policies:
            with self.subTest(algorithm):
                self.assertEqual(self.uncovered(self.structs, algorithm), set())

    def test_a_new_field_would_be_noticed(self):
        later = self.structs | {"LookbackDelayPolicy": self.structs["LookbackDelayPolicy"] | {"patience": "int"}}
        self.assertEqual(self.uncovered(later, "select_if"), {"lookback.lookback_delay.patience"})


if __name__ == "__main__":
    harness.main()
