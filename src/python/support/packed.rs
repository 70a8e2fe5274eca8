//! Arrays and strings, whose cells lie packed in memory and can be read without making objects.

use std::marker::PhantomData;

use pyo3::buffer::PyUntypedBuffer;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// A value so simple that Rust compares it exactly as Python and NumPy would.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    Whole(i64),
    Letter(char),
}

impl Scalar {
    /// A whole float, if it is so small that even a `float32` subtracts it exactly.
    #[inline]
    pub fn from_float(value: f64) -> Option<Self> {
        let whole = value as i32;
        (f64::from(whole) == value && whole.unsigned_abs() < 1 << 23)
            .then_some(Self::Whole(whole.into()))
    }
}

/// What the bytes of a cell mean.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Signed,
    Unsigned,
    Bool,
    Float,
    Letter,
}

/// An array of numbers or of single characters, read through the buffer protocol.
pub struct Array<'a, 'py> {
    object: &'a Bound<'py, PyAny>,
    buffer: PyUntypedBuffer,
    kind: Kind,
}

impl<'a, 'py> Array<'a, 'py> {
    /// `None` for anything else, which must be read an object at a time.
    #[inline(always)]
    pub fn of(object: &'a Bound<'py, PyAny>) -> Option<Self> {
        // A subclass, such as NumPy's masked array, may mean something other than its bytes.
        // SAFETY: the object keeps its type alive, and only the base's address is compared.
        let is_subclass = || unsafe {
            (*ffi::Py_TYPE(object.as_ptr())).tp_base != &raw mut ffi::PyBaseObject_Type
        };
        if !has_buffer(object) || is_subclass() {
            return None;
        }
        let buffer = PyUntypedBuffer::get(object).ok()?;
        // A format with a prefix may have a foreign byte order, so none is listed.
        let kind = match (buffer.format().to_bytes(), buffer.item_size()) {
            ([b'b' | b'h' | b'i' | b'l' | b'q'], 1 | 2 | 4 | 8) => Kind::Signed,
            ([b'B' | b'H' | b'I' | b'L' | b'Q'], 1 | 2 | 4 | 8) => Kind::Unsigned,
            (b"?", 1) => Kind::Bool,
            (b"f", 4) | (b"d", 8) => Kind::Float,
            (b"1w", 4) => Kind::Letter,
            _ => return None,
        };
        buffer.suboffsets().is_none().then_some(Self { object, buffer, kind })
    }

    #[inline]
    pub fn shape(&self) -> &[usize] {
        self.buffer.shape()
    }

    pub fn has_integers(&self) -> bool {
        matches!(self.kind, Kind::Signed | Kind::Unsigned)
    }

    /// The cells of an array that has one axis.
    #[inline]
    pub fn line(&self) -> Option<Packed<'_, 'py>> {
        (self.shape().len() == 1).then(|| self.along_last_axis(0, None))
    }

    /// The cells in a row of an array that has two axes.
    #[inline(always)]
    pub fn row(&self, row: usize) -> Packed<'_, 'py> {
        assert!(matches!(*self.shape(), [rows, _] if row < rows));
        self.along_last_axis(row as isize * self.buffer.strides()[0], Some(row))
    }

    /// For an array that has two axes, a test of whether a cell equals the one at `[row, col]`,
    /// which must not be a NaN.
    #[inline(always)]
    pub fn equality_with(&self, [row, col]: [usize; 2]) -> impl Fn([usize; 2]) -> bool {
        let (first_row, height) = (self.row(0), self.shape()[0]);
        let (row_stride, wanted) = (self.buffer.strides()[0], self.row(row).bits(col));
        // A float's two zeros are equal, and differ only in their highest bit.
        let sign = 1 << (8 * first_row.cell_bytes - 1);
        let ignored = if self.kind == Kind::Float && wanted & !sign == 0 { sign } else { 0 };
        #[inline(always)]
        move |[row, col]| {
            assert!(row < height);
            let start = first_row.start.wrapping_offset(row as isize * row_stride);
            (Packed { start, ..first_row }.bits(col) ^ wanted) & !ignored == 0
        }
    }

    #[inline(always)]
    fn along_last_axis(&self, offset: isize, row: Option<usize>) -> Packed<'_, 'py> {
        let axis = usize::from(row.is_some());
        Packed {
            owner: self.object,
            row,
            start: self.buffer.buf_ptr().cast::<u8>().wrapping_offset(offset),
            len: self.shape()[axis],
            stride: self.buffer.strides()[axis],
            cell_bytes: self.buffer.item_size(),
            kind: self.kind,
            memory: PhantomData,
        }
    }
}

/// Whether the object offers the buffer protocol.
#[inline]
pub fn has_buffer(object: &Bound<PyAny>) -> bool {
    // SAFETY: the object is live, and the call only looks at its type.
    unsafe { ffi::PyObject_CheckBuffer(object.as_ptr()) == 1 }
}

/// The cells of a string, or of one line of an [`Array`].
#[derive(Clone, Copy)]
pub struct Packed<'a, 'py> {
    /// The cells are `owner[row]` if there is a `row`, and otherwise `owner` itself.
    owner: &'a Bound<'py, PyAny>,
    row: Option<usize>,
    start: *const u8,
    len: usize,
    stride: isize,
    cell_bytes: usize,
    kind: Kind,
    memory: PhantomData<&'a [u8]>,
}

impl<'a, 'py> Packed<'a, 'py> {
    #[inline(always)]
    pub fn of_text(text: &'a Bound<'py, PyString>) -> Option<Self> {
        // SAFETY: `text` is a live string. Its kind is the width of a character, or 0 for a legacy
        // string that has no such data yet.
        let (start, len, cell_bytes) = unsafe {
            let text = text.as_ptr();
            let width = Some(ffi::PyUnicode_KIND(text) as usize).filter(|&width| width > 0)?;
            let start = ffi::PyUnicode_DATA(text).cast_const().cast();
            (start, ffi::PyUnicode_GET_LENGTH(text) as usize, width)
        };
        let (owner, stride, kind) = (text.as_any(), cell_bytes as isize, Kind::Letter);
        Some(Self { owner, row: None, start, len, stride, cell_bytes, kind, memory: PhantomData })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The value of a cell, unless only its [`object`](Self::object) can stand for it.
    #[inline(always)]
    pub fn scalar(&self, index: usize) -> Option<Scalar> {
        let (bits, spare_bits) = (self.bits(index), 64 - 8 * self.cell_bytes);
        match self.kind {
            Kind::Signed => Some(Scalar::Whole((bits << spare_bits) as i64 >> spare_bits)),
            Kind::Unsigned => bits.try_into().ok().map(Scalar::Whole),
            Kind::Bool => Some(Scalar::Whole((bits != 0).into())),
            Kind::Float if spare_bits == 0 => Scalar::from_float(f64::from_bits(bits)),
            Kind::Float => Scalar::from_float(f32::from_bits(bits as u32).into()),
            // In a NumPy array, a zero is the empty string.
            Kind::Letter => char::from_u32(bits as u32).filter(|_| bits != 0).map(Scalar::Letter),
        }
    }

    /// A cell as Python's own indexing gives it.
    #[cold]
    pub fn object(&self, index: usize) -> PyResult<Bound<'py, PyAny>> {
        match self.row {
            Some(row) => self.owner.get_item((row, index)),
            None => self.owner.get_item(index),
        }
    }

    /// How many cells in a row, from `first` on and at most `most`, have the very same bytes.
    #[inline]
    pub fn repeats(&self, first: usize, most: usize) -> usize {
        let (bits, most) = (self.bits(first), most.min(self.len - first));
        if self.stride != self.cell_bytes as isize {
            return (first..first + most).take_while(|&index| self.bits(index) == bits).count();
        }
        // SAFETY: these cells are adjacent and within bounds, and no Python code runs meanwhile.
        let bytes = unsafe {
            let start = self.start.add(first * self.cell_bytes);
            std::slice::from_raw_parts(start, most * self.cell_bytes)
        };
        1 + (periodic_len(bytes, self.cell_bytes) >> self.cell_bytes.ilog2())
    }

    #[inline(always)]
    fn bits(&self, index: usize) -> u64 {
        assert!(index < self.len);
        // SAFETY: the cell is within bounds, and its owner's memory stays put while it is borrowed.
        unsafe {
            let cell = self.start.offset(index as isize * self.stride);
            match self.cell_bytes {
                8 => cell.cast::<u64>().read_unaligned(),
                4 => cell.cast::<u32>().read_unaligned().into(),
                2 => cell.cast::<u16>().read_unaligned().into(),
                _ => cell.read().into(),
            }
        }
    }
}

/// How many `bytes` after the first `period` go on repeating those. It compares whole words.
#[inline]
pub fn periodic_len(bytes: &[u8], period: usize) -> usize {
    fn equal_in_blocks<const LEN: usize>(ours: &[u8], theirs: &[u8]) -> usize {
        let blocks = ours.as_chunks::<LEN>().0.iter().zip(theirs.as_chunks::<LEN>().0);
        LEN * blocks.take_while(|(ours, theirs)| ours == theirs).count()
    }

    let mut len = equal_in_blocks::<32>(bytes, &bytes[period..]);
    len += equal_in_blocks::<8>(&bytes[len..], &bytes[period + len..]);
    len + equal_in_blocks::<1>(&bytes[len..], &bytes[period + len..])
}
