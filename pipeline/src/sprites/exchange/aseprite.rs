//! Reads an Aseprite file: https://github.com/aseprite/aseprite/blob/main/docs/ase-file-specs.md
//!
//! The crate only splits it into chunks. Its own drawing drops palette indices, and panics on a damaged cel.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::image::Image;
use aseprite_loader::binary::palette::create_palette;
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};
use aseprite_loader::loader::decompress;

use super::ExchangeError;
use super::sheet::{Ink, MOST_PIXELS, Page, Sheet, check_size, note_once};
use crate::diagnostic::quoted;
use crate::sprites::MOST_ANIMATIONS;

/// The crate's own constant has the wrong value.
const REFERENCE_LAYER: u16 = 64;
const LAYERS_HAVE_OPACITY: u32 = 1;
/// In all cels, which may lie outside the canvas or cover each other.
const MOST_CEL_PIXELS: usize = 8 * MOST_PIXELS;
/// What a cel counts as at least, since even an empty one takes time.
const LEAST_CEL_PIXELS: usize = 256;
const MOST_LAYERS: usize = 1000;

pub(super) fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Sheet, ExchangeError> {
    let file = parse_raw_file(bytes).map_err(|_| damaged("a part is cut short or unknown"))?;
    let (width, height) = (usize::from(file.header.width), usize::from(file.header.height));
    check_size(width, height, file.frames.len(), MOST_PIXELS)?;
    let chunks = || file.frames.iter().flat_map(|frame| &frame.chunks);
    let layers = chunks().filter_map(|chunk| if let Chunk::Layer(layer) = chunk { Some(layer) } else { None });
    if layers.clone().count() > MOST_LAYERS || file.frames.iter().any(|frame| frame.cels().count() > MOST_LAYERS) {
        let message = format!("the file has more than {MOST_LAYERS} layers, which is the most");
        return Err(ExchangeError::new(message, "flatten it, or export a PNG"));
    }
    let mut painter = Painter { file: &file, layers: shown(layers), palette: palette(&file)?, cel_pixels: 0, notes };
    let pages = (0..file.frames.len()).map(|frame| painter.page(frame)).collect::<Result<Vec<_>, _>>()?;
    let tags = chunks().flat_map(|chunk| if let Chunk::Tags(chunk) = chunk { chunk.tags.as_slice() } else { &[] });
    // One more than a sprite can take is enough to be refused.
    let tags = tags.take(MOST_ANIMATIONS + 1).map(|tag| (tag.name.to_owned(), played(tag, pages.len()))).collect();
    let has_background = painter.layers.iter().flatten().any(|layer| layer.flags.contains(LayerFlags::BACKGROUND));
    let first_inks = (0..4).take(painter.palette.len()).map(|index| painter.indexed(index, has_background)).collect();
    Ok(Sheet { width, height, pages, tags, first_inks, ..Sheet::default() })
}

fn damaged(cause: &str) -> ExchangeError {
    ExchangeError::damaged("Aseprite", cause)
}

/// All 256 colours of an indexed file; none of any other.
fn palette(file: &RawFile) -> Result<Vec<[u8; 4]>, ExchangeError> {
    if file.header.color_depth != ColorDepth::Indexed {
        return Ok(Vec::new());
    }
    let palette = create_palette(&file.header, &file.frames).map_err(|_| damaged("it has no palette"))?;
    Ok(palette.colors.iter().map(|colour| [colour.red, colour.green, colour.blue, colour.alpha]).collect())
}

/// Each layer, or `None` if it or a group around it is hidden, or it is only there to be traced.
fn shown<'a>(layers: impl Iterator<Item = &'a LayerChunk<'a>>) -> Vec<Option<&'a LayerChunk<'a>>> {
    let mut hidden_level: Option<u16> = None;
    let if_shown = |layer: &'a LayerChunk| {
        let is_hidden = !layer.flags.contains(LayerFlags::VISIBLE) || layer.flags.bits() & REFERENCE_LAYER != 0;
        hidden_level =
            hidden_level.filter(|&level| level < layer.child_level).or(is_hidden.then_some(layer.child_level));
        hidden_level.is_none().then_some(layer)
    };
    layers.map(if_shown).collect()
}

/// The frames of one loop of a tag.
fn played(tag: &Tag, frame_count: usize) -> Vec<usize> {
    let mut frames: Vec<usize> = tag.frames.clone().map(usize::from).take_while(|&frame| frame < frame_count).collect();
    if matches!(tag.animation_direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
        frames.reverse();
    }
    if matches!(tag.animation_direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse) {
        frames.extend(frames.clone().into_iter().skip(1).rev().skip(1));
    }
    frames
}

struct Painter<'a> {
    file: &'a RawFile<'a>,
    layers: Vec<Option<&'a LayerChunk<'a>>>,
    palette: Vec<[u8; 4]>,
    cel_pixels: usize,
    notes: &'a mut Vec<String>,
}

impl<'a> Painter<'a> {
    fn page(&mut self, frame: usize) -> Result<Page, ExchangeError> {
        let (header, frame) = (&self.file.header, &self.file.frames[frame]);
        let mut inks = vec![Ink::CLEAR; usize::from(header.width) * usize::from(header.height)];
        let mut cels: Vec<&CelChunk> = frame.cels().collect();
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        for cel in cels {
            match self.layers.get(usize::from(cel.layer_index)).copied().flatten() {
                Some(layer) => self.paint(cel, layer, &mut inks)?,
                None => note_once(self.notes, "Hidden layers and reference layers were left out."),
            }
        }
        Ok(Page::lasting(inks, frame.duration.into(), self.notes))
    }

    fn paint(&mut self, cel: &'a CelChunk, layer: &LayerChunk, inks: &mut [Ink]) -> Result<(), ExchangeError> {
        let header = &self.file.header;
        let source = match cel.content {
            CelContent::LinkedCel { frame_position } => (self.file.frames.get(usize::from(frame_position)))
                .and_then(|frame| frame.cels().find(|other| other.layer_index == cel.layer_index))
                .ok_or_else(|| damaged("a cel is linked to nothing"))?,
            _ => cel,
        };
        let image = match &source.content {
            CelContent::Image(image) => image,
            CelContent::CompressedTilemap { .. } => {
                let message = format!("the layer {} is a tilemap, which Cartwright does not read", quoted(layer.name));
                return Err(ExchangeError::new(message, "convert it to a plain layer, or export a PNG"));
            }
            _ => return Err(damaged("a cel is of an unknown kind")),
        };
        if layer.blend_mode != BlendMode::Normal {
            note_once(self.notes, &format!("The layer {} was drawn without its blend mode.", quoted(layer.name)));
        }
        let layer_opacity = if header.flags & LAYERS_HAVE_OPACITY == 0 { 255 } else { layer.opacity };
        let opacity = u32::from(layer_opacity) * u32::from(source.opacity) / 255;
        let is_background = layer.flags.contains(LayerFlags::BACKGROUND);
        let (width, height, image_width) = (i64::from(header.width), i64::from(header.height), i64::from(image.width));
        for (place, ink) in (0..).zip(self.inks(image, is_background)?) {
            let (x, y) = (i64::from(source.x) + place % image_width, i64::from(source.y) + place / image_width);
            if (0..width).contains(&x) && (0..height).contains(&y) {
                let below = &mut inks[(y * width + x) as usize];
                *below = over(ink, opacity, *below);
            }
        }
        Ok(())
    }

    fn inks(&mut self, image: &Image, is_background: bool) -> Result<Vec<Ink>, ExchangeError> {
        let header = &self.file.header;
        let depth = header.color_depth.pixel_size().ok_or_else(|| damaged("its colour mode is unknown"))?;
        let (width, height) = (usize::from(image.width), usize::from(image.height));
        check_size(width.max(1), height.max(1), 1, MOST_PIXELS)?;
        self.cel_pixels += LEAST_CEL_PIXELS.max(width * height);
        if self.cel_pixels > MOST_CEL_PIXELS {
            return Err(ExchangeError::new("the file's layers hold too many pixels", "flatten it, or export a PNG"));
        }
        let mut data = vec![0; width * height * depth];
        if image.compressed {
            decompress(image.data, &mut data).map_err(|_| damaged("a cel cannot be unpacked"))?;
        } else {
            data = image.data.get(..data.len()).ok_or_else(|| damaged("a cel is cut short"))?.to_vec();
        }
        let ink = |samples: &[u8]| match *samples {
            [index] => self.indexed(index, is_background),
            [grey, alpha] => Ink::direct([grey, grey, grey, alpha]),
            _ => Ink::direct(samples.try_into().unwrap_or_default()),
        };
        Ok(data.chunks(depth).map(ink).collect())
    }

    /// On the background, the transparent index is a colour like any other.
    fn indexed(&self, index: u8, is_background: bool) -> Ink {
        let [red, green, blue, alpha] = self.palette[usize::from(index)];
        Ink::indexed(index, [red, green, blue, if is_background { 255 } else { alpha }])
    }
}

fn over(top: Ink, opacity: u32, below: Ink) -> Ink {
    let top_share = u32::from(top.rgba[3]) * opacity / 255;
    let below_share = u32::from(below.rgba[3]) * (255 - top_share) / 255;
    let alpha = top_share + below_share;
    let mix = |channel: usize| {
        ((u32::from(top.rgba[channel]) * top_share + u32::from(below.rgba[channel]) * below_share) / alpha) as u8
    };
    match top_share {
        0 => below,
        _ => Ink { index: top.index.filter(|_| below_share == 0), rgba: [mix(0), mix(1), mix(2), alpha as u8] },
    }
}
