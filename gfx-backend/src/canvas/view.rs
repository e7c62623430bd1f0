//! A row of draws into one viewport: a camera's, a picture's, or those of one step of many effects.

use std::cmp::Reverse;

use glam::{Mat4, Vec2};

use super::call::{Call, Work};
use super::light_map::LightMap;
use super::uniforms::DrawUniform;
use crate::resources::BoundTexture;
use crate::shaders::PictureQuad;
use crate::{
    BreakReason, Canvas, Error, OwnerIndex, PassRecord, Texture2D, ViewSetup, index_types,
};

index_types! {
    /// A view's place in the order of recording.
    pub(crate) struct ViewIndex;
}

/// When a view is encoded. Views of one turn are independent, and share a pass if they share a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Turn {
    /// How many cameras came before.
    pub camera: usize,
    pub stage: Stage,
    /// 0 for a picture's own content, and then rising with each step of its effects.
    pub step: u32,
}

/// The parts of a camera's work, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stage {
    /// Copies what earlier cameras drew, for a camera's picture to read.
    Beneath,
    Lights,
    /// By how deep they are nested.
    Pictures(Reverse<usize>),
    Camera,
    /// Encoded in the middle of another view, by the call that reads its backdrop.
    Backdrop,
}

pub(crate) struct RecordedView {
    pub setup: ViewSetup,
    /// `None` for the frame's target.
    pub texture: Option<BoundTexture>,
    pub turn: Turn,
    pub calls: Vec<Call>,
    /// Those of its calls that draw pictures, and their offset among the frame's attributes.
    pub quads: Vec<PictureQuad>,
    pub quads_offset: u32,
    pub needs_depth: bool,
    /// The offset of the uniforms for 2D content in the world's own plane.
    pub flat_uniform: u32,
    /// How many of the masks that a pipeline counts are not in this view's stencil.
    pub stencil_base: u8,
    /// Takes its pixels to those of the camera.
    pub screen_offset: Vec2,
    pub light_map: Option<LightMap>,
}

impl RecordedView {
    /// Why its next draw is a new one, where the view knows better than a pipeline.
    pub fn reason_for(&self, work: &Work) -> Option<BreakReason> {
        let is_picture = |work: &Work| matches!(work, Work::Pictures { .. });
        match self.calls.iter().rfind(|call| call.cause.is_some()) {
            None if self.turn.stage == Stage::Camera && !is_picture(work) => {
                Some(BreakReason::Camera)
            }
            Some(last) if !is_picture(&last.work) && !is_picture(work) => None,
            _ => Some(BreakReason::Effect),
        }
    }

    pub fn reads_backdrop(&self) -> bool {
        (!self.quads.is_empty() || self.turn.stage == Stage::Beneath)
            && self.calls.iter().any(|call| matches!(call.work, Work::ReadBackdrop { .. }))
    }
}

impl Canvas<'_> {
    /// The view that draws go to.
    #[inline]
    pub(super) fn current(&self) -> &RecordedView {
        &self.storage.views[self.view_index]
    }

    #[inline]
    pub(super) fn current_mut(&mut self) -> &mut RecordedView {
        &mut self.storage.views[self.view_index]
    }

    /// Records into another view for a while.
    pub(super) fn in_view<R>(&mut self, view: ViewIndex, record: impl FnOnce(&mut Self) -> R) -> R {
        let before = std::mem::replace(&mut self.view_index, view);
        let result = record(self);
        self.view_index = before;
        result
    }

    /// One of the current camera's.
    pub(super) fn turn(&self, stage: Stage, step: u32) -> Turn {
        Turn { camera: self.cameras, stage, step }
    }

    /// It needs [`push_flat_uniform`](Self::push_flat_uniform) before its first draw.
    pub(super) fn add_view(&mut self, setup: ViewSetup, turn: Turn) -> Result<ViewIndex, Error> {
        let texture =
            setup.texture.as_ref().map(|texture| self.uploads.texture(texture)).transpose()?;
        self.storage.views.push(RecordedView {
            needs_depth: setup.depth_test_2d,
            setup,
            texture,
            turn,
            calls: self.storage.spare_calls.pop().unwrap_or_default(),
            quads: Vec::new(),
            quads_offset: 0,
            flat_uniform: 0,
            stencil_base: 0,
            screen_offset: Vec2::ZERO,
            light_map: None,
        });
        Ok(ViewIndex::from_index(self.storage.views.len() - 1))
    }

    /// A view of all of a page, for quads that are placed by their pixels.
    pub(super) fn add_page_view(
        &mut self,
        page: &Texture2D,
        turn: Turn,
    ) -> Result<ViewIndex, Error> {
        let [width, height] = page.dimensions();
        let setup = ViewSetup {
            texture: Some(page.clone()),
            viewport: [0, 0, width, height],
            clip_from_world: Default::default(),
            origin: Vec2::ZERO,
            depth_test_2d: false,
            ..self.view().clone()
        };
        let view = self.add_view(setup, turn)?;
        self.in_view(view, Self::push_flat_uniform);
        Ok(view)
    }

    /// Gives the current view the uniforms that follow from its other fields.
    pub(super) fn push_flat_uniform(&mut self) {
        let uniform = DrawUniform::flat(self.current(), &Mat4::IDENTITY);
        self.current_mut().flat_uniform = self.push_uniform(&uniform);
    }

    pub(super) fn add_pass(&mut self, owner: Option<OwnerIndex>, name: &'static str, size: Vec2) {
        let camera = self.view().camera;
        self.passes.push(PassRecord { owner, camera, name, size: size.as_uvec2().to_array() });
    }
}
