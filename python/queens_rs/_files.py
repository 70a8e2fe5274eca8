"""Writing a file so that a failure, or a kill at any moment, leaves the old one whole."""

import errno
import itertools
import os
import stat
import time
from contextlib import suppress

StrPath = str | os.PathLike[str]


class FileInUseError(PermissionError):
    """The file may be written, but Windows cannot replace it while another program has it open."""


def replace_file(path: StrPath, content: bytes, like: StrPath | None = None) -> None:
    """The file keeps its owner and permissions, or takes those of the one that it is `like`."""
    # Renaming over a link, a device or a read-only file would succeed, and should not.
    target = os.path.realpath(os.fsdecode(path))
    temporary = os.path.join(os.path.dirname(target), f".queens_rs-{os.urandom(6).hex()}.tmp")
    try:
        model = os.stat(like) if like else _status_if_replaceable(target)
        with open(temporary, "xb") as file:
            if model:
                _copy_owner(model, file.fileno())
                os.chmod(temporary, stat.S_IMODE(model.st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace_patiently(temporary, target)
    except BaseException as error:
        with suppress(OSError):
            os.remove(temporary)
        if isinstance(error, OSError) and error.errno:
            raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
        raise


def keep_a_copy(path: str) -> str:
    """Copy a file to the first free name of `path.bak`, `path.bak2` and so on, and return that."""
    names = (f"{path}.bak{number if number > 1 else ''}" for number in itertools.count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with open(path, "rb") as original:
        replace_file(copy, original.read(), like=path)
    return copy


def _copy_owner(model: os.stat_result, descriptor: int) -> None:
    """Only root may give a file away, but anyone may give it to a group of their own."""
    if hasattr(os, "fchown"):
        for owner, group in (-1, model.st_gid), (model.st_uid, -1):
            with suppress(OSError):
                os.fchown(descriptor, owner, group)


def _replace_patiently(source: str, target: str) -> None:
    """On Windows, a scanner that has the target open for a moment must not cost a save."""
    for pause in 0.01, 0.02, 0.05, 0.1, 0.3, 0:
        try:
            return os.replace(source, target)
        except PermissionError as error:
            if error.errno != errno.EACCES:
                raise
        time.sleep(pause)
    raise FileInUseError(errno.EACCES, "Access is denied: another program may have it open")


def _status_if_replaceable(path: str) -> os.stat_result | None:
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode := status.st_mode):
        raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else errno.EINVAL, "Not a regular file")
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return status
