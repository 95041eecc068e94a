//! Decides what history forgets when it is over its budget.

use std::collections::VecDeque;

use super::chapter::Chapter;

/// Limits on the bookkeeping, which small worlds reach before they fill the budget.
const MOST_KEYFRAMES: usize = 256;
const MOST_CHAPTERS: usize = 2000;
/// Old edits are forgotten sooner than these last keyframes, on which a quick step back depends.
const KEYFRAMES_BEFORE_EDITS: usize = 8;

/// Drops keyframes and chapters until the rest fit, and returns how many chapters went from the front. The
/// `current` chapter and those after it up to `applied` stay, whatever they cost.
pub(super) fn thin(
    chapters: &mut VecDeque<Chapter>,
    current: usize,
    applied: usize,
    now: u64,
    budget: usize,
) -> usize {
    // As keyframes come and go they leave gaps in the heap, which count against the budget too.
    let (budget, mut dropped) = (budget - budget / 4, 0);
    loop {
        let keyframes: usize = chapters.iter().map(|chapter| chapter.keyframes.len() - 1).sum();
        if keyframes > MOST_KEYFRAMES {
            drop_least_useful_keyframe(chapters, current - dropped, now);
            continue;
        }
        let is_over = chapters.iter().map(Chapter::bytes).sum::<usize>() > budget;
        let can_drop_oldest = dropped < current;
        if is_over && keyframes > if can_drop_oldest { KEYFRAMES_BEFORE_EDITS } else { 0 } {
            drop_least_useful_keyframe(chapters, current - dropped, now);
        } else if can_drop_oldest && (is_over || chapters.len() > MOST_CHAPTERS) {
            chapters.pop_front();
            chapters[0].before = None;
            dropped += 1;
        } else if is_over && chapters.len() > applied - dropped {
            chapters.pop_back();
        } else {
            return dropped;
        }
    }
}

/// Keeps the gaps between keyframes in proportion to how long ago they are.
fn drop_least_useful_keyframe(chapters: &mut VecDeque<Chapter>, current: usize, now: u64) {
    let candidates = chapters.iter().enumerate().flat_map(|(index, chapter)| {
        (1..chapter.keyframes.len()).map(move |place| {
            let generation = |place: usize| {
                chapter.keyframes.get(place).map_or(chapter.furthest, |keyframe| keyframe.generation())
            };
            let gap = generation(place + 1) - generation(place - 1);
            let distance =
                if index == current { now.abs_diff(generation(place)) } else { now.max(chapter.furthest) };
            (gap as f64 / (distance + 1) as f64, index, place)
        })
    });
    if let Some((_, index, place)) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)) {
        chapters[index].keyframes.remove(place);
    }
}
