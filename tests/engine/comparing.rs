//! Comparisons, their verdicts and their page. No test here depends on a clock.

use std::time::Duration;

use twinpipe::measure::{Comparison, Contender, FrameCost, Pending, Portrait};
use twinpipe::prelude::*;

use crate::support::*;

#[test]
fn a_game_compares_its_own_scene_with_its_own_handles() -> Result {
    let mut scene = Scene::new([16.0, 4.0]);
    let dot = scene.spawn(block(RED, [0.5, 0.5], [1.0, 1.0]));
    let mut comparison = Comparison::new(&device()).frames(4);
    let measurement = comparison
        .add("walk", &scene, |scene| Ok(_ = scene.node_mut(dot)?.translate([1.0, 0.0])))?;
    assert!(measurement.pictures_agree() && measurement.rows.len() == Mode::all().count());
    for row in &measurement.rows {
        assert_eq!((row.draw_calls, row.cpu.0.len(), at(&row.portrait.picture, 7, 0)), (1, 4, RED));
    }
    assert_eq!(scene.node(dot)?.position().x, 0.5);
    Ok(())
}

/// Reports the times and the picture that it is given.
struct Scripted(&'static str, std::iter::Cycle<std::vec::IntoIter<u64>>, Color);

impl Contender for Scripted {
    fn names(&self) -> [&'static str; 2] {
        [self.0, "tuned"]
    }

    fn frame(&mut self) -> Result<FrameCost> {
        Ok(FrameCost { cpu: Duration::from_micros(self.1.next().unwrap()), ..FrameCost::default() })
    }

    fn portrait(&mut self) -> Pending<'_, Portrait> {
        Box::pin(async { Ok(Image::from_fn(4, 4, |_, _| self.2)?.into()) })
    }
}

fn verdict(flow: &[u64], queue: &[u64], color: Color) -> String {
    let scripted = |name, times: &[u64], color| {
        Box::new(Scripted(name, Vec::from(times).into_iter().cycle(), color)) as _
    };
    let contenders = vec![scripted("flow", flow, RED), scripted("queue", queue, color)];
    Comparison::new(&device())
        .frames(12)
        .add_contenders("scripted", 1, contenders)
        .unwrap()
        .verdict()
}

#[test]
fn a_verdict_names_a_winner_only_beyond_noise() {
    assert_eq!(
        verdict(&[200], &[100], RED),
        "Winner: queue tuned; flow tuned takes 2.00× its CPU time. The pictures agree."
    );
    assert!(verdict(&[100], &[103], RED).contains("no difference"), "steady, but tiny");
    assert!(
        verdict(&[100, 100, 300], &[150, 150, 90], RED).contains("no difference"),
        "large, but unsteady"
    );
    assert!(
        verdict(&[100], &[200], BLUE).ends_with("The pictures DIFFER, in 100.0% of their pixels.")
    );
}

#[test]
fn the_page_stands_alone_and_keeps_names_as_text() -> Result {
    let mut comparison = Comparison::new(&device()).frames(2);
    for count in [2, 20] {
        let mut scene = Scene::new([8.0, 8.0]);
        let hostile =
            block(RED, [4.0; 2], [4.0; 2]).name("<script>alert(1)</script>").mask(Mask::ellipse());
        (0..count).for_each(|_| _ = scene.spawn(hostile.clone()));
        comparison.add("\"><img src=x>", &scene, |_| Ok(()))?;
    }
    let page = comparison.finish().to_html()?;
    assert!(
        page.contains("&lt;script&gt;")
            && !page.contains("<script")
            && !page.contains("<img src=x")
    );
    assert_eq!(page.matches("<svg").count(), 6);
    assert_eq!(page.matches("src=\"").count(), page.matches("src=\"data:").count());
    assert_eq!(page.matches("src=\"data:").count(), 2 * Mode::all().count());
    Ok(())
}
