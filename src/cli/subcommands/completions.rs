//! `completions`: the script with which a shell completes our arguments.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Arguments;

pub(super) fn run(shell: Shell, out: &mut impl Write) -> io::Result<()> {
    // The generator panics if its output fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "torus-life", &mut script);
    out.write_all(&script)
}
