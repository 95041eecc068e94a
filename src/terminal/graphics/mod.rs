//! Images in the terminal: which parts of them are sent, and in which protocol.

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix reads the terminal's answers"))]
mod capabilities;
mod kitty;
mod known_terminals;
mod patches;
mod sixel;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::sync::Arc;

pub(super) use capabilities::{Answer, Capabilities, END_OF_ANSWERS};
pub(super) use patches::cut_into_patches;

use crate::paint::widgets::Image;
use crate::paint::{Colour, Raster};

/// What the user has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Graphics {
    #[default]
    Auto,
    Always(Protocol),
    Off,
}

impl Graphics {
    pub const NAMED: [(&str, Self); 4] = [
        ("auto", Self::Auto),
        ("kitty", Self::Always(Protocol::Kitty)),
        ("sixel", Self::Always(Protocol::Sixel)),
        ("off", Self::Off),
    ];
}

impl std::str::FromStr for Graphics {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(_, graphics)| graphics).ok_or("graphics is auto, kitty, sixel or off")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Kitty,
    Sixel,
}

/// The images of one frame. No two overlap, and none lies under text.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Patches {
    pub protocol: Option<Protocol>,
    pub images: Vec<Arc<Image>>,
    /// What stands for the terminal's own background, which an image cannot have.
    pub background: [u8; 3],
}

/// Knows which images the terminal has, and sends only those that differ.
#[derive(Default)]
pub(super) struct ImageSender {
    /// The images on the screen, by the numbers under which kitty's protocol has them.
    shown: Vec<Option<Arc<Image>>>,
    protocol: Option<Protocol>,
}

impl ImageSender {
    /// Takes all images off the screen. Sixel ones go when text is written over them.
    pub fn clear(&mut self, bytes: &mut Vec<u8>) {
        self.update(&Patches::default(), bytes);
    }

    /// The number of the image that is shown in the same place, or else the first that is free.
    fn number_for(&mut self, image: &Image) -> usize {
        let is_in_same_place =
            |old: &Option<Arc<Image>>| old.as_ref().is_some_and(|old| old.area == image.area);
        if let Some(number) = self.shown.iter().position(is_in_same_place) {
            return number;
        }
        if let Some(number) = self.shown.iter().position(Option::is_none) {
            return number;
        }
        self.shown.push(None);
        self.shown.len() - 1
    }

    pub fn update(&mut self, now: &Patches, bytes: &mut Vec<u8>) {
        for (number, slot) in self.shown.iter_mut().enumerate() {
            let stays = |old: &Image| {
                self.protocol == now.protocol && now.images.iter().any(|new| new.area == old.area)
            };
            if slot.take_if(|old| !stays(old)).is_some() && self.protocol == Some(Protocol::Kitty) {
                kitty::delete(number, bytes);
            }
        }
        self.protocol = now.protocol;
        for image in &now.images {
            let number = self.number_for(image);
            if self.shown[number].replace(image.clone()).is_some_and(|old| old == *image) {
                continue;
            }
            write!(bytes, "\x1b[{};{}H", image.area.y + 1, image.area.x + 1).ok();
            let colours = UsedColours::of(&image.raster, now.background);
            match now.protocol {
                Some(Protocol::Kitty) => kitty::encode(number, image, &colours, bytes),
                _ => sixel::encode(&image.raster, &colours, bytes),
            }
        }
    }
}

/// The colours that occur in a raster, without repeats.
struct UsedColours {
    rgb: Vec<[u8; 3]>,
    /// For each of the raster's own numbers, the place of its colour.
    places: [u8; 256],
    /// Those of the raster's numbers that occur in its pixels.
    numbers: Vec<u8>,
}

impl UsedColours {
    fn of(raster: &Raster, background: [u8; 3]) -> Self {
        let mut occurs = [false; 256];
        let mut last_row: &[u8] = &[];
        for row in raster.rows() {
            if row != last_row {
                for &number in row {
                    occurs[usize::from(number)] = true;
                }
            }
            last_row = row;
        }
        let mut used = Self { rgb: Vec::new(), places: [0; 256], numbers: Vec::new() };
        for (number, &colour) in raster.colours.iter().enumerate().filter(|&(number, _)| occurs[number]) {
            let rgb = if colour == Colour::Default { background } else { colour.rgb() };
            let place = used.rgb.iter().position(|&known| known == rgb).unwrap_or(used.rgb.len());
            if place == used.rgb.len() {
                used.rgb.push(rgb);
            }
            used.places[number] = place as u8;
            used.numbers.push(number as u8);
        }
        used
    }
}
