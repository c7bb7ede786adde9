//! The parts of a class's help that gdext does not write: its table's properties, its enums and its keywords.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::prelude::*;

use crate::runtime::{in_editor, shared};

/// Pieces of XML for one class.
#[derive(Default)]
struct Additions {
    attributes: String,
    members: String,
    constants: String,
}

type AdditionsByClass = RefCell<HashMap<String, Additions>>;

fn add(class: &str, change: impl FnOnce(&mut Additions)) {
    if cfg!(not(target_family = "wasm")) && in_editor() {
        change(shared::<AdditionsByClass>().borrow_mut().entry(class.into()).or_default());
    }
}

/// Lets the Create Node dialog and the help's search find the class by these words, which are separated by commas.
pub fn add_keywords(class: &str, keywords: &str) {
    add(class, |help| help.attributes = format!(r#" keywords="{keywords}""#));
}

pub fn add_property<C: GodotClass>(name: &str, text: &str) {
    add(&C::class_id().to_string(), |help| {
        // The editor takes the type from the class itself, but wants the attribute.
        help.members += &format!(r#"<member name="{name}" type="">{}</member>"#, to_xml(text));
    });
}

pub fn add_enum_constant<C: GodotClass>(enum_name: &str, name: &str, value: usize, text: &str) {
    add(&C::class_id().to_string(), |help| {
        help.constants +=
            &format!(r#"<constant name="{name}" value="{value}" enum="{enum_name}">{}</constant>"#, to_xml(text));
    });
}

/// From a doc comment, in which backticks mark code.
fn to_xml(text: &str) -> String {
    let mut bbcode = String::new();
    for (index, part) in text.trim().split('`').enumerate() {
        if index % 2 == 1 {
            bbcode += &format!("[code]{part}[/code]");
        } else {
            bbcode += part;
        }
    }
    GString::from(&bbcode).xml_escape().to_string()
}

/// The XML of each class's help: gdext's page, with the additions written in.
#[cfg(not(target_family = "wasm"))]
pub fn pages() -> Vec<String> {
    let mut pages: Vec<_> = godot::docs::__gather_xml_docs().collect();
    for (class, Additions { attributes, members, constants }) in shared::<AdditionsByClass>().borrow().iter() {
        let start = format!(r#"<class name="{class}""#);
        if let Some(page) = pages.iter_mut().find(|page| page.contains(&start)) {
            *page = page.replace(&start, &format!("{start}{attributes}"));
            *page = page.replace("<members>", &format!("<constants>{constants}</constants><members>{members}"));
        }
    }
    pages
}
