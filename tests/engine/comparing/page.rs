//! The report as a page.

use super::*;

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
    let report = comparison.finish();
    let page = report.to_html()?;
    assert!(
        page.contains("&lt;script&gt;")
            && !page.contains("<script")
            && !page.contains("<img src=x")
    );
    assert!(page.contains(&format!("<h1>{}</h1>", report.summary().headline)));
    assert!(page.contains("CPU ms against nodes") && !page.contains("NaN"));
    assert_eq!(page.matches("src=\"").count(), page.matches("src=\"data:").count());
    assert_eq!(page.matches("src=\"data:").count(), 1 + Mode::all().count());
    Ok(())
}

#[test]
fn many_long_workloads_with_noisy_pictures_stay_under_two_megabytes() -> Result {
    let mut random = fastrand::Rng::with_seed(2);
    let noise = Image::from_fn(160, 120, |_, _| Color::hex(random.u32(..1 << 24)))?;
    let explanation = explain(&device(), &Scene::new([1, 1]), Mode::default())?;
    let portrait = Portrait { picture: noise.clone(), inspection: Some((noise, explanation)) };
    let ways = [["flow", "classic"], ["flow", "tuned"], ["queue", "classic"], ["queue", "tuned"]];
    let contenders = ways.map(|names| Scripted {
        names,
        portrait: portrait.clone(),
        ..scripted("", &[90, 700])
    });
    let workloads = (0..40).map(|index| (format!("level {index}"), contenders.clone()));
    let page = report(500, workloads).to_html()?;
    assert!(page.contains("<h2>level 39</h2>") && page.len() < 2_000_000, "{} bytes", page.len());
    Ok(())
}
