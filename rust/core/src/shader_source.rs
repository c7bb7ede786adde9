//! Reads and rewrites shaders' source.

/// The types of uniform that a variant can fix, each with its zero.
const ZEROS: [(&str, &str); 4] = [("bool", "false"), ("float", "0.0"), ("vec3", "vec3(0.0)"), ("vec4", "vec4(0.0)")];

/// The code with each `#include` written out whose file `source` knows.
pub fn with_includes<'a>(code: &str, source: &impl Fn(&str) -> Option<&'a str>) -> String {
    let mut whole = String::new();
    for line in code.lines() {
        match line.strip_prefix("#include ").and_then(|quoted| source(quoted.trim_matches('"'))) {
            Some(included) => whole += &with_includes(included, source),
            None => whole += &format!("{line}\n"),
        }
    }
    whole
}

/// The paths in a user's `#include` lines.
pub fn included_paths(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter_map(|line| line.trim_start().strip_prefix("#include")?.split('"').nth(1))
}

/// A variant of the code. Each option is a macro to define, in capitals, or a uniform to turn into a constant zero, so
/// that the compiler drops what depends on it.
pub fn specialized(mut code: String, options: &[&str]) -> String {
    for option in options {
        if option.starts_with(char::is_uppercase) {
            code = format!("#define {option}\n{code}");
            continue;
        }
        for (kind, zero) in ZEROS {
            code = code.replace(&format!("uniform {kind} {option};"), &format!("const {kind} {option} = {zero};"));
        }
    }
    code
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

    #[test]
    fn a_variant_fixes_only_the_uniforms_that_it_names() {
        let code = "uniform float a;\nuniform float ab;\nuniform bool c;".to_owned();
        let expected = "#define D\nconst float a = 0.0;\nuniform float ab;\nconst bool c = false;";
        assert_eq!(specialized(code, &["a", "c", "D"]), expected);
    }
}
