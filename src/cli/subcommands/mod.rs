//! The command line as a whole, and the file that carries out each subcommand.

mod analyze;
mod assemble;
mod completions;
mod convert;
mod film;
mod learn;
mod list;
mod man;
mod merge;
mod parent;
mod render;
mod run;
mod search;
mod series;
mod show;
mod stabilize;

use std::io::{self, Write};

use anyhow::Result;
use clap::{Parser, Subcommand, ValueEnum};

use super::arguments::{
    OutputArguments, PatternArguments, ScreenArguments, SeriesArguments, TransformArguments,
};
use super::question::QuestionArguments;
use super::values::generations;
use super::{config, screen};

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
  torus-life parent text:Anna -g 3       specks that turn into the name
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
    /// Change a pattern's format, turn or flip it, or add others to it
    Convert {
        #[command(flatten)]
        start: PatternArguments,
        #[command(flatten)]
        transform: TransformArguments,
        /// After any turn or flip, add a pattern with the top left of its box at X,Y; may be repeated
        #[arg(long, value_name = "PATTERN@X,Y", value_parser = convert::Addition::parse, allow_hyphen_values = true)]
        add: Vec<convert::Addition>,
        #[command(flatten)]
        output: OutputArguments,
    },
    /// Make an animated GIF of generations 0..N, or a PNG of generation N
    Render(render::RenderArguments),
    /// Find a pattern that becomes this one
    Parent(parent::ParentArguments),
    /// Add cells until the pattern is a still life
    #[command(alias = "stabilise")]
    Stabilize(stabilize::StabilizeArguments),
    /// Find gliders that build the pattern, with a block for each cell
    Assemble(QuestionArguments),
    /// Learn Life by playing it: lessons and puzzles
    Learn(learn::LearnArguments),
    /// Run random soups to their end, and count the objects that they leave
    Search(search::SearchArguments),
    /// Add up the files of several searches
    Merge(merge::MergeArguments),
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

/// Returns the exit status.
pub(super) fn run(mut arguments: Arguments) -> Result<u8> {
    find_rule_folders(&mut arguments)?;
    match arguments.subcommand {
        Some(subcommand) => execute(subcommand),
        None => screen::run(&arguments.screen),
    }
}

fn find_rule_folders(Arguments { subcommand, screen }: &mut Arguments) -> Result<()> {
    use Subcommands::{Analyze, Convert, Render, Run, Show};
    let (start, config) = match subcommand {
        None => {
            let config = screen.display.appearance.config.as_deref();
            return screen.world.find_rule_folders(screen.pattern.as_deref(), config);
        }
        Some(Show { start, .. } | Run { start, .. } | Analyze { start, .. } | Convert { start, .. }) => {
            (start, None)
        }
        Some(Render(arguments)) => (&mut arguments.start, arguments.appearance.config.as_deref()),
        Some(Subcommands::Parent(arguments)) => (&mut arguments.question.start, None),
        Some(Subcommands::Stabilize(arguments)) => (&mut arguments.question.start, None),
        Some(Subcommands::Assemble(question)) => (&mut question.start, None),
        Some(_) => return Ok(()),
    };
    start.world.find_rule_folders(Some(&start.pattern), config)
}

/// Returns the exit status.
fn execute(subcommand: Subcommands) -> Result<u8> {
    if matches!(
        subcommand,
        Subcommands::Run { .. }
            | Subcommands::Convert { .. }
            | Subcommands::Render(_)
            | Subcommands::Merge(_)
            | Subcommands::Parent(_)
            | Subcommands::Stabilize(_)
            | Subcommands::Assemble(_)
    ) {
        super::signals::clean_up_on_signal()?;
    }
    let mut out = io::BufWriter::new(io::stdout());
    let mut status = 0;
    match subcommand {
        Subcommands::Learn(arguments) => return learn::run(&arguments),
        Subcommands::Show { start, generations } => show::run(&start, generations, &mut out)?,
        Subcommands::Run { start, generations, output, series, json } => {
            run::run(&start, generations, &output, &series, json, &mut out)?
        }
        Subcommands::Convert { start, transform, add, output } => {
            convert::run(&start, &transform, &add, &output, &mut out)?
        }
        Subcommands::Analyze { start, generations, json } => {
            analyze::run(&start, generations, json, &mut out)?
        }
        Subcommands::Render(arguments) => render::run(&arguments, &mut out)?,
        Subcommands::Search(arguments) => status = search::run(&arguments, &mut out)?,
        Subcommands::Parent(arguments) => status = parent::run(&arguments, &mut out)?,
        Subcommands::Stabilize(arguments) => status = stabilize::run(&arguments, &mut out)?,
        Subcommands::Assemble(question) => status = assemble::run(&question, &mut out)?,
        Subcommands::Merge(arguments) => merge::run(&arguments, &mut out)?,
        Subcommands::List { what: Listing::Patterns, json } => list::patterns(json, &mut out)?,
        Subcommands::List { what: Listing::Rules, json } => list::rules(json, &mut out)?,
        Subcommands::List { what: Listing::Themes, json } => list::themes(json, &mut out)?,
        Subcommands::List { what: Listing::Lessons, json } => learn::list(json, &mut out)?,
        Subcommands::Config { path } => config::run(path, &mut out)?,
        Subcommands::Man => man::run(&mut out)?,
        Subcommands::Completions { shell } => completions::run(shell, &mut out)?,
    }
    out.flush()?;
    Ok(status)
}
