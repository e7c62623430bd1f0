//! The rules and the art of `horde`.

use serde_json::{Value, json};
use twinpipe::Rect;
use twinpipe_benches::plan::horde::{self, Bullet, DAMAGE, Enemy, Hit, LEAD_IN};
use twinpipe_benches::plan::horde_art as art;
use twinpipe_benches::plan::horde_atlas::Atlas;
use wasm_bindgen::prelude::*;

use crate::picture::Picture;
use crate::{Thrown, hex, to_js};

/// The state of the game. Its lists are flat, so that each costs the page one copy.
#[wasm_bindgen]
pub struct Horde(horde::Horde);

#[wasm_bindgen]
impl Horde {
    #[wasm_bindgen(constructor)]
    pub fn new(count: usize) -> Self {
        Self(horde::Horde::new(count))
    }

    /// Returns the number of the frame.
    pub fn step(&mut self) -> u32 {
        self.0.step();
        self.0.frame
    }

    pub fn kills(&self) -> u32 {
        self.0.kills
    }

    pub fn experience(&self) -> f32 {
        self.0.experience()
    }

    pub fn hero(&self) -> Vec<f32> {
        self.0.hero.to_array().into()
    }

    pub fn enemies(&self) -> Vec<f32> {
        let fields = |enemy: &Enemy| enemy.drawn_at().extend(enemy.flash_ends_at as f32).to_array();
        flat(&self.0.enemies, fields)
    }

    pub fn bullets(&self) -> Vec<f32> {
        flat(&self.0.bullets, |bullet: &Bullet| bullet.position.to_array())
    }

    pub fn spawned(&self) -> Vec<usize> {
        flat(&self.0.spawned, |&index| [index, self.0.enemies[index].kind])
    }

    pub fn hits(&self) -> Vec<u32> {
        flat(&self.0.hits, |hit: &Hit| {
            let health = self.0.enemies[hit.enemy].health as u32;
            let [x, y] = hit.position.as_uvec2().to_array();
            [hit.enemy as u32, health, x, y, hit.spark_seed, hit.damage - DAMAGE.start]
        })
    }
}

fn flat<T, U, const N: usize>(items: &[T], fields: impl Fn(&T) -> [U; N]) -> Vec<U> {
    items.iter().map(fields).collect::<Vec<_>>().into_flattened()
}

#[wasm_bindgen(js_name = hordeArt)]
pub fn horde_art() -> Thrown<JsValue> {
    let (atlas, _) = Atlas::lay_out()?;
    let region = |rect: &Rect| json!([rect.min.x, rect.min.y, rect.size().x, rect.size().y]);
    let row = |rects: &Vec<Rect>| Value::from_iter(rects.iter().map(region));
    let rows = |rows: &[Vec<Rect>]| Value::from_iter(rows.iter().map(row));
    let regions = json!({
        "walks": rows(&atlas.walks),
        "flashes": rows(&atlas.flashes),
        "sparks": rows(&atlas.sparks),
        "numbers": rows(&atlas.numbers),
        "digits": row(&atlas.digits),
        "shadow": region(&atlas.shadow),
        "white": region(&atlas.white),
    });
    let hud = json!({
        "panel": art::PANEL.to_array(),
        "panelColor": hex(art::PANEL_COLOR),
        "experience": art::EXPERIENCE.to_array(),
        "experienceAt": art::EXPERIENCE_AT.to_array(),
        "experienceFill": hex(art::EXPERIENCE_FILL),
        "killsAt": art::KILLS_AT.to_array(),
        "digitWidth": art::counter("0").measure().x,
        "lives": Vec::from_iter(art::lives().map(|place| place.to_array())),
    });
    Ok(to_js(&json!({
        "regions": regions,
        "hud": hud,
        "leadIn": LEAD_IN,
        "tile": art::TILE,
        "mapSide": art::MAP_SIDE,
        "map": art::map(),
        "heroKind": art::ENEMY_KINDS,
        "walkRate": art::WALK_RATE,
        "bodyOffset": art::BODY_OFFSET.to_array(),
        "bar": art::BAR.to_array(),
        "barOffset": art::BAR_OFFSET.to_array(),
        "barBack": hex(art::BAR_BACK),
        "barFill": hex(art::BAR_FILL),
    })))
}

#[wasm_bindgen]
pub fn tiles() -> Thrown<Picture> {
    Ok(Picture::from(&art::tiles()?))
}

#[wasm_bindgen]
pub fn bullet() -> Thrown<Picture> {
    Ok(Picture::from(&art::bullet()?))
}
