//! serde recurses, and the deepest file takes more stack than a thread has.

/// With less stack left than this, serde moves to a new one of `STACK_SIZE` bytes.
const RED_ZONE: usize = 256 << 10;
const STACK_SIZE: usize = 4 << 20;

/// For writing one object. Asking once for each is much cheaper than for each value.
pub fn with_room<R>(write: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(RED_ZONE, STACK_SIZE, write)
}

/// One with no limit of depth: the caller must have its own.
pub fn deserializer<'de, R: serde_json::de::Read<'de>>(
    de: &mut serde_json::Deserializer<R>,
) -> serde_stacker::Deserializer<&mut serde_json::Deserializer<R>> {
    de.disable_recursion_limit();
    serde_stacker::Deserializer { de, red_zone: RED_ZONE, stack_size: STACK_SIZE }
}
