//! Reads the text of a `@TABLE`.

use rustc_hash::FxHashMap;

use super::symmetry::{ROW, Symmetry, ring_of};
use super::table::{Input, Output, SetId, Transition, TransitionTable};
use super::{read_state_count, split_comment};
use crate::error::{Error, Result};
use crate::lines::{Line, is_blank};
use crate::rule::{Neighbourhood, State};
use crate::sort::sort_by;
use crate::text::excerpt;

/// The limit on transitions times the orders that their symmetry gives each.
const MAX_ROWS: usize = 1 << 18;
const MAX_VARIABLES: usize = 1 << 14;
/// The states that all declarations list, counting those that they take from other variables.
const MAX_DECLARED_STATES: usize = 1 << 23;

#[derive(Default)]
struct Reader<'a> {
    states: Option<u16>,
    neighbourhood: Option<(Neighbourhood, &'static [usize])>,
    symmetry: Option<Symmetry>,
    /// The sets of states. The first ones hold a single state each, and the variables follow.
    sets: Vec<Vec<State>>,
    declared_states: usize,
    variables: FxHashMap<&'a str, SetId>,
    lines: Vec<Transition>,
}

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<TransitionTable> {
    let mut reader = Reader::default();
    for line in lines {
        line.check(reader.read_line(&line))?;
    }
    let states = reader.states.ok_or_else(no_header)?;
    let (neighbourhood, _) = reader.neighbourhood.ok_or_else(no_header)?;
    let symmetry = reader.symmetry.ok_or_else(no_header)?;
    Ok(TransitionTable::new(states, neighbourhood, symmetry, reader.sets, reader.lines))
}

fn no_header() -> Error {
    Error::pattern("a table starts with n_states:, neighborhood: and symmetries:")
}

fn changed(key: &str) -> Error {
    Error::pattern(format!("'{key}:' comes a second time, with another value"))
}

fn check_rows(transitions: usize, symmetry: &Symmetry) -> Result<()> {
    if transitions * symmetry.rows_per_line() > MAX_ROWS {
        return Err(Error::pattern("too large: with its turns and flips, a table may have 2^18 transitions"));
    }
    Ok(())
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_blank(c) || c == ',').filter(|word| !word.is_empty())
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: &Line<'a>) -> Result<()> {
        let (text, comment) = split_comment(line);
        if text.is_empty() {
            Ok(())
        } else if let Some(declaration) = text.strip_prefix("var")
            && declaration.starts_with(is_blank)
        {
            self.declare(declaration)
        } else if let Some((key, value)) = text.split_once(':')
            && key.starts_with(['n', 's'])
            && !key.contains(',')
        {
            self.set(key.trim(), value.trim())
        } else {
            self.add_transition(text, comment)
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let unknown =
            |choices: &str| Error::pattern(format!("{key} is one of {choices}; not '{}'", excerpt(value)));
        match key {
            "n_states" => {
                let states = read_state_count(value)?;
                match self.states.replace(states) {
                    None => self.sets = (0..states).map(|state| vec![state as State]).collect(),
                    Some(earlier) if earlier != states => return Err(changed(key)),
                    Some(_) => {}
                }
            }
            "neighborhood" | "neighbourhood" => {
                let with_ring = |shape| (shape, ring_of(shape));
                let neighbourhood = match value.to_ascii_lowercase().as_str() {
                    "moore" => with_ring(Neighbourhood::Moore),
                    "vonneumann" => with_ring(Neighbourhood::VonNeumann),
                    "hexagonal" => with_ring(Neighbourhood::Hexagonal),
                    "onedimensional" => (Neighbourhood::VonNeumann, ROW),
                    _ => return Err(unknown("Moore, vonNeumann, hexagonal, oneDimensional")),
                };
                if self.neighbourhood.replace(neighbourhood).is_some_and(|earlier| earlier != neighbourhood) {
                    return Err(changed(key));
                }
            }
            // As in Golly, the last of these holds for the whole table, the lines above it included.
            "symmetries" => {
                let (_, ring) = self.neighbourhood.ok_or_else(no_header)?;
                let symmetry = Symmetry::named(value, ring).map_err(|choices| unknown(&choices))?;
                check_rows(self.lines.len(), &symmetry)?;
                self.symmetry = Some(symmetry);
            }
            _ => return Err(Error::pattern(format!("'{}:' is unknown", excerpt(key)))),
        }
        Ok(())
    }

    /// The set that a variable or a state stands for. A variable hides a number of the same name.
    /// As in Golly, a stray bracket or semicolon may follow a number.
    fn set_of(&self, word: &str) -> Result<SetId> {
        let states = self.states.ok_or_else(no_header)?;
        let digits = word.trim_end_matches([']', ')', '}', ';']);
        let state = || digits.parse::<u16>().ok().filter(|&state| state < states).map(SetId::from);
        self.variables.get(word).copied().or_else(state).ok_or_else(|| {
            Error::pattern(format!("'{}' is neither a variable nor a state below {states}", excerpt(word)))
        })
    }

    fn declare(&mut self, text: &'a str) -> Result<()> {
        let mut words = text.split(['=', '{', '}']).flat_map(words_of);
        let name = words.next();
        let mut set = Vec::new();
        let mut is_in_set = [false; 256];
        for mut word in words {
            // Any kind of bracket may stand for a brace, unless it is part of a variable's name.
            if !self.variables.contains_key(word) {
                word = word.trim_matches(['[', ']', '(', ')', ';']);
            }
            if word.is_empty() {
                continue;
            }
            let added = &self.sets[self.set_of(word)? as usize];
            for &state in added {
                if !is_in_set[usize::from(state)] {
                    is_in_set[usize::from(state)] = true;
                    set.push(state);
                }
            }
            self.declared_states += added.len();
            if self.sets.len() >= 256 + MAX_VARIABLES || self.declared_states > MAX_DECLARED_STATES {
                return Err(Error::pattern(
                    "too large: a table may declare 2^14 variables, of 2^23 states in all",
                ));
            }
        }
        let name = match name {
            Some(name) if !set.is_empty() => name,
            _ => return Err(Error::pattern("a variable is declared like var a={1,2}")),
        };
        self.variables.insert(name, self.sets.len() as SetId);
        self.sets.push(set);
        Ok(())
    }

    /// The first `length` entries of a transition. With up to ten states they may be digits with nothing between them.
    fn entries_of<'t>(&self, text: &'t str, length: usize) -> Result<Vec<&'t str>> {
        let mut words: Vec<_> = words_of(text).take(length).collect();
        let is_compact = words.len() < length
            && self.states <= Some(10)
            && words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            && !text.contains(',');
        if is_compact {
            words = text.matches(|c: char| c.is_ascii_digit()).take(length).collect();
        }
        if words.len() < length {
            let cause = format!("a transition needs {length} entries, and this has {}", words.len());
            return Err(Error::pattern(cause));
        }
        Ok(words)
    }

    fn add_transition(&mut self, text: &str, comment: &str) -> Result<()> {
        let symmetry = self.symmetry.as_ref().ok_or_else(no_header)?;
        check_rows(self.lines.len() + 1, symmetry)?;
        let length = symmetry.ring.len() + 2;
        let words = self.entries_of(text, length)?;

        // The variable whose name comes first changes fastest, and so counts least.
        let is_bound = |word: &&str| {
            self.variables.contains_key(word) && words.iter().filter(|&other| other == word).count() > 1
        };
        let mut bound: Vec<_> = words.iter().copied().filter(is_bound).collect();
        sort_by(&mut bound, |a, b| b.cmp(a));
        bound.dedup();

        let input = |word: &&str| {
            Ok(Input {
                set: self.set_of(word)?,
                binding: bound.iter().position(|own| own == word).map(|place| place as u8),
            })
        };
        let inputs = words[..length - 1].iter().map(input).collect::<Result<_>>()?;
        let output = input(&words[length - 1])?;
        let output = match (output.binding, &self.sets[output.set as usize][..]) {
            (Some(binding), _) => Output::Binding(binding),
            (None, &[state]) => Output::State(state),
            _ => {
                return Err(Error::pattern(
                    "the result must be a state, or a variable that is also among the inputs",
                ));
            }
        };
        let bound = bound.iter().map(|word| self.set_of(word)).collect::<Result<_>>()?;
        let reason =
            if comment.is_empty() { format!("by the line {}", excerpt(text)) } else { excerpt(comment) };
        self.lines.push(Transition { inputs, output, bound, reason });
        Ok(())
    }
}
