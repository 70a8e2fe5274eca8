"""The Gomoku post's module-level names, spelling included.

After `from queens_rs.compat import *`, the post's main loop runs unchanged. The functions use the
importing script's `ROUND_SIZE`, `MAX_COUNT` and `board`, as they would if they were defined there.
New code is better served by `queens_rs.Board`.
"""

import sys
from weakref import WeakValueDictionary

from ._gomoku.post import VARIABLES, Post
from ._native import empty_rows

ROUND_SIZE = 7
MAX_COUNT = 5
board = empty_rows(ROUND_SIZE)

_FUNCTIONS = [name for name in vars(Post) if not name.startswith("_")]
_posts: WeakValueDictionary[int, Post] = WeakValueDictionary()

TYPE_CHECKING = False
if TYPE_CHECKING:
    _post = Post({}, {})
    initBorad, printBoard, repeatBoad = _post.initBorad, _post.printBoard, _post.repeatBoad
    hengxian = zongxiang = duijiao = xiexian_down = xiexian_up = sucess_failure = _post.hengxian
del TYPE_CHECKING


def __getattr__(name: str) -> object:
    script = sys._getframe(1).f_globals
    if name == "__all__":
        # The script's own lines may come before the import, which must not undo them.
        kept = script.keys() - (() if hasattr(script.get("board"), "__setitem__") else ["board"])
        return [*_FUNCTIONS, *(name for name in VARIABLES if name not in kept)]
    if name not in _FUNCTIONS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_posts.setdefault(id(script), Post(script, globals())), name)


def __dir__() -> list[str]:
    return [*globals(), *_FUNCTIONS]
