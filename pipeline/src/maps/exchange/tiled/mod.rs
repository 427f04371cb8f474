//! Reads Tiled's maps. Layers are laid over one another, and each tile becomes what its name or place suggests.

mod element;
mod layer;
mod meaning;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use element::Element;
use layer::{Spot, TILE_BITS};
use meaning::Meaning;

use super::{Imported, cells, explain_marks, floor_text, noun, read_text, refuse};
use crate::contract::{FLOOR_HEIGHT, FLOOR_WIDTH, Terrain};
use crate::diagnostic::quoted;
use crate::edit::Refusal;
use crate::maps::catalog::Catalog;
use crate::maps::{Cell, CellMap, symbol, walls};
use crate::source::SourceFile;

const MOST_LAYERS: usize = 64;
const MOST_TILESETS: usize = 64;
/// In one layer.
const MOST_OBJECTS: usize = 4000;

pub(super) fn is_tiled(file: &SourceFile) -> bool {
    let (name, text) = (file.path().to_ascii_lowercase(), file.text()[file.start()..].trim_start());
    [".tmx", ".tmj"].iter().any(|ending| name.ends_with(ending))
        || ["<?xml", "<map"].iter().any(|start| text.starts_with(start))
        || text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn read(
    catalog: &Catalog,
    file: &Arc<SourceFile>,
    companion: &dyn Fn(&str) -> Option<Vec<u8>>,
) -> Result<Imported, Refusal> {
    let map = Element::read(file)?;
    if map.tag != "map" {
        return Err(refuse(map.line, "this is not a map: choose the .tmx or .tmj that Tiled saved"));
    }
    if !["", "orthogonal"].contains(&map.get("orientation")) {
        let cause = format!("the map is {}, and a floor has square cells", quoted(map.get("orientation")));
        return Err(refuse(map.line, cause + ": make it orthogonal"));
    }
    let mut stack = Stack { catalog, map: &map, drawing: Drawing::default(), known: BTreeMap::new(), layers: 0 };
    if let Some(first_over) = map.all("tileset").nth(MOST_TILESETS) {
        return Err(refuse(first_over.line, format!("a map may have {MOST_TILESETS} tilesets: remove some")));
    }
    for tileset in map.all("tileset") {
        stack.learn(tileset, companion)?;
    }
    stack.lay_group(&map)?;
    stack.drawing.finish(catalog, &map)
}

struct Stack<'a> {
    catalog: &'a Catalog,
    map: &'a Element,
    /// The tiles whose tilesets say what they are.
    known: BTreeMap<u32, Meaning>,
    layers: usize,
    drawing: Drawing,
}

#[derive(Default)]
struct Drawing {
    symbols: BTreeMap<Spot, char>,
    /// By place and verb, so that an upper layer's monster replaces a lower one's.
    things: BTreeMap<(Spot, &'static str), String>,
    notes: Vec<String>,
}

impl Stack<'_> {
    fn learn(&mut self, tileset: &Element, companion: &dyn Fn(&str) -> Option<Vec<u8>>) -> Result<(), Refusal> {
        let (first, source) = (tileset.number::<u32>("firstgid")?, tileset.get("source"));
        let outside = (!source.is_empty()).then(|| {
            let bytes = companion(source).ok_or_else(|| Refusal("it is not there".to_owned()))?;
            Element::read(&read_text(source, &bytes)?)
        });
        let tileset = match &outside {
            Some(Ok(outside)) => outside,
            Some(Err(cause)) => {
                self.drawing.notes.push(format!("the tileset {} was not read ({cause})", quoted(source)));
                return Ok(());
            }
            None => tileset,
        };
        for tile in tileset.all("tile") {
            let number = first.saturating_add(tile.number("id")?);
            self.known.extend(Meaning::of(self.catalog, tile).map(|meaning| (number, meaning)));
        }
        Ok(())
    }

    fn lay_group(&mut self, group: &Element) -> Result<(), Refusal> {
        let kinds = ["layer", "objectgroup", "group", "imagelayer"];
        for layer in group.children.iter().filter(|child| kinds.contains(&child.tag.as_str())) {
            self.layers += 1;
            if self.layers > MOST_LAYERS {
                return Err(refuse(layer.line, format!("a map may have {MOST_LAYERS} layers: merge some")));
            }
            if let Some(first_over) = layer.all("object").nth(MOST_OBJECTS) {
                return Err(refuse(first_over.line, format!("a layer may have {MOST_OBJECTS} objects: remove some")));
            }
            let left_out = |why: &str| format!("the layer {} is {why}, and was left out", quoted(layer.get("name")));
            match layer.tag.as_str() {
                _ if ["0", "false"].contains(&layer.get("visible")) => self.drawing.notes.push(left_out("hidden")),
                "layer" => self.lay_tiles(layer)?,
                "objectgroup" => layer.all("object").try_for_each(|object| self.lay_object(object))?,
                "group" => self.lay_group(layer)?,
                _ => self.drawing.notes.push(left_out("a picture")),
            }
        }
        Ok(())
    }

    fn lay_tiles(&mut self, layer: &Element) -> Result<(), Refusal> {
        let tiles = layer::tiles(layer)?;
        let covered: BTreeSet<Spot> = tiles.iter().map(|&(spot, _)| spot).collect();
        let is_edge = |&&(x, y): &&Spot| {
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().any(|side| !covered.contains(side))
        };
        let mut spots: BTreeMap<u32, Vec<Spot>> = BTreeMap::new();
        tiles.iter().for_each(|&(spot, tile)| spots.entry(tile).or_default().push(spot));
        let (name, is_lowest) = (layer.get("name"), self.drawing.symbols.is_empty());
        // Tiles that went the same way for the same reason share a note.
        let mut fates: BTreeMap<String, (Vec<String>, usize)> = BTreeMap::new();
        let named = Meaning::of_name(name);
        for (tile, spots) in spots {
            let (meaning, reason) = match (self.known.get(&tile), named.clone()) {
                (Some(known), _) => (Some(known.clone()), "as the tileset says"),
                (None, Some(named)) => (Some(named), "by the layer's name"),
                _ if !is_lowest => (None, "having no class"),
                _ if spots.iter().any(|spot| is_edge(&spot)) => {
                    (Some(Meaning::Symbol(symbol::WALL_ACROSS)), "a guess from lying on the edge")
                }
                _ => (Some(Meaning::Symbol(symbol::FLOOR)), "a guess from lying inside"),
            };
            let fate = meaning.as_ref().map_or("left out".to_owned(), Meaning::noun);
            let (numbers, count) = fates.entry(format!("{fate}, {reason}")).or_default();
            numbers.push(tile.to_string());
            *count += spots.len();
            meaning.iter().for_each(|meaning| spots.iter().for_each(|&spot| self.drawing.put(spot, meaning)));
        }
        self.drawing.notes.extend(fates.into_iter().map(|(fate, (numbers, count))| {
            let tiles = if numbers.len() == 1 { "tile" } else { "tiles" };
            format!("{tiles} {} of the layer {}, on {}: {fate}", numbers.join(", "), quoted(name), cells(count))
        }));
        Ok(())
    }

    fn lay_object(&mut self, object: &Element) -> Result<(), Refusal> {
        let tile = object.number::<u32>("gid")? & TILE_BITS;
        // A tile object hangs from its bottom left corner, and any other from its top left.
        let middle = |start: &str, length: &str, way: f64, tile_length: &str| -> Result<i64, Refusal> {
            let pixel = object.number::<f64>(start)? + way * object.number::<f64>(length)? / 2.0;
            Ok(i64::from((pixel / self.map.number::<f64>(tile_length)?.max(1.0)).floor() as i32))
        };
        let down = if tile == 0 { 1.0 } else { -1.0 };
        let spot = (middle("x", "width", 1.0, "tilewidth")?, middle("y", "height", down, "tileheight")?);
        let meaning = Meaning::of(self.catalog, object).or_else(|| self.known.get(&tile).cloned());
        let name = ["name", "class", "type", "id"].into_iter().map(|it| object.get(it)).find(|it| !it.is_empty());
        let fate = meaning.as_ref().map_or("left out, as its name means nothing here".to_owned(), Meaning::noun);
        self.drawing.notes.push(format!("the object {}: {fate}", quoted(name.unwrap_or_default())));
        meaning.iter().for_each(|meaning| self.drawing.put(spot, meaning));
        Ok(())
    }
}

impl Drawing {
    fn put(&mut self, spot: Spot, meaning: &Meaning) {
        match meaning {
            Meaning::Symbol(symbol) => drop(self.symbols.insert(spot, *symbol)),
            Meaning::Thing(verb, id) => {
                self.symbols.entry(spot).or_insert(symbol::FLOOR);
                self.things.insert((spot, verb), id.clone());
            }
        }
    }

    fn finish(mut self, catalog: &Catalog, map: &Element) -> Result<Imported, Refusal> {
        self.symbols.retain(|_, symbol| *symbol != symbol::ROCK);
        let (left, top) = self.origin(map)?;
        if (left, top) != (0, 0) {
            self.notes.push(format!("the tile at {left},{top} became the cell 0,0, so that the map fits"));
        }
        let cell_of = |(x, y): Spot| Cell::new((x - left) as i32, (y - top) as i32);
        let spot_of = |cell: Cell| (i64::from(cell.x()) + left, i64::from(cell.y()) + top);
        let drawn = CellMap::from_fn(|cell| self.symbols.get(&spot_of(cell)).copied().unwrap_or(symbol::ROCK));
        let terrain = CellMap::from_fn(|cell| symbol::terrain(drawn[cell]).unwrap_or(Terrain::Floor));
        let mut symbols = CellMap::from_fn(|cell| match terrain[cell] {
            Terrain::Wall => walls::symbol_at(&terrain, cell),
            _ => drawn[cell],
        });
        let mut directives = explain_marks(catalog, &mut symbols, &mut self.notes);
        for ((spot, verb), id) in self.things {
            match cell_of(spot)
                .filter(|&cell| terrain[cell].is_walkable() || (verb, terrain[cell]) == ("mon", Terrain::Pool))
            {
                Some(cell) => directives.push(format!("@{verb} {cell} {id}")),
                None => self
                    .notes
                    .push(format!("`{id}` at {},{} has no floor to stand on, and was left out", spot.0, spot.1)),
            }
        }
        Ok(Imported { text: floor_text(&symbols, &directives), notes: self.notes })
    }

    /// The spot of the cell 0,0. Tiles stay where they are if they can.
    fn origin(&self, map: &Element) -> Result<Spot, Refusal> {
        let extent =
            |along: fn(&Spot) -> i64| self.symbols.keys().map(along).min().zip(self.symbols.keys().map(along).max());
        let Some(((left, right), (top, bottom))) = extent(|spot| spot.0).zip(extent(|spot| spot.1)) else {
            return Err(refuse(map.line, "the map has no tile to read: paint some on a layer that shows"));
        };
        let (width, height) = (right - left + 1, bottom - top + 1);
        if width > FLOOR_WIDTH as i64 || height > FLOOR_HEIGHT as i64 {
            let cause = format!("the map is {width}x{height}, and a floor is at most {FLOOR_WIDTH}x{FLOOR_HEIGHT}");
            return Err(refuse(map.line, cause + ": crop it in Tiled, with Map > Resize Map"));
        }
        let start = |first: i64, last: i64, most: usize| 0.clamp(last + 1 - most as i64, first);
        Ok((start(left, right, FLOOR_WIDTH), start(top, bottom, FLOOR_HEIGHT)))
    }
}
