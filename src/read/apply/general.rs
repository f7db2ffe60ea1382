//! Any layout whose fields say what they are: the native one, RAGAS, and each benchmark's own.

use super::batch::{BadRecord, Batch};
use super::extra;
use super::layout::{Layout, Origin};
use crate::read::error::Fault;
use crate::read::infer::{Planner, Plans, Profile, is_header, spread};
use crate::read::json::Object;
use crate::read::recipe::{Plan, Role};
use crate::read::spell::scalar;
use crate::run::{Reply, Row};

/// What a spreadsheet's last row is called.
const TOTALS: &[&str] = &["total", "totals", "sum", "average", "mean", "soma", "suma", "média", "media", "promedio"];

pub struct General {
    /// The framework that wrote the file, if its fields show one.
    framework: Option<&'static str>,
    planner: Planner,
    spread: Option<String>,
    is_table: bool,
}

impl General {
    /// Also gives the profile of the rows, which differs where a list is spread.
    pub fn open(profile: Profile, origin: &Origin) -> Result<(Self, Profile), Fault> {
        let Origin { header, choices, is_table, .. } = origin;
        let asked = |rows: &str| {
            spread::lists(&profile).find(|key| rows.trim_end_matches("[]").rsplit('.').next() == Some(key))
        };
        let settled = match choices.mapped(Role::Rows) {
            Some(rows) => asked(rows).map(Some).or(rows.is_empty().then_some(None)),
            None => choices.saved.as_ref().map(|recipe| recipe.spread.clone()),
        };
        let is_whole =
            |plans: &Plans| !spread::answers_are_objects(plans, &profile) && !plans.each[0].lacks_questions();
        let (profile, spread, plans) = match settled {
            Some(key) => {
                let profile = key.as_ref().map(|key| spread::profile_of_items(&profile, key)).unwrap_or(profile);
                let plans = Plans::new(&profile, header, choices).map_err(|impasse| impasse.fault(&profile))?;
                (profile, key, plans)
            }
            None => match Plans::new(&profile, header, choices) {
                Ok(plans) if is_whole(&plans) => (profile, None, plans),
                whole => match (spread::find(&profile, header, choices), whole) {
                    (Some(spread), _) => spread,
                    (None, Ok(plans)) => (profile, None, plans),
                    (None, Err(impasse)) => return Err(impasse.fault(&profile)),
                },
            },
        };
        let planner = Planner::new(plans, profile.clone(), header, choices);
        Ok((Self { framework: None, planner, spread, is_table: *is_table }, profile))
    }

    pub fn written_by(self, framework: &'static str) -> Self {
        Self { framework: Some(framework), ..self }
    }

    pub fn is_native(&self) -> bool {
        self.plans().iter().all(Plan::is_native) && self.spread.is_none()
    }

    fn rows(&self, record: &Object, batch: &mut Batch) -> Result<(), BadRecord> {
        let late = self.planner.extended(record);
        if let Some(late) = &late {
            let new = Vec::from_iter(
                late.each.iter().flat_map(Plan::fields).filter(|field| !batch.late_fields.contains(field)),
            );
            batch.late_fields.extend(new);
        }
        let plans = late.as_deref().unwrap_or(&self.planner.plans);
        let extra = extra::of(record, &|key| !plans.read.contains(key), &plans.each)?;
        let before = batch.rows.len();
        for plan in &plans.each {
            let mut row = Row::new(String::new(), Reply::Text(String::new()));
            let mut found = plan.fill(record, &mut row, batch)?;
            if !(found.question || plans.is_lastros && self.is_table) {
                return if is_header(record) { Ok(()) } else { Err(lacks(plan, Role::Question)) };
            }
            row.reply = match found.reply() {
                Some(reply) => reply,
                None if !found.answer_field || (plans.each.len() > 1 && row.verdicts.is_empty()) => continue,
                None if !found.question && row.verdicts.is_empty() => return Err(lacks(plan, Role::Question)),
                None if is_a_total(&row) => return Err(BadRecord("this is a row of totals; remove it".to_owned())),
                None if self.is_table || !row.verdicts.is_empty() => Reply::Text(String::new()),
                None => Reply::Error("no answer was stored".to_owned()),
            };
            row.has_copied_verdicts = plans.is_lastros || self.framework.is_some();
            if !plans.is_lastros {
                plan.unquote(&mut row);
            }
            if let Some((path, value)) =
                plan.setting.as_ref().and_then(|path| Some((path, scalar::name(&path.find(record)?).ok()??)))
            {
                let system = row.system.take().or_else(|| batch.header.get(Role::System));
                row.former().system.clone_from(&system);
                row.system = Some(
                    system
                        .map_or_else(|| format!("{path}={value}"), |system| format!("{system} ({path}={value})"))
                        .into(),
                );
            }
            row.extra.clone_from(&extra);
            batch.add(row);
        }
        if batch.rows.len() == before { Err(lacks(&plans.each[0], Role::Answer)) } else { Ok(()) }
    }
}

fn lacks(plan: &Plan, role: Role) -> BadRecord {
    let field = plan.path(role).map_or_else(|| role.to_string(), ToString::to_string);
    let instead = if role == Role::Answer { ", and no \"error\" in its place" } else { "" };
    BadRecord(format!("the row has no \"{field}\"{instead}; add it or remove the row"))
}

fn is_a_total(row: &Row) -> bool {
    TOTALS.contains(&row.question.trim_end_matches(':').to_lowercase().as_str())
}

impl Layout for General {
    fn name(&self) -> &str {
        self.framework.unwrap_or(if self.is_native() { "native" } else { "" })
    }

    fn plans(&self) -> &[Plan] {
        &self.planner.plans.each
    }

    fn spread(&self) -> Option<&str> {
        self.spread.as_deref()
    }

    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord> {
        batch.with_fields(record, |record, batch| {
            match self.spread.as_ref().and_then(|key| spread::each_item(record, key)) {
                Some(items) => items.iter().try_for_each(|item| self.rows(item, batch)),
                None => self.rows(record, batch),
            }
        })
    }
}
