//! SGF, the Smart Game Format: <https://www.red-bean.com/sgf/>.
//!
//! `outline` finds the games in a file, `tokens` and `syntax` divide one into its parts, and
//! `reader` makes a tree of those. `meaning` and `headers` say what the properties stand for.
//!
//! `tokens` is the one place that knows where a value ends, and whether it has lost its bracket.
//! `test_damaged_records.py` damages files at random, and `QUEENS_RS_TRIALS=1000000` makes that a
//! long run.

mod headers;
mod meaning;
mod outline;
mod reader;
mod syntax;
mod tokens;
mod writer;

pub use self::meaning::{changes_the_board, comment, declared_winner, set_comment};
pub use self::outline::{next_tree, stray_property};
pub use self::reader::read;
pub use self::syntax::{Property, properties};
pub use self::writer::{check_fits, write};
