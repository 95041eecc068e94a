//! Stable sorts for code in which speed matters little.
//!
//! The standard sorts are compiled anew for each closure, at a fifth of a second and 10 kB each. These all share one
//! copy, which sorts indices.

use std::cmp::Ordering;

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let places = sorted_places(items.len(), &|a, b| compare(&items[a], &items[b]));
    move_to_places(items, places);
}

/// Works out each key only once.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key_of: impl Fn(&T) -> K) {
    let mut keys = Vec::with_capacity(items.len());
    for item in items.iter() {
        keys.push(key_of(item));
    }
    let places = sorted_places(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    move_to_places(items, places);
}

/// For each of `count` items, the index that it has once they are sorted. `compare` is given two indices.
#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    let mut places = vec![0; count];
    for (place, index) in order.into_iter().enumerate() {
        places[index] = place;
    }
    places
}

fn move_to_places<T>(items: &mut [T], mut places: Vec<usize>) {
    for index in 0..items.len() {
        // Each swap puts one item where it belongs.
        while places[index] != index {
            let place = places[index];
            items.swap(index, place);
            places.swap(index, place);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn the_order_is_that_of_the_standard_stable_sort(items: Vec<(bool, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);

            let mut by_key = items.clone();
            super::sort_by_key(&mut by_key, |item| item.0);
            prop_assert_eq!(&by_key, &expected);

            let mut by_comparing = items;
            super::sort_by(&mut by_comparing, |a, b| a.0.cmp(&b.0));
            prop_assert_eq!(&by_comparing, &expected);
        }
    }
}
