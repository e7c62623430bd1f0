//! Every group, command and kind of camera in one scene.

mod art;

use twinpipe::prelude::*;

use super::Update;
use super::scanner::scanner;
use art::Art;

const WORLD: u32 = 1;
const HUD: u32 = 2;

pub fn build() -> Result<(Game, Update)> {
    let mut scene = Scene::new([960.0, 540.0]);
    let art = Art::new()?;
    scene.background = Color::hex(0x0e1226);
    backdrop(&mut scene, &art)?;
    let orbit = solids(&mut scene, &art)?;
    let walkers = crowd(&mut scene, &art)?;
    let [bar, dial, list] = hud(&mut scene, &art)?;

    let update = move |cx: &mut Context| {
        let scene = &mut cx.scene;
        let time = cx.time;
        scene
            .node_mut(orbit)?
            .set_rotation_3d(Quat::from_rotation_x(0.35) * Quat::from_rotation_y(0.5 * time));
        for (walker, index) in walkers.iter().zip(0u8..) {
            let angle =
                f32::from(index) * std::f32::consts::TAU / walkers.len() as f32 + 0.6 * time;
            scene.node_mut(*walker)?.set_position(Vec2::from_angle(angle) * vec2(85.0, 22.0));
        }
        let amount = 0.55 + 0.4 * (1.3 * time).sin();
        scene.node_mut(bar)?.get_mut::<Sprite>()?.set_fill_amount(amount);
        scene.node_mut(dial)?.get_mut::<Sprite>()?.set_fill_amount(-amount);
        scene.node_mut(list)?.set_position([0.0, 30.0 * time.sin()]);
        art.ripple.set("time", &[time])?;
        Ok(())
    };
    Ok((Game::new(scene), Box::new(update)))
}

/// Behind the meshes: a sprite batch, a 2D mesh, and tiled and shaded sprites.
fn backdrop(scene: &mut Scene, art: &Art) -> Result {
    let mut random = fastrand::Rng::with_seed(3);
    let stars = (0..260).map(|_| BatchItem {
        scale: Vec2::splat(0.04 + 0.14 * random.f32().powi(4)),
        ..BatchItem::at(vec2(random.f32() * 960.0, 150.0 + random.f32() * 390.0))
    });
    let stars = SpriteBatch { blend: Blend::Add, ..SpriteBatch::new(&art.glow, stars) };
    scene.spawn(Node::with(stars).name("stars").global_z(-3.0));
    scene.spawn(Node::with(art::hills()?).name("hills").global_z(-2.0));
    let ground = Sprite::new(&art.bricks).mode(SpriteMode::Tiled);
    scene.spawn(
        Node::with(ground).name("ground").anchor([0.0, 0.0]).size([960.0, 112.0]).global_z(-1.0),
    );
    let pond = Sprite::new(&art.ball).material(&art.ripple);
    scene.spawn(
        Node::with(pond).name("pond").position([480.0, 56.0]).size([300.0, 80.0]).global_z(-1.0),
    );
    Ok(())
}

/// Opaque and transparent meshes, and a sprite among them in space. Returns their turning parent.
fn solids(scene: &mut Scene, art: &Art) -> Result<NodeId> {
    let orbit = scene.spawn(Node::new().name("orbit").position_3d([480.0, 310.0, 0.0]));
    scene.add(
        orbit,
        Node::with(Mesh::sphere().texture(&art.planet)).name("planet").scale_3d([170.0; 3]),
    )?;
    let ring = Mesh::plane().texture(&art.ring).lit(false).transparent(true);
    let level = Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    scene.add(orbit, Node::with(ring).name("ring").scale([310.0, 310.0]).rotation_3d(level))?;
    for (index, color) in (0u8..).zip([0xffffff, 0x7fd4ff, 0xffffff, 0xff8fb0, 0xffffff, 0xa8f08a])
    {
        let place = Quat::from_rotation_y(f32::from(index) * std::f32::consts::FRAC_PI_3)
            * vec3(195.0, 0.0, 0.0);
        let cube = match index % 2 {
            0 => Node::with(Mesh::cube().texture(&art.bricks)),
            _ => Node::with(Mesh::cube()).opacity(0.55),
        };
        let tumble = Quat::from_rotation_z(0.4 + f32::from(index));
        scene.add(
            orbit,
            cube.color(Color::hex(color))
                .position_3d(place)
                .rotation_3d(tumble)
                .scale_3d([42.0; 3]),
        )?;
    }
    scene.add(
        orbit,
        Node::sprite(&art.face).name("flag").position_3d([0.0, 112.0, 0.0]).size([40.0, 40.0]),
    )?;
    let flare = Sprite::new(&art.glow).blend(Blend::Add);
    scene.spawn(
        Node::with(flare)
            .name("flare")
            .position([530.0, 360.0])
            .size([170.0; 2])
            .opacity(0.5)
            .global_z(1.0),
    );
    Ok(orbit)
}

/// Instances of one prefab, sorted by y.
fn crowd(scene: &mut Scene, art: &Art) -> Result<Vec<NodeId>> {
    let mut walker = Prefab::new(Node::new().name("walker"));
    let shadow = Sprite::new(&art.ball).blend(Blend::Multiply);
    walker.add(
        Prefab::ROOT,
        Node::sprite(&art.face).name("body").anchor([0.5, 0.0]).size([40.0, 40.0]),
    )?;
    walker.add(
        Prefab::ROOT,
        Node::with(shadow).size([44.0, 12.0]).color(Color::hex(0x606070)).z_index(-1),
    )?;
    let crowd = scene.spawn(Node::new().name("crowd").position([160.0, 50.0]).y_sort(true));
    let tints =
        [0xffd166, 0xef7b8e, 0x7fd4ff, 0xa8f08a, 0xd0a2f7, 0xffa552, 0xffffff, 0x6fe3c9, 0xf7a8d8];
    tints
        .into_iter()
        .map(|tint| {
            let copy = scene.instantiate(crowd, &walker)?;
            scene.node_mut(scene.node(copy)?.find_path("body")?)?.set_color(Color::hex(tint));
            Ok(copy)
        })
        .collect()
}

/// Masks, fills, a callback and a minimap, under a camera of their own. Returns what moves.
fn hud(scene: &mut Scene, art: &Art) -> Result<[NodeId; 3]> {
    let minimap = Texture2D::render_target(176, 100)?;
    scene.cameras = vec![
        Camera { mask: WORLD, ..Camera::perspective() },
        Camera { mask: HUD, depth: 1, ..Camera::default() },
        Camera {
            mask: WORLD,
            target: Some(minimap.clone()),
            zoom: 176.0 / 960.0,
            ..Camera::default()
        },
        Camera {
            mask: WORLD,
            depth: 2,
            viewport: Rect::new(776.0 / 960.0, 304.0 / 540.0, 160.0 / 960.0, 90.0 / 540.0),
            clear: Some(Color::hex(0x1d2547)),
            depth_test_2d: true,
            ..Camera::looking_at([480.0, 720.0, 120.0], [480.0, 310.0, 0.0])
        },
    ];
    let hud = scene.spawn(Node::new().name("hud"));
    let panel = |place: [f32; 2], size: [f32; 2]| {
        Node::with(Sprite::new(&art.panel).slice([12.0; 4])).position(place).size(size)
    };

    let map = scene.add(hud, panel([856.0, 470.0], [192.0, 116.0]).name("minimap"))?;
    scene.add(map, Node::sprite(&minimap))?;

    let gauges = scene.add(hud, panel([124.0, 490.0], [224.0, 76.0]).name("gauges"))?;
    let bar =
        scene.add(gauges, Node::sprite(&art.rainbow).position([30.0, 0.0]).size([132.0, 16.0]))?;
    let from_the_top =
        SpriteMode::Filled(Fill::Radial { center: vec2(0.5, 0.5), start: 90.0, amount: 0.0 });
    let dial = scene.add(
        gauges,
        Node::with(Sprite::new(&art.ball).mode(from_the_top))
            .position([-74.0, 0.0])
            .size([52.0; 2])
            .color(Color::hex(0xffd166)),
    )?;

    let frame = scene.add(hud, panel([82.0, 350.0], [140.0, 180.0]).name("list"))?;
    let window = scene.add(frame, Node::new().mask(Mask::rect()).size([120.0, 160.0]))?;
    let list = scene.add(window, Node::new())?;
    for row in -2i8..3 {
        let shape =
            [Mask::ellipse(), Mask::image(&art.star, 0.5), Mask::image(&art.star, 0.5).inverted()];
        let badge = Node::new()
            .mask(shape[(row + 2) as usize % 3].clone())
            .position([0.0, f32::from(row) * 56.0]);
        let badge = scene.add(list, badge.size([50.0, 50.0]))?;
        scene.add(badge, Node::sprite(&art.rainbow).size([96.0, 50.0]))?;
    }

    let radar = scene.add(hud, panel([880.0, 80.0], [136.0, 136.0]).name("radar"))?;
    let lens = scene.add(radar, Node::new().mask(Mask::ellipse()).size([116.0, 116.0]))?;
    scene.add(lens, Node::with(scanner()).name("scanner").scale([60.0, 60.0]))?;
    scene.node_mut(hud)?.set_layers_deep(HUD);
    Ok([bar, dial, list])
}
