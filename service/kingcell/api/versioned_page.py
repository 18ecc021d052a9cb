"""The play page's HTML, with addresses that let a browser keep each script and style sheet.

To revalidate dozens of files on every visit takes seconds on a slow link. So each address carries
a hash of the file, and an upgrade changes the addresses of exactly the files that it changes.
"""

import json
import posixpath
import re
from hashlib import sha256
from pathlib import Path

_ADDRESS = re.compile(r'(?<= src=")[^"]+|(?<= href=")[^"]+')
_STATIC_IMPORT = re.compile(rb'^(?:import|export)\s(?:[\w\s{},*$]*\sfrom\s)?"(\.[^"]+)"', re.M)


def version_of(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def versioned_page(web: Path) -> str:
    """The folder's index.html, with an import map and a preload link for each module it needs."""
    contents = {
        path.relative_to(web).as_posix(): path.read_bytes()
        for path in sorted(web.rglob("*"))
        if path.suffix in (".js", ".css")
    }
    addresses = {name: f"{name}?v={version_of(content)}" for name, content in contents.items()}
    page = (web / "index.html").read_text("utf-8")
    scripts = [name for name in _ADDRESS.findall(page) if name in contents and name.endswith(".js")]
    imports = {f"./{name}": f"./{address}" for name, address in addresses.items()}
    tags = [f'<script type="importmap">{json.dumps({"imports": imports})}</script>']
    # Without these, a browser needs a round trip to discover each level of imports.
    for name in _with_their_imports(scripts, contents):
        tags.append(f'<link rel="modulepreload" href="{addresses[name]}">')
    page = _ADDRESS.sub(lambda found: addresses.get(found[0], found[0]), page)
    return page.replace("<script", "".join([*tags, "<script"]), 1)


def _with_their_imports(scripts: list[str], contents: dict[str, bytes]) -> list[str]:
    """The scripts and all that they import, but for what they load later with `import()`."""
    found = list(scripts)
    for script in found:  # which grows during the loop
        for relative in _STATIC_IMPORT.findall(contents[script]):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(script), relative.decode()))
            if name in contents and name not in found:
                found.append(name)
    return found
