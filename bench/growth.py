"""Times each sort of input at a usual size and at ten times that, and prints a Markdown table: growth.py EEMC [WORD...]

Words choose the rows whose titles hold one. Exits with 1 if a time grows more than twice as fast as its input.
"""

import math
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from packs import SENTENCES, manifest, name, write_map

# Writes input of a size into a folder that is not there yet, and returns the command to run in it.
Work = Callable[[Path, int], list[str]]

RUNS = 3
STEEPEST = 20
BUILD = ["build", "--to", "md,html,json,foundry,obsidian,homebrewery,roll20"]


def prose(number: int) -> str:
    return SENTENCES[number % len(SENTENCES)]


def area(number: int, count: int) -> str:
    return f"""[[location.area]]
name = "{name(number)} Room"
read = "{prose(number)}"
text = "[[Bandit]]s (2xL1-G) come from the [[#{name(number * 7 % count)} Room]]. {prose(number + 1)}"
exits = {[f"{name(number + 1)} Room"] if number + 1 < count else []}
"""


def location(areas: int, title: str = "Warren") -> str:
    return f'[[location]]\nname = "{title}"\n' + "".join(area(at, areas) for at in range(areas))


def locations(count: int) -> str:
    return "".join(location(8, name(at)) for at in range(count))


def npcs(count: int) -> str:
    return locations(count // 10) + "".join(
        f"""[[npc]]
name = "Aunt {name(at)}"
description = "{prose(at)}"
stats = "Bandit (L2-B)"
home = "{name(at // 10)}#{name(at % 8)} Room"
knows = ["[[Aunt {name(at * 7 % count)}]] owes money."]
"""
        for at in range(count)
    )


def shops(count: int) -> str:
    return "".join(
        f"""[[npc]]
name = "Aunt {name(at)}"
[[item]]
name = "{name(at)} Net"
slots = 1
cost = "silver"
[[shop]]
name = "{name(at)} Stores"
description = "{prose(at)}"
keeper = "Aunt {name(at)}"
stock = {[f"{name((at + step) % count)} Net" for step in range(10)]}
"""
        for at in range(count)
    )


def characters(count: int) -> str:
    return '[[item]]\nname = "Net"\nslots = 1\n' + "".join(
        f"""[[character]]
name = "{name(at)}"
description = "A friend of [[{name(at * 7 % count)}]]."
class = "Ferrier"
attributes = {{ vim = 2, vigor = 1, knack = 0, knowhow = -1 }}
skills = {{ Might = 1, Charm = 2 }}
courage = 15
dread = "1d6"
equipment = ["Rope (1)", "Net"]
abilities = [{{ name = "Row", text = "{prose(at)}" }}]
"""
        for at in range(count)
    )


def with_entries(entries: Callable[[int], str], command: list[str]) -> Work:
    def work(folder: Path, size: int) -> list[str]:
        folder.mkdir()
        (folder / "eem.toml").write_text(manifest())
        (folder / "x.toml").write_text(entries(size))
        return command

    return work


def hex_map(folder: Path, hexes: int) -> list[str]:
    write_map(folder, math.isqrt(hexes))
    return BUILD


def forest(side: int, title: str = "World") -> str:
    grid = ("f" * side + "\n") * side
    return f"[[hex_map]]\nname = '{title}'\ngrid = '''\n{grid}'''\nlegend.f = 'forest'\n"


def keyed_map(hexes: int) -> str:
    """Every hex has a name."""
    side = math.isqrt(hexes)
    keyed = (f'[[hex_map.hex]]\nat = "{at % side + 1},{at // side + 1}"\nname = "{name(at)}"\ntext = "{prose(at)}"\n' for at in range(side * side))
    return forest(side) + "".join(keyed)


def paragraph(text: str, style: str = "Normal") -> str:
    return f'<p><pPr><pStyle val="{style}"/></pPr><r><t>{text}</t></r></p>'


def write_docx(file: Path, body: str) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<document><body>{body}</body></document>")


def page(number: int) -> str:
    """Prose, a stat block and a table. Every tenth starts a chapter."""
    cells = [("d6", "Result"), *((str(roll), prose(roll)) for roll in range(1, 7))]
    rows = "".join(f"<tr><tc>{paragraph(roll)}</tc><tc>{paragraph(text)}</tc></tr>" for roll, text in cells)
    stats = ["Level 1-3", "Classes G, B", "Parley 1", "Attack +1", "Defense 0", "Dread 1d6", f"Lurk: {prose(number)}"]
    return "".join(
        [
            paragraph(f"Chapter {name(number)}", "Heading1") if number % 10 == 0 else "",
            *(paragraph(" ".join(SENTENCES)) for _ in range(3)),
            paragraph(name(number), "Heading2"),
            *map(paragraph, stats),
            paragraph(f"{name(number)} Events", "Heading2"),
            f"<tbl>{rows}</tbl>",
        ]
    )


def docx(folder: Path, pages: int) -> list[str]:
    folder.mkdir()
    write_docx(folder / "draft.docx", "".join(map(page, range(pages))))
    return ["import", "draft.docx", "--out", "pack"]


def fight(arguments: Callable[[int], list[str]]) -> Work:
    def work(folder: Path, size: int) -> list[str]:
        folder.mkdir()
        return ["fight", *arguments(size), "--seed", "1"]

    return work


def long_paragraph(sentences: int) -> str:
    text = "".join(f"It is {name(at)} who saw the [[Damp]] one. " for at in range(sentences))
    return f'[[condition]]\nname = "Damp"\n[[location]]\nname = "Fen"\ndescription = "{text}"\n'


CASES: list[tuple[str, int, Work]] = [
    ("`build`, NPCs", 200, with_entries(npcs, BUILD)),
    ("`build`, shops", 100, with_entries(shops, BUILD)),
    ("`build`, characters", 100, with_entries(characters, BUILD)),
    ("`build`, locations", 50, with_entries(locations, BUILD)),
    ("`build`, areas of one location", 100, with_entries(location, BUILD)),
    ("`build`, hexes of a map", 4000, hex_map),
    ("`build`, keyed hexes of a map", 400, with_entries(keyed_map, BUILD)),
    ("`import`, pages of a .docx", 100, docx),
    ("`fight`, runs", 20_000, fight(lambda runs: ["Troll (L3-B), Bandits (5xL1-G)", "--runs", str(runs)])),
    ("`fight`, adversaries, with a PC to every five", 10, fight(lambda count: [f"Bandits ({count}xL1-G)", "--pcs", str(count // 5)])),
    ("`fight`, areas of one location", 20, with_entries(location, ["fight", "Warren", "--seed", "1"])),
    ("`build --to pdf`, linked sentences of one paragraph", 400, with_entries(long_paragraph, ["build", "--to", "pdf"])),
]


def seconds(eemc: Path, work: Work, size: int) -> float:
    """The processor's time in the program itself, which other work on the machine changes least."""
    with tempfile.TemporaryDirectory(prefix="eemc-growth") as scratch:
        folder = Path(scratch) / "work"
        command = [str(eemc), *work(folder, size)]
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            sys.exit(run.stderr)
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def main() -> int:
    eemc, words, failures = Path(sys.argv[1]).resolve(), sys.argv[2:], 0
    print("| Work | Sizes | Times | Growth |\n| --- | --- | --- | --- |")
    for title, usual, work in CASES:
        if words and not any(word in title for word in words):
            continue
        small, large = (sum(seconds(eemc, work, size) for _ in range(RUNS)) / RUNS for size in (usual, 10 * usual))
        failures += large > STEEPEST * small
        print(f"| {title} | {usual:,} to {10 * usual:,} | {small:.3f} to {large:.3f} s | {large / small:.1f}× |", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
