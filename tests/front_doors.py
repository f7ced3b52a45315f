"""A contract for import-linter: no module imports another package's underscore module."""

from importlinter import Contract, ContractCheck, output


def trespasses(importer, imported):
    package, _, name = imported.rpartition(".")
    return name.startswith("_") and package not in (importer, importer.rpartition(".")[0])


class FrontDoors(Contract):
    def check(self, graph, verbose):
        faults = [
            f"{importer} imports {imported}"
            for importer in sorted(graph.modules)
            for imported in sorted(graph.find_modules_directly_imported_by(importer))
            if trespasses(importer, imported)
        ]
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            output.print_error(fault, bold=False)
