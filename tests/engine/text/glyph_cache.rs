//! How sharp glyphs are, and what they cost.

use super::*;

pub fn tuned() -> impl Iterator<Item = Renderer> {
    renderers().into_iter().filter(|renderer| renderer.mode().batching == Batching::Tuned)
}

#[test]
fn text_of_16_at_twice_the_scale_is_as_sharp_as_text_of_32() {
    let node =
        |size: f32| Node::with(Label::new("Sharp text").font_size(size).outline(size / 16.0, RED));
    let expected = render_all(&mut alone(node(32.0)));
    let mut zoomed = alone(node(16.0));
    zoomed.camera_mut().zoom = 2.0;
    let mut dense = Scene::new([100.0, 50.0]);
    dense.spawn(node(16.0).position([50.0, 25.0]));
    for (how, picture) in [
        ("node scale", render_all(&mut alone(node(16.0).scale([2.0, 2.0])))),
        ("zoom", render_all(&mut zoomed)),
        ("HiDPI", render_all_at(&mut dense, [200, 100])),
    ] {
        assert_eq!(expected.pixels_apart(&picture, 1), 0, "{how}");
    }
}

#[test]
fn a_smooth_zoom_rasterises_at_three_sizes_in_a_doubling() {
    for mut renderer in renderers() {
        let mut scene = alone(Node::with(squares("ABC")));
        let uploads = (0..=100).filter(|frame| {
            scene.camera_mut().zoom = 1.001 * (*frame as f32 / 100.0).exp2();
            let stats = renderer.render_offscreen(&mut scene, [200, 100]).unwrap();
            stats.upload_bytes - stats.vertex_bytes > 2000
        });
        assert_eq!(uploads.count(), 1 + 3, "{}", renderer.mode());
    }
}

#[test]
fn huge_text_is_stretched_from_a_capped_size() {
    let mut scene = alone(Node::with(squares("A").outline(20.0, RED)));
    for zoom in [100.0, 10_000.0] {
        scene.camera_mut().zoom = zoom;
        assert_eq!(count(&render_all(&mut scene), |color| color == Color::WHITE), 200 * 100);
    }
    assert!(device().texture_bytes() <= 8 << 20);
}

#[test]
fn the_picture_does_not_depend_on_what_was_drawn_before() {
    let label = || Label::new("Now 42").outline(1.0, RED);
    let turned = move || alone(Node::with(label()).rotation(20.0).scale([1.3, 1.3]));
    let fresh = std::thread::spawn(move || render_all(&mut turned())).join().unwrap();
    for mut renderer in renderers() {
        let mut scene = turned();
        for (step, zoom) in [20.0, 0.1, 17.0, 3.0, 14.0, 1.1].into_iter().enumerate() {
            scene.camera_mut().zoom = zoom;
            edit(&mut scene).set_text(format!("MWQ@B&#{step}%GOD"));
            renderer.capture(&mut scene).unwrap();
        }
        edit(&mut scene).set_text(label().text());
        renderer.capture(&mut scene).unwrap();
        scene.camera_mut().zoom = 1.0;
        assert_alike(&fresh, &renderer.capture(&mut scene).unwrap(), renderer.mode());
    }
}

#[test]
fn labels_that_a_zoom_left_out_of_view_are_sharp_when_they_come_into_it() {
    let row = |zoom| {
        let mut scene = Scene::new([200.0, 100.0]);
        for index in 0..300 {
            scene.spawn(Node::with(Label::new("Oak")).position([index as f32 * 60.0, 50.0]));
        }
        scene.camera_mut().zoom = zoom;
        scene
    };
    for mut renderer in renderers() {
        let mut scene = row(0.1);
        let mut fresh = row(2.0);
        renderer.capture(&mut scene).unwrap();
        scene.camera_mut().zoom = 2.0;
        renderer.capture(&mut scene).unwrap();
        for scene in [&mut scene, &mut fresh] {
            scene.camera_mut().position = Some(vec2(15_010.0, 50.0));
        }
        let found = renderer.capture(&mut scene).unwrap();
        assert!(count(&found, is_lit) > 100);
        assert_eq!(found.pixels_apart(&renderer.capture(&mut fresh).unwrap(), 1), 0);
    }
}

#[test]
fn a_hundred_sprite_and_label_pairs_take_one_tuned_draw() {
    let mut scene = Scene::new([400.0, 200.0]);
    for index in 0..100 {
        let place = [20.0 + (index % 10) as f32 * 40.0, 10.0 + (index / 10) as f32 * 20.0];
        let sprite = scene.spawn(Node::sprite(&texture(36, 18, |_, _| BLUE)).position(place));
        scene.add(sprite, Node::with(Label::new(format!("#{index}")).font_size(14.0))).unwrap();
    }
    assert!(count(&render_all(&mut scene), is_lit) > 100 * 15);
    for mut renderer in tuned() {
        assert_eq!(renderer.render_offscreen(&mut scene, [400, 200]).unwrap().draw_calls, 1);
    }
}

#[test]
fn a_counter_is_patched_in_place_and_uploads_no_glyph_twice() {
    for mut renderer in tuned() {
        let mut scene = alone(Node::with(mono("")));
        for frame in (0..10).map(|digit| digit * 1111).chain(1000..1100).enumerate() {
            edit(&mut scene).set_text(format!("{:04}", frame.1));
            let stats = renderer.render_offscreen(&mut scene, [200, 100]).unwrap();
            let is_cheap = stats.rebuild.is_none() && stats.upload_bytes < 2000;
            assert!(frame.0 < 10 || is_cheap, "{stats:?}");
        }
    }
}

#[test]
fn a_pooled_label_hidden_and_shown_keeps_its_draw_count_and_memory() {
    for mut renderer in renderers() {
        let mut scene = alone(Node::with(Label::new("+100").outline(1.0, RED)));
        let id = scene.find("it").unwrap();
        let cost = |renderer: &Renderer| {
            (renderer.stats().draw_calls, renderer.stats().quads, device().texture_bytes())
        };
        let first = (renderer.capture_at(&mut scene, [32, 16]).unwrap(), cost(&renderer));
        assert_eq!(renderer.stats().draw_calls, 1);
        for visible in [false, true].repeat(1000) {
            scene.node_mut(id).unwrap().set_visible(visible);
            renderer.render_offscreen(&mut scene, [32, 16]).unwrap();
        }
        assert_eq!((renderer.capture_at(&mut scene, [32, 16]).unwrap(), cost(&renderer)), first);
    }
}

#[test]
fn memory_stays_level_as_labels_come_and_go_and_falls_after_a_peak() {
    const PAGE: u64 = 4 << 20;
    let mut renderer = tuned().next().unwrap();
    let mut random = fastrand::Rng::with_seed(8);
    let mut scene = Scene::new([32.0, 16.0]);
    let mut show = |labels: Vec<Label>| {
        scene.remove_children(scene.root()).unwrap();
        labels.into_iter().for_each(|label| _ = scene.spawn(Node::with(label)));
        renderer.render_offscreen(&mut scene, [32, 16]).unwrap();
        device().texture_bytes()
    };
    for _ in 0..400 {
        let text: String = (0..12).map(|_| random.char('!'..='~')).collect();
        assert!(show(vec![Label::new(text).font_size(20.0 + random.f32() * 100.0)]) < 2 * PAGE);
    }
    let large = (400..412).map(|size| Label::new("MW@QO").font_size(size as f32));
    assert!(show(large.collect()) > 4 * PAGE);
    let settled = (0..40).map(|_| show(vec![Label::new("small".repeat(20))])).last();
    assert!(settled.unwrap() < 3 * PAGE);
}

#[test]
fn text_returns_after_the_device_is_lost_twice() {
    for mode in Mode::all() {
        let mut renderer = Renderer::new(&Device::headless().unwrap(), mode);
        let mut scene = alone(Node::with(squares("AB")));
        for _ in 0..3 {
            let picture = renderer.capture(&mut scene).unwrap();
            assert_eq!(count(&picture, |color| color == Color::WHITE), 2 * 12 * 12);
            renderer.device().wgpu().destroy();
            _ = renderer.device().wait();
        }
    }
}
