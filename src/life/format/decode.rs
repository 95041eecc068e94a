//! From bytes to text: gzip and byte-order marks. No encoding is guessed.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use flate2::read::MultiGzDecoder;

use super::limits::{self, MAX_BYTES, MAX_NON_UTF8_BYTES};
use crate::error::{Error, Result};

const GZIP: &[u8] = b"\x1f\x8b";
/// Browsers sometimes gzip a file that is gzipped already.
const MAX_GZIP_LAYERS: usize = 2;

/// What a file holds once it is unpacked.
pub(super) enum Content<'a> {
    Text(String),
    /// More bytes than are ever held as text.
    Long(Box<dyn BufRead + 'a>),
}

/// Reads all of `input` as text, and unpacks it if it is gzipped. Binary and overlong input is refused.
pub fn text_of(mut input: impl Read) -> Result<String> {
    match content_of(&mut input)? {
        Content::Text(text) => Ok(text),
        Content::Long(_) => Err(limits::too_long()),
    }
}

pub(super) fn content_of(input: &mut dyn Read) -> Result<Content<'_>> {
    let mut input: Box<dyn Read> = Box::new(input);
    for _ in 0..MAX_GZIP_LAYERS {
        let mut start = Vec::new();
        input.by_ref().take(GZIP.len() as u64).read_to_end(&mut start)?;
        let is_packed = start == GZIP;
        let whole = Cursor::new(start).chain(input);
        input = if is_packed { Box::new(Unpacker(MultiGzDecoder::new(whole))) } else { Box::new(whole) };
    }
    let mut bytes = Vec::new();
    input.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Ok(Content::Long(Box::new(BufReader::with_capacity(
            1 << 16,
            Cursor::new(bytes).chain(input),
        ))));
    }
    decode(bytes).map(Content::Text)
}

/// Text is UTF-8 unless a byte-order mark says that it is UTF-16. What is not valid becomes U+FFFD.
fn decode(bytes: Vec<u8>) -> Result<String> {
    let to_unit = match bytes[..] {
        // UTF-32 starts with the mark of UTF-16.
        [0xff, 0xfe, 0, 0, ..] => return decode_utf8(bytes),
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return decode_utf8(bytes),
    };
    check_convertible(&bytes)?;
    let units: Vec<u16> = bytes[2..].chunks_exact(2).map(|pair| to_unit([pair[0], pair[1]])).collect();
    Ok(String::from_utf16_lossy(&units))
}

fn decode_utf8(bytes: Vec<u8>) -> Result<String> {
    refuse_binary(&bytes)?;
    String::from_utf8(bytes).or_else(|error| {
        check_convertible(error.as_bytes())?;
        Ok(String::from_utf8_lossy(error.as_bytes()).into_owned())
    })
}

fn check_convertible(bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_NON_UTF8_BYTES {
        return Err(Error::pattern("too large: a file that is not UTF-8 may have up to 64 MiB"));
    }
    Ok(())
}

/// Unpacks gzip, and puts its faults in plain words.
struct Unpacker<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other(Error::pattern("the gzip data ends early")),
            ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                io::Error::other(Error::pattern(format!("the gzip data is damaged: {error}")))
            }
            _ => error,
        })
    }
}

fn refuse_binary(bytes: &[u8]) -> Result<()> {
    // Half of each ASCII character is zero in UTF-16.
    if let [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] = bytes {
        return Err(Error::pattern("this looks like UTF-16 without a byte-order mark; save it as UTF-8"));
    }
    let starts = |signatures: &[&[u8]]| signatures.iter().any(|signature| bytes.starts_with(signature));
    let what = if starts(&[b"\x89PNG", b"GIF8", b"\xff\xd8\xff"]) {
        "an image (a binary file)"
    } else if starts(&[b"PK\x03\x04"]) {
        "a zip archive (unpack it first)"
    } else if starts(&[b"%PDF", b"{\\rtf"]) {
        "a formatted document (save it as plain text)"
    } else if bytes.iter().take(4096).rev().skip_while(|&&byte| byte == 0).any(|&byte| byte == 0)
        || starts(&[b"\0"])
    {
        "a binary file"
    } else {
        return Ok(());
    };
    Err(Error::pattern(format!("this is {what}, not a pattern")))
}
