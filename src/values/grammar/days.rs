//! Several days of one month: "3-6 June", "March 3, 10 and 17".

use std::ops::Range;

use super::Parser;
use crate::values::language::{Cue, Habit};
use crate::values::meaning::{Date, Meaning};

impl Parser<'_> {
    /// The index after what joins two days of one month.
    fn skip_day_link(&self, at: usize) -> Option<usize> {
        let token = self.at(at);
        let is_link = token.is('-') || token.is('&') || token.has_any(&[Cue::To, Cue::And, Cue::Or]);
        is_link.then(|| self.skip(self.skip(at + 1, &[Cue::The, Cue::DayArticle]), &[Cue::DayWord]))
    }

    /// "13 a 17/07/2026", "3-6 June", "3, 4 and 5 May".
    pub(super) fn days_before_month(&mut self, at: usize) -> Option<usize> {
        let (day, after_day) = self.day(at).filter(|_| self.at(at).is_digits())?;
        let mut other = at;
        let mut link = after_day;
        while self.at(link).is(',') && other < at + 12 && !self.at(link + 1).glued {
            other = link + 1;
            link = self.day(other)?.1;
        }
        let last = self.skip_day_link(link)?;
        let date = match self.day_then_month(last) {
            Some((date, _)) => date,
            None => {
                self.read_numeric_date(last)
                    .filter(|it| it.habit != Some(Habit::MonthFirst) && self.at(last).len() <= 2)?
                    .date
            }
        };
        date.day.filter(|&last_day| day < last_day)?;
        self.record(at..after_day, Meaning::Date(Date { day: Some(day), ..date }));
        Some(after_day)
    }

    /// "June 3-6, 2026", "April 18-19 and 25-26".
    pub(super) fn days_after_month(&mut self, at: usize, first: Date, after_first: usize) -> Option<usize> {
        self.month(at).filter(|_| first.year.is_none())?;
        let mut last = self.later_day(first.day?, after_first)?;
        let mut days = vec![(first.day?, at..after_first)];
        while let Some(later) = self.later_day(last.0, last.1.end) {
            days.push(std::mem::replace(&mut last, later));
        }
        let (date, next) = self.with_year(first.month?, Some(last.0), last.1.end);
        for (day, tokens) in days.into_iter().chain([(last.0, last.1.start..next)]) {
            self.record(tokens, Meaning::Date(Date { day: Some(day), ..date }));
        }
        Some(next)
    }

    /// A later day of the same month after a link, and its tokens.
    fn later_day(&self, earlier: i8, link: usize) -> Option<(i8, Range<usize>)> {
        let after_comma = self.skip_mark(link, ',');
        let linked = self.skip_day_link(after_comma);
        let at = linked.or(Some(after_comma).filter(|&at| at > link)).filter(|&at| self.at(at).is_digits())?;
        let (day, next) = self.day(at).filter(|&(day, _)| earlier < day)?;
        // A comma joins days only in a list that goes on: "March 3, 10 and 17".
        let is_aside = linked.is_none() && self.later_day(day, next).is_none();
        let is_other = is_aside || self.goes_on_as_figure(next) || self.measures(next) || self.joins(next, '/');
        (!is_other && self.day_then_month(at).is_none()).then_some((day, at..next))
    }
}
