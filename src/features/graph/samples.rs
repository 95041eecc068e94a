//! The population over the whole run, in bounded memory.

const MAX_SAMPLES: usize = 2048;

#[derive(Default)]
pub(super) struct Samples {
    run: u64,
    /// Generation and population, by generation.
    samples: Vec<(u64, u128)>,
}

impl Samples {
    pub fn samples(&self) -> &[(u64, u128)] {
        &self.samples
    }

    /// Going back in time, or editing, drops the samples that lay ahead.
    pub(super) fn record(&mut self, run: u64, generation: u64, population: u128) {
        let kept = if run == self.run {
            self.samples.partition_point(|&(earlier, _)| earlier < generation)
        } else {
            0
        };
        self.run = run;
        self.samples.truncate(kept);
        if self.samples.len() == MAX_SAMPLES {
            let spacing = (generation - self.samples[0].0).div_ceil(MAX_SAMPLES as u64 / 2);
            self.samples.dedup_by_key(|(generation, _)| *generation / spacing);
        }
        self.samples.push((generation, population));
    }
}
