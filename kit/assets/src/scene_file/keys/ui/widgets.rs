use glam::Vec2;
use twinpipe_core::Assembler;
use twinpipe_gfx::Rect;
use twinpipe_ui::*;

use super::*;

/// Declares the keys of a widget, which change a new one. Those in the first list stand for the fields
/// of their names, and those in the second for optional fields. The rest say how they load and save.
macro_rules! widget {
    (
        $(#[$meta:meta])*
        $name:ident as $title:literal for $widget:ident = $new:expr;
        { $(#[$key_meta:meta] $key:ident: $type:ty,)* }
        { $(#[$maybe_meta:meta] $maybe:ident: $maybe_type:ty,)* }
        $(#[$extra_meta:meta] $extra:ident: $extra_type:ty => $load:expr, $save:expr;)*
    ) => {
        object! {
            $(#[$meta])*
            $name as $title {
                optional {
                    $(#[$key_meta] $key: $type,)*
                    $(#[$maybe_meta] $maybe: $maybe_type,)*
                    $(#[$extra_meta] $extra: $extra_type,)*
                }
            }
        }

        #[allow(unused_variables, reason = "few widgets refer to files")]
        impl Keys for $name {
            type Value = $widget;

            fn load(&self, loader: &mut Loader) -> Outcome<$widget> {
                let mut widget = $new;
                $(self.$key.change(&mut widget.$key);)*
                $(widget.$maybe = self.$maybe.get();)*
                $(if let Some(keys) = &self.$extra.0 {
                    let load: fn(&mut $widget, &$extra_type, &mut Loader) -> Outcome = $load;
                    load(&mut widget, keys, loader).at(stringify!($extra))?;
                })*
                widget.check(Rect::default())?;
                Ok(widget)
            }

            fn save(widget: &$widget, saver: &mut Saver) -> Outcome<Self> {
                let usual = $new;
                Ok(Self {
                    $($key: Key::unless(widget.$key.to_owned(), usual.$key),)*
                    $($maybe: Key::maybe(widget.$maybe),)*
                    $($extra: {
                        let save: fn(&$widget, &mut Saver) -> Outcome<Key<$extra_type>> = $save;
                        save(widget, saver)?
                    },)*
                })
            }

            /// Its texts are most of what it holds.
            fn weight(&self) -> usize {
                1 + text_weight(&serde_json::to_string(self).ok())
            }
        }
    };
}

words!(ButtonKindKey as "ButtonKind" for ButtonKind { Plain, Primary, Flat });

widget! {
    /// Something to click.
    ButtonKeys as "Button" for Button = Button::new("");
    {
        /// What it says, on one line.
        text: String,
        /// How much it stands out.
        kind: ButtonKindKey,
        /// Where its text goes.
        align: text::AlignKey,
        /// Whether it shows as the chosen one, as a tab does.
        selected: bool,
    }
    {}
    /// Shown before its text.
    icon: Box<frame::PictureKeys> =>
        |button, keys, loader| keys.load(loader).map(|icon| button.icon = Some(icon)),
        |button, saver| Key::save(button.icon.as_ref(), saver);
}

widget! {
    /// A ground for its node's children, which it lays out in a column.
    PanelKeys as "Panel" for Panel = Panel::new();
    {
        /// Which of the theme's skins it shows.
        part: theme::PartKey,
    }
    {}
}

widget! {
    /// A switch, with a text beside it.
    ToggleKeys as "Toggle" for Toggle = Toggle::new("", false);
    {
        /// What it says.
        text: String,
        /// Whether it is on.
        on: bool,
    }
    {}
}

widget! {
    /// A knob that picks a number.
    SliderKeys as "Slider" for Slider = Slider::new(0.0..=1.0, 0.0);
    {
        /// The number.
        value: f32,
        /// What it is at the left.
        min: f32,
        /// What it is at the right.
        max: f32,
        /// Above 0, the player picks only `min` and whole steps from it.
        step: f32,
    }
    {}
}

widget! {
    /// A bar that fills from the left.
    ProgressBarKeys as "ProgressBar" for ProgressBar = ProgressBar::new(0.0);
    {
        /// How full it is, from 0 to 1.
        value: f32,
        /// Shown in its middle.
        text: String,
    }
    {}
}

widget! {
    /// A button that opens a list of options.
    DropdownKeys as "Dropdown" for Dropdown = Dropdown::new([""; 0], 0);
    {
        /// What can be picked.
        options: Vec<String>,
        /// The index of the one that is, from 0.
        selected: Whole<u32>,
    }
    {}
}

widget! {
    /// One line that the player types.
    TextFieldKeys as "TextField" for TextField = TextField::new("");
    {
        /// What it holds.
        text: String,
        /// Shown dimly while it is empty.
        placeholder: String,
        /// Whether it shows dots, and cannot be copied from.
        secret: bool,
    }
    {
        /// The most letters that the player can enter.
        max_letters: Whole<u32>,
    }
}

widget! {
    /// Clips its node's children, and scrolls them.
    ScrollViewKeys as "ScrollView" for ScrollView = ScrollView::new();
    {}
    {}
    /// Whether it scrolls across, and down.
    axes: [bool; 2] =>
        |view, axes, _| {
            *view = ScrollView::along(*axes);
            Ok(())
        },
        |view, _| Ok(Key::unless(view.axes(), ScrollView::new().axes()));
    /// How far it is scrolled to the right and down.
    offset: Numbers<2> =>
        |view, offset, _| {
            view.scroll_to(*offset);
            Ok(())
        },
        |view, _| Ok(Key::unless(view.offset(), Vec2::ZERO));
}

widget! {
    /// Rows of one height, of which only those in view have nodes.
    ListKeys as "List" for List = List::with_rows(0);
    {
        /// The texts of its first rows.
        items: Vec<String>,
        /// How many rows it has, if more than those.
        rows: Whole<u32>,
    }
    {
        /// In place of the theme's.
        row_height: f32,
        /// The row that is highlighted, from 0.
        selected: Whole<u32>,
    }
    /// How far it is scrolled down.
    offset: f64 =>
        |list, offset, _| {
            list.scroll_to(*offset);
            Ok(())
        },
        |list, _| Ok(Key::unless(list.offset(), 0.0));
}

widget! {
    /// Covers the view, and keeps the pointer and the focus to its node's children while it is visible.
    ModalKeys as "Modal" for Modal = Modal::new();
    {
        /// Whether Escape, or a click beside its children, hides it.
        dismissable: bool,
    }
    {}
}
