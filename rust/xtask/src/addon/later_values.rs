//! Makes room in the bound enums for values that later engines add.
//!
//! gdext panics on a value that the API of Godot 4.4 lacks, wherever the engine hands one over: Godot 4.6 has more image
//! formats, and more hints for a script's exported variables. With spare values, such a one just equals none that we name.

use serde_json::{Value, json};

/// How many values each enum may gain.
const SPARE: i64 = 64;
/// No method that we call returns these. Hints come with each property, and a viewport's MSAA is passed on to the server.
const ALSO_RECEIVED: [&str; 2] = ["PropertyHint", "RenderingServer.ViewportMSAA"];
/// gdext binds these as Rust enums, or by hand.
const CLOSED: [&str; 7] =
    ["ClockDirection", "Corner", "EulerOrder", "Orientation", "Side", "Variant.Operator", "Variant.Type"];

/// `is_called` tells whether the extension calls a method of that name.
pub fn allow(api: &mut Value, is_called: impl Fn(&str) -> bool) {
    let mut received: Vec<_> = ALSO_RECEIVED.map(String::from).into();
    for class in api["classes"].as_array().into_iter().flatten() {
        for method in class["methods"].as_array().into_iter().flatten() {
            let returned = method["return_value"]["type"].as_str().and_then(|kind| kind.strip_prefix("enum::"));
            if let Some(returned) = returned
                && is_called(name(method))
                && !CLOSED.contains(&returned)
            {
                received.push(returned.into());
            }
        }
    }
    add_spares(api.get_mut("global_enums"), "", &received);
    for class in api["classes"].as_array_mut().into_iter().flatten() {
        let prefix = format!("{}.", name(class));
        add_spares(class.get_mut("enums"), &prefix, &received);
    }
}

fn add_spares(enums: Option<&mut Value>, prefix: &str, received: &[String]) {
    for one in enums.and_then(Value::as_array_mut).into_iter().flatten() {
        if !received.contains(&format!("{prefix}{}", name(one))) {
            continue;
        }
        let Some(values) = one["values"].as_array_mut() else { continue };
        // gdext cuts off the prefix that all the names share, so a spare's name begins as a real one's does.
        let first_name = values.first().map(name).unwrap_or_default().to_owned();
        let known: Vec<_> = values.iter().filter_map(|value| value["value"].as_i64()).collect();
        for number in (0..known.len() as i64 + SPARE).filter(|number| !known.contains(number)) {
            values.push(json!({ "name": format!("{first_name}_SPARE_{number}"), "value": number }));
        }
    }
}

fn name(item: &Value) -> &str {
    item["name"].as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_enum_that_the_engine_hands_over_gains_values() {
        let mut api: Value = serde_json::from_str(&gdextension_api::version_4_4::load_extension_api_json()).unwrap();
        allow(&mut api, |method| method == "get_format");
        let named =
            |list: &Value, wanted: &str| list.as_array().unwrap().iter().find(|one| name(one) == wanted).cloned();
        let image = named(&api["classes"], "Image").unwrap();
        let count = |wanted| named(&image["enums"], wanted).unwrap()["values"].as_array().unwrap().len();
        assert_eq!((count("Format"), count("AlphaMode")), (40 + SPARE as usize, 3));
    }
}
