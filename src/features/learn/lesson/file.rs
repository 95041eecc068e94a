//! Reads the file of a lesson or a puzzle, and names the line of any mistake in it.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use torus_life::analysis::Census;
use torus_life::catalog;
use torus_life::error::{Error, Result};
use torus_life::geometry::{Edges, Point};
use torus_life::pattern::{Cells, Pattern};
use torus_life::rule::Rule;
use torus_life::text::{excerpt, name_key, printable};
use torus_life::topology::Topology;

use super::judge::places_of;
use super::{Attempt, Board, Goal, Interaction, Kind, Lesson, Marked, Score, Step, TEXT_WIDTH, with_keys};
use crate::app::command::Command;
use crate::app::keymap::Keymap;

const MAX_BYTES: u64 = 1 << 20;
const MAX_STEPS: usize = 50;
const MAX_GENERATIONS: u64 = 5000;
const DEFAULT_GENERATIONS: u64 = 200;
const MAX_TITLE_CHARS: usize = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    title: Spanned<String>,
    #[serde(default)]
    kind: Kind,
    step: Vec<Spanned<StepFile>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepFile {
    text: Spanned<String>,
    hint: Spanned<String>,
    done: Option<Spanned<String>>,
    board: Spanned<String>,
    goal: Spanned<String>,
    generations: Option<Spanned<u64>>,
    piece: Option<Spanned<String>>,
    rule: Option<Spanned<String>>,
    solution_rule: Option<Spanned<String>>,
    budget: Option<usize>,
    population: Option<u64>,
    par: Option<Spanned<String>>,
    #[serde(default)]
    connected: bool,
    #[serde(default)]
    numbers: bool,
    #[serde(default)]
    torus: bool,
}

impl Lesson {
    /// Reads a teacher's file, and tries each step's solution.
    pub fn read(path: &Path, keymap: &Keymap) -> Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == MAX_BYTES {
            return Err(Error::pattern("too large for a lesson: over 1 MiB"));
        }
        let name = format!("file:{}", printable(&path.file_stem().unwrap_or_default().to_string_lossy()));
        Self::parse_checked(&name, &torus_life::format::text_of(&bytes[..])?, keymap)
    }

    /// Checks too that each step can be solved, and that its texts fit and name only commands of the `keymap`.
    pub fn parse_checked(name: &str, text: &str, keymap: &Keymap) -> Result<Self> {
        Source::new(text, Some(keymap)).lesson(name, check_solution)
    }

    pub(super) fn parse(name: &str, text: &str) -> Result<Self> {
        Source::new(text, None).lesson(name, |_| Ok(()))
    }
}

fn check_solution(step: &Step) -> Result<()> {
    let fault = match step.judge(&step.solution)?.result {
        Err(_) if step.solution == step.untouched() => {
            "no solution is shown: mark its cells with + or x, or check the goal".into()
        }
        Err(mistake) => {
            let place = match mistake.cells.first() {
                Some(cell) => format!("in row {}, column {}", cell.y + 1, cell.x + 1),
                None => String::new(),
            };
            format!("its own solution fails: {}", mistake.text.replace("with !", &place))
        }
        _ if step.judge(&step.untouched())?.result.is_ok() => "it is solved before anything is done".into(),
        Ok(generations) => match step.par.zip(step.score(&step.solution, generations)) {
            Some((par, score)) if par.beats(score) => {
                format!("its own solution scores {score}, which misses the par")
            }
            _ => return Ok(()),
        },
    };
    Err(Error::pattern(format!("in this step, {fault}")))
}

/// The text of a lesson's file, which is kept so that an error can name its line.
struct Source<'a> {
    text: String,
    /// The commands that its texts may name; `None` if they are not checked.
    keymap: Option<&'a Keymap>,
}

impl<'a> Source<'a> {
    fn new(text: &str, keymap: Option<&'a Keymap>) -> Self {
        Self { text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"), keymap }
    }

    fn line_of(&self, span: Range<usize>) -> usize {
        1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    fn fault<T>(&self, part: &Spanned<T>, cause: impl Into<String>) -> Error {
        Error::pattern(cause).at_line(self.line_of(part.span()))
    }

    fn lesson(&self, name: &str, check: impl Fn(&Step) -> Result<()>) -> Result<Lesson> {
        let file: LessonFile = toml::from_str(&self.text).map_err(|error| {
            let cause = match error.message().trim_end() {
                "duplicate key" => "this is given twice; each step starts with [[step]]".into(),
                cause => cause.replace("usize", "u64").replace("u64", "a whole number, without quotes"),
            };
            Error::pattern(cause).at_line(self.line_of(error.span().unwrap_or_default()))
        })?;
        let title = printable(file.title.get_ref().trim());
        if !(1..=MAX_TITLE_CHARS).contains(&title.chars().count()) {
            return Err(self.fault(&file.title, format!("a title has 1 to {MAX_TITLE_CHARS} characters")));
        }
        let max_steps = if file.kind == Kind::Puzzle { 1 } else { MAX_STEPS };
        if file.step.is_empty() || file.step.len() > max_steps {
            let line = self.line_of(file.step.get(max_steps).map_or(0..0, Spanned::span));
            return Err(
                Error::pattern(format!("a puzzle has one step, and a lesson 1 to {MAX_STEPS}")).at_line(line)
            );
        }

        let mut steps = Vec::new();
        for spanned in &file.step {
            let step = self.step(spanned.get_ref())?;
            check(&step).map_err(|error| self.fault(spanned, error.to_string()))?;
            steps.push(step);
        }
        Ok(Lesson { name: name.into(), kind: file.kind, title, steps })
    }

    fn step(&self, file: &StepFile) -> Result<Step> {
        let rule = self.rule(&file.rule)?.unwrap_or_default();
        let (mut board, toggled) = Board::parse(file.board.get_ref(), rule).map_err(|(row, cause)| {
            // A line break straight after the opening quotes is not part of the text.
            let is_below = self.text[file.board.span()].trim_start_matches(['"', '\'']).starts_with('\n');
            let quotes_line = self.line_of(file.board.span());
            let first_row_line = if is_below { quotes_line + 1 } else { quotes_line };
            Error::pattern(cause).at_line(first_row_line + row)
        })?;
        if file.torus {
            board.topology = Topology::new(board.size, Edges::Torus)?;
        }

        let goal = goal_of(file.goal.get_ref(), &board).map_err(|cause| self.fault(&file.goal, cause))?;
        let solution_rule = self.rule(&file.solution_rule)?;
        let interaction = match (&goal, &file.piece, solution_rule) {
            (Goal::Mark(_) | Goal::Find(_), ..) => Interaction::Mark,
            (_, Some(piece), _) => Interaction::Place(self.piece(piece, &board)?),
            (_, None, Some(_)) => Interaction::Tick,
            (_, None, None) => Interaction::Draw,
        };
        let generations = match &file.generations {
            Some(count) if (1..=MAX_GENERATIONS).contains(count.get_ref()) => *count.get_ref(),
            Some(count) => {
                return Err(self.fault(count, format!("generations are from 1 to {MAX_GENERATIONS}")));
            }
            None if matches!(goal, Goal::Alive | Goal::Dead) => 1,
            None => DEFAULT_GENERATIONS,
        };
        let budget = match &interaction {
            Interaction::Place(piece) => Some(piece.population() as usize),
            _ => file.budget,
        };

        let text = self.words(&file.text)?;
        let hint = self.words(&file.hint)?;
        let done = match &file.done {
            Some(done) => self.words(done)?,
            None => String::new(),
        };
        let par = match &file.par {
            Some(par) => Some(self.par(par, &goal)?),
            None => None,
        };

        let mut step = Step {
            text,
            hint,
            done,
            budget,
            population: file.population,
            is_connected: file.connected,
            shows_numbers: file.numbers,
            par,
            solution: Attempt { changed: toggled, rule: solution_rule.unwrap_or(rule) },
            board,
            interaction,
            goal,
            generations,
        };
        if let Some(changed) = derived_solution(&step)? {
            step.solution.changed = changed;
        }
        Ok(step)
    }

    fn par(&self, text: &Spanned<String>, goal: &Goal) -> Result<Score> {
        par_of(text.get_ref(), goal)
            .ok_or_else(|| self.fault(text, "a par is written like \"3 cells\" or \"20 generations\""))
    }

    fn words(&self, text: &Spanned<String>) -> Result<String> {
        let words = printable(&text.get_ref().split_whitespace().collect::<Vec<_>>().join(" "));
        let Some(keymap) = self.keymap else { return Ok(words) };
        let default_key =
            |command: Command| command.info().default_keys.split(' ').next().unwrap_or_default().into();
        let shown = with_keys(&words, keymap, default_key).map_err(|name| {
            self.fault(text, format!("{{{}}} is not the name of a command", excerpt(&name)))
        })?;
        if words.is_empty() || textwrap::wrap(&shown, TEXT_WIDTH).len() > 2 {
            return Err(self.fault(text, format!("a text takes one or two lines of {TEXT_WIDTH} columns")));
        }
        Ok(words)
    }

    fn rule(&self, text: &Option<Spanned<String>>) -> Result<Option<Rule>> {
        let Some(text) = text else { return Ok(None) };
        let rule = text.get_ref().parse::<Rule>().map_err(|error| self.fault(text, error.to_string()))?;
        let is_simple =
            rule.life_like().is_some_and(|own| own.states() == 2 && !own.has_b0() && rule == own.into());
        if !is_simple {
            return Err(self.fault(text, "a lesson's rule has two states, and no birth without neighbours"));
        }
        Ok(Some(rule))
    }

    fn piece(&self, text: &Spanned<String>, board: &Board) -> Result<Cells> {
        let pattern = catalog::find(text.get_ref()).map(|entry| entry.pattern.clone());
        let pattern = pattern.or_else(|| text.get_ref().parse::<Pattern>().ok());
        let fits = |pattern: &Pattern| pattern.bounds().is_some_and(|cells| board.size.holds(cells.size()));
        let cause = "a piece is the name of a built-in pattern, or RLE, and fits the board";
        let pattern = pattern.filter(fits).ok_or_else(|| self.fault(text, cause))?;
        Ok(pattern.cells().map(|(cell, _)| cell).collect::<Cells>().shape())
    }
}

/// Where the goal leaves no choice, the board need not show the solution.
fn derived_solution(step: &Step) -> Result<Option<Vec<Point>>> {
    let world = || step.world_with(&step.untouched());
    Ok(match &step.goal {
        Goal::Toggle => Some(step.board.rings.points().collect()),
        Goal::Mark(marked) => Some(step.cells_to_mark(*marked, &world()?)),
        Goal::Find(name) => {
            let census = Census::quick(&world()?, None)?.unwrap_or_default();
            let place = places_of(name, &census).first().copied();
            Some(step.board.cells.clipped(place.unwrap_or_default()).points().collect())
        }
        _ => None,
    })
}

fn goal_of(text: &str, board: &Board) -> Result<Goal, String> {
    let text = text.trim().to_lowercase();
    let (word, rest) = text.split_once(' ').unwrap_or((&text, ""));
    let rest = rest.trim();
    let list = || rest.split(',').map(str::trim);
    let goal = match (word, rest) {
        ("toggle", "") => Goal::Toggle,
        ("alive", "") => Goal::Alive,
        ("dead", "") => Goal::Dead,
        ("mark", "neighbours" | "neighbors") => Goal::Mark(Marked::Neighbours),
        ("mark", "live neighbours" | "live neighbors") => Goal::Mark(Marked::LiveNeighbours),
        ("mark", "dying") => Goal::Mark(Marked::Dying),
        ("mark", "born") => Goal::Mark(Marked::Born),
        ("mark", "next") => Goal::Mark(Marked::Next),
        ("find", name) if !name.is_empty() => Goal::Find(printable(name)),
        ("still", "life") => Goal::StillLife,
        ("oscillator", "") => Goal::Oscillator,
        ("spaceship", "") => Goal::Spaceship,
        ("becomes", "nothing") => Goal::Becomes(Vec::new()),
        ("becomes", names) if !names.is_empty() => Goal::Becomes(list().map(printable).collect()),
        ("repeats", period) => {
            Goal::Repeats(period.parse().map_err(|_| "a period follows, as in \"repeats 30\"")?)
        }
        ("lasts", "") => Goal::Lasts,
        ("doubles", "") => Goal::Doubles,
        ("gate", _) => {
            let cases = 1 << board.inputs.len();
            if list().count() != cases || !list().all(|output| ["on", "off"].contains(&output)) {
                return Err(format!("this gate needs {cases} outputs, each on or off, with commas between"));
            }
            Goal::Gate(list().map(|output| output == "on").collect())
        }
        _ => {
            return Err(format!(
                "there is no goal '{}'; the goals are toggle, alive, dead, mark neighbours, mark live neighbours, mark \
                 dying, mark born, mark next, find NAME, still life, oscillator, spaceship, becomes NAMES, becomes \
                 nothing, repeats PERIOD, lasts, doubles and gate OUTPUTS",
                excerpt(&text)
            ));
        }
    };
    check_goal(&goal, board)?;
    Ok(goal)
}

/// Checks that the objects which `goal` names exist, and that the board has the rings that it needs.
fn check_goal(goal: &Goal, board: &Board) -> Result<(), String> {
    let names = match goal {
        Goal::Becomes(names) => names.as_slice(),
        Goal::Find(name) => std::slice::from_ref(name),
        _ => &[],
    };
    let is_known = |name: &str| {
        catalog::find(name).is_some()
            || catalog::other_names().any(|(a, b)| [a, b].iter().any(|own| name_key(own) == name_key(name)))
    };
    if let Some(name) = names.iter().find(|name| !is_known(name)) {
        return Err(format!("no object is called '{}'; `torus-life analyze` gives the names", excerpt(name)));
    }

    let needs_rings = matches!(
        goal,
        Goal::Toggle
            | Goal::Alive
            | Goal::Dead
            | Goal::Gate(_)
            | Goal::Mark(Marked::Neighbours | Marked::LiveNeighbours)
    );
    if needs_rings && board.rings.is_empty() {
        return Err("this goal needs a ? or @ on the board".into());
    }
    Ok(())
}

fn par_of(text: &str, goal: &Goal) -> Option<Score> {
    let (value, unit) = text.trim().split_once(' ')?;
    let kind = match unit.trim().trim_end_matches('s') {
        "cell" => Score::Cells,
        "generation" if *goal == Goal::Lasts => Score::Lifespan,
        "generation" => Score::Generations,
        _ => return None,
    };
    value.parse().ok().map(kind)
}
