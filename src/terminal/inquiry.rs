//! Finding out what the terminal can show, in two rounds.
//!
//! Some terminals print a question that they do not know. So the first round only has those that all of them take, and
//! the second is left out for a terminal that claims to be no more than a VT100. Answers count however late they are.

use super::graphics::{Capabilities, END_OF_ANSWERS};

/// What the terminal may be asked. One with few colours or no Unicode might print any question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Questions {
    None,
    Background,
    /// About images too, if it seems able to take that.
    Likely,
    /// The user has said that it shows images.
    All,
}

/// The round whose answers are awaited.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Inquiry {
    Basics {
        may_go_on: bool,
    },
    Graphics,
    #[default]
    Over,
}

impl Inquiry {
    /// The first round, and its questions.
    pub fn begin(questions: Questions) -> (Self, String) {
        match questions {
            // Only on Unix is input decoded here, and elsewhere the answers would be taken for keys.
            _ if cfg!(not(unix)) => (Self::Over, String::new()),
            Questions::None => (Self::Over, String::new()),
            Questions::Background | Questions::Likely => {
                let may_go_on = questions == Questions::Likely;
                (Self::Basics { may_go_on }, [Capabilities::ASK_BACKGROUND, END_OF_ANSWERS].concat())
            }
            Questions::All => (Self::Graphics, [Capabilities::ASK_BACKGROUND, &about_graphics()].concat()),
        }
    }

    /// Ends a round, and returns the questions of the next if there is one.
    pub fn end_round(&mut self, is_basic: bool) -> Option<String> {
        if *self == (Self::Basics { may_go_on: true }) && !is_basic {
            *self = Self::Graphics;
            return Some(about_graphics());
        }
        *self = Self::Over;
        None
    }
}

fn about_graphics() -> String {
    [Capabilities::ASK_GRAPHICS, Capabilities::ASK_CHARACTER_SIZE, END_OF_ANSWERS].concat()
}
