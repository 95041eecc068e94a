//! The commands that LifeViewer, the viewer of the forum and of LifeWiki, reads from a pattern's comments.
//!
//! They stay in the comments, so that those which are not understood here are kept too.
//!
//! ```
//! use torus_life::viewer_script::Script;
//! use torus_life::{Pattern, Point};
//!
//! let mut pattern: Pattern = "#C [[ STOP 40 ]]\nx = 3, y = 1\n3o!".parse()?;
//! pattern.notes.add_label(Point::new(1, -3), "A blinker");
//! assert_eq!(pattern.notes.comments[1], r#"[[ LABEL 1 -3 4 "A blinker" ]]"#);
//!
//! let script = Script::of(&pattern.notes);
//! assert_eq!((script.stop, script.labels[0].text.as_str()), (Some(40), "A blinker"));
//! # Ok::<(), torus_life::Error>(())
//! ```

#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use tokens::{Token, quoted, tokens_of};

use crate::geometry::Point;
use crate::pattern::Notes;
use crate::text::printable;

/// The zoom at which a new label has its usual size in LifeViewer. It fades out far from that.
const LABEL_ZOOM: u32 = 4;
/// LifeViewer's steps a second, unless `GPS` says otherwise.
const USUAL_STEPS: f64 = 60.0;
/// No place or count in a script is taken to be larger than this, below which every whole number is exact.
const MAX_NUMBER: f64 = (1_u64 << 53) as f64;
/// After one of these, the view and the speed are those of a later moment.
const WAYPOINTS: [&str; 3] = ["T", "PAUSE", "POI"];
/// The word after one of these is no command, although it may look like one.
const TAKE_A_WORD: [&str; 8] =
    ["COLOR", "COLOUR", "THEME", "LINEAR", "BEZIER", "PASTEMODE", "LABELALIGN", "RLE"];
const ARGUMENTS: [&str; 6] = ["OFF", "FIXED", "ALL", "INITIAL", "EVERY", "DELTA"];
const CHANGE_CELLS: [&str; 4] = ["PASTE", "RANDOMIZE", "RANDOMISE", "KILLGLIDERS"];
/// So many commands that were not followed are named.
const MAX_UNFOLLOWED: usize = 32;

/// Words at a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The cell under its middle, counted from the top left of the pattern's box.
    pub at: Point,
    /// What it says.
    pub text: String,
}

/// What a pattern's comments ask of its viewer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Each `LABEL`.
    pub labels: Vec<Label>,
    /// `ZOOM`, in pixels a cell.
    pub zoom: Option<f64>,
    /// `X` and `Y`: the middle of the view, counted from the middle of the pattern.
    pub centre: Option<Point>,
    /// `GPS` times `STEP`, in generations a second.
    pub speed: Option<u32>,
    /// `STOP`: after how many generations playing pauses.
    pub stop: Option<u64>,
    /// `LOOP`: after how many generations it starts again.
    pub repeat: Option<u64>,
    /// The names of all other commands, each once. Those that change cells come first.
    pub unfollowed: Vec<String>,
}

/// The tokens of one `LABEL` command.
struct LabelTokens<'a>(&'a [Token<'a>]);

impl<'a> LabelTokens<'a> {
    /// `LABEL x y zoom "text"`, perhaps with `FIXED` before the text, at the start of `tokens`.
    fn at_start_of(tokens: &'a [Token<'a>]) -> Option<Self> {
        let [keyword, x, y, zoom, next, ..] = tokens else { return None };
        let is_in_range = |token: &Token| token.number().is_some_and(|number| number.abs() < MAX_NUMBER);
        let length = if next.text == "FIXED" { 6 } else { 5 };
        let is_label = keyword.text == "LABEL"
            && [x, y, zoom].into_iter().all(is_in_range)
            && tokens.get(length - 1)?.text.starts_with('"');
        is_label.then(|| Self(&tokens[..length]))
    }

    fn all_in(tokens: &'a [Token<'a>]) -> impl Iterator<Item = Self> {
        let is_colour = |index: usize| index > 0 && TAKE_A_WORD.contains(&tokens[index - 1].text);
        (0..tokens.len())
            .filter(move |&index| !is_colour(index))
            .filter_map(|index| Self::at_start_of(&tokens[index..]))
    }

    fn place(&self) -> [f64; 2] {
        [&self.0[1], &self.0[2]].map(|token| token.number().unwrap_or_default())
    }

    fn string(&self) -> &Token<'a> {
        &self.0[self.0.len() - 1]
    }

    fn label(&self) -> Label {
        let [x, y] = self.place().map(|number| number.floor() as i64);
        Label { at: Point::new(x, y), text: self.string().string().unwrap_or_default() }
    }
}

impl Script {
    /// Reads the scripts in the comments of `notes`.
    pub fn of(notes: &Notes) -> Self {
        let tokens = tokens_of(&notes.comments);
        let labels = LabelTokens::all_in(&tokens).map(|tokens| tokens.label()).collect();
        let mut script = Self { labels, ..Self::default() };
        let mut steps = None;
        let mut stride = None;
        let mut is_at_start = true;
        for (index, token) in tokens.iter().enumerate() {
            let is_argument = ARGUMENTS.contains(&token.text)
                || (index > 0 && TAKE_A_WORD.contains(&tokens[index - 1].text))
                || !token.text.starts_with(|first: char| first.is_ascii_uppercase())
                || !token.text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
            if is_argument {
                continue;
            }
            let number =
                tokens.get(index + 1).and_then(Token::number).filter(|number| number.abs() < MAX_NUMBER);
            is_at_start &= !WAYPOINTS.contains(&token.text);
            match (token.text, number) {
                ("LABEL", _) if LabelTokens::at_start_of(&tokens[index..]).is_some() => {}
                ("STOP", Some(count @ 1.0..)) => script.stop = Some(count as u64),
                ("LOOP", Some(count @ 1.0..)) => script.repeat = Some(count as u64),
                ("ZOOM" | "Z" | "X" | "Y" | "GPS" | "STEP", Some(_)) if !is_at_start => {}
                // A zoom of -4 stands for a quarter.
                ("ZOOM" | "Z", Some(zoom)) if zoom != 0.0 => {
                    script.zoom = Some(if zoom < 0.0 { -1.0 / zoom } else { zoom })
                }
                ("X", Some(x)) => script.centre.get_or_insert_default().x = x as i64,
                ("Y", Some(y)) => script.centre.get_or_insert_default().y = y as i64,
                ("GPS", Some(1.0..)) => steps = number,
                ("STEP", Some(1.0..)) => stride = number,
                (name, _) => script.note_unfollowed(name),
            }
        }
        if steps.is_some() || stride.is_some() {
            script.speed = Some((steps.unwrap_or(USUAL_STEPS) * stride.unwrap_or(1.0)) as u32);
        }
        script
    }

    fn note_unfollowed(&mut self, name: &str) {
        if self.unfollowed.iter().any(|known| known == name) {
            return;
        }
        if CHANGE_CELLS.contains(&name) {
            self.unfollowed.insert(0, name.into());
        } else if self.unfollowed.len() < MAX_UNFOLLOWED {
            self.unfollowed.push(name.into());
        }
    }

    /// The commands through which the pattern has other cells in LifeViewer than here.
    pub fn changing_cells(&self) -> &[String] {
        let count = self.unfollowed.iter().take_while(|name| CHANGE_CELLS.contains(&name.as_str())).count();
        &self.unfollowed[..count]
    }
}

/// New text for some bytes of the comment with an index.
type Replacement = (usize, Range<usize>, String);

impl Notes {
    /// Adds a label, in a comment of its own. `at` is as in a [`Label`].
    pub fn add_label(&mut self, at: Point, text: &str) {
        self.comments.push(format!(
            "[[ LABEL {} {} {LABEL_ZOOM} {} ]]",
            at.x,
            at.y,
            quoted(&printable(text))
        ));
    }

    /// Changes the text of the label with this `index` in [`Script::labels`]. Empty text removes it.
    pub fn set_label(&mut self, index: usize, text: &str) {
        let tokens = tokens_of(&self.comments);
        let Some(label) = LabelTokens::all_in(&tokens).nth(index) else { return };
        let replaced = |token: &Token, text| (token.line, token.range.clone(), text);
        if !text.is_empty() {
            let replacement = replaced(label.string(), quoted(&printable(text)));
            return self.replace(vec![replacement]);
        }
        let line = label.string().line;
        let replacements = label.0.iter().map(|token| replaced(token, String::new())).collect();
        self.replace(replacements);
        if self.comments[line].split_whitespace().eq(["[[", "]]"]) {
            self.comments.remove(line);
        }
    }

    /// Puts each label where `place` takes its cell.
    pub fn move_labels(&mut self, place: impl Fn(Point) -> Point) {
        let tokens = tokens_of(&self.comments);
        let mut replacements = Vec::new();
        for label in LabelTokens::all_in(&tokens) {
            let from = label.label().at;
            let to = place(from);
            if to != from {
                for ((token, old), cell) in label.0[1..].iter().zip(label.place()).zip([to.x, to.y]) {
                    let new = cell as f64 + (old - old.floor());
                    replacements.push((token.line, token.range.clone(), new.to_string()));
                }
            }
        }
        self.replace(replacements);
    }

    /// The `replacements` must be in the order of the text.
    fn replace(&mut self, replacements: Vec<Replacement>) {
        for in_one_line in replacements.chunk_by(|a, b| a.0 == b.0) {
            let comment = &mut self.comments[in_one_line[0].0];
            let mut changed = String::new();
            let mut end = 0;
            for (_, range, text) in in_one_line {
                changed += &comment[end..range.start];
                changed += text;
                end = range.end;
            }
            *comment = changed + &comment[end..];
        }
    }
}
