//! Tile layers.

/// To be written.
#[derive(Clone, Debug)]
pub struct TileLayer;

impl crate::Assembler for TileLayer {
    fn kind(&self) -> crate::DrawKind {
        crate::DrawKind::Nothing
    }
}
