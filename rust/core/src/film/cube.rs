//! Reads `.cube` files: a 1D table, a 3D table, or a 1D shaper and then a 3D table.

use glam::{UVec3, Vec3};

pub const LARGEST_3D: usize = 256;
const LARGEST_1D: usize = 65536;
/// The most characters of a file that a message repeats.
const QUOTED: usize = 40;

#[derive(Debug, PartialEq)]
struct Table {
    size: usize,
    min: Vec3,
    max: Vec3,
    /// In a 3D table, red changes fastest.
    rows: Vec<Vec3>,
}

#[derive(Debug, PartialEq)]
pub struct Cube {
    shaper: Option<Table>,
    table: Option<Table>,
}

/// What the header says of one table.
#[derive(Clone, Copy, Default)]
struct TableHeader {
    size: Option<usize>,
    range: Option<[f32; 2]>,
}

/// The colours that the file's input runs between.
#[derive(Clone, Copy)]
struct Domain {
    min: Vec3,
    max: Vec3,
}

impl Default for Domain {
    fn default() -> Self {
        Self { min: Vec3::ZERO, max: Vec3::ONE }
    }
}

impl TableHeader {
    /// `None` if the file has no such table. The table's own range, if it has one, outranks `domain`.
    fn table(self, mut domain: Domain, rows: Vec<Vec3>) -> Result<Option<Table>, String> {
        let Some(size) = self.size else { return Ok(None) };
        if let Some([min, max]) = self.range {
            domain = Domain { min: Vec3::splat(min), max: Vec3::splat(max) };
        }
        let Domain { min, max } = domain;
        if !min.cmplt(max).all() || !(max - min).is_finite() {
            return Err("the domain's minimum is not below its maximum. Correct one of them.".into());
        }
        Ok(Some(Table { size, min, max, rows }))
    }
}

/// A file as far as it has been read.
#[derive(Default)]
struct CubeReader {
    shaper: TableHeader,
    table: TableHeader,
    domain: Domain,
    rows: Vec<Vec3>,
    line_number: usize,
    /// The number of the last line that had a keyword.
    last_keyword: usize,
}

impl CubeReader {
    fn wanted_rows(&self) -> usize {
        self.shaper.size.unwrap_or(0) + self.table.size.unwrap_or(0).pow(3)
    }

    fn read_line(&mut self, line: &str) -> Result<(), String> {
        self.line_number += 1;
        let line = line.split('#').next().unwrap_or_default().trim();
        if line.is_empty() {
            return Ok(());
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_keyword = word.starts_with(char::is_alphabetic) && word.parse::<f32>().is_err();
        if is_keyword && self.rows.is_empty() {
            self.last_keyword = self.line_number;
            self.read_keyword(word, rest)
        } else {
            self.read_row(line)
        }
    }

    fn read_keyword(&mut self, keyword: &str, values: &str) -> Result<(), String> {
        match keyword.to_ascii_uppercase().as_str() {
            "LUT_1D_SIZE" => self.shaper.size = Some(size(values, LARGEST_1D)?),
            "LUT_3D_SIZE" => self.table.size = Some(size(values, LARGEST_3D)?),
            "LUT_1D_INPUT_RANGE" => self.shaper.range = Some(numbers(values)?),
            "LUT_3D_INPUT_RANGE" => self.table.range = Some(numbers(values)?),
            "DOMAIN_MIN" => self.domain.min = numbers(values)?.into(),
            "DOMAIN_MAX" => self.domain.max = numbers(values)?.into(),
            // TITLE is ignored, and so is what programs add of their own.
            _ => {}
        }
        Ok(())
    }

    fn read_row(&mut self, line: &str) -> Result<(), String> {
        let wanted = self.wanted_rows();
        if wanted == 0 {
            return Err("no LUT_3D_SIZE or LUT_1D_SIZE has come before it. Export the LUT as a .cube file.".into());
        }
        if self.rows.len() == wanted {
            return Err(format!("it is more than the {wanted} rows that the size asks for. Export the LUT again."));
        }
        self.rows.push(numbers(line)?.into());
        Ok(())
    }

    fn finish(mut self) -> Result<Cube, String> {
        let wanted = self.wanted_rows();
        if wanted == 0 || self.rows.len() < wanted {
            let missing =
                if wanted == 0 { "any table".into() } else { format!("row {} of {wanted}", self.rows.len() + 1) };
            let last_line = self.line_number.max(1);
            return Err(format!("line {last_line}: the file ends before {missing}. Export or copy it again."));
        }
        let table_rows = self.rows.split_off(self.shaper.size.unwrap_or(0));
        // The domain is that of the file's input, and so of its first table.
        let table_domain = if self.shaper.size.is_some() { Domain::default() } else { self.domain };
        let in_header = |cause| format!("line {}: {cause}", self.last_keyword);
        Ok(Cube {
            shaper: self.shaper.table(self.domain, self.rows).map_err(in_header)?,
            table: self.table.table(table_domain, table_rows).map_err(in_header)?,
        })
    }
}

impl Cube {
    /// The error names the line, the cause and the fix.
    pub fn read(text: &str) -> Result<Self, String> {
        let mut reader = CubeReader::default();
        // A line may end in a carriage return alone, as on old Macs.
        let lines =
            text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        for line in lines {
            reader.read_line(line).map_err(|cause| format!("line {}: {cause}", reader.line_number))?;
        }
        reader.finish()
    }

    /// The side of its 3D table, or 2.
    pub fn size(&self) -> usize {
        self.table.as_ref().map_or(2, |table| table.size)
    }

    /// The graded colour. It interpolates in tetrahedra, as grading programs do. The result is from 0 to 1.
    pub fn grade(&self, mut color: Vec3) -> Vec3 {
        if let Some(shaper) = &self.shaper {
            let (cell, within) = shaper.locate(color);
            let channel = |axis: usize| {
                let [low, high] = [0, 1].map(|step| shaper.rows[cell[axis] as usize + step][axis]);
                low + (high - low) * within[axis]
            };
            color = Vec3::new(channel(0), channel(1), channel(2));
        }
        if let Some(table) = &self.table {
            let (cell, within) = table.locate(color);
            let strides = [1, table.size, table.size * table.size];
            let mut axes = [0, 1, 2];
            axes.sort_unstable_by(|&one, &other| within[other].total_cmp(&within[one]));
            let mut index = (0..3).map(|axis| cell[axis] as usize * strides[axis]).sum::<usize>();
            color = table.rows[index];
            for axis in axes {
                color += (table.rows[index + strides[axis]] - table.rows[index]) * within[axis];
                index += strides[axis];
            }
        }
        unit(color)
    }
}

impl Table {
    /// The cell that holds the colour, and the place within it.
    fn locate(&self, color: Vec3) -> (UVec3, Vec3) {
        let place = unit((color - self.min) / (self.max - self.min)) * (self.size - 1) as f32;
        let cell = place.as_uvec3().min(UVec3::splat(self.size as u32 - 2));
        (cell, place - cell.as_vec3())
    }
}

/// Clamps the colour from 0 to 1. What is no number becomes 0.
fn unit(color: Vec3) -> Vec3 {
    color.map(|part| if part > 0.0 { part.min(1.0) } else { 0.0 })
}

fn size(text: &str, largest: usize) -> Result<usize, String> {
    match text.trim().parse() {
        Ok(size) if (2..=largest).contains(&size) => Ok(size),
        _ => Err(format!("the size is \"{}\". Export the LUT with a size from 2 to {largest}.", quoted(text))),
    }
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[f32; COUNT], String> {
    let finite = |word: &str| word.parse::<f32>().ok().filter(|number| number.is_finite());
    let numbers: Option<Vec<f32>> = text.split_whitespace().map(finite).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        format!("\"{}\" is not {COUNT} numbers. Write them with a point, and with spaces between them.", quoted(text))
    })
}

fn quoted(text: &str) -> String {
    text.trim().chars().take(QUOTED).flat_map(char::escape_debug).collect()
}
