//! Sorting by a key, as often as in every frame.

use bytemuck::Pod;

use crate::numbers::sortable;

/// Fewer than this many are sorted by comparing them.
const FEW: usize = 400;
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// Bits that rise with a number. NaN counts as 0.
#[inline]
pub fn float_key(value: f32) -> u32 {
    let bits = sortable(value).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// A stable sort that keeps its buffers. It takes three passes where a sort by bytes takes four.
#[derive(Default)]
pub struct KeySort {
    /// Each is a key, and below that where its item was.
    keyed: Vec<u64>,
    spare: Vec<u64>,
    items: Vec<u32>,
}

impl KeySort {
    /// Sorts 32-bit indices of any kind by their keys.
    #[inline]
    pub fn sort<T: Pod>(&mut self, items: &mut [T], key: impl Fn(T) -> u32) {
        self.keyed.clear();
        let keyed = items.iter().zip(0..).map(|(item, index)| u64::from(key(*item)) << 32 | index);
        self.keyed.extend(keyed);
        const { assert!(size_of::<T>() == 4 && align_of::<T>() == 4) };
        self.arrange(bytemuck::cast_slice_mut(items));
    }

    fn arrange(&mut self, items: &mut [u32]) {
        if self.keyed.is_sorted() {
            return;
        }
        if items.len() < FEW {
            self.keyed.sort_unstable();
        } else {
            self.sort_by_digits();
        }
        self.items.clear();
        self.items.extend_from_slice(items);
        for (item, keyed) in items.iter_mut().zip(&self.keyed) {
            *item = self.items[*keyed as u32 as usize];
        }
    }

    fn sort_by_digits(&mut self) {
        let digit =
            |keyed: u64, pass: usize| (keyed >> (32 + pass as u32 * DIGIT_BITS)) as usize % DIGITS;
        let mut counts = [[0u32; DIGITS]; 3];
        for keyed in &self.keyed {
            (0..3).for_each(|pass| counts[pass][digit(*keyed, pass)] += 1);
        }
        self.spare.resize(self.keyed.len(), 0);
        for (pass, starts) in counts.iter_mut().enumerate() {
            if starts[digit(self.keyed[0], pass)] as usize == self.keyed.len() {
                continue;
            }
            starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            for keyed in &self.keyed {
                let start = &mut starts[digit(*keyed, pass)];
                self.spare[*start as usize] = *keyed;
                *start += 1;
            }
            std::mem::swap(&mut self.keyed, &mut self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort_by_number() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sort = KeySort::default();
        for count in [0, 1, 50, FEW, 5000] {
            let numbers: Vec<f32> =
                (0..count).map(|_| random.i32(-300..300) as f32 * 0.37).collect();
            let mut found: Vec<u32> = (0..count as u32).rev().collect();
            let mut expected = found.clone();
            sort.sort(&mut found, |index| float_key(numbers[index as usize]));
            expected.sort_by(|a, b| numbers[*a as usize].total_cmp(&numbers[*b as usize]));
            assert_eq!(found, expected);
        }
    }
}
