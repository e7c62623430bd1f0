use std::fmt;

use crate::{Pass, Scene};

/// How many passes a printed explanation lists. The largest are chosen.
const LISTED: usize = 24;

/// One of a frame's [passes](crate::FrameStats::passes), with a name for whose it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExplainedPass {
    /// Its node's path, or its camera's index.
    pub owner: String,
    /// The pass.
    pub pass: Pass,
}

impl ExplainedPass {
    /// For a pass of the scene's last frame.
    pub fn of(scene: &Scene, pass: &Pass) -> Self {
        let path = pass
            .node
            .map(|node| scene.node(node).map_or("a removed node".into(), |node| node.path()));
        Self { owner: path.unwrap_or_else(|| format!("camera {}", pass.camera)), pass: *pass }
    }
}

pub(super) fn write(passes: &[ExplainedPass], f: &mut fmt::Formatter) -> fmt::Result {
    if passes.is_empty() {
        return Ok(());
    }
    let pixels: u64 = passes.iter().map(|listed| listed.pass.pixels()).sum();
    writeln!(f, "\npasses: {}, of {pixels} pixels", passes.len())?;
    writeln!(
        f,
        "  A node's are made again only when its picture changes; the rest in each frame."
    )?;
    let mut listed: Vec<_> = passes.iter().enumerate().collect();
    listed.sort_by_key(|(_, listed)| std::cmp::Reverse(listed.pass.pixels()));
    listed.truncate(LISTED);
    listed.sort_by_key(|(index, _)| *index);
    for (_, ExplainedPass { owner, pass }) in listed {
        let [width, height] = pass.size;
        writeln!(f, "    {owner}  {}  {width}×{height}", pass.name)?;
    }
    match passes.len().saturating_sub(LISTED) {
        0 => Ok(()),
        more => writeln!(f, "    and {more} smaller ones"),
    }
}
