//! Runs the real program, with a home of its own.

#![allow(dead_code, clippy::unwrap_used, reason = "each test program uses a part of this, and may panic")]

pub mod long_runs;
#[cfg(unix)]
pub mod terminal;
pub mod text;

use std::path::Path;

use std::time::{Duration, Instant};

use assert_cmd::Command;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_torus-life");

/// The arguments are separated by spaces.
pub fn program(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    let nowhere = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-home");
    command
        .args(arguments.split_whitespace())
        .env("HOME", &nowhere)
        .env("XDG_CONFIG_HOME", &nowhere)
        .env("XDG_STATE_HOME", &nowhere);
    command
}

/// Standard output, from a run that must succeed.
pub fn output_of(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

pub fn json_of(command: &mut Command) -> serde_json::Value {
    serde_json::from_str(&output_of(command.arg("--json"))).unwrap()
}

pub fn eventually(mut is_done: impl FnMut() -> bool) -> bool {
    /// Only a failing test waits this long.
    const TIMEOUT: Duration = Duration::from_secs(30);
    let deadline = Instant::now() + TIMEOUT;
    while !is_done() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    true
}
