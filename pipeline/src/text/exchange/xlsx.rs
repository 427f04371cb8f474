//! Reads a workbook: every visible sheet that has a header.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::table::{self, Columns};
use super::{Entry, Line, MOST_BYTES, MOST_COLUMNS, MOST_ROWS, Value, note_on, too_large};
use crate::diagnostic::quoted;
use crate::edit::Refusal;
use crate::project::Project;
use crate::syntax::csv::ROWS_SEARCHED;

const MOST_UNPACKED_BYTES: u64 = 128 << 20;
const MOST_SHEETS: usize = 256;

/// The cells that hold something, by row and column.
type Grid = BTreeMap<usize, BTreeMap<usize, Value>>;

pub(super) fn read(project: &Project, bytes: &[u8], notes: &mut Vec<String>) -> Result<Vec<Entry>, Refusal> {
    check_unpacked_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets: Vec<_> =
        book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect();
    if sheets.len() > MOST_SHEETS {
        return Err(too_large(format!("{MOST_SHEETS} sheets")));
    }
    let (mut entries, mut unread, mut budget) = (Vec::new(), Vec::new(), Budget::default());
    for sheet in &sheets {
        let is_visible = sheet.visible == SheetVisible::Visible;
        let grid = if is_visible { read_grid(&mut book, &sheet.name, &mut budget)? } else { Grid::new() };
        let line = |row: usize| Line { number: row + 1, sheet: (sheets.len() > 1).then(|| sheet.name.as_str().into()) };
        match read_table(project, &grid, line, notes)? {
            Some(found) => entries.extend(found),
            None => unread.push((quoted(&sheet.name), is_visible && grid.is_empty())),
        }
    }
    if unread.len() == sheets.len() {
        return Err(table::no_header(project));
    }
    let unread: Vec<String> = unread.into_iter().filter(|(_, is_empty)| !is_empty).map(|(name, _)| name).collect();
    notes.extend(note_on("Sheets left out, as they are hidden or have no header", &unread));
    Ok(entries)
}

fn damaged(cause: impl ToString) -> Refusal {
    Refusal(format!("this is no .xlsx workbook, or a damaged one ({}): save it again", quoted(&cause.to_string())))
}

/// By unpacking it, since the sizes that an archive states may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Refusal> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = match part.size() {
            stated if stated > left => stated,
            _ => io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?,
        };
        left = left.checked_sub(size).ok_or_else(|| too_large(format!("{} MB unpacked", MOST_UNPACKED_BYTES >> 20)))?;
    }
    Ok(())
}

/// What all sheets have taken so far. A workbook stores a text once, however many cells show it.
#[derive(Default)]
struct Budget {
    bytes: usize,
    rows: usize,
}

/// Cell by cell, since a whole range takes memory for every empty cell between its corners.
fn read_grid(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, budget: &mut Budget) -> Result<Grid, Refusal> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut grid = Grid::new();
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let Some(value) = value_of(cell.value, cell.formula.is_some()) else { continue };
        let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
        budget.bytes += value.text().len() + 8;
        budget.rows += usize::from(!grid.contains_key(&row));
        if budget.bytes > 2 * MOST_BYTES {
            return Err(too_large(format!("{} MB of text", MOST_BYTES >> 19)));
        } else if budget.rows > MOST_ROWS + ROWS_SEARCHED {
            return Err(too_large(format!("{MOST_ROWS} rows")));
        } else if column >= MOST_COLUMNS {
            return Err(too_large(format!("{MOST_COLUMNS} columns")));
        }
        grid.entry(row).or_default().insert(column, value);
    }
    Ok(grid)
}

/// What was typed cannot be told from a date or a fraction: `1/2` and `50%` are both stored as numbers.
fn value_of(data: DataRef, is_formula: bool) -> Option<Value> {
    let lost = |what: &str| Value::Lost(format!("{what}: format the cell as text, and type it again"));
    let value = match data {
        DataRef::Empty if is_formula => lost("a formula with no value"),
        DataRef::Empty => return None,
        DataRef::String(text) => Value::Text(text),
        DataRef::SharedString(text) => Value::Text(text.to_owned()),
        DataRef::Int(number) => Value::Text(number.to_string()),
        DataRef::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => Value::Text(number.to_string()),
        DataRef::Float(number) => lost(&format!("the number {number}, whose spelling is lost")),
        DataRef::Bool(truth) => Value::Text(truth.to_string().to_uppercase()),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => lost("a date or a time"),
        DataRef::Error(error) => lost(&format!("the spreadsheet's error {}", quoted(&error.to_string()))),
    };
    Some(value).filter(|value| !matches!(value, Value::Text(text) if text.trim().is_empty()))
}

fn read_table(
    project: &Project,
    grid: &Grid,
    line: impl Fn(usize) -> Line,
    notes: &mut Vec<String>,
) -> Result<Option<Vec<Entry>>, Refusal> {
    let width = grid.values().filter_map(|row| row.keys().next_back()).max().map_or(0, |last| last + 1);
    let texts =
        |row: usize| (0..width).map(|column| grid[&row].get(&column).map_or("", Value::text)).collect::<Vec<_>>();
    let Some(&header) = grid.keys().take(ROWS_SEARCHED).find(|&&row| table::is_header(project, &texts(row))) else {
        return Ok(None);
    };
    let rows = || grid.range(header + 1..);
    let has_text = |column| rows().any(|(_, cells)| cells.contains_key(&column));
    let columns = Columns::new(project, &line(header), &texts(header), has_text, notes)?;
    let entry = |(&row, cells): (&usize, &BTreeMap<usize, Value>)| {
        columns.entry(line(row), |column| cells.get(&column).cloned().unwrap_or(Value::Text(String::new())))
    };
    Ok(Some(rows().filter_map(entry).collect()))
}
