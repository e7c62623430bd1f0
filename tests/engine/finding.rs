//! Look-ups by name and by path give what a plain walk would.

use fastrand::Rng;
use twinpipe::prelude::*;

const NAMES: [&str; 6] = ["", "", "orc", "orc", "elf", "#1"];

fn walked_to(top: NodeRef, name: &str) -> Option<NodeId> {
    top.subtree().skip(1).find(|node| node.name() == name).map(NodeRef::id)
}

fn walked_to_child(scene: &Scene, parent: NodeRef, part: &str) -> Option<NodeId> {
    let named = parent.children().find(|child| scene.node(*child).unwrap().name() == part);
    named.or_else(|| parent.children().nth(part.strip_prefix('#')?.parse().ok()?))
}

fn edit(scene: &mut Scene, random: &mut Rng) {
    let ids: Vec<_> = scene.node(scene.root()).unwrap().subtree().map(NodeRef::id).collect();
    let [id, other] = [(); 2].map(|()| ids[random.usize(..ids.len())]);
    let name = if random.u8(..30) == 0 { "king" } else { NAMES[random.usize(..NAMES.len())] };
    let is_small = scene.node(id).unwrap().subtree().count() < 9;
    match random.u8(..10) {
        0 if is_small => _ = scene.remove(id),
        1 | 2 => _ = scene.reparent(id, other),
        3 => _ = scene.node_mut(id).unwrap().set_name(name),
        4 => _ = scene.node_mut(id).unwrap().assign(Node::new().name(name)),
        5 if is_small => _ = scene.duplicate(other, id).unwrap(),
        6 => *scene = scene.clone(),
        _ => _ = scene.add(id, Node::new().name(name)).unwrap(),
    }
}

#[test]
fn a_name_leads_to_its_first_node_whatever_was_edited() {
    for seed in 0..8 {
        let mut random = Rng::with_seed(seed);
        let mut scene = Scene::new([8.0, 8.0]);
        let mut top = scene.root();
        for _ in 0..600 {
            edit(&mut scene, &mut random);
            // The same question is often asked again after an edit.
            if !scene.contains(top) || random.u8(..10) == 0 {
                let any = scene.nodes().nth(random.usize(..=2 * scene.node_count()));
                top = any.map_or(scene.root(), NodeRef::id);
            }
            let top = scene.node(top).unwrap();
            for name in ["orc", "elf", "king", "#1", "#2", "nobody"] {
                if seed % 2 == 0 {
                    assert_eq!(top.find(name), walked_to(top, name), "seed {seed}, {name}");
                }
                if seed % 4 > 0 {
                    let expected = walked_to_child(&scene, top, name);
                    assert_eq!(top.find_path(name).ok(), expected, "seed {seed}, {name}");
                }
            }
            assert_eq!(top.find(""), walked_to(top, ""));
        }
    }
}

#[test]
fn places_among_many_siblings_allow_for_those_that_left() {
    let mut random = Rng::with_seed(1);
    let mut scene = Scene::new([8.0, 8.0]);
    let mut siblings: Vec<_> = (0..3000).map(|_| scene.spawn(Node::new())).collect();
    for round in 0..12 {
        for _ in 0..200 {
            let index = random.usize(..[siblings.len(), 300, 1][round % 3]);
            scene.remove(siblings.remove(index)).unwrap();
        }
        siblings.extend((0..150).map(|_| scene.spawn(Node::new())));
        for (index, id) in siblings.iter().enumerate() {
            let path = format!("#{index}");
            assert_eq!(scene.node(*id).unwrap().path(), path);
            assert_eq!(scene.find_path(&path).unwrap(), *id);
        }
        assert!(scene.find_path(&format!("#{}", siblings.len())).is_err());
    }
}

#[test]
fn a_name_is_found_at_the_end_of_a_very_deep_chain() {
    let mut scene = Scene::new([8.0, 8.0]);
    let mut link = scene.root();
    let mut first = None;
    for depth in 0..100_000 {
        link = scene.add(link, Node::new().name(if depth < 50_000 { "" } else { "link" })).unwrap();
        first = first.or((depth == 50_000).then_some(link));
    }
    assert_eq!(scene.find("link"), first);
    assert_eq!(scene.node(link).unwrap().find("link"), None);
}

#[test]
fn an_unnamed_node_of_the_wrong_kind_is_named_by_its_handle() {
    let mut scene = Scene::new([8.0, 8.0]);
    let id = scene.spawn(Node::new());
    let error = scene.node(id).unwrap().get::<Sprite>().unwrap_err();
    assert_eq!(error.to_string(), format!("`{id:?}` draws nothing, not a sprite"));
    assert!(matches!(error, SceneError::WrongDrawable { node, .. } if node.id == id));
}
