//! `.cube` files and the images of LUTs.

use glam::Vec3;
use limelight_core::film::cube::{self, Cube};
use limelight_core::film::lut_image::table_in;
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

/// The pieces are small, so that they cut through line ends and characters.
fn read(text: &str) -> Result<Cube, String> {
    cube::read(text.as_bytes().chunks(7))
}

fn swapping(color: Vec3) -> Vec3 {
    Vec3::new(color.z, color.x * 0.5, 1.0 - color.y)
}

fn assert_grades(text: &str, color: Vec3, expected: Vec3) {
    let graded = read(text).map_or(Vec3::NAN, |cube| cube.grade(color));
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
        clean.replace("TITLE", "MADE_WITH a program\ntitle"),
        format!("{clean}TITLE \"Last\"\nEND\n"),
        clean.replace("DOMAIN_MIN 0 0 0\n", "") + "DOMAIN_MIN 0 0 0",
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
        ("LUT_3D_SIZE 2\n0 0 0\nO 0 0".into(), "line 3: \"O 0 0\" is not 3 numbers"),
        (format!("LUT_3D_SIZE 2\n{identity}LUT_3D_SIZE 3"), "line 10: a second size"),
    ];
    for (text, start) in cases {
        let error = read(&text).unwrap_err();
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
        match read(&text) {
            Ok(cube) => {
                let graded = cube.grade(random.random::<[f32; 3]>().into());
                assert!(graded.cmpge(Vec3::ZERO).all() && graded.cmple(Vec3::ONE).all(), "{text}");
            }
            Err(error) => assert!(error.starts_with("line ") && !error.contains('\n'), "{error}"),
        }
    }
}

#[test]
fn utf_16_reads_the_same() {
    let text = format!("\u{feff}TITLE Café\r\nLUT_3D_SIZE 2\r\n{}", rows(2, swapping));
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(cube::read(bytes.chunks(3)), read(&text));
}

#[test]
fn video_range_is_from_64_to_940_of_1023() {
    let (color, identity) = (Vec3::new(0.0, 0.5, 1.0), rows(2, |color| color));
    let in_video_range = Vec3::new(64.0, 502.0, 940.0) / 1023.0;
    for table in [format!("LUT_3D_SIZE 2\n{identity}"), "LUT_1D_SIZE 2\n0 0 0\n1 1 1".into()] {
        assert_grades(&format!("LUT_IN_VIDEO_RANGE\n{table}"), color, in_video_range);
        assert_grades(&format!("LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n{table}"), color, color);
    }
    assert_grades(&format!("LUT_OUT_VIDEO_RANGE\nLUT_3D_SIZE 2\n{identity}"), in_video_range, color);
}

#[test]
fn an_endless_file_is_refused_at_its_first_fault() {
    let cases = [("LUT_3D_SIZE 512\n", "0 0 0\n", "line 1: the size"), ("#\n", "\0\0\0\0", "line 2: it is longer")];
    for (start, rest, message) in cases {
        let error = cube::read(std::iter::once(start).chain(std::iter::repeat(rest))).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

/// From a pixel to the point of the table that it shows.
type Layout<'a> = &'a dyn Fn(usize, usize) -> [usize; 3];

fn assert_image_reads(side: usize, width: usize, layout: Layout, look: fn(Vec3) -> Vec3) {
    let texel = |point: [usize; 3]| {
        let color = look(point.map(|part| part as f32 / (side - 1) as f32).into());
        color.extend(1.0).to_array().map(|part| (part * 255.0) as u8)
    };
    let image: Vec<_> = (0..side.pow(3)).flat_map(|pixel| texel(layout(pixel % width, pixel / width))).collect();
    let table = (0..side.pow(3)).flat_map(|index| texel([index % side, index / side % side, index / (side * side)]));
    let is_read = table_in(&image, width) == Some((side, table.collect()));
    assert!(is_read, "{side} points, {width} wide, from {:?}, with green as {}", layout(0, 0), look(Vec3::Y));
}

#[test]
fn an_images_layout_is_told_from_its_colours() {
    let ordinary: [fn(Vec3) -> Vec3; 5] = [
        |color| color,
        |color| Vec3::splat(color.element_sum() / 3.0),
        |color| color * Vec3::new(0.15, 0.2, 0.4),
        |color| color.powf(0.5) * 0.6 + 0.3,
        |color| color * 1.6 - 0.1 * color.element_sum(),
    ];
    // Red for blue, a negative, hues turned half round, a heat camera, and one colour.
    let odd: [fn(Vec3) -> Vec3; 6] = [
        |color| Vec3::new(color.z, color.y, color.x),
        |color| 1.0 - color,
        |color| 2.0 * color.element_sum() / 3.0 - color,
        |color| Vec3::new(color.y, 1.0 - (2.0 * color.y - 1.0).abs(), 1.0 - color.y),
        |_| Vec3::X,
        swapping,
    ];
    for (side, root) in [(4_usize, 2), (16, 4), (64, 8)] {
        let hald = |x, y| {
            let pixel = y * side * root + x;
            [pixel % side, pixel / side % side, pixel / (side * side)]
        };
        for look in ordinary.into_iter().chain(odd) {
            assert_image_reads(side, side * root, &hald, look);
        }
    }
    for (side, across) in [(4_usize, 2), (16, 1), (16, 4), (16, 16), (32, 32)] {
        let (width, height) = (side * across, side * side / across);
        let squares = |x, y| [x % side, y % side, y / side * across + x / side];
        for look in ordinary.into_iter().chain(odd) {
            assert_image_reads(side, width, &squares, look);
        }
        for look in ordinary {
            assert_image_reads(side, width, &|x, y| squares(x, y / side * side + side - 1 - y % side), look);
            assert_image_reads(side, width, &|x, y| squares(x, height - 1 - y), look);
        }
    }
    assert_eq!(table_in(&[0; 400], 10), None);
}
