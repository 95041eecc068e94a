//! Long runs on which the HashLife programs agree, for the comparison with Golly and for the benchmark.

use std::path::{Path, PathBuf};

use super::{output_of, program};

pub struct LongRun {
    pub name: &'static str,
    /// A file of Golly's collection, or the arguments for a pattern of ours.
    source: &'static str,
    pub generations: u64,
    pub population: u128,
    /// The best that were found, beside the generation; `None` for a run that is too quick to time.
    pub bgolly_options: Option<&'static str>,
}

const HASHLIFE: Option<&str> = Some("-a HashLife -M 3000");

const fn run(
    name: &'static str,
    source: &'static str,
    generations: u64,
    population: u128,
    bgolly_options: Option<&'static str>,
) -> LongRun {
    LongRun { name, source, generations, population, bgolly_options }
}

#[rustfmt::skip]
pub const LONG_RUNS: [LongRun; 11] = [
    run("Switch engines", "Life/Breeders/c4-diag-switch-engines.rle", 10u64.pow(15), 70861678005388605442177736, HASHLIFE),
    run("Turing machine", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 10u64.pow(9), 36541, HASHLIFE),
    run("Metapixel galaxy", "HashLife/metapixel-galaxy.mc.gz", 10u64.pow(8), 6196239, HASHLIFE),
    run("Twin primes", "Life/Miscellaneous/twinprimes.rle", 1 << 18, 1130855, Some("-a HashLife -M 3000 -i 4096")),
    run("Metacatacryst", "HashLife/metacatacryst.mc", 10u64.pow(9), 5928420732, HASHLIFE),
    run("Demonoid", "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1 << 17, 106560, HASHLIFE),
    run("256x256 soup", "random --size 256 --seed 1 --density 0.5", 10u64.pow(9), 2986, HASHLIFE),
    run("1024x1024 soup", "random --size 1024 --seed 1 --density 0.5", 100_000, 34737, Some("-a QuickLife -i 100000")),
    run("Gosper gun", "gosper-glider-gun", 10u64.pow(12), 166666666713, None),
    run("Acorn", "Life/Methuselahs/acorn.lif", 10u64.pow(9), 633, None),
    run("Breeder", "Life/Breeders/breeder.lif", 10u64.pow(12), 1302083334180208337404, None),
];

/// Large engineered patterns, most of them with streams of gliders that pass each other.
#[rustfmt::skip]
pub const GIANT_RUNS: [LongRun; 6] = [
    run("Linear propagator", "HashLife/linear-propagator-p237228340.mc.gz", 1 << 25, 290928, Some("-a HashLife -M 4000 -i 33554432")),
    run("Demonoid", "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1 << 21, 106639, Some("-a HashLife -M 4000 -i 2097152")),
    run("Loafer gun", "HashLife/loafer-gun-p8388608-linear.mc.gz", 1 << 19, 104405, Some("-a HashLife -M 4000 -i 524288")),
    run("Telegraph", "Life/Signal-Circuitry/high-bandwidth-telegraph.rle.gz", 1 << 18, 142746, Some("-a HashLife -M 4000 -i 262144")),
    run("Spiral growth", "Life/Signal-Circuitry/single-channel-spiral-growth.rle.gz", 1 << 16, 19661, Some("-a HashLife -M 4000 -i 65536")),
    run("Infinity hotel", "Life/Miscellaneous/infinity-hotel3.rle", 1 << 22, 154272, Some("-a HashLife -M 4000 -i 4194304")),
];

/// Under rule files, Larger than Life and one of Wolfram's rules.
#[rustfmt::skip]
pub const MANY_STATE_RUNS: [LongRun; 10] = [
    run("WireWorld computer", "WireWorld/primes.mc", 131072, 62037, Some("-a RuleLoader -i 131072")),
    run("WireWorld multiplier", "WireWorld/NylesHeise.mcl", 4096, 2556, Some("-a RuleLoader -i 16")),
    run("Langton's loops", "Loops/Langtons-Loops.rle", 16384, 1818741, Some("-a RuleLoader -i 1024")),
    run("Codd replicator", "Self-Rep/Codd/Goucher-replicator.mc.gz", 262144, 5736855, Some("-a RuleLoader -i 262144")),
    run("HPP gas", "Other-Rules/HPP-demo.rle", 64, 61632, Some("-a RuleLoader -i 4")),
    run("Fibonacci turmite", "Turmites/FibonacciSpiral.rle", 4194304, 1050283, Some("-a RuleLoader -i 262144")),
    run("Critters", "Margolus/CrittersCircle.rle", 256, 90000, Some("-a RuleLoader -i 16")),
    run("Guns of range 5", "Larger-than-Life/GunCollection.rle", 1000, 3667, Some("-a 'Larger than Life' -i 1000")),
    run("Bug of range 100", "Larger-than-Life/R100-NN-bug.rle", 100, 11248, Some("-a 'Larger than Life' -i 100")),
    run("Rule 30", "o! --rule W30", 4096, 8406156, Some("-a HashLife -i 4096")),
];

pub fn golly_patterns() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()).into()
}

impl LongRun {
    /// A pattern of ours is written into `folder`.
    pub fn file(&self, folder: &Path) -> PathBuf {
        if self.source.contains('/') {
            return golly_patterns().join(self.source);
        }
        let path = folder.join("start.rle");
        output_of(program(&format!("convert {} --edges open -o", self.source)).arg(&path));
        path
    }
}
