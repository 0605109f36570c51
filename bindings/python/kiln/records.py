"""What Kiln reports. The native module makes these by position, so a new field goes last."""

from enum import Enum
from typing import Literal, NamedTuple


class ErrorCode(Enum):
    """What kind of thing went wrong. The values are those of C++."""

    invalid_config = 0
    plugin_failure = 1
    unavailable = 2
    source_not_found = 3
    source_unreadable = 4
    limit_exceeded = 5
    compile_failed = 6
    unknown_kernel = 7
    invalid_argument = 8
    invalid_range = 9
    out_of_memory = 10
    device_lost = 11
    driver_failure = 12
    bundle_damaged = 13
    bundle_unfit = 14
    check_failed = 15


class DeviceLimits(NamedTuple):
    """What a device can take. Sizes of memory are in bytes, and those of images in pixels."""

    memory: int
    max_allocation: int
    local_memory: int
    constant_memory: int
    compute_units: int
    max_group_size: int
    max_group_extent: tuple[int, int, int]
    doubles: bool
    max_image_2d: tuple[int, int]
    max_image_3d: tuple[int, int, int]


class DeviceInfo(NamedTuple):
    """What a device is. `features` has its extensions, by OpenCL's names."""

    selector: str
    backend: str
    name: str
    vendor: str
    driver: str
    uuid: str
    type: Literal["gpu", "cpu", "accelerator"]
    limits: DeviceLimits
    features: tuple[str, ...]


class AbsentBackend(NamedTuple):
    """Why a backend offers no devices."""

    name: str
    code: ErrorCode
    reason: str


class Finding(NamedTuple):
    """One fact about Kiln's setup on this machine, as `kiln doctor` prints it."""

    grade: Literal["ok", "note", "problem"]
    topic: str
    subject: str
    detail: str
    fix: str


class PoolStats(NamedTuple):
    """A device's memory pool: bytes, and then the allocations that it did and didn't serve."""

    in_use: int
    kept: int
    limit: int
    hits: int
    misses: int


class Diagnostic(NamedTuple):
    """One message from a compiler. Lines and columns count from 1, and 0 is unknown.

    `rendered`, which is also its `str`, has the source line and a caret.
    """

    severity: Literal["note", "warning", "error"]
    file: str
    line: int
    column: int
    message: str
    rendered: str

    def __str__(self) -> str:
        return self.rendered


class Parameter(NamedTuple):
    """One parameter of a kernel. `type` is as the source would spell it."""

    name: str
    type: str
    kind: Literal["unknown", "value", "buffer", "local", "image", "sampler"]
    read_only: bool


class Signature(NamedTuple):
    """A kernel's name and parameters, and where it is defined. Its `str` is its declaration."""

    name: str
    parameters: tuple[Parameter, ...]
    file: str
    line: int

    def __str__(self) -> str:
        declared = (f"{each.type} {each.name}".strip() for each in self.parameters)
        return f"{self.name}({', '.join(declared)})"


class BuildReport(NamedTuple):
    """What a build found out: the files that it read, and the compiler's warnings."""

    origin: Literal["compiled", "cache", "bundle"]
    kernels: tuple[Signature, ...]
    dependencies: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]
    log: str
    compiler: str


class CheckFinding(NamedTuple):
    """One mistake that a checked run found. What doesn't apply to it is empty or 0.

    `element` is the one that was accessed, of `size`. `work_item` is the first that made the
    mistake. For a race, the last three fields have the place of the other access.
    """

    check: str
    message: str
    file: str
    line: int
    column: int
    kernel: str
    variable: str
    element: int
    size: int
    work_item: tuple[int, int, int] | None
    other_items: int
    other_file: str
    other_line: int
    other_column: int
