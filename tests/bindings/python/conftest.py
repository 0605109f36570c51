"""Runs the package's tests on every device, or on those of KILN_TEST_DEVICE, with caches of their own."""

import os
import shutil
import subprocess
import sys
import tempfile
import textwrap

import _pytest.runner
import pytest

# pytest changes the environment around each test. PoCL starts its linker from other threads, and
# aborts if the environment moves meanwhile.
_pytest.runner._update_current_test_var = lambda item, when: None

HOME = tempfile.mkdtemp(prefix="kiln pytést-")
for name in (
    "KILN_CONFIG",
    "KILN_DEVICE",
    "KILN_CACHE_DIR",
    "KILN_TRACE",
    "KILN_CHECK",
):
    os.environ.pop(name, None)
for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"):
    os.environ[name] = os.path.join(HOME, name)
# A sanitizer's library is only for Python, and not for the compilers that Kiln starts.
FOR_PYTHON = {"LD_PRELOAD": os.environ.pop("LD_PRELOAD", "")}

import kiln  # noqa: E402

# The scripts run in other folders, where a relative path would lead nowhere.
FOR_PYTHON["PYTHONPATH"] = os.path.dirname(os.path.abspath(kiln.__path__[0]))

SELECTOR = os.environ.get("KILN_TEST_DEVICE", "")
SELECTORS = [device.selector for device in kiln.Runtime().devices(SELECTOR)]


def pytest_configure():
    required = os.environ.get("KILN_TEST_REQUIRE", "")
    if not {device.selector for device in kiln.Runtime().devices(required)} & set(
        SELECTORS
    ):
        raise pytest.UsageError(f"no device that is being tested matches '{required}'")


def pytest_unconfigure():
    shutil.rmtree(HOME, ignore_errors=True)


@pytest.fixture(scope="module")
def runtime():
    return kiln.Runtime()


@pytest.fixture(scope="module", params=SELECTORS)
def device(request, runtime):
    return runtime.device(request.param)


@pytest.fixture(scope="module")
def one_device(runtime):
    """For what doesn't depend on the device: a GPU, or else the host, which compiles quickest."""
    best = runtime.device(SELECTORS[0])
    return best if best.info.type == "gpu" else runtime.device(SELECTORS[-1])


@pytest.fixture
def queue(device):
    return device.queue()


@pytest.fixture(scope="module")
def kernels(device):
    return device.build(os.path.join(os.path.dirname(__file__), "kernels.cl"))


@pytest.fixture
def run_python(tmp_path):
    """Runs a script in a new interpreter, which must end well and print nothing to stderr."""

    def run(script, *arguments, reports_leaks=True):
        if not isinstance(script, os.PathLike):
            text, script = script, tmp_path / "script.py"
            script.write_text(
                "import os; os.environ.pop('LD_PRELOAD')\n" + textwrap.dedent(text)
            )
        ended = subprocess.run(
            [sys.executable, *["-X", "dev"] * reports_leaks, script, *arguments],
            capture_output=True,
            text=True,
            timeout=120,
            cwd=tmp_path,
            env=os.environ | FOR_PYTHON,
        )
        assert (ended.returncode, ended.stderr) == (0, "")
        return ended.stdout

    return run
