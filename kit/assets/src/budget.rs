//! What one load may cost.
//!
//! A load is a file with its parts: a scene with its prefabs, or a map with its tilesets, templates
//! and images. Parts are charged from what their files say, cached or not. A texture, atlas, font,
//! model or map that a scene names is a load of its own, so the cache never decides what opens.

#![allow(dead_code, reason = "each feature pays only some of the prices")]

use crate::limits::MAX_LOAD_BYTES;

/// What one thing of a kind costs. It is more than its memory where the thing is slow to make.
#[derive(Clone, Copy)]
pub struct Price {
    /// In the plural.
    pub what: &'static str,
    pub bytes: u64,
}

pub const PIXEL: Price = Price { what: "pixels", bytes: 4 };
pub const UNPACKED_BYTE: Price = Price { what: "unpacked data", bytes: 16 };
pub const CELL: Price = Price { what: "cells", bytes: 64 };

/// What a load has been charged so far. To try an estimate, charge a clone.
#[derive(Clone, Default)]
pub struct Budget {
    spent: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("with its {0}, it is past the limit of {MAX_LOAD_BYTES} bytes for one load")]
pub struct OverBudget(&'static str);

impl Budget {
    /// Pays for things that are about to be made.
    pub fn charge(&mut self, price: Price, count: u64) -> Result<(), OverBudget> {
        if count > self.room_for(price) {
            return Err(OverBudget(price.what));
        }
        self.spent += count * price.bytes;
        Ok(())
    }

    /// How many more it can pay for.
    pub fn room_for(&self, price: Price) -> u64 {
        (MAX_LOAD_BYTES - self.spent) / price.bytes
    }
}

/// How many pixels an image of this size has.
pub fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}
