"""Usage: python3 read_pack.py PACK.json"""

import json
import sys
from pathlib import Path
from typing import Any

pack: dict[str, Any] = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
if pack["format"] != 1:
    sys.exit(f"cannot read format {pack['format']}")


def ways(rows: list[dict[str, Any]]) -> int:
    return sum(row["weight"] for row in rows)


for table in pack["encounter_tables"][:2]:
    print(table["name"])
    for adversary in pack["adversaries"]:
        rows = [
            row
            for row in table["rows"]
            if any(met["id"] == adversary["id"] for met in row["adversaries"])
        ]
        if rows:
            name, dread = adversary["name"], adversary["dread"] or "none"
            print(f"  {ways(rows)} in {ways(table['rows'])}: {name}, Dread {dread}")
