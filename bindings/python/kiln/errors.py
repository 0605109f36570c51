"""What Kiln raises. Each error's text says what went wrong, and its attributes have the rest."""

from .records import CheckFinding, Diagnostic, ErrorCode


class Error(Exception):
    """The base of Kiln's errors.

    Attributes:
        code: What kind of thing went wrong, for a program to test.
        backend: The backend that failed, or an empty string.
        native_code: The driver's or compiler's own error number, or 0.
    """

    def __init__(
        self,
        message: str,
        code: ErrorCode = ErrorCode.invalid_argument,
        backend: str = "",
        native_code: int = 0,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.backend = backend
        self.native_code = native_code


class ArgumentError(Error, TypeError, ValueError):
    """A call was given something that doesn't fit. Nothing of it was queued."""


class ConfigError(Error):
    """A configuration file, environment variable or selector is wrong."""


class PluginError(Error):
    """A plugin that the work needs is missing or broken."""


class SourceError(Error):
    """A source or a bundle is missing, unusable or beyond a limit."""


class DeviceError(Error):
    """No device fits, or a driver call failed."""


class CheckError(DeviceError):
    """A checked run has found mistakes. The device can still be used.

    Attributes:
        findings: At least one, in the order of the launches and then of the source.
    """

    def __init__(
        self,
        message: str,
        code: ErrorCode = ErrorCode.check_failed,
        backend: str = "",
        native_code: int = 0,
        findings: tuple[CheckFinding, ...] = (),
    ) -> None:
        super().__init__(message, code, backend, native_code)
        self.findings = findings


class CompileError(Error):
    """A program did not compile.

    Attributes:
        diagnostics: The compiler's messages, with your files and lines.
        log: All that the compiler printed.
    """

    def __init__(
        self,
        message: str,
        code: ErrorCode = ErrorCode.compile_failed,
        backend: str = "",
        native_code: int = 0,
        diagnostics: tuple[Diagnostic, ...] = (),
        log: str = "",
    ) -> None:
        super().__init__(message, code, backend, native_code)
        self.diagnostics = diagnostics
        self.log = log
