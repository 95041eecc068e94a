//! Pictures for tests, made on the spot.

use torus_life::geometry::Point;
use torus_life::pattern::Cells;

pub(crate) type Rgba = [u8; 4];
pub(crate) const BLACK: Rgba = [0, 0, 0, 255];
pub(crate) const WHITE: Rgba = [255; 4];

pub(crate) struct Sample {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgba>,
}

impl Sample {
    pub fn new(width: usize, height: usize, colour_at: impl Fn(usize, usize) -> Rgba) -> Self {
        let pixels = (0..width * height).map(|index| colour_at(index % width, index / width)).collect();
        Self { width, height, pixels }
    }

    /// `cells`, whose box is at the origin, with a margin of one cell and squares of `scale` pixels.
    pub fn of_cells(cells: &Cells, scale: usize, ink: Rgba, ground: Rgba) -> Self {
        let bounds = cells.bounds().unwrap();
        Self::new((bounds.width as usize + 2) * scale, (bounds.height as usize + 2) * scale, |x, y| {
            let cell = Point::new((x / scale) as i64 - 1, (y / scale) as i64 - 1);
            if cells.get(cell) == 0 { ground } else { ink }
        })
    }

    /// Stands for a photograph. It is black at the top left and gets lighter, faster across than down.
    pub fn of_light(width: usize, height: usize) -> Self {
        Self::new(width, height, |x, y| {
            let level = (180 * x / width + 75 * y / height) as u8;
            [level, level.saturating_add((x % 3) as u8), level, 255]
        })
    }

    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
        bytes
    }

    /// It must have no more than 256 colours.
    pub fn gif(&self) -> Vec<u8> {
        let mut colours = self.pixels.clone();
        colours.sort_unstable();
        colours.dedup();
        let number_of = |pixel: &Rgba| u8::try_from(colours.binary_search(pixel).unwrap()).unwrap();
        let numbers: Vec<_> = self.pixels.iter().map(number_of).collect();
        let transparent = colours.iter().find(|colour| colour[3] == 0).map(number_of);
        let palette: Vec<_> = colours.iter().flat_map(|colour| &colour[..3]).copied().collect();

        let (width, height) = (self.width as u16, self.height as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).unwrap();
        encoder.write_frame(&gif::Frame::from_indexed_pixels(width, height, numbers, transparent)).unwrap();
        encoder.into_inner().unwrap()
    }

    pub fn jpeg(&self) -> Vec<u8> {
        self.jpeg_with(|_| {})
    }

    pub fn jpeg_with(&self, set_up: impl FnOnce(&mut jpeg_encoder::Encoder<&mut Vec<u8>>)) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 80);
        set_up(&mut encoder);
        let colours = jpeg_encoder::ColorType::Rgba;
        encoder.encode(self.pixels.as_flattened(), self.width as u16, self.height as u16, colours).unwrap();
        bytes
    }
}
