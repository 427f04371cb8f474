//! Places resources in their banks, and writes the directory that finds them.

use std::collections::BTreeMap;

use super::Resource;
use crate::contract::{PADDING, Table};
use crate::diagnostic::{Code, Diagnostic, Fix, Report};
use crate::project::Project;
use crate::settings::{BankPlan, Pool};

const POINTERS_PER_PAGE: usize = 256;
const TABLE_ENTRY_BYTES: usize = 4;

/// One table of the directory.
pub(super) struct Input<'a> {
    pub table: Table,
    pub pool: &'a str,
    pub resources: Vec<&'a Resource>,
}

pub(super) struct Linked {
    pub banks: BTreeMap<u8, Vec<u8>>,
    pub meters: Vec<Meter>,
}

/// How full the banks of one kind of content are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meter {
    /// Its name under `[banks]`, or that of a pattern table.
    pub name: String,
    /// None, for a pattern table.
    pub banks: Vec<u8>,
    /// With what other kinds have put in those banks, and with whatever did not fit.
    pub used_bytes: usize,
    /// The few things that take the most room, with their sizes.
    pub largest: Vec<(String, usize)>,
    capacity_bytes: usize,
}

impl Meter {
    pub fn capacity_bytes(&self) -> usize {
        self.capacity_bytes
    }

    pub(crate) fn of_table(name: String, used_bytes: usize, capacity_bytes: usize, sizes: Vec<(&str, usize)>) -> Self {
        Self { name, banks: Vec::new(), used_bytes, largest: largest_of(sizes), capacity_bytes }
    }
}

/// An address and a bank.
type FarPointer = [u8; 3];

/// The banks as they fill.
struct Shelves<'p> {
    plan: &'p BankPlan,
    /// By number. Those not in use are empty.
    banks: Vec<Vec<u8>>,
    /// For each pool, the bytes that found no room.
    left_over: BTreeMap<String, usize>,
}

impl Shelves<'_> {
    /// Gives each the first bank with room.
    fn place<'a>(&mut self, pool: &Pool, resources: impl Iterator<Item = &'a [u8]> + Clone) -> Vec<FarPointer> {
        let left_over = self.left_over.entry(pool.name.clone()).or_default();
        let (smallest, mut open) = (resources.clone().map(<[u8]>::len).min().unwrap_or(0), pool.banks.as_slice());
        let place = |bytes: &[u8]| {
            let has_room =
                |number: u8, length: usize| self.banks[usize::from(number)].len() + length <= self.plan.bank_bytes;
            // Looking at full banks again would make the time grow with the square of the content.
            open = &open[open.iter().take_while(|&&number| !has_room(number, smallest)).count()..];
            let Some(&number) = open.iter().find(|&&number| has_room(number, bytes.len())) else {
                *left_over += bytes.len();
                return FarPointer::default();
            };
            let bank = &mut self.banks[usize::from(number)];
            let [low, high] = self.plan.address.wrapping_add(bank.len() as u16).to_le_bytes();
            bank.extend_from_slice(bytes);
            [low, high, number]
        };
        resources.map(place).collect()
    }

    fn used(&self, bank: u8) -> usize {
        self.banks[usize::from(bank)].len()
    }
}

/// An input whose pool is not in the plan is left out.
pub(super) fn link(project: &Project, plan: &BankPlan, inputs: &[Input], found: &mut Vec<Diagnostic>) -> Linked {
    let pools = &plan.pools;
    if pools.is_empty() {
        return Linked { banks: BTreeMap::new(), meters: Vec::new() };
    }
    let pooled = || inputs.iter().filter_map(|input| Some((input, pools.iter().find(|pool| pool.name == input.pool)?)));
    let mut shelves = Shelves { plan, banks: vec![Vec::new(); 256], left_over: BTreeMap::new() };
    let mut directory = vec![0; Table::COUNT * TABLE_ENTRY_BYTES];
    // Content may share the directory's bank, and goes after it.
    let pages: usize = pooled().map(|(input, _)| input.resources.len().div_ceil(POINTERS_PER_PAGE)).sum();
    shelves.banks[usize::from(plan.directory_bank)].resize(directory.len() + pages * size_of::<FarPointer>(), 0);
    for (input, pool) in pooled() {
        let pointers = shelves.place(pool, input.resources.iter().map(|resource| &resource.bytes[..]));
        let page_list = plan.address.wrapping_add(directory.len() as u16);
        let entry = [(pointers.len() as u16).to_le_bytes(), page_list.to_le_bytes()];
        directory[input.table.number() * TABLE_ENTRY_BYTES..][..TABLE_ENTRY_BYTES]
            .copy_from_slice(entry.as_flattened());
        directory
            .extend(shelves.place(pool, pointers.chunks(POINTERS_PER_PAGE).map(<[_]>::as_flattened)).as_flattened());
    }
    let mut meters = Vec::new();
    let mut reported = Vec::new();
    for pool in pools {
        // Those under [output] are one setting, with one remedy.
        let is_fellow = |name: &str| {
            let is_shared =
                |name: &str| project.settings.output.is_some() && !project.settings.banks.contains_key(name);
            name == pool.name || (is_shared(name) && is_shared(&pool.name))
        };
        let resources = || {
            pooled().filter(|(input, _)| is_fellow(input.pool)).flat_map(|(input, _)| input.resources.iter().copied())
        };
        let left_over = shelves.left_over.iter().filter(|(name, _)| is_fellow(name)).map(|(_, bytes)| bytes).sum();
        let meter = Meter {
            name: pool.name.clone(),
            banks: pool.banks.clone(),
            used_bytes: pool.banks.iter().map(|&bank| shelves.used(bank)).sum::<usize>() + left_over,
            largest: largest(resources()),
            capacity_bytes: pool.banks.len() * plan.bank_bytes,
        };
        if left_over > 0 && !reported.iter().any(|name: &&str| is_fellow(name)) {
            reported.push(&pool.name);
            let report = &mut Report::new(&project.settings.file, found);
            match resources().find(|resource| resource.bytes.len() > plan.bank_bytes) {
                Some(oversized) => report_oversized(oversized, plan, pool, report),
                None => report_overflow(project, plan, pool, &meter, left_over, report),
            }
        }
        meters.push(meter);
    }
    shelves.banks[usize::from(plan.directory_bank)][..directory.len()].copy_from_slice(&directory);
    let mut banks: BTreeMap<_, _> = (0..=u8::MAX).zip(shelves.banks).filter(|(_, bank)| !bank.is_empty()).collect();
    banks.values_mut().for_each(|bank| bank.resize(plan.bank_bytes, PADDING));
    Linked { banks, meters }
}

/// Resources that follow each other under one label count as one thing.
fn largest<'a>(resources: impl Iterator<Item = &'a Resource>) -> Vec<(String, usize)> {
    let mut sizes: Vec<(&str, usize)> = Vec::new();
    for resource in resources {
        match sizes.last_mut() {
            Some((label, size)) if *label == resource.label => *size += resource.bytes.len(),
            _ => sizes.push((&resource.label, resource.bytes.len())),
        }
    }
    largest_of(sizes)
}

fn largest_of(sizes: Vec<(&str, usize)>) -> Vec<(String, usize)> {
    const SHOWN: usize = 3;
    let mut largest: Vec<(&str, usize)> = Vec::new();
    for (label, size) in sizes {
        largest.insert(largest.partition_point(|&(_, other)| other >= size), (label, size));
        largest.truncate(SHOWN);
    }
    largest.into_iter().map(|(label, size)| (label.to_owned(), size)).collect()
}

fn list(banks: &[u8]) -> String {
    banks.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")
}

fn report_oversized(Resource { label, bytes }: &Resource, plan: &BankPlan, pool: &Pool, report: &mut Report) {
    let (size, excess) = (bytes.len(), bytes.len() - plan.bank_bytes);
    let message = format!("`{label}` takes {size} bytes, {excess} more than the one bank that must hold it");
    report.add(Code::BankFull, pool.span, message, "shorten it, or split it in two");
}

fn report_overflow(
    project: &Project,
    plan: &BankPlan,
    pool: &Pool,
    meter: &Meter,
    left_over: usize,
    report: &mut Report,
) {
    let settings = &project.settings;
    let is_shared = project.settings.output.is_some() && !settings.banks.contains_key(&pool.name);
    let largest: Vec<String> = meter.largest.iter().map(|(label, size)| format!("`{label}` ({size} bytes)")).collect();
    let owner = if is_shared { "under [output]".to_owned() } else { format!("for `{}`", pool.name) };
    let full = match pool.banks.as_slice() {
        [] => format!("`{}` has no bank", pool.name),
        [only] => format!("bank {only}, {owner}, is full"),
        several => format!("banks {}, {owner}, are full", list(several)),
    };
    let message = format!("{full}: {left_over} bytes do not fit. The largest contents are {}", largest.join(", "));
    if project.settings.output.is_some() {
        // Which banks are free is the game's own affair.
        let list = if is_shared { "banks" } else { &pool.name };
        let hint = format!("add to `{list}` or raise `bank_size`, here and in the ld65 config, or remove some content");
        return report.add(Code::BankFull, pool.span, message, hint);
    }
    let is_free = |bank: &u8| plan.pools.iter().all(|pool| !pool.banks.contains(bank));
    let free = settings.possible_banks().into_iter().filter(is_free);
    let added: Vec<u8> = free.take(left_over.div_ceil(plan.bank_bytes)).collect();
    if added.is_empty() {
        let hint = "remove some content, or give it a bank that another kind does not fill";
        return report.add(Code::BankFull, pool.span, message, hint);
    }
    let more = [pool.banks.as_slice(), &added].concat();
    let hint =
        format!("write `{} = [{}]` under [banks] in cartwright.toml, or remove some content", pool.name, list(&more));
    report.add(Code::BankFull, pool.span, message, hint);
    let label = format!("Add bank{} {}", if added.len() > 1 { "s" } else { "" }, list(&added));
    report.offer(Fix::new(label, crate::settings::edit::set_banks(settings, &pool.name, &more)));
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::build::Reader;
    use crate::contract::{CONTENT_ADDRESS, DIRECTORY_BANK};
    use crate::testing::{project, seeded};

    /// Finds a table's resources as the cartridge does.
    fn follow(banks: &BTreeMap<u8, Vec<u8>>, table: Table) -> Vec<&[u8]> {
        let at = |[low, high, bank]: FarPointer, offset: usize| {
            &banks[&bank][usize::from(u16::from_le_bytes([low, high]) - CONTENT_ADDRESS) + offset..]
        };
        let mut entry = Reader(&banks[&DIRECTORY_BANK][table.number() * TABLE_ENTRY_BYTES..]);
        let (count, [low, high]) = (usize::from(entry.word()), entry.array());
        let page = |id: usize| Reader(at([low, high, DIRECTORY_BANK], 3 * (id / 256))).array();
        (0..count).map(|id| at(Reader(at(page(id), 3 * (id % 256))).array(), 0)).collect()
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_directory_finds_every_resource_whole(sizes in vec(1..100usize, 0..600)) {
            let resources: Vec<Resource> = sizes.iter().zip(0..).map(|(&size, id)| Resource::new("r", vec![(id % 251) as u8; size])).collect();
            let input = Input { table: Table::Pictures, pool: Pool::SPRITES, resources: resources.iter().collect() };
            let mut found = Vec::new();
            let project = project(&[]);
            let linked = link(&project, &project.settings.bank_plan(), &[input], &mut found);
            prop_assert_eq!(found, []);
            let followed = follow(&linked.banks, Table::Pictures);
            prop_assert_eq!(followed.len(), resources.len());
            prop_assert!(followed.iter().zip(&resources).all(|(rest, resource)| rest.starts_with(&resource.bytes)));
        }
    }
}
