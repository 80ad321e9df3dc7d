//! What `mock simulate` found.

use super::listing::JsonList;
use super::{Mark, Page, Ui};
use crate::emissar::contract::exchange::short_id;
use crate::emissar::mock::simulate::{Change, Outcome, Totals};
use crate::error::Result;
use crate::text::counted;

#[derive(Default)]
pub struct Simulation {
    json: JsonList,
    rows: Vec<[String; 5]>,
    unshown: usize,
}

const ROWS: usize = 200;

impl Simulation {
    pub fn add(&mut self, ui: &Ui, change: &Change) -> Result<()> {
        if ui.is_json() {
            return self.json.push(change);
        }
        if self.rows.len() == ROWS {
            self.unshown += 1;
            return Ok(());
        }
        let course = |outcome: Outcome, reviews: usize| match reviews - usize::from(outcome == Outcome::Review) {
            0 => outcome.to_string(),
            reviews => format!("{outcome} after {}", counted(reviews, "review")),
        };
        self.rows.push([
            short_id(&change.task_id).into(),
            change.skill.clone(),
            course(change.before, change.reviews_before),
            course(change.after, change.reviews_after),
            change.why.clone(),
        ]);
        Ok(())
    }

    pub fn print(self, ui: &Ui, totals: &Totals) -> Result<()> {
        if ui.is_json() {
            return self.json.print_after(ui, totals, "changes");
        }
        let mut page = Page::new();
        if !self.rows.is_empty() {
            page.table(["TASK", "SKILL", "RECORDED", "WITH THE DRAFT", "WHY"], 1, self.rows).line("");
        }
        if self.unshown > 0 {
            page.line(&format!("{} more are not shown; -o json has them all.", self.unshown));
        }
        let counts = [
            (totals.more_reviews, "more", "review"),
            (totals.fewer_reviews, "fewer", "review"),
            (totals.more_rejections, "more", "rejection"),
            (totals.fewer_rejections, "fewer", "rejection"),
            (totals.more_refusals, "more", "refusal"),
            (totals.more_questions, "more", "question"),
        ];
        let counts = counts.into_iter().filter(|(count, ..)| *count > 0);
        let counts =
            Vec::from_iter(counts.map(|(count, way, what)| counted(count, &format!("{way} {what}")))).join(", ");
        let all = counted(totals.total, "recorded task");
        page.line(&match totals.total - totals.unchanged {
            _ if totals.total == 0 => "The mock has no recorded tasks, so there is nothing to compare.".into(),
            0 => format!("The draft changes none of the {all}."),
            changed if counts.is_empty() => format!("The draft changes {changed} of the {all}."),
            changed => format!("The draft changes {changed} of the {all}: {counts}."),
        });
        if totals.unknown > 0 {
            let tasks = counted(totals.unknown, "task");
            page.marked(
                Mark::Unknown,
                &format!("The end of {tasks} is unknown: we cannot know what the endpoint would have answered."),
            );
        }
        ui.page(&page);
        Ok(())
    }
}
