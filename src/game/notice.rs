/// What the overlay says of a comparison.
#[derive(Clone)]
#[allow(dead_code, reason = "it takes both the overlay and the comparer, and each has a feature")]
pub(super) struct Notice {
    pub heading: String,
    pub detail: String,
    /// From 0 to 1.
    pub progress: f32,
}
