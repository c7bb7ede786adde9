//! A film's preview, a menu of the built-in stocks wherever a node takes one, and only the stock's fields that a film's blend shows.

use godot::classes::{EditorInspectorPlugin, EditorInterface, IEditorInspectorPlugin, MenuButton};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};
use limelight_core::film::{BUILT_IN_NAMES, Stock};

use super::menu_button;
use crate::film::{FilmGrainRect, FilmStock};

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct LimelightFilmInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for LimelightFilmInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| {
            ["FilmGrainRect", "FilmStock", "ProjectorSpotLight", "ProjectorLight2D"]
                .into_iter()
                .any(|class| object.is_class(class))
        })
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        // A stock that is open inside a node's inspector needs no second one.
        let edited = EditorInterface::singleton().get_inspector().and_then(|dock| dock.get_edited_object());
        if let Some(film) =
            object.filter(|it| it.is_class("FilmGrainRect") || it.is_class("FilmStock") && Some(it) == edited.as_ref())
        {
            self.base_mut().add_custom_control(&super::film_preview::LimelightFilmPreview::of(&film));
        }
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
        match object {
            Some(node) if name == "stock" || name == "film_stock" => {
                let menu = self.stock_menu(&node, &name);
                self.base_mut().add_custom_control(&menu);
                false
            }
            Some(stock) if stock.is_class("FilmStock") => {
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
    fn _on_stock_chosen(index: i32, film: Gd<Object>, property: StringName) {
        let name = usize::try_from(index).ok().and_then(|index| BUILT_IN_NAMES.get(index));
        let Some((name, mut history)) = name.zip(EditorInterface::singleton().get_editor_undo_redo()) else { return };
        history.create_action_ex(&format!("Use Film Stock {}", title(name))).custom_context(&film).done();
        history.add_do_property(&film, &property, &FilmStock::built_in((*name).into()).to_variant());
        history.add_undo_property(&film, &property, &film.get(&property));
        history.commit_action();
    }

    fn stock_menu(&self, film: &Gd<Object>, property: &GString) -> Gd<MenuButton> {
        let on_chosen = self.base().callable("_on_stock_chosen").bind(vslice![*film, *property]);
        let tooltip = "Replaces the stock with an editable copy of a built-in one.";
        menu_button("Use Built-in Stock...", tooltip, BUILT_IN_NAMES.map(title), &on_chosen)
    }
}

fn needs_full_blend(property: &str) -> bool {
    let name = if property == "lut" { "lut_strength" } else { property };
    Stock::default().parameters().any(|(parameter, _)| parameter.name == name && parameter.needs_full_blend())
}

fn title(name: &str) -> GString {
    GString::from(name).capitalize().replace(" Mm", " mm")
}
