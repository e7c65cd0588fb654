"""Includes run one way, between folders and between source files."""

import graphlib
import re
import unittest
from collections import defaultdict
from pathlib import Path

import harness

INCLUDES = {
    path.relative_to(harness.ROOT): set(map(Path, re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE)))
    for folder in ("db", "exporters", "tuner")
    for path in (harness.ROOT / folder).rglob("*.[ch]")
}


def headers_seen_by(path):
    seen, pending = set(), [path]
    while pending:
        new = INCLUDES.get(pending.pop(), set()) - seen
        seen |= new
        pending += new
    return seen


def circle_in(graph):
    try:
        graphlib.TopologicalSorter({node: uses - {node} for node, uses in graph.items()}).prepare()
    except graphlib.CycleError as error:
        return " -> ".join(map(str, reversed(error.args[1])))
    return ""


class Includes(unittest.TestCase):
    def test_a_circle_is_found(self):
        self.assertIn(circle_in({"a": {"a", "b"}, "b": {"a"}}), ("a -> b -> a", "b -> a -> b"))
        self.assertIn(Path("tuner/base/error.h"), headers_seen_by(Path("tuner/cli/main.c")))

    def test_no_folder_uses_one_that_uses_it(self):
        graph = defaultdict(set)
        for path, headers in INCLUDES.items():
            graph[path.parent] |= {header.parent for header in headers}
        self.assertEqual(circle_in(graph), "")

    def test_no_source_sees_the_header_of_one_that_sees_its_own(self):
        sources = {path for path in INCLUDES if path.suffix == ".c"}
        graph = {path: {header.with_suffix(".c") for header in headers_seen_by(path)} & sources for path in sources}
        self.assertEqual(circle_in(graph), "")


if __name__ == "__main__":
    harness.main()
