//! Sends the draws between a picture's beginning and its end to a region of its own.

use std::cmp::Reverse;

use glam::{DMat4, Vec2};

use super::Picture;
use super::cache::{Key, Version};
use super::layout::{Layout, pixel_from_clip, translation};
use super::region::Region;
use super::show::Showing;
use super::steps::{Home, Steps};
use crate::canvas::view::{Stage, ViewIndex};
use crate::{Canvas, Cause, DrawState, Effect, Error, Rect, ViewSetup};

/// A picture whose content is being recorded.
pub(super) struct OpenPicture {
    /// The view that it will be shown in.
    pub outer: ViewIndex,
    pub content: Region,
    pub layout: Layout,
    pub showing: Showing,
    pub effects: Vec<Effect>,
    pub values: [f32; 4],
    pub backdrop_box: Option<Rect>,
    /// `None` unless it is to be kept.
    pub kept_as: Option<(Key, Version)>,
}

impl Canvas<'_> {
    /// Begins a subtree that is drawn apart. Returns `true` if its draws and
    /// [`end_picture`](Self::end_picture) must follow. Otherwise it is out of view, or has been shown
    /// as it was kept.
    pub fn begin_picture(
        &mut self,
        picture: &Picture,
        state: DrawState,
        cause: Cause,
    ) -> Result<bool, Error> {
        let view = self.current();
        let max_side = self.uploads.device.max_texture_side() as f32;
        let Some((layout, pose)) = Layout::new(&view.setup, picture, max_side) else {
            return Ok(false);
        };
        let (effects, last_color) = Effect::split_last_color(picture.effects);
        let showing = Showing {
            composite: picture.composite,
            opacity: picture.opacity,
            plane: state.plane.copied().filter(|_| view.setup.depth_test_2d),
            stencil: state.stencil,
            cause: Some(cause),
            ..Showing::new(&layout, effects, last_color)
        };
        let key = (picture.id, view.setup.camera);
        let lighting =
            self.lights.as_ref().map(|lights| lights.version(view.screen_offset + layout.offset));
        let version = Version { revision: picture.revision, pose, lighting };
        let pictures = &mut self.storage.pictures;
        if let Some(finished) =
            pictures.cache.find(key, &version, picture.is_lit, &mut pictures.pool)
        {
            return self.show(&finished, &showing).map(|()| false);
        }
        let open = self.open_picture(layout, showing)?;
        open.effects = effects.to_vec();
        open.values = picture.values;
        open.backdrop_box = picture.backdrop_box;
        open.kept_as = Some((key, version));
        Ok(true)
    }

    /// Applies the effects of the picture that began last, and shows it.
    pub fn end_picture(&mut self) -> Result<(), Error> {
        let stage = self.picture_stage();
        let open = self.storage.pictures.open.pop().expect("a picture begins before it ends");
        let home = if open.kept_as.is_some() { Home::Cache } else { Home::Scratch };
        let owner = open.showing.cause.map(|cause| cause.owner);
        let finished = Steps::new(self, stage, open.layout, owner).finish(&open, home)?;
        self.view_index = open.outer;
        self.show(&finished, &open.showing)?;
        if let Some((key, version)) = open.kept_as {
            self.storage.pictures.cache.insert(key, version, finished);
        }
        Ok(())
    }

    /// That of the innermost open picture.
    fn picture_stage(&self) -> Stage {
        Stage::Pictures(Reverse(self.storage.pictures.open.len()))
    }

    /// Makes a transparent region the current view, for a picture that has no effects yet.
    pub(super) fn open_picture(
        &mut self,
        layout: Layout,
        showing: Showing,
    ) -> Result<&mut OpenPicture, Error> {
        let turn = self.turn(Stage::Pictures(Reverse(self.storage.pictures.open.len() + 1)), 0);
        let content = self.region(turn, Home::Scratch, layout.area, Vec2::ONE)?;
        self.add_pass(showing.cause.map(|cause| cause.owner), "picture", content.texels);
        let outer = self.current();
        let to_page = content.room.corner - layout.area.min;
        let page_from_world: DMat4 = translation(to_page.as_dvec2()) * layout.pixel_from_world;
        let setup = ViewSetup {
            texture: Some(content.room.page.clone()),
            viewport: content.bounds().to_array().map(|pixels| pixels as u32),
            clip_from_world: pixel_from_clip(content.bounds()).inverse() * page_from_world,
            clear: None,
            effects: Vec::new(),
            ..outer.setup.clone()
        };
        let screen_offset = outer.screen_offset + layout.offset - to_page;
        let light_map = outer.light_map.clone();
        let inner = self.add_view(setup, turn)?;
        let outer = std::mem::replace(&mut self.view_index, inner);
        let view = self.current_mut();
        view.screen_offset = screen_offset;
        view.light_map = light_map;
        view.stencil_base = showing.stencil;
        self.push_flat_uniform();
        let open = OpenPicture {
            outer,
            content,
            layout,
            showing,
            effects: Vec::new(),
            values: [0.0; 4],
            backdrop_box: None,
            kept_as: None,
        };
        Ok(self.storage.pictures.open.push_mut(open))
    }
}
