//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use torus_life::engine::Engine;
use torus_life::format::{FORMATS, Format, RuleLibrary};
use torus_life::geometry::{Edges, Point, Rect, Size, Symmetry, Transform};
use torus_life::soup_search::Root;

use super::values::{density, generations, memory, one_of, point, region, size, soups, step};
use crate::app::speed::Speed;
use crate::paint::{Depth, Look};
use crate::terminal::Graphics;

const EXAMPLES: &str = "\
Examples:
  torus-life                             a random soup, full screen
  torus-life learn                       lessons and puzzles
  torus-life gosper-glider-gun           a built-in pattern (see `torus-life list patterns`)
  torus-life mine.rle --paused           a pattern file
  torus-life --rule brians-brain         another rule
  torus-life text:Hello                  words, written in cells
  torus-life show glider -g 5            print a few generations
  torus-life run acorn -g 5206 -o a.rle  step without a screen, and save
  torus-life run breeder -g 1e12         a trillion generations, at once
  torus-life analyze r-pentomino         how it ends, and what is left
  torus-life search --soups 1e5          a census of what random soups leave
  torus-life render pulsar -g 2 -o p.gif an animation

In the full screen, ? shows the keys and q quits.";

/// Conway's Game of Life in the terminal: watch, draw, rewind and analyze.
#[derive(Parser)]
#[command(name = "torus-life", bin_name = "torus-life", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub subcommand: Option<Subcommands>,
    #[command(flatten)]
    pub screen: ScreenArguments,
}

#[derive(Subcommand)]
pub(super) enum Subcommands {
    /// Print generations 0..N side by side, then a verdict
    Show {
        #[command(flatten)]
        start: PatternArguments,
        /// The last generation to print
        #[arg(short, long, value_name = "N", default_value = "5", value_parser = generations, allow_hyphen_values = true)]
        generations: u64,
    },
    /// Step exactly N generations without a screen; print a summary or write the result
    Run {
        #[command(flatten)]
        start: PatternArguments,
        /// How many generations to step, such as 100, 1e9 or 2^30
        #[arg(short, long, value_name = "N", value_parser = generations, allow_hyphen_values = true)]
        generations: u64,
        #[command(flatten)]
        output: OutputArguments,
        #[command(flatten)]
        series: SeriesArguments,
        /// Print the summary as JSON
        #[arg(long)]
        json: bool,
    },
    /// Say what the pattern is or becomes, and count what is left
    #[command(alias = "analyse")]
    Analyze {
        #[command(flatten)]
        start: PatternArguments,
        /// Search at most this many generations [default: 100000, or fewer if they are slow]
        #[arg(short, long, value_name = "N", value_parser = generations, allow_hyphen_values = true)]
        generations: Option<u64>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Change a pattern's format, or turn or flip it
    Convert {
        #[command(flatten)]
        start: PatternArguments,
        #[command(flatten)]
        transform: TransformArguments,
        #[command(flatten)]
        output: OutputArguments,
    },
    /// Make an animated GIF of generations 0..N, or a PNG of generation N
    Render(RenderArguments),
    /// Learn Life by playing it: lessons and puzzles
    Learn(LearnArguments),
    /// Run random soups to their end, and count the objects that they leave
    Search(SearchArguments),
    /// Add up the files of several searches
    Merge(MergeArguments),
    /// List what is built in
    List {
        /// What to list
        #[arg(value_enum)]
        what: Listing,
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a config file with every setting at its default, explained
    Config {
        /// Print only where the file is looked for
        #[arg(long)]
        path: bool,
    },
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Listing {
    Patterns,
    Rules,
    Themes,
    Lessons,
}

const PATTERN_HELP: &str = "A file, - for standard input, a built-in name, an apgcode, RLE such as 'bo$2bo$3o!', text:WORDS, soup:ROOT:INDEX, `random` or `empty`";
const FORCE_HELP: &str = "Write although the file would lose something";

#[derive(Args)]
pub(super) struct PatternArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pub pattern: PathBuf,
    #[command(flatten)]
    pub world: WorldArguments,
}

#[derive(Args)]
#[command(next_help_heading = "World")]
pub(super) struct WorldArguments {
    /// The world's size, or one number for a square; alone it means a torus
    #[arg(long, value_name = "WxH", value_parser = size, allow_hyphen_values = true)]
    pub size: Option<Size>,
    /// What lies beyond the edges
    #[arg(long, ignore_case = true, value_parser = one_of(Edges::ALL.map(|edges| (edges.name(), edges))))]
    pub edges: Option<Edges>,
    /// A rule such as B36/S23, a name such as highlife, or that of a .rule file
    #[arg(long)]
    pub rule: Option<String>,
    /// Also look here for .rule files; may be repeated
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub rule_folder: Vec<PathBuf>,
    /// Filled in once all the arguments are known.
    #[arg(skip)]
    pub rules: RuleLibrary,
    /// Where the pattern's top-left cell goes, from 0,0
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub at: Option<Point>,
    /// For `random`: one seed gives one soup at one size and density, everywhere and always
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// For `random`: the share of live cells, from 0 to 1 [default: 0.3]
    #[arg(long, value_name = "P", value_parser = density, allow_hyphen_values = true)]
    pub density: Option<f64>,
    /// For `random` and soup:ROOT:INDEX: a symmetry, such as D8_1 for a kaleidoscope [default: C1]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Symmetry::NAMED))]
    pub symmetry: Option<Symmetry>,
    /// The most threads to use [default: all cores, where they help]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
    /// How open edges are stepped; results never depend on it
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true, value_parser = one_of(Engine::NAMED))]
    pub engine: Engine,
    /// HashLife's budget, such as 500M or 4G; less is slower, never wrong [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = memory, allow_hyphen_values = true)]
    pub memory: Option<usize>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArguments {
    /// Write the pattern here; - is standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// The format to write [default: by the file's extension, else rle]
    #[arg(long, ignore_case = true, value_parser = one_of(OutputFormat::named()))]
    pub format: Option<OutputFormat>,
    #[arg(long, help = FORCE_HELP)]
    pub force: bool,
}

#[derive(Clone, Copy)]
pub(super) enum OutputFormat {
    File(Format),
    /// Catagolue's name for a pattern that repeats.
    Apgcode,
}

impl OutputFormat {
    fn named() -> [(&'static str, Self); FORMATS.len() + 1] {
        std::array::from_fn(|index| match FORMATS.get(index) {
            Some(info) => (info.flag, Self::File(info.format)),
            None => ("apgcode", Self::Apgcode),
        })
    }
}

#[derive(Args)]
pub(super) struct SeriesArguments {
    /// Write each generation's population here, as CSV; - is standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub series: Option<PathBuf>,
    /// Generations between two rows of the series
    #[arg(long, value_name = "N", default_value = "1", value_parser = step, requires = "series")]
    pub step: u64,
}

#[derive(Args)]
pub(super) struct TransformArguments {
    /// Turn it clockwise by so many degrees
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = one_of(ROTATIONS))]
    pub rotate: Option<Transform>,
    /// Mirror it, after any turn
    #[arg(long, value_name = "WAY", ignore_case = true, value_parser = one_of(FLIPS))]
    pub flip: Option<Transform>,
}

const ROTATIONS: [(&str, Transform); 4] = [
    ("90", Transform::CLOCKWISE),
    ("180", Transform::HALF_TURN),
    ("270", Transform::ANTICLOCKWISE),
    ("-90", Transform::ANTICLOCKWISE),
];
const FLIPS: [(&str, Transform); 4] = [
    ("left-right", Transform::LEFT_RIGHT),
    ("top-bottom", Transform::TOP_BOTTOM),
    ("x", Transform::LEFT_RIGHT),
    ("y", Transform::TOP_BOTTOM),
];

#[derive(Args)]
pub(super) struct AppearanceArguments {
    /// A theme from `torus-life list themes`
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
    /// Whether colours show age, and the dead leave trails [default: trails]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Look::NAMED))]
    pub look: Option<Look>,
    /// Read this config file instead of the usual one
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub config: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct DisplayArguments {
    #[command(flatten)]
    pub appearance: AppearanceArguments,
    /// How many colours to use [default: as detected]
    #[arg(long, value_name = "DEPTH", ignore_case = true, value_parser = one_of(Depth::NAMED))]
    pub color: Option<Depth>,
    /// Draw the world with real pixels, in a terminal that shows images [default: auto]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(Graphics::NAMED))]
    pub graphics: Option<Graphics>,
    /// Draw with plain ASCII only
    #[arg(long, overrides_with = "unicode")]
    pub ascii: bool,
    /// Draw with Unicode even if the locale is not UTF-8
    #[arg(long, overrides_with = "ascii")]
    pub unicode: bool,
}

#[derive(Args)]
pub(super) struct ScreenArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// Pause on reaching this generation
    #[arg(short, long, value_name = "N", value_parser = generations, allow_hyphen_values = true)]
    pub generations: Option<u64>,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// Generations a second, or `max` [default: 10]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub speed: Option<Speed>,
    /// Pause where the pattern dies, settles or starts to repeat
    #[arg(long)]
    pub pause_on_verdict: bool,
    /// A show of soups, rules and patterns; n, t, + and - steer it, and any other key quits
    #[arg(long, conflicts_with_all = ["paused", "resume"])]
    pub screensaver: bool,
    /// Reopen the world that was kept last time
    #[arg(long, conflicts_with = "pattern")]
    pub resume: bool,
    #[command(flatten)]
    pub display: DisplayArguments,
    #[command(flatten)]
    pub world: WorldArguments,
}

#[derive(Args)]
pub(super) struct LearnArguments {
    /// A name from `torus-life list lessons`, or the file of a lesson of your own
    #[arg(value_hint = ValueHint::FilePath)]
    pub name: Option<PathBuf>,
    #[command(flatten)]
    pub display: DisplayArguments,
}

#[derive(Args)]
pub(super) struct SearchArguments {
    /// The text that the soups are made from, as in apgsearch [default: that of the file, or a new one]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub root: Option<Root>,
    /// How many soups [default: until Ctrl+C]
    #[arg(long, value_name = "N", value_parser = soups, allow_hyphen_values = true)]
    pub soups: Option<u64>,
    /// The index of the first soup
    #[arg(long, value_name = "I", default_value = "0", value_parser = soups, allow_hyphen_values = true)]
    pub from: u64,
    /// A rule with two states, such as B36/S23 or highlife [default: that of the file, or Life]
    #[arg(long)]
    pub rule: Option<String>,
    /// The soups' symmetry [default: that of the file, or C1]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Symmetry::NAMED))]
    pub symmetry: Option<Symmetry>,
    /// How many threads to use; the result never depends on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,
    /// Keep the census here, every minute and on Ctrl+C, and carry on from it; - is standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// Print the census as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct MergeArguments {
    /// Files that `search` or `merge` wrote
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    /// Write the sum here; - is standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    #[arg(long, help = FORCE_HELP)]
    pub force: bool,
    /// Print the sum as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct RenderArguments {
    /// The file to make: a .gif or a .png
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
    #[arg(long, help = FORCE_HELP)]
    pub force: bool,
    /// The last generation [default: 0 for a PNG; 100 for a GIF, or whole periods of a pattern that repeats]
    #[arg(short, long, value_name = "N", value_parser = generations, allow_hyphen_values = true)]
    pub generations: Option<u64>,
    /// Pixels a cell [default: up to 16, for a picture of up to 640 across]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    pub cell_size: Option<u32>,
    /// Milliseconds a frame, from 20
    #[arg(long, value_name = "MS", default_value = "100", value_parser = clap::value_parser!(u32).range(..=655_350))]
    pub delay: u32,
    /// Generations a frame
    #[arg(long, value_name = "N", default_value = "1", value_parser = step)]
    pub step: u64,
    /// The cells to show [default: the world, or all that the pattern visits]
    #[arg(long, value_name = "X,Y,WxH", value_parser = region, allow_hyphen_values = true)]
    pub region: Option<Rect>,
    #[command(flatten)]
    pub appearance: AppearanceArguments,
    #[command(flatten)]
    pub start: PatternArguments,
}
