//! Reads the values of flags, and says how each is written.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use torus_life::engine::MAX_GENERATION;
use torus_life::geometry::{Point, Rect, Size};
use torus_life::soup_search::MAX_INDEX;
use torus_life::text::parse_count;

pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| PossibleValue::new(name))).try_map(move |given| {
        choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&given))
            .map(|&(_, value)| value)
            .ok_or("no such choice")
    })
}

pub(super) fn generations(text: &str) -> Result<u64, &'static str> {
    match parse_count(text) {
        Some(count @ ..=MAX_GENERATION) => Ok(count),
        Some(_) => Err("generations are counted only up to 2^63 - 1"),
        None => Err("generations are a whole number from 0, such as 100, 1e9 or 2^30"),
    }
}

pub(super) fn soups(text: &str) -> Result<u64, &'static str> {
    parse_count(text)
        .filter(|&count| count <= MAX_INDEX)
        .ok_or("soups are counted in whole numbers up to 2^53, such as 1000 or 1e6")
}

pub(super) fn step(text: &str) -> Result<u64, &'static str> {
    parse_count(text).filter(|&count| count > 0).ok_or("a step is a whole number from 1, such as 4 or 2^10")
}

pub(super) fn memory(text: &str) -> Result<usize, &'static str> {
    const HINT: &str = "an amount of memory is written like 500M or 4G";
    let bytes = parse_size::Config::new().with_binary().parse_size(text).map_err(|_| HINT)?;
    // A small number without a unit was hardly meant as bytes.
    let has_unit = text.ends_with(char::is_alphabetic);
    let min_bytes = if has_unit { 1 } else { 1 << 16 };
    if bytes < min_bytes {
        return Err(HINT);
    }
    bytes.try_into().map_err(|_| HINT)
}

pub(super) fn size(text: &str) -> Result<Size, &'static str> {
    Size::parse(text).ok_or("a size is written like 200x100, or as one number for a square")
}

pub(super) fn point(text: &str) -> Result<Point, &'static str> {
    const HINT: &str = "a place is written like 10,20";
    let (x, y) = text.split_once(',').ok_or(HINT)?;
    let coordinate = |text: &str| text.trim().parse().map_err(|_| HINT);
    let point = Point::new(coordinate(x)?, coordinate(y)?);
    if point.is_in_range() { Ok(point) } else { Err(HINT) }
}

pub(super) fn density(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|density| (0.0..=1.0).contains(density))
        .ok_or("a density is a number from 0 to 1, such as 0.3")
}

pub(super) fn region(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<i64>> =
        text.split([',', 'x', 'X']).map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height])
            if width.min(height) > 0
                && Point::new(x, y).is_in_range()
                && Point::new(width, height).is_in_range() =>
        {
            Ok(Rect { x, y, width, height })
        }
        _ => Err("a region is its top-left cell and its size, like -10,0,80x60"),
    }
}

pub(super) fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite())
        .ok_or("an effort is a number of seconds above 0, such as 5 or 0.5")
}
