//! Spans, markup, the ellipsis, revealing and carets.

use twinpipe::drawable::Assembler;

use super::*;

fn is(color: Color) -> impl Fn(Color) -> bool {
    move |found| found.to_array().iter().zip(color.to_array()).all(|(a, b)| a.abs_diff(b) < 30)
}

fn ink(label: Label) -> usize {
    count(&draw(label), |color| color.r > 127)
}

/// The box of a label whose top left is at the origin.
fn box_of(label: &Label) -> Rect {
    let size = label.natural_size();
    Rect::new(0.0, -size.y, size.x, size.y)
}

#[test]
fn each_span_has_its_own_colour_size_font_and_weight() {
    let colored =
        || Label::rich([Span::new("HH").color(RED), "HH".into(), Span::new("HH").color(BLUE)]);
    // Glyphs that are flattened together keep their colours too.
    for label in
        [colored(), colored().letter_spacing(-7.0), colored().outline(2.0, Color::hex(0x444444))]
    {
        let picture = draw(label.font_size(40.0).bold().color(GREEN));
        let counts = [RED, GREEN, BLUE].map(|color| count(&picture, is(color)));
        assert!(counts.iter().all(|count| *count > 200), "{counts:?}");
    }
    let small = Label::new("Ab").measure();
    let mixed = Label::rich(["Ab".into(), Span::new("Ab").font_size(48.0)]).measure();
    assert!(mixed.abs_diff_eq(small * vec2(3.0, 2.0), 0.01), "{mixed}");
    assert_eq!(
        Label::rich([Span::new("iii").font(&Font::monospace())]).measure(),
        Label::new("iii").font(&Font::monospace()).measure()
    );
    assert!(ink(Label::rich([Span::new("Hello").bold()])) > ink(Label::new("Hello")) * 3 / 2);
    assert_eq!(draw(Label::rich(["He", "llo"])), draw(Label::new("Hello")));
}

#[test]
fn an_underline_and_a_picture_are_drawn_in_the_line() {
    let plain = Label::new("mmm");
    let ruled = ink(Label::rich([Span::new("mmm").underline()])) - ink(plain.clone());
    assert!(ruled.abs_diff(2 * plain.measure().x as usize) <= 4, "{ruled}");

    let coin = texture(20, 10, |_, _| GREEN);
    let label = Label::rich(["a".into(), Span::picture(&coin), "b".into()]);
    assert_eq!((label.letter_count(), label.missing_chars()), (3, &[][..]));
    assert_eq!(count(&draw(label.clone()), is(GREEN)), 48 * 24);
    assert_eq!(count(&draw(label.revealed(1)), is(GREEN)), 0);
}

#[test]
fn markup_gives_spans_and_a_value_is_never_read_for_tags() -> Result {
    let label = Label::markup(
        "[b]{}[/b] took [[3] [color=#f00][link=ax]axes[/link][/color]",
        &[&"[u]{}[/b]"],
    )?;
    let axes = Span::new("axes").color(RED).link("ax");
    assert_eq!(label.spans(), [Span::new("[u]{}[/b]").bold(), " took [3] ".into(), axes]);
    for (template, cause) in [
        ("[b]a", "`[b]` is not closed"),
        ("[b][u]a[/b]", "does not close"),
        ("[i]a[/i]", "`[i]` is not"),
        ("[color=red]a[/color]", "not a colour"),
        ("[img=coin]", "no picture is `coin`"),
        ("a [ b", "has no `]`"),
        ("{}", "more `{}` than values"),
    ] {
        let message = Label::markup(template, &[]).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let mut label = label;
    label.set_text("[b]plain");
    assert_eq!((label.text(), label.spans()), ("[b]plain", &[][..]));
    Ok(())
}

#[test]
fn an_ellipsis_ends_the_last_line_within_the_width() {
    for text in [
        "The quick brown fox jumps over the lazy dog again",
        "אחת שתיים שלוש ארבע חמש שש שבע שמונה",
        "a\nb\nc",
    ] {
        let label = Label::new(text).wrap(120.0).max_lines(2);
        assert!(
            label.is_cut_short() && label.lines().len() == 2 && label.measure().x <= 120.0,
            "{text}"
        );
    }
    assert!(!Label::new("Short").wrap(120.0).max_lines(1).is_cut_short());
    assert_eq!(draw(Label::new("Hi\nthere").max_lines(1)), draw(Label::new("Hi…")));
}

#[test]
fn revealed_letters_stand_where_they_will_stay() {
    let text = || Label::new("one e\u{301}two three").wrap(120.0);
    assert_eq!(text().letter_count(), 14);
    let whole = draw(text());
    assert_eq!(draw(text().revealed(14)), whole);
    let part = draw(text().revealed(5));
    let shown =
        part.bytes().iter().zip(whole.bytes()).filter(|(part, _)| **part > 0 && **part < 255);
    assert!(shown.clone().count() > 100 && shown.into_iter().all(|(part, whole)| part <= whole));
    assert!(ink(text().revealed(0)) == 0 && ink(text().revealed(5)) < ink(text().revealed(6)));
}

#[test]
fn each_caret_is_found_again_and_spaces_count() {
    for text in [
        "office  hours ",
        "two\nlines\n",
        "wrapped at a space or two",
        "ab אבג",
        "e\u{301}x 🐺",
        "",
    ] {
        let label = Label::new(text).wrap(130.0).align(TextAlign::Center).system_fonts(false);
        let bounds = box_of(&label);
        let starts =
            text.char_indices().filter(|(_, letter)| *letter != '\u{301}').map(|(byte, _)| byte);
        for byte in starts.chain([text.len()]) {
            let caret = label.caret(bounds, byte);
            let again = label.caret(bounds, label.byte_at(bounds, caret.center()));
            assert!(
                caret.size().y > 20.0 && again.min.abs_diff_eq(caret.min, 0.01),
                "{text:?} at {byte}"
            );
        }
    }
    let label = Label::new("a  fi");
    let xs = [0, 1, 2, 3, 4, 5].map(|byte| label.caret(box_of(&label), byte).min.x);
    assert!(xs.is_sorted_by(|a, b| a + 2.0 < *b), "{xs:?}");
    let lines = Label::new("one\ntwo\nthree");
    assert_eq!(lines.selection(box_of(&lines), 1..6).len(), 2);
}

#[test]
fn a_link_is_found_under_its_letters_once_they_show() {
    let label = Label::rich(["See ".into(), Span::new("this").link("there")]);
    let bounds = box_of(&label);
    let on = |byte| label.caret(bounds, byte).center() + Vec2::X;
    assert_eq!([1, 5, 8].map(|byte| label.link_at(bounds, on(byte))), [None, Some("there"), None]);
    assert_eq!(label.clone().revealed(3).link_at(bounds, on(5)), None);
}

#[test]
fn a_bad_span_names_its_node_and_its_cause() {
    for (span, cause) in
        [(Span::new("a").font_size(f32::NAN), "font size"), (Span::new("a").weight(0), "weight")]
    {
        let message =
            alone(Node::with(Label::rich([span]))).prepare([9, 9]).unwrap_err().to_string();
        assert!(message.contains("`it`") && message.contains(cause), "{message}");
    }
}
