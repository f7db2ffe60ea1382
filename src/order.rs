//! Stable sorting through one copy of the algorithm.
//!
//! The standard methods compile a copy for every closure, which came to a megabyte of the program.

use std::cmp::Ordering;

/// Each is the standard `sort` method of the same ending.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        apply(self, swaps);
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys = Vec::from_iter(self.iter().map(key));
            apply(self, swaps(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])));
        }
    }
}

fn apply<T>(list: &mut [T], swaps: Vec<usize>) {
    for (place, other) in swaps.into_iter().enumerate() {
        list.swap(place, other);
    }
}

/// For each place in turn, the one to swap it with. None for a list that is in order.
#[inline(never)]
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut from = Vec::from_iter(0..count);
    from.sort_by(|&a, &b| compare(a, b));
    // Where each item is by now, and which item each place holds.
    let (mut places, mut items) = (Vec::from_iter(0..count), Vec::from_iter(0..count));
    for (place, wanted) in from.iter_mut().enumerate() {
        let (other, displaced) = (places[*wanted], items[place]);
        (items[other], places[displaced], *wanted) = (displaced, other, other);
    }
    from
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn it_gives_what_the_standard_sort_gives_and_keeps_equals_in_place() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let list = Vec::from_iter((0..count).map(|place| (rng.u8(..12), place)));
            let [mut expected, mut by_key, mut cached, mut whole] = [(); 4].map(|()| list.clone());
            expected.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            cached.order_by_cached_key(|item| item.0);
            whole.order();
            assert_eq!([&by_key, &cached, &whole], [&expected; 3]);
        }
    }
}
