//! Moving through the generations of the line, and keeping keyframes on the way.

use torus_life::engine::{PartialSnapshot, Work};
use torus_life::error::Result;

use super::History;

/// Keyframes are at least this much work apart, a few milliseconds, which bounds the replay of a step back.
const MIN_KEYFRAME_GAP: Work = Work::units(200_000);
/// On large worlds keyframes are the work of this many scans of the cells apart, so that they cost little.
const KEYFRAME_GAP_IN_SCANS: u64 = 512;
/// How much of a keyframe is copied at a time.
const KEYFRAME_PART: Work = Work::units(1 << 18);

impl History {
    /// Jumps to the nearest kept generation at or before `target`, or to the earliest there is. From there
    /// [`Self::advance`] does the rest.
    pub fn seek_keyframe(&mut self, target: u64) -> Result<()> {
        self.end_stroke()?;
        let index = self.segment_at(target);
        let keyframe = self.segments[index].keyframe_before(target);
        if index != self.current || !(keyframe.generation()..=target).contains(&self.world.generation()) {
            self.restore(&keyframe.clone())?;
            self.current = index;
        }
        Ok(())
    }

    /// Steps at most `generations`, replaying any edits on the way, and stops after about `work`. Returns the
    /// work done.
    pub fn advance(&mut self, generations: u64, work: Work) -> Result<Work> {
        self.end_stroke()?;
        let end = self.world.generation().saturating_add(generations);
        let mut done = Work::ZERO;
        while self.world.generation() < end && done < work {
            if self.keyframe.is_some() {
                self.add_to_keyframe();
                done += KEYFRAME_PART;
                continue;
            }

            let next_edit = self.line().take_while(|&index| index != self.current).last();
            let edit_generation = next_edit.map(|index| self.segments[index].start().generation());
            let stop = end.min(edit_generation.unwrap_or(u64::MAX));
            let before = self.world.generation();
            let stepped = self.world_mut()?.step_within(stop - before, (work - done).min(MIN_KEYFRAME_GAP));
            let now = self.world.generation();
            let segment = &mut self.segments[self.current];
            segment.furthest = segment.furthest.max(now);
            done += stepped?;

            if edit_generation == Some(now) {
                self.enter(self.segment_at(now))?;
            } else if now > before {
                self.begin_keyframe_if_due();
            }
            if now < stop && work - done < MIN_KEYFRAME_GAP {
                break;
            }
        }
        Ok(done)
    }

    fn begin_keyframe_if_due(&mut self) {
        let gap = MIN_KEYFRAME_GAP.max(self.world.scan_work() * KEYFRAME_GAP_IN_SCANS);
        if self.world.work() - self.work_at_keyframe >= gap {
            self.keep_keyframe();
        }
    }

    /// Keeps this generation, if the budget allows.
    pub fn keep_keyframe(&mut self) {
        self.work_at_keyframe = self.world.work();
        let is_affordable = self.world.snapshot_bytes() < self.budget / 2;
        self.keyframe = is_affordable.then(PartialSnapshot::default);
        self.add_to_keyframe();
    }

    fn add_to_keyframe(&mut self) {
        let Some(mut partial) = self.keyframe.take() else { return };
        let segment = &mut self.segments[self.current];
        let previous = segment.keyframe_before(self.world.generation());
        match self.world.add_to_snapshot(&mut partial, Some(previous), KEYFRAME_PART) {
            Ok(false) => self.keyframe = Some(partial),
            Ok(true) => {
                segment.add_keyframe(self.world.finish_snapshot(partial));
                self.keep_budget();
            }
            // Without the memory for a keyframe, going back only takes longer.
            Err(_) => {}
        }
    }
}
