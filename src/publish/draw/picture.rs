//! The size of an author's picture, and which way up it goes.

use std::borrow::Cow;

use crate::game::model::theme::Image;

pub struct Picture<'a> {
    pub media_type: &'static str,
    /// Without a camera's note of how to turn it, which some programs heed and others do not.
    pub bytes: Cow<'a, [u8]>,
    /// As it is seen, in any unit.
    pub width: f64,
    pub height: f64,
    /// Its place in [`MATRICES`].
    turn: usize,
}

/// What puts each of Exif's orientations the right way up, in a square of side 1. The last four
/// swap the width and the height.
const MATRICES: [[i8; 6]; 8] = [
    [1, 0, 0, 1, 0, 0],
    [-1, 0, 0, 1, 1, 0],
    [-1, 0, 0, -1, 1, 1],
    [1, 0, 0, -1, 0, 1],
    [0, 1, 1, 0, 0, 0],
    [0, 1, -1, 0, 1, 0],
    [0, -1, -1, 0, 1, 1],
    [0, -1, 1, 0, 0, 1],
];

impl<'a> Picture<'a> {
    /// `None` for one whose size cannot be read.
    pub fn new(image: &'a Image) -> Option<Picture<'a>> {
        let (mut width, mut height) = if image.media_type == "image/svg+xml" {
            svg_size(&String::from_utf8_lossy(&image.bytes))?
        } else {
            let size = imagesize::blob_size(&image.bytes).ok()?;
            (size.width as f64, size.height as f64)
        };
        if width <= 0.0 || height <= 0.0 || !(width / height).is_normal() {
            return None;
        }

        let (mut bytes, mut turn) = (Cow::Borrowed(&*image.bytes), 0);
        if let Some(at) = orientation_byte(&bytes)
            && (2..=8).contains(&bytes[at])
        {
            turn = usize::from(std::mem::replace(&mut bytes.to_mut()[at], 1)) - 1;
        }
        if turn >= 4 {
            (width, height) = (height, width);
        }
        Some(Picture {
            media_type: image.media_type,
            bytes,
            width,
            height,
            turn,
        })
    }

    /// The attributes of an `<image>` that fills a sheet of this size.
    pub fn filling(&self, width: f64, height: f64) -> String {
        let [a, b, c, d, across, down] = MATRICES[self.turn].map(f64::from);
        let (across, down) = (across * width, down * height);
        let (width, height) = if self.turn < 4 {
            (width, height)
        } else {
            (height, width)
        };
        format!(
            "width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" \
             transform=\"matrix({a} {b} {c} {d} {across} {down})\""
        )
    }
}

/// Where a JPEG holds its orientation, from 1 to 8.
fn orientation_byte(jpeg: &[u8]) -> Option<usize> {
    const ORIENTATION: usize = 0x0112;
    let pair = |at: usize| Some([*jpeg.get(at)?, *jpeg.get(at + 1)?]);
    if pair(0)? != [0xff, 0xd8] {
        return None;
    }

    // Each segment is a marker and its own length.
    let mut segment = 2;
    while jpeg.get(segment + 4..segment + 10)? != b"Exif\0\0" {
        let [0xff, 0xe0..=0xfe] = pair(segment)? else {
            return None;
        };
        segment += 2 + usize::from(u16::from_be_bytes(pair(segment + 2)?));
    }

    // Its TIFF header gives the order of bytes, and the place of a list of 12-byte fields.
    let header = segment + 10;
    let is_big_endian = pair(header)? == *b"MM";
    let read = if is_big_endian {
        u16::from_be_bytes
    } else {
        u16::from_le_bytes
    };
    let number = |at: usize| pair(at).map(|bytes| usize::from(read(bytes)));
    let list = header + number(header + if is_big_endian { 6 } else { 4 })?;
    let mut fields = (0..number(list)?).map(|field| list + 2 + 12 * field);
    let field = fields.find(|field| number(*field) == Some(ORIENTATION))?;
    Some(field + 8 + usize::from(is_big_endian)).filter(|at| *at < jpeg.len())
}

/// One that states no size is shown as a browser would show it.
fn svg_size(text: &str) -> Option<(f64, f64)> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options).ok()?;
    let root = document.root_element();
    let length = |name| {
        let number = root.attribute(name)?.trim();
        number.trim_end_matches(char::is_alphabetic).parse().ok()
    };
    let view = || {
        let numbers = root.attribute("viewBox")?.split([' ', ',', '\t', '\n']);
        let mut numbers = numbers.filter_map(|number| number.parse().ok());
        Some((numbers.nth(2)?, numbers.next()?))
    };
    let stated = length("width").zip(length("height"));
    Some(stated.or_else(view).unwrap_or((300.0, 150.0)))
}
