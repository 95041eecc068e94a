//! A picture that has been read, on its way to the feature that turns it into cells.

use std::sync::Arc;

use crate::picture::{Picture, Threshold};

#[derive(Clone)]
pub(crate) struct PictureOffer {
    pub picture: Arc<Picture>,
    pub is_inverted: bool,
    pub threshold: Threshold,
    /// Whether it is the PATTERN argument, the only one for which `--rule` and `--at` hold.
    pub is_argument: bool,
}

impl From<Picture> for PictureOffer {
    fn from(picture: Picture) -> Self {
        Self {
            picture: Arc::new(picture),
            is_inverted: false,
            threshold: Threshold::default(),
            is_argument: false,
        }
    }
}
