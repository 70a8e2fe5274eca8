//! A record's bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector is slow, and this much text leaves it in no doubt.
const BYTES_TO_DETECT: usize = 1 << 18;

/// The encoding that has this name on the web or in Python.
pub fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let name = name.trim().to_lowercase().replace('_', "-");
    let label = match &*name {
        "cp932" => "windows-31j",
        "cp936" => "gbk",
        "cp949" => "windows-949",
        "cp950" => "big5",
        "latin-1" => "latin1",
        "utf-8-sig" => "utf-8",
        "utf-16-le" => "utf-16le",
        "utf-16-be" => "utf-16be",
        label => label,
    };
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// The text, with `\n` ending its lines. It is an error if it is not in the `stated` encoding.
pub fn decode(bytes: &[u8], stated: Option<&'static Encoding>) -> Result<String, String> {
    // Without their NULs, UTF-32 and unmarked UTF-16 keep all the ASCII that a record needs.
    let start =
        if stated.is_none() { bytes.iter().take_while(|&&byte| byte == 0).count() } else { 0 };
    let bytes = &bytes[start..];
    let utf8 = || str::from_utf8(bytes).is_ok().then_some(UTF_8);
    let encoding =
        stated.or_else(utf8).or_else(|| declared(bytes)).unwrap_or_else(|| detected(bytes));
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed && stated.is_some() {
        return Err(format!("the text is not {}, which encoding= names", used.name()));
    }
    Ok(text
        .trim_start_matches('\u{feff}')
        .replace('\0', "")
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

/// The legacy encoding in an SGF `CA` property.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_property =
        |word: &[u8]| !word[0].is_ascii_uppercase() && word[1..].eq_ignore_ascii_case(b"CA[");
    let value = &bytes[bytes.windows(4).position(is_property)? + 4..];
    let name = str::from_utf8(value.split(|&byte| byte == b']').next()?).ok()?;
    encoding_named(name).filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible())
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + BYTES_TO_DETECT);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}
