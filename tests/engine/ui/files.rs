use super::*;
use crate::scene_files::{Folder, assert_refused, scene_with};

#[test]
fn a_menu_is_saved_without_its_rows_ring_or_popups_and_with_what_the_player_set() -> Result {
    let (mut play, [_, dropdown, list]) = play_with([
        Node::with(TextField::new("")).name("name"),
        Node::with(Dropdown::new(["a", "b"], 0)),
        Node::with(List::new(["x"; 30])),
    ]);
    play.tap(Key::Tab)
        .type_text("[b]{}")
        .point_at_node(list)
        .send(InputEvent::Wheel(-Vec2::Y))
        .step()?;
    play.click_node(dropdown).step()?;
    let folder = Folder::new();
    save_scene(&play.cx.scene, folder.path("open.json"))?;
    let mut loaded = load_scene(folder.path("open.json"))?;
    assert_eq!(loaded.node_count(), 4);

    play.point_at([1.0, 1.0]).click().click().step()?;
    assert_eq!(render_all(&mut loaded), render_all(&mut play.cx.scene));
    assert_eq!(loaded.node(loaded.find("name").unwrap())?.get::<TextField>()?.text, "[b]{}");
    Ok(())
}

#[test]
fn a_menu_that_is_saved_again_is_reloaded_and_goes_on_working() -> Result {
    let menu = |text: &str| {
        scene_with(&format!(
            r#"{{ "name": "go", "layout": {{ "fill_view": true }}, "button": {{ "text": "{text}" }} }}"#
        ))
    };
    let folder = Folder::new();
    folder.write("menu.json", menu("Old"));
    let mut assets = folder.assets();
    let mut play = Game::new(assets.scene("menu.json")?).assets(assets).start(Witness::default())?;
    play.tap(Key::Tab).step()?;
    folder.write("menu.json", menu("Newer"));
    let go = |play: &Play| play.cx.scene.find("go").unwrap();
    for _ in 0..500 {
        if widget::<Button>(&play, go(&play)).text == "Newer" {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
        play.step()?;
    }
    let id = go(&play);
    play.click_node(id).step()?;
    assert_eq!(
        (&*widget::<Button>(&play, id).text, heard(&play, id).last()),
        ("Newer", Some(&UiEventKind::Click))
    );
    Ok(())
}

#[test]
fn a_fault_in_a_menu_names_its_key_and_its_cause() {
    for (node, parts) in [
        (r#"{ "layout": { "width": "50px" } }"#, ["layout.width", "not a length"]),
        (r#"{ "layout": { "padding": [1, 2] } }"#, ["layout.padding", "list of 4"]),
        (r#"{ "layout": { "flow": "row", "columns": 2 } }"#, ["layout.columns", "only a `grid`"]),
        (r#"{ "layout": { "flow": "grid" } }"#, ["layout", "columns"]),
        (r#"{ "layout": { "grow": -1 } }"#, ["layout", "from 0"]),
        (r#"{ "theme": { "skins": { "buton": {} } } }"#, ["theme.skins.buton", "button"]),
        (r#"{ "theme": { "font_size": 0 } }"#, ["theme", "font size"]),
        (r#"{ "list": { "row_height": 0 } }"#, ["list", "row height"]),
        (r#"{ "button": {}, "slider": {} }"#, ["button", "slider"]),
        (r#"{ "label": { "text": "a", "spans": [] } }"#, ["text", "spans"]),
    ] {
        assert_refused(Folder::new().load(node), &parts);
    }
}
