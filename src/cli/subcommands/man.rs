//! `man`: the manual page.

use std::io::{self, Write};

use clap::CommandFactory;

use super::Arguments;

pub(super) fn run(out: &mut impl Write) -> io::Result<()> {
    clap_mangen::Man::new(Arguments::command()).render(out)
}
