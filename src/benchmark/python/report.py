"""Turns results into the tables of docs/performance.md, and the chart."""
import html
import json
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from measure import Contest


@dataclass(frozen=True)
class Outcome:
    """secsort against its fastest peer, which is None if every peer ran out of memory."""
    ours: list[dict]
    peer: str | None
    theirs: list[dict]

    @staticmethod
    def of(result: dict[str, list[dict]]) -> "Outcome":
        peers = {name: runs for name, runs in result.items() if name != "secsort" and runs[0]["seconds"]}
        best = min(peers, key=lambda name: median(run["seconds"] for run in peers[name]), default=None)
        return Outcome(result["secsort"], best, peers.get(best, []))

    @property
    def ratios(self) -> list[float]:
        """One for each round of alternating runs."""
        return [peer["seconds"] / own["seconds"] for own, peer in zip(self.ours, self.theirs)]

    def cells(self) -> list[str]:
        if not self.peer:
            return [figures(self.ours), "DuckDB", "out of memory", ""]
        spread = f" ({min(self.ratios):.2f}-{max(self.ratios):.2f})" if len(self.ratios) > 1 else " (one run)"
        return [figures(self.ours), self.peer, figures(self.theirs), f"**{median(self.ratios):.2f}**{spread}"]


def figures(runs: list[dict]) -> str:
    return f"{median(run['seconds'] for run in runs):.1f} s, {max(run['megabytes'] for run in runs):,} MB"


def summary(name: str, result: dict) -> str:
    return " | ".join([name, *Outcome.of(result).cells()])


def as_json(results: dict) -> str:
    return "{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(runs)}" for name, runs in results.items()) + "\n}\n"


def write(contests: list[Contest], results: dict, docs: Path) -> None:
    page = (docs / "performance.md").read_text()
    sections: dict[str, list[tuple[str, Outcome]]] = {}
    for contest in contests:
        if contest.id in results:
            sections.setdefault(contest.id.split("/")[0], []).append((contest.title, Outcome.of(results[contest.id])))
    for section, rows in sections.items():
        lines = ["| Workload | secsort | Peer | Its time and memory | Its time over ours |", "|---|---|---|---|---|"]
        lines += ["| " + " | ".join([title, *outcome.cells()]) + " |" for title, outcome in rows]
        page = re.sub(rf"(?s)(?<=<!-- {section} -->\n).*?(?=<!-- end -->)", "\n".join(lines) + "\n", page, count=1)
    (docs / "performance.md").write_text(page)
    (docs / "performance.svg").write_text(chart(sections.get("duckdb", [])))


def chart(rows: list[tuple[str, Outcome]]) -> str:
    """One bar a workload, with a line at parity."""
    bars = [(title, median(outcome.ratios)) for title, outcome in rows if outcome.peer]
    left, top, step = 220, 50, 24
    unit = 440 / max([1, *(ratio for _, ratio in bars)])
    bottom = top + step * len(bars)
    shapes = [f'<rect width="720" height="{bottom + 30}" fill="white"/>',
              '<text x="10" y="24" font-weight="bold">DuckDB\'s time over secsort\'s (longer is better)</text>']
    for row, (title, ratio) in enumerate(bars):
        y = top + step * row
        colour = "#2b6cb0" if ratio >= 1 else "#c53030"
        shapes += [f'<text x="{left - 8}" y="{y + 14}" text-anchor="end">{html.escape(title)}</text>',
                   f'<rect x="{left}" y="{y}" width="{ratio * unit:.0f}" height="18" fill="{colour}"/>',
                   f'<text x="{left + ratio * unit + 6:.0f}" y="{y + 14}">{ratio:.2f}</text>']
    x = f"{left + unit:.0f}"
    shapes += [f'<line x1="{x}" x2="{x}" y1="{top - 6}" y2="{bottom}" stroke="#555" stroke-dasharray="3"/>',
               f'<text x="{x}" y="{bottom + 16}" text-anchor="middle">equal</text>']
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{bottom + 30}" font-family="sans-serif"'
            ' font-size="13">\n' + "\n".join(shapes) + "\n</svg>\n")
