//! Adds to the page. All that is added is text, and never markup.

use twinpipe_web::document;
pub use web_sys::Element;

pub fn by_id(id: &str) -> Element {
    document().get_element_by_id(id).unwrap_or_else(|| panic!("index.html has no #{id}"))
}

pub fn add(parent: &Element, tag: &str, text: &str) -> Element {
    let child = document().create_element(tag).expect("the tag is valid");
    child.set_text_content(Some(text));
    parent.append_child(&child).expect("the child is new");
    child
}

pub fn add_link(parent: &Element, text: &str, address: &str) -> Element {
    let link = add(parent, "a", text);
    _ = link.set_attribute("href", address);
    link
}
