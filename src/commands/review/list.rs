use std::collections::BTreeMap;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::value::to_raw_value;

use super::QueueArgs;
use super::filter::FilterArgs;
use crate::commands::{Context, Exit};
use crate::emissar::review::Order;
use crate::error::Result;
use crate::ui::Page;
use crate::ui::review::Columns;

/// List the reviews that wait for a decision, oldest first
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor review list
  frontdoor review list --skill request_refund --over 1000 --sort amount --field orderId")]
pub struct Args {
    /// List reviews with another status
    #[arg(long, default_value = "pending", value_parser = ["pending", "approved", "rejected", "canceled", "all"])]
    status: String,
    /// The order; `amount` puts the largest first
    #[arg(long, default_value = "oldest", value_parser = orders(), value_name = "ORDER")]
    sort: Order,
    /// Show this field of the request as a column; repeatable
    #[arg(long, value_name = "NAME")]
    field: Vec<String>,
    #[command(flatten)]
    queue: QueueArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    let source = &args.queue.source(context)?;
    if ui.is_json() {
        // As text, a long queue takes a fraction of the memory that its parsed JSON would.
        let mut reviews =
            args.filters.pick(context, source, &args.status, |review, _| to_raw_value(&review).ok()).await?;
        args.sort.sort(&mut reviews);
        ui.json(&BTreeMap::from([("reviews", Vec::from_iter(reviews.into_iter().filter_map(|(_, json)| json)))]));
        return Ok(Exit::Done);
    }
    let columns = Columns { source, fields: &args.field };
    let mut rows =
        args.filters.pick(context, source, &args.status, |review, summary| columns.row(&review, summary)).await?;
    args.sort.sort(&mut rows);
    if !rows.is_empty() {
        ui.page(&columns.table(rows.into_iter().map(|(_, row)| row)));
        return Ok(Exit::Done);
    }
    let fits = if args.filters.filter().is_empty() { "" } else { " that fits the filters" };
    ui.page(Page::new().line(&match (source.is_zendesk(), args.status.as_str()) {
        (true, "all") => format!("Zendesk's search finds no review{fits}."),
        (true, status) => format!("Zendesk's search finds no review{fits} that is {status}."),
        (false, "all") if fits.is_empty() => "There are no reviews.".into(),
        (false, "all") => format!("There is no review{fits}."),
        (false, status) => format!("No review{fits} is {status}."),
    }));
    Ok(Exit::Done)
}

fn orders() -> impl TypedValueParser<Value = Order> {
    let names = [
        PossibleValue::new("oldest").aliases(["age", "opened"]),
        PossibleValue::new("newest"),
        PossibleValue::new("amount"),
        PossibleValue::new("skill"),
        PossibleValue::new("agent").alias("caller"),
    ];
    PossibleValuesParser::new(names).map(|name| match name.as_str() {
        "newest" => Order::Newest,
        "amount" => Order::Amount,
        "skill" => Order::Skill,
        "agent" | "caller" => Order::Agent,
        _ => Order::Oldest,
    })
}
