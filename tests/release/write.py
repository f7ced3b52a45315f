"""Writes the newest release's folder of data. A failing test is no reason to run it again.

Add the release to `RELEASES`, and run this with the Python that has that release and all its extras
installed. The project's folder goes last on the path, so that the installed packages are the ones used:

    python -P -c "import sys; sys.path.append('.'); from tests.release.write import main; main()"
"""

import json
import pickle
import zipfile

from tests.release import agents, commands, files, judging, names, routes, samples, setups
from tests.release.pinned import PROTOCOLS, RELEASES, as_plain, released

*EARLIER, NEWEST = RELEASES
FOLDER = RELEASES[NEWEST]


def main():
    FOLDER.mkdir()
    _save("names", {module: names.public_names(module) for module in names.MODULES}, depth=4)
    _save("settings", names.setting_values(), depth=1)
    _save("deals", {setup: setups.deals(setup) for setup in setups.SETUPS})
    for table in (setups.arrays, setups.encodings, setups.pettingzoo):
        _save(table.__name__, {setup: table(setup) for setup in setups.SETUPS}, depth=1)
    _save("features", {setup: judging.features(setup) for setup in setups.SETUPS}, depth=3)
    _save("agents", {kind: agents.sent_to(kind) for kind in agents.SENT}, depth=3)
    _save("ugi-options", agents.ugi_options(), depth=1)
    _save("flags", commands.parameters())
    _save("json-fields", {command: commands.json_fields(command) for command in commands.RUNS})
    _save("csv-columns", {command: commands.csv_columns(command) for command in ("analyze", "review")}, 1)
    _save("routes", routes.route_fields(), depth=3)
    _write("pickles", _write_pickles(), depth=2)
    _write("folders", files.write_folders(FOLDER / "files"), depth=2)
    _write("evaluators", files.write_evaluators(FOLDER / "files"), depth=2)
    _write("browser-games", files.write_browser_games(FOLDER / "files"), depth=2)


def _write_pickles():
    facts = {kind: {} for kind in samples.KINDS}
    with zipfile.ZipFile(FOLDER / "pickles.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for kind, (make, _) in samples.KINDS.items():
            for name, sample in make().items():
                facts[kind][name] = samples.facts_of(kind, sample)
                for protocol in PROTOCOLS:
                    archive.writestr(f"{protocol}/{kind}/{name}", pickle.dumps(sample, protocol))
    return facts


def _save(name, table, depth=2):
    """Only what no earlier release has just the same."""
    known = [entry for release in EARLIER for entry in released(release, name).items()]
    if news := dict(entry for entry in as_plain(table).items() if entry not in known):
        _write(name, news, depth)


def _write(name, table, depth):
    (FOLDER / f"{name}.json").write_text(_laid_out(table, depth) + "\n")


def _laid_out(value, depth, indent="\n"):
    """JSON in which whatever lies `depth` levels down takes one line."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value)
    inner = indent + " "
    if isinstance(value, list):
        return "[" + ",".join(inner + _laid_out(each, depth - 1, inner) for each in value) + indent + "]"
    lines = (f"{inner}{json.dumps(key)}: {_laid_out(each, depth - 1, inner)}" for key, each in value.items())
    return "{" + ",".join(lines) + indent + "}"
