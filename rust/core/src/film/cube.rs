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

#[derive(Default)]
struct Header {
    /// Of the 1D table and of the 3D one.
    sizes: [Option<usize>; 2],
    ranges: [Option<[f32; 2]>; 2],
    domain: [Option<Vec3>; 2],
}

impl Header {
    fn rows(&self) -> usize {
        self.sizes[0].unwrap_or(0) + self.sizes[1].unwrap_or(0).pow(3)
    }

    fn read(&mut self, keyword: &str, values: &str) -> Result<(), String> {
        let size = |largest: usize| {
            let size = values.trim().parse().ok().filter(|size| (2..=largest).contains(size));
            size.ok_or_else(|| {
                format!("the size is \"{}\". Export the LUT with a size from 2 to {largest}.", quoted(values))
            })
        };
        match keyword.to_ascii_uppercase().as_str() {
            "LUT_1D_SIZE" => self.sizes[0] = Some(size(LARGEST_1D)?),
            "LUT_3D_SIZE" => self.sizes[1] = Some(size(LARGEST_3D)?),
            "LUT_1D_INPUT_RANGE" => self.ranges[0] = Some(numbers(values)?),
            "LUT_3D_INPUT_RANGE" => self.ranges[1] = Some(numbers(values)?),
            "DOMAIN_MIN" => self.domain[0] = Some(numbers(values)?.into()),
            "DOMAIN_MAX" => self.domain[1] = Some(numbers(values)?.into()),
            // TITLE, and what programs add of their own.
            _ => {}
        }
        Ok(())
    }

    fn table(&self, index: usize, rows: Vec<Vec3>) -> Result<Option<Table>, String> {
        let Some(size) = self.sizes[index] else { return Ok(None) };
        // The domain is of the file's input, and so of its first table.
        let domain = if index == 0 || self.sizes[0].is_none() { self.domain } else { [None; 2] };
        let [min, max] = self.ranges[index]
            .map_or([domain[0].unwrap_or(Vec3::ZERO), domain[1].unwrap_or(Vec3::ONE)], |range| range.map(Vec3::splat));
        let is_valid = min.cmplt(max).all() && (max - min).is_finite();
        is_valid
            .then_some(Some(Table { size, min, max, rows }))
            .ok_or("the domain's minimum is not below its maximum. Correct one of them.".into())
    }
}

impl Cube {
    /// The error names the line, the cause and the fix.
    pub fn read(text: &str) -> Result<Self, String> {
        let (mut header, mut rows, mut number, mut last_keyword) = (Header::default(), Vec::new(), 0, 1);
        for line in text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
        {
            number += 1;
            let line = line.split('#').next().unwrap_or_default().trim();
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let outcome = if line.is_empty() {
                Ok(())
            } else if rows.is_empty() && word.starts_with(char::is_alphabetic) && word.parse::<f32>().is_err() {
                last_keyword = number;
                header.read(word, rest)
            } else if header.rows() == 0 {
                Err("no LUT_3D_SIZE or LUT_1D_SIZE has come before it. Export the LUT as a .cube file.".into())
            } else if rows.len() == header.rows() {
                Err(format!("it is more than the {} rows that the size asks for. Export the LUT again.", rows.len()))
            } else {
                numbers(line).map(|row| rows.push(Vec3::from(row)))
            };
            outcome.map_err(|cause| format!("line {number}: {cause}"))?;
        }
        if rows.len() < header.rows().max(1) {
            let wanted = if header.rows() == 0 {
                "any table".into()
            } else {
                format!("row {} of {}", rows.len() + 1, header.rows())
            };
            return Err(format!("line {}: the file ends before {wanted}. Export or copy it again.", number.max(1)));
        }
        let rows_3d = rows.split_off(header.sizes[0].unwrap_or(0));
        let table = |index, rows| header.table(index, rows).map_err(|cause| format!("line {last_keyword}: {cause}"));
        Ok(Self { shaper: table(0, rows)?, table: table(1, rows_3d)? })
    }

    /// The side of its 3D table, or 2.
    pub fn size(&self) -> usize {
        self.table.as_ref().map_or(2, |table| table.size)
    }

    /// Interpolates in tetrahedra, as grading programs do. The result is from 0 to 1.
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
            let ((cell, within), strides) = (table.locate(color), [1, table.size, table.size * table.size]);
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

/// What is no number becomes 0.
fn unit(color: Vec3) -> Vec3 {
    color.map(|part| if part > 0.0 { part.min(1.0) } else { 0.0 })
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[f32; COUNT], String> {
    let numbers: Option<Vec<f32>> =
        text.split_whitespace().map(|word| word.parse().ok().filter(|it: &f32| it.is_finite())).collect();
    let fault = || {
        format!("\"{}\" is not {COUNT} numbers. Write them with a point, and with spaces between them.", quoted(text))
    };
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(fault)
}

fn quoted(text: &str) -> String {
    text.trim().chars().take(QUOTED).flat_map(char::escape_debug).collect()
}
