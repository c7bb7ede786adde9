//! Makes a shader's source stand alone.

/// Writes out each `#include` whose file `source` knows.
pub fn with_includes<'a>(code: &str, source: &impl Fn(&str) -> Option<&'a str>) -> String {
    code.lines()
        .map(|line| match line.strip_prefix("#include ").and_then(|quoted| source(quoted.trim_matches('"'))) {
            Some(included) => with_includes(included, source),
            None => format!("{line}\n"),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_includes_are_written_out_whatever_the_line_ends() {
        let source = |file: &str| match file {
            "outer" => Some("#include \"inner\"\r\nb\r\n"),
            "inner" => Some("a"),
            _ => None,
        };
        assert_eq!(with_includes("#include \"outer\"\n#include \"other\"", &source), "a\nb\n#include \"other\"\n");
    }
}
