//! Shapes.

/// To be written.
#[derive(Clone, Debug)]
pub struct Shape;

impl crate::Assembler for Shape {
    fn kind(&self) -> crate::DrawKind {
        crate::DrawKind::Nothing
    }
}
