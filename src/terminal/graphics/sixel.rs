//! Sixel: bands of six rows, each painted once for every colour in it, with a character for each column.

use std::io::Write;

use super::UsedColours;
use crate::paint::Raster;

/// The character for a column with no pixel.
const BLANK: u8 = b'?';

pub(super) fn encode(raster: &Raster, colours: &UsedColours, bytes: &mut Vec<u8>) {
    let width = raster.size.width as usize;
    // The 1 leaves alone what is not painted, so nothing is cleared first and nothing flickers.
    write!(bytes, "\x1bP0;1q\"1;1;{width};{}", raster.size.height).ok();
    for (place, rgb) in colours.rgb.iter().enumerate() {
        let [red, green, blue] = rgb.map(|part| (u32::from(part) * 100 + 127) / 255);
        write!(bytes, "#{place};2;{red};{green};{blue}").ok();
    }
    let ground = commonest(raster, colours);
    let (mut columns, mut rows) = (vec![0; width], Vec::<(&[u8], u8)>::new());
    for (index, band) in raster.pixels.chunks(6 * width).enumerate() {
        // Rows that are equal are handled as one, with a bit for each.
        rows.clear();
        for (bit, row) in band.chunks(width).enumerate() {
            match rows.last_mut().filter(|(last, _)| *last == row) {
                Some((_, bits)) => *bits |= 1 << bit,
                None => rows.push((row, 1 << bit)),
            }
        }
        // The commonest colour is laid under all the others as a single run.
        write!(bytes, "{}#{ground}", if index == 0 { "" } else { "-" }).ok();
        push_run(rows.iter().map(|(_, bits)| bits).sum(), width, bytes);
        for place in (0..colours.rgb.len()).filter(|&place| place != ground) {
            columns.fill(0);
            for &number in colours
                .numbers
                .iter()
                .filter(|&&number| usize::from(colours.places[usize::from(number)]) == place)
            {
                for &(row, bits) in &rows {
                    columns
                        .iter_mut()
                        .zip(row)
                        .for_each(|(column, &pixel)| *column |= if pixel == number { bits } else { 0 });
                }
            }
            push_colour(place, &columns, bytes);
        }
    }
    bytes.extend(b"\x1b\\");
}

/// Going by a sample.
fn commonest(raster: &Raster, colours: &UsedColours) -> usize {
    let mut counts = [0_u32; 256];
    raster
        .pixels
        .iter()
        .step_by(509)
        .for_each(|&number| counts[usize::from(colours.places[usize::from(number)])] += 1);
    (0..colours.rgb.len()).max_by_key(|&place| counts[place]).unwrap_or(0)
}

/// Nothing if the colour is not in the band.
fn push_colour(place: usize, mut columns: &[u8], bytes: &mut Vec<u8>) {
    let mut is_started = false;
    while let [first, ..] = *columns {
        let length = run_length(columns);
        columns = &columns[length..];
        if first == 0 && columns.is_empty() {
            break;
        }
        if !std::mem::replace(&mut is_started, true) {
            bytes.extend(b"$#");
            bytes.extend(itoa::Buffer::new().format(place).as_bytes());
        }
        push_run(first, length, bytes);
    }
}

/// How many of `columns` equal the first, found eight at a time.
#[inline]
fn run_length(columns: &[u8]) -> usize {
    let ((words, rest), same) = (columns.as_chunks::<8>(), u64::from_le_bytes([columns[0]; 8]));
    let mut differences = words.iter().map(|&word| u64::from_le_bytes(word) ^ same).enumerate();
    match differences.find(|&(_, difference)| difference != 0) {
        Some((index, difference)) => 8 * index + difference.trailing_zeros() as usize / 8,
        None => 8 * words.len() + rest.iter().take_while(|&&column| column == columns[0]).count(),
    }
}

#[inline]
fn push_run(bits: u8, length: usize, bytes: &mut Vec<u8>) {
    if length > 3 {
        bytes.push(b'!');
        bytes.extend(itoa::Buffer::new().format(length).as_bytes());
        bytes.push(BLANK + bits);
    } else {
        // Without a branch on the length, which in a soup is anyone's guess.
        bytes.extend([BLANK + bits; 3]);
        bytes.truncate(bytes.len() - 3 + length);
    }
}
