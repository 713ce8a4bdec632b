//! A picture of a few colours, drawn in boxes and glyphs and saved as a PNG.

use super::glyphs::letter;
use crate::grid::{Cell, Dir, Grid};

/// As in `0xff8800`.
pub(super) type Colour = u32;

pub(super) struct Canvas {
    /// Each is a place in `palette`.
    pixels: Grid<u8>,
    palette: Vec<Colour>,
}

impl Canvas {
    pub fn new(width: i32, height: i32, background: Colour) -> Self {
        Self { pixels: Grid::new(width, height, 0), palette: vec![background] }
    }

    /// What falls outside the picture is left out.
    pub fn fill(&mut self, (left, top): (i32, i32), (width, height): (i32, i32), colour: Colour) {
        let index = self.palette.iter().position(|&known| known == colour).unwrap_or_else(|| {
            self.palette.push(colour);
            self.palette.len() - 1
        });
        for y in top..top + height {
            for x in left..left + width {
                if let Some(pixel) = self.pixels.get_mut(Cell::new(x, y)) {
                    *pixel = index as u8;
                }
            }
        }
    }

    /// Draws a glyph round a centre, with its top turned to face that way.
    pub fn stamp(&mut self, centre: (i32, i32), rows: &str, facing: Dir, colour: Colour) {
        let (width, height) = (glyph_width(rows), rows.split(' ').count() as i32);
        for (x, y) in glyph_pixels(rows) {
            let (across, down) = (x - width / 2, y - height / 2);
            let (x, y) = match facing {
                Dir::Up => (across, down),
                Dir::Down => (across, -1 - down),
                Dir::Left => (down, across),
                Dir::Right => (-1 - down, across),
            };
            self.fill((centre.0 + x, centre.1 + y), (1, 1), colour);
        }
    }

    pub fn write(&mut self, (mut left, top): (i32, i32), text: &str, colour: Colour) {
        for rows in text.chars().map(letter) {
            glyph_pixels(rows).for_each(|(x, y)| self.fill((left + x, top + y), (1, 1), colour));
            left += glyph_width(rows) + 1;
        }
    }

    /// The file, with each pixel `zoom` wide and tall, and `title` as its text.
    pub fn to_png(&self, zoom: usize, title: &str) -> Result<Vec<u8>, png::EncodingError> {
        let (width, height) = (self.pixels.width() as usize, self.pixels.height() as usize);
        let mut zoomed = Vec::with_capacity(width * height * zoom * zoom);
        for row in self.pixels.values().chunks(width) {
            let wide: Vec<u8> =
                row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, zoom)).collect();
            zoomed.extend(wide.repeat(zoom));
        }
        let channels = |colour: &Colour| colour.to_be_bytes().into_iter().skip(1);
        let mut file = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut file, (width * zoom) as u32, (height * zoom) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.iter().flat_map(channels).collect::<Vec<u8>>());
        encoder.add_text_chunk("Title".into(), title.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&zoomed)?;
        writer.finish()?;
        Ok(file)
    }
}

pub(super) fn text_width(text: &str) -> i32 {
    text.chars().map(|character| glyph_width(letter(character)) + 1).sum::<i32>() - 1
}

fn glyph_width(rows: &str) -> i32 {
    rows.find(' ').unwrap_or(rows.len()) as i32
}

fn glyph_pixels(rows: &str) -> impl Iterator<Item = (i32, i32)> {
    let rows = rows.split(' ').zip(0..);
    rows.flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (x as i32, y)))
}
