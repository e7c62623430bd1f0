//! What a scene's cameras show, and where on the screen.

use glam::{Mat4, Vec2, Vec3, Vec4Swizzles};
use twinpipe_gfx::Rect;

use super::Scene;
use crate::picking::{pick_all, views_at};
use crate::view::{CameraSetup, View};
use crate::{Camera, Error, NodeId};

impl Scene {
    /// The first camera that draws to the screen, which is added if there is none.
    pub fn camera_mut(&mut self) -> &mut Camera {
        match self.cameras.iter().position(|camera| camera.target.is_none()) {
            Some(index) => &mut self.cameras[index],
            None => self.cameras.push_mut(Camera::default()),
        }
    }

    /// The first camera with this name.
    pub fn camera_named(&mut self, name: &str) -> Result<&mut Camera, Error> {
        let found = self.cameras.iter_mut().find(|camera| camera.name == name);
        found
            .ok_or_else(|| Error::Invalid { what: "camera name", why: format!("none is `{name}`") })
    }

    /// The size in pixels of the target that the scene was last drawn on, or else its design size.
    /// Screen points are pixels of that target, from its top left.
    pub fn screen_size(&self) -> Vec2 {
        self.screen.unwrap_or(self.size)
    }

    pub(super) fn camera_setup(&self) -> CameraSetup<'_> {
        CameraSetup {
            cameras: &self.cameras,
            design_size: self.size,
            fit: self.fit,
            light: self.light,
            screen: self.screen_size(),
        }
    }

    fn view_of(&self, camera: usize) -> Option<View> {
        self.cameras.get(camera)?;
        View::new(&self.camera_setup(), camera).ok()?
    }

    /// The cameras' views in draw order; none if a camera is invalid.
    fn views(&self) -> Vec<View> {
        let mut views = Vec::new();
        self.camera_setup().resolve(&mut views).map_or(Vec::new(), |()| views)
    }

    /// The index of the camera under a pixel of the screen, or else of the one nearest to it.
    ///
    /// Of several, it is the one with the smallest viewport, and then the first. So it is an inset
    /// map's and not the world's, and the world's and not that of a HUD listed after it.
    pub fn camera_at(&self, pixel: impl Into<Vec2>) -> Option<usize> {
        let pixel = pixel.into();
        let views = self.views();
        let size_and_index =
            |view: &View| (view.pixels().size().element_product() as u64, view.camera);
        let distance = |view: &View| {
            let Rect { min, max } = view.pixels();
            pixel.distance(pixel.clamp(min, max)) as u64
        };
        let on_screen = views.iter().filter(|view| view.setup.texture.is_none());
        let nearest = || on_screen.min_by_key(|view| (distance(view), size_and_index(view)));
        let under = views_at(&views, pixel).min_by_key(|view| size_and_index(view));
        Some(under.or_else(nearest)?.camera)
    }

    /// The point of the plane z = 0 that a camera, by index, shows at a pixel of its target.
    pub fn screen_to_world(&self, camera: usize, pixel: impl Into<Vec2>) -> Option<Vec2> {
        self.view_of(camera)?.point_at(&Mat4::IDENTITY, pixel.into())
    }

    /// The pixel at which a camera, by index, shows a point of the plane z = 0.
    pub fn world_to_screen(&self, camera: usize, point: impl Into<Vec2>) -> Option<Vec2> {
        self.space_to_screen(camera, point.into().extend(0.0))
    }

    /// As [`world_to_screen`](Self::world_to_screen), for a point in space. `None` if that is
    /// behind the camera.
    pub fn space_to_screen(&self, camera: usize, point: impl Into<Vec3>) -> Option<Vec2> {
        let view = self.view_of(camera)?;
        let clip = (view.setup.clip_from_world * point.into().extend(1.0).as_dvec4()).as_vec4();
        let from_center = clip.xy() / clip.w * view.pixels().size() * Vec2::new(0.5, -0.5);
        (clip.w > 0.0).then(|| view.pixels().center() + from_center)
    }

    /// The pixel of the screen at which the middle of what a node draws is shown, by the last
    /// camera that draws its layers there.
    pub fn node_to_screen(&self, id: NodeId) -> Option<Vec2> {
        let node = self.node(id).ok()?;
        let views = self.views();
        let view =
            views.iter().rfind(|view| view.setup.texture.is_none() && view.sees(node.layers()))?;
        let middle = node.local_bounds().center().extend(0.0);
        self.space_to_screen(view.camera, node.world_matrix().transform_point3(middle))
    }

    /// A rectangle round all that a camera, by index, shows of the plane z = 0.
    pub fn visible_rect(&self, camera: usize) -> Option<Rect> {
        Some(self.view_of(camera)?.shown())
    }

    /// The node drawn last under a pixel of the screen, measured from its top left.
    ///
    /// A node counts where its drawable [covers](crate::Assembler::covers) the point, unless it is
    /// hidden, fully transparent, masked away there or not [`pickable`](crate::Node::pickable).
    pub fn pick(&self, pixel: impl Into<Vec2>) -> Option<NodeId> {
        self.pick_all(pixel).first().copied()
    }

    /// As [`pick`](Self::pick), giving every node under the pixel from the topmost down.
    pub fn pick_all(&self, pixel: impl Into<Vec2>) -> Vec<NodeId> {
        pick_all(&self.tree, &mut self.index.lock(&self.tree), &self.views(), pixel.into())
    }
}
