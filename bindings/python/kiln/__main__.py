"""The `kiln` command, which lies in the package."""

import os
import signal
import sys


def main() -> None:
    """Becomes the command."""
    # Python ignores this signal, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    command = os.path.join(os.path.dirname(__file__), "bin", "kiln")
    os.execv(command, [command, *sys.argv[1:]])


if __name__ == "__main__":
    main()
