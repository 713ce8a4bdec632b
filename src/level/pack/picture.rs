//! A pack's PNG files: reading one, and the size that its folder asks of it.

use std::{io::Cursor, ops::RangeInclusive};

use png::{ColorType, Transformations};

use super::{Section, shipped};
use crate::sim::config::{Id, suggestion};

/// A tile's side, in pixels.
pub(crate) const TILE: u32 = 16;
/// The sides that a monster's frame may have.
const MONSTER_SIDES: RangeInclusive<u32> = 8..=96;

/// Red, green, blue and opacity.
pub(crate) type Pixel = [u8; 4];

/// A picture, row by row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pixels {
    pub width: u32,
    pub height: u32,
    pub values: Vec<Pixel>,
}

impl Pixels {
    pub fn paint(width: u32, height: u32, colour: impl Fn(u32, u32) -> Pixel) -> Self {
        let values = (0..width * height).map(|at| colour(at % width, at / width)).collect();
        Self { width, height, values }
    }

    pub fn at(&self, x: u32, y: u32) -> Pixel {
        self.values[(y * self.width + x) as usize]
    }

    /// Reads a file of `section`, whose size is checked before any pixel is. A monster or an item
    /// gets the frames that it leaves out.
    pub fn of_pack(section: Section, id: &Id, bytes: &[u8]) -> Result<Self, String> {
        let (width, height) = size_of(bytes)?;
        check_size(section, id, width, height)?;
        let drawn = Self::decode(bytes)?;
        Ok(match section {
            // Standing, striding, struck, winding up, attacking and dazed.
            Section::Monsters => drawn.filled_up(&[0, 0, 0, 1, 0, 0], Some(2)),
            // Plain, and glinting.
            Section::Items => drawn.filled_up(&[0, 0], None),
            _ => drawn,
        })
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        if (frame.width, frame.height) != reader.info().size() {
            return Err("this is an animated PNG: put its frames side by side".into());
        }
        let values = match frame.color_type {
            ColorType::GrayscaleAlpha => samples
                .as_chunks()
                .0
                .iter()
                .map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect(),
            _ => samples.as_chunks().0.to_vec(),
        };
        Ok(Self { width: frame.width, height: frame.height, values })
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.values.as_flattened()).and_then(|()| writer.finish())
        });
        written.expect("writing to memory succeeds");
        bytes
    }

    /// A strip with a frame for each of `stand_ins`, which says what to copy if it is not drawn.
    /// The copy that is the `flash` is made white.
    fn filled_up(&self, stand_ins: &[u32], flash: Option<u32>) -> Self {
        let (side, drawn) = (self.height, self.width / self.height);
        Self::paint(side * stand_ins.len() as u32, side, |x, y| {
            let frame = x / side;
            if frame < drawn {
                return self.at(x, y);
            }
            let copy = self.at(stand_ins[frame as usize].min(drawn - 1) * side + x % side, y);
            if flash == Some(frame) { [255, 255, 255, copy[3]] } else { copy }
        })
    }
}

fn size_of(bytes: &[u8]) -> Result<(u32, u32), String> {
    Ok(png::Decoder::new(Cursor::new(bytes)).read_header_info().map_err(damaged)?.size())
}

fn check_size(section: Section, id: &Id, width: u32, height: u32) -> Result<(), String> {
    let exactly = |size: (u32, u32), what: &str| {
        ((width, height) == size, format!("{what} is {}x{}", size.0, size.1))
    };
    let (fits, rule) = match section {
        Section::Monsters => (
            MONSTER_SIDES.contains(&height) && width.is_multiple_of(height) && width / height <= 6,
            format!(
                "a monster is 1 to 6 square frames in a row, each {} to {} pixels a side",
                MONSTER_SIDES.start(),
                MONSTER_SIDES.end()
            ),
        ),
        Section::Items => (
            height == TILE && [TILE, 2 * TILE].contains(&width),
            "an item is 16x16, or 32x16 with a frame that glints".into(),
        ),
        Section::Tiles => exactly((12 * TILE, TILE), "a row of 12 tiles"),
        Section::Floors => exactly((31 * TILE, TILE), "a row of 31 floors"),
        _ => {
            let ours = shipped::sheet(id).ok_or_else(|| {
                let help = suggestion(id.as_str(), &shipped::SHEETS);
                format!("no sheet of this name can be replaced; {help}")
            })?;
            exactly(size_of(ours)?, "the sheet that it replaces")
        }
    };
    if fits { Ok(()) } else { Err(format!("the picture is {width}x{height}, and {rule}")) }
}

fn damaged(error: png::DecodingError) -> String {
    format!("this is not a PNG picture, or is damaged ({error}): save it again as a PNG")
}

#[cfg(test)]
mod tests {
    use png::BitDepth;

    use super::*;

    const RED: Pixel = [255, 0, 0, 255];
    const BLUE: Pixel = [0, 0, 255, 128];

    #[test]
    fn a_monster_gets_the_frames_that_it_leaves_out() {
        let two = Pixels::paint(16, 8, |x, _| if x < 8 { RED } else { BLUE }).encode();
        let strip = Pixels::of_pack(Section::Monsters, &"moth".into(), &two).unwrap();
        let frames = [0, 1, 2, 3, 4, 5].map(|frame| strip.at(8 * frame + 3, 3));
        assert_eq!(frames, [RED, BLUE, [255; 4], BLUE, RED, RED]);
    }

    #[test]
    fn every_kind_of_png_gives_the_same_white() {
        for (colours, depth, pixel) in [
            (ColorType::Grayscale, BitDepth::One, &[0x80][..]),
            (ColorType::Grayscale, BitDepth::Sixteen, &[255; 2]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, &[255; 2]),
            (ColorType::Indexed, BitDepth::Four, &[0x10]),
            (ColorType::Rgb, BitDepth::Eight, &[255; 3]),
            (ColorType::Rgb, BitDepth::Sixteen, &[255; 6]),
            (ColorType::Rgba, BitDepth::Sixteen, &[255; 8]),
        ] {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
            encoder.set_color(colours);
            encoder.set_depth(depth);
            if colours == ColorType::Indexed {
                encoder.set_palette(&[0, 0, 0, 255, 255, 255][..]);
            }
            encoder.write_header().unwrap().write_image_data(pixel).unwrap();
            assert_eq!(Pixels::decode(&bytes).unwrap().values, [[255; 4]], "{colours:?} {depth:?}");
        }
    }
}
