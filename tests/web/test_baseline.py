"""The pages use nothing that the oldest supported browsers lack, going by MDN's data.

It knows features by their names, so it sees no new syntax but nesting, media ranges and lookbehind.
"""

import json
import re
from collections import defaultdict

import pytest

from tests.support.site import ROOT, TOOLS

WEB = ROOT / "service/kermesse/web"
DATA = TOOLS / "node_modules/@mdn/browser-compat-data/data.json"
OLDEST = {"firefox": (115,), "chrome": (109,), "safari": (15, 4)}
# A browser does as well without these, or takes the -webkit- twin that stands beside them.
HARMLESS = {"text-wrap", "text-wrap: balance", "mask", "print-color-adjust", "break-after: avoid"}
HARMLESS |= {"print-color-adjust: exact", ".requestFullscreen(", ".exitFullscreen("}
SYNTAX = {
    ".css": {"nesting": r"&|;\s*[^@;{}]+\{", "media range": r"@media[^{]*[<>]"},
    ".js": {"lookbehind": r"\(\?<[=!]", "static block": r"\bstatic \{"},
}


def is_supported(feature):
    def since(statement):
        version = str(statement["version_added"]).lstrip("≤")
        is_plain = not statement.keys() & {"prefix", "alternative_name", "flags"}
        return tuple(map(int, version.split("."))) if is_plain and version[0].isdigit() else (999,)

    for browser, oldest in OLDEST.items():
        statements = feature["__compat"]["support"][browser]
        if min(map(since, statements if isinstance(statements, list) else [statements])) > oldest:
            return False
    return True


def children(feature):
    return {name: child for name, child in feature.items() if "__compat" in child}


def too_new(pairs):
    """Gives the names none of whose meanings is supported."""
    verdicts = defaultdict(list)
    for name, feature in pairs:
        verdicts[name].append(is_supported(feature))
    return {name for name, each in verdicts.items() if not any(each)}


def css_features(css):
    for name, feature in children(css["properties"]).items():
        yield name, feature
        yield from ((f"{name}: {value}", each) for value, each in children(feature).items())
    for prefix, group in ((":", css["selectors"]), ("@", css["at-rules"])):
        yield from ((prefix + name, feature) for name, feature in children(group).items())
    for group in (css["types"], *css["types"].values()):
        yield from ((f"{name}(", feature) for name, feature in children(group).items())


def js_features(data):
    for owner, feature in children(data["api"] | data["javascript"]["builtins"]).items():
        yield owner, feature
        for name, member in children(feature).items():
            name = name.removesuffix("_static")
            yield from ((f"{owner}.{name}", member), (f".{name}(", member))


def names_in(text, suffix):
    text = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", text, flags=re.DOTALL)
    if suffix == ".css":
        declarations = re.findall(r"([\w-]+): ([^;{}]+);", text)
        names = {name for name, _ in declarations} | set(re.findall(r"[:@][\w-]+|[\w-]+\(", text))
        names |= {f"{name}: {word}" for name, value in declarations for word in value.split()}
    else:
        patterns = (r"(?<=new )\w+", r"\b[A-Z]\w+\.\w+", r"\.\w+\(")
        names = {name for pattern in patterns for name in re.findall(pattern, text)}
    return names, {name for name, pattern in SYNTAX[suffix].items() if re.search(pattern, text)}


@pytest.mark.skipif(not DATA.exists(), reason="`make test` installs MDN's data, with npm")
def test_the_pages_use_only_what_the_oldest_supported_browsers_have():
    data = json.loads(DATA.read_bytes())
    missing = {".css": too_new(css_features(data["css"])), ".js": too_new(js_features(data))}
    sources = {file: file.read_text() for suffix in missing for file in WEB.rglob(f"*{suffix}")}
    scripts = "".join(text for file, text in sources.items() if file.suffix == ".js")
    own_methods = {f".{name}(" for name in re.findall(r"(\w+)(?:\(.*\) \{|: \(| = \()", scripts)}

    def faults(text, suffix):
        names, syntax = names_in(text, suffix)
        return (names & missing[suffix]) - HARMLESS - own_methods | syntax

    css = "a:has(b) { color: color-mix(in srgb, red, blue); i { grid-template-rows: subgrid; } }"
    assert faults(css, ".css") == {":has", "color-mix(", "nesting", "grid-template-rows: subgrid"}
    script = "Object.groupBy(list.toSorted(), /(?<=a)/)"
    assert faults(script, ".js") == {"Object.groupBy", ".groupBy(", ".toSorted(", "lookbehind"}
    found = {file.name: faults(text, file.suffix) for file, text in sources.items()}
    assert {name: each for name, each in found.items() if each} == {}
