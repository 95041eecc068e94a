//! Places and shapes, with a set of types for each unit: cells, dots, characters and pixels. `x` grows rightwards and `y`
//! downwards.

mod cells;
mod edges;
mod screen;
mod shapes;
mod symmetry;
mod transform;

pub(crate) use cells::MAX_COORDINATE;
pub use cells::{Point, Rect, Size};
pub use edges::Edges;
pub(crate) use screen::{
    CharPoint, CharRect, CharSize, DotPoint, DotRect, DotSize, PixelPoint, PixelRect, PixelSize, Pointer,
};
pub(crate) use symmetry::Symmetry;
pub(crate) use transform::Transform;
