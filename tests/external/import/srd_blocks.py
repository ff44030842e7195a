"""Imports the SRD's 33 stat blocks, as copied from the web and from a PDF, and compares them with content/srd.

Usage: srd_blocks.py EEMC SRD_TEXT

SRD_TEXT is the SRD's web page as text, without its headings. The SRD's sentences are not ours to ship.
"""

import json
import re
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SRD_PACK = Path(__file__).resolve().parents[3] / "content" / "srd"
MANIFEST = '[pack]\nid = "copy"\nname = "Copy"\nversion = "1.0.0"\n'
STATS = "name type level classes sizes numbers descriptors parley wrangle attack defense block dread actions"
STAT_LINES = 11
HEADINGS = ("Abilities", "Abilites", "Vulnerabilities")

Block = tuple[str, list[str]]


def adversaries(eemc: str, pack: Path, out: Path) -> list[Any]:
    subprocess.run([eemc, "build", pack, "--to", "json", "--out", out], check=True, capture_output=True)
    return list(json.loads(next(out.glob("*.json")).read_text(encoding="utf-8"))["adversaries"])


def blocks(srd: str, names: list[str]) -> list[Block]:
    lines = srd.splitlines()
    starts = [at for at in range(len(lines) - 2) if lines[at] == "Level" and lines[at + 2] == "Classes"]
    # The last block ends with one line of Vulnerabilities.
    ends = [*starts[1:], lines.index("Vulnerabilities", starts[-1]) + 2]
    return [(name, lines[start:end]) for name, start, end in zip(names, starts, ends, strict=True)]


def from_pdf(block: Block, width: int, wrap_stats: bool) -> list[str]:
    name, lines = block
    stats = [" ".join(lines[:4]), lines[4], " ".join(lines[5:STAT_LINES])]
    paragraphs = [*([" ".join(stats)] if wrap_stats else stats), *lines[STAT_LINES:]]
    wrapped = [line for text in paragraphs for line in textwrap.wrap(text, width, break_on_hyphens=False)]
    signed = [re.sub(r"(?<!\w)-(?=\d)", "\u2212", line) for line in wrapped]
    return [f"\f{name.upper()}\x07", *(f"{line} \x03" for line in signed)]


def layouts(found: list[Block]) -> Iterator[tuple[str, str]]:
    for gap in ("\n", "\n\n"):
        yield f"web page, blocks parted by {gap!r}", gap.join("\n".join([name, *lines]) for name, lines in found)
    yield "web page, double spaced", "\n\n".join("\n\n".join([name, *lines]) for name, lines in found)
    for width in (40, 50, 60, 70, 80, 100):
        for wrap_stats in (False, True):
            text = "\r\n".join(line for block in found for line in from_pdf(block, width, wrap_stats))
            yield f"PDF, {width} columns, stats {'wrapped' if wrap_stats else 'on three lines'}", text


def numbers(adversary: Any) -> Any:
    def table(rolls: Any) -> Any:
        return rolls["die"], rolls["check"], [(row["min"], row["max"], row["open_max"]) for row in rolls["rows"]]

    abilities = [(one["name"], one["only"], list(map(table, one["tables"]))) for one in adversary["abilities"]]
    return [adversary[key] for key in STATS.split()], abilities


def words(text: str) -> Counter[str]:
    return Counter(text.replace("\\", "").replace("\u2212", "-").split())


def printed_words(lines: list[str]) -> Counter[str]:
    """The words below the stats, but for the headings, gates and rolls, which become keys."""
    prose = [line for line in lines[STAT_LINES:] if line not in HEADINGS]
    return words(" ".join(re.sub(r"^\d+(–\d+|\+) | \(([GBC](, [GBC])*|Huge)\)\.?$", "", line) for line in prose))


def imported_words(adversary: Any) -> Counter[str]:
    texts = [adversary["vulnerabilities"] or ""]
    for ability in adversary["abilities"]:
        texts += [ability["name"], ability["text"]]
        texts += [row["text"] for table in ability["tables"] for row in table["rows"]]
    return words(" ".join(texts))


def faults(eemc: str, text: str, found: list[Block], expected: list[Any], pack: Path) -> Iterator[str]:
    (pack / "eem.toml").write_text(MANIFEST)
    command: list[str | Path] = [eemc, "import", "-", "--out", pack / "copy.toml"]
    run = subprocess.run(command, input=text.encode(), check=False, capture_output=True)
    if run.returncode != 0:
        yield f"import failed: {run.stderr.decode()}"
        return
    check = subprocess.run([eemc, "check", pack, "--format", "json"], check=False, capture_output=True)
    diagnostics = json.loads(check.stdout)["diagnostics"]
    if [(one["severity"], one["code"]) for one in diagnostics] != [("warning", "page-reference")]:
        yield f"check gave {[one['message'] for one in diagnostics]}"
        return
    for (name, lines), want, got in zip(found, expected, adversaries(eemc, pack, pack / "build"), strict=True):
        if numbers(got) != numbers(want):
            yield f"{name}: {numbers(got)} is not {numbers(want)}"
        printed, imported = printed_words(lines), imported_words(got)
        if printed != imported:
            yield f"{name}: lost {list(printed - imported)}, gained {list(imported - printed)}"


def main(eemc: str, srd: str) -> int:
    with tempfile.TemporaryDirectory() as out:
        expected = adversaries(eemc, SRD_PACK, Path(out))
    found = blocks(Path(srd).read_text(encoding="utf-8"), [adversary["name"] for adversary in expected])
    failures = []
    copies = list(layouts(found))
    for layout, text in copies:
        with tempfile.TemporaryDirectory() as pack:
            failures += [f"{layout}: {fault}" for fault in faults(eemc, text, found, expected, Path(pack))]
    print(*failures, f"{len(found)} stat blocks in {len(copies)} layouts: {len(failures)} faults", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], sys.argv[2]))
