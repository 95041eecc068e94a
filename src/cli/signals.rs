//! Clears away half-written files when a signal ends a subcommand.

use std::io;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::storage;

/// Catching a signal that `nohup` or a shell has set to be ignored would undo that. Only Linux tells which those
/// are, so elsewhere the one that `nohup` sets is left alone.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.map_or(signal == SIGHUP, |mask| mask >> (signal - 1) & 1 == 1)
}

/// The program still dies of the signal, so a shell sees what it would have seen.
pub(super) fn clean_up_on_signal() -> io::Result<()> {
    watch(|_| false)
}

/// The same, except for signals that `is_handled` takes care of.
pub(super) fn watch(mut is_handled: impl FnMut(i32) -> bool + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new(
        [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal)),
    )?;
    let watch = move || {
        // SIGXFSZ is caught only so that a file over the size limit fails like any other write.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ && !is_handled(signal)) {
            storage::remove_unfinished_files(|| drop(emulate_default_handler(signal)));
        }
    };
    std::thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
}
