"""Holds the Fortran module's constants and interfaces against the ABI of C, since no compiler can."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
ABI = (ROOT / "tests/bindings/c/abi.txt").read_text()
VALUES = {"size_t": "integer(c_size_t)", "double": "real(c_double)"}
INTERFACE = (
    r'function c_\w+\(([^)]*)\) +bind\(c, name="(kiln_\w+)"\)\n(.*?)end function'
)


def fits(parameter: str, declaration: str) -> bool:
    """Whether a dummy argument that is declared so arrives as that parameter of C."""
    is_handle = parameter == "kiln_handle" or f"_handle* {parameter}\n" in ABI
    if is_handle or (parameter.endswith("void*") and "type(*)" not in declaration):
        return declaration == "type(c_ptr), value"
    if parameter.endswith("callback"):
        return declaration == "type(c_funptr), value"
    if parameter.endswith("*"):
        return "value" not in declaration
    return declaration == VALUES.get(parameter, "integer(c_int32_t)") + ", value"


def verdicts(module: str) -> Iterator[tuple[str, bool]]:
    for constant in re.findall(r":: (KILN_\w+ = -?\d+)", module):
        yield constant, f"{constant}\n" in ABI
    for dummies, name, body in re.findall(INTERFACE, module, re.S):
        declarations = {
            dummy: declaration
            for declaration, names in re.findall(r" *(.*) :: (.*)", body)
            for dummy in re.findall(r"\w+", names)
        }
        given = [declarations[dummy] for dummy in re.findall(r"\w+", dummies)]
        wanted = re.findall(rf" {name}\((.*)\)", ABI)[0].split(", ")
        wanted = [] if wanted == ["void"] else wanted
        yield name, len(given) == len(wanted) and all(map(fits, wanted, given))


def main() -> int:
    assert not fits("size_t", "integer(c_int32_t), value")
    assert not fits("kiln_queue", "type(c_ptr), intent(in)")
    files = (ROOT / "bindings/fortran/module").glob("*.inc")
    module = re.sub(r"&\n *", "", "".join(file.read_text() for file in files))
    found = list(verdicts(module))
    wrong = [f"{what} differs from C's" for what, is_right in found if not is_right]
    if len(re.findall(INTERFACE, module, re.S)) != module.count('name="kiln_'):
        wrong.append("an interface was not understood")
    print(
        *wrong, f"{len(found)} constants and interfaces, {len(wrong)} wrong", sep="\n"
    )
    return 1 if wrong or not found else 0


if __name__ == "__main__":
    sys.exit(main())
