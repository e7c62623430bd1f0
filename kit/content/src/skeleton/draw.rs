//! What a scene asks of a skeleton.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use twinpipe_core::{Assembler, DrawKind, Error, EventDetails, MeshPart, Needs, Redraw};
use twinpipe_gfx::{Paint, Primitives, Rect, Texture2D};

use super::drawing::Drawing;
use super::instance::Passage;
use super::{Skeleton, skinning};
use crate::rig::RigBody;

impl Skeleton {
    /// That of a solid one is empty.
    #[inline]
    fn drawing(&self) -> &Drawing {
        self.drawing.get(|drawing| drawing.redraw(&self.instance))
    }

    /// A flat one has none.
    fn parts(&self) -> &[MeshPart] {
        let rig = self.rig();
        let RigBody::Solid(solid) = &rig.data().body else { return &[] };
        self.parts.get_or_init(|| {
            let (pose, bones) = (self.instance.pose(), &self.instance.bones().solid);
            let mut parts = skinning::posed_parts(&rig.0, solid, pose, bones);
            parts.iter_mut().for_each(|part| {
                part.material = self.settings.material.clone().or(part.material.take());
            });
            parts
        })
    }

    /// Takes in a rig that was loaded again, and textures of another size.
    #[inline]
    fn catch_up(&mut self) -> Redraw {
        if !std::ptr::eq(self.rig().latest(), self.rig()) {
            self.change_rig();
        } else if self.resizes != Texture2D::resize_count() {
            self.update();
        } else {
            return Redraw::empty();
        }
        Redraw::ALL
    }
}

impl Assembler for Skeleton {
    fn kind(&self) -> DrawKind {
        if self.rig().is_flat() { DrawKind::Quads } else { DrawKind::Mesh }
    }

    fn extent(&self, _: Rect) -> Rect {
        let corners = self.parts().iter().flat_map(|part| part.geometry.bounds());
        self.drawing().extent.union(Rect::around(corners.map(|corner| corner.truncate())))
    }

    fn reach(&self, _: Rect) -> Rect {
        if self.rig().is_flat() { self.drawing().extent } else { Rect::EVERYTHING }
    }

    fn culling_box(&self) -> Option<[Vec3; 2]> {
        let radius = self.rig().0.radius;
        let corner = Vec3::new(radius, radius, if self.rig().is_flat() { 0.0 } else { radius });
        // A bone may be held anywhere.
        (radius.is_finite() && self.settings.bones.is_empty()).then_some([-corner, corner])
    }

    fn covers(&self, _: Rect, point: Vec2) -> bool {
        let mut covers = false;
        self.drawing()
            .each_run(|_, primitives| covers = covers || primitives.uv_at(point).is_some());
        covers
    }

    fn quad_count(&self, _: Rect) -> usize {
        self.rig().0.most_quads
    }

    fn assemble(&self, _: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let material = self.settings.material.as_ref();
        self.drawing().each_run(|paint, primitives| emit(Paint { material, ..paint }, primitives));
    }

    fn each_part(&self, emit: &mut dyn FnMut(&MeshPart)) {
        self.parts().iter().for_each(emit);
    }

    fn needs(&self) -> Needs {
        Needs::TIME | Needs::CULLING | Needs::FEEDBACK_CHECK
    }

    fn advance(&mut self, seconds: f32, _: &Mat4) -> Redraw {
        let mut redraw = self.catch_up();
        self.events.clear();
        if seconds > 0.0 && std::mem::take(&mut self.is_waiting) {
            self.update();
            redraw = Redraw::ALL;
        }
        if seconds > 0.0 && self.instance.is_moving() {
            self.instance.advance(seconds.into(), &mut Passage::new(&mut self.events));
            self.update();
            redraw = Redraw::ALL;
        }
        redraw.set(Redraw::EVENTS, !self.events.is_empty());
        redraw
    }

    fn each_event(&self, emit: &mut dyn FnMut(&Arc<str>, &Arc<EventDetails>)) {
        self.events.iter().for_each(|(name, details)| emit(name, details));
    }

    fn bone(&self, name: &str, hint: &mut usize) -> Result<Option<Mat4>, Error> {
        let body = &self.rig().data().body;
        if *hint >= body.bone_count() || body.bone_name(*hint) != name {
            if name.contains('>') {
                return self.bone_matrix(name).map(Some);
            }
            *hint = self.rig().find_bone(name)?;
        }
        Ok(Some(self.instance.bone(*hint)))
    }

    fn moved_to(&mut self, _: &Mat4) -> Redraw {
        self.catch_up()
    }
}
