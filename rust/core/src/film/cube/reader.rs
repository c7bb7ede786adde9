//! Reads a `.cube` file a piece at a time, so that it never holds the text, and stops at the first fault.

use glam::Vec3;

use super::lut::{CURVE_POINTS, Cube, LARGEST_3D, Table, along, unit};
use crate::text::decode_pieces;

/// In bytes. The largest table has room for 80 of them a row.
pub const LARGEST_FILE: u64 = 1280 << 20;
/// In bytes.
const LONGEST_LINE: usize = 64 << 10;
const LARGEST_1D: usize = 65536;
/// The most characters of a file that a message repeats.
const QUOTED: usize = 40;
/// Rows are cut to this, which a 16-bit float holds with room to spare.
const LARGEST_VALUE: f32 = 1000.0;
/// Video's black, and the way from there to its white: 64 to 940 of 1023.
const VIDEO_BLACK: f32 = 64.0 / 1023.0;
const VIDEO_SPAN: f32 = 876.0 / 1023.0;

/// The error names the line, the cause and the fix.
pub fn read(pieces: impl Iterator<Item = impl AsRef<[u8]>>) -> Result<Cube, String> {
    read_text(&mut decode_pieces(pieces))
}

/// It is not generic, so that it is compiled with this crate's optimisation and not with its caller's.
fn read_text(pieces: &mut dyn Iterator<Item = String>) -> Result<Cube, String> {
    let mut reader = Reader::default();
    let mut line = String::new();
    let mut follows_return = false;
    for text in pieces {
        for part in text.split_inclusive(['\r', '\n']) {
            let ends_windows_line = follows_return && part == "\n";
            follows_return = part.ends_with('\r');
            if ends_windows_line {
                continue;
            }
            line.push_str(part);
            if line.len() > LONGEST_LINE || part.ends_with(['\r', '\n']) {
                reader.take_line(&line)?;
                line.clear();
            }
        }
    }
    if !line.is_empty() {
        reader.take_line(&line)?;
    }
    reader.finish()
}

/// The file's 1D table or its 3D one.
#[derive(Default)]
struct Part {
    /// It is 0 if the file has no such table.
    size: usize,
    range: Option<[f32; 2]>,
    rows: Vec<Vec3>,
}

#[derive(Default)]
struct Reader {
    shaper: Part,
    table: Part,
    /// Of the file's input, and so of its first table.
    domain_min: Option<Vec3>,
    domain_max: Option<Vec3>,
    takes_video_range: bool,
    gives_video_range: bool,
    lines: usize,
    /// The number of the last line that set a domain or a range.
    domain_line: usize,
}

impl Reader {
    fn rows_read(&self) -> usize {
        self.shaper.rows.len() + self.table.rows.len()
    }

    fn rows_wanted(&self) -> usize {
        self.shaper.size + self.table.size.pow(3)
    }

    fn take_line(&mut self, line: &str) -> Result<(), String> {
        self.lines += 1;
        self.read_line(line).map_err(|cause| format!("line {}: {cause}", self.lines))
    }

    fn read_line(&mut self, line: &str) -> Result<(), String> {
        if line.len() > LONGEST_LINE {
            return Err(format!("it is longer than {} KiB. Export the LUT as a .cube file.", LONGEST_LINE >> 10));
        }
        let line = line.split('#').next().unwrap_or_default().trim();
        if line.is_empty() {
            return Ok(());
        }
        if line.starts_with(char::is_alphabetic) {
            let (word, values) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let is_known = self.read_keyword(word, values)?;
            // Programs add keywords of their own. But among the rows, a strange word is a damaged row.
            let is_among_rows = self.rows_read() > 0 && self.rows_read() < self.rows_wanted();
            if is_known || (!is_among_rows && word.parse::<f32>().is_err()) {
                return Ok(());
            }
        }
        self.read_row(line)
    }

    /// Returns whether it is one.
    fn read_keyword(&mut self, word: &str, values: &str) -> Result<bool, String> {
        let keyword = word.to_ascii_uppercase();
        match keyword.as_str() {
            "LUT_1D_SIZE" => self.shaper.size = size(values, LARGEST_1D, self.rows_read())?,
            "LUT_3D_SIZE" => self.table.size = size(values, LARGEST_3D, self.table.rows.len())?,
            "LUT_1D_INPUT_RANGE" => self.shaper.range = Some(numbers(values)?),
            "LUT_3D_INPUT_RANGE" => self.table.range = Some(numbers(values)?),
            "DOMAIN_MIN" => self.domain_min = Some(numbers(values)?.into()),
            "DOMAIN_MAX" => self.domain_max = Some(numbers(values)?.into()),
            "LUT_IN_VIDEO_RANGE" => self.takes_video_range = true,
            "LUT_OUT_VIDEO_RANGE" => self.gives_video_range = true,
            "TITLE" => {}
            _ => return Ok(false),
        }
        if keyword.starts_with("DOMAIN") || keyword.ends_with("INPUT_RANGE") {
            self.domain_line = self.lines;
        }
        Ok(true)
    }

    fn read_row(&mut self, line: &str) -> Result<(), String> {
        let wanted = self.rows_wanted();
        if wanted == 0 {
            return Err("no LUT_3D_SIZE or LUT_1D_SIZE has come before it. Export the LUT as a .cube file.".into());
        }
        if self.rows_read() == wanted {
            return Err(format!("it is more than the {wanted} rows that the size asks for. Export the LUT again."));
        }
        let part = if self.shaper.rows.len() < self.shaper.size { &mut self.shaper } else { &mut self.table };
        part.rows.push(numbers(line)?.into());
        Ok(())
    }

    fn finish(mut self) -> Result<Cube, String> {
        if self.rows_read() < self.rows_wanted().max(1) {
            let missing = match self.rows_wanted() {
                0 => "any table".into(),
                wanted => format!("row {} of {wanted}", self.rows_read() + 1),
            };
            return Err(format!(
                "line {}: the file ends before {missing}. Export or copy it again.",
                self.lines.max(1)
            ));
        }
        let last = if self.table.size > 0 { &mut self.table } else { &mut self.shaper };
        for row in &mut last.rows {
            if self.gives_video_range {
                *row = (*row - VIDEO_BLACK) / VIDEO_SPAN;
            }
            *row = row.clamp(Vec3::splat(-LARGEST_VALUE), Vec3::splat(LARGEST_VALUE));
        }
        let curve = self.curve()?;
        let table = match self.table.size {
            0 => Table::of(2, |color| color),
            side => Table { side, rows: self.table.rows },
        };
        Ok(Cube { curve, table })
    }

    fn curve(&self) -> Result<Option<Vec<Vec3>>, String> {
        let has_shaper = self.shaper.size > 0;
        let (shaper_min, shaper_span) = self.input_range(&self.shaper, has_shaper)?;
        let (table_min, table_span) = self.input_range(&self.table, !has_shaper)?;
        if !has_shaper && !self.takes_video_range && table_min == Vec3::ZERO && table_span == Vec3::ONE {
            return Ok(None);
        }
        let point = |index: usize| {
            let mut color = Vec3::splat(index as f32 / (CURVE_POINTS - 1) as f32);
            if self.takes_video_range {
                color = color * VIDEO_SPAN + VIDEO_BLACK;
            }
            if has_shaper {
                color = along(&self.shaper.rows, (color - shaper_min) / shaper_span);
            }
            unit((color - table_min) / table_span)
        };
        Ok(Some((0..CURVE_POINTS).map(point).collect()))
    }

    /// The colour that a table's first row is for, and the way from there to its last row's.
    fn input_range(&self, part: &Part, is_first: bool) -> Result<(Vec3, Vec3), String> {
        let [min, max] = match part.range {
            Some(range) if part.size > 0 => range.map(Vec3::splat),
            _ if is_first => [self.domain_min.unwrap_or(Vec3::ZERO), self.domain_max.unwrap_or(Vec3::ONE)],
            _ => [Vec3::ZERO, Vec3::ONE],
        };
        if !min.cmplt(max).all() || !(max - min).is_finite() {
            let line = self.domain_line;
            return Err(format!("line {line}: the domain's minimum is not below its maximum. Correct one of them."));
        }
        Ok((min, max - min))
    }
}

/// `rows_before` counts the rows that this size should have come before.
fn size(text: &str, largest: usize, rows_before: usize) -> Result<usize, String> {
    if rows_before > 0 {
        return Err("a second size comes after the rows have begun. Export one LUT to a file.".into());
    }
    let size = text.trim().parse().ok().filter(|size| (2..=largest).contains(size));
    size.ok_or_else(|| format!("the size is \"{}\". Export the LUT with a size from 2 to {largest}.", quoted(text)))
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[f32; COUNT], String> {
    let mut words = text.split_whitespace();
    let numbers = std::array::from_fn(|_| words.next().and_then(|word| word.parse().ok()).unwrap_or(f32::NAN));
    if words.next().is_some() || !numbers.iter().all(|number| number.is_finite()) {
        let text = quoted(text);
        return Err(format!(
            "\"{text}\" is not {COUNT} numbers. Write them with a point, and with spaces between them."
        ));
    }
    Ok(numbers)
}

fn quoted(text: &str) -> String {
    text.trim().chars().take(QUOTED).flat_map(char::escape_debug).collect()
}
