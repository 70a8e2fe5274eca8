//! Python arguments as Rust values, with errors that name the argument and its limit.

use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{
    PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PyMapping, PySet, PyString, PyTuple,
};
use pyo3::{ffi, intern};

use super::packed::has_buffer;
use super::vocabulary::imports;

/// The value of a plain `int` that fits in 64 bits. Reading one runs none of the user's code.
/// With PyO3's own conversion, `conflict` takes 1.4 times as long.
#[inline]
pub fn small_int(value: &Bound<PyAny>) -> Option<i64> {
    if !value.is_exact_instance_of::<PyInt>() {
        return None;
    }
    let mut overflow = 0;
    // SAFETY: `value` is a live `int`, for which this call runs no Python code and cannot raise.
    let small = unsafe { ffi::PyLong_AsLongLongAndOverflow(value.as_ptr(), &mut overflow) };
    (overflow == 0).then_some(small)
}

/// Whether the type of `value` has `__index__`, as NumPy's integers do.
#[inline]
pub fn is_index(value: &Bound<PyAny>) -> bool {
    // SAFETY: `value` is live, and the call only looks at its type.
    unsafe { ffi::PyIndex_Check(value.as_ptr()) == 1 }
}

/// The value of any kind of integer that fits in 64 bits.
#[inline(always)]
pub fn index_of(value: &Bound<PyAny>) -> Option<i64> {
    small_int(value).or_else(|| is_index(value).then(|| value.extract().ok())?)
}

/// Anything that `operator.index` takes, saturated to 64 bits.
#[inline(always)]
pub fn integer(name: &str, value: &Bound<PyAny>) -> PyResult<i64> {
    let Some(number) = small_int(value) else { return converted_integer(name, value) };
    Ok(number)
}

#[inline(never)]
fn converted_integer(name: &str, value: &Bound<PyAny>) -> PyResult<i64> {
    let py = value.py();
    value.extract().or_else(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(py) {
            let negative = value.call_method0("__index__")?.lt(0)?;
            Ok(if negative { i64::MIN } else { i64::MAX })
        } else if error.is_instance_of::<PyTypeError>(py) {
            Err(wrong_type(name, "an integer", value))
        } else {
            Err(error)
        }
    })
}

/// An integer from `low` to `high`.
#[pyfunction]
#[inline]
pub fn checked_int(name: &str, value: &Bound<PyAny>, low: i64, high: i64) -> PyResult<i64> {
    Some(integer(name, value)?).filter(|number| (low..=high).contains(number)).ok_or_else(|| {
        PyValueError::new_err(format!("{name} must be from {low} to {high}, not {}", show(value)))
    })
}

/// [`checked_int`] for sizes and indices.
#[inline]
pub fn bounded(name: &str, value: &Bound<PyAny>, range: RangeInclusive<usize>) -> PyResult<usize> {
    Ok(checked_int(name, value, *range.start() as i64, *range.end() as i64)? as usize)
}

/// Any real number, for an argument that may also be `None`. One too large for a float is infinite.
pub fn real(name: &str, value: &Bound<PyAny>) -> PyResult<f64> {
    match value.extract() {
        // NumPy gives its strings a `__float__`.
        Ok(number) if !is_text(value) => Ok(number),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Ok(if value.lt(0)? { f64::NEG_INFINITY } else { f64::INFINITY })
        }
        Err(error) if !error.is_instance_of::<PyTypeError>(value.py()) && !is_text(value) => {
            Err(error)
        }
        _ => Err(wrong_type(name, "a number or None", value)),
    }
}

/// A number of seconds from 0 up. One too large to hold is as good as for ever.
pub fn duration(name: &str, value: &Bound<PyAny>) -> PyResult<Duration> {
    let seconds = real(name, value)?;
    if seconds.is_nan() || seconds < 0.0 {
        let message = format!("{name} must be 0 or more seconds, not {}", show(value));
        return Err(PyValueError::new_err(message));
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Any integer, as 64 bits.
pub fn seed(value: &Bound<PyAny>) -> PyResult<u64> {
    /// A prime, so that every bit of a long seed counts.
    const MODULUS: u64 = u64::MAX - 58;

    let index = value.getattr("__index__");
    index
        .map_err(|_| wrong_type("seed", "an integer or None", value))?
        .call0()?
        .rem(MODULUS)?
        .extract()
}

/// Whatever `int()` takes without dropping a fraction, saturated to 64 bits.
#[pyfunction]
#[inline(always)]
pub fn coordinate(name: &str, value: &Bound<PyAny>) -> PyResult<i64> {
    small_int(value).map_or_else(|| converted_coordinate(name, value), Ok)
}

fn converted_coordinate(name: &str, value: &Bound<PyAny>) -> PyResult<i64> {
    // What `input` gives is common, and Rust reads plain digits several times sooner.
    let text = value.cast_exact::<PyString>().ok().and_then(|text| text.to_str().ok());
    if let Some(number) = text.map_or_else(|| index_of(value), |text| text.parse().ok()) {
        return Ok(number);
    }
    let py = value.py();
    let not_whole =
        || PyValueError::new_err(format!("{name} must be a whole number, not {}", show(value)));
    let whole = py.get_type::<PyInt>().call1((value,)).map_err(|error| {
        if error.is_instance_of::<PyTypeError>(py) {
            wrong_type(name, "a whole number", value)
        } else if error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyOverflowError>(py)
        {
            not_whole()
        } else {
            error
        }
    })?;
    // Only numbers can lose a fraction, but NumPy gives its strings a `__float__` too.
    if !is_text(value) && value.hasattr("__float__")? && whole.ne(value)? {
        return Err(not_whole());
    }
    integer(name, &whole)
}

/// The two items of a pair, such as a tuple, a list or a row of an array.
#[inline]
pub fn pair<'py>(
    name: &str,
    form: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    refuse_labels(name, value)?;
    // Text, sets and mappings can have two items too, but not as a first and a second.
    let ordered = value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyList>()
        || !(is_text(value) || value.is_instance_of::<PyDict>())
            && value.hasattr(intern!(value.py(), "__getitem__"))?;
    match value.len() {
        Ok(2) if ordered => Ok((value.get_item(0)?, value.get_item(1)?)),
        Ok(_) if ordered => {
            Err(PyValueError::new_err(format!("{name} must be a pair {form}, not {}", show(value))))
        }
        _ => Err(wrong_type(name, &format!("a pair {form}"), value)),
    }
}

/// Refuses a table or a column with labels, as in pandas. It could be read by them or by position.
#[inline]
pub fn refuse_labels(name: &str, value: &Bound<PyAny>) -> PyResult<()> {
    // The common types are ruled out first, as looking for a method that is not there takes longer
    // than all the rest.
    let is_plain = is_tuple_or_list(value)
        || is_text(value)
        || value.is_instance_of::<PyDict>()
        || has_buffer(value);
    let has_labels = !is_plain
        && (value.hasattr(intern!(value.py(), "items"))? || value.hasattr("to_dict")?)
        && value.cast::<PyMapping>().is_err();
    if has_labels { Err(has_no_positions(name, value)) } else { Ok(()) }
}

/// Refuses a collection whose items must be read by their positions, if it has no clear ones.
#[inline]
pub fn require_positions(name: &str, value: &Bound<PyAny>) -> PyResult<()> {
    if value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || value.is_instance_of::<PyDict>()
    {
        return Err(has_no_positions(name, value));
    }
    refuse_labels(name, value)
}

#[cold]
fn has_no_positions(name: &str, value: &Bound<PyAny>) -> PyErr {
    let kind = value.get_type().name().map(|kind| kind.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!(
        "{name} is a {kind}, whose items have no one order: pass a list. From pandas, \
         .values.tolist() goes by position, and .to_dict() by label"
    ))
}

pub fn is_tuple_or_list(value: &Bound<PyAny>) -> bool {
    value.is_exact_instance_of::<PyTuple>() || value.is_exact_instance_of::<PyList>()
}

fn is_text(value: &Bound<PyAny>) -> bool {
    value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>()
}

/// The `TypeError` for an argument that is not `expected`.
#[cold]
pub fn wrong_type(name: &str, expected: &str, value: &Bound<PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(actual) => PyTypeError::new_err(format!("{name} must be {expected}, not {actual}")),
        Err(error) => error,
    }
}

/// A short `repr` for a message.
#[cold]
pub fn show(value: &Bound<PyAny>) -> String {
    let short = imports(value.py()).and_then(|module| module.call_method1("short_repr", (value,)));
    // Python refuses to write out an integer of thousands of digits.
    short.map_or_else(|_| "a value too long to show".into(), |text| text.to_string())
}

/// An optional argument for which passing `None` is the same as leaving it out.
pub type Optional<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// An optional argument for which `None` differs from leaving it out: it is a value like any other,
/// or an error.
pub enum Arg<'py> {
    Omitted,
    Passed(Bound<'py, PyAny>),
}

impl<'py> Arg<'py> {
    /// The converted argument, or `default` if it was left out.
    #[inline(always)]
    pub fn or<T>(
        &self,
        default: T,
        convert: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<T> {
        match self {
            Self::Omitted => Ok(default),
            Self::Passed(value) => convert(value),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Arg<'py> {
    type Error = std::convert::Infallible;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> Result<Self, Self::Error> {
        Ok(Self::Passed(value.to_owned()))
    }
}
