"""The steps of a release that are not one command. Run it from the top of the project."""

import re
import subprocess
import sys
from pathlib import Path

FROM_PYPI = """\
It needs CPython 3.10+. This installs it and counts 16 queens:

```sh
pip install queens_rs && queens-rs count 16
```
"""


def readme_for_pypi(text: str, address: str, ref: str) -> str:
    """PyPI shows the README alone, so each link must lead back to the repository."""

    def absolute(link: re.Match[str]) -> str:
        view = "raw" if link[1].startswith("!") else "blob"
        return f"{link[1]}({address}/{view}/{ref}/{link[2]})"

    text = re.sub(r"(?s)<!-- from a clone -->\n.*?<!-- end -->\n", FROM_PYPI, text)
    return re.sub(r"(!?\[[^\]]*\])\((?!\w+:|#)([^)\s]+)\)", absolute, text)


def linked_crates() -> set[str]:
    """Each crate that a wheel for some platform links, as `name version`."""
    targets = re.findall(r'(?m)^    "(\S+-\S+-\S+)",$', Path(".ci/notices.toml").read_text())
    command = ["cargo", "tree", "--locked", "--features=python", "--edges=normal,no-proc-macro"]
    command += ["--prefix=none", *(f"--target={target}" for target in targets)]
    crates = re.findall(r"(?m)^(\S+) v(\S+)", subprocess.check_output(command, text=True))
    return {f"{name} {version}" for name, version in crates if name != "queens_rs"}


def check_notices() -> None:
    notices = Path("THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8").splitlines()
    if missing := sorted(crate for crate in linked_crates() if f"- {crate}" not in notices):
        sys.exit(f"THIRD-PARTY-NOTICES.txt lacks {', '.join(missing)}: see docs/releasing.md")


def check_tag(tag: str) -> None:
    (version,) = re.findall(r'(?m)^version = "(.*)"', Path("Cargo.toml").read_text())
    if tag != f"v{version}":
        sys.exit(f"the tag is {tag}, but Cargo.toml has the version {version}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["readme", address, ref]:
            path = Path("README.md")
            path.write_text(readme_for_pypi(path.read_text("utf-8"), address, ref), "utf-8")
        case ["notices"]:
            check_notices()
        case ["tag", tag]:
            check_tag(tag)
        case _:
            sys.exit("the arguments are: readme ADDRESS REF, or notices, or tag TAG")
