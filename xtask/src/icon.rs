//! The icon, in each format, from the pixels in packaging/icon.txt.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

const SIDE: usize = 16;
pub const WINDOW_SIZE: usize = 256;

/// Rows of RGBA.
pub struct Icon(Vec<Vec<[u8; 4]>>);

impl Icon {
    /// The file has a letter and its colour on each line, an empty line, and then the rows. A dot is clear.
    pub fn read() -> Result<Self> {
        let text = crate::template("icon.txt")?;
        let (legend, rows) = text.split_once("\n\n").context("icon.txt has no empty line")?;
        let mut colours = HashMap::from([('.', [0; 4])]);
        for (letter, hex) in legend.lines().filter_map(|line| line.split_once(' ')) {
            colours.insert(letter.parse()?, (u32::from_str_radix(hex, 16)? << 8 | 0xFF).to_be_bytes());
        }
        let colour = |letter| colours.get(&letter).copied().with_context(|| format!("icon.txt has no colour {letter}"));
        let rows: Vec<Vec<_>> = rows.lines().map(|row| row.chars().map(colour).collect()).collect::<Result<_>>()?;
        ensure!(rows.len() == SIDE && rows.iter().all(|row| row.len() == SIDE), "icon.txt is not {SIDE}x{SIDE}");
        Ok(Self(rows))
    }

    pub fn svg(&self) -> String {
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {SIDE} {SIDE}\" shape-rendering=\"crispEdges\">\n"
        );
        for (y, row) in self.0.iter().enumerate() {
            let mut x = 0;
            for run in row.chunk_by(PartialEq::eq) {
                let ([red, green, blue, alpha], width) = (run[0], run.len());
                if alpha != 0 {
                    let fill = format!("#{red:02x}{green:02x}{blue:02x}");
                    svg += &format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"1\" fill=\"{fill}\"/>\n");
                }
                x += width;
            }
        }
        svg + "</svg>\n"
    }

    /// RGBA, at `size` pixels a side.
    pub fn pixels(&self, size: usize) -> Vec<u8> {
        (0..size * size).flat_map(|index| self.0[index / size * SIDE / size][index % size * SIDE / size]).collect()
    }

    pub fn png(&self, size: usize) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, size as u32, size as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.pixels(size))?;
        Ok(png)
    }

    /// For macOS: one PNG of 512 pixels. Each length counts its own header.
    pub fn icns(&self) -> Result<Vec<u8>> {
        let chunk = |kind: &[u8], body: &[u8]| [kind, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
        Ok(chunk(b"icns", &chunk(b"ic09", &self.png(512)?)))
    }
}
