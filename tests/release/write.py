"""Wrote data/, with release 0.1.0 and all its extras installed. A failing test is no reason to run it again.

From the project's folder, which goes last on the path so that the installed packages are the ones used:

    python -P -c "import sys; sys.path.append('.'); from tests.release.write import main; main()"
"""

import json
import pickle
import zipfile

from tests.release import agents, commands, names, routes, samples, setups
from tests.release.pinned import DATA, PICKLES, PROTOCOLS


def main():
    _save("names", {module: names.public_names(module) for module in names.MODULES}, depth=4)
    _save("deals", {setup: setups.deals(setup) for setup in setups.SETUPS})
    _save("arrays", {setup: setups.arrays(setup) for setup in setups.SETUPS}, depth=1)
    _save("agents", agents.sent_to_agents(), depth=3)
    _save("ugi-options", agents.ugi_options(), depth=1)
    _save("flags", commands.parameters())
    _save("json-fields", {command: commands.json_fields(command) for command in commands.RUNS})
    _save("routes", routes.route_fields(), depth=3)
    _save("pickles", _write_pickles())


def _write_pickles():
    facts = {kind: {} for kind in samples.KINDS}
    with zipfile.ZipFile(PICKLES, "w", zipfile.ZIP_DEFLATED) as archive:
        for kind, (make, _) in samples.KINDS.items():
            for name, sample in make().items():
                facts[kind][name] = samples.facts_of(kind, sample)
                for protocol in PROTOCOLS:
                    archive.writestr(f"{protocol}/{kind}/{name}", pickle.dumps(sample, protocol))
    return facts


def _save(name, value, depth=2):
    (DATA / f"{name}.json").write_text(_laid_out(value, depth) + "\n")


def _laid_out(value, depth, indent="\n"):
    """JSON in which whatever lies `depth` levels down takes one line."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value)
    inner = indent + " "
    if isinstance(value, list):
        return "[" + ",".join(inner + _laid_out(each, depth - 1, inner) for each in value) + indent + "]"
    lines = (f"{inner}{json.dumps(key)}: {_laid_out(each, depth - 1, inner)}" for key, each in value.items())
    return "{" + ",".join(lines) + indent + "}"
