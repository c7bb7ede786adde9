//! `.cube` files and Hald images.

use glam::Vec3;
use limelight_core::film::cube::Cube;
use limelight_core::film::lut::{bake, is_hald};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

fn rows(size: usize, grade: impl Fn(Vec3) -> Vec3) -> String {
    let point =
        |index: usize| Vec3::from([0, 1, 2].map(|axis| (index / size.pow(axis) % size) as f32 / (size - 1) as f32));
    (0..size.pow(3))
        .map(|index| grade(point(index)))
        .map(|row| format!("{:e} {} {:.6}\n", row.x, row.y, row.z))
        .collect()
}

fn swapping(color: Vec3) -> Vec3 {
    Vec3::new(color.z, color.x * 0.5, 1.0 - color.y)
}

fn assert_grades(text: &str, color: Vec3, expected: Vec3) {
    let graded = Cube::read(text).map_or(Vec3::NAN, |cube| cube.grade(color));
    assert!(graded.abs_diff_eq(expected, 1e-4), "{graded} is not {expected} for {}", &text[..60.min(text.len())]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = format!(
        "TITLE \"A look\"\n# By someone\n\nLUT_3D_SIZE 3\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1.0 1.0 1.0\n{}",
        rows(3, swapping)
    );
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  # note\n\n  "),
        clean.replace(' ', "\t "),
        clean.replace("\"A look\"", "Look #2 LUT_3D_SIZE 9"),
        clean.replace("TITLE", "LUT_IN_VIDEO_RANGE\ntitle"),
        format!("\u{feff}{}", clean.trim_end()),
        clean,
    ];
    for text in variants {
        assert_grades(&text, Vec3::new(0.1, 0.6, 0.9), Vec3::new(0.9, 0.05, 0.4));
    }
}

#[test]
fn domains_shapers_and_values_out_of_range_count() {
    let (color, identity) = (Vec3::new(0.25, 0.5, 1.0), rows(2, |color| color));
    assert_grades(
        &format!("LUT_3D_SIZE 2\nDOMAIN_MIN 0 -1 0\nDOMAIN_MAX 0.5 1 4\n{identity}"),
        color,
        Vec3::new(0.5, 0.75, 0.25),
    );
    assert_grades("LUT_1D_SIZE 3\n0 1 0\n0.8 0.5 0\n1 0 7\n", color, Vec3::new(0.4, 0.5, 1.0));
    let shaped = format!(
        "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE -1 3\n-1 -1 -1\n3 3 3\n{identity}"
    );
    assert_grades(&shaped, color, color / 2.0);
    assert_grades(&format!("LUT_3D_SIZE 2\n{}", rows(2, |color| color * 2.0 - 0.5)), color, Vec3::new(0.0, 0.5, 1.0));
    // Only tetrahedra keep greys on the diagonal.
    assert_grades(
        &format!("LUT_3D_SIZE 2\n{}", rows(2, |color| Vec3::splat(color.element_product()))),
        Vec3::splat(0.5),
        Vec3::splat(0.5),
    );
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    let identity = rows(2, |color| color);
    let cases = [
        ("".into(), "line 1: the file ends"),
        ("# A\nLUT_3D_SIZE 257\n".into(), "line 2: the size"),
        ("LUT_3D_SIZE 99999999999999999999".into(), "line 1: the size"),
        ("LUT_3D_SIZE 1\n0 0 0".into(), "line 1: the size"),
        ("LUT_3D_SIZE 256\n0 0 0\n".into(), "line 2: the file ends before row 2 of 16777216"),
        ("LUT_3D_SIZE 2\r\n0 0 0\r\n0,5 0 0".into(), "line 3: \"0,5 0 0\" is not 3 numbers"),
        ("LUT_3D_SIZE 2\nnan 0 0".into(), "line 2: \"nan"),
        ("LUT_3D_SIZE 2\n0 0 0 0".into(), "line 2: "),
        (identity.clone(), "line 1: no LUT_3D_SIZE"),
        (format!("LUT_3D_SIZE 2\n{identity}1 1 1"), "line 10: it is more"),
        (format!("LUT_3D_SIZE 2\nDOMAIN_MAX 1 0 1\n{identity}"), "line 2: the domain"),
    ];
    for (text, start) in cases {
        let error = Cube::read(&text).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn a_damaged_file_is_refused_in_one_line_or_grades_within_range() {
    let mut random = Pcg32::seed_from_u64(7);
    let clean = format!(
        "LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nLUT_3D_INPUT_RANGE 0 1\n0 0 0\n1 1 1\n{}",
        rows(2, swapping)
    );
    let pieces = ["", "\n", " ", "-", "9", "e38", "3e38 ", "#", "inf", "é", "\0", "LUT_3D_SIZE 3\n", "DOMAIN_MAX "];
    for _ in 0..5000 {
        let mut text = clean.clone();
        for _ in 0..random.random_range(1..4) {
            let start = text.floor_char_boundary(random.random_range(0..text.len()));
            let end = text.floor_char_boundary(start + random.random_range(0..3));
            text.replace_range(start..end, pieces[random.random_range(0..pieces.len())]);
        }
        match Cube::read(&text) {
            Ok(cube) => {
                let graded = cube.grade(random.random::<[f32; 3]>().into());
                assert!(graded.cmpge(Vec3::ZERO).all() && graded.cmple(Vec3::ONE).all(), "{text}");
            }
            Err(error) => assert!(error.starts_with("line ") && !error.contains('\n'), "{error}"),
        }
    }
}

#[test]
fn a_table_is_baked_only_as_finely_as_it_needs() {
    let baked = |text: String| bake(&Cube::read(&text).unwrap());
    let (side, bytes) = baked(format!("LUT_3D_SIZE 2\n{}", rows(2, swapping)));
    assert_eq!((side, &bytes[4..8]), (2, &[0, 128, 255, 255][..]));
    let (side, _) =
        baked(format!("LUT_3D_SIZE 2\n{}", rows(2, |color| color + 0.1 * color.element_product() - 0.1 * color)));
    assert!((5..=17).contains(&side), "{side}");
}

#[test]
fn a_hald_image_is_told_from_a_grid() {
    let looks: [fn(Vec3) -> Vec3; 3] = [|color| color, swapping, |color| Vec3::splat(color.element_sum() / 3.0)];
    for (side, across) in [(4_usize, 2), (16, 4), (64, 8)] {
        let hald = |pixel: usize| [pixel % side, pixel / side % side, pixel / (side * side)];
        let grid = |pixel: usize| {
            let (x, y) = (pixel % (side * across), pixel / (side * across));
            [x % side, y % side, y / side * across + x / side]
        };
        for look in looks {
            let texel = |point: [usize; 3]| {
                look(point.map(|part| part as f32 / (side - 1) as f32).into())
                    .extend(1.0)
                    .to_array()
                    .map(|part| (part * 255.0) as u8)
            };
            assert!(is_hald(&(0..side.pow(3)).map(hald).flat_map(texel).collect::<Vec<_>>(), side));
            assert!(!is_hald(&(0..side.pow(3)).map(grid).flat_map(texel).collect::<Vec<_>>(), side));
        }
    }
}
