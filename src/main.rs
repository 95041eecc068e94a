//! The `torus-life` program. It is an ordinary user of the library in `life/`, which has the grid, the rules and the
//! file formats.
//!
//! On the full screen, `terminal` reads an event, `app` updates its state, and `ui` draws it:
//!
//! | To find | Look in |
//! |---|---|
//! | The event loop | `terminal/event_loop.rs` |
//! | The app's state, and who gets each event | `app/mod.rs`, `app/input.rs` |
//! | The tick that steps the world | `app/tick.rs` |
//! | The bit-packed grid | `life/engine/tiles/` |
//! | The renderer | `ui/mod.rs`, which draws a `paint::Scene` with `paint::widgets` |
//! | A click that toggles a cell | `app/mouse.rs`, then `app/action/draw.rs` |
//! | The basic commands and their keys | `app/command.rs` |
//! | Everything else on the screen | a folder each in `features/` |
//! | The drawing tools, and the place for a new one | `features/tools/tool.rs` |
//! | Work in the background | `app/task.rs` |
//! | Undo and rewind | `app/document/history/` |
//! | Arguments, config and subcommands | `cli/` |
//! | A PNG, GIF or JPEG as a pattern | `picture/` |
//! | Files on disk | `storage/` |

mod app;
mod cli;
mod features;
mod paint;
mod picture;
mod storage;
mod terminal;
mod ui;

fn main() -> std::process::ExitCode {
    cli::run()
}
