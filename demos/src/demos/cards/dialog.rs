//! A panel over the blurred table.

use twinpipe::prelude::*;

use super::art::Art;

pub struct Dialog {
    pub modal: NodeId,
    pub panel: NodeId,
    pub heading: NodeId,
}

impl Dialog {
    /// Hidden.
    pub fn add(scene: &mut Scene, art: &Art, heading: &str, width: f32) -> Result<Self> {
        let modal = Node::with(Modal::new()).name(heading).effect(Effect::BackdropBlur(7.0));
        let modal = scene.spawn(modal.z_index(1).visible(false));
        let layout = Layout::item().width(width).padding(16.0).min_height(0.0);
        let panel = scene.add(modal, Node::with(Panel::new()).layout(layout))?;
        let heading = scene.add(panel, Node::with(art.heading(heading)))?;
        Ok(Self { modal, panel, heading })
    }

    /// In a row at its foot. The first is the primary one.
    pub fn add_buttons<const N: usize>(
        &self,
        scene: &mut Scene,
        texts: [&str; N],
    ) -> Result<[NodeId; N]> {
        let row = scene.add(self.panel, Node::new().layout(Layout::row().wrap().gap(10.0)))?;
        let mut ids = [row; N];
        for (index, text) in texts.into_iter().enumerate() {
            let button = if index == 0 { Button::primary(text) } else { Button::new(text) };
            ids[index] =
                scene.add(row, Node::with(button).name(text).layout(Layout::item().grow(1.0)))?;
        }
        Ok(ids)
    }

    pub fn open(&self, scene: &mut Scene) -> Result {
        scene.node_mut(self.modal)?.set_visible(true);
        scene.node_mut(self.panel)?.set_scale([0.92, 0.92]);
        scene.run(self.panel, Action::scale_to(0.18, [1.0, 1.0]).ease(Ease::BackOut))?;
        Ok(())
    }

    pub fn close(&self, scene: &mut Scene) -> Result {
        scene.node_mut(self.modal)?.set_visible(false);
        Ok(())
    }

    pub fn is_open(&self, scene: &Scene) -> bool {
        scene.node(self.modal).is_ok_and(NodeRef::visible)
    }
}
