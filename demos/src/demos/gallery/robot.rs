//! A skeleton, from a DragonBones file.

use twinpipe::prelude::*;

use super::Card;

/// It waves now and then as it walks, and a star rides on its hand.
pub fn show(card: &mut Card) -> Result {
    let mut assets = Assets::new();
    assets.embed("robot_ske.json", include_bytes!("../../../assets/robot/robot_ske.json"));
    assets.embed("robot_tex.json", include_bytes!("../../../assets/robot/robot_tex.json"));
    assets.embed("robot_tex.svg", include_bytes!("../../../assets/robot/robot_tex.svg"));
    let rigs = assets.rigs("robot_ske.json", Sampling { mipmaps: true, ..Sampling::default() })?;
    let robot = Node::with(Skeleton::new(&rigs[0]).playing("walk")?).position([0.0, -66.0]);
    let robot = card.add(robot.scale([1.15, 1.15]))?;
    card.set_moving(robot, |node, time| {
        let skeleton = node.get_mut::<Skeleton>()?;
        match time % 5.0 > 2.5 {
            true => skeleton.play(Playback::new("wave").track(1).fade(0.3))?,
            false => skeleton.stop(1, 0.3),
        };
        Ok(())
    });
    card.scene.add(robot, Node::with(card.art.sprite("star", 0)).bone("hand"))?;
    Ok(())
}
