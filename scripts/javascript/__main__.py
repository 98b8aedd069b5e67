"""Checks every JavaScript module that is not exempt, with Biome and `tsc --checkJs`.

tsc checks whatever a module imports, and guesses wrong types for the exempt modules, which have
none. So it runs on a copy of the tree, where each of those is a list of untyped exports.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
TOOLS = ROOT / ".venv/generators/node_modules/.bin"
SOURCES = ("service", "examples", "tests")
_EXPORT = re.compile(r"^export (?:async )?(?:function\*?|class|const|let) (\w+)", re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="only apply Biome's safe fixes")
    modules = {file.relative_to(ROOT) for name in SOURCES for file in (ROOT / name).rglob("*.js")}
    lines = (HERE / "exempt.txt").read_text().splitlines()
    exempt = modules & {Path(line) for line in lines}
    checked = sorted(modules - exempt)
    if parser.parse_args().write:
        sys.exit(run_biome(checked, "--write"))
    sys.exit(run_biome(checked) | run_tsc(checked, exempt))


def run_biome(modules: list[Path], *options: str) -> int:
    # Given no module, Biome would take them all.
    if not modules:
        return 0
    return subprocess.call(
        [TOOLS / "biome", "check", "--error-on-warnings", *options, *modules], cwd=ROOT
    )


def run_tsc(checked: list[Path], exempt: set[Path]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        shutil.copy(HERE / "tsconfig.json", copy)
        write_api_types(copy / "openapi.d.ts")
        for module in [*checked, *exempt]:
            (copy / module).parent.mkdir(parents=True, exist_ok=True)
        for module in checked:
            shutil.copy(ROOT / module, copy / module)
        for module in exempt:
            (copy / module).with_suffix(".d.ts").write_text(untyped_exports(ROOT / module))
        return subprocess.call([TOOLS / "tsc"], cwd=copy)


def write_api_types(target: Path) -> None:
    """Write each schema of the OpenAPI document as a type of its own name."""
    names = ["--root-types", "--root-types-no-schema-prefix", "--default-non-nullable=false"]
    command: list[str | Path] = [
        TOOLS / "openapi-typescript",
        ROOT / "openapi/openapi.json",
        *names,
    ]
    target.write_bytes(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def untyped_exports(module: Path) -> str:
    names = _EXPORT.findall(module.read_text(encoding="utf-8"))
    declarations = (f"export const {name}: any;\nexport type {name} = any;\n" for name in names)
    return "".join(declarations) + "export {};\n"


if __name__ == "__main__":
    main()
