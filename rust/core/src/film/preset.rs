//! A stock as versioned JSON: one flat object of numbers.

use std::fmt;

use serde::de::{self, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Stock;

pub const VERSION: u32 = 1;
pub const MAX_BYTES: usize = 1 << 20;

#[derive(Debug, PartialEq)]
pub struct Preset {
    pub stock: Stock,
    pub warnings: Vec<String>,
}

pub fn write(stock: &Stock) -> String {
    #[derive(Serialize)]
    struct File {
        version: u32,
        #[serde(flatten)]
        values: Map<String, Value>,
    }
    let values =
        stock.clone().parameters().map(|(parameter, value)| (parameter.name.into(), (*value).into())).collect();
    serde_json::to_string_pretty(&File { version: VERSION, values }).unwrap_or_default() + "\n"
}

pub fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > MAX_BYTES {
        return Err(format!(
            "it has {bytes} bytes, and a preset may have 1 MiB at most. Check that this is the right file."
        ));
    }
    Ok(())
}

/// The error names the cause and its line.
pub fn read(text: &str) -> Result<Preset, String> {
    check_size(text.len())?;
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| format!("{error}. Fix that and load the preset again."))
}

impl<'de> Deserialize<'de> for Preset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(PresetVisitor)
    }
}

/// Reads key by key, so that each refusal carries the line where it arose.
struct PresetVisitor;

impl<'de> Visitor<'de> for PresetVisitor {
    type Value = Preset;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object such as {\"version\": 1, \"grain_strength\": 0.03}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Preset, A::Error> {
        let mut stock = Stock::default();
        let mut unknown = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            if key == "version" {
                map.next_value::<Version>()?;
            } else if let Some((_, value)) = stock.parameters().find(|(parameter, _)| parameter.name == key) {
                let given: Value = map.next_value()?;
                let refusal = || de::Error::custom(format!("{key} should be a number, not {:.60}", given.to_string()));
                *value = given.as_f64().ok_or_else(refusal)?;
            } else {
                map.next_value::<IgnoredAny>()?;
                unknown.push(format!("{key:.60}"));
            }
        }
        let mut warnings: Vec<String> = stock.repair().into_iter().map(|(_, message)| message).collect();
        if !unknown.is_empty() {
            let more = if unknown.len() > 20 { " and more" } else { "" };
            unknown.truncate(20);
            warnings
                .push(format!("Unknown keys were ignored: {unknown:?}{more}. Keys are FilmStock's property names."));
        }
        Ok(Preset { stock, warnings })
    }
}

/// A format version that this release reads.
struct Version;

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A float, because Godot's own JSON class writes 1 back as 1.0.
        match f64::deserialize(deserializer)? {
            version if version == f64::from(VERSION) => Ok(Self),
            version if version > f64::from(VERSION) => Err(de::Error::custom(format!(
                "a newer Limelight is needed, as this one reads version {VERSION} and the preset is version {version}"
            ))),
            version => Err(de::Error::custom(format!("version should be {VERSION}, not {version}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::BUILT_IN_NAMES;
    use super::*;

    #[test]
    fn stocks_survive_a_round_trip_as_any_editor_saves_it() {
        for stock in BUILT_IN_NAMES.map(|name| Stock::built_in(name).unwrap()) {
            let clean = write(&stock);
            let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
            for text in [&windows, &clean.replace("  ", "\t"), &clean.replace("\": 1,", "\": 1.0,"), &clean] {
                assert_eq!(read(text), Ok(Preset { stock: stock.clone(), warnings: vec![] }));
            }
        }
    }

    #[test]
    fn gaps_take_defaults_and_oddities_are_named() {
        let preset = read(r#"{"grain_size": 50, "grian": [1]}"#).unwrap();
        assert_eq!(preset.stock, Stock { grain_size: 6.0, ..Stock::default() });
        assert!(preset.warnings[0].contains("grain_size") && preset.warnings[1].contains("grian"));
    }

    #[test]
    fn refusals_give_the_cause_and_the_line() {
        for (text, cause) in [
            ("{\n\"version\": 2,\n\"grain_size\": []}", "newer Limelight"),
            ("{\n\"grain_size\": \"big\"}", "grain_size should be a number"),
            ("{\"grain_size\": 1,\n}", "trailing comma"),
            ("\n[]", "expected an object"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.contains(cause) && error.contains("line 2"), "{error}");
        }
        assert!(read(&" ".repeat(MAX_BYTES + 1)).unwrap_err().contains("1 MiB"));
    }
}
