//! Ctrl+C and Ctrl+Break, which are all that Windows has.

use std::io;

use super::Signal;
use crate::storage;

/// The status that Ctrl+C gives on Unix.
const INTERRUPTED: Signal = Signal { status: 130, is_urgent: false };

/// The program goes on after a signal for which `is_handled` returns true.
pub(in crate::cli) fn watch(mut is_handled: impl FnMut(Signal) -> bool + Send + 'static) -> io::Result<()> {
    let on_interrupt = move || {
        if !is_handled(INTERRUPTED) {
            storage::remove_unfinished_files(|| std::process::exit(INTERRUPTED.status.into()));
        }
    };
    ctrlc::set_handler(on_interrupt).map_err(io::Error::other)
}
