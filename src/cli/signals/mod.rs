//! Clears away half-written files when a signal, or Ctrl+C on Windows, ends a subcommand.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io;

pub(super) use system::watch;

/// A request to end.
#[derive(Clone, Copy)]
pub(super) struct Signal {
    /// The exit status with which shells report it.
    pub status: u8,
    /// Whether the user wants no more work done, not even a save.
    pub is_urgent: bool,
}

/// Removes unfinished files on a signal. The program still dies of it, so a shell sees the usual status.
pub(super) fn clean_up_on_signal() -> io::Result<()> {
    watch(|_| false)
}
