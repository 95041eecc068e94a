//! The engine beside bgolly, as the tables of docs/performance.md:
//! `cargo bench --bench engine [-- soups|sparse|files|search|sizes|threads|other]`.

#![allow(clippy::unwrap_used, reason = "a benchmark may panic")]

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use torus_life::{Edges, Format, Pattern, Point, Rect, Size, Universe};

const ACORN: &str = include_str!("../assets/patterns/methuselahs/acorn.rle");
const SOUPS: f64 = 30_000.0;
const GUN: &str = include_str!("../assets/patterns/guns/gosper-glider-gun.rle");

fn seconds(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64()
}

/// At least one run.
fn best_in_two_seconds(run: impl Fn() -> f64) -> f64 {
    let (start, mut best) = (Instant::now(), f64::INFINITY);
    while start.elapsed().as_secs() < 2 {
        best = best.min(run());
    }
    best
}

/// The best time of each job. They take turns, because a shared machine's speed drifts from second to second.
fn in_turns<const N: usize>(jobs: [&dyn Fn() -> f64; N]) -> [f64; N] {
    const ROUNDS: usize = 4;
    (0..ROUNDS).fold([f64::INFINITY; N], |best, _| std::array::from_fn(|job| best[job].min(jobs[job]())))
}

fn soup(side: i64, rule: &str) -> Universe {
    let size = Size::new(side, side);
    let mut world = Universe::new(size, Edges::Torus, rule.parse().unwrap()).unwrap();
    world.fill_random(Rect::new(Point::new(0, 0), size), 0.5, 1).unwrap();
    world
}

fn sparse(rle: &str, side: i64, edges: Edges) -> Universe {
    let mut world = Universe::new(Size::new(side, side), edges, Default::default()).unwrap();
    for (cell, state) in rle.parse::<Pattern>().unwrap().cells() {
        world.set(cell + Point::new(side / 2, side / 2), state).unwrap();
    }
    world
}

fn saved(world: &Universe) -> tempfile::NamedTempFile {
    let file = tempfile::Builder::new().suffix(".rle").tempfile().unwrap();
    world.to_pattern().write(Format::Rle, &file).unwrap();
    file
}

/// The times on the first and the last line of progress that bgolly prints.
fn bgolly(arguments: &[&str], file: &Path) -> (f64, f64) {
    let output = Command::new("bgolly")
        .args(["-b", "-q"])
        .args(arguments)
        .arg(file)
        .output()
        .expect("bgolly must be installed");
    let text = String::from_utf8_lossy(&output.stdout);
    let times: Vec<f64> = text.lines().filter_map(|line| line.split(' ').next()?.parse().ok()).collect();
    (times[0], times[times.len() - 1])
}

fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    peak.map_or(f64::NAN, |kilobytes| kilobytes * 1024.0 / 1e6)
}

/// The best run in about as long as one of bgolly's takes.
fn stepping(make: impl Fn() -> Universe, generations: u64, threads: usize) -> f64 {
    best_in_two_seconds(|| {
        let mut world = make();
        world.set_threads(threads);
        seconds(|| world.step(generations).unwrap())
    })
}

fn golly_stepping(world: &Universe, generations: u64) -> f64 {
    let (file, count) = (saved(world), generations.to_string());
    let algorithm = if world.rule().states() > 2 { "Generations" } else { "QuickLife" };
    let stride = if world.edges() == Edges::Open { &count } else { "1" };
    best_in_two_seconds(|| {
        let (parsed, finished) = bgolly(&["-a", algorithm, "-m", &count, "-i", stride], file.path());
        finished - parsed
    })
}

/// Steps a Life soup in a new process, which has an environment and a memory of its own. Returns seconds and
/// megabytes, or `None` if the CPU lacks the back end.
fn in_own_process(backend: &str, side: i64, generations: u64) -> Option<(f64, f64)> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["soup", &side.to_string(), &generations.to_string()]).env("TORUS_LIFE_BACKEND", backend);
    let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
    text.trim().split_once(' ').map(|(time, megabytes)| (time.parse().unwrap(), megabytes.parse().unwrap()))
}

fn compare(work: &str, ours: impl Fn() -> f64, theirs: impl Fn() -> f64) {
    let [ours, theirs] = in_turns([&ours, &theirs]);
    println!("| {work} | {:.1} | {:.0} | {:.1}x |", ours * 1e3, theirs * 1e3, theirs / ours);
}

fn soups() {
    for backend in ["avx512", "avx512f", "avx2", "neon", "portable"] {
        let ours = || in_own_process(backend, 1024, 1000).map(|(time, _)| time);
        if ours().is_some() {
            let theirs = || golly_stepping(&soup(1024, "life"), 1000);
            compare(&format!("Life soup, 1000 generations, {backend}"), || ours().unwrap(), theirs);
        }
    }
    for (rule, generations) in [("B36/S23", 1000), ("B3678/S34678", 1000), ("B2-a/S12", 1000), ("/2/3", 200)]
    {
        compare(
            &format!("`{rule}` soup, {generations} generations"),
            || stepping(|| soup(1024, rule), generations, 1),
            || golly_stepping(&soup(1024, rule), generations),
        );
    }
}

fn sparse_patterns() {
    for (name, rle, side, generations) in [("Acorn", ACORN, 4096, 5206), ("Gosper gun", GUN, 16384, 10_000)] {
        for (edges, world) in [(Edges::Torus, format!("{side}x{side} torus")), (Edges::Open, "open".into())] {
            compare(
                &format!("{name}, {generations} generations, {world}"),
                || stepping(|| sparse(rle, side, edges), generations, 1),
                || golly_stepping(&sparse(rle, side, Edges::Open), generations),
            );
        }
    }
}

fn files() {
    let world = soup(4096, "life");
    let (file, copy) = (saved(&world), saved(&world));
    let read = || drop(Universe::from_pattern(&Pattern::read(File::open(file.path()).unwrap()).unwrap()));
    let golly_read = || bgolly(&["-m", "0"], file.path()).0;
    let golly_copy =
        || seconds(|| _ = bgolly(&["-m", "0", "-o", copy.path().to_str().unwrap()], file.path()));
    compare("Read the RLE of a 4096x4096 soup", || seconds(read), golly_read);
    let [golly_read] = in_turns([&golly_read]);
    compare("Write it", || seconds(|| drop(saved(&world))), || golly_copy() - golly_read);
}

fn search(backend: &str, threads: usize) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_torus-life"));
    command.args([
        "search",
        "--root",
        "bench",
        "--soups",
        &SOUPS.to_string(),
        "--threads",
        &threads.to_string(),
    ]);
    seconds(|| assert!(command.env("TORUS_LIFE_BACKEND", backend).output().unwrap().status.success()))
}

/// apgsearch has to be compiled for each machine, so bgolly serves as the yardstick for both.
fn searches() {
    println!("\n| Search | Soups a second | Soups while bgolly steps the Life soup |\n|---|---|---|");
    for backend in
        ["avx512", "avx512f", "avx2", "neon"].into_iter().filter(|name| in_own_process(name, 64, 1).is_some())
    {
        let [ours, golly] = in_turns([&|| search(backend, 1), &|| golly_stepping(&soup(1024, "life"), 1000)]);
        println!("| {backend} | {:.0} | {:.0} |", SOUPS / ours, SOUPS * golly / ours);
    }
}

/// Two processes share nothing, so they show what the machine's second core is worth.
fn threads() {
    println!("\n| Work | Gain from two threads | From two processes | Share |\n|---|---|---|---|");
    let row = |work: &str, on_threads: &dyn Fn(usize) -> f64, in_process: &(dyn Fn() -> f64 + Sync)| {
        let side_by_side = || {
            std::thread::scope(|scope| {
                let other = scope.spawn(in_process);
                (in_process() + other.join().unwrap()) / 2.0
            })
        };
        let [one, two, both] = in_turns([&|| on_threads(1), &|| on_threads(2), &side_by_side]);
        println!("| {work} | {:.2}x | {:.2}x | {:.0}% |", one / two, 2.0 * one / both, 50.0 * both / two);
    };
    for (side, generations) in [(4096, 64), (4096, 1000), (16_384, 64), (16_384, 256)] {
        row(
            &format!("{side}x{side} soup, {generations} generations"),
            &|threads| stepping(|| soup(side, "life"), generations, threads),
            &|| in_own_process("", side, generations).unwrap().0,
        );
    }
    row("Search", &|threads| search("", threads), &|| search("", 1));
}

fn by_size() {
    println!(
        "\n| Torus | Generations | ms | Gcups | Rate against 1024x1024 | Peak MB |\n|---|---|---|---|---|---|"
    );
    for (side, generations) in [(256, 1000), (1000, 1000), (4096, 1000), (16_384, 256), (32_768, 64)] {
        let run = |side, generations| in_own_process("", side, generations).unwrap();
        let [time, usual_time] = in_turns([&|| run(side, generations).0, &|| run(1024, 1000).0]);
        let rate = (side * side) as f64 * generations as f64 / time;
        let (share, megabytes) = (rate * usual_time / (1024.0 * 1024.0 * 1000.0), run(side, generations).1);
        println!(
            "| {side}x{side} | {generations} | {:.1} | {:.0} | {:.0}% | {megabytes:.0} |",
            time * 1e3,
            rate / 1e9,
            100.0 * share
        );
    }
}

fn other_work() {
    println!("\n| Work | Result |\n|---|---|");
    let time = |work: &str, job: &dyn Fn()| {
        println!("| {work} | {:.1} ms |", 1e3 * best_in_two_seconds(|| seconds(job)));
    };
    let analyze = |world: Universe| assert!(!world.analyze(None).unwrap().census().is_empty());
    time("Fill a 4096x4096 soup", &|| drop(soup(4096, "life")));
    time("Analyze the acorn", &|| analyze(sparse(ACORN, 1, Edges::Open)));
    time("Analyze a 1024x1024 soup, from its start to the census of its ash", &|| {
        analyze(soup(1024, "life"))
    });
}

fn main() {
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, job, side, generations] if job == "soup" => {
            let time = stepping(|| soup(side.parse().unwrap(), "life"), generations.parse().unwrap(), 1);
            println!("{time} {}", peak_megabytes());
        }
        arguments => {
            println!("| Work | torus-life, ms | bgolly, ms | Ratio |\n|---|---|---|---|");
            let wanted = arguments.iter().skip(1).find(|argument| !argument.starts_with('-'));
            let parts: [(&str, fn()); 7] = [
                ("soups", soups),
                ("sparse", sparse_patterns),
                ("files", files),
                ("search", searches),
                ("sizes", by_size),
                ("threads", threads),
                ("other", other_work),
            ];
            parts
                .iter()
                .filter(|(name, _)| wanted.is_none_or(|wanted| wanted == name))
                .for_each(|(_, rows)| rows());
        }
    }
}
