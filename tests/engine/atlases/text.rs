//! libGDX's and Starling's atlases.

use super::*;

fn gdx(regions: &str) -> Result<SpriteSheet> {
    let text = format!("\npage.png\nsize: 32,16\nfilter: Linear,Linear\n{regions}");
    with_page("a.atlas", text).atlas("a.atlas")
}

fn starling(frames: &str) -> Result<SpriteSheet> {
    let text = format!(
        "<?xml version='1.0'?>\n<TextureAtlas imagePath='page.png'>\n{frames}\n</TextureAtlas>"
    );
    with_page("a.xml", text).atlas("a.xml")
}

#[test]
fn both_of_libgdxs_layouts_keep_a_frames_room_and_turn() -> Result {
    for region in [
        "a\n  rotate: false\n  xy: 0, 0\n  size: 16, 8\n  orig: 32, 32\n  offset: 12, 20\n  index: -1",
        "a\nbounds:0,0,16,8\noffsets:12,20,32,32",
        "a\nbounds:20,0,16,8\noffsets:12,20,32,32\nrotate:270",
    ] {
        assert_trimmed_picture(&gdx(region)?.frame("a")?);
    }
    // Its usual turn is the other way, so it shows this page upside down.
    for region in ["a\nbounds:20,0,16,8\nrotate:true", "a\nbounds:0,0,16,8\nrotate:180"] {
        let mut scene = Scene::new([16.0, 8.0]);
        scene.spawn(Node::with(gdx(region)?.sprite("a")?).anchor([0.0, 0.0]));
        let picture = render_all(&mut scene);
        assert_eq!([[0, 0], [15, 0], [15, 7]].map(|[x, y]| at(&picture, x, y)), [GREEN, RED, BLUE]);
    }
    Ok(())
}

#[test]
fn indices_make_a_clip_across_pages_and_a_split_makes_borders() -> Result {
    let region = |x, index| format!("run\nbounds:{x},0,4,4\nindex:{index}\n");
    let sheet = gdx(&format!(
        "{}box\nbounds:0,0,16,8\nsplit:1,2,3,4\n\npage.png\n{}{}",
        region(8, 10),
        region(0, 1),
        region(4, 2)
    ))?;
    assert_eq!(names(&sheet), ["run_10", "box", "run_1", "run_2"]);
    assert_eq!((lefts(&sheet.clip("run")?), sheet.textures().len()), (vec![0.0, 4.0, 8.0], 2));
    assert_eq!(sheet.frame("box")?.layout().borders, Some([1.0, 3.0, 2.0, 4.0]));
    Ok(())
}

#[test]
fn a_sub_texture_keeps_its_room_and_turn_and_numbered_ones_make_a_clip() -> Result {
    let room = "frameX='-12' frameY='-4' frameWidth='32' frameHeight='32'";
    let sheet = starling(&format!(
        "<SubTexture name='fly0010' x='20' y='0' width='8' height='16' rotated='true' {room}/>
         <SubTexture name='fly0002' x='0' y='0' width='16' height='8' {room}/>"
    ))?;
    sheet.frames().for_each(|(_, frame)| assert_trimmed_picture(frame));
    assert_eq!(lefts(&sheet.clip("fly")?), [0.0, 20.0]);
    Ok(())
}

#[test]
fn a_fault_names_its_line() {
    assert_fault(gdx("a\nbounds:0,0,wide,8"), &["a.atlas, line 6", "`bounds` must be 4 numbers"]);
    assert_fault(gdx("a\nrotate:true"), &["line 5", "needs `bounds`"]);
    assert_fault(gdx("a\nbounds:30,0,8,8"), &["`a`", "outside page.png"]);
    assert_fault(
        starling("<SubTexture name='a' width='wide' height='1'/>"),
        &["a.xml, line 3", "width"],
    );
    assert_fault(starling("<SubTexture name='a' width='1' height='1'>"), &["a.xml", "SubTexture"]);
}
