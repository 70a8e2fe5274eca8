"""Running snippets in a fresh interpreter, for what must not happen in the test process."""

import os
import signal
import subprocess
import sys
from textwrap import dedent

import pytest

HAS_THREADS = sys.platform != "emscripten"

posix_only = pytest.mark.skipif(
    os.name != "posix" or not HAS_THREADS, reason="needs POSIX processes"
)
needs_threads = pytest.mark.skipif(not HAS_THREADS, reason="needs threads")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

# Only a guard against hanging: no test asserts a speed.
PATIENCE = 120
ENVIRONMENT = {**os.environ, "PYTHONUTF8": "1", "PYTHONPATH": os.path.dirname(__file__)}


def start(*arguments, env=ENVIRONMENT, **options):
    """A Python process that takes SIGINT as Ctrl-C, even if this one was told to ignore it."""
    if os.name == "posix":
        # Apple's libedit passes a SIGINT on to its whole process group, which must not hold pytest.
        options["start_new_session"] = True
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen([sys.executable, *arguments], env=env, encoding="utf-8", **options)


def run_python(code, stdin=""):
    """What `code` prints. It must end cleanly."""
    command = [sys.executable, "-c", dedent(code)]
    done = subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        env=ENVIRONMENT,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
