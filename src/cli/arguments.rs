//! The groups of arguments that the full screen and the subcommands share.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use torus_life::engine::Engine;
use torus_life::format::{FORMATS, Format, RuleLibrary};
use torus_life::geometry::{Edges, Point, Size, Symmetry, Transform};

use super::values::{density, generations, memory, one_of, point, size, step};
use crate::app::speed::Speed;
use crate::paint::{Depth, Look};
use crate::picture::Threshold;
use crate::terminal::Graphics;

const PATTERN_HELP: &str = "A pattern file, a PNG, GIF or JPEG, - for standard input, a built-in name, an apgcode, RLE such as 'bo$2bo$3o!', text:WORDS, soup:ROOT:INDEX, `random` or `empty`";
pub(super) const FORCE_HELP: &str = "Write although the file would lose something";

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
    /// The world's size, or one number for a square; alone it means a torus. A photograph is scaled to it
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
    /// For a picture: swap live and dead
    #[arg(long)]
    pub invert: bool,
    /// For a picture: the tone from which cells are alive, from 1 to 99 [default: 50]
    #[arg(long, value_name = "PERCENT", allow_hyphen_values = true)]
    pub threshold: Option<Threshold>,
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
    /// Generations a second from 0.25 up, or `max` [default: 10]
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
