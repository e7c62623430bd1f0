//! What a scene's cameras show, and where on the screen.

use glam::{Mat4, Vec2, Vec3};
use twinpipe_gfx::Rect;

use super::Scene;
use crate::picking::{pick_all, reach_pixel, views_at};
use crate::view::{CameraSetup, View};
use crate::{Camera, Error, NodeId, NodeRef};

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
            scale_factor: self.scale_factor,
        }
    }

    pub(super) fn view_of(&self, camera: usize) -> Option<View> {
        self.cameras.get(camera)?;
        View::new(&self.camera_setup(), camera).ok()?
    }

    /// The cameras' views in draw order; none if a camera is invalid.
    pub(super) fn views(&self) -> Vec<View> {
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
        self.view_of(camera)?.pixel_of(point.into())
    }

    /// A node, and the view of the last camera that draws its layers on the screen.
    fn view_showing(&self, id: NodeId) -> Option<(NodeRef<'_>, View)> {
        let node = self.node(id).ok()?;
        let shows = |view: &View| view.setup.texture.is_none() && view.sees(node.layers());
        Some((node, self.views().into_iter().rfind(shows)?))
    }

    /// The pixels at which some points of a node's own coordinates are shown.
    fn pixels_of<const N: usize>(&self, id: NodeId, points: [Vec2; N]) -> Option<[Vec2; N]> {
        let (node, view) = self.view_showing(id)?;
        let world = node.world_matrix();
        let pixels = points.map(|point| view.pixel_of(world.transform_point3(point.extend(0.0))));
        pixels.iter().all(Option::is_some).then(|| pixels.map(Option::unwrap_or_default))
    }

    /// The pixel of the screen at which the middle of what a node draws is shown, by the last
    /// camera that draws its layers there.
    pub fn node_to_screen(&self, id: NodeId) -> Option<Vec2> {
        let [middle] = self.pixels_of(id, [self.node(id).ok()?.local_bounds().center()])?;
        Some(middle)
    }

    /// The pixels round a rectangle of a node's own coordinates, by that camera.
    pub fn rect_to_screen(&self, id: NodeId, rect: Rect) -> Option<Rect> {
        self.pixels_of(id, rect.corners()).map(Rect::around)
    }

    /// The point of a node's own coordinates that this camera shows at a pixel.
    pub fn screen_to_node(&self, id: NodeId, pixel: impl Into<Vec2>) -> Option<Vec2> {
        let (node, view) = self.view_showing(id)?;
        view.point_at(&node.world_matrix(), pixel.into())
    }

    /// Whether this camera sees a node from the front, and not mirrored: a card that flips shows its
    /// back once this is `false`.
    pub fn shows_front(&self, id: NodeId) -> bool {
        let pixels = self.pixels_of(id, [Vec2::ZERO, Vec2::X * 16.0, Vec2::Y * 16.0]);
        // Pixels count downwards.
        pixels.is_none_or(|[origin, x, y]| (x - origin).perp_dot(y - origin) <= 0.0)
    }

    /// What this camera shows of the coordinates of a node's parent, if neither is turned.
    pub fn view_around(&self, id: NodeId) -> Option<Rect> {
        let (node, view) = self.view_showing(id)?;
        let parent = node.lineage().nth(1).map_or(Mat4::IDENTITY, NodeRef::world_matrix);
        let middle = view.point_at(&parent, view.pixels().center())?;
        let size = view.pixels().size() / view.setup.pixel_size / view.density(&parent);
        size.is_finite().then(|| Rect::centered(middle, size))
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
        pick_all(&self.tree, &mut self.index.lock(&self.tree).drawn, &self.views(), pixel.into())
    }

    /// Whether one of these nodes or of their descendants may be under a pixel of the screen. It
    /// looks at no other node, so it can spare a [`pick`](Self::pick) among many that move.
    pub fn may_pick(&self, ids: impl IntoIterator<Item = NodeId>, pixel: impl Into<Vec2>) -> bool {
        let tops = ids.into_iter().filter_map(|id| self.tree.slot_of(id).ok());
        reach_pixel(
            &self.tree,
            &mut self.index.lock(&self.tree).drawn,
            &self.views(),
            tops,
            pixel.into(),
        )
    }
}
