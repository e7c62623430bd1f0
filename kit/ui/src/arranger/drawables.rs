//! Makes each widget a drawable, and has it and a node's rules ask for the arranger.

use glam::Vec2;
use twinpipe_core::arrange::{ArrangerKind, Rules};
use twinpipe_core::{Assembler, Error, Needs, Redraw, UserDrawable, Viewing};
use twinpipe_gfx::{Paint, Primitives, Rect};

use super::UiArranger;
use crate::UiRules;
use crate::widgets::*;

impl Rules for UiRules {
    fn arranger(&self) -> ArrangerKind {
        ArrangerKind::of::<UiArranger>()
    }
}

macro_rules! drawables {
    ($($widget:ident: $name:literal,)*) => {$(
        impl UserDrawable for $widget {
            const NAME: &'static str = $name;
            const ARRANGER: Option<ArrangerKind> = Some(ArrangerKind::of::<UiArranger>());
        }

        impl Assembler for $widget {
            fn natural_size(&self) -> Vec2 {
                self.measure(f32::INFINITY)
            }

            fn size_within(&self, width: f32) -> Option<Vec2> {
                Some(self.measure(width))
            }

            fn fit(&mut self, size: Option<Vec2>) {
                fit(self, size);
            }

            fn reach(&self, bounds: Rect) -> Rect {
                reach(self, bounds)
            }

            fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
                self.paint(bounds, &mut Brush { base: self.base(), emit });
            }

            fn needs(&self) -> Needs {
                needs(self.base())
            }

            fn check(&self, bounds: Rect) -> Result<(), Error> {
                self.base().theme.check()?;
                self.check_fields(bounds)?;
                self.base().label.iter().try_for_each(|label| label.check(bounds))
            }

            fn follow(&mut self, viewing: &Viewing, bounds: Rect) -> Result<Redraw, Error> {
                let label = self.base_mut().label.as_mut();
                label.map_or(Ok(Redraw::empty()), |label| label.follow(viewing, bounds))
            }
        }
    )*};
}

each_widget!(drawables);

/// A copy of a widget is let go of, and must not stay hovered or focused.
fn fit(widget: &mut dyn Widget, size: Option<Vec2>) {
    let base = widget.base_mut();
    base.size = size;
    if size.is_none() {
        base.state = State::default();
    }
    widget.sync();
}

fn reach(widget: &dyn Widget, bounds: Rect) -> Rect {
    let mut reach = Rect::around(bounds.corners());
    let emit = &mut |_: Paint, primitives: Primitives| match primitives {
        Primitives::Quads(quads) => {
            reach = quads.iter().fold(reach, |all, it| all.union(it.bounds))
        }
        Primitives::Triangles(triangles) => {
            reach = reach.union(Rect::around(triangles.vertices.iter().map(|it| it.position)));
        }
        Primitives::RoundedBox(figure) => {
            let own = Rect { min: -figure.half_size, max: figure.half_size };
            reach = reach.union(own.transformed(&figure.transform));
        }
    };
    widget.paint(bounds, &mut Brush { base: widget.base(), emit });
    reach
}

fn needs(base: &Base) -> Needs {
    let frames = base.theme.skins.values().filter_map(|skin| skin.frame.as_ref());
    let of_skins = frames.map(|frame| Needs::of(Paint::new(frame.texture(), Default::default())));
    of_skins.chain(base.label.as_ref().map(Assembler::needs)).fold(Needs::CHECK, Needs::union)
}
