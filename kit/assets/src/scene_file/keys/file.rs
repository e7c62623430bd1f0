use twinpipe_core::{Fit, Scene};
use twinpipe_gfx::Light;

use super::camera::CameraKeys;
use super::follow::FollowKeys;
use super::*;

/// The version of the format that is written, and the newest that is read.
pub const SCENE_VERSION: u32 = 1;

object! {
    /// A twinpipe scene or prefab. Paths in it are relative to the file.
    #[derive(Default)]
    #[cfg_attr(feature = "schema", schemars(extend("required" = ["version"])))]
    FileKeys as "Scene" {
        optional {
            /// Where editors find this schema.
            #[serde(rename = "$schema")]
            schema: String,
            /// The version of the format, which every file needs.
            #[cfg_attr(feature = "schema", schemars(range(min = 1, max = SCENE_VERSION)))]
            version: Whole<u32>,
            /// The design resolution in pixels, which a scene needs and a prefab does not.
            size: Numbers<2>,
            /// How that is fitted to a target of another size.
            fit: FitKey,
            /// What the target is cleared to.
            background: Hex,
            /// How fast its time passes.
            speed: f32,
            /// Whether its time stands still.
            paused: bool,
            /// What falls on lit meshes.
            light: LightKeys,
            /// What 2D lights add to, and what they fall on.
            lighting: light::LightingKeys,
            /// Textures by name.
            textures: Table<TextureKeys>,
            /// Triangles by name.
            geometries: Table<GeometryKeys>,
            /// Materials by name.
            materials: Table<MaterialKeys>,
            /// Bitmap fonts by name.
            bitmap_fonts: Table<BitmapFontKeys>,
            /// Tilesets by name.
            tilesets: Table<TilesetKeys>,
            /// In place of the one default camera.
            cameras: Vec<CameraKeys>,
            /// The node that all others descend from.
            root: NodeKeys,
            /// The root's children.
            nodes: Vec<NodeKeys>,
        }
    }
}

words!(FitKey as "Fit" for Fit { Fit, Fill, Expand, PixelPerfect, Reflow });

object! {
    /// The one directional light.
    LightKeys as "Light" {
        optional {
            /// The way that it travels.
            direction: Numbers<3>,
            /// What a surface that faces it gets on top of `ambient`.
            color: Hex,
            /// What every surface gets.
            ambient: Hex,
        }
    }
}

impl FileKeys {
    /// A scene with no nodes yet.
    pub fn load_view(&self, loader: &mut Loader) -> Outcome<Scene> {
        let missing = "the key `size` is missing; a scene needs one, such as [640, 360]";
        let mut scene = Scene::new(self.size.get::<glam::Vec2>().ok_or(missing)?);
        require(scene.size.min_element() > 0.0, "size", "both sides must be above 0")?;
        scene.fit = self.fit.or(scene.fit);
        scene.background = self.background.or(scene.background);
        self.speed.change(&mut scene.speed);
        check_speed(scene.speed)?;
        self.paused.change(&mut scene.paused);
        self.lighting.change(&mut scene.lighting);
        if let Some(LightKeys { direction, color, ambient }) = &self.light.0 {
            let usual = scene.light;
            scene.light = Light {
                direction: direction.or(usual.direction),
                color: color.or(usual.color),
                ambient: ambient.or(usual.ambient),
            };
        }
        if let Some(cameras) = self.cameras.load(loader).at("cameras")? {
            scene.cameras = cameras;
        }
        Ok(scene)
    }

    /// Whether a camera follows a node.
    pub fn has_follow(&self) -> bool {
        self.cameras.items().iter().any(|camera| camera.follow.is_present())
    }

    /// Has those cameras do so, once the scene has its nodes.
    pub fn load_follows(&self, scene: &mut Scene) -> Outcome {
        for (index, camera) in self.cameras.items().iter().enumerate() {
            let follow = camera.follow.0.as_ref().map(|keys| keys.load_in(scene)).transpose();
            scene.cameras[index].follow = follow.at("follow").at(index).at("cameras")?;
        }
        Ok(())
    }

    fn save_cameras(scene: &Scene, saver: &mut Saver) -> Outcome<Vec<CameraKeys>> {
        let mut cameras = Vec::<CameraKeys>::save(&scene.cameras, saver)?;
        for (keys, camera) in cameras.iter_mut().zip(&scene.cameras) {
            keys.follow = Key(camera.follow.and_then(|follow| FollowKeys::of(follow, scene)));
        }
        Ok(cameras)
    }

    /// All of a scene but its nodes.
    pub fn save_view(scene: &Scene, saver: &mut Saver) -> Outcome<Self> {
        let usual = Scene::new(scene.size);
        let light = (scene.light != usual.light).then(|| LightKeys {
            direction: Key::unless(scene.light.direction, usual.light.direction),
            color: Key::unless(scene.light.color, usual.light.color),
            ambient: Key::unless(scene.light.ambient, usual.light.ambient),
        });
        let cameras = Self::save_cameras(scene, saver).at("cameras")?;
        Ok(Self {
            size: Key::of(scene.size.into()),
            fit: Key::unless(scene.fit, usual.fit),
            background: Key::unless(scene.background, usual.background),
            speed: Key::unless(scene.speed, usual.speed),
            paused: Key::unless(scene.paused, usual.paused),
            light: Key(light),
            lighting: Key::unless(scene.lighting, usual.lighting),
            cameras: Key::unless(cameras, Self::save_cameras(&usual, saver)?),
            ..Self::default()
        })
    }
}
