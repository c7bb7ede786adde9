//! The inspector of films and stocks. It adds a preview and a menu of the built-in stocks, and hides the stock's fields
//! that the film's blend can't show.

use godot::classes::text_server::AutowrapMode;
use godot::classes::{EditorInspectorPlugin, EditorInterface, IEditorInspectorPlugin, Label, MenuButton};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};
use limelight_core::film::{BUILT_IN_NAMES, Stock};

use super::film_preview::LimelightFilmPreview;
use super::inspector_menu::menu_button;
use crate::film::{FilmGrainRect, FilmStock};

const HANDLED_CLASSES: [&str; 5] =
    ["FilmGrainRect", "FilmStock", "ProjectorSpotLight", "ProjectorDirectionalLight", "ProjectorLight2D"];

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct LimelightFilmInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for LimelightFilmInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        let Some(object) = object else { return false };
        HANDLED_CLASSES.iter().any(|&class| object.is_class(class))
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let Some(object) = object else { return };
        // A stock that is open inside a node's inspector needs no second preview.
        let is_stock_alone = object.is_class("FilmStock") && edited_object().as_ref() == Some(&object);
        if object.is_class("FilmGrainRect") || is_stock_alone {
            self.base_mut().add_custom_control(&LimelightFilmPreview::of(&object));
        }
    }

    /// The engine keeps the heading of a group whose fields are hidden, so a line under it says where they went.
    fn parse_group(&mut self, object: Option<Gd<Object>>, group: GString) {
        let Some(stock) = object.filter(|object| object.is_class("FilmStock")) else { return };
        if edited_film_multiplies() && properties_in(&stock, &group).iter().all(|name| needs_full_blend(name)) {
            let mut note = Label::new_alloc();
            note.set_text("Set the film's Blend to Full to use this.");
            note.set_autowrap_mode(AutowrapMode::WORD);
            self.base_mut().add_custom_control(&note);
        }
    }

    /// Returns whether to hide the property.
    fn parse_property(
        &mut self,
        object: Option<Gd<Object>>,
        _type: VariantType,
        name: GString,
        _hint: PropertyHint,
        _hint_string: GString,
        _usage: PropertyUsageFlags,
        _wide: bool,
    ) -> bool {
        let Some(object) = object else { return false };
        if name == "stock" || name == "film_stock" {
            let menu = self.stock_menu(&object, &name);
            self.base_mut().add_custom_control(&menu);
            return false;
        }
        object.is_class("FilmStock") && edited_film_multiplies() && needs_full_blend(&name.to_string())
    }
}

#[godot_api]
impl LimelightFilmInspector {
    #[func]
    fn _on_stock_chosen(index: i32, film: Gd<Object>, property: StringName) {
        let Ok(index) = usize::try_from(index) else { return };
        let Some(name) = BUILT_IN_NAMES.get(index) else { return };
        let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo() else { return };
        history.create_action_ex(&format!("Use Film Stock {}", title(name))).custom_context(&film).done();
        history.add_do_property(&film, &property, &FilmStock::built_in((*name).into()).to_variant());
        history.add_undo_property(&film, &property, &film.get(&property));
        history.commit_action();
    }

    fn stock_menu(&self, film: &Gd<Object>, property: &GString) -> Gd<MenuButton> {
        let on_chosen = self.base().callable("_on_stock_chosen").bind(vslice![*film, *property]);
        let tooltip = "Replaces the stock with an editable copy of a built-in one.";
        menu_button("Use Built-in Stock...", tooltip, &BUILT_IN_NAMES.map(title), &on_chosen)
    }
}

fn edited_object() -> Option<Gd<Object>> {
    EditorInterface::singleton().get_inspector()?.get_edited_object()
}

/// Whether the inspector is on a film that multiplies the picture, and so can't show every part of its stock.
fn edited_film_multiplies() -> bool {
    let Some(edited) = edited_object() else { return false };
    let Ok(film) = edited.try_cast::<FilmGrainRect>() else { return false };
    film.bind().multiplies()
}

fn properties_in(stock: &Gd<Object>, group: &GString) -> Vec<String> {
    let headings = PropertyUsageFlags::GROUP | PropertyUsageFlags::CATEGORY;
    let mut is_inside = false;
    let mut names = Vec::new();
    for property in stock.get_property_list().iter_shared() {
        let name = property.at("name").to_string();
        if property.at("usage").to::<PropertyUsageFlags>().is_set(headings) {
            is_inside = *group == name.as_str();
        } else if is_inside {
            names.push(name);
        }
    }
    names
}

fn needs_full_blend(property: &str) -> bool {
    let name = if property == "lut" { "lut_strength" } else { property };
    Stock::default().parameters().any(|(parameter, _)| parameter.name == name && parameter.needs_full_blend())
}

fn title(name: &str) -> GString {
    GString::from(name).capitalize().replace(" Mm", " mm")
}
