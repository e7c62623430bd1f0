//! Particles.

/// To be written.
#[derive(Clone, Debug)]
pub struct Emitter;

impl crate::Assembler for Emitter {
    fn kind(&self) -> crate::DrawKind {
        crate::DrawKind::Nothing
    }
}
