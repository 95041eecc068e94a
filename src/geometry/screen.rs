//! Places and shapes in a view.
//!
//! A *dot* is the smallest square that is drawn: one cell at close zooms, and many at far ones. A *character* is
//! one place on a terminal's screen. Only a viewport converts among cells, dots and characters.

use super::shapes::impl_shapes;

macro_rules! unit {
    ($point:ident, $size:ident, $rect:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $point {
            pub x: i64,
            pub y: i64,
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $size {
            pub width: i64,
            pub height: i64,
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $rect {
            pub x: i64,
            pub y: i64,
            pub width: i64,
            pub height: i64,
        }

        impl_shapes!($point, $size, $rect);
    };
}

unit!(DotPoint, DotSize, DotRect);
unit!(CharPoint, CharSize, CharRect);
