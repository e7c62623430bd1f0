//! Puts triangles in order from far to near, for blending.
//!
//! Sorting by their middles goes wrong where triangles are larger than the gaps between them, as the
//! walls of a box are. So they are first parted by those of their own planes that cut no other
//! triangle, which is exact, and only the groups that remain are sorted.

use std::collections::VecDeque;

use glam::{Vec3, Vec4};

use crate::Eye;

/// How many of a group's largest triangles are tried for a plane that parts it.
const PLANES_TRIED: usize = 8;
/// Parting ends after so many comparisons of a triangle with a plane.
const MOST_COMPARISONS: usize = 1 << 22;
/// How far from a plane a corner still lies in it, as a share of the largest coordinate.
const FLATNESS: f32 = 1e-5;

type Indices = [u32; 3];

/// A binary space partition that splits no triangle. It relies on back faces being culled.
pub(crate) struct DepthTree {
    /// The root is first.
    nodes: Vec<Node>,
}

enum Node {
    /// Triangles that no plane parts, each with its middle.
    Group(Vec<(Indices, Vec3)>),
    Fork {
        plane: Vec4,
        /// Behind the plane, and before it.
        sides: [Side; 2],
    },
}

struct Side {
    /// The triangles in the plane that face this side.
    facing: Vec<Indices>,
    /// The node of those that lie on this side, if any do.
    node: Option<usize>,
}

struct Triangle {
    indices: Indices,
    corners: [Vec3; 3],
    /// As long as twice its area.
    normal: Vec3,
}

/// A group's triangles by their place beside a plane: behind it, and before it.
#[derive(Default)]
struct Parting<'a> {
    facing: [Vec<Indices>; 2],
    groups: [Vec<&'a Triangle>; 2],
}

impl DepthTree {
    pub fn new(indices: &[u32], position: impl Fn(u32) -> Vec3) -> Self {
        let triangles = indices.as_chunks().0.iter().map(|indices: &Indices| {
            let corners @ [a, b, c] = indices.map(&position);
            Triangle { indices: *indices, corners, normal: (b - a).cross(c - a) }
        });
        let triangles: Vec<_> = triangles.filter(|it| it.normal != Vec3::ZERO).collect();
        let corners = triangles.iter().flat_map(|triangle| triangle.corners);
        let reach = corners.map(|corner| corner.abs().max_element()).fold(0.0, f32::max);
        let mut parter = Parter { tolerance: reach * FLATNESS, comparisons: 0 };

        let mut nodes = Vec::new();
        let mut waiting = VecDeque::from([Vec::from_iter(&triangles)]);
        while let Some(group) = waiting.pop_front() {
            let Some((plane, Parting { facing, mut groups })) = parter.part(&group) else {
                nodes.push(Node::Group(group.iter().map(|it| (it.indices, it.middle())).collect()));
                continue;
            };
            let mut sides = facing.map(|facing| Side { facing, node: None });
            for (side, group) in sides.iter_mut().zip(&mut groups).filter(|it| !it.1.is_empty()) {
                waiting.push_back(std::mem::take(group));
                side.node = Some(nodes.len() + waiting.len());
            }
            nodes.push(Node::Fork { plane, sides });
        }
        Self { nodes }
    }

    /// Whether one order is right from everywhere, as it is for anything flat or convex.
    pub fn suits_any_eye(&self) -> bool {
        self.nodes.iter().all(|node| match node {
            Node::Group(triangles) => triangles.is_empty(),
            Node::Fork { sides, .. } => sides.iter().any(|side| side.node.is_none()),
        })
    }

    /// Adds the triangles' indices to `order`, the farthest first.
    pub fn far_to_near(&self, eye: Eye, order: &mut Vec<u32>) {
        enum Step<'a> {
            Visit(Option<usize>),
            Draw(&'a [Indices]),
        }
        let mut steps = vec![Step::Visit(Some(0))];
        let mut sorted = Vec::new();
        while let Some(step) = steps.pop() {
            let node = match step {
                Step::Visit(Some(node)) => &self.nodes[node],
                Step::Visit(None) => continue,
                Step::Draw(triangles) => {
                    order.extend(triangles.as_flattened());
                    continue;
                }
            };
            match node {
                Node::Group(triangles) => {
                    sorted.extend(triangles.iter().map(|(it, at)| (*it, eye.nearness(*at))));
                    radsort::sort_by_key(&mut sorted, |(_, nearness)| *nearness);
                    order.extend(sorted.drain(..).flat_map(|(indices, _)| indices));
                }
                // What faces an empty side is seen only from there, with nothing in front of it.
                Node::Fork { plane, sides: [behind, before] } => {
                    let is_before = match (behind.node, before.node) {
                        (Some(_), Some(_)) => eye.is_before(*plane),
                        (_, before) => before.is_none(),
                    };
                    let [near, far] = if is_before { [before, behind] } else { [behind, before] };
                    steps.extend([Step::Visit(near.node), Step::Draw(&near.facing)]);
                    steps.extend([Step::Visit(far.node), Step::Draw(&far.facing)]);
                }
            }
        }
    }
}

impl Triangle {
    fn middle(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }

    fn plane(&self) -> Vec4 {
        let normal = self.normal.normalize_or_zero();
        normal.extend(-normal.dot(self.corners[0]))
    }
}

struct Parter {
    tolerance: f32,
    comparisons: usize,
}

impl Parter {
    /// Large triangles come first, because it is they that sorting misplaces.
    fn part<'a>(&mut self, group: &[&'a Triangle]) -> Option<(Vec4, Parting<'a>)> {
        if self.comparisons > MOST_COMPARISONS {
            return None;
        }
        let mut largest = group.to_vec();
        if largest.len() > PLANES_TRIED {
            let area = |triangle: &Triangle| triangle.normal.length_squared();
            largest.select_nth_unstable_by(PLANES_TRIED, |a, b| area(b).total_cmp(&area(a)));
        }
        let mut planes = largest.iter().take(PLANES_TRIED).map(|triangle| triangle.plane());
        planes.find_map(|plane| Some((plane, self.part_by(plane, group)?)))
    }

    /// `None` if the plane cuts a triangle, or holds none.
    fn part_by<'a>(&mut self, plane: Vec4, group: &[&'a Triangle]) -> Option<Parting<'a>> {
        let mut parting = Parting::default();
        for triangle in group {
            self.comparisons += 1;
            let heights = Vec3::from(triangle.corners.map(|at| plane.dot(at.extend(1.0))));
            let is_behind = heights.min_element() < -self.tolerance;
            let is_before = heights.max_element() > self.tolerance;
            if is_behind && is_before {
                return None;
            } else if is_behind || is_before {
                parting.groups[usize::from(is_before)].push(triangle);
            } else {
                let faces_before = plane.dot(triangle.normal.extend(0.0)) > 0.0;
                parting.facing[usize::from(faces_before)].push(triangle.indices);
            }
        }
        parting.facing.iter().any(|facing| !facing.is_empty()).then_some(parting)
    }
}
