//! Choosing a file's fields, and keeping the choice.

use std::path::PathBuf;

use crate::order::Order;
use crate::read::{Mapping, Options, Role, Survey};
use crate::report::sheet::{Part, Section};
use crate::report::{fields, sections, text};
use crate::run::Name;

use crate::tui::action::{Action, Question, Way};
use crate::tui::state::{App, Choice, Effect, Fields, Intake, Menu, Mode, Screen, Setting};
use crate::tui::text::{Styled, sample, shortened};
use crate::tui::theme::Ink;
use crate::words::t;

const STRAYS_LISTED: usize = 500;
/// The columns of a menu for a field's name, and for its sample.
const NAME: usize = 30;
const SAMPLE: usize = 70;

impl App {
    /// For the file with a doubt, or else the one on screen.
    pub(super) fn fields(&self) -> Screen {
        let run = self.study.run();
        let own = self.focus().and_then(|ix| run[ix].origins.first()).map(|(source, _)| &run[*source]);
        let source = own
            .filter(|own| !own.doubts.is_empty())
            .or(run.sources.iter().find(|one| !one.doubts.is_empty()))
            .or(own)
            .or(run.sources.first());
        self.fields_of(self.files.unsettled().map(|(file, _)| file.to_owned()).or_else(|| source?.path.clone()))
    }

    fn fields_of(&self, file: Option<PathBuf>) -> Screen {
        let (mut options, file) = (self.settings.options.clone(), file.filter(|file| file.is_file()));
        // Alone, the file would lack what the files beside it supplied.
        if let Some(source) = self.study.run().sources.iter().find(|source| source.path == file) {
            options.datasets.clone_from(&source.datasets);
        }
        Screen::Fields(Box::new(Fields::new(file, options, self.about_the_files())))
    }

    /// What is wrong with the files and their reviews, and then the rest.
    pub(super) fn about_the_files(&self) -> String {
        let given = self.settings.logs.folder.as_ref().map(|folder| folder.display().to_string());
        let folder = given.unwrap_or_else(|| t!("FILE.reviews, beside each run file").into());
        let kept =
            Part::Text(t!("You review as {name}. Your reviews go to {folder}.", name = self.settings.reviewer, folder));
        let faults = self
            .files
            .stale
            .iter()
            .chain(&self.files.locked)
            .cloned()
            .chain(self.files.damage.iter().map(ToString::to_string));
        let parts = faults.chain(self.study.stray_reviews()).map(Part::Warning).chain([kept]).collect();
        let is_calm = |section: &Section| !section.parts.iter().any(|part| matches!(part, Part::Warning(_)));
        let mut all = Vec::from_iter(
            [Section { title: t!("Reviews").into(), parts }].into_iter().chain(sections::reading(self.study.run())),
        );
        all.order_by_key(is_calm);
        let warned = all.iter().position(is_calm).unwrap_or(all.len()).min(1);
        all.splice(warned..warned, sections::unmatched(&self.study, STRAYS_LISTED));
        let mut out = Vec::new();
        // Writing to memory cannot fail.
        let _ = text::write_within(&all, self.width.saturating_sub(6).clamp(30, 100), &mut out);
        String::from_utf8_lossy(&out).into_owned()
    }

    pub(super) fn act_on_fields(&mut self, action: Action) -> Option<Effect> {
        let Screen::Fields(screen) = &mut self.screen else { return None };
        let count = screen.settings().len();
        match action {
            Action::Move(way) => screen.at = way.step(screen.at, 1, count),
            Action::End(way) => screen.at = way.step(screen.at, usize::MAX, count),
            Action::Pick(at) => {
                screen.at = at;
                self.choose_setting();
            }
            Action::Confirm => self.choose_setting(),
            Action::Across(way) => self.next_file(way),
            Action::TakeRecipe => match screen.survey().and_then(|survey| survey.offer.clone()) {
                Some(run) => self.edit_fields(|options| options.recipe_from = Some(run)),
                None => self.say(t!("No run beside this one has a saved recipe for the same fields.")),
            },
            Action::SaveRecipe => return self.save_recipe(),
            _ => {}
        }
        None
    }

    fn next_file(&mut self, way: Way) {
        let Screen::Fields(screen) = &self.screen else { return };
        let mut files: Vec<&PathBuf> =
            self.study.run().sources.iter().filter_map(|source| source.path.as_ref()).collect();
        files.dedup();
        let next = way.around(files.iter().position(|&file| Some(file) == screen.file.as_ref()), files.len());
        match next.filter(|_| files.len() > 1) {
            Some(_) if screen.is_changed => {
                self.warn(t!("Save this file's recipe first, or drop the changes with esc."))
            }
            Some(next) => self.screen = self.fields_of(Some(files[next].clone())),
            None => self.say(t!("The run has no other file.")),
        }
    }

    fn choose_setting(&mut self) {
        let Screen::Fields(screen) = &self.screen else { return };
        let (Ok(read), Some(survey), Some(setting)) = (&screen.read, screen.survey(), screen.setting()) else { return };
        let room = self.width.saturating_sub(NAME + 8).min(SAMPLE);
        let item = |name: &str, detail: &str, choice| {
            let mut line = Styled::of(shortened(name, NAME), Ink::Plain);
            line.pad(NAME + 2).push(sample(detail, room), Ink::Muted);
            (line, choice)
        };
        let map = |role, path: &str| Choice::Field(Mapping { role, path: path.to_owned() });
        let (title, items): (_, Vec<_>) = match setting {
            Setting::Threshold => return self.ask(Question::Threshold),
            Setting::Judge => {
                let judges = fields::judges(&read.run, survey).into_iter();
                (
                    t!("The judge that decides").to_owned(),
                    judges.map(|judge: Name| item(&judge, "", Choice::Judge(judge.clone()))).collect(),
                )
            }
            Setting::Role(Role::Rows) => (
                t!("The list that holds the rows").to_owned(),
                survey.lists.iter().map(|list| item(list, "", map(Role::Rows, list))).collect(),
            ),
            Setting::Role(role) => {
                let likely: Vec<&String> = survey
                    .roles
                    .iter()
                    .filter(|one| one.role == role)
                    .flat_map(|one| one.fields.iter().chain(&one.rivals))
                    .collect();
                let mut all = Vec::from_iter(&survey.fields);
                let is_taken = |path| survey.roles.iter().any(|one| one.fields.contains(path));
                all.order_by_key(|&(path, _)| {
                    (likely.iter().position(|one| *one == path).unwrap_or(usize::MAX), is_taken(path))
                });
                let fields = all.into_iter().map(|(path, sample)| {
                    item(path, sample.as_deref().unwrap_or(t!("(no value in the first rows)")), map(role, path))
                });
                (t!("Read as the {role}", role), fields.chain([item(t!("(none)"), "", map(role, ""))]).collect())
            }
        };
        if items.is_empty() {
            return self.say(t!("This file has nothing to choose from here."));
        }
        self.mode = Mode::Choosing(Menu { title, items, at: 0 });
    }

    pub(super) fn edit_fields(&mut self, edit: impl FnOnce(&mut Options)) {
        if let Screen::Fields(screen) = &mut self.screen {
            edit(&mut screen.options);
            screen.is_changed = true;
            screen.read_again();
        }
    }

    pub(super) fn map_field(&mut self, new: Mapping) {
        self.edit_fields(|options| {
            // Other rows have other fields, and one field has one role.
            let is_replaced = |old: &Mapping| {
                old.role == new.role || new.role == Role::Rows || (old.path == new.path && !new.path.is_empty())
            };
            options.maps.retain(|old| !is_replaced(old));
            options.judge.take_if(|_| [Role::Verdict, Role::Rows].contains(&new.role));
            options.maps.push(new);
        });
    }

    fn save_recipe(&mut self) -> Option<Effect> {
        let Screen::Fields(screen) = &mut self.screen else { return None };
        let saved = match &screen.read {
            Ok(read) if read.surveys.iter().all(|survey| survey.refusal.is_none()) => {
                Survey::save(&read.surveys, screen.options.reviews.as_deref())
            }
            _ => {
                self.warn(t!("The file cannot be read yet, so there is no recipe to save."));
                return None;
            }
        };
        let flags = &self.settings.options;
        let is_overruled = flags.maps.iter().any(|map| !screen.options.maps.contains(map))
            || flags.threshold.is_some_and(|given| Some(given) != screen.options.threshold);
        match saved {
            Ok(place) => {
                screen.is_changed = false;
                self.files.intake = Intake::Recast;
                self.back();
                let overruled = if is_overruled {
                    t!(" The command line's flags still override it; open the run without them.")
                } else {
                    ""
                };
                self.say(t!("Saved the recipe in {place}.", place = place.display()) + overruled);
                Some(Effect::Reread)
            }
            Err(error) => {
                self.warn(t!("The recipe was not saved: {error}. Give a writable folder with --reviews DIR.", error));
                None
            }
        }
    }
}
