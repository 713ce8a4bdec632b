//! Checking a pack's Ogg Vorbis files.
//!
//! The decoder reserves whatever memory a header asks for, and running out of memory ends the
//! program. So the sizes in the headers are looked at first.

use std::{io::Cursor, panic};

use lewton::inside_ogg::OggStreamReader;

const MOST_MINUTES: u64 = 30;
/// In all the codebooks together: far more than an encoder writes, and 16 MiB to hold.
const MOST_CODEBOOK_VALUES: u64 = 1 << 22;
const PAGE_HEADER: usize = 27;

/// Whether the decoder can safely be started on the file. This is quick.
#[cfg(feature = "gui")]
pub(crate) fn check_headers(bytes: &[u8]) -> Result<(), String> {
    open(bytes).map(drop)
}

/// Decodes the whole file.
pub(super) fn check_whole(bytes: &[u8]) -> Result<(), String> {
    let decode = || {
        let mut reader = open(bytes)?;
        let most = MOST_MINUTES * 60 * u64::from(reader.ident_hdr.audio_sample_rate);
        let mut samples = 0;
        while let Some(channels) = reader.read_dec_packet().map_err(damaged)? {
            samples += channels[0].len() as u64;
            if samples > most {
                return Err(format!("a track lasts at most {MOST_MINUTES} minutes"));
            }
        }
        if samples == 0 { Err("the file has no sound in it".into()) } else { Ok(()) }
    };
    panic::catch_unwind(decode).unwrap_or_else(|_| Err(damaged("it cannot be decoded")))
}

fn open(bytes: &[u8]) -> Result<OggStreamReader<Cursor<&[u8]>>, String> {
    let [identity, comments, setup] = headers(bytes)?;
    if !identity.starts_with(b"\x01vorbis") {
        return Err("this Ogg file holds Opus or the like: save it as Ogg Vorbis".into());
    } else if comments_fit(&comments).and(codebooks_fit(&setup)).is_none() {
        return Err(damaged("its headers make no sense"));
    }
    let reader = panic::catch_unwind(|| OggStreamReader::new(Cursor::new(bytes)).map_err(damaged))
        .unwrap_or_else(|_| Err(damaged("its headers make no sense")))?;
    let (channels, rate) = (reader.ident_hdr.audio_channels, reader.ident_hdr.audio_sample_rate);
    match channels <= 2 && (8_000..=192_000).contains(&rate) {
        true => Ok(reader),
        false => Err(format!(
            "this has {channels} channels at {rate} Hz: save it as mono or stereo, at 8 to 192 kHz"
        )),
    }
}

/// The first three packets of a file that is one stream, in whole pages.
fn headers(mut bytes: &[u8]) -> Result<[Vec<u8>; 3], String> {
    let cut_off = || damaged("it is cut off");
    let (mut packets, mut done, mut serial) = ([const { Vec::new() }; 3], 0, None);
    while bytes.starts_with(b"OggS") {
        let header = bytes.split_off(..PAGE_HEADER).ok_or_else(cut_off)?;
        if *serial.get_or_insert(&header[14..18]) != &header[14..18] {
            return Err("this Ogg file holds several streams: save the sound by itself".into());
        }
        for &size in bytes.split_off(..usize::from(header[26])).ok_or_else(cut_off)? {
            let segment = bytes.split_off(..usize::from(size)).ok_or_else(cut_off)?;
            if let Some(packet) = packets.get_mut(done) {
                packet.extend(segment);
            }
            done += usize::from(size < 255);
        }
    }
    // A tag may follow the pages, but the decoder would go on to any page behind it.
    match done < 3 || bytes.windows(4).any(|four| four == b"OggS") {
        true => Err(damaged("its pages are not whole")),
        false => Ok(packets),
    }
}

/// Whether the texts that the header announces are all there.
fn comments_fit(packet: &[u8]) -> Option<()> {
    fn number(bytes: &mut &[u8]) -> Option<usize> {
        Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize)
    }
    fn skip_text(bytes: &mut &[u8]) -> Option<()> {
        let length = number(bytes)?;
        bytes.split_off(..length).map(drop)
    }
    let mut rest = packet.strip_prefix(b"\x03vorbis")?;
    skip_text(&mut rest)?;
    (0..number(&mut rest)?).try_for_each(|_| skip_text(&mut rest))
}

/// Steps through the codebooks, as section 3.2.1 of the Vorbis I specification lays them out.
fn codebooks_fit(packet: &[u8]) -> Option<()> {
    let mut bits = Bits { bytes: packet.strip_prefix(b"\x05vorbis")?, at: 0 };
    let mut room = MOST_CODEBOOK_VALUES;
    for _ in 0..=bits.read(8)? {
        let (_sync, dimensions, entries) = (bits.read(24)?, bits.read(16)?, bits.read(24)?);
        room = room.checked_sub(entries * dimensions).filter(|_| dimensions > 0)?;
        skip_lengths(&mut bits, entries)?;
        let values = match bits.read(4)? {
            0 => continue,
            1 => {
                let fits = |base: &u64| {
                    base.checked_pow(dimensions as u32).is_some_and(|it| it <= entries)
                };
                (1..).take_while(fits).count() as u64
            }
            _ => entries * dimensions,
        };
        let (_least, _step, width, _is_sequence) =
            (bits.read(32)?, bits.read(32)?, bits.read(4)? + 1, bits.read(1)?);
        bits.at += (values * width) as usize;
    }
    Some(())
}

/// Steps over the lengths of a codebook's words.
fn skip_lengths(bits: &mut Bits, entries: u64) -> Option<()> {
    let is_ordered = bits.read(1)? == 1;
    if is_ordered {
        let (mut length, mut left) = (bits.read(5)?, entries);
        while left > 0 {
            left = left.checked_sub(bits.read(left.ilog2() + 1)?)?;
            length = Some(length + 1).filter(|&length| length <= 32)?;
        }
        return Some(());
    }
    let is_sparse = bits.read(1)? == 1;
    for _ in 0..entries {
        if !is_sparse || bits.read(1)? == 1 {
            bits.read(5)?;
        }
    }
    Some(())
}

/// Numbers packed from the lowest bit up.
struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    fn read(&mut self, count: u32) -> Option<u64> {
        (0..count).try_fold(0, |number, place| {
            let bit = self.bytes.get(self.at / 8)? >> (self.at % 8) & 1;
            self.at += 1;
            Some(number | u64::from(bit) << place)
        })
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("this is not Ogg Vorbis, or is damaged ({cause})")
}
