//! The searches of docs/backwards.md, for docs/performance.md: `cargo bench --bench backwards`.
//! The Gardens of Eden are read from Golly's copy of the Life Lexicon.

#![allow(clippy::unwrap_used, reason = "a benchmark may panic")]

#[path = "../tests/support/mod.rs"]
mod support;

use std::thread;
use std::time::{Duration, Instant};

use support::long_runs::golly_patterns;
use torus_life::backwards::{self, Kind, Limits};
use torus_life::{Cancellation, Rect, Rule, Size, Universe, font};

const WORDS: [&str; 20] = [
    "HELLO", "Alice", "world", "Peter", "happy", "MARIA", "dream", "Glide", "James", "smile", "TORUS",
    "Sofia", "light", "Emily", "peace", "David", "MAGIC", "river", "Laura", "thank",
];
const SEEDS: u64 = 9;
const TIME_FOR_A_WORD: Duration = Duration::from_secs(10);

static NEVER: Cancellation = Cancellation::never();

fn word(text: &str) -> Universe {
    Universe::from_pattern(&font::pattern_of(text).unwrap()).unwrap()
}

fn soups(side: i64, density: f64) -> Vec<Universe> {
    let mut soups = Vec::new();
    for seed in 1..=SEEDS {
        let mut soup = Universe::open(Rule::default()).unwrap();
        soup.fill_random(Rect::of_size(Size::new(side, side)), density, seed).unwrap();
        soups.push(soup);
    }
    soups
}

fn gardens_of_eden() -> Vec<Universe> {
    let page = std::fs::read(golly_patterns().with_file_name("Help/Lexicon/lex_g.htm")).unwrap();
    let page = String::from_utf8_lossy(&page);
    let entry = page.split("<a name=").find(|entry| entry.starts_with("gardenofeden")).unwrap();
    let mut gardens = Vec::new();
    for link in entry.split("lexpatt:").skip(1) {
        let picture = link.split("</a").next().unwrap();
        let rows: Vec<_> =
            picture.split(|letter| !".O".contains(letter)).filter(|row| row.len() > 3).collect();
        gardens.push(Universe::from_pattern(&rows.join("\n").parse().unwrap()).unwrap());
    }
    gardens
}

/// Prints the median and the longest time that `search` takes on `worlds`.
fn time(name: &str, worlds: &[Universe], expected: Kind, search: impl Fn(&Universe, Limits) -> Kind) {
    let mut times = Vec::new();
    for world in worlds {
        let start = Instant::now();
        assert_eq!(search(world, Limits::of_seconds(60.0, &NEVER)), expected);
        times.push(start.elapsed().as_millis());
    }
    times.sort_unstable();
    println!("| {name} | {} | {} |", times[times.len() / 2], times[times.len() - 1]);
}

fn generations_back(text: &str) -> u64 {
    let cancellation = Cancellation::default();
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(TIME_FOR_A_WORD);
            cancellation.cancel();
        });
        backwards::parent(&word(text), 100, Limits::of_seconds(f64::INFINITY, &cancellation))
            .unwrap()
            .generations
    })
}

fn main() {
    let parent = |world: &Universe, limits: Limits| backwards::parent(world, 1, limits).unwrap().kind;
    println!("| Search | Median, ms | Longest, ms |\n|---|---|---|");
    time("A parent of `text:HELLO`", &[word("HELLO")], Kind::Found, parent);
    time("A parent of a 20x20 soup at 30%", &soups(20, 0.3), Kind::Found, parent);
    time("The proof for a Garden of Eden", &gardens_of_eden(), Kind::Impossible, parent);
    let stabilize = |world: &Universe, limits: Limits| backwards::stabilize(world, limits).unwrap().kind();
    let mut scattered = soups(40, 60.0 / 1600.0);
    // A few have a clump that no still life can hold.
    scattered.retain(|world| stabilize(world, Limits::of_seconds(60.0, &NEVER)) != Kind::Impossible);
    time("A still life round about 60 cells in 40x40", &scattered, Kind::Found, stabilize);
    time("A fleet for `text:HELLO`", &[word("HELLO")], Kind::Found, |world, limits| {
        backwards::assemble(world, limits).map_or(Kind::Unknown, |_| Kind::Found)
    });

    let fleet = backwards::assemble(&word("HELLO"), Limits::of_seconds(60.0, &NEVER)).unwrap();
    println!("\nThe fleet takes {} generations.", fleet.generations);
    let mut depths = WORDS.map(generations_back);
    depths.sort_unstable();
    println!("Generations back in {TIME_FOR_A_WORD:?}, for each of {} words: {depths:?}", WORDS.len());
}
