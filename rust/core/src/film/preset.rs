//! A stock as versioned JSON: one flat object of numbers.

use std::fmt;

use serde::de::{self, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use serde_json_lenient::{self as json, Value};

use super::stock::Stock;

pub const VERSION: u32 = 1;
pub const MAX_BYTES: usize = 1 << 20;
/// The most characters of a file that a message repeats.
const QUOTED: usize = 60;

#[derive(Debug, PartialEq)]
pub struct Preset {
    pub stock: Stock,
    pub warnings: Vec<String>,
}

pub fn write(stock: &Stock) -> String {
    struct File(Vec<(&'static str, Value)>);
    impl Serialize for File {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self.0.iter().cloned())
        }
    }
    let mut entries = vec![("version", VERSION.into())];
    entries.extend(stock.clone().parameters().map(|(parameter, value)| (parameter.name, (*value).into())));
    json::to_string_pretty(&File(entries)).unwrap_or_default() + "\n"
}

pub fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MAX_BYTES as u64 {
        return Err(format!(
            "it has {bytes} bytes, and a preset may have 1 MiB at most. Check that this is the right file."
        ));
    }
    Ok(())
}

/// The error names the cause and its line.
pub fn read(text: &str) -> Result<Preset, String> {
    check_size(text.len() as u64)?;
    let text = text.trim_start_matches('\u{feff}');
    json::from_str(text).map_err(|error| explain(&error, text))
}

fn explain(error: &json::Error, text: &str) -> String {
    let line = error.line();
    if let Some(number) = decimal_comma(text, line, error.column()) {
        return format!("{number:.QUOTED$} at line {line} has a decimal comma. Write it with a point.");
    }
    // The parser's own messages repeat a value, however long.
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let found = match text.lines().nth(line.saturating_sub(1)) {
        Some(source) if error.is_syntax() => format!(", in `{:.QUOTED$}`", source.trim()),
        _ => String::new(),
    };
    format!("{cause:.200} at line {line} column {}{found}. Fix that and load the preset again.", error.column())
}

/// The number at which parsing stopped, if it has a comma between digits.
fn decimal_comma(text: &str, line: usize, column: usize) -> Option<&str> {
    let line = text.split('\n').nth(line.checked_sub(1)?)?;
    let (before, after) = line.split_at_checked(column.checked_sub(1)?)?;
    let digits = |character: char| character.is_ascii_digit() || character == '-';
    let whole = before.strip_suffix(',').filter(|whole| whole.ends_with(digits) && after.starts_with(digits))?;
    line.get(whole.trim_end_matches(digits).len()..line.len() - after.trim_start_matches(digits).len())
}

/// Whether the key is the name in another style. Other languages' tools write
/// `grain_size` as `GrainSize` or `grain-size`.
fn is_spelling_of(name: &str, key: &str) -> bool {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_ascii_lowercase();
    key.len() <= QUOTED && letters(name) == letters(key)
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
        let mut given = Vec::new();
        let mut repeated = Vec::new();
        let mut unknown = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            let name = if is_spelling_of("version", &key) {
                check_version(number("version", &mut map)?).map_err(de::Error::custom)?;
                "version"
            } else if let Some((known, value)) = stock.parameters().find(|(known, _)| is_spelling_of(known.name, &key))
            {
                *value = number(known.name, &mut map)?;
                known.name
            } else {
                map.next_value::<IgnoredAny>()?;
                unknown.push(format!("{key:.QUOTED$}"));
                continue;
            };
            if !given.contains(&name) {
                given.push(name);
            } else if !repeated.contains(&name) {
                repeated.push(name);
            }
        }
        // Such a file is something else, and reading it would only reset the stock.
        if given.is_empty()
            && let Some(key) = unknown.first()
        {
            return Err(de::Error::custom(format!("none of its keys, such as {key:?}, is a FilmStock property")));
        }

        let mut warnings: Vec<String> = stock.repair().into_iter().map(|(_, message)| message).collect();
        for name in repeated {
            warnings.push(format!("{name} is given twice, and the last is used. Remove one."));
        }
        if !unknown.is_empty() {
            let more = if unknown.len() > 20 { " and more" } else { "" };
            unknown.truncate(20);
            warnings
                .push(format!("Unknown keys were ignored: {unknown:?}{more}. Keys are FilmStock's property names."));
        }
        Ok(Preset { stock, warnings })
    }
}

fn number<'de, A: MapAccess<'de>>(name: &str, map: &mut A) -> Result<f64, A::Error> {
    let given: Value = map.next_value()?;
    given.as_f64().ok_or_else(|| {
        let hint = if given.is_string() { ", with no quotes or decimal comma" } else { "" };
        de::Error::custom(format!("{name} should be a number{hint}, not {:.QUOTED$}", given.to_string()))
    })
}

/// The version is read as a float, because Godot's own JSON class writes 1 back as 1.0.
fn check_version(version: f64) -> Result<(), String> {
    if version == f64::from(VERSION) {
        Ok(())
    } else if version > f64::from(VERSION) {
        Err(format!(
            "a newer Limelight is needed, as this one reads version {VERSION} and the preset is version {version}"
        ))
    } else {
        Err(format!("version should be {VERSION}, not {version}"))
    }
}

#[cfg(test)]
mod tests {
    use super::super::BUILT_IN_NAMES;
    use super::*;
    use crate::text::decode;

    #[test]
    fn stocks_survive_a_round_trip_as_any_editor_or_tool_saves_it() {
        for stock in BUILT_IN_NAMES.map(|name| Stock::built_in(name).unwrap()) {
            let clean = write(&stock);
            let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
            let texts = [
                clean.replace("  ", "\t"),
                clean.replace("\": 1,", "\": 1.0,"),
                clean.replace(",\n", ", // why\n").replace('{', "/* mine */ {"),
                clean.replace("\n}", ",\n}"),
                clean.to_uppercase(),
                clean.replace("_s", "S"),
                windows.clone(),
                clean,
            ];
            let utf_16 =
                [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| windows.encode_utf16().flat_map(bytes).collect());
            for bytes in texts.map(String::into_bytes).into_iter().chain(utf_16) {
                assert_eq!(read(&decode(&bytes)), Ok(Preset { stock: stock.clone(), warnings: vec![] }));
            }
        }
    }

    #[test]
    fn gaps_take_defaults_and_oddities_are_named() {
        let preset = read(r#"{"grain_size": 1, "GrainSize": 2, "grain_size": 50, "grian": [1]}"#).unwrap();
        assert_eq!(preset.stock, Stock { grain_size: 6.0, ..Stock::default() });
        assert_eq!(preset.warnings.len(), 3);
        for (warning, part) in preset.warnings.iter().zip(["grain_size is 50", "grain_size is given twice", "grian"]) {
            assert!(warning.contains(part), "{warning}");
        }
    }

    #[test]
    fn refusals_are_short_and_give_the_cause_and_the_line() {
        let long = "é".repeat(400_000);
        for (text, cause) in [
            ("{\n\"version\": 2,\"grain_size\": []}", "newer Limelight"),
            ("{\n\"grain_size\": \"big\"}", "grain_size should be a number"),
            ("{\n\"tone_tint\": -0,25,\n\"grain_size\": 1}", "-0,25 at line 2 has a decimal comma"),
            ("{\n\"tone_tint\": \"0,25\"}", "decimal comma"),
            ("{\n\"stock\": {\"grain_size\": 1}}", "none of its keys"),
            ("{\n\"tone_tint\": NaN}", "`\"tone_tint\": NaN}`"),
            ("\n[]", "expected an object"),
            (&format!("{{\n\"version\": \"{long}\"}}"), "version should be a number"),
            (&format!("\n\"{long}\""), "invalid type"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.contains(cause) && error.contains("line 2") && error.chars().count() < 300, "{error:.400}");
        }
        assert!(read(&" ".repeat(MAX_BYTES + 1)).unwrap_err().contains("1 MiB"));
    }
}
