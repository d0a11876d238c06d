//! Orange and blue mean the true class, here and in the style sheets, so models get other hues.

use plotters::style::{Color, RGBAColor, RGBColor};

#[derive(Clone, Copy)]
pub struct Theme {
    pub paper: RGBAColor,
    pub ink: RGBAColor,
    pub muted: RGBAColor,
    pub grid: RGBAColor,
    pub positive: RGBAColor,
    pub negative: RGBAColor,
    models: [u32; 6],
}

/// Dashes tell models apart in grey print. Each is (dash, gap) in stroke widths; with six hues they give 30 styles.
const DASHES: [Option<(f64, f64)>; 5] =
    [None, Some((3.2, 1.5)), Some((1.0, 1.2)), Some((6.5, 2.0)), Some((2.0, 2.6))];

/// This style is grey.
pub const BASELINE_STYLE: usize = 2;

fn hex(rgb: u32) -> RGBAColor {
    RGBColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8).to_rgba()
}

// The first two lists follow the order of the fields of a theme.
const LIGHT: [u32; 6] = [0xffffff, 0x17181d, 0x5b6270, 0xeceef2, 0xd55e00, 0x0072b2];
const DARK: [u32; 6] = [0x14161b, 0xeceef2, 0xa3abb8, 0x272b33, 0xf5883b, 0x56b4e9];
const LIGHT_MODELS: [u32; 6] = [0x5b34c4, 0x00805f, 0x4a5260, 0xb8308a, 0x857000, 0x7a4b2a];
const DARK_MODELS: [u32; 6] = [0xb9a2ff, 0x35c9a0, 0xd5dae1, 0xf08cc6, 0xd9c34a, 0xc9a58a];

impl Theme {
    pub fn new(dark: bool) -> Self {
        let (colors, models) = if dark { (DARK, DARK_MODELS) } else { (LIGHT, LIGHT_MODELS) };
        let [paper, ink, muted, grid, positive, negative] = colors.map(hex);
        Self { paper, ink, muted, grid, positive, negative, models }
    }

    pub fn axis(&self) -> RGBAColor {
        self.muted.mix(0.4)
    }

    pub fn class(&self, is_positive: bool) -> RGBAColor {
        if is_positive { self.positive } else { self.negative }
    }

    pub fn model(&self, style: usize) -> RGBAColor {
        hex(self.models[style % self.models.len()])
    }

    pub fn dashes(style: usize) -> Option<(f64, f64)> {
        DASHES[style % DASHES.len()]
    }
}
