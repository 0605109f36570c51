"""The entry point."""

import os
import threading
import weakref
from collections.abc import Mapping

from . import _native
from .device import Device
from .errors import ArgumentError
from .records import AbsentBackend, Finding
from .sources import KeptResolver, Path, Resolver


class Runtime:
    """Finds the plugins, and starts a backend when one of its devices is first wanted.

    Args:
        config: A JSON file, or a dict with the same keys. It takes the place of KILN_CONFIG, and
            the environment's variables still win over it.
        check: Turns checked runs on or off, or names some checks, as in "bounds,races".

    Raises:
        ConfigError: It names the file and the key.
    """

    def __init__(
        self,
        config: Path | Mapping[str, object] | None = None,
        *,
        check: bool | str | None = None,
    ) -> None:
        checks = str(int(check)) if isinstance(check, bool) else check
        if isinstance(config, Mapping):
            self._native = _native.Runtime.create(None, as_json(config), checks)
        else:
            self._native = _native.Runtime.create(config, None, checks)
        self._resolvers: list[KeptResolver] = []
        self._devices: weakref.WeakValueDictionary[str, Device] = (
            weakref.WeakValueDictionary()
        )
        self._lock = threading.Lock()

    def device(self, selector: str | None = None) -> Device:
        """The best match for a selector such as "cuda" or "opencl:1", or else the best device.

        Raises:
            DeviceError: Nothing matches. It says what there is, and what is absent.
        """
        return self._own(
            self._native.device() if selector is None else self._native.device(selector)
        )

    def devices(self, selector: str = "") -> list[Device]:
        """All devices, or all that match, in the order of the backends."""
        return [self._own(native) for native in self._native.devices(selector)]

    def _own(self, native: _native.Device) -> Device:
        info = native.info()
        with self._lock:
            return self._devices.setdefault(info.selector, Device(native, self, info))

    def absent_backends(self) -> tuple[AbsentBackend, ...]:
        """Starts every backend, and reports those that have no device."""
        return self._native.absent_backends()

    def examine(self) -> tuple[Finding, ...]:
        """Reports on each plugin, driver and toolkit, and on the cache, as `kiln doctor` does."""
        return self._native.examine()

    def add_resolver(self, resolver: Resolver) -> None:
        """Adds a place that sources and headers come from, to be asked before any folder.

        It is a mapping from names to texts, or a function that gives a name's text or None. Every
        build asks it, cached or not. If it raises an exception, the build fails with a SourceError.
        """
        self._resolvers.append(kept := KeptResolver(resolver))
        self._native.add_resolver(kept.number)

    def add_bundle(self, file: Path) -> None:
        """Lets `Device.build` take its programs from a file that `kiln bundle` made."""
        self._native.add_bundle(file)

    def __repr__(self) -> str:
        return f"<kiln.Runtime {_native.version()}>"


def as_json(config: Mapping[str, object]) -> str:
    import json

    try:
        return json.dumps(dict(config), default=os.fspath)
    except TypeError as error:
        raise ArgumentError(f"the configuration is not JSON: {error}") from error
