//! Runs the scene's arranger.

use std::any::Any;

use super::Scene;
use crate::Error;
use crate::rules::{ArrangerKind, Note};

/// Places and sizes nodes, before they are drawn.
pub trait Arranger: Any + Send + Sync {
    /// Brings the scene up to date with these notes, and with its cameras. It is called again
    /// while its own edits leave more. Returns how many nodes it laid out.
    fn arrange(&mut self, scene: &mut Scene, notes: &[Note]) -> Result<u32, Error>;

    /// Lets time pass.
    fn advance(&mut self, scene: &mut Scene, seconds: f32);

    /// A copy, for a copy of the scene.
    fn clone_box(&self) -> Box<dyn Arranger>;
}

impl Clone for Box<dyn Arranger> {
    fn clone(&self) -> Self {
        (**self).clone_box()
    }
}

impl ArrangerKind {
    /// The kind that `T` is.
    pub const fn of<T: Arranger + Default>() -> Self {
        Self(|| Box::new(Box::<T>::default() as Box<dyn Arranger>))
    }

    fn create(self) -> Option<Box<dyn Arranger>> {
        self.0().downcast().ok().map(|arranger| *arranger)
    }
}

impl Scene {
    /// Brings the places and sizes of laid-out nodes up to date. Drawing does this first, so it is
    /// for reading them straight after an edit.
    pub fn lay_out(&mut self) -> Result<(), Error> {
        let new = || self.tree.notes.arranger?.create();
        let Some(mut arranger) = self.arranger.take().or_else(new) else { return Ok(()) };
        let result = self.arrange_with(&mut *arranger);
        self.arranger = Some(arranger);
        result
    }

    fn arrange_with(&mut self, arranger: &mut dyn Arranger) -> Result<(), Error> {
        loop {
            let notes = self.tree.take_notes();
            let laid_out = arranger.arrange(self, &notes)?;
            self.nodes_laid_out = self.nodes_laid_out.saturating_add(laid_out);
            if self.tree.notes.list.is_empty() {
                return Ok(());
            }
        }
    }

    /// Actions start from where a layout puts their nodes. A fault in that is the next frame's to tell.
    pub(super) fn advance_arranger(&mut self, seconds: f32) {
        if !self.tree.notes.list.is_empty() {
            _ = self.lay_out();
        }
        if let Some(mut arranger) = self.arranger.take() {
            arranger.advance(self, seconds);
            self.arranger = Some(arranger);
        }
    }
}

/// A scene's arranger, if it has been laid out by a `T`.
pub fn arranger_of<T: Arranger>(scene: &Scene) -> Option<&T> {
    (scene.arranger.as_deref()? as &dyn Any).downcast_ref()
}

/// Has that arranger do something to its scene.
pub fn with_arranger<T: Arranger, R>(
    scene: &mut Scene,
    work: impl FnOnce(&mut T, &mut Scene) -> R,
) -> Option<R> {
    let mut arranger = scene.arranger.take()?;
    let result = (&mut *arranger as &mut dyn Any).downcast_mut().map(|it| work(it, scene));
    scene.arranger = Some(arranger);
    result
}
