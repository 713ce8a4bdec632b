"""The licences of everything that is compiled into the game."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice|\bofl\b", re.IGNORECASE)
CODE = {".rs", ".toml", ".py", ".sh", ".yml", ".json"}
RULE = "\n" + "=" * 79 + "\n"

HEAD = """Blastgrid is under the MIT or the Apache 2.0 licence, at your choice.
Its program holds the fonts and libraries that are listed here, and Rust's standard library, which
is by the Rust project's contributors under the same two licences. Their notices and licences follow.
Bevy holds a part of the font Fira Mono, copyright The Mozilla Foundation and Telefonica S.A., under
the SIL Open Font License 1.1, as our own fonts are.
Where a library comes with no licence file, the standard text of the one that it names is among them.
"""


def licence_files(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix not in CODE)
    return sorted(path for path in found if LICENCE_FILE.search(path.name) or path.parent.name == "LICENSES")


def gather(root: Path, target: str, features: list[str], more: list[Path]) -> str:
    """One text for a build. `more` are the licence files of what the linker adds."""

    def cargo(*words: str) -> str:
        return subprocess.check_output(["cargo", *words, "--locked", *features], cwd=root, encoding="utf-8")

    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    owned = [("Blastgrid", path) for path in sorted(root.glob("LICENSE-*"))]
    owned += [(path.stem, path) for path in licence_files(root / "assets/fonts")]
    owned += [(path.parent.name, path) for path in more]
    listed = []
    for crate in crates:
        if crate["source"] and (crate["name"], "v" + crate["version"]) in linked:
            name = f"{crate['name']} {crate['version']}"
            credit = ", ".join(filter(None, [*crate["authors"], crate["repository"]]))
            listed.append(f"{name}: {crate['license'] or 'see its licence'}. {credit}")
            owned += [(name, path) for path in licence_files(Path(crate["manifest_path"]).parent)]
    owners: dict[str, list[str]] = defaultdict(list)
    for owner, path in owned:
        owners[path.read_text("utf-8", errors="replace").strip()].append(owner)
    texts = [f"{', '.join(dict.fromkeys(names))}\n\n{text}\n" for text, names in owners.items()]
    return RULE.join([HEAD, "\n".join(listed) + "\n", *texts])
