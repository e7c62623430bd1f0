//! Rewrites what Tiled has saved over the years into the one form that the `tiled` crate takes.

use super::element::Element;
use crate::Result;

/// The attributes that hold a number, or a yes or no.
const NUMERIC: &str = "bold duration firstgid gid height hexsidelength id infinite italic kerning \
    margin offsetx offsety opacity parallaxoriginx parallaxoriginy parallaxx parallaxy pixelsize \
    repeatx repeaty rotation spacing strikeout tileheight tileid tilewidth underline visible width \
    wrap x y";
/// The attributes that mean the same whether they are empty or missing.
const OPTIONAL: [&str; 9] = [
    "backgroundcolor",
    "class",
    "color",
    "compression",
    "source",
    "template",
    "tintcolor",
    "trans",
    "type",
];
/// More attributes than any element of Tiled's has.
pub(super) const MOST_ATTRIBUTES: usize = 256;

pub(super) fn tidy(root: &mut Element) -> Result {
    let mut numeric: Vec<_> = NUMERIC.split_whitespace().collect();
    numeric.sort_unstable();
    root.visit(|element| {
        if element.attributes.len() > MOST_ATTRIBUTES {
            return Err(element.fault(format!("it has more than {MOST_ATTRIBUTES} attributes")));
        }
        element.attributes.sort_by(|a, b| a.0.cmp(&b.0));
        if let Some(pair) = element.attributes.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(element.fault(format!("`{}` is given twice", pair[0].0)));
        }
        element.attributes.retain(|(name, value)| {
            is_name(name) && (!value.is_empty() || !OPTIONAL.contains(&name.as_str()))
        });
        for index in 0..element.attributes.len() {
            let (name, value) = &element.attributes[index];
            if numeric.binary_search(&name.as_str()).is_ok() {
                element.attributes[index].1 = number(element, name, value)?;
            }
        }
        // Tiled 1.9 says `class` where the versions before and after it say `type`.
        element.remove("class").inspect(|class| element.set("type", class));
        // Terrain brushes are the editor's business, and the crate refuses their older form.
        element.take("wangsets");
        element.children.retain(|child| is_name(&child.tag) && !is_blank_image(child));
        tidy_by_tag(element)
    })
}

/// Whether it could be one of Tiled's names. Others might not read back from XML as they were.
fn is_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_lowercase())
}

fn is_blank_image(element: &Element) -> bool {
    let has_source = element.get("source").is_some_and(|source| !source.is_empty());
    element.tag == "image" && !has_source && element.children.is_empty()
}

/// A finite number in its shortest form, so that `1.0` serves where `1` is needed.
fn number(element: &Element, name: &str, text: &str) -> Result<String> {
    let value = match text.trim() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        digits => digits.parse::<f64>().ok().filter(|value| value.abs() <= u32::MAX.into()),
    };
    let refusal = || format!("`{name}` must be a number within ±{}, not `{text}`", u32::MAX);
    value.map(|value| (value + 0.0).to_string()).ok_or_else(|| element.fault(refusal()))
}

fn tidy_by_tag(element: &mut Element) -> Result {
    match element.tag.as_str() {
        "map" => element.set_default("version", "1.0"),
        "tileset" => {
            // The image decides both, and the crate would allocate for whatever count is claimed.
            element.set("tilecount", 0);
            element.set("columns", 0);
        }
        "image" if element.get("source").is_none() => {
            return Err(element.fault("embedded images are not supported; refer to a file"));
        }
        "image" => ["width", "height"].into_iter().for_each(|side| element.set(side, 0)),
        "tileoffset" => ["x", "y"].into_iter().for_each(|axis| element.set_default(axis, 0)),
        "polygon" | "polyline" => {
            let point = |point: &str| {
                let (x, y) = point.split_once(',').unwrap_or((point, ""));
                Ok([number(element, "x", x)?, number(element, "y", y)?].join(","))
            };
            let points = element.get("points").unwrap_or_default().split_whitespace();
            element.set("points", points.map(point).collect::<Result<Vec<_>>>()?.join(" "));
        }
        "property" | "item" => match (element.get("type"), element.get("value")) {
            (Some("color"), None | Some("")) => element.set("value", "#00000000"),
            (Some("int" | "object"), Some(value)) => {
                element.set("value", number(element, "value", value)?);
            }
            _ => {}
        },
        _ => {}
    }
    Ok(())
}
