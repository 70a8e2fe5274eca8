"""Running `queens-rs`, through pipes or on a pseudo-terminal."""

import os
import re
import select
import subprocess
import sys
from contextlib import suppress

from processes import ENVIRONMENT, PATIENCE, start

BLACK_WINS = "a1\na2\nb1\nb2\nc1\nc2\nd1\nd2\ne1\n"
BLUNDER = "h8h9i8i9j8a1k8g8l8"
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def cli(arguments, stdin="", code=0, env=ENVIRONMENT, complains=False):
    """Stdout, or the one line of stderr if it fails or `complains`."""
    command = [sys.executable, "-m", "queens_rs", *arguments.split()]
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=PATIENCE, env=env)
    assert done.returncode == code, done.stderr
    assert len(done.stderr.splitlines()) == (code != 0 or complains or "skip" in arguments)
    return (done.stderr if code or complains else done.stdout).decode().replace("\r\n", "\n")


class Terminal:
    """The command on a pseudo-terminal."""

    def __init__(self, arguments, **variables):
        self.ours, theirs = os.openpty()
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
        env = ENVIRONMENT | {"TERM": "xterm", "NO_COLOR": ""} | variables
        self.process = start("-m", "queens_rs", *arguments.split(), env=env, **streams)
        os.close(theirs)

    def expect(self, text, after_typing=""):
        os.write(self.ours, after_typing.encode())
        screen = b""
        while text.encode() not in screen:
            assert select.select([self.ours], [], [], PATIENCE)[0], screen
            # macOS reports the end of input as an empty read, and Linux as an error.
            more = os.read(self.ours, 4096)
            assert more, screen
            screen += more
        return screen.decode(errors="replace")  # A read may end within a character.

    def leave(self):
        os.write(self.ours, b"quit\n")
        return self.close()

    def close(self):
        # What is still to be written must be read, or it could fill the terminal's buffer.
        with suppress(OSError):
            while select.select([self.ours], [], [], PATIENCE)[0] and os.read(self.ours, 4096):
                pass
        code = self.process.wait(PATIENCE)
        os.close(self.ours)
        return code
