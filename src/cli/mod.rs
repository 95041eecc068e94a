//! The program: arguments, configuration, and a file for each subcommand.

mod arguments;
mod config;
mod environment;
mod output;
mod overwriting;
mod progress;
mod question;
mod screen;
mod signals;
mod start;
mod subcommands;
mod usage;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use torus_life::text::printable;

use subcommands::Arguments;

/// Runs the `torus-life` program on this process's arguments.
pub(crate) fn run() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| usage::sanitized(error).exit());
    match subcommands::run(arguments) {
        Ok(status) => status.into(),
        Err(error) if error.chain().any(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            report(&format!("{error:#}"));
            if error.is::<UsageError>() { 2.into() } else { ExitCode::FAILURE }
        }
    }
}

/// A mistake in how the arguments go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(&'static str);

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let inner = match error.downcast_ref() {
        Some(torus_life::Error::Io(inner)) => Some(inner),
        _ => error.downcast_ref::<io::Error>(),
    };
    inner.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints a message on standard error. A failure to print it is ignored.
fn report(message: &str) {
    writeln!(io::stderr(), "torus-life: {}", printable(message)).ok();
}
