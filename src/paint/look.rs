//! How much of each cell's past the colours tell.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Look {
    Plain,
    Age,
    #[default]
    Trails,
}

impl Look {
    pub const NAMED: [(&str, Self); 3] =
        [("plain", Self::Plain), ("age", Self::Age), ("trails", Self::Trails)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Plain => "every live cell has the same colour",
            Self::Age => "cells change colour as they grow old",
            Self::Trails => "colour shows age, and the dead leave a faint trail",
        }
    }

    pub fn next(self) -> Self {
        Self::NAMED[(self as usize + 1) % Self::NAMED.len()].1
    }
}

impl FromStr for Look {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(_, look)| look).ok_or("the looks are plain, age and trails")
    }
}
