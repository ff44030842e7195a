"""Generates packs of realistic entries, about 1 KB each, with prose, links and level tags."""

import random
from collections.abc import Callable
from pathlib import Path

SYLLABLES = ["bog", "mud", "fen", "reed", "mire", "eel", "grum", "wick", "sedge", "toad", "peat", "ler", "kin", "wort"]
SENTENCES = [
    "It waits under the duckweed until somebody mentions lunch.",
    "Once every Combat, it may lunge at a Nearby target, who makes a Nimbleness Check.",
    "On a 9+ Hit, the target is ENTANGLED and suffers 1d6 Dread.",
    "The locals leave it *small presents*, and count their ducks afterward.",
    "Weapons with [cold steel] make it sneeze for the rest of the Conflict.",
    "It will trade a secret for dry socks, and **never** gives change.",
    "Anyone Close to it when it surfaces is knocked PRONE (Might Check to resist).",
]

SKILLS = ["Athletics", "Mettle", "Might", "Nimbleness", "Perception", "Vitality"]
CONDITIONS = ["BLINDED", "ENTANGLED", "FRIGHTENED", "PRONE", "STUNNED"]


def manifest(extra: str = "") -> str:
    return f'[pack]\nid = "bench"\nname = "Bench"\nversion = "1.0.0"\n{extra}'


def name(number: int) -> str:
    digits = [SYLLABLES[number // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(4)]
    return f"{(digits[0] + digits[1]).title()} {(digits[2] + digits[3]).title()}"


def entry(number: int, count: int) -> str:
    """Every fifth entry is an encounter table, and the others are adversaries."""
    rng = random.Random(number)

    def prose(sentences: int) -> str:
        return " ".join(rng.sample(SENTENCES, sentences))

    def mention() -> str:
        other = rng.randrange(count)
        return f"[[{name(other - (other % 5 == 4))}]]s ({rng.randint(2, 5)}xL{rng.randint(1, 4)}-{rng.choice('GB')})"

    if number % 5 == 4:
        rows = "".join(f'rows.{roll} = "{mention()} block the way. {prose(1)}"\n' for roll in range(1, 9))
        return f'[[encounter_table]]\nname = "{name(number)}"\ntype = "dangerous"\ndie = "d8"\n{rows}\n'
    return f'''[[adversary]]
name = "{name(number)}"
description = "{prose(2)} It is often seen with {mention()}."
level = "1-{rng.randint(4, 10)}"
classes = ["G", "B"]
size = "Small"
number = ["Group", "Horde"]
descriptors = ["Aquatic"]
parley = {rng.randint(0, 2)}
attack = {rng.randint(0, 3)}
defense = {rng.randint(-2, 1)}
dread = "1d{rng.choice([4, 6, 8, 10])}"
vulnerabilities = "{prose(1)}"

[[adversary.ability]]
name = "Lurk"
text = """
{prose(2)}
{prose(1)}
"""

[[adversary.ability]]
name = "Sulk"
only = ["B"]
text = "{prose(1)}"
check = "Mettle"
rows.1-5 = "The target is STUNNED."
rows."6+" = "Nothing happens."

'''


def wordy_entry(number: int, count: int) -> str:
    """An adversary with a linked description, and four abilities of 25 words that each name a Skill and a Condition."""
    rng = random.Random(number)
    abilities = "".join(
        f'\n[[adversary.ability]]\nname = "{title}"\n'
        'text = "Once every Combat, it heaves itself out of the mud at a Nearby target, '
        f'who must pass a {rng.choice(SKILLS)} Check or else be left {rng.choice(CONDITIONS)}."\n'
        for title in ["Lurk", "Sulk", "Heave", "Wallow"]
    )
    return f'''[[adversary]]
name = "{name(number)}"
description = "{" ".join(rng.sample(SENTENCES, 2))} It hunts the [[{name(rng.randrange(count))}]]."
level = "1-{rng.randint(4, 10)}"
classes = ["G", "B"]
parley = {rng.randint(0, 2)}
attack = {rng.randint(0, 3)}
defense = {rng.randint(-2, 1)}
dread = "1d{rng.choice([4, 6, 8, 10])}"
{abilities}'''


def write_pack(folder: Path, count: int, files: int, entry: Callable[[int, int], str] = entry) -> Path:
    (folder / "entries").mkdir(parents=True)
    (folder / "eem.toml").write_text(manifest())
    for file in range(files):
        numbers = range(file * count // files, (file + 1) * count // files)
        (folder / "entries" / f"{file:05}.toml").write_text("".join(entry(number, count) for number in numbers))
    return folder


def write_mdbook(folder: Path, markdown: str) -> Path:
    """A book with a page for each entry of eemc's own Markdown."""
    pages = [page.split("\n<a id=")[0] for page in markdown.split("\n## From Other Books")[0].split("\n### ")[1:]]
    (folder / "src").mkdir(parents=True)
    (folder / "book.toml").write_text('[book]\ntitle = "Bench"\n[build]\ncreate-missing = false\n')
    for number, page in enumerate(pages):
        (folder / "src" / f"{number}.md").write_text(f"# {page}")
    titles = (f"- [{page.splitlines()[0]}]({number}.md)\n" for number, page in enumerate(pages))
    (folder / "src" / "SUMMARY.md").write_text("# Summary\n\n" + "".join(titles))
    return folder


def write_map(folder: Path, side: int) -> Path:
    """A square map in patches of six terrains, with a keyed hex in each row and a road across it."""
    rng = random.Random(side)
    terrains = ["plains", "forest", "hills", "mountains", "swamp", "water"]
    patches = [[rng.choice(terrains)[0] for _ in range(side // 5 + 1)] for _ in range(side // 5 + 1)]
    rows = ("".join(patches[row // 5][(column + rng.randrange(3)) // 5] for column in range(side)) for row in range(side))
    lines = ["[[hex_map]]", 'name = "World"', "grid = '''", *rows, "'''"]
    lines += [f'legend.{terrain[0]} = "{terrain}"' for terrain in terrains]
    lines.append(f'path = [{{ type = "road", through = ["1,1", "{side},{side}"] }}]')
    for row in range(1, side + 1):
        lines += ["[[hex_map.hex]]", f'at = "{rng.randint(1, side)},{row}"', f'name = "{name(row)}"', 'symbol = "village"']
    folder.mkdir()
    (folder / "eem.toml").write_text(manifest())
    (folder / "map.toml").write_text("\n".join(lines))
    return folder
