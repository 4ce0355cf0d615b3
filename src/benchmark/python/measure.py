"""Runs a contest: makes its input and answer, times each command, and checks what each wrote."""
import functools
import hashlib
import math
import os
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import tools


@dataclass(frozen=True)
class Data:
    """Generated rows, perhaps passed through a shell filter."""
    shape: str
    rows: int
    filter: str = ""
    suffix: str = ".tsv"


@dataclass(frozen=True)
class Entrant:
    """A shell command that reads $IN and writes $OUT, a file or a folder of parts.

    Its output is passed through `tidy` before the check. With `loose_ties` it may order ties as it likes.
    """
    name: str
    command: str
    loose_ties: bool = False
    tidy: str = "cat"
    data: Data | None = None
    once: bool = False


@dataclass(frozen=True)
class Contest:
    """`answer` is a shell command that prints the right output for $IN. The first entrant is secsort.

    Where sorting twice would take too long, `answer` only checks the order of $IN, and fails if it is wrong;
    the output must then also hold the same lines as the input. A join's `right` side is $RIGHT.
    """
    id: str
    title: str
    data: Data
    answer: str
    entrants: list[Entrant] = field(default_factory=list)
    header_lines: int = 0
    answer_only_checks: bool = False
    right: Data | None = None


class Bench:
    def __init__(self, work: Path, data: Path, seed: int, scale: float):
        self.work, self.data, self.seed, self.scale = work, data, seed, scale
        data.mkdir(parents=True, exist_ok=True)

    @functools.cached_property
    def environment(self) -> dict[str, str]:
        for program in ("datamash", "/usr/bin/time"):
            if not shutil.which(program):
                sys.exit(f"{program} is needed: apt-get install datamash time")
        class_path = tools.test_class_path("benchmark")
        jars = class_path.split(":")
        for runner in ("spark", "direct"):  # Builds, and makes the class-data archives.
            subprocess.run([tools.SECSORT, "run", "months", "--quiet", "--runner", runner], cwd=tools.ROOT,
                           check=True, stdout=subprocess.DEVNULL)
        home = tools.TARGET / "launcher/home"
        return os.environ | {
            "LC_ALL": "C", "TMPDIR": str(self.work), "SECSORT": str(tools.SECSORT), "CLASSES": class_path,
            "DIRECT_CLASSES": f"{jars[1]}:{home}/lib/secsort.jar:{home}/lib/core/*",
            "DUCK_CLASSES": jars[1] + ":" + next(jar for jar in jars if "duckdb_jdbc" in jar),
            "DUCKDB": str(tools.conda_package("duckdb-cli") / "bin/duckdb"),
            "SPARK_HOME": str(tools.spark_home()), "SPARK_SCALA_VERSION": "2.12"}

    @staticmethod
    def java(main: str) -> str:
        return f'java {shlex.join(tools.LOCAL_SPARK)} -cp "$CLASSES" {main}'

    def shell(self, command: str, **variables) -> None:
        environment = self.environment | {name: str(value) for name, value in variables.items()}
        subprocess.run(["bash", "-e", "-c", command], env=environment, cwd=self.work, check=True)

    def cached(self, *identity) -> Path:
        return self.data / hashlib.sha256(repr((self.seed, self.scale, identity)).encode()).hexdigest()[:12]

    def input(self, data: Data) -> Path:
        file = self.cached(data).with_suffix(data.suffix)
        if not file.exists():
            draft = self.work / "draft"
            if data.filter:
                self.shell(f'({data.filter}) >"$OUT"', IN=self.input(Data(data.shape, data.rows)), OUT=draft)
            else:
                tools.generate(data.shape, max(7, int(data.rows * self.scale)), self.seed, draft)
            shutil.move(draft, file)
        return file

    def inputs(self, contest: Contest, data: Data) -> dict[str, Path]:
        return {"IN": self.input(data)} | ({"RIGHT": self.input(contest.right)} if contest.right else {})

    def fingerprint(self, contest: Contest, file: Path, loose_ties: bool) -> str:
        if not loose_ties:
            with file.open("rb") as content:
                return hashlib.file_digest(content, "sha256").hexdigest()
        delimiter = "," if contest.data.suffix == ".csv" else "\t"
        return subprocess.check_output(
            ["java", "-cp", self.environment["DUCK_CLASSES"], "dev.secsort.benchmark.Fingerprint", file, delimiter,
             str(contest.header_lines)], text=True).strip()

    def answer(self, contest: Contest, data: Data) -> list[str]:
        """The right output's exact and loose fingerprints."""
        stored = self.cached(data, contest.answer)
        if not stored.exists():
            right = self.work / "right"
            self.shell(f'({contest.answer}) >"$OUT"', OUT=right, **self.inputs(contest, data))
            stored.write_text("\n".join(self.fingerprint(contest, right, loose) for loose in (False, True)))
            right.unlink()
        return stored.read_text().splitlines()

    def time(self, contest: Contest, entrant: Entrant) -> dict:
        data = entrant.data or contest.data
        expected = None if contest.answer_only_checks else self.answer(contest, data)[entrant.loose_ties]
        # Each run starts alike: its input cached, nothing waiting to be written, and no memory just
        # freed, which a virtual machine hands out faster.
        self.shell('rm -rf out out.*; sync; find "$IN" $RIGHT -type f -exec cat {} + >/dev/null; sleep "$REST"',
                   REST=3 * min(1, self.scale), **self.inputs(contest, data))
        started = time.monotonic()
        try:
            self.shell('/usr/bin/time -f %M -o peak bash -e -o pipefail -c "$COMMAND" 2>log',
                       COMMAND=entrant.command, OUT=self.work / "out", **self.inputs(contest, data))
        except subprocess.CalledProcessError:
            log = (self.work / "log").read_text()
            if entrant.name.startswith("DuckDB") and "Out of Memory" in log:
                return {"seconds": None, "megabytes": None}
            sys.exit(f"{contest.id}: {entrant.name} failed\n{log[-3000:]}")
        seconds = time.monotonic() - started
        written = self.work / "out"
        if written.is_dir() or entrant.tidy != "cat":
            self.shell(f"find out -type f ! -name '[._]*' | sort | xargs cat | {entrant.tidy} >out.all")
            written = self.work / "out.all"
        actual = self.fingerprint(contest, written, entrant.loose_ties or contest.answer_only_checks)
        if contest.answer_only_checks:
            self.shell(contest.answer, IN=written)
            actual, expected = actual.split()[1], self.fingerprint(contest, self.input(data), True).split()[1]
        if actual != expected:
            sys.exit(f"{contest.id}: the output of {entrant.name} is wrong")
        return {"seconds": round(seconds, 2), "megabytes": int((self.work / "peak").read_text()) // 1024}

    def run(self, contest: Contest, runs: int) -> dict[str, list[dict]]:
        results = {entrant.name: [] for entrant in contest.entrants}
        for number in range(runs):
            for entrant in contest.entrants:
                if number == 0 or not (entrant.once or self.is_outclassed(entrant.name, results)):
                    results[entrant.name].append(self.time(contest, entrant))
        return results

    @staticmethod
    def is_outclassed(name: str, results: dict) -> bool:
        """Of the two builds of DuckDB, one that is far behind after a run needs no more runs."""
        first = {other: runs[0]["seconds"] or math.inf for other, runs in results.items() if other.startswith("DuckDB")}
        return name in first and first[name] >= 1.15 * min(first.values())
