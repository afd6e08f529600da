"""Copy the explorer's libraries from node_modules, at the versions that package.json names.

python -m tools.vendor
"""

import json
import re
from pathlib import Path

_ROOT = Path(__file__).parent.parent
VENDOR = _ROOT / "service" / "senseline_service" / "web" / "vendor"
# By the name that it is imported under: its package, its file there, and ours.
_MODULES = {
    "preact": ("preact", "dist/preact.mjs", "preact"),
    "preact/hooks": ("preact", "hooks/dist/hooks.mjs", "hooks"),
    "@preact/signals": ("@preact/signals", "dist/signals.mjs", "signals"),
    "@preact/signals-core": ("@preact/signals-core", "dist/signals-core.mjs", "signals-core"),
    "htm": ("htm", "dist/htm.mjs", "htm"),
}


def vendored() -> dict[Path, str]:
    """Imports become relative, as an import map is an inline script, which the pages' policy forbids."""
    files = {}
    for name, (package, source, own) in _MODULES.items():
        folder = _ROOT / "node_modules" / package
        version = json.loads((folder / "package.json").read_text(encoding="utf-8"))["version"]
        licence = VENDOR / f"{package.rpartition('/')[2]}.LICENSE"
        code = (folder / source).read_text(encoding="utf-8").partition("//# sourceMappingURL")[0].rstrip()
        code = re.sub(r'from"([^"]+)"', lambda found: f'from"./{_MODULES[found[1]][2]}.js"', code)
        files[licence] = (folder / "LICENSE").read_text(encoding="utf-8")
        files[VENDOR / f"{own}.js"] = f"// {name} {version}. See {licence.name}.\n{code}\n"
        exported = "{ default }" if name == "htm" else "*"
        files[VENDOR / f"{own}.d.ts"] = f'export {exported} from "{name}";\n'
    return files


if __name__ == "__main__":
    for path, text in vendored().items():
        path.write_text(text, encoding="utf-8", newline="\n")
