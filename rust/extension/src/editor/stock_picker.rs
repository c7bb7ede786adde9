//! The inspector of a FilmGrainRect: a menu of the built-in stocks, and only the fields that its blend shows.

use godot::classes::{EditorInspectorPlugin, EditorInterface, IEditorInspectorPlugin, MenuButton};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};
use limelight_core::film::{BUILT_IN_NAMES, Stock};

use crate::film::{FilmGrainRect, FilmStock};

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct LimelightFilmInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for LimelightFilmInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| object.is_class("FilmGrainRect") || object.is_class("FilmStock"))
    }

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
        match object.map(Gd::try_cast::<FilmGrainRect>) {
            Some(Ok(film)) if name == "stock" => {
                let menu = self.stock_menu(&film);
                self.base_mut().add_custom_control(&menu);
                false
            }
            Some(Err(_stock)) => {
                let edited = EditorInterface::singleton().get_inspector().and_then(|dock| dock.get_edited_object());
                let film = edited.and_then(|edited| edited.try_cast::<FilmGrainRect>().ok());
                film.is_some_and(|film| film.bind().multiplies()) && needs_full_blend(&name.to_string())
            }
            _ => false,
        }
    }
}

#[godot_api]
impl LimelightFilmInspector {
    #[func]
    fn _on_stock_chosen(index: i32, film: Gd<Object>) {
        let name = usize::try_from(index).ok().and_then(|index| BUILT_IN_NAMES.get(index));
        let Some((name, mut history)) = name.zip(EditorInterface::singleton().get_editor_undo_redo()) else { return };
        history.create_action_ex(&format!("Use Film Stock {}", title(name))).custom_context(&film).done();
        history.add_do_property(&film, "stock", &FilmStock::built_in((*name).into()).to_variant());
        history.add_undo_property(&film, "stock", &film.get("stock"));
        history.commit_action();
    }

    fn stock_menu(&self, film: &Gd<FilmGrainRect>) -> Gd<MenuButton> {
        let mut menu = MenuButton::new_alloc();
        menu.set_text("Use Built-in Stock...");
        menu.set_tooltip_text("Replaces Stock with an editable copy of a built-in one.");
        menu.set_flat(false);
        menu.set_theme_type_variation("InspectorActionButton");
        if let Some(mut popup) = menu.get_popup() {
            BUILT_IN_NAMES.iter().for_each(|name| popup.add_item(&title(name)));
            popup.connect("index_pressed", &self.base().callable("_on_stock_chosen").bind(&[film.to_variant()]));
        }
        menu
    }
}

fn needs_full_blend(property: &str) -> bool {
    let name = if property == "lut" { "lut_strength" } else { property };
    Stock::default().parameters().any(|(parameter, _)| parameter.name == name && parameter.needs_full_blend())
}

fn title(name: &str) -> GString {
    GString::from(name).capitalize().replace(" Mm", " mm")
}
