//! Places and shapes on a terminal. A *character* is one place on its screen, and is so many *pixels* large.

use ratatui::layout::Rect;

torus_life::define_unit!("characters", pub(crate) CharPoint, CharSize, CharRect);
torus_life::define_unit!("pixels", pub(crate) PixelPoint, PixelSize, PixelRect);

/// Where the mouse is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub character: CharPoint,
    /// The offset from the top left of the character under the mouse, if the terminal reports pixels.
    pub offset: PixelPoint,
}

impl Pointer {
    /// The nearest place in `area`.
    pub fn within(self, area: CharRect) -> Self {
        Self { character: area.nearest(self.character), ..self }
    }
}

impl From<CharPoint> for Pointer {
    fn from(character: CharPoint) -> Self {
        Self { character, offset: PixelPoint::ORIGIN }
    }
}

impl CharRect {
    pub fn pixels(self, character: PixelSize) -> PixelRect {
        let PixelSize { width, height } = character;
        PixelRect {
            x: self.x * width,
            y: self.y * height,
            width: self.width * width,
            height: self.height * height,
        }
    }
}

impl From<Rect> for CharRect {
    fn from(area: Rect) -> Self {
        Self { x: area.x.into(), y: area.y.into(), width: area.width.into(), height: area.height.into() }
    }
}

/// Leaves out what lies above or to the left of the screen.
impl From<CharRect> for Rect {
    fn from(area: CharRect) -> Self {
        let clamp = |coordinate: i64| coordinate.clamp(0, u16::MAX.into()) as u16;
        let (x, y) = (clamp(area.x), clamp(area.y));
        Self::new(x, y, clamp(area.right()).saturating_sub(x), clamp(area.bottom()).saturating_sub(y))
    }
}

impl std::fmt::Display for PixelSize {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
