//! Spans from a text with tags.

use std::fmt::Display;

use rustc_hash::FxHashMap;
use twinpipe_core::{Error, SpriteFrame};

use super::{Font, Label, Span};

/// Reads texts with tags, and knows the fonts and pictures that they may name.
///
/// The tags are `[b]`, `[u]`, `[color=#fc4]`, `[size=32]`, `[font=name]` and `[link=name]`, each
/// closed as `[/color]` is, and `[img=name]`. `[[` and `{{` stand for one bracket. Each `{}` takes
/// the next value as plain text, so what a player typed is never read for tags.
#[derive(Clone, Debug, Default)]
pub struct Markup {
    fonts: FxHashMap<String, Font>,
    pictures: FxHashMap<String, SpriteFrame>,
}

impl Markup {
    /// One that knows the built-in fonts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names a font for `[font=name]`.
    #[must_use]
    pub fn font(mut self, name: impl Into<String>, font: &Font) -> Self {
        self.fonts.insert(name.into(), font.clone());
        self
    }

    /// Names a texture or a frame for `[img=name]`.
    #[must_use]
    pub fn picture(mut self, name: impl Into<String>, picture: impl Into<SpriteFrame>) -> Self {
        self.pictures.insert(name.into(), picture.into());
        self
    }

    /// The spans of a text of the game's own. A player's words belong among the `values`.
    pub fn spans(&self, template: &str, values: &[&dyn Display]) -> Result<Vec<Span>, Error> {
        self.read(template, values).map_err(|why| Error::Invalid { what: "markup", why })
    }

    fn read(&self, template: &str, values: &[&dyn Display]) -> Result<Vec<Span>, String> {
        let mut spans = Vec::new();
        let mut span = Span::default();
        // Each open tag, with the look from before it.
        let mut open: Vec<(&str, Span)> = Vec::new();
        let mut values = values.iter();
        let mut rest = template;
        while let Some(at) = rest.find(['[', '{']) {
            span.text += &rest[..at];
            rest = &rest[at..];
            if rest.starts_with("[[") || rest.starts_with("{{") {
                span.text += &rest[..1];
                rest = &rest[2..];
                continue;
            }
            if rest.starts_with('{') {
                rest =
                    rest.strip_prefix("{}").ok_or("write `{}` for a value, or `{{` for a `{`")?;
                span.text += &values.next().ok_or("there are more `{}` than values")?.to_string();
                continue;
            }
            let tag;
            (tag, rest) =
                rest[1..].split_once(']').ok_or("a `[` has no `]`; write `[[` for one")?;
            let text = std::mem::take(&mut span.text);
            spans.extend((!text.is_empty()).then(|| Span { text, ..span.clone() }));
            let (name, value) = tag.split_once('=').unwrap_or((tag, ""));
            if let Some(closed) = name.strip_prefix('/') {
                let opened = open.pop_if(|(last, _)| *last == closed);
                (_, span) = opened.ok_or(format!("`[{tag}]` does not close the last open tag"))?;
            } else if name == "img" {
                let picture = self.pictures.get(value).ok_or(format!("no picture is `{value}`"))?;
                spans.push(Span { picture: Some(picture.clone()), ..span.clone() });
            } else {
                open.push((name, span.clone()));
                span = self.styled(span, name, value)?;
            }
        }
        if let Some((name, _)) = open.pop() {
            return Err(format!("`[{name}]` is not closed"));
        }
        if values.next().is_some() {
            return Err("there are more values than `{}`".into());
        }
        span.text += rest;
        spans.extend((!span.text.is_empty()).then_some(span));
        Ok(spans)
    }

    fn styled(&self, span: Span, tag: &str, value: &str) -> Result<Span, String> {
        Ok(match tag {
            "b" => span.bold(),
            "u" => span.underline(),
            "color" => span.color(value.parse()?),
            "size" => span.font_size(value.parse().map_err(|_| format!("`{value}` is no size"))?),
            "link" => span.link(value),
            "font" => {
                let font = self.fonts.get(value).cloned().or_else(|| Font::built_in(value));
                span.font(&font.ok_or(format!("no font is `{value}`"))?)
            }
            _ => return Err(format!("`[{tag}]` is not b, u, color, size, font, link or img")),
        })
    }
}

impl Label {
    /// A rich label from [`Markup`]. The template is a literal, so a player's words can come only
    /// among the `values`, which stay plain text.
    pub fn markup(template: &'static str, values: &[&dyn Display]) -> Result<Self, Error> {
        Markup::new().spans(template, values).map(Self::rich)
    }
}
