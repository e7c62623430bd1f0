/// For each vertex of a mesh, the bindings that move it and the share of each.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    /// Where each vertex's shares end.
    ends: Vec<u32>,
    shares: Vec<(u32, f32)>,
}

impl Weights {
    /// Adds the next vertex's: the index of a binding, and its share.
    pub fn push(&mut self, shares: impl IntoIterator<Item = (u32, f32)>) {
        self.shares.extend(shares);
        self.ends.push(self.shares.len() as u32);
    }

    /// Whether it has no vertices.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Those of each vertex in turn.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[(u32, f32)]> {
        let mut start = 0;
        let ends = self.ends.iter().map(|end| *end as usize);
        ends.map(move |end| &self.shares[std::mem::replace(&mut start, end)..end])
    }

    pub(super) fn check(&self, vertices: usize, bindings: usize) -> Result<(), String> {
        let is_sound =
            |(binding, share): &(u32, f32)| (*binding as usize) < bindings && share.is_finite();
        match self.ends.len() {
            found if found != vertices => {
                Err(format!("it has weights for {found} of {vertices} vertices"))
            }
            _ if self.shares.iter().all(is_sound) => Ok(()),
            _ => Err("a weight names no binding, or is not finite".into()),
        }
    }
}
