//! Reads and sets each [`Property`].

use glam::{Vec2, Vec4, Vec4Swizzles};
use twinpipe_gfx::{Color, Effect, MAX_EFFECT_NUMBER, Material};

use super::target::Target;
use super::{CameraProperty, Property, PropertyValue};
use crate::{Assembler, Camera, Error, NodeRef, Scene, Spatial, Sprite};

fn invalid(why: String) -> Error {
    Error::Invalid { what: "property", why }
}

impl Property {
    /// Refuses a value that a node of this scene cannot be given.
    pub(super) fn check(
        &self,
        values: impl IntoIterator<Item = PropertyValue>,
        node: NodeRef,
        scene: &Scene,
    ) -> Result<(), Error> {
        let count = self.read(node, &scene.cameras, Vec2::ZERO)?.count();
        values.into_iter().try_for_each(|value| match value.count() {
            _ if !value.numbers().is_finite() => Err(invalid(format!("{value:?} is not finite"))),
            given if given == count => Ok(()),
            given => Err(invalid(format!("`{self}` takes {count} numbers, not {given}"))),
        })
    }

    /// `middle` is where a camera with no position looks.
    pub(super) fn read(
        &self,
        node: NodeRef,
        cameras: &[Camera],
        middle: Vec2,
    ) -> Result<PropertyValue, Error> {
        Ok(match self {
            Self::Position => node.offset().into(),
            Self::Rotation => node.rotation().into(),
            Self::Scale => node.scale().into(),
            Self::Skew => node.skew().into(),
            Self::Size => node.size().into(),
            Self::Anchor => node.anchor().into(),
            Self::Opacity => node.opacity().into(),
            Self::Color => node.color().into(),
            Self::Flash => node.flash().into(),
            Self::Visible => node.visible().into(),
            Self::Z => node.position_3d().z.into(),
            Self::Rotation3d => node.spatial().unwrap_or_default().degrees().into(),
            Self::Values => node.values().into(),
            Self::Fill => node.get::<Sprite>()?.fill_amount().into(),
            Self::Uniform(name) => read_uniform(&material_of(node)?, name)?,
            Self::Effect(index, name) => {
                field(&mut node.effects().to_vec(), *index, name)?.read()?
            }
            Self::Camera(index, own) => {
                let camera = &cameras[camera_index(cameras, *index)?];
                match own {
                    CameraProperty::Position => camera.position.unwrap_or(middle).into(),
                    CameraProperty::Zoom => camera.zoom.into(),
                    CameraProperty::Rotation => camera.rotation.into(),
                    CameraProperty::Effect(index, name) => {
                        field(&mut camera.effects.clone(), *index, name)?.read()?
                    }
                }
            }
        })
    }

    pub(super) fn write(&self, value: Vec4, target: &mut Target) -> Result<(), Error> {
        let node = &mut target.node;
        match self {
            Self::Position => _ = node.set_offset(value.xy()),
            Self::Rotation => _ = node.set_rotation(value.x),
            Self::Scale => _ = node.set_scale(value.xy()),
            Self::Skew => _ = node.set_skew(value.xy()),
            Self::Size => _ = node.set_size(value.xy()),
            Self::Anchor => _ = node.set_anchor(value.xy()),
            Self::Opacity => _ = node.set_opacity(value.x),
            Self::Color => _ = node.set_color(Color::from_vec4(value)),
            Self::Flash => _ = node.set_flash(Color::from_vec4(value)),
            Self::Visible => _ = node.set_visible(value.x != 0.0),
            Self::Z => _ = node.set_position_3d(node.read().position().extend(value.x)),
            Self::Rotation3d => _ = node.set_rotation_3d(Spatial::rotation_of(value.xyz())),
            Self::Values => _ = node.set_values(value.into()),
            Self::Fill => _ = node.edit::<Sprite>(|sprite| sprite.set_fill_amount(value.x))?,
            Self::Uniform(name) => write_uniform(&material_of(node.read())?, name, value)?,
            Self::Effect(index, name) => {
                let mut effects = node.read().effects().to_vec();
                field(&mut effects, *index, name)?.write(value)?;
                node.set_effects(effects);
            }
            Self::Camera(index, own) => {
                let camera = &mut target.cameras[camera_index(target.cameras, *index)?];
                match own {
                    CameraProperty::Position => camera.position = Some(value.xy()),
                    CameraProperty::Zoom => camera.zoom = value.x,
                    CameraProperty::Rotation => camera.rotation = value.x,
                    CameraProperty::Effect(index, name) => {
                        field(&mut camera.effects, *index, name)?.write(value)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn camera_index(cameras: &[Camera], index: Option<usize>) -> Result<usize, Error> {
    match index {
        Some(index) if index < cameras.len() => Ok(index),
        Some(index) => Err(invalid(format!("the scene has no camera {index}"))),
        None => (cameras.iter().position(|camera| camera.target.is_none()))
            .ok_or_else(|| invalid("no camera draws to the screen".into())),
    }
}

fn material_of(node: NodeRef) -> Result<Material, Error> {
    // A sprite that shows nothing just now gives no paint.
    let mut material = node.drawable().get().and_then(Sprite::current_material).cloned();
    if material.is_none() {
        let mut keep_first = |paint: twinpipe_gfx::Paint| {
            material = material.take().or_else(|| paint.material.cloned());
        };
        node.drawable().each_paint(node.bounds(), &mut keep_first);
    }
    material.ok_or_else(|| invalid(format!("`{}` draws with no material", node.path())))
}

fn read_uniform(material: &Material, name: &str) -> Result<PropertyValue, Error> {
    let too_long = || invalid(format!("the uniform `{name}` has more than four numbers"));
    PropertyValue::from_numbers(&material.get(name)?).ok_or_else(too_long)
}

fn write_uniform(material: &Material, name: &str, value: Vec4) -> Result<(), Error> {
    let count = read_uniform(material, name)?.count();
    material.set(name, &value.to_array()[..count])?;
    Ok(())
}

/// One value of an effect.
enum Field<'a> {
    /// A number, and the least that it may be.
    Number(&'a mut f32, f32),
    Offset(&'a mut Vec2),
    Color(&'a mut Color),
    Uniform(&'a Material, &'a str),
}

fn field<'a>(effects: &'a mut [Effect], index: usize, name: &'a str) -> Result<Field<'a>, Error> {
    use Effect::*;
    let missing = || invalid(format!("there is no effect {index}"));
    let effect = effects.get_mut(index).ok_or_else(missing)?;
    let kind = effect.name();
    let amount = |number| Field::Number(number, 0.0);
    let fields = match effect {
        Shader { material, .. } => return Ok(Field::Uniform(material, name)),
        ColorMatrix(_) => return Err(invalid("a colour matrix has no field to animate".into())),
        HueRotate(degrees) => vec![(kind, Field::Number(degrees, -MAX_EFFECT_NUMBER))],
        Blur(number) | Brightness(number) | Contrast(number) | Saturate(number)
        | Grayscale(number) | Sepia(number) | Invert(number) | Opacity(number)
        | Pixelate(number) | BackdropBlur(number) => vec![(kind, amount(number))],
        DropShadow { offset, blur, color } => vec![
            ("offset", Field::Offset(offset)),
            ("blur", amount(blur)),
            ("color", Field::Color(color)),
        ],
        Outline { width, color } => vec![("width", amount(width)), ("color", Field::Color(color))],
        Glow { blur, color, strength } => vec![
            ("blur", amount(blur)),
            ("color", Field::Color(color)),
            ("strength", amount(strength)),
        ],
        Bloom { blur, threshold, strength } => vec![
            ("blur", amount(blur)),
            ("threshold", amount(threshold)),
            ("strength", amount(strength)),
        ],
    };
    let known: Vec<&str> = fields.iter().map(|(name, _)| *name).collect();
    let unknown = || invalid(format!("`{kind}` has no `{name}`, but {}", known.join(", ")));
    let found = fields.into_iter().find(|(known, _)| *known == name);
    found.map(|(_, field)| field).ok_or_else(unknown)
}

impl Field<'_> {
    fn read(self) -> Result<PropertyValue, Error> {
        match self {
            Self::Number(number, _) => Ok((*number).into()),
            Self::Offset(offset) => Ok((*offset).into()),
            Self::Color(color) => Ok((*color).into()),
            Self::Uniform(material, name) => read_uniform(material, name),
        }
    }

    /// A curve that overshoots must not leave an effect that cannot be drawn.
    fn write(self, value: Vec4) -> Result<(), Error> {
        let value_from =
            |least: f32| value.clamp(Vec4::splat(least), Vec4::splat(MAX_EFFECT_NUMBER));
        match self {
            Self::Number(number, least) => *number = value_from(least).x,
            Self::Offset(offset) => *offset = value_from(-MAX_EFFECT_NUMBER).xy(),
            Self::Color(color) => *color = Color::from_vec4(value),
            Self::Uniform(material, name) => write_uniform(material, name, value)?,
        }
        Ok(())
    }
}
