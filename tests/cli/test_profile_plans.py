"""Grouping, planning and predicting, on made-up traces."""

import configparser
import json
import random
import re

import fabricate
import harness
import profiled_calls

SCOPE = "_ZN3cub16_V_300500_SM_9006detail"
PLUS = "N4cuda3std3__44plusIvEE"
EQUAL = "N4cuda3std3__48equal_toIvEE"
NULL = "N3cub8NullTypeE"


def source_name(text):
    return f"{len(text.encode())}{text}"


def scan(item="i", operator=PLUS, policy="i", scope=SCOPE):
    """A kernel's name, and its number of parameters. The count is parameter 6."""
    return f"{scope}4scan16DeviceScanKernelI{policy}PK{item}P{item}i{operator}{NULL}j{item}Lb0ELb0EiEEvv", 8


def histogram(policy="i", level="i"):
    decode = f"N3cub10TransformsI{level}iiE14ScaleTransformE"
    return f"{SCOPE}9histogram26DeviceHistogramSweepKernelI{policy}Li0ELi1ELi1EPKii{decode}{decode}iEEvv", 12


def selection(flags=f"P{NULL}", count="l", kind=0, policy="i"):
    """CUB gives a partition's kernel its items in parts if their count has 64 bits, and a selection's always."""
    predicate = "3odd" if NULL in flags else NULL
    context = f"N3cub19streaming_context_tI{count}Lb{int(count == 'l')}EEE"
    arguments = f"{policy}PKi{flags}PiPii{predicate}{NULL}i{context}Li{kind}E"
    return f"{SCOPE}6select23DeviceSelectSweepKernelI{arguments}EEvv", 11


def runs(lengths, context):
    return f"{SCOPE}3rle20DeviceRleSweepKernelIiPKiP{lengths}P{lengths}Pii{EQUAL}ii{context}EEvv", 9


def trace(*launches, other=0):
    """Each launch is a kernel, its arguments by index, and its microseconds."""
    ids = {kernel: i for i, kernel in enumerate(dict.fromkeys(kernel for kernel, _, _ in launches))}
    lines = ["cubtune-trace 1", "gpu 0 90 Made-up GPU", *(f"kernel {i} {name}" for (name, _), i in ids.items())]
    for i, (kernel, arguments, microseconds) in enumerate(launches):
        values = " ".join(f"{index} {value}" for index, value in arguments.items())
        lines.append(f"launch {i} {ids[kernel]} 0 1 0 1 {kernel[1]} {values}")
        lines.append(f"time {i} {ids[kernel]} 0 {(i + 1) * 10**9} {round(1000 * microseconds)}")
    return "\n".join([*lines, f"other {1000 * other}", "end", ""])


def counting(elements, bins, microseconds, policy="i"):
    return histogram(policy), {1: bins, 7: elements, 8: 1}, microseconds


def sort(key, descending, begin, end, value="i"):
    name = f"{SCOPE}10radix_sort31DeviceRadixSortSingleTileKernelIiLb{descending}E{key}{value}jiEEvv"
    return (name, 8), {4: 1000, 5: begin, 6: end}, 9


class Plans(harness.Case):
    def replay(self, name, text, *words):
        done = self.cubtune("profile", "--replay", self.write(f"{name}.trace", text), "-o", f"{name}.ini", *words)
        return done.stderr, (self.folder / f"{name}.ini").read_text()

    def test_priorities_and_weights_follow_the_time(self):
        scans = [(scan(), {6: 1000}, 10), (scan(), {6: 1100}, 90), (scan(), {6: 10**6}, 200), (scan(), {6: 10**8}, 450)]
        _, plan = self.replay("app", trace(*scans, counting(5000, 32, 200), counting(7000, 64, 50), other=1000))
        self.assertEqual(re.findall(r"^\[tune (\w+)", plan, re.M), ["scan_inclusive", "histogram_even"])
        self.assertEqual(re.findall(r"^priority = (.*)", plan, re.M), ["75.00", "25.00"])
        self.assertIn("axis.elements = 1100, 1000000, 100000000\n", plan)
        self.assertIn("elements=5000,bins=64:0.0000\n", plan)
        self.assertIn("unless you set them: axis.entropy\n", plan)
        # The factors multiply CCCL's weights for the first, second and third size.
        factors = [float(factor) for factor in re.findall(r"^weight.\d = elements=\d+:(.*)", plan, re.M)]
        weights = [factor * (1 - 0.4 * 0.0025 ** (i / 3)) for i, factor in enumerate(factors)]
        self.assertEqual([round(750 * weight / sum(weights)) for weight in weights], [100, 200, 450])
        self.assertEqual([row["workloads"] for row in self.table("tune", "--plan", "app.ini", "--dry-run")], [3, 8])

    def test_every_section_of_the_rules_names_a_space_or_a_reason(self):
        spaces = harness.ROOT / "search_spaces"
        rules = configparser.ConfigParser(interpolation=None)
        rules.read(spaces / "calls" / "calls.ini")
        kernels = re.findall(r"^\[kernel (\w+)", (spaces / "calls" / "kernels.ini").read_text(), re.M)
        known = {row["algorithm"] for row in self.table("list", "--all")}
        for heading in rules.sections():
            with self.subTest(heading):
                rule, name = rules[heading], heading.split()[1]
                self.assertTrue("untunable" in rule or {name, rule.get("pairs", name)} <= known)
                self.assertLessEqual(set(rule["kernels"].split(", ")), set(kernels))
                self.assertTrue((spaces / "own" / f"{rule.get('own', 'scan')}.ini").exists())

    def test_every_unusual_argument_has_a_reason(self):
        text = "".join(path.read_text() for path in (harness.ROOT / "search_spaces" / "calls").glob("*.ini"))
        reasons = re.search(r"(?ms)^\[unusual\]\n(.*?)(?:^$|\Z)", text)[1]
        self.assertEqual(set(re.findall(r"(?m)^usual\.(\w+)", text)), set(re.findall(r"(?m)^\w+", reasons)))

    def only_call(self, kernel):
        self.replay("one", trace((kernel, {}, 9)))
        (call,) = profiled_calls.load(self, "one")["calls"]
        return call

    def test_a_count_of_64_bits_is_planned_as_such_though_the_kernel_gets_it_in_parts(self):
        partition = {"kind": 2, "policy": "N3cub15DevicePartition7adapterE"}
        offsets = {
            selection(count="l", **partition): "I64",
            selection(count="i", **partition): "I32",
            selection(count="l"): "I32",
            runs("l", "N3cub17streaming_contextIPKillEE"): "I64",
            runs("i", NULL): "I32",
        }
        for kernel, offset in offsets.items():
            with self.subTest(kernel):
                call = self.only_call(kernel)
                self.assertEqual((call["offset"], call.get("no_drop_in")), (offset, None))

    def test_a_call_that_a_drop_in_header_leaves_alone_says_why(self):
        def exclusive(start):
            return scan("f")[0].replace(NULL, f"N3cub6detail10InputValueI{start}P{start}EE"), 8

        reasons = {
            exclusive("f"): None,
            exclusive("i"): "it does not start from a value of its items' type",
            scan("s"): "it accumulates in short",
            scan(operator="St4plusIiE"): "its operator is std::plus<int>",
            selection(flags="Pb"): None,
            selection(flags="N6thrust10device_ptrIKcEE"): None,
            selection(flags="Pi"): "its flags are not an array of bytes",
            selection(count="i", kind=2): "it does not come through cub::DevicePartition",
            runs("l", NULL): "its runs' starts are not an array of int, as its count is",
            histogram(level="f"): "its levels have another type than its samples",
        }
        for kernel, reason in reasons.items():
            with self.subTest(kernel):
                call = self.only_call(kernel)
                self.assertEqual((call.get("untunable"), call.get("no_drop_in")), (None, reason))

    def test_other_shapes_get_the_spaces_that_a_drop_in_header_serves_them_from(self):
        widening = scan()[0].replace("PKiPi", "PKiPl"), 8
        launches = [(widening, {6: 50}, 9), (scan(operator="N4cuda3__47maximumIvEE"), {6: 50}, 9)]
        launches += [sort("m", 0, 0, 44), sort("m", 1, 32, 64), sort("f", 0, 0, 20)]
        _, plan = self.replay("shapes", trace(*launches))
        rows = self.table("tune", "--plan", "shapes.ini", "--dry-run")
        expected = ["scan_inclusive_wide I32/I64", "scan_inclusive_max I32", "radix_sort_pairs_general U64/I32"]
        self.assertCountEqual(
            [f"{row['algorithm']} {row['type']}" for row in rows], [*expected, "radix_sort_pairs F32/I32"]
        )
        for line in ("axis.bits = 44, 32", "axis.bit_end = low, high", "axis.order = ascending, descending"):
            self.assertIn(f"\n{line}\n", plan)
        self.assertEqual(re.findall(r"alone, since (.*)", plan), ["only some bits of floating-point keys are sorted."])

    def test_a_sort_of_structs_is_planned_but_for_their_size(self):
        table, plan = self.replay("structs", trace(sort("m", 1, 0, 44, "N3app5pixelE"), sort("m", 1, 0, 44, "Pi")))
        self.assertIn("needs a stub: no kernel's name tells the size of its values", table)
        self.assertRegex(plan, r"U64/int\*.*\n#   Why: no space has its type")
        section = re.search(r"(?ms)^# \[tune .*?^# priority.*?$", plan)[0]
        self.assertIn("# axis.bits = 44\n", section)
        self.write("filled.ini", section.replace("# ", "").replace("FILL_IN", "B3"))
        (row,) = self.table("tune", "--plan", "filled.ini", "--dry-run")
        self.assertEqual((row["algorithm"], row["type"]), ("radix_sort_pairs_general", "U64/B3"))

    def test_searches_are_told_apart_and_differences_in_place_are_left_alone(self):
        def search(mode):
            kernel = source_name("device_find_bound_sorted_values_kernel")
            return (f"{SCOPE}{kernel}IiN3cub{source_name(mode)}EPiPiPiiN4cuda3std3__44lessIvEEEEvv", 7), {3: 500}, 9

        kernel = source_name("DeviceAdjacentDifferenceDifferenceKernel")
        in_place = f"{SCOPE}{kernel}IiPiPiN4cuda3std3__45minusIvEEjiLb1ELb1EEEvv", 5
        launches = [search("lower_bound_mode"), search("upper_bound_mode"), (in_place, {4: 70}, 9)]
        _, plan = self.replay("searches", trace(*launches))
        rows = self.table("tune", "--plan", "searches.ini", "--dry-run")
        expected = ["find_lower_bound", "find_upper_bound", "adjacent_difference"]
        self.assertCountEqual([row["algorithm"] for row in rows], expected)
        self.assertEqual(plan.count("axis.elements = 500\n"), 2)
        self.assertEqual(re.findall(r"alone, since (.*)", plan), ["it works in place."])

    def test_long_segments_of_one_size_take_two_launches_and_are_one_call(self):
        def reduction(operator):
            kernel = source_name("DeviceFixedSizeSegmentedReduceKernel")
            return f"{SCOPE}{kernel}IiPfPfi{operator}ffEEvv", 9

        least = reduction("N4cuda3__47minimumIvEE")
        in_two = [(least, {2: 10000, 3: 300, 8: 3}, 9), (least, {2: 3, 3: 100, 8: 0}, 1)]
        short = (reduction(PLUS), {2: 64, 3: 500, 8: 0}, 9)
        self.replay("rows", trace(*in_two, *in_two, short, short))
        self.assertCountEqual(
            profiled_calls.calls_of(profiled_calls.load(self, "rows")),
            [
                ("segmented_reduce_fixed_min", "F32", {(100, 10000): 2}),
                ("segmented_reduce_fixed", "F32", {(500, 64): 2}),
            ],
        )

    def test_many_sizes_take_bounded_room_and_lose_no_call(self):
        rng = random.Random(1)
        sizes = [round(2 ** rng.uniform(4, 28)) for _ in range(3000)]
        table, plan = self.replay("many", trace(*((scan(), {6: size}, 1) for size in sizes)))
        (call,) = profiled_calls.load(self, "many")["calls"]
        self.assertLessEqual(len(call["sizes"]), 64)
        self.assertEqual(sum(size["count"] for size in call["sizes"]), 3000)
        self.assertIn(f"elements {min(sizes)} to {max(sizes)}", table)
        chosen = re.search(r"^axis.elements = (\d+), (\d+), (\d+)$", plan, re.M).groups()
        self.assertLessEqual(set(map(int, chosen)), set(sizes))

    def test_a_graphs_launches_have_the_sizes_that_its_nodes_had_then(self):
        start = ["cubtune-trace 1", "gpu 0 90 Made-up GPU", f"kernel 1 {scan()[0]}"]
        captures = ["launch 1 1 11 1 0 1 8 6 500", "clone 21 11", "launch 4 1 31 1 0 1 8 6 700"]
        updates = ["update 21 31 5", "update 21 0 7"]
        times = [f"time {launch} 1 21 {launch}000000 1000" for launch in (2, 3, 5, 6, 7, 8)]
        table, _ = self.replay("graph", "\n".join([*start, *captures, *updates, *times, "time 9 1 99 1 4000", "end"]))
        profile = profiled_calls.load(self, "graph")
        self.assertEqual(
            profiled_calls.calls_of(profile), [("scan_inclusive", "I32", {(500,): 3, (700,): 2, (None,): 1})]
        )
        self.assertRegex(table, r"60.0% .* elements 500 to 700 or unknown(.*\n)+Warning: .* no launch seen")

    def test_the_first_line_says_when_tuning_will_not_help(self):
        table, _ = self.replay("idle", trace((scan(), {6: 1000}, 20), other=980))
        self.assertRegex(table, r"^Tuning will not help: CUB takes 2.0% ")

    def test_an_unknown_form_is_listed_and_not_read(self):
        table, plan = self.replay(
            "later", trace(((scan()[0], 9), {6: 1000}, 20), ((f"{SCOPE}6NewOneIiEEvv", 1), {}, 5))
        )
        self.assertRegex(table, r"80.0% +DeviceScanKernel +1 .*\(1\)\n(.*\n)+\(1\) .* does not know this kernel")
        self.assertRegex(table, r"20.0% +NewOne ")
        self.assertIn("has no target", table)
        self.assertNotIn("1000", plan)

    def test_a_stub_works_once_it_is_filled_in_and_is_then_kept(self):
        text = trace((scan("N3app4spanE", "N3app4hullE"), {6: 5000}, 20))
        _, plan = self.replay("own", text)
        (space,) = self.folder.glob("own.own_scan_*.ini")
        self.assertIn("cpp = app::span\n", space.read_text())
        self.assertIn("Op = app::hull\n", space.read_text())
        self.write("filled.ini", re.sub(r"^# (\[tune|[\w.]+ = )", r"\1", plan, flags=re.M))
        self.assertIn(f"{space.name}:", self.cubtune("tune", "--plan", "filled.ini", "--dry-run", status=2).stderr)
        space.write_text(space.read_text().replace("size = ", "size = 8"))
        self.write("own.ini", "# Edited\n")
        self.replay("own", text)
        self.assertEqual((self.folder / "own.ini~").read_text(), "# Edited\n")
        (row,) = self.table("tune", "--plan", "filled.ini", "--dry-run")
        self.assertEqual((row["type"], row["workloads"]), ("item", 1))

    def test_names_stay_text(self):
        odd = source_name('x\r[tune reduce_sum]\x1bc"*/;#include\\')
        launches = [(scan(operator=odd), {6: 50}, 9), (scan(item=odd), {6: 50}, 9), (scan(), {6: 50}, 9)]
        launches += [((f"{SCOPE}{odd}IiEEvv", 1), {}, 9), (("_ZN3cub\u00ff%s%n", 1), {}, 9)]
        table, _ = self.replay("odd #1", trace(*launches).replace("Made-up GPU", "GPU\\\r[sweep]"))
        self.assertNotIn("\x1b", table)
        files = [self.folder / "odd #1.ini", *self.folder.glob("odd__1.own_*")]
        self.assertEqual(len(files), 5)
        for path in files:
            lines = [line for line in path.read_text().splitlines() if "reduce_sum" in line]
            self.assertTrue(lines, path)
            for line in lines:
                self.assertRegex(line, r"^(#|//) [^\\\x00-\x1f]*$")
        rows = self.table("tune", "--plan", "odd #1.ini", "--dry-run")
        self.assertEqual([row["algorithm"] for row in rows], ["scan_inclusive"])

    def test_savings_come_from_the_nearest_workload_and_compare_shows_the_tuned_calls(self):
        figures = fabricate.speedups(1.25, b2048=2.0)
        db = fabricate.load(self, "known.db", fabricate.finalist(fabricate.histogram_policy(512), figures))
        launches = [counting(2 * 10**8, 2048, 400), counting(10**6, 32, 100), (scan(), {6: 50}, 100)]
        table, _ = self.replay("before", trace(*launches, counting(10**6, 10**5, 50), other=350), *db)
        self.assertRegex(table, r"55.0% +histogram_even I32 .* 22.0% +\(1\)\n")
        self.assertRegex(table, r"\(1\) some of its sizes are unknown, or far .*\n\(2\) not tuned yet")
        self.assertRegex(table, r"10.0% +scan_inclusive I32.* \(2\)")
        self.assertRegex(table, r"Predicted saving with a drop-in header: 220\S* us, or 22.0%")
        self.assertAlmostEqual(self.table("report", "--plan", "before.ini", *db)[0]["saved_seconds"], 220e-6)
        tuned = source_name("cubtune_0a")
        launches[:2] = [counting(2 * 10**8, 2048, 200, tuned), counting(10**6, 32, 80, tuned)]
        table, _ = self.replay("after", trace(*launches, counting(10**6, 10**5, 50), other=350), *db)
        self.assertRegex(table, r"histogram_even I32 .* 2 .*\(1\)\n(.*\n)+\(1\) took tuned kernels")
        rows = self.table("compare", "before.ini", "after.profile.json")
        self.assertEqual([(row["cmp_calls"], row["cmp_tuned"]) for row in rows], [(3, 2), (1, 0)])
        self.assertAlmostEqual(rows[0]["speedup"], 550 / 330)
        self.assertRegex(self.cubtune("compare", "before.ini", "after.ini").stdout, r"a saving of 220\S* us, or 22.0%")

    def test_a_sweep_ends_with_the_prediction(self):
        self.replay("swept", trace(counting(2**28, 2048, 500), other=500))
        self.write("swept.ini", "[tune histogram_even]\ntypes = I32\n")
        trials = fabricate.finalist(fabricate.histogram_policy(512), fabricate.speedups(1.25))
        known = self.write("known.jsonl", fabricate.recording(trials))
        done = self.cubtune("tune", "--plan", "swept.ini", "--replay", known, "--db", "swept.db", "--out-dir", "out")
        for text in (done.stderr, (self.folder / "out" / "report.md").read_text()):
            self.assertRegex(text, r"Predicted saving .* or 10.0%")

    def test_bad_files_are_refused_with_their_line(self):
        good = trace((scan(), {6: 1000}, 20))
        for text, message in [
            ("elements,seconds\n", "bad.trace:1: this is no trace"),
            (good.encode("utf-16"), "bad.trace:1: this is no trace"),
            (good.replace("trace 1", "trace 2"), "bad.trace:1: this cubtune reads"),
            (good.replace("6 1000", "6"), "bad.trace:4: its last argument has no value"),
            (good.replace("6 1000", "6 1,000"), "bad.trace:4: 'launch' takes"),
            (good.replace("time 0 0", "time 0 5"), "bad.trace:5: no earlier line describes its kernel"),
            (good.replace("other", "others"), "bad.trace:6: no line"),
        ]:
            with self.subTest(message):
                done = self.cubtune("profile", "--replay", self.write("bad.trace", text), "-o", "bad.ini", status=2)
                self.assertIn(message, done.stderr)
                self.assertFalse((self.folder / "bad.ini").exists())
        self.replay("good", "\ufeff" + good.replace("\n", " \r\n\r\n"))
        profile = (self.folder / "good.profile.json").read_text()
        resaved = self.write("sorted.json", json.dumps(json.loads(profile), sort_keys=True))
        self.assertEqual([row["speedup"] for row in self.table("compare", "good.ini", resaved)], [1])
        for text, message in [
            (profile[:200], r"bad.json:\d+: "),
            (profile.replace('"count": 1', '"count": "1"'), "bad.json: call 1: Expected integer"),
            ("{}", "bad.json is no profile"),
        ]:
            self.assertRegex(
                self.cubtune("compare", "good.ini", self.write("bad.json", text), status=2).stderr, message
            )
        self.assertIn("has none beside it", self.cubtune("report", "--plan", "nightly", status=2).stderr)


if __name__ == "__main__":
    harness.main()
