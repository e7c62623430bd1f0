//! Loading while the game goes on.

use std::sync::mpsc::channel;

use super::*;

#[test]
fn a_load_shares_the_cache_both_ways_and_hot_reload_follows_it() -> Result {
    let folder = Folder::new();
    folder.write("level.json", scene_with(&DOT.replace("white", "dot")));
    folder.write("dot.png", png(8, RED));
    let mut assets = folder.assets();
    let white = assets.texture("white.png")?;

    let mut loading = assets.load_in_background(["dot.png", "white.png"], |assets| {
        Ok((assets.scene("level.json")?, assets.texture("white.png")?, assets.texture("dot.png")?))
    });
    let (mut scene, same_white, dot) = loading.wait(&mut assets).unwrap()?;
    assert_eq!((same_white, dot), (white, assets.texture("dot.png")?));
    assert!(loading.progress() == 1.0 && loading.is_over() && loading.take(&mut assets).is_none());
    assert_at(&render_all(&mut scene), [32, 32], RED);

    folder.write("dot.png", png(9, GREEN));
    assets.reload_now(&mut scene);
    assert_at(&render_all(&mut scene), [32, 32], GREEN);
    Ok(())
}

#[test]
fn pictures_are_decoded_ahead_and_the_game_waits_for_nothing() -> Result {
    let folder = Folder::new();
    let mut assets = folder.assets();
    let (arrive, arrived) = channel();
    let (resume, resumed) = channel();
    let mut loading = assets.load_in_background(["white.png"], move |assets| {
        arrive.send(())?;
        resumed.recv()?;
        assets.image("white.png")
    });
    arrived.recv()?;
    assert!((0.5..1.0).contains(&loading.progress()) && loading.take(&mut assets).is_none());
    folder.write("white.png", "no longer a picture");
    resume.send(())?;
    assert_eq!(loading.wait(&mut assets).unwrap()?.pixel(0, 0), Color::WHITE);
    Ok(())
}

#[test]
fn a_failure_is_the_loads_own_and_a_panic_is_an_error() {
    let folder = Folder::new();
    folder.write("broken.png", "text");
    let mut assets = folder.assets();
    for (name, why) in [("gone.png", "no such file"), ("broken.png", "cannot decode")] {
        let mut unused = assets.load_in_background([name], |assets| assets.texture("white.png"));
        assert!(unused.wait(&mut assets).unwrap().is_ok());
        let mut needed = assets.load_in_background([name], move |assets| assets.texture(name));
        assert_refused(needed.wait(&mut assets).unwrap(), &[name, why]);
    }
    let mut panics =
        assets.load_in_background(["white.png"], |_| -> Result { panic!("on purpose") });
    while panics.progress() < 1.0 {
        std::thread::yield_now();
    }
    assert_refused(panics.take(&mut assets).unwrap(), &["panicked"]);
}
