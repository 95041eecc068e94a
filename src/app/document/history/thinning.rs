//! Decides what history forgets when it is over its budget.

use std::collections::VecDeque;

use super::segment::Segment;

/// Limits on the bookkeeping, which small worlds reach before they fill the budget.
const MAX_KEYFRAMES: usize = 256;
const MAX_SEGMENTS: usize = 2000;
/// A quick step back depends on keyframes, so old edits are dropped before their number falls below this.
const KEYFRAMES_BEFORE_EDITS: usize = 8;

/// Drops keyframes and segments until the rest fit, and returns how many segments went from the front. The
/// `current` segment and those after it up to `applied` stay, whatever they cost.
pub(super) fn thin(
    segments: &mut VecDeque<Segment>,
    current: usize,
    applied: usize,
    now: u64,
    budget: usize,
) -> usize {
    // As keyframes come and go they leave gaps in the heap, which count against the budget too.
    let budget = budget - budget / 4;
    let mut dropped = 0;
    loop {
        let keyframes: usize = segments.iter().map(|segment| segment.keyframes.len() - 1).sum();
        if keyframes > MAX_KEYFRAMES {
            drop_least_useful_keyframe(segments, current - dropped, now);
            continue;
        }
        let is_over = segments.iter().map(Segment::bytes).sum::<usize>() > budget;
        let can_drop_oldest = dropped < current;
        let min_keyframes = if can_drop_oldest { KEYFRAMES_BEFORE_EDITS } else { 0 };
        if is_over && keyframes > min_keyframes {
            drop_least_useful_keyframe(segments, current - dropped, now);
        } else if can_drop_oldest && (is_over || segments.len() > MAX_SEGMENTS) {
            segments.pop_front();
            segments[0].before = None;
            dropped += 1;
        } else if is_over && segments.len() > applied - dropped {
            segments.pop_back();
        } else {
            return dropped;
        }
    }
}

/// Keeps the gaps between keyframes in proportion to how long ago they are.
fn drop_least_useful_keyframe(segments: &mut VecDeque<Segment>, current: usize, now: u64) {
    let candidates = segments.iter().enumerate().flat_map(|(index, segment)| {
        (1..segment.keyframes.len()).map(move |place| {
            let generation = |place: usize| {
                segment.keyframes.get(place).map_or(segment.furthest, |keyframe| keyframe.generation())
            };
            let gap = generation(place + 1) - generation(place - 1);
            let distance =
                if index == current { now.abs_diff(generation(place)) } else { now.max(segment.furthest) };
            (gap as f64 / (distance + 1) as f64, index, place)
        })
    });
    if let Some((_, index, place)) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)) {
        segments[index].keyframes.remove(place);
    }
}
