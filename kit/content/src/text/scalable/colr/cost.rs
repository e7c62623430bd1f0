//! Bounds the work of walking a paint graph. Paints may share children, so a small graph can take
//! any number of steps, and skrifa cannot be stopped on its way.

use cosmic_text::skrifa::GlyphId;
use cosmic_text::skrifa::raw::ReadError;
use cosmic_text::skrifa::raw::tables::colr::{Colr, Paint};

/// Paints visited and colour stops read, for one glyph.
const MAX_STEPS: usize = 1 << 17;

/// Whether a glyph's graph can be read, and within the limit. One with a cycle is not.
pub(super) fn is_affordable(colr: &Colr, glyph: GlyphId) -> bool {
    match colr.v1_base_glyph(glyph) {
        Ok(Some((root, _))) => walk(colr, root).is_some(),
        Ok(None) | Err(ReadError::NullOffset) => true,
        Err(_) => false,
    }
}

fn walk<'a>(colr: &Colr<'a>, root: Paint<'a>) -> Option<()> {
    let mut steps_left = MAX_STEPS;
    // Each with the number of times that skrifa would visit it.
    let mut pending = vec![(root, 1)];
    while let Some((paint, mut visits)) = pending.pop() {
        // What a glyph clips is first tried as a plain fill.
        if let Paint::Glyph(_) = paint {
            visits *= 2;
        }
        let before = pending.len();
        each_child(colr, &paint, |child| pending.push((child, visits)))?;
        let steps = pending.len() - before + stop_count(&paint)?;
        steps_left = steps_left.checked_sub(steps.checked_mul(visits)?)?;
    }
    Some(())
}

fn stop_count(paint: &Paint) -> Option<usize> {
    let count = match paint {
        Paint::LinearGradient(it) => it.color_line().ok()?.num_stops(),
        Paint::RadialGradient(it) => it.color_line().ok()?.num_stops(),
        Paint::SweepGradient(it) => it.color_line().ok()?.num_stops(),
        Paint::VarLinearGradient(it) => it.color_line().ok()?.num_stops(),
        Paint::VarRadialGradient(it) => it.color_line().ok()?.num_stops(),
        Paint::VarSweepGradient(it) => it.color_line().ok()?.num_stops(),
        _ => 0,
    };
    Some(count.into())
}

fn each_child<'a>(
    colr: &Colr<'a>,
    paint: &Paint<'a>,
    mut visit: impl FnMut(Paint<'a>),
) -> Option<()> {
    macro_rules! with_one_child {
        ($($kind:ident)+) => {
            match paint {
                $(Paint::$kind(it) => visit(it.paint().ok()?),)+
                _ => {}
            }
        };
    }
    match paint {
        Paint::ColrLayers(layers) => {
            let first = layers.first_layer_index() as usize;
            for index in 0..usize::from(layers.num_layers()) {
                visit(colr.v1_layer(first.checked_add(index)?).ok()?.0);
            }
        }
        Paint::ColrGlyph(other) => visit(colr.v1_base_glyph(other.glyph_id().into()).ok()??.0),
        Paint::Composite(both) => {
            visit(both.backdrop_paint().ok()?);
            visit(both.source_paint().ok()?);
        }
        _ => with_one_child!(
            Glyph Transform VarTransform Translate VarTranslate
            Scale VarScale ScaleAroundCenter VarScaleAroundCenter
            ScaleUniform VarScaleUniform ScaleUniformAroundCenter VarScaleUniformAroundCenter
            Rotate VarRotate RotateAroundCenter VarRotateAroundCenter
            Skew VarSkew SkewAroundCenter VarSkewAroundCenter
        ),
    }
    Some(())
}
