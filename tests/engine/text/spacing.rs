//! Letter spacing.

use super::*;

/// How many times the spacing is added in a line.
fn gaps(label: Label) -> f32 {
    let width =
        |spacing: f32| label.clone().system_fonts(false).letter_spacing(spacing).measure().x;
    (width(101.0) - width(1.0)).round() / 100.0
}

#[test]
fn spacing_parts_the_letters_of_ligatures() {
    let spaced = |text: &str| Label::new(text).font_size(28.0).letter_spacing(8.0);
    assert_eq!(gaps(spaced("office")), 5.0);
    assert_eq!(gaps(spaced("waffle fit")), 9.0);
    assert_eq!(draw(spaced("office")), draw(spaced("of\u{200c}f\u{200c}ice")));
    assert_ne!(draw(Label::new("office")), draw(Label::new("of\u{200c}f\u{200c}ice")));
}

#[test]
fn spacing_goes_between_the_words_of_a_joined_script_and_not_inside_them() {
    let arabic = Font::from_bytes(square_font('\u{621}', '\u{669}')).unwrap();
    let label = |text: &str| Label::new(text).fallback(&arabic);
    assert_eq!(gaps(label("سلام")), 0.0);
    assert_eq!(gaps(label("سَلـام عليكم")), 2.0);
    assert_eq!(gaps(label("ab سلام")), 3.0);
    assert_eq!(gaps(label("١٢٣")), 2.0);
    assert_eq!(draw(label("سلام").letter_spacing(9.0)), draw(label("سلام")));
}

#[test]
fn marks_and_emoji_sequences_stay_with_their_bases() {
    for text in ["x\u{301}\u{308}y", "👍🏽a", "👨\u{200d}👩\u{200d}👧a", "🇯🇵🇫🇷", "1\u{fe0f}\u{20e3}2"]
    {
        assert_eq!(gaps(Label::new(text)), 1.0, "{text}");
    }
    let flag = |spacing| draw(Label::new("🇯🇵").system_fonts(false).letter_spacing(spacing));
    assert_eq!(flag(9.0), flag(0.0));
}

#[test]
fn right_to_left_letters_with_marks_are_spaced_evenly() {
    let hebrew = Font::from_bytes(square_font('\u{5b0}', 'ת')).unwrap();
    let label = |text: &str| Label::new(text).font(&hebrew).font_size(20.0).letter_spacing(10.0);
    let pointed = label("אָבָג");
    assert_eq!(gaps(pointed.clone()), 2.0);
    let width = |label| inked(&draw(label), is_lit).size().x;
    assert_eq!(width(pointed.clone()), width(pointed.letter_spacing(0.0)) + 20.0);
}
