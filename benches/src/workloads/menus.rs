//! The workloads of widgets and layout.

use twinpipe::Ui;
use twinpipe::prelude::*;

use super::Built;
use crate::plan::{self, VIEW};

/// In units a frame.
const SCROLL_SPEED: f64 = 7.0;

/// In panels of eight.
pub fn widgets(count: usize) -> Built {
    let mut scene = Scene::new(VIEW);
    let theme = Theme { font_size: 10.0, radius: 4.0, ..Theme::dark() };
    let grid = scene.spawn(Node::new().layout(Layout::grid(7).gap(4.0).fill_view()).theme(theme));
    for index in 0..count.div_ceil(8) {
        let layout = Layout::grid(2).align(Align::Center).padding(6.0);
        let panel = scene.add(grid, Node::with(Panel::new()).layout(layout))?;
        let share = index as f32 * 0.37 % 1.0;
        for widget in [
            Node::with(Button::primary(format!("Buy {index}"))),
            Node::with(Toggle::new("Sound", index % 2 == 0)),
            Node::with(Slider::new(0.0..=1.0, share)),
            Node::with(ProgressBar::new(share).text(format!("{:.0}%", share * 100.0))),
            Node::with(Dropdown::new(["Easy", "Hard"], index % 2)),
            Node::with(TextField::new(format!("Player {index}"))),
            Node::with(List::new(["Sword", "Cloak", "Boots", "Torch"]))
                .layout(Layout::item().span(2).height(64.0)),
        ] {
            scene.add(panel, widget)?;
        }
    }
    Ok((scene, Box::new(|_| Ok(()))))
}

/// As high as the view. Each row is given an icon, a name and a price as it comes into that.
pub fn list(rows: usize) -> Built {
    let icons: Vec<_> = (0..8).map(|index| Texture2D::new(plan::picture(index))).collect();
    let mut scene = Scene::new(VIEW);
    let list =
        scene.spawn(Node::with(List::with_rows(rows)).size([480.0, VIEW.y]).position(VIEW / 2.0));
    let theme = Theme::default();
    let mut speed = SCROLL_SPEED;
    let mut wanted = 18.0 * rows as f64;
    let script = move |scene: &mut Scene| {
        scene.node_mut(list)?.get_mut::<List>()?.scroll_to(wanted);
        for (index, row) in Ui::new_rows(scene, list)? {
            scene.add(row, Node::sprite(&icons[index % icons.len()]).size([24.0, 24.0]))?;
            let name = theme.label(format!("Item {index:06}"));
            scene.add(row, Node::with(name).layout(Layout::item().grow(1.0)))?;
            scene.add(row, Node::with(theme.label(format!("{} gold", index * 7919 % 1000))))?;
        }
        // It starts in the middle, and turns back at each end.
        let offset = scene.node(list)?.get::<List>()?.offset();
        if offset != wanted {
            speed = -speed;
        }
        wanted = offset + speed;
        Ok(())
    };
    Ok((scene, Box::new(script)))
}

/// Columns of 50 rows, each an icon, a counter and a unit. In each frame one counter gets another
/// width, which moves its unit.
pub fn layout(nodes: usize) -> Built {
    let icon = Texture2D::new(plan::picture(0));
    let mut scene = Scene::new(VIEW);
    let sheet = scene.spawn(Node::new().layout(Layout::row().align(Align::Start).fill_view()));
    let text = |text: &str| Node::with(Label::new(text).font_size(10.0));
    let mut counters = Vec::new();
    let mut column = sheet;
    for index in 0..nodes.div_ceil(4) {
        if index % 50 == 0 {
            column = scene.add(sheet, Node::new().layout(Layout::column().gap(2.0).grow(1.0)))?;
        }
        let row = scene.add(column, Node::new().layout(Layout::row().gap(2.0)))?;
        scene.add(row, Node::sprite(&icon).size([10.0, 10.0]))?;
        counters.push(scene.add(row, text("0"))?);
        scene.add(row, text("hp"))?;
    }
    let mut random = plan::random();
    let script = move |scene: &mut Scene| {
        let Some(counter) = random.choice(&counters) else { return Ok(()) };
        let label = scene.node_mut(*counter)?.get_mut::<Label>()?;
        let digits = label.text().len() as u32 % 3 + 1;
        label.set_text(random.u32(10_u32.pow(digits - 1)..10_u32.pow(digits)).to_string());
        Ok(())
    };
    Ok((scene, Box::new(script)))
}
