"""Gives eemc hostile input under a 2 GB memory cap, and prints a Markdown table: limits.py EEMC

Exits with 1 unless each case ends within 5 seconds, with the expected code and a short report.
"""

import os
import random
import resource
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from growth import forest, location, paragraph, write_docx
from packs import manifest, name

Setup = Callable[[Path], object]


def content(text: Callable[[], str], file: str = "x.toml") -> Setup:
    return lambda pack: (pack / file).write_text(text())


def table(title: str, row: str, die: str = "d4", roll: str = "1-4") -> str:
    return f'[[table]]\nname = "{title}"\ndie = "{die}"\nrows.{roll} = {row}\n'


def near_misses(title: Callable[[int], str]) -> str:
    return "".join(table(title(at), f'"[[{title(at * 7 % 5000)}q]]"') for at in range(5000))


def long_loop() -> str:
    return "".join(table(f"T{at}", f'{{ text = "x", then = ["T{(at + 1) % 20000}"] }}') for at in range(20000))


def missing_pictures(pack: Path) -> None:
    for at in range(5000):
        (pack / f"picture-{at}.svg").write_text("<svg>")
    (pack / "x.toml").write_text("".join(table(f"T{at}", f'"![](pictur-{at}.svg)"') for at in range(5000)))


def with_chapter(chapter: str, entries: Callable[[], str] = str) -> Setup:
    def set_up(pack: Path) -> None:
        (pack / "eem.toml").write_text(manifest('chapters = ["one.md"]\n'))
        (pack / "one.md").write_text(chapter)
        (pack / "x.toml").write_text(entries())
        (pack / "map.png").write_bytes(b"\x89PNG" + os.urandom(2 << 20))

    return set_up


def variants() -> str:
    parent = f'[[adversary]]\nname = "Eel"\ntype = "creeper"\ndescription = "{"glug " * 200_000}"\n'
    return parent + "".join(f'[[adversary]]\nname = "E{at}"\nextends = "Eel"\n' for at in range(1000))


def long_table() -> str:
    return '[[table]]\nname = "Eels"\ndie = "d1000"\nrows = [' + '"An eel.", ' * 1000 + "]\n"


def word(number: int) -> str:
    return "".join(random.Random(number).choices(string.ascii_uppercase, k=12))


def misspelt(definition: Callable[[str], str], use: Callable[[str], str]) -> Setup:
    """16,000 words that are defined, and a slip in each."""
    words = [word(at) for at in range(16_000)]
    uses = "".join(f"It is {use(known[:6] + known[7:])}.\n\n" for known in words)
    return with_chapter(uses, lambda: "".join(map(definition, words)))


def trait(known: str) -> str:
    return table(known, f'"[{known}] Damp."').replace("[[table]]", "[[trait_table]]")


def condition(known: str) -> str:
    return f'[[condition]]\nname = "{known}"\n'


def vocabulary(pack: Path) -> None:
    words = [word(at) for at in range(16_000)]
    (pack / "eem.toml").write_text(manifest(f"[vocabulary]\ndescriptors = {words}\n"))
    entries = (f'[[adversary]]\nname = "{known}"\ntype = "creeper"\ndescriptors = ["{known}", "{known}x"]\n' for known in words)
    (pack / "x.toml").write_text("".join(entries))


def huge_docx(pack: Path) -> None:
    write_docx(pack / "a.docx", paragraph("glug " * 200) * 400_000)


# In place of a code, for a pack that must build without a fault.
BUILDS = "none"
ENDLESS = "{% for a in range(9999) %}{% for b in range(9999) %}{{ a }}{% endfor %}{% endfor %}"
CASES: list[tuple[str, Setup, str]] = [
    ("A 50 MB file", content(lambda: table("T", '"x"') * 1_000_000), "input-limit"),
    ("10,000 nested arrays", content(lambda: "a = " + "[" * 10000 + "]" * 10000), "input-limit"),
    ("Dotted keys in nested inline tables", content(lambda: "a = " + ("{" + "a." * 77 + "a = ") * 78 + "1" + "}" * 78), "input-limit"),
    ("A fault 400,000 characters along a line", content(lambda: table("T", '"' + "glug " * 80000 + '[[No]]"')), "unknown-reference"),
    ("10,000 faults in one file", content(lambda: "".join(table(f"T{at}", "1d6") for at in range(10000))), "toml-syntax"),
    ("10,000 faults on one line", content(lambda: table("T", '"' + ("glug " * 100 + "(L4B) ") * 10000 + '"')), "level-tag-format"),
    ("5,000 links that nearly match 5,000 names", content(lambda: near_misses(name)), "unknown-reference"),
    ("The same, with numbered names", content(lambda: near_misses(lambda at: f"Marsh Beast {at}")), "unknown-reference"),
    ("5,000 missing pictures beside 5,000 others", missing_pictures, "unknown-reference"),
    ("16,000 misspelt links", misspelt(condition, lambda typed: f"[[{typed}]]"), "unknown-reference"),
    ("16,000 misspelt traits", misspelt(trait, lambda typed: f"[{typed}]"), "unknown-trait"),
    ("16,000 misspelt Conditions", misspelt(condition, str), "unknown-condition"),
    ("16,000 misspelt descriptors", vocabulary, "unknown-descriptor"),
    ("A 2 MB picture, shown 2,000 times", with_chapter("![Map](map.png)\n\n" * 2000), BUILDS),
    ("A 1 MB description, inherited 1,000 times", content(variants), "input-limit"),
    ("10,000 embeds of a table of 1,000 rows", with_chapter("![[Eels]]\n\n" * 10_000, long_table), "input-limit"),
    ("`999999d999999`", content(lambda: table("T", '"x"', die="999999d999999")), "input-limit"),
    ("A roll of twenty digits", content(lambda: table("T", '"x"', roll="9" * 20)), "input-limit"),
    ("A loop through 20,000 tables", content(long_loop), "reference-cycle"),
    ("Terminal escapes in a value and a file name", content(lambda: table("T", '"x"', die="\\u001b[2J"), "\x1b[2J.toml"), "invalid-value"),
    ("A symlink loop", lambda pack: (pack / "loop").symlink_to("."), "skipped-file"),
    ("A FIFO named `x.toml`", lambda pack: os.mkfifo(pack / "x.toml"), "skipped-file"),
    ("An endless HTML template", content(lambda: ENDLESS, "theme/page.html"), "input-limit"),
    ("An endless typst template", content(lambda: "#for a in range(99999) { for b in range(99999) {} }", "theme/book.typ"), "input-limit"),
    ("A greedy typst template", content(lambda: '#let a = "glug"\n#for _ in range(40) { a += a }', "theme/book.typ"), "input-limit"),
    ("20,000 areas in a location", content(lambda: location(20_000)), "input-limit"),
    ("A map of 2,000 × 2,000", content(lambda: forest(2000)), "input-limit"),
    ("1,000 maps of 80 × 80", content(lambda: "".join(forest(80, name(at)) for at in range(1000))), "input-limit"),
]

# What a command refuses by itself has no code, so each of these has words of its message.
COMMANDS: list[tuple[str, Setup, list[str], str]] = [
    ("A .docx that unpacks to 400 MB", huge_docx, ["import", "a.docx", "--out", "new"], "MiB"),
    ("A fight with 10,000 adversaries", content(str), ["fight", "Bandits (10000xL1-G)"], "100"),
    ("A fight of a billion runs", content(str), ["fight", "Bandit (L1-G)", "--runs", "1000000000"], "1000000"),
]


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


def main() -> int:
    eemc, failures = Path(sys.argv[1]).resolve(), 0
    builds = [(title, set_up, ["build", "--to", "pdf" if "typst" in title else "html"], f"[{code}]") for title, set_up, code in CASES]
    print("| Input | Says | Time |\n| --- | --- | --- |")
    for title, set_up, arguments, words in builds + COMMANDS:
        with tempfile.TemporaryDirectory(prefix="eemc-limits") as folder:
            pack = Path(folder)
            (pack / "theme").mkdir()
            (pack / "eem.toml").write_text(manifest())
            set_up(pack)
            start = time.perf_counter()
            run = subprocess.run([eemc, *arguments], cwd=pack, capture_output=True, text=True, preexec_fn=cap_memory, timeout=60, check=False)
            seconds = time.perf_counter() - start
        is_expected = run.returncode == 0 if words == f"[{BUILDS}]" else run.returncode in (0, 1, 2) and words in run.stderr
        is_clear = is_expected and len(run.stderr) < 100_000 and "\x1b" not in run.stderr
        failures += not is_clear or seconds > 5
        print(f"| {title} | {f'`{words}`' if is_clear else f'**{run.stderr[:200]!r}**'} | {seconds:.2f} s |", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
