//! The fonts that every PDF has.

macro_rules! font {
    ($name:literal) => {
        include_bytes!(concat!("../../../templates/fonts/", $name))
    };
}

/// Between them they have every character that the built-in fonts can print.
pub static UPRIGHT: [&[u8]; 2] = [font!("LibertinusSerif-Regular.otf"), font!("Symbols.ttf")];

#[cfg(feature = "pdf")]
pub static STYLED: [&[u8]; 3] = [
    font!("LibertinusSerif-Italic.otf"),
    font!("LibertinusSerif-Bold.otf"),
    font!("LibertinusSerif-BoldItalic.otf"),
];
