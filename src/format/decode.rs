//! From bytes to text: gzip, byte-order marks and encodings.

use std::io::{ErrorKind, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::limits::{MAX_BYTES, MAX_NON_UTF8_BYTES};
use crate::error::{Error, Result};

const GZIP: &[u8] = b"\x1f\x8b";
/// Browsers sometimes gzip a file that is gzipped already.
const MAX_GZIP_LAYERS: usize = 2;

pub(crate) fn text_of(input: impl Read) -> Result<String> {
    let mut bytes = read_limited(input, "the file is")?;
    for _ in 0..MAX_GZIP_LAYERS {
        if bytes.starts_with(GZIP) {
            bytes =
                read_limited(MultiGzDecoder::new(&bytes[..]), "the unpacked file is").map_err(blame_gzip)?;
        }
    }
    let utf16 = utf16_encoding(&bytes);
    if utf16.is_none() {
        refuse_binary(&bytes)?;
        bytes = match String::from_utf8(bytes) {
            Ok(text) => return Ok(text),
            Err(error) => error.into_bytes(),
        };
    }
    if bytes.len() > MAX_NON_UTF8_BYTES {
        return Err(Error::pattern("too large: a file that is not UTF-8 may have up to 64 MiB"));
    }
    Ok(match utf16 {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        // Comments get pasted together from many sources, so only the stray bytes are taken as Windows text.
        None => bytes.utf8_chunks().fold(String::new(), |text, chunk| {
            text + chunk.valid() + &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0
        }),
    })
}

fn read_limited(input: impl Read, subject: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::pattern(format!("too large: {subject} over 256 MiB")));
    }
    Ok(bytes)
}

fn blame_gzip(error: Error) -> Error {
    match error {
        Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
            Error::pattern("the gzip data ends early")
        }
        Error::Io(error) if error.kind() != ErrorKind::OutOfMemory => {
            Error::pattern(format!("the gzip data is damaged: {error}"))
        }
        other => other,
    }
}

/// Without a byte-order mark, UTF-16 shows in the zero half of each ASCII character.
fn utf16_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] => None,
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn refuse_binary(bytes: &[u8]) -> Result<()> {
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
