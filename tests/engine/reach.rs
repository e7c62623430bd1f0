//! What drawables tell culling.

use twinpipe::drawable::{Assembler, Primitives, Viewing};
use twinpipe::glam::Affine2;
use twinpipe::prelude::*;
use twinpipe::{BitmapFontData, BitmapGlyph};

use crate::support::*;

fn drawn(drawable: &Drawable, bounds: Rect) -> Rect {
    let mut points = Vec::new();
    drawable.assemble(bounds, &mut |_, primitives| match primitives {
        Primitives::Quads(quads) => {
            points.extend(quads.iter().flat_map(|quad| quad.corners(&Affine2::IDENTITY)))
        }
        Primitives::Triangles(triangles) => {
            points.extend(triangles.vertices.iter().map(|vertex| vertex.position))
        }
        Primitives::RoundedBox(figure) => {
            let corners = Rect::centered(Vec2::ZERO, figure.half_size * 2.0).corners();
            points.extend(corners.map(|corner| figure.transform.transform_point2(corner)));
        }
    });
    Rect::around(points)
}

fn overhanging_font() -> BitmapFont {
    let rect = Rect::new(0.0, 0.0, 16.0, 16.0);
    let glyph = BitmapGlyph { page: 0, rect, offset: vec2(-9.0, -7.0), advance: 4.0 };
    let data = BitmapFontData {
        size: 8.0,
        line_height: 8.0,
        pages: vec![quarters(16)],
        glyphs: vec![('a', glyph)],
        ..Default::default()
    };
    BitmapFont::new(data).unwrap()
}

#[test]
fn the_reach_holds_the_extent_and_all_that_is_drawn_and_little_more() {
    let picture = quarters(16);
    let turned = BatchItem { rotation: 30.0, scale: vec2(-2.0, 1.0), ..BatchItem::at([40.0, 9.0]) };
    let radial = Fill::Radial { center: Vec2::splat(0.5), start: 10.0, amount: 0.8 };
    let spike = Shape::polyline([[0.0, 0.0], [90.0, 30.0], [0.0, 60.0]]).stroke(RED, 6.0);
    let drawables: [Drawable; _] = [
        Sprite::new(&picture).flip(true, false).into(),
        Sprite::new(&picture).mode(SpriteMode::Filled(radial)).into(),
        SpriteBatch::new(&picture, [BatchItem::at([-9.0, 0.0]), turned]).into(),
        Label::new("jÅg").outline(5.0, RED).shadow([14.0, -9.0], BLUE).line_height(0.3).into(),
        BitmapLabel::new(&overhanging_font(), "aaa").shadow([5.0, 3.0], BLUE).into(),
        Shape::rounded_rect([40.0, 20.0], 4.0).stroke(RED, 8.0).into(),
        Shape::ellipse([60.0, 20.0]).stroke(RED, 8.0).into(),
        Shape::line([5.0, 0.0], [40.0, 30.0]).stroke(RED, 9.0).cap(LineCap::Square).into(),
        spike.into(),
    ];
    for mut drawable in drawables {
        let bounds = Rect::centered(Vec2::ZERO, drawable.natural_size());
        for density in [None, Some(0.5), Some(1.0), Some(7.0)] {
            if let Some(density) = density {
                let viewing = Viewing { density, visible: &[], center: Vec2::ZERO };
                drawable.follow(&viewing, bounds).unwrap();
            }
            let reach = drawable.reach(bounds);
            let needed = drawable.extent(bounds).union(drawn(&drawable, bounds));
            let context = format!("{drawable:?} at {density:?}: {reach:?} for {needed:?}");
            assert_eq!(reach.union(needed), reach, "{context}");
            assert!(reach.size().cmple(needed.size() * 1.4).all(), "{context}");
        }
    }
    assert_eq!(Drawable::default().reach(Rect::UNIT), Rect::NOTHING);
}
