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

/// The paths in a user's `#include` lines.
pub fn included_paths(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter_map(|line| line.trim_start().strip_prefix("#include")?.split('"').nth(1))
}

/// Each option is a macro to define, in capitals, or a uniform to turn into a constant zero, so that the compiler drops
/// what depends on it.
pub fn specialized(code: String, options: &[&str]) -> String {
    options.iter().fold(code, |code, option| {
        if option.starts_with(char::is_uppercase) {
            return format!("#define {option}\n{code}");
        }
        let zeros = [("bool", "false"), ("float", "0.0"), ("vec3", "vec3(0.0)"), ("vec4", "vec4(0.0)")];
        zeros.into_iter().fold(code, |code, (kind, zero)| {
            code.replace(&format!("uniform {kind} {option};"), &format!("const {kind} {option} = {zero};"))
        })
    })
}

#[cfg(test)]
mod variant_tests {
    use super::*;

    #[test]
    fn a_variant_fixes_only_the_uniforms_that_it_names() {
        let code = "uniform float a;\nuniform float ab;\nuniform bool c;".to_owned();
        let expected = "#define D\nconst float a = 0.0;\nuniform float ab;\nconst bool c = false;";
        assert_eq!(specialized(code, &["a", "c", "D"]), expected);
    }
}
