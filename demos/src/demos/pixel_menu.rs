//! A menu over a paused game, skinned with the pixel art's nine-slices.

use twinpipe::prelude::*;

use super::pixel_art::{Art, CREAM, GOLD, INK, MIST, ink};

/// The layer of menus and counters, which have a camera of their own.
pub const HUD: u32 = 8;

pub struct Menu<C> {
    modal: NodeId,
    buttons: Vec<(NodeId, C)>,
}

/// What a menu says and offers. Escape takes the first choice of one that is dismissable.
pub struct Page<'a, C> {
    pub title: &'a str,
    pub lines: &'a [&'a str],
    pub choices: &'a [(&'a str, C)],
    pub is_dismissable: bool,
}

impl<C: Copy> Menu<C> {
    /// Pauses the scene.
    pub fn open(scene: &mut Scene, art: &Art, page: Page<C>) -> Result<Self> {
        scene.paused = true;
        let modal = Node::with(Modal::new().dismissable(page.is_dismissable));
        let modal = scene.spawn(modal.theme(theme(art)).real_time(true));
        let layout = Layout::item().align(Align::Center).padding(9.0).gap(5.0);
        let panel = scene.add(modal, Node::with(Panel::new()).layout(layout).scale([0.7, 0.7]))?;
        scene.run(panel, Action::scale_to(0.2, [1.0, 1.0]).ease(Ease::BackOut))?;
        scene.add(panel, Node::with(art.text(page.title, GOLD).font_size(10.0)))?;
        for line in page.lines {
            scene.add(panel, Node::with(art.text(line, MIST)))?;
        }
        let mut buttons = Vec::new();
        for (text, choice) in page.choices {
            let button = Node::with(Button::new(""))
                .layout(Layout::row().justify(Justify::Center).width(110.0).height(15.0));
            let button = scene.add(panel, button.name(*text))?;
            scene.add(button, Node::with(art.text(text, CREAM)))?;
            buttons.push((button, *choice));
        }
        scene.node_mut(modal)?.set_layers_deep(HUD);
        Ok(Self { modal, buttons })
    }

    /// Once the player has chosen, it closes and the scene goes on.
    pub fn choice(menu: &mut Option<Self>, cx: &mut Context) -> Result<Option<C>> {
        let Some(Self { modal, buttons }) = menu else { return Ok(None) };
        let clicked = buttons.iter().find(|(button, _)| cx.clicked(*button));
        let Some(&(_, choice)) = clicked.or(buttons.first().filter(|_| cx.dismissed(*modal)))
        else {
            return Ok(None);
        };
        cx.scene.remove(*modal)?;
        cx.scene.paused = false;
        *menu = None;
        Ok(Some(choice))
    }
}

/// Escape, Tab, a gamepad's Start, or a tap in the top right corner.
pub fn asks_for_menu(cx: &Context) -> bool {
    let is_corner = |pixel: Vec2| {
        let place = pixel / cx.scene.screen_size();
        place.x > 0.85 && place.y < 0.15
    };
    let is_tapped =
        cx.input.pressed(MouseButton::Left) && cx.input.pointer().is_some_and(is_corner);
    is_tapped
        || cx.input.pressed(GamepadButton::Start)
        || [Key::Escape, Key::Tab].into_iter().any(|key| cx.input.pressed(key))
}

/// The HUD's camera, and the sign that says where to tap for the menu.
pub fn add_hud(scene: &mut Scene, art: &Art) {
    scene.camera_mut().mask = !HUD;
    scene.cameras.push(Camera { mask: HUD, depth: 1, ..Camera::default() });
    let sign = Node::with(art.text("Menu", CREAM)).anchor([1.0, 1.0]);
    scene.spawn(sign.pin(Pin::TOP_RIGHT.offset([-6.0, -6.0])).layers(HUD));
}

pub fn theme(art: &Art) -> Theme {
    let sliced = |frame: usize| Skin::frame(art.frames("panel")[frame].clone()).slice([4.0; 4]);
    let usual = Theme { font_size: 8.0, radius: 0.0, text: CREAM, accent: GOLD, ..Theme::dark() };
    usual
        .skin(Part::Veil, Skin::color(INK.with_alpha(60)))
        .skin(Part::Panel, sliced(0))
        .skin(Part::Button, Skin::color(ink('s')))
        .skin(Part::Selection, sliced(1))
        .skin(Part::Field, Skin::color(INK))
        .skin(Part::Thumb, Skin::color(ink('B')))
}
