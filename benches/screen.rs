//! The real program in a pseudo-terminal, as the last table of docs/performance.md: `cargo bench --bench screen`.
//! It reads CPU time from `/proc`, so it runs on Linux only.

#![allow(clippy::unwrap_used, reason = "a benchmark may panic")]

#[cfg(target_os = "linux")]
#[path = "../tests/support/mod.rs"]
mod support;

#[cfg(not(target_os = "linux"))]
fn main() {}

#[cfg(target_os = "linux")]
fn main() {
    println!("| Full screen | Result |\n|---|---|");
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let parts: [(&str, fn()); 5] = [
        ("frames", linux::frames),
        ("images", linux::images),
        ("idling", linux::idling),
        ("speed", linux::full_speed),
        ("keys", linux::responses),
    ];
    parts
        .iter()
        .filter(|(name, _)| wanted.as_deref().is_none_or(|wanted| wanted == *name))
        .for_each(|(_, rows)| rows());
}

#[cfg(target_os = "linux")]
mod linux {
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use crate::support::eventually;
    use crate::support::program;
    use crate::support::terminal::{KITTY_ANSWERS, SIXEL_ANSWERS, Terminal};

    struct Running {
        terminal: Terminal,
        _home: tempfile::TempDir,
    }

    fn start(arguments: &str) -> Running {
        let home = tempfile::tempdir().unwrap();
        Running {
            terminal: Terminal::running(home.path(), &format!("exec \"$PROGRAM\" {arguments}"), 200, 50),
            _home: home,
        }
    }

    fn milliseconds(job: impl FnOnce()) -> f64 {
        let start = Instant::now();
        job();
        start.elapsed().as_secs_f64() * 1e3
    }

    impl Running {
        /// CPU milliseconds, frames and bytes, each per second, once it has settled in.
        fn measure(&self, seconds: u64) -> [f64; 3] {
            let totals = || {
                let tasks =
                    std::fs::read_dir(format!("/proc/{}/task", self.terminal.child.process_id().unwrap()))
                        .unwrap()
                        .flatten();
                let nanoseconds =
                    |path| std::fs::read_to_string(path).ok()?.split(' ').next()?.parse::<f64>().ok();
                let cpu: f64 = tasks.filter_map(|task| nanoseconds(task.path().join("schedstat"))).sum();
                let bytes = &self.terminal.received.lock().unwrap().bytes;
                [
                    cpu / 1e6,
                    memchr::memmem::find_iter(bytes, b"\x1b[?2026h").count() as f64,
                    bytes.len() as f64,
                ]
            };
            sleep(Duration::from_millis(500));
            let (before, start) = (totals(), Instant::now());
            sleep(Duration::from_secs(seconds));
            let (elapsed, after) = (start.elapsed().as_secs_f64(), totals());
            [0, 1, 2].map(|index| (after[index] - before[index]) / elapsed)
        }

        fn generation(&self) -> u64 {
            self.terminal
                .text()
                .split("Gen ")
                .nth(1)
                .and_then(|rest| rest.split(' ').next()?.replace(',', "").parse().ok())
                .unwrap_or(0)
        }
    }

    pub fn frames() {
        println!("| First frame | {:.0} ms |", milliseconds(|| _ = start("").terminal.shows("q quit")));
        for (zoom, keys) in [("the drawing zoom", "s"), ("half blocks", "[s"), ("braille", "[[s")] {
            let mut running = start("--speed 60 --seed 1");
            running.terminal.shows("Gen").send(keys);
            let [cpu, frames, bytes] = running.measure(3);
            println!(
                "| 60 generations a second, {zoom} | {frames:.0} frames a second; {:.2} ms of CPU and {:.0} kB each |",
                cpu / frames,
                bytes / frames / 1e3
            );
        }
    }

    /// The world takes 200x50 characters of 8x18 pixels, which is 1600x900.
    pub fn images() {
        for (protocol, answers) in [("kitty", KITTY_ANSWERS), ("sixel", SIXEL_ANSWERS)] {
            for (cells, arguments, keys) in [
                ("8 pixels a cell", "", ""),
                ("4 pixels", "--size 400x225", "f"),
                ("1 pixel", "--size 1600x900", "f"),
                ("2 cells a pixel", "--size 3200x1800", "f"),
            ] {
                let (home, script) = (
                    tempfile::tempdir().unwrap(),
                    format!("exec \"$PROGRAM\" --speed 60 --seed 1 {arguments}"),
                );
                let terminal = Terminal::answering(home.path(), &script, (200, 53), answers, Duration::ZERO);
                let mut running = Running { terminal, _home: home };
                running.terminal.shows("Gen").send(keys);
                assert!(eventually(|| running.generation() >= 70));
                let [cpu, frames, bytes] = running.measure(2);
                println!(
                    "| 1600x900 from generation 100, {protocol}, {cells} | {frames:.0} frames a second; {:.1} ms of CPU and {:.0} kB each |",
                    cpu / frames,
                    bytes / frames / 1e3
                );
            }
        }
    }

    pub fn idling() {
        let [cpu, _, bytes] = start("--paused").measure(2);
        println!("| Paused | {cpu:.1} ms of CPU and {bytes:.0} bytes a second |");
        println!("| Screensaver | {:.1}% of a core |", start("--screensaver --seed 1").measure(10)[0] / 10.0);
    }

    pub fn full_speed() {
        // A Life soup settles in a moment, and from then on costs almost nothing. 34 Life stays dense.
        for (rule, generations) in [("life", 100_000_000), ("34-life", 100_000)] {
            let soup = format!("random --size 1024 --density 0.5 --seed 1 --rule {rule} -g {generations}");
            let mut back = 0.0_f64;
            let mut shares = [0; 9].map(|_| {
                let mut running = start(&format!("{soup} --speed max --paused"));
                let terminal = running.terminal.shows("Gen 0");
                sleep(Duration::from_millis(300));
                let mut reach = |key, goal: u64| {
                    let shown = format!("Gen {}", torus_life::text::with_commas(goal));
                    milliseconds(|| _ = terminal.send(key).shows(&shown))
                };
                let screen = reach(" ", generations);
                back = (1..=10).map(|steps| reach("b", generations - steps)).fold(back, f64::max);
                drop(running);
                (milliseconds(|| drop(program(&format!("run {soup}")).assert().success())) / screen, screen)
            });
            shares.sort_by(|a, b| a.0.total_cmp(&b.0));
            // `run` skips the cycles of a settled soup, and max speed does not.
            let (share, time) = shares[shares.len() / 2];
            let result = if rule == "life" {
                format!("{time:.0} ms")
            } else {
                format!("{:.0}% of `run`", 100.0 * share)
            };
            println!("| Max speed, 1024x1024 soup of {rule}, {generations} generations | {result} |");
            println!("| The slowest of 90 steps back after that | {back:.0} ms |");
        }
    }

    pub fn responses() {
        let mut running = start("--size 16384 --density 0.5 --speed max");
        assert!(eventually(|| running.generation() > 0));
        let press = |_| {
            sleep(Duration::from_millis(170));
            let time = milliseconds(|| _ = running.terminal.send(" ").shows("paused"));
            running.terminal.send(" ").shows("playing");
            time
        };
        println!(
            "| The slowest of 20 keys, 16384x16384 soup at max speed | {:.0} ms |",
            (0..20).map(press).fold(0.0, f64::max)
        );
    }
}
