"""An import-linter contract: a module with an underscore is private to the package that holds it."""

from importlinter import Contract, ContractCheck, output


def is_hidden_from(imported: str, importer: str) -> bool:
    """Whether `importer` lies outside the package that owns `imported`."""
    package, private, _ = imported.rpartition("._")
    return bool(private) and not f"{importer}.".startswith(f"{package}.")


class FrontDoors(Contract):
    def check(self, graph, verbose):
        breaches = [
            (importer, imported)
            for importer in sorted(graph.modules)
            for imported in sorted(graph.find_modules_directly_imported_by(importer))
            if is_hidden_from(imported, importer)
        ]
        return ContractCheck(kept=not breaches, metadata={"breaches": breaches})

    def render_broken_contract(self, check):
        for importer, imported in check.metadata["breaches"]:
            output.print_error(f"{importer} imports {imported}. Go through {imported.rpartition('._')[0]}.")
