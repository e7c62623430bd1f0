//! Text.

/// To be written.
#[derive(Clone, Debug)]
pub struct Label;

impl crate::Assembler for Label {
    fn kind(&self) -> crate::DrawKind {
        crate::DrawKind::Nothing
    }
}

/// To be written.
#[derive(Clone, Debug)]
pub struct BitmapLabel;

impl crate::Assembler for BitmapLabel {
    fn kind(&self) -> crate::DrawKind {
        crate::DrawKind::Nothing
    }
}
