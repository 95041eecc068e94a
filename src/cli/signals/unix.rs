//! The signals that end a program on Unix.

use std::io;
use std::process::{Command, Stdio};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::Signal;
use crate::storage;

/// Catching a signal that `nohup` or a shell has set to be ignored would undo that. Only Linux tells which those
/// are, so elsewhere the one that `nohup` sets is tried out.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match mask {
        Some(mask) => (mask >> (signal - 1)) & 1 == 1,
        None => signal == SIGHUP && child_survives_hangup(),
    }
}

/// A child inherits which signals are ignored.
fn child_survives_hangup() -> bool {
    let status = Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

/// The program goes on after a signal for which `is_handled` returns true.
pub(in crate::cli) fn watch(mut is_handled: impl FnMut(Signal) -> bool + Send + 'static) -> io::Result<()> {
    let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ];
    let mut signals = Signals::new(wanted.into_iter().filter(|&signal| !is_ignored(signal)))?;
    let watch = move || {
        for signal in signals.forever() {
            // SIGXFSZ is caught only so that a file over the size limit fails like any other write.
            if signal == SIGXFSZ
                || is_handled(Signal { status: 128 + signal as u8, is_urgent: signal == SIGQUIT })
            {
                continue;
            }
            storage::remove_unfinished_files(|| {
                emulate_default_handler(signal).ok();
            });
        }
    };
    std::thread::Builder::new().name("signals".into()).spawn(watch)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs itself again, with the signal ignored and with it caught, which a child takes as the default.
    #[test]
    fn without_proc_it_still_knows_whether_a_hangup_is_ignored() {
        const INSIDE: &str = "TORUS_LIFE_TEST_HANGUP";
        if let Ok(setting) = std::env::var(INSIDE) {
            let _caught = (setting == "caught").then(|| Signals::new([SIGHUP]).unwrap());
            return println!("survives: {}", child_survives_hangup());
        }
        for (setting, survives) in [("ignored", true), ("caught", false)] {
            let mut command = Command::new("nohup");
            command
                .arg(std::env::current_exe().unwrap())
                .args(["--nocapture", "without_proc_it_still_knows"]);
            let output = command.env(INSIDE, setting).output().unwrap();
            assert!(
                String::from_utf8_lossy(&output.stdout).contains(&format!("survives: {survives}")),
                "{setting}"
            );
        }
    }
}
