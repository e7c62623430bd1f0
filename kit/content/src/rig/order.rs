//! The order in which a rig's bones can be placed.

use super::RigBody;

#[derive(Clone, Copy)]
pub enum Step {
    /// Places a bone in its parent.
    Bone(usize),
    /// Applies a constraint, whose bones and target are in place.
    Ik(usize),
}

/// A bone comes after its parent and, if a constraint turns it first, after that one's target.
pub fn steps(body: &RigBody) -> Result<Vec<Step>, String> {
    let count = body.bone_count();
    let mut followers = vec![Vec::new(); count];
    let mut constraints = vec![Vec::new(); count];
    for bone in 0..count {
        body.parent_of(bone).inspect(|parent| followers[*parent].push(bone));
    }
    if let RigBody::Flat(rig) = body {
        for (index, ik) in rig.constraints.iter().enumerate() {
            followers[ik.target].push(rig.root_of(ik));
            constraints[rig.root_of(ik)].push((index, ik.bone));
        }
    }
    let mut waits_for = vec![0; count];
    followers.iter().flatten().for_each(|bone| waits_for[*bone] += 1);

    let mut ready = Vec::from_iter((0..count).rev().filter(|bone| waits_for[*bone] == 0));
    let mut is_placed = vec![false; count];
    let mut steps = Vec::new();
    while let Some(bone) = ready.pop() {
        // A constraint places its lower bone ahead of that one's turn.
        let mut place = |bone: usize| {
            (!std::mem::replace(&mut is_placed[bone], true)).then_some(Step::Bone(bone))
        };
        steps.extend(place(bone));
        for (index, lower) in &constraints[bone] {
            steps.extend(place(*lower).into_iter().chain([Step::Ik(*index)]));
        }
        for follower in followers[bone].iter().rev() {
            waits_for[*follower] -= 1;
            ready.extend((waits_for[*follower] == 0).then_some(*follower));
        }
    }
    match waits_for.iter().position(|count| *count > 0) {
        Some(bone) => Err(format!(
            "the bone `{:.100}` is in or under a circle of parents and IK targets",
            body.bone_name(bone)
        )),
        None => Ok(steps),
    }
}
