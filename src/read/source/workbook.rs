//! Excel workbooks: each sheet is a table, and each cell the text that it shows.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use bytes::Bytes;
use calamine::{DataRef, Dimensions, NumberFormat, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use ssfmt::{DateSystem, FormatOptions};

use super::archive;
use super::grid::{self, Grid, HEADER_WITHIN};
use super::input::{COMPOUND, Input, Opening, ZIP};
use super::records::{Contents, Kept, List, Shape};
use crate::read::error::Fault;
use crate::read::limits;
use crate::read::path::FieldPath;
use crate::run::Place;

/// How the name of a workbook's first member can start.
const MEMBERS: [&[u8]; 4] = [b"[Content_Types]", b"_rels/", b"xl/", b"docProps/"];
/// Excel shows these two formats in the order of whoever opens the file, so they are read in an order that all share.
const LOCAL_DATES: [(u32, &str); 2] = [(14, "yyyy-mm-dd"), (22, "yyyy-mm-dd hh:mm")];

/// The cells that hold something, by row and column.
type Cells = BTreeMap<u32, BTreeMap<u32, String>>;

pub fn claims(input: &Input) -> bool {
    let first_name = input.buffer.get(30..).unwrap_or_default();
    let is_one = MEMBERS.iter().any(|name| first_name.starts_with(name)) || input.extension.starts_with("xls");
    input.buffer.starts_with(COMPOUND) || (input.buffer.starts_with(ZIP) && is_one)
}

pub fn open(mut input: Input, opening: &Opening) -> Result<Contents, Fault> {
    if input.buffer.starts_with(COMPOUND) {
        return Err(Fault::broken(
            "this workbook is in the old .xls format, or has a password; save it as plain .xlsx",
        ));
    }
    input.fill_all()?;
    let bytes = Bytes::from(input.buffer);
    check_size(bytes.clone())?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let (mut lists, mut room) = (Vec::new(), Room(limits::UNPACKED_DOCUMENT));
    for name in Vec::from_iter(sheets.map(|sheet| sheet.name.clone())) {
        let mut cells = cells(&mut book, &name, &mut room)?;
        book.merge_cells_by_sheet_name(&name)
            .map_err(damaged)?
            .iter()
            .try_for_each(|area| fill_down(&mut cells, area, &mut room))?;
        lists.extend(table(&name, &cells, opening, &mut room)?);
    }
    Ok(Contents::held("workbook", Shape::Sheets, lists))
}

fn damaged(error: XlsxError) -> Fault {
    Fault::broken(format!("the workbook cannot be read ({error}); save it again as .xlsx"))
}

/// What the text of the cells may still come to. One shared string can stand in any number of them.
struct Room(u64);

impl Room {
    fn take(&mut self, text: &str) -> Result<(), Fault> {
        let left = self.0.checked_sub(text.len() as u64 + 32);
        self.0 =
            left.ok_or_else(|| Fault::broken(limits::exceeded("the text of one workbook", limits::UNPACKED_DOCUMENT)))?;
        Ok(())
    }
}

/// Unpacks every member to nowhere, since the sizes that an archive states may be false.
fn check_size(bytes: Bytes) -> Result<(), Fault> {
    let (mut zip, mut room) = (archive::zip(bytes)?, limits::UNPACKED_DOCUMENT);
    for at in 0..zip.len() {
        let member = zip.by_index(at).map_err(|error| damaged(error.into()))?;
        let left = room.checked_sub(member.size()).map(|_| io::copy(&mut member.take(room + 1), &mut io::sink()));
        let left = left.transpose().map_err(|error| damaged(error.into()))?.and_then(|size| room.checked_sub(size));
        room = left.ok_or_else(|| {
            Fault::broken(limits::exceeded("the unpacked size of one workbook", limits::UNPACKED_DOCUMENT))
        })?;
    }
    Ok(())
}

fn cells(book: &mut Xlsx<Cursor<Bytes>>, sheet: &str, room: &mut Room) -> Result<Cells, Fault> {
    let date_system = if book.has_1904_epoch() { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let (options, mut cells) = (FormatOptions { date_system, ..FormatOptions::default() }, Cells::new());
    let mut reader = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        if let Some(text) = shown(cell.get_value(), format, &options) {
            room.take(&text)?;
            let (row, column) = cell.get_position();
            cells.entry(row).or_default().insert(column, text);
        }
    }
    Ok(cells)
}

/// A plain number keeps the digits that its format rounds away, since a score must not cross its threshold by that.
fn shown(value: &DataRef, format: Option<&NumberFormat>, options: &FormatOptions) -> Option<String> {
    let local = LOCAL_DATES.iter().find(|(id, _)| format.is_some_and(|format| format.format_id == Some(*id)));
    let code = local.map(|(_, code)| *code).or(format.map(|format| format.format_code.as_str())).unwrap_or_default();
    let formatted = |number: f64, code| ssfmt::format(number, code, options).ok().map(|text| text.trim().to_owned());
    // Excel keeps 15 digits, and what follows them is the noise of binary fractions.
    let plain = |number: f64| format!("{number:.14e}").parse().unwrap_or(number).to_string();
    let number = match value {
        DataRef::Empty => return None,
        DataRef::Error(_) => return Some("#N/A".to_owned()),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => return Some(text.clone()),
        DataRef::SharedString(text) => return Some((*text).to_owned()),
        DataRef::Bool(truth) => return Some(truth.to_string()),
        DataRef::DateTime(date) => {
            // The names of months are to be had in English only.
            let is_foreign = code.contains("[$-") && code.contains("mmm") && !code.contains("09]");
            let code = if is_foreign { LOCAL_DATES[0].1 } else { code };
            return formatted(date.as_f64(), code).or_else(|| formatted(date.as_f64(), LOCAL_DATES[1].1));
        }
        DataRef::Int(number) => *number as f64,
        DataRef::Float(number) => *number,
    };
    let says_more = code.contains(['$', '€', '£', '¥', '"']) || code.starts_with("00");
    match code.contains('%') {
        true => Some(plain(number * 100.0) + "%"),
        false => formatted(number, code).filter(|_| says_more).or_else(|| Some(plain(number))),
    }
}

/// A cell that is merged down its column stands in each of those rows.
fn fill_down(cells: &mut Cells, &Dimensions { start, end }: &Dimensions, room: &mut Room) -> Result<(), Fault> {
    let text =
        cells.get(&start.0).and_then(|row| row.get(&start.1)).filter(|_| start.1 == end.1 && start.0 < end.0).cloned();
    let Some(text) = text else { return Ok(()) };
    for (_, row) in cells.range_mut(start.0 + 1..=end.0) {
        room.take(&text)?;
        row.entry(start.1).or_insert_with(|| text.clone());
    }
    Ok(())
}

fn table(sheet: &str, cells: &Cells, opening: &Opening, room: &mut Room) -> Result<Option<List>, Fault> {
    // Only the columns in use, or one stray cell far to the right would widen every row.
    let columns = std::collections::BTreeSet::from_iter(cells.values().flat_map(BTreeMap::keys));
    let texts =
        |row: &BTreeMap<u32, String>| Vec::from_iter(columns.iter().map(|at| row.get(at).cloned().unwrap_or_default()));
    let rank = |(at, row): &(&u32, &BTreeMap<u32, String>)| grid::rank(&texts(row), **at as usize, opening.hints);
    let Some((&top, header)) = cells.iter().take(HEADER_WITHIN).max_by_key(rank) else { return Ok(None) };
    // A heading over repeated columns, such as a model's name, becomes part of theirs.
    let above = top.checked_sub(1).and_then(|row| cells.get(&row)).filter(|row| row.len() > 1);
    let mut names = header.clone();
    for (column, name) in &mut names {
        let is_repeated = above.is_some() && header.values().filter(|other| *other == name).nth(1).is_some();
        if let Some((_, heading)) = above.and_then(|row| row.range(..=column).next_back()).filter(|_| is_repeated) {
            *name = format!("{heading} {name}");
        }
    }
    let (grid, mut records) = (Grid::new(texts(&names), false), Kept::default());
    for (&at, row) in cells.range(top..).skip(1) {
        let row = texts(row);
        if !grid.is_idle(&row) {
            let record = grid.object(&row);
            room.take(&record)?;
            records.0.push((Place::Member(format!("sheet {sheet}, row {}", u64::from(at) + 1).into()), Ok(record)));
        }
    }
    Ok((!records.0.is_empty()).then(|| List::of_rows(FieldPath::default().join(sheet), records)))
}
