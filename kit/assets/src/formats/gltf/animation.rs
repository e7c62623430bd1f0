//! A model's animations, as channels.

use std::collections::HashMap;

use gltf::accessor::Dimensions;
use serde::Deserialize;
use twinpipe_content::rig::{Animation, Channel, Easing, Key, SolidRig, Target};

use super::file::File;
use crate::budget::{Budget, Price};
use crate::error::{Cause, explained};

const NUMBER: Price = Price { what: "animations", bytes: 32 };
/// A spline is played as straight pieces: this many a second, within the bounds below.
const PIECES_A_SECOND: f32 = 60.0;
const FEWEST_PIECES: usize = 4;
const MOST_PIECES: usize = 64;

#[derive(Deserialize)]
struct Given {
    name: Option<String>,
    #[serde(default)]
    channels: Vec<GivenChannel>,
    #[serde(default)]
    samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
struct GivenChannel {
    sampler: usize,
    target: GivenTarget,
}

#[derive(Deserialize)]
struct GivenTarget {
    /// An extension's channels have none.
    node: Option<usize>,
    path: String,
}

#[derive(Deserialize)]
struct Sampler {
    input: usize,
    output: usize,
    #[serde(default)]
    interpolation: Interpolation,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Interpolation {
    #[default]
    Linear,
    Step,
    CubicSpline,
}

/// `deforms` has the deform of each node with morph targets. Each animation loops.
pub fn read_all(
    file: &File,
    rig: &SolidRig,
    deforms: &HashMap<usize, usize>,
    budget: &mut Budget,
) -> Result<Vec<Animation>, Cause> {
    let Some(written) = &file.animations else { return Ok(Vec::new()) };
    let all: Vec<Given> = serde_path_to_error::deserialize(written)
        .map_err(|error| explained("in `animations`", error))?;
    let mut animations = Vec::new();
    for (index, Given { name, channels, samplers }) in all.into_iter().enumerate() {
        let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| index.to_string());
        let mut animation = Animation { name, ..Animation::default() };
        for (place, GivenChannel { sampler, target }) in channels.iter().enumerate() {
            let (target, width) = match (target.node, &*target.path) {
                (Some(node), "translation") => (Target::Position(node), 3),
                (Some(node), "rotation") => (Target::Rotation(node), 4),
                (Some(node), "scale") => (Target::Scale(node), 3),
                (Some(node), "weights") if let Some(&deform) = deforms.get(&node) => {
                    (Target::Deform(deform), rig.deforms[deform].len())
                }
                _ => continue,
            };
            let sampler = samplers.get(*sampler).ok_or("its sampler is missing".into());
            let channel = sampler.and_then(|sampler| channel(file, sampler, target, width, budget));
            let channel = channel
                .map_err(|why| explained(format!("animations[{index}].channels[{place}]"), why))?;
            animation.seconds =
                channel.keys.iter().map(|key| key.time).fold(animation.seconds, f32::max);
            animation.channels.push(channel);
        }
        animations.push(animation);
    }
    Ok(animations)
}

fn channel(
    file: &File,
    sampler: &Sampler,
    target: Target,
    width: usize,
    budget: &mut Budget,
) -> Result<Channel, Cause> {
    let shape = match target {
        Target::Deform(_) => Dimensions::Scalar,
        Target::Rotation(_) => Dimensions::Vec4,
        _ => Dimensions::Vec3,
    };
    let times = numbers(file, sampler.input, Dimensions::Scalar, "input", budget)?;
    let values = numbers(file, sampler.output, shape, "output", budget)?;
    let is_spline = sampler.interpolation == Interpolation::CubicSpline;
    let each = width * if is_spline { 3 } else { 1 };
    let Some(values) = values.get(..times.len().saturating_mul(each)) else {
        return Err(format!(
            "its output has {} numbers for {} keys of {each}",
            values.len(),
            times.len()
        )
        .into());
    };
    let (times, values) =
        if is_spline { flatten(&times, values, width, budget)? } else { (times, values.into()) };
    let easing =
        if sampler.interpolation == Interpolation::Step { Easing::Step } else { Easing::Linear };
    let keys = times.into_iter().map(|time| Key { time, easing: easing.clone() });
    Ok(Channel::of_keys(target, keys.collect(), values))
}

fn numbers(
    file: &File,
    index: usize,
    shape: Dimensions,
    role: &str,
    budget: &mut Budget,
) -> Result<Vec<f32>, Cause> {
    let accessor =
        file.document.accessors().nth(index).ok_or_else(|| format!("its {role} is missing"))?;
    let (count, width) = (accessor.count(), shape.multiplicity());
    budget.charge(NUMBER, (count as u64).saturating_mul(width as u64))?;
    let elements = file.attribute(accessor, &[shape], count, role)?;
    Ok(elements
        .into_iter()
        .flat_map(|element| element.to_array().into_iter().take(width))
        .collect())
}

/// The times and values of a Hermite spline's pieces. Each of its keys has the slope into it, its
/// value and the slope out of it.
fn flatten(
    times: &[f32],
    keys: &[f32],
    width: usize,
    budget: &mut Budget,
) -> Result<(Vec<f32>, Vec<f32>), Cause> {
    let [slope_in, value, slope_out] =
        [0, 1, 2].map(|part| move |key: usize, at| keys[(3 * key + part) * width + at]);
    let (mut flat_times, mut values) = (Vec::new(), Vec::new());
    for (key, start) in times.iter().enumerate() {
        let next = (key + 1).min(times.len() - 1);
        let span = times[next] - start;
        let pieces = if span > 0.0 {
            ((span * PIECES_A_SECOND) as usize).clamp(FEWEST_PIECES, MOST_PIECES)
        } else {
            1
        };
        budget.charge(NUMBER, (pieces * (width + 1)) as u64)?;
        for gone in (0..pieces).map(|piece| piece as f32 / pieces as f32) {
            let left = 1.0 - gone;
            flat_times.push((start + span * gone).min(times[next]));
            values.extend((0..width).map(|at| {
                let (from, to) = (value(key, at), value(next, at));
                let slopes = slope_out(key, at) * left - slope_in(next, at) * gone;
                from + (to - from) * gone * gone * (1.0 + 2.0 * left) + slopes * span * gone * left
            }));
        }
    }
    Ok((flat_times, values))
}
