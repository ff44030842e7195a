"""Times eemc and its peers with hyperfine, and prints a Markdown table: speed.py EEMC [PART...]

The parts are check, scale, build, editor, fight, map and pdf. By default all are run.
"""

import json
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from editor import edit_to_diagnostics
from packs import wordy_entry, write_map, write_mdbook, write_pack

PROJECT = Path(__file__).resolve().parent.parent
SCHEMA = PROJECT / "schema" / "source.schema.json"
# After one more, which warms the caches.
ROUNDS = 9


def times(command: list[str], folder: Path, runs: int) -> list[float]:
    with tempfile.NamedTemporaryFile() as results:
        options = ["-N", "--runs", str(runs), "--style", "none", "--export-json", results.name]
        subprocess.run(["hyperfine", *options, shlex.join(command)], cwd=folder, check=True, capture_output=True)
        return [float(time) for time in json.load(results)["results"][0]["times"]]


def medians(*jobs: tuple[list[str], Path, int]) -> list[float]:
    """Each job is a command, its folder and its runs in a round. They take turns, as a shared machine's speed drifts."""
    rounds = [[times(*job) for job in jobs] for _ in range(1 + ROUNDS)]
    return [statistics.median(time for turn in turns for time in turn) for turns in zip(*rounds[1:], strict=True)]


def megabytes(command: list[str], folder: Path) -> float:
    run = subprocess.run(["time", "-f", "%M", *command], cwd=folder, check=True, capture_output=True, text=True)
    return int(run.stderr.split()[-1]) / 1024


def shown(time: float) -> str:
    return f"{time * 1000:.3g} ms" if time < 0.9995 else f"{time:.2f} s"


def report(work: str, figures: str) -> None:
    print(f"| {work} | {figures} |", flush=True)


def assert_finds(command: list[str], folder: Path, file: Path, fault: str, named: str) -> None:
    """A tool that passes a planted fault is not doing the work."""
    sound = file.read_text()
    file.write_text(sound + fault)
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    file.write_text(sound)
    if run.returncode == 0 or named not in run.stdout + run.stderr:
        sys.exit(f"{command[0]} missed the planted fault")


def check(eemc: str, packs: dict[str, Path]) -> None:
    tools = {
        "eemc": [eemc, "check"],
        "taplo": ["taplo", "check", "--no-auto-config", "--schema", SCHEMA.as_uri(), "entries/*.toml"],
        "tombi": ["tombi", "lint", "--offline", "entries"],
    }
    for title, pack in packs.items():
        tombi = f'[schema]\ncatalog.paths = []\n[[schemas]]\npath = "{SCHEMA}"\ninclude = ["entries/*.toml"]\n'
        (pack / ".tombi.toml").write_text(tombi)
        for command in tools.values():
            assert_finds(command, pack, max(pack.glob("entries/*")), "colour = 3\n", "colour")
        jobs = [(command, pack, 5 if tool == "eemc" else 1) for tool, command in tools.items()]
        time = dict(zip(tools, medians(*jobs), strict=True))
        peers = ", ".join(f"{tool} {shown(time[tool])} ({time[tool] / time['eemc']:.1f}×)" for tool in ["taplo", "tombi"])
        report(f"`check`, {title}", f"{shown(time['eemc'])}; {peers}")


def scale(eemc: str, packs: dict[int, Path], work: Path) -> None:
    few = {count: write_pack(work / f"few-{count}", count, 4) for count in [1000, 10000]}
    for layout, pair in [("a file each", packs), ("in 4 files", few)]:
        for command in ["check", "build"]:
            small, large = medians(*(([eemc, command], pair[count], 2) for count in few))
            less, more = (megabytes([eemc, command], pair[count]) for count in few)
            figures = f"{shown(small)} to {shown(large)} ({large / small:.1f}×); {less:.0f} to {more:.0f} MB ({more / less:.1f}×)"
            report(f"`{command}`, 1,000 to 10,000 entries, {layout}", figures)


def build(eemc: str, packs: dict[str, Path]) -> None:
    for title, pack in packs.items():
        subprocess.run([eemc, "build"], cwd=pack, check=True, capture_output=True)
        book = write_mdbook(pack.with_suffix(".mdbook"), (pack / "build" / "bench.md").read_text())
        assert_finds(["mdbook", "build"], book, book / "src" / "SUMMARY.md", "- [Lost](lost.md)\n", "lost.md")
        ours, theirs = medians(([eemc, "build"], pack, 5), (["mdbook", "build"], book, 1))
        report(f"`build`, {title}", f"{shown(ours)}; mdBook {shown(theirs)} ({theirs / ours:.0f}×)")


def editor(eemc: str, packs: dict[int, Path]) -> None:
    for count in [1000, 10000]:
        time = edit_to_diagnostics(eemc, min(packs[count].glob("entries/*")))
        report(f"`lsp`, edit to diagnostics, {count:,} entries", shown(time))


def fight(eemc: str, work: Path) -> None:
    for whom, courage in [("Troll (L3-B), Bandits (5xL1-G)", "13"), ("Manticore (L5-C), Mercenaries (5xL3-B)", "60")]:
        [time] = medians(([eemc, "fight", whom, "--courage", courage, "--runs", "20000", "--seed", "1"], work, 3))
        report(f"`fight`, 20,000 times: four PCs of {courage} Courage against {whom}", shown(time))


def hex_map(eemc: str, work: Path) -> None:
    pack = write_map(work / "map", 100)
    for targets in ["md,html,json", "pdf"]:
        [time] = medians(([eemc, "build", "--to", targets], pack, 1))
        report(f"`build --to {targets}`, a map of 100 × 100", shown(time))


def pdf(eemc: str, work: Path) -> None:
    command = [eemc, "build", "--to", "pdf", "--out", str(work / "pdf")]
    [time] = medians((command, PROJECT / "content" / "srd", 1))
    report("`build --to pdf`, the SRD", shown(time))
    pack = write_pack(work / "print", 1250, 10)
    time, memory = medians((command, pack, 1))[0], megabytes(command, pack)
    figures = f"{shown(time)}, {memory:.0f} MB"
    report("`build --to pdf`, 1,000 stat blocks and 250 tables", figures)


def main() -> None:
    eemc = str(Path(sys.argv[1]).resolve())
    print("| Work | Measured |\n| --- | --- |")
    with tempfile.TemporaryDirectory(prefix="eemc-bench") as folder:
        work = Path(folder)
        packs = {count: write_pack(work / str(count), count, count) for count in [33, 1000, 10000]}
        wordy = write_pack(work / "wordy", 1000, 1000, wordy_entry)
        usual = {"1,000 entries": packs[1000], "1,000 prose-heavy entries": wordy}
        parts = {
            "check": lambda: check(eemc, {"33 entries": packs[33], **usual}),
            "scale": lambda: scale(eemc, packs, work),
            "build": lambda: build(eemc, usual),
            "editor": lambda: editor(eemc, packs),
            "fight": lambda: fight(eemc, work),
            "map": lambda: hex_map(eemc, work),
            "pdf": lambda: pdf(eemc, work),
        }
        for part in sys.argv[2:] or parts:
            parts[part]()


if __name__ == "__main__":
    main()
