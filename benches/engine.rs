//! The engine beside bgolly, as the tables of docs/performance.md: `cargo bench --bench engine`.

#![allow(clippy::unwrap_used, reason = "a benchmark may panic")]

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use torus_life::{Edges, Format, Pattern, Point, Rect, Size, Universe};

const ACORN: &str = include_str!("../assets/patterns/methuselahs/acorn.rle");
const GUN: &str = include_str!("../assets/patterns/guns/gosper-glider-gun.rle");

fn seconds(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64()
}

fn best_of(runs: usize, run: impl FnMut(usize) -> f64) -> f64 {
    (0..runs).map(run).fold(f64::INFINITY, f64::min)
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

/// The best run in about two seconds, which is as long as one of bgolly's takes.
fn stepping(make: impl Fn() -> Universe, generations: u64, threads: usize) -> f64 {
    let (start, mut best) = (Instant::now(), f64::INFINITY);
    while start.elapsed().as_secs() < 2 {
        let mut world = make();
        world.set_threads(threads);
        best = best.min(seconds(|| world.step(generations).unwrap()));
    }
    best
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

fn golly_stepping(world: &Universe, generations: u64) -> f64 {
    let (file, count) = (saved(world), generations.to_string());
    let algorithm = if world.rule().states() > 2 { "Generations" } else { "QuickLife" };
    let stride = if world.edges() == Edges::Open { &count } else { "1" };
    best_of(if world.size().is_some() { 2 } else { 9 }, |_| {
        let (parsed, finished) = bgolly(&["-a", algorithm, "-m", &count, "-i", stride], file.path());
        finished - parsed
    })
}

/// Runs this program again, for what needs an environment or a memory of its own.
fn in_own_process(backend: &str, side: i64, generations: u64) -> Option<(f64, f64)> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command
        .args(["soup", &side.to_string(), &generations.to_string()])
        .env("TORUS_LIFE_BACKEND", backend)
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    text.trim().split_once(' ').map(|(time, megabytes)| (time.parse().unwrap(), megabytes.parse().unwrap()))
}

fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    peak.map_or(f64::NAN, |kilobytes| kilobytes * 1024.0 / 1e6)
}

fn compare(work: &str, ours: f64, theirs: f64) {
    println!("| {work} | {:.1} | {:.0} | {:.1}x |", ours * 1e3, theirs * 1e3, theirs / ours);
}

fn beside_bgolly() {
    println!("| Work | torus-life, ms | bgolly, ms | Ratio |\n|---|---|---|---|");
    let life = golly_stepping(&soup(1024, "life"), 1000);
    for backend in ["avx512", "avx2", "neon", "portable"] {
        in_own_process(backend, 1024, 1000)
            .into_iter()
            .for_each(|(time, _)| compare(&format!("Life soup, {backend}"), time, life));
    }
    for (rule, generations) in [("B36/S23", 1000), ("B3678/S34678", 1000), ("B2-a/S12", 1000), ("/2/3", 200)]
    {
        let ours = stepping(|| soup(1024, rule), generations, 1);
        compare(
            &format!("`{rule}` soup, {generations} generations"),
            ours,
            golly_stepping(&soup(1024, rule), generations),
        );
    }
    for (name, rle, side, generations) in [("Acorn", ACORN, 4096, 5206), ("Gosper gun", GUN, 16384, 10_000)] {
        let theirs = golly_stepping(&sparse(rle, side, Edges::Open), generations);
        for (edges, world) in [(Edges::Torus, format!("{side}x{side} torus")), (Edges::Open, "open".into())] {
            compare(
                &format!("{name}, {generations} generations, {world}"),
                stepping(|| sparse(rle, side, edges), generations, 1),
                theirs,
            );
        }
    }
    let (world, copy) = (soup(4096, "life"), tempfile::Builder::new().suffix(".rle").tempfile().unwrap());
    let file = saved(&world);
    let read = best_of(3, |_| {
        seconds(|| drop(Universe::from_pattern(&Pattern::read(File::open(file.path()).unwrap()).unwrap())))
    });
    let golly_read = best_of(3, |_| bgolly(&["-m", "0"], file.path()).0);
    compare("Read the RLE of a 4096x4096 soup", read, golly_read);
    let golly_both = best_of(3, |_| {
        seconds(|| _ = bgolly(&["-m", "0", "-o", copy.path().to_str().unwrap()], file.path()))
    });
    compare("Write it", best_of(3, |_| seconds(|| drop(saved(&world)))), golly_both - golly_read);
}

fn by_size() {
    println!(
        "\n| Torus | Generations | ms | Gcups | Rate against 1024x1024 | Peak MB |\n|---|---|---|---|---|---|"
    );
    let sizes = [(256, 1000), (1000, 1000), (1024, 1000), (4096, 1000), (16_384, 64), (32_768, 64)];
    let rows = sizes.map(|(side, generations)| {
        let (time, megabytes) = in_own_process("", side, generations).unwrap();
        (side, generations, time, (side * side) as f64 * generations as f64 / time / 1e9, megabytes)
    });
    for (side, generations, time, rate, megabytes) in rows {
        println!(
            "| {side}x{side} | {generations} | {:.1} | {rate:.0} | {:.0}% | {megabytes:.0} |",
            time * 1e3,
            100.0 * rate / rows[2].3
        );
    }
}

fn other_work() {
    println!("\n| Work | Result |\n|---|---|");
    let [one, two] = [1, 2].map(|threads| stepping(|| soup(4096, "life"), 1000, threads));
    println!("| Two threads against one, 4096x4096 soup, 1000 generations | {:.2}x |", one / two);
    println!(
        "| Fill a 4096x4096 soup | {:.1} ms |",
        1e3 * best_of(5, |_| seconds(|| drop(soup(4096, "life"))))
    );
    for (name, world) in [
        ("the acorn", sparse(ACORN, 1, Edges::Open)),
        ("a 1024x1024 soup, from its start to the census of its ash", soup(1024, "life")),
    ] {
        println!(
            "| Analyze {name} | {:.0} ms |",
            1e3 * best_of(3, |_| seconds(|| assert!(!world.analyze(None).unwrap().census().is_empty())))
        );
    }
}

fn main() {
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, job, side, generations] if job == "soup" => {
            let time = stepping(|| soup(side.parse().unwrap(), "life"), generations.parse().unwrap(), 1);
            println!("{time} {}", peak_megabytes());
        }
        _ => [beside_bgolly, by_size, other_work].into_iter().for_each(|table| table()),
    }
}
