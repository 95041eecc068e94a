//! The symmetries that a soup can have, under Catagolue's names.

use std::ops::Range;

use super::{Rect, Size, Transform};

/// A set of turns and flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Group {
    #[default]
    None,
    HalfTurn,
    QuarterTurn,
    Mirror,
    Diagonal,
    BothMirrors,
    BothDiagonals,
    All,
}

/// Where the centre lies along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Centre {
    #[default]
    Anywhere,
    OnCell,
    Between,
}

/// The mirror images and turns that leave a soup as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(Group, Centre, Centre);

impl Symmetry {
    /// No symmetry at all, which apgsearch calls `C1`.
    pub const NONE: Self = Self(Group::None, Centre::Anywhere, Centre::Anywhere);

    /// Each symmetry with apgsearch's name for it.
    pub const NAMED: [(&str, Self); 16] = {
        use Centre::{Anywhere, Between, OnCell};
        [
            ("C1", Self::NONE),
            ("C2_1", Self(Group::HalfTurn, OnCell, OnCell)),
            ("C2_2", Self(Group::HalfTurn, Between, OnCell)),
            ("C2_4", Self(Group::HalfTurn, Between, Between)),
            ("C4_1", Self(Group::QuarterTurn, OnCell, OnCell)),
            ("C4_4", Self(Group::QuarterTurn, Between, Between)),
            ("D2_+1", Self(Group::Mirror, Anywhere, OnCell)),
            ("D2_+2", Self(Group::Mirror, Anywhere, Between)),
            ("D2_x", Self(Group::Diagonal, Anywhere, Anywhere)),
            ("D4_+1", Self(Group::BothMirrors, OnCell, OnCell)),
            ("D4_+2", Self(Group::BothMirrors, Between, OnCell)),
            ("D4_+4", Self(Group::BothMirrors, Between, Between)),
            ("D4_x1", Self(Group::BothDiagonals, OnCell, OnCell)),
            ("D4_x4", Self(Group::BothDiagonals, Between, Between)),
            ("D8_1", Self(Group::All, OnCell, OnCell)),
            ("D8_4", Self(Group::All, Between, Between)),
        ]
    };

    /// The symmetry with one of apgsearch's names, such as `D8_1`.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|&(known, _)| known == name).map(|(_, symmetry)| symmetry)
    }

    /// The symmetry of cells in a box of this `size`, which just these `transforms` leave as they are.
    pub(crate) fn of(transforms: &[Transform], size: Size) -> Self {
        let has = |transform| transforms.contains(&transform);
        let centre = |length: i64| if length % 2 == 1 { Centre::OnCell } else { Centre::Between };
        let has_mirror = has(Transform::LEFT_RIGHT) || has(Transform::TOP_BOTTOM);
        let has_diagonal = has(Transform::DIAGONAL) || has(Transform::ANTIDIAGONAL);
        let group = match (has(Transform::HALF_TURN), has_mirror, has_diagonal) {
            (_, true, true) => Group::All,
            (true, true, false) => Group::BothMirrors,
            (true, false, true) => Group::BothDiagonals,
            (true, false, false) if has(Transform::CLOCKWISE) => Group::QuarterTurn,
            (true, false, false) => Group::HalfTurn,
            (false, true, false) => {
                let across = if has(Transform::LEFT_RIGHT) { size.width } else { size.height };
                return Self(Group::Mirror, Centre::Anywhere, centre(across));
            }
            (false, false, true) => return Self(Group::Diagonal, Centre::Anywhere, Centre::Anywhere),
            (false, false, false) => return Self::NONE,
        };
        // The names do not tell the two axes apart.
        if size.width % 2 == size.height % 2 {
            Self(group, centre(size.width), centre(size.height))
        } else {
            Self(group, Centre::Between, Centre::OnCell)
        }
    }

    /// apgsearch's name for it.
    pub fn name(self) -> &'static str {
        Self::NAMED.into_iter().find(|&(_, known)| known == self).map_or("", |(name, _)| name)
    }

    /// Whether it exchanges rows and columns, so that only a square world keeps it.
    pub fn needs_square(self) -> bool {
        matches!(self.0, Group::QuarterTurn | Group::Diagonal | Group::BothDiagonals | Group::All)
    }

    /// The transforms that leave a soup as it is, apart from the identity.
    pub(crate) fn transforms(self) -> impl Iterator<Item = Transform> {
        let transforms: &[Transform] = match self.0 {
            Group::None => &[],
            Group::HalfTurn => &[Transform::HALF_TURN],
            Group::QuarterTurn => &[Transform::CLOCKWISE, Transform::HALF_TURN, Transform::ANTICLOCKWISE],
            Group::Mirror => &[Transform::TOP_BOTTOM],
            Group::Diagonal => &[Transform::DIAGONAL],
            Group::BothMirrors => &[Transform::HALF_TURN, Transform::LEFT_RIGHT, Transform::TOP_BOTTOM],
            Group::BothDiagonals => &[Transform::HALF_TURN, Transform::DIAGONAL, Transform::ANTIDIAGONAL],
            Group::All => &Transform::ALL[1..],
        };
        transforms.iter().copied()
    }

    /// The largest part of `area` that can have this symmetry.
    pub(crate) fn area_within(self, area: Rect) -> Rect {
        let side = area.width.min(area.height);
        let size = if self.needs_square() { Size::new(side, side) } else { area.size() };
        let length = |room: i64, centre| match centre {
            Centre::Anywhere => room,
            Centre::OnCell => room - (room + 1) % 2,
            Centre::Between => room - room % 2,
        };
        area.centred(Size::new(length(size.width, self.1), length(size.height, self.2)))
    }

    /// The columns of row `y` that are free to choose in a soup of `size`. All other cells are their images.
    pub(crate) fn free_columns(self, size: Size, y: i64) -> Range<i64> {
        let width = size.width;
        let left_half = (width + 1) / 2;
        // The second value says whether the row is above, on or below the middle.
        match (self.0, (2 * y + 1).cmp(&size.height)) {
            (Group::None, _) => 0..width,
            (Group::Diagonal, _) => y..width,
            (_, std::cmp::Ordering::Greater) => 0..0,
            (Group::HalfTurn, std::cmp::Ordering::Less) | (Group::Mirror, _) => 0..width,
            (Group::QuarterTurn, std::cmp::Ordering::Less) => 0..width / 2,
            (Group::HalfTurn | Group::QuarterTurn | Group::BothMirrors, _) => 0..left_half,
            (Group::BothDiagonals, _) => y..width - y,
            (Group::All, _) => y..left_half,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::geometry::Point;

    #[test]
    fn every_cell_is_the_image_of_exactly_one_free_cell() {
        for (name, symmetry) in Symmetry::NAMED {
            for room in [Size::new(9, 6), Size::new(8, 7), Size::new(1, 1)] {
                let area = Rect::of_size(symmetry.area_within(Rect::of_size(room)).size());
                let is_free = |cell: &Point| symmetry.free_columns(area.size(), cell.y).contains(&cell.x);
                for cell in area.points() {
                    let images = symmetry
                        .transforms()
                        .map(|turn| turn.apply(cell) - turn.apply_to_rect(area).corner());
                    let free: HashSet<_> = images.chain([cell]).filter(is_free).collect();
                    assert_eq!(free.len(), 1, "{name} in {room} at {cell:?}");
                }
            }
        }
    }
}
