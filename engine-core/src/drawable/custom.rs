use std::sync::Arc;

use twinpipe_gfx::{CustomContext, CustomDraw};

use crate::{Assembler, DrawKind, Needs};

/// A user's own wgpu drawing, at its node's place in the draw order. It cannot be saved.
#[derive(Clone)]
pub struct Custom(pub Arc<dyn CustomDraw>);

impl Custom {
    /// From a function that draws into the pass and returns how many draw calls it made.
    pub fn new(
        draw: impl Fn(&mut wgpu::RenderPass<'_>, &CustomContext<'_>) -> u32 + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(draw))
    }
}

impl Assembler for Custom {
    #[inline]
    fn kind(&self) -> DrawKind {
        DrawKind::Custom
    }

    #[inline]
    fn needs(&self) -> Needs {
        Needs::empty()
    }

    fn callback(&self) -> Option<&Arc<dyn CustomDraw>> {
        Some(&self.0)
    }
}

impl std::fmt::Debug for Custom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Custom")
    }
}
